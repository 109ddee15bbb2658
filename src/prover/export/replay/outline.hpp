#pragma once

#include <map>
#include <string>
#include <vector>

#include "prover/export/replay/datum.hpp"
#include "prover/export/replay/setting.hpp"

namespace boltzcheck::coq {

/// What a result says in real numbers alone, as in Outlines.v, and its proof.
struct ProvedOutline {
    Term outline;
    Term proof;
    std::map<std::string, std::size_t> first_variable{};  ///< Of each name of a `forall`.
    double effort = 0;  ///< About how many nodes Coq visits on its way from the statement to the outline.
};

/// Runs the claim as Follow.v will. Throws Stuck.
[[nodiscard]] ProvedOutline prove_outline(const BoundParameters& bound, const std::vector<Record>& records,
                                          const LemmaSource& lemmas);

/// The value of a parameter.
[[nodiscard]] Datum datum_of(const Value& constant);

}  // namespace boltzcheck::coq
