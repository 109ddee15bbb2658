// Networks.v

#include <bit>

#include "base/support/error.hpp"
#include "prover/export/replay/datum.hpp"

namespace boltzcheck::coq {
namespace {

TermList rows_times(const Datum& matrix, const TermList& x) {
    TermList products;
    for (const Datum& row : matrix.list()) products.push_back(inner_product(row.vector(), x));
    return products;
}

TermList rbm_law(const Datum& rbm) {
    const Data& parts = rbm.parts(Datum::Kind::rbm);
    const TermList b = parts[1].vector();
    const TermList c = parts[2].vector();
    TermList weights;
    for (const TermList& v : states(b.size())) {
        TermList joint;
        for (const TermList& h : states(c.size())) {
            joint.push_back(exp_of(inner_product(h, rows_times(parts[0], v)) + inner_product(b, v) +
                                   inner_product(c, h)));
        }
        weights.push_back(total(joint));
    }
    const Term partition = total(weights);
    for (Term& weight : weights) weight = weight / partition;
    return weights;
}

Term chance_of(const TermList& inputs, const TermList& v) {
    Term product = 1;
    for (std::size_t i = v.size(); i-- > 0;)
        product = 1 / (1 + exp_of(-((2 * v[i] - 1) * inputs[i]))) * product;
    return product;
}

TermList push_layers(TermList law, const Datum& layers) {
    if (!std::has_single_bit(law.size())) throw InputError("a law's length is no power of 2");
    for (const Datum& layer : layers.list()) {
        const Data& parts = layer.parts(Datum::Kind::layer);
        const TermList biases = parts[1].vector();
        TermList pushed;
        for (const TermList& v : states(biases.size())) {
            TermList chances;
            for (const TermList& upper : states(static_cast<std::size_t>(std::countr_zero(law.size())))) {
                TermList inputs = rows_times(parts[0], upper);
                for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = inputs[i] + biases.at(i);
                chances.push_back(chance_of(inputs, v));
            }
            pushed.push_back(inner_product(law, chances));
        }
        law = std::move(pushed);
    }
    return law;
}

TermList visible_law(const Datum& model) {
    if (model.kind() == Datum::Kind::rbm) return rbm_law(model);
    if (model.kind() == Datum::Kind::dbn)
        return push_layers(rbm_law(model.parts(model.kind())[0]), model.parts(model.kind())[1]);
    const Data& parts = model.parts(Datum::Kind::sbn);
    TermList top;
    for (const TermList& v : states(parts[0].list().size())) top.push_back(chance_of(parts[0].vector(), v));
    return push_layers(top, parts[1]);
}

std::vector<std::size_t> layer_widths(const Datum& model) {
    const Data& parts = model.parts(model.kind() > Datum::Kind::rbm ? model.kind() : Datum::Kind::rbm);
    if (model.kind() == Datum::Kind::rbm) return {parts[2].list().size(), parts[1].list().size()};
    std::vector<std::size_t> widths =
        model.kind() == Datum::Kind::dbn ? layer_widths(parts[0]) : std::vector{parts[0].list().size()};
    for (const Datum& layer : parts[1].list())
        widths.push_back(layer.parts(Datum::Kind::layer)[1].list().size());
    return widths;
}

Datum with_rows(Datum::Kind kind, const Data& arguments) {
    if (arguments.front().list().size() != arguments.back().list().size())
        throw InputError("the lengths differ");
    return {kind, arguments};
}

}  // namespace

std::optional<Datum> apply_to_models(std::string_view name, const Data& arguments) {
    using enum Datum::Kind;
    if (name == "rbm" || name == "layer") return with_rows(name == "rbm" ? rbm : layer, arguments);
    if (name == "sbn" || name == "dbn") return Datum(name == "sbn" ? sbn : dbn, arguments);
    if (name == "marginal") return Datum(visible_law(arguments[0]));
    if (name == "push") return Datum(push_layers(arguments[0].vector(), arguments[1]));
    if (name != "widths" && name != "parameters") return std::nullopt;
    TermList widths;
    std::size_t parameters = 0;
    for (const std::size_t width : layer_widths(arguments[0])) {
        parameters += ((widths.empty() ? 0 : widths.back().index()) + 1) * width;
        widths.push_back(size_term(width));
    }
    return name == "widths" ? Datum(widths) : Datum(size_term(parameters));
}

}  // namespace boltzcheck::coq
