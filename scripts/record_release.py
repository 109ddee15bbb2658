"""Adds the built-in catalogue's fingerprints to proofs/releases.txt, by which `recheck` knows its texts.

Run it after changing proofs/, with a program built from them.
"""
import argparse
import hashlib
import json
import re
import subprocess
from pathlib import Path

PROOFS = Path(__file__).resolve().parents[1] / "proofs"
RELEASES = PROOFS / "releases.txt"


def ask(program: str, *arguments: str) -> str:
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def current_release(program: str) -> str:
    catalogue = json.loads(ask(program, "list", "--json", "-"))
    prints = {**catalogue["files"], **{claim["id"]: claim["fingerprint"] for claim in catalogue["claims"]}}
    # These are outside the catalogue, and in users' certificates.
    for path in PROOFS.glob("earlier/**/*.proof"):
        name = f"builtin:{path.relative_to(PROOFS).as_posix()}"
        prints[name] = hashlib.sha256(path.read_bytes()).hexdigest()
    entries = "".join(f"{digits} {name}\n" for name, digits in sorted(prints.items()))
    return f"release {ask(program, '--version').strip()}\n{entries}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the boltzcheck to ask, such as build/boltzcheck")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="change nothing; fail if they are not recorded")
    action.add_argument("--replace", action="store_true",
                        help="drop the last entry, if it was never published")
    arguments = parser.parse_args()

    release = current_release(arguments.program)
    header, *releases = re.split(r"(?m)^(?=release )", RELEASES.read_text(encoding="utf-8"))
    if release in releases:
        return
    if arguments.check:
        raise SystemExit("The catalogue has changed. Run: python3 scripts/record_release.py build/boltzcheck")
    kept = releases[:-1] if arguments.replace else releases
    RELEASES.write_text("".join([header, *kept, release]), encoding="utf-8")


if __name__ == "__main__":
    main()
