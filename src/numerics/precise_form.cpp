#include "numerics/precise_form.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numerics/scaled.hpp"

namespace boltzcheck::numerics {
namespace {

/// Enough for the roundings of 2^30 operations on logs as large as 2^30.
constexpr long guard_bits = 64;

/// log(1 + e^x), without overflow.
Interval softplus(const Interval& x) { return ldexp(x + abs(x), -1) + log(1 + exp(-abs(x))); }

}  // namespace

double seconds_per_precise_term(long bits) {
    return 0.45e-6 * std::pow(std::max(1.0, static_cast<double>(bits + guard_bits) / 256), 1.5);
}

PreciseForm::PreciseForm(const Factors<const Real*>& parameters, long bits) {
    const auto enclosed_to = [&](long width_bits) {
        return transformed(parameters, [&](const Real* x) { return enclose_within(*x, width_bits); });
    };
    exponentials_ = enclosed_to(bits + guard_bits);
    // On the log of any weight, and of any product on the way to one.
    Interval bound(exponentials_.units() + 1, base_precision);
    for (auto& row : exponentials_.rows) {
        for (Interval& x : row) {
            bound += abs(x);
            x = exp(x);
        }
    }
    if (bound.hi_double() > largest_scaled_parameter) {
        parameters_ = enclosed_to(bits + guard_bits + mpfr_get_exp(bound.hi_mpfr()));
    }
}

PreciseForm::Sweep::Sweep(const PreciseForm& form)
    : bits_(form.exponentials_.bits()), products_(form.exponentials_) {
    if (form.parameters_) sums_.emplace(*form.parameters_);
}

Interval PreciseForm::Sweep::log_weight(std::string_view state) {
    if (!sums_) return log(weight_of(products_.at(state), Interval(1)));
    const std::vector<Interval>& inputs = sums_->at(state);
    Interval sum = inputs.back();
    for (std::size_t unit = 0; unit + 1 < inputs.size(); ++unit) sum += softplus(inputs[unit]);
    return sum;
}

Interval PreciseForm::Sweep::weight(std::size_t state) {
    const Bits bits = bits_of(state, bits_);
    return sums_ ? exp(log_weight(bits)) : weight_of(products_.at(bits), Interval(1));
}

void LogSum::add(const Interval& logarithm) {
    if (!shift_ || less(logarithm, *shift_) != Truth::yes) {
        Interval shift(floor(logarithm.hi()) + 1, logarithm.precision());
        if (shift_) sum_ *= exp(*shift_ - shift);
        shift_ = std::move(shift);
    }
    sum_ += exp(logarithm - *shift_);
}

std::optional<Interval> LogSum::logarithm() const {
    if (!shift_) return std::nullopt;
    return *shift_ + log(sum_);
}

}  // namespace boltzcheck::numerics
