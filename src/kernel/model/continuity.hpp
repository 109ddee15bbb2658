#pragma once

#include <optional>
#include <span>

#include "kernel/model/model.hpp"
#include "kernel/model/stages.hpp"

namespace boltzcheck {

/// A pushed law is a polynomial in the masses and the units' chances. So if each of those tends to a limit,
/// it is that polynomial of the limits, plus a remainder that vanishes. Most limits are 0 or 1, which makes
/// this far cheaper than a series for every product. Nothing, unless it is the first attempt at a single
/// limit and all of them are shown to converge. If the remainder matters, the limit is taken again without
/// this.
[[nodiscard]] std::optional<Reals> push_by_continuity(const Reals& law, std::span<const Layer> layers);
[[nodiscard]] std::optional<Reals> push_by_continuity(const Reals& law, std::span<const Stage> stages);

}  // namespace boltzcheck
