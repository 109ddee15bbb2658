#include "kernel/model/stages.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/support/error.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/model/continuity.hpp"
#include "kernel/model/formulas.hpp"
#include "kernel/model/marginal.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

bool is_positive(const Real& a) {
    return operation_of(a) != nullptr && operation_of(a)->signs == Signs::positive;
}

/// Whether its chances are plainly defined. Then it can be worked out later, under other facts and guards.
bool needs_no_fact(const Stage& stage) {
    const auto has_positive_odds = [](const Reals& parameters) {
        return std::ranges::all_of(parameters,
                                   [](const Real& x) { return known_signs(exp(x)) == Signs::positive; });
    };
    return std::ranges::all_of(stage.layers, [&](const Layer& layer) {
        return has_positive_odds(layer.bias) && std::ranges::all_of(layer.weights, has_positive_odds);
    });
}

Reals stage_by_stage(Reals law, const std::vector<Stage>& stages) {
    for (const Stage& stage : stages) law = stage.below(law, push(law, stage.layers));
    return law;
}

class StagesBatch final : public Batch {
public:
    StagesBatch(Reals law, std::vector<Stage> stages)
        : Batch(false), law_(std::move(law)), stages_(std::move(stages)) {}

    [[nodiscard]] std::vector<Interval> enclose(Precision /*precision*/) const override {
        throw Unknown("a value that depends on a variable has no enclosure");
    }
    [[nodiscard]] Reals expand() const override { return stage_by_stage(law_, stages_); }

private:
    Reals law_;
    std::vector<Stage> stages_;
};

}  // namespace

Reals Stage::below(const Reals& above, Reals pushed) const {
    if (is_always_taken()) return pushed;
    for (std::size_t i = 0; i < pushed.size(); ++i) {
        // It is one of the two, so it is positive if both are.
        const bool stays_positive = is_positive(above[i]) && is_positive(pushed[i]);
        pushed[i] = above[i] + taken * (pushed[i] - above[i]);
        if (const Operation* mixture = operation_of(pushed[i]); mixture != nullptr && stays_positive)
            mixture->signs = Signs::positive;
    }
    return pushed;
}

Reals push_through(const Reals& law, const std::vector<Stage>& stages) {
    std::size_t masses = law.size();
    std::size_t terms = 0;
    for (const Stage& stage : stages) {
        terms += terms_to_push(masses, stage.layers);
        const std::size_t above = std::exchange(masses, table_size(stage.layers.back().bias.size()));
        if (masses != above && !stage.is_always_taken())
            throw InputError("layers that may be skipped change the width");
    }
    if (std::optional<Reals> pushed = push_by_continuity(law, stages)) return std::move(*pushed);
    // Each stage mixes all masses, so many of them take much memory. The signs may be all that is asked.
    if (terms <= tuning::most_terms_at_once || context().levels > 0 ||
        !std::ranges::all_of(stages, needs_no_fact))
        return stage_by_stage(law, stages);
    const Signs signs = std::ranges::all_of(law, is_positive) ? Signs::positive : Signs::any;
    return deferred(std::make_shared<StagesBatch>(law, stages), masses, signs);
}

}  // namespace boltzcheck
