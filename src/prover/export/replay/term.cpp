#include "prover/export/replay/term.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/support/error.hpp"
#include "base/support/work.hpp"

namespace boltzcheck::coq {
namespace {

/// Coq reads a term by recursion, on a stack of 8 MiB as a rule.
constexpr std::size_t deepest_term = 4000;

std::uint64_t hash_with(std::uint64_t hash, std::uint64_t more) {
    hash = (hash ^ more) * 0xBF58476D1CE4E5B9U + 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 31U) * 0x94D049BB133111EBU;
    return hash ^ hash >> 29U;
}

std::uint64_t hash_with(std::uint64_t hash, const std::string& text) {
    for (const char byte : text) hash = hash_with(hash, static_cast<unsigned char>(byte));
    return hash;
}

/// `rational_of` in Constants.v.
std::optional<Rational> rational_value(Term::Kind kind, const TermList& parts, const Rational& number) {
    using enum Term::Kind;
    if (kind == Int || kind == Size) return number;
    if (parts.empty() || !std::ranges::all_of(parts, [](const Term& a) { return a.rational().has_value(); }))
        return std::nullopt;
    const Rational& a = parts.front().rational().value();
    const Rational& b = parts.back().rational().value();
    switch (kind) {
        case Opp:
            return -a;
        case Abs:
            return abs(a);
        case Pow:
            return pow(a, number.to_integer().value());
        case Add:
            return a + b;
        case Sub:
            return a - b;
        case Mul:
            return a * b;
        case Div:
            return b.is_zero() ? b : a / b;
        case Min:
            return std::min(a, b);
        case Max:
            return std::max(a, b);
        default:
            return std::nullopt;
    }
}

}  // namespace

Term::Term(const Rational& value)
    : Term(value.is_integer()
               ? Term(Kind::Int, {}, value)
               : Term(Kind::Int, {}, value.numerator()) / Term(Kind::Int, {}, value.denominator())) {}

Term::Term(Kind kind, TermList parts, Rational number, std::string name) {
    charge(5);
    Node node{kind, std::move(parts), std::move(number), std::move(name)};
    node.rational = rational_value(kind, node.parts, node.number);
    node.has_variables = kind == Kind::Var || kind == Kind::local;
    const std::optional<std::int64_t> word = node.number.to_integer();
    node.hash = hash_with(hash_with(1, static_cast<std::uint64_t>(kind)), node.name);
    node.hash = word ? hash_with(node.hash, static_cast<std::uint64_t>(*word))
                     : hash_with(node.hash, node.number.to_string());
    for (const Term& part : node.parts) {
        node.has_variables = node.has_variables || part.has_variables();
        node.size += part.size();
        node.hash = hash_with(node.hash, part.hash());
        node.depth = std::max(node.depth, part.depth());
    }
    node.depth += kind == Kind::sequence || kind == Kind::list ? node.parts.size() : 1;
    if (node.depth > deepest_term)
        throw LimitReached("its terms nest beyond the limit of " + std::to_string(deepest_term));
    node_ = std::make_shared<const Node>(std::move(node));
}

std::size_t Term::index() const { return static_cast<std::size_t>(number().to_integer().value()); }

Term Term::with(TermList parts) const {
    return parts == this->parts() ? *this : Term(kind(), std::move(parts), number(), name());
}

Term transformed(const Term& term, const std::function<Term(const Term&)>& change) {
    std::map<Term, Term> done;
    const auto visit = [&](const auto& self, const Term& each) -> Term {
        charge(2);
        if (const auto found = done.find(each); found != done.end()) return found->second;
        TermList parts;
        for (const Term& part : each.parts()) parts.push_back(self(self, part));
        return done.emplace(each, change(each.with(std::move(parts)))).first->second;
    };
    return visit(visit, term);
}

TermList parts_where(const Term& term, const std::function<bool(const Term&)>& is_wanted) {
    std::set<Term> seen;
    TermList found;
    const auto visit = [&](const auto& self, const Term& each) -> void {
        charge(1);
        if (!seen.insert(each).second) return;
        for (const Term& part : each.parts()) self(self, part);
        if (is_wanted(each)) found.push_back(each);
    };
    visit(visit, term);
    return found;
}

bool contains(const Term& term, const Term& part) {
    return !parts_where(term, [&](const Term& each) { return each == part; }).empty();
}

}  // namespace boltzcheck::coq
