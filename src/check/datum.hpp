#pragma once

#include <optional>
#include <string>

#include "check/finder.hpp"
#include "check/result.hpp"
#include "language/value.hpp"

namespace boltzcheck {

// Between values of the language, and the forms in which certificates and finders hold them.

[[nodiscard]] Datum to_datum(const Value& constant);

/// Like `to_datum`, but a huge list is only described. For showing, not for reading back.
[[nodiscard]] Datum to_short_datum(const Value& constant);

/// Nothing unless it is exact numbers, nested in lists. Throws InputError for a malformed number.
[[nodiscard]] std::optional<Value> exact_value(const Datum& datum);

/// The value of a constant in the claim language, such as "1/2" or "[0, log(3)]".
[[nodiscard]] Value parse_constant(const std::string& text);

/// Whether all that the datum says of the value is true, its printed bounds included.
[[nodiscard]] Truth describes(const Datum& datum, const Value& constant);

/// Throws InputError unless it is a number or nested lists of numbers.
void require_numbers(const Value& value);

[[nodiscard]] Nested to_nested(const Value& value);
[[nodiscard]] Value from_nested(const Nested& nested);

}  // namespace boltzcheck
