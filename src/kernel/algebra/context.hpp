#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "base/support/error.hpp"
#include "kernel/algebra/denominators.hpp"
#include "kernel/algebra/masses.hpp"
#include "kernel/algebra/real.hpp"

namespace boltzcheck {

class FormCache;
class Scope;
class SignSource;

/// All that arithmetic on Reals may take for granted. Each walk through a claim starts with one of its own.
struct Context {
    SignSource* signs = nullptr;   ///< The facts at hand.
    Scope* scope = nullptr;        ///< Where to ask for a proof. Null while one is sought or checked.
    const Guard* guard = nullptr;  ///< Values need be right only where it holds.
    FormCache* forms = nullptr;
    Denominators denominators = Denominators::common;
    int levels = 0;                     ///< How many limits and derivatives are being taken.
    std::int64_t room = INT64_MAX / 2;  ///< How many more bytes may be held. See room.hpp.
};

/// Of the walk that this thread is on. Formulas are written with operators, which cannot be handed it.
[[nodiscard]] Context& context();

/// Gives a context, or a part of one, another value while it lives.
template <class T>
class Temporarily {
public:
    Temporarily(T& slot, std::type_identity_t<T> value) : slot_(slot), outer_(std::exchange(slot, value)) {}
    ~Temporarily() { slot_ = outer_; }
    Temporarily(const Temporarily&) = delete;
    Temporarily& operator=(const Temporarily&) = delete;

private:
    T& slot_;
    T outer_;
};

/// Whether `signs` tell if the sign is among those `asked` about; by default, whether they settle it.
[[nodiscard]] inline bool answers(Signs signs, std::optional<Signs> asked) {
    return asked ? is(signs, *asked) != Truth::unknown : is_settled(signs);
}

/// The signs of a Real at level 0 that need no fact, guard or search. Only these are cached in it.
[[nodiscard]] Signs structural_sign(const Real& a, std::optional<Signs> asked = std::nullopt);

/// While it lives, it answers the context's questions about the signs of expressions in symbols.
class SignSource {
public:
    virtual ~SignSource() = default;

    [[nodiscard]] virtual Signs sign(const Real& a, std::optional<Signs> asked) = 0;
    /// Without a search.
    [[nodiscard]] virtual Signs known_sign(const Form& form) const = 0;

private:
    Temporarily<SignSource*> answering_{context().signs, this};
};

/// While it lives, values need be right only where the guard holds. They are still defined everywhere.
class UnderGuard {
public:
    /// Adds to the guards in force.
    explicit UnderGuard(const Guard& guard);
    /// Lifts them all.
    UnderGuard() = default;

private:
    Guard guard_;
    Temporarily<const Guard*> in_force_{context().guard, guard_.empty() ? nullptr : &guard_};
};

/// Equal to `a` where the guards in force hold, and written so that its sign needs no guard.
[[nodiscard]] Real under_guards(const Real& a);

/// An operand for `log` or `inverse`, and whether it has the signs that they need.
struct Operand {
    Real value;
    Truth fits;
};

/// Equal to `a` where the guards in force hold. If it fits, it has the `needed` signs everywhere.
[[nodiscard]] Operand operand_with(const Real& a, Signs needed);

/// Evaluation could go on if it were known whether `value` has one of these signs.
class OpenSign : public Unknown {
public:
    enum class Need { definedness, branch };

    OpenSign(const std::string& message, Need why, Real what, Signs wanted)
        : Unknown(message), need(why), value(std::move(what)), signs(wanted) {}

    Need need;
    Real value;
    Signs signs;
};

}  // namespace boltzcheck
