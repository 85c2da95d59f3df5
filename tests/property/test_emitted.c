/* The solver inside emitted programs against the plain engine, on random rules with a judge block
 * that asks every kind of question about their positions. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/context.h"
#include "api/game.h"
#include "emit/searcher/program.h"
#include "support/random_rules.h"
#include "zermelo.h"

static void add_state(Context *context, const Rules *rules, Span position, size_t index,
                      Text *text) {
    size_t count = position_component_count(position);
    const int64_t *flat = position_state(position);
    text_add(context, text, ", %s=%s", rules->state.at[index]->name, count > 1 ? "each [" : "");
    for (size_t component = 0; component < count; component++)
        for (size_t i = 0; i < rules->state.count; i++) {
            int depth = rules->state.at[i]->depth;
            Value value = value_unflatten(context, &flat, depth, false);
            if (i == index && component > 0) text_add(context, text, ",");
            if (i == index) value_write(context, value, depth, text);
            value_release(context, value, depth);
        }
    if (count > 1) text_add(context, text, "]");
}

static void add_keywords(Context *context, const zm_position *position, Text *text) {
    const Rules *rules = position->game->rules;
    text_add(context, text, "turn=%d", zm_position_turn(position));
    for (size_t i = 0; i < rules->params.count; i++) {
        if (!position->params[i].is_given) continue;
        text_add(context, text, ", %s=", rules->params.at[i]->name);
        value_write(context, position->params[i].value, rules->params.at[i]->depth, text);
    }
    for (size_t i = 0; i < rules->state.count; i++)
        add_state(context, rules, words_span(&position->words), i, text);
}

static bool is_solved(const zm_position *position, unsigned flags) {
    zm_solution *solution = NULL;
    zm_status status = zm_solve(position, flags, SIZE_MAX, &solution);
    zm_solution_free(solution);
    return status == ZM_OK;
}

/* Asks only what the plain engine answers. */
static size_t add_questions(Context *context, const RandomRules *rules, Text *text) {
    zm_game *game = game_from_text(context, rules->text);
    size_t count = 0;
    for (size_t i = 0; i < RANDOM_POSITIONS; i++) {
        zm_position *position = NULL;
        if (position_from_line(game, rules->positions[i], &position) == ZM_OK &&
            is_solved(position, 0)) {
            bool has_grundy = rules->seed % 2 && is_solved(position, ZM_WITH_GRUNDY);
            Text keywords = {0};
            context_enter(context);
            add_keywords(context, position, &keywords);
            const char *at = keywords.at;
            text_add(context, text, "    print wins(%s), loses(%s), best(\"%s\", %s)\n", at, at,
                     game->rules->moves[i % game->rules->move_count].name, at);
            if (has_grundy) text_add(context, text, "    print grundy(%s)\n", at);
            if (rules->is_scoring)
                text_add(context, text, "    print margin(%s), score(%s)\n", at, at);
            memory_free(context, keywords.at);
            count++;
        }
        zm_position_free(position);
    }
    zm_game_free(game);
    return count;
}

/* The part of a program's solver that rules need, the rarest first. */
typedef enum { CYCLES, WHOLE_SUMS, MARGINS, LISTS, DENSE_KEYS, NEED_COUNT } Need;

static Need need_of(const RandomRules *rules) {
    Context *context = zm_context_new();
    assert_int_equal(zm_set_engine(context, "search"), ZM_OK);
    zm_game *game = game_from_text(context, rules->text);
    bool has_cycle = false, has_sum = false, has_list = false;
    for (size_t i = 0; i < RANDOM_POSITIONS; i++) {
        zm_position *position = NULL;
        zm_solution *solution = NULL;
        if (position_from_line(game, rules->positions[i], &position) == ZM_OK &&
            zm_solve(position, 0, 0, &solution) == ZM_OK) {
            has_cycle |= strstr(solution->method, "retrograde") != NULL;
            has_sum |= strstr(solution->method, "whole sums") != NULL;
        }
        zm_solution_free(solution);
        zm_position_free(position);
    }
    for (size_t i = 0; i < game->rules->state.count; i++)
        has_list |= game->rules->state.at[i]->depth > 0;
    zm_game_free(game);
    zm_context_free(context);
    return has_cycle           ? CYCLES
           : has_sum           ? WHOLE_SUMS
           : rules->is_scoring ? MARGINS
           : has_list          ? LISTS
                               : DENSE_KEYS;
}

static bool write_to_file(void *file, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, file) == length;
}

static FILE *create(const char *name) {
    FILE *file = fopen(name, "w");
    assert_non_null(file);
    return file;
}

static void assert_program_agrees(Context *context, const char *rules, uint64_t seed) {
    zm_game *game = game_from_text(context, rules);
    Text program = {0};
    FILE *expected = create("expected"), *source = create("program.c");
    assert_int_equal(zm_judge(game, "", 0, true, write_to_file, expected), ZM_OK);
    if (!program_write(context, game->rules, &program))
        fail_msg("seed %llu: %s", (unsigned long long)seed, zm_message(context));
    fputs(program.at, source);
    fclose(expected);
    fclose(source);
    if (system("cc -w program.c -o program && ./program </dev/null | diff - expected") != 0)
        fail_msg("seed %llu:\n%s", (unsigned long long)seed, rules);
    memory_free(context, program.at);
    zm_game_free(game);
}

static void emitted_solvers_agree(void **state) {
    (void)state;
    static RandomRules rules;
    char folder[] = "/tmp/zermelo-test-XXXXXX";
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    Context *context = zm_context_new();
    assert_int_equal(zm_set_engine(context, "plain"), ZM_OK);
    size_t quota = costly_case_count(8), cases = 0, asked = 0, taken[NEED_COUNT] = {0};
    for (size_t i = 0; cases < NEED_COUNT * quota; i++) {
        assert_true(i < 200 * (quota + 2)); /* each need is common enough */
        random_rules(first_seed() + i, &rules);
        if (taken[need_of(&rules)]++ >= quota) continue;
        Text text = {0};
        text_add(context, &text, "%s\njudge:\n    pass\n", rules.text);
        asked += add_questions(context, &rules, &text);
        assert_program_agrees(context, text.at, rules.seed);
        memory_free(context, text.at);
        cases++;
    }
    assert_true(asked >= 2 * cases);
    zm_context_free(context);
    assert_int_equal(remove("expected") | remove("program.c") | remove("program") | rmdir(folder),
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(emitted_solvers_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
