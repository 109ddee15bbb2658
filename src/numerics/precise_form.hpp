#pragma once

#include <cstddef>
#include <optional>

#include "numerics/factors.hpp"
#include "trusted/algebra/real.hpp"
#include "trusted/number/interval.hpp"

namespace boltzcheck::numerics {

/// Roughly the time that one core takes for a factor of a weight, when results are to have `bits` bits.
[[nodiscard]] double seconds_per_precise_term(long bits);

/// The weights of an RBM's states in interval arithmetic: what ProductForm does, at any precision and for
/// parameters of any size, and thousands of times more slowly.
class PreciseForm {
public:
    /// The log of a weight is enclosed to a small part of 2^-bits.
    PreciseForm(const Factors<const Real*>& parameters, long bits);

    /// e^parameter. Ends may have overflowed to 0 or infinity.
    [[nodiscard]] const Factors<Interval>& exponentials() const { return exponentials_; }

    class Sweep {
    public:
        explicit Sweep(const PreciseForm& form);

        [[nodiscard]] Interval log_weight(std::string_view state);
        [[nodiscard]] Interval weight(std::size_t state);

    private:
        std::size_t bits_;
        Walker<Interval> products_;
        std::optional<Walker<Interval, std::plus<>>> sums_;
    };

private:
    Factors<Interval> exponentials_;
    /// Kept only if a weight could leave MPFR's range. Its log is then a sum of logs, one for each unit.
    std::optional<Factors<Interval>> parameters_;
};

/// The log of a sum of numbers that are known by their logs, however large those are.
class LogSum {
public:
    void add(const Interval& logarithm);
    /// Nothing if there are no terms.
    [[nodiscard]] std::optional<Interval> logarithm() const;

private:
    std::optional<Interval> shift_;  ///< A point, at or above the log of every term.
    Interval sum_;                   ///< Of the terms, over e^shift.
};

}  // namespace boltzcheck::numerics
