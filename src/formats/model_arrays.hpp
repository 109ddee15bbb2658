#pragma once

#include <string>
#include <vector>

#include "formats/array.hpp"
#include "formats/model_file.hpp"

namespace boltzcheck {

/// Finds an RBM among a file's arrays: by the user's flags, then by known names, then by shape.
/// Throws InputError, without a place, rather than guess.
[[nodiscard]] ModelFile rbm_from_arrays(const std::vector<StoredArray>& arrays, const ModelOptions& options);

/// An .npz under scikit-learn's names. Each parameter is rounded to a double.
[[nodiscard]] std::string rbm_as_npz(const Rbm& rbm);

}  // namespace boltzcheck
