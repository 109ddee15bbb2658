#include "prover/export/replay/atoms.hpp"

#include <cstdlib>

#include "base/number/factor.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/polynomial.hpp"
#include "prover/search/proof/factorise.hpp"

namespace boltzcheck::coq {

Term product_term(const Rational& coefficient, const std::vector<Base>& bases) {
    constexpr std::int64_t highest_power = 1000;
    std::optional<Term> product;
    if (coefficient != 1) product = coefficient;
    for (const auto& [base, exponent] : bases) {
        if (exponent == 0) continue;
        if (std::abs(exponent) > highest_power) throw Stuck("an exponent passes the limit of 1000");
        Term power = exponent < 0 ? inverse_of(base) : base;
        if (std::abs(exponent) > 1) power = power_of(power, static_cast<std::size_t>(std::abs(exponent)));
        product = product ? *product * power : power;
    }
    return product.value_or(1);
}

Form Atoms::symbol(const Term& atom) {
    if (const auto found = symbols_.find(atom); found != symbols_.end()) return found->second;
    const Form symbol = new_symbol("atom", {});
    atoms_.emplace(symbol.monomial.front().base->serial, atom);
    return symbols_[atom] = symbol;
}

std::vector<Base> Atoms::bases(const Form& form) {
    std::vector<Base> result;
    for (const auto& [base, exponent] : form.monomial)
        result.push_back({atom(*base), exponent.to_integer().value()});
    for (const auto& [base, exponent] : form.factors) {
        charge(base->size());
        auto found = polynomials_.find(form_of(base));
        if (found == polynomials_.end())
            found = polynomials_.emplace(form_of(base), sum(base->terms())).first;
        result.push_back({found->second, exponent.to_integer().value()});
    }
    return result;
}

Term Atoms::term(const Form& form) { return product_term(form.coefficient, bases(form)); }

Term Atoms::term_in_primes(const Form& form) {
    std::vector<Base> all = bases(form);
    for (const auto& [prime, exponent] : partial_factors(abs(form.coefficient.numerator())))
        all.push_back({prime, exponent});
    for (const auto& [prime, exponent] : partial_factors(form.coefficient.denominator()))
        all.push_back({prime, -exponent});
    return product_term(form.coefficient.sign(), all);
}

Term Atoms::sum(const std::vector<Form>& terms) {
    constexpr std::size_t most_terms = 3000;
    if (terms.size() > most_terms) throw Stuck("a polynomial passes the limit of 3000 terms");
    std::optional<Term> total;
    for (const Form& each : terms) {
        const bool is_negative = each.coefficient.sign() < 0;
        total = !total ? term(each) : is_negative ? *total - term(Form{-1} * each) : *total + term(each);
    }
    return total.value_or(0);
}

Form Atoms::factored(const Form& form) {
    Form result{form.coefficient, form.monomial};
    for (const auto& [base, exponent] : form.factors) {
        auto found = factors_.find(form_of(base));
        if (found == factors_.end())
            found = factors_.emplace(form_of(base), prover::factorised(form_of(base))).first;
        result = result * pow(found->second, exponent);
    }
    return result;
}

std::optional<Rational> Atoms::root_degree(const Term& unit, const Rational& multiple) {
    constexpr int highest_degree = 24;
    constexpr int highest_power = 200;
    const auto known = degrees_.find(unit);
    const Rational degree = inverse(gcd(multiple, known == degrees_.end() ? 1 : inverse(known->second)));
    if (degree > highest_degree || abs(multiple) * degree > highest_power) return std::nullopt;
    refined_ = refined_ || (known != degrees_.end() && known->second != degree);
    return degrees_[unit] = degree;
}

}  // namespace boltzcheck::coq
