"""The command package, and the judge blocks that accept any best move."""

import subprocess
import sys

from program import ProgramTest, main

NIM = r"""
    game "Nim & $100% {best} \\ \"move\""
    state heap
    move take(k in 1..heap): heap -= k
    judge:
        read t in 1..3
        for test in 1..t:
            read n in 1..3 total 4, first in ["Alice", "Bob"]
            read a[n] in 1..9
            if wins(heap=each a):
                print first
                print one of best("take", heap=each a)
            else:
                print "Bob" if first == "Alice" else "Alice"
"""
LAST_MOVE = """
    for _ in range(int(input())):
        first, a, total = input().split()[1], list(map(int, input().split())), 0
        for heap in a:
            total ^= heap
        moves = [(i + 1, h - (h ^ total)) for i, h in enumerate(a) if h ^ total < h]
        print(first, *moves[-1]) if moves else print("Bob" if first == "Alice" else "Alice")
"""
TWO_BEST = "1\n3 Bob\n1 1 1\n"


class PackageTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("nim.game", NIM)
        self.write("last.py", LAST_MOVE)
        self.write("bad one.py", LAST_MOVE.replace("moves[-1]", "(1, moves[0][1])"))

    def exit_code(self, *command, stdin=""):
        options = {"input": stdin.encode(), "cwd": self.folder, "capture_output": True}
        return subprocess.run(command, **options).returncode


class AnyBestMove(PackageTest):
    def test_judge_prints_the_first(self):
        self.assertEqual(self.output("judge", "nim.game", stdin=TWO_BEST), "Bob\n1 1\n")
        self.refused("Alice", "judge", "nim.game", stdin="1\n1 Bobbie\n1\n")

    def test_check_takes_any(self):
        self.zermelo("check", "nim.game", "last.py", "--tests", 30)
        report = self.json("check", "nim.game", "bad one.py", code=1)
        self.assertEqual(report["input"], "1\n2 Bob\n1 2\n")

    def test_the_words_stay_free_as_names(self):
        rules = "state one\nmove of: one -= 1\njudge:\n  read one in 0..5; of = 2\n  print one, of"
        self.assertEqual(self.output("judge", self.write("a.game", rules), stdin="3"), "3 2\n")


class Package(PackageTest):
    def test_a_whole_problem(self):
        words = "nim.game", "-o", "out", "last.py", "bad one.py", "--count", 4, "--tests", 12
        self.assertIn("wrong_answer", self.output("package", *words))
        self.refused("--force", "package", *words)
        out = self.folder / "out"
        self.assertIn("validation: custom", (out / "problem.yaml").read_text())
        statement = (out / "problem_statement/problem.en.tex").read_text()
        self.assertIn(r"Nim \& \$100\% \{best\} \textbackslash{}", statement)
        self.assertTrue((out / "submissions/accepted/1-last.py").exists())
        self.assertTrue((out / "submissions/wrong_answer/2-bad_one.py").exists())
        self.assertIn("|  | wrong |", (out / "defeats.md").read_text())
        self.zermelo("check", "nim.game", out / "submissions/accepted/zermelo.c", "--tests", 12)
        tests = [path.read_text() for path in out.glob("data/*/*.in")]
        self.assertCountEqual(tests, [path.read_text() for path in out.glob("polygon/tests/??")])
        self.check_validators(out, tests)
        for option, checker in [
            ("--validator", "output_validators/checker.cpp"),
            ("--checker", "polygon/check.cpp"),
        ]:
            subprocess.run(["c++", "-o", out / "checker", out / checker], check=True)
            for solution, code in ("last.py", 0), ("bad one.py", 1):
                words = "nim.game", solution, option, out / "checker", "--tests", 12
                self.zermelo("check", *words, code=code)

    def check_validators(self, out, tests):
        validator = sys.executable, "-S", out / "input_validators/validator.py"
        for text in tests:
            self.assertEqual(self.exit_code(*validator, stdin=text), 42)
        self.assertEqual(
            self.exit_code(sys.executable, out / "polygon/validator.py", stdin=TWO_BEST), 0
        )
        faults = [TWO_BEST[:-1], TWO_BEST + "\n", TWO_BEST + "1\n", "", "2\n" + 2 * TWO_BEST[2:]]
        changes = [("\n", "\r\n"), (" B", "  B"), ("Bob", "Boo"), ("1 1 1", "1 1 10")]
        changes += [("1 1 1", wrong) for wrong in ("01 1 1", "+1 1 1", "1 1", "1 1 0", "1\n1 1")]
        for text in faults + [TWO_BEST.replace(*change) for change in changes]:
            self.assertNotEqual(self.exit_code(*validator, stdin=text), 42, text)

    def test_validators_agree_with_judge_on_each_constraint(self):
        rules = """
            state n
            move take: n -= 1
            judge:
                read n in 2..4
                read sorted distinct a[n] in 1..9
                read tree edges[n-1][2] in 1..n
                read grid[2][2] in ".#"
                read row[1..2] in [3, 5]
                require a[0] != 4
                print wins()
        """
        report = self.json("package", self.write("a.game", rules), "-o", "out", "--count", 3)
        self.assertNotIn("polygon/check.cpp", report["files"])
        validator = sys.executable, "-S", "out/input_validators/validator.py"
        good = "3\n1 2 5\n1 2\n3 2\n.#\n##\n[3,5]\n"
        self.assertEqual(self.exit_code(*validator, stdin=good), 42)
        changes = [("1 2 5", wrong) for wrong in ("2 1 5", "2 2 5", "4 5 6")]
        changes += [("3 2\n", "2 1\n"), (".#", ".x"), (".#", ".#."), (",5", ",4"), (",5", ",5,5")]
        for change in changes:
            self.zermelo("judge", "a.game", stdin=good.replace(*change), code=2)
            self.assertNotEqual(self.exit_code(*validator, stdin=good.replace(*change)), 42, change)


if __name__ == "__main__":
    main()
