// The kernel's rules, one by one, as steps for the checker in Coq.

#include <algorithm>

#include "prover/export/replay/checker.hpp"
#include "prover/export/replay/setting.hpp"

namespace boltzcheck::coq {
namespace {

bool is_part_of_mass(const Term& e) {
    return e.kind() == Term::Kind::indicator || e.kind() == Term::Kind::filled;
}

Term part_where(const Term& part, bool is_zero) {
    if (part.kind() == Term::Kind::indicator) return is_zero ? 0 : 1;
    return is_zero ? 1 : part[0];
}

/// The condition, with a case for whether each of these masses is 0, if it asks that.
Term in_cases_of(const TermList& masses, const Term& condition) {
    for (const Term& part : parts_where(condition, is_part_of_mass)) {
        const Term& mass = part[0];
        if (std::ranges::count(masses, mass) == 0) continue;
        const auto where = [&](bool is_zero) {
            const Term special = transformed(condition, [&](const Term& e) {
                return is_part_of_mass(e) && e[0] == mass ? part_where(e, is_zero) : e;
            });
            return any_of(has(mass, is_zero ? Signs::nonzero : Signs::zero), in_cases_of(masses, special));
        };
        return all_of(where(true), where(false));
    }
    return condition;
}

}  // namespace

Term Setting::resolved(const Term& term) {
    return transformed(term, [&](const Term& e) -> Term {
        if (e.kind() == Term::Kind::local) return variable_at(variables + e.index());
        if (e.kind() == Term::Kind::Mul && (e[0] == 0 || e[1] == 0)) return 0;
        if (!is_part_of_mass(e)) return e;
        const bool is_zero = signs.shows(e[0], Signs::zero);
        if (!is_zero && !signs.shows(e[0], Signs::nonzero)) throw OpenCase{has(e[0], Signs::zero)};
        return part_where(e, is_zero);
    });
}

Derived Setting::follow(const std::vector<Move>& moves, std::size_t first, const Continuation& finish) {
    std::string obstacle;
    for (std::size_t i = first; i < moves.size(); ++i) {
        try {
            if (auto end = std::visit([&](const auto& move) { return this->make(move); }, moves[i].rule))
                return *end;
        } catch (const OpenCase& open) {
            const auto again = [&](Setting& inner) { return inner.follow(moves, i, finish); };
            return whether(open.condition, again, again);
        } catch (const Stuck& fault) {
            // On this support, the proof may do without that move.
            if (obstacle.empty()) obstacle = fault.what();
        }
    }
    try {
        return finish(*this);
    } catch (const Stuck&) {
        if (obstacle.empty()) throw;
        throw Stuck(obstacle);
    }
}

/// The denial of its goal is a fact already.
Derived Setting::refute(const Argument& argument) {
    records.clear();
    return follow(argument.moves, 0, [](Setting& last) {
        if (std::optional<Derived> proof = last.contradiction()) return *proof;
        throw Stuck("no proof was found for " + brief_text(never()));
    });
}

void Setting::argue(const Argument& argument) {
    const Term goal = resolved(argument.goal);
    const std::optional<Derived> at_once = evident(goal);
    assume(steps.have(goal, at_once ? *at_once : inside([&](Setting& inner) {
                          inner.assume(inner.steps.open(denial(goal), "Suppose"));
                          return inner.refute(argument);
                      })));
}

std::optional<Derived> Setting::make(const moves::Combine& move) {
    Term sum = 0;
    TermList facts;
    TermList multipliers;
    for (const auto& [multiplier, factors] : move.summands) {
        Term product = multipliers.emplace_back(resolved(multiplier));
        if (product == 0) continue;
        for (const Term& fact : factors) product = product * facts.emplace_back(resolved(fact))[0];
        sum = sum + product;
    }
    for (const Term& fact : facts) static_cast<void>(establish(fact));
    for (const Term& multiplier : multipliers) static_cast<void>(signs.sign(multiplier));
    if (std::optional<Derived> proof = signs.absurdity(sum)) return proof;
    throw Stuck("no proof was found for the sign of the sum in a Combine step");
}

std::optional<Derived> Setting::make(const moves::Split& move, std::size_t first) {
    if (first == move.cases.size()) return refute({});
    // From here on the goal changes, so no case may be left to open.
    for (const Argument& each : move.cases) static_cast<void>(resolved(each.goal));
    const Argument& present = move.cases[first];
    const Term outside = resolved(present.goal);
    if (evident(outside)) return make(move, first + 1);
    const auto refuted = [&](Setting& inner) { return inner.refute(present); };
    if (const std::optional<Derived> certain = evident(denial(outside))) {
        assume(steps.have(denial(outside), *certain));
        return inside(refuted);
    }
    return whether(denial(outside), refuted, [&](Setting& inner) {
        inner.propagate();
        return inner.make(move, first + 1).value();
    });
}

std::optional<Derived> Setting::make(const moves::Have& move) {
    argue(move.argument);
    return std::nullopt;
}

std::optional<Derived> Setting::make(const moves::Tangent& move) {
    const Term x = variable_at(0);
    const Term gap = exp_of(x) - (1 + x);
    const Term statement =
        all_of(has(gap, Signs::nonnegative), any_of(has(x, Signs::zero), has(gap, Signs::positive)));
    const auto [weak, strict] = steps.parts(steps.use(applied("tangent"), statement, {resolved(move.at)}));
    assume(weak);
    alternatives_.push_back({strict, false});
    return std::nullopt;
}

/// The kernel also gives the point the range that its ends leave it.
void Setting::enter_segment(const Term& t, const Term& from, const Term& to) {
    const auto derive = [&](const Term& e, const Term& equal, Signs wanted) {
        signs.conclude(e, equal);
        argue({has(e, wanted), {}});
    };
    introduce(has(t - from, Signs::positive));
    introduce(has(to - t, Signs::positive));
    if (!signs.shows(from, Signs::nonnegative)) return;
    derive(t, t - from + from, Signs::positive);
    if (signs.shows(1 - to, Signs::nonnegative)) derive(1 - t, to - t + (1 - to), Signs::positive);
}

std::optional<Derived> Setting::make(const moves::Monotone& move) {
    const Term t = resolved(move.variable);
    const Term from = resolved(move.from);
    const Term to = resolved(move.to);
    const auto at = [&](const Term& end, const Term& term) { return instance(term, t.index(), {end}); };
    const auto has_pole = [&](const Term& u) {
        return contains(u, t) &&
               (signs.shows(at(from, u), Signs::zero) || signs.shows(at(to, u), Signs::zero));
    };
    const auto is_singular = [&](const Term& e) { return e.kind() == Term::Kind::Ln && has_pole(e[0]); };

    // Where the kernel takes a limit at an end, Coq needs a form that has its limit as a value.
    Term f = resolved(move.function);
    if (!parts_where(f, is_singular).empty()) {
        signs.catch_up();
        Setting between(this);
        between.enter_segment(t, from, to);
        f = between.signs.with_entropies(f, has_pole);
    }
    const Term unbroken = continuous(t, f);
    const Derived ends =
        establish(all_of(has(to - from, Signs::nonnegative), all_of(at(from, unbroken), at(to, unbroken))));
    const Record slope_proof{.argument = move.slope};
    const Derived within = inside([&](Setting& inner) {
        inner.records.clear();
        inner.enter_segment(t, from, to);
        return inner.follow(move.given, 0, [&](Setting& last) {
            last.records = {&slope_proof};
            return last.prove(all_of(smooth(t, f), has(slope(t, f), move.signs)));
        });
    });
    const Cited length = signs.sign(to - from).cited;
    const Signs rise = move.signs * signs_of(steps.conditions(length), to - from);
    assume(steps.add(
        has(at(to, f) - at(from, f), rise), "Monotone",
        {numeral(t.index()), f, from, to, applied(name_of(move.signs)), citing(length), ends, within}));
    return std::nullopt;
}

/// Gives the box a rational end at this bound, or just outside it.
void Setting::bound_side(const Term& bound, VariableEnds& box) {
    const Term& variable = bound[0][0];
    const Term& place = bound[0][1];
    const bool is_lower = bound.signs() == Signs::nonnegative;
    const std::optional<Rational> end =
        place.rational() ? place.rational() : rational_beyond(place, is_lower);
    if (variable.kind() != Term::Kind::Var || !end || !evident(bound)) return;
    static_cast<void>(signs.sign(place - *end));
    signs.conclude(variable - Term(end->numerator()) / Term(end->denominator()), bound[0] + (place - *end));
    (is_lower ? box[variable.index()].lo : box[variable.index()].hi) = end;
}

std::optional<Derived> Setting::make(const moves::Enclose& move) {
    Cited facts;
    VariableEnds box;
    for (const Term& each : move.facts) {
        const Term fact = resolved(each);
        facts.insert(steps.have(fact, establish(fact)));
        for (const Term& x : parts_where(fact, [](const Term& e) { return e.kind() == Term::Kind::Var; })) {
            box.try_emplace(x.index());
            bound_side(has(x - 0, Signs::nonnegative), box);
            bound_side(has(x - 1, Signs::nonpositive), box);
        }
    }
    for (const Term& bound : move.bounds) bound_side(resolved(bound), box);
    const std::optional<Exclusion> excluded = exclusion(steps.conditions(facts), box);
    if (!excluded) throw Stuck("an Enclose step needs too many pieces with the intervals that Coq is given");
    return enclosure(*excluded, box, facts, establish(box_condition(box)));
}

std::optional<Derived> Setting::make(const moves::Generalise& move) {
    Term general = in_cases_of(move.variables, move.claim.goal);
    for (auto each = move.conditions.rbegin(); each != move.conditions.rend(); ++each)
        general = any_of(in_cases_of(move.variables, denial(*each)), general);
    general = resolved(general);
    if (move.variables.empty()) throw Stuck("a Generalise step has no variables");
    const std::size_t first = resolved(move.variables.front()).index();

    TermList instances;
    Term said = always();
    for (const TermList& each : move.instances) {
        instances.insert(instances.begin(), resolved(listed(each, "expr")));
        said = all_of(instance(general, first, instances.front().parts()), said);
    }
    const Record proof{.argument = move.claim};
    const Derived reason = inside([&](Setting& inner) {
        inner.records = {&proof};
        return inner.prove(general);
    });
    assume(steps.add(said, "Generalise", {numeral(first), general, listed(instances), reason}));
    propagate();
    return std::nullopt;
}

std::optional<Derived> Setting::make(const moves::Apply& move) {
    moves::Apply lemma = move;
    for (auto& [name, values] : lemma.values) values = TermList(resolved(listed(values)).parts());
    use(lemma);
    return std::nullopt;
}

}  // namespace boltzcheck::coq
