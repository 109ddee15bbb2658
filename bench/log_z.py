"""log Z of an RBM, beside Arb and NumPy. A term is one visible unit's factor in one hidden state."""
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from measure import BUILD, MODELS, boltzcheck, cost, print_table, require_agreement, short, timed

Array = NDArray[np.float64]
BLOCK_BITS = 7  # 128 states of 784 doubles stay in the second-level cache.
FACTORS_PER_LOG = 56


@dataclass(frozen=True)
class Rbm:
    weights: Array
    visible_bias: Array
    hidden_bias: Array

    @staticmethod
    def load(path: Path) -> "Rbm":
        with np.load(path) as file:
            return Rbm(file["components_"], file["intercept_visible_"], file["intercept_hidden_"])

    def save(self, path: Path) -> Path:
        np.savez(path, components_=self.weights, intercept_visible_=self.visible_bias,
                 intercept_hidden_=self.hidden_bias)
        return path

    def states(self, first: int, count: int) -> Array:
        shifts = np.arange(len(self.hidden_bias))[::-1]
        return np.asarray(np.arange(first, first + count)[:, None] >> shifts & 1, dtype=np.float64)


def log_sum(logs: list[Array]) -> float:
    together = np.concatenate(logs)
    return float(together.max() + np.log(np.exp(together - together.max()).sum()))


def log_of_products(factors: Array) -> Array:
    """Of each column, with one log for many factors. Whole rows are multiplied, in NumPy's vector loops."""
    products = factors.reshape(FACTORS_PER_LOG, -1).prod(axis=0)
    return np.asarray(np.log(products).reshape(-1, factors.shape[1]).sum(axis=0))


def plain(rbm: Rbm, states: int) -> float:
    logs = []
    for first in range(0, states, 4096):
        hidden = rbm.states(first, 4096)
        inputs = hidden @ rbm.weights + rbm.visible_bias
        logs.append(hidden @ rbm.hidden_bias + np.logaddexp(0, inputs).sum(axis=1))
    return log_sum(logs)


def in_blocks(rbm: Rbm, states: int, tabulate_exponentials: bool) -> Iterator[tuple[Array, Array, Array]]:
    """Each block's first state, factors and log weights. The low bits' inputs come from a table."""
    low_states = rbm.states(0, 1 << BLOCK_BITS)
    low, low_bias = (low_states @ rbm.weights).T.copy(), low_states @ rbm.hidden_bias
    low_exponentials = np.exp(low)
    factors = np.empty_like(low)
    for first in range(0, states, 1 << BLOCK_BITS):
        high_state = rbm.states(first, 1)[0]
        high = (high_state @ rbm.weights + rbm.visible_bias)[:, None]
        if tabulate_exponentials:
            np.multiply(low_exponentials, np.exp(high), out=factors)
        else:
            np.exp(np.add(low, high, out=factors), out=factors)
        factors += 1
        yield high_state, factors, high_state @ rbm.hidden_bias + low_bias + log_of_products(factors)


def tuned(rbm: Rbm, states: int) -> float:
    return log_sum([logs for _, _, logs in in_blocks(rbm, states, tabulate_exponentials=False)])


def product_form(rbm: Rbm, states: int) -> float:
    return log_sum([logs for _, _, logs in in_blocks(rbm, states, tabulate_exponentials=True)])


def arb(rbm: Rbm, states: int) -> tuple[float, float]:
    numbers = np.concatenate([rbm.visible_bias, np.column_stack([rbm.weights, rbm.hidden_bias]).ravel()])
    text = " ".join(map(str, [*rbm.weights.shape, states, *numbers.tolist()]))
    seconds, value = subprocess.check_output(BUILD / "bench/arb_log_z", input=text, text=True).split()
    return float(seconds), float(value)


def in_numpy(method: Callable[[Rbm, int], float]) -> Callable[[Rbm, int], tuple[float, float]]:
    return lambda rbm, states: timed(lambda: method(rbm, states))


PEERS = [
    ("Arb, product form, 64 bits", arb, 14),
    ("NumPy, as usually written", in_numpy(plain), 14),
    ("NumPy, tuned: cache-sized blocks, one log for many factors", in_numpy(tuned), 18),
    ("NumPy, tuned, and given boltzcheck's product form", in_numpy(product_form), 18),
]


def beside_peers(folder: Path) -> None:
    path = MODELS / "fashion-784x25.npz"
    rbm = Rbm.load(path)
    bits, units = rbm.weights.shape
    target, peak = subprocess.check_output(BUILD / "bench/peak_rate", text=True).split()
    one, two = (boltzcheck("eval", path, "--jobs", jobs) for jobs in (1, 2))
    ours = one.seconds / (units << bits)

    rows = [[name, "all", short(run.seconds / (units << bits) * 1e9), *cost(run),
             short(run.seconds / one.seconds)]
            for name, run in (("boltzcheck, one thread", one), ("boltzcheck, two threads", two))]
    for name, peer, peer_bits in PEERS:
        seconds, value = min(peer(rbm, 1 << peer_bits) for _ in range(3))
        # The first states are those of the RBM that keeps only the last hidden units.
        part = Rbm(rbm.weights[-peer_bits:], rbm.visible_bias, rbm.hidden_bias[-peer_bits:])
        certified = boltzcheck("eval", part.save(folder / "part.npz"), "--json", "-").document()
        require_agreement(f"{name} and boltzcheck", value, float(certified["log_z"]["lo"]))
        each = seconds / (units << peer_bits)
        rows.append([name, f"1/{1 << (bits - peer_bits):,}", short(each * 1e9),
                     f"{short(each * (units << bits))} s", "", short(each / ours)])

    print(f"`eval {path.name}`: 2^{bits} states of {units} terms. boltzcheck is timed as a whole process. "
          "A peer's loop alone is timed, on one core and the stated share of the states, and scaled up.\n")
    print_table(["", "States", "ns a term", "Time", "Peak memory", "Against one thread"], rows)
    print(f"Two threads are {one.seconds / two.seconds:.2f} times as fast as one.\n")

    # With a tenth of the weights no state is light enough for floats.
    flat = Rbm(rbm.weights / 10, rbm.visible_bias, rbm.hidden_bias / 10).save(folder / "flat.npz")
    in_doubles = boltzcheck("eval", flat, "--jobs", 1).seconds / (units << bits)
    print(f"One core's measured peak is {short(float(peak) / 1e9)} billion multiplications of doubles a "
          f"second ({target}), and a vector holds twice as many floats. A term takes a multiply-add and a "
          "multiply. No term is skipped, but the states of negligible weight are summed in floats.\n")
    print_table(["Model", "Nearly all terms in", "ns a term", "Share of that format's peak"],
                [["As above", "floats", short(ours * 1e9), f"{1 / ours / float(peak):.0%}"],
                 ["A tenth of its weights", "doubles", short(in_doubles * 1e9),
                  f"{2 / in_doubles / float(peak):.0%}"]])


def other_shapes(folder: Path) -> None:
    random = np.random.default_rng(1)

    def model(hidden: int, visible: int, scale: float) -> Path:
        shapes = ([hidden, visible], [visible], [hidden])
        arrays = (random.uniform(-scale, scale, shape) for shape in shapes)
        return Rbm(*arrays).save(folder / f"{hidden}x{visible}.npz")

    fashion = MODELS / "fashion-784x20.npz"
    np.save(folder / "images.npy", random.random((10_000, 784)) < 0.4)
    cases: list[tuple[str, list[object]]] = [
        ("784 x 20", [fashion]),
        ("784 x 20, to 30 places", [fashion, "--digits", 30]),
        ("784 x 20, likelihood of 10,000 samples", [fashion, "--data", folder / "images.npy"]),
        ("784 x 20, weights up to 5000", [model(20, 784, 5000)]),
        ("Marginal of 12 visible units under 4,096 hidden", [model(4096, 12, 30), "--marginal"]),
        ("Marginal of 16 visible units under 1,000 hidden", [model(1000, 16, 300), "--marginal"]),
    ]
    print_table(["`eval`", "Time", "Peak memory"],
                ([name, *cost(boltzcheck("eval", *arguments))] for name, arguments in cases))


def measure(folder: Path) -> None:
    print("### log Z\n")
    beside_peers(folder)
    other_shapes(folder)
