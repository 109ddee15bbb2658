#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <unordered_set>
#include <vector>

#include "kernel/algebra/abridged.hpp"
#include "kernel/algebra/form.hpp"
#include "kernel/algebra/real.hpp"

namespace boltzcheck {

/// A context that has one computes each operation on equal forms once. The passes of a claim's loop
/// often differ only by a symmetry, and then share nearly all of their work. It changes no result.
class FormCache {
public:
    /// An operation, and those of its operands that are not rationals.
    struct Key {
        int operation;
        Rational number;
        std::vector<const Form*> operands;  ///< Each is `shared`. Their order must not matter.
        friend std::strong_ordering operator<=>(const Key&, const Key&) = default;
    };

    /// Replaces a form by the one copy of it that is kept.
    const Form* shared(FormPtr& form);

    [[nodiscard]] FormPtr result(Key key, const std::function<Form()>& compute);

    Abridger abridger;
    /// Each mass of a distribution where it is not 0, by its symbol. One copy keeps what is learnt of it.
    std::map<GeneratorPtr, Real> filled_entries;
    std::map<GeneratorPtr, Real> indicators;  ///< Likewise.

private:
    struct ByStructure {
        bool operator()(const FormPtr& a, const FormPtr& b) const { return std::is_lt(compare(*a, *b)); }
    };

    std::set<FormPtr, ByStructure> forms_;
    std::unordered_set<const Form*> addresses_;
    std::map<Key, FormPtr> results_;
    std::size_t bytes_ = 0;  ///< Roughly.
};

}  // namespace boltzcheck
