"""A fault of each kind that judges have accepted. Random inputs find none of them."""

import textwrap

from program import ProgramTest, main

PRELUDE = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define MAX(a, b) ({ long long x_ = (a), y_ = (b); x_ > y_ ? x_ : y_; })
static long long next(void) { long long x; if (scanf("%lld", &x) != 1) exit(0); return x; }
"""
ROW = """
    param a[]
    state i = 0
    move take(k in 1..3) if i + k <= len(a): gain sum(a[i:i+k]); i += k
    judge:
        read n in 1..2000
        read a[n] in -1000..1000
        print {answer}
"""
BEST_OF_THREE = """
    int a[2003], n;
    {type} lead[2003];
    int main(void) {{
        n = next();
        FOR(i, n) a[i] = next();
        for (int i = n - 1; i >= 0; i--) {{
            int taken = 0;
            lead[i] = {worst};
            FOR(k, n - i < 3 ? n - i : 3)
                lead[i] = MAX(lead[i], (taken += a[i + k]) - lead[i + k + 1]);
        }}
        printf("%d\\n", {answer});
    }}
"""
HEAPS = """
    state heap
    move take({move}
    judge:
        read n in 1..10
        read heaps[n] in 1..{top}
        print wins(heap=each heaps)
"""


class Faults(ProgramTest):
    def caught(self, rules, source, *options, verdict="wrong-answer", name="faulty.c"):
        """Gives the numbers of the shrunk input."""
        source = (PRELUDE if name == "faulty.c" else "") + textwrap.dedent(source)
        files = self.write("a.game", rules), self.write(name, source)
        report = self.json("check", *files, *options, code=1)
        self.assertEqual(report["verdict"], verdict, report)
        self.report = report
        return [int(word) if word[-1].isdigit() else word for word in report["input"].split()]


class Extremes(Faults):
    def test_a_long_win_is_called_a_draw(self):
        rules = """
            param to[]
            state at = 0
            move step if to[at] != at: at = to[at]
            judge:
                read n in 1..40
                read to[n] in 0..n-1
                print 1 if wins() else 2 if loses() else 0
        """
        source = """
            int main(void) {
                int to[40], n = next(), at = 0, moves = 0;
                FOR(i, n) to[i] = next();
                while (to[at] != at && moves < 25) at = to[at], moves++;
                printf("%d\\n", to[at] != at ? 0 : 2 - moves % 2);
            }
        """
        self.assertGreater(self.caught(rules, source)[0], 26)

    def test_minus_infinity_is_reached(self):
        source = BEST_OF_THREE.format(type="int", worst=-10000, answer="lead[0]")
        self.assertLess(self.caught(ROW.format(answer="margin()"), source)[0], 100)

    def test_a_margin_overflows(self):
        source = BEST_OF_THREE.format(type="short", worst=-32768, answer="lead[0]")
        self.assertLess(self.caught(ROW.format(answer="margin()"), source)[0], 200)

    def test_only_one_period_overflows(self):
        # Two high and two low, again and again, give a lead of 500 for each card.
        source = BEST_OF_THREE.format(type="int", worst=-(10**9), answer="lead[0] % 950000")
        self.assertGreater(self.caught(ROW.format(answer="margin()"), source)[0], 1800)

    def test_grundy_values_are_capped(self):
        rules = HEAPS.format(move="r in 1..isqrt(heap)): heap -= r * r", top=3000)
        source = """
            int g[3001];
            int main(void) {
                FOR(h, 3001) {
                    char seen[99] = {0};
                    for (int r = 1; r * r <= h; r++) seen[g[h - r * r]] = 1;
                    while (g[h] < 20 && seen[g[h]]) g[h]++;
                }
                int all = 0;
                for (int n = next(); n--;) all ^= g[next()];
                printf("%d\\n", all != 0);
            }
        """
        self.assertEqual(self.caught(rules, source)[0], 2)

    def test_heaps_cancel_in_their_low_bits(self):
        rules = HEAPS.format(move="k in 1..heap): heap -= k", top="10**12")
        source = """
            int main(void) {
                unsigned long long all = 0, n = next(), last = 0;
                while (n--) all ^= last = next();
                printf("%d\\n", (unsigned)last ? (unsigned)all != 0 : all != 0);
            }
        """
        self.assertEqual(self.caught(rules, source)[0], 2)

    def test_a_rare_long_game_beside_another(self):
        rules = """
            state a[], room = 0
            move take(p in 1..a[room]) if p == 1 or isprime(p):
                a[room] -= p
                if turn == 1: room = (room + 1) % len(a)
            judge:
                read t in 1..1000
                for test in 1..t:
                    read n in 1..2
                    read a[n] in 1..100
                    print wins()
        """
        source = """
            int is_prime(int x) { for (int d = 2; d < x; d++) if (x % d == 0) return 0; return 1; }
            int main(void) {
                for (int t = next(); t--;) {
                    int soonest = 999;
                    for (int n = next(); n--;) {
                        int a = next(), moves = a % 2 ? is_prime(a) ? 1 : 3 : a / 2;
                        if (moves / 2 < soonest / 2) soonest = moves;
                    }
                    printf("%d\\n", soonest % 2);
                }
            }
        """
        self.assertEqual(self.caught(rules, source)[:2], [1, 2])


class Boundaries(Faults):
    def test_a_ratio_is_rounded(self):
        rules = """
            state a, b
            move first(k in 1..a): a -= k
            move second(k in 1..b): b -= k
            move both(k in 1..min(a, b)): a -= k; b -= k
            judge:
                while more():
                    read a in 0..10**9, b in 0..10**9
                    print wins()
        """
        source = """
            int main(void) {
                for (;;) {
                    long long a = next(), b = next();
                    long long low = llabs(a - b) * 1.618033988749895;
                    printf("%d\\n", low != (a < b ? a : b));
                }
            }
        """
        self.assertEqual(len(self.caught(rules, source)), 2)

    def test_the_last_loss_is_late(self):
        rules = """
            state n
            move split(k in 1..(n-1)/2): part(k); part(n - k)
            judge:
                read n in 1..20000
                print wins()
        """
        source = """
            int g[1201];
            int main(void) {
                int n = next();
                for (int h = 3; h <= n && n <= 1200; h++) {
                    char seen[256] = {0};
                    for (int k = 1; 2 * k < h; k++) seen[g[k] ^ g[h - k]] = 1;
                    while (seen[g[h]]) g[h]++;
                }
                printf("%d\\n", n > 1200 || g[n]);
            }
        """
        self.assertEqual(self.caught(rules, source), [1222])

    def test_a_table_is_one_short(self):
        rules = """
            state n, limit
            move take(k in 1..min(n, limit)): n -= k; limit = 2 * k
            judge:
                read n in 2..2147483647
                print wins(limit=n-1)
        """
        source = """
            int main(void) {
                long long n = next(), a = 1, b = 2;
                FOR(i, 42) if (b < n) b += a, a = b - a;
                printf("%d\\n", b != n);
            }
        """
        self.assertEqual(self.caught(rules, source), [1836311903])


class Structure(Faults):
    def test_a_table_is_stale(self):
        rules = """
            param step
            state n
            move take(k in [1, step]): n -= k
            judge:
                while more():
                    read n in 1..4000, step in 2..9
                    print wins()
        """
        source = """
            int wins[4010];
            int main(void) {
                for (;;) {
                    int n = next(), step = next();
                    memset(wins, 0, 4010);
                    FOR(h, n) if (!wins[h]) wins[h + 1] = wins[h + step] = 1;
                    printf("%d\\n", wins[n]);
                }
            }
        """
        self.assertEqual(len(self.caught(rules, source)), 4)

    def test_a_path_is_too_deep(self):
        rules = """
            param edges[][]
            state at = 1, came = 0
            move go(e in edges, s in 0..1) if e[s] == at and e[1-s] != came: came, at = at, e[1-s]
            judge:
                read n in 2..40
                read tree edges[n-1][2] in 1..n
                print wins()
        """
        source = """
            int n, end[200];
            int wins(int at, int came, int depth) {
                if (depth > 37) abort();
                FOR(i, 2 * n - 2)
                    if (end[i] == at && end[i ^ 1] != came && !wins(end[i ^ 1], at, depth + 1))
                        return 1;
                return 0;
            }
            int main(void) {
                n = next();
                FOR(i, 2 * n - 2) end[i] = next();
                printf("%d\\n", wins(1, 0, 0));
            }
        """
        self.assertGreater(self.caught(rules, source, verdict="crash")[0], 38)

    def test_equal_elements_break_a_sort(self):
        source = """
            int *a, n;
            int main(void) {
                a = malloc(4 * (n = next()));
                FOR(i, n) a[i] = next();
                for (int i = 1, j = 0; i < n; j = i++)
                    while (n > 500 && j >= 0 && a[j] == a[i]) if (i - --j > 500) abort();
                printf("%d\\n", n);
            }
        """
        numbers = self.caught(ROW.format(answer="n"), source, verdict="crash")
        self.assertEqual(set(numbers[1:]), {0})

    def test_undefined_behaviour_is_a_warning(self):
        source = 'int main(void) { volatile int n = next(), big = n * 2000000; printf("%d", n); }'
        files = self.write("a.game", ROW.format(answer="n")), self.write(
            "faulty.c", PRELUDE + source
        )
        report = self.json("check", *files, "--tests", 40, code=None)
        self.assertEqual(report["verdict"], "agrees")
        self.assertIn("signed integer overflow", report["warnings"])


class Slowness(Faults):
    """Each passes the limit many times over on its worst input."""

    def slow(self, rules, source):
        return self.caught(rules, source, "--run-limit", 0.1, verdict="time-limit")

    def test_the_mark_for_unknown_is_a_value(self):
        rules = """
            param a[]
            state i = 1
            move fuse(upto in i+1..len(a)): gain sum(a[:upto]); i = upto
            judge:
                read n in 2..300
                read a[n] in -10000..10000
                print margin()
        """
        source = """
            int n, sum[301], memo[301];
            int lead(int i) {
                if (i == n) return sum[i];
                if (memo[i] != -1) return memo[i];
                return memo[i] = MAX(lead(i + 1), sum[i] - lead(i + 1));
            }
            int main(void) {
                n = next();
                FOR(i, n) sum[i + 1] = sum[i] + next(), memo[i] = -1;
                printf("%d\\n", lead(2));
            }
        """
        self.assertLess(self.slow(rules, source)[0], 100)

    def test_only_losses_are_remembered(self):
        rules = """
            param top, target
            state used[] in 0..1 = [0] * top, total = 0
            lose if total >= target
            stuck draws
            move choose(k in 1..top) if not used[k-1]: used[k-1] = 1; total += k
            judge:
                read top in 1..18, target in 1..200
                print wins()
        """
        source = """
            int top;
            char lost[1 << 19];
            int wins(int used, int missing) {
                for (volatile int effort = 0; effort < 500;) effort++;
                if (lost[used]) return 0;
                for (int k = 1; k <= top; k++)
                    if (!(used >> k & 1) && (k >= missing || !wins(used | 1 << k, missing - k)))
                        return 1;
                return !(lost[used] = 1);
            }
            int main(void) {
                int target = (top = next(), next());
                printf("%d\\n", top * (top + 1) / 2 >= target && wins(0, target));
            }
        """
        self.assertGreater(self.slow(rules, source)[0], 10)

    def test_one_long_run(self):
        rules = """
            state n
            move take: n -= 1
            judge:
                read s[1..100000] in "AB"
                print wins(n=len(s))
        """
        source = """
            char s[100001];
            int main(void) {
                int n = scanf("%s", s) * strlen(s);
                FOR(i, n) for (volatile int j = i; s[j] == s[i];) j++;
                printf("%d\\n", n % 2);
            }
        """
        self.assertGreater(len(self.slow(rules, source)[0]), 1000)


if __name__ == "__main__":
    main()
