#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include "prover/export/replay/checker.hpp"
#include "prover/export/replay/normaliser.hpp"

namespace boltzcheck::coq {

/// Signs that the checker sees in an expression, once it is given these facts.
struct Known {
    Signs signs = Signs::any;
    Cited cited{};
};

/// Finds the signs that the kernel knows without a proof, and writes a proof for them. Every such proof
/// offers an equal expression whose signs can be seen.
class SignProver {
public:
    SignProver(Derivation& steps, Atoms& atoms);
    /// For an inner place.
    SignProver(const SignProver& outer, Derivation& steps);

    /// An `Is`, which also tells about its normal form and factors.
    void add(Fact fact);
    /// The same, for that very expression alone.
    void state(Fact fact);
    /// The fact says that `total - 1` is 0. Each mass becomes a symbol over the sum of them all.
    void add_distribution(const TermList& masses, const Term& total, Fact fact);
    /// Brings the facts to normal form, which an inner place then need not repeat.
    void catch_up() { catch_up(reduced_); }

    /// It stops once the signs are settled, or among those wanted.
    [[nodiscard]] Known sign(const Term& e, Signs wanted = {});
    [[nodiscard]] bool shows(const Term& e, Signs wanted) { return among(sign(e, wanted).signs, wanted); }
    [[nodiscard]] bool has_weak_sign(const Term& e) { return !among(Signs::nonzero, sign(e).signs); }
    /// Throws Stuck if it does not show them.
    [[nodiscard]] Cited require(const Term& e, Signs wanted);
    /// From the signs of its parts, with no normal form.
    [[nodiscard]] Known at_sight(const Term& e) const;
    /// Gives `e` the signs that `equal` has at sight.
    void conclude(const Term& e, const Term& equal) { conclude(e, equal, reduced_.forms); }
    /// The expression as a sum in which each log that has a pole at a place is a term u ln |u|, if that can
    /// be done.
    [[nodiscard]] Term with_entropies(const Term& e, const std::function<bool(const Term&)>& has_pole);
    /// Passes `zero` or `nonzero` from an expression to a factor of its form. For `zero`, no other factor may
    /// be 0.
    void pass_to_factor(const Term& factor, const Term& whole, Signs signs, Normaliser& forms);

    /// If the normal form of the expression has none of the signs that it has at sight.
    [[nodiscard]] std::optional<Derived> absurdity(const Term& e);
    /// The same for any fact.
    [[nodiscard]] std::optional<Derived> absurdity();

private:
    struct Indexed {
        Term term;
        Form factors;
        std::set<Term> bases;
    };

    /// One way to bring expressions to normal form, and the facts as it has them.
    struct View {
        View(SignProver& owner, Derivation& steps, Atoms& atoms, Normaliser::Exponents exponents)
            : forms(owner, steps, atoms, exponents) {}
        View(const View& outer, SignProver& owner, Derivation& steps)
            : forms(outer.forms, owner, steps), facts(outer.facts), read(outer.read) {}

        Normaliser forms;
        std::vector<Indexed> facts;
        std::size_t read = 0;  ///< How many of `given_`.
        bool is_reading = false;
    };

    [[nodiscard]] Known stated(const Term& e) const;
    [[nodiscard]] bool is_answered(const Term& e, Signs wanted) const;
    void conclude(const Term& e, const Term& equal, Normaliser& forms);
    void catch_up(View& view);
    void index(const Term& e, View& view);
    bool solve(const Term& e, const Form& factors);
    void start_again();

    void by_forms(const Term& e, Signs wanted);
    void by_form(const Term& e, Signs wanted, View& view);
    void by_bases(const Term& e, const Form& form, View& view);
    void by_facts(const Term& e, const Form& factors, Signs wanted, View& view);

    // In base_signs.cpp.
    void by_intervals(const Term& constant);
    void of_atom(const Term& atom);
    void of_polynomial(const Term& e, const Form& polynomial, Signs wanted, Normaliser& forms);
    void by_terms(const Term& e, const std::vector<Form>& terms, Normaliser& forms);
    void by_shifting(const Term& e, const Form& polynomial, Normaliser& forms);
    void by_magnitudes(const Term& e, const Form& polynomial, Normaliser& forms);
    void by_covering(const Term& e);
    [[nodiscard]] Signs side_of_one(const Term& atom);
    void detach(Fact any);

    Derivation& steps_;
    Atoms& atoms_;
    Layered<Known> stated_;
    TermList given_;
    /// Of each distribution, the symbols and then their sum.
    std::vector<TermList> distributions_;
    /// Without the symbols that equations were solved for, and the magnitudes that facts resolve.
    View reduced_;
    View plain_;
    bool is_reduced_ = false;  ///< Whether a fact has made the two differ.
    /// What was tried in full since the last new fact, or is being tried.
    std::set<Term> tried_;
};

}  // namespace boltzcheck::coq
