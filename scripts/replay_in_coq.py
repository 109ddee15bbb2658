"""Has Coq check the replay of each proved result, and prints how many there were and the time that Coq took.

Each selector is exported by itself, so two files may have claims of one ID. It fails if Coq refuses anything.
"""
import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from mark_coq_proofs import STANDARD_AXIOMS, assumptions


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def make(folder: Path, jobs: int, target: str) -> tuple[str, float]:
    """Coq's output, and its CPU time."""
    start = cpu_seconds()
    done = subprocess.run(["make", "-s", "-k", f"-j{jobs}", "-C", folder, target], stdout=subprocess.PIPE,
                          encoding="utf-8")
    if done.returncode != 0:
        sys.exit(f"Coq did not accept {target}")
    return done.stdout, cpu_seconds() - start


def replay(program: str, selector: str, sizes: str, folder: Path, jobs: int) -> None:
    done = subprocess.run([program, "export", "--coq", folder, selector, "--n", sizes, "--jobs", str(jobs),
                           "--json", "-"], stdout=subprocess.PIPE)
    if done.returncode not in (0, 3):
        sys.exit(done.returncode)
    proved = [result for result in json.loads(done.stdout)["results"] if result["verdict"] == "proved"]
    left_out = [result for result in proved if "theorem" not in result]
    for result in left_out:
        values = "".join(f" {name}={value}" for name, value in result["params"].items())
        print(f"  {result['claim']}{values}: {result['not_written']}")

    seconds = 0.0
    if len(left_out) < len(proved):
        _, library = make(folder, jobs, "Replay/Follow.vo")
        (folder / "Theorems.vo").unlink(missing_ok=True)
        output, seconds = make(folder, jobs, "Theorems.vo")
        if others := assumptions(output) - STANDARD_AXIOMS:
            sys.exit(f"the proofs assume {', '.join(sorted(others))}")
        print(f"  the library took {library:.0f} s")
    print(f"{selector}: Coq confirmed {len(proved) - len(left_out)} of {len(proved)} proved results "
          f"in {seconds:.0f} s of CPU time", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the boltzcheck to ask, such as build/boltzcheck")
    parser.add_argument("selectors", nargs="*", default=["*"], help="as for `verify` (default: all built in)")
    parser.add_argument("--n", default="1..2", help="the sizes (default: %(default)s)")
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use (default: %(default)s)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build there, and only what has changed")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for selector in arguments.selectors:
            replay(arguments.program, selector, arguments.n, arguments.keep or Path(scratch), arguments.jobs)


if __name__ == "__main__":
    main()
