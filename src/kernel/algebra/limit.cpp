// Limits by multiseries. This file asks the questions: the sign of a germ, its leading term, its limit. A
// long product is never multiplied out: each step keeps a few terms, and more only if those turn out to
// cancel.

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/support/error.hpp"
#include "kernel/algebra/calculus.hpp"
#include "kernel/algebra/germ.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

/// The answer that `ask` gives to the shortest series that is long enough, or else nothing.
template <class Ask>
auto ask_series(const Germ& f, const Ask& ask) -> decltype(ask(Series())) {
    for (std::size_t length = 1; length <= tuning::longest_series; length *= 2) {
        if (auto answer = ask(f.series(length))) return answer;
        if (length == tuning::length_before_zero_test) f.test_for_zero();
    }
    return std::nullopt;
}

template <class Answer>
Answer required(std::optional<Answer> answer) {
    if (answer) return std::move(*answer);
    throw Unknown("a limit is not settled by the first " + std::to_string(tuning::longest_series) +
                  " terms of a series, nor were they all shown to cancel");
}

Truth is_zero(const Real& a) { return is(sign(a, Signs::zero), Signs::zero); }

/// The terms of a germ down to the first whose coefficient is not 0, which is then shown never to be 0.
struct Head {
    std::vector<Term> terms;  ///< None if the germ is 0.
    bool has_tail = false;
};

Head head_of(const Germ& f) {
    return required(ask_series(f, [](Series rest) -> std::optional<Head> {
        std::vector<Term> terms;
        while (!rest.empty()) {
            const std::optional<Term> highest = rest.take_highest();
            if (!highest) throw Unknown("in a limit, two rates have no known order");
            terms.push_back({highest->exponent, highest->coefficient});
            const Truth absent = is_zero(highest->coefficient);
            if (absent == Truth::no) return Head{std::move(terms), highest->cut || !rest.empty()};
            if (absent == Truth::unknown) throw Unknown("in a limit, a leading coefficient may be zero");
            if (highest->cut) return std::nullopt;
        }
        return Head{};
    }));
}

Real log_of(const Scale& scale) { return term_of(scale.unit, scale.basis.growth_of_log(scale).front()); }

/// exp(c t^e), for e > 0. If the exponent is asymptotic to a multiple a of the log of a scale s, that is s^a
/// times the exp of what is left, which grows more slowly. Otherwise the exponent gives a new scale.
Real exp_of_large(Real coefficient, const ScalePower& power) {
    Basis& basis = power.scale->basis;
    const bool is_home = basis.is_home();
    const Basis::AtHome at_home(basis);
    Real result = 1;
    while (!coefficient.is_plain_zero()) {
        Growth growth{power};
        Real multiple = coefficient;
        while (const Germ* slower = germ_of(multiple, basis.level())) {
            const Head head = head_of(*slower);
            if (head.terms.empty()) return result;
            growth.push_back({&slower->scale, head.terms.back().exponent});
            multiple = head.terms.back().coefficient;
        }
        const bool is_monomial = growth.size() == 1;
        if (const Scale* known = basis.find(growth)) {
            result *= term_of(1, {known, multiple});
            coefficient -= multiple * known->unit;
            continue;
        }
        // A scale lasts, so it must not hold what exists only within an `and`. That `and` then takes cases.
        if (!is_home && !(is_monomial && power.exponent.is_constant()))
            throw OpenSign("a limit needs a new scale", OpenSign::Need::branch, 0, Signs::zero);
        const Scale& added = basis.add(std::move(growth), is_monomial ? 1 : coefficient / multiple);
        return result * term_of(1, {&added, multiple});
    }
    return result;
}

Real limit_of(const Real& a, int level) {
    const Germ* f = germ_of(a, level);
    if (f == nullptr) return a;
    const Real constant_term = required(ask_series(*f, [](const Series& series) -> std::optional<Real> {
        const Series::Parts parts = series.split_at(0);
        Series large;
        for (const Term& term : parts.above.terms()) {
            if (term.cut || is_zero(term.coefficient) != Truth::yes) large.add(term);
        }
        while (!large.empty()) {
            const std::optional<Term> highest = large.take_highest();
            const Truth absent = highest ? is_zero(highest->coefficient) : Truth::unknown;
            if (absent == Truth::no && std::is_gt(proved_order(highest->exponent, 0)))
                throw Undefined("a limit diverges");
            if (absent != Truth::yes) throw Unknown("a limit was not shown to converge");
            if (highest->cut) return std::nullopt;
        }
        return parts.at.coefficient;
    }));
    return limit_of(constant_term, level);
}

}  // namespace

/// With the leading term c t^e, 1/f is t^-e / c times 1 / (1 + u).
Real Germ::inverse() const {
    Head head = head_of(*this);
    if (head.terms.empty()) throw Undefined("division by zero");
    const Term factor{-head.terms.back().exponent, boltzcheck::inverse(head.terms.back().coefficient)};
    const Real leading = term_of(factor.coefficient, {&scale, factor.exponent});
    return head.has_tail ? leading * of_tail(Analytic::reciprocal, *this, std::move(head.terms), factor)
                         : leading;
}

/// With the leading term c t^e, log f is log c + e log t + log(1 + u).
Real Germ::log() const {
    Head head = head_of(*this);
    if (head.terms.empty()) throw Undefined("the log of a number that is not positive");
    const Term lead = head.terms.back();
    Real result = boltzcheck::log(lead.coefficient);
    if (!lead.exponent.is_plain_zero()) result += lead.exponent * log_of(scale);
    if (!head.has_tail) return result;
    const Term factor{-lead.exponent, boltzcheck::inverse(lead.coefficient)};
    return result + of_tail(Analytic::log, *this, std::move(head.terms), factor);
}

/// The product of the exps of its large terms, of its constant term, and of the rest, which vanishes.
Real Germ::exp() const {
    const Series::Parts parts = required(ask_series(*this, [](const Series& series) {
        Series::Parts split = series.split_at(0);
        if (!split.all_placed) throw Unknown("in a limit, it is not known whether an exponent grows");
        return split.above.is_cut() ? std::nullopt : std::optional(std::move(split));
    }));
    Real result = boltzcheck::exp(parts.at.coefficient);
    std::vector<Term> head(parts.above.terms().begin(), parts.above.terms().end());
    for (const Term& term : head) result *= exp_of_large(term.coefficient, {&scale, term.exponent});
    if (parts.below.empty() && !parts.at.cut) return result;
    head.push_back({0, parts.at.coefficient});
    return result * of_tail(Analytic::exp, *this, std::move(head), {0, 1});
}

Signs Germ::sign() const {
    const auto ask = [](Series rest) -> std::optional<Signs> {
        Signs so_far{};
        while (!rest.empty()) {
            const std::optional<Term> highest = rest.take_highest();
            if (!highest) return so_far | shared_sign(std::move(rest));
            const Signs signs = boltzcheck::sign(highest->coefficient);
            so_far = so_far | (signs & Signs::nonzero);
            if (!may_be(signs, Signs::zero)) return so_far;
            if (highest->cut) return so_far == Signs::nonzero ? std::optional(Signs::any) : std::nullopt;
        }
        return so_far | Signs::zero;
    };
    // `max` and `or` may do without the answer.
    return ask_series(*this, ask).value_or(Signs::any);
}

Reals limit_at_infinity(const RealFunction& f) {
    std::size_t length = 1;
    return limit_at_infinity(f, length);
}

Reals limit_at_infinity(const RealFunction& f, std::size_t& length) {
    // Summaries grow as long as series do before a zero test, which needs all that was done.
    for (std::size_t next = length;; next *= 2) {
        const bool summarises = next <= tuning::length_before_zero_test;
        if (summarises) length = next;
        Basis basis(summarises ? std::optional(next) : std::nullopt);
        try {
            Reals values = f(term_of(1, {&basis.variable(), 1}));
            for (Real& value : values) value = limit_of(value, basis.level());
            return values;
        } catch (const Forgotten& shortfall) {
            if (shortfall.level != basis.level()) throw;
        }
    }
}

}  // namespace boltzcheck
