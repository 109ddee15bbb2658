#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/support/work.hpp"
#include "kernel/model/elimination_order.hpp"
#include "kernel/model/formulas.hpp"

namespace boltzcheck {

/// One layer, ready to take tables. A table holds Masses, which a Share multiplies; a Share is made from a
/// Number. Outside the double-precision kernel the three are one type.
template <class Number, class Mass = Number, class Share = Number>
class Elimination {
public:
    template <class Exponential>
    Elimination(const Layer& layer, std::size_t width_above, Exponential& exponential)
        : order_(elimination_order(layer, width_above)) {
        for (const EliminationOrder::Step& step : order_.steps) {
            const Reals& row = layer.weights[step.unit];
            Unit unit{exponential(layer.bias[step.unit]), {}, {}};
            for (const std::size_t parent : step.parents) unit.factors.push_back(exponential(row[parent]));
            for (std::size_t j = 0; j < order_.fixed; ++j) {
                if (row[j].is_plain_zero()) continue;
                unit.fixed_factors.emplace_back(std::size_t{1} << (order_.fixed - 1 - j),
                                                exponential(row[j]));
            }
            units_.push_back(std::move(unit));
        }
    }

    [[nodiscard]] std::vector<Mass> operator()(const std::vector<Mass>& law) const {
        const std::vector<Mass> table = sum_runs(law, 0, std::size_t{1} << order_.fixed);
        std::vector<std::size_t> places(table.size());
        std::size_t filled = 1;
        for (auto bit = order_.final_bits.rbegin(); bit != order_.final_bits.rend(); ++bit, filled *= 2) {
            for (std::size_t i = 0; i < filled; ++i) places[filled + i] = places[i] | *bit;
        }
        std::vector<Mass> result;
        result.reserve(table.size());
        for (const std::size_t place : places) result.push_back(table[place]);
        return result;
    }

private:
    /// The exponentials of a lower unit's bias and nonzero weights.
    struct Unit {
        Number bias;
        std::vector<Number> factors;
        std::vector<std::pair<std::size_t, Number>>
            fixed_factors;  ///< By the parent's bit in a run's number.
    };

    /// Calls `visit` on each number made of some of `bits`, in rising order.
    template <class Visit>
    static void for_each_subset(std::size_t bits, const Visit& visit) {
        std::size_t subset = 0;
        do {
            visit(subset);
            subset = (subset - bits) & bits;
        } while (subset != 0);
    }

    static Chance<Share> shares(const Number& odds) {
        auto exact = chance(odds);
        return {Share(std::move(exact.off)), Share(std::move(exact.on))};
    }

    static void grow(std::vector<Mass>& table, const EliminationOrder::Step& step,
                     const std::vector<Number>& odds) {
        const std::size_t size = table.size();
        table.resize(2 * size);
        std::size_t state = 0;
        for_each_subset(step.parent_bits, [&](std::size_t parents) {
            const Chance<Share> unit = shares(odds[state++]);
            for_each_subset((size - 1) & ~step.parent_bits, [&](std::size_t rest) {
                Mass& mass = table[parents | rest];
                table[size | parents | rest] = mass * unit.on;
                mass = mass * unit.off;
            });
        });
    }

    static void replace(std::vector<Mass>& table, const EliminationOrder::Step& step,
                        const std::vector<Number>& odds) {
        const std::size_t bit = step.bit;
        std::size_t state = 0;
        for_each_subset(step.parent_bits, [&](std::size_t parents) {
            const Chance<Share> under_off = shares(odds[state]);
            const Chance<Share> under_on = shares(odds[odds.size() / 2 + state++]);
            // Only in a limit can a unit be a perfect copy.
            if constexpr (requires { under_on.on.is_certain(); }) {
                if (under_off.off.is_certain() && under_on.on.is_certain()) return;
            }
            for_each_subset((table.size() - 1) & ~(step.parent_bits | bit), [&](std::size_t rest) {
                if constexpr (requires { table.front().is_plain_zero(); }) {
                    if (table[parents | rest].is_plain_zero() && table[bit | parents | rest].is_plain_zero())
                        return;
                }
                const Mass off = std::move(table[parents | rest]);
                const Mass on = std::move(table[bit | parents | rest]);
                table[parents | rest] = off * under_off.off + on * under_on.off;
                table[bit | parents | rest] = off * under_off.on + on * under_on.on;
            });
        });
    }

    static void sum_out(std::vector<Mass>& table, const std::vector<std::size_t>& bits) {
        for (const std::size_t bit : bits) {
            std::size_t kept = 0;
            for_each_subset((table.size() - 1) & ~bit,
                            [&](std::size_t rest) { table[kept++] = table[rest] + table[bit | rest]; });
            table.resize(kept);
        }
    }

    [[nodiscard]] std::vector<Mass> run(std::span<const Mass> slice, std::size_t number) const {
        charge_estimate(run_work(order_));
        std::vector<Mass> table(slice.begin(), slice.end());
        sum_out(table, order_.childless_bits);
        for (std::size_t i = 0; i < units_.size(); ++i) {
            const EliminationOrder::Step& step = order_.steps[i];
            Number bias = units_[i].bias;
            for (const auto& [bit, factor] : units_[i].fixed_factors) {
                if ((number & bit) != 0) bias = bias * factor;
            }
            const std::vector<Number> odds = subset_products(std::move(bias), units_[i].factors);
            (step.bit == table.size() ? grow : replace)(table, step, odds);
            sum_out(table, step.summed_bits);
        }
        return table;
    }

    /// Pairwise, so that each fixed unit costs one rounding, as any other upper unit does.
    [[nodiscard]] std::vector<Mass> sum_runs(std::span<const Mass> law, std::size_t first,
                                             std::size_t count) const {
        if (count == 1) return run(law, first);
        std::vector<Mass> sum = sum_runs(law.first(law.size() / 2), first, count / 2);
        const std::vector<Mass> rest = sum_runs(law.last(law.size() / 2), first + count / 2, count / 2);
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = sum[i] + rest[i];
        return sum;
    }

    EliminationOrder order_;
    std::vector<Unit> units_;  ///< In the order of the steps.
};

/// The number of units of a table of this size.
[[nodiscard]] inline std::size_t units_of(std::size_t size) {
    return static_cast<std::size_t>(std::countr_zero(size));
}

/// `law` sent down the layers, whose shapes must fit it.
template <class Mass, class Share = Mass, class Exponential>
[[nodiscard]] std::vector<Mass> eliminate(std::vector<Mass> law, std::span<const Layer> layers,
                                          Exponential& exponential) {
    for (const Layer& layer : layers) {
        law = Elimination<NumberOf<Exponential>, Mass, Share>(layer, units_of(law.size()), exponential)(law);
    }
    return law;
}

}  // namespace boltzcheck
