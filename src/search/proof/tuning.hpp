#pragma once

#include <cstddef>

#include "trusted/support/work.hpp"

/// Every constant that steers the search for proofs. None bears on what the checker accepts.
namespace boltzcheck::prover::tuning {

// Effort.

/// For a goal whose proof would only simplify something.
inline constexpr Work work_if_not_needed = 150'000;
/// For multiplying out a fact, beyond which it is left aside.
inline constexpr Work work_for_a_fact = 1'000'000;
/// Of so many like steps, only the first is tried out.
inline constexpr std::size_t fewest_steps_to_hurry = 12;
/// How many goals may be open within one another.
inline constexpr int deepest_goal = 22;
/// How many signs may be shown so that one expression is seen to be defined.
inline constexpr int most_side_conditions = 12;
inline constexpr std::size_t deepest_graph = 4096;
inline constexpr std::size_t depth_of_a_long_calculation = 16;
inline constexpr std::size_t few_symbols = 3;
inline constexpr std::size_t many_symbols = 24;
/// A product of two sums of fractions is multiplied out term by term up to this size.
inline constexpr std::size_t most_distributed_terms = 32;

// Sample points.

inline constexpr std::size_t sample_points = 40;
/// The facts pass for contradictory if this many starts fail before any succeeds.
inline constexpr std::size_t most_failed_starts = 8;
inline constexpr int moves_per_start = 40;
inline constexpr int draws_per_move = 8;
/// Numbers are drawn below 2 to this power.
inline constexpr int largest_scale = 4;
inline constexpr double blur_of_a_root = 0x1p-30;
/// One nonnegative number in so many is drawn as 0.
inline constexpr unsigned zero_odds = 6;

// Linear programmes.

/// Beyond this many terms, only the multiples that cancel a term outright are tried.
inline constexpr std::size_t most_rows_for_products = 120;
inline constexpr std::size_t most_columns_for_exact_pivots = 100;
inline constexpr std::size_t most_columns = 6000;
inline constexpr std::size_t most_columns_with_products = 1500;
inline constexpr std::size_t most_facts_to_multiply = 48;
inline constexpr std::size_t most_facts_to_multiply_freely = 10;
inline constexpr std::size_t most_terms_to_multiply = 16;

// Algebra.

inline constexpr std::size_t most_terms_to_factor = 600;
inline constexpr std::size_t most_degree_to_factor = 64;
inline constexpr std::size_t most_parts = 300;
/// The largest whole multiple of a log that is turned into a power.
inline constexpr int most_exponent = 24;

// Calculus.

/// Points on each half of a line, at which a function of one variable is looked at.
inline constexpr int grid_points = 96;
inline constexpr std::size_t most_symbols_to_vary = 8;
inline constexpr int compass_rounds = 200;
inline constexpr std::size_t most_sides_of_a_box = 4;
/// How often a side of a box may be halved.
inline constexpr int most_halvings = 22;
inline constexpr Work work_for_a_bound = 200'000;

// Cases.

inline constexpr int most_ties = 3;
inline constexpr std::size_t most_entries_to_eliminate = 16;

inline constexpr std::size_t most_magnitudes_to_split = 8;
inline constexpr std::size_t most_masses_to_split = 4;
/// How many of the latest facts are each tried as the one to contradict.
inline constexpr std::size_t most_facts_to_deny = 4;

}  // namespace boltzcheck::prover::tuning
