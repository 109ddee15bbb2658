#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "trusted/claims/route.hpp"

namespace boltzcheck {

/// Certificates name this sampler and do not store what it drew, so it must never change: a better one
/// gets a new name. It uses integers only. docs/sampler.md is its specification.
inline constexpr std::string_view sampler_name = "edges-grid-random-1";

/// How many rounds hold this many random ones.
[[nodiscard]] std::size_t rounds_for(std::size_t samples);

/// One round of instances: one value for each variable, and at most `breadth` elements of each loop.
class SampledRoute final : public Route {
public:
    SampledRoute(std::uint64_t seed, bool logarithms, std::size_t round, std::size_t breadth);

    std::optional<std::vector<std::size_t>> elements(const Path& path, std::size_t length) override;
    Reals point(const Path& path, const Variable& variable, std::size_t index) override;

private:
    enum class Style { edge, far_edge, grid, random };

    std::int64_t below(std::int64_t bound);
    Real number(Domain domain);
    Real far_edge(Domain domain);
    Real random_number(Domain domain);
    Reals weights(const Variable& variable);

    std::uint64_t state_;
    bool logarithms_;
    std::size_t breadth_;
    std::size_t edge_;
    Style style_;
};

}  // namespace boltzcheck
