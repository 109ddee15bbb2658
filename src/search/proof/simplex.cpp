// The weights form a cone, so what is sought is a ray along which the wanted weights grow. Any basis is
// feasible there. A made-up positive right-hand side, which has no bearing on rays, keeps pivots from
// cycling.

#include "search/proof/simplex.hpp"

#include <algorithm>
#include <numeric>

#include "search/proof/point.hpp"
#include "trusted/support/work.hpp"

namespace boltzcheck::prover {
namespace {

const Rational* entry(const SparseVector& row, std::size_t index) {
    const auto found = std::ranges::lower_bound(row, index, {}, &SparseVector::value_type::first);
    return found != row.end() && found->first == index ? &found->second : nullptr;
}

void subtract(SparseVector& row, const Rational& factor, const SparseVector& other) {
    charge(1 + row.size() / 4 + 2 * other.size());
    SparseVector result;
    result.reserve(row.size() + other.size());
    auto own = row.begin();
    for (const auto& [index, value] : other) {
        while (own != row.end() && own->first < index) result.push_back(std::move(*own++));
        Rational difference = -factor * value;
        if (own != row.end() && own->first == index) difference += (own++)->second;
        if (!difference.is_zero()) result.emplace_back(index, std::move(difference));
    }
    std::move(own, row.end(), std::back_inserter(result));
    row = std::move(result);
}

/// Empties the columns that would put something into a row which nothing could take out again.
void drop_useless(const std::vector<Column>& columns, std::vector<SparseVector>& rows) {
    std::vector<bool> useless(columns.size());
    for (bool changed = true; changed;) {
        changed = false;
        for (SparseVector& row : rows) {
            charge(1 + row.size() / 4);
            std::erase_if(row, [&](const auto& each) { return useless[each.first]; });
            const auto pulls_alike = [&](const auto& each) {
                return !columns[each.first].free && each.second.sign() == row.front().second.sign();
            };
            if (row.empty() || (row.size() > 1 && !std::ranges::all_of(row, pulls_alike))) continue;
            for (const auto& [index, value] : row) useless[index] = true;
            changed = true;
        }
    }
    // The last row is the objective.
    SparseVector& objective = rows.emplace_back();
    for (std::size_t j = 0; j < columns.size(); ++j) {
        if (columns[j].wanted && !useless[j]) objective.emplace_back(j, 1);
    }
}

class Tableau {
public:
    Tableau(const std::vector<Column>& columns, std::size_t height)
        : columns_(columns), rows_(height), basis_(height), levels_(height) {
        for (std::size_t j = 0; j < columns.size(); ++j) {
            charge(1 + columns[j].entries.size());
            for (const auto& [i, value] : columns[j].entries) rows_[i].emplace_back(j, value);
        }
        drop_useless(columns, rows_);
    }

    std::optional<std::vector<Rational>> solve() {
        if (rows_.back().empty()) return std::nullopt;
        choose_basis();
        Point random(0);
        for (double& level : levels_) level = 1 + random.uniform();
        while (true) {
            const auto gain = [&](const auto& each) {
                return (columns_[each.first].free ? abs(each.second) : each.second).to_double();
            };
            charge(1 + rows_.back().size() / 2);
            const auto best = std::ranges::max_element(rows_.back(), {}, gain);
            if (best == rows_.back().end() || gain(*best) <= 0) return std::nullopt;
            const std::size_t entering = best->first;
            const int direction = best->second.sign();
            const std::optional<std::size_t> leaving = blocking_row(entering, direction);
            if (!leaving) return ray(entering, direction);
            pivot(*leaving, entering);
        }
    }

private:
    /// Short rows and short columns first, which keeps the tableau sparse. Free columns go before all.
    void choose_basis() {
        std::vector<std::size_t> order(basis_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return rows_[i].size(); });
        for (const std::size_t i : order) {
            if (rows_[i].empty()) continue;
            const auto cost = [&](const auto& each) {
                return std::pair(!columns_[each.first].free, columns_[each.first].entries.size());
            };
            pivot(i, std::ranges::min_element(rows_[i], {}, cost)->first);
        }
    }

    [[nodiscard]] std::optional<std::size_t> blocking_row(std::size_t entering, int direction) const {
        std::optional<std::size_t> found;
        double least = 0;
        for (std::size_t i = 0; i < basis_.size(); ++i) {
            const Rational* rate = entry(rows_[i], entering);
            if (rate == nullptr || columns_[basis_[i]].free || rate->sign() != direction) continue;
            const double room = levels_[i] / abs(*rate).to_double();
            if (found && !(room < least)) continue;
            found = i;
            least = room;
        }
        return found;
    }

    void pivot(std::size_t row, std::size_t column) {
        charge(rows_[row].size() + rows_.size() / 2);
        const Rational scale = inverse(*entry(rows_[row], column));
        for (auto& [index, value] : rows_[row]) value *= scale;
        levels_[row] *= scale.to_double();
        basis_[row] = column;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Rational* found = i != row ? entry(rows_[i], column) : nullptr;
            if (found == nullptr) continue;
            const Rational factor = *found;
            subtract(rows_[i], factor, rows_[row]);
            if (i < levels_.size()) levels_[i] -= factor.to_double() * levels_[row];
        }
    }

    [[nodiscard]] std::vector<Rational> ray(std::size_t entering, int direction) const {
        std::vector<Rational> weights(columns_.size());
        weights[entering] = direction;
        for (std::size_t i = 0; i < basis_.size(); ++i) {
            if (const Rational* rate = entry(rows_[i], entering)) weights[basis_[i]] = -direction * *rate;
        }
        return weights;
    }

    const std::vector<Column>& columns_;
    std::vector<SparseVector> rows_;
    std::vector<std::size_t> basis_;
    std::vector<double> levels_;
};

}  // namespace

std::optional<std::vector<Rational>> vanishing_combination(const std::vector<Column>& columns,
                                                           std::size_t rows) {
    return Tableau(columns, rows).solve();
}

}  // namespace boltzcheck::prover
