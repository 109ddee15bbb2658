#include "kernel/language/lists.hpp"

#include <algorithm>
#include <list>

#include "base/support/work.hpp"
#include "kernel/language/operators.hpp"
#include "kernel/logic/scope.hpp"

namespace boltzcheck::lists {
namespace {

Value fold(Operator op, const Real& neutral, const Value& list) {
    Value total = neutral;
    const GuardedList* guarded = list.guarded_list();
    if (guarded == nullptr) {
        for (const Value& element : list.list()) total = arithmetic(op, total, element);
        return total;
    }
    for (std::size_t i = 0; i < guarded->guards.size(); ++i) {
        // Where no guard holds the result is a number, so that is all that an element may be.
        if (!guarded->elements[i].is_number()) throw Unknown(needs_each_support);
        const Real term = neutral + indicator(guarded->guards[i]) * (guarded->elements[i].number() - neutral);
        total = arithmetic(op, total, term);
    }
    return total;
}

Value connect(Prop::Kind kind, const Value& list) {
    std::vector<Prop> parts;
    const GuardedList* guarded = list.guarded_list();
    for (const Value& element : guarded != nullptr ? guarded->elements : list.list()) {
        if (guarded == nullptr) {
            parts.push_back(element.prop());
            continue;
        }
        const Guard& guard = guarded->guards[parts.size()];
        const Prop holds = on_some_supports([&] { return element.prop(); });
        parts.push_back(kind == Prop::Kind::all ? where(guard, holds) : !where(guard, !holds));
    }
    return Prop::connect(kind, parts);
}

Reals nonempty_numbers(const Value& list) {
    Reals numbers = list.numbers();
    if (numbers.empty()) throw Undefined("the least or greatest element of an empty list");
    return numbers;
}

bool is_less(const Real& a, const Real& b) { return branch(comparison(Operator::less, a, b)); }

}  // namespace

Value length(const Value& list) {
    if (list.guarded_list() == nullptr) return Real(list.list().size());
    Real count;
    for (const Guard& guard : list.guarded_list()->guards) count += indicator(guard);
    return count;
}

Value sum(const Value& list) { return fold(Operator::add, 0, list); }
Value product(const Value& list) { return fold(Operator::multiply, 1, list); }

Value maximum(const Value& list) {
    const Reals numbers = nonempty_numbers(list);
    Real best = numbers.front();
    for (const Real& number : numbers) best = max(best, number);
    return best;
}

Value minimum(const Value& list) {
    return -maximum(map_numbers(list, [](const Real& x) { return -x; })).number();
}

Value all(const Value& list) { return connect(Prop::Kind::all, list); }
Value any(const Value& list) { return connect(Prop::Kind::any, list); }

Value dot(const Value& a, const Value& b) {
    if (a.guarded_list() != nullptr) {
        static_cast<void>(shared_guards(a, b));
        return sum(arithmetic(Operator::multiply, a, b));
    }
    const Values& x = a.list();
    const Values& y = b.list();
    if (x.size() != y.size())
        throw InputError("the lengths differ: " + a.description() + " meets " + b.description());
    Real total;
    for (std::size_t i = 0; i < x.size(); ++i) total += x[i].number() * y[i].number();
    return total;
}

Value concat(const Value& a, const Value& b) {
    if (a.guarded_list() == nullptr && b.guarded_list() == nullptr) {
        Values result;
        result.reserve(a.list().size() + b.list().size());
        for (const Value* part : {&a, &b})
            result.insert(result.end(), part->list().begin(), part->list().end());
        return result;
    }
    GuardedList result = with_guards(a);
    const GuardedList more = with_guards(b);
    result.elements.insert(result.elements.end(), more.elements.begin(), more.elements.end());
    result.guards.insert(result.guards.end(), more.guards.begin(), more.guards.end());
    return result;
}

Value sort(const Value& list) {
    const Reals numbers = list.numbers();
    // Unlike std::sort, it stays in bounds under contradictory facts, where the order may be no order.
    std::list<Real> sorted(numbers.begin(), numbers.end());
    sorted.sort(is_less);
    return Value(Reals(sorted.begin(), sorted.end()));
}

Value argmax(const Value& list) {
    const Reals numbers = nonempty_numbers(list);
    return Real(std::ranges::max_element(numbers, is_less) - numbers.begin());
}

}  // namespace boltzcheck::lists
