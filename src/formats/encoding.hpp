#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "trusted/support/error.hpp"

namespace boltzcheck {

/// A text file's bytes without a byte-order mark, and converted to UTF-8 if they are UTF-16. Bytes of other
/// encodings pass through. Throws InputError for broken UTF-16, and for a NUL, which no text has.
[[nodiscard]] std::string decode_text(std::string_view bytes, const std::string& file);

/// The line and column of a byte of `text`. A line ends at LF, CRLF or CR.
[[nodiscard]] Place place_in(std::string_view text, std::size_t offset, const std::string& file);

/// A user's word as it stands in a message: in single quotes, printable, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view word);

/// Only ASCII letters change.
[[nodiscard]] std::string lower_case(std::string_view text);

}  // namespace boltzcheck
