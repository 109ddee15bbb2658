"""`use` lines, built-in imports and functions of several arguments, as far as they are read and resolved."""
import hashlib
import re

from support import ProgramTest

LEMMA = """claim lemma "A lemma" {
  param m in 1..2
  forall a, b: positive
  for i in 1..m
  show half(a + b) > 0
}
def half(x) = x / 2
"""


def claim(name, *lines):
    return f'claim {name} "t" {{\n' + "".join(f"  {line}\n" for line in lines) + "  show 1 < 2\n}\n"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


class UseTest(ProgramTest):
    def lemmas_of(self, name, file):
        return [(lemma["file"], lemma["id"]) for lemma in self.run_json("show", name, file)["lemmas"]]

    def test_a_mistake_has_a_place_and_a_cause(self):
        for line, message in {
            "use lema(a = 1)": "2:7: there is no claim 'lema' in this file or its imports; did you mean",
            "use lemma(a = 1, m = 1)": "2:7: 'lemma' needs a value for its variable 'b'",
            "use lemma(a = 1, b = 1)": "2:7: 'lemma' needs a value for its parameter 'm'",
            "use lemma(i = 1)": "2:13: 'lemma' has no 'forall' variable or parameter 'i'; it has a, b, m",
            "use lemma(a = 1, a = 2)": "2:20: 'a' is given twice",
            "use lemma(a, b)": "2:14: expected '=' (each argument is written name = value)",
            "use lemma": "2:12: expected '('",
            "use (a = 1)": "2:7: expected the ID of a claim",
            "use lemma(a = x, b = 1, m = 1) for y in 1..2": "2:17: unknown name 'x'",
            "use witnessed()": "2:7: 'witnessed' has an 'exists' line",
            "use user()": "2:7: lemmas form a cycle: user uses user",
            "use back()": "lemmas form a cycle: user uses back uses user",
        }.items():
            with self.subTest(line):
                text = claim("user", line) + LEMMA + claim("witnessed", "exists x by 1")
                self.write("a.proof", text + claim("back", "use user()"))
                self.assert_refused("list", "a.proof", saying=message)

    def test_lemmas_come_from_anywhere_in_the_file_or_its_imports(self):
        self.write("b.proof", LEMMA)
        self.write("a.proof", 'import "b.proof"\n'
                   + claim("user", "use step-2.x()",
                           "use lemma(m = 1, a = i, b = j) for i in 1..2 for j in 1..i if j < 2")
                   + claim("step-2.x", "use lemma(a = 1, b = 2, m = 2) if 1 < 2"))
        self.assertEqual(self.lemmas_of("user", "a.proof"), [("b.proof", "lemma"), ("a.proof", "step-2.x")])
        shown = self.run_program("show", "user", "a.proof").stdout
        self.assertEqual(re.findall(r"(?m)^(?:claim|def) (\S+)", shown),
                         ["half(x)", "lemma", "step-2.x", "user"])
        self.run_program("verify", "a.proof")
        self.write("c.proof", claim("stranger", "use lemma(a = 1, b = 1, m = 1)"))
        self.assert_refused("list", "b.proof", "c.proof", saying="there is no claim 'lemma'")

    def test_chains_of_lemmas_have_a_limit_in_either_order(self):
        def chain(length, step):
            claims = [claim("c0")] + [claim(f"c{i}", f"use c{i - 1}()") for i in range(1, length)]
            return self.write("a.proof", "".join(claims[::step]))
        for step in (1, -1):
            self.assertEqual(len(self.lemmas_of("c999", chain(1000, step))), 999)
            self.assert_refused("list", chain(1001, step), saying="lemmas nest beyond the limit of 1000")

    def test_use_is_not_reserved(self):
        self.write("a.proof", 'def use(x) = x\nclaim use "t" {\n  show use(1) == 1\n}\n'
                   + claim("other", "let use = 2", "use use()", "show use == 2"))
        self.run_program("verify", "a.proof")

    def test_a_fingerprint_covers_lemmas_and_their_definitions(self):
        user = claim("user", "param m in [1]", "use lemma(a = 1, b = 1)")
        listed = self.run_json("list", self.write("a.proof", LEMMA + user))["claims"]
        statement, definition = LEMMA.rstrip().rsplit("\n", 1)
        lemma = sha256(sha256(statement) + sha256(definition))
        self.assertEqual({each["id"]: each["fingerprint"] for each in listed},
                         {"lemma": lemma, "user": sha256(sha256(sha256(user.rstrip())) + lemma)})

    def test_built_in_files_can_be_imported_and_rechecked(self):
        self.write("deep/a.proof", 'import "builtin:le-roux-bengio/../common.proof"\n'
                   + claim("mine", "show distance([0, 1], [1, 1]) == 1"))
        certificate = self.run_json("verify", "deep/a.proof")
        self.assertIn("builtin:common.proof", certificate["sources"])
        self.run_program("recheck", self.write("c.json", certificate))
        certificate["sources"]["builtin:common.proof"] += "\n"
        done = self.run_program("recheck", self.write("c.json", certificate), code=3)
        self.assertIn("builtin:common.proof has text that no release had", done.stdout)
        self.assert_refused("list", self.write("b.proof", 'import "builtin:comon.proof"'),
                            saying="did you mean 'builtin:common.proof'?")

    def test_a_users_names_hide_built_in_ones_in_any_order_of_imports(self):
        self.write("mine.proof", "def one_hot(a, b) = 7\n" + claim("sh.example"))
        imports = ['import "mine.proof"\n', 'import "builtin:sutskever-hinton/sharing.proof"\n']
        for step in (1, -1):
            self.write("a.proof", "".join(imports[::step]) + "def distance(x) = x\n" + claim(
                "user", "use sh.example()", "show one_hot(2, 1) == distance(7)",
                "show point_mass([1]) == [0, 1]"))
            self.run_program("verify", "a.proof")
            self.assertEqual(self.lemmas_of("user", "a.proof"), [("mine.proof", "sh.example")])
        self.write("a.proof", imports[1] + claim("user", "use sh.example()"))
        self.assertEqual(self.lemmas_of("user", "a.proof"),
                         [("builtin:sutskever-hinton/sharing.proof", "sh.example")])


class SeveralArgumentsTest(ProgramTest):
    def test_arguments_keep_their_order_and_scope(self):
        self.run_program("verify", self.write("a.proof", "def apply(f) = f(5, 3)\n" + claim(
            "c", "forall x: real", "let f = (a, b) -> a - b + x", "show apply(f) == 2 + x",
            "let g = (x, y, z) -> (u, y) -> [x, y, z, u]", "show g(1, 2, 3)(4, 5) == [1, 5, 3, 4]")))

    def test_mistakes(self):
        for line, message in {
            "let f = (x, x) -> 1": "2:15: 'x' is defined twice",
            "let x = (y, z)": "expected '->' after these names (a list is written in [ ])",
            "show ((x, y) -> x)(1) == 1": "'(x, y) -> ...' takes 2 arguments, not 1",
            "show limit((x, y) -> x, inf) == 1": "takes 2 arguments, not 1",
        }.items():
            with self.subTest(line):
                self.assert_refused("verify", self.write("a.proof", claim("c", line)), saying=message)
