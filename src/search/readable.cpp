#include "search/readable.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "trusted/algebra/node.hpp"
#include "trusted/algebra/polynomial.hpp"
#include "trusted/algebra/text.hpp"
#include "trusted/support/text.hpp"
#include "trusted/support/work.hpp"

namespace boltzcheck {
namespace {

using Coefficients = std::map<Monomial, Rational, StructuralOrder>;
using Simplex = std::set<GeneratorPtr, StructuralOrder>;

/// The distributions of which every entry stands in some term.
std::vector<Simplex> whole_simplices(const Coefficients& terms) {
    std::vector<Simplex> found;
    const auto range_of = [](const Simplex& entries) { return (*entries.begin())->range.simplex; };
    for (const auto& [monomial, coefficient] : terms) {
        for (const auto& [base, exponent] : monomial) {
            if (!base->range.simplex) continue;
            const auto known = std::ranges::find(found, base->range.simplex, range_of);
            (known != found.end() ? *known : found.emplace_back()).insert(base);
        }
    }
    std::erase_if(found, [&](const Simplex& entries) { return entries.size() != *range_of(entries); });
    return found;
}

/// If `factor` times each entry is a term, all of one sign, it gathers the most that they share into one.
bool gather(Coefficients& terms, const Form& factor, const Simplex& entries) {
    std::vector<Coefficients::iterator> parts;
    for (const GeneratorPtr& entry : entries) {
        charge(4);
        parts.push_back(terms.find((factor * form_of(entry)).monomial));
        if (parts.back() == terms.end() || parts.back()->second.sign() != parts.front()->second.sign())
            return false;
    }
    const Rational shared = std::ranges::min(parts, {}, [](auto part) { return abs(part->second); })->second;
    for (const auto part : parts) {
        if ((part->second -= shared).is_zero()) terms.erase(part);
    }
    if ((terms[factor.monomial] += shared).is_zero()) terms.erase(factor.monomial);
    return true;
}

/// Each step trades a term for one of lower degree, so this ends.
void gather_all(Coefficients& terms, const Simplex& entries) {
    const GeneratorPtr& first = *entries.begin();
    const auto is_first = [&](const Power& power) { return power.base == first && power.exponent >= 1; };
    for (bool changed = true; changed;) {
        changed = false;
        for (const auto& [monomial, coefficient] : Coefficients(terms)) {
            if (std::ranges::any_of(monomial, is_first) &&
                gather(terms, Form{1, monomial} * Form{1, {{first, -1}}}, entries))
                changed = true;
        }
    }
}

/// The same with one divisor cancelled that stands both above and below the bar, if one is found.
std::optional<Form> cancelled_once(const Form& form) {
    for (const auto& [above, up] : form.factors) {
        for (const auto& [below, down] : form.factors) {
            if (up.sign() < 0 || down.sign() > 0) continue;
            const Form common = common_divisor(*above, *below);
            if (common.factors.empty()) continue;
            const std::optional<Form> numerator = quotient(*above, *common.factors.front().base);
            const std::optional<Form> denominator = quotient(*below, *common.factors.front().base);
            if (numerator && denominator)
                return product(
                    {form, pow(form_of(above), -1), form_of(below), *numerator, pow(*denominator, -1)});
        }
    }
    return std::nullopt;
}

class Tidier {
public:
    explicit Tidier(const Facts& facts) : facts_(facts) {}

    Form of(const Form& form) {
        charge(4);
        Form result{form.coefficient};
        for (const auto& [base, exponent] : form.monomial) {
            const GeneratorPtr tidy = of(base);
            if (!tidy) return Form{0};
            result = result * Form{1, {{tidy, exponent}}};
        }
        for (const auto& [base, exponent] : form.factors) result = result * pow(of(*base), exponent);
        return result;
    }

private:
    Form of(const Polynomial& polynomial) {
        Coefficients terms;
        for (const Form& term : polynomial.terms()) {
            const Form tidy = of(term);
            if ((terms[tidy.monomial] += tidy.coefficient).is_zero()) terms.erase(tidy.monomial);
        }
        for (const Simplex& entries : whole_simplices(terms)) gather_all(terms, entries);
        std::vector<Form> summands;
        for (const auto& [monomial, coefficient] : terms) summands.push_back({coefficient, monomial});
        return sum(std::move(summands));
    }

    /// Null for the log of 1.
    GeneratorPtr of(const GeneratorPtr& generator) {
        using Kind = Generator::Kind;
        if (generator->kind == Kind::symbol || generator->kind == Kind::indicator) return generator;
        if (generator->kind == Kind::filled) {
            const GeneratorPtr mass = mass_of(generator);
            return facts_.sign(form_of(mass)) == Signs::positive ? mass : generator;
        }
        if (const auto known = tidied_.find(generator); known != tidied_.end()) return known->second;
        const Form argument = of(generator->argument);
        const bool vanishes =
            generator->kind == Kind::logarithm && argument.is_rational() && argument.coefficient == 1;
        return tidied_[generator] = vanishes ? nullptr : make_generator(generator->kind, argument);
    }

    const Facts& facts_;
    std::map<GeneratorPtr, GeneratorPtr, StructuralOrder> tidied_;
};

std::string comparison_text(const Atom& atom, const Facts& facts, std::size_t longest) {
    const Form form = readable(simplified_form(atom.value), facts);
    std::vector<Form> left;
    std::vector<Form> right;
    const bool is_sum =
        form.monomial.empty() && form.factors.size() == 1 && form.factors.front().exponent == 1;
    for (const Form& term : is_sum ? terms_of(form) : std::vector{form}) {
        if (term.coefficient.sign() > 0) {
            left.push_back(term);
        } else {
            right.push_back(Form{-1} * term);
        }
    }
    const Form minuend = sum(std::move(left));
    const Form subtrahend = sum(std::move(right));
    // "x > 1" reads better than "1 < x".
    if (minuend.is_rational())
        return text_of(subtrahend, longest) + " " + relation_of(Signs::negative * atom.signs) + " " +
               text_of(minuend, longest);
    return text_of(minuend, longest) + " " + relation_of(atom.signs) + " " + text_of(subtrahend, longest);
}

}  // namespace

Form readable(const Form& form, const Facts& facts) {
    Form lowest = form;
    while (std::optional<Form> lower = cancelled_once(lowest)) lowest = std::move(*lower);
    return Tidier(facts).of(lowest);
}

std::string readable_text(const Prop& prop, const Facts& facts, std::size_t longest) {
    if (prop.kind() == Prop::Kind::truth) return to_string(prop, longest);
    std::string text = prop.kind() == Prop::Kind::atom ? comparison_text(prop.atom(), facts, longest) : "";
    for (const Prop& part : prop.parts()) {
        if (text.size() > longest) break;
        if (!text.empty()) text += prop.kind() == Prop::Kind::all ? " and " : " or ";
        const std::string inner = readable_text(part, facts, longest);
        text += part.kind() == Prop::Kind::any ? "(" + inner + ")" : inner;
    }
    return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

}  // namespace boltzcheck
