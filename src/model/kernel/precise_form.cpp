#include "model/kernel/precise_form.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/kernel/scaled.hpp"

namespace boltzcheck::kernel {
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
    Factors<Interval> enclosed =
        transformed(parameters, [&](const Real* x) { return enclose_within(*x, bits + guard_bits); });
    exponentials_ = transformed(enclosed, [](const Interval& x) { return exp(x); });

    // Of the log of any weight, or of any product on the way to one.
    double bound = static_cast<double>(enclosed.units());
    for (const auto& row : enclosed.rows) {
        for (const Interval& x : row) bound += std::max(-x.lo_double(), x.hi_double());
    }
    if (bound > largest_scaled_parameter) parameters_ = std::move(enclosed);
}

PreciseForm::Sweep::Sweep(const PreciseForm& form)
    : bits_(form.exponentials_.bits()), products_(form.exponentials_) {
    if (form.parameters_) sums_.emplace(*form.parameters_);
}

Interval PreciseForm::Sweep::log_weight(const Bits& state) {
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

}  // namespace boltzcheck::kernel
