#pragma once

#include <array>
#include <cstddef>

#include "base/number/interval.hpp"
#include "base/support/work.hpp"

// Every constant that steers a search. They decide what is found and at what cost, never what is true.

/// The order in which a claim meets instances and the two searches.
namespace boltzcheck::tuning {

/// Most false claims fall within these, and a true one that can be proved needs no more.
inline constexpr std::size_t rounds_before_proof = 8;
/// One round of each style is run even if that overdraws the budget, provided that each alone fits.
inline constexpr std::size_t guaranteed_rounds = 4;
inline constexpr std::size_t attempts_at_a_symbolic_failure = 32;
/// How much more costly than the rest the first elements may be, when their cost is extrapolated. A
/// variable's first cases are those with the fewest zeros, and cost the most by far.
inline constexpr Work unevenness_of_loops = 3;
inline constexpr Work unevenness_of_cases = 12;
/// For writing a counterexample's sides more briefly.
inline constexpr Work work_to_simplify = 200'000;

}  // namespace boltzcheck::tuning

/// The search for proofs.
namespace boltzcheck::prover::tuning {

// Effort.

/// For a goal whose proof would only simplify something.
inline constexpr Work work_if_not_needed = 150'000;
/// Among more facts than this, a goal is first tried with only the first and the latest, and with little
/// work.
inline constexpr std::size_t many_facts = 64;
inline constexpr std::size_t first_facts = 8;
inline constexpr std::size_t latest_facts = 16;
inline constexpr Work work_with_few_facts = 400'000;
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
/// Fewer are a sign that the facts leave no room to move in.
inline constexpr std::size_t few_sample_points = 8;
/// The facts pass for contradictory if this many starts fail before any succeeds.
inline constexpr std::size_t most_failed_starts = 8;
inline constexpr int moves_per_start = 40;
inline constexpr int draws_per_move = 8;
/// Numbers are drawn below 2 to this power.
inline constexpr int largest_scale = 4;
inline constexpr double blur_of_a_root = 0x1p-30;
/// One nonnegative number in so many is drawn as 0.
inline constexpr unsigned zero_odds = 6;

// Least values.

inline constexpr std::ptrdiff_t starts_of_a_descent = 3;
/// A round moves each symbol once. A short descent only looks for a negative value.
inline constexpr int rounds_of_a_short_descent = 10;
inline constexpr int rounds_of_a_long_descent = 80;
/// A value passes for unbounded beyond this size, or if it still falls so far out.
inline constexpr double largest_bound = 500;
inline constexpr double farthest_least_point = 100;
/// A least value is recognised as a short fraction or a simple constant to this relative error.
inline constexpr double blur_of_a_least_value = 1e-7;
inline constexpr int longest_denominator_of_a_bound = 256;
/// Otherwise it is rounded down by about this share.
inline constexpr double room_below_a_least_value = 0x1p-12;

// Atoms.

inline constexpr std::size_t most_symbols_of_a_graph = 128;
inline constexpr std::size_t most_vertices_of_a_graph = 1500;
inline constexpr std::size_t most_facts_to_rewrite = 24;
/// How many repeated parts may be tried in vain.
inline constexpr std::size_t most_parts_to_try = 6;
inline constexpr std::size_t most_calls_to_name = 16;
/// Up to so many calls of one function, each is compared with every other.
inline constexpr std::size_t most_calls_to_pair_freely = 4;
/// How many symbols the groups of a sum may have in common.
inline constexpr std::size_t most_shared_symbols = 2;
inline constexpr std::size_t most_symbols_to_solve_for = 3;
inline constexpr std::size_t most_units_of_a_law = 6;

// Lemmas that no line names.

/// How far calls are followed into the definitions that they call.
inline constexpr int deepest_call_to_match = 3;
inline constexpr std::size_t most_instances_of_a_lemma = 24;
inline constexpr std::size_t most_needs_of_a_lemma = 64;
inline constexpr std::size_t most_lemmas_to_try = 4;

// Linear programmes.

/// Beyond this many terms, only the multiples that cancel a term outright are tried.
inline constexpr std::size_t most_rows_for_products = 120;
inline constexpr std::size_t most_columns_for_exact_pivots = 100;
inline constexpr std::size_t most_columns = 6000;
inline constexpr std::size_t most_columns_with_products = 1500;
inline constexpr std::size_t most_facts_to_multiply = 48;
inline constexpr std::size_t most_facts_to_multiply_freely = 10;
inline constexpr std::size_t most_terms_to_multiply = 16;

// Semidefinite programmes.

inline constexpr std::size_t most_indeterminates = 8;
inline constexpr double most_monomials = 500;
/// Beyond the target's own degree.
inline constexpr int most_extra_degrees = 2;
/// How many products of inequalities are each given a sum of squares.
inline constexpr std::size_t most_weights_of_squares = 64;
inline constexpr int usual_interior_steps = 12;
inline constexpr int most_interior_steps = 50;
/// A step goes this share of the way to the boundary of the cone, at most.
inline constexpr double step_share = 0.9;
inline constexpr double shortest_step = 1e-3;
/// A step aims at no less than this share of the duality gap, which keeps it near the central path.
inline constexpr double least_centring = 0.1;
inline constexpr double least_duality_gap = 1e-12;
inline constexpr double least_infeasibility = 1e-7;
/// Eigenvalues of the dual count as 0 up to this multiple of the root of the mean gap.
inline constexpr double noise_of_the_dual = 30;
inline constexpr std::array tolerances_of_a_fraction{1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2};
/// A fraction is recognised if one so simple would be so near less often than this.
inline constexpr double chance_of_a_fraction = 0.05;
/// Rounding gives up once the least eigenvalue spans this many steps of the grid.
inline constexpr double finest_grid_for_a_margin = 1e5;

// Algebra.

inline constexpr std::size_t most_terms_to_factor = 600;
inline constexpr std::size_t most_variables_to_factor = 64;
inline constexpr std::size_t most_degree_to_factor = 64;
/// The length of a coefficient times the square of the degree. FLINT's factoring cannot be interrupted.
inline constexpr double most_bits_to_factor = 0x1p21;
/// How much longer than a polynomial's coefficients those of its factors may be.
inline constexpr std::size_t spare_bits_of_a_digit = 12;
inline constexpr std::size_t most_parts = 300;
inline constexpr std::size_t most_terms_to_cover = 128;
inline constexpr std::size_t most_weights_of_logs = 128;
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
inline constexpr std::size_t taylor_order = 10;
/// A margin is tight if it is less than so many times the rounding error, which is some 2^-48 of its terms.
inline constexpr double errors_in_a_tight_margin = 0x1p38;
inline constexpr Work work_for_a_bound = 200'000;

// Cases.

inline constexpr int most_ties = 3;
inline constexpr std::size_t most_entries_to_eliminate = 16;

inline constexpr std::size_t most_magnitudes_to_split = 8;
inline constexpr std::size_t most_masses_to_split = 4;
/// How many of the latest facts are each tried as the one to contradict.
inline constexpr std::size_t most_facts_to_deny = 4;

}  // namespace boltzcheck::prover::tuning

/// The search for counterexamples and instances.
namespace boltzcheck::counterexample::tuning {

// Work. A share is the divisor of a result's budget.

inline constexpr Work survey_share = 64;
inline constexpr Work descents_share = 2;
/// For a claim that expects to be only checked, and so is searched in vain on every run.
inline constexpr Work routine_descents_share = 6;
/// A further divisor for a claim of equations, which descents can only lead into its assumptions.
inline constexpr Work blind_descents_share = 4;
inline constexpr Work instance_share = 8;
inline constexpr Work structured_laws_share = 2;
inline constexpr Work simplifying_share = 8;
/// Of the work that is left. One instance that is hard to settle must not use it all.
inline constexpr Work judging_share = 4;
/// A small claim is done with these in a fraction of its share.
inline constexpr std::size_t most_descents = 160;
/// No descent may take more than the share of one among these.
inline constexpr Work fewest_descents = 2;
/// No descents are made if the budget would not pay for this many gradients.
inline constexpr Work fewest_gradients = 24;
/// A reading is abandoned at this multiple of the mean cost, plus the slack. Exact ties cost the most.
inline constexpr Work costliest_reading = 8;
inline constexpr Work reading_slack = 20'000;
/// After this many near ties that the trusted code found to hold, ties are no longer shown to it.
inline constexpr std::size_t most_false_alarms = 24;

// Readings.

/// A difference is enclosed again, at the higher precision, unless this many of its bits are known.
inline constexpr int wanted_bits = 38;
inline constexpr Precision higher_precision = 256;
/// An enclosure of 0 that is narrower than this is a tie.
inline constexpr double widest_tie = 1e-40;
inline constexpr double least_size = 1e-300;
inline constexpr double greatest_size = 1e300;
inline constexpr std::size_t deepest_condition = 64;

// Starts.

inline constexpr std::size_t survey_starts = 400;
/// A descent sets out from the best of some starts. Too many would always pick a point where the claim is
/// tight.
inline constexpr std::array<std::size_t, 4> tournament_sizes{1, 4, 12, 32};
/// The greatest power of ten in a start's numbers. A repeated entry is drawn more often.
inline constexpr std::array<int, 8> decades{2, 3, 4, 6, 8, 16, 64, 1024};
/// The greatest size of a moderate number.
inline constexpr std::array<int, 6> moderate_sizes{1, 2, 4, 4, 8, 24};
/// Neighbours differ by 10^-k, for k up to this.
inline constexpr int closest_neighbour = 8;
inline constexpr std::size_t most_structured_laws = 1000;
/// In a structured law, a probability or its complement is one in so many.
inline constexpr std::array<int, 8> odds_against{2, 3, 3, 4, 4, 5, 10, 100};

// Descents. Lengths are in a chart's coordinates.

inline constexpr double difference_step = 0x1p-26;
inline constexpr std::size_t most_steps = 60;
inline constexpr std::size_t most_legs = 4;
/// Steps after the margin turns negative. They make room for a simple point.
inline constexpr std::size_t further_steps = 2;
/// A step is first tried at no more than this multiple of the last one's length, or of 1.
inline constexpr double longest_step = 4;
inline constexpr int most_doublings = 12;
inline constexpr int most_backtracks = 10;
/// Armijo's constant, and the share of the predicted gain above which a longer step is tried.
inline constexpr double sufficient_gain = 1e-4;
inline constexpr double ample_gain = 0.6;
/// A leg ends after this many steps in a row that each gain less than this share of the margin.
inline constexpr std::size_t most_slow_steps = 3;
inline constexpr double slow_gain = 1e-4;
/// A margin that has shrunk by this factor is probably on its way to an exact 0.
inline constexpr double vanishing = 1e-13;
/// A step towards a constraint leaves about the inverse of this share of the distance.
inline constexpr double constraint_weight = 32;
inline constexpr int dual_iterations = 200;
/// Above this many coordinates, a descent moves a random choice of them.
inline constexpr std::size_t most_coordinates = 64;

// Equations.

inline constexpr int most_newton_steps = 50;
inline constexpr int newton_backtracks = 6;
/// Steps back onto the equations after a move along them.
inline constexpr int most_corrections = 12;
/// An old Jacobian serves if it leaves this share of the squared residuals.
inline constexpr double chord_share = 1e-3;
/// Residuals, as a share of an equation's terms: one that is good enough, and one that cannot be bettered.
inline constexpr double small_residual = 1e-11;
inline constexpr double least_residual = 1e-14;
/// A column of the Jacobian adds to the rank if this share of it is new.
inline constexpr double independence = 1e-5;

// Rounding.

/// Numbers are rounded to these many digits in turn. 0 allows an error of one half.
inline constexpr std::array<int, 9> digits{0, 1, 2, 3, 4, 6, 8, 11, 14};
/// How many digits are known of a simple root, and of a minimum or a double root.
inline constexpr int root_digits = 12;
inline constexpr int minimum_digits = 6;
/// A fraction is too short for chance if it has fewer bits than this for each digit that agrees.
inline constexpr double bits_for_a_digit = 2.8;
/// A margin may grow by this factor for the sake of a simpler instance.
inline constexpr double margin_slack = 1.05;

/// A result warns if fewer than one start in this many met the assumptions.
inline constexpr std::size_t hardly_any = 20;

}  // namespace boltzcheck::counterexample::tuning
