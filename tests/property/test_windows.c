/* Range moves on one or two integers. */
#include <stdlib.h>

#include "support/shape_trials.h"

#define VERDICT "{||stuck wins\n|stuck draws\n}"

/* Label 1: whether `i` counts the items taken or those left. */
#define LEFT "{1:(N - i)|i}"
#define TAKEN "sum(a[{1:i:i+x|i-x:i}])"
#define GAIN                                                                                       \
    "    {gain " TAKEN "|gain " TAKEN " - 3|give " TAKEN "|gain a[{1:i+x-1|i-x}]|gain x|"          \
    "gain 2*" TAKEN "; give x + i}\n{?    gain {x * x|a[x - 1]|a[i + x]}\n}"
#define AGAIN "{||||    if x {== 2|> 5}: again\n}"

static void one_row_agrees(void **state) {
    (void)state;
    run_trials((Trials){
        "windows",
        "state i = {1:0|N}\n"
        "move take(x in {{1|1|2|5}..{3|9|17|" LEFT "|" LEFT " / 2|i + 1}|" LEFT " / 3 + 1..20})"
        " if x <= " LEFT "{? and x % 3 != 0}{| and x != 7}:\n{2:" GAIN "|" GAIN "|}" AGAIN
        "    i {1:+|-}= x\n"
        "{|move skip(y in {1..8|[1, 4]}) if 2*y <= " LEFT ": i {1:+|-}= 2*y\n}"
        "{?move back(y in 0..5): i {1:-|+}= y; require i <= N\n}"
        "{2:|end if " LEFT " < 3\n|" VERDICT "{|{win|lose|draw} if " LEFT " == 4\n}}",
        "{||i={0|1|3|8|15}}", 60, 260, 55});
}

static void a_row_and_a_limit_agree(void **state) {
    (void)state;
    run_trials(
        (Trials){"windows",
                 "state {i = {1:0|N}, m = {1|2}|m = 1, i = {1:0|N}}\n"
                 "move take(x in {1|1|2|m / 2 + 1}..{2*m|3*m|m + 4|min(2*m, 9)}) if x <= " LEFT
                 "{| and x != 3}:\n{2:" GAIN "{|    gain m\n}|" GAIN "|}" AGAIN "    i {1:+|-}= x\n"
                 "    m = {max(m, x)|x|2*x|m + 1|min(m + x, 12)|max(m - 1, x)|min(m, x) + 1}\n"
                 "{2:||" VERDICT "}",
                 "{||m={1|3|7}|i={0|2|9} m={1|4}}", 30, 200, 55});
}

static void two_heaps_agree(void **state) {
    (void)state;
    run_trials((Trials){
        "windows",
        "state p, q{| in 0..30| in 0..p + 9}\n"
        "move first(k in {1|2}..{p|6|min(p, q + 1)}): p -= k{2:|; gain k|; gain sum(a[p:p+k])}"
        "{|; q += 1}\n"
        "move second(k in {1..q|1..7|q / 2 + 1..q}): q -= k{2:|; gain 3 - k|; gain sum(a[q:q+k])}\n"
        "{|move both(k in 1..{p|9}): p -= k; q -= {k|2*k}{2:|; give k|; gain 1}{|; again}\n}"
        "{|move shift(k in 1..p): p -= k; q += k\n}"
        "{|move set(to in 0..p - 1): p = to\n}"
        "{2:" VERDICT "{|lose if p == q + 5\n}||}",
        "p={0|3|7|12} q={0|2|8|9}", 30, 160, 60});
}

static void ranges_at_both_ends_agree(void **state) {
    (void)state;
    run_trials((Trials){
        "windows",
        "state lo = 0, hi = N\n"
        "move left(k in 1..{6|hi - lo}) if k <= hi - lo: gain sum(a[lo:lo+k]) - {0|4}; lo += k\n"
        "move right(to in max(lo, hi - {2|8})..hi - 1): gain sum(a[to:hi]); hi = to\n"
        "{|move split(l in 0..min(7, hi - lo)) if lo < hi:\n"
        "    r = min(7, hi - lo) - l\n"
        "    gain sum(a[lo:lo+l]) + sum(a[hi-r:hi]) - 5\n"
        "    lo += l\n"
        "    hi -= r\n}",
        "{||lo=1|hi=1}", 24, 80, 75});
}

/* Would take minutes if a position cost as much as its range. */
static void a_long_range_costs_nothing(void **state) {
    (void)state;
    const char *rules = "state n = a[0]\nmove take(k in 1..50000): n -= k\n";
    for (int64_t n = 200003; n <= 200004; n++)
        assert_int_equal(solve_with("windows", ISA_PORTABLE, rules, &n, 1).margin,
                         n % 50001 ? ZM_WIN : ZM_LOSS);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    fail_each_allocation("windows", "state i = 0, m = 1\n"
                                    "move take(x in 1..2*m) if i + x <= N:\n"
                                    "    gain sum(a[i:i+x]); i += x; m = max(m, x)\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_row_agrees),
        cmocka_unit_test(a_row_and_a_limit_agree),
        cmocka_unit_test(two_heaps_agree),
        cmocka_unit_test(ranges_at_both_ends_agree),
        cmocka_unit_test(a_long_range_costs_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
