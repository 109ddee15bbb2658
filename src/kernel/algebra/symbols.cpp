// Expressions that are not made by arithmetic: symbols, and those that stand for a given normal form.

#include <map>
#include <utility>

#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/algebra/polynomial.hpp"

namespace boltzcheck {
namespace {

using Kind = Operation::Kind;

Real leaf(Form form) {
    auto operation = make_held<Operation>(Kind::symbol, sign(form));
    operation->constant = false;
    operation->form = make_held<Form>(std::move(form));
    return Real(std::move(operation));
}

/// It skips the tests that `log` and `inverse` make.
class Builder {
public:
    Real of(const Form& form) {
        Real result = form.coefficient;
        for (const auto& [base, exponent] : form.monomial) result *= raised(of(base), exponent);
        for (const auto& [base, exponent] : form.factors) result *= raised(of(base), exponent);
        return result;
    }

private:
    static Real unchecked(Kind kind, Signs signs, const Real& a, std::int64_t index = 0) {
        return Real(make_held<Operation>(kind, signs, a, Real(), index));
    }

    static Real raised(const Real& base, const Rational& exponent) {
        if (exponent == 1) return base;
        if (const auto whole = exponent.to_integer()) return unchecked(Kind::power, Signs::any, base, *whole);
        return exp(exponent * unchecked(Kind::log, Signs::any, base));
    }

    Real of(const PolynomialPtr& polynomial) {
        // A distribution's sum divides nearly everything, and is long.
        const auto& simplex = polynomial->variables().front().base->range.simplex;
        if (simplex && polynomial->size() == *simplex && polynomial->variables().size() == *simplex &&
            polynomial->variables().back().base->range.simplex == simplex) {
            return leaf(form_of(polynomial));
        }
        Real total;
        for (const Form& term : polynomial->terms()) total += of(term);
        return total;
    }

    Real of(const GeneratorPtr& generator) {
        const auto known = built_.find(generator);
        return known != built_.end() ? known->second
                                     : built_.emplace(generator, build(generator)).first->second;
    }

    Real build(const GeneratorPtr& generator) {
        switch (generator->kind) {
            case Generator::Kind::exponential:
                return exp(of(generator->argument));
            case Generator::Kind::logarithm:
                return unchecked(Kind::log, Signs::any, abs(of(generator->argument)));
            case Generator::Kind::magnitude:
                return abs(of(generator->argument));
            default:
                return leaf(form_of(generator));
        }
    }

    std::map<GeneratorPtr, Real> built_;
};

}  // namespace

Real named_symbol(std::string name, Range range) {
    return leaf(new_symbol(std::move(name), std::move(range)));
}

Reals simplex_point(const std::vector<std::string>& names, Signs range) {
    if (names.size() == 1) return {1};
    const Range shared{range, false, std::make_shared<const std::size_t>(names.size())};
    Reals entries;
    std::vector<Form> symbols;
    for (const std::string& name : names) {
        entries.push_back(named_symbol(name, shared));
        symbols.push_back(normal_form(entries.back()));
    }
    // A leaf, since it is 1 to whoever reads or encloses an entry.
    const Real scale = leaf(pow(sum(std::move(symbols)), -1));
    for (Real& entry : entries) entry = Real(make_held<Operation>(Kind::share, range, entry, scale));
    return entries;
}

Real real_of(const Form& form) {
    if (form.is_rational()) return form.coefficient;
    Real result = Builder().of(form);
    if (const Operation* root = operation_of(result); root != nullptr && !root->form) {
        root->form = make_held<Form>(form);
        root->signs = root->signs & sign(form);
    }
    return result;
}

}  // namespace boltzcheck
