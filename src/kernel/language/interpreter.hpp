#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/support/error.hpp"
#include "kernel/algebra/masses.hpp"
#include "kernel/language/syntax.hpp"
#include "kernel/language/value.hpp"

namespace boltzcheck {

/// The values of local names, by slot.
using Frame = Values;

/// Evaluates resolved expressions. Besides InputError for a mistake in the text, evaluation throws Undefined
/// if a value certainly does not exist, and Unknown if it may not. So a value that is returned exists,
/// and an open condition is one of true and false. The facts of the current Scope are taken for granted.
class Interpreter {
public:
    using FinderCall = std::function<Value(const std::string& name, const Values& arguments)>;

    /// `max_depth` bounds nested evaluations, each of which may take 2 kB of the caller's stack.
    explicit Interpreter(std::size_t max_depth, FinderCall find = {})
        : max_depth_(max_depth), find_(std::move(find)) {}

    [[nodiscard]] Value evaluate(const Expr& expr, Frame& frame);
    [[nodiscard]] Prop condition(const Expr& expr, Frame& frame);
    /// What is known of a condition without a proof.
    [[nodiscard]] Truth test(const Expr& expr, Frame& frame);
    [[nodiscard]] Value call(const Function& function, Values arguments);

    /// The list `bits(n)`, made once.
    [[nodiscard]] const Value& bit_vectors(std::size_t n);

    /// How long a series the limits of this function have needed so far.
    [[nodiscard]] std::size_t& series_length(const Function& function) {
        return series_lengths_.try_emplace(function.expr, 1).first->second;
    }

    /// If set, it is told of each number that a call gives.
    std::function<void(const Expr& call, const Real& value)> on_return;

private:
    Value dispatch(const Expr& expr, Frame& frame);
    Value evaluate_arithmetic(const Expr& expr, Frame& frame);
    Value evaluate_call(const Expr& expr, Frame& frame);
    Value evaluate_pair(const Expr& expr, Frame& frame);
    Value evaluate_list(const Expr& expr, Frame& frame);
    Values evaluate_from(const Expr& expr, std::size_t first_part, Frame& frame);
    Value evaluate_conditional(const Expr& expr, Frame& frame);
    Prop connective(const Expr& expr, Frame& frame);
    /// Calls `visit` with the frame set for each element of a comprehension. During the call, `guard` holds
    /// the element's guard, which is in force.
    void each_element(const Expr& comprehension, std::size_t clause, Frame& frame, Guard& guard,
                      const std::function<void()>& visit);

    std::size_t depth_ = 0;
    std::size_t max_depth_;
    FinderCall find_;
    std::map<std::size_t, Value> bit_vectors_;
    std::map<const Expr*, std::size_t> series_lengths_;
};

/// Runs `action`, and blames `span` for a mistake that has no place yet.
template <class Action>
decltype(auto) blaming(const Span& span, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        if (error.place().line > 0) throw;
        throw span.error(error.cause());
    }
}

}  // namespace boltzcheck
