#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json.hpp"
#include "formats/units.hpp"
#include "trusted/model/model.hpp"

namespace boltzcheck {

inline constexpr std::size_t max_model_parameters = 8'000'000;

enum class Side { hidden, visible };

/// What the user says of a model file, where the file does not say it itself.
struct ModelOptions {
    /// Names of arrays in an .npz, .mat or .safetensors file.
    std::optional<std::string> weights{};
    std::optional<std::string> visible_bias{};
    std::optional<std::string> hidden_bias{};
    /// The side that has a row of the weight matrix for each of its units.
    std::optional<Side> rows{};
    Units units = Units::binary;
    /// The width of the data, which tells the visible side where names do not.
    std::optional<std::size_t> visible_width{};
    /// Sees the two widths of an RBM in a file of arrays before its weights are loaded, and may throw.
    void (*check_widths)(std::size_t visible, std::size_t hidden) = nullptr;
};

struct ModelFile {
    /// Over units in {0, 1}. An RBM over spins is converted exactly, with -1 as 0.
    Model model;
    /// The log Z of the RBM in the file is that of `model` plus this. 0 unless it is over spins.
    Real log_z_offset{};
    /// False if nothing told the visible side from the hidden one. That is enough for log Z alone.
    bool sides_known = true;
    /// What was assumed, for the user to see: printable phrases without a final stop.
    std::vector<std::string> notes{};
};

/// Reads our JSON, .npz, .mat or .safetensors, told apart by content. Shapes are checked. Throws InputError.
[[nodiscard]] ModelFile read_model(const std::string& path, const ModelOptions& options = {});
/// The same from a file's bytes. `file` is for messages.
[[nodiscard]] ModelFile parse_model(std::string_view bytes, const std::string& file,
                                    const ModelOptions& options = {});

/// Fields that we do not know are passed over, each with a line in `notes`.
[[nodiscard]] Model model_from_json(const Json& document, std::vector<std::string>* notes = nullptr);
/// Exact: a parameter is a number if it is a decimal, else an expression. Throws LimitReached if one has no
/// expression of reasonable length.
[[nodiscard]] Json to_json(const Model& model);

enum class ModelFormat { json, npz };

/// By the name's ending: .npz, or else JSON. Throws InputError for formats that are only read, such as .mat.
[[nodiscard]] ModelFormat model_format_for(const std::string& path);

/// The bytes of a model file. An .npz holds an RBM under scikit-learn's names, rounded to doubles, so
/// certify what `parse_model` makes of the bytes. Throws InputError if the format cannot hold the model.
[[nodiscard]] std::string model_bytes(const Model& model, ModelFormat format);

}  // namespace boltzcheck
