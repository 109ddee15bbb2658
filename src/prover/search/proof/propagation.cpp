#include "prover/search/proof/propagation.hpp"

#include <utility>
#include <vector>

#include "prover/tuning.hpp"

namespace boltzcheck::prover {
namespace {

/// The first two sides that the known signs do not rule out.
std::vector<std::size_t> open_sides(const Facts& facts, const Prop& disjunction) {
    std::vector<std::size_t> open;
    for (std::size_t side = 0; side < disjunction.parts().size() && open.size() < 2; ++side) {
        if (facts.residue(disjunction.parts()[side]).truth() != Truth::no) open.push_back(side);
    }
    return open;
}

std::optional<Proof> propagate(const Facts& outer, const Prop& assumption, int steps_left) {
    Facts facts(&outer);
    facts.add(assumption);
    for (std::size_t number = facts.size(); number > 0; --number) {
        const Prop& fact = facts[number];
        if (fact.kind() != Prop::Kind::any) continue;
        const std::vector<std::size_t> open = open_sides(facts, fact);
        if (open.size() > 1) continue;
        Split split{"", number, std::vector<Proof>(fact.parts().size())};
        if (!open.empty()) {
            const Prop& side = fact.parts()[open.front()];
            if (steps_left == 0 || facts.residue(side).truth() == Truth::yes) continue;
            std::optional<Proof> rest = propagate(facts, side, steps_left - 1);
            if (!rest) return std::nullopt;
            split.cases[open.front()] = std::move(*rest);
        }
        return Proof{{std::move(split)}};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Proof> by_propagation(const Goal& goal) {
    return propagate(goal.facts, !goal.claim, tuning::most_propagations);
}

}  // namespace boltzcheck::prover
