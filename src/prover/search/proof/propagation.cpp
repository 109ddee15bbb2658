#include "prover/search/proof/propagation.hpp"

#include <utility>
#include <vector>

#include "kernel/logic/rules.hpp"
#include "prover/search/proof/expression.hpp"

namespace boltzcheck::prover {
namespace {

/// The first two sides that the known signs do not rule out.
std::vector<const Prop*> open_sides(const Facts& facts, const Prop& disjunction) {
    std::vector<const Prop*> open;
    for (const Prop& side : disjunction.parts()) {
        if (facts.residue(side).truth() != Truth::no) open.push_back(&side);
        if (open.size() == 2) break;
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

}  // namespace

std::optional<Proof> by_propagation(const Goal& goal) {
    Translator translator;
    Facts facts(&goal.facts);
    facts.add(!goal.claim);
    std::vector<std::size_t> pending;
    for (std::size_t number = facts.size(); number > 0; --number) {
        if (facts[number].kind() == Prop::Kind::any) pending.push_back(number);
    }
    Proof proof;
    for (auto next = pending.begin(); next != pending.end();) {
        const std::vector<const Prop*> open = open_sides(facts, facts[*next]);
        if (open.size() > 1 || (open.size() == 1 && open.front()->kind() != Prop::Kind::atom)) {
            ++next;
            continue;
        }
        const Step no_side{Split{"", *next, std::vector<Proof>(facts[*next].parts().size())}};
        if (open.empty()) {
            proof.push_back(no_side);
            return proof;
        }
        if (facts.residue(*open.front()).truth() != Truth::yes) {
            const Atom& unit = open.front()->atom();
            const Have step{Expression(unit.value, translator).text(), unit.signs, {no_side}};
            if (!is_accepted(facts, step)) return std::nullopt;
            proof.push_back({step});
        }
        pending.erase(next);
        next = pending.begin();
    }
    return std::nullopt;
}

}  // namespace boltzcheck::prover
