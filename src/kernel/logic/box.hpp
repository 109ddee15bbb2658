#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "kernel/algebra/node.hpp"

namespace boltzcheck {

/// Encloses an expression while some variables range over a box, and all others over their domains.
class BoxFunction {
public:
    /// Closed. An end may be infinite.
    struct Side {
        double lo;
        double hi;
        [[nodiscard]] double middle() const { return lo / 2 + hi / 2; }
    };
    using Box = std::vector<Side>;

    /// Each variable is a symbol, or an entry of a distribution. An order above 1 needs just one variable.
    BoxFunction(const Real& expression, const Reals& variables, std::size_t order = 1);

    /// Holds its value at each point of the box where it is defined.
    [[nodiscard]] Interval naive(const Box& box) const;
    /// The same by the mean value theorem, which is far tighter on a small box. It is the whole line unless
    /// the box is finite, and the expression is defined on all of it.
    [[nodiscard]] Interval centred(const Box& box) const;
    /// The same by Taylor's theorem, for an order above 1. The expression must also have no kink there.
    [[nodiscard]] Interval taylor(const Side& side) const;
    /// Whether `naive`, or the form of its order, shows that it has none of these signs.
    [[nodiscard]] bool excludes(const Box& box, Signs signs) const;

private:
    std::size_t compile(const Real& a, std::map<const Node*, std::size_t>& places);
    [[nodiscard]] std::vector<Interval> values(const Box& box) const;
    /// So many Taylor coefficients, two or more, at any point of `x`. Nothing if one may not exist.
    [[nodiscard]] std::optional<std::vector<Interval>> series(const Interval& x, std::size_t length) const;
    /// The higher the order, the more digits may cancel.
    [[nodiscard]] Precision precision() const {
        return base_precision + 8 * static_cast<Precision>(order_ - 1);
    }

    enum class Kind { fixed, variable, sum, product, power, exp, log, abs };
    struct Line {
        Kind kind;
        std::size_t first = 0;  ///< An earlier line, or a variable's place in the box.
        std::size_t second = 0;
        std::int64_t exponent = 0;
        Interval range{};  ///< Of what is fixed.
    };

    /// Of an operation that holds symbols.
    [[nodiscard]] static Kind kind_of(const Operation& step);
    /// The derivative of the line at `place` in its first operand.
    [[nodiscard]] static Interval partial(const Line& line, const std::vector<Interval>& values,
                                          std::size_t place);

    std::size_t order_;
    std::vector<Line> lines_;  ///< The variables come first.
    std::size_t result_;
};

}  // namespace boltzcheck
