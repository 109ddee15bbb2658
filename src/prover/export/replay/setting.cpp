#include "prover/export/replay/setting.hpp"

#include <algorithm>

#include "base/support/work.hpp"
#include "prover/export/replay/checker.hpp"

namespace boltzcheck::coq {

Setting::Setting(const Setting* outer)
    : steps(&outer->steps),
      signs(outer->signs, steps),
      records(outer->records),
      variables(outer->variables),
      lemmas_(outer->lemmas_),
      alternatives_(outer->alternatives_),
      assumed_(&outer->assumed_) {}

Derived Setting::inside(const Continuation& prove) {
    charge(50);
    signs.catch_up();
    Setting inner(this);
    Derived last = prove(inner);
    return inner.steps.close(std::move(last));
}

void Setting::assume(Fact fact) {
    const Term condition = steps[fact];
    if (assumed_.find(condition) != nullptr) return;
    assumed_.set(condition, true);
    if (condition.kind() == Term::Kind::Is) signs.add(fact);
    if (condition.kind() == Term::Kind::Any) alternatives_.push_back({fact, true});
    if (condition.kind() == Term::Kind::All) {
        const auto [first, second] = steps.parts(fact);
        assume(first);
        assume(second);
    }
}

Fact Setting::introduce(const Term& condition) {
    const Fact fact = steps.open(condition, "Intro");
    assume(fact);
    return fact;
}

std::optional<Derived> Setting::evident(const Term& condition) {
    using enum Term::Kind;
    charge(3);
    if (condition.kind() == Always) return rule("Trivial");
    if (condition.kind() == Is) {
        const Known known = signs.sign(condition[0], condition.signs());
        if (among(known.signs, condition.signs())) return steps.evident(condition, known.cited);
    }
    if (const Fact* fact = steps.find(condition)) return rule("Given", {citing(*fact)});
    if (condition.kind() != All && condition.kind() != Any) return std::nullopt;
    const std::optional<Derived> first = evident(condition[0]);
    const auto ignoring = [&](const Term& side, const Derived& other) {
        return rule("Intro", {numeral(steps.number(denial(side))), other});
    };
    if (condition.kind() == Any && first) return rule("Swap", {ignoring(condition[1], *first)});
    if (condition.kind() == All && !first) return std::nullopt;
    const std::optional<Derived> second = evident(condition[1]);
    if (!second) return std::nullopt;
    return first ? rule("First", {*first, *second}) : ignoring(condition[0], *second);
}

Derived Setting::establish(const Term& condition) {
    if (std::optional<Derived> proof = evident(condition)) return *proof;
    propagate();
    if (std::optional<Derived> proof = evident(condition)) return *proof;
    const Fact fact = steps.have(condition, inside([&](Setting& inner) { return inner.prove(condition); }));
    assume(fact);
    return rule("Given", {citing(fact)});
}

/// Takes the one side of each alternative that the facts leave.
void Setting::propagate() {
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const Alternative& each : std::exchange(alternatives_, {})) {
            const Term any = steps[each.fact];
            std::optional<Derived> fails = evident(denial(any[0]));
            Fact decided = each.fact;
            if (!fails && evident(any[0])) continue;
            if (!fails && any[1].kind() < Term::Kind::All) {
                fails = evident(denial(any[1]));
                if (fails) decided = steps.add(any_of(any[1], any[0]), "Swapped", {citing(each.fact)});
            }
            if (fails) {
                assume(steps.unless(decided, *fails));
                has_changed = true;
            } else {
                alternatives_.push_back(each);
            }
        }
    }
}

/// It proves any goal.
std::optional<Derived> Setting::contradiction() {
    propagate();
    if (const Fact* fact = steps.find(never()))
        return rule("Suppose", {numeral(steps.number(always())), rule("Given", {citing(*fact)})});
    return signs.absurdity();
}

std::optional<Derived> Setting::reached(const Term& goal) {
    propagate();
    return goal == never() || steps.find(never()) != nullptr ? contradiction() : evident(goal);
}

Derived Setting::whether(const Term& test, const Continuation& yes, const Continuation& no) {
    const auto under = [&](const Term& condition, const Continuation& go_on) {
        return inside([&](Setting& inner) {
            inner.introduce(condition);
            return go_on(inner);
        });
    };
    const Derived if_so = under(test, yes);
    return rule("Whether", {test, if_so, under(denial(test), no)});
}

Derived Setting::prove(const Term& goal) {
    if (std::optional<Derived> proof = evident(goal)) return *proof;
    if (goal.kind() == Term::Kind::All) {
        steps.step(rule("First", {establish(goal[0])}));
        return prove(goal[1]);
    }
    if (goal.kind() == Term::Kind::Any) {
        introduce(denial(goal[0]));
        return prove(goal[1]);
    }
    return by_records(goal);
}

bool Setting::applies(const Record& record) {
    if (std::ranges::any_of(record.support,
                            [&](const Term& each) { return evident(denial(each)).has_value(); }))
        return false;
    for (const Term& each : record.support) {
        if (!evident(each)) throw OpenCase{each};
    }
    if (!record.obstacle.empty()) throw Stuck(record.obstacle);
    return true;
}

/// The kernel's cases are not the outline's, so a stored proof of this line may be for another.
Derived Setting::by_records(const Term& goal) {
    if (std::optional<Derived> proof = reached(goal)) return *proof;
    std::optional<Term> open;
    std::string obstacle;
    for (const Record* record : std::vector(records)) {
        try {
            if (applies(*record)) argue(record->argument);
            std::erase(records, record);
            if (std::optional<Derived> proof = reached(goal)) return *proof;
        } catch (const OpenCase& needed) {
            if (!open) open = needed.condition;
        } catch (const Stuck& fault) {
            obstacle = fault.what();
        }
    }
    try {
        return inside([&](Setting& inner) {
            inner.assume(inner.steps.open(denial(goal), "Suppose"));
            return inner.refute({});
        });
    } catch (const Stuck&) {
        if (!open) open = open_alternative();
        if (!open) throw Stuck(obstacle.empty() ? "no proof was found for " + brief_text(goal) : obstacle);
    }
    const auto again = [&](Setting& inner) { return inner.prove(goal); };
    return whether(*open, again, again);
}

/// The first comparison that keeps an alternative open.
std::optional<Term> Setting::open_alternative() {
    const auto is_open = [&](const Term& part) {
        return part.kind() == Term::Kind::Is && !evident(part) && !evident(denial(part));
    };
    for (const Alternative& each : std::vector(alternatives_)) {
        const TermList open = each.is_worth_cases ? parts_where(steps[each.fact][0], is_open) : TermList();
        if (!open.empty()) return open.front();
    }
    return std::nullopt;
}

void Setting::use(const moves::Apply& lemma) {
    const ReplayedLemma& replayed = lemmas_(*lemma.lemma, lemma.parameters);
    TermList values;
    for (const auto& [name, first] : replayed.first_variable) {
        if (!lemma.values.contains(name)) throw Stuck("a lemma's " + name + " is given no value");
        const TermList& numbers = lemma.values.at(name);
        values.resize(std::max(values.size(), first + numbers.size()));
        std::ranges::copy(numbers, values.begin() + static_cast<std::ptrdiff_t>(first));
    }
    assume(steps.use(replayed.theorem, replayed.statement, values));
    propagate();
}

}  // namespace boltzcheck::coq
