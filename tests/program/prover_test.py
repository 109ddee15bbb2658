"""The search for proofs, on claims with no hint. Each proof must then stand without it."""
import json
import re
from pathlib import Path

from support import DATA, PROGRAM, ProgramTest

CLAIMS = DATA / "inequalities"

# True, and beyond the search in the default budget.
OPEN = {
    "classic": set(),
    "composing": {"convex-at-a-third"},
    "factors": set(),
    "field": {"bit-entropy-root", "popoviciu"},
    "further": {"softplus-root", "jaakkola", "fixed-point", "bit-bretagnolle", "pinsker-four"},
    "large": set(),
    "lemmas": set(),
    "papers": {"anti-lipschitz", "mean-field-stable"},
    "polynomial": set(),
    "tight": set(),
}


def names(results):
    return {each["claim"].removeprefix("proved.") for each in results}


class Prover(ProgramTest):
    def prove(self, *arguments):
        """The names of the claims that stay open. No proof is rejected, now or by `recheck`."""
        done = self.run_program("verify", *arguments, "--proof-only", "--json", "all.json", code=None)
        self.assertIn(done.returncode, (0, 3), done.stderr)
        certificate = json.loads(self.read("all.json"))
        results = certificate["results"]
        self.assertEqual(names(each for each in results if "rejected" in each.get("reason", "")), set())
        proved = sum(each["verdict"] == "proved" for each in results)
        report = self.run_program("recheck", "all.json", "--no-search", code=None)
        self.assertIn(report.returncode, (0,) if proved == len(results) else (0, 3), report.stdout)
        return names(each for each in results if each["verdict"] != "proved")

    def test_it_proves_the_inequalities_of_the_field(self):
        for name, may_stay_open in OPEN.items():
            with self.subTest(name):
                self.assertLessEqual(self.prove(CLAIMS / f"{name}.proof"), may_stay_open)

    def test_it_proves_information_inequalities(self):
        # Their assumptions are equations, which only an instance shows to be possible.
        self.run_program("verify", CLAIMS / "information.proof", "--json", "all.json")
        results = json.loads(self.read("all.json"))["results"]
        self.assertEqual({each["verdict"] for each in results}, {"proved"})
        self.run_program("recheck", "all.json", "--no-search")

    def test_a_lemma_that_no_line_names_is_in_the_certificate(self):
        certificate = self.run_json("verify", f"{CLAIMS}/lemmas.proof:proved.pinsker", "--proof-only")
        [applied] = re.findall(r'"apply": "(.*?)"', json.dumps(certificate["results"]))
        self.assertIn("pinsker", applied)
        self.assertIn(applied, [each["claim"] for each in certificate["lemmas"]])
        self.assertIn(f"claim {applied} ", certificate["sources"]["builtin:library/information.proof"])
        bare = self.write("bare.json", {**certificate, "lemmas": []})
        self.run_program("recheck", bare, "--no-search", code=3)

    def test_a_line_does_not_pay_for_all_those_above_it(self):
        lines = "".join(f"  show exp(x) + {k} > x\n" for k in range(990))
        claim = self.write("long.proof", f'claim long "" {{\n  forall x: real\n{lines}}}\n')
        self.assertEqual(self.prove(claim), set())

    def test_an_or_may_take_more_steps_than_a_proof_may_nest(self):
        claim = self.write("last.proof", """claim last "Some mass is the last that is not 0" {
          forall p: distribution(7)
          show any([p[i] != 0 and all([x == 0 for x in slice(p, i + 1, 128)]) for i in 0..127])
        }""")
        self.assertEqual(self.prove(claim, "--budget", "1e8"), set())
        self.write("last.proof", self.read("last.proof").replace("0..127", "1..127"))
        self.assertEqual(self.prove(claim), {"last"})

    def test_a_larger_budget_reaches_further(self):
        for claim, *flags in [("large.proof:proved.neglected", "--n", 8),
                              ("large.proof:proved.strict-contraction", "--n", 4)]:
            with self.subTest(claim):
                self.assertEqual(self.prove(f"{CLAIMS}/{claim}", *flags, "--budget", "1e9"), set())

    def test_it_does_without_the_factoring_that_can_abort(self):
        program = Path(PROGRAM).read_bytes()
        self.assertIn(b"fmpz_poly_factor", program)
        self.assertNotIn(b"fmpz_mpoly_factor", program)

    def test_it_proves_no_converse(self):
        opposite = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
        text = (CLAIMS / "classic.proof").read_text(encoding="utf-8")
        text = re.sub(r"(?m)^(  show .*? )([<>]=?) ", lambda line: f"{line[1]}{opposite[line[2]]} ", text)
        claims = set(re.findall(r"claim proved\.(\S+)", text))
        # Its converse is that some entry is at most the other law's, which is true.
        self.assertEqual(self.prove(self.write("converse.proof", text)), claims - {"neglected"})

    def test_proofs_do_not_depend_on_threads(self):
        def proofs(jobs):
            certificate = self.run_json("verify", CLAIMS / "classic.proof", "--proof-only", "--jobs", jobs)
            return [each.get("proof") for each in certificate["results"]]

        self.assertEqual(proofs(1), proofs(3))
