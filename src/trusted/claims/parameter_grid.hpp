#pragma once

#include <map>
#include <string>
#include <vector>

#include "trusted/claims/result.hpp"
#include "trusted/language/program.hpp"

namespace boltzcheck {

/// Values that replace parameters' defaults, by name, each in the claim language: "3", "1/2".
using Overrides = std::map<std::string, std::vector<std::string>>;

/// Every combination of the claim's parameter values, those that a `where` excludes among them.
[[nodiscard]] std::vector<Parameters> parameter_grid(const Claim& claim, const Overrides& overrides);

/// Whether a `where` excludes these values, so that the result is `skipped`. It is cheap.
[[nodiscard]] bool is_skipped(const Claim& claim, const Parameters& parameters);

}  // namespace boltzcheck
