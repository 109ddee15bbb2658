// What Follow.v does with the text that coq_expression.cpp writes.

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/language/builtins.hpp"
#include "prover/export/replay/datum.hpp"

namespace boltzcheck::coq {
namespace {

Datum integers_between(std::int64_t first, std::int64_t last) {
    Data elements;
    for (std::int64_t i = first; i <= last; ++i) elements.emplace_back(Term(i));
    return elements;
}

}  // namespace

Datum Evaluation::value(const Expr& expr, Data& frame) {
    charge(5);
    if (expr.kind == Expr::Kind::local) return frame.at(expr.slot);
    if (expr.kind == Expr::Kind::number) return Term(expr.number);
    ++steps;
    const std::vector<Expr>& parts = expr.parts;
    switch (expr.kind) {
        case Expr::Kind::builtin:
            if (expr.builtin->arity == 0) return apply_builtin(expr.builtin->name, {}, tests_);
            return {Datum::Kind::function, {}, &expr};
        case Expr::Kind::definition:
        case Expr::Kind::lambda:
            return {Datum::Kind::function, frame, &expr};
        case Expr::Kind::conditional:
            return value(parts[tests_.decide(value(parts[1], frame).test()) ? 0 : 2], frame);
        case Expr::Kind::disjunction:
        case Expr::Kind::conjunction:
            return connective(expr, frame);
        case Expr::Kind::negation:
            return negated_test(value(parts[0], frame).test());
        case Expr::Kind::comparison:
        case Expr::Kind::arithmetic: {
            Datum result = value(parts[0], frame);
            for (std::size_t i = 1; i < parts.size(); ++i)
                result = operate(expr.operators[i - 1], result, value(parts[i], frame), tests_);
            return result;
        }
        case Expr::Kind::minus:
            // Coq reads a minus sign as a part of a numeral.
            if (parts[0].kind == Expr::Kind::number && parts[0].number.is_integer() &&
                !parts[0].number.is_zero())
                return Term(-parts[0].number);
            return map_numbers(value(parts[0], frame), std::negate());
        case Expr::Kind::range:
        case Expr::Kind::index: {
            const Data pair = values_from(expr, 0, frame);
            return expr.kind == Expr::Kind::index ? element_of(pair[0], pair[1])
                                                  : integers_between(pair[0].integer(), pair[1].integer());
        }
        case Expr::Kind::call: {
            const Datum function = value(parts[0], frame);
            return call(function, values_from(expr, 1, frame));
        }
        case Expr::Kind::list:
            return values_from(expr, 0, frame);
        case Expr::Kind::comprehension: {
            Data elements;
            each_pass(expr, 0, frame, [&] { elements.push_back(value(parts.back(), frame)); });
            return elements;
        }
        default:
            throw Stuck("a witness comes from a finder");
    }
}

Data Evaluation::values_from(const Expr& expr, std::size_t first, Data& frame) {
    Data values;
    for (std::size_t i = first; i < expr.parts.size(); ++i) values.push_back(value(expr.parts[i], frame));
    return values;
}

void Evaluation::each_pass(const Expr& comprehension, std::size_t clause, Data& frame,
                           const std::function<void()>& visit) {
    if (clause + 1 == comprehension.parts.size()) return visit();
    const Expr& current = comprehension.parts[clause];
    const Datum operand = value(current.parts[0], frame);
    if (current.kind == Expr::Kind::if_clause) {
        if (tests_.decide(operand.test())) each_pass(comprehension, clause + 1, frame, visit);
        return;
    }
    for (const Datum& element : operand.list()) {
        frame.at(current.slot) = element;
        each_pass(comprehension, clause + 1, frame, visit);
    }
}

Datum Evaluation::connective(const Expr& expr, Data& frame) {
    const bool decisive = expr.kind == Expr::Kind::disjunction;
    for (std::size_t i = 0; i + 1 < expr.parts.size(); ++i) {
        if (tests_.decide(value(expr.parts[i], frame).test()) == decisive)
            return Term(decisive ? Term::Kind::Top : Term::Kind::Bottom);
    }
    return value(expr.parts.back(), frame).test();
}

Datum Evaluation::call(const Datum& function, Data arguments) {
    // Follow.v unrolls a recursion a hundred times.
    constexpr std::size_t deepest = 99;
    if (depth_ == deepest) throw Stuck("calls nest beyond the limit of " + std::to_string(deepest));
    const Temporarily deeper(depth_, depth_ + 1);
    const Expr& expr = function.function();
    if (expr.kind == Expr::Kind::builtin) {
        if (arguments.size() < expr.builtin->arity) throw InputError("a call lacks an argument");
        return apply_builtin(expr.builtin->name, arguments, tests_);
    }
    if (expr.kind == Expr::Kind::definition) {
        arguments.resize(expr.definition->usage.frame_size);
        return value(expr.definition->body, arguments);
    }
    if (arguments.size() != expr.parameters.size())
        throw InputError("a call has the wrong number of arguments");
    Data frame = function.parts(Datum::Kind::function);
    for (std::size_t i = 0; i < arguments.size(); ++i) frame.at(expr.slot + i) = std::move(arguments[i]);
    return value(expr.parts[0], frame);
}

}  // namespace boltzcheck::coq
