#include "kernel/algebra/abridged.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/form_sign.hpp"
#include "kernel/algebra/masses.hpp"
#include "kernel/algebra/polynomial.hpp"
#include "kernel/algebra/substitution.hpp"
#include "kernel/algebra/transcendental.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

constexpr std::size_t max_height = 10'000;

/// The power of its latest opaque symbol. Null if it has none.
const Power* latest_opaque(const Form& form) {
    const auto found = std::find_if(form.monomial.rbegin(), form.monomial.rend(),
                                    [](const Power& power) { return power.base->opaque != nullptr; });
    return found == form.monomial.rend() ? nullptr : &*found;
}

/// The serial of that symbol, or 0.
std::uint64_t age_of(const Form& form) {
    const Power* latest = latest_opaque(form);
    return latest != nullptr ? latest->base->serial : 0;
}

/// The same for a form and its negative.
std::uint64_t key_of(const Fingerprint& print) {
    return std::min(print.values.front(), (-print).values.front());
}

/// It keeps the form alive, and so known. Otherwise a later sum that equals it would get a symbol of its own.
FormPtr negative_of(const FormPtr& form) {
    const auto both = make_held<std::pair<FormPtr, Form>>(form, Form{-1} * *form);
    return {both, &both->second};
}

/// A sum whose like terms are collected, and filed by their latest opaque symbols.
class SparseSum {
public:
    explicit SparseSum(std::vector<Form> terms = {}) {
        for (Form& term : terms) add(std::move(term));
    }

    void add(Form term) {
        if (term.coefficient.is_zero()) return;
        charge(10 + 2 * (term.monomial.size() + term.factors.size()));
        term = with_monomial_merged(std::move(term));
        const Rational coefficient = std::exchange(term.coefficient, 1);
        const auto file = files_.try_emplace(age_of(term)).first;
        const auto entry = file->second.try_emplace(std::move(term)).first;
        entry->second += coefficient;
        if (entry->second.is_zero()) file->second.erase(entry);
        if (file->second.empty()) files_.erase(file);
    }

    [[nodiscard]] bool has_opaque_symbol() const { return !files_.empty() && files_.rbegin()->first > 0; }

    /// Removes the terms that hold the latest symbol.
    [[nodiscard]] std::vector<Form> take_latest() {
        std::vector<Form> terms;
        move_last_file(terms);
        return terms;
    }

    [[nodiscard]] std::vector<Form> take_all() {
        std::vector<Form> terms;
        while (!files_.empty()) move_last_file(terms);
        return terms;
    }

private:
    void move_last_file(std::vector<Form>& terms) {
        auto file = std::move(files_.extract(std::prev(files_.end())).mapped());
        while (!file.empty()) {
            auto entry = file.extract(file.begin());
            terms.emplace_back(std::move(entry.key())).coefficient = entry.mapped();
        }
    }

    std::map<std::uint64_t, std::map<Form, Rational, StructuralOrder>> files_;
};

bool have_few_variables(const std::vector<Form>& terms) {
    std::set<GeneratorPtr, StructuralOrder> variables;
    return std::ranges::all_of(terms, [&](const Form& term) {
        for (GeneratorPtr& generator : generators_of(term)) variables.insert(std::move(generator));
        return variables.size() <= tuning::few_variables && !is_abridged(term);
    });
}

bool is_short_when_multiplied_out(const std::vector<Form>& terms) {
    if (static_cast<double>(terms.size()) > tuning::most_terms_to_multiply_out ||
        std::ranges::any_of(terms, is_abridged))
        return false;
    const Form cancelled = pow(common_factor(terms), -1);
    double length = 0;
    for (const Form& term : terms) {
        double product = 1;
        for (const auto& [base, exponent] : (term * cancelled).factors) {
            for (Rational k = 0; k < exponent && product <= tuning::most_terms_to_multiply_out; k += 1)
                product *= static_cast<double>(base->size());
        }
        length += product;
    }
    return length <= tuning::most_terms_to_multiply_out;
}

/// Each term as one of the `known` forms, or else as a new one.
HeldVector<FormPtr> shared(std::vector<Form> terms, std::vector<FormPtr> known) {
    const auto form = [](const FormPtr& each) -> const Form& { return *each; };
    std::ranges::sort(known, StructuralOrder(), form);
    HeldVector<FormPtr> result;
    result.reserve(terms.size());
    for (Form& term : terms) {
        const auto same = std::ranges::lower_bound(known, term, StructuralOrder(), form);
        const bool is_known = same != known.end() && std::is_eq(compare(**same, term));
        result.push_back(is_known ? *same : make_held<Form>(std::move(term)));
    }
    return result;
}

Form opaque_symbol(std::vector<Form> terms, std::vector<FormPtr> known, PolynomialPtr whole = nullptr) {
    std::size_t height = 0;
    for (const Form& term : terms) {
        for (const Power& power : term.monomial)
            height = std::max(height, power.base->opaque ? power.base->opaque->height + 1 : 0);
    }
    if (height > max_height) throw LimitReached("sums nest too deeply");
    Form symbol = new_symbol("(a sum)", {});
    const Generator& generator = *symbol.monomial.front().base;
    generator.signs = sign_of_sum(terms);
    generator.opaque =
        make_held<OpaqueSum>(OpaqueSum{shared(std::move(terms), std::move(known)), height, std::move(whole)});
    return symbol;
}

/// For terms without opaque symbols. Those that agree in all but their exponentials are added first: most
/// such groups come to 0, and so never meet each other's denominators.
bool cancel_when_multiplied_out(const std::vector<Form>& terms) {
    SparseSum singles;
    for (const Form& term : terms) {
        for (Form& single : terms_of(term)) singles.add(std::move(single));
    }
    std::map<Monomial, std::vector<Form>, StructuralOrder> groups;
    for (Form& single : singles.take_all()) {
        Monomial others = single.monomial;
        std::erase_if(others, [](const Power& x) { return x.base->kind == Generator::Kind::exponential; });
        groups[std::move(others)].push_back(std::move(single));
    }
    std::vector<Form> rest;
    for (const auto& [others, group] : groups) {
        if (!agree(fingerprint(group), {}) || !sum(group).coefficient.is_zero())
            rest.insert(rest.end(), group.begin(), group.end());
    }
    return with_masses_merged(sum(std::move(rest))).coefficient.is_zero();
}

}  // namespace

bool is_abridged(const Form& form) { return latest_opaque(form) != nullptr; }

Form written_out(const Form& abridged) {
    std::map<GeneratorPtr, Form> sums;
    const Replacement replacement = [&](const GeneratorPtr& symbol) -> std::optional<Form> {
        if (!symbol->opaque) return std::nullopt;
        if (symbol->opaque->whole) return form_of(symbol->opaque->whole);
        if (const auto known = sums.find(symbol); known != sums.end()) return known->second;
        std::vector<Form> terms;
        for (const FormPtr& term : symbol->opaque->terms)
            terms.push_back(substituted(*term, replacement).value_or(*term));
        return sums.emplace(symbol, sum(std::move(terms))).first->second;
    };
    return substituted(abridged, replacement).value_or(abridged);
}

std::size_t Abridger::Hash::operator()(const Key& key) const {
    auto hash = static_cast<std::size_t>(key.operation) + std::hash<double>()(key.number.to_double());
    for (const FormPtr& operand : key.operands) hash = 31 * hash + std::hash<FormPtr>()(operand);
    return hash;
}

FormPtr Abridger::result(Key key, const std::function<Form()>& compute) {
    charge(4 + key.operands.size());
    std::sort(key.operands.begin(), key.operands.end());
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    FormPtr form = earliest(compute());
    operands_held_ += key.operands.size() + 1;
    if (operands_held_ > tuning::most_operands_held) {
        results_.clear();
        exponentials_.clear();
        operands_held_ = 0;
    }
    results_.emplace(std::move(key), form);
    return form;
}

FormPtr Abridger::abridged(const Form& normal) {
    Form form{normal.coefficient, normal.monomial};
    for (const auto& [base, exponent] : normal.factors) {
        const bool is_long = base->size() > tuning::most_terms_of_a_factor;
        if (is_long && !long_factors_.contains(base))
            long_factors_.emplace(base, earliest(opaque_symbol(base->terms(), {}, base)));
        form = form * pow(is_long ? *long_factors_.at(base) : form_of(base), exponent);
    }
    return earliest(std::move(form));
}

Form Abridger::sum(std::vector<Form> terms, std::vector<FormPtr> operands) {
    std::vector<Form> collected = SparseSum(std::move(terms)).take_all();
    if (collected.size() <= 1 || have_few_variables(collected) || is_short_when_multiplied_out(collected))
        return boltzcheck::sum(std::move(collected));
    return opaque_symbol(std::move(collected), std::move(operands));
}

/// The exponential of a sum is a product, so no sum stays opaque in it.
Form Abridger::exp(const Form& exponent) {
    SparseSum total({exponent});
    std::vector<Form> factors;
    while (total.has_opaque_symbol()) {
        for (const Form& term : total.take_latest()) {
            const auto& [symbol, power] = *latest_opaque(term);
            if (power.sign() < 0) {
                factors.push_back(boltzcheck::exp(term));
                continue;
            }
            const Form rest = term * pow(form_of(symbol), -1);
            for (const FormPtr& part : symbol->opaque->terms) total.add(rest * *part);
        }
    }
    for (const Form& term : total.take_all()) {
        auto known = exponentials_.find(term);
        if (known == exponentials_.end()) known = exponentials_.emplace(term, boltzcheck::exp(term)).first;
        factors.push_back(known->second);
    }
    return product(std::move(factors));
}

/// An equal form whose opaque symbols are earlier, if one is known. Otherwise this one is known from now on.
FormPtr Abridger::earliest(Form form) {
    const Fingerprint print = fingerprint(form);
    FormPtr known = find(print);
    if (known && std::is_eq(compare(*known, form))) return known;
    if (known && age_of(*known) < age_of(form) &&
        holds_within(work_left() / 4, [&] { return cancel({form, Form{-1} * *known}, 0); }))
        return known;

    FormPtr fresh = make_held<Form>(std::move(form));
    const std::uint64_t key = key_of(print);
    if (print.always_defined && key != 0 && (!known || age_of(*fresh) < age_of(*known)))
        known_.emplace(key, Known{print, fresh});
    if (known_.size() > 2 * known_at_last_purge_) {
        std::erase_if(known_, [](const auto& entry) { return entry.second.form.expired(); });
        known_at_last_purge_ = known_.size();
    }
    return fresh;
}

FormPtr Abridger::find(const Fingerprint& print) const {
    for (const std::uint64_t constant : {0U, 1U}) {
        if (agree(print, {{constant, constant, constant}})) return make_held<Form>(Form{constant});
    }
    FormPtr same;
    FormPtr opposite;
    for (auto [entry, end] = known_.equal_range(key_of(print)); entry != end; ++entry) {
        const bool is_same = agree(entry->second.print, print);
        FormPtr form = is_same || agree(entry->second.print, -print) ? entry->second.form.lock() : nullptr;
        FormPtr& best = is_same ? same : opposite;
        if (form && (!best || age_of(*form) < age_of(*best))) best = std::move(form);
    }
    if (same) return same;
    return opposite ? negative_of(opposite) : nullptr;
}

/// Whether they are shown to add up to 0. Each round puts its terms in the place of the latest opaque symbol.
bool Abridger::cancel(const std::vector<Form>& terms, std::size_t depth) const {
    SparseSum total(terms);
    while (total.has_opaque_symbol()) {
        const std::vector<Form> latest = total.take_latest();
        const GeneratorPtr symbol = latest_opaque(latest.front())->base;
        const auto power = [&](const Rational& exponent) { return pow(form_of(symbol), exponent); };
        std::map<Rational, std::vector<Form>> cofactors;
        for (const Form& term : latest) {
            const Rational& exponent = latest_opaque(term)->exponent;
            cofactors[exponent].push_back(term * power(-exponent));
        }
        for (auto& [exponent, cofactor] : cofactors)
            cofactor = shortened(std::move(cofactor), symbol->serial, depth);
        std::erase_if(cofactors, [](const auto& entry) { return entry.second.empty(); });
        if (cofactors.empty()) continue;

        // A divisor is not 0, so the whole sum may be multiplied by it.
        const Rational cleared = std::max(-cofactors.begin()->first, Rational());
        if (!cleared.is_zero()) {
            for (const Form& term : total.take_all()) total.add(term * power(cleared));
        }
        for (const auto& [exponent, cofactor] : cofactors) {
            for (const Form& term : cofactor) {
                if (!cleared.is_zero()) {
                    total.add(term * power(exponent + cleared));
                    continue;
                }
                const Form rest = term * power(exponent - 1);
                for (const FormPtr& part : symbol->opaque->terms) total.add(rest * *part);
            }
        }
    }
    return cancel_when_multiplied_out(total.take_all());
}

/// The same sum in one term or none, if that is found, and brings in no symbol as late as `before`.
std::vector<Form> Abridger::shortened(std::vector<Form> terms, std::uint64_t before,
                                      std::size_t depth) const {
    if (terms.size() == 1 || depth == tuning::deepest_cofactors) return terms;
    if (have_few_variables(terms)) return SparseSum({boltzcheck::sum(std::move(terms))}).take_all();
    const FormPtr known = find(fingerprint(terms));
    if (!known || age_of(*known) >= before) return terms;
    terms.push_back(Form{-1} * *known);
    if (cancel(terms, depth + 1)) return SparseSum({*known}).take_all();
    terms.pop_back();
    return terms;
}

}  // namespace boltzcheck
