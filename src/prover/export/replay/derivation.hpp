#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "prover/export/replay/ranges.hpp"
#include "prover/export/replay/term.hpp"

namespace boltzcheck::coq {

/// The number of a fact. No two of one result have the same.
using Fact = std::size_t;
using Cited = std::set<Fact>;

[[nodiscard]] inline Cited operator|(Cited a, const Cited& b) {
    a.insert(b.begin(), b.end());
    return a;
}

/// A `proof` of Proofs.v, or a part of one, with the facts from outside that it cites.
struct Derived {
    Derived(Term term, Cited facts = {}) : proof(std::move(term)), needs(std::move(facts)) {}

    Term proof;
    Cited needs;
};

[[nodiscard]] Derived rule(std::string name, const std::vector<Derived>& arguments = {});
[[nodiscard]] Derived citing(Fact fact);
[[nodiscard]] Derived citing(const Cited& facts);

/// A table for one place in a proof. It extends that of the place around, which outlives it.
template <class Entry>
class Layered {
public:
    Layered() = default;
    explicit Layered(const Layered* outer) : outer_(outer) {}

    [[nodiscard]] const Entry* find(const Term& key) const {
        for (const Layered* layer = this; layer != nullptr; layer = layer->outer_) {
            if (const auto found = layer->own_.find(key); found != layer->own_.end()) return &found->second;
        }
        return nullptr;
    }

    const Entry& set(const Term& key, Entry entry) {
        return own_.insert_or_assign(key, std::move(entry)).first->second;
    }

private:
    const Layered* outer_ = nullptr;
    std::map<Term, Entry> own_;
};

/// The steps at one place in a proof. Those that add a fact which nothing cites are left out in the end.
/// A step that Coq would refuse throws Stuck.
class Derivation {
public:
    Derivation() : conditions_(std::make_shared<TermList>()) {}
    explicit Derivation(const Derivation* outer)
        : conditions_(outer->conditions_), proved_(&outer->proved_) {}

    /// For a fact that the caller's own rule brings in.
    [[nodiscard]] Fact number(const Term& condition);
    [[nodiscard]] Term operator[](Fact fact) const { return conditions_->at(fact - 1); }
    [[nodiscard]] TermList conditions(const Cited& facts) const;
    /// The fact that is this very condition, or null.
    [[nodiscard]] const Fact* find(const Term& condition) const { return proved_.find(condition); }

    /// A rule that takes the new fact's number, these arguments, and the rest of the proof.
    Fact add(const Term& condition, const char* name, std::vector<Derived> arguments);
    /// The same for a rule that changes the goal, and so always stays.
    Fact open(const Term& condition, const char* name);
    void step(Derived head) { steps_.push_back({std::move(head), {}, true}); }

    Fact have(const Term& condition, Derived reason);
    Fact since(const Term& goal, const Term& form, const Cited& cited);
    Fact evaluate(const Term& call, const Term& result, const Term& product, const Cited& cited);
    Fact use(const Term& theorem, const Term& statement, const TermList& values);
    std::pair<Fact, Fact> parts(Fact all);
    /// The second side of an `Any`.
    Fact unless(Fact any, Derived first_fails);

    [[nodiscard]] Derived evident(const Term& goal, const Cited& cited) const;
    [[nodiscard]] Derived absurd(const Term& e, const Cited& cited) const;

    /// The steps, and then this.
    [[nodiscard]] Derived close(Derived last) const;

private:
    struct Entry {
        Derived head;
        Cited adds;
        bool stays = false;
    };

    Fact record(const Term& condition);

    std::shared_ptr<TermList> conditions_;
    Layered<Fact> proved_;
    std::vector<Entry> steps_;
};

/// Intervals show that these facts cannot hold in the box. `within` proves `box_condition`.
[[nodiscard]] Derived enclosure(const Exclusion& exclusion, const VariableEnds& box, const Cited& facts,
                                Derived within);
[[nodiscard]] Term box_condition(const VariableEnds& box);

}  // namespace boltzcheck::coq
