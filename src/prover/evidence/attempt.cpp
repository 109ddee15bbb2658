#include "prover/evidence/attempt.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "prover/evidence/notes.hpp"
#include "prover/evidence/parameter_grid.hpp"

namespace boltzcheck {
namespace {

using Supports = SymbolicRoute::Supports;
using End = Theorem::Attempt::End;

/// The log of the largest table that the parameters call for. n and m count units, and any other counts
/// entries.
std::int64_t units_asked(const Parameters& parameters) {
    constexpr std::int64_t usual_hidden_units = 2;
    constexpr std::int64_t most_units = 64;
    std::int64_t units = 0;
    std::int64_t entries = 0;
    for (const auto& [name, text] : parameters) {
        const std::int64_t value = Rational::parse(text).value_or(0).to_integer().value_or(0);
        if (name == "n" || name == "m") {
            units += std::clamp(value - (name == "m" ? usual_hidden_units : 0), std::int64_t{0}, most_units);
        } else {
            entries = std::max(entries, value);
        }
    }
    return std::max(units,
                    static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(entries / 2))));
}

/// The bytes that a proof may hold. Unlike its work, they do not grow with the size asked for.
std::int64_t room_for(Work budget) {
    constexpr Work least = 1'600'000'000;
    constexpr Work bytes_for_a_unit = 80;
    constexpr Work largest_budget = Work{1} << 50U;
    return static_cast<std::int64_t>(std::max(least, std::min(budget, largest_budget) * bytes_for_a_unit));
}

bool names_a_limit(const std::string& fault) {
    return fault.find(over_budget) != std::string::npos || fault.find("the limit of") != std::string::npos;
}

/// Answers one walk with symbols, and keeps what that rests on.
class Counsel final : public ProofOracle, public Notes {
public:
    Counsel(ProofSource& source, Lemmas& lemmas, Lemmas::Tried& tried, Work step)
        : Notes(Loops::impatient), source_(source), lemmas_(lemmas), tried_(tried), step_(step) {}

    std::optional<Proof> prove(const Position& position, const Goal& goal) override {
        short_of_work_ = work_left() < step_ / 2;
        return source_.prove(site_of(position), goal);
    }

    const Theorem& lemma(const Claim& claim, const Values& values) override {
        Parameters parameters;
        for (const std::string& name : claim.parameters)
            parameters.push_back(parameter_of(name, values[parameters.size()]));
        const Lemmas::Entry& entry = lemmas_.attempt(claim, parameters, tried_);
        if (entry.obstacle.find(over_budget) != std::string::npos) note_overrun(claim, entry);
        if (!entry.theorem) throw Unknown("it is not proved (" + entry.obstacle + ")");
        offered_[&*entry.theorem] = &entry;
        return *entry.theorem;
    }

    void reaches(const Statement& line, const Frame& frame) override {
        met_zeros = met_zeros || (line.kind == Statement::Kind::forall && may_have_zeros(line.domain));
        line_start_ = work_done();
        source_.reaches(line, frame);
    }

    void returned(const Expr& call, const Real& value) override { source_.returned(call, value); }

    void accepted(const Position& position, const Goal& goal, const Proof& proof) override {
        proofs.push_back({site_of(position), label_of(goal.claim), proof});
    }

    void rejected(const Position& position, const Rejected& fault) override {
        if (rejection_.empty())
            rejection_ =
                "; a proof at line " + std::to_string(position.line) + " was rejected: " + fault.what();
    }

    void used(const Theorem& lemma) override {
        if (used_.insert(&lemma).second) merge(lemmas, offered_.at(&lemma)->proved);
    }

    void gave_no_fact(const Statement& use, const std::string& fault) override {
        // The lines below speak of the same values, so they would only take as long to meet that limit.
        if (names_a_limit(fault) && work_done() - line_start_ > step_) throw OutOfWork();
        if (!idle_hint_.empty() && (names_a_limit(idle_hint_) || !names_a_limit(fault))) return;
        idle_hint_ =
            "line " + std::to_string(use.span.line()) + " gave no fact from " + use.lemma->id + ": " + fault;
    }

    StoredProofs proofs;
    ProvedLemmas lemmas;
    bool met_zeros = false;  ///< Whether it met a variable that may have zeros.

private:
    /// Each has a budget of its own, so a line that asks for many in vain would take that many budgets.
    void note_overrun(const Claim& lemma, const Lemmas::Entry& entry) {
        constexpr std::size_t most_overruns = 2;
        overruns_[&lemma].insert(&entry);
        if (overruns_[&lemma].size() > most_overruns) throw OutOfWork();
    }

    std::string in_words(const Position& position, const Doubt& doubt) override {
        std::string cause = cause_of(doubt);
        if (doubt.cause == Doubt::Cause::open_goal || doubt.cause == Doubt::Cause::open_operand) {
            const std::string goal =
                source_.left_open(site_of(position), {Scope::current()->facts, doubt.goal, true});
            cause += (cause.empty() ? "could not show `" : ": could not show `") + goal + "`" + rejection_;
        }
        // A limit that stopped the proof comes first, since the open goal may only follow from it.
        std::string words = "line " + std::to_string(position.line) + ": " + cause;
        if (!idle_hint_.empty())
            words = names_a_limit(idle_hint_) ? idle_hint_ + "; " + words : words + "; " + idle_hint_;
        return short_of_work_ ? over_budget + ("; " + words) : words;
    }

    ProofSource& source_;
    Lemmas& lemmas_;
    Lemmas::Tried& tried_;
    Work step_;
    Work line_start_ = 0;
    bool short_of_work_ = false;  ///< Whether the proof had used up so much that the last search got little.
    std::map<const Theorem*, const Lemmas::Entry*> offered_;
    std::map<const Claim*, std::set<const Lemmas::Entry*>> overruns_;
    std::set<const Theorem*> used_;
    std::string rejection_;
    std::string idle_hint_;
};

/// Each walk makes its own symbols, so nothing that one has computed reaches the next.
struct SymbolicWalks {
    ProofAttempt walk(Supports supports, Denominators way) {
        const std::size_t witnesses_before = witnesses.all().size();
        Counsel counsel(source, lemmas, tried, allowance.step);
        const Budget limit(allowance.whole, allowance.step);
        auto [theorem, findings, end] = Theorem::prove(bound, supports,
                                                       {.proofs = &counsel,
                                                        .witnesses = &witnesses,
                                                        .observer = &counsel,
                                                        .denominators = way,
                                                        .room = room});
        ran_out = end != End::reached || findings.at_limit;
        met_zeros = met_zeros || counsel.met_zeros;
        met_many_denominators = met_many_denominators || end == End::many_denominators;
        if (theorem)
            return {.theorem = std::move(theorem),
                    .proofs = std::move(counsel.proofs),
                    .lemmas = std::move(counsel.lemmas)};
        witnesses.truncate(witnesses_before);
        return {.failure = std::move(findings.failure),
                .obstacle = end == End::reached ? counsel.doubt() : over_budget};
    }

    const BoundParameters& bound;
    WitnessStore& witnesses;
    Allowance allowance;
    std::int64_t room;
    ProofSource& source;
    Lemmas& lemmas;
    Lemmas::Tried tried{};
    bool ran_out = false;  ///< In the last walk.
    bool met_zeros = false;
    bool met_many_denominators = false;
};

}  // namespace

Allowance::Allowance(Work budget, const Parameters& parameters) {
    // By the number of units.
    constexpr std::array<Work, 15> growth{1, 1, 1, 1, 8, 12, 16, 16, 16, 24, 32, 32, 32, 32, 32};
    // What one step makes is all held at once, so memory bounds its growth.
    constexpr std::array<Work, 15> growth_of_a_step{1, 1, 1, 1, 2, 4, 6, 6, 6, 6, 6, 6, 9, 18, 36};
    const std::size_t size = std::min(static_cast<std::size_t>(units_asked(parameters)), growth.size() - 1);
    budget = std::min(budget, UINT64_MAX / budgets_for_a_proof / growth.back());
    whole = budget * budgets_for_a_proof * growth.at(size);
    step = budget * growth_of_a_step.at(size);
}

ProofAttempt attempt_proof(const BoundParameters& bound, WitnessStore& witnesses, Work budget,
                           ProofSource& source, Lemmas& lemmas) {
    SymbolicWalks walks{bound, witnesses, {budget, bound.parameters}, room_for(budget), source, lemmas};
    ProofAttempt best = walks.walk(Supports::at_once, Denominators::common_if_few);
    const auto retry = [&](Supports supports, Denominators way) {
        if (best.theorem) return;
        ProofAttempt next = walks.walk(supports, way);
        // That the work ran out, or a limit was reached, says less than an open goal does.
        if (!walks.ran_out || next.failure || best.obstacle == over_budget) best = std::move(next);
    };
    if (walks.met_many_denominators) {
        retry(Supports::at_once, Denominators::as_atoms);
        retry(Supports::at_once, Denominators::common);
    }
    if (walks.met_zeros) retry(Supports::each, Denominators::common);
    best.tried = std::move(walks.tried);
    return best;
}

}  // namespace boltzcheck
