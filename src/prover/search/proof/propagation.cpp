#include "prover/search/proof/propagation.hpp"

#include <utility>
#include <vector>

#include "kernel/logic/rules.hpp"
#include "prover/search/proof/expression.hpp"

namespace boltzcheck::prover {
namespace {

/// Each nests the rest of the proof within it.
constexpr std::size_t most_nested_splits = 8;

/// The first two sides that the known signs do not rule out.
std::vector<std::size_t> open_sides(const Facts& facts, const std::vector<Prop>& sides) {
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < sides.size() && open.size() < 2; ++i) {
        if (facts.residue(sides[i]).truth() != Truth::no) open.push_back(i);
    }
    return open;
}

/// Adds its fact, unless the known signs do not carry the step.
bool is_accepted(Facts& facts, const Have& step) try {
    apply(facts, step, 1);
    return true;
} catch (const Rejected&) {
    return false;
}

/// Refutes the outer facts and one more, by those that are an `or` with one side left, or none. `pending` has
/// the numbers of the outer ones that are still to be used.
std::optional<Proof> propagate(const Facts& outer, const Prop& more, std::vector<std::size_t> pending,
                               std::size_t depth) {
    Translator translator;
    Facts facts(&outer);
    facts.add(more);
    for (std::size_t number = outer.size() + 1; number <= facts.size(); ++number) {
        if (facts[number].kind() == Prop::Kind::any) pending.insert(pending.begin(), number);
    }
    Proof proof;
    for (auto next = pending.begin(); next != pending.end();) {
        const Prop disjunction = facts[*next];
        const std::vector<Prop>& sides = disjunction.parts();
        const std::vector<std::size_t> open = open_sides(facts, sides);
        const bool is_conjunction = open.size() == 1 && sides[open.front()].kind() != Prop::Kind::atom;
        if (open.size() > 1 || (is_conjunction && depth == most_nested_splits)) {
            ++next;
            continue;
        }
        Split split{"", *next, std::vector<Proof>(sides.size())};
        pending.erase(next);
        if (is_conjunction) {
            std::optional<Proof> rest = propagate(facts, sides[open.front()], pending, depth + 1);
            if (!rest) return std::nullopt;
            split.cases[open.front()] = std::move(*rest);
        }
        if (open.empty() || is_conjunction) {
            proof.push_back({std::move(split)});
            return proof;
        }
        if (facts.residue(sides[open.front()]).truth() != Truth::yes) {
            const Atom& unit = sides[open.front()].atom();
            const Have step{Expression(unit.value, translator).text(), unit.signs, {{std::move(split)}}};
            if (!is_accepted(facts, step)) return std::nullopt;
            proof.push_back({step});
        }
        next = pending.begin();
    }
    return std::nullopt;
}

}  // namespace

std::optional<Proof> by_propagation(const Goal& goal) {
    std::vector<std::size_t> pending;
    for (std::size_t number = goal.facts.size(); number > 0; --number) {
        if (goal.facts[number].kind() == Prop::Kind::any) pending.push_back(number);
    }
    return propagate(goal.facts, !goal.claim, std::move(pending), 0);
}

}  // namespace boltzcheck::prover
