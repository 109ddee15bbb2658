#include <fmt/core.h>

#include <map>

#include "report/digest.hpp"
#include "report/page.hpp"
#include "trusted/support/text.hpp"

namespace boltzcheck {
namespace {

constexpr std::size_t grid_columns = 5;

// A proof is solid and a check is a dashed outline, so the two differ without colour as well.
constexpr std::string_view style = R"css(
:root { --good: var(--c2); --doubt: var(--c1); --bad: var(--c4); }
.outcome { border-left: .4rem solid var(--tone); background: var(--panel); padding: .5rem 1rem; border-radius: 6px; }
.outcome b { font-size: 1.25rem; color: var(--tone); }
.verdict { display: inline-block; padding: 0 .45rem; border: 1.5px solid var(--tone); border-radius: .3rem;
  color: var(--tone); font-size: .8rem; white-space: nowrap; }
.proved, .good { --tone: var(--good); }
.checked { --tone: var(--c0); border-style: dashed; border-radius: 1rem; font-style: italic; }
.refuted { --tone: var(--c3); border-style: double; border-width: 3px; }
.skipped { --tone: var(--faint); border-color: transparent; }
.doubt { --tone: var(--doubt); }
.bad { --tone: var(--bad); }
.verdict.doubt, .verdict.bad { font-weight: bold; }
.proved { background: var(--tone); color: var(--paper); }
.grid th[scope=row] { font-weight: normal; white-space: nowrap; position: sticky; left: 0; background: var(--paper); }
.grid .title { color: var(--faint); width: 100%; min-width: 14rem; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .2rem 1rem; margin: .5rem 0; }
dt { color: var(--faint); }
dd { margin: 0; }
.finding { break-inside: avoid; }
.evidence td:first-child { white-space: nowrap; }
summary { cursor: pointer; color: var(--faint); }
@media (max-width: 52rem), print { .grid .title { display: none; } }
@media screen and (max-width: 40rem) {
  .grid .count { display: none; }
  .grid th[scope=row] { white-space: normal; overflow-wrap: anywhere; min-width: 6.5rem; }
  .grid th, .grid td { padding: .25rem .1rem; font-size: .8rem; }
  .grid .verdict { padding: 0 .2rem; font-size: .7rem; }
}
)css";

constexpr std::string_view trusted = R"html(<h2>What is trusted</h2>
<ul>
<li>That each statement, with its definitions, says what its source says. They are printed above so that you can compare.</li>
<li>The checker: its arithmetic, its algebra, its formulas for the models, and its reader of claims.</li>
<li>The libraries under it (GMP, Boost, MPFR, MPFI and FLINT), the compiler and the machine.</li>
<li>Two facts about dimension, which are assumed and not checked: the closure of a model with N parameters has
dimension at most N, and the rank of its Jacobian at one point, even modulo a prime, is a lower bound.</li>
</ul>
<p>The searches that find witnesses are not trusted: a claim checks whatever they return. Nor need you trust the
author of this page. <code>boltzcheck recheck</code> derives every verdict again from the run's certificate.</p>
)html";

constexpr std::string_view meanings = R"html(<h2>What the verdicts mean</h2>
<p>Each speaks of a claim at the parameter values shown, and of no others.</p>
<dl>
<dt><span class="verdict proved">proved</span></dt><dd>True. Every loop ran to its end, and every
<code>forall</code> was settled symbolically over its whole domain.</dd>
<dt><span class="verdict checked">checked</span></dt><dd>True on each of the instances counted, exactly or by
enclosure. This is not a proof.</dd>
<dt><span class="verdict refuted">refuted</span></dt><dd>False or undefined at the instance shown. For an erratum,
that is what the claim expects.</dd>
<dt><span class="verdict doubt">undecided</span></dt><dd>None of these. It asserts nothing.</dd>
<dt><span class="verdict skipped">skipped</span></dt><dd>The claim does not allow these parameter values.</dd>
</dl>
)html";

std::string text(const std::string& plain) { return escape_markup(printable(plain)); }

const char* tone(Outcome outcome) {
    return outcome == Outcome::contradicted ? "bad" : outcome == Outcome::inconclusive ? "doubt" : "good";
}

std::string badge(const Cell& cell) {
    std::string label = to_string(cell);
    if (const std::size_t count = label.find(" ("); count != std::string::npos) {
        label.insert(label.find(')') + 1, "</span>").insert(count, "<span class=\"count\">");
    }
    const std::string warning =
        cell.outcome == Outcome::as_expected ? "" : std::string(" ") + tone(cell.outcome);
    return fmt::format(R"(<span class="verdict {}{}">{}</span>)", to_string(cell.verdict), warning, label);
}

std::string link(const Claim& claim) {
    return fmt::format(R"(<a href="#claim-{0}">{0}</a>)", text(claim.id));
}

std::string opening(const Verdicts& verdicts) {
    std::string html =
        fmt::format("<div class=\"outcome {}\"><p><b>{}</b></p>\n<p>{}</p>\n",
                    tone(outcome(verdicts.certificate)), conclusion(verdicts), tally(verdicts));
    std::string items;
    for (const std::string& difference : first_differences(verdicts.certificate))
        items += element("li", difference);
    if (!items.empty()) html += "<ol>" + items + "</ol>\n";
    return html + "<p class=\"faint\">" + text(provenance(verdicts)) + "</p></div>\n";
}

std::string table(const Grid& grid) {
    std::string html = R"(<div class="scroll"><table class="grid"><thead><tr><th>claim</th>)";
    for (const std::string& column : grid.columns) html += element("th", column);
    html += "<th class=\"title\"></th></tr></thead>\n";
    for (const Grid::Row& row : grid.rows) {
        html += "<tr><th scope=\"row\">" + link(*row.claim) + "</th>";
        for (const std::optional<Cell>& cell : row.cells)
            html += "<td>" + (cell ? badge(*cell) : "") + "</td>";
        html += "<td class=\"title\">" + text(row.claim->title) + "</td></tr>\n";
    }
    return html + "</table></div>\n";
}

std::string fact_list(const std::vector<Fact>& facts) {
    std::string html;
    for (const Fact& fact : facts) {
        html += element("dt", fact.label) + "<dd>" +
                (fact.label == "reason" ? text(fact.text) : element("code", printable(fact.text))) +
                "</dd>\n";
    }
    return html.empty() ? "" : "<dl>" + html + "</dl>\n";
}

std::string remarks(const Claim& claim) {
    std::string html;
    for (const std::string& source : claim.sources)
        html += "<p class=\"faint\">Source: " + text(source) + "</p>\n";
    if (!claim.notes.empty()) html += "<p>" + text(join(claim.notes, " ")) + "</p>\n";
    return html;
}

std::string findings(const Verdicts& verdicts, const char* heading,
                     const std::vector<const Result*>& results) {
    std::string html = results.empty() ? "" : element("h2", heading) + "\n";
    for (const Result* result : results) {
        const Claim& claim = *verdicts.selection.find(result->claim);
        html += fmt::format("<section class=\"finding\"><h3>{}: {}</h3>\n{}<p>{} {}</p>\n{}</section>\n",
                            link(claim), text(claim.title), remarks(claim), badge(cell_of(*result)),
                            text(headline(*result)), fact_list(facts(verdicts, *result)));
    }
    return html;
}

std::string evidence(const Verdicts& verdicts, const Result& result) {
    const std::string instances =
        fmt::format("{} instance{}", result.instances, result.instances == 1 ? "" : "s");
    const std::string witnesses =
        result.witnesses.empty() ? ""
                                 : fmt::format(" Witnesses in the certificate: {}.", result.witnesses.size());
    if (result.verdict == Verdict::proved)
        return "Holds in every case. Also run on " + instances + "." + witnesses;
    if (result.verdict == Verdict::refuted) return fact_list(facts(verdicts, result));
    std::string reason =
        result.reason.empty() ? "" : "<span class=\"faint\">" + text(result.reason) + "</span>";
    if (result.verdict == Verdict::checked)
        return "Holds on " + instances + "; not a proof." + witnesses + " " + reason;
    return reason;
}

/// Each definition is printed once, after the claims, which link to it.
class Definitions {
public:
    std::string links(const Claim& claim) {
        std::vector<std::string> links;
        for (const DefinitionText& definition : definitions_used(claim)) {
            const auto [entry, is_new] =
                numbers_.try_emplace({definition.file, definition.name}, numbers_.size());
            links.push_back(fmt::format(R"(<a href="#def-{}"><code>{}</code></a>)", entry->second,
                                        text(definition.name)));
            if (is_new)
                html_ += fmt::format("<pre id=\"def-{}\">{}</pre>\n", entry->second,
                                     escape_markup(to_text(definition)));
        }
        return links.empty() ? "" : "<p class=\"faint\">Uses " + join(links, ", ") + ".</p>\n";
    }
    [[nodiscard]] std::string html() const { return html_.empty() ? "" : "<h2>Definitions</h2>\n" + html_; }

private:
    std::map<std::pair<std::string, std::string>, std::size_t> numbers_;
    std::string html_;
};

std::string claim_section(const Verdicts& verdicts, const ClaimResults& entry, Definitions& definitions) {
    const Claim& claim = *entry.claim;
    std::string html = fmt::format("<section id=\"claim-{0}\"><h3>{0}: {1}</h3>\n{2}{3}\n", text(claim.id),
                                   text(claim.title), remarks(claim), element("pre", claim.text));
    html += definitions.links(claim) + "<div class=\"scroll\"><table class=\"evidence\">\n";
    for (const Result& result : entry.results) {
        html +=
            fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td></tr>\n", text(to_string(result.parameters)),
                        badge(cell_of(result)), evidence(verdicts, result));
    }
    return html + fmt::format(
                      "</table></div>\n<p class=\"faint\">From {}, line {}. To reproduce: {}</p></section>\n",
                      text(claim.file), claim.line, element("code", command_for(verdicts, claim)));
}

}  // namespace

std::string html_report(const Verdicts& verdicts, const std::string& plots) {
    std::string body = opening(verdicts);
    for (const Grid& grid : grids(verdicts, grid_columns)) body += table(grid);
    body +=
        "<p class=\"faint\">In brackets: the number of instances that were run. A cell that stands for "
        "several "
        "results shows the weakest. A ! marks what is not as expected.</p>\n";

    const Highlights chosen = highlights(verdicts);
    body += findings(verdicts, "Not as expected", chosen.unexpected) +
            findings(verdicts, "Errata", chosen.errata);
    if (!plots.empty()) {
        body +=
            "<h2>Plots</h2>\n<p class=\"faint\">Drawn from certified values, which were computed as this "
            "page "
            "was written.</p>\n<div class=\"plots\">\n" +
            plots + "</div>\n";
    }
    body += "<h2>Claims</h2>\n";
    Definitions definitions;
    for (const ClaimResults& entry : by_claim(verdicts)) body += claim_section(verdicts, entry, definitions);
    body.append(definitions.html()).append(trusted).append(meanings);
    return html_page("boltzcheck report", body, style);
}

}  // namespace boltzcheck
