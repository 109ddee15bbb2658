#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/units.hpp"
#include "numerics/distribution.hpp"

namespace boltzcheck {

struct DistributionOptions {
    /// The model's number of visible units, if it is known. Any other width is refused.
    std::optional<std::size_t> width{};
    Units units = Units::binary;
};

struct DistributionFile {
    Distribution distribution;
    /// The number of rows of data, repeats included. Nothing for a target.
    std::optional<std::size_t> samples{};
    /// What was skipped or assumed, for the user to see: printable phrases without a final stop.
    std::vector<std::string> notes{};
};

// Each reads .npy or text, told apart by content, and throws InputError. `file` is for messages.

/// A sample a row, as columns or as one string of bits.
[[nodiscard]] DistributionFile read_data(const std::string& path, const DistributionOptions& options = {});
[[nodiscard]] DistributionFile parse_data(std::string_view bytes, const std::string& file,
                                          const DistributionOptions& options = {});

/// Rows of bits and a mass, or a bare column of 2^n masses.
[[nodiscard]] DistributionFile read_target(const std::string& path, const DistributionOptions& options = {});
[[nodiscard]] DistributionFile parse_target(std::string_view bytes, const std::string& file,
                                            const DistributionOptions& options = {});

}  // namespace boltzcheck
