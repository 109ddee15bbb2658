"""A second sampler, written from docs/sampler.md. Stored certificates depend on the two agreeing for ever."""
from fractions import Fraction as F

from support import ProgramTest

EDGES = {"real": [0, 1, -1], "nonnegative": [0, 1, 2], "positive": [1, 2, F(1, 2)],
         "fraction": [F(1, 2), F(1, 10), F(9, 10)]}
OLD, NEW = "edges-grid-random-1", "edges-grid-spread-2"
FAR = [0, 1, 2, F(1, 2), 10, F(1, 10), 25, 100, 1000, F(1, 1000), 10000]


class Round:
    def __init__(self, seed, r, logarithms, sampler):
        self.state, self.logarithms = seed + (r << 40), logarithms
        self.rest, self.carry = 2 * (r // 4) + r % 4, 0
        self.style = ("random" if r >= 128 or r % 4 == 3 else "grid" if r % 4 == 2
                      else "edge" if self.rest < 32 else "far")
        if self.style == "random" and r >= 8 and sampler == NEW:
            self.style = "spread"

    def below(self, k):
        z = self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return (z ^ z >> 31) % k

    def digit(self, radix):
        self.carry += self.rest % radix
        self.rest //= radix
        return self.carry % radix

    def loop(self, length, breadth):
        if breadth == 0 or breadth >= length:
            return range(length)
        end = self.below(4)
        first = 0 if end == 0 else length - 1 if end == 1 else self.below(length)
        return sorted({first, *(self.below(length) for _ in range(breadth - 1))})

    def spread(self, domain):
        R = self.below
        if domain == "nonnegative" and R(4) == 0:
            return 0, False
        d = 2 + R(999)
        u, k = F(1 + R(d - 1), d), R(4)
        if k == 0:
            x = u / 10**(1 + R(6))
            if domain == "fraction":
                return (x if R(2) == 0 else 1 - x), False
            return ((1 + x)**2, True) if self.logarithms else (x, False)
        if domain == "fraction":
            return u, False
        s = 2**R(4**k)
        return (((1 + u) * s)**2, True) if self.logarithms else (2 * u * s, False)

    def size(self, domain):
        """A number, and whether its log is meant."""
        R, f = self.below, int(domain == "positive")
        if self.style == "spread":
            return self.spread(domain)
        if domain == "fraction":
            if self.style == "far":
                x = F(1, 10**(1 + R(6)))
                return (x if R(2) == 0 else 1 - x), False
            d = 2 + R(7 if self.style == "grid" else 999)
            return F(1 + R(d - 1), d), False
        if self.style == "far":
            return FAR[f + R((8 if self.logarithms else 11) - f)], False
        if self.style == "grid":
            d = 1 + R(2 if self.logarithms else 4)
            return F(f + R(4 * d + 1 - f), d), False
        if domain == "nonnegative" and R(4) == 0:
            return 0, False
        if self.logarithms:
            d = 1 + R(6)
            return F(d + 1 + R(12), d)**2, True
        return F(1 + R(1000), 1 + R(100)), False

    def number(self, domain):
        if self.style == "edge":
            return str(EDGES[domain][self.digit(3)])
        x, is_log = self.size(domain)
        if domain == "real" and self.below(2) == 1:
            x = 1 / x if is_log else -x
        return f"log({x})" if is_log else str(x)

    def weights(self, zeros, N):
        R = self.below
        if self.style != "edge":
            q = [1, 2, 4][R(3)] if zeros else 1
            s = R(N)
            apart = self.style == "spread" and R(2) == 0
            return [0 if R(q) != 0 and i != s else 10**R(4) if self.style == "far"
                    else (1 + R(100)) * 10**R(7) if apart
                    else 1 + R(4 if self.style == "grid" else 100) for i in range(N)]
        if not zeros:
            ones = [1] * (N - 1)
            return [[1] + ones, ones + [2], [2] + ones, [1000] + ones][self.digit(4)]
        if N <= 4:
            digit = self.digit(2**N - 1)
            return [1 - (digit >> i) % 2 for i in range(N)]
        chosen = [range(N), [0], [N - 1], [0, N - 1], range(1, N), range(N - 1), range(N // 2),
                  range(1, N, 2)][self.digit(8)]
        return [int(i in chosen) for i in range(N)]

    def law(self, zeros, N):
        weights = self.weights(zeros, N)
        return "[" + ", ".join(str(F(w, sum(weights))) for w in weights) + "]"


# `floor` of a symbol is unknown, so these claims stay checked and draw all their rounds.
CLAIM = """claim c "Every domain" {
  expect checked
  forall p: distribution(2)
  forall x: real[2]
  forall q: distribution(3)
  forall r: positive_distribution(1)
  forall a: positive
  forall b: nonnegative
  forall c: fraction
  for i in 1..4000
  exists w by i
  show x[0]^2 + %s >= 2 * x[0] + floor(c)
}"""


def paths_of(plan):
    """Each instance of CLAIM once, with its last loop's element."""
    paths = {}
    for r, breadth in enumerate(plan["rounds"]):
        draw = Round(plan["seed"], r, plan["logarithms"], plan["sampler"])
        prefix = (f"p = {draw.law(True, 4)}; x = [{draw.number('real')}, {draw.number('real')}]; "
                  f"q = {draw.law(True, 8)}; r = {draw.law(False, 2)}; a = {draw.number('positive')}; "
                  f"b = {draw.number('nonnegative')}; c = {draw.number('fraction')}")
        paths.update({f"{prefix}; i = #{i}": i + 1 for i in draw.loop(4000, breadth)})
    return paths


class SamplerTest(ProgramTest):
    def test_the_specification_gives_the_same_instances(self):
        for one, logarithms in (("1", False), ("exp(0)", True)):
            name = self.write("c.proof", CLAIM % one)
            certificate = self.run_json("verify", name, "--seed", 77, "--samples", 40, "--budget", "8e6")
            result = certificate["results"][0]
            plan = result["sampling"]
            self.assertEqual((plan["sampler"], plan["logarithms"], len(plan["rounds"])),
                             (NEW, logarithms, 136))
            self.assertEqual([witness["at"] for witness in result["witnesses"]], list(paths_of(plan)))
            self.assertEqual(result["instances"], len(paths_of(plan)))

            # `recheck` needs a witness for just those instances that the first sampler draws.
            plan["sampler"] = OLD
            result["witnesses"] = [{**result["witnesses"][0], "at": at,
                                    "value": dict.fromkeys(["lo", "hi", "exact"], str(element))}
                                   for at, element in paths_of(plan).items()]
            result["instances"] = len(result["witnesses"])
            self.run_program("recheck", "--no-search", self.write("old.json", certificate))

    def test_a_weight_takes_values_in_every_stretch(self):
        claim = ('claim c "t" {\n expect checked\n forall w: positive\n exists v by w\n'
                 ' show exp(v) > floor(v)\n}')
        result = self.run_json("verify", self.write("c.proof", claim), "--samples", 1000)["results"][0]
        values = [float(witness["value"]["lo"]) for witness in result["witnesses"]]
        self.assertGreater(len(values), 900)
        for low in [*(10**-k / 2 for k in range(7)), 1, 2, 3, 5, 8, 12, 17, 25, 40]:
            self.assertTrue(any(low < value < 1.5 * low for value in values), low)
