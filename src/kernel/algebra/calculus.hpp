#pragma once

#include <functional>

#include "kernel/algebra/real.hpp"

namespace boltzcheck {

/// A function of one real. It is called with a stand-in for its variable, perhaps more than once, and
/// must keep nothing that it computes from it.
using RealFunction = std::function<Reals(const Real&)>;

/// The limit of each value of `f` at +infinity. Comparisons within `f` take their eventual outcome.
/// Throws Undefined if a value diverges or eventually does not exist, and Unknown if that cannot be told.
[[nodiscard]] Reals limit_at_infinity(const RealFunction& f);
/// The same, for a caller that takes many alike. `length` starts at 1, and keeps how long a series they need.
[[nodiscard]] Reals limit_at_infinity(const RealFunction& f, std::size_t& length);

/// The derivative of each value of `f`. Comparisons within `f` are unknown unless strict at the point.
[[nodiscard]] Reals derivative(const RealFunction& f, const Real& point);

}  // namespace boltzcheck
