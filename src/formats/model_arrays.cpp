#include "formats/model_arrays.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/containers.hpp"
#include "formats/encoding.hpp"
#include "formats/numbers.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

/// The names that a library gives its arrays. Single letters are left out on purpose: b is the visible
/// bias in one library and the hidden bias in the next.
struct Convention {
    const char* weights;
    const char* visible_bias;
    const char* hidden_bias;
    Side rows;
};

constexpr Convention scikit_learn{"components_", "intercept_visible_", "intercept_hidden_", Side::hidden};
constexpr std::array conventions{scikit_learn,
                                 Convention{"weights", "visible_bias", "hidden_bias", Side::hidden},
                                 Convention{"vishid", "visbiases", "hidbiases", Side::visible},
                                 Convention{"weight_matrix", "vbias", "hbias", Side::visible}};

std::size_t size_of(const StoredArray& array) { return element_count(array.layout.shape); }

bool is_vector(const StoredArray& array) {
    const Shape& shape = array.layout.shape;
    return array.layout.type &&
           std::count_if(shape.begin(), shape.end(), [](std::size_t n) { return n != 1; }) <= 1;
}

bool has_two_axes(const StoredArray& array) { return array.layout.type && array.layout.shape.size() == 2; }

std::string with_shape(const StoredArray& array) {
    return in_quotes(array.name) + " (" +
           (array.layout.type ? describe(array.layout.shape) : "not real numbers") + ")";
}

/// What stands before the last part of a name such as "rbm.weights".
std::string prefix_of(const std::string& name) { return name.substr(0, name.find_last_of("./") + 1); }

/// Gives each of the three roles an array, and orients the matrix.
class Casting {
public:
    Casting(const std::vector<StoredArray>& arrays, const ModelOptions& options)
        : weights(flagged(arrays, options.weights)),
          visible(flagged(arrays, options.visible_bias)),
          hidden(flagged(arrays, options.hidden_bias)),
          arrays_(arrays),
          options_(options) {
        const std::optional<Side> customary_rows = follow_convention();
        if (weights == nullptr) weights = only_matrix();
        if (!has_two_axes(*weights))
            refuse("the weights " + with_shape(*weights) + " are not a matrix of real numbers");
        if (visible == nullptr) visible = customary_bias(&Convention::visible_bias);
        if (hidden == nullptr) hidden = customary_bias(&Convention::hidden_bias);
        rows = orientation(customary_rows);
        if (visible == nullptr) visible = only_vector(units(Side::visible));
        if (hidden == nullptr) hidden = only_vector(units(Side::hidden));
        check_bias(*visible, Side::visible);
        check_bias(*hidden, Side::hidden);
        if (visible == hidden || weights == visible || weights == hidden) refuse("one array is named twice");
    }

    [[nodiscard]] std::size_t units(Side side) const { return weights->layout.shape[side == rows ? 0 : 1]; }

    [[nodiscard]] std::vector<std::string> notes() const {
        std::vector<std::string> result{
            "read " + with_shape(*weights) + " as the weights, with a row for each " +
            (rows == Side::hidden ? "hidden" : "visible") + " unit, " + in_quotes(visible->name) +
            " as the visible bias and " + in_quotes(hidden->name) + " as the hidden bias"};
        if (!assumption_.empty()) result.push_back(assumption_);
        const Choices unused = select(arrays_, [&](const StoredArray& array) { return is_free(array); });
        if (!unused.empty()) result.push_back("arrays that were not used: " + listing(unused));
        return result;
    }

    const StoredArray* weights;
    const StoredArray* visible;
    const StoredArray* hidden;
    Side rows = Side::hidden;
    bool sides_known = true;

private:
    using Choices = std::vector<const StoredArray*>;

    static Choices select(const std::vector<StoredArray>& arrays,
                          const std::function<bool(const StoredArray&)>& test) {
        Choices chosen;
        for (const StoredArray& array : arrays) {
            if (test(array)) chosen.push_back(&array);
        }
        return chosen;
    }

    static std::string listing(const Choices& arrays) {
        constexpr std::size_t most_listed = 30;
        std::vector<std::string> entries;
        for (std::size_t i = 0; i < std::min(arrays.size(), most_listed); ++i)
            entries.push_back(with_shape(*arrays[i]));
        if (arrays.size() > most_listed)
            entries.push_back("and " + std::to_string(arrays.size() - most_listed) + " more");
        return arrays.empty() ? "no arrays" : join(entries, ", ");
    }

    static std::string contents(const std::vector<StoredArray>& arrays) {
        return "\n  The file holds " + listing(select(arrays, [](const StoredArray&) { return true; })) + ".";
    }

    static const StoredArray* named(const std::vector<StoredArray>& arrays, const std::string& name) {
        const Choices found = select(arrays, [&](const StoredArray& array) { return array.name == name; });
        if (found.size() > 1) throw InputError("the file holds two arrays named " + in_quotes(name));
        return found.empty() ? nullptr : found[0];
    }

    static const StoredArray* flagged(const std::vector<StoredArray>& arrays,
                                      const std::optional<std::string>& name) {
        const StoredArray* array = name ? named(arrays, *name) : nullptr;
        if (name && array == nullptr)
            throw InputError("no array is named " + in_quotes(*name) + contents(arrays));
        return array;
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(
            cause + contents(arrays_) +
            "\n  Say which is which with --weights NAME, --visible-bias NAME, --hidden-bias NAME and "
            "--rows hidden|visible.");
    }

    [[nodiscard]] bool is_free(const StoredArray& array) const {
        return &array != weights && &array != visible && &array != hidden;
    }

    /// Takes all three arrays from a convention, if the file follows one that the flags do not contradict.
    std::optional<Side> follow_convention() {
        using Cast = std::array<const StoredArray*, 3>;
        const Cast asked{weights, visible, hidden};
        const auto agrees = [](const StoredArray* found, const StoredArray* wanted) {
            return found != nullptr && (wanted == nullptr || wanted == found);
        };
        std::optional<Side> customary_rows;
        for (const StoredArray& array : arrays_) {
            const std::string prefix = prefix_of(array.name);
            for (const Convention& convention : conventions) {
                if (array.name != prefix + convention.weights) continue;
                const Cast cast{named(arrays_, array.name), named(arrays_, prefix + convention.visible_bias),
                                named(arrays_, prefix + convention.hidden_bias)};
                if (!std::equal(cast.begin(), cast.end(), asked.begin(), agrees)) continue;
                if (customary_rows) refuse("the file holds more than one RBM");
                customary_rows = convention.rows;
                weights = cast[0];
                visible = cast[1];
                hidden = cast[2];
            }
        }
        return customary_rows;
    }

    [[nodiscard]] const StoredArray* only_matrix() const {
        const auto candidate = [&](const StoredArray& array) {
            return is_free(array) && has_two_axes(array);
        };
        Choices found =
            select(arrays_, [&](const StoredArray& array) { return candidate(array) && !is_vector(array); });
        // With one unit on a side, the weights look like a vector.
        if (found.empty()) found = select(arrays_, candidate);
        if (found.size() != 1)
            refuse(found.empty() ? "there is no matrix of weights"
                                 : "more than one array could be the weights");
        return found[0];
    }

    [[nodiscard]] const StoredArray* customary_bias(const char* Convention::* role) const {
        const Choices found = select(arrays_, [&](const StoredArray& array) {
            return is_free(array) &&
                   std::any_of(conventions.begin(), conventions.end(), [&](const Convention& names) {
                       return array.name == prefix_of(weights->name) + names.*role;
                   });
        });
        return found.size() == 1 ? found[0] : nullptr;
    }

    [[nodiscard]] const StoredArray* only_vector(std::size_t length) const {
        const Choices found = select(arrays_, [&](const StoredArray& array) {
            return is_free(array) && is_vector(array) && size_of(array) == length;
        });
        if (found.size() == 1) return found[0];
        const std::string role = " could be the bias of " + counted(length, "unit");
        refuse(found.empty() ? "no array" + role + "; is one missing, or the file cut off?"
                             : "more than one array" + role);
    }

    Side orientation(std::optional<Side> customary_rows) {
        const std::size_t height = weights->layout.shape[0];
        const std::size_t width = weights->layout.shape[1];
        const auto rows_if_visible = [&](std::size_t count) {
            return count == height ? Side::visible : Side::hidden;
        };
        if (options_.rows) return *options_.rows;
        if (height == width) {
            if (customary_rows || height == 1) return customary_rows.value_or(Side::hidden);
            refuse("the weights " + with_shape(*weights) +
                   " are square, so shapes cannot tell the sides apart");
        }
        if (visible != nullptr) return rows_if_visible(size_of(*visible));
        if (hidden != nullptr) return size_of(*hidden) == height ? Side::hidden : Side::visible;
        if (const auto count = options_.visible_width) {
            if (*count != height && *count != width) {
                throw InputError("the data have " + counted(*count, "unit") +
                                 ", which fits neither side of the weights " + with_shape(*weights));
            }
            assumption_ =
                "the arrays were matched by shape, and the side as wide as the data was taken as visible";
            return rows_if_visible(*count);
        }
        sides_known = false;
        assumption_ =
            "the arrays were matched by shape, and the wider side was assumed to be visible, which does not "
            "change log Z";
        return rows_if_visible(std::max(height, width));
    }

    void check_bias(const StoredArray& bias, Side side) const {
        if (is_vector(bias) && size_of(bias) == units(side)) return;
        const std::string name = side == Side::visible ? "visible" : "hidden";
        refuse("the " + name + " bias " + with_shape(bias) + " does not fit the weights " +
               with_shape(*weights) + ", which have " + counted(units(side), name + " unit"));
    }

    const std::vector<StoredArray>& arrays_;
    const ModelOptions& options_;
    std::string assumption_;
};

Reals load_parameters(const StoredArray& stored) {
    try {
        const std::string bytes = stored.load();
        const Array array(stored.layout, bytes);
        Reals values;
        values.reserve(array.size());
        for (std::size_t index = 0; index < array.size(); ++index) {
            if (const double value = array.nearest(index); !std::isfinite(value)) {
                throw InputError("element " + array.subscript(index) + " is " +
                                 (std::isnan(value) ? "NaN" : "infinity"));
            }
            values.emplace_back(array.exact(index));
        }
        return values;
    } catch (const InputError& error) {
        throw InputError("array " + in_quotes(stored.name) + ": " + error.cause());
    }
}

double rounded(const Real& value) {
    constexpr Precision highest = 1 << 14;
    constexpr double close_enough = 0x1p-60;
    double result = value.plain() != nullptr ? value.plain()->to_double() : 0;
    for (Precision precision = 2 * base_precision; value.plain() == nullptr && precision <= highest;
         precision *= 2) {
        const Interval enclosure = enclose(value, precision);
        result = enclosure.estimate();
        if (enclosure.width() <= close_enough * std::max(1.0, std::abs(result))) break;
    }
    if (!std::isfinite(result))
        throw InputError("a parameter is too large for a double; write the model as JSON");
    return result;
}

void append_rounded(const Reals& values, DoubleArray& array) {
    for (const Real& value : values) array.values.push_back(rounded(value));
}

}  // namespace

ModelFile rbm_from_arrays(const std::vector<StoredArray>& arrays, const ModelOptions& options) {
    const Casting cast(arrays, options);
    const std::size_t visible = cast.units(Side::visible);
    const std::size_t hidden = cast.units(Side::hidden);
    if (visible == 0) throw InputError("the model has no visible units");
    if (std::max({size_of(*cast.weights), visible, hidden}) > max_model_parameters) {
        throw InputError("the weights " + with_shape(*cast.weights) + " pass the limit of " +
                         counted(max_model_parameters, "parameter"));
    }
    if (options.check_widths != nullptr) options.check_widths(visible, hidden);
    Reals stored = load_parameters(*cast.weights);
    Rbm rbm{Matrix(hidden, Reals(visible)), load_parameters(*cast.visible), load_parameters(*cast.hidden)};
    for (std::size_t j = 0; j < hidden; ++j) {
        for (std::size_t i = 0; i < visible; ++i) {
            rbm.weights[j][i] =
                std::move(stored[cast.rows == Side::hidden ? j * visible + i : i * hidden + j]);
        }
    }
    return {.model = std::move(rbm), .sides_known = cast.sides_known, .notes = cast.notes()};
}

std::string rbm_as_npz(const Rbm& rbm) {
    const std::size_t visible = rbm.visible_bias.size();
    const std::size_t hidden = rbm.hidden_bias.size();
    std::vector<DoubleArray> arrays{{scikit_learn.weights, {hidden, visible}, {}},
                                    {scikit_learn.visible_bias, {visible}, {}},
                                    {scikit_learn.hidden_bias, {hidden}, {}}};
    for (const Reals& row : rbm.weights) append_rounded(row, arrays[0]);
    append_rounded(rbm.visible_bias, arrays[1]);
    append_rounded(rbm.hidden_bias, arrays[2]);
    return npz_bytes(arrays);
}

}  // namespace boltzcheck
