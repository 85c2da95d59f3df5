/* What positions are worth, worked out by hand, for the plain engine and for the default choice. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/context.h"
#include "support/testing.h"

typedef struct {
    const char *rules, *position, *expected;
} Example;

static void add_moves(FILE *out, const char *label, const char *const *moves, size_t count) {
    fprintf(out, " %s", label);
    for (size_t i = 0; i < count; i++) fprintf(out, " %s", moves[i]);
}

static const char *describe(const char *engine, const Example *example, unsigned flags) {
    static char text[4096];
    zm_context *context = zm_context_new();
    assert_int_equal(zm_set_engine(context, engine), ZM_OK);
    zm_game *game = game_from_text(context, example->rules);
    zm_position *position = NULL;
    zm_solution *found = NULL;
    FILE *out = fmemopen(text, sizeof text, "w");
    if (position_from_line(game, example->position, &position) ||
        zm_solve(position, flags, 10, &found)) {
        fputs(zm_message(context), out);
    } else {
        fputs(found->outcome == ZM_WIN ? "win" : found->outcome == ZM_LOSS ? "loss" : "draw", out);
        if (zm_game_is_scoring(game))
            fprintf(out, " %" PRId64 ":%" PRId64, found->score[0], found->score[1]);
        if (flags & ZM_WITH_GRUNDY) fprintf(out, " *%" PRId64, found->grundy);
        add_moves(out, "best", found->best, found->best_count);
        if (flags & ZM_WITH_LINE) add_moves(out, "line", found->line, found->line_count);
        if (found->choice) add_moves(out, "choice", &found->choice, 1);
    }
    fclose(out);
    zm_solution_free(found);
    zm_position_free(position);
    zm_game_free(game);
    assert_int_equal(context->budget->memory_used, 0);
    zm_context_free(context);
    return text;
}

static void check(const Example *examples, size_t count, unsigned flags, bool is_message) {
    for (size_t i = 0; i < 2 * count; i++) {
        const Example *example = &examples[i / 2];
        const char *got = describe(i % 2 ? NULL : "plain", example, flags);
        if (is_message ? !strstr(got, example->expected) : strcmp(got, example->expected) != 0)
            fail_msg("%s\nat %s\nexpected: %s\ngot: %s", example->rules, example->position,
                     example->expected, got);
    }
}

#define NIM "state n\nmove take(k in 1..n): n -= k\n"

static void outcomes_best_moves_and_lines(void **state) {
    (void)state;
    static const Example examples[] = {
        {NIM, "3", "win best take(3) line take(3)"},
        {NIM "stuck wins", "3", "win best take(2) line take(2) take(1)"},
        {NIM "stuck draws", "2", "draw best take(1) take(2) line take(1) take(1)"},
        {NIM, "1 + 1", "loss best line 1:take(1) 2:take(1)"},
        {NIM "stuck wins", "1 + 1", "win best 1:take(1) 2:take(1) line 1:take(1) 2:take(1)"},
        {"state n\nmove take(k in [3, 1, 3, 1]): n -= k", "3",
         "win best take(3) take(1) line take(3)"},
        {"state n\nmove a(k in 1..2): k *= 2; n -= k", "4", "win best a(2) line a(2)"},
        {"state n\nmove free: n -= 1; again", "3", "loss best line free free free"},
        {"state n\nmove a if turn == 0: n -= 1", "5 turn=1", "loss best line"},
        {"state n\nwinner 1 if n == 0\nmove a: n -= 1", "2", "loss best line a a"},
        {"state n\ndraw if n == 1\nlose if n < 2\nmove a: n -= 1", "2", "draw best a line a"},
        {"state long, short in 0..long\nmove a: long -= 1", "3 2", "win best a line a"},
        {"state sorted a[]\nmove cut if a[0] > 0: a[-1] = 0", "5,1", "win best cut line cut"},
        {"state x, y\nmove go(d in [[1, -2]]): x += d[0]; y += d[1]", "0 2",
         "win best go([1,-2]) line go([1,-2])"},
        {"state n\nmove clear if n == 1:\n if 0: part(0)\nmove split if n == 2: part(1); part(1)",
         "2", "win best split line split 1:clear clear"},
        {"state n in 1..\nmove split(k in 0..n): part(k); part(n - k)", "2",
         "win best split(1) line split(1)"},
        {"state n\nmove a: n -= 1 + 0 / (n - 7)", "3", "win best a line a a a"}};
    check(examples, COUNT_OF(examples), ZM_WITH_LINE, false);
}

static void cycles_draw_unless_someone_can_force_a_win(void **state) {
    (void)state;
    static const Example examples[] = {
        {"state n\nmove spin: n = (n + 1) % 3", "0", "draw best spin line spin spin spin"},
        {"state n\nmove wait if n: again\nmove end: n -= 1", "1", "win best wait end line end"},
        {"param next[][]\nstate at\nmove go(v in next[at]): at = v", "[[1,2],[0],[]] 0",
         "win best go(1) go(2) line go(2)"},
        {"state n\nmove flip if n: n = 3 - n\nmove end if n == 1: n = 0", "1 + 1",
         "loss best line 1:flip 2:end 1:flip 1:end"}};
    check(examples, COUNT_OF(examples), ZM_WITH_LINE, false);
}

static void scores_follow_the_first_best_move(void **state) {
    (void)state;
    static const Example examples[] = {
        {"state n\npayoff 7", "0", "win 7:0 best"},
        {"state n\npayoff 7", "0 turn=1", "loss 0:7 best"},
        {"state n\nmove small: n -= 1; gain 1\nmove large: n -= 1; gain 5; give 4", "1",
         "win 1:0 best small large"},
        {"state n\nmove a: n -= 1; gain n; again\nend if n == 1", "4", "win 6:0 best a"},
        {"state n\nmove a: n -= 1; gain 2", "2", "draw 2:2 best a"},
        {"param p[]\nstate i = 0\nmove a if i == 0: i = 1; gain sum(p[1:3])",
         "9223372036854775807,5,-2", "win 3:0 best a"}};
    check(examples, COUNT_OF(examples), 0, false);
}

static void grundy_values_of_sums_combine_by_exclusive_or(void **state) {
    (void)state;
    static const Example examples[] = {
        {NIM, "3 + 5 + 7", "win *1 best 1:take(1) 2:take(1) 3:take(1)"},
        {NIM, "2 + 2", "loss *0 best"},
        {"param next[][]\nstate at\nmove go(v in next[at]): at = v", "[[],[0],[1]] 1 + 2",
         "win *1 best 1:go(0) 2:go(1)"}};
    check(examples, COUNT_OF(examples), ZM_WITH_GRUNDY, false);
}

static void the_opponent_wins_fast_and_loses_slowly(void **state) {
    (void)state;
    static const Example examples[] = {
        {"state n\nmove a(k in [1, 5]): n -= k", "5", "win best a(1) a(5) choice a(5)"},
        {"state n\nmove a(k in [5, 1]): n -= k", "6", "loss best choice a(5)"},
        {"param next[][]\nstate at\nmove go(v in next[at]): at = v", "[[],[0],[1],[2],[1,3]] 4",
         "loss best choice go(3)"}};
    check(examples, COUNT_OF(examples), ZM_WITH_CHOICE, false);
}

static void faults_name_the_line_and_the_position(void **state) {
    (void)state;
    static const Example examples[] = {
        {"state n\nmove a: n -= 1 + 0 / (n - 1)", "3", "2:20: division by zero"},
        {"state n\nmove a: n -= 1 + 0 / (n - 1)", "3", "in the position n=1"},
        {"state n\nmove a: gain 1", "0", "must not have a cycle"},
        {"state n\nmove a: n -= 1; gain 2**62; again", "2", "overflow"},
        {"state n\nmove a: n -= 1; gain 2**62", "4", "total does not fit"},
        {"state n\nmove a(k in 0..1):\n if k == 0: d = 1\n n -= d", "2", "`d` has no value yet"},
        {"state n\nmove a: n -= 1; gain 1", "1 + 1", "cannot be played as a sum"},
        {NIM, "-1", "`n` is -1, which is outside its domain 0.."},
        {NIM, "", "n="}};
    check(examples, COUNT_OF(examples), 0, true);
    static const Example without_grundy[] = {
        {NIM "stuck wins", "1", "3:1: a game has Grundy values only"},
        {"state n\nmove a if turn == 0: n -= 1", "1", "partisan"},
        {"state n\nmove a: n = 1 - n", "1", "there is no Grundy value"}};
    check(without_grundy, COUNT_OF(without_grundy), ZM_WITH_GRUNDY, true);
}

static void the_plain_engine_goes_ten_million_plies_deep(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    Example deep = {"state n\nmove a: n -= 1", "10000001", NULL};
    assert_string_equal(describe("plain", &deep, 0), "win best a");
}

static void variables_are_listed_with_their_kinds(void **state) {
    (void)state;
    static const struct {
        const char *name;
        unsigned flags;
    } expected[] = {{"piles", ZM_IS_PARAM | ZM_IS_LIST},
                    {"most", ZM_IS_PARAM | ZM_HAS_DEFAULT},
                    {"n", 0},
                    {"word", ZM_IS_LIST | ZM_IS_TEXT | ZM_HAS_DEFAULT}};
    zm_context *context = zm_context_new();
    zm_game *game = game_from_text(
        context, "param piles[], most = 2\nstate n, word[] = \"ab\"\nmove go: n -= most");
    unsigned flags;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(zm_game_variable(game, i, &flags), expected[i].name);
        assert_int_equal(flags, expected[i].flags);
    }
    assert_null(zm_game_variable(game, COUNT_OF(expected), &flags));
    zm_game_free(game);
    zm_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outcomes_best_moves_and_lines),
        cmocka_unit_test(cycles_draw_unless_someone_can_force_a_win),
        cmocka_unit_test(scores_follow_the_first_best_move),
        cmocka_unit_test(grundy_values_of_sums_combine_by_exclusive_or),
        cmocka_unit_test(the_opponent_wins_fast_and_loses_slowly),
        cmocka_unit_test(faults_name_the_line_and_the_position),
        cmocka_unit_test(variables_are_listed_with_their_kinds),
        cmocka_unit_test(the_plain_engine_goes_ten_million_plies_deep)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
