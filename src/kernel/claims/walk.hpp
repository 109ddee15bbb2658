#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kernel/claims/parameters.hpp"
#include "kernel/claims/reasoning.hpp"

namespace boltzcheck {

/// A line that is false or undefined at the end of a path.
struct Failure {
    Path path;
    Frame frame;
    const Statement* statement;
    std::string undefined;  ///< Why; empty if it is plainly false.
    bool witnessed;         ///< Whether it follows an `exists`, so that the witness may be at fault.
};

/// What walks have covered. A walk that is cut short adds nothing.
struct Coverage {
    std::size_t instances = 0;  ///< Paths to the claim's end on which every `show` was true.
    std::size_t met = 0;        ///< Paths to its end on which every `assume` was true.
    std::optional<Path> first_met;
    std::size_t assumptions_tested = 0;
    std::vector<std::size_t> unsettled;  ///< Which of those tests were unknown.
    bool partial = false;                ///< Whether a variable was sampled, or a loop thinned.
    std::unordered_set<std::uint64_t> digests;
    /// By its line and the digest of what is bound before it, so that it cannot depend on anything later.
    std::map<std::pair<const Statement*, std::uint64_t>, Value> witnesses;
};

/// What went wrong in any walk, finished or not.
struct Findings {
    std::optional<Failure> failure;
    bool doubted = false;   ///< Whether anything was unknown, other than an assumption.
    bool at_limit = false;  ///< Whether a limit on size was reached, as it would be again.
};

inline constexpr std::size_t max_nested_cases = 64;

/// Runs a claim's lines along a route. It is the only code that decides what a line means.
class Walker {
public:
    enum class Lines {
        all,
        above_witnesses,  ///< Those that can refute the claim.
        premises,         ///< The same without `show`.
    };

    struct Rules {
        /// Set for a walk with symbols. An open assumption is then a fact, and any doubt ends the walk.
        ProofOracle* proofs = nullptr;
        /// Without it a witness is what the claim writes, and no finder runs.
        WitnessOracle* witnesses = nullptr;
        Observer* observer = nullptr;
        Lines lines = Lines::all;
        Denominators denominators = Denominators::common;
        std::int64_t room = Context().room;
        /// After an undefined instance, the search goes on for a false one.
        bool wants_false = false;
        /// Tests of assumptions to count as unknown.
        std::set<std::size_t> passed_over{};
    };

    Walker(const BoundParameters& bound, Rules rules);
    Walker(const Walker&) = delete;
    Walker& operator=(const Walker&) = delete;

    /// Throws Forged for a point outside its domain. Throws OutOfWork, and then leaves `coverage` as it was.
    void walk(Route& route);

    /// Whether there is no point in walking on.
    [[nodiscard]] bool is_finished() const;

    [[nodiscard]] const Coverage& coverage() const { return coverage_; }
    [[nodiscard]] const Findings& findings() const { return findings_; }

private:
    /// What is known about the path so far.
    struct PathState {
        bool witnessed = false;
        bool assumed = true;  ///< No open fact was taken for granted, so some values take this path.
        bool shown = true;    ///< No `show` was unknown.
        bool has_symbols = false;
    };

    /// A line must be run again in two cases: that this holds, and that it does not.
    struct NeedsCases {
        Prop question;
    };

    [[nodiscard]] bool is_symbolic() const { return reasoning_.has_value(); }
    void proceed(std::size_t line, PathState state, const Prop& given = Truth::yes);
    bool run(std::size_t line, PathState& state);
    void split(std::size_t line, PathState state, const Prop& question);
    void try_cases_on_open_sign() const;
    [[nodiscard]] bool may_split_on(const OpenSign& open) const;
    template <class Action>
    bool attempt(const Statement& statement, PathState state, const Action& action);
    bool assume(const Statement& statement, PathState& state);
    bool show(const Statement& statement, PathState& state);
    void bind_witness(const Statement& statement, PathState state);
    [[nodiscard]] Value call_finder(const std::string& finder, const Values& arguments);
    [[nodiscard]] Value constant_witness(const Statement& statement);
    void loop(std::size_t line, PathState state);
    void forall(std::size_t line, std::size_t name, Variable variable, PathState state);
    template <class Visit>
    void each_index(std::size_t line, std::size_t count, const Visit& visit);
    template <class Continue>
    void choose(Choice choice, bool last, const Continue& go_on);
    void fail(const Statement& statement, PathState state, const std::string& undefined);
    void doubt(const Statement& statement, const Doubt& doubt);

    const ClaimBody& claim_;
    Rules rules_;
    std::span<const Statement> statements_;
    std::size_t last_binder_ = 0;
    Observer nobody_;
    Observer& observer_;
    Interpreter interpreter_;
    bool finder_called_ = false;
    Frame frame_;
    Route* route_ = nullptr;
    Path path_;
    Coverage coverage_;
    Coverage current_;
    Findings findings_;
    std::optional<Reasoning> reasoning_;
};

}  // namespace boltzcheck
