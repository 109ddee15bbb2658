#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "kernel/language/syntax.hpp"
#include "prover/export/replay/term.hpp"

// The values of coq/Language, with a term in the place of each real number. The terms must be the very ones
// that Coq comes to when it runs a statement. A fault is thrown: Undefined, or InputError for a mistake.

namespace boltzcheck::coq {

class Datum;
using Data = std::vector<Datum>;

class Datum {
public:
    enum class Kind { number, truth, list, function, layer, rbm, sbn, dbn };

    Datum() = default;
    /// A number, or a test.
    Datum(Term term);
    Datum(Data elements) : Datum(Kind::list, std::move(elements)) {}
    /// A layer's or a model's parts are its arguments, and a function's are the frame that it was made in.
    Datum(Kind kind, Data parts, const Expr* function = nullptr)
        : kind_(kind), parts_(std::make_shared<const Data>(std::move(parts))), function_(function) {}
    explicit Datum(const TermList& numbers) : Datum(Data(numbers.begin(), numbers.end())) {}

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] const Term& number() const { return as(Kind::number).term_; }
    [[nodiscard]] const Term& test() const { return as(Kind::truth).term_; }
    [[nodiscard]] const Data& list() const { return parts(Kind::list); }
    [[nodiscard]] const Data& parts(Kind kind) const { return *as(kind).parts_; }
    [[nodiscard]] const Expr& function() const { return *as(Kind::function).function_; }

    /// Of a list of numbers.
    [[nodiscard]] TermList vector() const;
    /// Of a number or nested lists, in reading order.
    [[nodiscard]] TermList numbers() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] std::size_t count() const;

private:
    [[nodiscard]] const Datum& as(Kind kind) const;

    Kind kind_ = Kind::number;
    Term term_;
    std::shared_ptr<const Data> parts_;
    const Expr* function_ = nullptr;
};

/// Answers for each `branch` of an evaluation. It may throw, to have the line run again in two cases.
class Tests {
public:
    virtual ~Tests() = default;
    [[nodiscard]] virtual bool decide(const Term& test) = 0;
    /// A value is undefined unless this holds.
    virtual void require(const Term& test) = 0;
    /// Coq does not ask this, but the kernel does, so its proofs may rest on the outcome.
    virtual void consider(const Term& test) = 0;
};

[[nodiscard]] inline Term compared(Term::Kind relation, const Term& a, const Term& b) {
    return Term(relation, {a, b});
}
[[nodiscard]] inline Term negated_test(const Term& test) { return Term(Term::Kind::Negate, {test}); }

[[nodiscard]] Datum map_numbers(const Datum& value, const std::function<Term(const Term&)>& f);
[[nodiscard]] Datum operate(Operator op, const Datum& a, const Datum& b, Tests& tests);
[[nodiscard]] Datum element_of(const Datum& list, const Datum& index);
/// `every` for Both, and `some` for Either.
[[nodiscard]] Term connected(Term::Kind connective, const TermList& tests);
[[nodiscard]] Term total(const TermList& numbers);
[[nodiscard]] Term inner_product(const TermList& a, const TermList& b);
[[nodiscard]] std::vector<TermList> states(std::size_t n);

/// Functions.v. Throws Stuck for those of analysis.
[[nodiscard]] Datum apply_builtin(std::string_view name, const Data& arguments, Tests& tests);
/// The part of it that is about models. Nothing for any other name.
[[nodiscard]] std::optional<Datum> apply_to_models(std::string_view name, const Data& arguments);

/// Runs expressions of a claim.
class Evaluation {
public:
    explicit Evaluation(Tests& tests) : tests_(tests) {}

    [[nodiscard]] Datum value(const Expr& expr, Data& frame);
    /// Calls `visit` for each pass of a comprehension's clauses, from this one on.
    void each_pass(const Expr& comprehension, std::size_t clause, Data& frame,
                   const std::function<void()>& visit);

    std::size_t steps = 0;  ///< Taken so far.

private:
    [[nodiscard]] Datum call(const Datum& function, Data arguments);
    [[nodiscard]] Datum connective(const Expr& expr, Data& frame);
    [[nodiscard]] Data values_from(const Expr& expr, std::size_t first, Data& frame);

    Tests& tests_;
    std::size_t depth_ = 0;
};

}  // namespace boltzcheck::coq
