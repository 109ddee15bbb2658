#pragma once

#include <cstddef>
#include <string_view>

#include "numerics/factors.hpp"
#include "numerics/scaled.hpp"

namespace boltzcheck::numerics {

/// Sums of shares, laid out as the parameters are. Each is below 4 and is held in fixed point, where adding
/// is exact: so it is the same in whatever order threads contribute. A term loses less than 2^-120.
class MomentSums {
public:
    MomentSums(std::size_t bits, std::size_t units);

    void add(std::size_t row, std::size_t column, double term) { sums_.rows[row][column] += fixed(term); }
    /// A state's share, times the chance of each unit whose odds are in `x`, as a Walker gives them.
    void add_state(std::string_view state, Scaled share, const std::vector<Scaled>& x);
    void add(const MomentSums& other);

    /// Each sum over `whole`, which is in [1, 2). `error` is that of such a quotient, apart from terms that
    /// change it by at most `slack` together.
    [[nodiscard]] Factors<Interval> enclosures(Scaled whole, double error, double slack) const;

    /// What `enclosures` adds to the error.
    static constexpr double own_error = 0x1p-52;

private:
    __extension__ using Fixed = unsigned __int128;
    static constexpr int fraction_bits = 120;
    static constexpr double unit_count = 0x1p120;

    static Fixed fixed(double term) { return static_cast<Fixed>(term * unit_count); }

    Factors<Fixed> sums_;
};

}  // namespace boltzcheck::numerics
