#include "kernel/algebra/polynomial.hpp"

#include <algorithm>
#include <map>
#include <memory_resource>
#include <numeric>
#include <utility>

#include "base/support/work.hpp"

// After the others, for FLINT's macros.
#include "kernel/algebra/packed_terms.hpp"

namespace boltzcheck {
namespace {

/// What the powers of one variable in a polynomial's terms have in common.
struct Spacing {
    void note(ulong power) {
        if (terms++ == 0) least = power;
        if (stride != 1) stride = std::gcd(stride, std::max(least, power) - std::min(least, power));
        least = std::min(least, power);
    }

    std::size_t terms = 0;
    ulong least = 0;
    ulong stride = 0;       ///< Each power is `least` and a multiple of this.
    std::size_t place = 0;  ///< Among the variables whose powers differ.
};

/// The terms without their content, in the variables whose powers differ, each raised to its stride.
Terms narrowed(const Terms& terms, const Integer& content, const std::vector<Spacing>& spacings,
               std::size_t width) {
    Terms result(width);
    std::vector<Exponent> narrow;
    Integer reduced;
    for (std::size_t term = 0; term < terms.size(); ++term) {
        narrow.clear();
        for (const auto& [variable, power] : terms.exponents(term)) {
            const Spacing& spacing = spacings[variable];
            if (power > spacing.least)
                narrow.push_back({spacing.place, (power - spacing.least) / spacing.stride});
        }
        fmpz_divexact(reduced.get(), terms.coefficient(term), content.get());
        result.append(reduced.get(), narrow);
    }
    return result;
}

/// Divides `a` by `b` if that is found to leave no remainder. `print` is the fingerprint of `a`: it is
/// computed when first needed, and kept up to date for the next call.
bool divide(Terms& a, const Terms& b, std::optional<Integer>& print) {
    if (a.size() < 2 || !std::ranges::equal(a.degrees(), b.degrees(), std::greater_equal())) return false;
    if (std::is_eq(compare(a, b))) {
        a = Terms(a.width());
        a.append(Integer(1).get(), {});
        return true;
    }
    // A division that is going to fail can produce a vast number of terms first.
    if (!print) print = a.fingerprint();
    const std::optional<Integer> factor = b.fingerprint();
    if (!print || !factor || fmpz_is_zero(factor->get()) != 0 ||
        fmpz_divisible(print->get(), factor->get()) == 0)
        return false;
    const std::optional<PackedTerms> result = quotient(PackedTerms(a), PackedTerms(b));
    if (!result) return false;
    a = result->unpacked();
    fmpz_divexact(print->get(), print->get(), factor->get());
    return true;
}

/// Variables in which several forms can all be written.
class Ring {
public:
    explicit Ring(const std::vector<Form>& forms) {
        std::pmr::monotonic_buffer_resource arena;
        std::pmr::map<GeneratorPtr, Rational, StructuralOrder> units(&arena);
        const auto admit = [&](const Monomial& powers) {
            charge(2 + 2 * powers.size());
            auto next = units.begin();  // They are sorted, so each mostly follows the last.
            for (const auto& [base, exponent] : powers) {
                next = units.try_emplace(next, base);
                Rational& unit = next++->second;
                if (unit != exponent) unit = gcd(unit, exponent);
            }
        };
        for (const Form& form : forms) {
            admit(form.monomial);
            for (const Factor& factor : form.factors) admit(factor.base->variables());
        }
        variables_.reserve(units.size());
        for (const auto& [base, unit] : units) variables_.push_back({base, unit});
    }

    [[nodiscard]] std::size_t width() const { return variables_.size(); }

    /// Whether the polynomial can be written in these variables.
    [[nodiscard]] bool admits(const Polynomial& polynomial) const {
        const Monomial& needed = polynomial.variables();
        return needed.size() <= width() && std::all_of(needed.begin(), needed.end(), [&](const Power& power) {
                   const auto found = find(power);
                   return found != variables_.end() && std::is_eq(compare(*found->base, *power.base)) &&
                          (power.exponent / found->exponent).is_integer();
               });
    }

    [[nodiscard]] Terms embed(const Polynomial& polynomial) const {
        const Terms& source = polynomial.numbered();
        const std::vector<Exponent> places = exponents_of(polynomial.variables());
        for (std::size_t i = 0; i < places.size(); ++i)
            check_degree(static_cast<double>(places[i].power) * static_cast<double>(source.degrees()[i]));
        // Both lists of variables are sorted, so the terms stay in order.
        charge(width() / 32);
        Terms result(width());
        std::vector<Exponent> wide;
        for (std::size_t term = 0; term < source.size(); ++term) {
            wide.clear();
            for (const auto& [variable, power] : source.exponents(term))
                wide.push_back({places[variable].variable, power * places[variable].power});
            result.append(source.coefficient(term), wide);
        }
        return result;
    }

    [[nodiscard]] Terms expand(const std::vector<Form>& summands) const {
        Terms total(width());
        std::vector<PackedTerms> products;
        for (const Form& summand : summands) {
            const Integer coefficient(summand.coefficient);
            const std::vector<Exponent> exponents = exponents_of(summand.monomial);
            if (summand.factors.empty()) {
                total.append(coefficient.get(), exponents);
            } else if (summand.factors.size() == 1 && summand.factors.front().exponent == 1) {
                total.append_multiple(coefficient.get(), exponents, embed(*summand.factors.front().base));
            } else {
                Terms term(width());
                term.append(coefficient.get(), exponents);
                products.push_back(multiplied(PackedTerms(term), summand.factors));
            }
        }
        total.collect();
        if (products.empty()) return total;
        if (total.size() > 0) products.emplace_back(total);
        for (std::size_t step = 1; step < products.size(); step *= 2) {
            for (std::size_t i = 0; i + step < products.size(); i += 2 * step)
                products[i] = products[i] + PackedTerms(std::move(products[i + step]));
        }
        return products.front().unpacked();
    }

    /// Takes out the numerical and monomial content, and leaves the rest in its own variables.
    [[nodiscard]] Form to_form(Terms terms) const {
        if (terms.size() == 0) return {0};
        Integer content;
        charge(terms.size() + width() / 2);
        std::vector<Spacing> spacings(width());
        for (std::size_t term = 0; term < terms.size(); ++term) {
            if (fmpz_is_one(content.get()) == 0)
                fmpz_gcd(content.get(), content.get(), terms.coefficient(term));
            for (const auto& [variable, power] : terms.exponents(term)) spacings[variable].note(power);
        }
        if (fmpz_sgn(terms.coefficient(0)) < 0) fmpz_neg(content.get(), content.get());

        Form result{to_rational(content.get())};
        Monomial variables;
        for (std::size_t i = 0; i < width(); ++i) {
            const auto& [base, unit] = variables_[i];
            Spacing& spacing = spacings[i];
            if (spacing.terms < terms.size()) spacing.note(0);
            if (spacing.least > 0) result.monomial.push_back({base, unit * spacing.least});
            spacing.place = variables.size();
            if (spacing.stride > 0) variables.push_back({base, unit * spacing.stride});
        }
        if (variables.empty()) return result;

        const bool reduced = result.is_rational() && result.coefficient == 1 &&
                             std::ranges::all_of(spacings, [](const Spacing& x) { return x.stride == 1; });
        auto primitive = std::make_unique<Terms>(
            reduced ? std::move(terms) : narrowed(terms, content, spacings, variables.size()));
        result.factors.push_back({make_held<Polynomial>(std::move(variables), std::move(primitive)), 1});
        return result;
    }

private:
    [[nodiscard]] Monomial::const_iterator find(const Power& power) const {
        charge(2);
        return std::lower_bound(
            variables_.begin(), variables_.end(), power,
            [](const Power& a, const Power& b) { return StructuralOrder()(a.base, b.base); });
    }

    /// Which variable each is a power of, and what power.
    [[nodiscard]] std::vector<Exponent> exponents_of(const Monomial& powers) const {
        std::vector<Exponent> exponents;
        exponents.reserve(powers.size());
        auto found = variables_.begin();
        for (const Power& power : powers) {
            if (found->base != power.base) found = find(power);  // As a rule, each follows the last.
            const Rational multiple =
                power.exponent == found->exponent ? 1 : power.exponent / found->exponent;
            check_degree(multiple.to_double());
            exponents.push_back({static_cast<std::size_t>(found++ - variables_.begin()),
                                 static_cast<ulong>(multiple.to_integer().value())});
        }
        return exponents;
    }

    /// For sparse polynomials this beats repeated squaring, and each step is paid for.
    [[nodiscard]] PackedTerms multiplied(PackedTerms product, const HeldVector<Factor>& factors) const {
        for (const auto& [base, exponent] : factors) {
            check_degree(exponent.to_double());
            const PackedTerms factor(embed(*base));
            for (auto count = exponent.to_integer().value(); count > 0; --count) product = product * factor;
        }
        return product;
    }

    Monomial variables_;
};

/// A form that names the variables of a polynomial, for making a Ring.
Form variables_of(const Polynomial& polynomial) { return {1, polynomial.variables()}; }

}  // namespace

Polynomial::Polynomial(Monomial variables, std::unique_ptr<const Terms> terms)
    : kinked(std::ranges::any_of(variables, [](const Power& x) { return x.base->kinked; })),
      variables_(std::move(variables)),
      terms_(std::move(terms)) {}

Polynomial::~Polynomial() = default;

std::size_t Polynomial::size() const { return terms_->size(); }

std::vector<Form> Polynomial::terms() const {
    std::vector<Form> result;
    result.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) {
        const Exponents exponents = terms_->exponents(i);
        charge(4 + 2 * exponents.size());
        Form& term = result.emplace_back(Form{to_rational(terms_->coefficient(i))});
        term.monomial.reserve(exponents.size());
        for (const auto& [variable, power] : exponents)
            term.monomial.push_back({variables_[variable].base, variables_[variable].exponent * power});
    }
    return result;
}

bool Polynomial::has_positive_coefficients() const {
    for (std::size_t term = 0; term < size(); ++term) {
        if (fmpz_sgn(terms_->coefficient(term)) < 0) return false;
    }
    return true;
}

std::strong_ordering compare(const Polynomial& a, const Polynomial& b) {
    if (&a == &b) return std::strong_ordering::equal;
    if (a.size() != b.size()) return a.size() <=> b.size();
    const auto order = compare(a.variables(), b.variables());
    return std::is_neq(order) ? order : compare(a.numbered(), b.numbered());
}

Form expand(const std::vector<Form>& summands, const HeldVector<Factor>& below) {
    const Ring ring(summands);
    Terms total = ring.expand(summands);
    Form divided_out{1};
    std::optional<Integer> print;
    for (const auto& [base, exponent] : below) {
        if (exponent.sign() > 0 || total.size() < 2 || !ring.admits(*base)) continue;
        const Terms divisor = ring.embed(*base);
        Rational count;
        while (count < -exponent && divide(total, divisor, print)) count += 1;
        if (!count.is_zero()) divided_out.factors.push_back({base, count});
    }
    return ring.to_form(std::move(total)) * divided_out;
}

std::optional<Form> quotient(const Polynomial& a, const Polynomial& b) {
    if (std::is_eq(compare(a, b))) return Form{1};
    const Ring ring({variables_of(a), variables_of(b)});
    if (ring.width() > a.variables().size()) return std::nullopt;
    Terms result = ring.embed(a);
    std::optional<Integer> print;
    if (!divide(result, ring.embed(b), print)) return std::nullopt;
    return ring.to_form(std::move(result));
}

Form common_divisor(const Polynomial& a, const Polynomial& b) {
    const Ring ring({variables_of(a), variables_of(b)});
    if (ring.width() == a.variables().size() + b.variables().size()) return {1};
    const std::optional<PackedTerms> divisor = gcd(PackedTerms(ring.embed(a)), PackedTerms(ring.embed(b)));
    return divisor ? ring.to_form(divisor->unpacked()) : Form{1};
}

// By the binomial theorem. FLINT's general composition takes 4 to 60 times as long, growing with the number
// of variables, and cannot be charged as it goes.
Form shifted(const Polynomial& a, const std::vector<SideOfOne>& sides) {
    const Ring ring({variables_of(a)});
    Terms result = ring.embed(a);
    for (std::size_t i = 0; i < ring.width(); ++i) {
        if (sides[i] == SideOfOne::either) continue;
        const auto degree = static_cast<double>(result.degrees()[i]);
        charge_estimate(static_cast<double>(result.size()) * degree * (1 + degree / 256));
        Terms next(ring.width());
        std::vector<Exponent> exponents;
        Integer binomial;
        for (std::size_t term = 0; term < result.size(); ++term) {
            exponents.assign(result.exponents(term).begin(), result.exponents(term).end());
            auto own = std::ranges::lower_bound(exponents, i, {}, &Exponent::variable);
            if (own == exponents.end() || own->variable != i) own = exponents.insert(own, {i, 0});
            const ulong power =
                sides[i] == SideOfOne::above_one ? own->power : result.degrees()[i] - own->power;
            fmpz_set(binomial.get(), result.coefficient(term));
            for (own->power = 0; own->power <= power; ++own->power) {
                next.append(binomial.get(), exponents);
                fmpz_mul_ui(binomial.get(), binomial.get(), power - own->power);
                fmpz_divexact_ui(binomial.get(), binomial.get(), own->power + 1);
            }
        }
        next.collect();
        result = std::move(next);
    }
    return ring.to_form(std::move(result));
}

}  // namespace boltzcheck
