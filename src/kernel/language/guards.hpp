#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "kernel/algebra/context.hpp"
#include "kernel/language/value.hpp"

namespace boltzcheck {

// All supports at once. A test on whether masses are 0 is not decided: what depends on it is evaluated under
// it as a guard, and then weighed with the guard's indicator. algebra/masses.hpp says why that is sound.

inline constexpr const char* needs_each_support = "the shape of a value depends on which masses are 0";

/// The list of those elements whose guards hold. Each is right under its guard, and defined everywhere.
struct GuardedList {
    Values elements;
    std::vector<Guard> guards;
};

/// An RBM that has each hidden unit only where that unit's indicator is 1.
struct GuardedRbm {
    Rbm all_units;
    Reals indicators;
};

/// The same condition as a guard, if it only says that some masses are 0 and that others are not.
[[nodiscard]] std::optional<Guard> as_guard(const Prop& open);
[[nodiscard]] Prop as_prop(const Guard& guard);
[[nodiscard]] Real indicator(const Guard& guard);
/// That a proposition, which was evaluated under a guard, holds where the guard does. With the indicator d,
/// a weak inequality or an equation e >= 0 becomes d e >= 0, which needs no cases.
[[nodiscard]] Prop where(const Guard& guard, const Prop& prop);

/// Any list, with empty guards if it has none.
[[nodiscard]] GuardedList with_guards(const Value& list);
/// The guards of two lists that are paired element by element. Throws Unknown unless they are the same.
[[nodiscard]] const std::vector<Guard>& shared_guards(const Value& a, const Value& b);

/// `inside` where the guard holds, and `outside` elsewhere. Throws Unknown if their shapes differ.
[[nodiscard]] Value merged(const Guard& guard, const Value& inside, const Value& outside);

/// `value(true)` where the test holds, and `value(false)` elsewhere: merged if the test or its opposite is a
/// guard, and otherwise as `branch` decides.
[[nodiscard]] Value conditional(const Prop& test, const std::function<Value(bool holds)>& value);

[[nodiscard]] Value guarded_rbm(const Value& weights, const Value& visible_bias, const Value& hidden_bias);
[[nodiscard]] Reals marginal(const GuardedRbm& rbm);
[[nodiscard]] Real hidden_units(const GuardedRbm& rbm);
/// The law sent down those layers whose guards hold. Each run of layers with one guard must keep the width.
[[nodiscard]] Reals guarded_push(const Reals& law, const GuardedList& layers);

/// What goes wrong in `action` may never be reached, so it is only Unknown.
template <class Action>
auto on_some_supports(const Action& action) {
    try {
        return action();
    } catch (const Undefined& fault) {
        throw Unknown(std::string("on some supports: ") + fault.what());
    } catch (const InputError& fault) {
        throw Unknown("on some supports: " + fault.cause());
    }
}

template <class Action>
auto under(const Guard& guard, const Action& action) {
    if (guard.empty()) return action();
    const UnderGuard in_force(guard);
    return on_some_supports(action);
}

}  // namespace boltzcheck
