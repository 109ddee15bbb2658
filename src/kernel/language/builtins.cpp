#include "kernel/language/builtins.hpp"

#include <algorithm>
#include <array>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/calculus.hpp"
#include "kernel/language/interpreter.hpp"
#include "kernel/language/lists.hpp"
#include "kernel/language/operators.hpp"
#include "kernel/logic/scope.hpp"
#include "kernel/model/marginal.hpp"
#include "kernel/model/rank.hpp"

namespace boltzcheck {
namespace {

/// Adapts a function of values to the table's signature.
template <Value (*Apply)(const Value&)>
Value unary(Interpreter& /*unused*/, const Values& arguments) {
    return Apply(arguments[0]);
}

template <Value (*Apply)(const Value&, const Value&)>
Value binary(Interpreter& /*unused*/, const Values& arguments) {
    return Apply(arguments[0], arguments[1]);
}

template <Real (*Apply)(const Real&)>
Value by_element(Interpreter& /*unused*/, const Values& arguments) {
    return map_numbers(arguments[0], Apply);
}

/// It jumps, so it has no series and no derivative.
Real whole_part(const Real& x) {
    if (const std::optional<Rational> exact =
            x.is_constant() && x.plain() == nullptr ? std::nullopt : to_rational(x))
        return floor(*exact);
    if (x.is_constant()) {
        const Interval rough = enclose(x, base_precision);
        const auto bits = static_cast<Precision>(floor(abs(rough).hi()).bits());
        const Rational above = floor(enclose(x, 4 * base_precision + 2 * bits).hi());
        for (const Rational& whole : {above, above - 1}) {
            if (both(negation(less(x, whole)), less(x, whole + 1)) == Truth::yes) return whole;
        }
    }
    throw Unknown("the floor of a number was not shown to be one integer");
}

Real square_root(const Real& x) {
    const auto root = [&](bool is_zero) -> Value {
        try {
            return is_zero ? Real() : pow(x, Rational(1) / 2);
        } catch (const Undefined&) {
            throw Undefined("the square root of a negative number");
        }
    };
    return conditional({x, Signs::zero}, root).number();
}

/// For when it is passed as a function. The resolver rewrites a direct call.
Value implies(const Value& a, const Value& b) { return Prop::any({!a.prop(), b.prop()}); }

Value bits(Interpreter& interpreter, const Values& arguments) {
    return interpreter.bit_vectors(arguments[0].count());
}

// Analysis

bool has_guards(const Value& value) {
    return value.guarded_list() != nullptr ||
           (value.is_list() && std::ranges::any_of(value.list(), has_guards));
}

/// Runs `calculus` on a function whose value is a number or nested lists, and restores that shape.
template <class Calculus>
Value analyse(Interpreter& interpreter, const Value& function, const Calculus& calculus) {
    Value shape;
    const auto flattened = [&](const Real& variable) {
        Reals flat;
        shape = map_numbers(interpreter.call(function.function(), {variable}), [&](const Real& x) {
            flat.push_back(x);
            return Real();
        });
        return flat;
    };
    Reals results;
    try {
        results = calculus(flattened);
    } catch (const Undefined& fault) {
        // The element that has no limit may be absent.
        if (has_guards(shape)) throw Unknown(std::string("on some supports: ") + fault.what());
        throw;
    }
    auto next = results.begin();
    return map_numbers(shape, [&](const Real& /*placeholder*/) { return *next++; });
}

template <bool FromBelow>
Value one_side(const Value& point) {
    return OneSide{point.number(), FromBelow};
}

/// It goes to `end`, an infinity or one side of a point, as w goes to infinity.
Real approaching(const Value& end, const Real& w) {
    const OneSide* side = end.one_side();
    if (side == nullptr) return end.infinity().negative ? -w : w;
    return side->point + (side->from_below ? -1 : 1) / w;
}

/// What `take` gives below the point and above it.
template <class Take>
std::array<Value, 2> on_both_sides(const Value& point, const Take& take) {
    const auto on = [&](const Value& side, const char* name) {
        try {
            return take(side);
        } catch (const Undefined& fault) {
            throw Undefined(std::string(fault.what()) + ", " + name + " the point of a two-sided limit");
        }
    };
    return {on(one_side<true>(point), "below"), on(one_side<false>(point), "above")};
}

Value limit(Interpreter& interpreter, const Values& arguments) {
    const auto take = [&](const Value& end) {
        return analyse(interpreter, arguments[0], [&](const RealFunction& f) {
            return limit_at_infinity([&](const Real& w) { return f(approaching(end, w)); },
                                     interpreter.series_length(arguments[0].function()));
        });
    };
    if (!arguments[1].is_number()) return take(arguments[1]);
    const auto [below, above] = on_both_sides(arguments[1], take);
    if (!branch(comparison(Operator::equal, below, above)))
        throw Undefined("the limits from below and from above differ");
    return above;
}

/// A comparison within a limit takes its eventual outcome, so what is left of the test is free of the
/// variable.
Value eventually(Interpreter& interpreter, const Values& arguments) {
    const auto take = [&](const Value& end) -> Value {
        Prop outcome;
        const auto test = [&](const Real& w) {
            outcome = interpreter.call(arguments[0].function(), {approaching(end, w)}).prop();
            return Reals();
        };
        static_cast<void>(limit_at_infinity(test, interpreter.series_length(arguments[0].function())));
        return outcome;
    };
    if (!arguments[1].is_number()) return take(arguments[1]);
    const auto [below, above] = on_both_sides(arguments[1], take);
    return Prop::all({below.prop(), above.prop()});
}

Value derivative_at(Interpreter& interpreter, const Values& arguments) {
    return analyse(interpreter, arguments[0],
                   [&](const RealFunction& f) { return derivative(f, arguments[1].number()); });
}

// Models

Matrix matrix_of(const Value& rows) {
    Matrix result;
    for (const Value& row : rows.list()) result.push_back(row.numbers());
    return result;
}

std::vector<Layer> layers_of(const Value& list) {
    std::vector<Layer> result;
    for (const Value& element : list.list()) {
        for (const Reals& row : element.layer().weights) charge(2 + row.size());
        result.push_back(element.layer());
    }
    return result;
}

template <class Shaped>
Value well_shaped(Shaped shaped) {
    check_shape(shaped);
    return shaped;
}

Value make_rbm(Interpreter& /*unused*/, const Values& arguments) {
    if (arguments[0].guarded_list() != nullptr) return guarded_rbm(arguments[0], arguments[1], arguments[2]);
    return well_shaped<Model>(Rbm{matrix_of(arguments[0]), arguments[1].numbers(), arguments[2].numbers()});
}

Value make_layer(const Value& weights, const Value& bias) {
    return well_shaped(Layer{matrix_of(weights), bias.numbers()});
}

Value make_sbn(const Value& bias, const Value& layers) {
    return well_shaped<Model>(Sbn{bias.numbers(), layers_of(layers)});
}

Value make_dbn(const Value& top, const Value& layers) {
    const Rbm* rbm = std::get_if<Rbm>(&top.model());
    if (rbm == nullptr) throw InputError("the top of a dbn is an rbm");
    charge(parameter_count(top.model()));
    return well_shaped<Model>(Dbn{*rbm, layers_of(layers)});
}

Value marginal_of(const Value& model) {
    return Value(model.guarded_rbm() != nullptr ? marginal(*model.guarded_rbm()) : marginal(model.model()));
}

Value pushed(const Value& law, const Value& layers) {
    if (const GuardedList* guarded = layers.guarded_list())
        return Value(guarded_push(law.numbers(), *guarded));
    return Value(push(law.numbers(), layers_of(layers)));
}

Value widths_of(const Value& model) {
    if (const GuardedRbm* rbm = model.guarded_rbm())
        return Value(Reals{hidden_units(*rbm), rbm->all_units.visible_bias.size()});
    const std::vector<std::size_t> counts = widths(model.model());
    return Value(Reals(counts.begin(), counts.end()));
}

Value parameters_of(const Value& model) { return Real(parameter_count(model.model())); }

/// Unlike `map_numbers`, it refuses a list whose elements may be absent.
void flatten(const Value& value, Reals& numbers) {
    charge(1);
    if (!value.is_list()) return numbers.push_back(value.number());
    for (const Value& element : value.list()) flatten(element, numbers);
}

/// The transposed Jacobian: a row for each coordinate of the point.
Matrix partial_derivatives(Interpreter& interpreter, const Function& function, const Reals& point) {
    if (point.empty()) throw InputError("the point needs at least one number");
    Matrix rows;
    for (std::size_t moving = 0; moving < point.size(); ++moving) {
        const auto along_axis = [&](const Real& step) {
            // The other coordinates have the slope 0, but are no constants. So a test on any of them must
            // be strict, and the function is smooth all around the point, not just along its axes.
            Reals moved = point;
            for (std::size_t i = 0; i < moved.size(); ++i) moved[i] += i == moving ? step : step + -step;
            Reals values;
            flatten(interpreter.call(function, {Value(moved)}), values);
            return values;
        };
        rows.push_back(derivative(along_axis, 0));
    }
    return rows;
}

/// Of a model, or of a function at a point. Only a lower bound is found, so the answer is never "no".
Value rank_at_least(Interpreter& interpreter, const Values& arguments) {
    const std::int64_t least = arguments.back().integer();
    const std::optional<std::size_t> rank =
        arguments.size() == 2 ? jacobian_rank(arguments[0].model())
                              : rank_lower_bound(partial_derivatives(interpreter, arguments[0].function(),
                                                                     arguments[1].numbers()));
    return rank && std::cmp_greater_equal(*rank, least) ? Truth::yes : Truth::unknown;
}

constexpr std::array table{
    Builtin{"exp", 1, by_element<exp>, true},
    Builtin{"log", 1, by_element<log>},
    Builtin{"abs", 1, by_element<abs>},
    Builtin{"sqrt", 1, by_element<square_root>},
    Builtin{"floor", 1, by_element<whole_part>},
    Builtin{"implies", 2, binary<implies>},
    Builtin{"len", 1, unary<lists::length>},
    Builtin{"sum", 1, unary<lists::sum>},
    Builtin{"prod", 1, unary<lists::product>},
    Builtin{"min", 1, unary<lists::minimum>},
    Builtin{"max", 1, unary<lists::maximum>},
    Builtin{"all", 1, unary<lists::all>},
    Builtin{"any", 1, unary<lists::any>},
    Builtin{"dot", 2, binary<lists::dot>},
    Builtin{"concat", 2, binary<lists::concat>},
    Builtin{"sort", 1, unary<lists::sort>},
    Builtin{"argmax", 1, unary<lists::argmax>},
    Builtin{"bits", 1, bits},
    Builtin{"inf", 0, [](Interpreter&, const Values&) { return Value(Infinity{false}); }},
    Builtin{"from_above", 1, unary<one_side<false>>},
    Builtin{"from_below", 1, unary<one_side<true>>},
    Builtin{"limit", 2, limit},
    Builtin{"eventually", 2, eventually},
    Builtin{"derivative", 2, derivative_at},
    Builtin{"rbm", 3, make_rbm, true},
    Builtin{"layer", 2, binary<make_layer>, true},
    Builtin{"sbn", 2, binary<make_sbn>, true},
    Builtin{"dbn", 2, binary<make_dbn>},
    Builtin{"marginal", 1, unary<marginal_of>},
    Builtin{"push", 2, binary<pushed>},
    Builtin{"widths", 1, unary<widths_of>},
    Builtin{"parameters", 1, unary<parameters_of>},
    Builtin{"rank_at_least", 2, rank_at_least, false, true},
};

}  // namespace

std::span<const Builtin> builtins() { return table; }

const Builtin* find_builtin(std::string_view name) {
    const auto* found =
        std::find_if(table.begin(), table.end(), [&](const Builtin& b) { return b.name == name; });
    return found == table.end() ? nullptr : found;
}

}  // namespace boltzcheck
