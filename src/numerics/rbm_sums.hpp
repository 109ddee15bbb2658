#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numerics/factors.hpp"
#include "numerics/parallel_sum.hpp"
#include "numerics/scaled.hpp"
#include "numerics/total.hpp"
#include "trusted/model/model.hpp"

namespace boltzcheck::numerics {

/// Vectors of visible units, as `Bits` that someone else holds.
using Vectors = std::vector<std::string_view>;

/// The sums over the states of one RBM with constant parameters. A result asked for to `bits` bits is an
/// interval meant to be at most 2^-bits wide, and holds the true value even where it is wider. It comes
/// from the vector kernel if that one's error bound is small enough, and otherwise from MPFR.
class RbmSums {
public:
    /// The arguments must outlive it. `weights` has a row for each hidden unit.
    RbmSums(const Matrix& weights, const Reals& visible_bias, const Reals& hidden_bias,
            const Progress& progress);

    /// Summed over the smaller side.
    [[nodiscard]] Interval log_partition(long bits);
    /// log(Z p(v)) for each v, fastest in sorted order.
    [[nodiscard]] std::vector<Interval> log_weights(const Vectors& vectors, long bits);
    /// p(v) for every v.
    [[nodiscard]] std::vector<Interval> visible_law(long bits);

    /// As seen from the visible side.
    [[nodiscard]] const Factors<const Real*>& parameters() const { return parameters_; }
    /// Null if a parameter is too large for the kernel.
    [[nodiscard]] const Factors<Scaled>* exponentials();

private:
    [[nodiscard]] Job job(std::string name, std::size_t state_bits, double seconds_per_state,
                          bool charges) const;
    [[nodiscard]] Interval precise_log_partition(bool over_visible, long bits);

    Factors<const Real*> parameters_;
    const Progress* progress_;
    std::optional<std::optional<Factors<Scaled>>> exponentials_;  ///< Empty until it is first needed.
    std::optional<Total> total_;
};

/// Throws LimitReached, with the estimate, if log Z of an RBM of these widths could never be summed.
void require_summable(std::size_t visible, std::size_t hidden);

/// Whether a result with this error is at most 2^-bits wide.
[[nodiscard]] bool suffices(double error, long bits);

}  // namespace boltzcheck::numerics
