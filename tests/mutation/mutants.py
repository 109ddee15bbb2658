"""Reads the files of proofs/, and makes their mutants: each is one file with one token changed."""
import re
from dataclasses import dataclass, field

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|#.*|\n|\d+(?:\.\d+)?|\w+|->|\.\.|[=!<>]=|\S')
CLAIM_ID = re.compile(r"claim (\S+)")

# `and` to `or` and `all` to `any` are left out: they weaken a statement, so they could never fail.
REPLACEMENTS = {
    "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"], "^": ["*"],
    "==": ["!="], "!=": ["=="], "<": [">"], ">": ["<"], "<=": [">="], ">=": ["<="],
    "exp": ["log"], "log": ["exp"], "sum": ["prod"], "prod": ["sum"], "min": ["max"], "max": ["min"],
    "inf": ["-inf"],
}
# Names that are easily taken for each other. They are swapped where a claim or a definition has both.
LOOKALIKES = [("i", "j"), ("n", "m"), ("u", "v"), ("v", "h"), ("x", "y"), ("x", "x0"), ("x0", "x1"),
              ("p", "p0"), ("p", "q"), ("p0", "p1"), ("b", "c")]
KEYWORDS = {"=", "show", "in", "if", "else", "and", "or", "not"}

# These only pick a point at which to take a rank. Nearly any other would do, and they state nothing.
ARBITRARY_DEFINITIONS = {"generic", "generic_matrix"}


@dataclass
class Item:
    """A claim or a definition. `lines` are its logical lines, as lists of tokens."""
    name: str
    file: str
    is_claim: bool
    lines: list[list[re.Match]] = field(default_factory=list)

    def words(self):
        return {token[0] for line in self.lines for token in line}

    def texts(self, keyword):
        """What follows `keyword`, for each line that starts with it."""
        return [line[0].string[line[1].start():line[-1].end()]
                for line in self.lines if line[0][0] == keyword]


@dataclass
class Mutant:
    item: Item
    key: str  # Names it by its item and the text around the change, and so not by a line number.
    token: re.Match
    replacement: str

    def text(self):
        original = self.token.string
        return original[:self.token.start()] + self.replacement + original[self.token.end():]


def logical_lines(text):
    line, depth = [], 0
    for token in TOKEN.finditer(text + "\n"):
        if token[0] == "\n":
            if line and depth == 0:
                yield line
                line = []
        elif not token[0].startswith("#"):
            depth += (token[0] in ("(", "[")) - (token[0] in (")", "]"))
            line.append(token)


def read_items(folder):
    items = []
    for path in sorted(folder.rglob("*.proof")):
        file = path.relative_to(folder).as_posix()
        for line in logical_lines(path.read_text(encoding="utf-8")):
            first = line[0]
            if first[0] == "def":
                items.append(Item(line[1][0], file, False, [line]))
            elif first[0] == "claim":
                items.append(Item(CLAIM_ID.match(first.string, first.start())[1], file, True))
            elif first[0] not in ("import", "}"):
                items[-1].lines.append(line)
    return items


def definitions_used(item, definitions):
    """The names of those that `item` uses, directly or not."""
    used, pending = set(), [item]
    while pending:
        found = (pending.pop().words() & definitions.keys()) - used
        used |= found
        pending += [definitions[name] for name in found]
    return used


def replacements(words, at, names):
    before, word, after = words[at - 1], words[at], words[at + 1:at + 2]
    if word.isdigit():
        return [str(int(word) + 1), str(int(word) - 1) if int(word) > 0 else "(-1)"]
    if word[0].isdigit():
        return [f"({word} + 1)"]
    if word == "-" and (before in KEYWORDS or not re.match(r"[\w)\]]", before)):
        return [""]
    if before == "for" or after == ["->"] or (before, word) == ("-", "inf"):
        return []
    partners = [pair[1 - pair.index(word)] for pair in LOOKALIKES if word in pair]
    return REPLACEMENTS.get(word, []) + [name for name in partners if name in names]


def key_of(item, line, at, replacement, reach):
    text, token = line[at].string, line[at]
    left = text[line[max(at - reach, 0)].start():token.start()]
    right = text[token.end():line[min(at + reach, len(line) - 1)].end()]
    return " ".join(f"{item.name}: {left}{{{token[0]} => {replacement}}}{right}".split())


def mutants_of(item):
    """Of a definition's body, or of a claim's `show` lines and the `let` lines that name their parts."""
    if item.name in ARBITRARY_DEFINITIONS:
        return []
    changes, names = [], item.words()
    for line in item.lines:
        words = [token[0] for token in line]
        if words[0] in ("def", "let", "show"):
            start = 1 if words[0] == "show" else words.index("=") + 1
            changes += [(line, at, new) for at in range(start, len(line))
                        for new in replacements(words, at, names)]
    keys = {reach: [key_of(item, *change, reach) for change in changes] for reach in (4, 8, 16, 1000)}
    mutants = []
    for index, (line, at, new) in enumerate(changes):
        key = next(each[index] for each in keys.values() if each.count(each[index]) == 1)
        mutants.append(Mutant(item, key, line[at], new))
    return mutants
