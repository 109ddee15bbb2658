"""Runs every command that README.md and docs/*.md show, and compares its output with the page.

A page's commands run in order, in one shell, in a scratch folder with copies of examples/, proofs/ and docs/.

- In a ```console block, `$ ` starts a command, and a final backslash continues it. What follows is its
  standard output and error. A line `...` stands for any number of lines.
- A command must exit with 0, unless the next one is `echo $?`, which shows its status.
- `boltzcheck`, `build/boltzcheck` and `scripts/run` are the program under test, $BOLTZCHECK.
- A ```proof block whose first line is like `# first.proof` is written to that file.
- Set-up and benchmarks are not run here. Put `<!-- covered by PATH -->` before such a block, with the path of
  the script or test that does run it. A ```sh block needs this mark too.

To replace the output shown with the real one:

    BOLTZCHECK=build/boltzcheck /usr/bin/python3 tests/program/docs_test.py --rewrite [PAGE...]
"""
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
GAP = "..."
SHOW_STATUS = "echo $?"
BLOCK = re.compile(r"(?:<!-- covered by (?P<cover>\S+) -->\s*?)?"
                   r"^(?P<indent> *)```(?P<kind>\w*)[^\n]*\n(?P<body>.*?)^ *```", re.M | re.S)


@dataclass
class Step:
    command: str
    line: int  # Where the output shown starts in the page, from 0.
    indent: str = ""
    shown: list = field(default_factory=list)
    output: list = field(default_factory=list)
    status: int = None


def console_steps(lines, start, indent):
    steps = []
    for number, line in enumerate(lines, start + 1):
        if steps and steps[-1].command.endswith("\\"):
            steps[-1].command += "\n" + line
            steps[-1].line = number
        elif line.startswith("$ "):
            steps.append(Step(line[2:], number, indent))
        elif steps:
            steps[-1].shown.append(line)
        else:
            raise ValueError(f"line {number}: a console block starts with `$ `")
    return steps


def read_steps(text):
    steps = []
    for block in BLOCK.finditer(text):
        start = text.count("\n", 0, block.start("body"))
        body = textwrap.dedent(block["body"])
        if block["cover"]:
            if not (ROOT / block["cover"]).is_file():
                raise ValueError(f"line {start}: there is no {block['cover']} to cover this block")
        elif block["kind"] == "console":
            steps += console_steps([line.rstrip() for line in body.splitlines()], start, block["indent"])
        elif block["kind"] == "proof" and (name := re.match(r"# ([\w.-]+\.proof)\n", body)):
            steps.append(Step(f"printf %s {shlex.quote(body)} > {name[1]}", start))
        elif block["kind"] in ("sh", "bash", "shell") or body.startswith("$ "):
            raise ValueError(f"line {start}: nothing runs this block; make it a console block, "
                             "or put <!-- covered by PATH --> before it")
    return steps


def lay_out(work, tools):
    for folder in ("examples", "proofs", "docs"):
        if (ROOT / folder).is_dir():
            shutil.copytree(ROOT / folder, work / folder)
    for link in (tools / "boltzcheck", work / "scripts/run", work / "build/boltzcheck"):
        link.parent.mkdir(parents=True)
        link.symlink_to(Path(os.environ["BOLTZCHECK"]).resolve())
    (tools / "python3").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    (tools / "python3").chmod(0o755)


def run(steps):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        lay_out(scratch / "work", scratch / "bin")
        script = ["set -o pipefail"]
        for number, step in enumerate(steps):
            log = shlex.quote(str(scratch / str(number)))
            script.append(f"{{ {step.command}\n}} >{log}.out 2>&1")
            script.append(f"status=$?; echo $status >{log}.status; (exit $status)")
        (scratch / "script").write_text("\n".join(script), encoding="utf-8")
        subprocess.run(["bash", scratch / "script"], cwd=scratch / "work", stdin=subprocess.DEVNULL,
                       env={**os.environ, "PATH": f"{scratch / 'bin'}:{os.environ['PATH']}"}, check=False)
        for number, step in enumerate(steps):
            if (scratch / f"{number}.status").exists():
                step.status = int((scratch / f"{number}.status").read_text())
                output = (scratch / f"{number}.out").read_text(encoding="utf-8")
                step.output = [line.rstrip() for line in output.splitlines()]


def matches(shown, output):
    """Blank lines at the end don't count: a page may set its commands apart."""
    def text(lines):
        # The last digits of a kernel's bounds depend on the processor, and a table's spacing on those.
        steady = (re.sub(r"(\.\d{6})\d{6,14}\b", r"\1", line) for line in lines)
        return "\n".join(re.sub(r"(?<=\S)  +", "  ", line) for line in steady).rstrip("\n") + "\n"

    pattern = "".join(r"(?:.*\n)*" if line.strip() == GAP else re.escape(line)
                      for line in text(shown).splitlines(True))
    return re.fullmatch(pattern, text(output)) is not None


def refreshed(shown, output):
    """The real output, with gaps where the page has them. Each run of lines becomes its nearest likeness."""
    runs = [[]]
    for line in shown:
        if line.strip() == GAP:
            runs.append([])
        else:
            runs[-1].append(line)
    if len(runs) == 1 or sum(map(len, runs)) >= len(output):
        return output

    def likeness(lines, start):
        return sum(difflib.SequenceMatcher(None, a, b).ratio() for a, b in zip(lines, output[start:]))

    first, *middle, last = runs
    result, used = output[:len(first)], len(first)
    for number, lines in enumerate(middle):
        latest = len(output) - sum(map(len, runs[number + 1:]))
        start = max(range(used, latest + 1), key=lambda start: likeness(lines, start))
        used = start + len(lines)
        result += [GAP, *output[start:used]]
    return [*result, GAP, *output[len(output) - len(last):]]


def faults(steps):
    for step, following in zip(steps, [*steps[1:], None]):
        where = f"line {step.line}: $ {step.command}\n"
        if step.status is None:
            yield where + "The shell stopped here."
            return
        if step.status != 0 and not (following and following.command == SHOW_STATUS):
            yield where + "\n".join([*step.output[-20:], f"It exits with {step.status}. "
                                     f"If it should, follow it with `$ {SHOW_STATUS}`."])
        elif not matches(step.shown, step.output):
            real = refreshed(step.shown, step.output)
            yield where + "\n".join(difflib.unified_diff(step.shown, real, "shown", "real", lineterm=""))


def check(text):
    steps = read_steps(text)
    run(steps)
    return list(faults(steps))


def rewritten(text):
    """The page with its real output, and the faults that this does not mend."""
    steps, lines = read_steps(text), text.split("\n")
    run(steps)
    for step in reversed(steps):
        if step.status is not None and not matches(step.shown, step.output):
            end = step.line + len(step.shown)
            step.shown = refreshed(step.shown, step.output)
            lines[step.line:end] = [(step.indent + line).rstrip() for line in step.shown]
    return "\n".join(lines), list(faults(steps))


class Pages(unittest.TestCase):
    def __init__(self, page=None):
        super().__init__("check_page")
        self.page = page

    def __str__(self):
        return f"commands ({self.page.relative_to(ROOT)})"

    def check_page(self):
        if found := check(self.page.read_text(encoding="utf-8")):
            self.fail("\n\n".join(["", *found]))


def load_tests(loader, tests, pattern):
    tests.addTests(Pages(page) for page in PAGES if "```" in page.read_text(encoding="utf-8"))
    return tests


def console(*lines):
    return "\n".join(["```console", *lines, "```", ""])


class Conventions(unittest.TestCase):
    def test_output_is_compared_whole_but_for_gaps(self):
        self.assertEqual(check(console("$ seq \\", "  5", "1", "...", "4", "5", "...")), [])
        for shown in (["1", "2"], ["2", "..."], ["...", "2"], ["...", "3", "...", "1", "..."], []):
            self.assertEqual(len(check(console("$ seq 3", *shown))), 1, shown)

    def test_a_failing_command_must_show_its_status(self):
        self.assertIn("exits with 1", check(console("$ false | cat"))[0])
        self.assertEqual(check(console("$ false", "$ echo $?", "1")), [])
        self.assertEqual(len(check(console("$ true", "$ echo $?", "1"))), 1)
        self.assertIn("shell stopped", check(console("$ exit 0"))[0])

    def test_a_named_proof_block_becomes_a_file(self):
        page = "```proof\n# a.proof\nit's $x\n```\n" + console("$ cat a.proof", "# a.proof", "it's $x")
        self.assertEqual(check(page), [])

    def test_only_a_covered_block_is_left_out(self):
        self.assertEqual(check("<!-- covered by scripts/test -->\n\n" + console("$ false")), [])
        self.assertRaises(ValueError, check, "<!-- covered by nothing -->\n" + console("$ false"))
        self.assertRaises(ValueError, check, "```sh\nfalse\n```\n")

    def test_rewriting_keeps_the_gaps(self):
        before = console("$ echo new", "old", "older", "$ seq 101 109", "0", "...", "105?", "...", "0")
        after = console("$ echo new", "new", "$ seq 101 109", "101", "...", "105", "...", "109")
        self.assertEqual(rewritten(before), (after, []))


def rewrite(pages):
    clean = True
    for page in pages:
        text, left = rewritten(page.read_text(encoding="utf-8"))
        page.write_text(text, encoding="utf-8")
        for fault in left:
            print(f"{page}, {fault}", file=sys.stderr)
            clean = False
    return 0 if clean else 1


if __name__ == "__main__":
    if sys.argv[1:2] == ["--rewrite"]:
        sys.exit(rewrite([Path(name) for name in sys.argv[2:]] or PAGES))
    unittest.main()
