#include "kernel/model/continuity.hpp"

#include <exception>
#include <memory>
#include <utility>

#include "kernel/algebra/context.hpp"
#include "kernel/algebra/germ.hpp"
#include "kernel/model/elimination.hpp"

namespace boltzcheck {
namespace {

class NotApplicable : public std::exception {};

/// c + O(t^-d), for the scale t and some d > 0. Nothing more is known of it.
class Convergent final : public Germ {
public:
    Convergent(const Scale& fastest, Real limit) : Germ(fastest, {}, {}), limit_(std::move(limit)) {}

private:
    [[nodiscard]] Series expand(std::size_t length) const override {
        if (length > 1) throw Forgotten(level);
        return Series({0, limit_, true});
    }
    [[nodiscard]] Form closed_form() const override { throw Forgotten(level); }

    Real limit_;
};

/// c t^e (1 + O(t^-d)), for a positive constant c: the odds that a unit is on.
struct Odds {
    Real coefficient;
    Rational exponent;
};

Odds operator*(const Odds& a, const Odds& b) {
    return {a.coefficient * b.coefficient, a.exponent + b.exponent};
}

/// What a probability tends to. It misses that by O(t^-d).
struct LimitShare {
    explicit LimitShare(Real probability) : value(std::move(probability)) {}
    [[nodiscard]] bool is_certain() const { return value.plain() != nullptr && *value.plain() == 1; }

    Real value;
};

Real operator*(const Real& mass, const LimitShare& share) {
    return mass.is_plain_zero() || share.is_certain() ? mass : mass * share.value;
}

Chance<Real> chance(const Odds& odds) {
    if (odds.exponent.is_zero()) return boltzcheck::chance(odds.coefficient);
    return odds.exponent.sign() < 0 ? Chance<Real>{1, 0} : Chance<Real>{0, 1};
}

/// Reads the first terms of values that vary, if at all, in powers of one scale t.
class FirstTerms {
public:
    /// The c of a mass c + O(t^-d).
    Real limit(const Real& mass) {
        if (level_of(mass) == 0) return mass;
        Real constant;
        for (const Term& term : terms_of(mass)) {
            const Rational* exponent = term.exponent.plain();
            if (exponent == nullptr || exponent->sign() > 0) throw NotApplicable();
            if (exponent->is_zero()) constant += term.coefficient;
        }
        if (level_of(constant) > 0) throw NotApplicable();
        return constant;
    }

    /// The exponential of a parameter.
    Odds operator()(const Real& parameter) {
        const Real odds = exp(parameter);
        if (level_of(odds) == 0) return {odds, 0};
        const std::span<const Term> terms = terms_of(odds);
        if (terms.size() != 1) throw NotApplicable();
        const auto& [exponent, coefficient, cut] = terms.front();
        if (exponent.plain() == nullptr || level_of(coefficient) > 0 ||
            sign(coefficient, Signs::positive) != Signs::positive)
            throw NotApplicable();
        return {coefficient, *exponent.plain()};
    }

    /// Null if nothing that was read varies.
    [[nodiscard]] const Scale* scale() const { return scale_; }

private:
    std::span<const Term> terms_of(const Real& value) {
        const auto* germ = dynamic_cast<const Germ*>(value.node().get());
        if (germ == nullptr || germ->scale.basis.summary_length != 1U) throw NotApplicable();
        if (scale_ != nullptr && scale_ != &germ->scale) throw NotApplicable();
        scale_ = &germ->scale;
        return germ->series(1).terms();
    }

    const Scale* scale_ = nullptr;
};

/// `push(limits, exponential)` sends the limits of the masses down.
template <class Push>
std::optional<Reals> by_continuity(const Reals& law, const Push& push) try {
    constexpr std::size_t least_masses = 8;
    if (context().levels != 1 || law.size() < least_masses) return std::nullopt;
    FirstTerms first_terms;
    Reals limits;
    limits.reserve(law.size());
    for (const Real& mass : law) limits.push_back(first_terms.limit(mass));
    limits = push(std::move(limits), first_terms);
    if (const Scale* scale = first_terms.scale()) {
        for (Real& mass : limits) mass = Real(make_held<Convergent>(*scale, std::move(mass)));
    }
    return limits;
} catch (const NotApplicable&) {
    return std::nullopt;
}

}  // namespace

std::optional<Reals> push_by_continuity(const Reals& law, std::span<const Layer> layers) {
    if (layers.empty()) return std::nullopt;
    return by_continuity(law, [&](Reals limits, FirstTerms& exponential) {
        return eliminate<Real, LimitShare>(std::move(limits), layers, exponential);
    });
}

std::optional<Reals> push_by_continuity(const Reals& law, std::span<const Stage> stages) {
    return by_continuity(law, [&](Reals limits, FirstTerms& exponential) {
        for (const Stage& stage : stages)
            limits = stage.below(limits, eliminate<Real, LimitShare>(limits, stage.layers, exponential));
        return limits;
    });
}

}  // namespace boltzcheck
