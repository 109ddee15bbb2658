#pragma once

#include <cstddef>

#include "prover/export/replay/term.hpp"

// The functions of coq/Replay, under the same names. They must agree with those to the letter: that is how an
// export knows, without Coq, that what it writes will build. A mistake here cannot make Coq accept anything.

namespace boltzcheck::coq {

[[nodiscard]] inline bool among(Signs signs, Signs wider) { return (signs & wider) == signs; }

// Signs.v

[[nodiscard]] Term denial(const Term& condition);
/// With these values for the variables from `first` on.
[[nodiscard]] Term instance(const Term& term, std::size_t first, const TermList& values);
/// One step of `signs_of`, given the signs of the operands. It asks only for those that matter.
[[nodiscard]] Signs signs_from_parts(const Term& e, const std::function<Signs(const Term&)>& of_part);
[[nodiscard]] Signs signs_of(const TermList& facts, const Term& e);

// Fractions.v and Laws.v

/// It compares the sides at one point, modulo a large prime.
[[nodiscard]] bool identical(const TermList& facts, const Term& a, const Term& b);
[[nodiscard]] Term log_of_product(const Term& e);
[[nodiscard]] Term magnitude_of_product(const TermList& facts, const Term& e);
/// What `evaluates` takes a root, a power, a maximum or a minimum to be.
[[nodiscard]] Term unfolded(const TermList& facts, const Term& call);
[[nodiscard]] bool evaluates(const TermList& facts, const Term& product, const Term& call,
                             const Term& result);

// Slopes.v

[[nodiscard]] Term slope(const Term& t, const Term& e);
[[nodiscard]] Term smooth(const Term& t, const Term& e);
[[nodiscard]] Term continuous(const Term& t, const Term& e);

// Outlines.v and Forms.v

[[nodiscard]] Term condition_of(const Term& test);
[[nodiscard]] Term claim_of(const Term& outline);
/// Nothing unless it compares only rational constants.
[[nodiscard]] std::optional<bool> answer_to(const Term& test);

}  // namespace boltzcheck::coq
