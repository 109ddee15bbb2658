"""Seeded random claims with assumptions and inequalities. A false one fails at a point that it knows."""
import itertools
import random
import re
from dataclasses import dataclass
from fractions import Fraction

from mpmath import mp

import generator
import oracle
import templates
from generator import Claim, random_value, substitute

LEMMAS = [Claim(name, lines, {}).text() for name, lines in templates.LEMMAS.items()]
NAMES = oracle.define(generator.DEFINITIONS)
HAIRS = ["1/100", "1e-4", "1e-9", "1e-20"]
FRACTIONS = ["1/2", "1/2", "1/3", "37/113", "999/1000"]
VALUES = {"fraction": FRACTIONS, "positive": FRACTIONS + ["1", "1", "1", "2", "7/3"]}
VALUES["real"] = VALUES["positive"] + ["0"] * 6 + ["-1", "-5/7"]
VALUES["nonnegative"] = VALUES["positive"] + ["0"] * 6

# Functions of a variable X, by the kind of number that they give and by X's domain.
FORMS = {
    "real": {"real": ["X"] * 8 + ["-X", "3 * X + 1", "X^2", "abs(X)"], "fraction": ["X", "X", "logit(X)"],
             "positive": ["X", "X", "log(X)", "1 / X"], "nonnegative": ["X", "X", "sqrt(X)"]},
    "positive": {"positive": ["X"] * 6 + ["2 * X", "1 / X"], "fraction": ["X", "1 - X"],
                 "real": ["exp(X)", "1 + X^2"], "nonnegative": ["1 + X"]},
    "fraction": {"fraction": ["X", "X", "1 - X"], "positive": ["X / (1 + X)"], "real": ["sigm(X)"]},
}
CHOICE = re.compile(r"\{([^|}]*)\|([^}]*)\}")


@dataclass
class PlantedClaim(Claim):
    planted: dict
    truth: str  # "true" by construction, "false" at the planted point, or "open".

    def points(self, count):
        """The planted point, and then points that differ from it in some variables."""
        yield self.planted
        chance = random.Random(self.name)
        for _ in range(count - 1):
            yield {name: random_value(domain, chance) if chance.random() < 0.7 else self.planted[name]
                   for name, domain in self.domains.items()}


class Writer:
    """Writes one claim."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.domains = {}
        self.planted = {}

    def sometimes(self, probability):
        return self.chance.random() < probability

    def variable(self, domain, value):
        name = f"x{len(self.domains)}"
        self.domains[name], self.planted[name] = domain, value
        return name

    def scalar(self, domains):
        """A variable of one of these domains. Sharing them ties the parts of a claim together."""
        known = [name for name, domain in self.domains.items() if domain in domains]
        if known and self.sometimes(0.7):
            return self.pick(known)
        domain = self.pick(domains[:1] * 3 + domains)
        return self.variable(domain, self.pick(VALUES[domain]))

    def pair(self, kind):
        """Two numbers that are equal at the planted point."""
        name = self.scalar(list(FORMS[kind]))
        domain, value = self.domains[name], self.planted[name]
        form = self.pick(FORMS[kind][domain])
        other = self.variable(domain, value) if len(self.domains) < 3 and self.sometimes(0.4) else value
        return self.chance.sample([substitute(form, {"X": each}) for each in (name, other)], 2)

    def number(self, kind):
        return self.pair(kind)[0] if self.sometimes(0.5) else self.pick(VALUES[kind])

    def zero(self):
        if self.sometimes(0.6):
            return self.variable("nonnegative", "0")
        x, y = self.pair("real")
        return substitute(self.pick(["(X - Y)^2", "abs(X - Y)", "max([0, X - Y])"]), {"X": x, "Y": y})

    def laws(self):
        law = self.pick(["[1/2, 1/2]", "[1/3, 2/3]", "[37/113, 76/113]"])
        return (self.variable(self.pick(["distribution(1)", "positive_distribution(1)"]), law),
                self.variable("positive_distribution(1)", law) if self.sometimes(0.5) else law)

    def list_with_a_zero(self):
        entries = ["0"] + [self.pick(VALUES["nonnegative"]) for _ in range(self.pick([0, 1, 2]))]
        return self.variable(f"nonnegative[{len(entries)}]", f"[{', '.join(entries)}]")

    def law_with_a_zero(self):
        n, law = self.pick([(1, "[0, 1]"), (2, "[0, 1/2, 0, 1/2]"), (2, "[0, 1/6, 1/3, 1/2]")])
        return self.variable(f"distribution({n})", law)

    def fill(self, template, **texts):
        makers = {"AB": lambda: self.pair("real"), "PQ": lambda: self.pair("positive"),
                  "FG": lambda: self.pair("fraction"), "DE": self.laws, "C": lambda: [self.number("real")],
                  "R": lambda: [self.number("positive")], "Z": lambda: [self.zero()],
                  "V": lambda: [self.list_with_a_zero()], "W": lambda: [self.law_with_a_zero()],
                  "H": lambda: [self.pick(HAIRS)]}
        for letters, make in makers.items():
            if re.search(rf"\b[{letters}]\b", template):
                texts.update(zip(letters, make()))
        return substitute(template, texts)

    def tight(self, depth):
        """Lines, and two sides. Under the lines the first is the larger. At the planted point they tie."""
        if depth == 0:
            *lines, inequality = self.fill(self.pick(templates.TIGHT)).split("; ")
            return lines, *inequality.rsplit(" >= ", 1)
        lines, larger, smaller = self.tight(depth - 1)
        function = self.fill(self.pick(templates.INCREASING), X="X", Y="Y")
        more, *others = self.tight(0) if "Y" in function else ([], "", "")
        sides = [substitute(function, {"X": x, "Y": y}) for x, y in zip([larger, smaller], others)]
        return lines + more, *sides

    def by_a_hair(self):
        if self.sometimes(0.35):
            text = self.fill(self.pick(templates.TRAPS))
        else:
            lines, larger, smaller = self.tight(self.pick([0, 0, 0, 1, 1, 2]))
            text = "; ".join(lines + [self.fill(self.pick(templates.STATEMENTS), X=larger, Y=smaller)])
        if self.sometimes(0.08):
            text = f"{self.fill(self.pick(templates.HINTS))}; {text}"
        is_false = self.sometimes(0.5)
        return CHOICE.sub(r"\2" if is_false else r"\1", text).split("; "), "false" if is_false else "true"

    def with_a_constant(self):
        """A bound whose constant is just past the least value on a grid, or somewhat short of it."""
        names = [self.variable("real", None) for _ in range(self.pick([1, 1, 2]))]
        if len(names) == 1 and self.sometimes(0.5):
            gaps = self.chance.sample(templates.GAPS, 2)
            function, scale = (substitute(gap, {"X": names[0]}) for gap in gaps)
        else:
            terms = [substitute(self.pick(templates.TERMS), {"X": self.pick(names), "Y": self.pick(names)})
                     for _ in range(self.pick([2, 2, 3]))]
            function, scale = " + ".join(f"{self.pick([1, -1, 2, -3])} * ({term})" for term in terms), "1"
        low, width, steps = self.pick([-3, -1, 0, 1]), self.pick([1, 2, 5]), 7 if len(names) == 1 else 3
        grid = [str(low + Fraction(width * step, steps)) for step in range(steps + 1)]
        grid = [each for each in grid if scale == "1" or each != "0"]
        ratios = []
        with mp.workdps(30):
            for point in itertools.product(grid, repeat=len(names)):
                values = {name: oracle.evaluate(text, NAMES) for name, text in zip(names, point)}
                ratios.append((oracle.evaluate(f"({function}) / ({scale})", NAMES | values), point))
            least, point = min(ratios)
            places, is_false = self.pick([1, 2, 4, 9]), self.sometimes(0.5)
            constant = int(mp.nint(least * 10**places)) + (1 if is_false else -1)
        self.planted = dict(zip(names, point))
        box = [f"assume {name} >= {low} and {name} <= {low + width}" for name in names]
        relation = self.pick([">=", ">"]) if scale == "1" else ">="
        show = f"show {function} {relation} {constant} / 10^{places} * ({scale})"
        return box + [show], "false" if is_false else "open"

    def claim(self, name):
        lines, truth = self.with_a_constant() if self.sometimes(0.08) else self.by_a_hair()
        bound = [f"forall {variable}: {domain}" for variable, domain in self.domains.items()]
        return PlantedClaim(name, bound + lines, self.domains, self.planted, truth)


def generate(seed, number):
    name = f"inequality.{seed}.{number}"
    return Writer(name).claim(name)
