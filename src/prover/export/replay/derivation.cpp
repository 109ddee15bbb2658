#include "prover/export/replay/derivation.hpp"

#include <algorithm>

#include "prover/export/replay/checker.hpp"

namespace boltzcheck::coq {
namespace {

void require_accepted(bool is_accepted, const Term& goal) {
    if (!is_accepted) throw Stuck("the checker in Coq would refuse a step about " + brief_text(goal));
}

/// Calls `visit(variable, end, is_lower)` from the last end to the first.
template <class Visit>
void each_end(const VariableEnds& box, const Visit& visit) {
    for (const auto& [side, ends] : box) {
        if (ends.lo) visit(side, *ends.lo, true);
        if (ends.hi) visit(side, *ends.hi, false);
    }
}

}  // namespace

Derived rule(std::string name, const std::vector<Derived>& arguments) {
    TermList terms;
    Cited needs;
    for (const Derived& argument : arguments) {
        terms.push_back(argument.proof);
        needs.insert(argument.needs.begin(), argument.needs.end());
    }
    return {applied(std::move(name), std::move(terms)), std::move(needs)};
}

Derived citing(Fact fact) { return {numeral(fact), {fact}}; }

Derived citing(const Cited& facts) {
    TermList numbers;
    for (const Fact fact : facts) numbers.push_back(numeral(fact));
    return {listed(std::move(numbers), facts.empty() ? "" : "positive"), facts};
}

Fact Derivation::number(const Term& condition) {
    conditions_->push_back(condition);
    return conditions_->size();
}

Fact Derivation::record(const Term& condition) { return proved_.set(condition, number(condition)); }

TermList Derivation::conditions(const Cited& facts) const {
    TermList result;
    for (const Fact fact : facts) result.push_back((*this)[fact]);
    return result;
}

Fact Derivation::add(const Term& condition, const char* name, std::vector<Derived> arguments) {
    if (const Fact* known = find(condition)) return *known;
    const Fact fact = record(condition);
    arguments.emplace(arguments.begin(), numeral(fact));
    steps_.push_back({rule(name, arguments), {fact}});
    return fact;
}

Fact Derivation::open(const Term& condition, const char* name) {
    const Fact fact = record(condition);
    steps_.push_back({rule(name, {numeral(fact)}), {fact}, true});
    return fact;
}

Fact Derivation::have(const Term& condition, Derived reason) {
    return add(condition, "Have", {condition, std::move(reason)});
}

Fact Derivation::since(const Term& goal, const Term& form, const Cited& cited) {
    if (const Fact* known = find(goal)) return *known;
    const TermList facts = conditions(cited);
    const bool rewrites = goal.kind() == Term::Kind::Rewrites;
    require_accepted(among(signs_of(facts, form), rewrites ? Signs::zero : goal.signs()) &&
                         identical(facts, rewrites ? goal[0] - goal[1] : goal[0], form),
                     goal);
    return have(goal, rule("Since", {form, citing(cited)}));
}

Fact Derivation::evaluate(const Term& call, const Term& result, const Term& product, const Cited& cited) {
    const Term goal(Term::Kind::Rewrites, {call, result});
    if (const Fact* known = find(goal)) return *known;
    require_accepted(evaluates(conditions(cited), product, call, result), goal);
    return have(goal, rule("Evaluate", {product, citing(cited)}));
}

Fact Derivation::use(const Term& theorem, const Term& statement, const TermList& values) {
    return add(instance(statement, 0, values), "Use", {theorem, listed(values, "expr")});
}

std::pair<Fact, Fact> Derivation::parts(Fact all) {
    const Fact first = record((*this)[all][0]);
    const Fact second = record((*this)[all][1]);
    steps_.push_back({rule("Parts", {numeral(first), numeral(second), citing(all)}), {first, second}});
    return {first, second};
}

Fact Derivation::unless(Fact any, Derived first_fails) {
    return add((*this)[any][1], "Unless", {citing(any), std::move(first_fails)});
}

Derived Derivation::evident(const Term& goal, const Cited& cited) const {
    require_accepted(among(signs_of(conditions(cited), goal[0]), goal.signs()), goal);
    return rule("Evident", {citing(cited)});
}

Derived Derivation::absurd(const Term& e, const Cited& cited) const {
    require_accepted(signs_of(conditions(cited), e) == Signs{}, e);
    return rule("Absurd", {e, citing(cited)});
}

Derived Derivation::close(Derived last) const {
    TermList backwards{last.proof};
    Cited needs = std::move(last.needs);
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
        bool stays = step->stays;
        for (const Fact fact : step->adds) stays = needs.erase(fact) > 0 || stays;
        if (!stays) continue;
        backwards.push_back(step->head.proof);
        needs.insert(step->head.needs.begin(), step->head.needs.end());
    }
    if (backwards.size() == 1) return {last.proof, std::move(needs)};
    return {Term(Term::Kind::sequence, {backwards.rbegin(), backwards.rend()}), std::move(needs)};
}

Derived enclosure(const Exclusion& exclusion, const VariableEnds& box, const Cited& facts, Derived within) {
    TermList bounds;
    each_end(box, [&](std::size_t side, const Rational& end, bool is_lower) {
        bounds.insert(bounds.begin(), applied(is_lower ? "From" : "Upto", {numeral(side), ratio_term(end)}));
    });
    return rule("Enclose", {numeral(exclusion.halvings), listed(bounds), exclusion.cuts, citing(facts),
                            std::move(within)});
}

Term box_condition(const VariableEnds& box) {
    Term condition = always();
    each_end(box, [&](std::size_t side, const Rational& end, bool is_lower) {
        const Term beyond = variable_at(side) - Term(end.numerator()) / Term(end.denominator());
        condition = all_of(has(beyond, is_lower ? Signs::nonnegative : Signs::nonpositive), condition);
    });
    return condition;
}

}  // namespace boltzcheck::coq
