#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <vector>

#include "kernel/algebra/basis.hpp"
#include "kernel/algebra/series.hpp"

namespace boltzcheck {

/// A question needs more than a germ has kept, so the limit at this level must be taken again.
struct Forgotten : std::exception {
    explicit Forgotten(int nesting) : level(nesting) {}
    int level;
};

/// A function of a limit's variable that is defined from some point on. It records how it was made, and is
/// expanded on demand in powers of the fastest scale that it holds. Each coefficient is an exact function of
/// slower scales: a germ again, or a constant to this limit.
class Germ : public Expansion, public std::enable_shared_from_this<Germ> {
public:
    Germ(const Scale& fastest, Real a, Real b);
    ~Germ() override;

    [[nodiscard]] Real plus(const Real& other) const override;
    [[nodiscard]] Real times(const Real& other) const override;
    [[nodiscard]] Real abs() const final;
    // These four ask about its leading terms, and are in limit.cpp.
    [[nodiscard]] Real inverse() const final;
    [[nodiscard]] Real exp() const final;
    [[nodiscard]] Real log() const final;
    [[nodiscard]] Signs sign() const final;

    /// Each step keeps `length` terms or more, some of which may cancel in a later step.
    [[nodiscard]] const Series& series(std::size_t length) const;
    /// No series can show that all of its terms cancel, but a normal form may. The series is then empty.
    void test_for_zero() const;

    /// See `Basis::summary_length`.
    void summarise_if_deep();

    [[nodiscard]] Real value() const { return Real(shared_from_this()); }

    const Scale& scale;

protected:
    /// From the series of its operands.
    [[nodiscard]] virtual Series expand(std::size_t length) const = 0;
    /// From those of its operands, with a positive symbol for each scale.
    [[nodiscard]] virtual Form closed_form() const = 0;

    [[nodiscard]] bool has_this_scale(const Real& operand) const;
    [[nodiscard]] Series series_of(const Real& operand) const;
    /// The same without a copy, for an operand that has this scale.
    [[nodiscard]] const Series& own_series(const Real& operand) const;
    [[nodiscard]] Form closed_form_of(const Term& term) const;
    [[nodiscard]] static Form closed_form_of(const Real& a);

    mutable Real first;  ///< Mutable only for the destructor.
    mutable Real second;

private:
    template <class IsPending, class Compute>
    void work_upward(const IsPending& is_pending, const Compute& compute) const;

    std::size_t depth_ = 0;
    bool is_summary_ = false;
    mutable Series series_;
    mutable std::size_t length_ = 0;
    mutable std::unique_ptr<const Form> closed_form_;
    mutable bool tested_for_zero_ = false;
};

/// Null if `a` is a constant to the limit at this level.
[[nodiscard]] inline const Germ* germ_of(const Real& a, int level) {
    return level_of(a) == level ? static_cast<const Germ*>(a.node().get()) : nullptr;
}

/// The coefficient, which is slower than the scale, times the power.
[[nodiscard]] Real term_of(const Real& coefficient, const ScalePower& power);

/// 1 / (1 + u), exp(u) and log(1 + u).
enum class Analytic { reciprocal, exp, log };

/// That function of u = (f - head) * factor. `head` holds all terms of f down to the exponent of its last,
/// which `factor` takes to 0. So u vanishes as a power of f's scale.
[[nodiscard]] Real of_tail(Analytic function, const Germ& f, std::vector<Term> head, Term factor);

}  // namespace boltzcheck
