// Arithmetic on Reals. The questions that can be asked of them are in real_sign.cpp and real_text.cpp.

#include "kernel/algebra/real.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

using Kind = Operation::Kind;

const Expansion* expansion_of(const Real& a) {
    return level_of(a) > 0 ? static_cast<const Expansion*>(a.node().get()) : nullptr;
}

Real record(Kind kind, Signs signs, const Real& a, const Real& b = {}, std::int64_t index = 0) {
    return Real(make_held<Operation>(kind, signs, a, b, index));
}

const Real* argument_of(Kind kind, const Real& a) {
    const Operation* operation = operation_of(a);
    return operation != nullptr && operation->kind == kind ? &operation->first : nullptr;
}

/// For log(q), the rational q. Sums and multiples of these are kept as one log, so that a weight's
/// exponential is a plain rational again.
const Rational* rational_under_log(const Real& a) {
    const Real* argument = argument_of(Kind::log, a);
    return argument != nullptr ? argument->plain() : nullptr;
}

bool are_modest(const Rational* a, const Rational* b) {
    return a != nullptr && b != nullptr && a->bits() + b->bits() <= tuning::eager_bits;
}

bool is_negative_of(const Real& a, const Real& b) {
    const Real* factor = argument_of(Kind::product, a);
    return factor != nullptr && factor->plain() != nullptr && *factor->plain() == -1 && b.node() &&
           operation_of(a)->second.node() == b.node();
}

Real scaled(const Rational& factor, const Real& a) {
    if (factor.is_zero()) return 0;
    if (factor == 1) return a;
    if (const Expansion* expansion = expansion_of(a)) return expansion->times(factor);
    if (are_modest(&factor, a.plain())) return factor * *a.plain();
    if (const Rational* base = rational_under_log(a);
        base != nullptr && abs(factor) * base->bits() <= tuning::eager_bits) {
        const auto power = factor.numerator().to_integer();
        const auto degree = factor.denominator().to_integer();
        const auto root =
            power && degree ? exact_root(*base, static_cast<std::uint64_t>(*degree)) : std::nullopt;
        if (root) return log(pow(*root, *power));
    }
    return record(Kind::product, signs_of(factor.sign()) * known_signs(a), factor, a);
}

bool is_indicator(const Real& a) {
    const Operation* leaf = operation_of(a);
    const Generator* generator =
        leaf != nullptr && leaf->kind == Kind::symbol ? sole_generator(*leaf->form) : nullptr;
    return generator != nullptr && generator->kind == Generator::Kind::indicator;
}

/// An indicator goes into each term of a short sum, so that it meets its mass before the terms are put over
/// one denominator. Afterwards it would meet that mass in the denominator's multiples too, and hide them.
Real times_indicator(const Real& indicator, const Real& a, int depth) {
    if (a.plain() != nullptr) return scaled(*a.plain(), indicator);
    const Operation& step = *operation_of(a);
    if (step.kind != Kind::sum || depth == 0)
        return record(Kind::product, known_signs(indicator) * step.signs, indicator, a);
    const Real first = times_indicator(indicator, step.first, depth - 1);
    const Real second = times_indicator(indicator, step.second, depth - 1);
    return record(Kind::sum, known_signs(indicator) * step.signs, first, second);
}

OpenSign maybe_undefined(const char* message, const Real& value, Signs needed) {
    return {message, OpenSign::Need::definedness, value, needed};
}

Real integer_power(const Real& base, std::int64_t exponent) {
    if (base.plain() != nullptr) return pow(*base.plain(), exponent);
    if (exponent == 0) return 1;
    if (exponent == 1) return base;
    if (exponent < 0) return integer_power(inverse(base), -exponent);
    if (expansion_of(base) != nullptr) {
        const Real half = integer_power(base, exponent / 2);
        return exponent % 2 == 0 ? half * half : half * half * base;
    }
    return record(Kind::power, exponent % 2 == 0 ? abs(known_signs(base)) : known_signs(base), base, {},
                  exponent);
}

}  // namespace

bool Real::is_constant() const { return !node_ || (node_->level == 0 && operation_of(*this)->constant); }

Reals deferred(std::shared_ptr<const Batch> batch, std::size_t count, Signs known) {
    const auto results = std::make_shared<BatchResults>(BatchResults{std::move(batch)});
    Reals reals;
    for (std::size_t i = 0; i < count; ++i) {
        auto operation = make_held<Operation>(Kind::result, known, Real(), Real(), i);
        operation->batch = results;
        operation->constant = results->batch->is_constant;
        operation->costly = true;
        reals.emplace_back(std::move(operation));
    }
    return reals;
}

Real operator-(const Real& a) { return a.plain() != nullptr ? Real(-*a.plain()) : scaled(-1, a); }

Real operator+(const Real& a, const Real& b) {
    charge(1);
    if (a.is_plain_zero()) return b;
    if (b.is_plain_zero()) return a;
    if (are_modest(a.plain(), b.plain())) return *a.plain() + *b.plain();
    if (level_of(a) < level_of(b)) return expansion_of(b)->plus(a);
    if (level_of(a) > 0) return expansion_of(a)->plus(b);
    if (is_negative_of(a, b) || is_negative_of(b, a)) return 0;
    if (are_modest(rational_under_log(a), rational_under_log(b))) {
        return log(*rational_under_log(a) * *rational_under_log(b));
    }
    return record(Kind::sum, known_signs(a) + known_signs(b), a, b);
}

Real operator-(const Real& a, const Real& b) { return a.node() && a.node() == b.node() ? Real() : a + -b; }

Real operator*(const Real& a, const Real& b) {
    charge(1);
    if (b.is_plain_zero()) return 0;
    if (a.plain() != nullptr) return scaled(*a.plain(), b);
    if (b.plain() != nullptr) return scaled(*b.plain(), a);
    if (level_of(a) < level_of(b)) return expansion_of(b)->times(a);
    if (level_of(a) > 0) return expansion_of(a)->times(b);
    if (is_indicator(a) && !b.is_constant()) return times_indicator(a, b, tuning::short_sum);
    if (is_indicator(b) && !a.is_constant()) return times_indicator(b, a, tuning::short_sum);
    const Signs signs = a.node() == b.node() ? abs(known_signs(a)) : known_signs(a) * known_signs(b);
    return record(Kind::product, signs, a, b);
}

Real operator/(const Real& a, const Real& b) { return a * inverse(b); }

Real inverse(const Real& a) {
    if (const Expansion* expansion = expansion_of(a)) return expansion->inverse();
    if (a.plain() != nullptr) return inverse(*a.plain());
    const auto [divisor, nonzero] = operand_with(a, Signs::nonzero);
    if (nonzero == Truth::no) throw Undefined("division by zero");
    if (nonzero == Truth::unknown)
        throw maybe_undefined("a divisor was not shown to be nonzero", divisor, Signs::nonzero);
    if (divisor.plain() != nullptr) return inverse(*divisor.plain());
    return record(Kind::power, known_signs(divisor) & Signs::nonzero, divisor, {}, -1);
}

Real exp(const Real& a) {
    if (a.is_plain_zero()) return 1;
    if (const Expansion* expansion = expansion_of(a)) return expansion->exp();
    if (const Real* argument = argument_of(Kind::log, a)) return *argument;
    return record(Kind::exp, Signs::positive, a);
}

Real log(const Real& number) {
    if (const Expansion* expansion = expansion_of(number)) return expansion->log();
    const auto [a, positive] = operand_with(number, Signs::positive);
    if (positive == Truth::no) throw Undefined("the log of a number that is not positive");
    if (positive == Truth::unknown)
        throw maybe_undefined("the argument of a log was not shown to be positive", a, Signs::positive);
    if (const Real* argument = argument_of(Kind::exp, a)) return *argument;
    if (a.plain() == nullptr) return record(Kind::log, Signs::any, a);
    if (*a.plain() == 1) return 0;
    return record(Kind::log, *a.plain() > 1 ? Signs::positive : Signs::negative, a);
}

Real abs(const Real& a) {
    if (const Expansion* expansion = expansion_of(a)) return expansion->abs();
    const Signs signs = known_signs(a);
    if (!may_be(signs, Signs::negative)) return a;
    if (!may_be(signs, Signs::positive)) return -a;
    return record(Kind::abs, abs(signs), a);
}

Real max(const Real& a, const Real& b) {
    const Real difference = a - b;
    const Signs signs = sign(difference);
    if (!may_be(signs, Signs::negative)) return a;
    if (!may_be(signs, Signs::positive)) return b;
    return (a + b + abs(difference)) / 2;
}

Real pow(const Real& base, const Real& exponent) {
    const bool plainly_whole = exponent.plain() != nullptr && exponent.plain()->is_integer();
    const Truth positive = plainly_whole ? Truth::unknown : is(sign(base, Signs::positive), Signs::positive);
    if (positive == Truth::yes) return exp(exponent * log(base));

    const std::optional<Rational> exact = to_rational(exponent);
    if (exact && exact->is_integer()) {
        if (const auto small = exact->to_integer()) return integer_power(base, *small);
        if (base.plain() != nullptr && base.plain()->is_integer() && abs(*base.plain()) <= 1) {
            return integer_power(base, exact->sign() * ((*exact / 2).is_integer() ? 2 : 1));
        }
        throw LimitReached("an exponent passes the limit of 62 bits");
    }
    if (positive == Truth::no && (exact || !may_be_integer(exponent))) {
        throw Undefined("a fractional power of a number that is not positive");
    }
    constexpr const char* doubt =
        "a power's base was not shown to be positive, nor its exponent to be an integer";
    if (positive == Truth::no || level_of(base) > 0) throw Unknown(doubt);
    throw maybe_undefined(doubt, base, Signs::positive);
}

}  // namespace boltzcheck
