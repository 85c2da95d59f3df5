"""solve, list and show."""

import json

from program import ROOT, ProgramTest, main


class Solve(ProgramTest):
    def test_scoring_game(self):
        answer = self.json("solve", "stone-game-ii", 2, 7, 9, 4, 4, "--line")
        self.assertTrue(answer.pop("method"))
        line = ["take(1)", "take(2)", "take(2)"]
        self.assertEqual(
            answer,
            {"outcome": "loss", "margin": -6, "score": [10, 16], "best": ["take(1)"], "line": line},
        )

    def test_text(self):
        lines = self.output("solve", "stone-game-ii", "2,7,9,4,4", "--line").splitlines()
        self.assertEqual(
            lines[:4],
            [
                "outcome  loss for the player to move",
                "score    10 to 16, a margin of -6",
                "best     take(1)",
                "line     take(1) take(2) take(2)",
            ],
        )

    def test_lost_game_has_no_best_move(self):
        answer = self.json("solve", "king", 2, 2)
        self.assertEqual(list(answer), ["outcome", "best", "method"])
        self.assertEqual((answer["outcome"], answer["best"]), ("loss", []))

    def test_sum_with_grundy_value(self):
        answer = self.json("solve", "nim", 5, "+", 7, "--value", "grundy")
        self.assertEqual((answer["grundy"], answer["best"]), (2, ["2:take(2)"]))

    def test_number_of_best_moves(self):
        rules = self.write("any.game", "state n\nmove finish(k in 1..n): n = 0\n")
        for options, count in [((), 10), (("--moves", 0), 0), (("--moves=all",), 30)]:
            self.assertEqual(len(self.json("solve", rules, 30, *options)["best"]), count)
        answer = self.json("solve", rules, 100_001, "--moves", "all")
        self.assertEqual((len(answer["best"]), answer["truncated"]), (100_000, True))

    def test_after(self):
        answer = self.json("solve", "king", 3, 3, "--after", "left", "--after", "down")
        self.assertEqual(answer["outcome"], "loss")
        self.refused("left", "solve", "king", 0, 3, "--after", "left")
        self.refused("did you mean `left`?", "solve", "king", 3, 3, "--after", "lfet")

    def test_integers_past_doubles_stay_exact(self):
        answer = self.json("solve", "stone-game-ii", 2**53 + 1)
        self.assertEqual(answer["score"], [2**53 + 1, 0])

    def test_negative_number_is_no_option(self):
        self.assertEqual(self.json("solve", "stone-game-ii", -3, "--moves", 1)["margin"], -3)

    def test_score_needs_a_scoring_game(self):
        self.refused("scoring", "solve", "king", 1, 1, "--value", "score")

    def test_explanation_goes_to_standard_error(self):
        result = self.zermelo("solve", "king", 3, 4, "--json", "--explain")
        self.assertEqual(len(result.stdout.splitlines()), 1)
        self.assertTrue(result.stderr)

    def test_unproved_answer_says_so(self):
        rules = self.write("half.game", "state n\nmove take(k in 1..n/2): n -= k\n")
        for command, position in [("solve", "2^60-1"), ("table", "2^60-1..2^60")]:
            result = self.zermelo(command, rules, position, "--unproved", "--json")
            self.assertIn("unproved", result.stderr)
            self.assertIn("unproved", json.loads(result.stdout)["method"])

    def test_list_from_standard_input(self):
        answer = self.json("solve", "stone-game-ii", "piles=@-", stdin="2 7 9\r\n4;4")
        self.assertEqual(answer["score"], [10, 16])

    def test_standard_input_gives_one_value(self):
        self.refused("standard input", "solve", "king", "@-", "@-", stdin="1")


class Catalogue(ProgramTest):
    def test_list_ignores_files_with_the_same_names(self):
        self.write("king", "not rules")
        games = self.json("list")["games"]
        self.assertIn({"name": "king", "title": "King's walk"}, games)
        self.assertEqual(len(games), len(list(ROOT.glob("games/*.game"))))
        self.assertEqual(len(self.output("list").splitlines()), len(games))

    def test_a_file_that_hides_a_bundled_game_is_named(self):
        self.write("king", b"\x7fELF\0")
        self.refused("hides the bundled game", "solve", "king", 1, 1)

    def test_show(self):
        self.assertEqual(self.output("show", "king"), (ROOT / "games/king.game").read_text())
        self.refused("--json", "show", "king", "--json")
        self.refused("too many", "show", "king", "nim")


if __name__ == "__main__":
    main()
