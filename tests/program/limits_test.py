"""Past a limit, the answer names it and is exit 2 or `undecided`, within 2 GB of address space."""
import json
import resource
from pathlib import Path

from support import PROGRAM, ProgramTest

# The address sanitizer reserves terabytes of address space, and cannot start under a cap.
SANITIZED = b"__asan_init" in Path(PROGRAM).read_bytes()


def claim(*lines, name="c"):
    return f'claim {name} "A claim" {{\n' + "\n".join(lines) + "\n}\n"


def cap_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


REFUSED = {
    "a huge literal": claim("show 1e999999999999 > 0"),
    "a long literal": claim("show " + "7" * 100_000 + " > 0"),
    "brackets": claim("show " + "(" * 100_000 + "1" + ")" * 100_000 + " == 1"),
    "lists": claim("show " + "[" * 100_000 + "]" * 100_000 + " == 1"),
    "minus signs": claim("show " + "-" * 100_000 + "1 == 1"),
    "nots": claim("show " + "not " * 100_000 + "1 == 1"),
    "powers": claim("show " + "1^" * 100_000 + "1 == 1"),
    "indices": claim("show [1]" + "[0]" * 100_000 + " == 1"),
    "lambdas": claim("let f = " + "x -> " * 100_000 + "1", "show 1 < 2"),
    "clauses": claim("show [1 " + "for x in [1] " * 100_000 + "] == [1]"),
    "lines": claim(*["show 1 < 2"] * 2000),
    "a huge file": "#" * (9 << 20),
    "results": claim("param a in 1..1000", "param b in 1..1000", "show a > 0"),
    "parameter values": claim("param n in 1..10^18", "show n > 0"),
}

UNDECIDED = {
    "a tower": claim("show 9^9^9^9 > 0"),
    "bits": claim("show len(bits(64)) > 0"),
    "a range": claim("show sum(1..10^18) > 0"),
    "a distribution": claim("forall p: distribution(64)", "show sum(p) == 1"),
    "a matrix": claim("forall x: real[100000][100000]", "show len(x) > 0"),
    "endless recursion": "def f(x) = f(x + 1) + 1\n" + claim("show f(0) == 1"),
    "recursion through a limit": "def f(x) = limit(w -> f(w), inf)\n" + claim("show f(0) == 1"),
    "recursion through lists": "def f(x) = [f(y) for y in [x]]\n" + claim("show f(0) == 1"),
    "self-application": claim("show (f -> f(f))(f -> f(f)) == 1"),
    "wide recursion": "def f(k) = 1 if k == 0 else f(k - 1) + f(k - 1)\n" + claim("show f(100) > 0"),
    "squaring": "def f(x, k) = x if k == 0 else f(x * x, k - 1)\n" + claim("show f(3, 100) == 3^2^100"),
    "doubling": "def f(x) = f(concat(x, x))\n" + claim("show f([1]) == 1"),
    "nested values": "def f(x) = f([x, x])\n" + claim("show f(1) == 1"),
    "many lists": claim("show len([1..1000000 for i in 1..1000000]) > 0"),
    "many records": claim("show len([[exp(1) + i for i in 1..1000000] for j in 1..100]) > 0"),
    "a wide model": claim("show len(marginal(rbm([zeros(70) for i in 1..70], zeros(70), zeros(70)))) > 0"),
}


def repeated(step, times):
    """A claim about a condition `c` to which a step is applied again and again."""
    return (f"def f(c, x, k) = c if k == 0 else f({step}, x, k - 1)\n"
            + claim("forall x: real", f"show f(x > 0, x, {times})"))


def lemma_tree(depth, passes):
    """Each lemma uses the one before, at new values of its parameter. Only `c`, the last, is false."""
    names = [f"level{level}" for level in range(depth)] + ["c"]
    uses = [""] + [f"use {name}(x = x, k = 2 * k + j) for j in 1..{passes}" for name in names]
    return "".join(claim("param k in 1..1", "forall x: real", use,
                         "show x > 0" if name == "c" else "show x^2 >= 0", name=name)
                   for name, use in zip(names, uses))


UNPROVED = {
    "a long condition": (repeated("all([c, c])", 60), "limit of 262144 comparisons"),
    "a condition with shared parts": (repeated("c == c", 60), "limit of 262144 comparisons"),
    "a deep condition": (repeated("all([x > k, not c])", 1000), "conditions nest beyond the limit of 256"),
    "cases": (claim("forall x: real[70]", "show sum([a if a > 0 else -a for a in x]) >= 0"),
              "cases nest beyond the limit of 64"),
    "many operations": (claim("forall x: real", "let table = [[x * j + i for i in 1..999] for j in 1..9999]",
                              "show len(table) > 0"), "passes the limit of memory that --budget sets"),
    "many lemmas": (lemma_tree(1, 5000), "lemmas pass the limit of 1000"),
    "a tree of lemmas": (lemma_tree(16, 2), "lemmas pass the limit of 1000"),
}

LOG_BOUND = claim("param k in 0..0", "forall x: positive", "show log(x) <= x - 1 + k", name="bound")

# Claims of size N, and an N for each.
GROWING = {
    # One pass assumes nothing, so that no instance need be found.
    "facts": (claim("forall x: real[N]", "for k in 0..1", "assume k == 0 or all([a > 1 for a in x])",
                    "show k == 0 or all([a >= 1 for a in x])"), 5000),
    "equations": (claim("forall x, y: real[N]", "for k in 0..1", "assume k == 0 or x == 2 * y",
                        "show k == 0 or x - y == y"), 5000),
    "guards": (claim("forall x: nonnegative[N]", "show all([a * (1 / a) == 1 for a in x if a != 0])"), 5000),
    "cases": (claim("forall x: real", "for k in 1..N", "show (x - k if x > k else k - x) >= 0"), 1000),
    "proofs": (claim("forall x: real", "for k in 1..N", "show x^2 + k^2 >= 2 * k * x"), 1000),
    "lemmas": (LOG_BOUND + claim("forall y: positive", "use bound(x = y, k = i) for i in 1..N",
                                 "show log(y) <= y - 1 + N"), 1000),
}


class LimitsTest(ProgramTest):
    def verify(self, text, *arguments, code):
        name = self.write("big.proof", text)
        return self.run_program("verify", name, "--jobs", 2, *arguments, code=code, preexec_fn=cap_memory)

    def result(self, text, *arguments, code):
        return json.loads(self.verify(text, "--json", "-", *arguments, code=code).stdout)["results"][0]

    def test_text_past_a_limit_is_refused(self):
        for name, text in REFUSED.items():
            with self.subTest(name):
                message = self.verify(text, code=2).stderr
                self.assertIn("big.proof", message)
                self.assertIn("limit", message)
                self.assertLess(len(message), 1000)

    def test_values_past_a_limit_are_undecided(self):
        for name, text in UNDECIDED.items():
            with self.subTest(name):
                result = self.result(text, code=3)
                self.assertEqual(result["verdict"], "undecided")
                self.assertIn("limit", result["reason"])

    def attempt(self, text, *arguments, code):
        """The result of the prover alone, on the claim `c`."""
        selector = self.write("big.proof", text) + ":c"
        return self.run_json("verify", selector, "--proof-only", "--jobs", 1, *arguments, code=code,
                             preexec_fn=cap_memory)["results"][0]

    def test_a_proof_past_a_limit_names_it(self):
        for name, (text, limit) in UNPROVED.items():
            with self.subTest(name):
                self.assertIn(limit, self.attempt(text, code=3)["reason"])

    def test_large_proofs_fit_the_default_budget(self):
        for name, (text, size) in GROWING.items():
            with self.subTest(name):
                self.assertEqual(self.attempt(text.replace("N", str(size)), code=0)["verdict"], "proved")

    def test_lemmas_that_use_up_the_address_space_give_no_fact(self):
        self.assertIn("could not show `x > 0`", self.attempt(lemma_tree(900, 1), code=3)["reason"])

    def test_a_file_that_imports_itself(self):
        self.assertIn("imports itself", self.verify('import "./big.proof"\n', code=2).stderr)

    def test_a_huge_polynomial_is_checked_and_not_multiplied_out(self):
        text = claim("forall x: real[30]", "show (sum(x) + 1)^60 + 1 == (sum(x) + 1)^59 * (sum(x) + 2) - "
                     "(sum(x) + 1)^59 + 1")
        result = self.result(text, code=3)
        self.assertEqual(result["verdict"], "checked")
        self.assertRegex(result["reason"], "limit|budget")

    def test_a_long_sum_is_neither_deep_nor_refused(self):
        for line in ("show " + "1 + " * 50_000 + "0 == 50000",
                     "show sum([exp(1) for i in 1..50000]) > 50000"):
            self.assertEqual(self.result(claim(line), code=0)["verdict"], "proved")

    def test_recursion_to_a_depth_of_5000(self):
        text = "def total(k) = 0 if k == 0 else k + total(k - 1)\n" + claim("show total(5000) == 2500 * 5001")
        self.assertEqual(self.result(text, code=0)["verdict"], "proved")

    def test_the_catalogue_at_n_64(self):
        done = self.run_program("verify", "--n", 64, "--jobs", 2, "--json", "-", code=3,
                                preexec_fn=cap_memory)
        for result in json.loads(done.stdout)["results"]:
            if result["verdict"] == "undecided":
                self.assertIn("limit", result["reason"], result["claim"])
            self.assertTrue(result["ok"] or result["verdict"] == "undecided", result["claim"])
