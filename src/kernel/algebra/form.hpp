#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/number/interval.hpp"
#include "base/number/rational.hpp"
#include "base/number/signs.hpp"
#include "kernel/algebra/room.hpp"

namespace boltzcheck {

struct Fingerprint;
struct Generator;
struct OpaqueSum;
class Polynomial;
using GeneratorPtr = std::shared_ptr<const Generator>;
using PolynomialPtr = std::shared_ptr<const Polynomial>;

/// Only positive symbols, filled masses and exponentials take exponents that are not integers.
struct Power {
    GeneratorPtr base;
    Rational exponent;
};

struct Factor {
    PolynomialPtr base;
    Rational exponent;  ///< An integer.
};

/// Sorted by base, with no exponent 0.
using Monomial = HeldVector<Power>;

/// The normal form: a rational function of generators, as a product of the factors that happen to be known.
///
/// Generators are treated as independent, though some are not. So a form whose coefficient is 0 is zero,
/// but any other is nonzero only if `sign` says so. Whatever has a negative exponent is never 0.
struct Form {
    Rational coefficient;
    Monomial monomial{};
    HeldVector<Factor> factors{};  ///< Sorted like a monomial.

    [[nodiscard]] bool is_rational() const { return monomial.empty() && factors.empty(); }
};

using FormPtr = std::shared_ptr<const Form>;

/// Where a symbol ranges.
struct Range {
    Signs signs = Signs::any;  ///< any, nonnegative or positive.
    bool below_one = false;    ///< For a positive symbol.
    /// Shared by the symbols of one distribution, which are not all 0. It holds their number.
    std::shared_ptr<const std::size_t> simplex{};
};

/// What polynomials are written in. Two are the same if they are built alike.
struct Generator {
    enum class Kind {
        symbol,
        exponential,  ///< exp(argument), where the argument has coefficient 1 and a one-term numerator.
        logarithm,    ///< log |argument|, of an integer, a generator or a polynomial that is never 0.
        magnitude,    ///< |argument|, of a generator or a polynomial.
        indicator,    ///< For a nonnegative symbol: 0 where that is 0, and 1 elsewhere. See masses.hpp.
        filled,       ///< For a nonnegative symbol: equal to it where it is not 0, and always positive.
    };

    Kind kind;
    std::uint64_t serial = 0;  ///< Tells symbols apart.
    std::string name{};        ///< A symbol's, as the claim writes it: "p[2]".
    Range range{};             ///< A symbol's.
    Form argument{};
    bool constant = false;
    bool kinked = false;  ///< Whether it is a magnitude, or has one within it.
    int depth = 0;
    mutable std::optional<Signs> signs{};  ///< Wherever it is defined, whatever is assumed.
    mutable std::optional<Interval> enclosure{};
    mutable std::shared_ptr<const Fingerprint> fingerprint{};
    mutable std::shared_ptr<const OpaqueSum> opaque{};  ///< For a symbol of an abridged form.
};

[[nodiscard]] Form new_symbol(std::string name, Range range);
/// Throws LimitReached if generators nest too deeply.
[[nodiscard]] GeneratorPtr make_generator(Generator::Kind kind, Form argument);

[[nodiscard]] inline Form form_of(const GeneratorPtr& base) { return {1, {{base, 1}}}; }
[[nodiscard]] inline Form form_of(const PolynomialPtr& base) { return {1, {}, {{base, 1}}}; }

/// The generator, if the form is a rational multiple of just one.
[[nodiscard]] const Generator* sole_generator(const Form& form);

/// Every generator that stands in the form itself, not within another. Some may repeat.
[[nodiscard]] std::vector<GeneratorPtr> generators_of(const Form& form);

/// Orders by structure alone, so that results do not depend on addresses.
[[nodiscard]] std::strong_ordering compare(const Generator& a, const Generator& b);
[[nodiscard]] std::strong_ordering compare(const Monomial& a, const Monomial& b);
[[nodiscard]] std::strong_ordering compare(const Form& a, const Form& b);

struct StructuralOrder {
    bool operator()(const GeneratorPtr& a, const GeneratorPtr& b) const {
        return std::is_lt(compare(*a, *b));
    }
    bool operator()(const Monomial& a, const Monomial& b) const { return std::is_lt(compare(a, b)); }
    bool operator()(const Form& a, const Form& b) const { return std::is_lt(compare(a, b)); }
};

[[nodiscard]] Form operator*(const Form& a, const Form& b);
/// The exponent is an integer. If it is negative, the caller has shown that the base is never 0.
[[nodiscard]] Form pow(const Form& base, const Rational& exponent);
[[nodiscard]] Form product(std::vector<Form> forms);
/// Of one form or more: what leaves each of them a polynomial, if it is divided out.
[[nodiscard]] Form common_factor(const std::vector<Form>& forms);
/// See denominators.hpp for the ways in which it adds fractions.
[[nodiscard]] Form sum(std::vector<Form> forms);
/// Adds up those that have the same denominator, and drops what comes to 0.
[[nodiscard]] std::vector<Form> sums_by_denominator(std::vector<Form> forms);

/// Forms that add up to this one, each with a single term over the same denominator.
[[nodiscard]] std::vector<Form> terms_of(const Form& form);

}  // namespace boltzcheck
