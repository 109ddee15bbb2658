#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "prover/export/replay/term.hpp"

// The intervals of coq/Replay/Ranges.v, to the letter. They are coarser than the kernel's, so a box is cut
// anew.

namespace boltzcheck::coq {

/// An end that is missing is at infinity.
struct Ends {
    std::optional<Rational> lo{};
    std::optional<Rational> hi{};
};

/// By the numbers of the variables.
using VariableEnds = std::map<std::size_t, Ends>;

struct Exclusion {
    std::size_t halvings;
    Term cuts;
};

/// How to cut the box so that on each piece one of the facts is seen to be false, if few pieces will do.
[[nodiscard]] std::optional<Exclusion> exclusion(const TermList& facts, const VariableEnds& box);

/// A rational a little below a constant, or a little above it.
[[nodiscard]] std::optional<Rational> rational_beyond(const Term& constant, bool is_below);

/// A `Q`.
[[nodiscard]] Term ratio_term(const Rational& q);

}  // namespace boltzcheck::coq
