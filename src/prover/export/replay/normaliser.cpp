#include "prover/export/replay/normaliser.hpp"

#include <algorithm>
#include <set>

#include "base/support/work.hpp"
#include "prover/export/replay/checker.hpp"
#include "prover/export/replay/sign_prover.hpp"

namespace boltzcheck::coq {
namespace {

bool is_log_atom(const Term& e) { return e.kind() == Term::Kind::Ln && e[0].kind() == Term::Kind::Abs; }

/// The checker takes an integer divisor as it stands.
bool is_plain_inverse(const Term& e) {
    return e.kind() == Term::Kind::Inv && e[0].kind() == Term::Kind::Int && e[0] != 0;
}

/// The terms of a fraction's quotient and remainder. Over one denominator, y + 1 / x would hide its y.
std::vector<Form> divided_terms(Form fraction) {
    std::vector<Form> quotient;
    for (;;) {
        Form denominator{1};
        for (const Factor& factor : fraction.factors) {
            if (factor.exponent.sign() < 0)
                denominator = denominator * pow(form_of(factor.base), -factor.exponent);
        }
        std::vector<Form> terms = terms_of(fraction);
        const Form scale = denominator * pow(terms_of(denominator).front(), -1);
        const auto is_divisible = [&](const Form& term) {
            return std::ranges::none_of((term * scale).monomial,
                                        [](const Power& x) { return x.exponent.sign() < 0; });
        };
        const auto next = denominator.is_rational() ? terms.end() : std::ranges::find_if(terms, is_divisible);
        if (next == terms.end()) {
            for (Form& term : terms_of(sum(std::move(quotient)))) terms.push_back(std::move(term));
            return terms;
        }
        fraction = sum({fraction, Form{-1} * quotient.emplace_back(*next * scale)});
    }
}

}  // namespace

Normaliser::Normaliser(const Normaliser& outer, SignProver& signs, Derivation& steps)
    : signs_(signs),
      steps_(steps),
      atoms_(outer.atoms_),
      exponents_(outer.exponents_),
      met_fractions_(outer.met_fractions_),
      definitions_(&outer.definitions_),
      forms_(&outer.forms_),
      calls_(&outer.calls_),
      magnitudes_(outer.magnitudes_) {}

void Normaliser::define(const Term& atom, const Term& value, Fact equation) {
    definitions_.set(atom, {value, equation});
    forget();
}

void Normaliser::forget() {
    forms_ = {};
    calls_ = {};
    magnitudes_.clear();
}

Form Normaliser::form(const Term& e) {
    charge(3);
    if (const Form* known = forms_.find(e)) return *known;
    return forms_.set(e, computed(e));
}

Form Normaliser::computed(const Term& e) {
    using enum Term::Kind;
    switch (e.kind()) {
        case Int:
        case Size:
            return {e.number()};
        case Opp:
            return Form{-1} * form(e[0]);
        case Pow:
            return e.index() == 0 ? Form{1} : pow(form(e[0]), e.index());
        case Mul:
        case Div: {
            const Form first = form(e[0]);
            return first * form(e.kind() == Mul ? e[1] : inverse_of(e[1]));
        }
        case Add:
        case Sub:
            return sum(summands(e));
        default:
            return call(e).form;
    }
}

std::vector<Form> Normaliser::summands(const Term& e) {
    using enum Term::Kind;
    std::vector<Form> forms;
    const Term* rest = &e;
    for (; rest->kind() == Add || rest->kind() == Sub; rest = &(*rest)[0])
        forms.push_back(Form{rest->kind() == Add ? 1 : -1} * form((*rest)[1]));
    forms.push_back(form(*rest));
    return forms;
}

Cited Normaliser::cited(const Term& e) {
    using enum Term::Kind;
    Cited facts;
    std::set<Term> seen;
    for (TermList pending{e}; !pending.empty();) {
        charge(2);
        const Term next = pending.back();
        pending.pop_back();
        const Term::Kind kind = next.kind();
        if (kind == Int || kind == Size || !seen.insert(next).second) continue;
        if (kind == Div) {
            pending.insert(pending.end(), {next[0], inverse_of(next[1])});
        } else if (kind == Opp || kind == Pow || kind == Add || kind == Sub || kind == Mul) {
            pending.insert(pending.end(), next.parts().begin(), next.parts().end());
        } else {
            facts.merge(call(next).cited);
        }
    }
    return facts;
}

Normaliser::Call Normaliser::call(const Term& e) {
    using enum Term::Kind;
    if (is_plain_inverse(e)) return {{inverse(e[0].number())}};
    if (const Call* known = calls_.find(e)) return *known;
    const auto find = [&] {
        switch (e.kind()) {
            case Var:
            case Kept:
                return of_variable(e);
            case Inv:
                return of_inverse(e);
            case Exp:
                return of_exp(e);
            case Ln:
                return of_ln(e);
            case Abs:
                return of_abs(e);
            default:
                return by_unfolding(e);
        }
    };
    const Call found = find();
    // The search for a sign may have come by here, and what it used must stay.
    const Call* known = calls_.find(e);
    return known != nullptr ? *known : calls_.set(e, found);
}

Cited Normaliser::divisors_cited(const Form& form) {
    Cited facts;
    for (const auto& [base, exponent] : atoms_.bases(form)) {
        if (exponent < 0) facts.merge(signs_.require(base, Signs::nonzero));
    }
    return facts;
}

Normaliser::Call Normaliser::evaluated(const Term& e, const Term& product, const TermList& sources,
                                       Cited facts) {
    const Form value = form(sources.back());
    const Term result = atoms_.term(value);
    const Cited divisors = divisors_cited(value);
    if (result == e) return {value, divisors};
    for (const Term& source : sources) facts.merge(cited(source));
    return {value, divisors | Cited{steps_.evaluate(e, result, product, facts | divisors)}};
}

Normaliser::Call Normaliser::of_variable(const Term& e) {
    const Definition* definition = definitions_.find(e);
    if (definition == nullptr) return {atoms_.symbol(e)};
    const Form value = form(definition->value);
    const Cited divisors = divisors_cited(value);
    const Fact rewrite =
        steps_.since(Term(Term::Kind::Rewrites, {e, atoms_.term(value)}), e - definition->value,
                     cited(definition->value) | divisors | Cited{definition->equation});
    return {value, divisors | Cited{rewrite}};
}

Form Normaliser::nonzero_factors(const Term& e) {
    const Form factors = atoms_.factored(form(e));
    if (factors.coefficient.is_zero()) throw Stuck(brief_text(e) + " is 0, and must not be");
    for (const auto& [base, exponent] : atoms_.bases(factors)) {
        if (exponent < 0 || signs_.shows(base, Signs::nonzero)) continue;
        if (base != e) signs_.pass_to_factor(base, e, Signs::nonzero, *this);
        static_cast<void>(signs_.require(base, Signs::nonzero));
    }
    return factors;
}

Normaliser::Call Normaliser::of_inverse(const Term& e) {
    const Form value = pow(nonzero_factors(e[0]), -1);
    const Term result = atoms_.term(value);
    const Cited divisors = divisors_cited(value);
    if (result == e) return {value, divisors};
    return {value, divisors | Cited{steps_.evaluate(e, result, 0, cited(e[0]) | divisors)}};
}

std::vector<Form> Normaliser::exponent_terms(const Term& exponent) {
    const Form whole = form(exponent);
    const bool is_fraction =
        std::ranges::any_of(whole.factors, [](const Factor& f) { return f.exponent.sign() < 0; });
    met_fractions_ = met_fractions_ || is_fraction;
    if (!is_fraction) return terms_of(whole);
    if (exponents_ == Exponents::divided) return divided_terms(whole);
    std::vector<Form> terms;
    for (const Form& part : sums_by_denominator(summands(exponent))) {
        for (Form& term : terms_of(part)) terms.push_back(std::move(term));
    }
    return terms;
}

Normaliser::Call Normaliser::of_exp(const Term& e) {
    std::vector<Base> powers;
    Cited facts;
    for (Form unit : exponent_terms(e[0])) {
        Rational multiple = std::exchange(unit.coefficient, 1);
        const Term exponent = atoms_.term(unit);
        if (is_log_atom(exponent) && floor(multiple).to_integer() &&
            signs_.shows(exponent[0], Signs::positive)) {
            facts.merge(signs_.require(exponent[0], Signs::positive));
            powers.push_back({exponent[0], floor(multiple).to_integer().value()});
            multiple -= floor(multiple);
        }
        if (multiple.is_zero()) continue;
        const Rational degree = atoms_.root_degree(exponent, multiple).value_or(inverse(abs(multiple)));
        powers.push_back(
            {exp_of(atoms_.term(Form{inverse(degree)} * unit)), (multiple * degree).to_integer().value()});
    }
    const Term product = product_term(1, powers);
    if (product == e) return {atoms_.symbol(e)};
    return evaluated(e, product, {e[0], log_of_product(product), product}, facts);
}

Normaliser::Call Normaliser::of_ln(const Term& e) {
    const Term& argument = is_log_atom(e) ? e[0][0] : e[0];
    const Form plain = form(argument);
    // It may stand with a factor of 0, at the end of a segment.
    if (plain.coefficient.is_zero()) return {atoms_.symbol(e)};
    if (log_of_product(atoms_.term_in_primes(atoms_.factored(plain))) == e) return {atoms_.symbol(e)};
    const Term product = atoms_.term_in_primes(nonzero_factors(e[0]));
    return evaluated(e, product, {e[0], product, log_of_product(product)},
                     signs_.require(e[0], Signs::positive));
}

Normaliser::Call Normaliser::of_abs(const Term& e) {
    const Form factors = atoms_.factored(form(e[0]));
    Cited facts;
    std::size_t open_factors = 0;
    for (const Base& base : atoms_.bases(factors)) {
        Known known = signs_.sign(base.term);
        facts.merge(known.cited);
        open_factors += among(Signs::nonzero, known.signs) ? 1 : 0;
    }
    Term product = atoms_.term(factors);
    // A fact may give a product a sign that none of its factors has. A sum is taken as a whole.
    if (open_factors > 1) {
        if (signs_.has_weak_sign(e[0])) {
            product = 0 + e[0];
            facts = signs_.sign(e[0]).cited;
        } else {
            magnitudes_.push_back(e);
        }
    }
    const Term magnitude = magnitude_of_product(steps_.conditions(facts), product);
    if (magnitude != e) return evaluated(e, product, {e[0], product, magnitude}, facts);
    magnitudes_.push_back(e);
    return {atoms_.symbol(e)};
}

Normaliser::Call Normaliser::by_unfolding(const Term& e) {
    Cited facts;
    if (e.kind() == Term::Kind::Sqrt) {
        if (!signs_.shows(e[0], Signs::positive) && !signs_.shows(e[0], Signs::zero))
            return {atoms_.symbol(e)};
        facts = signs_.sign(e[0]).cited;
    }
    return evaluated(e, 0, {unfolded(steps_.conditions(facts), e)}, facts);
}

std::optional<Normaliser::Relation> Normaliser::relation_of(const Term& atom) {
    using enum Term::Kind;
    if (atom.kind() == Abs) {
        const Term x = variable_at(0);
        signs_.state(steps_.use(applied("magnitude_square"),
                                has(power_of(abs_of(x), 2) - power_of(x, 2), Signs::zero), {atom[0]}));
        return Relation{2, power_of(atom[0], 2)};
    }
    if (atom.kind() != Exp || atom[0].kind() != Mul || !is_log_atom(atom[0][1])) return std::nullopt;
    const std::optional<Rational>& exponent = atom[0][0].rational();
    const Term& base = atom[0][1][0];
    if (!exponent || exponent->numerator() != 1 || !signs_.shows(base, Signs::positive)) return std::nullopt;
    const std::int64_t degree = exponent->denominator().to_integer().value();
    const Term power = product_term(1, {{atom, degree}});
    const Cited rewrite =
        evaluated(power, base, {atom[0], base}, signs_.require(base, Signs::positive)).cited;
    signs_.state(steps_.since(has(power - base, Signs::zero), 0, rewrite | cited(base)));
    return Relation{degree, base};
}

std::optional<Normaliser::Lowered> Normaliser::lowered(const Form& form) {
    std::map<Term, Relation> relations;
    for (const GeneratorPtr& symbol : generators_of(form)) {
        if (const auto relation = relation_of(atoms_.atom(*symbol)))
            relations.emplace(atoms_.atom(*symbol), *relation);
    }
    if (relations.empty()) return std::nullopt;
    Lowered result;
    for (const Form& term : terms_of(form)) {
        Term value = atoms_.term(term);
        for (const auto& [atom, exponent] : atoms_.bases(term)) {
            const auto found = relations.find(atom);
            if (found == relations.end() || (exponent > 0 && exponent < found->second.degree)) continue;
            const auto& [degree, equal] = found->second;
            const Term gap = product_term(1, {{atom, degree}}) - equal;
            const Term moved = atoms_.term(term * pow(atoms_.symbol(atom), exponent > 0 ? -degree : degree));
            result.nothing =
                exponent > 0 ? result.nothing + moved * gap : result.nothing - value / equal * gap;
            value = exponent > 0 ? moved * equal : moved / equal;
            break;
        }
        result.value = result.value + value;
    }
    return result.nothing == 0 ? std::nullopt : std::optional(result);
}

}  // namespace boltzcheck::coq
