/* The searches of emitted programs against the plain engine, on random rules with a judge block
 * that asks every kind of question about their positions. */
#include <stdio.h>
#include <string.h>

#include "api/context.h"
#include "api/game.h"
#include "support/random_rules.h"
#include "support/step_rules.h"
#include "support/submissions.h"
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
static size_t add_questions(Context *context, const RandomRules *rules, bool asks_best,
                            Text *text) {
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
            text_add(context, text, "    print wins(%s), loses(%s)\n", at, at);
            if (asks_best)
                text_add(context, text, "    print best(\"%s\", %s)\n",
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

static void searches_agree(void **state) {
    (void)state;
    static RandomRules rules;
    Context *context = zm_context_new();
    assert_int_equal(zm_set_engine(context, "plain"), ZM_OK);
    size_t quota = costly_case_count(8), cases = 0, asked = 0, taken[NEED_COUNT] = {0};
    size_t scripted[NEED_COUNT] = {0};
    for (size_t i = 0; cases < NEED_COUNT * quota; i++) {
        assert_true(i < 200 * (quota + 2)); /* each need is common enough */
        random_rules(first_seed() + i, &rules);
        Need need = need_of(&rules);
        if (taken[need]++ >= quota) continue;
        /* A script stops where Grundy values meet a cycle. */
        bool has_script = 2 * scripted[need] < quota && (need > WHOLE_SUMS || !rules.allows_grundy);
        for (int is_script = 0; is_script <= has_script; is_script++) {
            Text text = {0};
            text_add(context, &text, "%s\njudge:\n    pass\n", rules.text);
            asked += add_questions(context, &rules, !is_script || need != WHOLE_SUMS, &text);
            Agreed agreed = submission_agrees(text.at, "", is_script ? "search" : NULL);
            assert_true(is_script || agreed == AGREES);
            scripted[need] += is_script && agreed == AGREES;
            memory_free(context, text.at);
        }
        cases++;
    }
    assert_true(asked >= 2 * cases);
    for (Need need = 0; need < NEED_COUNT; need++) assert_true(4 * scripted[need] >= quota);
    zm_context_free(context);
}

/* The game is cut short after one move, whose successor decides it. */
static void add_one_step(Context *context, const StepRules *subject, Random *random, Text *text) {
    const Rules *rules = subject->rules;
    text_add(context, text, "%s\n%s\njudge:\n    w = ", subject->text,
             rules->is_scoring ? "end if turn == 1\npayoff x % 7 - y % 5"
                               : "lose if turn == 1 and (x ^ y) % 3 == 0\ndraw if turn == 1");
    int64_t k = 0;
    for (size_t i = 0; i < STEP_PARAMS; i++) {
        if (!subject->params[i].is_given) continue;
        if (rules->params.at[i]->depth)
            value_write(context, subject->params[i].value, 1, text);
        else
            k = subject->params[i].value.number;
    }
    text_add(context, text,
             "\n    k = %lld\n    while more():\n        read x, y\n        print wins(), draws()",
             (long long)k);
    if (rules->is_scoring) text_add(context, text, ", margin(), score()");
    text_add(context, text, ", best(\"%s\")\n",
             rules->moves[random_between(random, 0, (int64_t)rules->move_count - 1)].name);
}

static void scripts_keep_the_whole_grammar(void **state) {
    (void)state;
    static StepRules subject;
    size_t wanted = costly_case_count(20), agreed = 0;
    for (size_t i = 0; agreed < wanted; i++) {
        assert_true(i < 5 * wanted + 10);
        Context *context = zm_context_new();
        Random random = {first_seed() + i};
        step_rules_open(context, first_seed() + i, 3, true, &subject);
        Text text = {0}, input = {0};
        add_one_step(context, &subject, &random, &text);
        for (int tries = 0; tries < 12 && !subject.rules->has_parts; tries++) {
            int64_t point[2];
            char line[64];
            step_rules_draw_state(&random, point);
            snprintf(line, sizeof line, "%lld %lld\n", (long long)point[0], (long long)point[1]);
            if (plain_engine_answers(text.at, line)) text_add(context, &input, "%s", line);
        }
        agreed += input.count && submission_agrees(text.at, input.at, "search") == AGREES;
        MEMORY_FREE(context, text.at, input.at);
        step_rules_close(context, &subject);
        zm_context_free(context);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(searches_agree),
                                       cmocka_unit_test(scripts_keep_the_whole_grammar)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
