#include "formats/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <optional>

#include "formats/encoding.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

using Kind = Json::Kind;

std::string name_of(Kind kind) {
    constexpr std::array names{"null", "true or false", "a number", "a string", "a list", "an object"};
    return names.at(static_cast<std::size_t>(kind));
}

bool is_container(const Json& value) { return value.is(Kind::list) || value.is(Kind::object); }

class Writer {
public:
    std::string document(const Json& value) && {
        write(value, 0);
        return std::move(out_ += '\n');
    }

private:
    static constexpr std::size_t line_width = 110;
    static constexpr std::size_t endless = std::numeric_limits<std::size_t>::max();

    void write(const Json& value, std::size_t depth) {
        if (!is_container(value) || is_empty(value)) {
            append_flat(value, endless);
        } else if (!try_on_this_line(value)) {
            if (value.is(Kind::list)) {
                write_list(value.as_list(), depth);
            } else {
                write_object(value.as_object(), depth);
            }
        }
    }

    /// Plain values fill their lines, so that a row of weights does not take a line for each.
    void write_list(const Json::List& items, std::size_t depth) {
        const bool fill = std::none_of(items.begin(), items.end(), is_container);
        out_ += '[';
        for (const Json& item : items) {
            if (&item != items.data()) {
                out_ += ", ";
                if (fill && try_on_this_line(item)) continue;
                out_.pop_back();
            }
            new_line(depth + 1);
            write(item, depth + 1);
        }
        new_line(depth);
        out_ += ']';
    }

    void write_object(const Json::Object& members, std::size_t depth) {
        out_ += '{';
        for (const Json::Member& member : members) {
            if (&member != members.data()) out_ += ',';
            new_line(depth + 1);
            append_string(member.first);
            out_ += ": ";
            write(member.second, depth + 1);
        }
        new_line(depth);
        out_ += '}';
    }

    bool try_on_this_line(const Json& value) {
        const std::size_t start = out_.size();
        if (append_flat(value, line_start_ + line_width)) return true;
        out_.resize(start);
        return false;
    }

    /// Gives up, and returns false, as soon as the text is longer than `limit`.
    bool append_flat(const Json& value, std::size_t limit) {
        if (out_.size() > limit) return false;
        switch (value.kind()) {
            case Kind::null:
                out_ += "null";
                break;
            case Kind::boolean:
                out_ += value.as_bool() ? "true" : "false";
                break;
            case Kind::number:
                out_ += value.number_text();
                break;
            case Kind::string:
                append_string(value.as_string());
                break;
            case Kind::list:
                out_ += '[';
                for (const Json& item : value.as_list()) {
                    if (&item != value.as_list().data()) out_ += ", ";
                    if (!append_flat(item, limit)) return false;
                }
                out_ += ']';
                break;
            case Kind::object:
                out_ += '{';
                for (const Json::Member& member : value.as_object()) {
                    if (&member != value.as_object().data()) out_ += ", ";
                    append_string(member.first);
                    out_ += ": ";
                    if (!append_flat(member.second, limit)) return false;
                }
                out_ += '}';
                break;
        }
        return out_.size() <= limit;
    }

    void append_string(std::string_view text) {
        constexpr std::string_view special = "\"\\\n\r\t";
        constexpr std::string_view escaped = "\"\\nrt";
        constexpr std::string_view hex = "0123456789abcdef";
        out_ += '"';
        while (!text.empty()) {
            const std::size_t length = character_length(text);
            const auto lead = static_cast<unsigned char>(text[0]);
            if (const std::size_t which = special.find(text[0]); which != std::string_view::npos) {
                out_ += {'\\', escaped[which]};
            } else if (lead < 0x20 || lead == 0x7F) {
                out_ += {'\\', 'u', '0', '0', hex[lead / 16], hex[lead % 16]};
            } else {
                out_ += length == 0 ? "\uFFFD" : text.substr(0, length);
            }
            text.remove_prefix(std::max<std::size_t>(length, 1));
        }
        out_ += '"';
    }

    void new_line(std::size_t depth) {
        out_ += '\n';
        line_start_ = out_.size();
        out_.append(2 * depth, ' ');
    }

    static bool is_empty(const Json& container) {
        return container.is(Kind::list) ? container.as_list().empty() : container.as_object().empty();
    }

    std::string out_;
    std::size_t line_start_ = 0;
};

}  // namespace

Json Json::number(std::string text) {
    Json result;
    result.value_ = Number{std::move(text)};
    return result;
}

Json Json::list(List items) {
    Json result;
    result.value_ = std::move(items);
    return result;
}

Json Json::object(Object members) {
    Json result;
    result.value_ = std::move(members);
    return result;
}

void Json::push(Json item) { std::get<List>(value_).push_back(std::move(item)); }

void Json::set(std::string key, Json value) {
    auto& members = std::get<Object>(value_);
    for (Member& member : members) {
        if (member.first != key) continue;
        member.second = std::move(value);
        return;
    }
    members.emplace_back(std::move(key), std::move(value));
}

void Json::require(Kind wanted) const {
    if (!is(wanted)) fail("expected " + name_of(wanted) + ", but this is " + name_of(kind()));
}

bool Json::as_bool() const {
    require(Kind::boolean);
    return std::get<bool>(value_);
}

const std::string& Json::as_string() const {
    require(Kind::string);
    return std::get<std::string>(value_);
}

const std::string& Json::number_text() const {
    require(Kind::number);
    return std::get<Number>(value_).text;
}

Rational Json::as_rational() const {
    try {
        return Rational::parse(number_text()).value();
    } catch (const LimitReached& limit) {
        fail(limit.what());
    }
}

std::uint64_t Json::as_count() const {
    const std::string digits = as_rational().is_integer() ? as_rational().to_string() : "";
    std::uint64_t count = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), count).ec != std::errc{}) {
        fail("expected a whole number from 0 to 2^64 - 1, but this is " + in_quotes(number_text()));
    }
    return count;
}

const Json::List& Json::as_list() const {
    require(Kind::list);
    return std::get<List>(value_);
}

const Json::Object& Json::as_object() const {
    require(Kind::object);
    return std::get<Object>(value_);
}

const Json* Json::find(std::string_view key) const {
    for (const auto& [name, value] : as_object()) {
        if (name == key) return &value;
    }
    return nullptr;
}

const Json& Json::at(std::string_view key) const {
    const Json* value = find(key);
    if (value == nullptr) fail("this object lacks the field " + in_quotes(key));
    return *value;
}

void Json::allow_only(const std::vector<std::string>& keys) const {
    for (const auto& [name, value] : as_object()) {
        if (std::find(keys.begin(), keys.end(), name) != keys.end()) continue;
        const std::string hint = suggestion(name, keys);
        value.fail("unknown field " + in_quotes(name) +
                   (hint.empty() ? "; expected " + join(keys, ", ") : hint));
    }
}

Place Json::place() const { return source_ ? place_in(source_->text, offset_, source_->file) : Place{}; }

void Json::fail(const std::string& cause) const { throw InputError(place(), cause); }

bool operator==(const Json& a, const Json& b) { return a.value_ == b.value_; }

std::string to_text(const Json& value) { return Writer().document(value); }

Json to_json(const Figure& value) {
    Json result = Json::object({{"lo", value.lo}, {"hi", value.hi}});
    if (value.exact) result.set("exact", *value.exact);
    return result;
}

}  // namespace boltzcheck
