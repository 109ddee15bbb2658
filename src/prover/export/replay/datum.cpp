// Forms.v

#include "prover/export/replay/datum.hpp"

#include <bit>

#include "base/support/error.hpp"
#include "base/support/work.hpp"

namespace boltzcheck::coq {
namespace {

Term quotient_term(const Term& x, const Term& y, Tests& tests) {
    tests.require(negated_test(compared(Term::Kind::Eq, y, 0)));
    return x / y;
}

Term real_power(const Term& x, const Term& y, Tests& tests) {
    constexpr std::int64_t highest = 1000;
    const std::optional<Rational>& exponent = y.rational();
    if (!exponent || !exponent->is_integer()) {
        const Term is_positive = compared(Term::Kind::Lt, 0, x);
        try {
            tests.require(is_positive);
        } catch (const Undefined&) {
            if (exponent) throw;
            throw Stuck("a power's base may not be positive, and its exponent is not a rational constant");
        }
        return Term(Term::Kind::Rpow, {x, y});
    }
    if (abs(*exponent) > highest) throw Stuck("an exponent passes the limit of " + std::to_string(highest));
    const Term power = power_of(x, static_cast<std::size_t>(abs(*exponent).to_integer().value()));
    return exponent->sign() < 0 ? quotient_term(1, power, tests) : power;
}

using OfTwoNumbers = std::function<Term(const Term&, const Term&)>;

Datum by_pairs(const Datum& a, const Datum& b, const OfTwoNumbers& f) {
    if (a.kind() == Datum::Kind::number) return f(a.number(), b.number());
    if (a.list().size() != b.list().size()) throw InputError("the lengths differ");
    Data results;
    for (std::size_t i = 0; i < a.list().size(); ++i)
        results.push_back(by_pairs(a.list()[i], b.list()[i], f));
    return results;
}

Datum by_element(const Datum& a, const Datum& b, const OfTwoNumbers& f) {
    if (a.kind() == Datum::Kind::number)
        return map_numbers(b, [&](const Term& y) { return f(a.number(), y); });
    if (b.kind() == Datum::Kind::number)
        return map_numbers(a, [&](const Term& x) { return f(x, b.number()); });
    return by_pairs(a, b, f);
}

Term same_values(const Datum& a, const Datum& b) {
    using enum Term::Kind;
    if (a.kind() == Datum::Kind::number) return compared(Eq, a.number(), b.number());
    if (a.kind() == Datum::Kind::truth) return Term(Iff, {a.test(), b.test()});
    if (a.list().size() != b.list().size()) return Term(Bottom);
    TermList tests;
    for (std::size_t i = 0; i < a.list().size(); ++i) tests.push_back(same_values(a.list()[i], b.list()[i]));
    return connected(Both, tests);
}

}  // namespace

Datum::Datum(Term term)
    : kind_(term.kind() < Term::Kind::Top ? Kind::number : Kind::truth), term_(std::move(term)) {}

const Datum& Datum::as(Kind kind) const {
    if (kind != kind_) throw InputError("a value has the wrong type");
    return *this;
}

TermList Datum::vector() const {
    TermList result;
    for (const Datum& element : list()) result.push_back(element.number());
    return result;
}

TermList Datum::numbers() const {
    TermList result;
    static_cast<void>(map_numbers(*this, [&](const Term& x) { return result.emplace_back(x); }));
    return result;
}

std::int64_t Datum::integer() const {
    const std::optional<Rational>& value = number().rational();
    if (!value) throw Stuck("an index or a size is not a rational constant");
    const std::optional<std::int64_t> whole = value->to_integer();
    if (!whole) throw InputError("a number is no integer");
    return *whole;
}

std::size_t Datum::count() const {
    if (integer() < 0) throw InputError("a count is negative");
    return static_cast<std::size_t>(integer());
}

Datum map_numbers(const Datum& value, const std::function<Term(const Term&)>& f) {
    charge(1);
    if (value.kind() == Datum::Kind::number) return f(value.number());
    Data results;
    for (const Datum& element : value.list()) results.push_back(map_numbers(element, f));
    return results;
}

Datum operate(Operator op, const Datum& a, const Datum& b, Tests& tests) {
    using enum Term::Kind;
    switch (op) {
        case Operator::add:
            return by_element(a, b, std::plus());
        case Operator::subtract:
            return by_element(a, b, std::minus());
        case Operator::multiply:
            return by_element(a, b, std::multiplies());
        case Operator::divide:
            return by_element(a, b, [&](const Term& x, const Term& y) { return quotient_term(x, y, tests); });
        case Operator::power:
            return by_element(a, b, [&](const Term& x, const Term& y) { return real_power(x, y, tests); });
        case Operator::equal:
            return same_values(a, b);
        case Operator::unequal:
            return negated_test(same_values(a, b));
        case Operator::less:
        case Operator::at_most:
            return compared(op == Operator::less ? Lt : Le, a.number(), b.number());
        default:
            return compared(op == Operator::greater ? Gt : Ge, a.number(), b.number());
    }
}

Datum element_of(const Datum& list, const Datum& index) {
    const Data& elements = list.list();
    std::size_t position = 0;
    if (index.kind() == Datum::Kind::number) {
        position = index.count();
    } else {
        if (!std::has_single_bit(elements.size()) ||
            std::cmp_not_equal(std::countr_zero(elements.size()), index.list().size()))
            throw InputError("a vector of bits has the wrong length");
        for (const Datum& bit : index.list()) {
            if (bit.count() > 1) throw InputError("a bit is neither 0 nor 1");
            position = 2 * position + bit.count();
        }
    }
    if (position >= elements.size()) throw InputError("an index is out of range");
    return elements[position];
}

Term connected(Term::Kind connective, const TermList& tests) {
    Term result(connective == Term::Kind::Both ? Term::Kind::Top : Term::Kind::Bottom);
    for (auto test = tests.rbegin(); test != tests.rend(); ++test) result = Term(connective, {*test, result});
    return result;
}

Term total(const TermList& numbers) {
    Term result = 0;
    for (auto x = numbers.rbegin(); x != numbers.rend(); ++x) result = *x + result;
    return result;
}

Term inner_product(const TermList& a, const TermList& b) {
    if (a.size() != b.size()) throw InputError("the lengths differ");
    TermList products;
    for (std::size_t i = 0; i < a.size(); ++i) products.push_back(a[i] * b[i]);
    return total(products);
}

std::vector<TermList> states(std::size_t n) {
    constexpr std::size_t widest = 10;
    if (n > widest) throw Stuck("a layer passes the limit of " + std::to_string(widest) + " units");
    std::vector<TermList> result(std::size_t{1} << n);
    for (std::size_t i = 0; i < result.size(); ++i) {
        for (std::size_t unit = n; unit-- > 0;) result[i].emplace_back(i >> unit & 1U);
    }
    return result;
}

}  // namespace boltzcheck::coq
