#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "kernel/algebra/form.hpp"
#include "kernel/algebra/real.hpp"

namespace boltzcheck {

/// What a Real is when it is not a plain rational: an Operation at level 0, an Expansion above.
class Node {
public:
    explicit Node(int nesting) : level(nesting) {}
    virtual ~Node() = default;
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    const int level;
};

[[nodiscard]] inline int level_of(const Real& a) { return a.node() ? a.node()->level : 0; }

/// A Batch, with the answers that it has given.
struct BatchResults {
    std::shared_ptr<const Batch> batch;
    std::vector<Interval> enclosures{};
    Precision precision = 0;
    Reals expanded{};
};

/// A node of an expression graph. It was shown to be defined under the facts of the place that made it. What
/// is cached here holds wherever it is defined, so nothing in it may be learnt from a fact.
class Operation final : public Node {
public:
    enum class Kind : unsigned char {
        symbol,  ///< A leaf, whose form says what it is: as a rule, one generator.
        share,   ///< An entry of a distribution: a symbol, times the inverse of the sum of them all.
        result,  ///< Of a batch.
        sum,
        product,
        power,
        exp,
        log,
        abs
    };

    /// `index` is the exponent of a power, or the place of a result in its batch.
    Operation(Kind what, Signs known, Real a = {}, Real b = {}, std::int64_t number = 0);
    ~Operation() override;

    const Kind kind;
    bool constant = true;
    bool costly = false;  ///< Whether its normal form needs a batch expanded.
    /// Until it has a form: whether a little work did not suffice for this step.
    mutable bool laborious = false;
    mutable Signs signs;
    std::uint32_t depth = 0;
    const std::int64_t index;
    mutable Real first;  ///< Mutable only for the destructor.
    mutable Real second;
    std::shared_ptr<BatchResults> batch;

    mutable std::unique_ptr<const Interval> enclosure;
    mutable std::shared_ptr<const Form> form;
    mutable std::shared_ptr<const Form> simplified_form;
    mutable std::shared_ptr<const Form> abridged_form;
};

/// Nothing for a plain rational or an Expansion.
[[nodiscard]] inline const Operation* operation_of(const Real& a) {
    return a.node() && a.node()->level == 0 ? static_cast<const Operation*>(a.node().get()) : nullptr;
}

/// What a result of a batch is in plain arithmetic.
[[nodiscard]] const Real& expanded_result(const Operation& result);

/// The signs that a Real at level 0 has without any question being asked.
[[nodiscard]] inline Signs known_signs(const Real& a) {
    return a.plain() != nullptr ? signs_of(a.plain()->sign()) : operation_of(a)->signs;
}

/// Of a Real at level 0.
[[nodiscard]] Form normal_form(const Real& a);
/// The same, `simplified`.
[[nodiscard]] Form simplified_form(const Real& a);
/// The simplified form of a sum. It looks into the summands, so that their parts are added in a good order.
[[nodiscard]] Form simplified_sum(const Reals& summands);

/// Whether it holds symbols, and its simplified form is not to be had with a little work.
[[nodiscard]] bool is_large(const Real& a);
/// Of a Real at level 0, as in abridged.hpp. Null if it takes too much work.
[[nodiscard]] FormPtr abridged_form(const Real& a);

/// An expression with this normal form. The caller knows that it is defined.
[[nodiscard]] Real real_of(const Form& form);

/// A new unknown.
[[nodiscard]] Real named_symbol(std::string name, Range range);
/// The entries of an unknown distribution. Each is its symbol over the sum of them all, so that normal forms
/// know that they add up to 1.
[[nodiscard]] Reals simplex_point(const std::vector<std::string>& names, Signs range);

/// How a value behaves as the variable of one limit or derivative moves. Its level tells which: the
/// innermost has the highest. Its parts are Reals of lower levels, and such a Real is a constant to it.
class Expansion : public Node {
public:
    using Node::Node;

    /// `other` is of this level or a lower one.
    [[nodiscard]] virtual Real plus(const Real& other) const = 0;
    [[nodiscard]] virtual Real times(const Real& other) const = 0;
    [[nodiscard]] virtual Real inverse() const = 0;
    [[nodiscard]] virtual Real exp() const = 0;
    [[nodiscard]] virtual Real log() const = 0;
    [[nodiscard]] virtual Real abs() const = 0;
    /// The signs that it has far enough along the limit, or near enough to the derivative's point.
    [[nodiscard]] virtual Signs sign() const = 0;
};

/// While it lives, a limit or derivative is being taken on this thread, at a level above all in use.
class NewLevel {
public:
    NewLevel();
    ~NewLevel();
    NewLevel(const NewLevel&) = delete;
    NewLevel& operator=(const NewLevel&) = delete;

    const int number;
};

}  // namespace boltzcheck
