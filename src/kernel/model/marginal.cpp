#include "kernel/model/marginal.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "base/support/error.hpp"
#include "kernel/model/continuity.hpp"
#include "kernel/model/elimination.hpp"
#include "kernel/model/enclosure.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

/// Equal parameters share one exponential, and with it whatever is learnt about that.
class ExactExponentials {
public:
    const Real& operator()(const Real& parameter) {
        const Rational* plain = parameter.plain();
        const auto [entry, added] =
            known_.try_emplace({parameter.node().get(), plain != nullptr ? *plain : 0});
        if (added) entry->second = exp(parameter);
        return entry->second;
    }

private:
    std::map<std::pair<const Node*, Rational>, Real> known_;
};

/// A probability whose product with an empty entry of a table leaves no record.
struct ExactShare {
    explicit ExactShare(Real probability) : value(std::move(probability)) {}
    Real value;
};

Real operator*(const Real& mass, const ExactShare& share) {
    return mass.is_plain_zero() ? mass : mass * share.value;
}

Reals exact_push(Reals law, std::span<const Layer> layers) {
    if (std::optional<Reals> pushed = push_by_continuity(law, layers)) return std::move(*pushed);
    ExactExponentials exponential;
    return eliminate<Real, ExactShare>(std::move(law), layers, exponential);
}

Reals exact_marginal(const Model& model) {
    ExactExponentials exponential;
    return exact_push(top_law(model, exponential), directed_layers(model));
}

class MarginalBatch : public Batch {
public:
    explicit MarginalBatch(Model model) : model_(std::move(model)) {}

    [[nodiscard]] std::vector<Interval> enclose(Precision precision) const override {
        return enclose_marginal(model_, precision);
    }
    [[nodiscard]] Reals expand() const override { return exact_marginal(model_); }

private:
    Model model_;
};

class PushBatch : public Batch {
public:
    PushBatch(Reals law, std::vector<Layer> layers) : law_(std::move(law)), layers_(std::move(layers)) {}

    [[nodiscard]] std::vector<Interval> enclose(Precision precision) const override {
        std::vector<Interval> law;
        law.reserve(law_.size());
        for (const Real& mass : law_) law.push_back(boltzcheck::enclose(mass, precision));
        return enclose_push(std::move(law), layers_, precision);
    }
    [[nodiscard]] Reals expand() const override { return exact_push(law_, layers_); }

private:
    Reals law_;
    std::vector<Layer> layers_;
};

bool is_constant(const Reals& values) { return std::ranges::all_of(values, &Real::is_constant); }

bool is_constant(const Matrix& rows) {
    return std::ranges::all_of(rows, [](const Reals& row) { return is_constant(row); });
}

bool is_constant(const std::vector<Layer>& layers) {
    return std::ranges::all_of(
        layers, [](const Layer& layer) { return is_constant(layer.weights) && is_constant(layer.bias); });
}

bool is_constant(const Model& model) {
    const Rbm* rbm = top_rbm(model);
    if (rbm != nullptr && !(is_constant(rbm->weights) && is_constant(rbm->hidden_bias))) return false;
    return is_constant(top_bias(model)) && is_constant(directed_layers(model));
}

/// About how many terms the layers take. It charges for their parameters, and refuses any that is too wide.
std::size_t count_terms(const std::vector<Layer>& layers, std::size_t width_above) {
    std::size_t terms = 0;
    for (const Layer& layer : layers) {
        const std::size_t width = layer.bias.size();
        terms += width * table_size(std::max(width, width_above));
        charge(1 + width * width_above / 2);
        width_above = width;
    }
    return terms;
}

/// Of `law` once pushed: every vector gets a positive share of every mass.
Signs pushed_signs(const Reals& law) {
    Signs signs = Signs::zero;
    for (const Real& mass : law) {
        if (mass.plain() == nullptr) return Signs::any;
        signs = signs + signs_of(mass.plain()->sign());
    }
    return signs;
}

}  // namespace

Reals marginal(const Model& model) {
    check_shape(model);
    const std::size_t top_width = top_bias(model).size();
    const Rbm* rbm = top_rbm(model);
    const std::size_t hidden = rbm != nullptr ? rbm->hidden_bias.size() : 0;
    const std::size_t terms =
        (hidden + 1) * table_size(top_width) + count_terms(directed_layers(model), top_width);
    const std::size_t size = table_size(widths(model).back());
    charge(table_size(top_width) + size + hidden * top_width / 2);
    if (terms <= tuning::tiny_terms || !is_constant(model)) return exact_marginal(model);
    return deferred(std::make_shared<MarginalBatch>(model), size, Signs::positive);
}

std::size_t terms_to_push(std::size_t masses, const std::vector<Layer>& layers) {
    if (!std::has_single_bit(masses))
        throw InputError("a law on n units has 2^n masses, but this one has " + std::to_string(masses));
    check_shape(layers, units_of(masses));
    return count_terms(layers, units_of(masses));
}

Reals push(const Reals& law, const std::vector<Layer>& layers) {
    const std::size_t terms = terms_to_push(law.size(), layers);
    if (layers.empty()) return law;
    const std::size_t size = table_size(layers.back().bias.size());
    charge(law.size() + size);
    if (terms <= tuning::tiny_terms || !is_constant(law) || !is_constant(layers))
        return exact_push(law, layers);
    return deferred(std::make_shared<PushBatch>(law, layers), size, pushed_signs(law));
}

}  // namespace boltzcheck
