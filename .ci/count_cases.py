"""Prints how many test cases passed, failed and were skipped, from Meson's testlog.json.

Meson counts a whole test program as one. The cases are in each program's own summary.
"""
import json
import re
import sys
from pathlib import Path
from typing import NamedTuple


class Counts(NamedTuple):
    passed: int = 0
    failed: int = 0
    skipped: int = 0


def reported(output: str) -> Counts:
    if doctest := re.search(r"test cases: *\d+ \| *(\d+) passed \| *(\d+) failed \| *(\d+) skipped", output):
        return Counts(*map(int, doctest.groups()))
    if unittest := re.search(r"^Ran (\d+) tests? in \S+\n\n(.*)\s*\Z", output, re.M):
        # Its own count of failures has one for each subtest.
        failed = len(set(re.findall(r"^=+\n(?:FAIL|ERROR): (\S+ \(\S+\))", output, re.M)))
        skipped = sum(map(int, re.findall(r"skipped=(\d+)", unittest[2])))
        return Counts(max(0, int(unittest[1]) - failed - skipped), failed, skipped)
    return Counts()


def count(record: str) -> Counts:
    """A program that crashed, timed out or ran no case has failed, whatever its summary says."""
    test = json.loads(record)
    counts = reported(test.get("stdout", "") + test.get("stderr", ""))
    if counts.failed == 0 and (test["result"] != "OK" or counts == Counts()):
        print(f"{test['name']}: {test['result']}, with {counts.passed} cases passed", file=sys.stderr)
        return counts._replace(failed=1)
    return counts


def main() -> None:
    log = Path(sys.argv[1])
    records = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    if not records:
        sys.exit("no test was run")
    print(*map(sum, zip(*map(count, records))))


if __name__ == "__main__":
    main()
