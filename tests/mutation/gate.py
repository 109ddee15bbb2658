"""Runs mutants through `verify`, in a copy of proofs/, and tells what became of them."""
import json
import shutil
import subprocess
from dataclasses import dataclass
from enum import Enum

from mutants import catalogue_files, definitions_used

SAMPLES = 2
# A search that fails spends all its budget. So a mutant gets twice the first of these that its claim needs.
BUDGETS = [500_000 * 2**doublings for doublings in range(7)]
# A definition's mutant that passes every claim at the smallest sizes meets this many at a larger one.
CLAIMS_AT_LARGER_SIZE = 3
# The larger size is a claim's last default, but for these: they are cheap, and some slips show only later.
LARGER_SIZES = {"sh.depth-lower-bound": "3..12", "sh.depth-lower-bound.sharper": "3..12",
                "later.edge-units": "3..4", "later.rbm-dimension": "3..6"}


class Fate(Enum):
    REFUTED = "refuted"
    UNDEFINED = "refuted, as undefined"
    ERRATUM_PROVED = "an erratum was proved"
    UNDECIDED = "a witness failed, or undecided"
    PROOF_LOST = "no longer proved, but not refuted"
    ERROR = "a wrong type, shape or index"
    SURVIVED = "survived"
    MALFORMED = "does not load"  # Such as a name out of its scope. It is no mutant, and is not counted.


class BrokenGate(Exception):
    """What happened says nothing about a mutant."""


@dataclass(frozen=True)
class Trial:
    file: str
    claim: str
    flags: tuple[str, ...]


def expects_proof(claim):
    return "checked" not in claim.texts("expect")


def trials_of(claim):
    """Trials at the smallest sizes, and at a larger one. Most slips show at n = 2, so that comes first."""
    ranges = [text.split()[2] for text in claim.texts("param") if text.startswith("n in ")]
    if not ranges:
        return [Trial(claim.file, claim.name, ())], []
    defaults = [int(size) for size in ranges[0].strip("[]").split("..")]
    first, last = defaults[0], defaults[-1]
    small = [2, 1] if first == 1 < last else [first]
    larger = [LARGER_SIZES.get(claim.name, last)] if last > max(small) else []
    return tuple([Trial(claim.file, claim.name, ("--n", str(n))) for n in sizes]
                 for sizes in (small, larger))


def fate_of(result):
    if result["verdict"] == "refuted":
        return Fate.UNDEFINED if result["counterexample"].get("undefined") else Fate.REFUTED
    if result["verdict"] == "proved":
        return Fate.ERRATUM_PROVED
    if (result["verdict"], result["expected"]) == ("checked", "proved"):
        return Fate.PROOF_LOST
    return Fate.UNDECIDED


class Gate:
    def __init__(self, program, proofs, items, scratch):
        self.program = program
        self.proofs = proofs
        self.scratch = scratch
        self.files = [path.relative_to(proofs).as_posix() for path in catalogue_files(proofs)]
        self.budgets = {}
        claims = [item for item in items if item.is_claim]
        self.uses = {claim.name: definitions_used(claim.lines, items) for claim in claims}
        self.states = {claim.name: definitions_used(claim.stating_lines(), items) for claim in claims}
        # A guess at the cost, and not a timing, so that the counts are the same on any machine.
        self.claims = sorted(claims, key=lambda claim: (not expects_proof(claim), len(self.uses[claim.name])))
        self.original = self.copy("original")

    def copy(self, name, mutant=None):
        """The built-in prelude cannot be changed, so each file imports the copy's, which shadows it."""
        folder = self.scratch / name
        for file in self.files:
            is_mutated = mutant and mutant.item.file == file
            text = mutant.text() if is_mutated else (self.proofs / file).read_text(encoding="utf-8")
            if file != "prelude.proof":
                text = f'import "{"../" * file.count("/")}prelude.proof"\n{text}'
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text, encoding="utf-8")
        return folder

    def trials(self, mutant):
        item, uses = mutant.item, self.uses if mutant.is_hint else self.states
        if not item.is_claim:
            claims = [each for each in self.claims if item.name in uses[each.name]]
        else:
            # A weakened lemma is still true, but the proofs that rest on it may fail.
            users = [each for each in self.claims if item.name in each.lemmas()]
            claims = [item] if mutant.is_hint else [item, *users]
        small, larger = zip(*map(trials_of, claims)) if claims else ((), ())
        return sum(small, []) + sum(larger, [])[:CLAIMS_AT_LARGER_SIZE]

    def call(self, folder, *arguments):
        done = subprocess.run([self.program, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
        if done.returncode not in range(4):
            raise BrokenGate(f"{' '.join(arguments)} ended with status {done.returncode}\n{done.stderr}")
        return done

    def verify(self, folder, trial, budget):
        return self.call(folder, "verify", f"{trial.file}:{trial.claim}", *trial.flags, f"--budget={budget}",
                         "--samples", str(SAMPLES), "--jobs", "1", "--json", "-")

    def needed_budget(self, trial):
        """The first with which the unmutated claim passes."""
        for budget in BUDGETS:
            done = self.verify(self.original, trial, budget)
            if done.returncode == 0:
                return budget
        flags = " ".join(trial.flags)
        raise BrokenGate(f"{trial.claim} fails unmutated, with the flags '{flags}'\n{done.stderr}")

    def budget(self, trial):
        if trial not in self.budgets:
            self.budgets[trial] = 2 * self.needed_budget(trial)
        return self.budgets[trial]

    def judge(self, number, mutant):
        folder = self.copy(str(number), mutant)
        try:
            for trial in self.trials(mutant):
                done = self.verify(folder, trial, self.budget(trial))
                if done.returncode == 0:
                    continue
                if done.returncode == 2:
                    return Fate.MALFORMED if self.call(folder, "list", trial.file).returncode else Fate.ERROR
                fates = {fate_of(result) for result in json.loads(done.stdout)["results"] if not result["ok"]}
                return next(fate for fate in Fate if fate in fates)
            return Fate.SURVIVED
        finally:
            shutil.rmtree(folder)
