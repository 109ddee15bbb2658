#include "trusted/language/operators.hpp"

#include "trusted/support/error.hpp"
#include "trusted/support/work.hpp"

namespace boltzcheck {
namespace {

Real arithmetic(Operator op, const Real& a, const Real& b) {
    switch (op) {
        case Operator::add:
            return a + b;
        case Operator::subtract:
            return a - b;
        case Operator::multiply:
            return a * b;
        case Operator::divide:
            return a / b;
        default:
            return pow(a, b);
    }
}

InputError shapes_differ(const Value& a, const Value& b) {
    return InputError("the shapes differ: " + a.description() + " meets " + b.description());
}

Value zip(Operator op, const Value& a, const Value& b) {
    if (!a.is_list() && !b.is_list()) return arithmetic(op, a.number(), b.number());
    if (!a.is_list() || !b.is_list() || a.list().size() != b.list().size()) throw shapes_differ(a, b);
    Values result;
    result.reserve(a.list().size());
    for (std::size_t i = 0; i < a.list().size(); ++i) result.push_back(zip(op, a.list()[i], b.list()[i]));
    return result;
}

Truth same(const Value& a, const Value& b) {
    charge(1);
    if (a.is_list() != b.is_list()) throw shapes_differ(a, b);
    if (a.is_truth())
        return either(both(a.truth(), b.truth()), both(negation(a.truth()), negation(b.truth())));
    if (!a.is_list()) return equal(a.number(), b.number());
    Truth result = truth(a.list().size() == b.list().size());
    for (std::size_t i = 0; i < a.list().size() && result != Truth::no; ++i) {
        result = both(result, same(a.list()[i], b.list()[i]));
    }
    return result;
}

std::size_t position_of_bits(const Values& bits, std::size_t length) {
    constexpr std::size_t widest = 32;
    if (bits.size() > widest || length != std::size_t{1} << bits.size()) {
        throw InputError("an index of " + std::to_string(bits.size()) + " bits needs a list of 2^" +
                         std::to_string(bits.size()) + ", not of " + std::to_string(length));
    }
    charge(bits.size() / 2);
    std::size_t position = 0;
    for (const Value& element : bits) {
        const std::int64_t bit = element.integer();
        if (bit != 0 && bit != 1)
            throw InputError("a list used as an index holds bits, not " + std::to_string(bit));
        position = 2 * position + static_cast<std::size_t>(bit);
    }
    return position;
}

}  // namespace

Value arithmetic(Operator op, const Value& a, const Value& b) {
    if (a.is_list() == b.is_list()) return zip(op, a, b);
    const Real& scalar = (a.is_list() ? b : a).number();
    if (a.is_list()) return map_numbers(a, [&](const Real& x) { return arithmetic(op, x, scalar); });
    return map_numbers(b, [&](const Real& x) { return arithmetic(op, scalar, x); });
}

Truth comparison(Operator op, const Value& a, const Value& b) {
    switch (op) {
        case Operator::equal:
            return same(a, b);
        case Operator::unequal:
            return negation(same(a, b));
        case Operator::less:
            return less(a.number(), b.number());
        case Operator::greater:
            return less(b.number(), a.number());
        case Operator::at_most:
            return negation(less(b.number(), a.number()));
        default:
            return negation(less(a.number(), b.number()));
    }
}

const Value& element_at(const Value& list, const Value& index) {
    const Values& elements = list.list();
    if (index.is_list()) return elements[position_of_bits(index.list(), elements.size())];
    const std::int64_t position = index.integer();
    if (position < 0 || std::cmp_greater_equal(position, elements.size())) {
        throw InputError("the index " + std::to_string(position) + " is outside " + list.description() +
                         " (indices start at 0)");
    }
    return elements[static_cast<std::size_t>(position)];
}

Value range(const Value& first, const Value& last) {
    const std::int64_t from = first.integer();
    const std::int64_t to = last.integer();
    if (to < from) return Values{};
    check_list_length(static_cast<double>(to - from + 1));
    Values result;
    result.reserve(static_cast<std::size_t>(to - from + 1));
    for (std::int64_t i = from; i <= to; ++i) result.emplace_back(Real(i));
    return result;
}

}  // namespace boltzcheck
