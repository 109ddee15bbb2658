"""The verdicts of the files in tests/data/language, whose claims are named after what they must get."""
import re

from support import DATA, ProgramTest

ALLOWED = {
    "proved": {"proved"},
    "checked": {"checked"},
    "refuted": {"refuted"},
    "undecided": {"undecided"},
    "holds": {"proved", "checked"},
    "true": {"proved", "checked", "undecided"},
    "false": {"refuted", "checked", "undecided"},
}


class LanguageTest(ProgramTest):
    def test_every_claim_gets_its_verdict_and_rechecks(self):
        files = sorted((DATA / "language").glob("*.proof"))
        self.assertGreaterEqual(len(files), 3)
        for file in files:
            certificate = self.run_json("verify", file, code=None)
            results = certificate["results"]
            claims = re.findall(r"(?m)^claim (\S+)", file.read_text())
            self.assertEqual({result["claim"] for result in results}, set(claims))
            for result in results:
                with self.subTest(file=file.name, claim=result["claim"]):
                    allowed = ALLOWED[result["claim"].split(".")[0]]
                    self.assertIn(result["verdict"], allowed, result.get("reason"))
            with self.subTest(file=file.name, step="recheck"):
                again = self.run_json("recheck", self.write("certificate.json", certificate), code=None)
                self.assertEqual(again["results"], results)

    def test_no_false_claim_is_proved_when_no_sample_refutes_it_first(self):
        for file in sorted((DATA / "language").glob("*.proof")):
            for prefix in set(re.findall(r"(?m)^claim (false|refuted)\.", file.read_text())):
                certificate = self.run_json("verify", f"{file}:{prefix}.*", "--proof-only", code=None)
                for result in certificate["results"]:
                    with self.subTest(file=file.name, claim=result["claim"]):
                        self.assertNotEqual(result["verdict"], "proved")
