#include "kernel/algebra/node.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/algebra/form_cache.hpp"
#include "kernel/algebra/masses.hpp"
#include "kernel/algebra/transcendental.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

using Kind = Operation::Kind;
using Operands = boost::container::small_vector<const Real*, 4>;

constexpr int depth_of_a_scaled_difference = 3;
constexpr int max_levels = 32;

/// Works up from the leaves to `root`, skipping what is done. A long sum is a chain too deep for recursion.
template <class IsDone, class ListOperands, class Compute>
void evaluate_upward(const Operation& root, const IsDone& is_done, const ListOperands& list,
                     const Compute& compute) {
    struct Step {
        const Operation* operation;
        Operands operands;
        std::size_t next;
    };
    if (is_done(root)) return;
    std::vector<Step> path{{&root, list(root), 0}};
    while (!path.empty()) {
        Step& step = path.back();
        if (step.next == step.operands.size()) {
            compute(*step.operation, step.operands);
            path.pop_back();
            continue;
        }
        const Operation* operand = operation_of(*step.operands[step.next++]);
        if (operand != nullptr && !is_done(*operand)) path.push_back({operand, list(*operand), 0});
    }
}

Interval enclose_step(const Operation& step, Precision precision) {
    std::optional<Interval> plain[2];
    const auto operand = [&](const Real& a, int slot) -> const Interval& {
        return a.plain() != nullptr ? plain[slot].emplace(*a.plain(), precision)
                                    : *operation_of(a)->enclosure;
    };
    switch (step.kind) {
        case Kind::sum:
            return operand(step.first, 0) + operand(step.second, 1);
        case Kind::product:
            return operand(step.first, 0) * operand(step.second, 1);
        case Kind::power:
            return pow(operand(step.first, 0), step.index);
        case Kind::exp:
            return exp(operand(step.first, 0));
        case Kind::log:
            return log(operand(step.first, 0));
        case Kind::abs:
            return abs(operand(step.first, 0));
        case Kind::result:
            if (step.batch->precision < precision) {
                step.batch->enclosures = step.batch->batch->enclose(precision);
                step.batch->precision = precision;
            }
            // Adding 0 raises the recorded precision, should the batch have used less.
            return step.batch->enclosures.at(static_cast<std::size_t>(step.index)) + Interval(0, precision);
        case Kind::symbol:
        case Kind::share:
            break;
    }
    throw std::logic_error("a symbol has no enclosure");
}

/// The operands of a step. A sum takes in the sums under it that nothing else uses, and so does a product.
template <FormPtr Operation::* Result>
Operands flattened_operands(const Operation& step) {
    if (step.kind == Kind::result) return {&expanded_result(step)};
    if (step.kind == Kind::share) return {&step.first, &step.second};
    if (step.kind != Kind::sum && step.kind != Kind::product) return {&step.first};
    Operands operands;
    Operands pending{&step.second, &step.first};
    while (!pending.empty()) {
        const Real* next = pending.back();
        pending.pop_back();
        const Operation* inner = operation_of(*next);
        if (inner != nullptr && inner->kind == step.kind && !(inner->*Result) &&
            next->node().use_count() == 1) {
            pending.insert(pending.end(), {&inner->second, &inner->first});
        } else {
            operands.push_back(next);
        }
    }
    return operands;
}

/// Under facts that contradict each other, a log can be made of anything.
Form nonzero(Form form) {
    if (form.coefficient.is_zero()) throw Unknown("the facts contradict each other");
    return form;
}

/// And so can a divisor, whose form may turn out to be 0. That is in a part of a proposition which nothing
/// reaches, so it must not pass for a value that is undefined.
template <class Compute>
auto unless_unreachable(const Compute& compute) {
    try {
        return compute();
    } catch (const Undefined&) {
        throw Unknown("the facts contradict each other");
    }
}

/// Adds the forms of the parts of `factor` times `a`, going at most `depth` steps into it.
void add_parts(const Form& factor, const Real& a, int depth, std::vector<Form>& parts) {
    const Operation* step = depth > 0 ? operation_of(a) : nullptr;
    const bool is_product = step != nullptr && step->kind == Kind::product;
    if (step != nullptr && step->kind == Kind::sum) {
        add_parts(factor, step->first, depth - 1, parts);
        add_parts(factor, step->second, depth - 1, parts);
    } else if (is_product && (step->first.plain() != nullptr || depth == depth_of_a_scaled_difference)) {
        add_parts(factor * normal_form(step->first), step->second, depth - 1, parts);
    } else {
        parts.push_back(with_monomial_merged(factor * normal_form(a)));
    }
}

template <FormPtr Operation::* Result>
std::vector<Form> forms_of(const Operands& operands) {
    std::vector<Form> forms;
    forms.reserve(operands.size());
    for (const Real* operand : operands) {
        forms.push_back(operand->plain() != nullptr ? Form{*operand->plain()}
                                                    : *(operation_of(*operand)->*Result));
        charge(4 + forms.back().monomial.size() + forms.back().factors.size());
    }
    return forms;
}

Form normalise_step(const Operation& step, std::vector<Form> forms) {
    switch (step.kind) {
        case Kind::sum:
            return sum(std::move(forms));
        case Kind::product:
            return with_monomial_merged(product(std::move(forms)));
        case Kind::share:
            return product(std::move(forms));
        case Kind::power:
            return pow(forms.front(), step.index);
        case Kind::exp:
            return exp(simplified(forms.front()));
        case Kind::log:
            return log_magnitude(nonzero(with_masses_merged(forms.front())));
        case Kind::abs: {
            const Signs signs = step.constant ? sign(step.first) : Signs::any;
            if (!may_be(signs, Signs::negative)) return forms.front();
            return may_be(signs, Signs::positive) ? abs(with_masses_merged(forms.front()))
                                                  : Form{-1} * forms.front();
        }
        case Kind::result:
        case Kind::symbol:
            break;
    }
    return forms.front();
}

/// A power's exponent, or what the rational operands of a sum or product come to.
Rational rational_part(const Operation& step, const Operands& operands) {
    Rational number = step.kind == Kind::product ? 1 : step.index;
    for (const Real* operand : operands) {
        if (const Rational* plain = operand->plain())
            number = step.kind == Kind::product ? number * *plain : number + *plain;
    }
    return number;
}

FormPtr cached_step(const Operation& step, const Operands& operands) {
    FormCache* cache = step.constant ? nullptr : context().forms;
    const auto normalise = [&] {
        return unless_unreachable([&] { return normalise_step(step, forms_of<&Operation::form>(operands)); });
    };
    if (cache == nullptr) return make_held<Form>(normalise());
    FormCache::Key key{static_cast<int>(step.kind), rational_part(step, operands), {}};
    for (const Real* operand : operands) {
        if (operand->node()) key.operands.push_back(cache->shared(operation_of(*operand)->form));
    }
    return cache->result(std::move(key), normalise);
}

Form normal_form(const Operation& root) {
    const Budget budget = Budget::one_step();
    evaluate_upward(
        root, [](const Operation& step) { return step.form != nullptr; },
        flattened_operands<&Operation::form>,
        [](const Operation& step, const Operands& operands) { step.form = cached_step(step, operands); });
    return *root.form;
}

FormPtr abridged_step(const Operation& step, const Operands& operands) {
    Abridger& abridger = context().forms->abridger;
    if (step.kind == Kind::symbol) return abridger.abridged(*step.form);
    if (step.constant) return abridger.abridged(normal_form(step));
    Abridger::Key key{static_cast<int>(step.kind), rational_part(step, operands), {}};
    for (const Real* operand : operands) {
        if (operand->node()) key.operands.push_back(operation_of(*operand)->abridged_form);
    }
    const auto abridge = [&] {
        std::vector<Form> forms = forms_of<&Operation::abridged_form>(operands);
        if (step.kind == Kind::sum)
            return Abridger::sum(std::move(forms), {key.operands.begin(), key.operands.end()});
        return step.kind == Kind::exp ? abridger.exp(forms.front()) : normalise_step(step, std::move(forms));
    };
    return unless_unreachable([&] { return abridger.result(key, abridge); });
}

}  // namespace

Operation::Operation(Kind what, Signs known, Real a, Real b, std::int64_t number)
    : Node(0), kind(what), signs(known), index(number), first(std::move(a)), second(std::move(b)) {
    charge(4);
    for (const Operation* operand : {operation_of(first), operation_of(second)}) {
        if (operand == nullptr) continue;
        constant = constant && operand->constant;
        costly = costly || operand->costly;
        depth = std::max(depth, operand->depth + 1);
    }
}

Operation::~Operation() {
    constexpr std::uint32_t safe_depth = 64;
    if (depth < safe_depth) return;
    // Left to itself, a long chain would be freed by a recursion that overflows the stack.
    Reals doomed;
    const auto release = [&doomed](const Operation& step) {
        for (Real* operand : {&step.first, &step.second}) {
            if (operand->node()) doomed.push_back(std::exchange(*operand, Real()));
        }
    };
    release(*this);
    while (!doomed.empty()) {
        const Real last = std::move(doomed.back());
        doomed.pop_back();
        if (last.node().use_count() == 1) release(*operation_of(last));
    }
}

const Real& expanded_result(const Operation& result) {
    BatchResults& all = *result.batch;
    if (all.expanded.empty()) all.expanded = all.batch->expand();
    return all.expanded.at(static_cast<std::size_t>(result.index));
}

Interval enclose(const Real& a, Precision precision) {
    if (a.plain() != nullptr) return {*a.plain(), precision};
    if (!a.is_constant()) throw Unknown("a value that depends on a variable has no enclosure");
    evaluate_upward(
        *operation_of(a),
        [&](const Operation& step) { return step.enclosure && step.enclosure->precision() >= precision; },
        [](const Operation& step) { return Operands{&step.first, &step.second}; },
        [&](const Operation& step, const Operands& /*unused*/) {
            charge(3);
            step.enclosure = std::make_unique<const Interval>(enclose_step(step, precision));
        });
    return *operation_of(a)->enclosure;
}

Form normal_form(const Real& a) {
    return a.plain() != nullptr ? Form{*a.plain()} : normal_form(*operation_of(a));
}

bool is_large(const Real& a) {
    const Operation* root = operation_of(a);
    if (root == nullptr || root->constant || root->simplified_form || context().forms == nullptr)
        return false;
    if (root->abridged_form && !root->form && is_abridged(*root->abridged_form)) return true;
    const auto is_done = [](const Operation& step) {
        if (step.laborious && !step.form) throw OutOfWork();
        return step.form != nullptr;
    };
    return !holds_within(tuning::work_for_a_small_form, [&] {
        evaluate_upward(*root, is_done, flattened_operands<&Operation::form>,
                        [](const Operation& step, const Operands& operands) {
                            step.laborious = work_left() > tuning::work_for_a_small_form / 2;
                            step.form = cached_step(step, operands);
                        });
        static_cast<void>(simplified_form(a));
        return true;
    });
}

FormPtr abridged_form(const Real& a) {
    if (a.plain() != nullptr) return make_held<Form>(Form{*a.plain()});
    const Budget budget = Budget::one_step();
    const Temporarily plainly(context().denominators, Denominators::common);
    const auto operands_of = [](const Operation& step) {
        return step.constant || step.kind == Kind::symbol
                   ? Operands()
                   : flattened_operands<&Operation::abridged_form>(step);
    };
    const bool is_done = holds_within(work_left(), [&] {
        evaluate_upward(
            *operation_of(a), [](const Operation& step) { return step.abridged_form != nullptr; },
            operands_of,
            [](const Operation& step, const Operands& operands) {
                step.abridged_form = abridged_step(step, operands);
            });
        return true;
    });
    return is_done ? operation_of(a)->abridged_form : nullptr;
}

Form simplified_form(const Real& a) {
    if (a.plain() != nullptr) return {*a.plain()};
    const Operation& step = *operation_of(a);
    if (!step.simplified_form) {
        const Form form = normal_form(a);
        const auto simplify = [&] { return unless_unreachable([&] { return simplified(form); }); };
        constexpr int simplification = -1;
        if (FormCache* cache = context().forms) {
            step.simplified_form = cache->result({simplification, 0, {cache->shared(step.form)}}, simplify);
        } else {
            step.simplified_form = make_held<Form>(simplify());
        }
    }
    return *step.simplified_form;
}

Form simplified_sum(const Reals& summands) {
    std::vector<Form> parts;
    for (const Real& summand : summands)
        add_parts({1}, summand, summands.size() > 1 ? depth_of_a_scaled_difference : 0, parts);
    return simplified(sum(std::move(parts)));
}

NewLevel::NewLevel() : number(context().levels + 1) {
    if (number > max_levels) {
        throw LimitReached("limits and derivatives nest beyond the limit of " + std::to_string(max_levels));
    }
    context().levels = number;
}

NewLevel::~NewLevel() { context().levels = number - 1; }

}  // namespace boltzcheck
