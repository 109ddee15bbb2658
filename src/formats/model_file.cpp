#include "formats/model_file.hpp"

#include "formats/containers.hpp"
#include "formats/file.hpp"
#include "formats/model_arrays.hpp"
#include "formats/numbers.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

/// A file's name as a Python string, on a line that the user will paste.
std::string python_string(const std::string& text) {
    std::string result = "'";
    for (const char letter : printable(text)) {
        if (letter == '\'' || letter == '\\') result += '\\';
        result += letter;
    }
    return result + "'";
}

[[noreturn]] void refuse_pickle(const std::string& what, const std::string& python) {
    throw InputError("this is " + what +
                     ", which is never loaded, because loading it can run any code. If you " +
                     "trust it, export its arrays with this line of Python:\n  " + python);
}

std::vector<StoredArray> list_arrays(FileKind kind, std::string_view bytes, const std::string& file) {
    switch (kind) {
        case FileKind::npz:
            return list_npz(bytes);
        case FileKind::mat:
            return list_mat(bytes);
        case FileKind::safetensors:
            return list_safetensors(bytes);
        case FileKind::pickle:
            refuse_pickle(
                "a pickle",
                "import joblib, numpy; m = joblib.load(" + python_string(file) +
                    "); numpy.savez('model.npz', **{f'{n}.{k}': v for n, s in getattr(m, 'steps', [('rbm', "
                    "m)]) "
                    "for k, v in (s if isinstance(s, dict) else getattr(s, '__dict__', {})).items() "
                    "if isinstance(v, numpy.ndarray)})");
        case FileKind::torch:
            refuse_pickle("a torch file, and so a pickle",
                          "import numpy, torch; m = torch.load(" + python_string(file) +
                              ", map_location='cpu', weights_only=False); numpy.savez('model.npz', **{k: "
                              "v.detach().double().numpy() for k, v in (m if isinstance(m, dict) else "
                              "m.state_dict()).items() if torch.is_tensor(v)})");
        case FileKind::npy:
            throw InputError(
                "an .npy file holds one array, and an RBM has three; save them with numpy.savez('model.npz', "
                "weights=..., visible_bias=..., hidden_bias=...)");
        case FileKind::compressed:
            throw InputError("this file is compressed; unpack it first");
        default:
            throw InputError("this is not a model file that can be read: JSON, .npz, .mat or .safetensors");
    }
}

ModelFile parse_as_written(std::string_view bytes, const std::string& file, const ModelOptions& options) {
    if (bytes.empty()) throw InputError("the file is empty");
    const FileKind kind = kind_of_file(bytes, file);
    if (kind != FileKind::text) return rbm_from_arrays(list_arrays(kind, bytes, file), options);
    if (options.weights || options.visible_bias || options.hidden_bias || options.rows) {
        throw InputError(
            "--weights, --visible-bias, --hidden-bias and --rows are for files of arrays, not for JSON");
    }
    return within_reading_budget(file, bytes.size(), [&] {
        ModelFile result;
        result.model = model_from_json(parse_json(bytes, file), &result.notes);
        return result;
    });
}

/// Puts s = 2v - 1 and t = 2h - 1 into t'Ws + b's + c't, and returns the constant term.
Real convert_from_spins(Rbm& rbm) {
    Real constant;
    for (Real& bias : rbm.visible_bias) {
        constant -= bias;
        bias *= 2;
    }
    for (std::size_t j = 0; j < rbm.weights.size(); ++j) {
        Real row_sum;
        for (std::size_t i = 0; i < rbm.visible_bias.size(); ++i) {
            Real& weight = rbm.weights[j][i];
            row_sum += weight;
            rbm.visible_bias[i] -= 2 * weight;
            weight *= 4;
        }
        constant += row_sum - rbm.hidden_bias[j];
        rbm.hidden_bias[j] = 2 * (rbm.hidden_bias[j] - row_sum);
    }
    return constant;
}

}  // namespace

ModelFile read_model(const std::string& path, const ModelOptions& options) {
    return parse_model(read_file(path), path, options);
}

ModelFile parse_model(std::string_view bytes, const std::string& file, const ModelOptions& options) {
    try {
        ModelFile result = parse_as_written(bytes, file, options);
        if (options.units == Units::spin) {
            // Authors differ by a factor of 2 on what a directed layer over spins means.
            auto* rbm = std::get_if<Rbm>(&result.model);
            if (rbm == nullptr) throw InputError("--units spin is for RBMs, and this is a belief net");
            const std::size_t unpacked_bytes = bytes.size() + sizeof(double) * parameter_count(result.model);
            result.log_z_offset =
                within_reading_budget(file, unpacked_bytes, [&] { return convert_from_spins(*rbm); });
        }
        return result;
    } catch (const InputError& error) {
        if (error.place().line > 0) throw;
        throw InputError({file}, error.cause());
    }
}

ModelFormat model_format_for(const std::string& path) {
    for (const char* ending :
         {".mat", ".safetensors", ".npy", ".pkl", ".pickle", ".joblib", ".pt", ".pth", ".h5"}) {
        if (has_ending(path, ending))
            throw InputError({path}, "a model is written as .json or .npz, not as " + std::string(ending));
    }
    return has_ending(path, ".npz") ? ModelFormat::npz : ModelFormat::json;
}

std::string model_bytes(const Model& model, ModelFormat format) {
    if (format == ModelFormat::json) return to_text(to_json(model));
    const auto* rbm = std::get_if<Rbm>(&model);
    if (rbm == nullptr) throw InputError("only an RBM can be written as .npz; write a belief net as .json");
    return rbm_as_npz(*rbm);
}

}  // namespace boltzcheck
