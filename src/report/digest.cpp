#include "report/digest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <tuple>

#include "formats/numbers.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

constexpr std::size_t longest_fact = 4000;
constexpr std::size_t most_details_of_a_claim = 3;
constexpr std::size_t most_differences = 20;

/// The higher, the more a cell must show it.
int weakness(Verdict verdict) { return verdict == Verdict::skipped ? -1 : static_cast<int>(verdict); }

void merge(std::optional<Cell>& cell, const Cell& other) {
    const std::size_t instances = other.instances + (cell ? cell->instances : 0);
    if (!cell || std::pair(other.outcome, weakness(other.verdict)) >
                     std::pair(cell->outcome, weakness(cell->verdict))) {
        cell = other;
    }
    cell->instances = instances;
}

std::string axis_of(const Claim& claim) {
    const std::vector<std::string>& names = claim.parameters;
    return names.empty() ? "" : std::find(names.begin(), names.end(), "n") != names.end() ? "n" : names[0];
}

/// Numbers in order of size, then other values as text.
using Column = std::tuple<bool, Rational, std::string>;

Column column_of(const Result& result, const std::string& axis) {
    for (const auto& [name, value] : result.parameters) {
        if (name != axis) continue;
        const auto number = Rational::parse(value);
        return {!number, number.value_or(0), fmt::format("{}={}", name, value)};
    }
    return {true, 0, "verdict"};
}

void add_grids(std::vector<Grid>& all, const std::string& axis, const std::vector<ClaimResults>& claims,
               std::size_t most_columns) {
    std::map<Column, std::size_t> places;
    for (const ClaimResults& entry : claims) {
        for (const Result& result : entry.results) places[column_of(result, axis)];
    }
    const std::size_t first = all.size();
    std::size_t count = 0;
    for (auto& [column, place] : places) {
        place = count++;
        if (place % most_columns == 0) all.emplace_back();
        all.back().columns.push_back(std::get<std::string>(column));
    }
    for (const ClaimResults& entry : claims) {
        for (const Result& result : entry.results) {
            const std::size_t place = places.at(column_of(result, axis));
            Grid& grid = all[first + place / most_columns];
            if (grid.rows.empty() || grid.rows.back().claim != entry.claim) {
                grid.rows.push_back({entry.claim, std::vector<std::optional<Cell>>(grid.columns.size())});
            }
            merge(grid.rows.back().cells[place % most_columns], cell_of(result));
        }
    }
}

std::string shortened(std::string text) {
    if (text.size() <= longest_fact) return text;
    std::size_t end = longest_fact;
    while (end > 0 && !starts_character(text[end])) --end;
    text.resize(end);
    return text + " ... (the certificate has the rest)";
}

/// A statement may run over several lines of its file.
std::string on_one_line(const std::string& text) {
    std::string line;
    for (const char byte : text) {
        const bool blank = byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
        if (!blank || !line.ends_with(' ')) line += blank ? ' ' : byte;
    }
    return line;
}

/// An expression such as log(3/2) comes with its size, so that two sides can be compared by eye.
std::string describe_side(const StoredValue& side) {
    const auto* number = std::get_if<StoredValue::Number>(&side.content);
    if (number == nullptr || number->figure.exact || !number->expression) return shortened(to_string(side));
    return fmt::format("{} ({} to {})", shortened(*number->expression), number->figure.lo, number->figure.hi);
}

std::string shell_word(const std::string& word) {
    const auto plain = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               std::string_view("._-/:=,").find(c) != std::string_view::npos;
    };
    if (std::all_of(word.begin(), word.end(), plain)) return word;
    std::string quoted = "'";
    for (const char byte : word) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
    return quoted + "'";
}

std::string set_flag(const std::string& name, const std::string& values) {
    return name == "n" ? " --n " + shell_word(values) : " --set " + shell_word(name + "=" + values);
}

/// Those that differ from the defaults.
std::string settings_flags(const Settings& settings) {
    const Settings usual;
    std::string flags;
    if (settings.samples != usual.samples) flags += fmt::format(" --samples {}", settings.samples);
    if (settings.seed != usual.seed) flags += fmt::format(" --seed {}", settings.seed);
    if (settings.budget != usual.budget) flags += fmt::format(" --budget {}", settings.budget);
    if (settings.timeout) flags += fmt::format(" --timeout {}", *settings.timeout);
    return flags;
}

}  // namespace

std::vector<ClaimResults> by_claim(const Verdicts& verdicts) {
    const std::vector<Result>& results = verdicts.certificate.results;
    std::vector<ClaimResults> claims;
    for (auto first = results.begin(); first != results.end();) {
        const auto end =
            std::find_if(first, results.end(), [&](const Result& r) { return r.claim != first->claim; });
        claims.push_back({verdicts.selection.find(first->claim), {first, end}});
        first = end;
    }
    return claims;
}

Cell cell_of(const Result& result) { return {result.verdict, outcome(result), result.instances}; }

std::string to_string(const Cell& cell) {
    const bool counts = cell.verdict == Verdict::proved || cell.verdict == Verdict::checked;
    return to_string(cell.verdict) + (counts ? fmt::format(" ({})", cell.instances) : "") +
           (cell.outcome == Outcome::as_expected ? "" : " !");
}

std::vector<Grid> grids(const Verdicts& verdicts, std::size_t most_columns) {
    std::map<std::pair<int, std::string>, std::vector<ClaimResults>> groups;
    for (const ClaimResults& entry : by_claim(verdicts)) {
        const std::string axis = axis_of(*entry.claim);
        groups[{axis == "n" ? 0 : axis.empty() ? 2 : 1, axis}].push_back(entry);
    }
    std::vector<Grid> all;
    for (const auto& [key, claims] : groups) add_grids(all, key.second, claims, most_columns);
    return all;
}

std::vector<Fact> facts(const Verdicts& verdicts, const Result& result) {
    std::vector<Fact> lines;
    if (const auto& example = result.counterexample) {
        for (const Binding& binding : example->instance) {
            lines.push_back({lines.empty() ? "instance" : "",
                             binding.name + " = " + shortened(to_string(binding.value))});
        }
        const std::string& file = verdicts.selection.find(result.claim)->file;
        lines.push_back({"fails", shortened(on_one_line(example->statement))});
        lines.push_back({"at", fmt::format("{}:{}", file, example->line)});
        if (example->left) lines.push_back({"left side", describe_side(*example->left)});
        if (example->right) lines.push_back({"right side", describe_side(*example->right)});
        if (!example->undefined.empty()) lines.push_back({"undefined", shortened(example->undefined)});
    }
    if (!result.reason.empty()) lines.push_back({"reason", shortened(on_one_line(result.reason))});
    return lines;
}

std::string to_text(const std::vector<Fact>& facts, const std::string& indent) {
    std::string text;
    for (const Fact& fact : facts)
        text += fmt::format("{}{:<12}{}\n", indent, fact.label, printable(fact.text));
    return text;
}

std::string headline(const Result& result) {
    const std::string start = result_name(result.claim, result.parameters) + ": " + to_string(result.verdict);
    if (outcome(result) == Outcome::as_expected) return start + ", as expected";
    if (result.verdict == result.expected)
        return start + ", but an erratum needs an instance that is defined";
    return start + ", but expected to be " + to_string(result.expected);
}

Highlights highlights(const Verdicts& verdicts) {
    // They all point into one list, so ties keep its order.
    const auto worse = [](const Result* a, const Result* b) {
        return std::pair(outcome(*b), a) < std::pair(outcome(*a), b);
    };
    Highlights chosen;
    for (const ClaimResults& entry : by_claim(verdicts)) {
        std::vector<const Result*> unexpected;
        const Result* erratum = nullptr;
        for (const Result& result : entry.results) {
            if (outcome(result) != Outcome::as_expected) {
                unexpected.push_back(&result);
            } else if (result.verdict == Verdict::refuted && erratum == nullptr) {
                erratum = chosen.errata.emplace_back(&result);
            }
        }
        std::sort(unexpected.begin(), unexpected.end(), worse);
        for (; unexpected.size() > most_details_of_a_claim; unexpected.pop_back()) ++chosen.more_unexpected;
        chosen.unexpected.insert(chosen.unexpected.end(), unexpected.begin(), unexpected.end());
    }
    std::sort(chosen.unexpected.begin(), chosen.unexpected.end(), worse);
    return chosen;
}

std::vector<std::string> first_differences(const Certificate& certificate) {
    std::vector<std::string> lines;
    for (const Difference& difference : certificate.differences) {
        if (lines.size() == most_differences) {
            lines.push_back(fmt::format("and {} more", certificate.differences.size() - most_differences));
            break;
        }
        lines.push_back(printable(shortened(difference.text)));
    }
    return lines;
}

std::string conclusion(const Verdicts& verdicts) {
    const Certificate& certificate = verdicts.certificate;
    if (!certificate.differences.empty()) {
        return certificate.differences[0].weight == Outcome::contradicted
                   ? "The certificate is wrong."
                   : "The certificate could not be confirmed.";
    }
    const Outcome worst = outcome(certificate);
    const auto count = static_cast<std::size_t>(
        std::count_if(certificate.results.begin(), certificate.results.end(),
                      [&](const Result& result) { return outcome(result) == worst; }));
    const std::string start =
        verdicts.origin == Verdicts::Origin::rechecked ? "The certificate is confirmed. " : "";
    if (worst == Outcome::as_expected) return start + "Everything came out as expected.";
    if (worst == Outcome::contradicted) {
        return start + counted(count, "result") +
               (count == 1 ? " contradicts its claim." : " contradict their claims.");
    }
    return start + "Nothing is false, but " + counted(count, "result") + (count == 1 ? " is" : " are") +
           " weaker than expected.";
}

std::string tally(const Verdicts& verdicts) {
    const Certificate& certificate = verdicts.certificate;
    std::map<Verdict, std::size_t> counts;
    for (const Result& result : certificate.results) ++counts[result.verdict];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [verdict, count] : counts)
        parts.push_back(fmt::format("{} {}", count, to_string(verdict)));
    const Shard shard = certificate.shard;
    return counted(certificate.results.size(), "result") + " of " +
           counted(by_claim(verdicts).size(), "claim") +
           (shard.count > 1 ? fmt::format(", in shard {}/{}", shard.index, shard.count) : "") +
           (parts.empty() ? "" : ": ") + join(parts, ", ") + ".";
}

std::string provenance(const Verdicts& verdicts) {
    const Certificate& certificate = verdicts.certificate;
    std::string command = "verify";
    if (certificate.selectors != std::vector<Selector>{{"", "*"}}) {
        for (const Selector& selector : certificate.selectors)
            command += " " + shell_word(to_string(selector));
    }
    for (const auto& [name, values] : certificate.overrides) command += set_flag(name, join(values, ","));
    command += settings_flags(certificate.settings);
    const std::string run = printable(shortened(fmt::format("boltzcheck {} {}", certificate.tool, command)));
    switch (verdicts.origin) {
        case Verdicts::Origin::verified:
            return "From: " + run;
        case Verdicts::Origin::rechecked:
            return "Derived again from the certificate of: " + run;
        case Verdicts::Origin::copied:
            break;
    }
    return "As recorded, and not derived again, from the certificate of: " + run;
}

std::string to_text(const DefinitionText& definition) {
    const bool needs_break = !definition.comment.empty() && !definition.comment.ends_with('\n');
    return definition.comment + (needs_break ? "\n" : "") + definition.text;
}

std::string command_for(const Verdicts& verdicts, const Claim& claim, const Result* only) {
    const std::string selector = to_string(Selector{is_builtin(claim.file) ? "" : claim.file, claim.id});
    std::string command =
        "boltzcheck verify " + shell_word(selector.starts_with('-') ? "./" + selector : selector);
    const Overrides& overrides = verdicts.certificate.overrides;
    for (std::size_t i = 0; i < claim.parameters.size(); ++i) {
        const std::string& name = claim.parameters[i];
        if (only != nullptr && i < only->parameters.size() && Rational::parse(only->parameters[i].value)) {
            command += set_flag(name, only->parameters[i].value);
        } else if (overrides.contains(name)) {
            command += set_flag(name, join(overrides.at(name), ","));
        }
    }
    return printable(command + settings_flags(verdicts.certificate.settings));
}

}  // namespace boltzcheck
