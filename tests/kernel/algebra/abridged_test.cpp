// Abridged forms must equal normal forms, whatever the fingerprints suggest.

#include "kernel/algebra/abridged.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "kernel/algebra/context.hpp"
#include "kernel/algebra/form_cache.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/algebra/transcendental.hpp"
#include "prover/run/split_mix.hpp"

namespace boltzcheck {
namespace {

/// Enough terms for a sum to be opaque.
constexpr std::size_t many = 30;

struct Abridging {
    FormCache cache;
    Temporarily<FormCache*> in_use{context().forms, &cache};
};

/// Stands for facts under which every divisor is nonzero.
class NothingIsZero final : public SignSource {
public:
    Signs sign(const Real& /*a*/, std::optional<Signs> /*asked*/) override { return Signs::nonzero; }
    [[nodiscard]] Signs known_sign(const Form& /*form*/) const override { return Signs::nonzero; }
};

Reals symbols(const std::string& name, Signs range, std::size_t count = many) {
    Reals result;
    for (std::size_t i = 0; i < count; ++i) result.push_back(named_symbol(name + std::to_string(i), {range}));
    return result;
}

Real total(const Reals& terms, const Real& factor = 1) {
    Real result;
    for (const Real& term : terms) result += factor * term;
    return result;
}

bool cancels(const Real& a) { return abridged_form(a)->coefficient.is_zero(); }

TEST_CASE_FIXTURE(Abridging, "sums over a table cancel in either order, unless one entry is off by a hair") {
    const Reals x = symbols("x", Signs::any);
    const Reals y = symbols("y", Signs::positive);
    const auto entry = [&](std::size_t i, std::size_t j) { return x[i] / (y[j] + exp(x[i])); };
    Real by_rows;
    Real by_columns;
    for (std::size_t i = 0; i < many; ++i) {
        Reals row;
        Reals column;
        for (std::size_t j = 0; j < many; ++j) {
            row.push_back(y[j] * entry(i, j));
            column.push_back(entry(j, i));
        }
        by_rows += total(row);
        by_columns += y[i] * total(column);
    }
    CHECK(cancels(log(1 + abs(by_rows)) - log(1 + abs(by_columns))));
    CHECK_FALSE(cancels(by_rows - by_columns + pow(Rational(10), -40) * entry(3, 5)));
}

TEST_CASE("a mass keeps its value under its guard, wherever the work ran out before") {
    constexpr Work enough = 200;
    for (Work allowance = 0; allowance < enough; ++allowance) {
        const Abridging abridging;
        const Real entry = simplex_point({"p", "q"}, Signs::nonnegative).front();
        const UnderGuard present({{normal_form(operation_of(entry)->first).monomial.front().base, true}});
        const bool finished = holds_within(allowance, [&] { return under_guards(entry).node() != nullptr; });
        CHECK((finished || allowance + 1 < enough));
        CHECK(sign(entry) == Signs::positive);
    }
}

TEST_CASE("a sum stays known for as long as its negative is in use") {
    Abridger abridger;
    std::vector<Form> terms;
    std::vector<Form> negated;
    for (const Real& x : symbols("x", Signs::any)) {
        terms.push_back(normal_form(x));
        negated.push_back(normal_form(-x));
    }
    FormPtr first = abridger.abridged(Abridger::sum(terms, {}));
    const FormPtr negative = abridger.abridged(Abridger::sum(negated, {}));
    first.reset();
    CHECK(std::is_eq(compare(Form{-1} * *abridger.abridged(Abridger::sum(terms, {})), *negative)));
}

TEST_CASE_FIXTURE(Abridging, "a fingerprint of 0 proves nothing") {
    const Real long_sum = total(symbols("x", Signs::any));
    const Rational modulus = pow(Rational(2), 61) - 2373;
    const Real multiple = modulus * long_sum;
    REQUIRE(agree(fingerprint(*abridged_form(multiple)), {}));
    CHECK_FALSE(cancels(multiple));
    CHECK_FALSE(cancels(exp(abs(multiple + long_sum)) - exp(abs(long_sum))));

    // No fingerprint tries this pattern of zeros.
    Real pattern = long_sum;
    for (const Real& mass : symbols("p", Signs::nonnegative))
        pattern *= 1 - real_of(indicator_of(normal_form(mass).monomial.front().base));
    REQUIRE(agree(fingerprint(*abridged_form(pattern)), {}));
    CHECK_FALSE(cancels(pattern));
}

TEST_CASE_FIXTURE(Abridging, "a quotient that needs facts does not stand in for what needs none") {
    const Reals x = symbols("x", Signs::any);
    const Real divisor = total(symbols("y", Signs::any));
    Real quotient;
    {
        const NothingIsZero facts;
        quotient = total(x, divisor) / divisor;
    }
    const FormPtr partial = abridged_form(quotient);
    const Real plain = total(x);
    REQUIRE(agree(fingerprint(*abridged_form(plain)), fingerprint(*partial)));
    CHECK(fingerprint(*abridged_form(plain)).always_defined);
    CHECK(cancels(quotient - plain));
}

TEST_CASE_FIXTURE(Abridging, "a mean under a law with zeros is positive only if every term is") {
    const Reals law = simplex_point(std::vector<std::string>(many, "p"), Signs::nonnegative);
    const Reals y = symbols("y", Signs::positive);
    const Reals z = symbols("z", Signs::nonnegative, 2);
    Reals terms;
    for (std::size_t i = 0; i < many; ++i) terms.push_back(law[i] * (1 + y[i]));
    CHECK(sign(*abridged_form(total(terms))) == Signs::positive);
    terms.back() = law.back() * (z[0] + z[1]);
    CHECK(sign(*abridged_form(total(terms))) == Signs::nonnegative);
}

TEST_CASE_FIXTURE(Abridging, "random expressions have the same value abridged and in normal form") {
    SplitMix random(1);
    std::size_t abridged = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const Reals x = symbols("x", Signs::positive, many);
        Reals pool{total(x), total({x.begin() + 1, x.end()}), x[0], x[1], Rational(1, 2)};
        for (int step = 0; step < 4; ++step) {
            const Real a = pool[random.below(pool.size())];
            const Real b = pool[random.below(pool.size())];
            const Real& c = x[random.below(2U)];
            const Reals choices{a + b, a * c, c / a, a * (c + 1), exp(log(a) - c)};
            pool.push_back(choices[random.below(choices.size())]);
        }
        const Real value = pool.back() - pool[random.below(pool.size())];
        const FormPtr form = abridged_form(value);
        abridged += is_abridged(*form) ? 1 : 0;
        CHECK(simplified(sum({written_out(*form), Form{-1} * normal_form(value)})).coefficient.is_zero());
    }
    CHECK(abridged >= 10);
}

}  // namespace
}  // namespace boltzcheck
