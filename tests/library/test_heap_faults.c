/* The heap engine and the survey, when any one allocation fails. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/context.h"
#include "support/testing.h"
#include "zermelo.h"

static zm_status solve(zm_position *position, int64_t *grundy) {
    zm_solution *solution = NULL;
    zm_status status = zm_solve(position, ZM_WITH_GRUNDY, 2, &solution);
    if (status == ZM_OK) *grundy = solution->grundy;
    zm_solution_free(solution);
    return status;
}

/* Whatever a failed call leaves in the tables, the next call must give the right value. */
static void fail_each_allocation(const char *rules, const char *heap) {
    int64_t expected = -1;
    for (long fault = 0, left = 0; fault < 2 || !left; fault += 1 + fault / 40) {
        zm_context *context = zm_context_new();
        assert_int_equal(zm_set_engine(context, "heap"), ZM_OK);
        zm_game *game = game_from_text(context, rules);
        zm_position *position;
        assert_int_equal(position_from_line(game, heap, &position), ZM_OK);
        context->budget->allocations_until_fault = fault;
        int64_t grundy = -1;
        zm_status status = solve(position, &grundy);
        left = atomic_exchange(&context->budget->allocations_until_fault, 0);
        if (!fault) expected = grundy;
        if (status != ZM_OK) assert_int_equal(solve(position, &grundy), ZM_OK);
        assert_int_equal(grundy, expected);
        zm_position_free(position);
        zm_game_free(game);
        assert_int_equal(context->budget->memory_used, 0);
        zm_context_free(context);
    }
}

static void splitting_survives(void **state) {
    (void)state;
    fail_each_allocation("state n\nmove a(k in 1..2, i in 0..n-k): part(i); part(n - k - i)",
                         "1e18");
    fail_each_allocation("state n\nmove a: n -= 1\nmove b(i in 1..n-4): part(i); part(n - 3 - i)\n"
                         "move c(i in 1..n-3): part(i); part(n - 2 - i)",
                         "3000");
}

static void sieving_survives(void **state) {
    (void)state;
    fail_each_allocation("state n\nmove a(k in 1..isqrt(n)): n -= k * k", "1000");
}

static void a_survey_survives(void **state) {
    (void)state;
    char path[] = "/tmp/zermelo-survey-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    const char *codes[] = {"0.76..0.77"};
    zm_survey_totals totals;
    zm_status status = ZM_LIMIT;
    for (long fault = 1; status == ZM_LIMIT; fault++) {
        zm_context *context = zm_context_new();
        zm_set_threads(context, 1);
        context->budget->allocations_until_fault = fault;
        status = zm_survey(context, codes, 1, 300, 1, 1, path, &totals);
        assert_int_equal(context->budget->memory_used, 0);
        zm_context_free(context);
    }
    assert_int_equal(remove(path), 0);
    assert_int_equal(status, ZM_OK);
    assert_int_equal(totals.proved + totals.open, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splitting_survives),
        cmocka_unit_test(sieving_survives),
        cmocka_unit_test(a_survey_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
