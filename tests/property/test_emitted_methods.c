/* Each method of `emit` against the plain engine, on rules of its shape and on near misses. */
#include <string.h>

#include "base/context.h"
#include "support/agreement.h"
#include "support/grammar.h"
#include "support/submissions.h"

/* Each line is one of its choices; see support/grammar.h. */
typedef struct {
    const char *method;
    const char *lines[9];
    const char *input; /* one case */
} Family;

#define CASES "judge:\n    while more():\n        "
#define SHORT_LIST "[$9]@[$9,$9]@[$9,$9,$9,$9]@[$9,$9,$9,$9,$9]@[$9,$9,$9,$9,$9,$9,$9]"
#define LONG_LIST                                                                                  \
    "[$9,$9]@[$9,$9,$9,$9,$9,$9,$9,$9,$9]@[$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9," \
    "$9,$9,$9,$9,$9,$9,$9,$9]"
#define PAIRS "[[$9,$4],[$9,$9],[$4,$2],[$9,$1],[$5,$5],[$3,$1],[$3,$2],[$2,$1]]"

static const Family FAMILIES[] = {
    {"formula",
     {"state n@state n in $1..", "stuck loses@stuck wins@",
      "move go(k in 1..$p): n -= k@move go(k in 1..n): n -= k@move go(k in [1, $p + 1]): n -= k",
      CASES "read n in 1..10**18\n        print wins()@" CASES
            "read n in 1..99\n        print wins(n=each [n, 2]), best(\"go\", n=each [n, 5])"},
     "1$9@$p"},
    {"period",
     {"param a[]\nstate n@param a[]\nstate n in $1..", "stuck loses@stuck wins@",
      "move go(k in a): n -= k@move go(k in a) if k % 3 != $2: n -= k@move go(k in a): n -= k + "
      "$1@move go(k in a) if n % 3 != $2: n -= k",
      "@@move more(k in 1..$p): n -= 2 * k@lose if n == $9",
      CASES
      "read a[1..9] in 1..99, n in 1..10**9\n        print wins(), loses(n=n+1), best(\"go\")"},
     "[$p,1$9] $p$9$9@[$p] 1$9$9@[$p,$p,2$9] $p$9$9$9"},
    {"table",
     {"param a[]\nstate lo = 0, hi = len(a)",
      "move go if lo < hi: gain a[lo]; lo += 1@move go(k in 1..$p) if lo + k <= hi: gain "
      "sum(a[lo:lo+k]); lo += k@"
      "move go if lo < hi: gain a[lo]; give $3; lo += 1; again@move go if lo + 1 < hi: gain a[lo + "
      "1] * (turn + 1); lo += 2",
      "move back if lo < hi: hi -= 1; gain a[hi]@move back if lo < hi: gain hi - lo; hi -= 1@move "
      "back if lo < hi: hi -= 1; give a[hi]",
      "@@end if hi - lo == $p@payoff lo * $3 - hi",
      CASES "read a[1..30] in 0..9\n        print margin()@" CASES
            "read a[1..3000] in 0..9\n        print score()@" CASES
            "read a[1..30] in 0..9\n        print score(), margin(turn=1), best(\"go\")"},
     SHORT_LIST},
    {"table",
     {"param top\nstate x in 0..top, y@param top\nstate x in 0..top, y in 0..x + 9",
      "move go(k in 1..$p): x += k@move go(k in 1..y): y -= k; x += $1@move go(k in 1..x) if k * k "
      "<= y: y -= k * k@"
      "move go(k in 1..y - 1): part(x, k); part(x, y - k - $1)",
      "move down if turn == $1: y -= $p@move down: y -= $p@move down: y /= 2; x += 1@move down: y "
      "-= 1; x -= $1",
      "@@@stuck wins",
      CASES "read top in 9..30, x in 0..9, y in 0..9\n        print wins(), draws()@" CASES
            "read top in 9..30, x in 0..9, y in 0..9\n        print loses(), best(\"go\")"},
     "1$9 $9 $9"},
    {"table",
     {"state n@state n in $1..",
      "move go(k in 1..n) if popcount(k) == 1: n -= k@move go(k in 2..$9): n -= k@move go: n -= 2; "
      "again",
      "move half: n /= 2; require n > 0@move one if turn == $1: n -= 1@move one: n -= 1",
      "@win if n == $5@draw if n == $9@winner n % 2 if n < $3@stuck draws",
      CASES "read n in 1..99\n        print wins(), draws(), best(\"go\")"},
     "$p$9@$p"},
    {"window",
     {"param k, a[]\nstate i = 0",
      "move go(x in $p..k) if i + x <= len(a): gain sum(a[i:i+x]); i += x@move go(j in i+1..min(i "
      "+ k, len(a))): gain sum(a[:j]); i = j@"
      "move go(x in 1..k) if i + x < len(a): i += x; gain a[i]@move go(x in 1..k) if i + x <= "
      "len(a): gain x; i += x@"
      "move go(x in 1..k) if i + x <= len(a): gain a[x - 1]; i += x@move go(x in 1..k) if i + x <= "
      "len(a): gain x * x; i += x@"
      "move go(x in 1..k + i % 2) if i + x <= len(a): gain sum(a[i:i+x]); i += x",
      CASES "read k in 1..999, a[1..999] in 0..9\n        print score()@" CASES
            "read k in 1..999, a[1..999] in 0..9\n        print margin(), best(\"go\")"},
     "$p [$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9]@1$5 "
     "[$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9,$9]"},
    {"window",
     {"param k\nstate n",
      "move go(x in $p..k): n -= x@move go(x in $p..min(k, n / 2)): n -= x@move go(x in n - k..n - "
      "$p): n = x",
      "@stuck wins@stuck draws",
      CASES "read k in 1..99, n in 0..999\n        print wins(), draws()"},
     "$p $9$9@1$9 $9$9"},
    {"capped",
     {"param a[]\nstate i = 0, m = $p@param a[]\nstate m = 1, i = $1",
      "move go(x in 1..$p*m + $2) if i + x <= len(a):@move go(x in 1..min(2 * m, len(a) - "
      "i)):@move go(x in $p..2*m) if i + x <= len(a):",
      "    gain sum(a[i:i+x]); i += x@    i += x; gain sum(a[i-x:i])@    gain sum(a[i:i+x]); i += "
      "x@    gain sum(a[i+1:i+x]); i += x",
      "    m = max(m, x)@    if x > m: m = x@    m = max(x, m)@    m = x",
      CASES "read a[1..999] in -9..9\n        print score()@" CASES
            "read a[1..999] in -10**9..10**9\n        print margin()"},
     LONG_LIST "@[$9,-$9,$9,-$9,-$9,$9,$9,-$9,$9,$9,-$9,-$9,$9,-$9,$9,$9,$9,-$9]"},
    {"exceptions",
     {"param bans[][]\nstate h",
      "move go(k in 1..h) if [h, k] not in bans: h -= k@move go(k in 1..h): require [k, h] not in "
      "bans; h -= k@"
      "move go(k in 1..h) if [h, k] not in bans: h -= k@move go(k in 1..h): h -= k; require [h, k] "
      "not in bans",
      CASES "read h in 0..10**18, bans[1..99][2] in 0..9\n        print grundy(), wins(h=each [h, "
            "4, 9]), best(\"go\")"},
     "$9 " PAIRS "@1$4 " PAIRS},
    {"exceptions",
     {"param n, special[][]\nstate x, y",
      "lose if [x, y] in special@lose if [y, x] in special@lose if [x, y] in special@win if [x, y] "
      "in special",
      "move go(k in 1..n - x): x += k@move go(k in 1..x): x -= k@move go(to in 0..x - 1): x = to",
      "move up(k in 1..n - y): y += k@move up(k in 1..y): y -= k@move up(k in 1..y): y -= k@move "
      "up(k in 2..y): y -= k",
      CASES "read n in 9..99, x in 0..9, y in 0..9, special[1..99][2] in 0..9\n        print "
            "wins(), best(\"go\")"},
     "1$2 $9 $9 " PAIRS},
    {"ranges",
     {"param a[], b[]\nstate at",
      "move go(to in a) if to > at and to <= at + $5: at = to@move go(to in (a if turn else b)) if "
      "at < to and to - at < $9: at = to@"
      "move go(to in b) if to > at and 2 + at <= to and turn == $1: at = to@move go(to in a) if to "
      "> at and to % 2: at = to",
      "@move far(to in b): require to > at and to >= at + $4; at = to",
      CASES
      "read at in 0..9, a[1..99] in 0..99, b[1..99] in 0..99\n        print wins(), loses(turn=1)"},
     "$3 [$9,$9,1$9,$9,1$4] [$9,$9,$9,1$9]"},
    {"picking",
     {"param a[], b[]",
      "state left[] in 0..1 = [1] * len(a)\nmove go(i in indices(left)): left[i] -= 1; gain a[i] "
      "if turn == 0 else b[i]@"
      "state used[] = [0] * len(a)\nmove go(i in indices(used)) if not used[i]: used[i] = 1; gain "
      "a[i] - $3; give b[i] * turn@"
      "state left[] = a\nmove go(i in indices(left)): gain left[i] % ($p + turn); del left[i]@"
      "state left[] = indices(a)\nmove go(s in left): gain b[s] + turn * a[s]; left = [o for o in "
      "left if o != s]@"
      "state left[] in 0..2 = [2] * len(a)\nmove go(i in indices(left)): left[i] -= 1; gain a[i]",
      CASES "read n in 1..9, a[n] in 0..9, b[n] in 0..9\n        print margin(), wins(turn=1)"},
     "1 $9 $9@4 $9 $9 $9 $9 $9 $9 $9 $9@5 $9 $9 $9 $9 $9 $9 $9 $9 $9 $9"},
    {"pieces",
     {"state a[]@state sorted a[]",
      "move go(i in indices(a), k in 1..$p): a[i] -= k@move go(i in indices(a), k in 1..a[i] - 1): "
      "a[i] -= k; a += [k - $1]@"
      "move go(i in indices(a)) if a[i] > 1: a[i] /= 2@move go(i in indices(a), k in 1..2) if a[0] "
      "!= $3: a[i] -= k",
      "@move drop(i in indices(a)) if a[i] % 3 == $2: del a[i]",
      CASES "read a[1..999] in 0..99\n        print wins(), grundy()"},
     "[$5]@[$5,$5]@[$4,$4,$4]"},
    {"ends",
     {"state a[]@state a[], owed in 0..2 = 0",
      "move go if a: gain a[0]; a = a[1:]@move go(k in 1..$p) if k <= len(a): gain sum(a[:k]); a = "
      "a[k:]@move go if len(a) > 1: gain a[1]; del a[0]@"
      "move go if a: gain a[0]; del a[len(a) / 2]",
      "@move back if a: gain a[-1]; del a[-1]@move back if len(a) > $2: a = a[:len(a) - 1]; gain "
      "sum(a)",
      CASES "read a[1..99] in 0..9\n        print margin(), score()"},
     SHORT_LIST},
    {"totals",
     {"param a[]\nstate i = 0, first = $3, second = 0",
      "payoff first - second@payoff second - first + i@payoff first - second * 2",
      "move go(k in 1..$p) if i + k <= len(a):\n    if turn == 0: first += a[i]\n    else: second "
      "+= k\n    i += k",
      CASES "read a[1..99] in 0..9\n        print margin(), margin(turn=1), best(\"go\")"},
     SHORT_LIST},
    {"advance",
     {"state n",
      "move go(k in 1..(n-1)/2): part(k); part(n - k)@move go(k in 1..n) if k * k <= n: n -= k * "
      "k@move go(k in n / $p / 2..n / 2) if k: n -= k",
      CASES "read n in 0..6000\n        print wins()"},
     "$9@1$9"},
    {"advance",
     {"state a[]",
      "move go(k in 1..$p) if a[0] >= k: a[0] -= k; a[1] /= 2@move go if a[1] > 9: a[1] /= 3; "
      "again",
      "move back(k in 1..2): a[1] -= k * $p",
      CASES "read x in 0..60, y in $1..99\n        print wins(a=[x, y + $2])"},
     "$9 1$9@$4$9 $p"},
};

static void method_agrees(void **state) {
    enum { INPUT_CASES = 12 };
    static char rules[4096], input[8192];
    const Family *family = *state;
    size_t wanted = costly_case_count(4), agreed = 0;
    for (size_t i = 0; agreed < wanted; i++) {
        if (i >= 4 * wanted + 6)
            fail_msg("%s applied only %zu times in %zu", family->method, agreed, i);
        Grammar grammar = {.random = {first_seed() + i}};
        grammar_aim(&grammar, rules, sizeof rules);
        for (const char *const *line = family->lines; *line; line++) {
            grammar_write_any(&grammar, *line);
            grammar_end_line(&grammar);
        }
        grammar_aim(&grammar, input, sizeof input);
        for (int k = 0; k < INPUT_CASES; k++) {
            grammar_write_any(&grammar, family->input);
            grammar_end_line(&grammar);
        }
        agreed += submission_agrees(rules, input, family->method) == AGREES;
    }
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(FAMILIES)];
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        tests[i] = (struct CMUnitTest){FAMILIES[i].method, method_agrees,
                                       .initial_state = (void *)&FAMILIES[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
