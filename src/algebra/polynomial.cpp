#include "algebra/polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <string>
#include <utility>

#include "number/gmp_fraction.hpp"
#include "support/error.hpp"
#include "support/work.hpp"

// Last, because it defines `ulong` and `slong` as macros.
#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>

namespace boltzcheck {
namespace {

constexpr double max_degree = 1e15;
constexpr double max_terms = 1 << 22U;
/// Division and gcd can take time in proportion to the degree, however few the terms.
constexpr double max_degree_to_divide = 4096;

using Exponents = std::vector<ulong>;

class Integer {
public:
    explicit Integer(const Rational& value = 0) {
        if (const auto small = value.to_integer()) {
            fmpz_set_si(&value_, *small);
        } else {
            fmpz_set_mpz(&value_, GmpFraction(value).numerator());
        }
    }
    Integer(Integer&& other) noexcept : value_(std::exchange(other.value_, 0)) {}
    ~Integer() { fmpz_clear(&value_); }
    fmpz* get() { return &value_; }

private:
    fmpz value_ = 0;
};

Rational to_rational(const fmpz* value) {
    if (fmpz_fits_si(value) != 0) return fmpz_get_si(value);
    GmpFraction result;
    fmpz_get_mpz(result.numerator(), value);
    return Rational::from_gmp(result.get());
}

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

void check_degree(double degree) {
    if (degree > max_degree) throw LimitReached("a polynomial's degree passes the limit of 10^15");
}

}  // namespace

/// A polynomial in numbered variables, with a bound on its degree in each.
struct Polynomial::Terms {
    explicit Terms(std::size_t variables) : context(context_for(variables)), degrees(variables) {
        fmpz_mpoly_init(value, ring());
    }
    Terms(Terms&& other) noexcept : context(other.context), degrees(std::move(other.degrees)) {  // NOLINT
        fmpz_mpoly_init(value, ring());
        fmpz_mpoly_swap(value, other.value, ring());
    }
    Terms& operator=(Terms&& other) noexcept {
        context.swap(other.context);
        degrees.swap(other.degrees);
        fmpz_mpoly_swap(value, other.value, ring());
        return *this;
    }
    ~Terms() { fmpz_mpoly_clear(value, ring()); }

    [[nodiscard]] const fmpz_mpoly_ctx_struct* ring() const { return context.get(); }
    [[nodiscard]] std::size_t width() const { return degrees.size(); }
    [[nodiscard]] double size() const { return static_cast<double>(value->length); }
    [[nodiscard]] double limbs() const { return 1 + static_cast<double>(std::abs(fmpz_mpoly_max_bits(value))) / 64; }
    [[nodiscard]] double degree() const { return static_cast<double>(*std::max_element(degrees.begin(), degrees.end())); }

    /// Calls `visit(coefficient, exponents)` on each term, from the leading one down.
    template <class Visit>
    void for_each(const Visit& visit) const {
        charge_estimate(size() * (1 + static_cast<double>(width()) / 10));
        Exponents exponents(width());
        for (slong i = 0; i < value->length; ++i) {
            fmpz_mpoly_get_term_exp_ui(exponents.data(), value, i, ring());
            visit(value->coeffs + i, exponents);
        }
    }

    void append(const fmpz* coefficient, const Exponents& exponents) {
        charge(1 + width() / 10 + static_cast<Work>(fmpz_size(coefficient)) / 4);
        for (std::size_t i = 0; i < width(); ++i) degrees[i] = std::max(degrees[i], exponents[i]);
        fmpz_mpoly_push_term_fmpz_ui(value, coefficient, exponents.data(), ring());
    }

    /// Restores FLINT's invariants after terms were appended out of order.
    void collect() {
        fmpz_mpoly_sort_terms(value, ring());
        fmpz_mpoly_combine_like_terms(value, ring());
    }

    Context context;
    Exponents degrees;
    fmpz_mpoly_t value;
};

namespace {

using Terms = Polynomial::Terms;

Terms operator*(const Terms& a, const Terms& b) {
    Terms result(a.width());
    double box = 1;
    for (std::size_t i = 0; i < a.width(); ++i) {
        result.degrees[i] = a.degrees[i] + b.degrees[i];
        box *= static_cast<double>(result.degrees[i] + 1);
    }
    check_degree(result.degree());
    const double pairs = a.size() * b.size();
    const double terms = std::min(pairs, box);
    if (terms > max_terms) throw LimitReached("a polynomial could pass the limit of 4194304 terms");
    const double words = 1 + static_cast<double>(a.width()) / 8;
    charge_estimate(10 + pairs * (words + a.limbs() * b.limbs() / 2) / 8 + terms * (words + a.limbs() + b.limbs()));
    fmpz_mpoly_mul(result.value, a.value, b.value, a.ring());
    return result;
}

/// Variables in which several forms can all be written.
class Ring {
public:
    explicit Ring(const std::vector<Form>& forms) {
        std::map<GeneratorPtr, Rational, StructuralOrder> units;
        const auto admit = [&](const Monomial& powers) {
            charge(2 + 4 * powers.size());
            for (const auto& [base, exponent] : powers) {
                Rational& unit = units[base];
                if (unit != exponent) unit = gcd(unit, exponent);
            }
        };
        for (const Form& form : forms) {
            admit(form.monomial);
            for (const Factor& factor : form.factors) admit(factor.base->variables());
        }
        for (const auto& [base, unit] : units) variables_.push_back({base, unit});
    }

    [[nodiscard]] std::size_t width() const { return variables_.size(); }

    [[nodiscard]] Terms embed(const Polynomial& polynomial) const {
        const Terms& source = polynomial.flint();
        std::vector<std::pair<std::size_t, ulong>> places;
        for (const Power& variable : polynomial.variables()) {
            places.push_back(place_of(variable));
            check_degree(static_cast<double>(places.back().second) * static_cast<double>(source.degrees[places.size() - 1]));
        }
        // Both lists of variables are sorted, so the terms stay in order.
        Terms result(width());
        Exponents wide(width());
        source.for_each([&](const fmpz* coefficient, const Exponents& narrow) {
            for (std::size_t i = 0; i < places.size(); ++i) wide[places[i].first] = narrow[i] * places[i].second;
            result.append(coefficient, wide);
        });
        return result;
    }

    /// Appends the form's terms to `total`, which then needs collecting.
    void add_to(Terms& total, const Form& form) const {
        Exponents shift(width());
        for (const Power& power : form.monomial) {
            const auto [index, exponent] = place_of(power);
            shift[index] = exponent;
        }
        Integer scale(form.coefficient);
        if (form.factors.empty()) return total.append(scale.get(), shift);

        Terms expanded = power_of(form.factors.front());
        for (std::size_t i = 1; i < form.factors.size(); ++i) expanded = expanded * power_of(form.factors[i]);
        charge_estimate(expanded.size() * expanded.limbs() * static_cast<double>(form.coefficient.bits()) / 2048);
        Integer scaled;
        expanded.for_each([&](const fmpz* coefficient, Exponents& exponents) {
            for (std::size_t i = 0; i < width(); ++i) exponents[i] += shift[i];
            fmpz_mul(scaled.get(), coefficient, scale.get());
            total.append(scaled.get(), exponents);
        });
    }

    /// Takes out the numerical and monomial content, and leaves the rest in its own variables.
    [[nodiscard]] Form to_form(const Terms& terms) const {
        if (terms.value->length == 0) return {0};
        Integer content;
        Exponents least;
        Exponents first;
        Exponents stride(width());
        terms.for_each([&](const fmpz* coefficient, const Exponents& exponents) {
            if (first.empty()) least = first = exponents;
            if (fmpz_is_one(content.get()) == 0) fmpz_gcd(content.get(), content.get(), coefficient);
            for (std::size_t i = 0; i < width(); ++i) {
                least[i] = std::min(least[i], exponents[i]);
                if (stride[i] == 1) continue;
                stride[i] = std::gcd(stride[i], std::max(first[i], exponents[i]) - std::min(first[i], exponents[i]));
            }
        });
        if (fmpz_sgn(terms.value->coeffs) < 0) fmpz_neg(content.get(), content.get());

        Form result{to_rational(content.get())};
        Monomial variables;
        std::vector<std::size_t> used;
        for (std::size_t i = 0; i < width(); ++i) {
            const auto& [base, unit] = variables_[i];
            if (least[i] > 0) result.monomial.push_back({base, unit * least[i]});
            if (stride[i] == 0) continue;
            variables.push_back({base, unit * stride[i]});
            used.push_back(i);
        }
        if (used.empty()) return result;

        auto primitive = std::make_unique<Terms>(used.size());
        Exponents narrow(used.size());
        Integer reduced;
        terms.for_each([&](const fmpz* coefficient, const Exponents& wide) {
            for (std::size_t i = 0; i < used.size(); ++i) narrow[i] = (wide[used[i]] - least[used[i]]) / stride[used[i]];
            fmpz_divexact(reduced.get(), coefficient, content.get());
            primitive->append(reduced.get(), narrow);
        });
        result.factors.push_back({std::make_shared<const Polynomial>(std::move(variables), std::move(primitive)), 1});
        return result;
    }

private:
    /// Which variable a power is a power of, and what power.
    [[nodiscard]] std::pair<std::size_t, ulong> place_of(const Power& power) const {
        const auto found = std::lower_bound(
            variables_.begin(), variables_.end(), power,
            [](const Power& a, const Power& b) { return StructuralOrder()(a.base, b.base); });
        const Rational multiple = power.exponent == found->exponent ? 1 : power.exponent / found->exponent;
        check_degree(multiple.to_double());
        return {found - variables_.begin(), multiple.to_integer().value()};
    }

    [[nodiscard]] Terms power_of(const Factor& factor) const {
        check_degree(factor.exponent.to_double());
        Terms result = embed(*factor.base);
        if (factor.exponent == 1) return result;
        // For sparse polynomials this beats repeated squaring, and each step is paid for.
        const Terms base = embed(*factor.base);
        for (auto count = factor.exponent.to_integer().value(); count > 1; --count) result = result * base;
        return result;
    }

    Monomial variables_;
};

/// The value at one fixed point with large coordinates.
Integer fingerprint(const Terms& terms) {
    const auto degree = static_cast<double>(std::accumulate(terms.degrees.begin(), terms.degrees.end(), ulong{0}));
    charge_estimate(terms.size() * (2 + static_cast<double>(terms.width()) / 8 + degree / 32 + terms.limbs() / 4));
    std::vector<Integer> point;
    std::vector<fmpz*> coordinates;
    point.reserve(terms.width());
    for (std::size_t i = 0; i < terms.width(); ++i) {
        coordinates.push_back(point.emplace_back(1009 + (i + 1) * (i + 1) * 7919 % 30011).get());
    }
    Integer result;
    if (fmpz_mpoly_evaluate_all_fmpz(result.get(), terms.value, coordinates.data(), terms.ring()) == 0) {
        throw LimitReached("a polynomial is too large to evaluate");
    }
    return result;
}

/// A form that names the variables of a polynomial, for making a Ring.
Form variables_of(const Polynomial& polynomial) { return {1, polynomial.variables()}; }

}  // namespace

Polynomial::Polynomial(Monomial variables, std::unique_ptr<const Terms> terms)
    : variables_(std::move(variables)), terms_(std::move(terms)) {}

Polynomial::~Polynomial() = default;

std::vector<Form> Polynomial::terms() const {
    std::vector<Form> result;
    terms_->for_each([&](const fmpz* coefficient, const Exponents& exponents) {
        Form term{to_rational(coefficient)};
        for (std::size_t i = 0; i < exponents.size(); ++i) {
            if (exponents[i] > 0) term.monomial.push_back({variables_[i].base, variables_[i].exponent * exponents[i]});
        }
        charge(3 + 2 * term.monomial.size());
        result.push_back(std::move(term));
    });
    return result;
}

bool Polynomial::has_positive_coefficients() const {
    const fmpz* first = terms_->value->coeffs;
    return std::all_of(first, first + terms_->value->length, [](const fmpz& c) { return fmpz_sgn(&c) > 0; });
}

std::strong_ordering compare(const Polynomial& a, const Polynomial& b) {
    if (&a == &b) return std::strong_ordering::equal;
    const Terms& x = a.flint();
    const Terms& y = b.flint();
    if (x.value->length != y.value->length) return x.value->length <=> y.value->length;
    if (const auto order = compare(a.variables(), b.variables()); std::is_neq(order)) return order;
    charge(1 + static_cast<Work>(x.value->length) / 8);
    return fmpz_mpoly_cmp(x.value, y.value, x.ring()) <=> 0;
}

Form expand(const std::vector<Form>& summands) {
    const Ring ring(summands);
    Terms total(ring.width());
    for (const Form& summand : summands) ring.add_to(total, summand);
    total.collect();
    return ring.to_form(total);
}

std::optional<Form> quotient(const Polynomial& a, const Polynomial& b) {
    if (std::is_eq(compare(a, b))) return Form{1};
    const auto by_base = [](const Power& x, const Power& y) { return StructuralOrder()(x.base, y.base); };
    charge(1 + a.variables().size() / 2);
    if (!std::includes(a.variables().begin(), a.variables().end(), b.variables().begin(), b.variables().end(), by_base)) {
        return std::nullopt;
    }
    const Ring ring({variables_of(a), variables_of(b)});
    const Terms dividend = ring.embed(a);
    const Terms divisor = ring.embed(b);
    Terms result(ring.width());
    for (std::size_t i = 0; i < ring.width(); ++i) {
        if (dividend.degrees[i] < divisor.degrees[i]) return std::nullopt;
    }
    // A division that is going to fail can produce a vast number of terms first.
    if (dividend.degree() > max_degree_to_divide ||
        fmpz_divisible(fingerprint(dividend).get(), fingerprint(divisor).get()) == 0 ||
        fmpz_mpoly_divides(result.value, dividend.value, divisor.value, result.ring()) == 0) {
        return std::nullopt;
    }
    charge_estimate(result.size() * divisor.size() / 2);
    return ring.to_form(result);
}

Form common_divisor(const Polynomial& a, const Polynomial& b) {
    const Ring ring({variables_of(a), variables_of(b)});
    if (ring.width() == a.variables().size() + b.variables().size()) return {1};
    const Terms x = ring.embed(a);
    const Terms y = ring.embed(b);
    const double degree = std::max(x.degree(), y.degree());
    if (degree > max_degree_to_divide) return {1};
    charge_estimate(200 + x.size() * y.size() + (x.size() + y.size()) * degree * static_cast<double>(ring.width()) +
                    degree * degree / 16);
    Terms result(ring.width());
    if (fmpz_mpoly_gcd(result.value, x.value, y.value, result.ring()) == 0) return {1};
    return ring.to_form(result);
}

Form shifted(const Polynomial& a, const std::function<bool(const Generator&)>& chosen) {
    const Ring ring({variables_of(a)});
    Terms result = ring.embed(a);
    for (std::size_t i = 0; i < ring.width(); ++i) {
        if (!chosen(*a.variables()[i].base)) continue;
        const auto degree = static_cast<double>(result.degrees[i]);
        charge_estimate(result.size() * degree * (1 + degree / 256));
        Terms next(ring.width());
        result.for_each([&](const fmpz* coefficient, Exponents& exponents) {
            const ulong power = exponents[i];
            Integer binomial;
            fmpz_set(binomial.get(), coefficient);
            for (ulong k = 0; k <= power; ++k) {
                exponents[i] = k;
                next.append(binomial.get(), exponents);
                fmpz_mul_ui(binomial.get(), binomial.get(), power - k);
                fmpz_divexact_ui(binomial.get(), binomial.get(), k + 1);
            }
        });
        next.collect();
        result = std::move(next);
    }
    return ring.to_form(result);
}

}  // namespace boltzcheck
