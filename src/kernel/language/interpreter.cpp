#include "kernel/language/interpreter.hpp"

#include <cmath>
#include <utility>

#include "base/support/work.hpp"
#include "kernel/language/builtins.hpp"
#include "kernel/language/embedded.hpp"
#include "kernel/language/operators.hpp"
#include "kernel/language/resolver.hpp"
#include "kernel/logic/scope.hpp"

namespace boltzcheck {
namespace {

using Kind = Expr::Kind;

class Deeper {
public:
    Deeper(std::size_t& depth, std::size_t limit) : depth_(depth) {
        if (depth_ == limit)
            throw LimitReached("recursion passes the limit of " + std::to_string(limit) + " nested steps");
        ++depth_;
    }
    ~Deeper() { --depth_; }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;

private:
    std::size_t& depth_;
};

Value closure(const Expr& expr, const Frame& frame) {
    Function function{&expr, {}, frame.size()};
    for (const std::size_t slot : expr.captures) function.captured.push_back(frame[slot]);
    return function;
}

Value negated_value(const Value& value) {
    if (value.is_infinity()) return Infinity{!value.infinity().negative};
    return map_numbers(value, [](const Real& x) { return -x; });
}

}  // namespace

Value Interpreter::evaluate(const Expr& expr, Frame& frame) {
    charge(1);
    if (expr.kind == Kind::local) return frame[expr.slot];
    if (expr.kind == Kind::number) return Real(expr.number);
    const Deeper deeper(depth_, max_depth_);
    return blaming(expr.span, [&] { return dispatch(expr, frame); });
}

Prop Interpreter::condition(const Expr& expr, Frame& frame) {
    return blaming(expr.span, [&] { return Prop(evaluate(expr, frame).prop()); });
}

Truth Interpreter::test(const Expr& expr, Frame& frame) { return residue(condition(expr, frame)).truth(); }

Value Interpreter::dispatch(const Expr& expr, Frame& frame) {
    switch (expr.kind) {
        case Kind::builtin:
            return expr.builtin->arity == 0 ? expr.builtin->apply(*this, {}) : closure(expr, frame);
        case Kind::conditional:
            return evaluate_conditional(expr, frame);
        case Kind::disjunction:
        case Kind::conjunction:
            return connective(expr, frame);
        case Kind::negation:
            return !condition(expr.parts[0], frame);
        case Kind::arithmetic:
            return evaluate_arithmetic(expr, frame);
        case Kind::minus:
            return negated_value(evaluate(expr.parts[0], frame));
        case Kind::call:
            return evaluate_call(expr, frame);
        case Kind::comparison:
        case Kind::range:
        case Kind::index:
            return evaluate_pair(expr, frame);
        case Kind::list:
        case Kind::comprehension:
            return evaluate_list(expr, frame);
        default:
            return closure(expr, frame);
    }
}

Value Interpreter::evaluate_arithmetic(const Expr& expr, Frame& frame) {
    Value result = evaluate(expr.parts[0], frame);
    for (std::size_t i = 1; i < expr.parts.size(); ++i) {
        result = arithmetic(expr.operators[i - 1], result, evaluate(expr.parts[i], frame));
    }
    return result;
}

Value Interpreter::evaluate_pair(const Expr& expr, Frame& frame) {
    const Value first = evaluate(expr.parts[0], frame);
    const Value second = evaluate(expr.parts[1], frame);
    if (expr.kind == Kind::index) return element_at(first, second);
    if (expr.kind == Kind::range) return range(first, second);
    return comparison(expr.operators[0], first, second);
}

Values Interpreter::evaluate_from(const Expr& expr, std::size_t first_part, Frame& frame) {
    Values values;
    values.reserve(expr.parts.size() - first_part);
    for (std::size_t i = first_part; i < expr.parts.size(); ++i)
        values.push_back(evaluate(expr.parts[i], frame));
    return values;
}

Value Interpreter::evaluate_list(const Expr& expr, Frame& frame) {
    if (expr.kind == Kind::list) return evaluate_from(expr, 0, frame);
    GuardedList list;
    Guard guard;
    each_element(expr, 0, frame, guard, [&] {
        list.elements.push_back(evaluate(expr.parts.back(), frame));
        check_list_length(static_cast<double>(list.elements.size()));
        if (!guard.empty()) {
            list.guards.resize(list.elements.size());
            list.guards.back() = guard;
        }
    });
    if (!list.guards.empty()) list.guards.resize(list.elements.size());
    return list;
}

void Interpreter::each_element(const Expr& comprehension, std::size_t clause, Frame& frame, Guard& guard,
                               const std::function<void()>& visit) {
    if (clause + 1 == comprehension.parts.size()) return visit();
    const Deeper deeper(depth_, max_depth_);
    const auto go_on = [&](const Guard& more) {
        guard.insert(guard.end(), more.begin(), more.end());
        under(more, [&] { each_element(comprehension, clause + 1, frame, guard, visit); });
        guard.resize(guard.size() - more.size());
    };
    const Expr& current = comprehension.parts[clause];
    const Expr& operand = current.parts[0];
    if (current.kind == Kind::if_clause) {
        const Prop open = residue(condition(operand, frame));
        if (const std::optional<Guard> more = as_guard(open)) return go_on(*more);
        if (branch(open)) go_on({});
        return;
    }
    const Value list = evaluate(operand, frame);
    const GuardedList* guarded = list.guarded_list();
    const Values& elements = guarded != nullptr
                                 ? guarded->elements
                                 : blaming(operand.span, [&]() -> const Values& { return list.list(); });
    for (std::size_t i = 0; i < elements.size(); ++i) {
        charge(1);
        frame[current.slot] = elements[i];
        if (guarded != nullptr) {
            go_on(guarded->guards[i]);
        } else {
            each_element(comprehension, clause + 1, frame, guard, visit);
        }
    }
}

Value Interpreter::evaluate_conditional(const Expr& expr, Frame& frame) {
    return conditional(condition(expr.parts[1], frame),
                       [&](bool holds) { return evaluate(expr.parts[holds ? 0 : 2], frame); });
}

Value Interpreter::evaluate_call(const Expr& expr, Frame& frame) {
    const Expr& callee = expr.parts[0];
    if (callee.kind != Kind::definition && callee.kind != Kind::builtin) {
        const Value function = evaluate(callee, frame);
        return call(function.function(), evaluate_from(expr, 1, frame));
    }
    Value result = call({&callee, {}, 0}, evaluate_from(expr, 1, frame));
    if (on_return && result.is_number()) on_return(expr, result.number());
    return result;
}

Value Interpreter::call(const Function& function, Values arguments) {
    const Expr& expr = *function.expr;
    const auto require_count = [&] {
        if (const auto mistake = wrong_argument_count(expr, arguments.size())) throw InputError(*mistake);
    };
    if (expr.kind == Kind::lambda) {
        require_count();
        charge(2 + function.frame_size / 2);
        Frame frame(function.frame_size);
        for (std::size_t i = 0; i < expr.captures.size(); ++i) frame[expr.captures[i]] = function.captured[i];
        for (std::size_t i = 0; i < arguments.size(); ++i) frame[expr.slot + i] = std::move(arguments[i]);
        return evaluate(expr.parts[0], frame);
    }
    try {
        if (expr.kind == Kind::finder) return find_(expr.name, arguments);
        require_count();
        if (expr.kind == Kind::builtin) return expr.builtin->apply(*this, arguments);
        charge(2 + expr.definition->usage.frame_size / 2);
        arguments.resize(expr.definition->usage.frame_size);
        return evaluate(expr.definition->body, arguments);
    } catch (const InputError& error) {
        // A mistake that shows inside a built-in or the prelude is the caller's.
        if (error.place().line > 0 && error.place().file != prelude_name) throw;
        throw InputError("in " + expr.name + ": " + error.cause());
    }
}

Prop Interpreter::connective(const Expr& expr, Frame& frame) {
    const Prop::Kind kind = expr.kind == Kind::disjunction ? Prop::Kind::any : Prop::Kind::all;
    const Truth decisive = truth(kind == Prop::Kind::any);
    std::vector<Prop> parts;
    // An operand is reached only if those before it did not decide, and it may rely on that.
    std::optional<Prop> first_open;
    std::optional<Scope> reached;
    const auto unless_unreached = [&](const std::string& fault) {
        if (first_open) require_cases(*first_open, "after an unknown condition: " + fault);
    };
    for (const Expr& operand : expr.parts) {
        try {
            parts.push_back(condition(operand, frame));
        } catch (const Undefined& fault) {
            unless_unreached(fault.what());
            throw;
        } catch (const InputError& fault) {
            unless_unreached(fault.cause());
            throw;
        } catch (const OpenSign& fault) {
            unless_unreached(fault.what());
            throw;
        }
        if (&operand == &expr.parts.back()) break;
        const Prop open = residue(parts.back());
        if (open.truth() == decisive) return decisive;
        if (open.truth() != Truth::unknown) continue;
        if (!first_open) first_open = open;
        if (!reached && Scope::current() != nullptr) reached.emplace(Scope::current());
        if (reached) reached->facts.add(kind == Prop::Kind::any ? !open : open);
    }
    return Prop::connect(kind, parts);
}

const Value& Interpreter::bit_vectors(std::size_t n) {
    if (const auto known = bit_vectors_.find(n); known != bit_vectors_.end()) return known->second;
    constexpr std::size_t widest = 18;
    if (n > widest)
        throw LimitReached("bits(" + std::to_string(n) + ") passes the limit of " + std::to_string(widest) +
                           " units");
    Values vectors;
    for (std::size_t index = 0; index < std::size_t{1} << n; ++index) {
        Values vector;
        vector.reserve(n);
        for (std::size_t unit = n; unit > 0; --unit) vector.emplace_back(Real(index >> (unit - 1) & 1U));
        vectors.emplace_back(std::move(vector));
    }
    return bit_vectors_.emplace(n, std::move(vectors)).first->second;
}

}  // namespace boltzcheck
