// log Z in Arb's ball arithmetic, in the product form that boltzcheck uses: 1 + high[j] * low[j] for each
// unit j, from tables, with no exponential in the loop.
//
// Reads the number of bits in a state, of units on the other side, and of states to sum over; then the
// units' biases, and for each bit its weights and its own bias. Prints the seconds spent in the loop, and
// the log of the sum.

#include <chrono>
#include <cstddef>
#include <iostream>
#include <vector>

// Arb is part of FLINT 3, and a library of its own before that. Linters run without it.
#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#elif __has_include(<arb.h>)
#include <arb.h>
#endif

#ifdef ARB_H
namespace {

constexpr slong precision = 64;  // One limb: Arb's fastest.
constexpr slong low_bits = 5;

/// `size` numbers that last to the end of the process.
arb_ptr ones(slong size) {
    arb_ptr row = _arb_vec_init(size);
    for (slong j = 0; j < size; ++j) arb_one(row + j);
    return row;
}

arb_ptr read_exponentials(slong count, slong size) {
    arb_ptr row = ones(size);
    for (slong j = 0; j < count; ++j) {
        double parameter = 0;
        std::cin >> parameter;
        arb_set_d(row + j, parameter);
        arb_exp(row + j, row + j, precision);
    }
    return row;
}

/// Multiplies `row` by the factors of the bits that are on in `state`.
void apply(arb_ptr row, slong size, const std::vector<arb_ptr>& factors, slong state) {
    for (auto factor = factors.rbegin(); state > 0; ++factor, state /= 2) {
        if (state % 2 == 0) continue;
        for (slong j = 0; j < size; ++j) arb_mul(row + j, row + j, *factor + j, precision);
    }
}

}  // namespace

int main() {
    slong bits = 0;
    slong units = 0;
    slong states = 0;
    std::cin >> bits >> units >> states;
    const slong size = units + 1;
    arb_ptr biases = read_exponentials(units, size);
    std::vector<arb_ptr> factors(static_cast<std::size_t>(bits));
    for (arb_ptr& row : factors) row = read_exponentials(size, size);
    std::vector<arb_ptr> lows;
    for (slong state = 0; state < 1 << low_bits; ++state)
        apply(lows.emplace_back(ones(size)), size, factors, state);

    arb_ptr high = ones(size);
    arb_ptr product = ones(1);
    arb_ptr factor = ones(1);
    arb_srcptr one = ones(1);
    arb_ptr sum = _arb_vec_init(1);
    const auto start = std::chrono::steady_clock::now();
    for (slong state = 0; state < states; state += 1 << low_bits) {
        _arb_vec_set(high, biases, size);
        apply(high, size, factors, state);
        for (arb_srcptr low : lows) {
            arb_mul(product, high + units, low + units, precision);
            for (slong j = 0; j < units; ++j) {
                arb_fma(factor, high + j, low + j, one, precision);
                arb_mul(product, product, factor, precision);
            }
            arb_add(sum, sum, product, precision);
        }
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    arb_log(sum, sum, precision);
    std::cout.precision(17);
    std::cout << elapsed.count() << ' ' << arf_get_d(arb_midref(sum), ARF_RND_NEAR) << '\n';
}
#endif
