"""`calc`: constants, symbols, imports and mistakes."""
from decimal import Decimal, localcontext
from fractions import Fraction

from support import ProgramTest

REAL = ["--forall", "x, y: real"]
LAWS = ["--forall", "p, q: positive_distribution(2)"]


class CalcTest(ProgramTest):
    def lines(self, *arguments, code=0):
        return self.run_program("calc", *arguments, code=code).stdout.splitlines()

    def value(self, *arguments, code=0):
        return self.run_json("calc", *arguments, code=code)["value"]


class Constants(CalcTest):
    def test_a_rational_is_exact(self):
        self.assertEqual(self.lines("1/3 + 1/6"), ["1/2", "0.5"])
        self.assertEqual(self.lines("--", "-2^70"), [str(-2**70)])
        self.assertEqual(self.value("sigm(log(3))"), {"lo": "0.75", "hi": "0.75", "exact": "3/4"})

    def test_an_interval_holds_the_value_to_the_digits_asked_for(self):
        with localcontext() as context:
            context.prec = 400
            values = {"sqrt(2)": Decimal(2).sqrt(), "exp(100)": Decimal(100).exp(),
                      "exp(-100)": Decimal(-100).exp(), "exp(1e-40) - 1": Decimal("1e-40").exp() - 1}
        for text, exact in values.items():
            for digits in (1, 12, 200):
                with self.subTest(text=text, digits=digits):
                    value = self.value(text, "--digits", digits)
                    lo, hi = Fraction(value["lo"]), Fraction(value["hi"])
                    self.assertTrue(lo < Fraction(exact) < hi)
                    self.assertLessEqual(hi - lo, min(1, 20 * hi) / Fraction(10**digits))

    def test_the_exact_form_is_the_shorter(self):
        self.assertEqual(self.lines("exp(1) * exp(-1) * sqrt(2) + log(3) * 0")[0], "2^(1/2)")

    def test_lists_conditions_and_models(self):
        self.assertEqual(self.lines("[[1, 1/4], [], 1 < 2]"), ["[[1, 1/4], [], true]", "[0][1]  0.25"])
        self.assertEqual(self.value("[exp(1) > 3, [2]]"), [False, [{"lo": "2", "hi": "2", "exact": "2"}]])
        net = "dbn(rbm([[1, 2]], [3, 4], [5]), [layer([[6, 7]], [8])])"
        self.assertEqual(self.lines(net), [net])
        self.assertEqual(self.value(net)["top"]["hidden_bias"][0]["exact"], "5")
        self.assertEqual(self.lines("sbn([1/2], [])"), ["sbn([1/2], [])", ".top_bias[0]  0.5"])


class Symbols(CalcTest):
    def test_normal_forms(self):
        for text, form in [("sigm(x) + sigm(-x)", "1"), ("(x + y)^2 - x^2 - y^2", "2 * x * y"),
                           ("derivative(softplus, x)", "exp(x) / (exp(x) + 1)"),
                           ("(x^4 - 1) / (x^2 + 1)", "x^2 - 1"), ("x + 1 > y + 1", "x > y"),
                           ("x^2 + y^2 >= 2 * x * y", "true"), ("exp(x) < 1 + x", "false")]:
            self.assertEqual(self.lines(text, *REAL), [form])
        self.assertEqual(self.value("2 * x - x", *REAL), {"expression": "x"})
        self.assertEqual(self.lines("x / (1 - x)", "--forall", "x: fraction"), ["x / (1 - x)"])

    def test_a_distributions_sum_does_not_show(self):
        text = "[sum(p), p[0], 1 - p[0], p[1] - q[1], p[0] + x, log(1 + p[2])]"
        self.assertEqual(self.lines(text, *LAWS, *REAL),
                         ["[1, p[0], 1 - p[0], p[1] - q[1], p[0] + x, log(p[2] + 1)]"])

    def test_what_it_prints_is_proved_equal_to_what_it_was_given(self):
        texts = ["kl(p, q)", "tv(p, q)", "entropy(p) * x", "dot(p, q) - p[0]^2", "p[0] / (1 - q[1]) - 3",
                 "exp(p[0] * x - q[0])", "sqrt(8 * q[0]) - 3^(-1/3)", "(1 - x) / (1 + y^2)",
                 "max([x, p[1]])"]
        for domain in ("positive_distribution", "distribution"):
            variables = [f"p: {domain}(2)", "q: positive_distribution(2)", "x, y: real"]
            flags = [word for each in variables for word in ("--forall", each)]
            head = "".join(f" forall {each}\n" for each in variables)
            shown = [f"{text} == {self.value(text, *flags)['expression']}" for text in texts]
            claims = [f'claim c{i} "t" {{\n{head} show {each}\n}}\n' for i, each in enumerate(shown)]
            self.run_program("verify", self.write("a.proof", "".join(claims)), "--samples", "2")

    def test_a_test_gives_cases(self):
        self.assertEqual(self.lines("sort([x, y])", *REAL),
                         ["where y < x:", "  [y, x]", "where y >= x:", "  [x, y]"])
        cases = self.value("[m for m in p if m != 0]", "--forall", "p: distribution(1)")["cases"]
        self.assertEqual([len(case["value"]) for case in cases], [2, 1, 1])
        self.assertEqual(cases[0]["value"], [{"expression": "p[0]"}, {"expression": "p[1]"}])

    def test_a_value_that_may_not_exist(self):
        self.assertEqual(self.value("(x^2 - 1) / (x - 1)", *REAL, code=3)["cases"],
                         [{"where": "x != 1", "value": {"expression": "x + 1"}},
                          {"where": "x == 1", "undefined": "division by zero"}])


class Imports(CalcTest):
    def test_files_and_built_in_ones(self):
        self.write("lib/base.proof", "def twice(x) = 2 * x\ndef one_hot(a, b) = 7\n")
        self.write("lib/more.proof", 'import "base.proof"\ndef four(x) = twice(twice(x))\n')
        library = ["--import", "builtin:library/models.proof"]
        self.assertEqual(self.lines("one_hot(3, 1)", *library), ["[0, 1, 0]"])
        self.assertEqual(self.lines("[four(1), one_hot(3, 1), point_mass([1])]", *library, "--import",
                                    "./lib/more.proof", "--import", self.folder / "lib/base.proof"),
                         ["[4, 7, [0, 1]]"])

    def test_mistakes(self):
        a, b = self.write("a.proof", "def f(x) = x[1]\n"), self.write("b.proof", "def f(x) = 2\n")
        self.assert_refused("calc", "1", "--import", a, "--import", b,
                            saying="b.proof:1:5: 'f' is defined twice")
        self.assert_refused("calc", "f([0])", "--import", a, saying="a.proof:1:12: the index 1 is outside")
        self.assert_refused("calc", "1", "--import", "none.proof", saying="none.proof: cannot read")
        self.assert_refused("calc", "1", "--import", "builtin:none", saying="no such built-in file")
        self.run_program("calc", "1", "--import", a, "--json", a, code=2)
        self.assertEqual(self.read(a), "def f(x) = x[1]\n")


class Failures(CalcTest):
    def test_bad_input(self):
        for arguments, saying in [(["1 + sigmoid(0)"], "EXPR:1:5: unknown name 'sigmoid'"),
                                  (["1 2"], "the end of the expression"), (["x -> x"], "call it"),
                                  (["x", "--forall", "x: reel"], "did you mean 'real'"),
                                  (["x", "--forall", "x: real\nshow 1"], "nothing after the domain"),
                                  (["x", *REAL, *REAL], "'x' is defined twice"),
                                  (["1", "--digits", "0"], "--digits"),
                                  (["rank_at_least(1)"], "takes 2 or 3 arguments, not 1"),
                                  (["sqrt(-1)"], "undefined: the square root of a negative number")]:
            self.assertEqual(self.assert_refused("calc", *arguments, saying=saying).stdout, "")

    def test_undecided(self):
        endless = "sum([sum(1..100000) for i in 1..100000])"
        for arguments, saying in [(["floor(x)", *REAL], "floor"), ([endless], "raise --budget"),
                                  ([endless, "--budget", "1e18", "--timeout", "0.1"], "time-out"),
                                  (["rank_at_least(x -> x, [1], 2)"], "can only say yes"),
                                  (["sort(x)", "--forall", "x: real[6]"], "more than 64 cases")]:
            self.assert_refused("calc", *arguments, saying=saying, code=3)
