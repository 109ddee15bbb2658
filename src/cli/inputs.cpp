#include "cli/inputs.hpp"

#include "formats/file.hpp"
#include "numerics/rbm_sums.hpp"
#include "trusted/support/error.hpp"

namespace boltzcheck::cli {
namespace {

Units units_of(const Arguments& arguments) {
    return arguments.choice("--units", {"binary", "spin"}) == "spin" ? Units::spin : Units::binary;
}

std::optional<DistributionFile> read_either(const Arguments& arguments, const DistributionOptions& options) {
    const auto data = arguments.text("--data");
    const auto target = arguments.text("--target");
    if (data && target) throw InputError("give --data or --target, not both");
    if (data) return read_data(*data, options);
    if (target) return read_target(*target, options);
    return std::nullopt;
}

}  // namespace

Option data_option() {
    return {"--data", "FILE", "Samples, one a row, as 0/1 columns or a string of bits (text or .npy)"};
}

Option target_option() {
    return {"--target", "FILE", "Rows of bits,mass, or a column of 2^n masses (text or .npy)"};
}

std::vector<Option> model_input_options() {
    return {{"MODEL", "", "A model file: JSON, .npz, .mat or .safetensors", Option::Count::required},
            data_option(),
            target_option(),
            {"--weights", "NAME", "The array that holds the weights"},
            {"--visible-bias", "NAME", "The array that holds the visible bias"},
            {"--hidden-bias", "NAME", "The array that holds the hidden bias"},
            {"--rows", "hidden|visible", "The side that has a row of weights for each of its units"},
            {"--units", "binary|spin", "Whether units are 0 and 1 (the default) or -1 and +1"}};
}

std::optional<DistributionFile> read_distribution(const Arguments& arguments,
                                                  std::optional<std::size_t> width) {
    return read_either(arguments, {.width = width});
}

DistributionFile require_distribution(const Arguments& arguments) {
    std::optional<DistributionFile> file = read_distribution(arguments);
    if (!file) throw InputError("give --data FILE or --target FILE");
    return std::move(*file);
}

std::vector<std::string> ModelInputs::notes() const {
    std::vector<std::string> all = model.notes;
    if (distribution) all.insert(all.end(), distribution->notes.begin(), distribution->notes.end());
    return all;
}

ModelInputs read_model_inputs(const Arguments& arguments, bool needs_sides) {
    const std::string path = arguments.text("MODEL").value();
    ModelOptions options{.weights = arguments.text("--weights"),
                         .visible_bias = arguments.text("--visible-bias"),
                         .hidden_bias = arguments.text("--hidden-bias"),
                         .units = units_of(arguments),
                         .check_widths = numerics::require_summable};
    if (const auto rows = arguments.choice("--rows", {"hidden", "visible"})) {
        options.rows = *rows == "hidden" ? Side::hidden : Side::visible;
    }
    const std::string bytes = read_file(path);
    ModelInputs inputs{parse_model(bytes, path, options), std::nullopt, options.units};

    DistributionOptions expected{.units = options.units};
    if (inputs.model.sides_known) expected.width = widths(inputs.model.model).back();
    inputs.distribution = read_either(arguments, expected);
    if (inputs.model.sides_known) return inputs;

    if (inputs.distribution) {
        options.visible_width = inputs.distribution->distribution.width;
        inputs.model = parse_model(bytes, path, options);
    } else if (needs_sides) {
        throw InputError(
            {path},
            "the names of the arrays do not tell which side is visible; say so with --visible-bias NAME "
            "or --rows hidden|visible, or give --data or --target");
    }
    return inputs;
}

}  // namespace boltzcheck::cli
