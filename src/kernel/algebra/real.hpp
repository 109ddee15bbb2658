#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/number/interval.hpp"
#include "base/number/rational.hpp"
#include "base/number/signs.hpp"

namespace boltzcheck {

class Node;

/// An exact real number, or a function of symbols that is defined wherever they range.
///
/// Rationals of modest size are computed at once. Anything else is a record of how it was made, which is
/// enclosed or brought to normal form only when a question is asked. Answers are cached in that record, so
/// a Real that is not a plain rational is used by one thread at a time, and is never made static.
///
/// Division and `log` show that their value exists before they return. They throw Undefined if it does
/// not, and Unknown if they cannot tell.
class Real {
public:
    Real() = default;
    template <std::integral T>
    Real(T value) : rational_(value) {}
    Real(Rational value) : rational_(std::move(value)) {}
    explicit Real(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

    /// The value, if it is held as a plain rational. `to_rational` looks harder.
    [[nodiscard]] const Rational* plain() const { return node_ ? nullptr : &rational_; }
    /// Whether it is plainly 0. `sign` looks harder.
    [[nodiscard]] bool is_plain_zero() const { return !node_ && rational_.is_zero(); }
    /// Whether it is one number: free of symbols, and of the variables of limits and derivatives.
    [[nodiscard]] bool is_constant() const;

    [[nodiscard]] const std::shared_ptr<const Node>& node() const { return node_; }

private:
    Rational rational_;
    std::shared_ptr<const Node> node_;
};

using Reals = std::vector<Real>;

Real operator-(const Real& a);
Real operator+(const Real& a, const Real& b);
Real operator-(const Real& a, const Real& b);
Real operator*(const Real& a, const Real& b);
Real operator/(const Real& a, const Real& b);
inline Real& operator+=(Real& a, const Real& b) { return a = a + b; }
inline Real& operator-=(Real& a, const Real& b) { return a = a - b; }
inline Real& operator*=(Real& a, const Real& b) { return a = a * b; }
inline Real& operator/=(Real& a, const Real& b) { return a = a / b; }

[[nodiscard]] Real inverse(const Real& a);
[[nodiscard]] Real exp(const Real& a);
[[nodiscard]] Real log(const Real& a);
[[nodiscard]] Real abs(const Real& a);
[[nodiscard]] Real max(const Real& a, const Real& b);
/// For an integer exponent (0^0 is 1), or a positive base.
[[nodiscard]] Real pow(const Real& base, const Real& exponent);

/// The signs that `a` takes as its symbols range. Cheap tests come first, and it stops once it is known
/// whether the sign is among those `asked` about; by default, once the sign is settled.
[[nodiscard]] Signs sign(const Real& a, std::optional<Signs> asked = std::nullopt);

[[nodiscard]] Truth less(const Real& a, const Real& b);
[[nodiscard]] Truth equal(const Real& a, const Real& b);

/// The value, if its normal form is a rational.
[[nodiscard]] std::optional<Rational> to_rational(const Real& a);

/// False only if it is shown not to be one.
[[nodiscard]] bool may_be_integer(const Real& a);

/// Encloses a constant, working with `precision` bits. Cancellation can make the result wider than that.
[[nodiscard]] Interval enclose(const Real& a, Precision precision);

/// A calculation of several numbers that is best done as a whole, such as a deep network's marginal.
class Batch {
public:
    /// Its operands are constants or hold symbols. None varies with a limit or a derivative.
    explicit Batch(bool of_constants = true) : is_constant(of_constants) {}
    virtual ~Batch() = default;
    /// For constants: an enclosure of each, working with about `precision` bits.
    [[nodiscard]] virtual std::vector<Interval> enclose(Precision precision) const = 0;
    /// Each, by plain arithmetic on Reals. It may throw Unknown if there is no such route.
    [[nodiscard]] virtual Reals expand() const = 0;

    const bool is_constant;
};

/// The `count` results of `batch`, each with a sign among `known`. Nothing is computed until one is needed.
[[nodiscard]] Reals deferred(std::shared_ptr<const Batch> batch, std::size_t count, Signs known = Signs::any);

}  // namespace boltzcheck
