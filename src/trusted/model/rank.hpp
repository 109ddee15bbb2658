#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "trusted/model/model.hpp"

namespace boltzcheck {

/// A lower bound on the rank of the Jacobian of the normalised marginal, at the model's parameters: its
/// rank modulo a prime. Nothing unless each e^parameter is rational and no denominator vanishes there.
[[nodiscard]] std::optional<std::size_t> jacobian_rank(const Model& model);

/// The same for the model's top alone, then with each directed layer in turn. The list ends early at a layer
/// where there is no rank. Both throw LimitReached if a matrix would pass `max_jacobian_entries`.
[[nodiscard]] std::vector<std::size_t> jacobian_ranks(const Model& model,
                                                      const std::function<void(double share)>& progress = {});

inline constexpr std::size_t max_jacobian_entries = std::size_t{1} << 24U;

}  // namespace boltzcheck
