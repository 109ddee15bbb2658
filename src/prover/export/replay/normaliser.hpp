#pragma once

#include <optional>

#include "prover/export/replay/atoms.hpp"
#include "prover/export/replay/derivation.hpp"

namespace boltzcheck::coq {

class SignProver;

/// Normal forms, as in the kernel, but with a proof for each law that is applied. Each call is rewritten to
/// its own normal form, so that Coq is left with an identity of rational functions. It throws Stuck if a
/// divisor is not seen to be nonzero.
class Normaliser {
public:
    /// How an exponent that is a fraction is taken apart. Dividing it out finds more identities, and fewer
    /// signs.
    enum class Exponents { by_terms, divided };

    Normaliser(SignProver& signs, Derivation& steps, Atoms& atoms, Exponents exponents)
        : signs_(signs), steps_(steps), atoms_(atoms), exponents_(exponents) {}
    /// For an inner place.
    Normaliser(const Normaliser& outer, SignProver& signs, Derivation& steps);

    [[nodiscard]] Form form(const Term& e);
    /// The facts by which `identical` takes the expression for its form.
    [[nodiscard]] Cited cited(const Term& e);

    /// From now on the atom stands for the value. The fact says that `atom - value` is 0.
    void define(const Term& atom, const Term& value, Fact equation);
    /// After a definition, or once a magnitude can be resolved, the forms that were found are out of date.
    void forget();
    /// The atoms `ABS e` that were met.
    [[nodiscard]] const TermList& magnitudes() const { return magnitudes_; }

    /// Whether it met an exponent that is a fraction.
    [[nodiscard]] bool met_fractions() const { return met_fractions_; }

    /// A form is `value + nothing`, where `value` has lower powers of roots and magnitudes, and `nothing` is
    /// 0 at sight.
    struct Lowered {
        Term value;
        Term nothing;
    };
    [[nodiscard]] std::optional<Lowered> lowered(const Form& form);

private:
    struct Call {
        Form form;
        Cited cited{};
    };
    struct Definition {
        Term value;
        Fact equation;
    };
    /// That a power of an atom is a value without that atom.
    struct Relation {
        std::int64_t degree;
        Term value;
    };

    [[nodiscard]] Form computed(const Term& e);
    [[nodiscard]] Call call(const Term& e);
    [[nodiscard]] Call of_variable(const Term& e);
    [[nodiscard]] Call of_inverse(const Term& e);
    [[nodiscard]] std::vector<Form> summands(const Term& e);
    [[nodiscard]] std::vector<Form> exponent_terms(const Term& exponent);
    [[nodiscard]] Call of_exp(const Term& e);
    [[nodiscard]] Call of_ln(const Term& e);
    [[nodiscard]] Call of_abs(const Term& e);
    [[nodiscard]] Call by_unfolding(const Term& e);
    /// By the rule Evaluate. The checker needs `sources` in normal form, and the call equals the last of
    /// them.
    [[nodiscard]] Call evaluated(const Term& e, const Term& product, const TermList& sources, Cited facts);
    [[nodiscard]] Cited divisors_cited(const Form& form);
    [[nodiscard]] Form nonzero_factors(const Term& e);
    [[nodiscard]] std::optional<Relation> relation_of(const Term& atom);

    SignProver& signs_;
    Derivation& steps_;
    Atoms& atoms_;
    Exponents exponents_;
    bool met_fractions_ = false;
    Layered<Definition> definitions_;
    Layered<Form> forms_;
    Layered<Call> calls_;
    TermList magnitudes_;
};

}  // namespace boltzcheck::coq
