"""A seeded sample of the catalogue's mutants, and the tool that judges them."""
import re
import subprocess
import sys

from support import PROGRAM, ROOT, ProgramTest


class Mutation(ProgramTest):
    def mutate(self, *arguments, code):
        command = [sys.executable, "-B", ROOT / "tests/mutation/run", "--program", PROGRAM, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def mutate_own(self, body, survivors="", code=1, above=""):
        """Mutates a catalogue of one claim, and what stands above it."""
        self.write("proofs/a.proof", f'{above}\nclaim a "t" {{\n{body}\n}}\n')
        self.write("proofs/prelude.proof", "")
        self.write("survivors.txt", survivors)
        return self.mutate("--proofs", "proofs", "--survivors", "survivors.txt", code=code)

    def test_a_sample_of_the_catalogue(self):
        said = self.mutate("--sample", "170", "--seed", "1", code=0)
        killed, total = map(int, re.search(r"(\d+) of (\d+) mutants fail", said).groups())
        self.assertGreater(total, 125)
        self.assertGreater(killed, 0.9 * total)

    def test_a_sharp_claim_passes(self):
        self.assertIn("5 of 5 mutants fail", self.mutate_own("show 2 == 2", code=0))

    def test_deaths_are_counted_by_their_cause(self):
        said = self.mutate_own("show [7][0] == 7", code=0)
        self.assertRegex(said, r"\b5  refuted\n")
        self.assertRegex(said, r"\b2  a wrong type, shape or index\n")
        said = self.mutate_own("exists k by 3\nshow k == 3", code=0)
        self.assertRegex(said, r"\b3  a witness failed, or undecided\n")

    def test_hints_are_counted_apart_and_may_survive(self):
        above = 'def same(y) = y + 0\nclaim the-lemma.2 "t" {\nforall x: real\nshow x == x\n}'
        body = "let both = 2\nlet hinted = same(5)\nuse the-lemma.2(x = hinted * both)\nshow both == 2"
        said = self.mutate_own(body, code=0, above=above)
        self.assertIn("6 of 6 mutants fail", said)
        self.assertIn("0 of 6 mutated hints fail", said)

    def test_a_lost_proof_is_not_called_a_refutation(self):
        # The mutant with + is true, but the floor of a symbol is unknown to the prover.
        body = "forall x: real\nfor one in [1]\nshow all([floor(x) <= x for i in one..one - one])"
        said = self.mutate_own(body)
        self.assertRegex(said, r"\b1  no longer proved, but not refuted\n")
        self.assertRegex(said, r"\b0  refuted\n")

    def test_a_name_out_of_scope_is_no_mutant(self):
        said = self.mutate_own("for x in [1]\nshow x == 1\nfor y in [1]", code=0)
        self.assertRegex(said, r"\b1  does not load")
        self.assertIn("3 of 3 mutants fail", said)

    def test_a_survivor_must_be_listed_with_a_reason(self):
        body, key = "forall w: positive\nshow w > 0", "a: show w > {0 => (-1)}"
        self.assertIn(f"unlisted survivor: {key}", self.mutate_own(body))
        self.assertIn("gives no reason", self.mutate_own(body, f"{key}\n", code=2))
        said = self.mutate_own(f"# A moved line.\n{body}", f"{key}\n  Weaker.\n")
        self.assertNotIn("survivor", said)
        self.assertIn("fewer than 95%", said)

    def test_a_stale_entry_fails(self):
        for key in ["a: show 2 {== => !=} 2", "gone: {1 => 2}"]:
            self.assertIn(f"stale entry: {key}", self.mutate_own("show 2 == 2", f"{key}\n  Why.\n"))

    def test_a_claim_that_cannot_fail_is_named(self):
        said = self.mutate_own("forall w: real\nlet unused = 1\nshow all([])")
        self.assertIn("no well-typed mutant fails: a", said)

    def test_a_claim_that_fails_unmutated_kills_nothing(self):
        self.assertIn("a fails unmutated", self.mutate_own("show 2 == 5", code=2))
