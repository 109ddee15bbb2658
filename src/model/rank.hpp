#pragma once

#include <cstddef>
#include <optional>

#include "model/model.hpp"

namespace boltzcheck {

/// A lower bound on the rank of the Jacobian of the normalised marginal, at the model's parameters: its
/// rank modulo a prime. Nothing unless each e^parameter is rational and no denominator vanishes there.
[[nodiscard]] std::optional<std::size_t> jacobian_rank(const Model& model);

}  // namespace boltzcheck
