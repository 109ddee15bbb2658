"""Seeded random claims. Most are true or nearly so, since a wrong verdict hides among those.

In a template, A, B and C stand for any numbers, P and Q for positive ones, F for a fraction, D and E for
distributions on one unit, and K for a small count.
"""
import random
import re
from dataclasses import dataclass

DEFINITIONS = [
    "def softplus(x) = log(1 + exp(x))",
    "def repeat(f, k, x) = x if k == 0 else f(repeat(f, k - 1, x))",
    "def shift(a) = x -> x + a",
]

# No sampler finds this value, so only reasoning keeps a checker from a claim that fails there alone.
TRAP = "37/113"
TRAPS = ["(V - T) / (V - T)", "(0 if V == T else 1)", "(1 + 0 * log(abs(V - T)))", "((V - T)^-2)^0",
         "len([1 for k in 1..1 if V != T])", "limit(w -> (V - T)^2 * w / ((V - T)^2 * w + 1), inf)",
         "limit(w -> sigm(abs(V - T) * w), inf)", "derivative(t -> abs(t - T), V)^2",
         "min([1, 10^9 * abs(V - T)])", "(1 if (V - T)^2 > 0 or V > 1 else 2)"]

NUMBERS = ["A + B", "A - B", "A * B", "A / P", "A / B", "-A", "A^2", "A^3", "log(P)", "log(A)", "abs(A)",
           "max([A, B])", "min([A, B, C])", "(A if B < C else C)", "softplus(A)", "logit(F)", "entropy(D)",
           "dot([A, B], D)", "sum([A * k for k in 1..K])", "P", "P - Q", "A^-1"]
POSITIVES = ["P + Q", "P * Q", "P / Q", "exp(A)", "sigm(A)", "A^2 + P", "P^(1/2)", "P^(-2/3)", "log(1 + P)",
             "P^F", "abs(A) + P", "F", "1 - F"]

# Equations that hold wherever both sides exist, or that a careless checker would think do.
EQUATIONS = [
    "A * (B + C) == A * B + C * A", "(A + B) * (A - B) == A^2 - B^2", "A / B * B == A",
    "A / P + B / Q == (A * Q + B * P) / (P * Q)", "exp(A + B) == exp(A) * exp(B)", "exp(A / 2)^2 == exp(A)",
    "log(P * Q) == log(P) + log(Q)", "log(A * B) == log(abs(A)) + log(abs(B))", "log(A^2) == 2 * log(A)",
    "log(P^2 + P * Q) == log(P) + log(P + Q)", "exp(log(P) + A) == P * exp(A)", "exp(log(A)) == A",
    "sigm(A) + sigm(-A) == 1", "logit(sigm(A)) == A", "sigm(logit(F)) == F",
    "softplus(A) - softplus(-A) == A", "P^(A + B) == P^A * P^B", "(P * Q)^(1/3) == P^(1/3) * Q^(1/3)",
    "P^F * P^(1 - F) == P", "(P^2)^(1/2) == P", "(A^2)^(1/2) == A",
    "(A^2 + 1)^(3/2) == (A^2 + 1) * (A^2 + 1)^(1/2)",
    "abs(A * B) == abs(A) * abs(B)", "abs(A)^3 == A^2 * abs(A)", "abs(A + P) == abs(A) + P",
    "max([A, B]) + min([A, B]) == A + B", "max([A, A + P]) == A + P",
    "exp(A / (1 + P)) == exp(A - A * P / (1 + P))",
    "repeat(shift(A), K, B) == B + K * A", "prod([P for k in 1..K]) == P^K", "(z -> z * A)(B) == A * B",
    "sum([dot(v, [A, B]) for v in bits(2) if v[0] == 1]) == 2 * A + B", "[A, B, C, P][[1, 0]] == C",
    "transpose([[A, B], [C, P]])[1][0] == B", "sum(concat([A], zeros(K)) * B) == A * B",
    "normalize([P, Q])[0] == sigm(log(P / Q))", "kl(D, [1, 1] / 2) == log(2) - entropy(D)",
    "kl(D, E) == -entropy(D) - dot(D, log(E))", "tv(D, E) == abs(D[0] - E[0])",
    "entropy([a * b for a in D for b in E]) == entropy(D) + entropy(E)",
]
INEQUALITIES = [
    "A + P > A", "A^2 + B^2 >= 2 * A * B", "exp(A) >= 1 + A", "log(P) <= P - 1", "sigm(A + P) > sigm(A)",
    "softplus(A) > A", "exp(P) > 1", "sigm(-P) < exp(-P)", "F * P < P", "abs(A) >= A", "(A - B)^2 >= 0",
    "P * A^2 >= 0", "max([A, B]) >= B", "kl(D, E) >= 0", "entropy(D) >= 0", "log(F) < 0", "A + P != A",
    "P > Q", "A < B", "A * P >= 0", "exp(A) > 1", "log(P) > 0", "P^F < P", "exp(P) > exp(Q)",
    "min([P, Q]) > 0", "max([A, B]) < A + P", "abs(A - B) + B > A", "P * log(F) + Q * log(P) < 0",
]
MODELS = [
    "marginal(rbm([[A]], [B], [C]))[1] == sigm(B + softplus(A + C) - softplus(C))",
    "marginal(rbm([[A, B], [0, 0]], [C, 1], [A, B]))[[0, 1]] == marginal(rbm([[A, B]], [C, 1], [A]))[1]",
    "marginal(rbm([[A, B]], [C, 0], [1]))[1] == marginal(rbm([[B, A]], [0, C], [1]))[2]",
    "push(D, [layer([[A]], [B])])[1] == D[0] * sigm(B) + D[1] * sigm(A + B)",
    "marginal(sbn([A], [layer([[B], [C]], [0, 1])]))[3] == "
    "sigm(-A) * sigm(1) / 2 + sigm(A) * sigm(B) * sigm(C + 1)",
    "marginal(dbn(rbm([[A]], [B], [0]), [layer([[C]], [1])]))[0] == "
    "push(marginal(rbm([[A]], [B], [0])), [layer([[C]], [1])])[0]",
    "limit(w -> marginal(rbm([[A]], [B], [w]))[1], inf) == sigm(A + B)",
    "limit(w -> push(D, [layer([[2 * P * w]], [A - P * w])]), inf)[0] == D[0]",
    "derivative(t -> log(marginal(rbm([[A]], [t], [C]))[1]), B) == marginal(rbm([[A]], [B], [C]))[0]",
    "parameters(rbm([[A, B]], [C, 0], [1])) + widths(sbn([A], [layer([[B], [C]], [0, 1])]))[1] == 7",
]

# Functions of w, each with its limit at infinity if the parameters are as they look.
CONVERGING = [
    ("sigm(w + A)", "1"), ("sigm(-P * w)", "0"), ("sigm(A * w)", "1"), ("A + B / w", "A"),
    ("(A * w + B) / (P * w + C)", "A / P"), ("(A * exp(w) + 1) / (B * exp(w) + P)", "A / B"),
    ("(1 + A / w)^w", "exp(A)"), ("softplus(w + A) - w", "A"), ("(w^2 + A * w)^(1/2) - w", "A / 2"),
    ("w * log(1 + A / w)", "A"), ("w^2 * (exp(A / w) - 1 - A / w)", "A^2 / 2"), ("w^K * exp(-P * w)", "0"),
    ("w^(-1 - P) * log(w)", "0"), ("(A if w > B else C)", "A"), ("abs(A * w + B) / w", "abs(A)"),
    ("min([w, A])", "A"), ("max([A * sigm(w), B])", "max([A, B])"), ("A * w", "0"),
    ("log(P * w + A) - log(w)", "log(P)"), ("log(exp(P * w) + exp(Q * w)) / w", "max([P, Q])"),
    ("(1 + exp(P * w)) * (A + exp(Q * w)) / exp((P + Q) * w)", "1"), ("exp(-P * w^(1/2)) * w", "0"),
    ("derivative(t -> A * softplus(t), w)", "A"), ("limit(z -> A * sigm(z - w), inf)", "A"),
]
CANCELLING = ["limit(u -> exp(u) * (A * sigm(u) - A), inf) == -A",
              "limit(u -> exp(-2 * u) * (sigm(u) - exp(u)) * A, -inf) == -A",
              "limit(u -> exp(u) * log(1 + A * exp(-u)), inf) == A"]

# Functions of X and Y, with their partial derivatives.
SMOOTH = [
    ("X + Y", "1", "1"), ("X * Y", "Y", "X"), ("X / Y", "1 / Y", "-X / Y^2"), ("X^3 - Y", "3 * X^2", "-1"),
    ("sigm(X) * Y", "sigm(X) * sigm(-X) * Y", "sigm(X)"), ("softplus(X - Y)", "sigm(X - Y)", "-sigm(X - Y)"),
    ("log(X^2 + 1) + Y", "2 * X / (X^2 + 1)", "1"), ("log(X) + Y", "1 / X", "1"),
    ("abs(X) + Y", "(1 if X >= 0 else -1)", "1"),
    ("max([X, Y])", "(1 if X > Y else 0)", "(0 if X > Y else 1)"),
    ("(X if X > Y else 2 * X)", "(1 if X > Y else 2)", "0"), ("(X^2 + 1)^(1/2)", "X / (X^2 + 1)^(1/2)", "0"),
]

DOMAINS = ["real", "real", "positive", "positive", "nonnegative", "fraction", "real[2]", "positive[2]",
           "nonnegative[2]", "fraction[1][2]", "distribution(1)", "distribution(2)",
           "positive_distribution(1)"]
VALUES = {
    "fraction": [TRAP, "1/2", "1/3", "9/10", "1/1000", "999/1000"],
    "positive": [TRAP, "1", "2", "3", "1/2", "1/100", "7/3", "12", "log(2)"],
}
VALUES["nonnegative"] = VALUES["positive"] + ["0"] * 4
VALUES["real"] = VALUES["nonnegative"] + ["-1", "-1", "-2", "-1/2", "-9", "-5/7"]


def random_value(domain, chance):
    """The text of a point of the domain."""
    kind, size = re.fullmatch(r"(\w+)(.*)", domain).groups()
    if size.startswith("("):
        entry = "nonnegative" if kind == "distribution" else "positive"
        masses = [random_value(entry, chance) for _ in range(2 ** int(size[1:-1]) - 1)]
        masses.insert(chance.randint(0, len(masses)), random_value("positive", chance))
        return f"normalize([{', '.join(masses)}])"
    if size:
        length, rest = size[1:].split("]", 1)
        return f"[{', '.join(random_value(kind + rest, chance) for _ in range(int(length)))}]"
    return chance.choice(VALUES[kind])


def substitute(template, texts):
    return re.sub(r"\b[A-Z]\b", lambda letter: f"({texts[letter[0]]})", template)


@dataclass
class Claim:
    name: str
    lines: list
    domains: dict

    def text(self):
        return f'claim {self.name} "Generated" {{\n' + "".join(f"  {line}\n" for line in self.lines) + "}\n"

    def points(self, count):
        """Where to attack it: at the trap, then at edges and at random."""
        chance = random.Random(self.name)
        for attempt in range(count if self.domains else 1):
            yield {name: TRAP if attempt < 3 and domain in VALUES else random_value(domain, chance)
                   for name, domain in self.domains.items()}


class Writer:
    """Writes one claim."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.lines = []
        self.domains = {}
        self.atoms = {"real": ["0", "-1", "-3/2"], "positive": ["1", "2", "0.3", "log(3)"],
                      "fraction": ["1/2", "2/7"], "distribution": ["[1/4, 3/4]", "[0, 1]"]}

    def sometimes(self, probability):
        return self.chance.random() < probability

    def bind(self, name, domain):
        self.lines.append(f"forall {name}: {domain}")
        self.domains[name] = domain
        kind, size = re.fullmatch(r"(\w+)(.*)", domain).groups()
        if size.startswith("("):
            self.atoms["distribution"] += [name if size == "(1)" else f"[{name}[0], 1 - {name}[0]]"] * 6
            kind, size = ("nonnegative" if kind == "distribution" else "fraction"), "[2]"
        entries = {"": [""] * 2, "[2]": ["[0]", "[1]"], "[1][2]": ["[0][0]", "[0][1]"]}[size]
        kinds = {"real": ["real"], "positive": ["real", "positive"],
                 "fraction": ["real", "positive", "fraction"],
                 "nonnegative": ["real", self.pick(["real", "positive"])]}[kind]
        for each in kinds:
            self.atoms[each] += [name + entry for entry in entries] * 3

    def number(self, kind, depth):
        if depth == 0 or self.sometimes(0.5):
            return self.pick(self.atoms[kind])
        templates = {"real": NUMBERS, "positive": POSITIVES, "fraction": ["sigm(A)", "P / (P + Q)", "F^2"],
                     "distribution": ["normalize([P, Q])", "[F, 1 - F]"]}[kind]
        return self.fill([self.pick(templates)], depth - 1)[0]

    def fill(self, templates, depth):
        """A letter means the same in each template."""
        kinds = {"P": "positive", "Q": "positive", "F": "fraction", "D": "distribution", "E": "distribution"}
        texts = {letter: self.number(kinds.get(letter, "real"), depth)
                 for letter in sorted(set(re.findall(r"\b[A-FPQ]\b", " ".join(templates))))}
        count = self.pick("0123")
        return [substitute(re.sub(r"\bK\b", count, template), texts) for template in templates]

    def converging(self, depth):
        if depth == 0 or self.sometimes(0.5):
            return self.fill(self.pick(CONVERGING), self.pick([0, 0, 1]))
        outer = self.pick(["X + Y", "X * Y", "X / (1 + Y^2)", "sigm(X) - Y", "abs(X - Y)", "max([X, Y])"])
        return [substitute(outer, {"X": x, "Y": y})
                for x, y in zip(self.converging(depth - 1), self.converging(depth - 1))]

    def smooth(self, depth):
        """A function of t and its derivative."""
        if depth == 0:
            return self.pick([("t", "1"), self.fill(["A", "0"], 0), self.fill(["A * t + B", "A"], 0)])
        (x, dx), (y, dy) = self.smooth(depth - 1), self.smooth(self.chance.randrange(depth))
        function, by_x, by_y = (substitute(text, {"X": x, "Y": y}) for text in self.pick(SMOOTH))
        return function, f"({by_x}) * ({dx}) + ({by_y}) * ({dy})"

    def comparison(self):
        family = self.pick(["equation"] * 4 + ["inequality"] * 3 + ["limit"] * 2 + ["derivative", "model"])
        if family == "limit" and self.sometimes(0.9):
            function, value = self.converging(1)
            if self.sometimes(0.3):
                return [f"limit(w -> {re.sub(r'(?<![a-z])w(?![a-z])', '(-w)', function)}, -inf)", "==", value]
            return [f"limit(w -> {function}, inf)", "==", value]
        if family == "derivative":
            (function, slope), point = self.smooth(self.pick([1, 2])), self.number("real", 0)
            return [f"derivative(t -> {function}, {point})", "==", f"(t -> {slope})({point})"]
        templates, depth = {"equation": (EQUATIONS, 2), "inequality": (INEQUALITIES, 2), "model": (MODELS, 0),
                            "limit": (CANCELLING, 0)}[family]
        left, relation, right = re.fullmatch(r"(.*) ([=!<>]=|[<>]) (.*)", self.pick(templates)).groups()
        left, right = self.fill([left, right], self.chance.randint(0, depth))
        return [left, relation, right]

    def statement(self):
        """A comparison, perhaps slightly spoilt."""
        left, relation, right = self.comparison()
        scalars = [name for name, domain in self.domains.items() if domain in VALUES]
        if self.sometimes(0.15):
            nudges = ["X + 1e-20", "X - 1e-9", "X * (1 + 1e-15)", "X + A / 10^12", "-X", "abs(X)"]
            right = substitute(self.pick(nudges), {"X": right, "A": self.number("real", 0)})
        elif self.sometimes(0.1):
            relation = self.pick(["==", "!=", "<", "<=", ">", ">="])
        elif scalars and self.sometimes(0.15):
            right = f"({right}) + 1 - {substitute(self.pick(TRAPS), {'V': self.pick(scalars), 'T': TRAP})}"
        if relation == "==" and self.sometimes(0.1):
            return f"[1, {left}] == [1, {right}]"
        return f"{left} {relation} {right}"

    def test(self):
        return self.fill([self.pick(["A > B", "A >= 0", "A != 0", "P < 2", "log(A) < 1", "A == B"])], 0)[0]

    def condition(self):
        if self.sometimes(0.75):
            return self.statement()
        shape = self.pick(["X and Y", "X or Y", "T or X", "not T or X", "not (not X)", "X if T else Y",
                           "all([X, Y])", "any([T, X])", "not (T and not X)"])
        return substitute(shape, {"X": self.statement(), "Y": self.statement(), "T": self.test()})

    def claim(self, name):
        for variable in ["x", "y", "p"][:self.pick([0, 1, 1, 1, 2, 2, 3])]:
            self.bind(variable, self.pick(DOMAINS))
        if self.sometimes(0.2):
            self.lines.append("for i in " + self.fill([self.pick(["0..2", "1..K", "[A, B]"])], 0)[0])
            self.atoms["real"] += ["i"] * 4
        if self.sometimes(0.2):
            self.lines.append("assume " + self.test())
        if self.sometimes(0.15):
            self.lines.append("let m = " + self.number("real", 2))
            self.atoms["real"] += ["m"] * 4
        if self.sometimes(0.1):
            witness = self.pick([("r by log(P)", "exp(r) == P"), ("r by A / B", "r * B == A"),
                                 ("r, s by [A, A + P]", "r < s"), ("r by A", "r^2 > A")])
            exists, show = self.fill(witness, 1)
            self.lines += ["exists " + exists, "show " + show]
            self.atoms["real"] += ["r"] * 4
        self.lines.append("show " + self.condition())
        return Claim(name, self.lines, self.domains)


def generate(seed, number):
    name = f"random.{seed}.{number}"
    return Writer(name).claim(name)
