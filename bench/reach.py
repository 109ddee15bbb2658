"""How far the proof of each main result goes, and at what cost."""
from pathlib import Path

from measure import Run, cost, print_table, run_once

THEOREMS = ["lb.theorem2.3", "lb.theorem2.4", "sh.universal"]
OTHERS = [*(f"lb.eq{number}" for number in range(7, 13)), "sh.sharing-bound", "sh.greedy"]
LARGEST_N = 8
LARGE_BUDGET = "1e10"


def proof(claim: str, n: int, *flags: str) -> Run | None:
    """Nothing, if the claim is only checked."""
    run = run_once(["verify", claim, "--n", n, "--jobs", 1, "--json", "-", *flags])
    return run if all(result["verdict"] == "proved" for result in run.document()["results"]) else None


def reach(claim: str) -> list[str]:
    cells = ["none", "", ""]
    for n in range(1, LARGEST_N + 1):
        if not (run := proof(claim, n)):
            break
        cells = [str(n), *cost(run)]
    return cells


def with_large_budget(claim: str) -> list[str]:
    run = proof(claim, LARGEST_N, "--budget", LARGE_BUDGET)
    return cost(run) if run else ["not proved", ""]


def measure(_: Path) -> None:
    print(f"### Reach\n\nThe largest n, up to {LARGEST_N}, at which each is proved in the default budget.\n")
    print_table(["Claim", "n", "Time", "Peak memory"],
                ([f"`{claim}`", *reach(claim)] for claim in THEOREMS + OTHERS))
    print_table([f"At n = {LARGEST_N}, with `--budget {LARGE_BUDGET}`", "Time", "Peak memory"],
                ([f"`{claim}`", *with_large_budget(claim)] for claim in THEOREMS))
