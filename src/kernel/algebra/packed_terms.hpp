#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "kernel/algebra/terms.hpp"

// After that, which has FLINT's integers.
#include <flint/fmpz_mpoly.h>

namespace boltzcheck {

/// A polynomial of FLINT's, which multiplies fast, but gives every variable a place in every term. No call of
/// FLINT's can be interrupted, so every operation here pays for its worst case first.
class PackedTerms {
public:
    explicit PackedTerms(const Terms& terms);
    PackedTerms(PackedTerms&& other) noexcept;
    PackedTerms& operator=(PackedTerms&& other) noexcept;
    ~PackedTerms() { fmpz_mpoly_clear(value_, ring()); }

    [[nodiscard]] Terms unpacked() const;

    friend PackedTerms operator+(const PackedTerms& a, const PackedTerms& b);
    friend PackedTerms operator*(const PackedTerms& a, const PackedTerms& b);
    /// Nothing if it leaves a remainder.
    friend std::optional<PackedTerms> quotient(const PackedTerms& a, const PackedTerms& b);
    /// Nothing if the degrees are too high.
    friend std::optional<PackedTerms> gcd(const PackedTerms& a, const PackedTerms& b);

private:
    explicit PackedTerms(std::vector<ulong> degrees);

    [[nodiscard]] const fmpz_mpoly_ctx_struct* ring() const { return context_.get(); }
    [[nodiscard]] std::size_t width() const { return degrees_.size(); }
    [[nodiscard]] double length() const { return static_cast<double>(value_->length); }
    [[nodiscard]] double limbs() const;
    [[nodiscard]] double words() const { return 1 + static_cast<double>(width()) / 8; }
    [[nodiscard]] double highest_degree() const;

    std::shared_ptr<const fmpz_mpoly_ctx_struct> context_;
    std::vector<ulong> degrees_;  ///< At least the degree in each variable.
    fmpz_mpoly_t value_;
};

}  // namespace boltzcheck
