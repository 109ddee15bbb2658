// The kinds of germ, each with its series and its closed form.

#include "kernel/algebra/germ.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <limits>
#include <stdexcept>
#include <utility>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/abridged.hpp"
#include "kernel/algebra/denominators.hpp"
#include "kernel/algebra/fingerprint.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/transcendental.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

/// The length of a series from which nothing was cut.
constexpr std::size_t whole = std::numeric_limits<std::size_t>::max();

template <class Kind, class... Arguments>
Real make(Arguments&&... arguments) {
    auto germ = make_held<Kind>(std::forward<Arguments>(arguments)...);
    germ->summarise_if_deep();
    return Real(std::move(germ));
}

const Scale& faster_scale(const Germ& germ, const Real& other) {
    const Germ* like = germ_of(other, germ.level);
    return like != nullptr && like->scale.rank > germ.scale.rank ? like->scale : germ.scale;
}

class OneTerm final : public Germ {
public:
    OneTerm(const Real& coefficient, const ScalePower& power)
        : Germ(*power.scale, {}, {}), term_{power.exponent, coefficient} {}

    [[nodiscard]] Real plus(const Real& other) const override {
        const Term* like = term_in_this_scale(other);
        if (like == nullptr || *like->exponent.plain() != *term_.exponent.plain()) return Germ::plus(other);
        return term_of(term_.coefficient + like->coefficient, {&scale, term_.exponent});
    }

    [[nodiscard]] Real times(const Real& other) const override {
        if (level_of(other) < level) return term_of(term_.coefficient * other, {&scale, term_.exponent});
        const Term* like = term_in_this_scale(other);
        if (like == nullptr) return Germ::times(other);
        return term_of(term_.coefficient * like->coefficient, {&scale, term_.exponent + like->exponent});
    }

private:
    /// Null unless `other` is one term too, and both exponents are plain.
    [[nodiscard]] const Term* term_in_this_scale(const Real& other) const {
        const auto* single =
            has_this_scale(other) ? dynamic_cast<const OneTerm*>(other.node().get()) : nullptr;
        const bool is_plain = single != nullptr && single->term_.exponent.plain() != nullptr &&
                              term_.exponent.plain() != nullptr;
        return is_plain ? &single->term_ : nullptr;
    }

    [[nodiscard]] Series expand(std::size_t /*length*/) const override { return Series(term_); }
    [[nodiscard]] Form closed_form() const override { return closed_form_of(term_); }

    Term term_;
};

class Sum final : public Germ {
public:
    using Germ::Germ;

private:
    [[nodiscard]] Series expand(std::size_t /*length*/) const override {
        return has_this_scale(second) ? series_of(first) + own_series(second)
                                      : series_of(first) + series_of(second);
    }
    [[nodiscard]] Form closed_form() const override {
        return sum({closed_form_of(first), closed_form_of(second)});
    }
};

class Product final : public Germ {
public:
    using Germ::Germ;

private:
    [[nodiscard]] Series expand(std::size_t /*length*/) const override {
        if (!has_this_scale(second)) return series_of(first).times(second);
        if (!has_this_scale(first)) return series_of(second).times(first);
        return own_series(first) * own_series(second);
    }
    [[nodiscard]] Form closed_form() const override { return closed_form_of(first) * closed_form_of(second); }
};

/// For a large number. Its sums are multiplied out only if it seems to be 0.
Signs cheap_sign(const Real& a) try {
    const FormPtr form = abridged_form(a);
    if (!form) return Signs::any;
    const auto is_zero = [&] { return known_sign(real_of(simplified(written_out(*form)))) == Signs::zero; };
    const bool seems_zero = fingerprint(*form).values.front() == 0;
    return seems_zero && holds_within(tuning::work_to_write_out, is_zero) ? Signs::zero : sign(*form);
} catch (const Undefined&) {
    return Signs::any;  // A divisor came to 0, so nothing reaches this value.
}

/// It needs no sign of its operand while only its size is asked for.
class Magnitude final : public Germ {
public:
    explicit Magnitude(const Germ& f) : Germ(f.scale, f.value(), {}) {}

private:
    [[nodiscard]] Series expand(std::size_t length) const override {
        // The sign only makes the result simpler, so a first attempt spends little on it.
        const auto sign_of = [length](const Real& a) {
            return length == 1 && is_large(a) ? cheap_sign(a) : boltzcheck::sign(a);
        };
        for (Series rest = series_of(first); !rest.empty();) {
            const std::optional<Term> highest = rest.take_highest();
            const Signs signs = highest ? sign_of(highest->coefficient) : shared_sign(rest);
            if (is_strict(signs)) return series_of(first).times(signs == Signs::positive ? 1 : -1);
            if (!highest) return vanishing(rest);
            if (signs == Signs::zero && !highest->cut) continue;
            // |c + small| = |c| + small, whatever the sign of c.
            const Real size = signs == Signs::zero ? 0 : boltzcheck::abs(highest->coefficient);
            return Series({highest->exponent, size, highest->cut || !rest.empty()});
        }
        return {};
    }

    [[nodiscard]] Form closed_form() const override {
        Form form = closed_form_of(first);
        const Signs signs = boltzcheck::sign(first);
        if (!may_be(signs, Signs::negative)) return form;
        return may_be(signs, Signs::positive) ? boltzcheck::abs(form) : Form{-1} * form;
    }

    /// All that can be said of terms in no known order.
    static Series vanishing(const Series& series) {
        const auto vanishes = [](const Term& term) { return std::is_lt(proved_order(term.exponent, 0)); };
        if (!std::ranges::all_of(series.terms(), vanishes))
            throw Unknown("in a limit, it is not known which term leads within an abs, min or max");
        return Series({0, 0, true});
    }
};

class OfTail final : public Germ {
public:
    OfTail(Analytic function, const Germ& f, std::vector<Term> head, Term factor)
        : Germ(f.scale, f.value(), {}),
          function_(function),
          head_(std::move(head)),
          factor_(std::move(factor)) {}

private:
    /// By Horner's rule. The rest of the Taylor series is a small part of the last term that is kept.
    [[nodiscard]] Series expand(std::size_t length) const override {
        Series total({0, taylor_coefficient(length - 1), true});
        const Series u = length > 1 ? tail() * Series(factor_) : Series();
        for (std::size_t k = length - 1; k > 0; --k) {
            total = Series({0, taylor_coefficient(k - 1)}) + total * u;
            total.truncate(length - k + 1);
        }
        return total;
    }

    [[nodiscard]] Form closed_form() const override {
        std::vector<Form> parts{closed_form_of(first)};
        for (const Term& term : head_) parts.push_back(Form{-1} * closed_form_of(term));
        const Form u = sum(std::move(parts)) * closed_form_of(factor_);
        if (function_ == Analytic::exp) return boltzcheck::exp(simplified(u));
        const Form near_one = sum({{1}, u});
        if (near_one.coefficient.is_zero()) throw Unknown("the facts contradict each other");
        return function_ == Analytic::log ? log_magnitude(near_one) : pow(near_one, -1);
    }

    /// A longer series of f has the same terms down to the head's last exponent, however it writes them.
    [[nodiscard]] Series tail() const {
        Series::Parts parts = series_of(first).split_at(head_.back().exponent);
        if (!parts.all_placed) throw Unknown("in a limit, two rates have no known order");
        if (parts.at.cut || parts.above.is_cut()) return Series({parts.at.exponent, 0, true});
        return std::move(parts.below);
    }

    [[nodiscard]] Rational taylor_coefficient(std::size_t k) const {
        Rational alternating = k % 2 == 0 ? 1 : -1;
        if (function_ == Analytic::reciprocal) return alternating;
        if (function_ == Analytic::log) return k == 0 ? Rational(0) : -alternating / k;
        Rational factorial = 1;
        for (; k > 1; --k) factorial *= k;
        return 1 / factorial;
    }

    Analytic function_;
    std::vector<Term> head_;
    Term factor_;
};

}  // namespace

Real term_of(const Real& coefficient, const ScalePower& power) {
    if (coefficient.is_plain_zero() || power.exponent.is_plain_zero()) return coefficient;
    return make<OneTerm>(coefficient, power);
}

Real of_tail(Analytic function, const Germ& f, std::vector<Term> head, Term factor) {
    return make<OfTail>(function, f, std::move(head), std::move(factor));
}

Germ::Germ(const Scale& fastest, Real a, Real b)
    : Expansion(fastest.basis.level()), scale(fastest), first(std::move(a)), second(std::move(b)) {
    charge(4);
    for (const Germ* operand : {germ_of(first, level), germ_of(second, level)}) {
        if (operand != nullptr) depth_ = std::max(depth_, operand->depth_ + 1);
    }
}

void Germ::summarise_if_deep() {
    if (depth_ < tuning::least_depth_of_a_summary || !scale.basis.summary_length) return;
    static_cast<void>(series(*scale.basis.summary_length));
    first = second = Real();
    is_summary_ = true;
}

Germ::~Germ() {
    constexpr std::size_t safe_depth = 32;
    if (depth_ < safe_depth || is_summary_) return;
    // Left to itself, a long chain would be freed by a recursion that overflows the stack.
    Reals doomed;
    const auto release = [&doomed](const Germ& germ) {
        for (Real* operand : {&germ.first, &germ.second}) {
            Real taken = std::exchange(*operand, Real());
            if (level_of(taken) == germ.level && taken.node().use_count() == 1)
                doomed.push_back(std::move(taken));
        }
    };
    release(*this);
    while (!doomed.empty()) {
        const Real last = std::move(doomed.back());
        doomed.pop_back();
        release(*germ_of(last, level));
    }
}

Real Germ::plus(const Real& other) const { return make<Sum>(faster_scale(*this, other), value(), other); }

Real Germ::times(const Real& other) const {
    return make<Product>(faster_scale(*this, other), value(), other);
}

Real Germ::abs() const { return make<Magnitude>(*this); }

/// Operands come first. A long sum is a chain too deep for recursion.
template <class IsPending, class Compute>
void Germ::work_upward(const IsPending& is_pending, const Compute& compute) const {
    if (!is_pending(*this)) return;
    const Basis::AtHome at_home(scale.basis);
    const auto pending = [&](const Real& operand) {
        const Germ* germ = germ_of(operand, level);
        return germ != nullptr && is_pending(*germ) ? germ : nullptr;
    };
    for (boost::container::small_vector<const Germ*, 16> path{this}; !path.empty();) {
        const Germ& germ = *path.back();
        if (germ.is_summary_) throw Forgotten(level);
        const Germ* next = pending(germ.first);
        if (next == nullptr) next = pending(germ.second);
        if (next != nullptr) {
            path.push_back(next);
        } else {
            compute(germ);
            path.pop_back();
        }
    }
}

const Series& Germ::series(std::size_t length) const {
    work_upward([&](const Germ& germ) { return &germ.scale == &scale && germ.length_ < length; },
                [&](const Germ& germ) {
                    Series longer = germ.expand(length);
                    longer.truncate(length);
                    germ.length_ = longer.is_cut() ? length : whole;
                    germ.series_ = std::move(longer);
                });
    return series_;
}

bool Germ::has_this_scale(const Real& operand) const {
    const Germ* germ = germ_of(operand, level);
    return germ != nullptr && &germ->scale == &scale;
}

const Series& Germ::own_series(const Real& operand) const { return germ_of(operand, level)->series_; }

Series Germ::series_of(const Real& operand) const {
    return has_this_scale(operand) ? own_series(operand) : Series({0, operand});
}

Form Germ::closed_form_of(const Term& term) const {
    if (!scale.symbol) scale.symbol = new_symbol("scale", {Signs::positive});
    return closed_form_of(term.coefficient) *
           boltzcheck::exp(closed_form_of(term.exponent) * log_magnitude(*scale.symbol));
}

Form Germ::closed_form_of(const Real& a) {
    if (level_of(a) == 0) return normal_form(a);
    const auto* root = dynamic_cast<const Germ*>(a.node().get());
    if (root == nullptr) throw Unknown("the variable of a derivative has no closed form");
    root->work_upward([](const Germ& germ) { return !germ.closed_form_; },
                      [](const Germ& germ) {
                          charge(4);
                          germ.closed_form_ = std::make_unique<const Form>(germ.closed_form());
                      });
    return *root->closed_form_;
}

void Germ::test_for_zero() const {
    if (std::exchange(tested_for_zero_, true)) return;
    try {
        const Basis::AtHome at_home(scale.basis);
        const Budget budget(tuning::most_work_for_a_zero_test);
        if (known_sign(real_of(simplified(closed_form_of(value())))) != Signs::zero) return;
        series_ = {};
        length_ = whole;
    } catch (const OutOfWork&) {           // NOLINT(bugprone-empty-catch): longer series may still answer.
    } catch (const ManyDenominators&) {    // NOLINT(bugprone-empty-catch)
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): Unknown or Undefined.
    }
}

}  // namespace boltzcheck
