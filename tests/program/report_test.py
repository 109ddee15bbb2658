"""The HTML, Markdown and JUnit reports, each read by a real reader of its format."""
import html
import re
import shlex
import unittest
from xml.etree import ElementTree

from browser import CHROMIUM, Browser
from claims import FALSE, HOSTILE, HOSTILE_NAME, MARKUP, TRUE, VACUOUS
from markdown_it import MarkdownIt
from support import EXAMPLES, ProgramTest

CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f]"


class Text(ProgramTest):
    def test_junit_has_a_case_for_each_result(self):
        file = self.write("a.proof", TRUE + FALSE + VACUOUS)
        text = self.run_program("verify", file, "--n", "0,2", "--junit", "-", code=1).stdout
        suite = ElementTree.fromstring(text).find("testsuite")
        self.assertEqual([(case.get("name"), case[0].tag) for case in suite],
                         [("true at n=0", "skipped"), ("true at n=2", "system-out"),
                          ("false at n=0", "error"), ("false at n=2", "failure"), ("vacuous", "error")])
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors", "skipped")], list("5121"))
        failure = suite.find("testcase/failure").text
        self.assertRegex(failure, r"(?s)k = 2.*2/3.*1/2")
        again = self.run_json(*shlex.split(failure.splitlines()[-1])[1:], code=1)
        self.assertEqual([(result["claim"], result["params"]) for result in again["results"]], [("false", {
            "n": 2
        })])

    def test_a_wrong_certificate_fails_in_every_report(self):
        certificate = self.run_json("verify", self.write("a.proof", TRUE))
        certificate["results"].pop()
        self.run_program("recheck", self.write("c.json", certificate), "--html", "h", "--markdown", "m",
                         "--junit", "j", code=1)
        for name in "hmj":
            self.assertIn("The certificate is wrong", self.read(name))
            self.assertIn("true at n=3: this result is missing", self.read(name))
        self.assertEqual(ElementTree.fromstring(self.read("j")).get("failures"), "1")

    def test_users_text_stays_text(self):
        file = self.write(HOSTILE_NAME, HOSTILE)
        done = self.run_program("verify", file, "--markdown", "m", "--junit", "j", "--html", "h", code=1)
        listed = self.run_program("list", file).stdout + self.run_program("show", "hostile", file).stdout
        for text in (done.stdout, listed, *map(self.read, "mjh")):
            self.assertNotRegex(text, CONTROL)
        self.assertIn(MARKUP, ElementTree.fromstring(self.read("j")).find(".//failure").text)
        page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(self.read("m"))
        self.assertEqual(set(re.findall(r"<(\w+)", page)),
                         set("h2 h3 h4 p strong em code ul li table thead tbody tr th td".split()))
        _, title, verdict = re.findall("<td>(.*)</td>", page)
        self.assertIn(MARKUP, html.unescape(title))
        self.assertEqual(verdict, "<strong>refuted !</strong>")

    def test_markdown_fits_a_job_summary_and_keeps_the_failure(self):
        claims = "".join(f'claim c{i} "{"long " * 2000}" {{\n show 1 < 2\n}}\n' for i in range(120))
        text = self.run_program("verify", self.write("a.proof", claims + FALSE), "--markdown", "-",
                                code=1).stdout
        self.assertLess(len(text.encode()), 2**20)
        self.assertIn("false at n=2: refuted", text)
        self.assertIn("does not fit", text)


# The least contrast between any text and what lies behind it, as WCAG defines it.
LEAST_CONTRAST = """(() => {
  const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(x => x / 255)
    .map(x => x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4)
    .reduce((sum, x, i) => sum + x * [0.2126, 0.7152, 0.0722][i], 0.05);
  const texts = document.querySelectorAll('body :is(p, a, b, i, td, dt, pre, span, text, math)');
  const behind = e => (c => c === 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : c)(
    getComputedStyle(e).backgroundColor);
  return Math.min(...[...texts].map(e => {
    const ink = getComputedStyle(e)[e.tagName === 'text' ? 'fill' : 'color'];
    const ratio = luminance(ink) / luminance(behind(e));
    return Math.max(ratio, 1 / ratio);
  }));
})()"""


@unittest.skipUnless(CHROMIUM, "no chromium on PATH or in $CHROMIUM")
class Page(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, *arguments, code=0):
        self.run_program("verify", *arguments, "--html", "report.html", code=code)
        self.browser.emulate()
        self.browser.open(self.folder / "report.html")
        self.assertEqual(len(self.browser.announced("Network.requestWillBeSent")), 1)
        self.assertEqual(self.each("script, img, link, iframe"), [])

    def each(self, selector, what="e.textContent"):
        return self.browser.evaluate(f"[...document.querySelectorAll({selector!r})].map(e => {what})")

    def style(self, selector, name):
        return self.each(selector, f"getComputedStyle(e).{name}")[0]

    def assert_reads_well(self):
        for width, scheme, media, paper in [(1100, "light", "screen", 255), (1100, "dark", "screen", 18),
                                            (360, "light", "screen", 255), (700, "dark", "print", 255)]:
            with self.subTest(width=width, scheme=scheme, media=media):
                self.browser.emulate(width, scheme=scheme, media=media)
                self.assertIn(f"rgb({paper},", self.style("body", "backgroundColor"))
                self.assertGreaterEqual(self.browser.evaluate(LEAST_CONTRAST), 4.5)
                self.assertLessEqual(self.each("html", "e.scrollWidth")[0], width)

    def test_its_parts_come_in_order_and_checked_never_looks_like_proved(self):
        self.open(EXAMPLES / "bounds.proof", "--samples", "2", "--budget", "6e6")
        self.assertEqual(self.each("h1 + .outcome b"), ["Everything came out as expected."])
        self.assertEqual(self.each("h2"),
                         ["Results", "Errata", "Claims", "Definitions", "What is trusted",
                          "What the verdicts mean"])
        self.assertIn("left side", self.each(".finding dt"))
        self.assertTrue(all(self.each("a", "document.getElementById(e.hash.slice(1)) !== null")))
        for name in ("color", "backgroundColor", "borderTopStyle", "fontStyle"):
            self.assertNotEqual(self.style(".row .proved", name), self.style(".row .checked", name))
        self.assert_reads_well()

    def test_the_catalogue_has_three_plots_with_labelled_axes(self):
        self.open("--n", "1", "--budget", "1000", "--samples", "0", code=3)
        self.assertEqual(self.each("svg.plot", "e.querySelectorAll('.label').length"), [2, 2, 2])
        self.assertTrue(all(self.each("svg.plot", "e.querySelector('polyline').getBBox().width > 100")))
        self.assert_reads_well()

    def test_side_claims_are_folded_but_for_print_or_a_surprise(self):
        side = 'claim true.side "t" { show 1 < %s }'
        for bound, code, on_screen in [(2, 0, False), (0, 1, True)]:
            self.open(self.write("a.proof", TRUE + side % bound), code=code)
            self.assertEqual(self.each(".sides :is(.row, section)", "e.checkVisibility()"), [on_screen] * 2)
            self.browser.emulate(media="print")
            self.assertEqual(self.each(".sides :is(.row, section)", "e.checkVisibility()"), [True] * 2)

    def test_a_long_formula_breaks_into_lines_on_a_phone(self):
        terms = " + ".join(f"sigm({i}) / 2" for i in range(40))
        self.open(self.write("a.proof", f'claim c "t" {{ show max([1, {terms}]) > ({terms})^-2 }}'))
        self.browser.emulate(360)
        self.assertTrue(all(self.each(".math", "e.scrollWidth <= e.clientWidth")))
        self.assertTrue(all(self.each("mfrac", "e.firstChild.getBoundingClientRect().bottom <= "
                                               "e.lastChild.getBoundingClientRect().top")))

    def test_users_text_stays_text(self):
        self.open(self.write(HOSTILE_NAME, HOSTILE), code=1)
        self.assertIn(MARKUP, self.each(".row .title")[0])
        self.assertEqual(self.each("#claim-hostile pre")[0].count(MARKUP), 3)
        self.assertIn("<script>|]]>", self.each("#claim-hostile")[0])
        self.assert_reads_well()
