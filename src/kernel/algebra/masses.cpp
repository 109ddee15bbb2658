#include "kernel/algebra/masses.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/polynomial.hpp"

namespace boltzcheck {
namespace {

using Kind = Generator::Kind;

bool is_guarded(const Power& power) {
    return power.base->kind == Kind::indicator || power.base->kind == Kind::filled;
}

/// These kinds sort last.
bool has_guarded(const Monomial& monomial) { return !monomial.empty() && is_guarded(monomial.back()); }

template <class Rewrite>
Form sum_of_rewritten(std::vector<Form> terms, const Rewrite& rewrite) {
    for (Form& term : terms) term = rewrite(std::move(term));
    return sum(std::move(terms));
}

/// Whether some term has two generators of one mass, or a power of an indicator.
bool may_merge(const Polynomial& polynomial) {
    if (!has_guarded(polynomial.variables())) return false;
    return std::ranges::any_of(polynomial.terms(), [](const Form& term) {
        return std::is_neq(compare(term, with_monomial_merged(term)));
    });
}

/// Whether two parts of a product speak of one mass, so that they could merge once multiplied out.
bool parts_interact(const Form& form) {
    struct Use {
        int parts = 0;
        bool guarded = false;
    };
    std::map<const Generator*, Use> uses;
    const auto note = [&](const Monomial& powers, int parts) {
        std::map<const Generator*, bool> here;
        for (const Power& power : powers) {
            if (const GeneratorPtr mass = mass_of(power.base)) here[mass.get()] |= is_guarded(power);
        }
        for (const auto& [mass, guarded] : here) {
            uses[mass].parts += parts;
            uses[mass].guarded |= guarded;
        }
    };
    note(form.monomial, 1);
    for (const Factor& factor : form.factors) note(factor.base->variables(), factor.exponent == 1 ? 1 : 2);
    return std::ranges::any_of(uses,
                               [](const auto& use) { return use.second.parts > 1 && use.second.guarded; });
}

const Literal* literal_on(const GeneratorPtr& generator, const Guard& guard) {
    const GeneratorPtr mass = mass_of(generator);
    const auto found = std::ranges::find(guard, mass, &Literal::mass);
    return found == guard.end() ? nullptr : &*found;
}

Form with_monomial_restricted(Form form, const Guard& guard) {
    Form replacement{1};
    std::erase_if(form.monomial, [&](const Power& power) {
        const Literal* literal = literal_on(power.base, guard);
        if (literal == nullptr || power.base->kind == Kind::filled || power.exponent.sign() < 0) return false;
        if (!literal->present) replacement = {0};
        if (power.base->kind == Kind::symbol)
            replacement = replacement * pow(filled_of(literal->mass), power.exponent);
        return true;
    });
    return form * replacement;
}

}  // namespace

GeneratorPtr mass_of(const GeneratorPtr& generator) {
    if (generator->kind == Kind::indicator || generator->kind == Kind::filled)
        return generator->argument.monomial.front().base;
    return generator->range.signs == Signs::nonnegative ? generator : nullptr;
}

Form indicator_of(const GeneratorPtr& mass) {
    return form_of(make_generator(Kind::indicator, form_of(mass)));
}
Form filled_of(const GeneratorPtr& mass) { return form_of(make_generator(Kind::filled, form_of(mass))); }

Form indicator_of(const Guard& guard) {
    Form result{1};
    for (const auto& [mass, present] : guard)
        result = result * (present ? indicator_of(mass) : sum({{1}, Form{-1} * indicator_of(mass)}));
    return result;
}

Form with_monomial_merged(Form form) {
    if (!has_guarded(form.monomial)) return form;
    struct Merged {
        Rational degree;
        bool vanishes = false;  ///< With the mass. A negative power is defined only where it is present.
    };
    std::map<GeneratorPtr, Merged, StructuralOrder> masses;
    std::erase_if(form.monomial, [&](const Power& power) {
        const GeneratorPtr mass = mass_of(power.base);
        if (!mass) return false;
        Merged& merged = masses[mass];
        if (power.base->kind != Kind::indicator) merged.degree += power.exponent;
        merged.vanishes |= power.base->kind != Kind::filled && power.exponent.sign() > 0;
        return true;
    });
    std::vector<Form> parts{std::move(form)};
    for (const auto& [mass, merged] : masses) {
        const bool plain = merged.vanishes && merged.degree.is_integer() && merged.degree.sign() > 0;
        if (merged.vanishes && !plain) parts.push_back(indicator_of(mass));
        if (merged.degree.is_zero()) continue;
        parts.push_back({1, {{plain ? mass : filled_of(mass).monomial.front().base, merged.degree}}});
    }
    return product(std::move(parts));
}

Form with_masses_merged(const Form& form) {
    const auto is_guarded_factor = [](const Factor& factor) { return has_guarded(factor.base->variables()); };
    if (!has_guarded(form.monomial) && std::ranges::none_of(form.factors, is_guarded_factor)) return form;

    Form merged{form.coefficient, form.monomial};
    for (const Factor& factor : form.factors) {
        merged =
            merged * (may_merge(*factor.base)
                          ? pow(sum_of_rewritten(factor.base->terms(), with_monomial_merged), factor.exponent)
                          : Form{1, {}, {factor}});
    }
    // A factor that is never 0 cannot help anything to cancel, and is worth more as a factor.
    Form nonzero{1};
    std::erase_if(merged.factors, [&](const Factor& factor) {
        const bool aside = factor.exponent.sign() < 0 || is_strict(sign(form_of(factor.base)));
        if (aside) nonzero.factors.push_back(factor);
        return aside;
    });
    if (!parts_interact(merged)) return with_monomial_merged(std::move(merged)) * nonzero;
    const Form expanded = sum_of_rewritten(terms_of(merged), with_monomial_merged);
    // Factors are given up only for a single term, or to let an indicator reach the masses that it guards.
    const auto is_indicator = [](const Power& power) { return power.base->kind == Kind::indicator; };
    const bool pays = expanded.factors.empty() || std::ranges::any_of(merged.monomial, is_indicator);
    return (pays ? expanded : with_monomial_merged(std::move(merged))) * nonzero;
}

Form restricted(const Form& form, const Guard& guard, const std::function<Signs(const Form&)>& sign_of) {
    const auto restrict_term = [&](Form term) { return with_monomial_restricted(std::move(term), guard); };
    const auto is_named = [&](const Power& variable) { return literal_on(variable.base, guard) != nullptr; };
    // Each factor is merged on its own, so that none takes in what the guard says of the others.
    std::vector<Form> merged{{form.coefficient, form.monomial}};
    for (const auto& [base, exponent] : form.factors)
        merged.push_back(pow(with_masses_merged(form_of(base)), exponent));
    const Form whole = product(std::move(merged));

    std::vector<Form> parts{restrict_term({whole.coefficient, whole.monomial})};
    for (const Factor& factor : whole.factors) {
        const bool stays = factor.exponent.sign() < 0 || is_strict(sign(form_of(factor.base))) ||
                           std::ranges::none_of(factor.base->variables(), is_named) ||
                           !may_be(sign_of(form_of(factor.base)), Signs::zero);
        parts.push_back(stays ? Form{1, {}, {factor}}
                              : pow(sum_of_rewritten(factor.base->terms(), restrict_term), factor.exponent));
    }
    return product(std::move(parts));
}

}  // namespace boltzcheck
