#include "prover/export/replay/argument.hpp"

#include <algorithm>

#include "kernel/algebra/node.hpp"
#include "kernel/algebra/polynomial.hpp"
#include "kernel/claims/variable.hpp"
#include "kernel/logic/rules.hpp"
#include "prover/certificate/stored_source.hpp"
#include "prover/evidence/attempt.hpp"
#include "prover/export/replay/atoms.hpp"
#include "prover/export/replay/checker.hpp"

namespace boltzcheck::coq {
namespace {

/// The kernel's expressions and propositions, as terms.
class Translation {
public:
    /// A symbol of a distribution then stands for its mass, as it does where the symbols add up to 1.
    void bind(const Real& entry, const Term& variable) {
        const Operation& step = *operation_of(entry);
        if (step.kind == Operation::Kind::share) return bind(step.first, variable);
        symbols_[normal_form(entry).monomial.at(0).base->serial] = variable;
    }

    Term of(const Real& a) {
        if (a.plain() != nullptr) return *a.plain();
        if (operation_of(a) == nullptr) throw Stuck("limits have no stored proof");
        if (const auto found = done_.find(a.node()); found != done_.end()) return found->second;
        return done_[a.node()] = of(*operation_of(a));
    }

    Term of(const Prop& prop) {
        if (prop.kind() == Prop::Kind::atom) return has(of(prop.atom().value), prop.atom().signs);
        if (prop.kind() == Prop::Kind::truth) return prop.truth() == Truth::yes ? always() : never();
        Term result = of(prop.parts().back());
        for (std::size_t i = prop.parts().size() - 1; i-- > 0;)
            result = Term(prop.kind() == Prop::Kind::all ? Term::Kind::All : Term::Kind::Any,
                          {of(prop.parts()[i]), result});
        return result;
    }

private:
    Term of(const Operation& step) {
        switch (step.kind) {
            case Operation::Kind::symbol:
                return of(*step.form);
            case Operation::Kind::share:
                return of(step.first);
            case Operation::Kind::result:
                return of(expanded_result(step));
            case Operation::Kind::sum:
                return of(step.first) + of(step.second);
            case Operation::Kind::product:
                return of(step.first) * of(step.second);
            case Operation::Kind::power:
                return product_term(1, {{of(step.first), step.index}});
            case Operation::Kind::exp:
                return exp_of(of(step.first));
            case Operation::Kind::log:
                return ln_of(of(step.first));
            default:
                return abs_of(of(step.first));
        }
    }

    /// Of a leaf, which holds only symbols and the parts of masses.
    Term of(const Form& form) {
        std::vector<Base> bases;
        for (const auto& [base, exponent] : form.monomial) bases.push_back({of(*base), whole(exponent)});
        for (const auto& [base, exponent] : form.factors) {
            Term sum = 0;
            for (const Form& term : base->terms()) sum = sum + of(term);
            bases.push_back({sum, whole(exponent)});
        }
        return product_term(form.coefficient, bases);
    }

    Term of(const Generator& generator) {
        if (generator.kind == Generator::Kind::indicator)
            return Term(Term::Kind::indicator, {of(generator.argument)});
        if (generator.kind == Generator::Kind::filled)
            return Term(Term::Kind::filled, {of(generator.argument)});
        const auto found = symbols_.find(generator.serial);
        if (generator.kind != Generator::Kind::symbol || found == symbols_.end())
            throw Stuck("a proof has a symbol that is no variable of the claim");
        return found->second;
    }

    static std::int64_t whole(const Rational& exponent) {
        if (const std::optional<std::int64_t> value = exponent.to_integer()) return *value;
        throw Stuck("a proof has a root of a symbol");
    }

    std::map<std::uint64_t, Term> symbols_;
    std::map<std::shared_ptr<const Node>, Term> done_;
};

/// Follows a proof as `refute` does.
class ArgumentReader {
public:
    explicit ArgumentReader(Translation& terms) : terms_(terms) {}

    Argument argument(const Facts& facts, const Prop& claim, const Proof& proof) {
        Argument result{terms_.of(claim), {}};
        if (proof.empty() || claim.truth() == Truth::yes) return result;
        Facts inner(&facts);
        inner.add(!claim);
        for (const Step& step : proof) {
            result.moves.push_back(move_of(inner, step));
            if (&step != &proof.back()) derive(inner, step, 0);
        }
        return result;
    }

private:
    Move move_of(const Facts& facts, const Step& step) {
        return std::visit([&](const auto& rule) { return Move{this->of(facts, rule)}; }, step.rule);
    }

    Term text(const Facts& facts, const std::string& expression) {
        return terms_.of(read(facts, expression));
    }

    TermList cited_facts(const Facts& facts, const std::vector<std::size_t>& numbers) {
        TermList result;
        for (const std::size_t number : numbers) result.push_back(terms_.of(cited(facts, number)));
        return result;
    }

    Term new_local(const Real& symbol) {
        Term local(Term::Kind::local, {}, locals_++);
        terms_.bind(symbol, local);
        return local;
    }

    moves::Combine of(const Facts& facts, const Combine& step) {
        moves::Combine move;
        for (const auto& [multiplier, numbers] : step.terms)
            move.summands.push_back({text(facts, multiplier), cited_facts(facts, numbers)});
        return move;
    }

    moves::Split of(const Facts& facts, const Split& step) {
        moves::Split move;
        for (const Prop& each : cases_of(facts, step))
            move.cases.push_back(argument(facts, !each, step.cases.at(move.cases.size())));
        return move;
    }

    moves::Have of(const Facts& facts, const Have& step) {
        return {argument(facts, conclusion(facts, step), step.proof)};
    }

    moves::Tangent of(const Facts& facts, const Tangent& step) { return {text(facts, step.expression)}; }

    moves::Monotone of(const Facts& facts, const Monotone& step) {
        if (step.from == "-inf" || step.to == "inf") throw Stuck("a Monotone step has an end at infinity");
        const Temporarily restored(locals_, locals_);
        Segment segment(facts, step);
        moves::Monotone move{
            new_local(segment.point), {}, text(facts, step.from), text(facts, step.to), step.signs, {}, {}};
        for (const Step& given : step.given) {
            move.given.push_back(move_of(segment.facts, given));
            derive(segment.facts, given, 0);
        }
        move.function = text(segment.facts, step.function);
        move.slope = argument(segment.facts, {segment.slope(), step.signs}, step.proof);
        return move;
    }

    moves::Enclose of(const Facts& facts, const Enclose& step) {
        moves::Enclose move{{}, cited_facts(facts, step.facts)};
        for (const auto& [name, lo, hi] : step.box) {
            if (lo != "-inf")
                move.bounds.push_back(has(text(facts, name) - text(facts, lo), Signs::nonnegative));
            if (hi != "inf")
                move.bounds.push_back(has(text(facts, name) - text(facts, hi), Signs::nonpositive));
        }
        return move;
    }

    moves::Generalise of(const Facts& facts, const Generalise& step) {
        const Temporarily restored(locals_, locals_);
        const Generality general(facts, step);
        moves::Generalise move;
        for (const auto& [name, domain] : step.variables) {
            const Term variable = move.variables.emplace_back(new_local(read(general.facts, name)));
            const Range range = range_of(domain);
            if (range.signs != Signs::any) move.conditions.push_back(has(variable, range.signs));
            if (range.below_one) move.conditions.push_back(has(variable - 1, Signs::negative));
        }
        for (const auto& [expression, signs] : step.given)
            move.conditions.push_back(has(text(general.facts, expression), signs));
        move.claim = argument(general.facts, general.claim, step.proof);
        for (const Generalise::Instance& instance : step.instances) {
            TermList& values = move.instances.emplace_back();
            for (const std::string& value : instance) values.push_back(text(facts, value));
        }
        return move;
    }

    moves::Apply of(const Facts& facts, const Apply& step) {
        const Theorem& theorem = dynamic_cast<const Reasoning&>(facts.notation()).theorem_for(step);
        moves::Apply move{&theorem.claim(), theorem.parameters(), {}};
        for (const auto& [name, value] : step.arguments)
            read_numbers(facts, "(" + value + ")", move.values[name]);
        return move;
    }

    /// A proof's notation gives only numbers, so a list is read by its elements.
    void read_numbers(const Facts& facts, const std::string& value, TermList& numbers) {
        Rational length;
        try {
            length = to_rational(read(facts, "len(" + value + ")")).value_or(0);
        } catch (const Rejected&) {
            return numbers.push_back(text(facts, value));
        }
        for (Rational i; i < length; i += 1) read_numbers(facts, value + "[" + i.to_string() + "]", numbers);
    }

    Translation& terms_;
    std::size_t locals_ = 0;
};

bool add_rationals(const Value& value, std::vector<Rational>& numbers) {
    if (value.is_list())
        return std::ranges::all_of(value.list(),
                                   [&](const Value& each) { return add_rationals(each, numbers); });
    const Rational* number = value.is_number() ? value.number().plain() : nullptr;
    if (number != nullptr) numbers.push_back(*number);
    return number != nullptr;
}

/// Numbers the variables on a path, and notes its passes and supports.
Translation variables_on(const Path& path, Record& record) {
    Translation terms;
    std::size_t count = 0;
    for (const Choice& choice : path) {
        if (!choice.variable) {
            std::vector<Rational> numbers;
            record.passes.push_back(add_rationals(choice.value, numbers) ? PassKey(numbers) : std::nullopt);
            continue;
        }
        const Reals entries = entries_of(choice.value, *choice.variable).value();
        for (const Real& entry : entries) {
            const Term variable = variable_at(count++);
            if (entry.plain() == nullptr) terms.bind(entry, variable);
            if (const Signs signs = structural_sign(entry);
                may_have_zeros(choice.variable->domain) && is_settled(signs))
                record.support.push_back(has(variable, signs));
        }
    }
    return terms;
}

class Recorder final : public StoredSource {
public:
    Recorder(const Claim& claim, const StoredProofs& proofs)
        : StoredSource(proofs, {}), first_line_(claim.body->statements.front()) {}

    /// A walk that fails is followed by another.
    void reaches(const Statement& line, const Values& /*frame*/) override {
        if (&line == &first_line_ &&
            dynamic_cast<const Reasoning&>(Scope::current()->facts.notation()).cases.empty())
            records.clear();
    }

    std::optional<Proof> prove(const Site& site, const Goal& goal) override {
        std::optional<Proof> proof = StoredSource::prove(site, goal);
        if (!proof || !fits(goal, *proof)) return proof;
        Record& record = records.emplace_back(Record{site.line});
        const SeparateMeter meter;
        const Budget budget(replay_budget);
        try {
            Translation terms =
                variables_on(dynamic_cast<const Reasoning&>(goal.facts.notation()).path(), record);
            record.argument = ArgumentReader(terms).argument(goal.facts, goal.claim, *proof);
        } catch (const std::runtime_error& fault) {
            record.obstacle = fault.what();
        }
        return proof;
    }

    std::vector<Record> records;

private:
    const Statement& first_line_;
};

}  // namespace

std::vector<Record> records_of(const BoundParameters& bound, const StoredProofs& proofs, Lemmas& lemmas) {
    if (proofs.empty()) return {};
    Recorder recorder(bound.claim, proofs);
    const Finders none;
    WitnessStore witnesses(none);
    static_cast<void>(attempt_proof(bound, witnesses, replay_budget, recorder, lemmas));
    return std::move(recorder.records);
}

}  // namespace boltzcheck::coq
