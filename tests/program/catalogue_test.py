"""The built-in catalogue: what it holds, and how strong its evidence is."""
import re
from collections import defaultdict
from itertools import product

from support import ROOT, ProgramTest

# The main statements. Each is proved for n <= 2, or for the least n that has a meaning.
PROVED = """
    lb.marginal lb.conditionals lb.gibbs lb.gibbs.contracts lb.eq1 lb.cd1 lb.kl-likelihood lb.lemma2.1
    lb.lemma2.2 lb.eq7 lb.eq7.sign lb.theorem2.3 lb.eq8 lb.eq9 lb.eq10 lb.eq11 lb.eq12 lb.theorem2.4
    lb.theorem2.4.order lb.eq2 lb.eq3 lb.eq3.bound lb.eq4 lb.eq4.maximum lb.proposition3.1 lb.closer
    lb.closer.not-strictly lb.closer.not-in-tv lb.beats-p1 lb.copy-rbm lb.copy-rbm.gradient lb.copy-rbm.parity
    lb.double-sum lb.toy-data lb.unfolding lb.depth-strict
    sh.eq1-3 sh.example sh.sharing-reaches sh.flip-flop sh.detector sh.sharing-limit sh.sharing-bound
    sh.sharing-rate sh.universal sh.depth-inclusion sh.depth-step sh.depth-cases sh.depth-strict
    sh.depth-strict.explicit sh.depth-lower-bound sh.collapse sh.greedy sh.greedy.limit sh.positive
    later.edge-units later.width-n later.rbm-dimension
    lib.gibbs lib.gibbs.strict lib.log-sum lib.jensen lib.data-processing lib.triangle lib.contraction
    lib.union-bound lib.prelude""".split()
# Their witnesses are chosen for each instance, so they are sampled by their nature.
CHECKED = ["lb.theorem2.3.witness", "lb.theorem2.4.witness"]
REFUTED = ["lb.eq1-as-printed", "lb.eq12-as-printed"]
CENTRAL = """
    lb.theorem2.3 lb.theorem2.4 lb.eq7 lb.eq7.sign lb.eq8 lb.eq9 lb.eq10 lb.eq11 lb.eq12 sh.flip-flop
    sh.detector sh.sharing-reaches sh.sharing-limit sh.sharing-bound sh.sharing-rate sh.universal""".split()
LARGEST_N = 8
LEAST_REACH = {"sh.sharing-bound": 4, "sh.sharing-limit": 6, "sh.greedy": 5, "sh.universal.limit": 5,
               "sh.universal.rate": 4, "sh.greedy.rate": 4, "sh.greedy.rate.step": 7, "sh.greedy.inexact": 7,
               "sh.universal.rate.inputs": 6, "sh.collapse": 6,
               "sh.depth-step": 4, "sh.sharing-reaches": 6, "lb.closer": 6,
               "lb.gibbs.contracts": 8, "lb.cd1": 6, "lb.eq1": 6, "lb.theorem2.3": 6, "lb.theorem2.4": 10,
               "sh.universal": 6, **{f"lb.eq{number}": 6 for number in range(7, 13)}}

TEXTS = {name: text for file in sorted(ROOT.glob("proofs/**/*.proof")) if "earlier" not in file.parts[-3:]
         for name, text in re.findall(r"(?ms)^claim (\S+)(.*?)^}", file.read_text(encoding="utf-8"))}


class Catalogue(ProgramTest):
    def verdicts(self, *arguments, samples=1, code=0):
        """For each claim, the set of its verdicts."""
        found = defaultdict(set)
        for result in self.run_json("verify", *arguments, "--samples", samples, code=code)["results"]:
            found[result["claim"]].add(result["verdict"])
        return found

    def sides(self, *arguments):
        (result,) = self.run_json("verify", *arguments)["results"]
        self.assertEqual((result["verdict"], result["ok"]), ("refuted", True))
        return result["counterexample"]["left"], result["counterexample"]["right"]

    def test_every_statement_is_there_with_its_source(self):
        claims = {claim["id"]: claim for claim in self.run_json("list")["claims"]}
        self.assertEqual(claims.keys(), TEXTS.keys())
        self.assertLessEqual({*PROVED, *CHECKED, *REFUTED}, claims.keys())
        authors = {"lb": "Le Roux and Bengio, ", "sh": "Sutskever and Hinton, ", "later": r".* \(\d{4}\)",
                   "lib": "General facts$"}
        for name, claim in claims.items():
            self.assertRegex(" ".join(claim["sources"]), "^" + authors[name.split(".")[0]], name)

    def test_notes_refer_to_claims_that_exist(self):
        for name, text in TEXTS.items():
            mentioned = set(re.findall(r"\b(?:lb|sh|later|lib)\.[\w.-]*\w", text))
            self.assertLessEqual(mentioned, TEXTS.keys(), name)

    def test_caveats_are_stated(self):
        for name in REFUTED:
            self.assertIn("may not be the authors'", TEXTS[name])
        for name in ["lb.depth-strict", "sh.depth-strict", "sh.depth-lower-bound", "later.rbm-dimension"]:
            self.assertIn('assume "A model\'s closure has a dimension', TEXTS[name])

    def test_statements_are_proved_at_small_sizes(self):
        found = self.verdicts(*PROVED, "--n", "1..2")
        found.update(self.verdicts("lb.depth-strict", "--n", "6..7"))
        found.update(self.verdicts("later.edge-units", "lb.theorem2.4.order", "--n", 2))
        self.assertEqual(found, {name: {"proved"} for name in PROVED})

    def test_witnesses_are_at_least_checked(self):
        found = self.verdicts(*CHECKED, "--n", "1..2")
        for name in CHECKED:
            self.assertIn(found[name], [{"checked"}, {"proved"}, {"checked", "proved"}], name)

    def test_only_sampled_claims_do_without_a_proof(self):
        lenient = {name: re.findall(r"expect checked.*", text)
                   for name, text in TEXTS.items() if "expect checked" in text}
        self.assertEqual(lenient, {name: ["expect checked"] for name in CHECKED})
        for name in CHECKED:
            self.assertIn("sampled and not proved", TEXTS[name])

    def test_no_size_is_excluded_to_save_work(self):
        # It has explicit networks for three sizes.
        capped = [name for name, text in TEXTS.items()
                  if not name.startswith("lib.") and re.search(r"param .* where .*\b[nm] <= \d", text)]
        self.assertEqual(capped, ["sh.depth-cases"])

    def test_equation_1_as_printed(self):
        left, right = self.sides("lb.eq1-as-printed")
        self.assertEqual(left["exact"], "1/4")
        self.write("side.proof", f'claim side "t" {{\nshow {right["expression"]} == -1 / (4 * log(3))\n}}\n')
        self.assertEqual(self.verdicts("side.proof"), {"side": {"proved"}})

    def test_equation_12_as_printed(self):
        left, right = self.sides("lb.eq12-as-printed", "--n", 2)
        self.assertEqual((left["exact"], right["exact"]), ("2/3", "10/9"))

    def test_no_cpp_is_made_for_a_claim(self):
        files = [file for folder, kind in product(["src", "include", "bench", "examples"], ["cpp", "hpp"])
                 for file in (ROOT / folder).rglob(f"*.{kind}")]
        self.assertIn(ROOT / "src/prover/search/decide.cpp", files)
        for file in files:
            text = file.read_text(encoding="utf-8")
            self.assertEqual([name for name in TEXTS if name in text], [], file)

    def test_central_claims_are_never_skipped(self):
        # With next to no budget, whatever is not skipped is undecided at once.
        found = self.verdicts(*CENTRAL, "--n", f"1..{LARGEST_N}", "--budget", 1, code=3)
        self.assertEqual(found, {name: {"undecided"} for name in CENTRAL})

    def test_the_theorems_are_proved_at_their_least_reach(self):
        for name, n in LEAST_REACH.items():
            self.assertEqual(self.verdicts(name, "--n", n, samples=32), {name: {"proved"}})

    def test_a_claim_that_is_only_checked_fails_the_gate(self):
        found = self.verdicts("sh.sharing-bound", "--n", 4, "--budget", "1e5", code=3)
        self.assertEqual(found, {"sh.sharing-bound": {"checked"}})
