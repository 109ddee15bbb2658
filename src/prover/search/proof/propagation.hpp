#pragma once

#include <optional>

#include "kernel/logic/check.hpp"

namespace boltzcheck::prover {

/// Unit propagation: takes each `or` of which the known signs leave one side, until one has no side left.
/// It reads no expression, so its cost is linear in the facts, however large they are.
[[nodiscard]] std::optional<Proof> by_propagation(const Goal& goal);

}  // namespace boltzcheck::prover
