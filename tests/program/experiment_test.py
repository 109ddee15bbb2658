"""`experiment`, against a second computation of its divergences in mpmath."""
import itertools
import json
import re
import statistics
from fractions import Fraction

import mpmath

from support import ProgramTest

SHORT = ("experiment", "--seeds", 4, "--epochs", 30, "--gradients", "sum")


def real(value):
    fraction = Fraction(value)
    return mpmath.mpf(fraction.numerator) / fraction.denominator


def inputs(rows, bias, state):
    return [real(b) + mpmath.fsum(real(w) for w, on in zip(row, state) if on) for row, b in zip(rows, bias)]


def divergence(dbn, data):
    top, (layer,) = dbn["top"], dbn["layers"]
    weights, chances = [], []
    for h in itertools.product((0, 1), repeat=5):
        (own,) = inputs([top["visible_bias"]], [0], h)
        above = inputs(top["weights"], top["hidden_bias"], h)
        weights.append(mpmath.exp(own) * mpmath.fprod(1 + mpmath.exp(x) for x in above))
        chances.append([1 / (1 + mpmath.exp(-x)) for x in inputs(layer["weights"], layer["bias"], h)])

    def mass(bits):
        given = [mpmath.fprod(p if bit == "1" else 1 - p for p, bit in zip(on, bits)) for on in chances]
        return mpmath.fdot(weights, given) / mpmath.fsum(weights)

    return -mpmath.fsum(mpmath.log(len(data) * mass(bits)) for bits in data) / len(data)


class Experiment(ProgramTest):
    def exact_json(self, *arguments):
        return json.loads(self.run_program(*arguments, "--json", "-").stdout, parse_float=Fraction)

    def assert_holds(self, figure, value):
        self.assertTrue(real(figure["lo"]) <= value <= real(figure["hi"]), (figure, value))
        self.assertLessEqual(Fraction(figure["hi"]) - Fraction(figure["lo"]), Fraction(1, 10**9))

    @mpmath.workdps(50)
    def test_every_final_figure_holds_the_true_value(self):
        document = self.exact_json(*SHORT)
        for name in ("train", "test"):
            values = {"cd": [], "kl": []}
            for run in document["runs"]:
                values[run["method"]].append(divergence(run["model"], run[name]))
                self.assert_holds(run[f"{name}_kl"], values[run["method"]][-1])
                self.assertEqual(run["curve"][-1][f"{name}_kl"], run[f"{name}_kl"])
            for row, other in zip(document["summary"], ("kl", "cd"), strict=True):
                own = values[row["method"]]
                self.assert_holds(row[f"median_{name}_kl"], statistics.median(own))
                self.assertEqual(row[f"{name}_wins"], sum(a < b for a, b in zip(own, values[other])))

    def test_the_data_and_the_model_are_the_papers(self):
        patterns = {"".join(run if (i - start) % 10 < length else rest for i in range(10))
                    for run, rest in ("10", "01") for length in (1, 2, 3) for start in range(10)}
        runs = self.run_json("experiment", "--seeds", 2, "--seed", 7, "--epochs", 3)["runs"]
        self.assertEqual([(run["seed"], run["method"]) for run in runs],
                         [(7, "cd"), (7, "kl"), (8, "cd"), (8, "kl")])
        for run in runs:
            self.assertEqual((len(run["train"]), len(run["test"])), (40, 20))
            self.assertEqual({*run["train"], *run["test"]}, patterns)
            self.assertEqual([point["epoch"] for point in run["curve"]], [0, 1, 2, 3])
            for matrix in (run["model"]["top"]["weights"], run["model"]["layers"][0]["weights"]):
                self.assertEqual([len(row) for row in matrix], [5] * 10)
        self.assertEqual(runs[0]["train"], runs[1]["train"])
        self.assertNotEqual(runs[0]["train"], runs[2]["train"])

    def test_a_seed_gives_the_same_numbers_alone_and_on_any_threads(self):
        runs = self.run_json(*SHORT, "--jobs", 1)["runs"]
        self.assertEqual(self.run_json(*SHORT, "--jobs", 3)["runs"], runs)
        alone = self.run_json("experiment", "--seeds", 1, "--seed", 3, *SHORT[3:])["runs"]
        self.assertEqual(alone, runs[4:6])

    def test_summing_is_averaging_at_forty_times_the_rate(self):
        short = ("experiment", "--seeds", 1, "--epochs", 5)
        summed = self.run_json(*short, "--gradients", "sum")["runs"]
        self.assertEqual(self.run_json(*short, "--rate", 4)["runs"], summed)
        self.assertNotEqual(self.run_json(*short)["runs"], summed)
        self.assertNotEqual(self.run_json(*short, "--rate", 4, "--scale", 1)["runs"], summed)

    def test_overlapping_enclosures_are_nobodys_win(self):
        text = self.run_program("experiment", "--seeds", 2, "--epochs", 1, "--rate", "1e-40").stdout
        self.assertRegex(text, r"too close to tell +2 of 2 +2 of 2")

    def test_the_page_has_four_curves_with_their_spread(self):
        text = self.run_program(*SHORT, "--html", "figure.html").stdout
        page = self.read("figure.html")
        for method, data in itertools.product(("CD-1", "KL(p0 || p1)"), ("training", "test")):
            self.assertIn(f"{method}, {data} set", page)
        self.assertEqual(page.count('class="band'), 4)
        medians = re.findall(r"\[.*?\]", text)
        self.assertEqual(len(medians), 4)
        for phrase in (*medians, "an observation, not a verdict"):
            self.assertIn(phrase, page)

    def test_bad_settings_are_refused(self):
        for flag, value in (("--seeds", 0), ("--seeds", 1001), ("--epochs", 0), ("--epochs", "1e9"),
                            ("--rate", 0), ("--rate", "1e400"), ("--scale", -1), ("--scale", "nan"),
                            ("--seed", -1), ("--gradients", "both")):
            self.assert_refused("experiment", flag, value, saying=flag)

    def test_training_that_diverges_says_so_and_writes_nothing(self):
        self.assert_refused(*SHORT, "--rate", 100, "--json", "out.json", saying="seed 1, training by 'kl'")
        self.assertEqual(list(self.folder.iterdir()), [])
