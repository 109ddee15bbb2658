#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/number/rational.hpp"
#include "kernel/algebra/room.hpp"

// Last, because it defines `ulong` and `slong` as macros. So only packed_terms.hpp includes this one.
#include <flint/fmpz.h>

namespace boltzcheck {

/// An integer of FLINT's.
class Integer {
public:
    Integer() = default;
    explicit Integer(const Rational& value);
    Integer(Integer&& other) noexcept : value_(other.value_) { other.value_ = 0; }
    Integer& operator=(Integer&& other) noexcept {
        fmpz_swap(&value_, &other.value_);
        return *this;
    }
    ~Integer() { fmpz_clear(&value_); }

    [[nodiscard]] fmpz* get() { return &value_; }
    [[nodiscard]] const fmpz* get() const { return &value_; }

private:
    fmpz value_ = 0;
};

[[nodiscard]] Rational to_rational(const fmpz* value);

/// Throws LimitReached if a degree would be too high.
void check_degree(double degree);

struct Exponent {
    std::size_t variable;
    ulong power;
    friend bool operator==(const Exponent&, const Exponent&) = default;
};

/// By rising variable. Those that are 0 are left out: a law has many variables, and each term few of them.
using Exponents = std::span<const Exponent>;

/// A polynomial in numbered variables, as its terms in falling lexicographic order.
class Terms {
public:
    explicit Terms(std::size_t variables) : degrees_(variables) {}

    [[nodiscard]] std::size_t width() const { return degrees_.size(); }
    [[nodiscard]] std::size_t size() const { return coefficients_.size(); }
    /// At least the degree in each variable.
    [[nodiscard]] const std::vector<ulong>& degrees() const { return degrees_; }
    [[nodiscard]] const fmpz* coefficient(std::size_t term) const { return coefficients_[term].get(); }
    [[nodiscard]] Exponents exponents(std::size_t term) const {
        return Exponents(exponents_).subspan(starts_[term], starts_[term + 1] - starts_[term]);
    }

    /// Unless terms are appended in falling order, `collect` must follow.
    void append(const fmpz* coefficient, Exponents exponents);
    /// Appends each term of `other`, times this one.
    void append_multiple(const fmpz* coefficient, Exponents exponents, const Terms& other);
    /// Sorts the terms, and adds up those that are alike.
    void collect();

    /// The value at one fixed point with large coordinates. Nothing if the degrees are too high to divide.
    [[nodiscard]] std::optional<Integer> fingerprint() const;

    /// For two of one width.
    friend std::strong_ordering compare(const Terms& a, const Terms& b);

private:
    std::vector<ulong> degrees_;
    HeldVector<Integer> coefficients_;
    HeldVector<Exponent> exponents_;
    HeldVector<std::size_t> starts_{0};  ///< Of each term's exponents, and then their end.
};

}  // namespace boltzcheck
