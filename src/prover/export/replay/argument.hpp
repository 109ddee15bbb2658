#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "prover/evidence/lemmas.hpp"
#include "prover/export/replay/term.hpp"

// Stored proofs as the kernel reads them: with a term for each text, and a condition for each number of a
// fact. The claim's variables are numbered in the order in which they are bound.

namespace boltzcheck::coq {

struct Move;

/// Its moves refute the denial of its goal.
struct Argument {
    Term goal;
    std::vector<Move> moves;
};

namespace moves {

struct Combine {
    struct Summand {
        Term multiplier;
        TermList facts;
    };
    std::vector<Summand> summands;
};

struct Split {
    std::vector<Argument> cases;  ///< Each goal is the denial of a case.
};

struct Have {
    Argument argument;
};

struct Tangent {
    Term at;
};

struct Monotone {
    Term variable;
    Term function;
    Term from;
    Term to;
    Signs signs;
    std::vector<Move> given;
    Argument slope;
};

struct Enclose {
    TermList bounds;  ///< Each says that a variable less a constant has a weak sign.
    TermList facts;
};

struct Generalise {
    TermList variables;
    TermList conditions;  ///< The domains come first.
    Argument claim;
    std::vector<TermList> instances;
};

struct Apply {
    const Claim* lemma;
    Parameters parameters;
    std::map<std::string, TermList> values;  ///< Of each variable, in reading order.
};

}  // namespace moves

struct Move {
    std::variant<moves::Combine, moves::Split, moves::Have, moves::Tangent, moves::Monotone, moves::Enclose,
                 moves::Generalise, moves::Apply>
        rule;
};

/// The numbers of a loop's element, if they are rational.
using PassKey = std::optional<std::vector<Rational>>;

/// An argument, and the place in its claim where the kernel accepted it.
struct Record {
    std::size_t line = 0;
    std::vector<PassKey> passes{};
    TermList support{};  ///< Which masses are 0, if the kernel took a case for each support.
    Argument argument{};
    std::string obstacle{};  ///< Why the argument could not be read, if so.
};

/// Has the kernel walk the claim with its stored proofs.
[[nodiscard]] std::vector<Record> records_of(const BoundParameters& bound, const StoredProofs& proofs,
                                             Lemmas& lemmas);

/// What a replay may spend on one result, and again on reading its proofs.
inline constexpr Work replay_budget = 60'000'000;

}  // namespace boltzcheck::coq
