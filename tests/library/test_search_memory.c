/* Each allocation of the searches, of compiled code and of `emit` fails in turn. */
#include "api/game.h"
#include "emit/searcher/program.h"
#include "emit/submission.h"
#include "support/agreement.h"
#include "support/testing.h"

/* Sums, cycles, nested lists, a function and a constant. */
static const char RULES[] = "param cuts[]\n"
                            "state g[][]\n"
                            "stuck wins\n"
                            "LONGEST = max(cuts)\n"
                            "def flip(rows): return [reversed(row) for row in rows]\n"
                            "move split(k in cuts) if k < len(g): part(g[:k]); part(g[k:])\n"
                            "move spin if len(g) > LONGEST: g = flip(g)\n"
                            "move drop if len(g) == 1: del g[0]\n"
                            "judge:\n"
                            "    read cuts[2] in 1..2, g[3][2] in 0..9\n"
                            "    print wins(), best(\"split\")\n";

typedef zm_status Task(zm_game *game, const zm_position *position);

static zm_status solve(zm_game *game, const zm_position *position) {
    (void)game;
    zm_solution *solution = NULL;
    zm_status status = zm_solve(position, ZM_WITH_CHOICE, 0, &solution);
    if (status == ZM_OK) assert_int_equal(solution->outcome, ZM_DRAW);
    zm_solution_free(solution);
    return status;
}

static zm_status emit(zm_game *game, const zm_position *position) {
    (void)position;
    Text program = {0};
    context_enter(game->context);
    program_write(game->context, game->rules, &program);
    memory_free(game->context, program.at);
    return game->context->status;
}

static void fail_each_allocation(const char *engine, Task *task) {
    long nth = 1;
    for (bool has_failed = true; has_failed; nth++) {
        Context *context = zm_context_new();
        zm_position *position = NULL;
        assert_int_equal(zm_set_engine(context, engine), ZM_OK);
        zm_game *game = game_from_text(context, RULES);
        assert_int_equal(
            position_from_line(game, "1,2 [[1,2],[3],[4000000000000000000]]", &position), ZM_OK);
        context->budget->allocations_until_fault = nth;
        zm_status status = task(game, position);
        has_failed = context->budget->allocations_until_fault == 0;
        assert_true(status == ZM_OK || (has_failed && status == ZM_LIMIT));
        context->budget->allocations_until_fault = 0;
        assert_int_equal(task(game, position), ZM_OK);
        zm_position_free(position);
        zm_game_free(game);
        assert_int_equal(context->budget->memory_used, 0);
        zm_context_free(context);
    }
    assert_true(nth > 20);
}

static void interpreted_search_survives(void **state) {
    (void)state;
    fail_each_allocation("search", solve);
}

static void compiled_search_survives(void **state) {
    (void)state;
    fail_each_allocation("compiled-search", solve);
}

static void emit_survives(void **state) {
    (void)state;
    fail_each_allocation("search", emit);
}

/* There are thousands of allocations, so only some fail; a prime stride meets each kind. */
static void scripts_survive(void **state) {
    (void)state;
    static const struct {
        const char *game;
        Order order;
    } cases[] = {{"leetcode-913", {LANGUAGE_PYTHON, "play", .only = "search"}},
                 {"leetcode-2868", {LANGUAGE_C, NULL, .only = "ranges"}},
                 {"leetcode-486", {LANGUAGE_C, "play", .only = "ends"}},
                 {"leetcode-1686", {LANGUAGE_C, NULL, .only = "picking"}}};
    long stride = case_count(1) > 1 ? 13 : 499;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Context *context = zm_context_new();
        zm_game *game = NULL;
        assert_int_equal(zm_game_open(context, cases[i].game, &game), ZM_OK);
        size_t used = context->budget->memory_used;
        for (long nth = 1, left = 0; !left; nth += stride) {
            Submission made = {0};
            context_enter(context);
            context->budget->allocations_until_fault = nth;
            bool is_made = submission_write(context, game->rules, cases[i].order, &made);
            left = context->budget->allocations_until_fault;
            assert_true(is_made || !left);
            memory_free(context, made.source.at);
            assert_int_equal(context->budget->memory_used, used);
        }
        zm_game_free(game);
        zm_context_free(context);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interpreted_search_survives),
        cmocka_unit_test(compiled_search_survives),
        cmocka_unit_test(emit_survives),
        cmocka_unit_test(scripts_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
