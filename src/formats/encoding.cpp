#include "formats/encoding.hpp"

#include <iconv.h>

#include <algorithm>

#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

std::string from_utf16(std::string_view bytes, const char* encoding, const std::string& file) {
    std::string text(bytes.size() / 2 * 3, '\0');
    // iconv only reads its input, whatever its signature says.
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::ptrdiff_t>(converter) == -1) {
        throw InputError({file}, "this system cannot convert UTF-16; save the file as UTF-8");
    }
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    if (in_left > 0)
        throw InputError(place_in(text, text.size(), file), "the UTF-16 text is broken or cut off");
    return text;
}

std::string to_utf8(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
    if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), "UTF-16LE", file);
    if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), "UTF-16BE", file);
    // Without a mark, UTF-16 shows as a NUL beside each of the first two characters.
    if (bytes.size() >= 4 && bytes.size() % 2 == 0) {
        const auto nul = [&](std::size_t i) { return bytes[i] == '\0'; };
        if (!nul(0) && nul(1) && !nul(2) && nul(3)) return from_utf16(bytes, "UTF-16LE", file);
        if (nul(0) && !nul(1) && nul(2) && !nul(3)) return from_utf16(bytes, "UTF-16BE", file);
    }
    return std::string(bytes);
}

}  // namespace

std::string decode_text(std::string_view bytes, const std::string& file) {
    std::string text = to_utf8(bytes, file);
    if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
        Place place = place_in(text, nul, file);
        place.text.clear();
        throw InputError(place, "a NUL byte: this is not a text file");
    }
    return text;
}

Place place_in(std::string_view text, std::size_t offset, const std::string& file) {
    offset = std::min(offset, text.size());
    std::size_t line = 1;
    std::size_t start = 0;
    for (std::size_t i = 0; i < offset; ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) {
            ++line;
            start = i + 1;
        }
    }
    const std::string_view before = text.substr(start, offset - start);
    const auto column =
        static_cast<std::size_t>(std::count_if(before.begin(), before.end(), starts_character));
    const std::string_view rest = text.substr(start);
    return {file, line, column + 1, std::string(rest.substr(0, rest.find_first_of("\r\n")))};
}

std::string in_quotes(std::string_view word) {
    constexpr std::size_t longest = 60;
    if (word.size() <= longest) return "'" + printable(word) + "'";
    std::size_t end = longest;
    while (end > 0 && !starts_character(word[end])) --end;
    return "'" + printable(word.substr(0, end)) + "...'";
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

}  // namespace boltzcheck
