"""The commands judge, check and tests, with the solutions in examples/."""

import fcntl
import os
import signal
import subprocess
import time

from program import PATIENCE, ROOT, ProgramTest, main

EXAMPLES = ROOT / "examples"
RULES = """
    state n
    move take(k in 1..2): n -= k
    judge:
        read n in 1..6
        print "YES" if wins() else "NO"
"""
RIGHT = "read n; [ $((n % 3)) = 0 ] && echo NO || echo YES"


class ContestTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("small.game", RULES)

    def script(self, name, text):
        self.write(name, f"#!/bin/sh\n{text}\n").chmod(0o755)
        return name

    def failure(self, *words):
        report = self.json("check", *words, code=1)
        return report["input"], report["expected"], report["got"]


class Judge(ContestTest):
    def test_reads_standard_input_or_a_file(self):
        self.assertEqual(self.output("judge", "king", stdin="124 654"), "gg\n")
        self.assertEqual(self.output("judge", "king", self.write("a.in", "0 3\n")), "ii\n")

    def test_a_problem_s_number_and_a_pasted_name(self):
        self.assertEqual(
            self.output("judge", "leetcode-1406", stdin="stoneValue = [1,2,3,7]"), "Bob\n"
        )
        self.refused("integer", "judge", "leetcode-1406", stdin="stoneValue [1,2]")
        self.assertEqual(
            self.json("solve", "leetcode-1406", "stoneValue = [1,2,3,7]")["margin"], -1
        )

    def test_constraints(self):
        result = self.zermelo("judge", "small.game", stdin="\n7", code=2)
        self.assertEqual(result.stdout, "")
        self.assertIn("input line 2: n is 7, which is not in 1..6", result.stderr)
        self.assertEqual(self.output("judge", "small.game", "--no-constraints", stdin="7"), "YES\n")


class Examples(ContestTest):
    def test_king(self):
        report = self.json("check", "king", EXAMPLES / "king/wrong.c", code=1)
        self.assertEqual(
            [report[key] for key in ("verdict", "tests", "input", "expected", "got")],
            ["wrong-answer", 7, "0 3\n", "ii\n", "gg\n"],
        )
        self.assertIn("best move: down\nline of play: down, down, down", report["explanation"])
        self.assertIn(
            "agrees on 20", self.output("check", "king", EXAMPLES / "king/right.c", "--tests", 20)
        )

    def test_stone_game_ii(self):
        found = self.failure("stone-game-ii", EXAMPLES / "stone-game-ii/wrong.cpp")
        self.assertEqual(found, ("[1,1,2]\n", "2\n", "3\n"))
        self.zermelo("check", "stone-game-ii", EXAMPLES / "stone-game-ii/right.py", "--tests", 5)

    def test_predict_the_winner(self):
        values, expected, got = self.failure("leetcode-486", EXAMPLES / "leetcode-486/wrong.c")
        self.assertEqual((values.count(","), expected, got), (3, "true\n", "false\n"))
        report = self.json(
            "check", "leetcode-486", EXAMPLES / "leetcode-486/right.py", "--tests", 5
        )
        self.assertEqual((report["verdict"], report["entry"]), ("agrees", "predictTheWinner"))

    def test_nim(self):
        rules = EXAMPLES / "nim/rules.game"
        found = self.failure(rules, EXAMPLES / "nim/wrong.c")
        self.assertEqual(found, ("1\n4294967296\n", "first\n", "second\n"))
        report = self.json("check", rules, EXAMPLES / "nim/right.c", "--tests", 100)
        self.assertIn(f"n in 1..100, heaps in 1..{10**18}\n", report["coverage"])


class Check(ContestTest):
    def check(self, script, *options, code=1):
        return self.json("check", "small.game", *options, "--", "sh", "-c", script, code=code)

    def test_few_inputs_are_all_tried(self):
        report = self.json("check", "small.game", self.script("my $olution", RIGHT))
        self.assertEqual((report["verdict"], report["tests"]), ("agrees", 6))
        self.assertIn("every valid input", report["coverage"])

    def test_tokens_are_compared(self):
        self.check(f"echo; ({RIGHT}) | sed 's/$/ \r/'", code=0)
        self.assertEqual(self.check(f"{RIGHT}; echo more")["verdict"], "wrong-answer")
        self.assertIn("--ignore-case", self.check(f"({RIGHT}) | tr A-Z a-z")["cause"])
        self.check(f"({RIGHT}) | tr A-Z a-z", "--ignore-case", code=0)

    def test_checker(self):
        checker = self.script("first", '[ -s "$1" ] && [ $(head -c1 "$2") = $(head -c1 "$3") ]')
        self.check(f"({RIGHT}) | cut -c1", "--checker", checker, code=0)
        self.assertEqual(self.check("echo Y", "--checker", checker)["input"], "3\n")
        broken = self.script("broken", "kill -SEGV $$")
        self.refused("no verdict", "check", "small.game", "--checker", broken, "--", "true")

    def test_a_checker_s_own_failure_and_its_points(self):
        broken = self.script("broken", "exit 3")
        self.refused("no verdict", "check", "small.game", "--checker", broken, "--", "true")
        points = self.script("points", 'echo points $(grep -c [EO] "$2") >&2; exit 7')
        self.check("echo NO", "--checker", points, code=0)
        self.assertEqual(self.check("echo", "--checker", points)["verdict"], "wrong-answer")

    def test_kattis_validator(self):
        script = '[ -d "$3" ] && [ $(head -c1) = $(head -c1 "$2") ] && exit 42; exit 43'
        validator = self.script("first", script)
        self.check(f"({RIGHT}) | cut -c1", "--validator", validator, code=0)
        self.assertEqual(self.check("echo Y", "--validator", validator)["input"], "3\n")

    def test_memory_limit(self):
        source = "n = int(input()); a = b'x' * (n // 5 << 28); print('YES' if n % 3 else 'NO')"
        words = "small.game", self.write("a.py", source), "--run-memory", "100M"
        report = self.json("check", *words, code=1)
        self.assertEqual((report["verdict"], report["input"]), ("crash", "5\n"))
        self.assertIn("memory", report["cause"])

    def test_own_inputs_are_tried_and_shrunk(self):
        rules = self.write("a.game", RULES.replace("1..6", "1..10**9"))
        (self.folder / "mine").mkdir()
        self.write("mine/1.in", "\ufeff123456789\r\n")
        self.write("mine/1.ans", "NO\n")
        script = f"{RIGHT}; [ $n -lt 123456000 -o $n -gt 123457000 ] || echo more"
        words = "--tests", 5, "--", "sh", "-c", script
        self.zermelo("check", rules, *words)
        self.assertEqual(self.failure(rules, "--input", "mine", *words)[0], "123456000\n")
        self.refused("not in 1..", "check", rules, "--input", self.write("zero", "0"), *words)

    def test_searching_for_longer(self):
        rules = self.write("a.game", RULES.replace("1..6", "1..10**9"))
        report = self.json("check", rules, "--tests", 5, "--for", "1s", "--", "sh", "-c", RIGHT)
        self.assertGreater(report["tests"], 5)

    def test_past_the_solver_s_reach(self):
        rules = RULES.replace("1..6", "1..10**9") + "        require n < 50 or n > 10**8\n"
        words = "check", self.write("a.game", rules), "--engine", "plain", "--memory-limit", "4M"
        words += "--tests", 20
        wrong = self.script("wrong", f"({RIGHT}; [ $n -lt 50 ] || echo more)")
        report = self.json(*words, wrong)
        self.assertEqual((report["verdict"], report["limits_reached"]), ("agrees", False))
        crashing = self.script("crashing", f"{RIGHT}; [ $n -lt 50 ]")
        self.assertEqual(self.json(*words, crashing, code=1)["verdict"], "crash")
        report = self.json(*words, wrong, "--reference", self.script("right", RIGHT), code=1)
        self.assertEqual(report["input"], "100000001\n")
        self.refused("reference", *words, wrong, "--reference", self.script("no", "echo NO"))

    def test_misbehaviour_gets_a_verdict(self):
        self.assertIn("Segmentation", self.check("kill -SEGV $$")["cause"])
        report = self.check(f"{RIGHT}; echo oops >&2; exit 3")
        self.assertEqual(report["verdict"], "crash")
        self.assertIn("oops", report["cause"])
        self.assertEqual(self.check("sleep 99", "--run-limit", 0.1)["verdict"], "time-limit")
        report = self.check("yes", "--run-limit", 60)
        self.assertEqual(report["verdict"], "wrong-answer")
        self.assertLess(len(report["got"]), 10000)
        self.assertEqual(self.check("echo YES")["input"], "3\n")
        self.assertEqual(self.check(r"printf '\377\0'")["got"], "\ufffd\0")

    def is_locked(self):
        with open(self.folder / "lock", "a") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    # The children inherit a shared lock, which is free again only when all have ended.
    LEAVES_CHILDREN = "exec 9>>lock; flock -s 9; sleep 200 & setsid sh -c 'sleep 200 & sleep 200' &"

    def test_children_are_ended(self):
        self.check(f"{self.LEAVES_CHILDREN} {RIGHT}", "--run-limit", 60, code=0)
        self.assertFalse(self.is_locked())

    def test_nothing_outlives_an_interrupted_check(self):
        for how in signal.SIGINT, signal.SIGKILL:
            script = f"{self.LEAVES_CHILDREN} wait"
            words = ["check", "small.game", "--run-limit", 200, "--", "sh", "-c", script]
            environment = {**os.environ, "TMPDIR": str(self.folder)}
            process = self.start(*words, stderr=subprocess.DEVNULL, env=environment)
            self.wait_until(self.is_locked)
            process.send_signal(how)
            process.wait(PATIENCE)
            self.wait_until(lambda: not self.is_locked())
            if how == signal.SIGINT:
                self.assertEqual(list(self.folder.glob("zermelo-*")), [])

    def test_bad_solutions_are_refused(self):
        self.refused("oops", "check", "small.game", self.write("a.c", "int main() { oops; }"))
        self.refused("SyntaxError", "check", "small.game", self.write("a.py", "print(1"))
        self.refused("cannot read", "check", "small.game", "missing.c")
        self.refused("cannot run", "check", "small.game", "--", "./missing")
        self.refused("after `--`", "check", "small.game", self.write("Main.kt", ""))
        source = "class Solution { public: int f(int a, int b) { return 0; } };"
        self.refused("no public method", "check", "small.game", self.write("a.cpp", source))

    def test_class_is_called_for_each_case(self):
        rules = """
            state s[] in "ab"
            move drop if s: s = s[1:]
            judge:
                read t in 2..3
                for case in 1..t:
                    read n in 1..3
                    read s[n] in "ab"
                    print wins()
        """
        solution = """
            class Solution:
                def odd(self, word: List[str]) -> bool:
                    return sum(Counter(word).values()) % 2 == 1

                def canWin(self, s: str) -> bool:
                    print("debugging")
                    return self.odd(s.upper())
        """
        self.zermelo(
            "check", self.write("a.game", rules), self.write("a.py", solution), "--tests", 5
        )

    def test_a_declared_bool_may_be_any_value(self):
        solution = """
            class Solution:
                def canWinNim(self, n: int) -> bool:
                    if n < maxsize and n % 4:
                        return n % 4
        """
        text = self.output("check", "leetcode-292", self.write("a.py", solution), "--tests", 12)
        self.assertIn("method: canWinNim", text)

    def test_a_class_that_reads_input_is_a_program(self):
        solution = """
            class Solution:
                def main(self):
                    print("YES" if int(input()) % 3 else "NO")

            Solution().main()
            exit()
        """
        self.zermelo("check", "small.game", self.write("a.py", solution), "--tests", 2)

    def test_one_bad_position_in_thousands_is_found_among_many_cases(self):
        rules = RULES.replace("read n in 1..6", "read t in 1..50000")
        rules = rules.replace("print", "for i in 1..t: read n in 1..3000; print")
        script = 'NR > 1 { print $1 % 3 && $1 != 1717 ? "YES" : "NO" }'
        found = self.failure(self.write("a.game", rules), "--tests", 50, "--", "awk", script)
        self.assertEqual(found[0], "1\n1717\n")

    def test_a_failure_is_reported_when_time_ends_its_shrinking(self):
        rules = self.write("a.game", RULES.replace("1..6", "1..10000"))
        script = f"[ -e seen ] && sleep 99; {RIGHT}; [ $n -lt 99 ] || echo more | tee seen"
        limits = ["--tests", 10, "--time-limit", 2, "--run-limit", 99]
        result = self.zermelo("check", rules, *limits, "--", "sh", "-c", script, code=1)
        self.assertIn("cut short", result.stdout)

    def test_no_valid_input_is_not_agreement(self):
        rules = self.write("a.game", RULES + "        require n > 6\n")
        self.refused("`require` on line 6", "check", rules, "--", "true", code=3)

    def test_an_error_in_the_rules_is_shown(self):
        rules = self.write("a.game", RULES.replace("1..6", "-1..6"))
        self.refused("allows the input", "check", rules, "--", "sh", "-c", RIGHT)


class Tests(ContestTest):
    def read_data(self, folder, count):
        return [
            tuple((self.folder / folder / f"{i}.{ending}").read_text() for ending in ("in", "ans"))
            for i in range(1, count + 1)
        ]

    def test_data_and_kills(self):
        right = self.script("right", "read x y; [ $(((x | y) & 1)) = 1 ] && echo ii || echo gg")
        kills = ["--kill", EXAMPLES / "king/wrong.c", "--kill", right, "--tests", 40]
        report = self.json("tests", "king", "-o", "new/data", "--count", 12, *kills)
        data = self.read_data("new/data", 12)
        self.assertEqual(len(list((self.folder / "new/data").iterdir())), 24)
        self.assertEqual(len(set(data)), 12)
        for text, answer in data:
            self.assertEqual(answer, "ii\n" if any(int(v) % 2 for v in text.split()) else "gg\n")
        self.assertIn(sum(answer == "gg\n" for _, answer in data), range(4, 9))
        self.assertIn(("1000 1000\n", "gg\n"), data)
        self.assertEqual(data[report["kills"][0]["test"] - 1], ("0 3\n", "ii\n"))
        self.assertIsNone(report["kills"][1]["test"])

    def test_overwrites_only_with_force(self):
        self.write("4.ans", "mine")
        self.refused("--force", "tests", "small.game", "-o", ".")
        self.assertFalse((self.folder / "1.in").exists())
        text = self.output(
            "tests", "small.game", "-o", ".", "--force", "--kill", self.script("r", RIGHT)
        )
        self.assertIn("Wrote 6 tests", text)
        self.assertIn("no input that defeats it", text)
        self.assertEqual(self.read_data(".", 6)[3], ("4\n", "YES\n"))


if __name__ == "__main__":
    main()
