#pragma once

#include <functional>
#include <string>

#include "run/settings.hpp"
#include "trusted/claims/result.hpp"
#include "trusted/language/program.hpp"
#include "trusted/number/truth.hpp"

namespace boltzcheck {

struct Confirmation {
    Truth confirmed;         ///< `unknown` if the budget or the prover fell short.
    std::string difference;  ///< Unless confirmed: the first thing that is wrong or in doubt.
};

/// Runs `check` on a deep stack. It throws Forged for a difference, and Unknown where it cannot tell.
[[nodiscard]] Confirmation confirming(const std::function<void()>& check);

/// Derives a recorded result again from its own evidence, running no finder: its verdict, expectation,
/// count, witnesses and counterexample. Only the budget and time-out of `settings` are used.
[[nodiscard]] Confirmation replay(const Claim& claim, const Result& recorded, const Settings& settings);

}  // namespace boltzcheck
