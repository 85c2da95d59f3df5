"""Other ways to write the classic games reach the same engines, and agree with the plain one."""

from program import ProgramTest, main

ROW = "a=" + ",".join(str(i * i * 7 % 23 - 5) for i in range(24))
PILES = "param a[]\nN = len(a)\nstate i = 0, m = 1\n"
TAKE = "move take(x in 1..2*m) if i + x <= N:\n    m = max(m, x)\n"

LARGE = "a=" + ",".join(str((i * i * 7 % 23 + 9) * 10**16) for i in range(36))

SPELLINGS = [
    ("capped", LARGE, PILES + TAKE + "    gain sum(a[i:i+x]) - x; i += x"),
    (
        "capped",
        LARGE,
        PILES + "S = [sum(a[k:]) for k in 0..N]\n" + TAKE + "    gain S[i] - S[i+x]; i += x",
    ),
    ("capped", ROW, PILES + TAKE + "    for k in 1..x: gain a[i]; i += 1"),
    ("capped", ROW, PILES + TAKE + "    j = i + x\n    while i < j: gain a[i]; i += 1"),
    ("capped", ROW, PILES + TAKE + "    gain sum(a[i:][:x]); i += x"),
    ("capped", ROW, PILES + TAKE + "    gain sum(abs(v) - 1 for v in a[i:i+x]); i += x"),
    ("capped", ROW, PILES + TAKE + "    gain sum(a[i:i+x]); i += x; m = min(m, N - i)"),
    (
        "capped",
        ROW,
        PILES + "move take(x in [k for k in reversed(1..2*m) if i + k <= N]):\n"
        "    gain sum(a[i:i+x]); i += x; m = x",
    ),
    (
        "front",
        ROW,
        "param a[]\nstate l = 0, r = len(a) - 1\npayoff a[l]\n"
        "move left if l < r: l += 1\nmove right if l < r: r -= 1",
    ),
    (
        "steps",
        "x=9 y=8",
        "state x, y\nwinner 1 - turn if x + y == 0\n"
        "move go(a in x-1..x, b in y-1..y) if a + b < x + y: x, y = a, b",
    ),
    (
        "steps",
        "x=9 y=8",
        "state x, y\nmove go(a in x-2..x+2, b in y-2..y+2) if (a-x)**2 + (b-y)**2 == 5:\n"
        "    require a + b < x + y; x, y = a, b",
    ),
    (
        "steps",
        "x=9 y=8",
        "state x, y\nD = [[1, 0], [0, 1], [1, 1]]\n"
        "move go(p in [[x - d[0], y - d[1]] for d in D]): x, y = p",
    ),
    (
        "rays",
        "x=9 y=8",
        "state x, y\nmove take(a in 0..x, b in 0..y) if a + b and (a == 0 or b == 0 or a == b):\n"
        "    x -= a; y -= b",
    ),
    ("heap", "n=40", "state n\nmove take(k in [i*i for i in 1..isqrt(n)]): n -= k"),
    ("heap", "n=40", "state n\nmove take(k in 1..n) if k in [2,3,5,7,11,13,17,19,23]: n -= k"),
]


class Spellings(ProgramTest):
    def test_each_reaches_its_engine(self):
        for engine, position, text in SPELLINGS:
            with self.subTest(text):
                words = [self.write("spelt.game", text), *position.split(), "--line"]
                fast, plain = (self.json("solve", *words, "--engine", e) for e in (engine, "plain"))
                self.assertEqual(fast | {"method": ""}, plain | {"method": ""})


if __name__ == "__main__":
    main()
