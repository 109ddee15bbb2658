#include "kernel/logic/box.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/support/error.hpp"
#include "kernel/algebra/node.hpp"

namespace boltzcheck {
namespace {

constexpr std::uint32_t max_depth = 4096;

/// Of a symbol or an entry of a distribution that the box does not name.
Interval range_of(const Operation& leaf) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (leaf.kind == Operation::Kind::share) return Interval::between(0, 1);
    const Generator* generator = leaf.form->coefficient == 1 ? sole_generator(*leaf.form) : nullptr;
    if (generator != nullptr && (generator->range.below_one || generator->kind == Generator::Kind::indicator))
        return Interval::between(0, 1);
    return Interval::between(may_be(leaf.signs, Signs::negative) ? -infinity : 0, infinity);
}

}  // namespace

BoxFunction::BoxFunction(const Real& expression, const Reals& variables, std::size_t order) : order_(order) {
    std::map<const Node*, std::size_t> places;
    for (const Real& variable : variables) {
        const Operation* leaf = operation_of(variable);
        if (leaf == nullptr ||
            (leaf->kind != Operation::Kind::symbol && leaf->kind != Operation::Kind::share) ||
            !places.emplace(leaf, lines_.size()).second) {
            throw Unknown("a side of a box is not a variable of its own");
        }
        lines_.push_back({Kind::variable, lines_.size()});
    }
    result_ = compile(expression, places);
}

BoxFunction::Kind BoxFunction::kind_of(const Operation& step) {
    switch (step.kind) {
        case Operation::Kind::symbol:
        case Operation::Kind::share:
            return Kind::fixed;
        case Operation::Kind::sum:
            return Kind::sum;
        case Operation::Kind::product:
            return Kind::product;
        case Operation::Kind::power:
            return Kind::power;
        case Operation::Kind::exp:
            return Kind::exp;
        case Operation::Kind::log:
            return Kind::log;
        case Operation::Kind::abs:
            return Kind::abs;
        case Operation::Kind::result:
            break;
    }
    throw Unknown("a network that was put off has no enclosure on a box");
}

std::size_t BoxFunction::compile(const Real& a, std::map<const Node*, std::size_t>& places) {
    const Operation* step = operation_of(a);
    if (const auto known = places.find(step); known != places.end()) return known->second;
    Line line{Kind::fixed};
    if (a.is_constant()) {
        line.range = enclose(a, precision());
    } else if (line.kind = kind_of(*step); line.kind == Kind::fixed) {
        line.range = range_of(*step);
    } else {
        if (step->depth > max_depth)
            throw LimitReached("an enclosed expression nests beyond the limit of 4096");
        line.first = compile(step->first, places);
        line.second =
            line.kind == Kind::sum || line.kind == Kind::product ? compile(step->second, places) : line.first;
        line.exponent = step->index;
    }
    if (step != nullptr) places.emplace(step, lines_.size());
    lines_.push_back(std::move(line));
    return lines_.size() - 1;
}

std::vector<Interval> BoxFunction::values(const Box& box) const {
    std::vector<Interval> values;
    values.reserve(lines_.size());
    const auto value_of = [&](const Line& line) {
        switch (line.kind) {
            case Kind::variable:
                return Interval::between(box.at(line.first).lo, box.at(line.first).hi);
            case Kind::sum:
                return values[line.first] + values[line.second];
            case Kind::product:
                return line.first == line.second ? square(values[line.first])
                                                 : values[line.first] * values[line.second];
            case Kind::power:
                return pow(values[line.first], line.exponent);
            case Kind::exp:
                return exp(values[line.first]);
            case Kind::log:
                return log(values[line.first]);
            case Kind::abs:
                return abs(values[line.first]);
            case Kind::fixed:
                break;
        }
        return line.range;
    };
    for (const Line& line : lines_) values.push_back(value_of(line));
    return values;
}

Interval BoxFunction::naive(const Box& box) const { return values(box)[result_]; }

/// The gradient comes from one backward pass.
Interval BoxFunction::centred(const Box& box) const {
    Box centre;
    for (const Side& side : box) {
        if (!std::isfinite(side.lo) || !std::isfinite(side.hi)) return Interval::whole_line();
        centre.push_back(
            {std::clamp(side.middle(), side.lo, side.hi), std::clamp(side.middle(), side.lo, side.hi)});
    }
    const std::vector<Interval> on_box = values(box);
    std::vector<Interval> slopes(lines_.size());
    slopes[result_] = 1;
    for (std::size_t i = lines_.size(); i-- > box.size();) {
        const Line& line = lines_[i];
        if (line.kind == Kind::fixed) continue;
        const Interval& x = on_box[line.first];
        const bool singular = line.kind == Kind::log ? x.signs() != Signs::positive
                                                     : line.exponent < 0 && may_be(x.signs(), Signs::zero);
        if (singular) return Interval::whole_line();
        if (line.kind == Kind::sum) slopes[line.second] += slopes[i];
        if (line.kind == Kind::product) slopes[line.second] += slopes[i] * x;
        slopes[line.first] += slopes[i] * partial(line, on_box, i);
    }
    Interval result = naive(centre);
    for (std::size_t i = 0; i < box.size(); ++i)
        result += slopes[i] * (on_box[i] - Interval::between(centre[i].lo, centre[i].hi));
    return result;
}

Interval BoxFunction::partial(const Line& line, const std::vector<Interval>& values, std::size_t place) {
    const Interval& x = values[line.first];
    switch (line.kind) {
        case Kind::product:
            return values[line.second];
        case Kind::power:
            return Interval(line.exponent, base_precision) * pow(x, line.exponent - 1);
        case Kind::exp:
            return values[place];
        case Kind::log:
            return 1 / x;
        case Kind::abs:
            return Interval::between(may_be(x.signs(), Signs::nonpositive) ? -1 : 1,
                                     may_be(x.signs(), Signs::nonnegative) ? 1 : -1);
        default:
            return 1;
    }
}

bool BoxFunction::excludes(const Box& box, Signs signs) const {
    if (!may_be(naive(box).signs(), signs)) return true;
    return !may_be((order_ == 1 ? centred(box) : taylor(box.front())).signs(), signs);
}

}  // namespace boltzcheck
