// The signs of an atom or a polynomial, by the arguments of kernel/algebra/form_sign.cpp.

#include <algorithm>

#include "kernel/algebra/polynomial.hpp"
#include "kernel/algebra/substitution.hpp"
#include "kernel/logic/prop.hpp"
#include "kernel/tuning.hpp"
#include "prover/export/replay/checker.hpp"
#include "prover/export/replay/sign_prover.hpp"

namespace boltzcheck::coq {

void SignProver::by_intervals(const Term& constant) {
    for (const Signs signs : {Signs::positive, Signs::negative}) {
        const Term otherwise = has(constant, complement(signs));
        const std::optional<Exclusion> excluded = exclusion({otherwise}, {});
        if (!excluded) continue;
        Derivation inner(&steps_);
        const Fact supposed = inner.open(otherwise, "Suppose");
        return state(steps_.have(has(constant, signs),
                                 inner.close(enclosure(*excluded, {}, {supposed}, rule("Trivial")))));
    }
}

/// States the last side of a chain of `Any`, whose others are false at sight.
void SignProver::detach(Fact any) {
    while (steps_[any].kind() == Term::Kind::Any) {
        const Term fails = denial(steps_[any][0]);
        any = steps_.unless(any, steps_.evident(fails, require(fails[0], fails.signs())));
    }
    state(any);
}

void SignProver::of_atom(const Term& atom) {
    using enum Term::Kind;
    if (atom.kind() == Abs || atom.kind() == Kept) {
        if (atom.kind() == Abs) static_cast<void>(sign(atom[0]));
        return conclude(atom, atom);
    }
    if (atom.kind() != Ln || !shows(atom[0], Signs::positive)) return;
    const Signs signs = sign(atom[0] - 1).signs;
    if (signs == Signs::any) return;
    const Term x = variable_at(0);
    const Term statement =
        any_of(has(x, Signs::nonpositive), any_of(has(x - 1, complement(signs)), has(ln_of(x), signs)));
    detach(steps_.use(applied("log_sign", {applied(name_of(signs))}), statement, {atom[0]}));
}

/// The signs of `atom - 1`.
Signs SignProver::side_of_one(const Term& atom) {
    if (!atom.has_variables()) return Signs::any;
    if (atom.kind() == Term::Kind::Var) return sign(atom - 1).signs;
    const Signs signs = atom.kind() == Term::Kind::Exp ? sign(atom[0]).signs : Signs::any;
    if (signs == Signs::any) return signs;
    const Term x = variable_at(0);
    const Term statement = any_of(has(x, complement(signs)), has(exp_of(x) - 1, signs));
    detach(steps_.use(applied("exp_sign", {applied(name_of(signs))}), statement, {atom[0]}));
    return signs;
}

void SignProver::of_polynomial(const Term& e, const Form& polynomial, Signs wanted, Normaliser& forms) {
    for (const GeneratorPtr& symbol : generators_of(polynomial))
        static_cast<void>(sign(atoms_.atom(*symbol)));
    by_terms(e, terms_of(polynomial), forms);
    if (!is_answered(e, wanted)) by_covering(e);
    if (!is_answered(e, wanted)) by_magnitudes(e, polynomial, forms);
    if (!is_answered(e, wanted)) by_shifting(e, polynomial, forms);
}

/// Constant atoms count as part of the coefficients: x log 3 - x log 2 is one term.
void SignProver::by_terms(const Term& e, const std::vector<Form>& terms, Normaliser& forms) {
    conclude(e, atoms_.sum(terms), forms);
    std::map<Monomial, std::vector<Form>, StructuralOrder> coefficients;
    for (const Form& term : terms) {
        Form constant{term.coefficient};
        Monomial varying;
        for (const Power& power : term.monomial)
            (atoms_.atom(*power.base).has_variables() ? varying : constant.monomial).push_back(power);
        coefficients[varying].push_back(constant);
    }
    if (coefficients.size() == terms.size()) return;
    Term grouped = 0;
    for (const auto& [varying, constants] : coefficients) {
        const Term coefficient = atoms_.sum(constants);
        static_cast<void>(sign(coefficient));
        grouped = grouped + coefficient * atoms_.term(Form{1, varying});
    }
    conclude(e, grouped, forms);
}

/// Writes it in x - 1 for each x above 1, and in x and 1 - x for each x between 0 and 1.
void SignProver::by_shifting(const Term& e, const Form& polynomial, Normaliser& forms) {
    std::vector<Form> terms = terms_of(polynomial);
    std::ptrdiff_t fractions = 0;
    bool has_moved = false;
    for (const Power& variable : polynomial.factors.front().base->variables()) {
        const Term atom = atoms_.atom(*variable.base);
        const Signs side = side_of_one(atom);
        const bool is_above = among(side, Signs::nonnegative);
        const bool is_below = among(side, Signs::nonpositive) && shows(atom, Signs::nonnegative);
        if (!is_above && (!is_below || ++fractions > tuning::most_fractions_to_shift)) continue;
        const auto degree_in = [&](const Form& term) {
            const auto found = std::ranges::find(term.monomial, variable.base, &Power::base);
            return found == term.monomial.end() ? Rational() : found->exponent;
        };
        const Rational degree = degree_in(std::ranges::max(terms, {}, degree_in));
        const Form x = form_of(variable.base);
        const Form gap = atoms_.symbol(is_above ? atom - 1 : -(atom - 1));
        for (Form& term : terms) {
            const Rational own = degree_in(term);
            term = is_above ? term * pow(x, -own) * pow(sum({gap, {1}}), own)
                            : term * pow(sum({x, gap}), degree - own);
        }
        terms = terms_of(sum(std::move(terms)));
        has_moved = true;
    }
    if (has_moved) by_terms(e, terms, forms);
}

/// |a| + a and |a| - a are not negative.
void SignProver::by_magnitudes(const Term& e, const Form& polynomial, Normaliser& forms) {
    for (const GeneratorPtr& symbol : generators_of(polynomial)) {
        const Term atom = atoms_.atom(*symbol);
        if (atom.kind() != Term::Kind::Abs) continue;
        for (const Term& bound : {atom + atom[0], atom - atom[0]}) {
            const Form ratio = polynomial * pow(forms.form(bound), -1);
            if (!ratio.is_rational()) continue;
            const Term x = variable_at(0);
            const Term statement =
                all_of(has(abs_of(x) + x, Signs::nonnegative), has(abs_of(x) - x, Signs::nonnegative));
            const auto [first, second] =
                steps_.parts(steps_.use(applied("magnitude_bounds"), statement, {atom[0]}));
            state(first);
            state(second);
            return conclude(e, ratio.coefficient * bound, forms);
        }
    }
}

/// A weak sign is strict if each mass of some distribution would make it so, for they are not all 0.
void SignProver::by_covering(const Term& e) {
    const Known weak = stated(e);
    if (weak.signs != Signs::nonnegative && weak.signs != Signs::nonpositive) return;
    const Term goal = has(e, weak.signs & Signs::nonzero);
    Cited cited = weak.cited;
    for (const Term& atom : parts_where(e, [](const Term& part) { return part.kind() == Term::Kind::Kept; }))
        cited.merge(at_sight(atom).cited);
    for (const TermList& distribution : distributions_) {
        Derivation inner(&steps_);
        const Fact otherwise = inner.open(denial(goal), "Suppose");
        Cited zeros = at_sight(distribution.back()).cited;
        const auto vanishes = [&](const Term& mass) {
            const Known known = at_sight(mass);
            zeros.insert(known.cited.begin(), known.cited.end());
            if (known.signs == Signs::zero) return true;
            Derivation absent(&inner);
            const Cited all =
                cited | known.cited | Cited{otherwise, absent.open(has(mass, Signs::nonzero), "Suppose")};
            if (signs_of(absent.conditions(all), e) != Signs{}) return false;
            zeros.insert(inner.have(has(mass, Signs::zero), absent.close(absent.absurd(e, all))));
            return true;
        };
        if (std::all_of(distribution.begin(), distribution.end() - 1, vanishes))
            return state(steps_.have(goal, inner.close(inner.absurd(distribution.back(), zeros))));
    }
}

}  // namespace boltzcheck::coq
