#pragma once

#include <vector>

#include "model/model.hpp"

namespace boltzcheck {

// Every model is a top, which is an RBM or a row of independent units, over any number of directed layers.

/// Null for a belief net.
[[nodiscard]] const Rbm* top_rbm(const Model& model);

/// The biases of the units that feed the first directed layer.
[[nodiscard]] const Reals& top_bias(const Model& model);

[[nodiscard]] const std::vector<Layer>& directed_layers(const Model& model);

}  // namespace boltzcheck
