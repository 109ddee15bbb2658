#pragma once

#include <gmp.h>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace boltzcheck {

/// An exact fraction in lowest terms. Immutable, so copies are cheap and threads may share them.
/// Most are small and live in two machine words; the others are Boost's, over GMP.
/// Operations on large ones charge work, and throw LimitReached before they outgrow `max_bits`.
class Rational {
public:
    static constexpr std::size_t max_bits = std::size_t{1} << 24U;

    Rational() = default;
    template <std::integral T>
    Rational(T value) : numerator_(static_cast<std::int64_t>(value)) {
        if (std::cmp_greater(value, small_limit) || std::cmp_less(value, -small_limit))
            *this = reduced(value, 1);
    }
    Rational(double) = delete;
    Rational(const Rational& other) noexcept
        : numerator_(other.numerator_), denominator_(other.denominator_) {
        if (is_big()) retain();
    }
    Rational(Rational&& other) noexcept { swap(other); }
    Rational& operator=(Rational other) noexcept {
        swap(other);
        return *this;
    }
    ~Rational() {
        if (is_big()) release();
    }
    /// Throws Undefined if the denominator is 0.
    Rational(std::int64_t numerator, std::int64_t denominator);

    /// The exact value of a finite double.
    [[nodiscard]] static Rational from_double(double value);
    /// Reads "12", "-0.5", ".5", "1e-30" or "3/7" exactly. Nothing if `text` is anything else.
    [[nodiscard]] static std::optional<Rational> parse(std::string_view text);
    [[nodiscard]] static Rational from_gmp(mpq_srcptr value);
    [[nodiscard]] static Rational from_gmp(mpz_srcptr value);
    void to_gmp(mpq_ptr result) const;

    [[nodiscard]] int sign() const {
        return is_big() ? big_sign() : numerator_ > 0 ? 1 : numerator_ < 0 ? -1 : 0;
    }
    [[nodiscard]] bool is_zero() const { return numerator_ == 0; }
    [[nodiscard]] bool is_integer() const;
    /// The value, if it is an integer of at most 62 bits.
    [[nodiscard]] std::optional<std::int64_t> to_integer() const {
        return is_word() ? std::optional(numerator_) : std::nullopt;
    }
    /// The nearest double. Not a bound.
    [[nodiscard]] double to_double() const;
    /// "3/7", or "3" for an integer.
    [[nodiscard]] std::string to_string() const;
    /// Of numerator and denominator together.
    [[nodiscard]] std::size_t bits() const;

    [[nodiscard]] Rational numerator() const;
    [[nodiscard]] Rational denominator() const;

    // Most are exponents and indices, so small integers do without a call.
    friend Rational operator-(const Rational& a) { return a.is_word() ? -a.numerator_ : negative(a); }
    friend Rational operator+(const Rational& a, const Rational& b) {
        return a.is_word() && b.is_word() ? a.numerator_ + b.numerator_ : sum(a, b);
    }
    friend Rational operator*(const Rational& a, const Rational& b) {
        std::int64_t whole = 0;
        const bool fits =
            a.is_word() && b.is_word() && !__builtin_mul_overflow(a.numerator_, b.numerator_, &whole);
        return fits ? whole : product(a, b);
    }
    friend Rational inverse(const Rational& a);
    friend Rational floor(const Rational& a);
    /// The largest rational of which both are integer multiples.
    friend Rational gcd(const Rational& a, const Rational& b);
    /// The k-th root of a >= 0, if it is rational.
    friend std::optional<Rational> exact_root(const Rational& a, std::uint64_t k);
    friend bool operator==(const Rational& a, const Rational& b) {
        if (a.is_big() && b.is_big()) return std::is_eq(order(a, b));
        return a.numerator_ == b.numerator_ && a.denominator_ == b.denominator_;
    }
    friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
        return a.is_word() && b.is_word() ? a.numerator_ <=> b.numerator_ : order(a, b);
    }

private:
    struct Big;
    struct SharedBig;
    class AsBig;
    __extension__ using Wide = __int128;
    static constexpr std::int64_t small_limit = (std::int64_t{1} << 62U) - 1;

    [[nodiscard]] bool is_word() const { return denominator_ == 1; }
    [[nodiscard]] bool is_big() const { return denominator_ == 0; }
    [[nodiscard]] int big_sign() const;
    static Rational negative(const Rational& a);
    static Rational sum(const Rational& a, const Rational& b);
    static Rational product(const Rational& a, const Rational& b);
    static std::strong_ordering order(const Rational& a, const Rational& b);
    static Rational reduced(Wide numerator, Wide denominator);
    static Rational from_big(Big value);
    static Rational holding(Big value);
    [[nodiscard]] const Big& big() const;
    void retain() const;
    void release() const;
    void swap(Rational& other) noexcept {
        std::swap(numerator_, other.numerator_);
        std::swap(denominator_, other.denominator_);
    }

    // Proofs hold millions of these, so there is no third word. Exactly when the value does not fit, the
    // denominator is 0 and the numerator is the address of a SharedBig.
    std::int64_t numerator_ = 0;
    std::int64_t denominator_ = 1;
};

inline Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
/// Throws Undefined if b is 0.
inline Rational operator/(const Rational& a, const Rational& b) { return a * inverse(b); }
inline Rational& operator+=(Rational& a, const Rational& b) { return a = a + b; }
inline Rational& operator-=(Rational& a, const Rational& b) { return a = a - b; }
inline Rational& operator*=(Rational& a, const Rational& b) { return a = a * b; }
inline Rational& operator/=(Rational& a, const Rational& b) { return a = a / b; }
[[nodiscard]] inline Rational abs(const Rational& a) { return a.sign() < 0 ? -a : a; }

/// 0^0 is 1.
[[nodiscard]] Rational pow(const Rational& base, std::int64_t exponent);

}  // namespace boltzcheck
