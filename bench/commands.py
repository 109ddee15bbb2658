"""The catalogue and `depth`, and how time grows with the size of the input."""
import contextlib
import json
import random
from collections.abc import Callable
from pathlib import Path

from measure import MODELS, boltzcheck, cost, print_table, run_once, short


def measure_catalogue(folder: Path) -> None:
    print("### The catalogue, and depth\n")
    commands = ["verify --json all.json", "recheck all.json --no-search",
                "depth --width 9", "depth --width 10"]
    with contextlib.chdir(folder):
        cached = [[name, *cost(run_once(["verify", "--cache", "cache"]))]
                  for name in ("`verify --cache DIR`, with an empty cache", "The same again")]
        rows = [[f"`{command}`", *cost(boltzcheck(*command.split()))] for command in commands]
    print_table(["Command", "Time", "Peak memory"], [*cached, *rows])
    print(f"That certificate has {(folder / 'all.json').stat().st_size / 1e6:.1f} MB.\n")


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


def one_claim(*lines: str, lemma: str = "") -> Callable[[Path, int], list[object]]:
    """The prover alone, on a claim in which N stands for the size."""
    def make(folder: Path, count: int) -> list[object]:
        path = folder / "large.proof"
        body = "\n".join(lines).replace("N", str(count))
        path.write_text(f'{lemma}claim large "Large" {{\n{body}\n}}\n')
        return ["verify", f"{path}:large", "--proof-only", "--jobs", 1]

    return make


# One pass assumes nothing, so that no time goes to finding an instance.
FACTS = one_claim("forall x: real[N]", "for k in 0..1", "assume k == 0 or all([a > 1 for a in x])",
                  "show k == 0 or all([a >= 1 for a in x])")
CASES = one_claim("forall x: real", "for k in 1..N", "show (x - k if x > k else k - x) >= 0")
PROOFS = one_claim("forall x: real", "for k in 1..N", "show x^2 + k^2 >= 2 * k * x")
LEMMAS = one_claim("forall y: positive", "use bound(x = y, k = i) for i in 1..N",
                   "show log(y) <= y - 1 + N",
                   lemma='claim bound "A bound on log" {\nparam k in 0..0\nforall x: positive\n'
                         "show log(x) <= x - 1 + k\n}\n")


def measure_scaling(folder: Path) -> None:
    def row(name: str, make: Callable[[Path, int], list[object]], count: int) -> list[str]:
        small, large = (boltzcheck(*make(folder, size)) for size in (count, 10 * count))
        ratio = large.seconds / small.seconds
        return [name, f"{count:,}", f"{short(small.seconds)} s", *cost(large), short(ratio)]

    print("### Ten times the input\n")
    cases = [("Rows of data, 784 bits wide", rows_of_data, 10_000),
             ("Dense layers of 8 units", layers_of_a_net, 1000),
             ("Claims in a file", claims_in_a_file, 200),
             ("Facts", FACTS, 2000), ("Tests that need cases", CASES, 1000),
             ("Goals that need a proof", PROOFS, 1000), ("Lemmas", LEMMAS, 100)]
    print_table(["Input", "Size", "Time", "At ten times the size", "Peak memory there", "Ratio"],
                (row(*case) for case in cases))
