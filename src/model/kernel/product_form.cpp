#include "model/kernel/product_form.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

namespace boltzcheck::kernel {
namespace {

/// A tame unit's partial products all lie between 2^-tame_range and 2^tame_range.
constexpr std::int64_t tame_range = 900;
/// The factors of a run multiply to at most 2 to this power, well short of a double's 1024.
constexpr std::int64_t run_growth = 1000;
constexpr std::int64_t steep_growth = steep_clamp + 4;

/// Larger blocks spread the cost of the high bits further. Smaller ones have smaller tables.
std::size_t block_bits_for(const Factors<Scaled>& factors) {
    const std::size_t largest = factors.units() <= 1024 ? 12 : factors.units() <= 16384 ? 11 : 9;
    return std::min(factors.bits(), largest);
}

/// A bound on log2 of a tame unit's factor 1 + x. Nothing if the unit is steep.
std::optional<std::int64_t> tame_growth(const Factors<Scaled>& factors, std::size_t unit) {
    Scaled largest = factors.rows[0][unit];
    std::int64_t range = std::abs(largest.exponent()) + 1;
    for (std::size_t bit = 1; bit <= factors.bits(); ++bit) {
        const Scaled factor = factors.rows[bit][unit];
        range += std::abs(factor.exponent()) + 1;
        if (factor.exponent() >= 0) largest = largest * factor;
    }
    if (range > tame_range) return std::nullopt;
    return std::max<std::int64_t>(largest.exponent(), 0) + 2;
}

/// The unit's product for each value of the state's bits from `first` to before `last`.
void tabulate(const Factors<Scaled>& factors, std::size_t unit, std::size_t first, std::size_t last,
              std::vector<Scaled>& table) {
    table.assign(1, Scaled());
    for (std::size_t bit = last; bit > first; --bit) {
        const std::size_t half = table.size();
        table.resize(2 * half);
        for (std::size_t i = 0; i < half; ++i) table[half + i] = table[i] * factors.rows[bit][unit];
    }
}

/// A table of `size` entries has its exponents, if any, after its mantissas.
void put(Scaled value, bool steep, double* table, std::size_t size, std::size_t at) {
    table[at] = steep ? value.mantissa() : value.to_double();
    if (steep) table[size + at] = static_cast<double>(value.exponent());
}

Numbers<const double> numbers(const double* table, std::size_t size, bool steep) {
    return {table, steep ? table + size : nullptr};
}

/// Vectors that straddle two cache lines are slow to load and store.
constexpr std::size_t cache_line = 64;

double* aligned(std::vector<double>& storage) {
    void* start = storage.data();
    std::size_t space = storage.size() * sizeof(double);
    return static_cast<double*>(std::align(cache_line, sizeof(double), start, space));
}

}  // namespace

double scalar_error(std::size_t bits, std::size_t units) {
    return static_cast<double>(units + 1) * static_cast<double>(2 * bits + 4) * scaled_rounding;
}

ProductForm::ProductForm(const Factors<Scaled>& factors)
    : factors_(&factors), block_bits_(block_bits_for(factors)) {
    if (!is_tiled()) return;
    add_run({factors.units()}, true);

    std::vector<std::size_t> tame;
    std::vector<std::size_t> steep;
    std::int64_t growth = 0;
    for (std::size_t unit = 0; unit < factors.units(); ++unit) {
        if (const auto more = tame_growth(factors, unit)) {
            if (growth + *more > run_growth || tame.size() == longest_run) {
                add_run(std::exchange(tame, {}), false);
                growth = 0;
            }
            tame.push_back(unit);
            growth += *more;
        } else {
            if (steep.size() == run_growth / steep_growth) add_run(std::exchange(steep, {}), true);
            steep.push_back(unit);
        }
    }
    if (!tame.empty()) add_run(std::move(tame), false);
    if (!steep.empty()) add_run(std::move(steep), true);
}

void ProductForm::add_run(std::vector<std::size_t> units, bool steep) {
    const std::size_t count = units.size();
    const std::size_t middle_size = count * rows();
    const std::size_t low_size = count * block_columns;
    const std::size_t copies = steep ? 2 : 1;
    Tables tables{steep, std::move(units), std::vector<double>(copies * middle_size),
                  std::vector<double>(copies * low_size)};

    const std::size_t first_low_bit = factors_->bits() - column_bits;
    std::vector<Scaled> table;
    for (std::size_t i = 0; i < count; ++i) {
        tabulate(*factors_, tables.units[i], high_bits(), first_low_bit, table);
        for (std::size_t row = 0; row < rows(); ++row) {
            const std::size_t at = (row / tile_rows * count + i) * tile_rows + row % tile_rows;
            put(table[row], steep, tables.middle.data(), middle_size, at);
        }
        tabulate(*factors_, tables.units[i], first_low_bit, factors_->bits(), table);
        for (std::size_t column = 0; column < block_columns; ++column) {
            put(table[column], steep, tables.low.data(), low_size, i * block_columns + column);
        }
    }
    runs_.push_back(std::move(tables));
}

Run ProductForm::Tables::run(const std::vector<Scaled>& high, double* scratch) const {
    const std::size_t count = units.size();
    for (std::size_t i = 0; i < count; ++i) put(high[units[i]], steep, scratch, count, i);
    return {count, numbers(scratch, count, steep), numbers(middle.data(), middle.size() / 2, steep),
            numbers(low.data(), low.size() / 2, steep)};
}

double ProductForm::weight_error() const {
    // Three table entries, their two products, the sum with 1, and the product with the other factors.
    const double per_unit = is_tiled() ? 7 * double_rounding : 0;
    return scalar_error(factors_->bits(), factors_->units()) +
           static_cast<double>(factors_->units() + 1) * per_unit;
}

double ProductForm::block_error() const {
    return weight_error() + (is_tiled() ? static_cast<double>(rows() + block_columns) * double_rounding
                                        : static_cast<double>(block_size()) * scaled_rounding);
}

ProductForm::Sweep::Sweep(const ProductForm& form) : form_(&form), walker_(*form.factors_) {
    if (!form.is_tiled()) return;
    storage_.resize(2 * form.block_size() + cache_line / sizeof(double));
    double* start = aligned(storage_);
    block_ = {form.rows(), {start, start + form.block_size()}};
}

void ProductForm::Sweep::move_to(std::size_t block) {
    current_ = block;
    if (!form_->is_tiled()) {
        few_weights_.clear();
        for (std::size_t state = 0; state < form_->block_size(); ++state) {
            few_weights_.push_back(weight_of(walker_.at(bits_of(state, form_->block_bits_)), Scaled()));
        }
        return;
    }
    const std::vector<Scaled>& high = walker_.at(bits_of(block, form_->high_bits()));
    double scratch[2 * longest_run];
    start_block(block_, form_->runs_.front().run(high, scratch));
    for (auto tables = form_->runs_.begin() + 1; tables != form_->runs_.end(); ++tables) {
        (tables->steep ? multiply_steep : multiply_tame)(block_, tables->run(high, scratch));
    }
}

Scaled ProductForm::Sweep::sum_of_block(std::size_t block) {
    move_to(block);
    if (form_->is_tiled()) return sum_block(block_);
    Scaled total = Scaled::empty_sum();
    for (const Scaled weight : few_weights_) total = total + weight;
    return total;
}

}  // namespace boltzcheck::kernel
