#include "model/kernel/block.hpp"

#include <algorithm>

// Tiles are arrays of vectors, which the instruction sets without a fixed vector length do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernel/block.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace boltzcheck::kernel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Doubles>;
constexpr Doubles doubles;
constexpr hn::RebindToUnsigned<Doubles> words;
constexpr std::size_t lanes = hn::MaxLanes(doubles);
/// As many as leave half of the registers free: 16 products of 32 with AVX-512, and 8 of 16 otherwise.
constexpr std::size_t tile_vectors = lanes == 8 ? 4 : 2;

/// Adding this to a small integer leaves that integer, plus a double's bias, in the lowest bits.
constexpr double biased_integer = 0x1p52 + 1023;

HWY_INLINE Vector all(double value) { return hn::Set(doubles, value); }
HWY_INLINE Vector load(const double* from) { return hn::LoadU(doubles, from); }
HWY_INLINE void store(Vector value, double* to) { hn::StoreU(value, doubles, to); }

/// Exact, for an integer of at most 1022 in size.
HWY_INLINE Vector power_of_two(Vector exponent) {
    const auto biased = hn::BitCast(words, hn::Add(exponent, all(biased_integer)));
    return hn::BitCast(doubles, hn::ShiftLeft<52>(biased));
}

/// Stores product * 2^exponent with its mantissa in [1, 2). Exact.
HWY_INLINE void store_entries(const Block& block, std::size_t at, Vector product, Vector exponent) {
    const Vector field = hn::BitCast(doubles, hn::ShiftRight<52>(hn::BitCast(words, product)));
    const Vector pulled_out = hn::Sub(hn::Or(field, all(0x1p52)), all(biased_integer));
    const Vector fraction = hn::BitCast(doubles, hn::Set(words, (std::uint64_t{1} << 52U) - 1));
    store(hn::Or(hn::And(product, fraction), all(1)), block.entries.mantissas + at);
    store(hn::Add(exponent, pulled_out), block.entries.exponents + at);
}

void start(const Block& block, const Run& bias) {
    for (std::size_t row = 0; row < block.rows; ++row) {
        const Vector mantissa = all(bias.high.mantissas[0] * bias.middle.mantissas[row]);
        const Vector exponent = all(bias.high.exponents[0] + bias.middle.exponents[row]);
        for (std::size_t column = 0; column < block_columns; column += lanes) {
            store_entries(block, row * block_columns + column,
                          hn::Mul(mantissa, load(bias.low.mantissas + column)),
                          hn::Add(exponent, load(bias.low.exponents + column)));
        }
    }
}

/// high * low, which every row of the block needs.
HWY_INLINE void scale_columns(const Run& run, double* HWY_RESTRICT columns) {
    for (std::size_t unit = 0; unit < run.units; ++unit) {
        const Vector high = all(run.high.mantissas[unit]);
        const double* low = run.low.mantissas + unit * block_columns;
#pragma GCC unroll 4
        for (std::size_t column = 0; column < block_columns; column += lanes) {
            store(hn::Mul(high, load(low + column)), columns + unit * block_columns + column);
        }
    }
}

/// Where nearly all the time goes: one multiply-add and one multiply for each term.
HWY_INLINE void tame_tile(const Block& block, std::size_t corner, std::size_t units, const double* middle,
                          const double* columns) {
    constexpr std::size_t tile_size = tile_rows * tile_vectors;
    const auto place = [corner](std::size_t i) {
        return corner + i / tile_vectors * block_columns + i % tile_vectors * lanes;
    };
    Vector products[tile_size];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < tile_size; ++i) products[i] = load(block.entries.mantissas + place(i));

    for (std::size_t unit = 0; unit < units; ++unit, middle += tile_rows, columns += block_columns) {
#pragma GCC unroll 16
        for (std::size_t i = 0; i < tile_size; ++i) {
            const Vector low = load(columns + i % tile_vectors * lanes);
            products[i] = hn::Mul(products[i], hn::MulAdd(all(middle[i / tile_vectors]), low, all(1)));
        }
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < tile_size; ++i) {
        store_entries(block, place(i), products[i], load(block.entries.exponents + place(i)));
    }
}

void tame(const Block& shared_block, const Run& run) {
    const Block block = shared_block;  // A copy, which the compiler knows that no store can change.
    alignas(64) double columns[longest_run * block_columns];
    scale_columns(run, columns);
    for (std::size_t row = 0; row < block.rows; row += tile_rows) {
        for (std::size_t column = 0; column < block_columns; column += tile_vectors * lanes) {
            tame_tile(block, row * block_columns + column, run.units, run.middle.mantissas + row * run.units,
                      columns + column);
        }
    }
}

void steep(const Block& shared_block, const Run& run) {
    const Block block = shared_block;
    for (std::size_t column = 0; column < block_columns; column += lanes) {
        Vector mantissas[longest_run];
        Vector exponents[longest_run];
        for (std::size_t unit = 0; unit < run.units; ++unit) {
            const std::size_t at = unit * block_columns + column;
            mantissas[unit] = hn::Mul(all(run.high.mantissas[unit]), load(run.low.mantissas + at));
            exponents[unit] = hn::Add(all(run.high.exponents[unit]), load(run.low.exponents + at));
        }
        for (std::size_t row = 0; row < block.rows; row += tile_rows) {
            const auto place = [&](std::size_t i) { return (row + i) * block_columns + column; };
            Vector products[tile_rows];
            Vector excess[tile_rows];
#pragma GCC unroll 4
            for (std::size_t i = 0; i < tile_rows; ++i) {
                products[i] = load(block.entries.mantissas + place(i));
                excess[i] = load(block.entries.exponents + place(i));
            }
            for (std::size_t unit = 0; unit < run.units; ++unit) {
#pragma GCC unroll 4
                for (std::size_t i = 0; i < tile_rows; ++i) {
                    const std::size_t at = row * run.units + unit * tile_rows + i;
                    const Vector exponent = hn::Add(all(run.middle.exponents[at]), exponents[unit]);
                    const Vector capped = hn::Min(exponent, all(steep_clamp));
                    excess[i] = hn::Add(excess[i], hn::Sub(exponent, capped));
                    const Vector low =
                        hn::Mul(mantissas[unit], power_of_two(hn::Max(capped, all(-steep_clamp))));
                    products[i] =
                        hn::Mul(products[i], hn::MulAdd(all(run.middle.mantissas[at]), low, all(1)));
                }
            }
#pragma GCC unroll 4
            for (std::size_t i = 0; i < tile_rows; ++i)
                store_entries(block, place(i), products[i], excess[i]);
        }
    }
}

/// Column by column, so that the order of summation does not depend on the length of a vector.
void sum(const Block& block, Scaled* result) {
    const std::size_t size = block.rows * block_columns;
    Vector largest = load(block.entries.exponents);
    for (std::size_t at = 0; at < size; at += lanes) {
        largest = hn::Max(largest, load(block.entries.exponents + at));
    }
    largest = hn::MaxOfLanes(doubles, largest);

    constexpr double negligible = -200;  // Entries further below the largest are raised to this, not lost.
    double columns[block_columns] = {};
    for (std::size_t at = 0; at < size; at += lanes) {
        const Vector gap = hn::Max(hn::Sub(load(block.entries.exponents + at), largest), all(negligible));
        double* column = columns + at % block_columns;
        store(hn::MulAdd(load(block.entries.mantissas + at), power_of_two(gap), load(column)), column);
    }
    double total = 0;
    for (const double column : columns) total += column;
    *result = Scaled(total, static_cast<std::int64_t>(hn::GetLane(largest)));
}

}  // namespace boltzcheck::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boltzcheck::kernel {

HWY_EXPORT(start);
HWY_EXPORT(tame);
HWY_EXPORT(steep);
HWY_EXPORT(sum);

void start_block(const Block& block, const Run& bias) { HWY_DYNAMIC_DISPATCH(start)(block, bias); }
void multiply_tame(const Block& block, const Run& run) { HWY_DYNAMIC_DISPATCH(tame)(block, run); }
void multiply_steep(const Block& block, const Run& run) { HWY_DYNAMIC_DISPATCH(steep)(block, run); }

Scaled sum_block(const Block& block) {
    Scaled result;
    HWY_DYNAMIC_DISPATCH(sum)(block, &result);
    return result;
}

std::vector<std::string> vector_targets() {
    std::vector<std::string> names;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
    return names;
}

void use_vector_target(const std::string& name) {
    hwy::SetSupportedTargetsForTest(0);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        if (name == hwy::TargetName(target)) hwy::SetSupportedTargetsForTest(target);
    }
}

}  // namespace boltzcheck::kernel
#endif
