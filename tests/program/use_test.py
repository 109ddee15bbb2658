"""What a `use` line gives: under tests on symbols, and at the sizes that its arguments have."""
import re

from support import DATA, ProgramTest

LEMMAS = """
claim least "t" {
  param k in [2]
  forall g: real[k]
  show k * sort(g)[0] <= sum(g)
}

claim logarithm "t" {
  forall a: positive
  show log(a) <= a - 1
}

claim table "t" {
  param n in [1]
  param k in [1]
  param l in [1]
  forall p: distribution(n)
  forall rows: positive[k][l]
  show sum(p) * sum(sum(rows)) > 0
}
"""
IDLE = "gave no fact"


class Use(ProgramTest):
    def verify(self, *lines: str, code: int, flags: tuple[str, ...] = ()) -> str:
        body = "".join(f"  {line}\n" for line in lines)
        self.write("a.proof", f'claim c "t" {{\n{body}}}\n{LEMMAS}')
        return self.run_program("verify", "a.proof:c", "--proof-only", *flags, code=code).stdout

    def facts(self, *lines: str) -> list[str]:
        """Those at hand below the lines, as an open goal lists them."""
        text = self.verify("forall x, y, z: real", *lines, "show z > 0", code=3, flags=("--explain",))
        self.assertNotIn(IDLE, text)
        return [line.split(") ", 1)[1] for line in text.splitlines() if line.startswith("    (")]

    def test_a_lemma_that_sorts_gives_a_fact_for_each_order(self) -> None:
        self.assertEqual(self.facts("use least(g = [x, y])"),
                         ["y >= x or 2 * y <= x + y", "y < x or 2 * x <= x + y"])

    def test_a_test_on_symbols_is_a_condition_of_its_own_pass_only(self) -> None:
        self.assertEqual(self.facts("use logarithm(a = t) for t in [x, -1, y] if t > 0"),
                         ["x <= 0 or log(x) <= x - 1", "y <= 0 or log(y) <= y - 1"])

    def test_an_argument_may_need_cases(self) -> None:
        self.assertEqual(self.facts("use logarithm(a = x if x > 1 else exp(y))")[0],
                         "x <= 1 or log(x) <= x - 1")

    def test_a_fact_does_not_hold_outside_its_case(self) -> None:
        for hint, false in [("logarithm(a = x) if x > 0", "x > 0"), ("least(g = [x, y])", "2 * x <= x + y"),
                            ("logarithm(a = log(x)) if x > 0 and log(x) > 0", "x > 0"),
                            ("logarithm(a = sort([x, y])[0]) if x > 0 and y > 0", "x != y")]:
            with self.subTest(hint):
                text = self.verify("forall x, y: real", "use " + hint, "show " + false, code=3)
                self.assertNotIn(IDLE, text)

    def test_its_proofs_are_stored(self) -> None:
        self.verify("forall x: real[3]", "use logarithm(a = t) for t in x if t > 0", "use least(g = x)",
                    "show sum([log(t) - t + 1 for t in x if t > 0]) <= 0", code=0, flags=("--json", "c.json"))
        self.run_program("recheck", "c.json", "--no-search")

    def test_too_many_cases_are_refused(self) -> None:
        text = self.verify("forall x: real[12]", "use logarithm(a = exp(sort(x)[5]))", "show x[0] > 0",
                           code=3)
        self.assertIn("its cases nest beyond the limit of 10", text)

    def test_a_limit_that_stopped_a_hint_is_named_before_the_open_goal(self) -> None:
        text = self.verify("forall x: real", "use logarithm(a = len(bits(30)))", "show x > 0", code=3)
        self.assertRegex(text, r"no proof: line 3 gave no fact .* the limit of 18 units; line 4: could not")

    def test_a_proof_ends_once_a_lemma_has_overrun_three_times(self) -> None:
        for passes, code in [(2, 0), (3, 3)]:
            with self.subTest(passes):
                self.write("a.proof", f"""
                    claim costly "t" {{
                      param k in [1]
                      show sum([i for i in 1..999 for j in 1..99]) > k
                    }}
                    claim c "t" {{
                      forall x: positive
                      use costly(k = k) for k in 1..{passes}
                      show x > 0
                    }}""")
                self.run_program("verify", "a.proof:c", "--proof-only", "--budget", "1e4", code=code)

    def test_sizes_follow_from_shapes_before_the_claims_own_parameters(self) -> None:
        self.verify("param k in [7]", "forall q: distribution(3)",
                    "use table(p = q, rows = [[1, 2, 3], [4, 5, 6]])", "show k > 0",
                    code=0, flags=("--json", "c.json"))
        (lemma,) = self.run_json("report", "c.json")["lemmas"]
        self.assertEqual(lemma["params"], {"n": 3, "k": 2, "l": 3})

    def test_a_shape_that_fits_no_size_gives_no_fact(self) -> None:
        for arguments, cause in [("p = [1/3, 1/3, 1/3], rows = [[1]]", "value of p has the wrong shape"),
                                 ("p = [1, 0], rows = [[1], [1, 2]]", "value of rows has the wrong shape"),
                                 ("p = [1, 0], rows = [[1]], k = 2", "value of rows has the wrong shape"),
                                 ("p = [1, 0], rows = [1]", "the shapes of its values do not tell l")]:
            with self.subTest(arguments):
                text = self.verify("forall x: real", f"use table({arguments})", "show x > 0", code=3)
                self.assertIn(cause, text)


class EarlierReleases(ProgramTest):
    def test_a_stored_file_keeps_its_meaning(self) -> None:
        self.run_program("verify", DATA / "earlier.proof", "--proof-only", "--json", "c.json")
        self.run_program("recheck", "c.json", "--no-search")
        lemmas = {lemma["claim"] for lemma in self.run_json("report", "c.json")["lemmas"]}
        used = re.findall(r"use (\S+)\(", (DATA / "earlier.proof").read_text())
        self.assertLessEqual({f"earlier.{name}" for name in used}, lemmas)

    def test_calc_has_the_earlier_definitions(self) -> None:
        done = self.run_program("calc", "--import", "builtin:sutskever-hinton/universal.proof",
                                "finite_logit(0, 3)")
        self.assertEqual(done.stdout.strip(), "-3")

    def test_a_line_that_fits_neither_statement_is_measured_against_the_present_one(self) -> None:
        self.write("a.proof", 'import "builtin:later/width-n.proof"\n'
                              'claim c "t" {\n  use later.width-n(n = 1, q = [1, 0])\n  show 1 > 0\n}\n')
        self.assert_refused("verify", "a.proof", saying="it has target, epsilon, n")

    def test_a_users_own_claim_is_never_swapped(self) -> None:
        self.write("a.proof", 'import "builtin:later/width-n.proof"\n'
                              'claim later.width-n "t" {\n  forall x: positive\n  show x > 0\n}\n'
                              'claim c "t" {\n  use later.width-n(n = 1, p = [1/2, 1/2])\n  show 1 > 0\n}\n')
        self.assert_refused("verify", "a.proof", saying="has no 'forall' variable or parameter 'n'")
