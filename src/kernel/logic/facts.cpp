#include "kernel/logic/facts.hpp"

#include <algorithm>

#include "base/support/work.hpp"
#include "kernel/algebra/abridged.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/algebra/polynomial.hpp"
#include "kernel/algebra/substitution.hpp"
#include "kernel/algebra/transcendental.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

/// Calls `visit(base, exponent)` on each generator and polynomial of a product.
template <class Visit>
void for_each_base(const Form& form, const Visit& visit) {
    for (const auto& [base, exponent] : form.monomial) visit(form_of(base), exponent);
    for (const auto& [base, exponent] : form.factors) visit(form_of(base), exponent);
}

/// A form has the sign of its core, times the strict sign of the rest.
struct Core {
    explicit Core(const Form& whole) : rest(signs_of(whole.coefficient.sign())) {
        for_each_base(whole, [&](const Form& base, const Rational& exponent) {
            if (const Signs signs = sign(base); is_strict(signs)) {
                rest = rest * sign_of_power(signs, exponent);
            } else {
                form = form * pow(base, (exponent / 2).is_integer() ? 2 : 1);
            }
        });
    }

    Form form{1};
    Signs rest;
};

bool is_kinked(const Form& form) {
    return std::ranges::any_of(form.monomial, [](const Power& power) { return power.base->kinked; }) ||
           std::ranges::any_of(form.factors, [](const Factor& factor) { return factor.base->kinked; });
}

/// Facts that contradict each other leave no sign at all. Either side's answer is then as good as any.
Signs narrowed(Signs known, Signs more) { return may_be(known, more) ? known & more : known; }

}  // namespace

void Facts::add(const Prop& fact) {
    const std::size_t before = own_.size();
    add_known(fact);
    for (std::size_t i = before; i < own_.size(); ++i) {
        if (own_[i].kind() == Prop::Kind::atom) remember(own_[i].atom());
    }
}

void Facts::add_abridged(const Prop& fact) {
    const std::size_t before = own_.size();
    add_known(fact);
    for (std::size_t i = before; i < own_.size(); ++i) {
        if (own_[i].kind() != Prop::Kind::atom) continue;
        const Atom& atom = own_[i].atom();
        if (const FormPtr form = is_large(atom.value) ? abridged_form(atom.value) : nullptr) {
            index(*form, atom.signs);
            // Guards consult normal forms alone, so a fact that is only a little large gets one too,
            // unless it is one of many.
            const auto is_remembered = [&] {
                remember(atom);
                return true;
            };
            if (!deferred_.empty() || i >= tuning::most_large_facts_to_normalise ||
                !holds_within(tuning::work_to_normalise_a_fact, is_remembered))
                deferred_.push_back(atom);
        } else {
            remember(atom);
        }
    }
}

bool Facts::catch_up() {
    const std::vector<Atom> deferred = std::exchange(deferred_, {});
    for (const Atom& fact : deferred) remember(fact);
    return !deferred.empty();
}

void Facts::add_known(const Prop& fact) {
    charge(1);
    if (fact.kind() == Prop::Kind::all) {
        for (const Prop& part : fact.parts()) add_known(part);
    } else if (fact.kind() != Prop::Kind::truth) {
        own_.push_back(fact);
    }
}

void Facts::remember(const Atom& fact) {
    const Form form = simplified_form(fact.value);
    const std::optional<Form> smaller = reduced(form);
    index(form, fact.signs);
    if (smaller) index(*smaller, fact.signs);
    if (fact.signs == Signs::zero) solve(Core(smaller.value_or(form)).form);
}

void Facts::index(const Form& form, Signs signs) {
    const Core core(form);
    if (core.form.is_rational()) return;
    informative_ = true;
    const auto record = [&](const Form& key, Signs more) {
        const Signs known = narrowed(recorded(key), more);
        signs_[key] = known;
        if (sole_generator(key) == nullptr || mass_of(key.monomial.front().base) == nullptr) return;
        replaces_symbols_ = true;
        erases_symbols_ |= !may_be(known, Signs::positive);
    };
    record(core.form, core.rest * signs);
    for_each_base(form, [&](const Form& base, const Rational& exponent) {
        const bool nonzero = exponent.sign() < 0 || !may_be(signs, Signs::zero);
        if (nonzero && !is_strict(boltzcheck::sign(base))) record(base, Signs::nonzero);
    });
}

/// Looks for a symbol that stands alone in one term, and in no other.
void Facts::solve(const Form& zero) {
    if (zero.monomial.size() + zero.factors.size() != 1) return;
    const auto is_solved = [this](const GeneratorPtr& each) { return solution_for(each) != nullptr; };
    if (mentions(zero, is_solved)) return;
    std::vector<Form> terms = terms_of(zero);
    for (std::size_t i = terms.size(); i-- > 0;) {
        const Generator* symbol = sole_generator(terms[i]);
        if (symbol == nullptr || symbol->kind != Generator::Kind::symbol) continue;
        if (std::ranges::count_if(terms, [&](const Form& term) { return mentions(term, *symbol); }) > 1)
            continue;
        const Form term = std::exchange(terms[i], Form{0});
        replaces_symbols_ = erases_symbols_ = true;
        solutions_.emplace(term.monomial.front().base,
                           Form{-inverse(term.coefficient)} * sum(std::move(terms)));
        return;
    }
}

const Form* Facts::solution_for(const GeneratorPtr& generator) const {
    for (const Facts* facts = this; facts != nullptr; facts = facts->outer_) {
        const auto found = facts->solutions_.find(generator);
        if (found != facts->solutions_.end()) return &found->second;
    }
    return nullptr;
}

const Prop& Facts::operator[](std::size_t number) const {
    const Facts* holder = this;
    while (number <= holder->first_) holder = holder->outer_;
    return holder->own_.at(number - holder->first_ - 1);
}

Signs Facts::recorded(const Form& core) const {
    for (const Facts* facts = this; facts != nullptr; facts = facts->outer_) {
        charge(1);
        if (const auto found = facts->signs_.find(core); found != facts->signs_.end()) return found->second;
    }
    return Signs::any;
}

Signs Facts::look_up(const Form& form) const {
    Signs signs = signs_of(form.coefficient.sign());
    for_each_base(form, [&](const Form& base, const Rational& exponent) {
        const Signs own = boltzcheck::sign(base);
        Signs known = is_strict(own) ? own : narrowed(own, recorded(base));
        const Generator* generator = sole_generator(base);
        if (!is_settled(known) && generator != nullptr && generator->kind == Generator::Kind::magnitude)
            known = narrowed(known, abs(look_up(generator->argument)));
        signs = signs * sign_of_power(known, exponent);
    });
    if (signs == Signs{}) return Signs::any;
    if (is_settled(signs)) return signs;
    const Core core(form);
    return narrowed(signs, core.rest * recorded(core.form));
}

Signs Facts::sign(const Real& a, std::optional<Signs> asked) const {
    if (a.is_constant() || answers(operation_of(a)->signs, asked)) return structural_sign(a, asked);
    // Of a law's entry, the facts can know only what they know of its symbol.
    if (const Operation& entry = *operation_of(a); entry.kind == Operation::Kind::share && !erases_symbols_)
        return narrowed(entry.signs, recorded(*operation_of(entry.first)->form));
    if (replaces_symbols_ && has_present_summand(a)) return Signs::positive;
    const bool large = is_large(a);
    if (const Signs signs = large ? abridged_sign(a, asked) : Signs::any; large && answers(signs, asked))
        return signs;
    Signs signs = structural_sign(a, asked);
    if (answers(signs, asked) || !informative_) return signs;
    signs = narrowed(signs, sign(simplified_form(a), asked));
    if (answers(signs, asked) || large || deferred_.empty()) return signs;
    const FormPtr form = abridged_form(a);
    return form ? narrowed(signs, look_up(*form)) : signs;
}

/// Whether it is a sum of nonnegative terms, of which one is a mass that is known not to be 0.
bool Facts::has_present_summand(const Real& a) const {
    const auto is_nonnegative = [](const Real& term) { return !may_be(known_signs(term), Signs::negative); };
    if (operation_of(a)->kind != Operation::Kind::sum) return false;
    std::vector<const Operation*> terms{operation_of(a)};
    for (std::size_t i = 0; i < std::min(terms.size(), tuning::most_summands_to_scan); ++i) {
        const Operation* term = terms[i];
        charge(1);
        if (term == nullptr) continue;
        if (term->kind == Operation::Kind::share) term = operation_of(term->first);
        if (term->kind == Operation::Kind::symbol && (term->signs & recorded(*term->form)) == Signs::positive)
            return true;
        if (term->kind == Operation::Kind::sum && is_nonnegative(term->first) && is_nonnegative(term->second))
            terms.insert(terms.end(), {operation_of(term->first), operation_of(term->second)});
    }
    return false;
}

Signs Facts::abridged_sign(const Real& a, std::optional<Signs> asked) const {
    const FormPtr form = abridged_form(a);
    if (!form) return Signs::any;
    Signs& own = operation_of(a)->signs;
    own = narrowed(own, boltzcheck::sign(*form));
    Signs signs = narrowed(own, look_up(*form));
    // Once equal sums have cancelled, what is left may be small.
    const auto is_answered_in_full = [&] {
        try {
            signs = narrowed(signs, sign(simplified(written_out(*form)), asked));
        } catch (const Undefined&) {
            return false;  // A divisor came to 0, so nothing reaches this value.
        }
        return true;
    };
    if (!answers(signs, asked))
        static_cast<void>(holds_within(tuning::work_to_write_out, is_answered_in_full));
    return signs;
}

Signs Facts::sign(const Form& form, std::optional<Signs> asked) const {
    const Signs signs = look_up(form);
    if (answers(signs, asked)) return signs;
    if (erases_symbols_ || is_kinked(form)) {
        const std::optional<Form> smaller = reduced(form);
        return smaller ? narrowed(signs, look_up(*smaller)) : signs;
    }
    // Masses are at most renamed. That leaves the sign of a strict factor, such as the long total of a law.
    if (!replaces_symbols_) return signs;
    const Core core(form);
    const std::optional<Form> smaller = reduced(core.form);
    return smaller ? narrowed(signs, core.rest * look_up(*smaller)) : signs;
}

Prop Facts::residue(const Prop& prop) const {
    if (prop.kind() == Prop::Kind::truth) return prop;
    if (prop.kind() == Prop::Kind::atom) {
        const auto& [value, signs] = prop.atom();
        const Truth known = is(sign(value, signs), signs);
        return known == Truth::unknown ? prop : known;
    }
    std::vector<Prop> parts;
    for (const Prop& part : prop.parts()) {
        if (parts.emplace_back(residue(part)).truth() == truth(prop.kind() == Prop::Kind::any)) break;
    }
    return Prop::connect(prop.kind(), parts);
}

std::optional<Form> Facts::replacement(const GeneratorPtr& generator) const {
    using Kind = Generator::Kind;
    if (generator->kind == Kind::magnitude) {
        const Signs signs = look_up(generator->argument);
        if (!may_be(signs, Signs::negative)) return generator->argument;
        if (!may_be(signs, Signs::positive)) return Form{-1} * generator->argument;
    }
    // A solution holds only symbols that were not solved for before it, so this ends.
    if (const Form* solution = solution_for(generator)) return reduced(*solution).value_or(*solution);
    const GeneratorPtr mass = mass_of(generator);
    if (!mass || generator->kind == Kind::filled) return std::nullopt;
    const Signs signs = look_up(form_of(mass));
    if (signs == Signs::zero) return Form{0};
    if (signs != Signs::positive) return std::nullopt;
    return generator->kind == Kind::indicator ? Form{1} : filled_of(mass);
}

std::optional<Form> Facts::reduced(const Form& form) const {
    if (!informative_ || (!replaces_symbols_ && !is_kinked(form))) return std::nullopt;
    try {
        const auto result = substituted(form, [this](const GeneratorPtr& each) { return replacement(each); });
        return result ? std::optional(simplified(*result)) : std::nullopt;
    } catch (const Undefined&) {
        return std::nullopt;  // The form is a part of a proposition that these facts do not let one reach.
    }
}

Real Facts::read(const std::string& expression, const ProofVariables& more) const {
    ProofVariables variables = more;
    for (const Facts* facts = this; facts != nullptr; facts = facts->outer_)
        variables.insert(variables.begin(), facts->variables_.begin(), facts->variables_.end());
    const WithoutSearch context(*this);
    return notation_.read(expression, variables);
}

}  // namespace boltzcheck
