#include "kernel/algebra/fingerprint.hpp"

#include <memory>

#include "base/support/work.hpp"
#include "kernel/algebra/abridged.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/masses.hpp"
#include "kernel/algebra/polynomial.hpp"

// After the others, for FLINT's macros.
#include <flint/ulong_extras.h>

#include "kernel/algebra/terms.hpp"

namespace boltzcheck {
namespace {

using Kind = Generator::Kind;

constexpr ulong prime = (ulong{1} << 61U) - 2373;
/// The order of the squares modulo `prime`. It is a prime too, so a square has every rational power.
constexpr ulong order = prime / 2;
const ulong prime_inverse = n_preinvert_limb(prime);

ulong times(ulong a, ulong b) { return n_mulmod2_preinv(a, b, prime, prime_inverse); }

/// 0 for 0.
ulong reciprocal(ulong a, ulong modulus) { return a <= 1 ? a : n_invmod(a, modulus); }

ulong residue(const Rational& number, ulong modulus) {
    if (number == 1) return 1;
    if (number.is_integer()) return fmpz_fdiv_ui(Integer(number).get(), modulus);
    return n_mulmod2(residue(number.numerator(), modulus),
                     reciprocal(residue(number.denominator(), modulus), modulus), modulus);
}

/// Repeated squaring and shifting, which leaves no simple relation between the values of nearby seeds.
ulong random_square(std::uint64_t seed) {
    constexpr ulong shift = 0x1E3779B97F4A7C15U;
    ulong value = seed % prime;
    for (int round = 0; round < 4; ++round) {
        value = ((value ^ (value >> 29U)) + shift) % prime;
        value = times(value, value);
    }
    return value;
}

/// Where a mass is 0 can decide which identities are tried, so it goes by the name and not by the serial.
Fingerprint of_mass(const Generator& mass, Kind part) {
    const ulong value = part == Kind::indicator ? 1 : random_square(mass.serial);
    Fingerprint print{{value, value, value}};
    std::uint64_t seed = 0;
    for (const char letter : mass.name) seed = seed * 257 + static_cast<unsigned char>(letter);
    if (part != Kind::filled) print.values.at(1 + random_square(seed) % 2) = 0;
    return print;
}

void add(Fingerprint& total, const Fingerprint& print) {
    for (std::size_t i = 0; i < total.values.size(); ++i)
        total.values[i] = n_addmod(total.values[i], print.values[i], prime);
    total.divides_by_zero |= print.divides_by_zero;
    total.always_defined = total.always_defined && print.always_defined;
}

Fingerprint of_new(const GeneratorPtr& generator) {
    if (generator->opaque) {
        Fingerprint total{};
        for (const FormPtr& term : generator->opaque->terms) add(total, fingerprint(*term));
        return total;
    }
    if (const GeneratorPtr mass = mass_of(generator)) return of_mass(*mass, generator->kind);
    if (generator->kind == Kind::symbol) {
        const ulong value = random_square(generator->serial);
        return {{value, value, value}};
    }
    Fingerprint print = fingerprint(generator->argument);
    for (std::uint64_t& value : print.values)
        value = random_square(~(8 * value + static_cast<std::uint64_t>(generator->kind)));
    if (generator->kind == Kind::logarithm && may_be(sign(generator->argument), Signs::zero))
        print.always_defined = false;
    return print;
}

Fingerprint of_new(const PolynomialPtr& polynomial) { return fingerprint(polynomial->terms()); }

/// A product in the making. It divides once, at the end.
class Quotient {
public:
    explicit Quotient(ulong first) : above_{{first, first, first}} {}

    template <class Base>
    void multiply(const Base& base, const Rational& exponent) {
        if (!base->fingerprint) base->fingerprint = make_held<Fingerprint>(of_new(base));
        const bool divides = exponent.sign() < 0;
        if (!base->fingerprint->always_defined || (divides && may_be(sign(form_of(base)), Signs::zero)))
            above_.always_defined = false;
        above_.divides_by_zero |= base->fingerprint->divides_by_zero;
        const ulong power = residue(abs(exponent), order);
        auto& values = (divides ? below_ : above_).values;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const ulong value = base->fingerprint->values[i];
            values[i] = times(values[i],
                              power == 1 ? value : n_powmod2_ui_preinv(value, power, prime, prime_inverse));
        }
    }

    [[nodiscard]] Fingerprint result() const {
        Fingerprint print = above_;
        ulong inverse = 0;
        for (std::size_t i = 0; i < print.values.size(); ++i) {
            if (i == 0 || below_.values[i] != below_.values[i - 1])
                inverse = reciprocal(below_.values[i], prime);
            print.values[i] = times(print.values[i], inverse);
            if (inverse == 0) print.divides_by_zero.set(i);
        }
        return print;
    }

private:
    Fingerprint above_;
    Fingerprint below_{{1, 1, 1}};
};

}  // namespace

bool agree(const Fingerprint& a, const Fingerprint& b) {
    for (std::size_t i = 0; i < a.values.size(); ++i) {
        if (a.values[i] != b.values[i] && !a.divides_by_zero[i] && !b.divides_by_zero[i]) return false;
    }
    return true;
}

Fingerprint operator-(Fingerprint a) {
    for (std::uint64_t& value : a.values) value = n_negmod(value, prime);
    return a;
}

Fingerprint fingerprint(const Form& form) {
    charge(8 + 2 * (form.monomial.size() + form.factors.size()));
    Quotient product(residue(form.coefficient, prime));
    for (const auto& [base, exponent] : form.monomial) product.multiply(base, exponent);
    for (const auto& [base, exponent] : form.factors) product.multiply(base, exponent);
    return product.result();
}

Fingerprint fingerprint(const std::vector<Form>& terms) {
    Fingerprint total{};
    for (const Form& term : terms) add(total, fingerprint(term));
    return total;
}

}  // namespace boltzcheck
