#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "formats/distribution_file.hpp"
#include "formats/model_file.hpp"

namespace boltzcheck::cli {

// The options that name users' files, shared by the commands that read them.

[[nodiscard]] Option data_option();
[[nodiscard]] Option target_option();
/// MODEL, the flags that name its arrays, and --units; then --data and --target.
[[nodiscard]] std::vector<Option> model_input_options();

/// The file of --data or --target, if there is one. Both at once are an error.
[[nodiscard]] std::optional<DistributionFile> read_distribution(const Arguments& arguments,
                                                                std::optional<std::size_t> width = {});
/// The same, for a command that needs one.
[[nodiscard]] DistributionFile require_distribution(const Arguments& arguments);

struct ModelInputs {
    ModelFile model;
    std::optional<DistributionFile> distribution;  ///< As wide as the model's visible layer.
    Units units = Units::binary;

    /// Those of both files.
    [[nodiscard]] std::vector<std::string> notes() const;
};

/// Reads all that `model_input_options` names. Each file helps to settle what the other leaves open.
/// With `needs_sides`, as for a marginal, a model whose visible side cannot be told is an error.
[[nodiscard]] ModelInputs read_model_inputs(const Arguments& arguments, bool needs_sides = false);

}  // namespace boltzcheck::cli
