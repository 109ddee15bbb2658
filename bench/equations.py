"""Equations 8 to 12 of Le Roux and Bengio, beside SymPy."""
import importlib
import itertools
import multiprocessing
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from measure import boltzcheck, print_table, short, timed

sympy: Any = importlib.import_module("sympy")  # It has no types to check.

Expression = Any
Vector = tuple[int, ...]
PATIENCE = 25  # Seconds that SymPy gets for one equation.

a = sympy.Symbol("a", positive=True)
height = sympy.Symbol("lambda", real=True)


def vectors(n: int) -> list[Vector]:
    return list(itertools.product((0, 1), repeat=n))


def normalized(weights: Sequence[Expression]) -> list[Expression]:
    return [weight / sum(weights) for weight in weights]


def with_sharp_unit(weights: Sequence[Expression], u: Vector, odds: Expression) -> list[Expression]:
    """The unit's input is log(odds) at u, and falls by a/2 with each bit that differs."""
    distances = [sum(x != y for x, y in zip(u, v)) for v in vectors(len(u))]
    return [weight * (1 + odds * sympy.exp(-a * d / 2)) for weight, d in zip(weights, distances)]


def require_equal(left: Expression, right: Expression) -> None:
    if sympy.simplify(left - right) != 0:
        raise ValueError(f"SymPy cannot show {left} == {right}")


def one_sharp_unit(n: int, at_its_own_vector: bool) -> None:
    p = normalized(sympy.symbols(f"p:{2**n}", positive=True))
    odds = sympy.exp(height)
    law = normalized(with_sharp_unit(p, vectors(n)[-1], odds))
    for mass, old in [(law[-1], (1 + odds) * p[-1])] if at_its_own_vector else zip(law[:-1], p):
        require_equal(sympy.limit(mass, a, sympy.oo), old / (1 + odds * p[-1]))


def construction(n: int, k: int) -> tuple[list[Expression], list[Expression], Expression]:
    """The target's masses, the RBM's law, and the papers' common denominator."""
    masses = normalized(list(itertools.accumulate(sympy.symbols(f"s:{k}", positive=True))))
    gain = (1 + sympy.exp(height)) / masses[0]
    weights: list[Expression] = [sympy.Integer(1)] * 2**n
    for u, mass in zip(vectors(n), masses):
        weights = with_sharp_unit(weights, u, gain * mass - 1)
    return masses, normalized(weights), 1 + sympy.exp(height) + (2**n - k) * masses[0]


def equation10(n: int, k: int) -> None:
    masses, law, denominator = construction(n, k)
    for mass in law[k:]:
        require_equal(sympy.limit(mass, a, sympy.oo), masses[0] / denominator)


def equation11(n: int, k: int) -> None:
    masses, law, denominator = construction(n, k)
    for mass, wanted in zip(law, masses):
        require_equal(sympy.limit(mass, a, sympy.oo), wanted * (1 + sympy.exp(height)) / denominator)


def equation12(n: int, k: int) -> None:
    masses, law, _ = construction(n, k)
    kl = sum(wanted * sympy.log(sympy.simplify(wanted / sympy.limit(mass, a, sympy.oo)))
             for mass, wanted in zip(law, masses))
    require_equal(sympy.limit(kl * (1 + sympy.exp(height)), height, sympy.oo), (2**n - k) * masses[0])


CASES: list[tuple[str, int, str, Callable[[], None]]] = [
    ("lb.eq8", 3, "one of the 8 vectors", lambda: one_sharp_unit(3, False)),
    ("lb.eq9", 3, "one of the 8 vectors", lambda: one_sharp_unit(3, True)),
    ("lb.eq10", 2, "k = 3 alone", lambda: equation10(2, 3)),
    ("lb.eq11", 2, "k = 3 alone", lambda: equation11(2, 3)),
    ("lb.eq12", 2, "k = 3 alone, first-order term", lambda: equation12(2, 3)),
]


def time_sympy(job: Callable[[], None]) -> str:
    """In a process of its own, so that it starts with empty caches and can be stopped."""
    process = multiprocessing.get_context("fork").Process(target=job)
    process.start()
    seconds, _ = timed(lambda: process.join(PATIENCE))
    if process.is_alive():
        process.kill()
        return f"over {PATIENCE} s"
    return f"{short(seconds)} s" if process.exitcode == 0 else f"fails after {short(seconds)} s"


def measure(_: Path) -> None:
    print(f"### Equations 8 to 12\n\nboltzcheck proves the whole claim, as a whole process on one thread. "
          f"SymPy {sympy.__version__} does a part of it, and its import is not counted.\n")
    print_table(["Claim", "n", "boltzcheck", "SymPy", "SymPy's part"],
                ([claim, str(n), f"{short(boltzcheck('verify', claim, '--n', n, '--jobs', 1).seconds)} s",
                  time_sympy(job), part] for claim, n, part, job in CASES))
