#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/tuning.hpp"

// After the others, for FLINT's macros.
#include "kernel/algebra/packed_terms.hpp"

namespace boltzcheck {
namespace {

constexpr double max_terms = 1 << 22U;

using Context = std::shared_ptr<const fmpz_mpoly_ctx_struct>;

Context context_for(std::size_t variables) {
    struct Cache {
        std::map<std::size_t, Context> contexts;
        ~Cache() { flint_cleanup(); }
    };
    thread_local Cache cache;
    Context& known = cache.contexts[variables];
    if (!known) {
        // An integer context owns no memory, so it needs no clearing.
        auto made = std::make_shared<fmpz_mpoly_ctx_struct>();
        fmpz_mpoly_ctx_init(made.get(), static_cast<slong>(variables), ORD_LEX);
        known = std::move(made);
    }
    return known;
}

}  // namespace

PackedTerms::PackedTerms(std::vector<ulong> degrees)
    : context_(context_for(degrees.size())), degrees_(std::move(degrees)) {
    fmpz_mpoly_init(value_, ring());
}

PackedTerms::PackedTerms(const Terms& terms) : PackedTerms(terms.degrees()) {
    charge((1 + terms.size()) * (1 + width() / 10));
    std::vector<ulong> powers(width());
    for (std::size_t term = 0; term < terms.size(); ++term) {
        for (const auto& [variable, power] : terms.exponents(term)) powers[variable] = power;
        fmpz_mpoly_push_term_fmpz_ui(value_, terms.coefficient(term), powers.data(), ring());
        std::ranges::fill(powers, 0);
    }
}

// The other keeps its context, which it needs to clear itself.
PackedTerms::PackedTerms(PackedTerms&& other) noexcept
    : context_(other.context_), degrees_(std::move(other.degrees_)) {  // NOLINT
    fmpz_mpoly_init(value_, ring());
    fmpz_mpoly_swap(value_, other.value_, ring());
}

PackedTerms& PackedTerms::operator=(PackedTerms&& other) noexcept {
    context_.swap(other.context_);
    degrees_.swap(other.degrees_);
    fmpz_mpoly_swap(value_, other.value_, ring());
    return *this;
}

Terms PackedTerms::unpacked() const {
    charge_estimate(length() * words());
    Terms terms(width());
    std::vector<ulong> powers(width());
    std::vector<Exponent> exponents;
    for (slong term = 0; term < value_->length; ++term) {
        fmpz_mpoly_get_term_exp_ui(powers.data(), value_, term, ring());
        exponents.clear();
        for (std::size_t variable = 0; variable < width(); ++variable) {
            if (powers[variable] > 0) exponents.push_back({variable, powers[variable]});
        }
        terms.append(value_->coeffs + term, exponents);
    }
    return terms;
}

double PackedTerms::limbs() const {
    return 1 + static_cast<double>(std::abs(fmpz_mpoly_max_bits(value_))) / 64;
}

double PackedTerms::highest_degree() const { return static_cast<double>(std::ranges::max(degrees_)); }

PackedTerms operator+(const PackedTerms& a, const PackedTerms& b) {
    charge_estimate(3 + (a.length() + b.length()) * (a.words() + std::max(a.limbs(), b.limbs())) / 6);
    PackedTerms result(a.degrees_);
    for (std::size_t i = 0; i < a.width(); ++i) result.degrees_[i] = std::max(a.degrees_[i], b.degrees_[i]);
    fmpz_mpoly_add(result.value_, a.value_, b.value_, a.ring());
    return result;
}

PackedTerms operator*(const PackedTerms& a, const PackedTerms& b) {
    PackedTerms result(a.degrees_);
    double box = 1;
    for (std::size_t i = 0; i < a.width(); ++i) {
        result.degrees_[i] += b.degrees_[i];
        box *= static_cast<double>(result.degrees_[i]) + 1;
    }
    check_degree(result.highest_degree());
    const double pairs = a.length() * b.length();
    const double terms = std::min(pairs, box);
    if (terms > max_terms) throw LimitReached("a polynomial could pass the limit of 4194304 terms");
    const double x = a.limbs();
    const double y = b.limbs();
    charge_estimate(10 + pairs * (a.words() + x * y / 2) / 8 + terms * (a.words() + x + y) / 4);
    fmpz_mpoly_mul(result.value_, a.value_, b.value_, a.ring());
    return result;
}

std::optional<PackedTerms> quotient(const PackedTerms& a, const PackedTerms& b) {
    PackedTerms result(a.degrees_);
    charge_estimate(a.length() * a.words());
    if (fmpz_mpoly_divides(result.value_, a.value_, b.value_, a.ring()) == 0) return std::nullopt;
    charge_estimate(result.length() * b.length() * a.words() / 4);
    return result;
}

std::optional<PackedTerms> gcd(const PackedTerms& a, const PackedTerms& b) {
    const double degree = std::max(a.highest_degree(), b.highest_degree());
    if (degree > tuning::highest_degree_to_divide) return std::nullopt;
    charge_estimate(200 + a.length() * b.length() +
                    (a.length() + b.length()) * degree * static_cast<double>(a.width()) +
                    degree * degree / 16);
    PackedTerms result(a.degrees_);
    if (fmpz_mpoly_gcd(result.value_, a.value_, b.value_, a.ring()) == 0) return std::nullopt;
    return result;
}

}  // namespace boltzcheck
