// Terms in Coq's notation.

#include <fmt/format.h>

#include <array>
#include <map>

#include "base/support/text.hpp"
#include "prover/export/coq_text.hpp"
#include "prover/export/replay/term.hpp"

namespace boltzcheck::coq {
namespace {

/// A word with Coq's level of precedence for it. The greater binds more loosely.
struct Spelling {
    const char* word;
    int level;
};

constexpr int call_level = 10;
constexpr int sequence_level = 100;

/// In the order of Term::Kind.
constexpr std::array spellings = std::to_array<Spelling>(
    {{"", 0},     {"Size", 10}, {"Var", 10}, {"Call Opp", 10}, {"/", 35},     {"EXP", 10},  {"LN", 10},
     {"ABS", 10}, {"SQRT", 10}, {"^", 30},   {"KEPT", 10},     {"+", 50},     {"-", 50},    {"*", 40},
     {"/", 40},   {"MIN", 10},  {"MAX", 10}, {"POWER", 10},    {"Always", 0}, {"Never", 0}, {"IS", 70},
     {"~>", 70},  {"/\\", 80},  {"\\/", 85}, {"Top", 0},       {"Bottom", 0}, {"=", 70},    {"<", 70},
     {"<=", 70},  {">", 70},    {">=", 70},  {"~", 75},        {"/\\", 80},   {"\\/", 85},  {"<->", 95}});

/// Null for what is never given a name.
const char* type_of(const Term& term) {
    using enum Term::Kind;
    if (term.kind() <= Rpow) return "expr";
    if (term.kind() <= Any) return "condition";
    return term.kind() <= Iff ? "test" : nullptr;
}

class TermWriter {
public:
    /// Counts the uses of its parts.
    void survey(const Term& term) {
        if (++uses_[term] > 1) return;
        for (const Term& part : term.parts()) survey(part);
    }

    /// In brackets if it binds more loosely than `loosest`.
    std::string text(const Term& term, int loosest) {
        constexpr double longest_repeated = 5;
        if (type_of(term) != nullptr && term.size() > longest_repeated && uses_[term] > 1) return named(term);
        return level_of(term) > loosest ? "(" + spelt(term) + ")" : spelt(term);
    }

    std::string definitions;

private:
    static int level_of(const Term& term) {
        using enum Term::Kind;
        if (term.kind() == Int) return term.number().sign() < 0 ? sequence_level : 0;
        if (term.kind() <= Iff) return spellings.at(static_cast<std::size_t>(term.kind())).level;
        if (term.kind() == sequence) return sequence_level;
        return term.kind() == list || term.parts().empty() ? 0 : call_level;
    }

    std::string named(const Term& term) {
        if (const auto found = names_.find(term); found != names_.end()) return found->second;
        const std::string body = spelt(term);
        const std::string name = fmt::format("{}{}", *type_of(term), names_.size() + 1);
        definitions += code_line(fmt::format("Definition {} : {} := {}.", name, type_of(term), body), 0);
        return names_[term] = name;
    }

    std::string call(std::string head, const TermList& arguments) {
        for (const Term& argument : arguments) head += " " + text(argument, 0);
        return head;
    }

    std::string spelt(const Term& term) {
        using enum Term::Kind;
        switch (term.kind()) {
            case Int:
                return term.number().to_string();
            case Term::Kind::named:
                return call(term.name(), term.parts());
            case list: {
                std::vector<std::string> elements;
                for (const Term& part : term.parts()) elements.push_back(text(part, sequence_level));
                return "[" + join(elements, "; ") + (term.name().empty() ? "]" : "]%" + term.name());
            }
            case sequence: {
                std::vector<std::string> steps;
                for (const Term& part : term.parts()) steps.push_back(text(part, call_level));
                return join(steps, " ;;\n");
            }
            default:
                return with_operator(term, spellings.at(static_cast<std::size_t>(term.kind())));
        }
    }

    std::string with_operator(const Term& term, const Spelling& own) {
        using enum Term::Kind;
        const Term::Kind kind = term.kind();
        if (kind == Size || kind == Var) return fmt::format("{} {}", own.word, term.index());
        if (own.level <= call_level) return call(own.word, term.parts());
        const bool groups_left = kind >= Add && kind <= Div;
        const std::string first = text(term[0], groups_left ? own.level : own.level - 1);
        if (kind == Inv || kind == Negate) return fmt::format("{} {}", own.word, first);
        const std::string second = kind == Pow  ? std::to_string(term.index())
                                   : kind == Is ? name_of(term.signs())
                                                : text(term[1], own.level - 1);
        return fmt::format("{} {} {}", first, own.word, second);
    }

    std::map<Term, std::size_t> uses_;
    std::map<Term, std::string> names_;
};

}  // namespace

std::string name_of(Signs signs) {
    constexpr std::array names{"Signless", "Negative", "Zero",        "Nonpositive",
                               "Positive", "Nonzero",  "Nonnegative", "Unsigned"};
    return names.at(static_cast<std::size_t>(signs));
}

std::string definitions_text(const std::vector<NamedTerm>& terms) {
    TermWriter writer;
    for (const NamedTerm& each : terms) writer.survey(each.term);
    for (const auto& [name, term] : terms) {
        const std::string body = writer.text(term, sequence_level);
        writer.definitions += fmt::format("\nDefinition {} :=\n", name);
        for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
            end = body.find('\n', start);
            writer.definitions +=
                code_line(body.substr(start, end - start) + (end == std::string::npos ? "." : ""), 2);
        }
        writer.definitions += "\n";
    }
    return writer.definitions;
}

std::string brief_text(const Term& term) {
    constexpr double most_nodes = 60;
    constexpr std::size_t most_bytes = 100;
    if (term == never()) return "a case to be impossible";
    const std::string text = term.size() > most_nodes ? "" : TermWriter().text(term, sequence_level);
    return text.empty() || text.size() > most_bytes ? "a long expression" : "`" + text + "`";
}

}  // namespace boltzcheck::coq
