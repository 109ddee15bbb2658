#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model/kernel/scaled.hpp"

namespace boltzcheck::kernel {

// The vector loops. A block is a table of weights, with a row for each value of a state's middle bits and a
// column for each value of its low bits. Unit j multiplies an entry by 1 + high[j] * middle[j][row] *
// low[j][column].

inline constexpr std::size_t column_bits = 5;
inline constexpr std::size_t block_columns = std::size_t{1} << column_bits;
/// Rows that are held in registers together. A block has a multiple of this many.
inline constexpr std::size_t tile_rows = 4;
/// The most units in a run. Their columns then stay in the first-level cache.
inline constexpr std::size_t longest_run = 112;
/// A steep unit's power of two is clamped to plus or minus this, and the excess is counted apart.
inline constexpr int steep_clamp = 70;

/// Entry i is mantissas[i] * 2^exponents[i]. The exponents are integers, and are absent for tame units.
template <class Double>
struct Numbers {
    Double* mantissas = nullptr;
    Double* exponents = nullptr;
};

/// Units whose factors can be multiplied together before an exponent has to be pulled out.
struct Run {
    std::size_t units = 0;
    Numbers<const double> high;    ///< [unit]
    Numbers<const double> middle;  ///< [row / tile_rows][unit][row % tile_rows]
    Numbers<const double> low;     ///< [unit][column]
};

/// Between calls, each mantissa is in [1, 2).
struct Block {
    std::size_t rows = 0;
    Numbers<double> entries;
};

/// Sets each entry to high * middle * low of a run of one steep unit.
void start_block(const Block& block, const Run& bias);
void multiply_tame(const Block& block, const Run& run);
void multiply_steep(const Block& block, const Run& run);
/// With an error of at most rows + block_columns roundings of a double.
[[nodiscard]] Scaled sum_block(const Block& block);

/// The instruction sets that these loops were compiled for and the processor has, best first.
[[nodiscard]] std::vector<std::string> vector_targets();
/// For tests and benchmarks: uses one of them in the whole process, or the best again after "".
void use_vector_target(const std::string& name);

}  // namespace boltzcheck::kernel
