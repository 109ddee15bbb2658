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
# The lines that make up what a claim says.
STATING = {"param", "for", "forall", "assume", "exists", "show"}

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

    def feeding(self, keywords):
        """The lines that start with one of `keywords`, and the `let` lines that those need."""
        lines, needed = [], set()
        for line in reversed(self.lines):
            if line[0][0] in keywords or (line[0][0] == "let" and line[1][0] in needed):
                lines.append(line)
                needed |= words_of([line])
        return lines

    def hint_lines(self):
        """The `use` lines, and the `let` lines that feed nothing else."""
        stated = self.feeding(STATING)
        return [line for line in self.feeding({"use"}) if line not in stated]

    def lemmas(self):
        return {text.partition("(")[0].strip() for text in self.texts("use")}

    def stating_lines(self):
        hints = self.hint_lines()
        return [line for line in self.lines if line not in hints]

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
    is_hint: bool  # It changes how a claim is proved, and not what it says.

    def text(self):
        original = self.token.string
        return original[:self.token.start()] + self.replacement + original[self.token.end():]


def expression_places(line):
    """Where a line has expressions: not its keyword, a lemma's ID, or a name that it binds with `=`."""
    words = [token[0] for token in line]
    opening = {"def": "=", "use": "("}.get(words[0], words[0])
    return [at for at in range(words.index(opening) + 1, len(words)) if words[at + 1:at + 2] != ["="]]


def words_of(lines):
    return {line[at][0] for line in lines for at in expression_places(line)}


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


def catalogue_files(folder):
    return sorted(set(folder.rglob("*.proof")) - set(folder.glob("earlier/**/*.proof")))


def read_items(folder):
    items = []
    for path in catalogue_files(folder):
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


def definitions_used(lines, items):
    """The names of those that `lines` use, directly or not."""
    definitions = {item.name: item for item in items if not item.is_claim}
    used, pending = set(), [lines]
    while pending:
        found = (words_of(pending.pop()) & definitions.keys()) - used
        used |= found
        pending += [definitions[name].lines for name in found]
    return used


def hint_definitions(items):
    """The names of those that feed hints and nothing else."""
    claims = [item for item in items if item.is_claim]
    hints = [line for claim in claims for line in claim.hint_lines()]
    stated = [line for claim in claims for line in claim.stating_lines()]
    return definitions_used(hints, items) - definitions_used(stated, items)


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


def mutants_of(item, is_hint):
    """Of a definition's body, or of a claim's `show`, `let` and `use` lines."""
    if item.name in ARBITRARY_DEFINITIONS:
        return []
    changes, names = [], item.words()
    for line in item.lines:
        words = [token[0] for token in line]
        if words[0] in ("def", "let", "show", "use"):
            changes += [(line, at, new) for at in expression_places(line)
                        for new in replacements(words, at, names)]
    keys = {reach: [key_of(item, *change, reach) for change in changes] for reach in (4, 8, 16, 1000)}
    mutants, hints = [], item.hint_lines()
    for index, (line, at, new) in enumerate(changes):
        key = next(each[index] for each in keys.values() if each.count(each[index]) == 1)
        mutants.append(Mutant(item, key, line[at], new, is_hint or line in hints))
    return mutants


def all_mutants(items):
    hints = hint_definitions(items)
    return [mutant for item in items for mutant in mutants_of(item, item.name in hints)]
