#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "prover/export/replay/argument.hpp"
#include "prover/export/replay/sign_prover.hpp"

namespace boltzcheck::coq {

/// A result whose outline is proved, as another proof uses it.
struct ReplayedLemma {
    Term theorem;
    Term statement;
    std::map<std::string, std::size_t> first_variable;  ///< Of each name of a `forall`.
};

/// Throws Stuck if the lemma is not replayed.
using LemmaSource = std::function<const ReplayedLemma&(const Claim&, const Parameters&)>;

/// One place in the proof of an outline: its facts, its steps, and the stored proofs that may serve there.
class Setting {
public:
    using Continuation = std::function<Derived(Setting&)>;

    Setting(Atoms& atoms, const LemmaSource& lemmas) : signs(steps, atoms), lemmas_(lemmas) {}
    explicit Setting(const Setting* outer);
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;

    /// A whole proof, whose facts go when it ends.
    [[nodiscard]] Derived inside(const Continuation& prove);

    void assume(Fact fact);
    /// The goal is an `Any`, whose first side denies this.
    Fact introduce(const Term& condition);
    /// By the known signs alone.
    [[nodiscard]] std::optional<Derived> evident(const Term& condition);
    /// By all means, and what took a proof becomes a fact. Throws Stuck.
    [[nodiscard]] Derived establish(const Term& condition);
    /// The same for the goal itself, so nothing can follow here.
    [[nodiscard]] Derived prove(const Term& goal);
    void use(const moves::Apply& lemma);

    Derivation steps;
    SignProver signs;
    std::vector<const Record*> records;
    std::size_t variables = 0;  ///< How many of the claim's are bound.

private:
    /// A term of a stored proof has a value only once this is decided.
    struct OpenCase {
        Term condition;
    };
    /// An `Any` that no fact has decided.
    struct Alternative {
        Fact fact;
        bool is_worth_cases;
    };

    void propagate();
    [[nodiscard]] std::optional<Derived> contradiction();
    [[nodiscard]] std::optional<Derived> reached(const Term& goal);
    [[nodiscard]] Derived whether(const Term& test, const Continuation& yes, const Continuation& no);
    [[nodiscard]] Derived by_records(const Term& goal);
    [[nodiscard]] std::optional<Term> open_alternative();
    [[nodiscard]] bool applies(const Record& record);

    // In moves.cpp.
    [[nodiscard]] Term resolved(const Term& term);
    [[nodiscard]] Derived follow(const std::vector<Move>& moves, std::size_t first,
                                 const Continuation& finish);
    [[nodiscard]] Derived refute(const Argument& argument);
    void argue(const Argument& argument);
    /// Each gives the end of the proof, or adds facts.
    std::optional<Derived> make(const moves::Combine& move);
    std::optional<Derived> make(const moves::Split& move, std::size_t first = 0);
    std::optional<Derived> make(const moves::Have& move);
    std::optional<Derived> make(const moves::Tangent& move);
    std::optional<Derived> make(const moves::Monotone& move);
    std::optional<Derived> make(const moves::Enclose& move);
    std::optional<Derived> make(const moves::Generalise& move);
    std::optional<Derived> make(const moves::Apply& move);
    void enter_segment(const Term& t, const Term& from, const Term& to);
    void bound_side(const Term& bound, VariableEnds& box);

    const LemmaSource& lemmas_;
    std::vector<Alternative> alternatives_;
    Layered<bool> assumed_;
};

}  // namespace boltzcheck::coq
