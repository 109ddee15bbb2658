#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/array.hpp"

namespace boltzcheck {

// The binary files that hold arrays. What is read refers to `bytes`, which must outlive it. Errors are
// InputError without a place: the caller knows the file's name.

enum class FileKind { text, npy, npz, mat, safetensors, pickle, torch, spreadsheet, compressed, hdf5 };

/// By content. The name counts only for formats that have no signature.
[[nodiscard]] FileKind kind_of_file(std::string_view bytes, std::string_view name);
/// Whatever its letter case. `ending` is in lower case.
[[nodiscard]] bool has_ending(std::string_view name, std::string_view ending);

[[nodiscard]] Array read_npy(std::string_view bytes);
[[nodiscard]] std::vector<StoredArray> list_npz(std::string_view bytes);
[[nodiscard]] std::vector<StoredArray> list_mat(std::string_view bytes);
[[nodiscard]] std::vector<StoredArray> list_safetensors(std::string_view bytes);

struct DoubleArray {
    std::string name;
    Shape shape;
    std::vector<double> values;  ///< Row by row.
};

/// The same arrays always give the same bytes.
[[nodiscard]] std::string npz_bytes(const std::vector<DoubleArray>& arrays);

}  // namespace boltzcheck
