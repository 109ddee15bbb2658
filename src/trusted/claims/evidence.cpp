#include "trusted/claims/evidence.hpp"

#include "trusted/claims/stored_value.hpp"

namespace boltzcheck {

namespace {

ProofAttempt walk_with_symbols(Walker& walker, SymbolicRoute::Supports supports, WitnessStore& witnesses,
                               Work budget) {
    const std::size_t witnesses_before = witnesses.all().size();
    ProofAttempt attempt;
    try {
        const Budget limit(budget);
        SymbolicRoute route(supports);
        walker.walk(route);
        attempt.obstacle = walker.findings().doubt;
    } catch (const OutOfWork&) {
        attempt.obstacle = over_budget;
    }
    attempt.failure = walker.findings().failure;
    attempt.complete = !attempt.failure && attempt.obstacle.empty();
    attempt.inhabited = walker.coverage().met > 0;
    if (attempt.complete) {
        attempt.proofs = walker.proofs();
        attempt.lemmas = walker.lemmas();
    } else {
        witnesses.truncate(witnesses_before);
    }
    return attempt;
}

}  // namespace

ProofAttempt attempt_proof(const Claim& claim, const BoundParameters& bound, WitnessStore& witnesses,
                           Work budget, ProofSource& source, Lemmas& lemmas) {
    const Walker::Rules rules{.source = &source, .lemmas = &lemmas, .impatient = true};
    Walker guarded(claim, bound, witnesses, rules);
    ProofAttempt at_once = walk_with_symbols(guarded, SymbolicRoute::Supports::at_once, witnesses, budget);
    if (at_once.complete || !guarded.met_zeros()) return at_once;

    Walker by_cases(claim, bound, witnesses, rules);
    ProofAttempt each = walk_with_symbols(by_cases, SymbolicRoute::Supports::each, witnesses, budget);
    // That there are too many supports says less than why they could not be taken at once.
    return each.obstacle == over_budget && !each.failure ? at_once : each;
}

bool is_exhaustive(const Walker& walker) {
    const Coverage& coverage = walker.coverage();
    return coverage.instances > 0 && !coverage.partial && coverage.unsettled.empty() &&
           !walker.findings().failure && walker.findings().doubt.empty();
}

Counterexample counterexample_of(const Failure& failure, const std::optional<Culprit>& culprit) {
    Counterexample result;
    for (const Choice& choice : failure.path) {
        result.instance.push_back(
            choice.variable ? Binding{choice.name->text, to_stored(choice.value)}
                            : Binding{choice.name->text, to_short_stored(choice.value), choice.index});
    }
    result.line = failure.statement->span.line();
    result.statement = (culprit ? culprit->comparison->span : failure.statement->span).text();
    result.undefined = failure.undefined;
    if (!culprit) return result;

    const std::string symbol = symbol_of(culprit->comparison->operators.front());
    if (culprit->negated) result.statement = "not " + result.statement;
    result.relation = culprit->negated ? "not " + symbol : symbol;
    result.left = to_short_stored(culprit->left);
    result.right = to_short_stored(culprit->right);
    return result;
}

}  // namespace boltzcheck
