#include <algorithm>
#include <new>

#include "certificate/replay.hpp"
#include "run/sampler.hpp"
#include "trusted/claims/evidence.hpp"
#include "trusted/claims/stored_value.hpp"
#include "trusted/support/stack.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

// A replay does the work of the first run and checks what is printed besides, and the first run's rounds
// may have overdrawn their budget.
constexpr Work proof_allowance = 2;
constexpr Work instances_allowance = 12;

void require(bool fact, const std::string& difference) {
    if (!fact) throw Forged(difference);
}

void require(Truth fact, const std::string& difference) {
    if (fact == Truth::unknown) throw Unknown("cannot tell whether " + difference);
    require(fact == Truth::yes, difference);
}

void flatten(const Value& value, const std::vector<std::size_t>& shape, std::size_t level, Reals& numbers) {
    require(
        level == shape.size() ? value.is_number() : value.is_list() && value.list().size() == shape[level],
        "a value of the counterexample has the wrong shape");
    if (level == shape.size()) return numbers.push_back(value.number());
    for (const Value& element : value.list()) flatten(element, shape, level + 1, numbers);
}

/// The one instance of a counterexample.
class StoredRoute final : public Route {
public:
    explicit StoredRoute(const std::vector<Binding>& instance) : instance_(instance) {}

    std::optional<std::vector<std::size_t>> elements(const Path& path, std::size_t length) override {
        const Binding& binding = next(path);
        require(binding.index && *binding.index < length,
                "the counterexample's " + printable(binding.name) + " is not in its loop");
        return std::vector{*binding.index};
    }

    Reals point(const Path& path, const Variable& variable, std::size_t /*index*/) override {
        const Binding& binding = next(path);
        const std::optional<Value> value = exact_value(binding.value);
        require(value && !binding.index,
                "the counterexample has no exact value for " + printable(binding.name));
        Reals numbers;
        flatten(*value, variable.shape, 0, numbers);
        require(in_domain(variable, numbers),
                "the counterexample's " + printable(binding.name) + " is outside its domain");
        return numbers;
    }

private:
    [[nodiscard]] const Binding& next(const Path& path) const {
        require(path.size() < instance_.size(),
                "the claim does not fail within what the counterexample binds");
        return instance_[path.size()];
    }

    const std::vector<Binding>& instance_;
};

class Replay {
public:
    Replay(const Claim& claim, const Result& recorded, Work budget)
        : claim_(claim),
          recorded_(recorded),
          budget_(std::min(budget, UINT64_MAX / instances_allowance)),
          witnesses_(recorded.witnesses) {}

    /// Throws Forged for a difference, and Unknown where it cannot tell.
    void run(const BoundParameters& bound) {
        const Verdict verdict = recorded_.verdict;
        const bool excluded = !bound.exclusion.empty();
        require(excluded == (verdict == Verdict::skipped),
                excluded ? "the claim excludes these parameter values"
                         : "the claim does not exclude these parameter values");
        require(bound.expected == recorded_.expected,
                std::string("the claim expects ") + to_string(bound.expected));
        const bool holds = verdict == Verdict::proved || verdict == Verdict::checked;
        require(recorded_.sampling.has_value() == holds,
                holds ? "its instances are not recorded" : "it lists instances");
        require(recorded_.counterexample.has_value() == (verdict == Verdict::refuted),
                verdict == Verdict::refuted ? "its counterexample is missing" : "it has a counterexample");
        if (holds) {
            confirm_support(bound);
        } else {
            confirm_count(verdict == Verdict::refuted ? 1 : 0);
            if (verdict == Verdict::refuted) confirm_refutation(bound);
        }
        witnesses_.require_all_used();
    }

private:
    void confirm_count(std::size_t found) const {
        require(found == recorded_.instances, "it counts " + std::to_string(recorded_.instances) +
                                                  " instances, and there are " + std::to_string(found));
    }

    static void require_no_failure(const std::optional<Failure>& failure) {
        if (!failure) return;
        throw Forged((failure->witnessed ? "a witness does not work at line " : "the claim fails at line ") +
                     std::to_string(failure->statement->span.line()));
    }

    void confirm_support(const BoundParameters& bound) {
        const Sampling& plan = *recorded_.sampling;
        if (plan.sampler != sampler_name)
            throw Unknown("the sampler '" + printable(plan.sampler) + "' is not known");
        Walker walker(claim_, bound, witnesses_,
                      {.passed_over = {plan.unsettled.begin(), plan.unsettled.end()}});
        {
            const Budget budget(budget_ * instances_allowance);
            for (std::size_t round = 0; round < plan.rounds.size() && !walker.is_finished(); ++round) {
                require(round == 0 || walker.coverage().partial, "it repeats a round that left nothing out");
                SampledRoute route(plan.seed, plan.logarithms, round, plan.rounds[round]);
                walker.walk(route);
            }
        }
        require_no_failure(walker.findings().failure);
        const Coverage& coverage = walker.coverage();
        const std::string& doubt = walker.findings().doubt;
        if (recorded_.verdict == Verdict::checked) {
            if (!doubt.empty()) throw Unknown(doubt);
            require(coverage.instances > 0, "no instance meets the assumptions");
        } else if (!is_exhaustive(walker)) {
            const ProofAttempt proof = attempt_proof(claim_, bound, witnesses_, budget_ * proof_allowance);
            if (!proof.complete) {
                throw Unknown("the proof was not found again: " +
                              (proof.failure ? "a line fails on symbols" : proof.obstacle));
            }
            require(proof.inhabited || coverage.met > 0, "no instance meets the assumptions");
        }
        // Under a proof, every instance that meets the assumptions holds.
        confirm_count(coverage.met);
    }

    void confirm_refutation(const BoundParameters& bound) {
        const Counterexample& stated = *recorded_.counterexample;
        const Budget budget(budget_ * instances_allowance);
        Walker walker(claim_, bound, witnesses_, {});
        StoredRoute route(stated.instance);
        walker.walk(route);
        const std::optional<Failure>& failure = walker.findings().failure;
        if (!failure && !walker.findings().doubt.empty()) throw Unknown(walker.findings().doubt);
        require(failure || walker.coverage().unsettled.empty() ? truth(failure && !failure->witnessed)
                                                               : Truth::unknown,
                "the counterexample does not refute the claim");

        require(failure->path.size() == stated.instance.size(),
                "the counterexample binds names that it does not need");
        for (std::size_t i = 0; i < stated.instance.size(); ++i) {
            const Choice& choice = failure->path[i];
            require(stated.instance[i].name == choice.name->text,
                    "the counterexample does not bind " + choice.name->text);
            require(describes(stated.instance[i].value, choice.value),
                    "the counterexample misprints " + choice.name->text);
        }
        const bool has_sides = stated.left && stated.right;
        const std::optional<Culprit> culprit = has_sides ? walker.culprit(*failure) : std::nullopt;
        const Counterexample found = counterexample_of(*failure, culprit);
        require(found.line == stated.line && found.statement == stated.statement &&
                    found.relation == stated.relation &&
                    found.undefined.empty() == stated.undefined.empty() &&
                    found.left.has_value() == stated.left.has_value() &&
                    found.right.has_value() == stated.right.has_value(),
                "the counterexample fails in another way, at line " + std::to_string(found.line));
        if (!culprit) return;
        require(both(describes(*stated.left, culprit->left), describes(*stated.right, culprit->right)),
                "the counterexample misprints a side");
    }

    const Claim& claim_;
    const Result& recorded_;
    Work budget_;
    WitnessStore witnesses_;
};

}  // namespace

Confirmation replay(const Claim& claim, const Result& recorded, const Settings& settings) {
    Confirmation confirmation{Truth::yes, ""};
    run_on_deep_stack([&] {
        try {
            const BoundParameters bound = bind_parameters(claim, recorded.parameters);
            const Deadline deadline(settings.timeout);
            Replay(claim, recorded, settings.budget).run(bound);
        } catch (const Forged& difference) {
            confirmation = {Truth::no, difference.what()};
        } catch (const InputError& fault) {
            confirmation = {Truth::no, "the evidence does not fit the claim: " + fault.cause()};
        } catch (const Unknown& fault) {
            confirmation = {Truth::unknown, fault.what()};
        } catch (const OutOfWork& stop) {
            confirmation = {Truth::unknown, stop.what()};
        } catch (const TimedOut& stop) {
            confirmation = {Truth::unknown, stop.what()};
        } catch (const std::bad_alloc&) {
            confirmation = {Truth::unknown, "the system's limit on memory was reached"};
        }
    });
    return confirmation;
}

}  // namespace boltzcheck
