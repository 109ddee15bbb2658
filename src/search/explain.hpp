#pragma once

#include "certificate/certificate.hpp"

namespace boltzcheck {

// These fill in the `explanation` of results, by walking their claims again. No verdict changes.

/// For each proved result, the steps of its stored proofs, as far as they pass the checker.
void explain_proved(Certificate& certificate, const Selection& selection, const Settings& settings);

/// For each other result, the goal that stays open and the facts at hand.
void explain_open(Certificate& certificate, const Selection& selection);

}  // namespace boltzcheck
