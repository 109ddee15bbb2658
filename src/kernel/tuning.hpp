#pragma once

#include <cstddef>

#include "base/number/interval.hpp"
#include "base/support/work.hpp"

/// How hard the kernel tries. These decide what it can tell and at what cost, never what is true.
namespace boltzcheck::tuning {

// Arithmetic and signs.

/// Larger rationals are put off, since an enclosure usually answers the question about them.
inline constexpr std::size_t eager_bits = 4096;
inline constexpr int short_sum = 4;
inline constexpr int short_product = 4;
inline constexpr Precision highest_precision = 1 << 16U;
/// For one normal form, where the caller has set no budget.
inline constexpr Work most_work_for_a_form = 2'000'000'000;
inline constexpr Precision coefficient_precision = 256;
inline constexpr std::ptrdiff_t most_fractions_to_shift = 12;
inline constexpr std::ptrdiff_t most_magnitudes = 8;
inline constexpr std::size_t most_summands_to_scan = 4096;

// Normal forms.

/// Bounds on the product of the sizes of the denominators that a sum is multiplied out with.
inline constexpr double large_product = 1 << 7U;
inline constexpr double small_product = 1 << 6U;
inline constexpr std::size_t few_variables_to_cancel = 2;
inline constexpr std::size_t most_exponentials = 64;
inline constexpr int most_passes_to_simplify = 4;
/// Division and gcd can take time in proportion to the degree, however few the terms.
inline constexpr double highest_degree_to_divide = 4096;
inline constexpr std::size_t most_cached_bytes = std::size_t{128} << 20U;

// Abridged forms.

inline constexpr Work work_for_a_small_form = 30'000;
inline constexpr std::size_t most_terms_of_a_factor = 4;
inline constexpr double most_terms_to_multiply_out = 24;
/// In so few variables, a polynomial stays short whatever is multiplied out.
inline constexpr std::size_t few_variables = 2;
inline constexpr std::size_t deepest_cofactors = 64;
inline constexpr std::size_t most_operands_held = std::size_t{1} << 19U;
inline constexpr Work work_to_normalise_a_fact = 400'000;
inline constexpr std::size_t most_large_facts_to_normalise = 64;
inline constexpr Work work_to_write_out = 2'000'000;

// Limits.

inline constexpr std::size_t longest_series = 32;
/// A normal form may cost far more than a short series does, so it waits until this many terms have failed.
inline constexpr std::size_t length_before_zero_test = 4;
inline constexpr std::size_t least_depth_of_a_summary = 32;
inline constexpr Work most_work_for_a_zero_test = 500'000;

// Models.

/// Up to this many terms, plain arithmetic costs less than setting up an enclosure.
inline constexpr std::size_t tiny_terms = 64;
/// Stages with more terms are put off.
inline constexpr std::size_t most_terms_at_once = std::size_t{1} << 16U;
/// A table this small stays in the processor's cache.
inline constexpr std::size_t cached_units = 14;

// Cases.

inline constexpr std::size_t deepest_guess = 4;
inline constexpr Work least_work_for_a_case = 100;
/// Enough to sort five numbers. Each level may double the fact's length.
inline constexpr std::size_t most_cases_in_a_hint = 10;

}  // namespace boltzcheck::tuning
