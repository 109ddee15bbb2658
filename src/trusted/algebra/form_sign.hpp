#pragma once

#include "trusted/algebra/form.hpp"

namespace boltzcheck {

/// The signs that a form can take, judged factor by factor from the signs of its terms.
[[nodiscard]] Signs sign(const Form& form);

}  // namespace boltzcheck
