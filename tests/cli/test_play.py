"""play, driven through standard input."""

from program import ProgramTest, main


class Play(ProgramTest):
    def play(self, entries, *words):
        return self.output("play", *words, stdin="".join(f"{entry}\n" for entry in entries))

    def assert_in_order(self, text, *pieces):
        for piece in pieces:
            self.assertIn(piece, text)
            text = text.split(piece, 1)[1]

    def test_win_by_name_and_number(self):
        text = self.play(["left", "1"], "king", 3, 0)
        self.assert_in_order(
            text, "x=3 y=0", "[1] left", "Zermelo plays left", "x=1 y=0", "you win"
        )

    def test_opponent_wins_at_once(self):
        rules = self.write("t.game", "state n\nmove slow: n -= 1\nmove fast if n == 5: n = 0\n")
        text = self.play([], rules, 5, "--second", "--engine", "plain")
        self.assert_in_order(text, "Zermelo plays fast", "you lose")

    def test_wrong_entries_get_another_try(self):
        text = self.play(["take(9)", "tkae(1)", "7", "take", "", "take 3\r"], "nim", 3)
        self.assert_in_order(
            text, "take(9)", "did you mean `take`?", "from 1 to 3", "take(k)", "Enter", "you win"
        )

    def test_hint_undo_and_quit(self):
        text = self.play(["undo", "1", "undo", "hint", "quit", "1"], "nim", 2, "+", 5)
        self.assert_in_order(text, "no move of yours", "You play 1:take(1)", "heap=2 + heap=5")
        self.assert_in_order(text, "Hint: 2:take(3)", "win for you")
        self.assertEqual(text.count("You play"), 1)

    def test_totals_and_params(self):
        text = self.play(["take(1)", "take(2)"], "stone-game-ii", "2,7,9,4,4")
        self.assert_in_order(
            text, "piles=[2,7,9,4,4]", "you 2, Zermelo 16", "you 10, Zermelo 16", "you lose"
        )

    def test_end_rule_and_draw(self):
        text = self.play(["mark(8)"], "tic-tac-toe", "board=XOXXOOOX.")
        self.assertIn("it is a draw", text)
        self.assertIn("you lose", self.play([], "tic-tac-toe", "board=XXXOO....", "turn=1"))

    def test_many_moves_are_ranges(self):
        text = self.play(["25"], "wythoff", 20, 7)
        self.assert_in_order(text, "[1..20] first(1..20)", "[21..27] second(1..7)", "second(5)")

    def test_huge_heap(self):
        text = self.play([], "wythoff", "10^18", 3)
        self.assert_in_order(text, f"first(1..{10**18})", "second(1..3)", "both(1..3)")

    def test_rare_moves_among_too_many(self):
        rules = self.write("t.game", "state n\nmove take(k in 1..n) if k == n or k == 1: n -= k\n")
        text = self.play(["take(10^18)"], rules, "10^18")
        self.assert_in_order(text, "[1] take(1)", "there may be more", "you win")


if __name__ == "__main__":
    main()
