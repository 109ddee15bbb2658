#include "prover/search/proof/estimate.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "base/support/error.hpp"
#include "kernel/algebra/node.hpp"
#include "kernel/algebra/polynomial.hpp"
#include "prover/tuning.hpp"

namespace boltzcheck::prover {
namespace {

constexpr double rounding = 0x1p-50;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

double portable_exp(double x) {
    if (!(std::abs(x) < 700)) return not_a_number;
    const double halvings = std::floor(x / std::numbers::ln2 + 0.5);
    const double rest = x - halvings * std::numbers::ln2;
    double series = 1;
    for (int k = 14; k > 0; --k) series = 1 + series * rest / k;
    return std::ldexp(series, static_cast<int>(halvings));
}

double portable_log(double x) {
    if (!(x > 0) || !std::isfinite(x)) return not_a_number;
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        exponent -= 1;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int k = 23; k > 0; k -= 2) series = 1.0 / k + series * z * z;
    return 2 * z * series + exponent * std::numbers::ln2;
}

Estimate rounded(double value, double error) { return {value, error + rounding * std::abs(value)}; }

Estimate times(const Estimate& a, const Estimate& b) {
    const double value = a.value * b.value;
    if (value == 0 && a.value != 0 && b.value != 0) return {0, std::numeric_limits<double>::min()};
    return rounded(value, std::abs(a.value) * b.error + (std::abs(b.value) + b.error) * a.error);
}

Estimate raised(Estimate base, double exponent) {
    if (exponent < 0) {
        if (!is_strict(base.signs())) return {not_a_number};
        base = rounded(1 / base.value, 2 * base.error / base.value / base.value);
    }
    Estimate result{1};
    for (auto left = static_cast<std::uint64_t>(std::abs(exponent)); left > 0; left /= 2) {
        if (left % 2 == 1) result = times(result, base);
        base = times(base, base);
    }
    return result;
}

}  // namespace

Signs Estimate::signs() const {
    if (value == 0 && error == 0) return Signs::zero;
    if (!std::isfinite(value) || !(std::abs(value) > 4 * error)) return Signs::any;
    return value > 0 ? Signs::positive : Signs::negative;
}

class Estimator::Compiler {
public:
    explicit Compiler(Estimator& target) : target_(target) {}

    std::size_t of(const Real& a) {
        if (a.plain() != nullptr) return number(a.plain()->to_double());
        const Operation* step = operation_of(a);
        if (step == nullptr || step->depth > tuning::deepest_graph) throw Unknown("too deep to estimate");
        if (const auto known = nodes_.find(step); known != nodes_.end()) return known->second;
        const std::size_t place = of(*step, a);
        return nodes_[step] = place;
    }

    std::size_t of(const Form& form) {
        std::size_t result = number(form.coefficient.to_double());
        for (const auto& [base, exponent] : form.monomial)
            result = emit({Kind::product, result, power(of(base), exponent)});
        for (const auto& [base, exponent] : form.factors)
            result = emit({Kind::product, result, power(of(base), exponent)});
        return result;
    }

    std::size_t of(const Sum& sum) {
        std::size_t result = number(0);
        for (const auto& entry : sum) result = emit({Kind::sum, result, of(term_of(entry))});
        return result;
    }

private:
    std::size_t of(const Operation& step, const Real& a) {
        using enum Operation::Kind;
        switch (step.kind) {
            case symbol:
                return of(without_totals(*step.form));
            case share:
                return of(step.first);
            case result:
                return step.constant ? number(enclose(a, base_precision).estimate())
                                     : of(expanded_result(step));
            case sum:
            case product:
                return emit({step.kind == sum ? Kind::sum : Kind::product, of(step.first), of(step.second)});
            case power:
                return this->power(of(step.first), step.index);
            default:
                return emit({step.kind == exp   ? Kind::exp
                             : step.kind == log ? Kind::log
                                                : Kind::abs,
                             of(step.first)});
        }
    }

    std::size_t of(const PolynomialPtr& polynomial) {
        if (const auto known = polynomials_.find(polynomial); known != polynomials_.end())
            return known->second;
        std::size_t result = number(0);
        for (const Form& term : polynomial->terms()) result = emit({Kind::sum, result, of(term)});
        return polynomials_[polynomial] = result;
    }

    std::size_t of(const GeneratorPtr& generator) {
        if (const auto known = generators_.find(generator); known != generators_.end()) return known->second;
        const std::size_t place = build(generator);
        return generators_[generator] = place;
    }

    std::size_t build(const GeneratorPtr& generator) {
        using enum Generator::Kind;
        if (generator->kind == symbol) {
            target_.symbols_.insert(generator);
            return emit({.kind = Kind::symbol, .symbol = generator});
        }
        const std::size_t argument = of(generator->argument);
        if (generator->kind == logarithm) return emit({Kind::log, emit({Kind::abs, argument})});
        return emit({generator->kind == exponential ? Kind::exp
                     : generator->kind == magnitude ? Kind::abs
                     : generator->kind == indicator ? Kind::indicator
                                                    : Kind::filled,
                     argument});
    }

    std::size_t power(std::size_t base, const Rational& exponent) {
        if (exponent == 1) return base;
        if (exponent.to_integer()) return emit({Kind::power, base, 0, exponent.to_double()});
        return emit(
            {Kind::exp, emit({Kind::product, number(exponent.to_double()), emit({Kind::log, base})})});
    }

    std::size_t number(double value) { return emit({Kind::number, 0, 0, value}); }

    std::size_t emit(Line line) {
        charge(2);
        target_.lines_.push_back(std::move(line));
        return target_.lines_.size() - 1;
    }

    Estimator& target_;
    std::map<const Operation*, std::size_t> nodes_;
    std::map<PolynomialPtr, std::size_t> polynomials_;
    std::map<GeneratorPtr, std::size_t, StructuralOrder> generators_;
};

Estimator::Estimator(const Real& graph) : result_(Compiler(*this).of(graph)) {}
Estimator::Estimator(const Form& form) : result_(Compiler(*this).of(form)) {}
Estimator::Estimator(const Sum& sum) : result_(Compiler(*this).of(sum)) {}

Estimate Estimator::at(Point& point) const {
    charge(2 + lines_.size() / 2 + symbols_.size());
    std::vector<Estimate> values(lines_.size());
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        const Line& line = lines_[i];
        const double given = line.symbol ? point.value(*line.symbol) : 0;
        values[i] = line.symbol ? rounded(given, point.blur * std::abs(given))
                                : step(line, values[line.first], values[line.second]);
    }
    return values[result_];
}

Estimate Estimator::step(const Line& line, const Estimate& a, const Estimate& b) {
    switch (line.kind) {
        case Kind::sum:
            return rounded(a.value + b.value, a.error + b.error);
        case Kind::product:
            return times(a, b);
        case Kind::power:
            return raised(a, line.number);
        case Kind::exp: {
            const double value = a.error < 1 ? portable_exp(a.value) : not_a_number;
            return rounded(value, 2 * value * a.error);
        }
        case Kind::log:
            if (a.signs() != Signs::positive) return {not_a_number};
            return rounded(portable_log(a.value), 2 * a.error / a.value);
        case Kind::abs:
            return {std::abs(a.value), a.error};
        case Kind::indicator:
            return {a.value == 0 ? 0.0 : 1.0};
        case Kind::filled:
            return a.value == 0 ? Estimate{1} : a;
        default:
            return rounded(line.number, 0);
    }
}

Rational simplest_near(double value, double tolerance) {
    // The convergents of its continued fraction.
    const Rational exact = Rational::from_double(value);
    Rational rest = exact;
    std::pair<Rational, Rational> before{0, 1};
    std::pair<Rational, Rational> last{1, 0};
    if (std::abs(value) <= tolerance) return 0;
    while (true) {
        charge(20);
        const Rational whole = floor(rest);
        before =
            std::exchange(last, {whole * last.first + before.first, whole * last.second + before.second});
        Rational near = last.first / last.second;
        if (rest == whole || std::abs((near - exact).to_double()) <= tolerance) return near;
        rest = inverse(rest - whole);
    }
}

}  // namespace boltzcheck::prover
