// Signs and equality of Reals: cheap tests first, then dearer ones, then "unknown".

#include <algorithm>

#include "trusted/algebra/form_sign.hpp"
#include "trusted/algebra/node.hpp"
#include "trusted/algebra/real.hpp"
#include "trusted/algebra/transcendental.hpp"
#include "trusted/support/error.hpp"
#include "trusted/support/work.hpp"

namespace boltzcheck {
namespace {

constexpr Precision max_precision = 1 << 16U;
/// For one normal form, where the caller has set no budget.
constexpr Work most_work_for_a_form = 2'000'000'000;
constexpr int most_steps_for_parts = 256;

/// Whether exp(form) is a small rational function, as it is for log(1 + e^x) - x.
bool is_worth_exponentiating(const Form& form) {
    constexpr std::size_t most_terms = 16;
    const auto generators = generators_of(form);
    const auto is_log = [](const GeneratorPtr& g) {
        return g->kind == Generator::Kind::logarithm && !g->constant;
    };
    if (form.factors.size() != 1 || form.factors.front().exponent != 1 || generators.size() > most_terms ||
        std::none_of(generators.begin(), generators.end(), is_log)) {
        return false;
    }
    const std::vector<Form> terms = terms_of(form);
    return terms.size() <= most_terms && std::all_of(terms.begin(), terms.end(), [](const Form& term) {
               return abs(term.coefficient) <= most_terms;
           });
}

/// The sign by the way a value was made. It sees what a sum loses when multiplied out: that each p log p is
/// negative, say. It visits at most `room` steps.
Signs sign_of_parts(const Real& value, int& room) {
    if (value.plain() != nullptr) return signs_of(value.plain()->sign());
    const Operation& step = *operation_of(value);
    if (is_settled(step.signs) || --room < 0) return step.signs;
    charge(2);
    Signs signs = step.form ? step.signs & sign(*step.form) : step.signs;
    if (is_settled(signs)) return signs;
    if (step.kind == Operation::Kind::log) return signs & sign(sum({normal_form(step.first), {-1}}));
    if (step.kind != Operation::Kind::sum && step.kind != Operation::Kind::product) return signs;
    const Signs second = sign_of_parts(step.second, room);
    if (second == Signs::any) return signs;
    const Signs first = sign_of_parts(step.first, room);
    return signs & (step.kind == Operation::Kind::sum ? first + second : first * second);
}

/// Narrows down the sign of one operation, and remembers in it what was learnt.
class SignQuery {
public:
    SignQuery(const Real& value, std::optional<Signs> asked)
        : value_(value), step_(*operation_of(value)), asked_(asked) {}

    Signs run() {
        if (!answered()) step_.constant ? of_constant() : by_normal_form();
        return step_.signs;
    }

private:
    [[nodiscard]] bool answered() const {
        return asked_ ? is(step_.signs, *asked_) != Truth::unknown : is_settled(step_.signs);
    }

    bool learn(Signs signs) {
        if (!may_be(step_.signs, signs)) throw std::logic_error("two routes to a sign contradict each other");
        step_.signs = step_.signs & signs;
        return answered();
    }

    void by_normal_form() {
        const Form form = normal_form(value_);
        if (learn(sign(form))) return;
        const Form simpler = simplified(form);
        if (learn(sign(simpler))) return;
        if (is_worth_exponentiating(simpler) && learn(sign(sum({exp(simpler), {-1}})))) return;
        int room = most_steps_for_parts;
        if (!step_.constant) learn(sign_of_parts(value_, room));
    }

    void of_constant() {
        Precision precision = base_precision;
        if (learn(enclose(value_, precision).signs())) return;
        // A test of equality usually ends in a normal form, and an inequality rarely needs one.
        if (step_.costly || asked_ != Signs::zero) {
            precision *= 4;
            if (learn(enclose(value_, precision).signs())) return;
        }

        // Some work is held back, since more precision may succeed where the normal form is out of reach.
        std::exception_ptr obstacle;
        try {
            const Budget share(std::min(work_left() - work_left() / 8, most_work_for_a_form));
            by_normal_form();
        } catch (const OutOfWork&) {
            obstacle = std::current_exception();
        } catch (const LimitReached&) {
            obstacle = std::current_exception();
        } catch (const Unknown&) {  // NOLINT(bugprone-empty-catch): a batch with no exact route.
        }
        while (!answered() && precision < max_precision) learn(enclose(value_, precision *= 4).signs());
        if (!answered() && obstacle) std::rethrow_exception(obstacle);
    }

    const Real& value_;
    const Operation& step_;
    std::optional<Signs> asked_;
};

}  // namespace

Signs sign(const Real& a, std::optional<Signs> asked) {
    if (a.plain() != nullptr) return signs_of(a.plain()->sign());
    if (level_of(a) > 0) return static_cast<const Expansion&>(*a.node()).sign();
    return SignQuery(a, asked).run();
}

Truth less(const Real& a, const Real& b) { return is(sign(a - b, Signs::negative), Signs::negative); }

Truth equal(const Real& a, const Real& b) {
    if (a.plain() != nullptr && b.plain() != nullptr) return truth(*a.plain() == *b.plain());
    return is(sign(a - b, Signs::zero), Signs::zero);
}

std::optional<Rational> to_rational(const Real& a) {
    if (a.plain() != nullptr) return *a.plain();
    if (level_of(a) > 0) return std::nullopt;
    const Form form = simplified(normal_form(a));
    return form.is_rational() ? std::optional(form.coefficient) : std::nullopt;
}

bool may_be_integer(const Real& a) {
    if (!a.is_constant()) return true;
    const Interval value = enclose(a, 4 * base_precision);
    return !value.is_finite() || floor(value.hi()) >= value.lo();
}

}  // namespace boltzcheck
