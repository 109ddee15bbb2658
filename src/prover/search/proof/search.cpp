#include "prover/search/proof/search.hpp"

#include <algorithm>
#include <utility>

#include "prover/search/proof/effort.hpp"
#include "prover/search/proof/methods.hpp"
#include "prover/search/proof/propagation.hpp"
#include "prover/search/proof/strategy.hpp"
#include "prover/tuning.hpp"

namespace boltzcheck {
namespace prover {
namespace {

/// In a long claim, the first facts are its assumptions and the latest are the steps at hand.
enum class Reading { all_facts, first_and_latest };

/// The numbers of the goal's facts that are linked to its claim by shared symbols. All, for `false`.
std::vector<std::size_t> relevant_facts(const Goal& goal, Reading reading, Translator& translator) {
    // The entries of a distribution go together.
    const auto keys_of = [&](const Prop& prop) {
        std::set<const void*> keys;
        for (const GeneratorPtr& symbol : Condition(prop, translator).symbols()) {
            const void* law = symbol->range.simplex.get();
            keys.insert(law != nullptr ? law : symbol.get());
        }
        return keys;
    };
    std::set<const void*> linked = keys_of(goal.claim);
    std::map<std::size_t, std::set<const void*>> others;
    for (std::size_t number = 1; number <= goal.facts.size(); ++number) {
        if (reading == Reading::first_and_latest && number == tuning::first_facts + 1)
            number = goal.facts.size() - tuning::latest_facts + 1;
        static_cast<void>(within(tuning::work_for_a_fact,
                                 [&] { return others.emplace(number, keys_of(goal.facts[number])).second; }));
    }
    std::vector<std::size_t> numbers;
    const auto joins = [&](const auto& fact) {
        charge(1 + fact.second.size());
        if (goal.claim.kind() != Prop::Kind::truth &&
            std::ranges::none_of(fact.second, [&](const void* key) { return linked.contains(key); }))
            return false;
        linked.insert(fact.second.begin(), fact.second.end());
        numbers.push_back(fact.first);
        return true;
    };
    while (std::erase_if(others, joins) > 0) {
    }
    std::ranges::sort(numbers);
    return numbers;
}

/// Sample points are hard to find if the facts hide an equation.
bool contradict_goal(Branch& branch, const Fact& denial) {
    const auto with_equations = [&](Branch& inner) { return with_implied_equations(inner, denial); };
    return (branch.points().size() < tuning::few_sample_points &&
            branch.attempt(work_left() / 2, with_equations)) ||
           contradict(branch, denial);
}

std::optional<Proof> search(const Goal& goal, Reading reading, bool (*method)(Branch&, const Fact&)) {
    Translator translator;
    Branch branch(goal.facts, translator);
    for (const std::size_t number : relevant_facts(goal, reading, translator))
        branch.note(number, Role::given);
    const bool is_atom = goal.claim.kind() == Prop::Kind::atom;
    if (is_atom && !branch.seems({goal.claim.atom().value, translator}, goal.claim.atom().signs))
        return std::nullopt;
    const std::vector<Fact> denials = branch.assume(!goal.claim, is_atom ? Role::denial : Role::given);
    const bool found =
        is_atom ? method(branch, denials.front()) : branch.points().empty() && refute_facts(branch);
    return found ? std::optional(std::move(branch.steps)) : std::nullopt;
}

bool contradict_plainly(Branch& branch, const Fact& denial) {
    branch.composes = false;
    return contradict(branch, denial);
}

std::optional<Proof> search_in_passes(const Goal& goal) {
    std::optional<Proof> proof;
    const auto finds = [&](auto method, Work share, Reading reading = Reading::all_facts) {
        return within(share, [&] { return (proof = search(goal, reading, method)).has_value(); });
    };
    // The checker will need about as much as the steps that are kept took here.
    const auto share = [] { return work_left() / 3 * 2; };
    const Work first = goal.needed ? share() : std::min(share() / 8, tuning::work_if_not_needed);
    const bool is_atom = goal.claim.kind() == Prop::Kind::atom;
    if (goal.claim.kind() == Prop::Kind::any &&
        within(first, [&] { return (proof = by_propagation(goal)).has_value(); }))
        return proof;
    if (is_atom && goal.facts.size() > tuning::many_facts &&
        finds(contradict_plainly, std::min(first / 8, tuning::work_with_few_facts),
              Reading::first_and_latest))
        return proof;
    const Work start = work_done();
    if (finds(goal.needed ? contradict_goal : contradict_plainly, first) || !goal.needed || !is_atom)
        return proof;
    // Composing may have used up the work that a plainer method needed.
    const bool was_costly = work_done() - start > first / 4;
    static_cast<void>(finds(by_lemmas, share()) || (was_costly && finds(contradict_plainly, work_left())));
    return proof;
}

}  // namespace
}  // namespace prover

std::optional<Proof> search_proof(const Goal& goal) { return prover::search_in_passes(goal); }

}  // namespace boltzcheck
