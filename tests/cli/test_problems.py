"""The contest problems' own samples, and inputs on which accepted solutions were wrong."""

from program import ROOT, ProgramTest, main

PROBLEMS = ROOT / "tests" / "problems"

CAT_AND_MOUSE_BEYOND_A_DEPTH_CAP = (
    "[[3],[5,6,13,14],[8,9,10,11],[0,7,11,13,14],[5,8,9,12],[1,4,7,11,13],[1,12,14],"
    "[3,5,9,10,12,14],[2,4,9,16],[2,4,7,8,11,15],[2,7,13],[2,3,5,9,12],[4,6,7,11,13,15],"
    "[1,3,5,10,12,14],[1,3,6,7,13,15],[9,12,14,16],[8,15]]"
)


class Samples(ProgramTest):
    def check_samples(self, pattern, *options):
        samples = sorted(PROBLEMS.glob(f"*/{pattern}"))
        self.assertTrue(samples)
        for sample in samples:
            with self.subTest(sample=sample.relative_to(PROBLEMS)):
                output = self.output("judge", sample.parent.name, sample, *options)
                self.assertEqual(output.split(), sample.with_suffix(".ans").read_text().split())

    def test_default_choice(self):
        self.check_samples("[0-9]*.in")

    def test_plain_engine(self):
        self.check_samples("[0-9]*.in", "--engine", "plain")

    def test_large_samples(self):
        self.check_samples("large-*.in")


class BugReports(ProgramTest):
    def test_predict_the_winner(self):
        answers = {"[0,0,7,6,5,6,1]": "false", "[3,6,4,0,2]": "true", "[5,10,3,2,4]": "true"}
        for numbers, answer in answers.items():
            self.assertEqual(self.output("judge", "leetcode-486", stdin=numbers), answer + "\n")

    def test_stone_game_margins(self):
        self.assertEqual(self.json("solve", "leetcode-877", "3,9,1,2")["margin"], 7)
        self.assertEqual(self.json("solve", "leetcode-877", "4,7,4,4")["margin"], 3)

    def test_cat_and_mouse_is_no_draw(self):
        output = self.output("judge", "leetcode-913", stdin=CAT_AND_MOUSE_BEYOND_A_DEPTH_CAP)
        self.assertEqual(output, "2\n")


if __name__ == "__main__":
    main()
