#include "kernel/algebra/context.hpp"

#include <algorithm>
#include <tuple>

#include "kernel/algebra/form_cache.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

constinit thread_local Context current{};

Guard with_guards_in_force(Guard guard) {
    if (current.guard != nullptr) guard.insert(guard.end(), current.guard->begin(), current.guard->end());
    return guard;
}

/// The work of `under_guards` for a mass of a distribution, if the guards say that it is not 0.
std::optional<Real> filled_entry(const Real& a) {
    const Operation& step = *operation_of(a);
    if (step.kind != Operation::Kind::share || current.forms == nullptr) return std::nullopt;
    const GeneratorPtr& mass = operation_of(step.first)->form->monomial.front().base;
    const auto literal = std::ranges::find(*current.guard, mass, &Literal::mass);
    if (literal == current.guard->end() || !literal->present) return std::nullopt;
    std::map<GeneratorPtr, Real>& entries = current.forms->filled_entries;
    if (const auto known = entries.find(mass); known != entries.end()) return known->second;
    return entries.emplace(mass, real_of(filled_of(mass)) * step.second).first->second;
}

/// The same for such an entry times factors that are never 0, which need no guard.
std::optional<Real> filled_multiple(const Real& a, int depth) {
    const Operation* step = operation_of(a);
    if (step == nullptr) return std::nullopt;
    if (step->kind != Operation::Kind::product || depth == 0) return filled_entry(a);
    for (const auto& [part, rest] :
         {std::tie(step->first, step->second), std::tie(step->second, step->first)}) {
        if (rest.plain() == nullptr && !is_strict(operation_of(rest)->signs)) continue;
        if (const std::optional<Real> filled = filled_multiple(part, depth - 1)) return *filled * rest;
    }
    return std::nullopt;
}

/// Does the work of `under_guards` without a normal form, if the value or its two factors have settled signs.
std::optional<Real> settled_by_parts(const Real& a) {
    const Operation& step = *operation_of(a);
    const FormPtr form = abridged_form(a);
    if (form && is_settled(sign(*form)) && may_be(step.signs, sign(*form))) {
        step.signs = sign(*form);
        return a;
    }
    constexpr std::uint32_t deepest = 10'000;
    if (step.kind != Operation::Kind::product || step.depth > deepest) return std::nullopt;
    const Real first = under_guards(step.first);
    const Real product = first * under_guards(step.second);
    return product.plain() != nullptr || is_settled(operation_of(product)->signs) ? std::optional(product)
                                                                                  : std::nullopt;
}

}  // namespace

Context& context() { return current; }

UnderGuard::UnderGuard(const Guard& guard) : guard_(with_guards_in_force(guard)) {}

Real under_guards(const Real& a) {
    const Operation* step = operation_of(a);
    if (current.guard == nullptr || step == nullptr || step->constant || is_settled(step->signs)) return a;
    if (std::optional<Real> filled = filled_multiple(a, tuning::short_product)) return *filled;
    if (is_large(a)) {
        if (std::optional<Real> settled = settled_by_parts(a)) return *settled;
    }
    const auto known_sign = [](const Form& factor) {
        return current.signs != nullptr ? current.signs->known_sign(factor) : sign(factor);
    };
    const Form form = normal_form(a);
    const Form narrowed = restricted(form, *current.guard, known_sign);
    return std::is_eq(compare(form, narrowed)) ? a : real_of(narrowed);
}

Signs sign(const Real& a, std::optional<Signs> asked) {
    if (level_of(a) > 0) return static_cast<const Expansion&>(*a.node()).sign();
    if (a.is_constant() || answers(operation_of(a)->signs, asked)) return structural_sign(a, asked);
    const Real value = under_guards(a);
    if (value.is_constant() || current.signs == nullptr) return structural_sign(value, asked);
    const UnderGuard lifted;
    return current.signs->sign(value, asked);
}

Operand operand_with(const Real& a, Signs needed) {
    const auto fits = [needed](const Real& value) {
        return is(sign(value, needed == Signs::nonzero ? Signs::zero : needed), needed);
    };
    Operand plain{under_guards(a), Truth::unknown};
    const Guard* guard = current.guard;
    const UnderGuard lifted;
    plain.fits = fits(plain.value);
    if (plain.fits != Truth::unknown || guard == nullptr || a.is_constant()) return plain;
    // The facts may give the sign only where the guards hold. Elsewhere it can be 1.
    const Real holds = real_of(indicator_of(*guard));
    const Real padded = holds * a + (1 - holds);
    return fits(padded) == Truth::yes ? Operand{padded, Truth::yes} : plain;
}

}  // namespace boltzcheck
