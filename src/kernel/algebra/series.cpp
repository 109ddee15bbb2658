#include "kernel/algebra/series.hpp"

#include <algorithm>
#include <utility>

#include "base/support/work.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/algebra/node.hpp"

namespace boltzcheck {
namespace {

template <class Sign>
std::partial_ordering order_by(const Real& a, const Real& b, const Sign& sign_of) {
    charge(1);
    if (a.plain() != nullptr && b.plain() != nullptr) return *a.plain() <=> *b.plain();
    // A value outlives the guard under which it was made, so the order of its terms must hold everywhere.
    const UnderGuard lifted;
    const Signs signs = sign_of(a - b);
    if (signs == Signs::zero) return std::partial_ordering::equivalent;
    if (!is_strict(signs)) return std::partial_ordering::unordered;
    return signs == Signs::positive ? std::partial_ordering::greater : std::partial_ordering::less;
}

/// Most pairs of symbolic exponents have no order and need none, so arithmetic starts no search for one.
std::partial_ordering known_order(const Real& a, const Real& b) { return order_by(a, b, known_sign); }

bool is_void(const Term& term) { return term.coefficient.is_plain_zero() && !term.cut; }

}  // namespace

Signs known_sign(const Real& a) {
    if (level_of(a) > 0) return sign(a);
    const Signs signs = structural_sign(a);
    if (is_settled(signs) || a.is_constant() || context().signs == nullptr) return signs;
    return context().signs->known_sign(simplified_form(a));
}

std::partial_ordering proved_order(const Real& a, const Real& b) {
    return order_by(a, b, [](const Real& difference) { return sign(difference); });
}

Series::Series(Term term) {
    if (!is_void(term)) terms_.push_back(std::move(term));
}

bool Series::is_cut() const { return std::ranges::any_of(terms(), &Term::cut); }

void Series::add(Term term) {
    charge(1);
    if (is_void(term)) return;
    auto place = terms_.begin();
    std::partial_ordering order = std::partial_ordering::unordered;
    for (; place != terms_.end(); ++place) {
        order = known_order(place->exponent, term.exponent);
        if (std::is_lteq(order)) break;
        if (std::is_gt(order) && place->cut) return;
    }
    if (std::is_eq(order)) {
        place->coefficient += term.coefficient;
        place->cut = place->cut || term.cut;
    } else {
        place = terms_.insert(place, std::move(term));
    }
    if (place->cut) erase_below(place);
    if (is_void(*place)) terms_.erase(place);
}

bool Series::erase_below(Place place) {
    const auto is_below = [&](const Term& term) {
        return std::is_lt(known_order(term.exponent, place->exponent));
    };
    const auto rest = std::remove_if(std::next(place), terms_.end(), is_below);
    const bool any = rest != terms_.end();
    terms_.erase(rest, terms_.end());
    return any;
}

void Series::truncate(std::size_t length) {
    for (std::size_t i = length - 1; i < terms_.size(); ++i) {
        if (erase_below(terms_.begin() + static_cast<std::ptrdiff_t>(i))) terms_[i].cut = true;
    }
}

std::optional<Term> Series::take_highest() {
    const auto is_lower = [](const Term& a, const Term& b) {
        return std::is_lt(proved_order(a.exponent, b.exponent));
    };
    const Term* candidate = &terms_.front();
    for (const Term& term : terms_) {
        if (&term != candidate && is_lower(*candidate, term)) candidate = &term;
    }
    Parts parts = split_at(candidate->exponent);
    if (!parts.above.empty()) return std::nullopt;
    *this = std::move(parts.below);
    return std::move(parts.at);
}

Series::Parts Series::split_at(const Real& exponent) const {
    Parts parts{{}, {exponent, 0}, {}};
    for (const Term& term : terms_) {
        const std::partial_ordering order = proved_order(term.exponent, exponent);
        if (std::is_eq(order)) {
            parts.at.coefficient += term.coefficient;
            parts.at.cut = parts.at.cut || term.cut;
        } else {
            (std::is_lt(order) ? parts.below : parts.above).terms_.push_back(term);
            parts.all_placed = parts.all_placed && order != std::partial_ordering::unordered;
        }
    }
    return parts;
}

Series operator+(Series a, const Series& b) {
    for (const Term& term : b.terms()) a.add(term);
    return a;
}

Series Series::times(const Real& coefficient) && {
    for (Term& term : terms_) term.coefficient *= coefficient;
    return std::move(*this);
}

Series operator*(const Series& a, const Series& b) {
    Series product;
    for (const Term& x : a.terms()) {
        for (const Term& y : b.terms())
            product.add({x.exponent + y.exponent, x.coefficient * y.coefficient, x.cut || y.cut});
    }
    return product;
}

Signs shared_sign(Series series) {
    series.truncate(1);
    Signs signs{};
    for (const Term& term : series.terms()) {
        signs = signs | sign(term.coefficient);
        if (!is_strict(signs)) return Signs::any;
    }
    return signs;
}

}  // namespace boltzcheck
