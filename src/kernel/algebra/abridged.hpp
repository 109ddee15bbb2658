#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/support/error.hpp"
#include "base/support/work.hpp"
#include "kernel/algebra/denominators.hpp"
#include "kernel/algebra/fingerprint.hpp"
#include "kernel/algebra/form.hpp"

namespace boltzcheck {

// A normal form multiplies out every sum. An abridged form leaves each long sum as an opaque symbol, so it
// grows only as the expression does. Sums that are equal get the same symbol: a fingerprint finds the earlier
// one, and unfolding both, latest symbol first, proves them equal. What they share cancels unopened.

/// What an opaque symbol stands for. The terms hold only earlier ones.
struct OpaqueSum {
    HeldVector<FormPtr> terms;
    std::size_t height;   ///< How deeply such sums nest in it.
    PolynomialPtr whole;  ///< Their sum, if they came from one.
};

/// Whether it has an opaque symbol as a factor.
[[nodiscard]] bool is_abridged(const Form& form);

/// The same function as a normal form.
[[nodiscard]] Form written_out(const Form& abridged);

/// False also if `test` takes more work than that, or meets a limit on size.
template <class Test>
[[nodiscard]] bool holds_within(Work allowance, const Test& test) try {
    const Budget budget(allowance);
    return test();
} catch (const OutOfWork&) {
    return false;
} catch (const LimitReached&) {
    return false;
} catch (const ManyDenominators&) {
    return false;
}

/// The abridged forms of one walk through a claim.
class Abridger {
public:
    /// An operation, and its operands: those that are rational as one number, and the others in any order.
    // NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector into its like does not allocate.
    struct Key {
        int operation;
        Rational number;
        boost::container::small_vector<FormPtr, 2> operands;
        friend bool operator==(const Key&, const Key&) = default;
    };

    /// What `compute` gives, once for each key, and in its earliest shape.
    [[nodiscard]] FormPtr result(Key key, const std::function<Form()>& compute);
    /// A normal form, with opaque symbols for its long factors.
    [[nodiscard]] FormPtr abridged(const Form& normal);
    /// An opaque symbol shares those of the `operands` that are among its terms, since they can be long.
    [[nodiscard]] static Form sum(std::vector<Form> terms, std::vector<FormPtr> operands);
    [[nodiscard]] Form exp(const Form& exponent);

private:
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };

    struct Known {
        Fingerprint print;
        std::weak_ptr<const Form> form;
    };

    [[nodiscard]] FormPtr earliest(Form form);
    [[nodiscard]] FormPtr find(const Fingerprint& print) const;
    [[nodiscard]] bool cancel(const std::vector<Form>& terms, std::size_t depth) const;
    [[nodiscard]] std::vector<Form> shortened(std::vector<Form> terms, std::uint64_t before,
                                              std::size_t depth) const;

    std::unordered_map<Key, FormPtr, Hash, std::equal_to<>, RoomAllocator<std::pair<const Key, FormPtr>>>
        results_;
    std::size_t operands_held_ = 0;
    /// By `key_of`. One may stand in for a form made under other facts, so each is defined everywhere.
    std::unordered_multimap<std::uint64_t, Known, std::hash<std::uint64_t>, std::equal_to<>,
                            RoomAllocator<std::pair<const std::uint64_t, Known>>>
        known_;
    std::size_t known_at_last_purge_ = 0;
    std::map<PolynomialPtr, FormPtr> long_factors_;
    /// Of single terms. A large table has few different ones, and its entries share them.
    std::map<Form, Form, StructuralOrder> exponentials_;
};

}  // namespace boltzcheck
