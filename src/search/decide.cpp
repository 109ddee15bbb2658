#include "search/decide.hpp"

#include <algorithm>
#include <new>

#include "run/sampler.hpp"
#include "trusted/claims/evidence.hpp"
#include "trusted/claims/stored_value.hpp"
#include "trusted/support/stack.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

/// Most false claims fall within these, and a true one that can be proved needs no more.
constexpr std::size_t rounds_before_proof = 8;
/// One round of each style is run even if that overdraws the budget, provided that each alone fits.
constexpr std::size_t guaranteed_rounds = 4;
constexpr std::size_t attempts_at_a_symbolic_failure = 32;

bool exponentiates(const Claim& claim) {
    const auto used = dependencies(claim.body->usage);
    return claim.body->usage.exponentiates ||
           std::any_of(used.begin(), used.end(),
                       [](const Definition* each) { return each->usage.exponentiates; });
}

bool has_line(const Claim& claim, Statement::Kind kind) {
    const auto& lines = claim.body->statements;
    return std::any_of(lines.begin(), lines.end(), [&](const Statement& line) { return line.kind == kind; });
}

/// Runs rounds of instances: with whole loops while half of the budget lasts, then with sampled loops on
/// what is left of that and an eighth more. Further rounds of a dear claim rarely find anything.
class Rounds {
public:
    Rounds(Walker& walker, const Claim& claim, const Settings& settings)
        : walker_(walker),
          budget_(settings.budget),
          total_(rounds_for(settings.samples)),
          has_loops_(has_line(claim, Statement::Kind::loop)),
          has_variables_(has_line(claim, Statement::Kind::forall)),
          // With no variable, one whole round is the proof, and has the proof's budget.
          whole_allowance_(has_variables_ ? budget_ / 2 : budget_),
          left_(has_variables_ ? budget_ / 8 : budget_),
          plan_{std::string(sampler_name), settings.seed, exponentiates(claim), {}} {
        if (!has_loops_) stop_whole_rounds();
    }

    void run_until(std::size_t count) {
        while (plan_.rounds.size() < std::min(count, total_) && !walker_.is_finished()) {
            if (!plan_.rounds.empty() && !walker_.coverage().partial) return;
            if (breadth_ == 0) {
                whole_round();
            } else {
                sampled_round();
            }
        }
    }

    /// Whether a proof would only repeat a round that was too much for the budget.
    [[nodiscard]] bool rule_out_proof() const {
        return !has_variables_ && (overran_ || plan_.rounds.empty());
    }

    [[nodiscard]] Sampling plan() const {
        Sampling plan = plan_;
        plan.unsettled = walker_.coverage().unsettled;
        return plan;
    }

private:
    /// Whether it finished. What it cost is in `last_cost_`.
    bool round(Work allowance) {
        const Budget budget(allowance);
        bool finished = true;
        try {
            SampledRoute route(plan_, plan_.rounds.size(), breadth_);
            walker_.walk(route);
            plan_.rounds.push_back(has_loops_ ? breadth_ : 0);
        } catch (const OutOfWork&) {
            finished = false;
        }
        last_cost_ = budget.spent();
        return finished;
    }

    void whole_round() {
        const bool finished = round(whole_allowance_);
        whole_allowance_ -= last_cost_;
        overran_ = !finished;
        if (overran_ || last_cost_ > whole_allowance_) stop_whole_rounds();
    }

    void stop_whole_rounds() {
        if (has_variables_) left_ += whole_allowance_;
        breadth_ = 1;
    }

    void sampled_round() {
        const bool guaranteed = breadth_ == 1 && plan_.rounds.size() < guaranteed_rounds;
        const bool finished = round(guaranteed ? budget_ : left_);
        left_ -= std::min(left_, last_cost_);
        if (!finished && breadth_ == 1) total_ = plan_.rounds.size();
        if (!has_loops_) return;
        const Work share = left_ / std::max<std::size_t>(total_ - plan_.rounds.size(), 1);
        if (!finished || last_cost_ > 2 * share) {
            breadth_ = std::max<std::size_t>(breadth_ / 2, 1);
        } else if (2 * last_cost_ < share) {
            breadth_ = std::min(2 * breadth_, max_list_length);
        }
    }

    Walker& walker_;
    Work budget_;
    std::size_t total_;
    bool has_loops_;
    bool has_variables_;
    bool overran_ = false;
    Work whole_allowance_;
    Work left_;
    Work last_cost_ = 0;
    std::size_t breadth_ = 0;
    Sampling plan_;
};

/// Fills in one result.
class Decision {
public:
    Decision(const Claim& claim, const BoundParameters& bound, const Settings& settings,
             const Finders& finders, Result& result)
        : claim_(claim),
          bound_(bound),
          settings_(settings),
          result_(result),
          witnesses_(finders),
          walker_(claim, bound, witnesses_,
                  {.wants_false = bound.expected == Verdict::refuted, .impatient = true}),
          rounds_(walker_, claim, settings) {}

    void run() {
        rounds_.run_until(rounds_before_proof);
        if (is_exhaustive(walker_)) return accept(Verdict::proved, "");

        ProofAttempt proof{.obstacle = over_budget};
        if (!walker_.findings().failure && !walker_.findings().at_limit && !rounds_.rule_out_proof()) {
            proof = attempt_proof(claim_, bound_, witnesses_, settings_.budget);
        }
        const auto is_proved = [&] {
            return proof.complete && !walker_.is_finished() && !walker_.findings().failure &&
                   (proof.inhabited || walker_.coverage().met > 0);
        };
        if (!is_proved()) rounds_.run_until(SIZE_MAX);
        if (is_proved()) return accept(Verdict::proved, "");

        if (walker_.findings().failure) return reject(walker_);
        if (proof.failure) return follow(*proof.failure);
        if (!walker_.findings().doubt.empty()) return give_up(walker_.findings().doubt);
        if (walker_.coverage().instances > 0) return accept(Verdict::checked, "no proof: " + proof.obstacle);
        if (rounds_.plan().rounds.empty())
            return give_up("one instance passes the limit on work; --budget raises it");
        give_up(walker_.coverage().unsettled.empty() ? "no instance met the assumptions"
                                                     : "no instance was shown to meet the assumptions");
    }

private:
    void accept(Verdict verdict, const std::string& reason) {
        result_.verdict = verdict;
        result_.reason = reason;
        result_.instances =
            walker_.coverage().met;  // Each of these was shown to hold, alone or by the proof.
        result_.witnesses = witnesses_.all();
        result_.sampling = rounds_.plan();
    }

    void give_up(const std::string& reason) { result_.reason = reason; }

    void reject(Walker& walker) {
        const Failure& failure = *walker.findings().failure;
        Counterexample counterexample = explain(walker, failure);
        if (!failure.witnessed) {
            result_.verdict = Verdict::refuted;
            result_.instances = 1;
            result_.counterexample = std::move(counterexample);
            return;
        }
        std::vector<std::string> details;
        details.reserve(counterexample.instance.size());
        for (const Binding& binding : counterexample.instance)
            details.push_back(binding.name + " = " + to_string(binding.value));
        if (counterexample.left)
            details.push_back("the sides are " + to_string(*counterexample.left) + " and " +
                              to_string(*counterexample.right));
        if (!failure.undefined.empty()) details.push_back(failure.undefined);
        give_up("a witness failed at line " + std::to_string(counterexample.line) +
                (details.empty() ? "" : ": ") + join(details, "; "));
    }

    /// The sides were computed once within the budget, so a second time costs no more than that.
    Counterexample explain(Walker& walker, const Failure& failure) const {
        try {
            const Budget budget(std::max(settings_.budget, Settings().budget));
            return counterexample_of(failure, walker.culprit(failure));
        } catch (const OutOfWork&) {
            return counterexample_of(failure, std::nullopt);
        }
    }

    /// Symbols showed a whole case false. A refutation needs one concrete instance of it.
    void follow(const Failure& symbolic) {
        Walker walker(claim_, bound_, witnesses_, {});
        try {
            const Budget budget(settings_.budget);
            for (std::size_t attempt = 0; attempt < attempts_at_a_symbolic_failure && !walker.is_finished();
                 ++attempt) {
                GuidedRoute route(symbolic.path, attempt);
                walker.walk(route);
            }
        } catch (const OutOfWork&) {  // NOLINT(bugprone-empty-catch): then no instance was found.
        }
        if (walker.findings().failure) return reject(walker);
        give_up("line " + std::to_string(symbolic.statement->span.line()) +
                " fails on symbols, but no such instance was shown to meet the assumptions");
    }

    const Claim& claim_;
    const BoundParameters& bound_;
    const Settings& settings_;
    Result& result_;
    WitnessStore witnesses_;
    Walker walker_;
    Rounds rounds_;
};

}  // namespace

Result decide(const Claim& claim, const Parameters& parameters, const Settings& settings,
              const Finders& finders) {
    Result result;
    result.claim = claim.id;
    result.parameters = parameters;
    run_on_deep_stack([&] {
        const BoundParameters bound = bind_parameters(claim, parameters);
        result.expected = bound.expected;
        if (!bound.exclusion.empty()) {
            result.verdict = Verdict::skipped;
            result.reason = "needs " + bound.exclusion;
            return;
        }
        Result decided = result;
        try {
            const Deadline deadline(settings.timeout);
            Decision(claim, bound, settings, finders, decided).run();
            result = std::move(decided);
        } catch (const TimedOut& stop) {
            result.reason = stop.what();
        } catch (const Unknown& fault) {
            result.reason = fault.what();
        } catch (const std::bad_alloc&) {
            result.reason = "the system's limit on memory was reached";
        }
    });
    return result;
}

}  // namespace boltzcheck
