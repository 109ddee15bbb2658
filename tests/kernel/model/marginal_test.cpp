#include "kernel/model/marginal.hpp"

#include <doctest/doctest.h>

#include <cfenv>
#include <random>

#include "base/support/error.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/logic/box.hpp"
#include "kernel/model/doubles.hpp"
#include "kernel/model/elimination.hpp"
#include "kernel/model/enclosure.hpp"
#include "kernel/model/rank.hpp"
#include "kernel/model/stages.hpp"

using namespace boltzcheck;

namespace {

constexpr Precision fine = 256;

using Intervals = std::vector<Interval>;

class Draw {
public:
    std::size_t below(std::size_t bound) { return engine_() % bound; }

    /// Up to `size` either way, or 0 with a chance of 1 - percent / 100.
    Reals row(std::size_t width, int size, std::size_t percent = 100) {
        Reals values(width);
        for (Real& value : values) {
            if (below(100) < percent) value = Rational(static_cast<int>(below(2001)) - 1000, 1000) * size;
        }
        return values;
    }

    Layer layer(std::size_t above, std::size_t width, int size, std::size_t percent = 100) {
        Layer result{{}, row(width, size)};
        for (std::size_t i = 0; i < width; ++i) result.weights.push_back(row(above, size, percent));
        return result;
    }

    Rbm rbm(std::size_t visible, std::size_t hidden, int size) {
        const Layer up = layer(visible, hidden, size);
        return {up.weights, row(visible, size), up.bias};
    }

    /// With parameters that are logs of rationals.
    Layer exact_layer(std::size_t above, std::size_t width, std::size_t percent = 100) {
        const auto logs = [](Reals values) {
            for (Real& value : values) value = value.is_plain_zero() ? value : log(abs(value));
            return values;
        };
        Layer result = layer(above, width, 4, percent);
        for (Reals& weights : result.weights) weights = logs(weights);
        result.bias = logs(result.bias);
        return result;
    }

private:
    std::mt19937_64 engine_{1};
};

bool is_on(std::size_t state, std::size_t unit, std::size_t width) {
    return ((state >> (width - 1 - unit)) & 1U) != 0;
}

Real total_input(const Reals& weights, Real bias, std::size_t state) {
    for (std::size_t j = 0; j < weights.size(); ++j) {
        if (is_on(state, j, weights.size())) bias += weights[j];
    }
    return bias;
}

/// Every pair of an upper and a lower state, from the definition. `number` turns a Real into a Number.
template <class Number, class Convert>
std::vector<Number> enumerate(const std::vector<Number>& law, const Layer& layer, const Convert& number) {
    const std::size_t width = layer.bias.size();
    std::vector<Number> result(std::size_t{1} << width);
    for (std::size_t x = 0; x < law.size(); ++x) {
        std::vector<Number> on;
        std::vector<Number> off;
        for (std::size_t i = 0; i < width; ++i) {
            const Number input = number(total_input(layer.weights[i], layer.bias[i], x));
            on.push_back(1 / (1 + exp(-input)));
            off.push_back(1 / (1 + exp(input)));
        }
        for (std::size_t y = 0; y < result.size(); ++y) {
            Number term = law[x];
            for (std::size_t i = 0; i < width; ++i) term *= is_on(y, i, width) ? on[i] : off[i];
            result[y] += term;
        }
    }
    return result;
}

Interval finely(const Real& value) { return enclose(value, fine); }

Intervals enumerate(const Sbn& net) {
    Intervals law = enumerate(Intervals{1}, Layer{Matrix(net.top_bias.size()), net.top_bias}, finely);
    for (const Layer& layer : net.layers) law = enumerate(law, layer, finely);
    return law;
}

Intervals enumerate(const Rbm& rbm) {
    const std::size_t hidden = rbm.hidden_bias.size();
    Intervals law(std::size_t{1} << rbm.visible_bias.size());
    Interval total;
    for (std::size_t v = 0; v < law.size(); ++v) {
        Reals inputs;
        for (std::size_t i = 0; i < hidden; ++i)
            inputs.push_back(total_input(rbm.weights[i], rbm.hidden_bias[i], v));
        for (std::size_t h = 0; h < std::size_t{1} << hidden; ++h) {
            law[v] += exp(finely(total_input(inputs, total_input(rbm.visible_bias, 0, v), h)));
        }
        total += law[v];
    }
    for (Interval& mass : law) mass /= total;
    return law;
}

/// Each enclosure meets the far narrower `truth`, and is narrow relative to it, down to a floor.
void check_encloses(const Intervals& enclosures, const Intervals& truth, double relative_width) {
    REQUIRE(enclosures.size() == truth.size());
    for (std::size_t v = 0; v < truth.size(); ++v) {
        CHECK((enclosures[v] - truth[v]).contains(0));
        CHECK(enclosures[v].width() <= relative_width * abs(truth[v]).hi_double() + 1e-250);
    }
}

void check_both_precisions(const Model& model, const Intervals& truth) {
    check_encloses(marginal_in_doubles(model).value(), truth, 1e-12);
    check_encloses(enclose_marginal(model, 160), truth, 1e-38);
}

}  // namespace

TEST_CASE("elimination agrees with enumeration on sparse and dense layers, mild and extreme") {
    Draw draw;
    for (const std::size_t percent : {0, 15, 40, 100}) {
        for (const int size : {2, 60, 5000}) {
            for (int trial = 0; trial < 8; ++trial) {
                Sbn net{draw.row(draw.below(6), size), {}};
                for (std::size_t depth = draw.below(4); depth > 0; --depth) {
                    net.layers.push_back(draw.layer(widths(net).back(), draw.below(6), size, percent));
                }
                check_both_precisions(net, enumerate(net));
            }
        }
    }
}

TEST_CASE("a layer whose table would outgrow the cache is run in slices") {
    Draw draw;
    for (const std::size_t percent : {95, 100}) {
        const Sbn net{draw.row(9, 2), {draw.layer(9, 8, 2, percent)}};
        REQUIRE(elimination_order(net.layers[0], 9).fixed > 0);
        check_both_precisions(net, enumerate(net));
    }
}

TEST_CASE("an RBM's product form agrees with the sum over hidden states") {
    Draw draw;
    for (const int size : {2, 60, 5000}) {
        for (std::size_t hidden = 0; hidden <= 4; ++hidden) {
            const Rbm rbm = draw.rbm(1 + draw.below(5), hidden, size);
            const Intervals law = enumerate(rbm);
            check_both_precisions(rbm, law);
            const Layer layer = draw.layer(rbm.visible_bias.size(), 3, size, 60);
            check_both_precisions(Dbn{rbm, {layer}}, enumerate(law, layer, finely));
        }
    }
}

TEST_CASE("push is exact and linear") {
    Draw draw;
    for (const std::size_t width : {1, 2, 5}) {
        const Layer layer = draw.exact_layer(3, width, 60);
        const Reals law = draw.row(8, 3, 70);
        const Reals pushed = push(law, {layer});
        const Reals expected = enumerate(law, layer, [](const Real& value) { return value; });
        for (std::size_t y = 0; y < expected.size(); ++y) {
            CHECK(to_rational(pushed[y]).value() == to_rational(expected[y]).value());
            CHECK(enclose(pushed[y], base_precision).contains(*to_rational(expected[y])));
        }
    }
}

TEST_CASE("push in doubles takes zeros, and masses of any scale") {
    Draw draw;
    const std::vector<Layer> layers{draw.layer(2, 4, 3)};
    for (const int exponent : {-3000, 0, 3000}) {
        const Intervals law{0, ldexp(Interval(Rational(1, 3), fine), exponent), 0,
                            ldexp(Interval(5), exponent)};
        const Intervals truth = enumerate(law, layers[0], finely);
        const Intervals pushed = push_in_doubles(law, layers).value();
        for (std::size_t y = 0; y < truth.size(); ++y) {
            CHECK((pushed[y] / truth[y]).contains(1));
            CHECK((pushed[y] / truth[y]).width() < 1e-13);
        }
    }
    CHECK_FALSE(push_in_doubles({1, -1, 0, 0}, layers));
}

TEST_CASE("a symbolic marginal is the sum over hidden states") {
    const auto symbols = [] {
        return Reals{named_symbol("x", {Signs::any}), named_symbol("x", {Signs::any})};
    };
    const Sbn net{symbols(), {{{symbols(), {0, named_symbol("x", {Signs::any})}}, symbols()}}};
    const auto same = [](const Real& value) { return value; };
    const Reals expected =
        enumerate(enumerate(Reals{1}, Layer{Matrix(2), net.top_bias}, same), net.layers[0], same);
    const Reals law = marginal(net);
    for (std::size_t v = 0; v < 4; ++v) CHECK(equal(law[v], expected[v]) == Truth::yes);
}

TEST_CASE("the double-precision kernel declines another rounding mode") {
    Draw draw;
    const Sbn net{draw.row(3, 2), {draw.layer(3, 3, 2)}};
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        std::fesetround(mode);
        const bool ran = marginal_in_doubles(net).has_value();
        const Intervals law = enclose_marginal(net, base_precision);
        std::fesetround(FE_TONEAREST);
        CHECK_FALSE(ran);
        check_encloses(law, enumerate(net), 1e-15);
    }
}

TEST_CASE("wrong shapes and oversized tables are refused") {
    Draw draw;
    CHECK_THROWS_WITH_AS(static_cast<void>(marginal(Sbn{Reals(2), {draw.layer(3, 1, 1)}})),
                         "layer 1 has a row of 3 weights, but the layer above it has 2", InputError);
    CHECK_THROWS_AS(static_cast<void>(push(Reals(3), {})), InputError);
    CHECK_THROWS_AS(static_cast<void>(marginal(Sbn{Reals(64), {}})), LimitReached);
    CHECK_THROWS_AS(static_cast<void>(elimination_order(draw.layer(20, 20, 1), 20)), LimitReached);
    const Budget budget(1000);
    CHECK_THROWS_AS(static_cast<void>(marginal(Sbn{Reals(20), {}})), OutOfWork);
}

TEST_CASE("the Jacobian's rank is that of the normalised marginal at the given point") {
    Draw draw;
    const Reals top = draw.exact_layer(0, 4).bias;
    const Layer up = draw.exact_layer(4, 1);
    CHECK(jacobian_rank(Sbn{top, {}}) == 4);
    CHECK(jacobian_rank(Rbm{up.weights, top, up.bias}) == 9);
    // A mixture of two products, whose top has one parameter and whose layer has eight.
    CHECK(jacobian_rank(Sbn{up.bias, {draw.exact_layer(1, 4)}}) == 9);
    // Two products on two units fill the simplex, so parameters are to spare.
    CHECK(jacobian_rank(Sbn{up.bias, {draw.exact_layer(1, 2)}}) == 3);
    // With no weights, every derivative is that of a product law.
    CHECK(jacobian_rank(Sbn{top, {draw.exact_layer(4, 4, 0)}}) == 4);
    CHECK(jacobian_rank(Rbm{Matrix(2, Reals(4)), top, Reals(2)}) == 4);
    CHECK(jacobian_rank(Sbn{{}, {}}) == 0);

    CHECK(jacobian_rank(Sbn{{1}, {}}) == 1);
    CHECK_FALSE(jacobian_rank(Sbn{{named_symbol("x", {Signs::any})}, {}}));
    // These have no image modulo the prime.
    const Rational prime = pow(Rational(2), 50) - 27;
    CHECK(jacobian_rank(Sbn{{log(Real(prime - 1))}, {}}) == 1);
    CHECK(jacobian_rank(Sbn{{log(Real(1 / prime))}, {}}) == 1);
}

TEST_CASE("a rank is found across blocks of rows") {
    // Rows of a triangular matrix, of which every third is the sum of two from other blocks.
    constexpr std::size_t size = 702;
    const auto entry = [](std::size_t i, std::size_t j) { return j < i ? 0 : 1 + (i * j) % 5; };
    Matrix matrix(size, Reals(size));
    for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j)
            matrix[i][j] = i % 3 == 0 ? entry(i + 1, j) + entry(size - 1 - i, j) : entry(i, j);
    }
    CHECK(rank_lower_bound(matrix) == size / 3 * 2);
}

TEST_CASE("a matrix's rank is found, and never overstated") {
    for (const bool rational : {true, false}) {
        const auto node = [&](std::size_t i) { return rational ? Real(i + 2) : log(Real(i + 2)); };
        for (std::size_t rank = 0; rank <= 5; ++rank) {
            // A product of two Vandermonde matrices, through `rank` distinct nodes.
            Matrix matrix(5, Reals(7));
            for (std::size_t k = 0; k < rank; ++k) {
                for (std::size_t i = 0; i < 5; ++i) {
                    for (std::size_t j = 0; j < 7; ++j) matrix[i][j] += pow(node(k), Real(i + j));
                }
            }
            CHECK(rank_lower_bound(matrix) == rank);
        }
    }
    const Real e = exp(Real(1));
    CHECK(rank_lower_bound({{e, e}, {e, e + exp(Real(-500))}}) == 2);
    CHECK(rank_lower_bound({}) == 0);
    CHECK(rank_lower_bound(Matrix(2)) == 0);
    CHECK_THROWS_AS(static_cast<void>(rank_lower_bound({Reals{named_symbol("x", {Signs::positive})}})),
                    Unknown);
    CHECK_THROWS_AS(static_cast<void>(rank_lower_bound({{e, e}, {e}})), InputError);
}

TEST_CASE("a mass that is put off gets no enclosure on a box") {
    const Real x = named_symbol("x", {Signs::any});
    const Layer coins{Matrix(4, Reals(4)), Reals(4, x)};
    const Reals law = push_through(Reals(16, Rational(1, 16)), {{1, std::vector<Layer>(2000, coins)}});
    REQUIRE(operation_of(law.front())->kind == Operation::Kind::result);
    CHECK_THROWS_AS(BoxFunction(law.front(), {x}), Unknown);
}
