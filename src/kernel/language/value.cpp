#include "kernel/language/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/language/guards.hpp"

namespace boltzcheck {

Value::Value(Values list)
    : depth_(depth_around(list)), content_(std::make_shared<const Values>(std::move(list))) {}

Value::Value(GuardedList list) : depth_(depth_around(list.elements)) {
    if (std::ranges::all_of(list.guards, &Guard::empty)) {
        content_ = std::make_shared<const Values>(std::move(list.elements));
    } else {
        content_ = std::make_shared<const GuardedList>(std::move(list));
    }
}

Value::Value(GuardedRbm rbm) : content_(std::make_shared<const GuardedRbm>(std::move(rbm))) {}

Value::Value(Function function)
    : depth_(depth_around(function.captured)),
      content_(std::make_shared<const Function>(std::move(function))) {}

std::uint32_t Value::depth_around(const Values& parts) {
    constexpr std::uint32_t max_depth = 256;
    check_list_length(static_cast<double>(parts.size()));
    // The budget also bounds memory, which only long lists can use up.
    constexpr std::size_t long_list = 4096;
    charge(2 + parts.size() * (parts.size() > long_list ? 4 : 1));
    std::uint32_t deepest = 0;
    for (const Value& part : parts) deepest = std::max(deepest, part.depth_);
    if (deepest == max_depth)
        throw LimitReached("lists or functions nest beyond the limit of " + std::to_string(max_depth));
    return deepest + 1;
}

Reals Value::numbers() const {
    charge(1 + list().size());
    Reals result;
    result.reserve(list().size());
    for (const Value& element : list()) result.push_back(element.number());
    return result;
}

namespace {

std::string in_brief(const Real& constant) {
    constexpr std::size_t most_bits = 256;
    const std::optional<Rational> exact = to_rational(constant);
    if (exact && exact->bits() <= most_bits) return exact->to_string();
    return fmt::format("about {:g}", mpfr_get_d(enclose(constant, base_precision).lo_mpfr(), MPFR_RNDN));
}

}  // namespace

std::int64_t Value::integer() const {
    const Real& value = number();
    if (const auto small = value.plain() != nullptr ? value.plain()->to_integer() : std::nullopt)
        return *small;
    const std::optional<Rational> exact = to_rational(value);
    if (!exact && may_be_integer(value)) throw Unknown("an index or a size was not shown to be one integer");
    if (!exact || !exact->is_integer()) throw InputError("expected an integer, found " + in_brief(value));
    if (const auto small = exact->to_integer()) return *small;
    throw LimitReached("an index or a size passes the limit of 62 bits");
}

std::size_t Value::count() const {
    const std::int64_t value = integer();
    if (value < 0) throw InputError("expected a count, found " + std::to_string(value));
    return static_cast<std::size_t>(value);
}

std::string Value::description() const {
    if (guarded_list() != nullptr || guarded_rbm() != nullptr) throw Unknown(needs_each_support);
    constexpr std::array names{"a number",   "a condition", "infinity", "a list",
                               "a function", "a model",     "a layer",  "one side of a point"};
    return is_list() ? "a list of " + std::to_string(list().size()) : names.at(content_.index());
}

void Value::wrong_type(const char* wanted) const {
    throw InputError(std::string("expected ") + wanted + ", found " + description());
}

void check_list_length(double length) {
    if (length <= static_cast<double>(max_list_length)) return;
    throw LimitReached("a list would pass the limit of " + std::to_string(max_list_length) + " elements");
}

}  // namespace boltzcheck
