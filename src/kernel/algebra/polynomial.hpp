#pragma once

#include <compare>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "kernel/algebra/form.hpp"

namespace boltzcheck {

class Terms;

/// A polynomial with two or more terms, integer coefficients and no factor that is a number or a monomial.
/// Its leading coefficient is positive. FLINT multiplies and divides.
///
/// Each variable is the highest power of a generator that will serve, so e^a + e^(a/2) + 1 is X^2 + X + 1
/// with X = e^(a/2), and a polynomial has just one representation.
class Polynomial {
public:
    Polynomial(Monomial variables, std::unique_ptr<const Terms> terms);
    ~Polynomial();

    [[nodiscard]] const Monomial& variables() const { return variables_; }
    [[nodiscard]] const Terms& numbered() const { return *terms_; }
    /// The number of terms.
    [[nodiscard]] std::size_t size() const;
    /// Each as a coefficient and a monomial.
    [[nodiscard]] std::vector<Form> terms() const;
    [[nodiscard]] bool has_positive_coefficients() const;

    const bool kinked;                   ///< Whether one of its variables is.
    mutable std::optional<Signs> signs;  ///< Cached by `sign`.
    mutable std::shared_ptr<const Fingerprint> fingerprint;

private:
    Monomial variables_;
    std::unique_ptr<const Terms> terms_;
};

[[nodiscard]] std::strong_ordering compare(const Polynomial& a, const Polynomial& b);

/// The sum of forms that have integer coefficients and no negative exponent. It is multiplied out, but for
/// those factors with a negative exponent in `below` that are found to divide it, and so will cancel.
[[nodiscard]] Form expand(const std::vector<Form>& summands, const HeldVector<Factor>& below = {});

// Each result below has at most one factor.

/// a / b, if that is found to be a polynomial. It does not try where the degrees are very high.
[[nodiscard]] std::optional<Form> quotient(const Polynomial& a, const Polynomial& b);

/// A common divisor: the greatest, unless the degrees are very high.
[[nodiscard]] Form common_divisor(const Polynomial& a, const Polynomial& b);

/// Which side of 1 a positive number lies on.
enum class SideOfOne { either, above_one, below_one };

/// The polynomial with 1 + X in place of each variable X above 1, and 1 / (1 + X) in place of each one
/// below, times the powers of 1 + X that clear those denominators.
[[nodiscard]] Form shifted(const Polynomial& a, const std::vector<SideOfOne>& sides);

}  // namespace boltzcheck
