#include "search/proof/reducer.hpp"

#include <algorithm>

#include "trusted/algebra/substitution.hpp"
#include "trusted/algebra/transcendental.hpp"

namespace boltzcheck::prover {

Expression Reducer::operator()(const Expression& value) {
    const Sum* terms = value.modest_terms();
    const Generators generators = all_generators_in(terms != nullptr ? *terms : Sum{{value.form(), 1}});
    if (std::ranges::none_of(generators, [&](const GeneratorPtr& each) { return image(each).has_value(); }))
        return value;
    const auto rewritten = [&](const Form& form) {
        return substituted(form, [&](const GeneratorPtr& each) { return image(each); }).value_or(form);
    };
    if (terms == nullptr) return rewritten(value.form());
    Sum result;
    for (const auto& entry : *terms) add(result, rewritten(term_of(entry)));
    return result;
}

const std::optional<Form>& Reducer::image(const GeneratorPtr& generator) {
    const auto known = images_.find(generator);
    return known != images_.end() ? known->second
                                  : images_.emplace(generator, replacement(generator)).first->second;
}

std::optional<Form> Reducer::replacement(const GeneratorPtr& generator) const {
    using enum Generator::Kind;
    if (generator->kind == magnitude) {
        const Signs signs = branch_.sign(generator->argument);
        if (!may_be(signs, Signs::negative)) return generator->argument;
        if (!may_be(signs, Signs::positive)) return -generator->argument;
    }
    if (generator->kind != indicator && (generator->kind != symbol || !solves_)) return std::nullopt;
    const std::optional<Form> result = branch_.facts.reduced(form_of(generator));
    return result ? std::optional(without_totals(*result)) : std::nullopt;
}

Form replaced(const Form& form, const GeneratorPtr& generator, const Form& image) {
    const auto result = substituted(form, [&](const GeneratorPtr& each) {
        return std::is_eq(compare(*each, *generator)) ? std::optional(image) : std::nullopt;
    });
    return result ? simplified(*result) : form;
}

Sum replaced(const Sum& sum, const GeneratorPtr& generator, const Form& image) {
    Sum result;
    for (const auto& entry : sum) add(result, replaced(term_of(entry), generator, image));
    return result;
}

}  // namespace boltzcheck::prover
