#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "kernel/algebra/form.hpp"
#include "prover/export/replay/term.hpp"

namespace boltzcheck::coq {

/// A generator or a polynomial of a form.
struct Base {
    Term term;
    std::int64_t exponent;
};

/// Lets the kernel's forms do the arithmetic of rational functions, with a plain symbol for each atom: a
/// variable, or a call that goes no further. They then know no law that Coq would have to be told of.
class Atoms {
public:
    [[nodiscard]] Form symbol(const Term& atom);
    [[nodiscard]] const Term& atom(const Generator& symbol) const { return atoms_.at(symbol.serial); }

    [[nodiscard]] std::vector<Base> bases(const Form& form);
    /// A product of its coefficient and its bases.
    [[nodiscard]] Term term(const Form& form);
    /// The same with a product of primes for a coefficient, as a log needs it.
    [[nodiscard]] Term term_in_primes(const Form& form);
    [[nodiscard]] Term sum(const std::vector<Form>& terms);

    /// With every polynomial in factors.
    [[nodiscard]] Form factored(const Form& form);

    /// The d for which exp(unit / d) is the atom, of which exp(multiple * unit) is to be a power.
    /// Nothing if that power would be too high.
    [[nodiscard]] std::optional<Rational> root_degree(const Term& unit, const Rational& multiple);
    /// Whether a degree has changed since the last call. Equal values may then have got different atoms.
    [[nodiscard]] bool were_refined() { return std::exchange(refined_, false); }

private:
    std::map<Term, Form> symbols_;
    std::map<std::uint64_t, Term> atoms_;
    std::map<Form, Term, StructuralOrder> polynomials_;
    std::map<Form, Form, StructuralOrder> factors_;
    std::map<Term, Rational> degrees_;
    bool refined_ = false;
};

/// It leaves out each exponent of 1, and a coefficient of 1.
[[nodiscard]] Term product_term(const Rational& coefficient, const std::vector<Base>& bases);

}  // namespace boltzcheck::coq
