/* Generated inputs are valid, varied and repeatable, and failing ones shrink. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/game.h"
#include "judge/generate/enumerator.h"
#include "judge/read/reader.h"
#include "judge/run/schedule.h"
#include "judge/run/shrink.h"
#include "support/testing.h"
#include "zermelo.h"

typedef struct {
    Context *context;
    zm_game *game;
    Oracle oracle;
    Trial trial;
} Fixture;

static void open_oracle(Fixture *fixture) {
    assert_true(oracle_start(&fixture->oracle, fixture->context, fixture->game->rules));
}

static void open_bundled(Fixture *fixture, const char *name) {
    *fixture = (Fixture){.context = zm_context_new()};
    assert_int_equal(zm_game_open(fixture->context, name, &fixture->game), ZM_OK);
}

static void open_block(Fixture *fixture, const char *block) {
    char rules[1024];
    snprintf(rules, sizeof rules, "state h\nmove take(k in 1..h): h -= k\njudge:\n%s\n", block);
    *fixture = (Fixture){.context = zm_context_new()};
    fixture->game = game_from_text(fixture->context, rules);
    open_oracle(fixture);
}

static void close_fixture(Fixture *fixture) {
    trial_free(fixture->context, &fixture->trial);
    if (fixture->oracle.caller) oracle_stop(&fixture->oracle);
    zm_game_free(fixture->game);
    assert_int_equal(fixture->context->budget->memory_used, 0);
    zm_context_free(fixture->context);
}

/* ---- Parsing back, without the solving that `print` would ask for ---- */

typedef struct {
    Reader reader;
    Asker asker;
} Parsing;

static ReadResult parse_read(void *user, Machine *machine, const Stmt *read) {
    return reader_read(&((Parsing *)user)->reader, machine, read);
}

static bool parse_unmet(void *user, const Stmt *require) {
    return cursor_fail(&((Parsing *)user)->reader.cursor, "breaks line %d", require->place.line);
}

static Value parse_query(void *user, Machine *machine, const Expr *query) {
    Parsing *parsing = user;
    if (query->query != QUERY_MORE) return asker_answer(&parsing->asker, machine, query);
    return (Value){.number = cursor_next(&parsing->reader.cursor) != 0};
}

static void expect_valid(const Fixture *fixture) {
    Context *context = fixture->context;
    const Rules *rules = fixture->game->rules;
    const Text *text = &fixture->trial.sample.text;
    Parsing parsing;
    Machine *machine = machine_new(context, rules);
    assert_true(reader_open(&parsing.reader, context, rules, text->at, text->count));
    assert_true(asker_open(&parsing.asker, context, rules, fixture->game->solver));
    reader_rewind(&parsing.reader, true);
    JudgeHost host = {&parsing, parse_read, NULL, parse_unmet, .query = parse_query};
    if (!machine_run_judge(machine, &host) || !reader_finish(&parsing.reader))
        fail_msg("%s\n%.300s", context->message, text->at);
    asker_close(&parsing.asker);
    reader_close(&parsing.reader);
    machine_free(machine);
}

static size_t count_tiny(Fixture *fixture, size_t most) {
    Enumerator enumerator = {&fixture->oracle, .patience = 500000};
    size_t count = 0;
    while (count < most && enumerator_next(&enumerator, &fixture->trial.sample) == ATTEMPT_DONE) {
        expect_valid(fixture);
        count += !oracle_has_tried(&fixture->oracle, &fixture->trial.sample);
        assert_true(oracle_note_tried(&fixture->oracle, &fixture->trial.sample));
    }
    memory_free(fixture->context, enumerator.sequence.at);
    return count;
}

static bool draw(Fixture *fixture, Bias bias, uint64_t seed) {
    Bias biases[100];
    assert_true(layout_site_count(&fixture->oracle.layout) <= COUNT_OF(biases));
    for (size_t i = 0; i < COUNT_OF(biases); i++) biases[i] = bias;
    if (oracle_draw(&fixture->oracle, biases, seed, &fixture->trial.sample) != ATTEMPT_DONE)
        return false;
    expect_valid(fixture);
    return true;
}

static void every_bundled_judge_block_gives_valid_inputs(void **state) {
    (void)state;
    size_t games = 0, drawn = 0;
    for (size_t i = 0; zm_bundled_name(i); i++) {
        Fixture fixture;
        open_bundled(&fixture, zm_bundled_name(i));
        if (fixture.game->rules->has_judge) {
            open_oracle(&fixture);
            if (count_tiny(&fixture, 4) < 4) fail_msg("%s: too few inputs", zm_bundled_name(i));
            games++;
            for (uint64_t seed = 0; seed < 3; seed++)
                drawn += draw(&fixture, (Bias){AIM_ANYWHERE, 3 + 6 * seed}, seed);
        }
        close_fixture(&fixture);
    }
    assert_true(games >= 47);
    assert_true(drawn >= 3 * (games - 3));
}

/* With no `require`, no draw may be turned down. */
static void constraints_hold_by_construction(void **state) {
    (void)state;
    static const char *const blocks[] = {
        " read a in -5..5, b in a..5, c in \"LR\", d in [2, 3, 5]",
        " read n in 1..30; read distinct a[n] in 1..30; read sorted b[n] in -9..9",
        " read distinct sorted a[0..99] in 1..20; read distinct s[0..9] in \"abc\"",
        " read n in 1..20; read distinct sorted g[n][2] in 1..9",
        " read n in 1..60; read tree e[n-1][2] in 1..n",
        " read n in 1..9; read tree e[0..9][2] in 0..n-1",
        (" read t in 1..50\n for i in 1..t:\n  read n in 2..90 total 100\n"
         "  read a[n] in 0..9 total 70"),
        " while true:\n  read a in 0..2, b in 0..2 until 0 0\n  read s[a] in \"xy\"",
        " while true:\n  read s[1..3] in \"DEN\" until \"END\"",
        " while true:\n  read a in -1..1000000\n  if a == -1: break",
        " while more(): read k in 0..3, a[k] in 1.., b[0..2]",
        " read n in 0..4, m in 0..4; read g[n][m] in \".#\"; read r[n][0..3] in 1..9",
        " read g[0..4][0..4] in 'a'..'z'; read w[0..5] in \"a \"; read e[1..3][2] in 0..9",
        " read a in -9223372036854775807..9223372036854775807, b, c in ..-5",
    };
    static const Bias biases[] = {{AIM_ANYWHERE, 3},
                                  {AIM_ANYWHERE, UINT64_MAX},
                                  {AIM_HIGH, UINT64_MAX},
                                  {AIM_LOW, UINT64_MAX}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        Fixture fixture;
        open_block(&fixture, blocks[i]);
        assert_int_equal(count_tiny(&fixture, 40), 40);
        for (uint64_t seed = 0; seed < 40; seed++)
            if (!draw(&fixture, biases[seed % COUNT_OF(biases)], seed)) fail_msg("%s", blocks[i]);
        close_fixture(&fixture);
    }
}

static void counting_misses_no_input(void **state) {
    (void)state;
    static const struct {
        const char *block;
        size_t count;
    } spaces[] = {
        {" read a in -2..4, b in 0..9", 70},
        {" read a in 1..4, b in a..4", 10},
        {" read a[0..3] in 1..3", 1 + 3 + 9 + 27},
        {" read distinct a[3] in 1..4", 24},
        {" read sorted a[3] in 1..4", 20},
        {" read a[3] in 1..9 total 5", 10},
        {" read tree e[3][2] in 1..4",
         16 * 6 * 8}, /* Cayley's trees, in each order and direction */
        {" read a in 1..20; require a % 7 == 0; read b in 0..2", 6},
        {" read a in 0..5\n if a == 4: read b in 1..3", 8},
    };
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        Fixture fixture;
        open_block(&fixture, spaces[i].block);
        assert_int_equal(count_tiny(&fixture, SIZE_MAX), spaces[i].count);
        close_fixture(&fixture);
    }
}

static void a_require_in_each_of_many_cases_is_met(void **state) {
    (void)state;
    Fixture fixture;
    open_block(&fixture,
               " read t in 500..500\n for i in 1..t:\n  read a in 1..99\n  require a % 2");
    assert_true(draw(&fixture, (Bias){AIM_ANYWHERE, UINT64_MAX}, 1));
    close_fixture(&fixture);
}

/* ---- Whole schedules ---- */

static zm_test_set *make_tests(const Fixture *fixture, size_t count, uint64_t seed) {
    zm_test_set *set;
    if (zm_make_tests(fixture->game, count, seed, &set) != ZM_OK)
        fail_msg("%s", zm_message(fixture->context));
    assert_int_equal(set->count, count);
    return set;
}

typedef struct {
    size_t large, losses;
    uint64_t digest;
} Census;

static bool count_losses(void *user, Trial *trial, Stage stage) {
    Census *census = user;
    const Words *values = &trial->sample.values;
    for (size_t i = 0; i < values->count; i++)
        census->digest = census->digest * 1000003 + (uint64_t)values->at[i];
    if (stage == STAGE_TINY || values->at[0] < 10) return true;
    census->large++;
    census->losses += trial->expected.at[0] == '0';
    return true;
}

static Census take_census(const char *block, uint64_t seed) {
    Fixture fixture;
    Coverage coverage;
    Census census = {0};
    open_block(&fixture, block);
    assert_true(coverage_open(&coverage, fixture.context, &fixture.oracle.layout));
    assert_true(
        schedule_run(&fixture.oracle, seed, 200, DRAW_ONLY, &coverage, count_losses, &census));
    assert_int_equal(coverage_count(&coverage), 200);
    coverage_free(&coverage);
    close_fixture(&fixture);
    return census;
}

static void rare_losses_are_made_and_seeds_repeat(void **state) {
    (void)state;
    static const char block[] = " read a[3] in 0..200; print xor(grundy(h=v) for v in a) > 0";
    Census census = take_census(block, 1);
    assert_true(census.large > 30 && census.losses * 5 > census.large);
    assert_int_equal(take_census(block, 1).digest, census.digest);
    assert_int_not_equal(take_census(block, 2).digest, census.digest);
}

static void rare_graphs_give_every_outcome(void **state) {
    (void)state;
    Fixture fixture;
    open_bundled(&fixture, "leetcode-913");
    zm_test_set *set = make_tests(&fixture, 20, 1);
    unsigned outcomes = 0;
    for (size_t i = 0; i < set->count; i++) outcomes |= 1U << (set->tests[i].answer[0] - '0');
    assert_int_equal(outcomes, 7);
    zm_test_set_free(set);
    close_fixture(&fixture);
}

/* ---- Shrinking: the block prints 1 where an imagined solution fails ---- */

static Probe fails_on_one(void *user, const Trial *trial) {
    (void)user;
    return strchr(text_string(&trial->expected), '1') ? PROBE_FAILS : PROBE_PASSES;
}

static void shrinks_to_the_fewest_then_the_smallest(void **state) {
    (void)state;
    static const struct {
        const char *block, *smallest;
    } faults[] = {
        {" read a[1..200] in 0..10**9; print max(a) >= 123456", "[123456]\n"},
        {" read a[1..50] in -99..99; print a != sorted(a)", "[0,-1]\n"},
        {" read a in 0..1000, b in 0..1000; print a + b > 1200", "201 1000\n"},
        {" read a in 0..10**6; print a > 1000 and a % 3 == 0", "1002\n"},
        {" read a in 1..10**18; print a % 2**32 == 0", "4294967296\n"},
        {" read n in 1..40; read a[n] in 1..99; read b[n] in 1..99\n"
         " print any(a[i] > 70 and b[i] > 80 for i in indices(a))",
         "1\n71\n81\n"},
        {" read t in 1..30\n for i in 1..t:\n  read s[1..20] in 'a'..'z'\n  print 'q' in s",
         "1\nq\n"},
        {" while true:\n  read a in 1..999 until 0\n  print a > 900", "901\n0\n"},
        {" while more():\n  read a in 1..999\n  print a > 900", "901\n"},
        {" read n in 1..30; read distinct a[n] in 1..999; print n > 2 and a[0] > 500",
         "3\n501 1 2\n"},
        {" read n in 2..30; read tree e[n-1][2] in 1..n; print n > 3", "4\n1 2\n1 3\n1 4\n"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Fixture fixture;
        open_block(&fixture, faults[i].block);
        Trial *trial = &fixture.trial;
        for (uint64_t seed = 0; fails_on_one(NULL, trial) == PROBE_PASSES; seed++) {
            assert_true(seed < 1000 && draw(&fixture, (Bias){AIM_ANYWHERE, UINT64_MAX}, seed));
            oracle_answer(&fixture.oracle, &trial->sample, &trial->expected);
        }
        bool is_finished;
        assert_true(shrink(&fixture.oracle, trial, fails_on_one, NULL, &is_finished));
        assert_string_equal(trial->sample.text.at, faults[i].smallest);
        assert_true(is_finished);
        close_fixture(&fixture);
    }
}

/* ---- Running out of memory ---- */

static void survives_any_allocation_failing(void **state) {
    (void)state;
    static const char block[] = " read n in 2..3; read tree e[n-1][2] in 1..n\n"
                                " read distinct a[1] in [2]; print best(\"take\", h=each a)";
    for (long fault = 1; fault < 3000; fault += 1 + fault / 40) {
        Fixture fixture;
        open_block(&fixture, block);
        fixture.context->budget->allocations_until_fault = fault;
        zm_test_set *set;
        zm_status status = zm_make_tests(fixture.game, 3, 1, &set);
        assert_true(status == ZM_OK ? set != NULL : status == ZM_LIMIT && !set);
        zm_test_set_free(set);
        close_fixture(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_judge_block_gives_valid_inputs),
        cmocka_unit_test(constraints_hold_by_construction),
        cmocka_unit_test(counting_misses_no_input),
        cmocka_unit_test(a_require_in_each_of_many_cases_is_met),
        cmocka_unit_test(rare_losses_are_made_and_seeds_repeat),
        cmocka_unit_test(rare_graphs_give_every_outcome),
        cmocka_unit_test(shrinks_to_the_fewest_then_the_smallest),
        cmocka_unit_test(survives_any_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
