#include "prover/export/replay/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "kernel/algebra/context.hpp"
#include "kernel/language/lemmas.hpp"
#include "prover/evidence/parameter_grid.hpp"
#include "prover/export/replay/checker.hpp"

namespace boltzcheck::coq {
namespace {

constexpr const char* irrational_parameters = "its parameters rest on numbers that are not rational";

Value value_of_datum(const Datum& constant) {
    if (constant.kind() != Datum::Kind::list) {
        if (const std::optional<Rational>& number = constant.number().rational()) return Real(*number);
        throw Stuck(irrational_parameters);
    }
    Values elements;
    for (const Datum& element : constant.list()) elements.push_back(value_of_datum(element));
    return elements;
}

PassKey pass_key(const Datum& element) {
    std::vector<Rational> key;
    try {
        for (const Term& number : element.numbers()) key.push_back(number.rational().value());
    } catch (const InputError&) {
        return std::nullopt;
    } catch (const std::bad_optional_access&) {
        return std::nullopt;
    }
    return key;
}

Term witness_term(const Datum& value) {
    if (value.kind() != Datum::Kind::list) return applied("Single", {value.number()});
    TermList parts;
    for (const Datum& element : value.list()) parts.push_back(witness_term(element));
    return applied("Several", {listed(parts)});
}

/// What all the passes and cases of one result share.
struct Outlining {
    const ClaimBody& claim;
    const std::vector<Record>& records;
    std::map<std::string, std::size_t> first_variable{};
    double effort = 0;
};

/// Where a run stands.
struct Trail {
    std::size_t line;
    Data frame;
    std::vector<PassKey> passes{};
    std::set<Term> outcomes{};  ///< The tests that Coq has in its context.
};

/// An outline and its proof.
struct Outlined {
    Term outline;
    Derived proof;
};

/// The lines of a claim as far as they run straight. A loop or an open test starts further stretches.
class Stretch final : Tests {
public:
    Stretch(Outlining& whole, Setting& setting, Trail trail)
        : whole_(whole), setting_(setting), trail_(std::move(trail)) {}

    Outlined run() {
        Outlined result = to_the_end();
        for (auto each = opening_.rbegin(); each != opening_.rend(); ++each)
            result.outline = applied(each->first, {each->second, result.outline});
        return result;
    }

private:
    struct OpenTest {
        Term test;
    };

    static Outlined done() { return {applied("Done"), rule("Trivial")}; }

    Outlined impossible() {
        return {applied("Impossible"), at_this_line([&] { return setting_.prove(never()); })};
    }

    [[nodiscard]] const Statement& statement() const { return whole_.claim.statements[trail_.line]; }

    template <class Action>
    Derived at_this_line(const Action& action) {
        try {
            return action();
        } catch (const Stuck& fault) {
            throw Stuck(fmt::format("line {}: {}", statement().span.line(),
                                    idle_hint_.empty() ? fault.what() : idle_hint_));
        }
    }

    Outlined to_the_end() {
        for (; trail_.line < whole_.claim.statements.size(); ++trail_.line) {
            const std::vector<const Record*> before = setting_.records;
            take_records();
            try {
                if (std::optional<Outlined> end = run_line(statement())) return *end;
            } catch (const OpenTest& open) {
                setting_.records = before;
                return cases(open.test);
            } catch (const Undefined&) {
                return statement().kind == Statement::Kind::assume ? done() : impossible();
            } catch (const InputError&) {
                return impossible();
            }
            if (statement().kind == Statement::Kind::show) setting_.records = before;
        }
        return done();
    }

    void take_records() {
        const auto may_agree = [](const PassKey& a, const PassKey& b) { return !a || !b || a == b; };
        for (const Record& record : whole_.records) {
            if (record.line == statement().span.line() &&
                std::ranges::equal(record.passes, trail_.passes, may_agree))
                setting_.records.push_back(&record);
        }
    }

    /// It ends the stretch, or gives nothing.
    std::optional<Outlined> run_line(const Statement& line) {
        switch (line.kind) {
            case Statement::Kind::param:
                if (line.where && constant_outcome(value(*line.where).test()) != true)
                    throw Stuck(irrational_parameters);
                break;
            case Statement::Kind::assume:
                return assume(value(line.value).test());
            case Statement::Kind::loop:
                return loop(line);
            case Statement::Kind::show: {
                const Term test = value(line.value).test();
                const std::optional<bool> constant = constant_outcome(test);
                if (constant == false) return impossible();
                if (!constant) confirm("Show", test, established(test));
                break;
            }
            case Statement::Kind::let:
                trail_.frame[line.names.front().slot] = value(line.value);
                break;
            case Statement::Kind::forall:
                bind_variables(line);
                break;
            case Statement::Kind::exists:
                bind_witness(line);
                break;
            case Statement::Kind::use:
                use_lemma(line);
                break;
            default:
                break;
        }
        return std::nullopt;
    }

    Datum value(const Expr& expr) {
        constexpr double nodes_of_a_step = 20;
        Evaluation evaluation(*this);
        Datum result = evaluation.value(expr, trail_.frame);
        if (!is_unseen_) whole_.effort += nodes_of_a_step * static_cast<double>(evaluation.steps);
        return result;
    }

    Outlined further(Trail trail, const std::optional<Term>& given) {
        Term outline;
        Derived proof = setting_.inside([&](Setting& inner) {
            if (given) inner.introduce(condition_of(*given));
            Stretch stretch(whole_, inner, trail);
            stretch.idle_hint_ = idle_hint_;
            Outlined result = stretch.run();
            outline = result.outline;
            return result.proof;
        });
        return {outline, std::move(proof)};
    }

    Outlined cases(const Term& test) {
        const auto under = [&](const Term& outcome) {
            Trail trail = trail_;
            trail.outcomes.insert(outcome);
            return further(std::move(trail), outcome);
        };
        const Outlined yes = under(test);
        const Outlined no = under(negated_test(test));
        return {applied("Cases", {test, yes.outline, no.outline}), rule("First", {yes.proof, no.proof})};
    }

    Outlined loop(const Statement& line) {
        const Datum list = value(line.value);
        TermList outlines;
        for (const Datum& element : list.list()) {
            Trail trail = trail_;
            ++trail.line;
            trail.frame[line.names.front().slot] = element;
            trail.passes.push_back(pass_key(element));
            const Outlined pass = further(std::move(trail), std::nullopt);
            outlines.push_back(pass.outline);
            setting_.steps.step(rule("First", {pass.proof}));
        }
        Outlined result = done();
        for (auto pass = outlines.rbegin(); pass != outlines.rend(); ++pass)
            result.outline = applied("Pass", {*pass, result.outline});
        return result;
    }

    // Tests

    std::optional<bool> constant_outcome(const Term& test) {
        if (!is_unseen_) whole_.effort += test.size();
        return answer_to(test);
    }

    Derived established(const Term& test) {
        return at_this_line([&] { return setting_.establish(condition_of(test)); });
    }

    void confirm(const char* word, const Term& test, const Derived& proof) {
        opening_.emplace_back(word, test);
        setting_.steps.step(rule("First", {proof}));
    }

    void learn(const Term& test, const Derived& proof) {
        // A statement has these lines first, so their tests would come too late in the outline.
        if (statement().kind == Statement::Kind::param || statement().feeds_parameters)
            throw Stuck(irrational_parameters);
        if (!is_unseen_ && trail_.outcomes.insert(test).second) confirm("Know", test, proof);
    }

    bool decide(const Term& test) override {
        if (const std::optional<bool> constant = constant_outcome(test)) return *constant;
        if (trail_.outcomes.contains(test)) return true;
        if (trail_.outcomes.contains(negated_test(test))) return false;
        for (const Term& outcome : {test, negated_test(test)}) {
            if (const std::optional<Derived> proof = setting_.evident(condition_of(outcome))) {
                learn(outcome, *proof);
                return outcome == test;
            }
        }
        throw OpenTest{mass_behind(condition_of(test)).value_or(test)};
    }

    /// Whether a product is 0 says little of its factors, so cases go by its masses, as the kernel's guards
    /// do.
    std::optional<Term> mass_behind(const Term& condition) {
        using enum Term::Kind;
        if (condition.kind() != Is || (condition[0].kind() != Mul && condition[0].kind() != Div))
            return std::nullopt;
        const auto is_mass = [&](const Term& e) {
            return setting_.signs.sign(e).signs == Signs::nonnegative;
        };
        if (!is_mass(condition[0])) return std::nullopt;
        const TermList masses =
            parts_where(condition, [&](const Term& e) { return e.kind() == Var && is_mass(e); });
        return masses.empty() ? std::nullopt : std::optional(compared(Eq, masses.front(), 0));
    }

    void require(const Term& test) override {
        const bool may_fail = constant_outcome(test) || trail_.outcomes.contains(test) ||
                              statement().kind == Statement::Kind::assume;
        if (!may_fail) return learn(test, established(test));
        if (!decide(test)) throw Undefined("a test for a value fails");
    }

    void consider(const Term& test) override {
        const Temporarily unseen(is_unseen_, true);
        static_cast<void>(decide(test));
    }

    std::optional<Outlined> assume(const Term& test) {
        if (const std::optional<bool> constant = constant_outcome(test))
            return *constant ? std::nullopt : std::optional(done());
        take_for_granted(test);
        return std::nullopt;
    }

    Fact take_for_granted(const Term& test) {
        opening_.emplace_back("Assume", test);
        return setting_.introduce(condition_of(test));
    }

    // Variables

    Datum new_variable(Domain domain, std::span<const std::size_t> shape) {
        using enum Term::Kind;
        if (!shape.empty()) {
            Data elements;
            for (std::size_t i = 0; i < shape.front(); ++i)
                elements.push_back(new_variable(domain, shape.subspan(1)));
            return elements;
        }
        const Term x = variable_at(setting_.variables++);
        const Term least = compared(may_have_zeros(domain) ? Le : Lt, 0, x);
        if (domain != Domain::real)
            take_for_granted(domain == Domain::fraction ? Term(Both, {least, compared(Lt, x, 1)}) : least);
        return x;
    }

    void bind_variables(const Statement& forall) {
        std::vector<std::size_t> shape;
        shape.reserve(forall.sizes.size());
        for (const Expr& size : forall.sizes) shape.push_back(value(size).count());
        if (is_distribution(forall.domain)) shape.front() = states(shape.front()).size();
        for (const Name& name : forall.names) {
            whole_.first_variable.emplace(name.text, setting_.variables);
            const Datum& variable = trail_.frame[name.slot] = new_variable(forall.domain, shape);
            if (!is_distribution(forall.domain)) continue;
            const Term sum = total(variable.vector());
            const Term test = compared(Term::Kind::Eq, sum, 1);
            opening_.emplace_back("Assume", test);
            setting_.signs.add_distribution(variable.vector(), sum,
                                            setting_.steps.open(condition_of(test), "Intro"));
        }
    }

    void bind_witness(const Statement& exists) {
        const Temporarily unseen(is_unseen_, true);
        const Datum witness = value(exists.value);
        for (std::size_t i = 0; i < exists.names.size(); ++i) {
            const Datum& own = trail_.frame[exists.names[i].slot] =
                exists.names.size() == 1 ? witness : witness.list().at(i);
            opening_.emplace_back("Witness", witness_term(own));
        }
    }

    // Lemmas

    /// As given, or else as the shapes of the arguments say, or else as this claim has it.
    [[nodiscard]] Datum lemma_parameter(const Claim& lemma, const std::string& name,
                                        const std::map<std::string, Datum>& arguments) const {
        if (arguments.contains(name)) return arguments.at(name);
        if (const std::optional<Dimension> dimension = dimension_named(lemma, name)) {
            Datum list = arguments.at(dimension->forall->names.front().text);
            for (std::size_t depth = 0; !list.list().empty(); ++depth, list = Datum(list.list().front())) {
                const std::size_t length = list.list().size();
                if (depth == dimension->depth)
                    return Term(is_distribution(dimension->forall->domain) ? std::bit_width(length) - 1
                                                                           : length);
            }
        }
        for (const Statement& line : whole_.claim.statements) {
            if (line.kind == Statement::Kind::param && line.names.front().text == name)
                return trail_.frame[line.names.front().slot];
        }
        throw InputError("the shapes of its values do not tell " + name);
    }

    [[nodiscard]] moves::Apply lemma_at(const Statement& use, const Data& values) const {
        std::map<std::string, Datum> arguments;
        moves::Apply lemma{use.lemma, {}, {}};
        for (std::size_t i = 0; i < values.size(); ++i) {
            arguments[use.arguments[i]] = values[i];
            lemma.values[use.arguments[i]] = values[i].numbers();
        }
        for (const std::string& name : use.lemma->parameters)
            lemma.parameters.push_back(
                parameter_of(name, value_of_datum(lemma_parameter(*use.lemma, name, arguments))));
        return lemma;
    }

    /// A hint that fails only gives no fact.
    void try_hint(const std::function<void()>& action) {
        try {
            action();
        } catch (const Stuck& fault) {
            if (idle_hint_.empty()) idle_hint_ = fault.what();
        } catch (const Undefined&) {   // NOLINT(bugprone-empty-catch): it gave the kernel none either.
        } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
        }
    }

    void use_lemma(const Statement& use) {
        const Temporarily unseen(is_unseen_, true);
        std::vector<moves::Apply> passes;
        try_hint([&] {
            Evaluation(*this).each_pass(use.value, 0, trail_.frame, [&] {
                try_hint([&] { passes.push_back(lemma_at(use, value(use.value.parts.back()).list())); });
            });
        });
        for (const moves::Apply& pass : passes) try_hint([&] { setting_.use(pass); });
    }

    Outlining& whole_;
    Setting& setting_;
    Trail trail_;
    std::vector<std::pair<const char*, Term>> opening_;  ///< The outline so far.
    bool is_unseen_ = false;                             ///< Whether Coq has no part in this evaluation.
    std::string idle_hint_;                              ///< Why a `use` line above gave no fact.
};

}  // namespace

Datum datum_of(const Value& constant) {
    if (constant.is_list()) {
        Data elements;
        for (const Value& element : constant.list()) elements.push_back(datum_of(element));
        return elements;
    }
    const Rational* number = constant.number().plain();
    if (number == nullptr) throw Stuck(irrational_parameters);
    return Term(*number);
}

ProvedOutline prove_outline(const BoundParameters& bound, const std::vector<Record>& records,
                            const LemmaSource& lemmas) {
    const ClaimBody& claim = *bound.claim.body;
    Data frame(claim.usage.frame_size);
    for (const Statement& line : claim.statements) {
        if (line.kind == Statement::Kind::param)
            frame[line.names.front().slot] = datum_of(bound.frame[line.names.front().slot]);
    }
    for (Atoms atoms;;) {
        try {
            Outlining whole{claim, records};
            Setting setting(atoms, lemmas);
            const Outlined result = Stretch(whole, setting, {0, frame}).run();
            return {result.outline, setting.steps.close(result.proof).proof, whole.first_variable,
                    whole.effort};
        } catch (const Stuck&) {
            if (!atoms.were_refined()) throw;
        }
    }
}

}  // namespace boltzcheck::coq
