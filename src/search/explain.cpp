#include "search/explain.hpp"

#include <algorithm>

#include "certificate/replay.hpp"
#include "search/decide.hpp"
#include "search/finders.hpp"
#include "search/narration.hpp"
#include "search/proof/search.hpp"

namespace boltzcheck {
namespace {

constexpr std::size_t most_goals = 12;
/// Telling a proof costs as much as checking it, which has been done once or twice before.
constexpr Work allowance = 6;

using Lines = std::vector<std::string>;

void append(Lines& lines, const Lines& more) { lines.insert(lines.end(), more.begin(), more.end()); }

std::string heading(const Site& site) {
    return "Line " + std::to_string(site.line) + (site.at.empty() ? "" : ", at " + site.at);
}

class Narrator final : public StoredSource {
public:
    using StoredSource::StoredSource;

    std::optional<Proof> prove(const Site& site, const Goal& goal) override {
        std::optional<Proof> proof = StoredSource::prove(site, goal);
        if (!proof || told_ == most_goals) return proof;
        try {
            check(goal, *proof);
            append(steps, narrate(heading(site), goal, *proof));
            ++told_;
        } catch (const Rejected&) {  // NOLINT(bugprone-empty-catch): it was stored for another goal.
        }
        return proof;
    }

    Lines steps;

private:
    std::size_t told_ = 0;
};

class OpenGoals final : public StoredSource {
public:
    OpenGoals() : StoredSource({}, search_proof) {}

    void left_open(const Site& site, const Goal& goal) override {
        if (first.empty()) first = narrate_open(heading(site), goal);
    }

    Lines first;
};

/// Why it is not complete, if it is not.
std::string walk(const Claim& claim, const Result& result, const Settings& settings, ProofSource& source,
                 Lemmas& lemmas) {
    return confirming([&] {
               const BoundParameters bound = bind_parameters(claim, result.parameters);
               const Deadline deadline(settings.timeout);
               const Finders finders = builtin_finders();
               WitnessStore witnesses(finders);
               const ProofAttempt attempt =
                   attempt_proof(claim, bound, witnesses, settings.budget, source, lemmas);
               if (!attempt.complete)
                   throw Unknown(attempt.failure ? "a line fails on symbols" : attempt.obstacle);
           })
        .difference;
}

}  // namespace

void explain_proved(Certificate& certificate, const Selection& selection, const Settings& settings) {
    ProvedLemmas stored = certificate.lemmas;
    for (const Result& result : certificate.results) merge(stored, result.lemmas);
    Settings ample = settings;
    ample.budget = std::min(settings.budget, UINT64_MAX / allowance) * allowance;
    Lemmas lemmas = stored_lemmas(stored, {}, ample);
    in_parallel(certificate.results.size(), [&](std::size_t i) {
        Result& result = certificate.results[i];
        if (result.verdict != Verdict::proved) return;
        const Claim& claim = *selection.find(result.claim);
        Lines& lines = result.explanation;
        for (const Statement& line : claim.body->statements) {
            if (line.kind == Statement::Kind::use)
                lines.push_back(heading({line.span.line(), ""}) + " gives what " + line.lemma->id +
                                " says, as facts.");
        }
        if (!result.proof.empty()) {
            Narrator narrator(result.proof, {});
            const std::string obstacle = walk(claim, result, ample, narrator, lemmas);
            append(lines, narrator.steps);
            if (result.proof.size() > most_goals)
                lines.push_back("The certificate has " + std::to_string(result.proof.size() - most_goals) +
                                " more such proofs.");
            if (!obstacle.empty())
                return lines.push_back("The stored proofs do not show it all: " + obstacle);
        }
        lines.push_back(
            std::string(result.proof.empty() ? "Each goal" : "Each other goal") +
            " is a fact, or is settled by exact arithmetic: normal forms, limits and the signs of terms.");
    });
}

void explain_open(Certificate& certificate, const Selection& selection) {
    Lemmas lemmas = searched_lemmas(certificate.settings);
    in_parallel(certificate.results.size(), [&](std::size_t i) {
        Result& result = certificate.results[i];
        if (result.verdict == Verdict::proved || result.verdict == Verdict::skipped) return;
        OpenGoals goals;
        const std::string obstacle =
            walk(*selection.find(result.claim), result, certificate.settings, goals, lemmas);
        result.explanation = goals.first;
        if (result.verdict == Verdict::refuted) {
            if (!goals.first.empty()) result.explanation.pop_back();  // No hint will help.
            result.explanation.push_back("Line " + std::to_string(result.counterexample.value().line) +
                                         " fails at the counterexample above.");
        } else {
            result.explanation.push_back(obstacle.empty()
                                             ? "Every line follows from the assumptions, but " + result.reason
                                             : "What stopped the proof: " + obstacle);
        }
    });
}

}  // namespace boltzcheck
