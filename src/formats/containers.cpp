#include "formats/containers.hpp"

#include <algorithm>
#include <map>

#include "formats/encoding.hpp"
#include "formats/json.hpp"
#include "formats/numbers.hpp"

namespace boltzcheck {
namespace {

using namespace std::string_view_literals;

/// A .safetensors file is the length of a JSON header in this many bytes, that header, and the data.
constexpr std::size_t length_bytes = 8;
constexpr std::size_t max_header_bytes = std::size_t{1} << 22U;

bool is_safetensors(std::string_view bytes) {
    return bytes.size() > length_bytes && bytes.substr(length_bytes - 2, 3) == "\0\0{"sv;
}

bool is_mat(std::string_view bytes) {
    constexpr std::size_t byte_order_mark = 126;
    if (!bytes.starts_with("MATLAB") || bytes.size() < byte_order_mark + 2) return false;
    return bytes.substr(byte_order_mark, 2) == "IM" || bytes.substr(byte_order_mark, 2) == "MI";
}

/// By the name of the first member, which stands at a fixed place.
FileKind kind_of_zip(std::string_view bytes) {
    constexpr std::size_t name_length_at = 26;
    constexpr std::size_t name_at = 30;
    if (bytes.size() < name_at) return FileKind::npz;
    const std::string_view first = bytes.substr(name_at, read_unsigned(bytes.substr(name_length_at, 2)));
    if (first.ends_with(".pkl") || first.ends_with("/version")) return FileKind::torch;
    const bool office = first.ends_with(".xml") || first.ends_with(".rels") || first == "mimetype";
    return office ? FileKind::spreadsheet : FileKind::npz;
}

std::optional<ElementType> tensor_type(const std::string& name) {
    using enum ElementType::Kind;
    static const std::map<std::string, ElementType> types{
        {"F64", {ieee_float, 8}},       {"F32", {ieee_float, 4}},       {"F16", {ieee_float, 2}},
        {"BF16", {brain_float, 2}},     {"I64", {signed_integer, 8}},   {"I32", {signed_integer, 4}},
        {"I16", {signed_integer, 2}},   {"I8", {signed_integer, 1}},    {"U64", {unsigned_integer, 8}},
        {"U32", {unsigned_integer, 4}}, {"U16", {unsigned_integer, 2}}, {"U8", {unsigned_integer, 1}},
        {"BOOL", {unsigned_integer, 1}}};
    const auto found = types.find(name);
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

std::vector<StoredArray> list_tensors(const Json& header, std::string_view data) {
    check_array_count(header.as_object().size());
    std::vector<StoredArray> arrays;
    std::vector<std::pair<std::size_t, std::size_t>> extents;
    for (const auto& [name, entry] : header.as_object()) {
        if (name == "__metadata__") continue;
        ArrayLayout layout{.type = tensor_type(entry.at("dtype").as_string())};
        for (const Json& length : entry.at("shape").as_list()) layout.shape.push_back(length.as_count());
        const Json::List& offsets = entry.at("data_offsets").as_list();
        if (offsets.size() != 2) throw InputError(in_quotes(name) + " needs two offsets");
        const auto [begin, end] = extents.emplace_back(offsets[0].as_count(), offsets[1].as_count());
        if (begin > end || end > data.size()) throw InputError(in_quotes(name) + " ends outside the file");
        const std::string_view stored = data.substr(begin, end - begin);
        if (layout.type) layout.require_bytes(stored.size());
        arrays.push_back({name, layout, [stored] { return std::string(stored); }});
    }
    std::sort(extents.begin(), extents.end());
    std::size_t covered = 0;
    for (const auto& [begin, end] : extents) {
        if (begin != covered) throw InputError("the arrays overlap or leave a gap");
        covered = end;
    }
    if (covered != data.size()) throw InputError("bytes follow the last array");
    return arrays;
}

}  // namespace

bool has_ending(std::string_view name, std::string_view ending) {
    return name.size() >= ending.size() && lower_case(name.substr(name.size() - ending.size())) == ending;
}

FileKind kind_of_file(std::string_view bytes, std::string_view name) {
    const auto starts = [&](auto... signatures) { return (bytes.starts_with(signatures) || ...); };
    const auto named = [&](auto... endings) { return (has_ending(name, endings) || ...); };
    // This goes first, because a header's length may spell any short signature.
    if (is_safetensors(bytes)) return FileKind::safetensors;
    if (starts("\x93NUMPY")) return FileKind::npy;
    if (starts("PK\3\4", "PK\5\6")) return kind_of_zip(bytes);
    if (is_mat(bytes)) return FileKind::mat;
    if (starts("\x89HDF")) return FileKind::hdf5;
    if (starts("\xD0\xCF\x11\xE0")) return FileKind::spreadsheet;
    if (starts("\x80\2\x8A\x0A\x6C\xFC")) return FileKind::torch;
    if (starts("\x80\2", "\x80\3", "\x80\4", "\x80\5")) return FileKind::pickle;
    if (starts("{", "\xEF\xBB\xBF")) return FileKind::text;
    if (named(".pkl", ".pickle", ".joblib", ".pkl.gz")) return FileKind::pickle;
    if (named(".pt", ".pth", ".ckpt")) return FileKind::torch;
    if (starts("\x1F\x8B", "BZh9", "\3757zXZ", "\x28\xB5\x2F\xFD")) return FileKind::compressed;
    if (named(".mat")) return FileKind::mat;
    if (named(".npz")) return FileKind::npz;
    if (named(".npy")) return FileKind::npy;
    return named(".safetensors") ? FileKind::safetensors : FileKind::text;
}

std::vector<StoredArray> list_safetensors(std::string_view bytes) {
    try {
        const std::size_t length = read_unsigned(bytes.substr(0, length_bytes));
        if (bytes.size() < length_bytes || length > bytes.size() - length_bytes) {
            throw InputError("the header ends outside the file");
        }
        if (length > max_header_bytes) {
            throw InputError("the header passes the limit of " + counted(max_header_bytes, "byte"));
        }
        return list_tensors(parse_json(bytes.substr(length_bytes, length), ""),
                            bytes.substr(length_bytes + length));
    } catch (const InputError& error) {
        throw InputError("this .safetensors file is cut off or damaged: " + error.cause());
    }
}

}  // namespace boltzcheck
