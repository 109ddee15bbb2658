// Functions.v

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/support/error.hpp"
#include "prover/export/replay/datum.hpp"

namespace boltzcheck::coq {
namespace {

Term square_root_term(const Term& x, Tests& tests) {
    tests.require(compared(Term::Kind::Le, 0, x));
    tests.consider(compared(Term::Kind::Eq, x, 0));
    return Term(Term::Kind::Sqrt, {x});
}

Term floor_term(const Term& x) {
    const std::optional<Rational>& value = x.rational();
    if (!value) throw Stuck("`floor` is replayed only for rational constants");
    return floor(*value);
}

Datum folded(Operator op, Datum result, const Datum& list, Tests& tests) {
    for (const Datum& element : list.list()) result = operate(op, result, element, tests);
    return result;
}

Term extreme_of(Term::Kind which, const TermList& numbers) {
    if (numbers.empty()) throw Undefined("an empty list has no extreme");
    Term result = numbers.front();
    for (std::size_t i = 1; i < numbers.size(); ++i) result = Term(which, {result, numbers[i]});
    return result;
}

Term connected_list(Term::Kind connective, const Datum& list) {
    TermList tests;
    for (const Datum& element : list.list()) tests.push_back(element.test());
    return connected(connective, tests);
}

void consider_order(const TermList& numbers, Tests& tests) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) tests.consider(compared(Term::Kind::Lt, numbers[j], numbers[i]));
    }
}

Datum sorted_list(const TermList& numbers, Tests& tests) {
    consider_order(numbers, tests);
    TermList sorted;
    for (auto next = numbers.rbegin(); next != numbers.rend(); ++next) {
        Term carried = *next;
        for (Term& y : sorted)
            y = Term(Term::Kind::Min, {std::exchange(carried, Term(Term::Kind::Max, {carried, y})), y});
        sorted.push_back(carried);
    }
    return Datum(sorted);
}

Term first_greatest(const TermList& numbers, Tests& tests) {
    consider_order(numbers, tests);
    const Term wanted = extreme_of(Term::Kind::Max, numbers);
    std::size_t i = 0;
    while (i + 1 < numbers.size() && !tests.decide(compared(Term::Kind::Eq, numbers[i], wanted))) ++i;
    return size_term(i);
}

std::optional<Datum> apply_to_numbers(std::string_view name, const Datum& a, Tests& tests) {
    if (name == "exp") return map_numbers(a, exp_of);
    if (name == "abs") return map_numbers(a, abs_of);
    if (name == "floor") return map_numbers(a, floor_term);
    if (name == "sqrt") return map_numbers(a, [&](const Term& x) { return square_root_term(x, tests); });
    if (name != "log") return std::nullopt;
    return map_numbers(a, [&](const Term& x) {
        tests.require(compared(Term::Kind::Lt, 0, x));
        return ln_of(x);
    });
}

std::optional<Datum> apply_to_lists(std::string_view name, const Datum& a, const Datum& b, Tests& tests) {
    using enum Term::Kind;
    if (name == "len") return size_term(a.list().size());
    if (name == "sum") return folded(Operator::add, Term(0), a, tests);
    if (name == "prod") return folded(Operator::multiply, Term(1), a, tests);
    if (name == "min" || name == "max") return extreme_of(name == "min" ? Min : Max, a.vector());
    if (name == "all" || name == "any") return connected_list(name == "all" ? Both : Either, a);
    if (name == "dot") return inner_product(a.vector(), b.vector());
    if (name == "sort") return sorted_list(a.vector(), tests);
    if (name == "argmax") return first_greatest(a.vector(), tests);
    if (name == "implies") return Term(Either, {negated_test(a.test()), b.test()});
    Data elements;
    if (name == "concat") {
        elements = a.list();
        elements.insert(elements.end(), b.list().begin(), b.list().end());
        return elements;
    }
    if (name != "bits") return std::nullopt;
    for (const TermList& state : states(a.count())) elements.emplace_back(state);
    return elements;
}

}  // namespace

Datum apply_builtin(std::string_view name, const Data& arguments, Tests& tests) {
    std::optional<Datum> result;
    if (!arguments.empty()) {
        result = apply_to_numbers(name, arguments.front(), tests);
        if (!result) result = apply_to_lists(name, arguments.front(), arguments.back(), tests);
        if (!result) result = apply_to_models(name, arguments);
    }
    if (result) return *result;
    throw Stuck(name == "derivative"      ? "derivatives have no stored proof"
                : name == "rank_at_least" ? "ranks have no stored proof"
                                          : "limits have no stored proof");
}

}  // namespace boltzcheck::coq
