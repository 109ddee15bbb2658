#include <fmt/format.h>

#include "base/layout/page.hpp"
#include "base/support/text.hpp"
#include "prover/report/claims_html.hpp"
#include "prover/report/digest.hpp"

namespace boltzcheck {
namespace {

// A proof is solid and a check is a dashed outline, so the two differ without colour as well.
constexpr std::string_view verdicts_style = R"css(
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
.sizes { display: inline-block; margin: .1rem .6rem .1rem 0; font-size: .9rem; }
.paper { font-size: 1.2rem; }
h4 { font-size: 1.05rem; margin: 1.8rem 0 .3rem; break-after: avoid; }
.overview { font-size: .9rem; }
.row { display: grid; grid-template-columns: 8.5rem minmax(0, 1fr) 17rem; gap: 0 1rem; align-items: baseline;
  padding: .3rem 0; border-top: 1px solid var(--rule); break-inside: avoid; }
.overview > .row:first-child { border: 0; padding-top: 0; }
.row .title a { font-size: .8rem; }
.overview .sides > summary { margin: -.3rem 0 .2rem 9.5rem; font-size: .8rem; }
.overview .sides .row { border-top-style: dotted; }
.overview .sides .title { padding-left: 1rem; }
.overview.plain .row { grid-template-columns: minmax(0, 1fr) 17rem; }
.overview.plain .row > :first-child { display: none; }
.overview.plain .sides > summary { margin-left: 0; }
.sides > section { padding-left: 1rem; border-left: 2px solid var(--rule); }
.statement { display: grid; grid-template-columns: minmax(0, 6fr) minmax(0, 5fr); gap: 0 1rem; align-items: start; margin: .5rem 0; }
.statement pre { margin: 0; font-size: .72rem; }
.math { overflow-x: auto; }
.math :is(i, b, a) { font-style: normal; font-size: .9em; }
.math i { color: var(--faint); }
.math p { margin: 0; padding: .2rem 0 .2rem 1.5rem; text-indent: -1.5rem; }
math { math-style: normal; text-indent: 0; margin: .15rem 0;
  font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre", math; }
.under mtd { padding: 0; }
.cases mtd { padding: .1rem .5rem .1rem .2rem; text-align: left; text-align: -webkit-left; }
section[id^=def] { padding: .3rem 0; border-bottom: 1px solid var(--rule); break-inside: avoid; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .2rem 1rem; margin: .5rem 0; }
dt { color: var(--faint); }
dd { margin: 0; overflow-wrap: anywhere; }
.finding { break-inside: avoid; }
.evidence td:first-child { white-space: nowrap; }
summary { cursor: pointer; color: var(--faint); font-size: .9rem; }
@media (max-width: 56rem), print {
  .statement { display: block; }
  .statement pre { margin: .4rem 0; }
}
@media screen and (max-width: 44rem) {
  .row { display: block; }
  .row > * { display: block; }
  .overview .sides > summary { margin-left: 0; }
  .overview .sides .row { padding-left: 1rem; }
  .overview .sides .title { padding-left: 0; }
  .math { font-size: .85rem; }
}
@media print {
  .sides::details-content { content-visibility: visible; }
  .sides > summary, :is(.proof, .evidence):not([open]) { display: none; }
  .math { overflow: visible; font-size: .9rem; }
  .math p { break-inside: avoid; }
}
)css";

constexpr std::string_view trusted = R"html(<h2>What is trusted</h2>
<ul>
<li>That each statement, with its definitions, says what its source says. They are printed above so that you can compare.</li>
<li>The checker: its arithmetic, its algebra, its formulas for the models, and its reader of claims.</li>
<li>The libraries under it (GMP, Boost, MPFR, MPFI, FLINT and oneTBB), the compiler and the machine.</li>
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

constexpr const char* on_assumptions =
    R"html(<span class="faint">on assumptions that are not checked</span>)html";

std::string opening(const Verdicts& verdicts) {
    std::string html =
        fmt::format("<div class=\"outcome {}\"><p><b>{}</b></p>\n<p>{}</p>\n",
                    tone(outcome(verdicts.certificate)), conclusion(verdicts), tally(verdicts));
    std::string items;
    for (const std::string& difference : first_differences(verdicts.certificate))
        items += element("li", difference);
    if (!items.empty()) html += "<ol>" + items + "</ol>\n";
    for (const Redefinition& each : redefinitions(verdicts))
        html += "<p>" + html_text(located(each.place, each.text)) + "</p>\n";
    return html + "<p class=\"faint\">" + html_text(provenance(verdicts)) + "</p></div>\n";
}

std::string overview(const Chapter& chapter, const ResultsByClaim& results) {
    bool has_labels = false;
    const std::string rows = with_side_claims_folded(chapter, results, [&](const OutlineEntry& entry) {
        has_labels = has_labels || !entry.label().empty();
        const std::string label = html_text(entry.label());
        return fmt::format(
            "<div class=\"row\">{}<span class=\"title\">{} {}</span><span>{}</span></div>\n",
            entry.citation.result.empty() ? "<span class=\"faint\">" + label + "</span>"
                                          : "<b>" + label + "</b>",
            html_text(entry.claim->title), claim_link(*entry.claim),
            badges(results.at(entry.claim)) + (entry.claim->assumed.empty() ? "" : on_assumptions));
    });
    return fmt::format("<h2>{}</h2>\n<div class=\"overview{}\">\n{}</div>\n",
                       chapter.heading.empty() ? "Results" : html_text(chapter.heading),
                       has_labels ? "" : " plain", rows);
}

std::string findings(const Verdicts& verdicts, const char* heading,
                     const std::vector<const Result*>& results) {
    std::string html = results.empty() ? "" : element("h2", heading) + "\n";
    for (const Result* result : results) {
        const Claim& claim = *verdicts.selection.find(result->claim);
        html +=
            fmt::format("<section class=\"finding\"><h3>{}: {}</h3>\n{}<p>{} {}</p>\n{}</section>\n",
                        claim_link(claim), html_text(claim.title), remarks(claim), badge(cell_of(*result)),
                        html_text(headline(*result)), fact_list(facts(verdicts, *result)));
    }
    return html;
}

}  // namespace

std::string html_report(const Verdicts& verdicts, const std::string& plots) {
    std::string body = opening(verdicts);
    const std::vector<Chapter> chapters = outline(verdicts);
    const ResultsByClaim results = by_claim(verdicts);
    for (const Chapter& chapter : chapters) body += overview(chapter, results);
    body +=
        "<p class=\"faint\">A verdict holds at the sizes beside it. A ! marks what is not as expected.</p>\n";

    const Highlights chosen = highlights(verdicts);
    body += findings(verdicts, "Not as expected", chosen.unexpected) +
            findings(verdicts, "Errata", chosen.errata);
    if (!plots.empty()) {
        body +=
            "<h2>Plots</h2>\n<p class=\"faint\">Drawn from certified values, which were computed as this "
            "page was written.</p>\n<div class=\"plots\">\n" +
            plots + "</div>\n";
    }
    body.append(claims_html(verdicts, chapters)).append(trusted).append(meanings);
    return html_page("boltzcheck report", body, verdicts_style);
}

}  // namespace boltzcheck
