"""The catalogue and `depth`, and how time grows with the size of the input."""
import json
import random
from collections.abc import Callable
from pathlib import Path

from measure import MODELS, boltzcheck, cost, print_table, short


def measure_catalogue(_: Path) -> None:
    print("### The catalogue, and depth\n")
    commands = ["verify", "verify --n 8", "depth --width 9", "depth --width 10"]
    print_table(["Command", "Time", "Peak memory"],
                ([f"`{command}`", *cost(boltzcheck(*command.split()))] for command in commands))


def rows_of_data(folder: Path, count: int) -> list[object]:
    draw, path = random.Random(1), folder / "data.txt"
    path.write_text("".join(f"{draw.getrandbits(784):0784b}\n" for _ in range(count)))
    return ["eval", MODELS / "fashion-784x20.npz", "--data", path]


def layers_of_a_net(folder: Path, count: int) -> list[object]:
    draw, path = random.Random(1), folder / "net.json"

    def row() -> list[float]:
        return [round(draw.uniform(-2, 2), 3) for _ in range(8)]

    layers = [{"weights": [row() for _ in range(8)], "bias": row()} for _ in range(count)]
    path.write_text(json.dumps({"kind": "sbn", "top_bias": row(), "layers": layers}))
    return ["eval", path, "--marginal"]


def claims_in_a_file(folder: Path, count: int) -> list[object]:
    path = folder / "many.proof"
    path.write_text("".join(f'claim many.{i} "Odds" {{\n  forall x: real\n'
                            f"  show sigm(x + {i}) / sigm(-x - {i}) == exp(x + {i})\n}}\n"
                            for i in range(count)))
    return ["verify", path]


def measure_scaling(folder: Path) -> None:
    def row(name: str, make: Callable[[Path, int], list[object]], count: int) -> list[str]:
        small, large = (boltzcheck(*make(folder, size)) for size in (count, 10 * count))
        ratio = large.seconds / small.seconds
        return [name, f"{count:,}", f"{short(small.seconds)} s", *cost(large), short(ratio)]

    print("### Ten times the input\n")
    cases = [("Rows of data, 784 bits wide", rows_of_data, 10_000),
             ("Dense layers of 8 units", layers_of_a_net, 1000),
             ("Claims in a file", claims_in_a_file, 200)]
    print_table(["Input", "Size", "Time", "At ten times the size", "Peak memory there", "Ratio"],
                (row(*case) for case in cases))
