"""Claims as SMT-LIB problems, each satisfiable if its claim has a counterexample.

The translation is direct: it expands definitions, unrolls lists and folds constants. It does not ask the
solver to show that divisors and logs are defined. It covers the claims of the benchmark, and no limits.
"""
import ast
import functools
import itertools
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

Value = Any  # A Fraction, a bool, the name of an SMT-LIB term, or a list of values.
Names = dict[str, Value]

# The language's built-in models, in the language. An RBM is its law, and a layer is its matrix.
MODELS = """
def dot(x, y) = sum(x * y)
def marginal(law) = law
def inputs(W, b, v) = [dot(row, v) for row in W] + b
def rbm(W, b, c) = normalize([exp(dot(b, v)) * prod(1 + exp(inputs(W, c, v))) for v in bits(len(b))])
def independent(x) = [prod(sigm((2 * v - 1) * x)) for v in bits(len(x))]
def layer(W, b) = [independent(inputs(W, b, above)) for above in bits(len(W[0]))]
def through(p, matrix) = [dot(p, column) for column in transpose(matrix)]
def push(p, ms) = p if len(ms) == 0 else push(through(p, ms[0]), slice(ms, 1, len(ms)))
"""
ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
ON_CONSTANTS: dict[str, Callable[..., Value]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "=": operator.eq,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "not": operator.not_,
    "and": operator.and_, "or": operator.or_}
ZERO, ONE = Fraction(0), Fraction(1)
BOUNDS: dict[str, list[tuple[str, Fraction]]] = {
    "real": [], "nonnegative": [(">=", ZERO)], "positive": [(">", ZERO)],
    "fraction": [(">", ZERO), ("<", ONE)]}
FOLDS: dict[str, tuple[str, Value]] = {"sum": ("+", ZERO), "prod": ("*", ONE), "all": ("and", True),
                                       "any": ("or", False)}


@dataclass(frozen=True)
class Guarded:
    """An element that a filter may or may not keep. It can only be summed."""
    test: str
    value: Value


def parse(text: str) -> ast.expr:
    """Python's grammar is the language's, with | binding as a range does. Numbers become strings."""
    text = re.sub(r"\b\d+(\.\d+)?(e-?\d+)?", r"'\g<0>'", text.replace("..", "|"))
    return ast.parse(text.replace("^", "**"), mode="eval").body


def spell(value: Value) -> str:
    if isinstance(value, Fraction):
        size = f"{abs(value.numerator)}.0"
        size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
        return size if value >= 0 else f"(- {size})"
    if isinstance(value, (bool, str)):
        return str(value).lower()
    raise ValueError(f"{value} is no term")


def by_element(function: Callable[..., Value], *operands: Value) -> Value:
    lengths = [len(each) for each in operands if isinstance(each, list)]
    if not lengths:
        return function(*operands)
    columns = [each if isinstance(each, list) else [each] * lengths[0] for each in operands]
    return [by_element(function, *row) for row in zip(*columns, strict=True)]


class Problem:
    """One claim at one choice of parameters. For a solver without exp, each exp is a positive unknown."""

    def __init__(self, source: str, solver_has_exp: bool):
        self.solver_has_exp = solver_has_exp
        self.uses_exp = False
        self.commands: list[str] = []
        self.terms: dict[str, str] = {}
        self.definitions = {name: (parameters.split(", "), body) for name, parameters, body
                            in re.findall(r"^def (\w+)\((.*?)\) = (.*)", MODELS + source, re.M)}

    def text(self, lines: list[str], parameters: Names) -> str:
        self.require(self.apply("not", self.holds(lines, parameters)))
        logic = "QF_NRAT" if self.uses_exp and self.solver_has_exp else "QF_NRA"
        return "\n".join([f"(set-logic {logic})", *self.commands, "(check-sat)\n"])

    def holds(self, lines: list[str], names: Names) -> Value:
        if not lines:
            return True
        (word, rest), below = lines[0].split(" ", 1), lines[1:]
        if word == "forall":
            variables, domain = rest.split(": ")
            bound = {name: self.member(domain, names) for name in variables.split(", ")}
            return self.holds(below, names | bound)
        if word == "let":
            name, value = rest.split(" = ", 1)
            return self.holds(below, names | {name: self.evaluate(parse(value), names)})
        test = self.evaluate(parse(rest), names)
        if word == "assume":
            return self.apply("or", self.apply("not", test), self.holds(below, names))
        if word == "show":
            return self.apply("and", test, self.holds(below, names))
        raise ValueError(f"cannot translate: {lines[0]}")

    def member(self, domain: str, names: Names) -> Value:
        if law := re.fullmatch(r"(positive_)?distribution\((.*)\)", domain):
            masses = self.member(f"{'positive' if law[1] else 'nonnegative'}[2^({law[2]})]", names)
            self.require(self.apply("=", self.builtin("sum", masses), ONE))
            return masses
        if shape := re.fullmatch(r"(\w+)\[(.*?)\](.*)", domain):
            length = int(self.evaluate(parse(shape[2]), names))
            return [self.member(shape[1] + shape[3], names) for _ in range(length)]
        name = f"x{len(self.commands)}"
        self.commands.append(f"(declare-const {name} Real)")
        for relation, bound in BOUNDS[domain]:
            self.require(self.apply(relation, name, bound))
        return name

    def require(self, test: Value) -> None:
        self.commands.append(f"(assert {spell(test)})")

    def apply(self, function: str, *operands: Value) -> Value:
        """Equal terms get one name."""
        if function in ON_CONSTANTS and not any(isinstance(each, str) for each in operands):
            return ON_CONSTANTS[function](*operands)
        if function == "*" and ZERO in operands:
            return ZERO
        neutral = dict(FOLDS.values()).get(function)
        if neutral in operands:
            return operands[1 - operands.index(neutral)]
        term = f"({function} {' '.join(map(spell, operands))})"
        if term not in self.terms:
            self.terms[term] = f"t{len(self.commands)}"
            sort = "Real" if function in [*ARITHMETIC.values(), "ite", "exp"] else "Bool"
            self.commands.append(f"(define-fun {self.terms[term]} () {sort} {term})")
        return self.terms[term]

    def unknown(self, meaning: str, domain: str) -> str:
        if meaning not in self.terms:
            self.terms[meaning] = self.member(domain, {})
        return self.terms[meaning]

    def exp(self, x: Value) -> Value:
        if x == 0:
            return ONE
        self.uses_exp = True
        return self.apply("exp", x) if self.solver_has_exp else self.unknown(f"exp {x}", "positive")

    def log(self, x: Value) -> Value:
        """Neither solver has a log, so it is the inverse of exp."""
        result = self.unknown(f"log {x}", "real")
        self.require(self.apply("or", self.apply("<=", x, ZERO), self.apply("=", self.exp(result), x)))
        return result

    def power(self, base: Value, exponent: Fraction) -> Value:
        if exponent.denominator > 1:
            root = self.unknown(f"root {exponent.denominator} {base}", "nonnegative")
            is_root = self.apply("=", self.power(root, Fraction(exponent.denominator)), base)
            self.require(self.apply("or", self.apply("<", base, ZERO), is_root))
            base = root
        product = self.builtin("prod", [base] * abs(exponent.numerator))
        return product if exponent >= 0 else self.apply("/", ONE, product)

    def builtin(self, name: str, x: Value) -> Value:
        def larger(a: Value, b: Value) -> Value:
            return self.apply("ite", self.apply(">=" if name != "min" else "<=", a, b), a, b)

        if name in ("exp", "log"):
            return by_element(self.exp if name == "exp" else self.log, x)
        if name == "abs":
            return by_element(lambda a: larger(a, self.apply("-", ZERO, a)), x)
        if name in ("min", "max"):
            return functools.reduce(larger, x)
        if name == "len":
            return Fraction(len(x))
        if name == "bits":
            return [list(vector) for vector in itertools.product([ZERO, ONE], repeat=int(x))]
        if name == "sum":
            x = [self.apply("ite", a.test, a.value, ZERO) if isinstance(a, Guarded) else a for a in x]
        function, start = FOLDS[name]
        return functools.reduce(functools.partial(self.apply, function), x, start)

    def equal(self, a: Value, b: Value) -> Value:
        if isinstance(a, list):
            return self.builtin("all", [self.equal(*pair) for pair in zip(a, b, strict=True)])
        return self.apply("=", a, b)

    def elements(self, element: ast.expr, loops: list[ast.comprehension], names: Names) -> Iterator[Value]:
        if not loops:
            yield self.evaluate(element, names)
            return
        for value in self.evaluate(loops[0].iter, names):
            inner = names | {ast.unparse(loops[0].target): value}
            test = self.builtin("all", [self.evaluate(each, inner) for each in loops[0].ifs])
            if test is not False:
                for each in self.elements(element, loops[1:], inner):
                    yield each if test is True else Guarded(test, each)

    def evaluate(self, node: ast.expr, names: Names) -> Value:
        def of(child: ast.expr) -> Value:
            return self.evaluate(child, names)

        match node:
            case ast.Constant(str(digits)):
                return Fraction(digits)
            case ast.Name(name):
                return names[name]
            case ast.List(entries):
                return [of(entry) for entry in entries]
            case ast.ListComp(element, loops):
                return list(self.elements(element, loops, names))
            case ast.Subscript(values, place):
                index = of(place)
                return of(values)[int("".join(map(str, index)), 2) if isinstance(index, list) else int(index)]
            case ast.BinOp(first, ast.BitOr(), last):
                return [Fraction(k) for k in range(int(of(first)), int(of(last)) + 1)]
            case ast.BinOp(base, ast.Pow(), exponent):
                return by_element(self.power, of(base), of(exponent))
            case ast.BinOp(left, operation, right):
                return by_element(self.apply, ARITHMETIC[type(operation)], of(left), of(right))
            case ast.UnaryOp(ast.USub(), operand):
                return by_element(self.apply, "-", ZERO, of(operand))
            case ast.BoolOp(connective, tests):
                return self.builtin("all" if isinstance(connective, ast.And) else "any", list(map(of, tests)))
            case ast.Compare(left, [ast.Eq()], [right]):
                return self.equal(of(left), of(right))
            case ast.Compare(left, [ast.NotEq()], [right]):
                return self.apply("not", self.equal(of(left), of(right)))
            case ast.Compare(left, [relation], [right]):
                return self.apply(ORDERS[type(relation)], of(left), of(right))
            case ast.IfExp(test, then, otherwise) if isinstance(of(test), bool):
                return of(then if of(test) else otherwise)
            case ast.Call(ast.Name(name), arguments) if name in self.definitions:
                parameters, body = self.definitions[name]
                return self.evaluate(parse(body), dict(zip(parameters, map(of, arguments), strict=True)))
            case ast.Call(ast.Name(name), [argument]):
                return self.builtin(name, of(argument))
        raise ValueError(f"cannot translate: {ast.unparse(node)}")


def claims(source: str) -> dict[str, list[str]]:
    return {name: [line.strip() for line in body.strip().splitlines()]
            for name, body in re.findall(r'^claim (\S+) ".*?" \{$(.*?)^\}', source, re.M | re.S)}


def problems(source: str, lines: list[str], solver_has_exp: bool) -> Iterator[tuple[str, bool]]:
    """For each value of the claim's parameter: the problem, and whether a model of it is a counterexample."""
    choices: list[Names] = [{}]
    if sizes := re.fullmatch(r"param (\w+) in (\d+)\.\.(\d+)", lines[0]):
        choices, lines = [{sizes[1]: Fraction(n)} for n in range(int(sizes[2]), int(sizes[3]) + 1)], lines[1:]
    for parameters in choices:
        problem = Problem(source, solver_has_exp)
        yield problem.text(lines, parameters), solver_has_exp or not problem.uses_exp
