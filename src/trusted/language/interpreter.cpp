#include "trusted/language/interpreter.hpp"

#include <cmath>
#include <utility>

#include "trusted/language/builtins.hpp"
#include "trusted/language/embedded.hpp"
#include "trusted/language/operators.hpp"
#include "trusted/language/resolver.hpp"
#include "trusted/support/work.hpp"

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

Truth Interpreter::test(const Expr& expr, Frame& frame) {
    return blaming(expr.span, [&] { return evaluate(expr, frame).truth(); });
}

Value Interpreter::dispatch(const Expr& expr, Frame& frame) {
    switch (expr.kind) {
        case Kind::builtin:
            return expr.builtin->arity == 0 ? expr.builtin->apply(*this, {}) : closure(expr, frame);
        case Kind::conditional:
            return evaluate(expr.parts[branch(expr.parts[1], frame) ? 0 : 2], frame);
        case Kind::disjunction:
        case Kind::conjunction:
            return connective(expr, frame);
        case Kind::negation:
            return negation(test(expr.parts[0], frame));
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
    Values elements;
    each_element(expr, 0, frame, [&] {
        elements.push_back(evaluate(expr.parts.back(), frame));
        check_list_length(static_cast<double>(elements.size()));
        return true;
    });
    return elements;
}

bool Interpreter::each_element(const Expr& comprehension, std::size_t clause, Frame& frame,
                               const std::function<bool()>& visit) {
    if (clause + 1 == comprehension.parts.size()) return visit();
    const Deeper deeper(depth_, max_depth_);
    const Expr& current = comprehension.parts[clause];
    const Expr& operand = current.parts[0];
    if (current.kind == Kind::if_clause)
        return !branch(operand, frame) || each_element(comprehension, clause + 1, frame, visit);
    const Value list = evaluate(operand, frame);
    for (const Value& element : blaming(operand.span, [&]() -> const Values& { return list.list(); })) {
        charge(1);
        frame[current.slot] = element;
        if (!each_element(comprehension, clause + 1, frame, visit)) return false;
    }
    return true;
}

Value Interpreter::evaluate_call(const Expr& expr, Frame& frame) {
    const Expr& callee = expr.parts[0];
    if (callee.kind != Kind::definition && callee.kind != Kind::builtin) {
        const Value function = evaluate(callee, frame);
        return call(function.function(), evaluate_from(expr, 1, frame));
    }
    return call({&callee, {}, 0}, evaluate_from(expr, 1, frame));
}

Value Interpreter::call(const Function& function, Values arguments) {
    const Expr& expr = *function.expr;
    const auto require_count = [&](std::size_t wanted) {
        if (arguments.size() == wanted) return;
        const std::string name = expr.kind == Kind::lambda ? expr.name + " -> ..." : expr.name;
        throw InputError(wrong_argument_count(name, wanted, arguments.size()));
    };
    if (expr.kind == Kind::lambda) {
        require_count(expr.parameters.size());
        charge(2 + function.frame_size / 2);
        Frame frame(function.frame_size);
        for (std::size_t i = 0; i < expr.captures.size(); ++i) frame[expr.captures[i]] = function.captured[i];
        for (std::size_t i = 0; i < arguments.size(); ++i) frame[expr.slot + i] = std::move(arguments[i]);
        return evaluate(expr.parts[0], frame);
    }
    try {
        if (expr.kind == Kind::finder) return find_(expr.name, arguments);
        if (expr.kind == Kind::builtin) {
            require_count(expr.builtin->arity);
            return expr.builtin->apply(*this, arguments);
        }
        require_count(expr.definition->parameters.size());
        charge(2 + expr.definition->usage.frame_size / 2);
        arguments.resize(expr.definition->usage.frame_size);
        return evaluate(expr.definition->body, arguments);
    } catch (const InputError& error) {
        // A mistake that shows inside a built-in or the prelude is the caller's.
        if (error.place().line > 0 && error.place().file != prelude_name) throw;
        throw InputError("in " + expr.name + ": " + error.cause());
    }
}

Truth Interpreter::connective(const Expr& expr, Frame& frame) {
    const Truth decisive = truth(expr.kind == Kind::disjunction);
    bool doubt = false;
    for (const Expr& part : expr.parts) {
        // After an unknown operand, it is not known whether the next is reached at all.
        const auto unless_unreached = [&doubt](const std::string& fault) {
            if (doubt) throw Unknown("after an unknown condition: " + fault);
        };
        try {
            const Truth value = test(part, frame);
            if (value == decisive) return decisive;
            doubt = doubt || value == Truth::unknown;
        } catch (const Undefined& fault) {
            unless_unreached(fault.what());
            throw;
        } catch (const InputError& fault) {
            unless_unreached(fault.cause());
            throw;
        }
    }
    return doubt ? Truth::unknown : negation(decisive);
}

bool Interpreter::branch(const Expr& test, Frame& frame) {
    const Truth value = this->test(test, frame);
    if (value == Truth::unknown) throw Unknown("the test of an 'if' cannot be decided");
    return value == Truth::yes;
}

std::optional<Culprit> Interpreter::culprit(const Expr& condition, Frame& frame, bool negated) {
    const Deeper deeper(depth_, max_depth_);
    const Truth at_fault = truth(negated);
    const std::vector<Expr>& parts = condition.parts;
    switch (condition.kind) {
        case Kind::comparison:
            return Culprit{&condition, evaluate(parts[0], frame), evaluate(parts[1], frame), negated};
        case Kind::negation:
            return culprit(parts[0], frame, !negated);
        case Kind::conditional:
            return culprit(parts[branch(parts[1], frame) ? 0 : 2], frame, negated);
        case Kind::conjunction:
        case Kind::disjunction:
            for (const Expr& part : parts) {
                if (test(part, frame) == at_fault) return culprit(part, frame, negated);
            }
            return std::nullopt;
        case Kind::call:
            break;
        default:
            return std::nullopt;
    }
    if (const Definition* definition = parts[0].definition) {
        Frame inner = evaluate_from(condition, 1, frame);
        inner.resize(definition->usage.frame_size);
        return culprit(definition->body, inner, negated);
    }
    // The built-ins that turn a list into a condition are `all` and `any`.
    std::optional<Culprit> found;
    if (parts[0].kind != Kind::builtin || parts.size() != 2 || parts[1].kind != Kind::comprehension)
        return found;
    const Expr& element = parts[1].parts.back();
    each_element(parts[1], 0, frame, [&] {
        if (test(element, frame) != at_fault) return true;
        found = culprit(element, frame, negated);
        return false;
    });
    return found;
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
