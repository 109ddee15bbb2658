#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "base/number/gmp_fraction.hpp"
#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/tuning.hpp"

// After the others, for FLINT's macros.
#include "kernel/algebra/terms.hpp"

namespace boltzcheck {
namespace {

constexpr double max_degree = 1e15;

/// The first variable whose powers differ decides.
std::strong_ordering compare(Exponents a, Exponents b) {
    const auto [x, y] = std::ranges::mismatch(a, b);
    if (x == a.end() || y == b.end()) return a.size() <=> b.size();
    return x->variable != y->variable ? y->variable <=> x->variable : x->power <=> y->power;
}

}  // namespace

Integer::Integer(const Rational& value) {
    if (const auto small = value.to_integer()) {
        fmpz_set_si(&value_, *small);
    } else {
        fmpz_set_mpz(&value_, GmpFraction(value).numerator());
    }
}

Rational to_rational(const fmpz* value) {
    if (fmpz_fits_si(value) != 0) return fmpz_get_si(value);
    GmpFraction result;
    fmpz_get_mpz(result.numerator(), value);
    return Rational::from_gmp(result.get());
}

void check_degree(double degree) {
    if (degree > max_degree) throw LimitReached("a polynomial's degree passes the limit of 10^15");
}

void Terms::append(const fmpz* coefficient, Exponents exponents) {
    charge(1 + exponents.size() / 4 + static_cast<Work>(fmpz_size(coefficient)) / 4);
    require_room();
    fmpz_set(coefficients_.emplace_back().get(), coefficient);
    for (const Exponent& exponent : exponents) {
        if (exponent.power == 0) continue;
        exponents_.push_back(exponent);
        degrees_[exponent.variable] = std::max(degrees_[exponent.variable], exponent.power);
    }
    starts_.push_back(exponents_.size());
}

void Terms::append_multiple(const fmpz* coefficient, Exponents exponents, const Terms& other) {
    for (const auto& [variable, power] : exponents)
        check_degree(static_cast<double>(power + other.degrees_[variable]));
    Integer product;
    std::vector<Exponent> merged;
    for (std::size_t term = 0; term < other.size(); ++term) {
        charge(static_cast<Work>(fmpz_size(coefficient) * fmpz_size(other.coefficient(term))) / 16);
        fmpz_mul(product.get(), coefficient, other.coefficient(term));
        merged.clear();
        auto next = exponents.begin();
        for (Exponent exponent : other.exponents(term)) {
            while (next != exponents.end() && next->variable < exponent.variable) merged.push_back(*next++);
            if (next != exponents.end() && next->variable == exponent.variable)
                exponent.power += next++->power;
            merged.push_back(exponent);
        }
        merged.insert(merged.end(), next, exponents.end());
        append(product.get(), merged);
    }
}

void Terms::collect() {
    charge(size() * static_cast<Work>(std::bit_width(size())) / 8);
    const auto is_higher = [this](std::size_t a, std::size_t b) {
        return std::is_gt(compare(exponents(a), exponents(b)));
    };
    std::vector<std::size_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, is_higher);  // It merges, and the terms come in sorted runs.

    Terms collected(width());
    collected.exponents_.reserve(exponents_.size());
    for (auto first = order.begin(); first != order.end();) {
        fmpz* total = coefficients_[*first].get();
        auto next = std::next(first);
        for (; next != order.end() && !is_higher(*first, *next); ++next)
            fmpz_add(total, total, coefficient(*next));
        if (fmpz_is_zero(total) == 0) collected.append(total, exponents(*first));
        first = next;
    }
    collected.exponents_.shrink_to_fit();
    *this = std::move(collected);
}

std::optional<Integer> Terms::fingerprint() const {
    const auto degree = static_cast<double>(std::ranges::max(degrees_));
    if (degree > tuning::highest_degree_to_divide) return std::nullopt;
    Integer total;
    Integer value;
    Integer factor;
    for (std::size_t term = 0; term < size(); ++term) {
        fmpz_set(value.get(), coefficient(term));
        for (const auto& [variable, power] : exponents(term)) {
            charge(1 + power / 32 + static_cast<Work>(fmpz_size(value.get())) / 4);
            fmpz_set_ui(factor.get(), 101 + (variable + 1) * (variable + 1) * 7919 % 911);
            fmpz_pow_ui(factor.get(), factor.get(), power);
            fmpz_mul(value.get(), value.get(), factor.get());
        }
        fmpz_add(total.get(), total.get(), value.get());
    }
    return total;
}

std::strong_ordering compare(const Terms& a, const Terms& b) {
    if (a.size() != b.size()) return a.size() <=> b.size();
    charge(1 + a.size() / 8);
    auto order = std::strong_ordering::equal;
    for (std::size_t term = 0; term < a.size() && std::is_eq(order); ++term)
        order = compare(a.exponents(term), b.exponents(term));
    for (std::size_t term = 0; term < a.size() && std::is_eq(order); ++term)
        order = fmpz_cmp(a.coefficient(term), b.coefficient(term)) <=> 0;
    return order;
}

}  // namespace boltzcheck
