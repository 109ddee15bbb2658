#include "prover/search/decide.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/support/text.hpp"
#include "base/threads/stack.hpp"
#include "kernel/verdict/judge.hpp"
#include "prover/certificate/stored_source.hpp"
#include "prover/evidence/attempt.hpp"
#include "prover/evidence/culprit.hpp"
#include "prover/evidence/instance.hpp"
#include "prover/evidence/notes.hpp"
#include "prover/evidence/parameter_grid.hpp"
#include "prover/evidence/stored_value.hpp"
#include "prover/margin/margin.hpp"
#include "prover/run/sampler.hpp"
#include "prover/search/counterexample/search.hpp"
#include "prover/search/own_names.hpp"
#include "prover/search/proof/search.hpp"
#include "prover/search/rounds.hpp"
#include "prover/tuning.hpp"

namespace boltzcheck {
namespace {

ProofSearch proof_search(const Settings& settings) { return settings.search ? search_proof : ProofSearch(); }

/// With no variable, the instances are the proof, and get what a step of one would.
Settings for_instances(const BoundParameters& bound, Settings settings) {
    if (!has_line(bound.claim, Statement::Kind::forall))
        settings.budget = Allowance(settings.budget, bound.parameters).step;
    return settings;
}

/// Gathers the evidence for one result, and has a Judge rule on it.
class Decision {
public:
    Decision(const BoundParameters& bound, const Settings& settings, const Finders& finders, Lemmas& lemmas,
             Result& result)
        : lemmas_(lemmas),
          claim_(bound.claim),
          bound_(bound),
          settings_(settings),
          result_(result),
          witnesses_(finders),
          judge_(bound, {.witnesses = &witnesses_,
                         .observer = &notes_,
                         .wants_false = result.expected == Verdict::refuted}),
          rounds_(judge_, witnesses_, claim_, for_instances(bound, settings)) {}

    void run() {
        if (judge_.supports(Verdict::skipped)) return conclude(Verdict::skipped, "needs " + bound_.exclusion);
        if (settings_.proof_only) return prove_unaided();
        // A large budget is meant for the proof, so expensive rounds do not hold that up.
        const Work start = work_done();
        for (std::size_t count = 1;
             count <= tuning::rounds_before_proof && work_done() - start <= Settings().budget; ++count)
            rounds_.run_until(count);
        if (is_proved()) return accept(Verdict::proved, "");

        ProofAttempt proof{.obstacle = over_budget};
        if (!failure() && !judge_.samples().findings().at_limit && !rounds_.rule_out_proof())
            proof = seek_proof();
        if (!is_proved()) rounds_.run_until(SIZE_MAX);
        // Instances are all that such a claim asks for, so one is worth a longer wait.
        if (!is_proved() && result_.expected == Verdict::checked) rounds_.insist_on_one();
        if (lacks_instance()) seek_instance();
        if (instance_ && refute_at(*instance_)) return;
        if (is_proved()) return accept(std::move(proof));

        if (failure() && judge_.samples().is_finished()) return reject_simply(*failure());
        if (!failure() && proof.failure && follow(*proof.failure)) return;
        counterexample::Report report;
        if (can_search() && (instance_ || !lacks_instance()))
            report = counterexample::search(claim_, bound_, settings_);
        if (report.counterexample && refute_at(*report.counterexample)) return;
        conclude_without_proof(proof, std::move(report));
    }

private:
    [[nodiscard]] bool is_proved() const { return judge_.supports(Verdict::proved); }
    [[nodiscard]] const Coverage& coverage() const { return judge_.samples().coverage(); }
    [[nodiscard]] const std::optional<Failure>& failure() const {
        return judge_.samples().findings().failure;
    }

    /// Whether instances were left out, and are within our limits.
    [[nodiscard]] bool can_search() const { return coverage().partial && !judge_.samples().is_finished(); }

    [[nodiscard]] bool lacks_instance() const {
        return can_search() && !failure() && coverage().met == 0 && coverage().assumptions_tested > 0;
    }

    void prove_unaided() {
        ProofAttempt proof = seek_proof();
        if (!proof.theorem)
            return give_up("no proof: " + (proof.failure ? on_symbols(*proof.failure) : proof.obstacle));
        if (!is_proved()) seek_instance();
        if (!is_proved()) return give_up("no instance met the assumptions");
        accept(std::move(proof));
    }

    ProofAttempt seek_proof() {
        NamingSource source(claim_, {}, proof_search(settings_));
        // Samples will do for such a claim, and as a rule its proof is sought in vain on every run.
        std::optional<Budget> share;
        if (result_.expected == Verdict::checked && !settings_.proof_only)
            share.emplace(Allowance(settings_.budget, bound_.parameters).step);
        ProofAttempt proof = attempt_proof(bound_, witnesses_, settings_.budget, source, lemmas_);
        if (proof.theorem) judge_.accept(*proof.theorem);
        return proof;
    }

    void seek_instance() {
        instance_ = counterexample::find_instance(claim_, bound_, settings_);
        if (!instance_) return;
        const std::optional<Judge::Trial> trial = try_out(StoredRoute(*instance_), Walker::Lines::premises);
        if (!trial || trial->met() != Truth::yes) instance_.reset();
    }

    /// Nothing if the work runs out.
    std::optional<Judge::Trial> try_out(Route&& route, Walker::Lines lines) {
        const Budget budget(settings_.budget);
        std::optional<Judge::Trial> trial;
        witnesses_.unless_out_of_work([&] { trial = judge_.try_out(route, lines); });
        return trial;
    }

    /// Takes the instance to the claim's end, as a replay will.
    void count_instance(const Sampling& plan) {
        const Budget budget(settings_.budget);
        SampledRoute rest(plan, 0, 1);
        StoredRoute route(*instance_, &rest);
        if (!witnesses_.unless_out_of_work([&] { judge_.sample(route); })) instance_.reset();
    }

    void conclude_without_proof(const ProofAttempt& proof, counterexample::Report report) {
        const Sampling plan = rounds_.plan();
        if (instance_) count_instance(plan);
        if (failure()) return reject_simply(*failure());
        if (proof.failure)
            return give_up(on_symbols(*proof.failure) +
                           ", but no such instance was shown to meet the assumptions");
        if (!notes_.doubt().empty()) return give_up(notes_.doubt());
        if (judge_.supports(Verdict::checked)) {
            result_.margin = std::move(report.margin);
            if (has_line(claim_, Statement::Kind::assume) && report.starts.tried > 0)
                result_.starts = report.starts;
            std::vector<std::string> clauses = counterexample::describe_search(result_);
            clauses.insert(clauses.begin(), "no proof: " + proof.obstacle);
            return accept(Verdict::checked, join(clauses, "; "));
        }
        if (plan.rounds.empty()) return give_up("one instance passes the limit on work; --budget raises it");
        give_up(plan.unsettled.empty() ? "no instance met the assumptions"
                                       : "no instance was shown to meet the assumptions");
    }

    static std::string on_symbols(const Failure& failure) {
        return "line " + std::to_string(failure.statement->span.line()) + " fails on symbols";
    }

    void conclude(Verdict::Kind kind, const std::string& reason) {
        if (!judge_.supports(kind))
            throw std::logic_error(std::string("the evidence does not support ") + to_string(kind));
        result_.verdict = judge_.rule(kind);
        result_.reason = reason;
    }

    void give_up(const std::string& reason) { result_.reason = reason; }

    void accept(Verdict::Kind kind, const std::string& reason) {
        conclude(kind, reason);
        // Each of these was shown to hold, alone or by the proof.
        result_.instances = instance_ ? 1 : coverage().met;
        result_.instance = instance_;
        result_.witnesses = witnesses_.all();
        result_.sampling = rounds_.plan();
    }

    void accept(ProofAttempt proof) {
        accept(Verdict::proved, "");
        result_.proof = std::move(proof.proofs);
        result_.lemmas = std::move(proof.lemmas);
    }

    /// False if the claim was not shown to fail there.
    bool refute_at(const counterexample::Instance& instance) {
        const auto trial = try_out(StoredRoute(instance), Walker::Lines::above_witnesses);
        if (!trial || !trial->findings.failure) return false;
        reject(*trial->findings.failure);
        return true;
    }

    /// Shows a simpler counterexample than this one, if one is found.
    void reject_simply(const Failure& failure) {
        const auto simpler =
            failure.witnessed ? std::nullopt : counterexample::simplified(claim_, bound_, settings_, failure);
        if (!simpler || !refute_at(*simpler)) reject(failure);
    }

    void reject(const Failure& failure) {
        Counterexample example = explain(failure);
        if (!failure.witnessed) {
            conclude(Verdict::refuted, "");
            result_.instances = 1;
            result_.counterexample = std::move(example);
            return;
        }
        std::vector<std::string> details;
        if (!example.instance.empty()) details.push_back(to_string(example.instance));
        if (example.left)
            details.push_back("the sides are " + to_string(*example.left) + " and " +
                              to_string(*example.right));
        if (!failure.undefined.empty()) details.push_back(failure.undefined);
        give_up("a witness failed at line " + std::to_string(example.line) + (details.empty() ? "" : ": ") +
                join(details, "; "));
    }

    /// The sides were computed once within the budget, so a second time costs no more than that.
    [[nodiscard]] Counterexample explain(const Failure& failure) const {
        try {
            const Budget budget(std::max(settings_.budget, Settings().budget));
            return counterexample_of(failure, culprit_of(failure));
        } catch (const OutOfWork&) {
            return counterexample_of(failure, std::nullopt);
        }
    }

    /// Symbols showed a whole case false. A refutation needs one concrete instance of it.
    bool follow(const Failure& symbolic) {
        std::optional<Failure> found;
        {
            const Budget budget(settings_.budget);
            for (std::size_t attempt = 0; attempt < tuning::attempts_at_a_symbolic_failure; ++attempt) {
                const auto trial = try_out(GuidedRoute(symbolic.path, attempt), Walker::Lines::all);
                if (!trial || trial->findings.at_limit) break;
                const std::optional<Failure>& here = trial->findings.failure;
                if (here && (!found || !here->witnessed)) found = here;
                if (found && !found->witnessed) break;
            }
        }
        if (found) reject_simply(*found);
        return found.has_value();
    }

    Lemmas& lemmas_;
    const Claim& claim_;
    const BoundParameters& bound_;
    const Settings& settings_;
    Result& result_;
    WitnessStore witnesses_;
    Notes notes_{Notes::Loops::impatient};
    Judge judge_;
    Rounds rounds_;
    std::optional<counterexample::Instance> instance_;
};

}  // namespace

Lemmas searched_lemmas(const Settings& settings) {
    static const ProvedLemmas none;
    return stored_lemmas(none, proof_search(settings), settings);
}

Result decide(const Claim& claim, const Parameters& parameters, const Settings& settings,
              const Finders& finders) {
    Lemmas lemmas = searched_lemmas(settings);
    return decide(claim, parameters, settings, finders, lemmas);
}

Result decide(const Claim& claim, const Parameters& parameters, const Settings& settings,
              const Finders& finders, Lemmas& lemmas) {
    Result result;
    result.claim = claim.id;
    result.parameters = parameters;
    run_on_deep_stack([&] {
        const BoundParameters bound = bind_parameters(claim, parameters);
        result.expected = expected_verdict(claim, parameters);
        Result decided = result;
        try {
            const Deadline deadline(settings.timeout);
            Decision(bound, settings, finders, lemmas, decided).run();
            result = std::move(decided);
        } catch (const InputError&) {
            throw;
        } catch (const Stopped&) {
            throw;
        } catch (const Forged& fault) {
            result.reason = fault.what();
        } catch (const std::exception& fault) {
            result.reason = reason_for(fault);
        }
    });
    return result;
}

}  // namespace boltzcheck
