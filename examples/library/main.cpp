// Checks a claim, and certifies the log Z of a small RBM or of the model file named as an argument.
#include <boltzcheck/claims.hpp>
#include <boltzcheck/log_z.hpp>
#include <iostream>

namespace api = boltzcheck::api;

constexpr const char* claims = R"(
claim normalised "An RBM's marginal sums to 1" {
    param n in 1..2
    forall W: real[1][n]
    forall b: real[n]
    forall c: real[1]
    show sum(marginal(rbm(W, b, c))) == 1
}
)";

int main(int argc, char** argv) try {
    bool ok = true;
    for (const api::Result& result : api::verify_text(claims)) {
        std::cout << result.claim << " at n = " << result.parameters.at("n") << ": "
                  << (result.verdict == api::Verdict::proved ? "proved" : result.detail) << '\n';
        ok = ok && result.ok;
    }

    // One hidden unit and two visible ones.
    const api::Bounds log_z = argc > 1 ? api::log_z_of_file(argv[1]) : api::log_z({0.5, -1}, {0, 0.25}, {2});
    // Printing rounds to the nearest digit, so show an estimate. Compute with the bounds themselves.
    std::cout << "log Z is about " << (log_z.lo + log_z.hi) / 2 << '\n';
    return ok ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
