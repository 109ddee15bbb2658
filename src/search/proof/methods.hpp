#pragma once

#include <functional>

#include "search/proof/branch.hpp"

// Each method tries to end a branch, by contradicting its target's denial. It may leave steps behind when it
// fails, so it runs within `Branch::attempt`.

namespace boltzcheck::prover {

// parts.cpp
/// A sum or a product, by the signs of its operands as it was built.
[[nodiscard]] bool by_parts(Branch& branch, const Target& target);

// factors.cpp
[[nodiscard]] bool by_factors(Branch& branch, const Target& target);

// squares.cpp
[[nodiscard]] bool by_completing_squares(Branch& branch, const Target& target);

// tangents.cpp
/// Bounds each weighted sum of logs by a tangent, as in the proof of Gibbs' inequality.
[[nodiscard]] bool by_tangents(Branch& branch, const Target& target);
[[nodiscard]] bool by_exponentiating(Branch& branch, const Target& target);
[[nodiscard]] bool by_taking_logs(Branch& branch, const Target& target);

// magnitudes.cpp
/// Removes each `abs` whose argument seems to keep its sign.
[[nodiscard]] bool by_signs_of_magnitudes(Branch& branch, const Target& target);
[[nodiscard]] bool by_cases_of_a_magnitude(Branch& branch, const Target& target);
/// Shows a value of the shape |e| + e or |e| - e not to be negative. Throws Unknown if it cannot.
[[nodiscard]] Fact magnitude_bound(Branch& branch, const Expression& value);

// cases.cpp
using Continuation = std::function<bool(Branch&)>;
/// The cases that a value is negative, and that it is not.
[[nodiscard]] bool split_in_two(Branch& branch, const Expression& value, const Continuation& go_on);
[[nodiscard]] bool split_in_three(Branch& branch, const Expression& value, const Continuation& go_on);
[[nodiscard]] bool split_choice(Branch& branch, std::size_t number, const Continuation& go_on);
/// Splits on an `or` or a `!=` among the facts.
[[nodiscard]] bool split_a_fact(Branch& branch, const Continuation& go_on);
[[nodiscard]] bool by_cases_of_a_fact(Branch& branch, const Target& target);
[[nodiscard]] bool by_cases_of_a_mass(Branch& branch, const Target& target);

}  // namespace boltzcheck::prover
