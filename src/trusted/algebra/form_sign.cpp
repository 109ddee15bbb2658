#include "trusted/algebra/form_sign.hpp"

#include <algorithm>
#include <map>

#include "trusted/algebra/polynomial.hpp"

namespace boltzcheck {
namespace {

using Kind = Generator::Kind;

constexpr Precision coefficient_precision = 256;

Interval enclose(const Form& constant);

const Interval& enclose(const Generator& constant) {
    if (!constant.enclosure) {
        const Interval argument = enclose(constant.argument);
        constant.enclosure = constant.kind == Kind::exponential ? exp(argument)
                             : constant.kind == Kind::logarithm ? log(abs(argument))
                                                                : abs(argument);
    }
    return *constant.enclosure;
}

Interval raised(const Interval& base, const Rational& exponent) {
    const auto small = exponent.to_integer();
    return small ? pow(base, *small) : Interval::whole_line();
}

Interval enclose(const Form& constant) {
    Interval result(constant.coefficient, coefficient_precision);
    for (const auto& [base, exponent] : constant.monomial) {
        result *= base->kind == Kind::exponential && !exponent.to_integer()
                      ? exp(Interval(exponent, coefficient_precision) * enclose(base->argument))
                      : raised(enclose(*base), exponent);
    }
    for (const auto& [base, exponent] : constant.factors) {
        Interval total;
        for (const Form& term : base->terms()) total += enclose(term);
        result *= raised(total, exponent);
    }
    return result;
}

Signs sign_of_logarithm(const Form& argument) {
    if (argument.is_rational()) return Signs::positive;
    const Signs signs = sign(argument);
    if (!may_be(signs, Signs::negative)) return sign(sum({argument, {-1}}));
    return may_be(signs, Signs::positive) ? Signs::any : -sign(sum({argument, {1}}));
}

Signs sign(const Generator& generator) {
    if (!generator.signs) {
        generator.signs = generator.kind == Kind::exponential ? Signs::positive
                          : generator.kind == Kind::logarithm ? sign_of_logarithm(generator.argument)
                                                              : abs(sign(generator.argument));
    }
    return *generator.signs;
}

Signs sign_of_power(Signs base, const Rational& exponent) {
    if (base == Signs::positive) return base;
    if (exponent.sign() < 0) base = base & Signs::nonzero;
    return (exponent / 2).is_integer() ? abs(base) : base;
}

/// Constant generators count as part of the coefficients: x log 3 - x log 2 is one term.
Signs sign_of_terms(const Polynomial& polynomial) {
    const Monomial& variables = polynomial.variables();
    if (polynomial.has_positive_coefficients() &&
        std::all_of(variables.begin(), variables.end(),
                    [](const Power& x) { return sign(*x.base) == Signs::positive; })) {
        return Signs::positive;
    }
    Signs plain = Signs::zero;
    const std::vector<Form> terms = polynomial.terms();
    for (auto term = terms.begin(); term != terms.end() && plain != Signs::any; ++term)
        plain = plain + sign(*term);
    if (std::none_of(variables.begin(), variables.end(), [](const Power& x) { return x.base->constant; }))
        return plain;

    std::map<Monomial, Interval, StructuralOrder> coefficients;
    for (const Form& term : terms) {
        Form constant{term.coefficient};
        Monomial varying;
        for (const Power& power : term.monomial)
            (power.base->constant ? constant.monomial : varying).push_back(power);
        coefficients[varying] += enclose(constant);
    }
    Signs grouped = Signs::zero;
    for (const auto& [varying, coefficient] : coefficients)
        grouped = grouped + coefficient.signs() * sign(Form{1, varying});
    return plain & grouped;
}

bool exceeds_one(const Generator& generator) {
    return generator.kind == Kind::exponential && !generator.constant &&
           sign(generator.argument) == Signs::positive;
}

bool has_no_denominator(const Form& form) {
    const auto is_above = [](const auto& power) { return power.exponent.sign() > 0; };
    return std::all_of(form.monomial.begin(), form.monomial.end(), is_above) &&
           std::all_of(form.factors.begin(), form.factors.end(), is_above);
}

/// The polynomial where the argument f of `magnitude` has the sign of `side`, so that f is side * |f|.
Form on_side(const Polynomial& polynomial, const GeneratorPtr& magnitude, int side) {
    std::vector<Form> terms = polynomial.terms();
    const Form argument = Form{side} * magnitude->argument;
    for (Form& term : terms) {
        const auto found = std::find_if(term.monomial.begin(), term.monomial.end(), [&](const Power& power) {
            return std::is_eq(compare(*power.base, *magnitude));
        });
        if (found == term.monomial.end()) continue;
        const Form power = pow(argument, found->exponent);
        term.monomial.erase(found);
        term = term * power;
    }
    return sum(std::move(terms));
}

/// Takes each side of a kink in turn, outermost first. This is what shows that max(s, t) < s + t.
Signs sign_by_cases(const Polynomial& polynomial) {
    constexpr int most_magnitudes = 4;
    constexpr std::size_t most_variables = 16;
    GeneratorPtr outermost;
    int count = 0;
    for (const auto& [base, unit] : polynomial.variables()) {
        if (base->kind != Kind::magnitude) continue;
        count += 1;
        if (!outermost || base->depth > outermost->depth) outermost = base;
    }
    if (count == 0 || std::max(count, outermost->depth) > most_magnitudes ||
        polynomial.variables().size() > most_variables) {
        return Signs::any;
    }
    Signs signs{};
    for (const int side : {1, -1}) {
        const Form value = on_side(polynomial, outermost, side);
        Signs here = sign(value);
        // If f is a factor, its sign on this side may settle the matter.
        const Form rest = value * pow(Form{side} * outermost->argument, -1);
        if (!is_settled(here) && has_no_denominator(rest)) here = here & (sign(rest) * Signs::nonnegative);
        signs = signs | here;
        if (signs == Signs::any) break;
    }
    return signs;
}

Signs sign(const Polynomial& polynomial) {
    if (polynomial.signs) return *polynomial.signs;
    Signs signs = sign_of_terms(polynomial);
    const Monomial& variables = polynomial.variables();
    if (!is_settled(signs) && std::any_of(variables.begin(), variables.end(),
                                          [](const Power& x) { return exceeds_one(*x.base); })) {
        // Such a variable is 1 + t for a positive t. The result reuses its name for t, so of that name
        // nothing but its sign may be consulted.
        Form moved = shifted(polynomial, exceeds_one);
        const Signs rest =
            moved.factors.empty() ? Signs::positive : sign_of_terms(*moved.factors.front().base);
        moved.factors.clear();
        signs = signs & (sign(moved) * rest);
    }
    if (!is_settled(signs)) signs = signs & sign_by_cases(polynomial);
    polynomial.signs = signs;
    return signs;
}

}  // namespace

Signs sign(const Form& form) {
    Signs result = signs_of(form.coefficient.sign());
    for (const auto& [base, exponent] : form.monomial) result = result * sign_of_power(sign(*base), exponent);
    for (const auto& [base, exponent] : form.factors) result = result * sign_of_power(sign(*base), exponent);
    return result;
}

}  // namespace boltzcheck
