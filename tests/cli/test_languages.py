"""Solutions in each language of the table, as programs and as pasted from LeetCode."""

import json
import subprocess
import sys

from program import ProgramTest, main

# Of all shapes that a pasted method is given: a word, a list of lists and a negative number.
SHAPES = """
    state n
    move take(k in 1..2): n -= k
    judge:
        read s[1..2] in "ab", rows[2][2] in -1..0, n in -1..2
        print [len(s) + sum(rows[1]), 1 if s[0] == 'b' else 0, 1 if wins(n=n + 1) else 0]
"""
TAKE = """
    state n
    move take(k in 1..2): n -= k
    judge:
        read n in 1..6
        print "YES" if wins() else "NO"
"""
# Each program is wrong at 5 alone, so one run of `check` shows right and wrong answers.
PROGRAMS = {
    "Anything.java": """
        package contest;
        import java.util.Scanner;
        public class Main {
            public static void main(String[] args) {
                int n = new Scanner(System.in).nextInt();
                System.out.println(n % 3 != 0 && n != 5 ? "YES" : "NO");
            }
        }
    """,
    "a b.rs": """
        fn main() {
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            let n: i32 = line.trim().parse().unwrap();
            println!("{}", if n % 3 != 0 && n != 5 { "YES" } else { "NO" });
        }
    """,
    "a.go": """
        package main
        import "fmt"
        func main() {
            var n int
            fmt.Scan(&n)
            if n%3 != 0 && n != 5 { fmt.Println("YES") } else { fmt.Println("NO") }
        }
    """,
    "a.js": """
        const n = Number(require("fs").readFileSync(0, "utf8"));
        console.log(n % 3 && n != 5 ? "YES" : "NO");
    """,
    "a.ts": """
        import { readFileSync } from "fs";
        const n: number = Number(readFileSync(0, "utf8"));
        console.log(n % 3 && n != 5 ? "YES" : "NO");
    """,
}
PASTED = {
    "a.java": """
        class Solution {
            // public int unused(int x) {
            private int bit(boolean b) { return b ? 1 : 0; }
            public List<Integer> facts(String s, int[][] rows, int n) {
                System.out.println("debugging");
                int sum = s.length() + Arrays.stream(rows[1]).sum();
                return List.of(sum, bit(s.charAt(0) == 'b'), bit((n + 1) % 3 != 0));
            }
        }
    """,
    "a.rs": """
        impl Solution {
            fn bit(b: bool) -> i32 { b as i32 }
            pub fn facts(s: String, rows: Vec<Vec<i32>>, n: i32) -> Vec<i32> {
                println!("debugging");
                let sum = s.len() as i32 + rows[1].iter().sum::<i32>();
                vec![sum, Self::bit(s.starts_with('b')), Self::bit((n + 1) % 3 != 0)]
            }
        }
    """,
    "a.go": """
        func bit(b bool) int { if b { return 1 }; return 0 }
        func facts(s string, rows [][]int, n int) []int {
            fmt.Println("debugging")
            sum := len(s) + rows[1][0] + rows[1][1]
            return []int{sum, bit(strings.HasPrefix(s, "b")), min(1, (n+1)%3)}
        }
    """,
    "a.js": """
        const bit = (b) => Number(b);
        /** @return {number[]} */
        var facts = function (s, rows, n) {
            console.log("debugging");
            return [s.length + rows[1][0] + rows[1][1], bit(s[0] == "b"), bit((n + 1) % 3 > 0)];
        };
    """,
    "a.ts": """
        function facts(s: string, rows: number[][], n: number): number[] {
            return [s.length + rows[1][0] + rows[1][1], +(s[0] == "b"), +((n + 1) % 3 > 0)];
        }
    """,
    "a.cpp": """
        class Solution {
            ListNode *unused = nullptr;
            TreeNode leaf{1};
        public:
            vector<int> facts(string s, vector<vector<int>> &rows, int n) {
                int sum = s.size() + rows[1][0] + rows[1][1];
                return {sum, s.substr(0, 1).contains('b'), (n + 1) % 3 != 0};
            }
        };
    """,
    "a.py": """
        from dataclasses import dataclass

        @dataclass
        class Facts:
            total: "int"
            node: Optional[ListNode] = None

        class Solution:
            def facts(self, s: str, rows: List[List[int]], n: int) -> List[int]:
                assert datetime and io and TreeNode(1).left is None
                total = Facts(json.loads(str(len(s) + sum(rows[1])))).total
                return [total, int(s[0] == "b"), int((n + 1) % 3 > 0)]
    """,
}


class Languages(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("take.game", TAKE)

    def test_programs(self):
        for name, source in PROGRAMS.items():
            with self.subTest(name):
                report = self.json("check", "take.game", self.write(name, source), code=1)
                self.assertEqual((report["input"], report["got"]), ("5\n", "NO\n"))

    def test_pasted(self):
        rules = self.write("shapes.game", SHAPES)
        for name, source in PASTED.items():
            with self.subTest(name):
                report = self.json("check", rules, self.write(name, source), "--tests", 9)
                self.assertEqual((report["verdict"], report["entry"]), ("agrees", "facts"))

    def test_a_pasted_function_that_throws_is_a_crash(self):
        source = "function canWin(n) { if (n == 4) throw new Error('oops'); return n % 3 > 0; }"
        rules = self.write("a.game", TAKE.replace('"YES" if wins() else "NO"', "wins()"))
        report = self.json("check", rules, self.write("a.js", source), code=1)
        self.assertEqual((report["verdict"], report["input"]), ("crash", "4\n"))
        self.assertIn("oops", report["cause"])

    def test_sorted_list(self):
        source = """
            class Solution:
                def f(self, n: int) -> str:
                    return SortedList(["YES", "NO"])[n % 3 > 0]
        """
        # Debian's package serves only Debian's Python, which may not be the first on the path.
        has_it = subprocess.run([sys.executable, "-c", "import sortedcontainers"]).returncode == 0
        python = sys.executable if has_it else "/usr/bin/python3"
        self.zermelo("check", "take.game", self.write("a.py", source), env={"PYTHON": python})

    def test_a_missing_toolchain_is_named_with_its_package(self):
        words = "check", "take.game", self.write("a.go", PROGRAMS["a.go"])
        self.refused("golang-go", *words, env={"GO": "no-such-go"})

    def test_a_user_adds_a_language(self):
        table = self.write("mine.txt", "\ufeff[Awk]\r\nendings = .awk\r\nrun = awk -f {source}\r\n")
        words = "check", "take.game", self.write("a.awk", '{ print $1 % 3 ? "YES" : "NO" }')
        self.refused(".awk", *words)
        self.zermelo(*words, env={"ZERMELO_LANGUAGES": str(table)})
        self.write("mine.txt", "[Awk]\nendings = .awk\nrnu = awk\n")
        self.refused("rnu", *words, env={"ZERMELO_LANGUAGES": str(table)})

    def test_a_busy_machine_raises_no_false_alarm(self):
        """Four programs share one core, so the solution takes twice its limit by the clock."""
        pin = "import os, time; os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\n"
        for _ in range(3):
            hog = subprocess.Popen([sys.executable, "-c", pin + "while True: pass"])
            self.addCleanup(hog.wait)
            self.addCleanup(hog.kill)
        source = pin + "while time.process_time() < 0.3: pass\nprint('YES')"
        words = "take.game", self.write("a.py", source), "--tests", 1
        report = json.loads(self.output("check", "--json", *words, "--run-limit", 0.9))
        self.assertEqual(report["verdict"], "agrees")


if __name__ == "__main__":
    main()
