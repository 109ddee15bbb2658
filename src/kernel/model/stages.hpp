#pragma once

#include <vector>

#include "kernel/model/model.hpp"

namespace boltzcheck {

/// Layers in a row, which act where an indicator is 1 and are skipped where it is 0.
struct Stage {
    Real taken;
    std::vector<Layer> layers;  ///< One or more.

    [[nodiscard]] bool is_always_taken() const { return taken.plain() != nullptr && *taken.plain() == 1; }
    /// The law below it, from the law above and what the layers make of that.
    [[nodiscard]] Reals below(const Reals& above, Reals pushed) const;
};

/// `law` sent down the stages. Throws InputError if the shapes do not fit, whichever stages are taken.
[[nodiscard]] Reals push_through(const Reals& law, const std::vector<Stage>& stages);

}  // namespace boltzcheck
