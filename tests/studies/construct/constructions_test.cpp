#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/support/error.hpp"
#include "kernel/model/elimination_order.hpp"
#include "kernel/model/enclosure.hpp"
#include "studies/construct/finders.hpp"
#include "studies/construct/sharing.hpp"
#include "studies/construct/spikes.hpp"

using namespace boltzcheck;

namespace {

constexpr Precision fine = 512;

using Masses = std::vector<Rational>;

Masses normalised(Masses masses) {
    Rational total;
    for (const Rational& mass : masses) total += mass;
    for (Rational& mass : masses) mass /= total;
    return masses;
}

/// Point masses, ties, full supports and masses far apart, on 1 to 4 units.
std::vector<Masses> targets() {
    std::mt19937_64 engine(1);
    std::vector<Masses> result{{1, 0}, {0, 0, 0, 1}, normalised({1, 1, 1, 1}), normalised({1, 0, 0, 1})};
    for (std::size_t trial = 0; trial < 24; ++trial) {
        Masses masses(std::size_t{2} << (trial % 4));
        for (Rational& mass : masses) {
            mass = (engine() % 4 + trial % 3 / 2) * pow(Rational(1000), static_cast<int>(engine() % 4));
        }
        masses.back() += 1;
        result.push_back(normalised(masses));
    }
    return result;
}

Distribution distribution(const Masses& masses) {
    Distribution result{static_cast<std::size_t>(std::countr_zero(masses.size())), {}};
    for (std::size_t v = 0; v < masses.size(); ++v) {
        if (masses[v] != 0) result.support.push_back({bits_of(v, result.width), masses[v]});
    }
    return result;
}

Value table(const Masses& masses) { return Value(Reals(masses.begin(), masses.end())); }

Interval kl(const Masses& target, const std::vector<Interval>& law) {
    Interval sum;
    for (std::size_t v = 0; v < law.size(); ++v) {
        const Interval mass(target[v], fine);
        if (target[v] != 0) sum += mass * log(mass / law[v]);
    }
    return sum;
}

Interval tv(const Masses& target, const std::vector<Interval>& law) {
    Interval sum;
    for (std::size_t v = 0; v < law.size(); ++v) sum += abs(Interval(target[v], fine) - law[v]);
    return sum / 2;
}

}  // namespace

TEST_CASE("find_rbm meets any epsilon with a hidden unit for each vector of the support") {
    for (const Masses& target : targets()) {
        for (const Rational& epsilon :
             {Rational(1000), Rational(1, 4), Rational(1, 1000), pow(Rational(10), -60)}) {
            const Value found = builtin_finders().at("find_rbm")({table(target), Real(epsilon)});
            Rbm rbm{{}, found.list()[1].numbers(), found.list()[2].numbers()};
            for (const Value& row : found.list()[0].list()) rbm.weights.push_back(row.numbers());
            CHECK(rbm.weights.size() == distribution(target).support.size());
            CHECK(less(kl(target, enclose_marginal(rbm, fine)), Interval(epsilon, fine)) == Truth::yes);
        }
    }
}

TEST_CASE("the RBM's formula also meets a bound on total variation") {
    for (const Masses& target : targets()) {
        for (const Rational& bound : {Rational(1, 4), pow(Rational(10), -12)}) {
            const Tolerance aim{Tolerance::Measure::tv, bound};
            const Rbm rbm = approximating_rbm(distribution(target), aim, aim.parameter_places());
            CHECK(less(tv(target, enclose_marginal(rbm, fine)), Interval(bound, fine)) == Truth::yes);
        }
    }
}

TEST_CASE("find_unit lowers KL, however near the law is to the target") {
    for (const Masses& target : targets()) {
        for (const Rational& blur : {Rational(1), pow(Rational(10), -40)}) {
            Masses law = target;
            for (std::size_t v = 0; v < law.size(); ++v) law[v] += blur * (v + 1);
            law = normalised(law);
            const Value found = builtin_finders().at("find_unit")({table(target), table(law)});
            const Reals weights = found.list()[0].numbers();

            std::vector<Interval> before;
            std::vector<Interval> after;
            Interval total;
            for (std::size_t v = 0; v < law.size(); ++v) {
                Real input = found.list()[1].number();
                for (std::size_t j = 0; j < weights.size(); ++j) {
                    if (bits_of(v, weights.size())[j] == '1') input += weights[j];
                }
                before.emplace_back(law[v], fine);
                after.push_back(before.back() * (1 + exp(enclose(input, fine))));
                total += after.back();
            }
            for (Interval& mass : after) mass /= total;
            CHECK(less(kl(target, after), kl(target, before)) == Truth::yes);
        }
    }
}

TEST_CASE("finders tell a wrong argument from a search that fails") {
    const Finders finders = builtin_finders();
    const Value fair = table(normalised({1, 1}));
    CHECK_THROWS_AS(static_cast<void>(stand_in("find_rbm", {fair})), InputError);
    CHECK_THROWS_AS(static_cast<void>(stand_in("find_rbm", {table({1, 0, 0}), Real(1)})), InputError);
    CHECK_THROWS_AS(finders.at("find_rbm")({fair, Real(0)}), Unknown);
    CHECK_THROWS_AS(static_cast<void>(stand_in("find_unit", {fair, table({1, 0, 0, 0})})), InputError);
    CHECK_THROWS_AS(finders.at("find_unit")({fair, fair}), Unknown);
}

TEST_CASE("both sharing networks keep within their bound") {
    for (const Masses& target : targets()) {
        for (const auto make_plan : {plan_from_zero, plan_by_collapsing}) {
            const SharingPlan plan = make_plan(distribution(target));
            const Interval error = tv(target, enclose_marginal(sharing_network(plan, 25), fine));
            const Interval bound = Interval(error_coefficient(plan), fine) / (1 + exp(Interval(25, fine)));
            // One unit without a step attains the bound.
            CHECK(less(error, bound + Interval(pow(Rational(10), -100), fine)) == Truth::yes);
        }
    }
}

TEST_CASE("a sharing layer is eliminated in a table of n + 1 units") {
    const std::size_t n = 20;
    std::size_t above = n;
    for (const Layer& layer : sharing_layers({Bits(n, '0'), Bits(n, '1'), Rational(1, 3)}, 10)) {
        const EliminationOrder order = elimination_order(layer, above);
        CHECK(order.fixed == 0);
        CHECK(order.peak_units == n + 1);
        above = layer.bias.size();
    }
}
