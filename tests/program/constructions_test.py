"""build, improve, sharing and depth, against sums in mpmath that share no code with the program."""
import itertools
import json
import random
import shutil
from fractions import Fraction

import mpmath
import numpy

from support import EXAMPLES, ROOT, ProgramTest

mpmath.mp.dps = 130

TARGET = EXAMPLES / "target.csv"
RBM = EXAMPLES / "rbm.json"
EXAMPLE = {"000": 2, "001": 8, "011": 5, "110": 5}
TARGETS = {
    "no mass on zero": {"01": 1, "10": 2, "11": 4},
    "one point": {"101": 1},
    "only zero": {"00": 1},
    "full support": {"00": 5, "01": 2, "10": 1, "11": 2},
    "ties": {"00": 1, "01": 1, "10": 1, "11": 1},
    "far apart": {"00": 1, "01": 10**9, "11": 3},
}


def number(value):
    value = Fraction(value)
    return mpmath.mpf(value.numerator) / value.denominator


def states(width):
    return list(itertools.product((0, 1), repeat=width))


def total_input(weights, bias, state):
    return number(bias) + sum(number(weight) for weight, on in zip(weights, state) if on)


def push(law, weights, biases):
    result = dict.fromkeys(states(len(biases)), 0)
    for above, mass in law.items():
        on = [1 / (1 + mpmath.exp(-total_input(row, bias, above))) for row, bias in zip(weights, biases)]
        for state in result:
            result[state] += mass * mpmath.fprod(p if bit else 1 - p for p, bit in zip(on, state))
    return result


def marginal(model):
    if model["kind"] == "sbn":
        law = push({(): 1}, [[] for _ in model["top_bias"]], model["top_bias"])
        for layer in model["layers"]:
            law = push(law, layer["weights"], layer["bias"])
        return law
    units = list(zip(model["weights"], model["hidden_bias"]))
    law = {v: mpmath.exp(total_input(model["visible_bias"], 0, v))
           * mpmath.fprod(1 + mpmath.exp(total_input(row, bias, v)) for row, bias in units)
           for v in states(len(model["visible_bias"]))}
    total = sum(law.values())
    return {v: weight / total for v, weight in law.items()}


def distances(counts, model):
    law = marginal(model)
    target = {tuple(map(int, bits)): number(count) / sum(counts.values()) for bits, count in counts.items()}
    return {"kl": sum(mass * mpmath.log(mass / law[v]) for v, mass in target.items()),
            "tv": sum(abs(target.get(v, 0) - mass) for v, mass in law.items()) / 2}


class ModelTest(ProgramTest):
    def write_target(self, counts):
        return self.write("target.csv", "".join(f"{bits},{count}\n" for bits, count in counts.items()))

    def load(self, name):
        if not name.endswith(".npz"):
            return json.loads(self.read(name), parse_float=Fraction)
        with numpy.load(self.folder / name) as arrays:
            return {"kind": "rbm", "weights": arrays["components_"].tolist(),
                    "visible_bias": arrays["intercept_visible_"].tolist(),
                    "hidden_bias": arrays["intercept_hidden_"].tolist()}

    def assert_holds(self, figure, value, slack=1e-100):
        self.assertLessEqual(number(figure["lo"]), value + slack)
        self.assertGreaterEqual(number(figure["hi"]), value - slack)

    def assert_certified(self, report, counts, name):
        true = distances(counts, self.load(name))
        for measure, value in true.items():
            self.assert_holds(report[measure], value)
        return true


class Build(ModelTest):
    def build(self, construction, counts, measure, tolerance, name="model.json"):
        report = self.run_json("build", construction, "--target", self.write_target(counts),
                               f"--{measure}", tolerance, "-o", name)
        self.assertLess(Fraction(report[measure]["hi"]), Fraction(tolerance))
        return report, self.assert_certified(report, counts, name)[measure]

    def test_every_construction_meets_every_kind_of_target(self):
        cases = itertools.product(TARGETS.items(), ("rbm", "sbn", "greedy"), ("kl", "tv"), ("1e-3", "1e-30"))
        for (name, counts), construction, measure, tolerance in cases:
            with self.subTest(name, construction=construction, measure=measure, tolerance=tolerance):
                report, error = self.build(construction, counts, measure, tolerance)
                n = len(next(iter(counts)))
                if construction == "rbm":
                    self.assertEqual(report["widths"], [len(counts), n])
                else:
                    steps = len(counts) - (construction == "greedy" or "0" * n in counts)
                    self.assertEqual(report["widths"], [n] + [n + 1, n + 1, n] * steps)
                if name != "ties":  # By symmetry, their error can be 0.
                    self.assertGreater(error, number(tolerance) / 4, "the weights are larger than needed")

    def test_a_tolerance_that_anything_meets(self):
        for construction in "rbm", "sbn", "greedy":
            self.build(construction, EXAMPLE, "kl", "1e6")

    def test_npz_is_certified_after_rounding(self):
        self.build("rbm", EXAMPLE, "tv", "1e-12", "model.npz")
        self.assert_refused("build", "rbm", "--target", TARGET, "--tv", "1e-30", "-o", "fine.npz",
                            saying="too coarse")
        self.assertFalse((self.folder / "fine.npz").exists())

    def test_greedy_prints_its_collapsing_steps(self):
        text = self.run_program("build", "greedy", "--target", TARGET, "--tv", "1e-3", "-o", "m.json").stdout
        self.assertEqual([line.split() for line in text.splitlines()[1:4]],
                         [["1", "110", "001", "1/4", "13/20", "5/13"],
                          ["2", "011", "001", "1/4", "9/10", "5/18"],
                          ["3", "000", "001", "1/10", "1", "1/10"]])

    def test_data_too_wide_for_a_table(self):
        draw = random.Random(1)
        rows = ["".join(draw.choice("01") for _ in range(100)) for _ in range(6)]
        self.write("data.txt", "\n".join(rows + rows[:2]))
        report = self.run_json("build", "rbm", "--data", "data.txt", "--kl", "1e-4", "-o", "m.json")
        self.assertEqual(report["widths"], [6, 100])
        self.assertLess(float(report["kl"]["hi"]), 1e-4)
        self.assert_refused("build", "sbn", "--data", "data.txt", "--kl", "1e-4", "-o", "m.json",
                            saying="limit")

    def test_mistakes_leave_the_old_file(self):
        self.write("m.json", "old")
        self.write("bad.csv", "00,1\n01,-1\n")
        for arguments, cause in [
                (["rbm", "--target", "bad.csv", "--kl", "1"], "bad.csv:2"),
                (["rbm", "--target", TARGET], "one tolerance"),
                (["rbm", "--target", TARGET, "--kl", "1", "--tv", "1"], "one tolerance"),
                (["rbm", "--target", TARGET, "--kl", "0"], "positive"),
                (["rbm", "--target", TARGET, "--kl", "1e-2000"], "limit"),
                (["dbn", "--target", TARGET, "--kl", "1"], "rbm or sbn or greedy"),
                (["rbm", "--target", TARGET, "--kl", "1", "--json", "m.json"], "both write")]:
            self.assert_refused("build", *arguments, "-o", "m.json", saying=cause)
        self.assert_refused("build", "sbn", "--target", TARGET, "--kl", "1", "-o", "m.npz",
                            saying="only an RBM")
        self.assertEqual(self.read("m.json"), "old")


class SameAsTheProofs(ModelTest):
    """The networks that `build` writes are those that the claims in proofs/ speak of."""

    def check(self, construction, counts, origin, apart, code=0):
        shutil.copytree(ROOT / "proofs", self.folder / "proofs", dirs_exist_ok=True)
        self.write_target(counts)
        self.run_program("build", construction, "--target", "target.csv", "--tv", "0.1", "-o", "m.json")
        model = json.loads(self.read("m.json"))
        layers = ", ".join(f"layer({layer['weights']}, {layer['bias']})" for layer in model["layers"])
        target = [counts.get("".join(map(str, v)), 0) for v in states(len(origin))]
        others = [list(map(int, bits)) for bits in sorted(counts) if bits != origin]
        self.write("same.proof", f"""
            import "proofs/sutskever-hinton/universal.proof"
            claim same "The built network is the one in the claims" {{
              let built = sbn({model["top_bias"]}, [{layers}])
              let x0 = {list(map(int, origin))}
              let w = {abs(model["top_bias"][0])}
              let masses = [normalize({target})[v] for v in concat({others}, [x0])]
              let odds = [aimed_odds(masses[i], lefts(masses)[i], w) for i in 0..len(masses) - 2]
              let stated = odds_network(x0, {others}, odds, w)
              let difference = marginal(built) - marginal(stated)
              show widths(built) == widths(stated)
              show dot(difference, difference) < {apart}^2
            }}""")
        results = self.run_json("verify", "same.proof", code=code)["results"]
        self.assertEqual([result["verdict"] for result in results if result["claim"] == "same"],
                         ["refuted" if code else "proved"])

    def test_where_no_logit_is_rounded(self):
        self.check("sbn", {"001": 2, "101": 1, "110": 1}, "000", "1e-30")  # Fractions 1/2, 1/2 and 1.
        self.check("greedy", {"011": 1, "110": 1}, "011", "1e-30")

    def test_rounded_logits_make_a_small_difference(self):
        self.check("sbn", EXAMPLE, "000", "1e-3")
        self.check("greedy", EXAMPLE, "001", "1e-3")
        self.check("sbn", EXAMPLE, "000", "1e-30", code=1)


class Improve(ModelTest):
    def improve(self, model, counts, units, name="better.json"):
        report = self.run_json("improve", model, "--target", self.write_target(counts), "--units", units,
                               "-o", name)
        self.assert_certified(report, counts, name)
        figures = [report["initial_kl"]] + [unit["kl"] for unit in report["added_units"]]
        for before, after in zip(figures, figures[1:]):
            self.assertLess(Fraction(after["hi"]), Fraction(before["lo"]))
        return report

    def test_three_units_halve_the_kl(self):
        for name in "better.json", "better.npz":
            report = self.improve(RBM, EXAMPLE, 3, name)
            self.assertEqual(report["widths"], [5, 3])
            self.assertLess(float(report["kl"]["hi"]), float(report["initial_kl"]["lo"]) / 2)
        self.assertEqual(self.load("better.json")["weights"][:2], self.load(str(RBM))["weights"])

    def test_a_model_that_is_almost_right_or_far_off(self):
        for bias in "1e-40", "-5000":
            model = self.write("m.json", '{"kind": "rbm", "weights": [[0, 0]], '
                                         f'"visible_bias": [{bias}, 0], "hidden_bias": [0]}}')
            self.assertEqual(self.improve(model, TARGETS["ties"], 2)["widths"], [3, 2])

    def test_a_point_mass(self):
        self.assertEqual(self.improve(RBM, TARGETS["one point"], 3)["widths"], [5, 3])

    def test_a_model_that_equals_the_target_gets_nothing(self):
        self.write("m.json", {"kind": "rbm", "weights": [["log(3)"]], "visible_bias": [0],
                              "hidden_bias": [0]})
        arguments = ["improve", "m.json", "--target", self.write_target({"1": 2, "0": 1}), "-o", "m.json"]
        self.assertIn("already equals the target", self.run_program(*arguments).stdout)
        self.assertEqual(self.run_json(*arguments)["widths"], [1, 1])

    def test_a_model_is_improved_in_place_under_any_spelling_of_its_path(self):
        self.write("m.json", RBM.read_text())
        for units, name in enumerate(["m.json", "./m.json", str(self.folder / "m.json")], start=3):
            self.assertEqual(self.improve("m.json", EXAMPLE, 1, name)["widths"], [units, 3])

    def test_a_wide_model(self):
        self.write("m.json", {"kind": "rbm", "weights": [[0.1] * 60], "visible_bias": [-1] * 60,
                              "hidden_bias": [0]})
        self.write("data.txt", "01" * 30 + "\n" + "10" * 30 + "\n")
        report = self.run_json("improve", "m.json", "--data", "data.txt", "--units", 2, "-o", "m.npz")
        # The second unit halves what the first gave, which leaves masses near 1/4 and 1/2.
        self.assertAlmostEqual(float(report["kl"]["hi"]), mpmath.log(2) / 2, delta=0.01)

    def test_only_an_rbm_is_improved(self):
        self.write("net.json", {"kind": "sbn", "top_bias": [0, 0, 0], "layers": []})
        self.assert_refused("improve", "net.json", "--target", TARGET, "-o", "m.json", saying="an RBM")
        self.assert_refused("improve", RBM, "-o", "m.json", saying="--target")


def worst_step_error(x0, x1, p, w):
    """From the paper's description, over every input."""
    n = len(x0)
    copies = [[2 * w * (i == j) for j in range(n + 1)] for i in range(n)]
    logit = Fraction(mpmath.nstr(mpmath.log(number(p / (1 - p))), 120))
    layers = [(copies + [[2 * w * (2 * bit - 1) for bit in x0]], [-w] * n + [w - 2 * w * sum(x0)]),
              (copies + [[0] * n + [w + logit]], [-w] * (n + 1)),
              ([row[:n] + [4 * w * (2 * bit - 1)] for row, bit in zip(copies, x1)], [-w] * n)]
    errors = []
    for start in states(n):
        law = {start: 1}
        for layer in layers:
            law = push(law, *layer)
        ideal = {x0: number(1 - p), x1: number(p)} if start == x0 else {start: 1}
        errors.append(sum(abs(mass - ideal.get(v, 0)) for v, mass in law.items()) / 2)
    return max(errors)


class Sharing(ModelTest):
    def assert_six_digits(self, figure):
        self.assertLess(number(figure["hi"]) / number(figure["lo"]) - 1, 1e-6)

    def test_known_errors(self):
        known = {2: "0.67365564768320427885", 5: "0.065784608684347395713", 10: "4.6294121751455127547e-4",
                 20: "2.1023766664233557664e-8", 40: "4.3333213403974206543e-17"}
        rows = self.run_json("sharing", "--n", 3, "--w", "2,5,10,20,40,200,2000", "--fraction", "1/5")["rows"]
        self.assertEqual([row["w"] for row in rows], [*known, 200, 2000])
        for row in rows:
            self.assert_six_digits(row["error"])
            self.assert_holds(row["bound"], number("10.2") / (1 + mpmath.exp(row["w"])), 0)
            if row["w"] in known:
                value = number(known[row["w"]])
                self.assert_holds(row["error"], value, value * 1e-19)
            else:
                self.assert_holds(row["scaled_error"], number("10.2"), 1e-50)

    def test_the_worst_input_is_found_among_all(self):
        for x0, x1, p in [("0", "1", "1/2"), ("101", "100", "9/10"), ("010", "111", "1/100")]:
            report = self.run_json("sharing", "--n", len(x0), "--from", x0, "--to", x1, "--fraction", p,
                                   "--w", "0,1/3,2,30")
            for row in report["rows"]:
                self.assert_holds(row["error"], worst_step_error(
                    tuple(map(int, x0)), tuple(map(int, x1)), Fraction(p), Fraction(row["w"])))

    def test_fractions_at_the_ends_keep_within_the_bound(self):
        for fraction in 0, 1:
            for row in self.run_json("sharing", "--n", 2, "--fraction", fraction, "--w", "1..8")["rows"]:
                self.assertLess(float(row["error"]["hi"]), float(row["bound"]["lo"]))

    def test_a_whole_network(self):
        counts = {"00": 2, "01": 1, "10": 1}  # Its last fraction is 1/3.
        for row in self.run_json("sharing", "--target", self.write_target(counts), "--w", "5,200")["rows"]:
            self.assert_six_digits(row["error"])
            self.assert_six_digits(row["kl"])
            self.assertLess(float(row["error"]["hi"]), float(row["bound"]["lo"]))
        # With one step of fraction 1/2, `build` rounds no logit, so it writes this very network.
        counts = {"00": 1, "11": 1}
        self.write_target(counts)
        self.run_program("build", "sbn", "--target", "target.csv", "--tv", "1e-5", "-o", "m.json")
        model = self.load("m.json")
        row, = self.run_json("sharing", "--target", "target.csv", "--w", -model["top_bias"][0])["rows"]
        self.assert_holds(row["error"], distances(counts, model)["tv"])
        self.assert_holds(row["kl"], distances(counts, model)["kl"])

    def test_page(self):
        page = self.run_program("sharing", "--n", 2, "--w", "1..5", "--html", "-").stdout
        self.assertIn('aria-label="Sharing error against w"', page)
        self.assertEqual(page.count("<tr>"), 6)

    def test_mistakes(self):
        for arguments, cause in [(["--n", 2, "--from", "011"], "--from"), ([], "--n"),
                                 (["--n", 2, "--to", "00"], "differ"),
                                 (["--n", 2, "--fraction", 2], "0 to 1"), (["--n", 64], "1 to 16"),
                                 (["--n", 2, "--target", TARGET], "width is 3"),
                                 (["--target", TARGET, "--to", "111"], "one step")]:
            self.assert_refused("sharing", "--w", 5, *arguments, saying=cause)
        self.assert_refused("sharing", "--n", 2, "--w", "1e9", saying="limit")
        self.assert_refused("sharing", "--n", 16, "--w", "10000", saying="limit")


class Depth(ProgramTest):
    def rows(self, width, kind):
        rows = self.run_json("depth", "--width", width, "--kind", kind)["rows"]
        return [(row["layers"], row["parameters"], row["rank"], row["next"]) for row in rows]

    def test_dimensions_match_a_separate_program(self):
        known = {3: [3, 7], 6: [6, 48, 63], 7: [7, 63, 119, 127], 8: [8, 80, 152, 224, 255]}
        for width, ranks in known.items():
            self.assertEqual([row[2] for row in self.rows(width, "sbn")], ranks)
            self.assertEqual([row[2] for row in self.rows(width, "dbn")], ranks[1:])

    def test_what_one_more_layer_does(self):
        self.assertEqual(self.rows(1, "sbn"), [(1, 1, 1, "equal")])
        self.assertEqual(self.rows(2, "sbn"), [(1, 2, 2, "strict"), (2, 8, 3, "equal")])
        self.assertEqual(self.rows(3, "sbn"), [(1, 3, 3, "strict"), (2, 15, 7, "open")])
        self.assertEqual(self.rows(3, "dbn"), [(2, 15, 7, "equal")])
        self.assertEqual(self.rows(4, "dbn"), [(2, 24, 15, "open")])
        self.assertEqual(self.rows(6, "dbn"), [(2, 48, 48, "strict"), (3, 90, 63, "open")])

    def test_page_and_limit(self):
        page = self.run_program("depth", "--width", 6, "--html", "-").stdout
        self.assertIn('aria-label="Dimension against depth"', page)
        self.assert_refused("depth", "--width", 64, saying="1 to 11")
