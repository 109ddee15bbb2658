#include "algebra/scale.hpp"

#include "support/error.hpp"
#include "support/work.hpp"

namespace boltzcheck {

Scale operator*(const Scale& a, const Scale& b) {
    return {a.rate + b.rate, a.power + b.power, a.log_power + b.log_power};
}

Scale pow(const Scale& a, const Rational& exponent) {
    return {a.rate * exponent, a.power * exponent, a.log_power * exponent};
}

std::partial_ordering compare(const Scale& a, const Scale& b) {
    if (a.rate.plain() != nullptr && b.rate.plain() != nullptr) {
        if (*a.rate.plain() != *b.rate.plain()) return *a.rate.plain() <=> *b.rate.plain();
    } else if (const Signs signs = sign(a.rate - b.rate); signs != Signs::zero) {
        if (!is_strict(signs)) return std::partial_ordering::unordered;
        return signs == Signs::positive ? std::partial_ordering::greater : std::partial_ordering::less;
    }
    return a.power != b.power ? a.power <=> b.power : a.log_power <=> b.log_power;
}

Scale upper_bound(const Scale& a, const Scale& b) {
    const std::partial_ordering order = compare(a, b);
    if (order != std::partial_ordering::unordered) return std::is_lt(order) ? b : a;
    // For positive s and t, st / (s + t) is below both.
    if (sign(a.rate) == Signs::negative && sign(b.rate) == Signs::negative) {
        return {a.rate * b.rate / (a.rate + b.rate)};
    }
    throw Unknown("in a limit, the rate of an exponential has no known sign");
}

}  // namespace boltzcheck
