#include "prover/export/replay/sign_prover.hpp"

#include <algorithm>

#include "base/support/work.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/logic/prop.hpp"
#include "prover/export/replay/checker.hpp"

namespace boltzcheck::coq {
namespace {

/// One way to a sign may fail, and leave the others.
template <class Action>
void unless_stuck(const Action& action) {
    try {
        action();
    } catch (const Stuck&) {  // NOLINT(bugprone-empty-catch): the sign stays open.
    }
}

bool is_symbol(const Term& atom) { return atom.kind() == Term::Kind::Var || atom.kind() == Term::Kind::Kept; }

}  // namespace

SignProver::SignProver(Derivation& steps, Atoms& atoms)
    : steps_(steps),
      atoms_(atoms),
      reduced_(*this, steps, atoms, Normaliser::Exponents::divided),
      plain_(*this, steps, atoms, Normaliser::Exponents::by_terms) {}

SignProver::SignProver(const SignProver& outer, Derivation& steps)
    : steps_(steps),
      atoms_(outer.atoms_),
      stated_(&outer.stated_),
      given_(outer.given_),
      distributions_(outer.distributions_),
      reduced_(outer.reduced_, *this, steps),
      plain_(outer.plain_, *this, steps),
      is_reduced_(outer.is_reduced_) {}

Known SignProver::stated(const Term& e) const {
    const Known* known = stated_.find(e);
    return known != nullptr ? *known : Known{};
}

void SignProver::state(Fact fact) {
    const Term condition = steps_[fact];
    const Signs signs = condition.signs();
    const Known old = stated(condition[0]);
    if (among(old.signs, signs)) return;
    stated_.set(condition[0],
                {old.signs & signs, among(signs, old.signs) ? Cited{fact} : old.cited | Cited{fact}});
}

void SignProver::add(Fact fact) {
    state(fact);
    given_.push_back(steps_[fact][0]);
    tried_.clear();
}

void SignProver::add_distribution(const TermList& masses, const Term& total, Fact fact) {
    const auto kept = [](const Term& mass) { return Term(Term::Kind::Kept, {mass}); };
    const auto zero = [&](const Term& e, const Term& form, const Cited& cited) {
        return steps_.since(has(e, Signs::zero), form, cited);
    };
    TermList symbols;
    std::vector<Form> forms;
    Cited same;
    Term excess = total - 1;
    for (const Term& mass : masses) {
        symbols.push_back(kept(mass));
        forms.push_back(atoms_.symbol(kept(mass)));
        same.insert(steps_.use(applied("kept_value"), has(variable_at(0) - kept(variable_at(0)), Signs::zero),
                               {mass}));
        excess = excess - (mass - kept(mass));
    }
    const Term whole = atoms_.term(sum(std::move(forms)));
    const Fact is_one = zero(whole - 1, excess, same | Cited{fact});
    const Fact is_positive = steps_.since(has(whole, Signs::positive), whole - 1 + 1, {is_one});
    add(is_positive);
    for (const Term& mass : masses) {
        const Term share = kept(mass) / whole;
        const Fact equation =
            zero(mass - share, mass - kept(mass) + share * (whole - 1), same | Cited{is_one, is_positive});
        for (View* view : {&reduced_, &plain_}) view->forms.define(mass, share, equation);
    }
    for (View* view : {&reduced_, &plain_}) {
        view->facts.clear();
        view->read = 0;
    }
    symbols.push_back(whole);
    distributions_.push_back(std::move(symbols));
}

Known SignProver::at_sight(const Term& e) const {
    std::map<Term, Known> found;
    const auto visit = [&](const auto& self, const Term& each) -> const Known& {
        charge(3);
        if (const auto known = found.find(each); known != found.end()) return known->second;
        const Known own = stated(each);
        if (is_settled(own.signs)) return found[each] = own;
        Known seen;
        seen.signs = signs_from_parts(each, [&](const Term& part) {
            const Known& known = self(self, part);
            seen.cited.insert(known.cited.begin(), known.cited.end());
            return known.signs;
        });
        if (among(own.signs, seen.signs)) return found[each] = own;
        return found[each] = {own.signs & seen.signs, own.cited | seen.cited};
    };
    return visit(visit, e);
}

bool SignProver::is_answered(const Term& e, Signs wanted) const {
    const Signs signs = stated(e).signs;
    return among(signs, wanted) || (wanted == Signs{} && is_settled(signs));
}

Known SignProver::sign(const Term& e, Signs wanted) {
    if (Known known = at_sight(e); among(known.signs, wanted) || is_settled(known.signs)) return known;
    catch_up();
    if (!tried_.insert(e).second) return at_sight(e);
    conclude(e, e);
    by_forms(e, wanted);
    // It may have stopped early.
    if (is_answered(e, wanted)) tried_.erase(e);
    return at_sight(e);
}

Cited SignProver::require(const Term& e, Signs wanted) {
    Known known = sign(e, wanted);
    if (!among(known.signs, wanted)) throw Stuck("no proof was found for " + brief_text(has(e, wanted)));
    return std::move(known.cited);
}

void SignProver::conclude(const Term& e, const Term& equal, Normaliser& forms) {
    const Known known = at_sight(equal);
    if (among(stated(e).signs, known.signs)) return;
    if (e == equal) {
        stated_.set(e, known);
        return;
    }
    const Cited rewrites = forms.cited(e);
    state(steps_.since(has(e, known.signs), equal, known.cited | rewrites | forms.cited(equal)));
}

Term SignProver::with_entropies(const Term& e, const std::function<bool(const Term&)>& has_pole) {
    std::map<Term, std::vector<Form>> coefficients;
    std::vector<Form> rest;
    for (const Form& term : terms_of(reduced_.forms.form(e))) {
        const std::vector<Base> bases = atoms_.bases(term);
        const auto log = std::ranges::find_if(bases, [&](const Base& base) {
            return base.term.kind() == Term::Kind::Ln && has_pole(base.term[0]);
        });
        if (log == bases.end()) {
            rest.push_back(term);
        } else {
            coefficients[log->term].push_back(term * pow(atoms_.symbol(log->term), -1));
        }
    }
    Term result = atoms_.term(sum(std::move(rest)));
    for (auto& [log, terms] : coefficients) {
        const Term& u = log[0][0];
        const Form factor = atoms_.factored(sum(std::move(terms))) * pow(reduced_.forms.form(u), -1);
        result = result + atoms_.term(factor) * (u * log);
    }
    return result;
}

void SignProver::pass_to_factor(const Term& factor, const Term& whole, Signs signs, Normaliser& forms) {
    const Cited of_whole = require(whole, signs);
    const Term product = atoms_.term(atoms_.factored(forms.form(whole)));
    Cited cited = forms.cited(whole);
    cited.merge(forms.cited(product));
    if (signs == Signs::zero) {
        for (const Base& other : atoms_.bases(atoms_.factored(forms.form(whole)))) {
            if (other.term != factor) cited.merge(require(other.term, Signs::nonzero));
        }
    }
    Derivation inner(&steps_);
    cited.insert(inner.open(has(factor, complement(signs)), "Suppose"));
    const Fact otherwise = inner.since(has(whole, complement(signs)), product, cited);
    state(steps_.have(has(factor, signs), inner.close(inner.absurd(whole, of_whole | Cited{otherwise}))));
}

std::optional<Derived> SignProver::absurdity(const Term& e) {
    const Known seen = at_sight(e);
    if (seen.signs == Signs::any) return std::nullopt;
    if (seen.signs != Signs{}) {
        catch_up();
        by_forms(e, complement(seen.signs));
    }
    const Known found = stated(e);
    if (may_be(seen.signs, found.signs)) return std::nullopt;
    return steps_.absurd(e, seen.cited | found.cited);
}

std::optional<Derived> SignProver::absurdity() {
    // The latest facts are the likeliest.
    for (std::size_t i = given_.size(); i-- > 0;) {
        if (auto proof = absurdity(Term(given_[i]))) return proof;
    }
    return std::nullopt;
}

void SignProver::catch_up(View& view) {
    if (view.is_reading || view.read == given_.size()) return;
    const Temporarily reading(view.is_reading, true);
    const auto is_resolved = [&](const Term& magnitude) { return has_weak_sign(magnitude[0]); };
    while (view.read < given_.size()) {
        unless_stuck([&] { index(Term(given_[view.read++]), view); });
        tried_.clear();
        if (&view == &reduced_ && view.read == given_.size() &&
            std::ranges::any_of(TermList(view.forms.magnitudes()), is_resolved))
            start_again();
    }
}

void SignProver::index(const Term& e, View& view) {
    const Form form = view.forms.form(e);
    if (form.is_rational()) return;
    Indexed fact{e, atoms_.factored(form), {}};
    for (const Base& base : atoms_.bases(fact.factors)) fact.bases.insert(base.term);
    view.facts.push_back(fact);
    tried_.clear();
    if (&view == &reduced_ && may_be(stated(e).signs, Signs::zero) && solve(e, fact.factors))
        return start_again();
    if (const auto lower = view.forms.lowered(form)) {
        conclude(lower->value, e - lower->nothing, view.forms);
        index(lower->value, view);
    }
}

void SignProver::start_again() {
    reduced_.forms.forget();
    reduced_.facts.clear();
    reduced_.read = 0;
    is_reduced_ = true;
}

/// Looks for a factor that is 0, and in it for a symbol that stands alone in one term, and in no other.
bool SignProver::solve(const Term& e, const Form& factors) {
    for (const auto& [zero, exponent] : atoms_.bases(factors)) {
        if (exponent > 1 && stated(e).signs == Signs::zero)
            unless_stuck([&, &factor = zero] { pass_to_factor(factor, e, Signs::zero, reduced_.forms); });
        if (exponent < 0 || !shows(zero, Signs::zero)) continue;
        const std::vector<Form> terms = terms_of(reduced_.forms.form(zero));
        for (std::size_t i = terms.size(); i-- > 0;) {
            const Generator* generator = sole_generator(terms[i]);
            if (generator == nullptr || !is_symbol(atoms_.atom(*generator))) continue;
            const Term symbol = atoms_.atom(*generator);
            std::vector<Form> others = terms;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
            const Rational scale = inverse(terms[i].coefficient);
            const Term value = Term(-scale) * atoms_.sum(others);
            if (contains(value, symbol)) continue;
            const Cited cited = require(zero, Signs::zero);
            reduced_.forms.define(symbol, value,
                                  steps_.since(has(symbol - value, Signs::zero), scale * zero, cited));
            return true;
        }
    }
    return false;
}

void SignProver::by_forms(const Term& e, Signs wanted) {
    unless_stuck([&] { by_form(e, wanted, reduced_); });
    if ((is_reduced_ || reduced_.forms.met_fractions()) && !is_answered(e, wanted)) {
        catch_up(plain_);
        tried_.insert(e);
        unless_stuck([&] { by_form(e, wanted, plain_); });
    }
}

void SignProver::by_form(const Term& e, Signs wanted, View& view) {
    const Form form = view.forms.form(e);
    const Term product = atoms_.term(form);
    const std::vector<Base> bases = atoms_.bases(form);
    if (bases.size() != 1 || bases.front().term != e) {
        by_bases(e, form, view);
    } else if (!e.has_variables()) {
        by_intervals(e);
    } else if (form.factors.empty()) {
        of_atom(e);
    } else {
        of_polynomial(e, form, wanted, view.forms);
    }
    if (is_answered(e, wanted)) return;
    const Form factors = atoms_.factored(form);
    by_facts(e, factors, wanted, view);
    if (!is_answered(e, wanted) && atoms_.term(factors) != product) by_bases(e, factors, view);
    if (is_answered(e, wanted)) return;
    if (const auto lower = view.forms.lowered(form)) {
        static_cast<void>(sign(lower->value, wanted));
        conclude(e, lower->value + lower->nothing, view.forms);
    }
}

void SignProver::by_bases(const Term& e, const Form& form, View& view) {
    for (const Base& base : atoms_.bases(form)) static_cast<void>(sign(base.term));
    conclude(e, atoms_.term(form), view.forms);
}

/// It is a fact, times something whose signs are known.
void SignProver::by_facts(const Term& e, const Form& factors, Signs wanted, View& view) {
    const std::vector<Base> bases = atoms_.bases(factors);
    for (std::size_t i = view.facts.size(); i-- > 0 && !is_answered(e, wanted);) {
        charge(2 + bases.size());
        const auto is_shared = [&](const Base& base) {
            return view.facts[i].bases.contains(base.term) &&
                   (bases.size() == 1 || !is_strict(at_sight(base.term).signs));
        };
        if (view.facts[i].term == e || std::ranges::none_of(bases, is_shared)) continue;
        const Indexed fact = view.facts[i];
        const Signs known = stated(fact.term).signs;
        if (fact.bases.contains(e) && !may_be(known, Signs::zero) && may_be(stated(e).signs, Signs::zero))
            unless_stuck([&] { pass_to_factor(e, fact.term, Signs::nonzero, view.forms); });
        const Form ratio = factors * pow(fact.factors, -1);
        const auto is_usable = [&](const Base& base) {
            const Signs signs = sign(base.term).signs;
            if (base.exponent < 0 && may_be(signs, Signs::zero)) return false;
            return signs != Signs::any || base.exponent % 2 == 0 || known == Signs::zero;
        };
        if (std::ranges::all_of(atoms_.bases(ratio), is_usable))
            unless_stuck([&] { conclude(e, fact.term * atoms_.term(ratio), view.forms); });
    }
}

}  // namespace boltzcheck::coq
