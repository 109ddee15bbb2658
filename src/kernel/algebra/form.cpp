#include "kernel/algebra/form.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <string>
#include <utility>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/context.hpp"
#include "kernel/algebra/denominators.hpp"
#include "kernel/algebra/polynomial.hpp"

namespace boltzcheck {
namespace {

constexpr int max_generator_depth = 32;

template <class Entry>
std::strong_ordering compare_entries(const HeldVector<Entry>& a, const HeldVector<Entry>& b) {
    return std::lexicographical_compare_three_way(
        a.begin(), a.end(), b.begin(), b.end(), [](const Entry& x, const Entry& y) {
            const auto order = compare(*x.base, *y.base);
            return std::is_neq(order) ? order : x.exponent <=> y.exponent;
        });
}

/// Combines the exponents of two sorted products, base by base. An absent base has exponent 0.
template <class Entry, class Combine>
HeldVector<Entry> merge(const HeldVector<Entry>& a, const HeldVector<Entry>& b, const Combine& combine) {
    charge(1 + a.size() + b.size());
    HeldVector<Entry> result;
    result.reserve(a.size() + b.size());
    auto x = a.begin();
    auto y = b.begin();
    while (x != a.end() || y != b.end()) {
        const auto order = y == b.end()   ? std::strong_ordering::less
                           : x == a.end() ? std::strong_ordering::greater
                                          : compare(*x->base, *y->base);
        const bool in_a = std::is_lteq(order);
        const bool in_b = std::is_gteq(order);
        Rational exponent = combine(in_a ? x->exponent : Rational(), in_b ? y->exponent : Rational());
        if (!exponent.is_zero()) result.push_back({in_a ? x->base : y->base, std::move(exponent)});
        if (in_a) ++x;
        if (in_b) ++y;
    }
    // Long products in a large table are most of what a proof holds.
    constexpr std::size_t most_spare = 4;
    if (result.capacity() > result.size() + most_spare) result.shrink_to_fit();
    return result;
}

template <class Combine>
Form merge(Rational coefficient, const Form& a, const Form& b, const Combine& combine) {
    return {std::move(coefficient), merge(a.monomial, b.monomial, combine),
            merge(a.factors, b.factors, combine)};
}

/// Combines neighbours again and again, so that operands stay of like size.
template <class Combine>
Form fold_evenly(std::vector<Form> forms, const Combine& combine) {
    for (std::size_t step = 1; step < forms.size(); step *= 2) {
        for (std::size_t i = 0; i + step < forms.size(); i += 2 * step) {
            forms[i] = combine(std::move(forms[i]), std::move(forms[i + step]));
        }
    }
    return std::move(forms.front());
}

/// The polynomials of the denominator, with their negative exponents.
Form denominator_of(const Form& form) {
    Form result{1};
    std::copy_if(form.factors.begin(), form.factors.end(), std::back_inserter(result.factors),
                 [](const Factor& factor) { return factor.exponent.sign() < 0; });
    return result;
}

/// Takes out what all the forms share, which puts them over one denominator, and multiplies out the rest.
Form sum_at_once(std::vector<Form> forms) {
    std::erase_if(forms, [](const Form& form) { return form.coefficient.is_zero(); });
    if (forms.size() <= 1) return forms.empty() ? Form{0} : std::move(forms.front());

    const Form common = common_factor(forms);
    for (Form& form : forms) {
        form = merge(form.coefficient / common.coefficient, form, common,
                     [](const Rational& x, const Rational& y) { return x - y; });
    }
    if (std::all_of(forms.begin(), forms.end(), [](const Form& form) { return form.is_rational(); })) {
        Rational total;
        for (const Form& form : forms) total += form.coefficient;
        return Form{total} * common;
    }
    return expand(forms, common.factors) * common;
}

}  // namespace

Form new_symbol(std::string name, Range range) {
    // Only the order of serials matters, and within a thread that is the order of creation.
    static std::atomic<std::uint64_t> next_serial;
    const Signs signs = range.signs;
    return form_of(make_held<Generator>(Generator{.kind = Generator::Kind::symbol,
                                                  .serial = ++next_serial,
                                                  .name = std::move(name),
                                                  .range = std::move(range),
                                                  .signs = signs}));
}

GeneratorPtr make_generator(Generator::Kind kind, Form argument) {
    charge(4);
    Generator result{.kind = kind, .constant = true, .kinked = kind == Generator::Kind::magnitude};
    for (const GeneratorPtr& inner : generators_of(argument)) {
        result.constant = result.constant && inner->constant;
        result.kinked = result.kinked || inner->kinked;
        result.depth = std::max(result.depth, inner->depth + 1);
    }
    if (result.depth > max_generator_depth) {
        throw LimitReached("exp, log and abs nest beyond the limit of " +
                           std::to_string(max_generator_depth));
    }
    result.argument = std::move(argument);
    return make_held<Generator>(std::move(result));
}

const Generator* sole_generator(const Form& form) {
    const bool sole =
        form.factors.empty() && form.monomial.size() == 1 && form.monomial.front().exponent == 1;
    return sole ? form.monomial.front().base.get() : nullptr;
}

std::vector<GeneratorPtr> generators_of(const Form& form) {
    std::vector<GeneratorPtr> result;
    for (const Power& power : form.monomial) result.push_back(power.base);
    for (const Factor& factor : form.factors) {
        for (const Power& variable : factor.base->variables()) result.push_back(variable.base);
    }
    charge(1 + result.size() / 2);
    return result;
}

std::strong_ordering compare(const Generator& a, const Generator& b) {
    if (&a == &b) return std::strong_ordering::equal;
    if (a.kind != b.kind) return a.kind <=> b.kind;
    if (a.kind == Generator::Kind::symbol) return a.serial <=> b.serial;
    if (a.depth > 1) charge(1);  // Equal generators that were built apart can take long to compare.
    return compare(a.argument, b.argument);
}

std::strong_ordering compare(const Monomial& a, const Monomial& b) { return compare_entries(a, b); }

std::strong_ordering compare(const Form& a, const Form& b) {
    if (a.coefficient != b.coefficient) return a.coefficient <=> b.coefficient;
    const auto order = compare(a.monomial, b.monomial);
    return std::is_neq(order) ? order : compare_entries(a.factors, b.factors);
}

Form operator*(const Form& a, const Form& b) {
    if (a.coefficient.is_zero() || b.coefficient.is_zero()) return {0};
    return merge(a.coefficient * b.coefficient, a, b,
                 [](const Rational& x, const Rational& y) { return x + y; });
}

Form pow(const Form& base, const Rational& exponent) {
    const auto small = exponent.to_integer();
    if (!small) throw LimitReached("an exponent passes the limit of 62 bits");
    return merge(pow(base.coefficient, *small), base, Form{},
                 [&](const Rational& x, const Rational& /*absent*/) { return x * exponent; });
}

Form product(std::vector<Form> forms) {
    if (forms.empty()) return {1};
    return fold_evenly(std::move(forms), [](const Form& a, const Form& b) { return a * b; });
}

Form common_factor(const std::vector<Form>& forms) {
    return fold_evenly(forms, [](const Form& a, const Form& b) {
        return merge(gcd(a.coefficient, b.coefficient), a, b,
                     [](const Rational& x, const Rational& y) { return std::min(x, y); });
    });
}

std::vector<Form> sums_by_denominator(std::vector<Form> forms) {
    std::map<Form, std::vector<Form>, StructuralOrder> by_denominator;
    for (Form& form : forms) by_denominator[denominator_of(form)].push_back(std::move(form));
    forms.clear();
    for (auto& [denominator, group] : by_denominator) {
        if (forms.emplace_back(sum_at_once(std::move(group))).coefficient.is_zero()) forms.pop_back();
    }
    return forms;
}

Form sum(std::vector<Form> forms) {
    const Denominators way = context().denominators;
    if (way == Denominators::as_atoms) return sum_with_atoms(std::move(forms));
    // Fractions over one denominator often add up to something simple, so they go first.
    if (forms.size() > 2) forms = sums_by_denominator(std::move(forms));
    if (way == Denominators::common_if_few && has_many_denominators(forms)) throw ManyDenominators();
    if (forms.size() <= 2) return sum_at_once(std::move(forms));
    return fold_evenly(std::move(forms),
                       [](Form a, Form b) { return sum_at_once({std::move(a), std::move(b)}); });
}

std::vector<Form> terms_of(const Form& form) {
    Form numerator{1};
    Form outside{form.coefficient, form.monomial};
    for (const Factor& factor : form.factors) {
        (factor.exponent.sign() > 0 ? numerator : outside).factors.push_back(factor);
    }
    if (numerator.factors.empty()) return {form};
    if (numerator.factors.size() > 1 || numerator.factors.front().exponent != 1)
        numerator = expand({numerator});

    // A product of primitive polynomials is one primitive polynomial.
    std::vector<Form> terms = numerator.factors.front().base->terms();
    for (Form& term : terms) term = term * outside;
    return terms;
}

}  // namespace boltzcheck
