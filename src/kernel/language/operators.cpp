#include "kernel/language/operators.hpp"

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/context.hpp"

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
    if (const GuardedList* list = a.guarded_list()) {
        GuardedList result{{}, shared_guards(a, b)};
        for (std::size_t i = 0; i < list->guards.size(); ++i) {
            result.elements.push_back(under(
                list->guards[i], [&] { return zip(op, list->elements[i], b.guarded_list()->elements[i]); }));
        }
        return result;
    }
    if (!a.is_list() && !b.is_list()) return arithmetic(op, a.number(), b.number());
    if (!a.is_list() || !b.is_list() || a.list().size() != b.list().size()) throw shapes_differ(a, b);
    Values result;
    result.reserve(a.list().size());
    for (std::size_t i = 0; i < a.list().size(); ++i) result.push_back(zip(op, a.list()[i], b.list()[i]));
    return result;
}

/// Elements under no further guard share one inverse, and so whatever is learnt about that.
Value divided(const Value& list, const Real& divisor) {
    const Guard* const outer = context().guard;
    std::optional<Real> shared;
    return map_numbers(list, [&](const Real& x) {
        if (context().guard != outer) return x / divisor;
        if (!shared) shared = inverse(divisor);
        return x * *shared;
    });
}

Prop compare_numbers(const Real& a, const Real& b, Signs signs) {
    if (a.plain() == nullptr || b.plain() == nullptr) return {a - b, signs};
    const std::strong_ordering order = *a.plain() <=> *b.plain();
    return truth(may_be(signs, signs_from(std::is_lt(order), std::is_eq(order), std::is_gt(order))));
}

Prop same(const Value& a, const Value& b) {
    charge(1);
    std::vector<Prop> parts;
    if (const GuardedList* list = a.guarded_list()) {
        for (const Guard& guard : shared_guards(a, b)) {
            const std::size_t i = parts.size();
            const Prop equal =
                under(guard, [&] { return same(list->elements[i], b.guarded_list()->elements[i]); });
            parts.push_back(where(guard, equal));
        }
        return Prop::all(parts);
    }
    if (a.is_list() != b.is_list()) throw shapes_differ(a, b);
    if (a.is_truth()) return Prop::all({Prop::any({!a.prop(), b.prop()}), Prop::any({a.prop(), !b.prop()})});
    if (!a.is_list()) return compare_numbers(a.number(), b.number(), Signs::zero);
    if (a.list().size() != b.list().size()) return Truth::no;
    for (std::size_t i = 0; i < a.list().size(); ++i) {
        Prop part = same(a.list()[i], b.list()[i]);
        if (part.truth() == Truth::no) return part;
        if (part.truth() != Truth::yes) parts.push_back(std::move(part));
    }
    return Prop::all(parts);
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
    const auto has_elements = [](const Value& value) {
        return value.is_list() || value.guarded_list() != nullptr;
    };
    if (has_elements(a) == has_elements(b)) return zip(op, a, b);
    const Real& scalar = (has_elements(a) ? b : a).number();
    if (has_elements(a) && op == Operator::divide) return divided(a, scalar);
    if (has_elements(a)) return map_numbers(a, [&](const Real& x) { return arithmetic(op, x, scalar); });
    return map_numbers(b, [&](const Real& x) { return arithmetic(op, scalar, x); });
}

Prop comparison(Operator op, const Value& a, const Value& b) {
    switch (op) {
        case Operator::equal:
            return same(a, b);
        case Operator::unequal:
            return !same(a, b);
        case Operator::less:
            return compare_numbers(a.number(), b.number(), Signs::negative);
        case Operator::greater:
            return compare_numbers(a.number(), b.number(), Signs::positive);
        case Operator::at_most:
            return compare_numbers(a.number(), b.number(), Signs::nonpositive);
        default:
            return compare_numbers(a.number(), b.number(), Signs::nonnegative);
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
