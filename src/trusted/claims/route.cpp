#include "trusted/claims/route.hpp"

#include <functional>

#include "trusted/support/work.hpp"

namespace boltzcheck {
namespace {

bool has_boundary(Domain domain) { return domain == Domain::nonnegative || domain == Domain::distribution; }

/// A point of the domain, made from free numbers: positive ones, but for `real`. As those range, it covers
/// the face on which exactly the numbers named by the bits of `zeros` are 0.
Reals point_on_face(const Variable& variable, std::size_t zeros,
                    const std::function<Real(Signs)>& free_number) {
    Reals numbers;
    for (std::size_t i = 0; i < variable.count; ++i, zeros /= 2) {
        const Real number = zeros % 2 == 1
                                ? Real()
                                : free_number(variable.domain == Domain::real ? Signs::any : Signs::positive);
        numbers.push_back(variable.domain == Domain::fraction ? number / (1 + number) : number);
    }
    return is_distribution(variable.domain) ? normalized(std::move(numbers)) : numbers;
}

}  // namespace

std::optional<std::vector<std::size_t>> SymbolicRoute::elements(const Path& /*path*/,
                                                                std::size_t /*length*/) {
    return std::nullopt;
}

std::size_t SymbolicRoute::cases(const Variable& variable) {
    if (!has_boundary(variable.domain)) return 1;
    constexpr std::size_t most_numbers = 40;
    constexpr Work least_work_for_a_case = 100;
    if (variable.count > most_numbers || least_work_for_a_case << variable.count > work_left())
        throw OutOfWork();
    // The last face is all zeros, which is no distribution.
    return (std::size_t{1} << variable.count) - (variable.domain == Domain::distribution ? 1 : 0);
}

Reals SymbolicRoute::point(const Path& /*path*/, const Variable& variable, std::size_t index) {
    return point_on_face(variable, index, Real::symbol);
}

std::optional<std::vector<std::size_t>> GuidedRoute::elements(const Path& path, std::size_t length) {
    if (path.size() >= guide_.size() || guide_[path.size()].index >= length)
        return std::vector<std::size_t>{};
    return std::vector{guide_[path.size()].index};
}

Reals GuidedRoute::point(const Path& path, const Variable& variable, std::size_t /*index*/) {
    const std::size_t face = path.size() < guide_.size() ? guide_[path.size()].index : 0;
    std::size_t state = attempt_ * (path.size() + 1);
    return point_on_face(variable, face, [&](Signs range) {
        state += attempt_ * attempt_;
        const Rational size = Rational(1 + state % 7) / (1 + state % 5);
        return Real(range == Signs::any && state % 2 == 1 ? -size : size);
    });
}

bool is_distribution(Domain domain) {
    return domain == Domain::distribution || domain == Domain::positive_distribution;
}

Truth in_domain(const Variable& variable, const Reals& numbers) {
    const Domain domain = variable.domain;
    const Signs allowed = domain == Domain::real ? Signs::any
                          : has_boundary(domain) ? Signs::nonnegative
                                                 : Signs::positive;
    Truth inside = truth(numbers.size() == variable.count);
    Real total;
    for (const Real& number : numbers) {
        inside = both(inside, is(sign(number, allowed), allowed));
        if (domain == Domain::fraction) inside = both(inside, less(number, 1));
        total += number;
    }
    return is_distribution(domain) ? both(inside, equal(total, 1)) : inside;
}

Reals normalized(Reals weights) {
    Real total;
    for (const Real& weight : weights) total += weight;
    const Real scale = inverse(total);
    for (Real& weight : weights) weight *= scale;
    return weights;
}

}  // namespace boltzcheck
