#include "prover/report/mathml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "base/layout/page.hpp"
#include "base/support/text.hpp"
#include "kernel/language/embedded.hpp"

namespace boltzcheck::mathml {
namespace {

using Kind = Expr::Kind;
using std::string;
using std::string_view;

/// How tightly a formula holds together, from the loosest. It is bracketed where a place needs more.
enum class Level {
    quantifier,
    disjunction,
    conjunction,
    negation,
    relation,
    sum,
    big_operator,
    product,
    power,
    atom
};

/// One element.
struct Formula {
    string xml;
    Level level = Level::atom;
};

constexpr std::size_t longest_exponent = 32;

constexpr auto greek_letters = std::to_array<std::pair<string_view, string_view>>({
    {"alpha", "α"}, {"beta", "β"},   {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ε"}, {"zeta", "ζ"},
    {"eta", "η"},   {"theta", "θ"},  {"iota", "ι"},  {"kappa", "κ"}, {"lambda", "λ"},  {"mu", "μ"},
    {"nu", "ν"},    {"xi", "ξ"},     {"pi", "π"},    {"rho", "ρ"},   {"sigma", "σ"},   {"tau", "τ"},
    {"phi", "φ"},   {"chi", "χ"},    {"psi", "ψ"},   {"omega", "ω"}, {"Gamma", "Γ"},   {"Delta", "Δ"},
    {"Theta", "Θ"}, {"Lambda", "Λ"}, {"Xi", "Ξ"},    {"Pi", "Π"},    {"Sigma", "Σ"},   {"Phi", "Φ"},
    {"Psi", "Ψ"},   {"Omega", "Ω"},
});

// Browsers never break a formula, so a long row is marked with where it may be cut into several. The marks
// last until the row is put into an element, such as a fraction.
constexpr char long_row_start = '\1';
constexpr char long_row_end = '\2';
constexpr char may_break = '\3';
constexpr std::size_t longest_unbroken = 32;

string unbroken(string_view marked) {
    string xml;
    for (const char byte : marked) {
        if (byte == long_row_start || byte == long_row_end) {
            xml += byte == long_row_start ? "<mrow>" : "</mrow>";
        } else if (byte != may_break) {
            xml += byte;
        }
    }
    return xml;
}

bool needs_breaks(string_view marked) {
    std::size_t characters = 0;
    bool in_tag = false;
    for (const char byte : marked) {
        in_tag = in_tag || byte == '<';
        if (!in_tag && starts_character(byte) && static_cast<unsigned char>(byte) >= ' ') ++characters;
        in_tag = in_tag && byte != '>';
    }
    return characters > longest_unbroken && marked.find(may_break) != string_view::npos;
}

string tag(string_view element_name, string_view content, string_view attributes = "") {
    return fmt::format("<{0}{1}>{2}</{0}>", element_name, attributes, unbroken(content));
}

string row(const string& content) {
    return needs_breaks(content) ? long_row_start + content + long_row_end : tag("mrow", content);
}

string comma() { return symbol(",") + may_break; }
string minus_sign() { return tag("mo", "−", R"( form="prefix")"); }
string word(string_view text) { return tag("mtext", text); }
string thin_space() { return tag("mspace", "", R"( width=".2em")") + may_break; }
string spaced_word(string_view text) {
    return may_break + tag("mo", text, R"( lspace=".5em" rspace=".5em")");
}

/// Whether it has parts above one another, so that its brackets must grow.
bool is_tall(string_view xml) {
    return xml.find("<mfrac") != string_view::npos || xml.find("<munder") != string_view::npos ||
           xml.find("<mtable") != string_view::npos;
}

string fenced(string_view opening, const string& content, string_view closing) {
    const char* attributes = is_tall(content) && !needs_breaks(content) ? "" : R"( stretchy="false")";
    return row(tag("mo", opening, attributes) + row(content) + tag("mo", closing, attributes));
}

Formula typeset(const Expr& expr);

string at_level(Formula formula, Level least) {
    return formula.level >= least ? std::move(formula.xml) : fenced("(", formula.xml, ")");
}

string at_level(const Expr& expr, Level least) { return at_level(typeset(expr), least); }

string listed(std::span<const Expr> elements) {
    std::vector<string> parts;
    for (const Expr& element : elements)
        parts.push_back(at_level(element, elements.size() == 1 ? Level::quantifier : Level::disjunction));
    return join(parts, comma());
}

/// A name that is one letter, Latin or Greek, and perhaps some digits.
struct Letter {
    string_view letter;
    string_view digits;
};

std::optional<Letter> as_letter(string_view text) {
    const string_view stem = text.substr(0, text.find_last_not_of("0123456789") + 1);
    const string_view digits = text.substr(stem.size());
    if (stem.size() == 1 && stem != "_") return Letter{stem, digits};
    for (const auto& [spelt, letter] : greek_letters) {
        if (stem == spelt) return Letter{letter, digits};
    }
    return std::nullopt;
}

std::optional<Letter> as_letter(const Expr& expr) {
    return expr.kind == Kind::local ? as_letter(expr.name) : std::nullopt;
}

/// The name of a built-in or of a definition of the prelude. A file's own `sum` gets no ∑.
string_view standard_name(const Expr& expr) {
    const bool standard =
        expr.kind == Kind::builtin ||
        (expr.kind == Kind::definition && expr.definition->span.source->name() == prelude_name);
    return standard ? string_view(expr.name) : "";
}

string relation_sign(Operator op) {
    // In the order of Operator.
    constexpr std::array signs{"+", "−", "⋅", "/", "^", "=", "≠", "<", "≤", ">", "≥"};
    return may_break + tag("mo", escape_markup(signs.at(static_cast<std::size_t>(op))), R"( form="infix")");
}

bool is_sum(const Expr& expr) {
    return expr.kind == Kind::arithmetic &&
           (expr.operators[0] == Operator::add || expr.operators[0] == Operator::subtract);
}

std::vector<string> terms(const Expr& sum) {
    std::vector<string> parts{at_level(sum.parts[0], Level::sum)};
    for (std::size_t i = 1; i < sum.parts.size(); ++i)
        parts.push_back(relation_sign(sum.operators[i - 1]) + at_level(sum.parts[i], Level::big_operator));
    return parts;
}

/// Factors stand side by side only where that cannot be read as a name, a number or a call.
string factors(std::span<const Expr> parts, Level least) {
    if (parts.size() == 1) return at_level(parts[0], least);
    string xml = parts[0].kind == Kind::minus ? minus_sign() + at_level(parts[0].parts[0], Level::product)
                                              : at_level(parts[0], Level::product);
    for (std::size_t i = 1; i < parts.size(); ++i) {
        const bool after_number = parts[i - 1].kind == Kind::number;
        const bool plain =
            as_letter(parts[i]) ? after_number || as_letter(parts[i - 1]) : after_number && is_sum(parts[i]);
        xml += (plain ? symbol("\u2062") : relation_sign(Operator::multiply)) +
               at_level(parts[i], Level::product);
    }
    return row(xml);
}

/// Each run of factors with the divisors after it makes one fraction.
Formula product(const Expr& expr) {
    const std::span<const Expr> parts = expr.parts;
    const auto end_of_run = [&](std::size_t next, Operator op) {
        while (next < parts.size() && expr.operators[next - 1] == op) ++next;
        return next;
    };
    std::vector<string> groups;
    bool signed_start = false;
    for (std::size_t first = 0; first < parts.size();) {
        const std::size_t bar = end_of_run(first + 1, Operator::multiply);
        const std::size_t end = end_of_run(bar, Operator::divide);
        const auto above = parts.subspan(first, bar - first);
        if (bar != end) {
            groups.push_back(tag("mfrac", factors(above, Level::quantifier) +
                                              factors(parts.subspan(bar, end - bar), Level::quantifier)));
        } else {
            const bool has_sign = above.size() > 1 && above[0].kind == Kind::minus;
            const string xml = factors(above, Level::product);
            groups.push_back(has_sign && first > 0 ? fenced("(", xml, ")") : xml);
            signed_start = has_sign && first == 0;
        }
        first = end;
    }
    return {groups.size() == 1 ? groups[0] : row(join(groups, relation_sign(Operator::multiply))),
            signed_start ? Level::sum : Level::product};
}

Formula raised(const string& base, const string& exponent) {
    // A long base stands before the script, so that it can still be cut into lines.
    if (needs_breaks(base)) return {row(base + tag("msup", tag("mrow", "") + exponent)), Level::power};
    return {tag("msup", base + exponent), Level::power};
}

/// 2e-3 has its power of ten written out, or it would look like 2e − 3.
Formula numeral(string_view text) {
    const std::size_t mark = text.find_first_of("eE");
    if (mark == string_view::npos) return {tag("mn", text)};
    const string_view exponent = text.substr(mark + 1);
    const string digits = tag("mn", exponent.substr(exponent.find_first_not_of("+-")));
    const Formula power =
        raised(tag("mn", "10"), exponent.starts_with('-') ? row(minus_sign() + digits) : digits);
    return {row(tag("mn", text.substr(0, mark)) + relation_sign(Operator::multiply) + power.xml),
            Level::product};
}

Formula arithmetic(const Expr& expr) {
    if (is_sum(expr)) return {row(join(terms(expr), "")), Level::sum};
    if (expr.operators[0] != Operator::power) return product(expr);
    return raised(at_level(expr.parts[0], Level::atom), expression(expr.parts[1]));
}

/// Whether it is short, and stays on one line, as a subscript or an exponent should.
bool suits_a_script(const Expr& expr, const string& xml) {
    return expr.span.end - expr.span.begin <= longest_exponent && !is_tall(xml);
}

Formula indexed(const Expr& expr) {
    std::vector<const Expr*> indices;
    const Expr* list = &expr;
    for (; list->kind == Kind::index; list = list->parts.data())
        indices.insert(indices.begin(), &list->parts[1]);
    const std::optional<Letter> letter = as_letter(*list);
    std::vector<string> texts;
    // p[0] keeps its brackets, or it would look like the name p0.
    bool lowered = indices[0]->kind != Kind::number || !letter;
    for (const Expr* index : indices)
        lowered = suits_a_script(*index, texts.emplace_back(expression(*index))) && lowered;
    if (!lowered) {
        string xml = at_level(*list, Level::atom);
        for (const string& text : texts) xml += fenced("[", text, "]");
        return {row(xml)};
    }
    if (letter && !letter->digits.empty()) texts.insert(texts.begin(), tag("mn", letter->digits));
    return {tag("msub", (letter ? tag("mi", letter->letter) : at_level(*list, Level::atom)) +
                            row(join(texts, symbol(","))))};
}

Formula cases(const Expr& conditional) {
    string rows;
    const Expr* rest = &conditional;
    for (; rest->kind == Kind::conditional; rest = &rest->parts[2])
        rows += tag("mtr", tag("mtd", expression(rest->parts[0])) +
                               tag("mtd", word("if\u00A0") + expression(rest->parts[1])));
    rows += tag("mtr", tag("mtd", expression(*rest)) + tag("mtd", word("otherwise")));
    return {row(symbol("{") + tag("mtable", rows, R"( class="cases")")), Level::relation};
}

string marked_clause(const Expr& clause) {
    if (clause.kind == Kind::if_clause) return at_level(clause.parts[0], Level::disjunction);
    return row(name(clause.name) + symbol("∈") + at_level(clause.parts[0], Level::sum));
}

std::vector<string> clauses_of(const Expr& comprehension) {
    std::vector<string> texts;
    for (std::size_t i = 0; i + 1 < comprehension.parts.size(); ++i)
        texts.push_back(marked_clause(comprehension.parts[i]));
    return texts;
}

/// ∑, ∏, min or max over the passes of a comprehension.
Formula big_operator(const string& sign, const Expr& comprehension) {
    const Expr& first = comprehension.parts[0];
    string head;
    if (comprehension.parts.size() == 2 && first.parts[0].kind == Kind::range && sign.starts_with("<mo")) {
        const std::vector<Expr>& ends = first.parts[0].parts;
        head = tag("munderover",
                   sign + row(name(first.name) + symbol("=") + expression(ends[0])) + expression(ends[1]));
    } else {
        string rows;
        for (const string& text : clauses_of(comprehension)) rows += tag("mtr", tag("mtd", text));
        head = tag("munder", sign + tag("mtable", rows, R"( class="under")"));
    }
    return {row(head + thin_space() + at_level(comprehension.parts.back(), Level::big_operator)),
            Level::big_operator};
}

string quantifier_head(string_view function, const Expr& comprehension) {
    return symbol(function == "all" ? "∀" : "∃") + join(clauses_of(comprehension), comma()) +
           tag("mo", ":", R"( lspace=".1em" rspace=".5em")") + may_break;
}

bool is_quantifier(const Expr& expr) {
    if (expr.kind != Kind::call) return false;
    const string_view function = standard_name(expr.parts[0]);
    return (function == "all" || function == "any") && expr.parts[1].kind == Kind::comprehension;
}

string cube(const Expr& units) {
    return tag("msup", fenced("{", tag("mn", "0") + symbol(",") + tag("mn", "1"), "}") + expression(units));
}

Formula exponential(const Expr& argument) {
    const string xml = typeset(argument).xml;
    if (suits_a_script(argument, xml)) return raised(tag("mi", "e", R"( mathvariant="normal")"), xml);
    return {row(tag("mi", "exp") + fenced("(", xml, ")"))};
}

std::optional<Formula> unary_notation(string_view function, const Expr& argument) {
    if (function == "exp") return exponential(argument);
    if (function == "sqrt") return Formula{tag("msqrt", expression(argument)), Level::power};
    if (function == "abs") return Formula{fenced("|", typeset(argument).xml, "|")};
    if (function == "floor") return Formula{fenced("⌊", expression(argument), "⌋")};
    if (function == "bits") return Formula{cube(argument), Level::power};
    if (function == "transpose") return raised(at_level(argument, Level::atom), tag("mi", "⊤"));
    if (argument.kind != Kind::comprehension) return std::nullopt;
    if (function == "sum" || function == "prod")
        return big_operator(symbol(function == "sum" ? "∑" : "∏"), argument);
    if (function == "min" || function == "max") return big_operator(tag("mi", function), argument);
    return std::nullopt;
}

/// Where a limit's variable goes: one side of a point has a raised sign.
string destination(const Expr& point) {
    const bool calls_builtin =
        point.kind == Kind::call && point.parts.size() == 2 && point.parts[0].kind == Kind::builtin;
    const string callee = calls_builtin ? point.parts[0].name : "";
    if (callee != "from_above" && callee != "from_below") return expression(point);
    return tag("msup",
               row(at_level(point.parts[1], Level::atom)) + symbol(callee == "from_above" ? "+" : "−"));
}

/// Of `limit`, `eventually` and `derivative`, given a function of one variable and a point.
std::optional<Formula> calculus_notation(string_view function, const Expr& lambda, const Expr& point) {
    const Expr& body = lambda.parts[0];
    const string variable = name(lambda.name);
    const auto approach = [&] { return row(variable + symbol("→") + destination(point)); };
    if (function == "limit") {
        return Formula{row(tag("munder", tag("mi", "lim") + approach()) + thin_space() +
                           at_level(body, Level::big_operator)),
                       Level::big_operator};
    }
    if (function == "eventually") {
        return Formula{row(tag("munder", word("eventually") + approach()) + thin_space() +
                           at_level(body, Level::negation)),
                       Level::quantifier};
    }
    if (function != "derivative") return std::nullopt;
    const string slope =
        tag("mfrac", tag("mi", "∂") + row(tag("mi", "∂") + variable)) + at_level(body, Level::product);
    return Formula{tag("msub", fenced("[", slope, "]") + row(variable + symbol("=") + expression(point))),
                   Level::power};
}

std::optional<Formula> binary_notation(string_view function, const Expr& first, const Expr& second) {
    const auto pair = [&](const string& between) {
        return at_level(first, Level::sum) + between + at_level(second, Level::sum);
    };
    if (function == "dot") return Formula{fenced("⟨", pair(comma()), "⟩")};
    if (function == "kl") return Formula{row(tag("mi", "KL") + fenced("(", pair(spaced_word("∥")), ")"))};
    if (first.kind == Kind::lambda && first.parameters.size() == 1)
        return calculus_notation(function, first, second);
    return std::nullopt;
}

Formula call(const Expr& expr) {
    const string_view function = standard_name(expr.parts[0]);
    const std::span<const Expr> arguments = std::span(expr.parts).subspan(1);
    if (is_quantifier(expr))
        return {row(quantifier_head(function, arguments[0]) + typeset(arguments[0].parts.back()).xml),
                Level::quantifier};
    std::optional<Formula> special = arguments.size() == 1 ? unary_notation(function, arguments[0])
                                     : arguments.size() == 2
                                         ? binary_notation(function, arguments[0], arguments[1])
                                         : std::nullopt;
    if (special) return std::move(*special);
    return {row(at_level(expr.parts[0], Level::atom) + fenced("(", listed(arguments), ")"))};
}

std::vector<string> operands(const Expr& connective) {
    // An `and` within an `or` is bracketed too, since words show no precedence.
    std::vector<string> parts;
    for (const Expr& part : connective.parts) {
        const string link = spaced_word(connective.kind == Kind::conjunction ? "and" : "or");
        parts.push_back((parts.empty() ? "" : link) + at_level(part, Level::negation));
    }
    return parts;
}

Formula typeset(const Expr& expr) {
    const std::vector<Expr>& parts = expr.parts;
    switch (expr.kind) {
        case Kind::number:
            return numeral(expr.span.text());
        case Kind::lambda: {
            const string head =
                expr.parameters.size() == 1 ? name(expr.name) : fenced("(", names(expr.parameters), ")");
            return {row(head + symbol("↦") + may_break + typeset(parts[0]).xml), Level::quantifier};
        }
        case Kind::conditional:
            return cases(expr);
        case Kind::disjunction:
        case Kind::conjunction:
            if (expr.is_implication) {
                return {row(at_level(expr.parts[0].parts[0], Level::negation) + spaced_word("⇒") +
                            at_level(expr.parts[1], Level::negation)),
                        Level::quantifier};
            }
            return {row(join(operands(expr), "")),
                    expr.kind == Kind::conjunction ? Level::conjunction : Level::disjunction};
        case Kind::negation:
            return {row(symbol("¬") + at_level(parts[0], Level::power)), Level::negation};
        case Kind::comparison:
            return {row(at_level(parts[0], Level::sum) + relation_sign(expr.operators[0]) +
                        at_level(parts[1], Level::sum)),
                    Level::relation};
        case Kind::range:
            return {fenced("[",
                           at_level(parts[0], Level::sum) + symbol(",") + tag("mi", "…") + symbol(",") +
                               at_level(parts[1], Level::sum),
                           "]")};
        case Kind::arithmetic:
            return arithmetic(expr);
        case Kind::minus:
            return {row(minus_sign() + at_level(parts[0], Level::big_operator)), Level::sum};
        case Kind::call:
            return call(expr);
        case Kind::index:
            return indexed(expr);
        case Kind::list:
            return {fenced("[", listed(parts), "]")};
        case Kind::comprehension:
            return {fenced("[",
                           at_level(parts.back(), Level::disjunction) + spaced_word(":") +
                               join(clauses_of(expr), comma()),
                           "]")};
        default:
            return {standard_name(expr) == "inf" ? tag("mi", "∞") : name(expr.name)};
    }
}

}  // namespace

string expression(const Expr& expr) { return unbroken(typeset(expr).xml); }

std::vector<string> pieces(const Expr& expr) {
    std::vector<string> all(1);
    for (const char byte : typeset(expr).xml) {
        if (byte == may_break) {
            all.emplace_back();
        } else if (byte != long_row_start && byte != long_row_end) {
            all.back() += byte;
        }
    }
    return all;
}

string name(string_view text) {
    const std::optional<Letter> letter = as_letter(text);
    if (!letter) return element("mi", text);
    const string base = tag("mi", letter->letter);
    return letter->digits.empty() ? base : tag("msub", base + tag("mn", letter->digits));
}

string names(const std::vector<string>& texts) {
    std::vector<string> parts(texts.size());
    std::transform(texts.begin(), texts.end(), parts.begin(), name);
    return join(parts, symbol(","));
}

string signature(string_view function, const std::vector<string>& parameters) {
    return name(function) + fenced("(", names(parameters), ")");
}

string clause(const Expr& clause) { return unbroken(marked_clause(clause)); }

string domain(const Statement& forall) {
    if (forall.domain == Domain::distribution || forall.domain == Domain::positive_distribution)
        return cube(forall.sizes[0]);
    const string zero = tag("mn", "0");
    const string set = forall.domain == Domain::fraction
                           ? fenced("(", zero + symbol(",") + tag("mn", "1"), ")")
                           : tag("mi", "ℝ");
    std::vector<string> sizes;
    sizes.reserve(forall.sizes.size());
    for (const Expr& size : forall.sizes)
        sizes.push_back(at_level(size, forall.sizes.size() == 1 ? Level::quantifier : Level::power));
    const string shape = row(join(sizes, symbol("×")));
    if (forall.domain == Domain::real || forall.domain == Domain::fraction)
        return sizes.empty() ? set : tag("msup", set + shape);
    const string bound =
        row(tag("mo", forall.domain == Domain::positive ? "&gt;" : "≥", R"( lspace="0" rspace="0")") + zero);
    return sizes.empty() ? tag("msub", set + bound) : tag("msubsup", set + bound + shape);
}

string symbol(string_view text) { return element("mo", text); }

}  // namespace boltzcheck::mathml
