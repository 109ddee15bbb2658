#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/number/rational.hpp"
#include "base/number/signs.hpp"

namespace boltzcheck::coq {

/// A result, or one way to replay it, goes no further. The message says why.
class Stuck : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Term;
using TermList = std::vector<Term>;

/// Data for the checker of coq/Replay, under its names. Immutable. Nothing is ever simplified, since Coq
/// compares terms as they are written.
class Term {
public:
    // clang-format off
    enum class Kind {
        // Expressions.v
        Int, Size, Var, Opp, Inv, Exp, Ln, Abs, Sqrt, Pow, Kept, Add, Sub, Mul, Div, Min, Max, Rpow,
        // Signs.v
        Always, Never, Is, Rewrites, All, Any,
        // Outlines.v
        Top, Bottom, Eq, Lt, Le, Gt, Ge, Negate, Both, Either, Iff,
        /// Any other Coq name, with its arguments.
        named,
        /// Its name is the scope in which the elements are read.
        list,
        /// A step of a proof, and the rest.
        sequence,
        // These never reach Coq: a variable that a stored proof brings in, and the two parts of a mass.
        local, indicator, filled,
    };
    // clang-format on

    Term() : Term(0) {}
    template <std::integral T>
    Term(T value) : Term(Rational(value)) {}
    /// An `Int`, or the quotient of two.
    Term(const Rational& value);
    explicit Term(Kind kind, TermList parts = {}, Rational number = {}, std::string name = {});

    [[nodiscard]] Kind kind() const { return node_->kind; }
    [[nodiscard]] const TermList& parts() const { return node_->parts; }
    [[nodiscard]] const Term& operator[](std::size_t i) const { return node_->parts.at(i); }
    [[nodiscard]] const Rational& number() const { return node_->number; }
    /// The number of a variable, or an exponent.
    [[nodiscard]] std::size_t index() const;
    /// Of an `Is`.
    [[nodiscard]] Signs signs() const { return static_cast<Signs>(index()); }
    [[nodiscard]] const std::string& name() const { return node_->name; }

    /// Its value, if Constants.v can compute it.
    [[nodiscard]] const std::optional<Rational>& rational() const { return node_->rational; }
    [[nodiscard]] bool has_variables() const { return node_->has_variables; }
    /// The number of its nodes, written out as a tree.
    [[nodiscard]] double size() const { return node_->size; }
    /// How deeply Coq must recur to read it.
    [[nodiscard]] std::size_t depth() const { return node_->depth; }
    [[nodiscard]] std::uint64_t hash() const { return node_->hash; }

    /// The same kind of term, of other parts.
    [[nodiscard]] Term with(TermList parts) const;

    // A collision could only make a proof that Coq refuses.
    friend bool operator==(const Term& a, const Term& b) { return a.hash() == b.hash(); }
    friend std::strong_ordering operator<=>(const Term& a, const Term& b) { return a.hash() <=> b.hash(); }

private:
    struct Node {
        Kind kind;
        TermList parts;
        Rational number;
        std::string name;
        std::optional<Rational> rational{};
        bool has_variables = false;
        double size = 1;
        std::size_t depth = 0;
        std::uint64_t hash = 0;
    };

    std::shared_ptr<const Node> node_;
};

[[nodiscard]] inline Term operator+(const Term& a, const Term& b) { return Term(Term::Kind::Add, {a, b}); }
[[nodiscard]] inline Term operator-(const Term& a, const Term& b) { return Term(Term::Kind::Sub, {a, b}); }
[[nodiscard]] inline Term operator*(const Term& a, const Term& b) { return Term(Term::Kind::Mul, {a, b}); }
[[nodiscard]] inline Term operator/(const Term& a, const Term& b) { return Term(Term::Kind::Div, {a, b}); }
[[nodiscard]] inline Term operator-(const Term& a) { return Term(Term::Kind::Opp, {a}); }
[[nodiscard]] inline Term inverse_of(const Term& a) { return Term(Term::Kind::Inv, {a}); }
[[nodiscard]] inline Term exp_of(const Term& a) { return Term(Term::Kind::Exp, {a}); }
[[nodiscard]] inline Term ln_of(const Term& a) { return Term(Term::Kind::Ln, {a}); }
[[nodiscard]] inline Term abs_of(const Term& a) { return Term(Term::Kind::Abs, {a}); }
[[nodiscard]] inline Term power_of(const Term& a, std::size_t n) { return Term(Term::Kind::Pow, {a}, n); }
[[nodiscard]] inline Term variable_at(std::size_t i) { return Term(Term::Kind::Var, {}, i); }
[[nodiscard]] inline Term size_term(std::size_t n) { return Term(Term::Kind::Size, {}, n); }

[[nodiscard]] inline Term always() { return Term(Term::Kind::Always); }
[[nodiscard]] inline Term never() { return Term(Term::Kind::Never); }
[[nodiscard]] inline Term has(const Term& e, Signs signs) {
    return Term(Term::Kind::Is, {e}, static_cast<unsigned>(signs));
}
[[nodiscard]] inline Term all_of(const Term& a, const Term& b) { return Term(Term::Kind::All, {a, b}); }
[[nodiscard]] inline Term any_of(const Term& a, const Term& b) { return Term(Term::Kind::Any, {a, b}); }

[[nodiscard]] inline Term applied(std::string name, TermList arguments = {}) {
    return Term(Term::Kind::named, std::move(arguments), {}, std::move(name));
}
/// A `nat` or a `positive`, as its place demands.
[[nodiscard]] inline Term numeral(std::size_t n) { return applied(std::to_string(n)); }
[[nodiscard]] inline Term listed(TermList elements, std::string scope = {}) {
    return Term(Term::Kind::list, std::move(elements), {}, std::move(scope));
}

/// Rebuilds a term from its leaves up. `change` gets each node once, with its parts already changed.
[[nodiscard]] Term transformed(const Term& term, const std::function<Term(const Term&)>& change);

/// Its distinct parts that pass the test, itself included, innermost first.
[[nodiscard]] TermList parts_where(const Term& term, const std::function<bool(const Term&)>& is_wanted);

[[nodiscard]] bool contains(const Term& term, const Term& part);

/// `Positive`, and so on.
[[nodiscard]] std::string name_of(Signs signs);

/// A Coq `Definition` for each of these, after one for each long part that they repeat.
struct NamedTerm {
    std::string name;
    Term term;
};
[[nodiscard]] std::string definitions_text(const std::vector<NamedTerm>& terms);

/// An expression, cut short for a message.
[[nodiscard]] std::string brief_text(const Term& term);

}  // namespace boltzcheck::coq
