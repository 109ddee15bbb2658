"""The claim language a second time: Python parses it, and mpmath computes it.

Numbers are floats of many digits, and a sum that cancels nearly all of them is 0. So the oracle can take a
tiny number for 0, and a caller who disagrees with it asks again with more digits.
"""
import ast
import functools
import itertools
import re

from mpmath import mp, mpf

# The precisions at which a sum has dropped a term for being too small. A tie that follows may not be one.
dropped_a_term_at = set()


class Undefined(Exception):
    """The value does not exist."""


class Unsure(Exception):
    """The oracle cannot tell."""


def add(a, b):
    total = a + b
    # A share of the precision, so that asking again also makes up for digits lost to earlier cancellation.
    noisy_bits = max(40, mp.prec // 5)
    if a != 0 and b != 0 and abs(mp.mag(a) - mp.mag(b)) >= mp.prec - noisy_bits:
        dropped_a_term_at.add(mp.prec)
    return total if mp.mag(total) > mp.mag(a) + noisy_bits - mp.prec else mpf(0)


def divide(a, b):
    if b == 0:
        raise Undefined
    return a / b


def exp(a):
    if mp.mag(a) > mp.prec // 2:
        raise Unsure
    doublings = int(a / mp.ln2)  # mpmath is slow on huge arguments.
    return mp.ldexp(mp.exp(a - doublings * mp.ln2), doublings)


def log(a):
    if a <= 0:
        raise Undefined
    return mp.log(a) if add(a, -1) != 0 else mpf(0)


def power(a, b):
    if a > 0:
        return a ** int(b) if abs(b) < 100 and b == int(b) else exp(b * log(a))
    if mp.mag(b) > mp.prec // 2:
        raise Unsure
    if add(b, -mp.nint(b)) != 0 or (a == 0 and b < 0):
        raise Undefined
    return a ** int(mp.nint(b))


def sqrt(a):
    if a < 0:
        raise Undefined
    return mp.sqrt(a)


def by_element(function):
    def apply(*operands):
        lengths = [len(each) for each in operands if isinstance(each, list)]
        if not lengths:
            return function(*operands)
        columns = [each if isinstance(each, list) else [each] * lengths[0] for each in operands]
        return [apply(*row) for row in zip(*columns, strict=True)]
    return apply


def equal(a, b):
    if isinstance(a, list):
        return len(a) == len(b) and all(map(equal, a, b))
    return add(a, -b) == 0


def index(values, place):
    if isinstance(place, list):
        return values[int("".join(str(int(bit)) for bit in place), 2)]
    return values[int(place)]


def total(values):
    return functools.reduce(by_element(add), values, mpf(0))


def dot(a, b):
    return total([x * y for x, y in zip(a, b, strict=True)])


def bits(n):
    return [list(vector) for vector in itertools.product([mpf(0), mpf(1)], repeat=int(n))]


def limit(function, end):
    """From two points far out. A variable called `u` goes less far, so that exp(-u) still shows beside 1."""
    small = mpf(10) ** -mp.dps
    near = function.__code__.co_varnames[0] == "u"
    points = [3 * mp.dps, 4 * mp.dps] if near else [10 ** 12 / small, 10 ** 20 / small]

    def settle(first, second):
        if abs(first - second) <= small * max(1, abs(second)):
            return second if abs(second) > small else mpf(0)
        raise Undefined if abs(second) > 1.4 * abs(first) and abs(second) > 1e-3 else Unsure

    with mp.workdps(5 * mp.dps):
        return by_element(settle)(*(function(mp.sign(end) * point) for point in points))


def eventually(test, end):
    """From two points far out. An `eventually` within it has more digits, and so goes farther still."""
    far = mp.sign(end) * mpf(10) ** mp.dps
    with mp.workdps(5 * mp.dps):
        answers = {test(far), test(far * 10 ** 8)}
    if len(answers) > 1:
        raise Unsure
    return answers.pop()


def derivative(function, point):
    """From a difference quotient on each side."""
    small = mpf(10) ** -mp.dps
    with mp.workdps(3 * mp.dps):
        step = small / 10 ** 15

        def slope(before, here, after):
            left, right = add(here, -before) / step, add(after, -here) / step
            if abs(left - right) > small * max(1, abs(right)):
                raise Undefined if abs(here) < 1e6 else Unsure
            return right if abs(right) > small else mpf(0)

        return by_element(slope)(*(function(point + side * step) for side in (-1, 0, 1)))


def sigm(x):
    return 1 / add(mpf(1), exp(-x))


def independent(fields):
    return [mp.fprod(sigm(x if on else -x) for x, on in zip(fields, v)) for v in bits(len(fields))]


def push(law, layers):
    for weights, bias in layers:
        rows = [independent([add(dot(row, above), b) for row, b in zip(weights, bias)])
                for above in bits(len(weights[0]))]
        law = [dot(law, column) for column in zip(*rows)]
    return law


def rbm(weights, b, c):
    """A model is its visible law, its widths and its number of parameters."""
    masses = [total([exp(total([dot(h, [dot(row, v) for row in weights]), dot(b, v), dot(c, h)]))
                     for h in bits(len(c))]) for v in bits(len(b))]
    return [mass / total(masses) for mass in masses], [len(c), len(b)], (len(b) + 1) * (len(c) + 1) - 1


def dbn(top, layers):
    law, widths, count = top
    return (push(law, layers), widths + [len(bias) for _, bias in layers],
            count + sum(len(bias) * (len(weights[0]) + 1) for weights, bias in layers))


NAMES = {
    "Add": by_element(add),
    "Sub": by_element(lambda a, b: add(a, -b)),
    "Mult": by_element(lambda a, b: a * b),
    "Div": by_element(divide),
    "Pow": by_element(power),
    "USub": by_element(lambda a: -a),
    "Eq": equal,
    "NotEq": lambda a, b: not equal(a, b),
    "Lt": lambda a, b: add(a, -b) < 0,
    "LtE": lambda a, b: add(a, -b) <= 0,
    "Gt": lambda a, b: add(a, -b) > 0,
    "GtE": lambda a, b: add(a, -b) >= 0,
    "Index": index,
    "Number": mpf,
    "Range": lambda first, last: [mpf(i) for i in range(int(first), int(last) + 1)],
    "exp": by_element(exp),
    "log": by_element(log),
    "sqrt": by_element(sqrt),
    "tanh": by_element(mp.tanh),
    "abs": by_element(abs),
    "len": lambda values: mpf(len(values)),
    "sum": total,
    "prod": mp.fprod,
    "dot": dot,
    "concat": lambda a, b: a + b,
    "bits": bits,
    "inf": mpf(1),
    "implies": lambda premise, conclusion: not premise or conclusion,
    "limit": limit,
    "eventually": eventually,
    "derivative": derivative,
    "rbm": rbm,
    "layer": lambda weights, bias: (weights, bias),
    "sbn": lambda bias, layers: dbn((independent(bias), [len(bias)], len(bias)), layers),
    "dbn": dbn,
    "marginal": lambda model: model[0],
    "push": push,
    "widths": lambda model: [mpf(width) for width in model[1]],
    "parameters": lambda model: mpf(model[2]),
    "sigm": by_element(sigm),
    "logit": by_element(lambda p: log(divide(p, add(mpf(1), -p)))),
    "zeros": lambda n: [mpf(0)] * int(n),
    "normalize": lambda weights: [divide(weight, total(weights)) for weight in weights],
    "transpose": lambda rows: [list(column) for column in zip(*rows)],
    "entropy": lambda p: -total([a * log(a) for a in p if a != 0]),
    "kl": lambda p, q: total([a * log(divide(a, b)) for a, b in zip(p, q) if a != 0]),
    "tv": lambda p, q: total([abs(add(a, -b)) for a, b in zip(p, q)]) / 2,
}


class OperatorsAsCalls(ast.NodeTransformer):
    def call(self, name, *operands):
        return ast.Call(ast.Name(name, ast.Load()), [self.visit(each) for each in operands], [])

    def visit_BinOp(self, node):
        return self.call(type(node.op).__name__, node.left, node.right)

    def visit_UnaryOp(self, node):
        return self.call("USub", node.operand) if isinstance(node.op, ast.USub) else self.generic_visit(node)

    def visit_Compare(self, node):
        return self.call(type(node.ops[0]).__name__, node.left, *node.comparators)

    def visit_Subscript(self, node):
        return self.call("Index", node.value, node.slice)


@functools.lru_cache(maxsize=256)
def compiled(text):
    """The ends of a range must be names or integers. Otherwise the two grammars agree."""
    text = re.sub(r"(\w+)\.\.(\w+)", r"Range(\1, \2)", text)
    text = re.sub(r"\b\d+(\.\d+)?(e-?\d+)?", r"Number('\g<0>')", text)
    text = re.sub(r"(\w+) ->", r"lambda \1:", text).replace("^", "**")
    tree = OperatorsAsCalls().visit(ast.parse(text, mode="eval"))
    return compile(ast.fix_missing_locations(tree), "<claim>", "eval")


def evaluate(text, names):
    return eval(compiled(text), dict(names))


def define(definitions):
    """The names that a file with these `def` lines can use."""
    names = dict(NAMES)
    for line in definitions:
        name, parameters, body = re.fullmatch(r"def (\w+)\((.*?)\) = (.*)", line).groups()
        names[name] = eval(compiled(f"lambda {parameters}: {body}"), names)
    return names


def in_domain(value, domain):
    kind, size = re.fullmatch(r"(\w+)(.*)", domain).groups()
    if size.startswith("("):
        entry = "nonnegative" if kind == "distribution" else "positive"
        return in_domain(value, f"{entry}[{2 ** int(size[1:-1])}]") and equal(total(value), mpf(1))
    if size:
        length, rest = size[1:].split("]", 1)
        return len(value) == int(length) and all(in_domain(each, kind + rest) for each in value)
    return {"real": True, "nonnegative": value >= 0, "positive": value > 0, "fraction": 0 < value < 1}[kind]


def outcomes(lines, names, point, witnessed=False):
    """Yields "holds", "fails" or "bad witness" for each instance that meets the assumptions.

    `point` has the text of each variable. It may have the position of a loop's element, or all are taken.
    """
    if not lines:
        yield "holds"
        return
    word, rest = lines[0].split(" ", 1)
    if word == "use":  # A hint says nothing.
        yield from outcomes(lines[1:], names, point, witnessed)
        return
    witnessed = witnessed or word == "exists"
    failure = "bad witness" if witnessed else "fails"
    if word == "forall":
        name, domain = rest.split(": ")
        if name in point and in_domain(value := evaluate(point[name], NAMES), domain):
            yield from outcomes(lines[1:], {**names, name: value}, point, witnessed)
        return
    name, text = ("", rest) if word in ("assume", "show") else re.split(" in | = | by ", rest, maxsplit=1)
    try:
        value = evaluate(text, names)
    except Undefined:
        value = False
    if value is False or (word == "for" and witnessed and not value):
        if word != "assume":
            yield failure
    elif word == "for":
        for element in [value[point[name]]] if name in point else value:
            yield from outcomes(lines[1:], {**names, name: element}, point, witnessed)
    else:
        bound = zip(name.split(", "), value) if "," in name else [(name, value)]
        yield from outcomes(lines[1:], {**names, **dict(bound)}, point, witnessed)
