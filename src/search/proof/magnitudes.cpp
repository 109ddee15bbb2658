// `abs`, and so `min` and `max`.

#include <algorithm>

#include "search/proof/methods.hpp"
#include "search/proof/strategy.hpp"
#include "search/proof/tuning.hpp"

namespace boltzcheck::prover {
namespace {

/// Innermost first.
std::vector<GeneratorPtr> magnitudes_in(const Expression& value) {
    const Sum* terms = value.modest_terms();
    std::vector<GeneratorPtr> found;
    for (const GeneratorPtr& each : all_generators_in(terms != nullptr ? *terms : Sum{{value.form(), 1}})) {
        if (each->kind == Generator::Kind::magnitude) found.push_back(each);
    }
    std::ranges::stable_sort(found, {}, &Generator::depth);
    return found;
}

}  // namespace

bool by_signs_of_magnitudes(Branch& branch, const Target& target) {
    const std::size_t before = branch.steps.size();
    for (const GeneratorPtr& magnitude : magnitudes_in(target.value)) {
        const Expression argument = magnitude->argument;
        const Signs signs = branch.sampled(argument) | Signs::zero;
        if (signs == Signs::any || branch.points().empty()) continue;
        const Budget share(work_left() / 2);
        branch.show(argument, signs == Signs::zero ? Signs::nonnegative : signs);
    }
    branch.depth += 1;
    return branch.steps.size() > before && branch.depth < tuning::deepest_goal && reach(branch, target);
}

bool by_cases_of_a_magnitude(Branch& branch, const Target& target) {
    const std::vector<GeneratorPtr> magnitudes = magnitudes_in(target.value);
    return !magnitudes.empty() && magnitudes.size() <= tuning::most_magnitudes_to_split &&
           split_in_two(branch, magnitudes.front()->argument, reaching(target));
}

Fact magnitude_bound(Branch& branch, const Expression& value) {
    const std::vector<GeneratorPtr> magnitudes = magnitudes_in(value);
    if (magnitudes.empty()) throw Unknown("a magnitude has gone");
    const Expression argument = magnitudes.back()->argument;
    // Once the argument's sign is a fact, the value is 0 or twice the magnitude.
    const auto by_cases = [&](Branch& inner, const Fact& denial) {
        const auto close = [&](Branch& side, const Fact& sign) {
            Parts parts{{{1}, {denial}}};
            if (side.close(parts)) return true;
            parts.push_back({{2}, {sign}});
            return side.close(parts);
        };
        Split step{argument.text(), 0, {}};
        for (const Prop& side : cases_of(inner.facts, step)) {
            Branch within(&inner);
            const std::vector<Fact> signs = within.assume(side, Role::derived);
            if (signs.empty() || !close(within, signs.front())) return false;
            step.cases.push_back(std::move(within.steps));
        }
        inner.steps.push_back({std::move(step)});
        return true;
    };
    const std::optional<Fact> fact = branch.show(value, Signs::nonnegative, by_cases);
    if (!fact) throw Unknown("a magnitude was not bounded");
    return *fact;
}

}  // namespace boltzcheck::prover
