#include "search/proof/search.hpp"

namespace boltzcheck {

std::optional<Proof> search_proof(const Goal& /*goal*/) { return std::nullopt; }

}  // namespace boltzcheck
