#include "prover/export/replay/checker.hpp"

#include <algorithm>
#include <map>

#include "base/support/work.hpp"
#include "kernel/logic/prop.hpp"

// After the others, for FLINT's macros.
#include <flint/ulong_extras.h>

namespace boltzcheck::coq {
namespace {

class EvidentSigns {
public:
    explicit EvidentSigns(const TermList& facts) {
        for (const Term& fact : facts) {
            if (fact.kind() != Term::Kind::Is) continue;
            Signs& signs = stated_.try_emplace(fact[0], Signs::any).first->second;
            signs = signs & fact.signs();
        }
    }

    Signs operator()(const Term& e) {
        charge(2);
        if (const auto found = found_.find(e); found != found_.end()) return found->second;
        const Signs signs = signs_from_parts(e, std::ref(*this));
        const auto stated = stated_.find(e);
        return found_[e] = stated == stated_.end() ? signs : signs & stated->second;
    }

private:
    std::map<Term, Signs> stated_;
    std::map<Term, Signs> found_;
};

/// Values of rational functions, at a point whose coordinates are the hashes of the atoms.
class Residues {
public:
    explicit Residues(const TermList& facts) : signs_(facts) {
        for (const Term& fact : facts) {
            if (fact.kind() == Term::Kind::Rewrites) rewrites_.emplace(fact[0], fact[1]);
        }
    }

    /// A divisor must be a polynomial, and nothing in it is rewritten.
    enum class Within { source, result, divisor };

    std::uint64_t of(const Term& e, Within where) {
        charge(3);
        if (const auto found = values_.find({e, where}); found != values_.end()) return found->second;
        const auto rewrite = where == Within::source ? rewrites_.find(e) : rewrites_.end();
        const std::uint64_t value =
            rewrite != rewrites_.end() ? of(rewrite->second, Within::result) : computed(e, where);
        return values_[{e, where}] = value;
    }

    bool are_defined = true;

private:
    static constexpr std::uint64_t prime = (std::uint64_t{1} << 61U) - 1;

    static std::uint64_t times(std::uint64_t a, std::uint64_t b) { return n_mulmod2(a, b, prime); }

    static std::uint64_t of_integer(const Rational& k) {
        return static_cast<std::uint64_t>((k - floor(k / prime) * prime).to_integer().value());
    }

    std::uint64_t computed(const Term& e, Within where) {
        using enum Term::Kind;
        switch (e.kind()) {
            case Int:
                return of_integer(e.number());
            case Size:
                return where == Within::source ? e.index() : e.hash() % prime;
            case Opp:
                return n_negmod(of(e[0], where), prime);
            case Pow:
                return n_powmod2(of(e[0], where), static_cast<slong>(e.index()), prime);
            case Add:
                return n_addmod(of(e[0], where), of(e[1], where), prime);
            case Sub:
                return n_submod(of(e[0], where), of(e[1], where), prime);
            case Mul:
                return times(of(e[0], where), of(e[1], where));
            case Div:
                return times(of(e[0], where), of(inverse_of(e[1]), where));
            case Inv: {
                const std::uint64_t divisor = of(e[0], Within::divisor);
                are_defined &=
                    where != Within::divisor && divisor != 0 && among(signs_(e[0]), Signs::nonzero);
                return are_defined ? n_invmod(divisor, prime) : 0;
            }
            default:
                return e.hash() % prime;
        }
    }

    EvidentSigns signs_;
    std::map<Term, Term> rewrites_;
    std::map<std::pair<Term, Within>, std::uint64_t> values_;
};

Signs signs_of_relation(Term::Kind relation) {
    using enum Term::Kind;
    switch (relation) {
        case Eq:
            return Signs::zero;
        case Lt:
            return Signs::negative;
        case Le:
            return Signs::nonpositive;
        case Gt:
            return Signs::positive;
        default:
            return Signs::nonnegative;
    }
}

}  // namespace

Term denial(const Term& condition) {
    using enum Term::Kind;
    switch (condition.kind()) {
        case Always:
            return never();
        case Never:
            return always();
        case Is:
            return has(condition[0], complement(condition.signs()));
        default:
            return Term(condition.kind() == All ? Any : All, {denial(condition[0]), denial(condition[1])});
    }
}

Term instance(const Term& term, std::size_t first, const TermList& values) {
    return transformed(term, [&](const Term& e) {
        const bool is_given = e.kind() == Term::Kind::Var && e.index() - first < values.size();
        return is_given ? values[e.index() - first] : e;
    });
}

Signs signs_from_parts(const Term& e, const std::function<Signs(const Term&)>& of_part) {
    using enum Term::Kind;
    switch (e.kind()) {
        case Int:
        case Size:
            return boltzcheck::signs_of(e.number().sign());
        case Opp:
            return -of_part(e[0]);
        case Inv:
        case Kept:
            return of_part(e[0]);
        case Abs:
            return abs(of_part(e[0]));
        case Pow:
            if (e.index() == 0) return Signs::positive;
            if (const Signs base = of_part(e[0]); e.index() % 2 == 1) return base;
            return abs(of_part(e[0]));
        case Exp:
        case Rpow:
            return Signs::positive;
        case Add:
        case Sub:
        case Mul:
        case Div: {
            const Signs a = of_part(e[0]);
            const Signs b = of_part(e[1]);
            return e.kind() == Add ? a + b : e.kind() == Sub ? a + -b : a * b;
        }
        default:
            return Signs::any;
    }
}

Signs signs_of(const TermList& facts, const Term& e) { return EvidentSigns(facts)(e); }

bool identical(const TermList& facts, const Term& a, const Term& b) {
    Residues residues(facts);
    return residues.of(a - b, Residues::Within::source) == 0 && residues.are_defined;
}

Term log_of_product(const Term& e) {
    using enum Term::Kind;
    if (e == 1 || e == -1) return 0;
    switch (e.kind()) {
        case Opp:
        case Abs:
            return log_of_product(e[0]);
        case Inv:
            return -log_of_product(e[0]);
        case Exp:
            return e[0];
        case Mul:
            return log_of_product(e[0]) + log_of_product(e[1]);
        case Div:
            return log_of_product(e[0]) - log_of_product(e[1]);
        default:
            return e.kind() == Pow && e.index() > 0 ? size_term(e.index()) * log_of_product(e[0])
                                                    : ln_of(abs_of(e));
    }
}

Term magnitude_of_product(const TermList& facts, const Term& e) {
    using enum Term::Kind;
    const auto of_part = [&](std::size_t i) { return magnitude_of_product(facts, e[i]); };
    switch (e.kind()) {
        case Opp:
            return of_part(0);
        case Pow:
            return e.index() % 2 == 0 ? e : of_part(0) * power_of(e[0], e.index() - 1);
        case Mul:
            return of_part(0) * of_part(1);
        case Inv:
            return of_part(0) * power_of(e, 2);
        default: {
            const Signs signs = signs_of(facts, e);
            return among(signs, Signs::nonnegative) ? e : among(signs, Signs::nonpositive) ? -e : abs_of(e);
        }
    }
}

Term unfolded(const TermList& facts, const Term& call) {
    using enum Term::Kind;
    const Term& a = call[0];
    if (call.kind() == Sqrt) return among(signs_of(facts, a), Signs::zero) ? 0 : exp_of(ln_of(a) / 2);
    const Term& b = call[1];
    if (call.kind() == Rpow) return exp_of(b * ln_of(a));
    return (call.kind() == Max ? a + b + abs_of(a - b) : a + b - abs_of(a - b)) / 2;
}

bool evaluates(const TermList& facts, const Term& product, const Term& call, const Term& result) {
    using enum Term::Kind;
    const auto same = [&](const Term& a, const Term& b) { return identical(facts, a, b); };
    const auto is_positive = [&](const Term& e) { return among(signs_of(facts, e), Signs::positive); };
    switch (call.kind()) {
        case Inv:
            return same(call[0] * result, 1);
        case Exp:
        case Pow:
            return is_positive(call) && is_positive(product) &&
                   same(log_of_product(call), log_of_product(product)) && same(product, result);
        case Ln:
            return is_positive(call[0]) && same(call[0], product) && same(log_of_product(product), result);
        case Abs:
            return same(call[0], product) && same(magnitude_of_product(facts, product), result);
        case Sqrt:
            return (unfolded(facts, call) == 0 || is_positive(call[0])) &&
                   same(unfolded(facts, call), result);
        default:
            return same(unfolded(facts, call), result);
    }
}

Term slope(const Term& t, const Term& e) {
    using enum Term::Kind;
    if (!contains(e, t)) return 0;
    const auto of_part = [&](std::size_t i) { return slope(t, e[i]); };
    switch (e.kind()) {
        case Opp:
            return -of_part(0);
        case Inv:
            return -of_part(0) * power_of(e, 2);
        case Exp:
            return e * of_part(0);
        case Ln:
            return of_part(0) / e[0];
        case Abs:
            return e / e[0] * of_part(0);
        case Pow:
            return size_term(e.index()) * power_of(e[0], std::max<std::size_t>(e.index(), 1) - 1) *
                   of_part(0);
        case Add:
        case Sub:
            return e.with({of_part(0), of_part(1)});
        case Mul:
            return of_part(0) * e[1] + e[0] * of_part(1);
        case Div:
            return of_part(0) / e[1] - e[0] * of_part(1) * power_of(inverse_of(e[1]), 2);
        default:
            return 1;
    }
}

Term smooth(const Term& t, const Term& e) {
    using enum Term::Kind;
    if (e == t || !contains(e, t)) return always();
    switch (e.kind()) {
        case Opp:
        case Exp:
        case Pow:
            return smooth(t, e[0]);
        case Inv:
        case Abs:
        case Ln:
            return all_of(smooth(t, e[0]), has(e[0], e.kind() == Ln ? Signs::positive : Signs::nonzero));
        case Add:
        case Sub:
        case Mul:
            return all_of(smooth(t, e[0]), smooth(t, e[1]));
        case Div:
            return all_of(smooth(t, e[0]), all_of(smooth(t, e[1]), has(e[1], Signs::nonzero)));
        default:
            return never();
    }
}

Term continuous(const Term& t, const Term& e) {
    using enum Term::Kind;
    if (e.kind() == Mul && e[1].kind() == Ln && e[1][0].kind() == Abs)
        return smooth(t, e[0] == e[1][0][0] ? e[0] : e);
    if (e.kind() == Add || e.kind() == Sub || e.kind() == Mul)
        return all_of(continuous(t, e[0]), continuous(t, e[1]));
    return smooth(t, e);
}

Term condition_of(const Term& test) {
    using enum Term::Kind;
    switch (test.kind()) {
        case Top:
            return always();
        case Bottom:
            return never();
        case Negate:
            return denial(condition_of(test[0]));
        case Both:
        case Either:
            return Term(test.kind() == Both ? All : Any, {condition_of(test[0]), condition_of(test[1])});
        case Iff: {
            const Term a = condition_of(test[0]);
            const Term b = condition_of(test[1]);
            return all_of(any_of(denial(a), b), any_of(a, denial(b)));
        }
        default: {
            const Signs signs = signs_of_relation(test.kind());
            if (test[1] == 0) return has(test[0], signs);
            return test[0] == 0 ? has(test[1], -signs) : has(test[0] - test[1], signs);
        }
    }
}

Term claim_of(const Term& outline) {
    const std::string& line = outline.name();
    if (line == "Done" || line == "Impossible") return line == "Done" ? always() : never();
    if (line == "Witness") return claim_of(outline[1]);
    if (line == "Pass") return all_of(claim_of(outline[0]), claim_of(outline[1]));
    const Term test = condition_of(outline[0]);
    const Term rest = claim_of(outline[1]);
    if (line == "Cases") return all_of(any_of(denial(test), rest), any_of(test, claim_of(outline[2])));
    return line == "Assume" ? any_of(denial(test), rest) : all_of(test, rest);
}

std::optional<bool> answer_to(const Term& test) {
    using enum Term::Kind;
    if (test.kind() == Top || test.kind() == Bottom) return test.kind() == Top;
    if (test.kind() == Iff) return std::nullopt;
    if (test.kind() < Negate) {
        const std::optional<Rational> difference = (test[0] - test[1]).rational();
        if (!difference) return std::nullopt;
        return may_be(boltzcheck::signs_of(difference->sign()), signs_of_relation(test.kind()));
    }
    const std::optional<bool> a = answer_to(test[0]);
    if (!a || test.kind() == Negate) return a ? std::optional(!*a) : std::nullopt;
    const std::optional<bool> b = answer_to(test[1]);
    if (!b) return std::nullopt;
    return test.kind() == Both ? *a && *b : *a || *b;
}

}  // namespace boltzcheck::coq
