#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "prover/evidence/result.hpp"

namespace boltzcheck::coq {

/// What became of one result.
struct ReplayedResult {
    const Claim* claim = nullptr;
    Parameters parameters;
    Verdict::Kind verdict = Verdict::undecided;
    std::string theorem{};    ///< In Theorems.v. It is also the name of its file in Results/.
    std::string statement{};  ///< Of that theorem.
    std::string obstacle{};   ///< Why it has none, unless no proof was expected.
};

/// The folder Results/: a file for each replayed result, and for each lemma that one rests on.
class ResultModules {
public:
    /// They hold the stored proofs of the lemmas.
    explicit ResultModules(const std::vector<Result>& results);
    ~ResultModules();
    ResultModules(const ResultModules&) = delete;
    ResultModules& operator=(const ResultModules&) = delete;

    /// `statement` is the claim's name in Statements.v that takes the parameters, or empty if it has none.
    [[nodiscard]] ReplayedResult add(const Claim& claim, const std::string& statement, const Result& result);

    /// Texts by their paths.
    [[nodiscard]] std::map<std::string, std::string> files() const;

private:
    class Store;
    std::unique_ptr<Store> store_;
};

}  // namespace boltzcheck::coq
