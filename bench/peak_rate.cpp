// Prints the best vector instruction set, and the most multiplications of doubles that one core does in a
// second with it, on values that never leave their registers.

#include <algorithm>
#include <chrono>
#include <cstdio>

#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "peak_rate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Returns how many multiplications it did. Twelve chains hide the latency of each.
double multiply(double factor, volatile double* result) {
    constexpr int chains = 12;
    constexpr int rounds = 4'000'000;
    const hn::ScalableTag<double> doubles;
    hn::Vec<decltype(doubles)> products[chains];
#pragma GCC unroll 12
    for (int i = 0; i < chains; ++i) products[i] = hn::Set(doubles, 1 + i / 16.0);
    for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
        for (auto& product : products) product = hn::Mul(product, hn::Set(doubles, factor));
    }
    auto sum = hn::Zero(doubles);
#pragma GCC unroll 12
    for (const auto& product : products) sum = hn::Add(sum, product);
    *result = hn::GetLane(hn::SumOfLanes(doubles, sum));
    return static_cast<double>(hn::Lanes(doubles)) * chains * rounds;
}

const char* target() { return hwy::TargetName(HWY_TARGET); }

}  // namespace bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bench {
HWY_EXPORT(multiply);
HWY_EXPORT(target);

void print_peak() {
    double best = 0;
    volatile double opaque = 1.000000001;
    volatile double result = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const auto start = std::chrono::steady_clock::now();
        const double count = HWY_DYNAMIC_DISPATCH(multiply)(opaque, &result);
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        best = std::max(best, count / elapsed.count());
    }
    std::printf("%s %g\n", HWY_DYNAMIC_DISPATCH(target)(), best);
}
}  // namespace bench

int main() { bench::print_peak(); }
#endif
