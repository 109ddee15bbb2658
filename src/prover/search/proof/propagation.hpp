#pragma once

#include <optional>

#include "kernel/logic/check.hpp"

namespace boltzcheck::prover {

/// Unit propagation: takes each `or` of which the known signs leave one side, until one has no side left.
/// It tries no sample point and solves no programme, so it is cheap however many facts there are.
[[nodiscard]] std::optional<Proof> by_propagation(const Goal& goal);

}  // namespace boltzcheck::prover
