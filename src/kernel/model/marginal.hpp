#pragma once

#include <cstddef>
#include <vector>

#include "kernel/algebra/real.hpp"
#include "kernel/model/model.hpp"

namespace boltzcheck {

// A law on n units is a table of 2^n masses. Its index reads a vector as a binary number, first unit most
// significant. Parameters may be symbolic. Both functions throw LimitReached if a table would be too large.

/// The law of the visible layer.
[[nodiscard]] Reals marginal(const Model& model);

/// `law` sent down the layers. The map is linear: the entries need not be positive or sum to 1.
[[nodiscard]] Reals push(const Reals& law, const std::vector<Layer>& layers);

/// About how many terms `push` takes. It throws as that does, if the shapes do not fit.
[[nodiscard]] std::size_t terms_to_push(std::size_t masses, const std::vector<Layer>& layers);

}  // namespace boltzcheck
