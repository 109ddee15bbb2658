// A random point is mended one condition at a time, by moving one of that condition's symbols.

#include "search/proof/samples.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "search/proof/tuning.hpp"

namespace boltzcheck::prover {
namespace {

using Conditions = std::vector<const Condition*>;

Conditions failing(const Conditions& conditions, Point& point) {
    Conditions found;
    std::ranges::copy_if(conditions, std::back_inserter(found),
                         [&](const Condition* each) { return !each->holds(point); });
    return found;
}

const Condition& failing_atom(const Condition& condition, Point& point) {
    if (condition.value) return condition;
    Conditions open;
    for (const Condition& part : condition.parts) {
        if (!part.holds(point)) open.push_back(&part);
    }
    return failing_atom(*open[point.below(open.size())], point);
}

/// Moves the symbol across the atom's boundary, or onto it. False if no draw gets there.
bool cross(const Condition& atom, const Generator& symbol, Point& point) {
    const bool was_positive = atom.value->at(point).value > 0;
    const auto is_across = [&](double coordinate) {
        point.move(symbol, coordinate);
        if (atom.signs != Signs::zero) return atom.holds(point);
        const double value = atom.value->at(point).value;
        return was_positive ? value <= 0 : value >= 0;
    };
    double outside = point.coordinate(symbol);
    for (int i = 0; i < tuning::draws_per_move; ++i) {
        // Later draws reach further out, and closer to 0.
        const int stretch = symbol.range.below_one || i % 2 == 0 ? -(i / 2) * (i / 2) : i * i / 3;
        const double far = std::ldexp(point.draw(symbol.range), stretch);
        if (!is_across(far)) continue;
        if (far == 0 && atom.holds(point)) return true;
        double inside = far;
        for (int halving = atom.signs == Signs::zero ? 72 : 14; halving > 0; --halving) {
            const double middle = (inside + outside) / 2;
            (is_across(middle) ? inside : outside) = middle;
        }
        const double share = std::ldexp(point.uniform(), -2 * static_cast<int>(point.below(4)));
        point.move(symbol, atom.signs == Signs::zero ? inside : inside + share * (far - inside));
        return true;
    }
    return false;
}

bool mend(const Conditions& conditions, Point& point) {
    Conditions open = failing(conditions, point);
    const std::size_t moves = tuning::moves_per_start + std::min<std::size_t>(open.size(), 16) * 2;
    for (std::size_t i = 0; i < moves && !open.empty(); ++i) {
        const Condition& atom = failing_atom(*open[point.below(open.size())], point);
        const Generators& symbols = atom.value->symbols();
        if (symbols.empty()) return false;
        const Generator& symbol =
            **std::next(symbols.begin(), static_cast<std::ptrdiff_t>(point.below(symbols.size())));
        const double before = point.coordinate(symbol);
        if (!cross(atom, symbol, point)) point.move(symbol, point.draw(symbol.range));
        const std::size_t count = open.size();
        open = failing(conditions, point);
        if (open.size() <= count) continue;
        point.move(symbol, before);
        open = failing(conditions, point);
    }
    return open.empty();
}

}  // namespace

Condition::Condition(const Prop& prop, Translator& translator) : needs_all(prop.kind() != Prop::Kind::any) {
    if (prop.kind() == Prop::Kind::atom) {
        value.emplace(prop.atom().value, translator);
        signs = prop.atom().signs;
    } else if (prop.kind() != Prop::Kind::truth) {
        for (const Prop& part : prop.parts()) parts.emplace_back(part, translator);
    }
}

bool Condition::holds(Point& point) const {
    if (value) {
        const Estimate estimate = value->at(point);
        if (std::isnan(estimate.value)) return false;
        return may_be(signs, estimate.signs() == Signs::any ? Signs::zero : estimate.signs());
    }
    const auto is_met = [&](const Condition& part) { return part.holds(point); };
    return needs_all ? std::ranges::all_of(parts, is_met) : std::ranges::any_of(parts, is_met);
}

Generators Condition::symbols() const {
    if (value) return value->symbols();
    Generators all;
    for (const Condition& part : parts) all.merge(part.symbols());
    return all;
}

Points sample(const Conditions& conditions, const Points& starts) {
    Points found;
    for (std::size_t i = 0; i < tuning::sample_points; ++i) {
        charge(20);
        Point point = i < starts.size() ? starts[i] : Point(i);
        if (mend(conditions, point)) {
            found.push_back(std::move(point));
        } else if (i + 1 >= tuning::most_failed_starts * (found.size() + 1)) {
            break;
        }
    }
    return found;
}

}  // namespace boltzcheck::prover
