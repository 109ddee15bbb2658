#pragma once

#include <boost/container/small_vector.hpp>
#include <compare>
#include <cstddef>
#include <optional>
#include <span>

#include "kernel/algebra/real.hpp"

namespace boltzcheck {

/// c t^e, for a t that goes to infinity. The coefficient c may vary too, but more slowly than any power of t.
/// It may be 0 without looking so: that is asked only when it matters.
struct Term {
    Real exponent;
    Real coefficient;
    bool cut = false;  ///< Whether lower terms were cut off: it is then (c + O(t^-d)) t^e, for some d > 0.
};

/// The signs that the facts give without a search. No guard may be in force.
[[nodiscard]] Signs known_sign(const Real& a);

/// The order of two exponents under the facts at hand, with a search if need be, and whatever the guards.
[[nodiscard]] std::partial_ordering proved_order(const Real& a, const Real& b);

/// A finite sum of terms. Exponents may hold symbols, so they are in falling order only as far as that is
/// known without a search. No answer rests on a term's place.
// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector into its like does not allocate.
class Series {
public:
    struct Parts;

    Series() = default;
    explicit Series(Term term);

    [[nodiscard]] std::span<const Term> terms() const { return {terms_.data(), terms_.size()}; }
    [[nodiscard]] bool empty() const { return terms_.empty(); }
    [[nodiscard]] bool is_cut() const;

    void add(Term term);
    [[nodiscard]] Series times(const Real& coefficient) &&;
    /// Keeps `length` terms, and any that are not known to lie below one of the last.
    void truncate(std::size_t length);
    /// Removes the term that is shown to lie above all others. Nothing if there is none.
    [[nodiscard]] std::optional<Term> take_highest();
    [[nodiscard]] Parts split_at(const Real& exponent) const;

private:
    using Storage = boost::container::small_vector<Term, 2>;  ///< Few limits need more.
    using Place = Storage::iterator;

    /// Whether there was any term after this one that is known to lie below it.
    bool erase_below(Place place);

    Storage terms_;
};

// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector into its like does not allocate.
struct Series::Parts {
    Series above;  ///< With the terms that could not be placed, if any.
    Term at;
    Series below;
    bool all_placed = true;
};

[[nodiscard]] Series operator+(Series a, const Series& b);
[[nodiscard]] Series operator*(const Series& a, const Series& b);

/// The sign of the sum far out, if its highest terms, in whatever order, all have that strict sign.
/// Otherwise `any`.
[[nodiscard]] Signs shared_sign(Series series);

}  // namespace boltzcheck
