"""`export --coq --n`: Coq confirms the stored proofs, and nothing else."""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from support import DATA, ROOT, ProgramTest

sys.path.insert(0, str(ROOT / "scripts"))
from mark_coq_proofs import STANDARD_AXIOMS, assumptions  # noqa: E402

SAMPLE = DATA / "coq/replayed.proof"
PRODUCT = 'claim product "P" {\n  forall x, y: real\n  assume x > 1\n  assume y > 2\n  show x * y > 2\n}\n'


class Export(ProgramTest):
    """These need no Coq."""

    def export(self, text, *options, code=0):
        return self.run_program("export", "--coq", "out", self.write("mine.proof", text), *options, code=code)

    def test_nothing_is_replayed_unless_values_are_given(self):
        self.export(PRODUCT)
        self.assertFalse((self.folder / "out/Results").exists())
        self.export(PRODUCT, "--n", 1)
        self.assertIn("Theorem product_replayed : Statements.product.", self.read("out/Theorems.v"))

    def test_each_value_gets_its_theorem(self):
        self.export('claim c "C" {\n  param k in 1..9\n  forall x: real\n  show k * x^2 >= 0\n}\n',
                    "--set", "k=1,3")
        self.assertEqual(re.findall(r"^Theorem (.*)\.$", self.read("out/Theorems.v"), re.M),
                         [f"c_k{k}_replayed : Statements.c_at (Num {k})" for k in (1, 3)])

    def test_what_is_not_replayed_is_named_and_the_rest_is_written(self):
        done = self.export(PRODUCT + '''
            claim far "A limit" { show limit(w -> sigm(w), inf) == 1 }
            claim rests "It rests on one" {
              forall x: real
              use far()
              show x^2 + limit(w -> sigm(w), inf) > 0
            }
            claim wrong "False" { show 1 == 2 }''', "--n", 1, code=3)
        self.assertIn("far is not replayed: limits have no stored proof", done.stdout)
        self.assertIn("rests is not replayed", done.stdout)
        self.assertIn("wrong is not replayed: it is not proved", done.stdout)
        written = [path.name for path in (self.folder / "out/Results").iterdir()]
        self.assertEqual(written, ["product_replayed.v"])

    def test_an_expected_refutation_needs_no_theorem(self):
        claim = 'claim wrong "False" {\n  expect refuted\n  show 1 == 2\n}\n'
        results = json.loads(self.export(claim, "--n", 1, "--json", "-").stdout)["results"]
        self.assertEqual(results, [{"claim": "wrong", "params": {}, "verdict": "refuted"}])

    def test_proofs_for_all_n_come_along(self):
        self.run_program("export", "--coq", "out", "lb.eq9.zero", "lb.eq10", "--n", 1, code=3)
        listed = self.read("out/_CoqProject").split()
        self.assertLessEqual({"Bridges/SharpUnits.v", "Results/lb_eq9_zero_n1_replayed.v"}, set(listed))

    def test_the_sample_takes_every_rule(self):
        certificate = self.run_program("verify", SAMPLE, "--json", "-").stdout
        for rule in ["combine", "split", "have", "tangent", "monotone", "enclose", "generalise", "apply"]:
            self.assertIn(f'"{rule}":', certificate)


class InCoq(ProgramTest):
    """They share one project, so that the library is compiled once."""

    @classmethod
    def setUpClass(cls):
        cls.project = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.project)

    def make(self, target):
        return subprocess.run(["make", "-s", "-C", self.project, target], stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", timeout=800)

    def test_coq_confirms_the_sample_on_the_standard_axioms(self):
        results = self.run_json("export", "--coq", self.project, SAMPLE, "--n", 2)["results"]
        done = self.make("Theorems.vo")
        self.assertEqual(done.returncode, 0, done.stdout[-3000:])
        self.assertEqual(assumptions(done.stdout), STANDARD_AXIOMS)
        self.assertEqual(re.findall(r"^Theorem (\w+)", (self.project / "Theorems.v").read_text(), re.M),
                         [result["theorem"] for result in results])
        self.assertEqual(len(results), SAMPLE.read_text().count("\nclaim "))

    def test_a_proof_serves_no_other_claim_and_bears_no_change(self):
        false_ones = {"stronger": PRODUCT.replace("* y > 2", "* y > 3"),
                      "unassuming": PRODUCT.replace("  assume y > 2\n", ""),
                      "undefined": PRODUCT.replace("  show", "  let z = 1 / (x - 2)\n  show")}
        text = PRODUCT + "".join(claim.replace("product", name) for name, claim in false_ones.items())
        self.run_program("export", "--coq", self.project, self.write("mine.proof", text), "--n", 1, code=3)
        honest = (self.project / "Results/product_replayed.v").read_text()
        forgeries = [honest.replace("Statements.product", f"Statements.{name}") for name in false_ones]
        forgeries.append(re.sub(r"(Var 0 \* Var 1 [>-]) 2", r"\1 3", forgeries[0]))
        forgeries.append(honest.replace("+ 2 *", "+ 3 *"))
        self.addCleanup((self.project / "Mine.v").unlink)
        for number, proof in enumerate([honest, *forgeries]):
            with self.subTest(number):
                (self.project / "Mine.v").write_text(proof)
                (self.project / "Mine.vo").unlink(missing_ok=True)
                done = self.make("Mine.vo")
                self.assertEqual(done.returncode == 0, number == 0, done.stdout[-3000:])
                if number > 0:
                    self.assertRegex(done.stdout, r'type\s+"true = true"')  # The checker said no.
