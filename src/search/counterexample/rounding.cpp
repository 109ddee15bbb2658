#include "search/counterexample/rounding.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/counterexample/tuning.hpp"

namespace boltzcheck::counterexample {
namespace {

Rational ceiling(const Rational& x) { return -floor(-x); }

/// By continued fractions, for 0 < low <= high. `is_leading` holds until the first term that is not 0.
Rational simplest_between(const Rational& low, const Rational& high, bool is_leading) {
    charge(8);
    Rational integer = ceiling(low);
    if (integer > high) {
        const Rational whole = floor(low);
        return whole + inverse(simplest_between(inverse(high - whole), inverse(low - whole),
                                                is_leading && whole.is_zero()));
    }
    for (Rational unit = 10; is_leading && ceiling(low / unit) * unit <= high; unit *= 10)
        integer = ceiling(low / unit) * unit;
    return integer;
}

Rational fraction_near(const Real& number) {
    return number.plain() != nullptr ? *number.plain() : Rational::from_double(estimate(number));
}

/// With the greatest weight of each distribution made 1.
Point rescaled(Point point) {
    for (Entry& entry : point) {
        if (!entry.domain || !is_distribution(*entry.domain)) continue;
        const Rational greatest = fraction_near(std::ranges::max(entry.numbers, {}, fraction_near));
        for (Real& weight : entry.numbers) weight /= greatest;
    }
    return point;
}

bool may_vanish(const Entry& entry) {
    if (entry.domain != Domain::distribution)
        return entry.domain == Domain::real || entry.domain == Domain::nonnegative;
    return std::ranges::count_if(entry.numbers, [](const Real& x) { return !x.is_plain_zero(); }) > 1;
}

/// About how many bits it takes to write down.
std::size_t complexity(const Point& point) {
    constexpr std::size_t bits_of_a_letter = 4;
    std::size_t bits = 0;
    for (const Entry& entry : point) {
        if (!entry.domain) continue;
        for (const Real& number : entry.values()) {
            const Rational* plain = number.plain();
            bits += plain != nullptr ? 2 * plain->bits() + (plain->sign() < 0 ? 1 : 0)
                                     : 2 * bits_of_a_letter * to_expression(number).value_or("").size();
        }
    }
    return bits;
}

/// Simpler values for one number, the simplest first.
std::vector<Point> variants(const Point& point, Place place) {
    const Entry& entry = point[place.entry];
    const Rational x = fraction_near(at(point, place));
    std::vector<Point> points;
    if (may_vanish(entry)) points.push_back(with(point, place, 0));
    if (entry.domain == Domain::fraction) {
        points.push_back(with(point, place, Rational(1, 2)));
    } else {
        points.push_back(with(point, place, 1));
        if (x < 0) points.push_back(with(point, place, -1));
    }
    // Some way back towards 1, from a number that is huge or tiny.
    const Rational size = entry.domain == Domain::fraction ? std::min(x, 1 - x) : abs(x);
    const auto bits = static_cast<std::int64_t>(size.numerator().bits()) -
                      static_cast<std::int64_t>(size.denominator().bits());
    const std::int64_t decades = bits * 3 / 10;
    for (const std::int64_t nearer : {decades / 2, decades * 3 / 4, decades * 7 / 8, decades}) {
        if (nearer == 0) continue;
        const Rational power = pow(Rational(10), nearer);
        points.push_back(with(point, place, x < 0 ? -power : size == x ? power : 1 - power));
    }
    for (const int digits : tuning::digits) points.push_back(rounded(point, place, digits));
    return points;
}

}  // namespace

Rational simplest_near(const Rational& x, int digits) {
    if (x.sign() <= 0) return x.is_zero() ? x : -simplest_near(-x, digits);
    const Rational error = x / (2 * pow(Rational(10), digits));
    return simplest_between(x - error, x + error, true);
}

Point rounded(Point point, Place place, int digits) {
    const Rational x = fraction_near(at(point, place));
    const bool is_near_one = point[place.entry].domain == Domain::fraction && 2 * x > 1;
    return with(std::move(point), place,
                is_near_one ? 1 - simplest_near(1 - x, digits) : simplest_near(x, digits));
}

Point rounded(Point point, int digits) {
    point = rescaled(std::move(point));
    for (const Place place : free_places(point)) point = rounded(std::move(point), place, digits);
    return point;
}

Point flushed(Point point, int digits) {
    const Rational least = pow(Rational(10), -digits) / 2;
    point = rescaled(std::move(point));
    for (const Place place : free_places(point)) {
        if (may_vanish(point[place.entry]) && abs(fraction_near(at(point, place))) < least)
            point = with(std::move(point), place, 0);
    }
    return point;
}

void simplify(Point& point, const Mend& mend, const std::function<bool(const Point&)>& accept) {
    std::size_t bits = complexity(point);
    const auto improves = [&](Point candidate) {
        if (complexity(candidate) >= bits) return false;
        std::optional<Point> mended = mend(std::move(candidate));
        const std::size_t fewer = mended ? complexity(*mended) : bits;
        if (fewer >= bits || !accept(*mended)) return false;
        point = std::move(*mended);
        bits = fewer;
        return true;
    };
    for (std::size_t before = bits + 1; bits < before;) {
        before = bits;
        for (const int digits : tuning::digits) {
            if (improves(rounded(point, digits))) break;
        }
        for (const Place place : free_places(point)) {
            for (Point& variant : variants(rescaled(point), place)) {
                if (improves(std::move(variant))) break;
            }
        }
    }
}

}  // namespace boltzcheck::counterexample
