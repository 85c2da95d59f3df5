"""Emitted programs compile without warnings, and print what `judge` prints.

$ZERMELO_CASES above 1 tries every problem and not just a few."""

import os
import shutil
import subprocess
import sys

from program import PATIENCE, ROOT, ProgramTest, main

WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Werror"]
EVERYTHING = float(os.environ.get("ZERMELO_CASES", 1)) > 1
PROBLEMS = ["codeforces-142D", "leetcode-913", "leetcode-2868", "leetcode-375", "luogu-P10506"]

SCORING = """
    game "Ends a comment */ ??/"
    # /* é \\
    param sorted bonus[] = [3, 1], int = len(bonus)
    state row[], 名 = 0
    TOP = sum(bonus[1:]) + int
    payoff TOP - 名
    move take(side in [0, 0, 1], how in [[1], [1, 2]]) if len(row) >= len(how):
        gain row[side * (len(row) - 1)]; give len(how); 名 += side
        row = row[len(how):] if side == 0 else row[:len(row) - len(how)]
        if row and row[0] % 3 == 0: again
    move pair(a in [[1, 2], [3]], b in [[4]]) if len(row) == 1: gain a[0] + b[0]; row = []
    judge:
        print TOP, [], "", "*/é\\"%s"
        while true:
            read n in 1..9, word[1..9] in 'a'..'z' until 0 "end"
            read row[n] in 0..99
            print f"{word}:", score(), score(turn=1), margin(bonus=[n, 2]), best("take"), TOP
            print best("pair", row=[n]), len(best("pair", row=[n])[0]), draws()
        read bonus[1..9] in 0..9
        read grid[1..9][0..9] in 0..9
        bonus += [7]
        print TOP, margin(), grid, len(grid)
        bonus = [0]
        print TOP, margin()
        for bonus in [[8]]: pass
        print TOP, margin()
"""
SCORING_INPUT = '4 abc\n3 9 1 2\n6 "zz"\n[5,3,6,0,7,4]\n0 end\n9 4 2\n[[1,2],[],[3]]\n'

SUMS = """
    param loops
    state n
    stuck {stuck}
    move knock(pins in 1..2, left in 0..n-pins) if n != 9: part(left); part(n - pins - left)
    move spin if n == 9 and loops: n = 9
    move fall if n == 9: n = 1
    judge:
        while more():
            read loops in 0..1, rows[1..5] in 0..12
            print wins(n=each rows), draws(n=each rows), loses(n=rows[0])
            print best("knock", n=each rows)
"""
SUMS_INPUT = "0 5 7\n0 1 1 4\n0 9 2 3\n1 9\n1 9 1 2\n1 10 3\n0 0\n"


class EmitTest(ProgramTest):
    def build(self, game):
        self.zermelo("emit", game, "-o", "program.c", "--no-check")
        source = self.folder / "program.c"
        self.assertLess(source.stat().st_size, 64 << 10)
        self.run_tool(["cc", "-std=c99", *WARNINGS, "-Wconversion", source, "-o", "program"])
        if shutil.which("c++"):
            self.run_tool(["c++", "-std=c++11", *WARNINGS, "-fsyntax-only", "-x", "c++", source])
        if shutil.which("clang"):  # only it minds an unused inline function
            self.run_tool(["clang", "-std=c99", *WARNINGS, "-fsyntax-only", source])
        return source.read_text()

    def run_tool(self, command, stdin="", code=0):
        result = subprocess.run(
            command, input=stdin.encode(), capture_output=True, cwd=self.folder, timeout=PATIENCE
        )
        self.assertEqual(result.returncode, code, result.stderr.decode())
        return result.stdout.decode()

    def assert_agrees(self, game, stdin):
        expected = self.output("judge", game, stdin=stdin)
        self.assertEqual(self.run_tool(["./program"], stdin), expected)

    def test_problems_pass_their_samples(self):
        folder = ROOT / "tests" / "problems"
        names = (
            [path.name for path in folder.iterdir() if path.is_dir()] if EVERYTHING else PROBLEMS
        )
        for name in names:
            with self.subTest(name):
                self.build(name)
                for sample in sorted((folder / name).glob("[0-9]*.in")):
                    got = self.run_tool(["./program"], sample.read_text())
                    self.assertEqual(got.split(), sample.with_suffix(".ans").read_text().split())

    def test_scores_params_and_text(self):
        game = self.write("scoring.game", SCORING)
        self.build(game)
        self.assert_agrees(game, SCORING_INPUT)

    def test_sums_with_and_without_cycles(self):
        for stuck in ("loses", "wins"):
            game = self.write("sums.game", SUMS.format(stuck=stuck))
            self.build(game)
            self.assert_agrees(game, SUMS_INPUT)

    def test_proved_formulas_answer_huge_positions(self):
        self.assertIn("Proof: ", self.build("hdu-1846"))
        self.assertEqual(
            self.run_tool(["./program"], f"2 {10**18} 9 {10**18} 8"), "second\nfirst\n"
        )
        self.assertIn("Proof: ", self.build("nim"))
        self.assert_agrees("nim", "3 5 7 9\n2 1000000 1000000\n4 9 9 12 999999\n0\n")

    def test_few_losses_are_solved_in_advance(self):
        rules = """
            state n
            move split(k in 1..(n-1)/2): part(k); part(n - k)
            judge:
                while more():
                    read n in 3..2 * 10**4
                    print loses()
        """
        game = self.write("split.game", rules)
        self.assertIn("solved in advance", self.build(game))
        self.assert_agrees(game, " ".join(map(str, range(3, 20001))))
        self.run_tool(["./program"], "20001", code=2)
        for change in ("n *= 10**6; print loses()", "print grundy()", "print loses(n=each [n, 4])"):
            game = self.write("split.game", rules.replace("print loses()", change))
            self.assertNotIn("solved in advance", self.output("emit", game, "--no-check"))

    def test_overflow_is_an_error(self):
        rules = "state n\nmove go: n -= 1; gain 2**62; again\n"
        rules += "judge:\n read n in 0..9\n print margin()\n"
        self.build(self.write("big.game", rules))
        self.assertEqual(self.run_tool(["./program"], "1"), f"{2**62}\n")
        self.assertEqual(self.run_tool(["./program"], "2", code=2), "")

    def test_a_computed_domain_decides_what_a_quote_means(self):
        rules = """
            state n
            move go: n -= 1
            MARKS = "'" + "[a"
            LOW = ' '
            judge:
                read word[1..9] in MARKS, rows[2][1..9] in LOW..'z', plain[1..9] in "a" + "b"
                print len(word), [len(row) for row in rows], plain
        """
        game = self.write("quotes.game", rules)
        self.build(game)
        self.assertEqual(self.run_tool(["./program"], "'a' [a \"b\" 'ab'"), "3 2 3 ab\n")
        self.assert_agrees(game, "'a' [a \"b\" 'ab'")

    def test_a_long_list_stops_at_the_element_that_decides(self):
        elements = "n + 1, " * 70
        rules = f"state n\nmove go: n -= 1\njudge:\n read n\n print any([{elements} 1 / n])\n"
        self.build(self.write("lazy.game", rules))
        self.assertEqual(self.run_tool(["./program"], "0"), "1\n")

    def assert_prints(self, rules, expected):
        source = self.build(self.write("short.game", rules))
        self.assertEqual(self.run_tool(["./program"]), expected)
        return source

    def test_a_cycle_is_a_draw_beside_grundy_values(self):
        rules = """
            state n
            move down if n < 5: n -= 1
            move spin if n >= 5: n = 11 - n
            judge:
                print grundy(n=3), draws(n=5), loses(n=5)
        """
        self.assert_prints(rules, "1 1 0\n")

    def test_a_formula_gives_best_moves_that_split(self):
        rules = """
            state n
            move cut(k in 1..n-1): part(k); part(n - k)
            judge:
                print best("cut", n=6), wins(n=10**18)
        """
        self.assertIn("Proof: ", self.assert_prints(rules, "1 2 3 4 5 1\n"))

    def test_play_crosses_the_bounds_of_dense_keys(self):
        rules = """
            state x in .., y in .., left
            move step(d in [-3, 2]): x, y = y + d, x - d; left -= 1; gain (x * 7 + y) % 5
            judge:
                for start in [0, 255, 2**40]: print margin(x=start, y=start, left=12)
        """
        game = self.write("bounds.game", rules)
        self.build(game)
        self.assert_agrees(game, "")

    def test_a_long_program_is_squeezed_and_then_loses_its_names(self):
        rules = """
            state n
            T = {table}
            move go(k in 1..2): gain - -T[n] % 7 + ' '; n -= k
            judge:
                read n in 0..99, word[1..9] in "a'#"
                print margin(), "/* a  b */", word, '"'
        """
        for length, keeps_names in ((2500, True), (4000, False)):
            game = self.write(
                "long.game", rules.format(table=list(range(10**6, 10**6 + length)))
            )
            source = self.build(game)
            self.assertIn("int main(void){", source)
            self.assertEqual("memo_get" in source, keeps_names)
            self.assert_agrees(game, "50 '#a")

    def assert_both_agree(self, game, stdin):
        self.build(game)
        self.assert_agrees(game, stdin)
        self.zermelo("emit", game, "-o", "program.py", "--no-check")
        expected = self.output("judge", game, stdin=stdin)
        self.assertEqual(self.run_tool([sys.executable, "program.py"], stdin), expected)

    def test_the_kings_walk_is_short_and_passes_check(self):
        for name, most in (("king.c", 20), ("king.py", 8)):
            said = self.zermelo("emit", "king", "-o", name).stderr
            self.assertIn("agrees with the solver on", said)
            self.assertRegex(said, r"takes at most \d\.\d\d s and \d+ MiB")
            self.assertNotIn("warning", said)
            self.assertLessEqual(len((self.folder / name).read_text().splitlines()), most)
            self.zermelo("check", "king", name, "--tests", 20)

    def test_stone_game_ii_as_a_class_passes_check(self):
        for name in ("solution.cpp", "solution.py"):
            self.zermelo("emit", "stone-game-ii", "--class=stoneGameII", "-o", name, "--no-check")
            self.assertLess(len((self.folder / name).read_text().splitlines()), 250)
            report = self.json("check", "stone-game-ii", name, "--tests", 20, "--run-limit", 20)
            self.assertEqual((report["verdict"], report["entry"]), ("agrees", "stoneGameII"))

    def test_a_class_takes_words_and_the_arguments_of_one_case(self):
        for game in ("leetcode-2868", "cses-1730"):
            made = self.json("emit", game, "--class", "solve", "--language", "python")
            self.assertGreater(made["check"]["agreed"], 10)
        self.refused("more than once", "emit", "codeforces-1866I", "--class", "solve")
        self.refused("cannot be named", "emit", "king", "--class", "int")

    def test_the_limits_choose_the_method(self):
        rules = self.output("show", "stone-game-ii")
        self.assertEqual(self.json("emit", "stone-game-ii", "--no-check")["method"], "table")
        self.assertLess(self.build("stone-game-ii").count("\n"), 150)
        self.run_tool(["./program"], "1 " * 101, code=2)
        game = self.write("wide.game", rules.replace("piles[1..100]", "piles[1..10000]"))
        kernel = (ROOT / "src" / "engine" / "planar" / "slots.c").read_text()
        self.assertIn(kernel[kernel.index("struct Layer {") :], self.build(game))
        self.assert_agrees(game, str([i * i % 9973 + 1 for i in range(3000)]))

    def test_a_slow_program_draws_a_warning(self):
        rules = "state n\nmove go(k in 1..n): n -= k; gain k * k % 7\n"
        rules += "judge:\n read n in 1..50000\n print score()\n"
        result = self.zermelo("emit", self.write("slow.game", rules), "--language", "python")
        self.assertIn("warning: it would not pass in 2 s", result.stderr)
        self.assertIn("def work_out(n):", result.stdout)

    def test_a_missing_compiler_is_said(self):
        made = self.json("emit", "king", env={"CC": "no-such-compiler"})
        self.assertIn("could not be tried", made["check"]["warning"])

    def test_a_checked_formula_needs_leave_and_says_so_first(self):
        made = self.json("emit", "atcoder-arc137_c", "--unproved", "--no-check")
        self.assertTrue(made["unproved"])
        self.assertTrue(made["source"].startswith("// UNPROVED"))

    def test_names_and_text_stay_inert(self):
        rules = """
            game "coding: rot13 */ ??/ \\\\"
            param int, printf[]
            state lambda, None = 1
            EOF = int + 1
            def exit(class, errno): return class + errno
            def len_(main): return len(main)
            move def(self in 1..2, größe in 0..0) if self <= lambda:
                stdin = exit(self, EOF) + len_(printf) + größe
                gain stdin; lambda -= self
            judge:
                read int in 0..9, lambda in 0..9, printf[2] in 0..9
                for range in 1..2: print margin(), "*/ %s ??/ #", f"{range}\\"'\\\\é"
        """
        self.assert_both_agree(self.write("names.game", rules), "3 7 1 2")

    def test_division_rounds_down_and_long_games_need_no_stack(self):
        rules = """
            state a[]
            move go if a[0] > 0: a[0] -= 1; gain (a[0] - 7) / 3 % -5
            judge:
                read n in 0..10**5, d in -9..9
                print margin(a=[n]), -n / d, n % d, n < d, (n > 1) + (d < 0), [n and d, not n]
        """
        self.assert_both_agree(self.write("long.game", rules), "20000 -7")

    def test_refusals_leave_no_file(self):
        self.write("plain.game", "state n\nmove go: n -= 1\n")
        self.refused("no judge block", "emit", "plain.game", "-o", "out.c")
        table = list(range(10**6, 10**6 + 9000))
        self.write(
            "long.game",
            f"state n\nmove go(k in {table}): gain k; n -= k\njudge:\n print margin(n=1)\n",
        )
        self.refused("64 KiB", "emit", "long.game", "-o", "out.c", code=3)
        self.assertFalse((self.folder / "out.c").exists())


if __name__ == "__main__":
    main()
