"""True and false inequalities, beside the SMT solvers Z3 and cvc5."""
import json
import re
import resource
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

import smtlib
from measure import PROGRAM, ROOT, print_table, short

FILES = {"proved": ROOT / "tests/data/inequalities/classic.proof",
         "refuted": ROOT / "tests/data/counterexamples/basic.proof"}
SOLVERS = {"z3": ["z3", "-in"], "cvc5": ["cvc5", "--lang", "smt2"]}
PATIENCE = 3  # Seconds of CPU time for one claim, at all its sizes together.


@dataclass(frozen=True)
class Attempt:
    verdict: str | None
    seconds: float


def run(command: list[str], text: str = "") -> tuple[str, float]:
    """What a process prints, or nothing if it runs out of time; and its CPU time."""
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run(["prlimit", f"--cpu={PATIENCE}", "--core=0", *command], input=text,
                          capture_output=True, text=True, check=False)
    if done.returncode >= 0 and (not done.stdout or done.stdout.startswith("(error")):
        raise SystemExit(f"{' '.join(command)} exits with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout if done.returncode >= 0 else "", used() - before


def conclude(verdicts: list[str | None], seconds: float) -> Attempt:
    """From the verdicts at a claim's sizes."""
    verdict = "refuted" if "refuted" in verdicts else "proved" if set(verdicts) == {"proved"} else None
    return Attempt(verdict if seconds <= PATIENCE else None, seconds)


def ask_boltzcheck(file: Path, claim: str) -> Attempt:
    output, seconds = run([str(PROGRAM), "verify", f"{file}:{claim}", "--jobs", "1", "--json", "-"])
    results = json.loads(output)["results"] if output else []
    return conclude([result["verdict"] for result in results], seconds)


def ask_solver(solver: str, source: str, lines: list[str]) -> Attempt:
    verdicts: list[str | None] = []
    total = 0.0
    for problem, is_exact in smtlib.problems(source, lines, solver_has_exp=solver == "cvc5"):
        output, seconds = run(SOLVERS[solver], problem)
        verdicts.append({"unsat": "proved", "sat": "refuted" if is_exact else None}.get(output.strip()))
        total += seconds
        if verdicts[-1] == "refuted" or total > PATIENCE:
            break
    return conclude(verdicts, total)


def attempts(truth: str) -> dict[str, list[Attempt]]:
    source = (ROOT / "proofs/prelude.proof").read_text() + FILES[truth].read_text()
    table: dict[str, list[Attempt]] = {}
    for claim, lines in smtlib.claims(source).items():
        row = {"boltzcheck": ask_boltzcheck(FILES[truth], claim)}
        row |= {solver: ask_solver(solver, source, lines) for solver in SOLVERS}
        row["The better solver for each claim"] = min(
            (row[solver] for solver in SOLVERS), key=lambda attempt: (not attempt.verdict, attempt.seconds))
        for name, attempt in row.items():
            if attempt.verdict not in (truth, None):
                raise SystemExit(f"{name} has {attempt.verdict} {claim}")
            table.setdefault(name, []).append(attempt)
    return table


def cells(column: list[Attempt]) -> list[str]:
    settled = [attempt.seconds for attempt in column if attempt.verdict]
    return [f"{len(settled)} of {len(column)}", f"{short(statistics.median(settled))} s" if settled else "",
            f"{short(sum(attempt.seconds for attempt in column))} s"]


def measure(_: Path) -> None:
    versions = [re.findall(r"\d+\.\d+\.\d+", run([solver, "--version"])[0])[0] for solver in SOLVERS]
    print(f"### Inequalities\n\nZ3 {versions[0]} and cvc5 {versions[1]}. "
          f"Each program has {PATIENCE} s for a claim. Times are CPU times of whole processes.\n")
    true, false = attempts("proved"), attempts("refuted")
    print_table(["", "Proved", "Their median", "All true ones", "Refuted", "Their median", "All false ones"],
                ([name, *cells(true[name]), *cells(false[name])] for name in true))
