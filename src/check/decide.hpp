#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/finder.hpp"
#include "check/result.hpp"
#include "language/program.hpp"
#include "support/work.hpp"

namespace boltzcheck {

struct Settings {
    std::size_t samples = 32;  ///< Random points for each result. Edges and a grid come with them.
    std::uint64_t seed = 1;
    Work budget = 20'000'000;       ///< For each result's proof, and again for its instances.
    std::optional<double> timeout;  ///< Seconds for each result.
};

/// Values that replace parameters' defaults, by name, each in the claim language: "3", "1/2".
using Overrides = std::map<std::string, std::vector<std::string>>;

// The functions below throw InputError for a mistake in the claim's file. Threads may call them at once.

/// Every combination of the claim's parameter values, those that a `where` excludes among them.
[[nodiscard]] std::vector<Parameters> parameter_grid(const Claim& claim, const Overrides& overrides);

/// Whether a `where` excludes these values, so that the result is `skipped`. It is cheap.
[[nodiscard]] bool is_skipped(const Claim& claim, const Parameters& parameters);

/// The one door to a verdict. Short of a time-out, the same arguments give the same result anywhere.
[[nodiscard]] Result decide(const Claim& claim, const Parameters& parameters, const Settings& settings,
                            const Finders& finders);

struct Confirmation {
    Truth confirmed;         ///< `unknown` if the budget or the prover fell short.
    std::string difference;  ///< Unless confirmed: the first thing that is wrong or in doubt.
};

/// Derives a recorded result again from its own evidence, running no finder: its verdict, expectation,
/// count, witnesses and counterexample. Only the budget and time-out of `settings` are used.
[[nodiscard]] Confirmation replay(const Claim& claim, const Result& recorded, const Settings& settings);

}  // namespace boltzcheck
