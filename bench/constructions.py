"""`build`, and the sharing network beside dense NumPy matrices."""
import functools
import json
import random
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equations import sympy
from measure import boltzcheck, cost, print_table, processor_cost, require_agreement, short, timed

Array = NDArray[np.float64]
Layer = tuple[Array, Array]
ROWS_AT_ONCE = 64  # Of a layer's matrix, so that they stay in the cache.


def write_target(folder: Path, n: int) -> tuple[Path, Array]:
    draw = random.Random(n)
    counts = [draw.randint(1, 1000) for _ in range(2**n)]
    path = folder / f"target{n}.csv"
    path.write_text("bits,mass\n" + "".join(f"{i:0{n}b},{count}\n" for i, count in enumerate(counts)))
    return path, np.array(counts) / sum(counts)


@functools.cache
def number(parameter: Any) -> float:
    return float(sympy.sympify(parameter) if isinstance(parameter, str) else parameter)


def arrays(layer: Any) -> Layer:
    return (np.array([[number(w) for w in row] for row in layer["weights"]]),
            np.array([number(b) for b in layer["bias"]]))


def product_laws(inputs: Array) -> Array:
    """For each row of inputs, the law of independent units."""
    on, off = np.exp(-np.logaddexp(0, -inputs)), np.exp(-np.logaddexp(0, inputs))
    laws = np.empty((len(inputs), 1 << inputs.shape[1]))
    laws[:, 0] = 1
    for done, unit in enumerate(reversed(range(inputs.shape[1]))):
        np.multiply(laws[:, :1 << done], on[:, unit, None], out=laws[:, 1 << done:2 << done])
        laws[:, :1 << done] *= off[:, unit, None]
    return laws


def push_densely(law: Array, layers: list[Layer]) -> Array:
    for weights, bias in layers:
        states = np.arange(len(law))[:, None] >> np.arange(weights.shape[1])[::-1] & 1
        inputs = states @ weights.T + bias
        lower = np.zeros(1 << len(bias))
        for first in range(0, len(law), ROWS_AT_ONCE):
            lower += law[first:first + ROWS_AT_ONCE] @ product_laws(inputs[first:first + ROWS_AT_ONCE])
        law = lower
    return law


def sharing_row(folder: Path, n: int, most_layers: int) -> list[str]:
    (target, masses), path = write_target(folder, n), folder / f"sbn{n}.json"
    if not path.exists():
        boltzcheck("build", "sbn", "--target", target, "--tv", "1e-6", "-o", path)
    ours = boltzcheck("eval", path, "--target", target, "--jobs", 1, "--json", "-")
    model = json.loads(path.read_text())
    count = len(model["layers"])
    layers = [arrays(layer) for layer in model["layers"][:most_layers]]
    top = product_laws(np.array([[number(b) for b in model["top_bias"]]]))[0]
    seconds, law = timed(lambda: push_densely(top, layers))
    if len(layers) == count:
        require_agreement("NumPy and boltzcheck", np.abs(law - masses).sum() / 2,
                          float(ours.document()["tv"]["lo"]), 1e-9)
    seconds *= count / len(layers)
    return [str(n), f"{count + 1:,}", *cost(ours), f"{short(seconds)} s",
            "all" if len(layers) == count else f"{len(layers)} layers", short(seconds / ours.seconds)]


def measure(folder: Path) -> None:
    print("### Constructions\n\nEach is built, written and certified to 1e-6.\n")
    target, _ = write_target(folder, 12)
    data = folder / "rows.txt"
    data.write_text("".join(f"{row:016b}\n" for row in random.Random(1).sample(range(2**16), 1000)))
    cases = [("rbm", "full support at n = 12", "--target", target, "--kl", "rbm12.json"),
             ("sbn", "full support at n = 12", "--target", target, "--tv", "sbn12.json"),
             ("rbm", "1,000 rows of 16 bits", "--data", data, "--kl", "rbm16.json")]
    print_table(["`build`", "For", "Time", "Peak memory"],
                ([f"`{kind}`", name,
                  *cost(boltzcheck("build", kind, flag, file, bound, "1e-6", "-o", folder / out))]
                 for kind, name, flag, file, bound, out in cases))

    fine = boltzcheck("build", "sbn", "--target", target, "--tv", "1e-12", "-o", folder / "fine.json")
    seconds, memory = processor_cost(fine)
    print(f"To 1e-12, which is beyond doubles, that `sbn` takes {seconds} of processor time and {memory}.\n")

    print("The sharing network's total variation, on one thread. `eval` is timed as a whole process. NumPy "
          "forms each layer's dense matrix, in cache-sized blocks; only that loop is timed, and scaled up.\n")
    print_table(["n", "Layers", "`eval`", "Peak memory", "NumPy", "NumPy timed on", "Ratio"],
                (sharing_row(folder, n, most_layers) for n, most_layers in ((8, 1000), (12, 6))))
