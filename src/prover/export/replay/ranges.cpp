#include "prover/export/replay/ranges.hpp"

#include <algorithm>
#include <array>

#include "base/support/work.hpp"
#include "prover/export/replay/checker.hpp"

namespace boltzcheck::coq {
namespace {

using End = std::optional<Rational>;

bool is_over_zero(const End& lo) { return lo && lo->sign() > 0; }
bool is_from_zero(const End& lo) { return lo && lo->sign() >= 0; }

template <class Function>
End at_end(const End& end, const Function& f) {
    return end ? End(f(*end)) : std::nullopt;
}

template <class Function>
End at_both(const End& a, const End& b, const Function& f) {
    return a && b ? End(f(*a, *b)) : std::nullopt;
}

Ends negated(const Ends& r) { return {at_end(r.hi, std::negate()), at_end(r.lo, std::negate())}; }

Ends added(const Ends& r, const Ends& s) {
    return {at_both(r.lo, s.lo, std::plus()), at_both(r.hi, s.hi, std::plus())};
}

template <class Function>
Ends oddly(bool (*is_right)(const End&), const Ends& r, const Function& f) {
    if (is_right(r.lo)) return f(r);
    return is_right(negated(r).lo) ? negated(f(negated(r))) : Ends{};
}

Ends multiplied(const Ends& r, const Ends& s) {
    if (r.lo && r.hi && s.lo && s.hi) {
        const auto [lo, hi] = std::minmax({*r.lo * *s.lo, *r.lo * *s.hi, *r.hi * *s.lo, *r.hi * *s.hi});
        return {lo, hi};
    }
    return oddly(is_from_zero, r, [&](const Ends& a) {
        return oddly(is_from_zero, s,
                     [&](const Ends& b) { return Ends{at_both(a.lo, b.lo, std::multiplies())}; });
    });
}

Ends inverted(const Ends& r) {
    return oddly(is_over_zero, r, [](const Ends& a) {
        return Ends{a.hi && !a.hi->is_zero() ? inverse(*a.hi) : 0, inverse(a.lo.value())};
    });
}

Ends magnitudes(const Ends& r) {
    if (is_from_zero(r.lo)) return r;
    if (is_from_zero(negated(r).lo)) return negated(r);
    return {
        0, at_both(negated(r).hi, r.hi, [](const Rational& a, const Rational& b) { return std::max(a, b); })};
}

Rational whole_root(const Rational& integer) {
    if (integer.is_zero()) return 0;
    // Newton's steps fall to it from above.
    Rational root = pow(Rational(2), static_cast<std::int64_t>(integer.bits() / 2 + 1));
    while (root * root > integer) root = floor((root + floor(integer / root)) / 2);
    return root;
}

class RangeFinder {
public:
    RangeFinder(std::size_t halvings, const VariableEnds& box)
        : halvings_(static_cast<std::int64_t>(halvings)), unit_(pow(Rational(4), halvings_)), box_(box) {}

    Ends of(const Term& e) {
        charge(10);
        if (const auto found = found_.find(e); found != found_.end()) return found->second;
        return found_[e] = computed(e);
    }

private:
    [[nodiscard]] Rational rounded(const Rational& q) const { return floor(unit_ * q) / unit_; }

    [[nodiscard]] Ends outward(const Ends& r) const {
        return {at_end(r.lo, [&](const Rational& q) { return rounded(q); }),
                at_end(r.hi, [&](const Rational& q) { return -rounded(-q); })};
    }

    [[nodiscard]] Rational exp_below(const Rational& q) const {
        constexpr int largest = 256;
        Rational result = rounded(1 + std::min<Rational>(q, largest) / pow(Rational(2), halvings_));
        for (std::int64_t i = 0; i < halvings_; ++i)
            result = result.sign() < 0 ? 0 : rounded(result * result);
        return result;
    }

    [[nodiscard]] End exp_above(const Rational& q) const {
        const Rational below = exp_below(-q);
        return below.sign() > 0 ? End(inverse(below)) : std::nullopt;
    }

    [[nodiscard]] End ln_below(Rational q) const {
        for (std::int64_t i = 0; i < halvings_ && q.sign() > 0; ++i)
            q = whole_root(floor(unit_ * unit_ * q)) / unit_;
        return q.sign() > 0 ? End(pow(Rational(2), halvings_) * (1 - inverse(q))) : std::nullopt;
    }

    [[nodiscard]] Ends logarithms(const Ends& r) const {
        if (!is_over_zero(r.lo)) return {};
        const End mirrored = is_over_zero(r.hi) ? ln_below(inverse(r.hi.value())) : std::nullopt;
        return {ln_below(r.lo.value()), at_end(mirrored, std::negate())};
    }

    [[nodiscard]] Ends powers(const Ends& r, std::size_t n) const {
        const Ends base = n % 2 == 0 ? magnitudes(r) : r;
        Ends result{1, 1};
        for (std::size_t i = 0; i < n; ++i) result = outward(multiplied(base, result));
        return result;
    }

    Ends computed(const Term& e) {
        using enum Term::Kind;
        if (e.kind() == Int || e.kind() == Size) return {e.number(), e.number()};
        if (e.kind() == Var) return box_.contains(e.index()) ? box_.at(e.index()) : Ends{};
        Ends r = of(e[0]);
        switch (e.kind()) {
            case Opp:
                return negated(r);
            case Inv:
                return outward(inverted(r));
            case Exp:
                return outward({r.lo ? exp_below(*r.lo) : 0, r.hi ? exp_above(*r.hi) : std::nullopt});
            case Ln:
                return outward(logarithms(r));
            case Abs:
                return magnitudes(r);
            case Pow:
                return powers(r, e.index());
            case Kept:
                return r;
            case Add:
            case Sub:
                return outward(added(r, e.kind() == Add ? of(e[1]) : negated(of(e[1]))));
            case Mul:
            case Div:
                return outward(multiplied(r, e.kind() == Mul ? of(e[1]) : inverted(of(e[1]))));
            default:
                return {};
        }
    }

    std::int64_t halvings_;
    Rational unit_;
    const VariableEnds& box_;
    std::map<Term, Ends> found_;
};

class Cutter {
public:
    Cutter(const TermList& facts, std::size_t halvings) : facts_(facts), halvings_(halvings) {}

    std::optional<Term> cut(const VariableEnds& box, std::size_t depth) {
        constexpr std::size_t most_pieces = 3000;
        RangeFinder ranges(halvings_, box);
        const auto is_false = [&](const Term& fact) {
            const Ends r = ranges.of(fact[0]);
            const End hi = negated(r).lo;
            return !may_be(
                fact.signs(),
                signs_from(!is_from_zero(r.lo), !is_over_zero(r.lo) && !is_over_zero(hi), !is_from_zero(hi)));
        };
        if (std::ranges::any_of(facts_, is_false)) return applied("Piece");
        if (depth == halvings_ * box.size() || ++pieces_ == most_pieces) return std::nullopt;

        const auto& [side, ends] = *std::next(box.begin(), static_cast<std::ptrdiff_t>(depth % box.size()));
        const Rational place = place_within(ends);
        VariableEnds lower = box;
        VariableEnds upper = box;
        lower[side].hi = upper[side].lo = place;
        const std::optional<Term> below = cut(lower, depth + 1);
        const std::optional<Term> above = below ? cut(upper, depth + 1) : std::nullopt;
        if (!below || !above) return std::nullopt;
        return applied("Cut", {numeral(side), ratio_term(place), *below, *above});
    }

private:
    static Rational place_within(const Ends& r) {
        if (r.lo && r.hi) return (*r.lo + *r.hi) / 2;
        if (r.lo) return *r.lo + abs(*r.lo) + 1;
        return r.hi ? *r.hi - abs(*r.hi) - 1 : 0;
    }

    const TermList& facts_;
    std::size_t halvings_;
    std::size_t pieces_ = 1;
};

}  // namespace

std::optional<Exclusion> exclusion(const TermList& facts, const VariableEnds& box) {
    constexpr std::array<std::size_t, 4> precisions{12, 20, 32, 100};
    for (const std::size_t halvings : precisions) {
        if (!box.empty() && halvings == precisions.back()) break;
        if (const auto cuts = Cutter(facts, halvings).cut(box, 0)) return Exclusion{halvings, *cuts};
    }
    return std::nullopt;
}

std::optional<Rational> rational_beyond(const Term& constant, bool is_below) {
    constexpr std::size_t halvings = 20;
    const Rational margin(1, std::int64_t{1} << halvings);
    const VariableEnds nothing;
    const Ends r = RangeFinder(halvings, nothing).of(constant);
    return is_below ? at_both(r.lo, margin, std::minus()) : at_both(r.hi, margin, std::plus());
}

Term ratio_term(const Rational& q) {
    return applied("ratio",
                   {applied("(" + q.numerator().to_string() + ")"), applied(q.denominator().to_string())});
}

}  // namespace boltzcheck::coq
