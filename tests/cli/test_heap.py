"""Octal codes, published heap sequences and periods, and heaps far too large for a table."""

import itertools
import json
from pathlib import Path

from program import SANITIZED, ProgramTest, main

PUBLISHED = json.loads((Path(__file__).parent / "published_values.json").read_text())

# Code: (preperiod, period). From Tomek Czajka's tables (github.com/tczajka/octal-games), which
# credit Kenyon (0.156), Austin (0.165), Gangolli and Plambeck (0.16, 0.56, 0.127, 0.376) and
# Flammenkamp (0.354); 0.07 is from Aaron Siegel's CGSuite, and 0.137 from OEIS A002187.
PERIODS = {
    "0.4": (54, 34),
    "0.77": (71, 12),
    "4.3": (2, 2),
    "0.055": (259, 148),
    "0.45": (498, 20),
    "0.156": (3479, 349),
    "0.165": (5181, 1550),
    "0.16": (105351, 149459),
    "0.56": (326640, 144),
    "0.127": (46578, 4),
    "0.07": (53, 34),
    "0.137": (52, 34),
}
LONG_PERIODS = {"0.376": (2268248, 4), "0.354": (10061916, 1180)}

# OEIS A046695.
OFFICERS = """
0 0 1 2 0 1 2 3 1 2 3 4 0 3 4 2 1 3 2 1 0 2 1 4 5 1 4 5 1 2 0 1 2 3 1 2 3 4 2 3 4 2 3 4 2 1 0 2
8 4 5 3 4 5 6 2 5 1 2 3 1 2 3 4 2 3 4 2 3 4 2 3 0 2 3 4 5 3 4 5 6 4 5 6 2 3 1 2 3 4 2 3 4 2 3 4
2 3 0 2 3 4
"""
# OEIS A036685: all the known losing heaps of Grundy's game.
GRUNDY_LOSSES = """
0 1 2 4 7 10 20 23 26 50 53 270 273 276 282 285 288 316 334 337 340 346 359 362 365 386 389 392
566 630 633 636 639 673 676 682 685 923 926 929 932 1222
"""

KAYLES_SPELLINGS = [
    "state n\nmove a(k in 1..2, left in 0..n-k): part(left); part(n - k - left)",
    "state n\nmove a(i in 0..n-1, j in i..i+1) if j < n: part(n - 1 - j); part(i)",
    """state pins in 1..
move a(left in 0..pins, k in [2, 1]):
    right = pins - k - left
    require right >= 0
    if left: part(left)
    if right > 0: part(right)""",
    """state n
move end(k in 1..2): n -= k
move middle(k in 1..2, small in 1..(n-k)/2): part(n - k - small); part(small)""",
]
GRUNDY_SPELLINGS = [
    "state n\nmove a(k in 1..n-1) if 2*k != n: part(k); part(n - k)",
    "state n in 1..\nmove a(k in 1..n) if k > n - k: part(k); part(n - k)",
    "state n\nmove a(x in 1..n, y in x+1..n) if x + y == n: part(x); part(y)",
]


def numbers(text):
    return [int(word) for word in text.split()]


def kayles(heap):
    return PUBLISHED["kayles.values"]["values"][heap if heap < 84 else 72 + heap % 12]


class HeapTest(ProgramTest):
    def values(self, game, last, *options):
        table = self.json("table", game, f"n=0..{last}", "--value", "grundy", *options)
        return [value for _, value in table["cells"]]

    def period(self, *words):
        found = self.json("pattern", *words)
        self.assertEqual(found["status"], "proved")
        return found["preperiod"], found["period"]

    def test_a_code_shows_as_rules_that_play_the_same(self):
        rules = self.output("show", ".1370")
        self.assertIn('game "Octal game 0.137"', rules)
        self.assertEqual(self.values(self.write("a.game", rules), 60), self.values("0.137", 60))
        self.assertEqual(self.values("0.0", 3), [0, 0, 0, 0])

    def test_bad_codes_are_refused(self):
        self.refused("digits must be 0 to 7", "solve", "0.8", 3)
        self.refused("only 0 or 4", "solve", "2.3", 3)
        self.refused("only 0 or 4", "show", "40.3")
        self.refused("limit is 250", "show", "0." + "7" * 251)

    def test_published_sequences(self):
        squares = self.write("a.game", "state n\nmove take(k in 1..isqrt(n)): n -= k * k")
        for game, expected in [
            ("0.6", numbers(OFFICERS)),
            ("0.77", PUBLISHED["kayles.values"]["values"]),
            ("grundy", PUBLISHED["grundy.values"]["values"]),
            (squares, PUBLISHED["square.values"]["values"]),
        ]:
            self.assertEqual(self.values(game, len(expected) - 1, "--engine", "heap"), expected)
        losses = self.json("table", "grundy", "n=0..100000", "--only", "loss")["cells"]
        self.assertEqual([heap for heap, _ in losses], numbers(GRUNDY_LOSSES))

    def test_published_periods(self):
        for code, expected in (PERIODS if SANITIZED else PERIODS | LONG_PERIODS).items():
            self.assertEqual(self.period(code, "--value", "grundy"), expected, code)

    def test_outcomes_have_their_own_least_period(self):
        self.assertEqual(self.period("0.77"), (1, 1))
        self.assertEqual(self.period("0.137"), (35, 34))
        misere = self.write("a.game", "state n\nstuck wins\nmove take(k in [2, 5, 7]): n -= k")
        self.assertEqual(self.period(misere)[1], 22)

    def test_an_open_game_says_how_far_it_got(self):
        result = self.zermelo(
            "pattern", "0.6", "--value", "grundy", "--memory-limit", "2M", "--json", code=None
        )
        self.assertNotIn('"proved"', result.stdout)
        self.assertRegex(result.stdout + result.stderr, r"first \d+ heaps")
        message = self.refused("no period", "solve", "0.6", "1e18", "--time-limit", 0.2, code=3)
        self.assertRegex(message, r"first \d+ heaps")

    def test_a_rule_that_changes_far_out_gets_no_period(self):
        for guard in "n > 10**12", "n < 10**12", "n == 10**12":
            late = self.write("a.game", KAYLES_SPELLINGS[0] + f"\nmove b if {guard}: n -= 5")
            self.zermelo("solve", late, "1e18", "--engine", "heap", code=3)
            found = self.zermelo("pattern", late, "--value", "grundy", "--time-limit", 0.1, code=3)
            self.assertNotIn("period 12", found.stdout)

    def test_a_sum_of_huge_heaps_has_its_first_winning_moves(self):
        heaps = [10**18, 10**18 - 3, 27]
        total = kayles(heaps[0]) ^ kayles(heaps[1]) ^ kayles(heaps[2])
        expected = []
        for number, heap in enumerate(heaps, 1):
            for pins in 1, 2:
                # A winning move in the middle would come again in each period of the first 400.
                ends = itertools.chain(range(400), range(heap - 400, heap))
                for left in sorted({left for left in ends if 0 <= left <= heap - pins}):
                    if kayles(left) ^ kayles(heap - pins - left) == total ^ kayles(heap):
                        expected.append(f"{number}:knock({pins},{left})")
        words = " + ".join(map(str, heaps)).split()
        solution = self.json("solve", "kayles", *words, "--value", "grundy", "--moves", 25)
        self.assertEqual((solution["grundy"], solution["best"]), (total, expected[:25]))
        self.assertIn("period 12", solution["method"])

    def test_spelling_does_not_matter(self):
        for rules in KAYLES_SPELLINGS:
            game = self.write("a.game", rules)
            solution = self.json("solve", game, 10**18 + 2, "--value", "grundy")
            self.assertEqual(solution["grundy"], kayles(10**18 + 2), rules)
            self.assertEqual(len(solution["best"]), 10)
        expected = self.json("solve", "grundy", 20000, "--value", "grundy")["grundy"]
        for rules in GRUNDY_SPELLINGS:
            game = self.write("a.game", rules)
            solution = self.json("solve", game, 20000, "--value", "grundy")
            self.assertEqual(solution["grundy"], expected, rules)
            self.assertIn("rare values, vectorised", solution["method"])

    def test_a_huge_table_is_counted_by_its_period(self):
        counts = self.json("table", "0.77", "n=71..1e18", "--value", "grundy", "--count")["counts"]
        expected = {}
        for heap in range(71, 83):
            value = str(kayles(heap))
            expected[value] = expected.get(value, 0) + (10**18 - heap) // 12 + 1
        self.assertEqual(counts, expected)

    def test_long_subtraction_sets_have_periods(self):
        game = self.write("a.game", "param m\nstate n\nmove take(k in 1..m) if k % 3: n -= k")
        for heap in 10**18, 10**18 + 2:
            solution = self.json("solve", game, 5000, heap, "--engine", "heap")
            self.assertEqual(solution["best"][:2], ["take(1)", "take(4)"] if heap % 3 else [])


if __name__ == "__main__":
    main()
