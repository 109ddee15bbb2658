#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kernel/algebra/context.hpp"
#include "kernel/logic/prop.hpp"

namespace boltzcheck {

/// The names that a proof has brought in. Later ones hide earlier ones.
using ProofVariables = std::vector<std::pair<std::string, Real>>;

struct Apply;
class Facts;

/// Gives meaning to the expressions of a proof.
class Notation {
public:
    virtual ~Notation() = default;
    /// The value of an expression in the claim's variables that are bound so far, and in these.
    /// Throws InputError, Undefined or Unknown.
    [[nodiscard]] virtual Real read(const std::string& expression, const ProofVariables& variables) const = 0;
    /// What a proved lemma says, as far as the known signs under `facts` let it be evaluated. Throws
    /// likewise.
    [[nodiscard]] virtual Prop instance(const Apply& step, const Facts& facts) const = 0;
};

/// What holds at one place in a claim or a proof. An inner set extends an outer one, which outlives it and
/// takes no more facts meanwhile. All that is learnt from facts is kept here, and goes with them.
class Facts {
public:
    explicit Facts(const Notation& notation) : notation_(notation) {}
    explicit Facts(const Facts* outer)
        : notation_(outer->notation_),
          outer_(outer),
          first_(outer->size()),
          informative_(outer->informative_),
          replaces_symbols_(outer->replaces_symbols_),
          erases_symbols_(outer->erases_symbols_),
          deferred_(outer->deferred_) {}
    Facts(const Facts&) = delete;
    Facts& operator=(const Facts&) = delete;

    /// Gives it the next number, or each part of an `and` a number of its own. A truth value gets none.
    void add(const Prop& fact);
    /// The same for what `sign` knows already, and which only a proof may want to cite.
    void add_known(const Prop& fact);
    /// The same as `add`, but `sign` knows a large fact only by its abridged form, until `catch_up`.
    void add_abridged(const Prop& fact);
    /// Works out the normal forms that were put off. False if there were none.
    bool catch_up();
    /// Tells `sign`, and takes no number.
    void remember(const Atom& fact);

    [[nodiscard]] std::size_t size() const { return first_ + own_.size(); }
    /// An atom or an `or`, by its number from 1 to `size()`.
    [[nodiscard]] const Prop& operator[](std::size_t number) const;

    /// The signs that need no proof. They come from the expression's structure and from facts about its very
    /// factors, both before and after it is `reduced`.
    [[nodiscard]] Signs sign(const Real& a, std::optional<Signs> asked = std::nullopt) const;
    /// The same for a simplified form.
    [[nodiscard]] Signs sign(const Form& form, std::optional<Signs> asked = std::nullopt) const;
    /// The proposition without the parts that `sign` decides.
    [[nodiscard]] Prop residue(const Prop& prop) const;

    /// The form without the symbols for which an equation was solved, without `abs` of what has a known
    /// sign, and without the indicators of masses that do. Nothing if it has none of these.
    [[nodiscard]] std::optional<Form> reduced(const Form& form) const;

    [[nodiscard]] const Notation& notation() const { return notation_; }
    void name(std::string variable, Real value) {
        variables_.emplace_back(std::move(variable), std::move(value));
    }
    /// An expression of a proof, which `sign` must show to be defined. Throws as Notation::read does.
    [[nodiscard]] Real read(const std::string& expression, const ProofVariables& more = {}) const;

private:
    void index(const Form& form, Signs signs);
    void solve(const Form& zero);
    [[nodiscard]] const Form* solution_for(const GeneratorPtr& generator) const;
    [[nodiscard]] bool has_present_summand(const Real& a) const;
    [[nodiscard]] Signs abridged_sign(const Real& a, std::optional<Signs> asked) const;
    [[nodiscard]] Signs look_up(const Form& form) const;
    [[nodiscard]] Signs recorded(const Form& core) const;
    [[nodiscard]] std::optional<Form> replacement(const GeneratorPtr& generator) const;

    const Notation& notation_;
    const Facts* outer_ = nullptr;
    std::size_t first_ = 0;
    bool informative_ = false;       ///< Whether anything is recorded, here or further out.
    bool replaces_symbols_ = false;  ///< Whether an equation is solved, or a mass has a recorded sign.
    bool erases_symbols_ = false;    ///< Whether an equation is solved, or a mass is 0.
    std::vector<Atom> deferred_;     ///< Known only by their abridged forms, here or further out.
    std::vector<Prop> own_;
    std::map<Form, Signs, StructuralOrder> signs_;
    std::map<GeneratorPtr, Form, StructuralOrder> solutions_;
    ProofVariables variables_;
};

/// Answers from the facts alone, so that reading a proof starts no search.
class WithoutSearch final : public SignSource {
public:
    explicit WithoutSearch(const Facts& facts) : facts_(facts) {}
    Signs sign(const Real& a, std::optional<Signs> asked) override { return facts_.sign(a, asked); }
    [[nodiscard]] Signs known_sign(const Form& form) const override { return facts_.sign(form); }

private:
    const Facts& facts_;
};

}  // namespace boltzcheck
