#include "base/number/rational.hpp"

#include <mpfr.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <boost/multiprecision/gmp.hpp>
#include <cmath>
#include <numeric>

#include "base/support/error.hpp"
#include "base/support/work.hpp"

namespace boltzcheck {
namespace {

namespace mp = boost::multiprecision;

// Expression templates would keep references to temporaries.
using BigInteger = mp::number<mp::gmp_int, mp::et_off>;
using BigFraction = mp::number<mp::gmp_rational, mp::et_off>;

/// GMP aborts on sizes that it cannot handle, so they are refused before it sees them.
void pay_for_bits(double bits) {
    if (bits > static_cast<double>(Rational::max_bits)) {
        throw LimitReached("a number would pass the limit of " + std::to_string(Rational::max_bits) +
                           " bits");
    }
    const double words = bits / 64;
    charge(static_cast<Work>(6 + words * (1 + std::sqrt(words) / 8)));
}

void pay_for(const Rational& a, const Rational& b) { pay_for_bits(static_cast<double>(a.bits() + b.bits())); }

bool is_digits(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

/// Base 10 is explicit: left to itself, GMP reads "010" as 8.
Rational from_digits(const std::string& digits) {
    constexpr std::size_t digits_in_a_word = 18;
    if (digits.size() <= digits_in_a_word) return std::stoll(digits);
    pay_for_bits(static_cast<double>(digits.size()) * std::log2(10.0));
    BigInteger value;
    mpz_set_str(value.backend().data(), digits.c_str(), 10);
    return Rational::from_gmp(value.backend().data());
}

int take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative ? -1 : 1;
}

std::optional<Rational> parse_decimal(std::string_view text) {
    const int sign = take_sign(text);
    Rational exponent;
    if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
        std::string_view tail = text.substr(mark + 1);
        const int exponent_sign = take_sign(tail);
        if (tail.empty() || !is_digits(tail)) return std::nullopt;
        exponent = from_digits(std::string(tail)) * exponent_sign;
        text = text.substr(0, mark);
    }
    std::string digits(text);
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        exponent -= digits.size() - point;
    }
    if (digits.empty() || !is_digits(digits)) return std::nullopt;
    const Rational mantissa = from_digits(digits) * sign;
    if (mantissa.is_zero()) return Rational();
    return mantissa * pow(Rational(10), exponent.to_integer().value_or(Rational::max_bits));
}

}  // namespace

struct Rational::Big {
    BigFraction value;

    [[nodiscard]] mpz_srcptr top() const { return mpq_numref(value.backend().data()); }
    [[nodiscard]] mpz_srcptr bottom() const { return mpq_denref(value.backend().data()); }
    [[nodiscard]] mpz_ptr top() { return mpq_numref(value.backend().data()); }
    [[nodiscard]] mpz_ptr bottom() { return mpq_denref(value.backend().data()); }
};

struct Rational::SharedBig : Big {
    mutable std::atomic<std::size_t> owners = 1;
};

/// Any rational, for GMP to read. It must not outlive that rational.
class Rational::AsBig {
public:
    explicit AsBig(const Rational& a) : big_(a.is_big() ? &a.big() : &own_.emplace()) {
        if (own_) a.to_gmp(own_->value.backend().data());
    }
    AsBig(const AsBig&) = delete;
    AsBig& operator=(const AsBig&) = delete;

    const Big* operator->() const { return big_; }

private:
    std::optional<Big> own_;
    const Big* big_;
};

Rational Rational::holding(Big value) {
    Rational result;
    const Big* shared = new SharedBig{std::move(value)};
    result.numerator_ = reinterpret_cast<std::intptr_t>(shared);
    result.denominator_ = 0;
    return result;
}

const Rational::Big& Rational::big() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): `holding` stored it.
    return *reinterpret_cast<const Big*>(static_cast<std::intptr_t>(numerator_));
}

void Rational::retain() const { ++static_cast<const SharedBig&>(big()).owners; }

void Rational::release() const {
    const auto& shared = static_cast<const SharedBig&>(big());
    if (--shared.owners == 0) delete &shared;
}

Rational::Rational(std::int64_t numerator, std::int64_t denominator)
    : Rational(Rational(numerator) / Rational(denominator)) {}

/// The arguments are coprime and the denominator is positive.
Rational Rational::reduced(Wide numerator, Wide denominator) {
    if (numerator <= small_limit && numerator >= -small_limit && denominator <= small_limit) {
        Rational result;
        result.numerator_ = static_cast<std::int64_t>(numerator);
        result.denominator_ = static_cast<std::int64_t>(denominator);
        return result;
    }
    const auto assign = [](mpz_ptr target, Wide value) {
        mpz_set_si(target, static_cast<std::int64_t>(value >> 64U));
        mpz_mul_2exp(target, target, 64);
        mpz_add_ui(target, target, static_cast<std::uint64_t>(value));
    };
    charge(4);
    Big big;
    assign(big.top(), numerator);
    assign(big.bottom(), denominator);
    return holding(std::move(big));
}

Rational Rational::from_big(Big value) {
    constexpr std::size_t small_bits = 62;
    if (mpz_sizeinbase(value.top(), 2) <= small_bits && mpz_sizeinbase(value.bottom(), 2) <= small_bits) {
        return reduced(mpz_get_si(value.top()), mpz_get_si(value.bottom()));
    }
    return holding(std::move(value));
}

Rational Rational::from_double(double value) {
    if (!std::isfinite(value)) throw Undefined("a number is not finite");
    // From its bits: where the processor flushes subnormal numbers, mpq_set_d takes them for 0.
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t biased_exponent = bits >> 52U & 0x7ffU;
    const std::uint64_t leading_one = biased_exponent == 0 ? 0 : std::uint64_t{1} << 52U;
    const auto mantissa = static_cast<long>(leading_one | (bits & ((std::uint64_t{1} << 52U) - 1)));
    const long exponent = std::max(static_cast<long>(biased_exponent), 1L) - 1075;
    Big result;
    mpq_ptr exact = result.value.backend().data();
    mpq_set_si(exact, std::signbit(value) ? -mantissa : mantissa, 1);
    (exponent < 0 ? mpq_div_2exp : mpq_mul_2exp)(exact, exact, static_cast<mp_bitcnt_t>(std::abs(exponent)));
    return from_big(std::move(result));
}

std::optional<Rational> Rational::parse(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return parse_decimal(text);
    const auto top = parse_decimal(text.substr(0, slash));
    const auto bottom = parse_decimal(text.substr(slash + 1));
    if (!top || !bottom || bottom->is_zero()) return std::nullopt;
    return *top / *bottom;
}

Rational Rational::from_gmp(mpq_srcptr value) { return from_big({BigFraction(value)}); }

Rational Rational::from_gmp(mpz_srcptr value) {
    Big result;
    mpz_set(result.top(), value);
    return from_big(std::move(result));
}

void Rational::to_gmp(mpq_ptr result) const {
    if (is_big()) {
        mpq_set(result, big().value.backend().data());
    } else {
        mpq_set_si(result, numerator_, static_cast<std::uint64_t>(denominator_));
    }
}

int Rational::big_sign() const { return big().value.sign(); }

bool Rational::is_integer() const {
    return is_big() ? mpz_cmp_ui(big().bottom(), 1) == 0 : denominator_ == 1;
}

double Rational::to_double() const {
    constexpr std::int64_t exact = std::int64_t{1} << 53U;
    if (!is_big() && std::abs(numerator_) <= exact && denominator_ <= exact) {
        return static_cast<double>(numerator_) / static_cast<double>(denominator_);
    }
    MPFR_DECL_INIT(nearest, 53);
    mpfr_set_q(nearest, AsBig(*this)->value.backend().data(), MPFR_RNDN);
    return mpfr_get_d(nearest, MPFR_RNDN);
}

std::string Rational::to_string() const {
    if (is_big()) return big().value.str();
    return std::to_string(numerator_) + (denominator_ == 1 ? "" : "/" + std::to_string(denominator_));
}

std::size_t Rational::bits() const {
    if (is_big()) return mpz_sizeinbase(big().top(), 2) + mpz_sizeinbase(big().bottom(), 2);
    return std::bit_width(static_cast<std::uint64_t>(std::abs(numerator_))) +
           std::bit_width(static_cast<std::uint64_t>(denominator_));
}

Rational Rational::numerator() const { return is_big() ? from_gmp(big().top()) : Rational(numerator_); }

Rational Rational::denominator() const {
    return is_big() ? from_gmp(big().bottom()) : Rational(denominator_);
}

Rational Rational::negative(const Rational& a) {
    if (!a.is_big()) return reduced(-a.numerator_, a.denominator_);
    charge(3 + a.bits() / 512);
    return from_big({-a.big().value});
}

Rational Rational::sum(const Rational& a, const Rational& b) {
    if (a.is_big() || b.is_big()) {
        pay_for(a, b);
        return from_big({AsBig(a)->value + AsBig(b)->value});
    }
    if (a.denominator_ == 1 || b.denominator_ == 1) {
        return reduced(Wide{a.numerator_} * b.denominator_ + Wide{b.numerator_} * a.denominator_,
                       Wide{a.denominator_} * b.denominator_);
    }
    // Only a divisor of both denominators can cancel (Knuth, section 4.5.1).
    const std::int64_t shared = std::gcd(a.denominator_, b.denominator_);
    const Wide top =
        Wide{a.numerator_} * (b.denominator_ / shared) + Wide{b.numerator_} * (a.denominator_ / shared);
    const std::int64_t cancels = std::gcd(static_cast<std::int64_t>(top % shared), shared);
    return reduced(top / cancels, Wide{a.denominator_ / shared} * (b.denominator_ / cancels));
}

Rational Rational::product(const Rational& a, const Rational& b) {
    if (a.is_big() || b.is_big()) {
        pay_for(a, b);
        return from_big({AsBig(a)->value * AsBig(b)->value});
    }
    if (a.denominator_ == 1 && b.denominator_ == 1) return reduced(Wide{a.numerator_} * b.numerator_, 1);
    const std::int64_t first = std::gcd(a.numerator_, b.denominator_);
    const std::int64_t second = std::gcd(b.numerator_, a.denominator_);
    return reduced(Wide{a.numerator_ / first} * (b.numerator_ / second),
                   Wide{a.denominator_ / second} * (b.denominator_ / first));
}

Rational inverse(const Rational& a) {
    if (a.is_zero()) throw Undefined("division by zero");
    if (!a.is_big())
        return Rational::reduced(Rational::Wide{a.sign()} * a.denominator_, std::abs(a.numerator_));
    charge(3 + a.bits() / 512);
    Rational::Big result;
    mpq_inv(result.value.backend().data(), a.big().value.backend().data());
    return Rational::from_big(std::move(result));
}

Rational floor(const Rational& a) {
    if (!a.is_big()) return a.numerator_ / a.denominator_ - (a.numerator_ % a.denominator_ < 0 ? 1 : 0);
    pay_for(a, 0);
    Rational::Big result;
    mpz_fdiv_q(result.top(), a.big().top(), a.big().bottom());
    return Rational::from_big(std::move(result));
}

Rational gcd(const Rational& a, const Rational& b) {
    if (!a.is_big() && !b.is_big()) {
        const std::int64_t shared = std::gcd(a.denominator_, b.denominator_);
        return Rational::reduced(std::gcd(a.numerator_, b.numerator_),
                                 Rational::Wide{a.denominator_ / shared} * b.denominator_);
    }
    pay_for(a, b);
    const Rational::AsBig first(a);
    const Rational::AsBig second(b);
    Rational::Big result;
    mpz_gcd(result.top(), first->top(), second->top());
    mpz_lcm(result.bottom(), first->bottom(), second->bottom());
    return Rational::from_big(std::move(result));
}

std::optional<Rational> exact_root(const Rational& a, std::uint64_t k) {
    if (k == 1 || a.is_zero() || a == 1) return a;
    if (k == 0 || k > a.bits() || a.sign() < 0) return std::nullopt;
    pay_for(a, 0);
    const Rational::AsBig value(a);
    Rational::Big root;
    if (mpz_root(root.top(), value->top(), k) == 0 || mpz_root(root.bottom(), value->bottom(), k) == 0) {
        return std::nullopt;
    }
    return Rational::from_big(std::move(root));
}

std::strong_ordering Rational::order(const Rational& a, const Rational& b) {
    if (a.is_big() || b.is_big()) return AsBig(a)->value.compare(AsBig(b)->value) <=> 0;
    return Wide{a.numerator_} * b.denominator_ <=> Wide{b.numerator_} * a.denominator_;
}

Rational pow(const Rational& base, std::int64_t exponent) {
    Rational square = exponent < 0 ? inverse(base) : base;
    const auto bits = static_cast<std::uint64_t>(exponent);
    std::uint64_t count = exponent < 0 ? -bits : bits;
    // A lower estimate of the result's size, so that a hopeless power is refused at once.
    const double least_bits = (static_cast<double>(base.bits()) - 2) * static_cast<double>(count);
    if (least_bits > static_cast<double>(Rational::max_bits)) pay_for_bits(least_bits);
    Rational result = 1;
    for (; count > 0; count /= 2) {
        if (count % 2 == 1) result *= square;
        if (count > 1) square *= square;
    }
    return result;
}

}  // namespace boltzcheck
