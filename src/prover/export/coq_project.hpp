#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "prover/export/coq_statements.hpp"
#include "prover/export/replay/result_modules.hpp"
#include "prover/run/selection.hpp"

namespace boltzcheck::coq {

/// What became of one claim.
struct ExportedClaim {
    const Claim* claim = nullptr;
    StatementNames statement;
    std::string theorem;                 ///< Its proof for all parameters in Theorems.v, if there is one.
    std::optional<Unwritable> obstacle;  ///< If it has no statement.
};

/// A Coq project that `make` builds, in the namespace Boltzcheck.
class Project {
public:
    /// The results are those of these claims. The proved ones are replayed.
    Project(const std::vector<const Claim*>& claims, const std::vector<Result>& results);

    [[nodiscard]] const std::vector<ExportedClaim>& claims() const { return claims_; }
    [[nodiscard]] const std::vector<ReplayedResult>& results() const { return results_; }

    /// Makes the folder if need be. Throws InputError, with nothing written, if that would replace a file
    /// that no export wrote, or one that was edited since.
    void write(const std::string& folder) const;

private:
    [[nodiscard]] std::map<std::string, std::string> files() const;

    Statements statements_;
    std::vector<ExportedClaim> claims_;
    std::vector<ReplayedResult> results_;
    std::map<std::string, std::string> modules_;  ///< The files of coq/ that they require come with them.
    std::optional<Selection> catalogue_;          ///< `statements_` refers to its definitions.
};

}  // namespace boltzcheck::coq
