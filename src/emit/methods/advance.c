/* Solves in advance every position that the judge block can ask about. This serves games that have
 * no formula and are too slow to search, where the losses are few or the questions are. */
#include "emit/methods/methods.h"
#include "judge/read/query.h"
#include "solver/solver.h"

static const double SECONDS = 10;
enum {
    FEWEST_CELLS = 5000, /* the program's own search is quick enough for fewer */
    MOST_CELLS = 1 << 24,
    MOST_LOSSES = 4000
};

static bool print_losses(Script *script, const Axis *axis, const int64_t *cells, size_t count) {
    size_t losses = 0;
    for (size_t i = 0; i < count; i++) {
        losses += cells[i] == ZM_LOSS;
        if (cells[i] == ZM_DRAW || losses > MOST_LOSSES) return false;
    }
    say(script, "param losses[] = [");
    for (size_t i = 0; i < count; i++)
        if (cells[i] == ZM_LOSS) say(script, "%d, ", axis->low + (int64_t)i);
    say(script, "%d]\n", axis->high + 1);
    script->form = FORM_LOSES;
    open_function(script, form_function(script), "");
    say(script, "if %s not in %d..%d: _ = fail()\n", *script->state, axis->low, axis->high);
    say(script, "return losses[lower_bound(losses, %s)] == %s\n", *script->state, *script->state);
    close_block(script);
    script_explain(script,
                   "Every position from %s to %s was solved in advance. These are the lost "
                   "ones, and one more number to end the list.",
                   spelt(script, "%d", axis->low), spelt(script, "%d", axis->high));
    return true;
}

bool print_losses_in_advance(Script *script) {
    const Brief *brief = script->brief;
    const Rules *rules = brief->rules;
    if (rules->state.count != 1 || rules->state.at[0]->depth || rules->is_partisan ||
        rules->is_scoring)
        return false;
    for (size_t i = 0; i < rules->params.count; i++)
        if (brief->sources[i] != PARAM_IS_DEFAULT) return false;
    for (size_t i = 0; i < brief->queries.count; i++) {
        const Expr *query = brief->queries.at[i];
        if (query->query == QUERY_GRUNDY || query->query == QUERY_BEST || query_is_sum(query))
            return false;
    }
    Interval asked = number_of(&brief->extents, rules->state.at[0]);
    if (!interval_is_bounded(asked) || interval_size(asked) < FEWEST_CELLS ||
        interval_size(asked) > MOST_CELLS)
        return false;
    Context attempt = context_fork(brief->context, SECONDS);
    attempt.explain = NULL;
    size_t count = (size_t)interval_length(asked);
    Axis axis = {rules->state.at[0], asked.low, asked.high, 1};
    Given *unset = arena_new(&attempt, &script->arena, rules->params.count + 1, sizeof *unset);
    int64_t *cells = memory_new(&attempt, count, sizeof *cells);
    Solver *solver = context_ok(&attempt) ? solver_new(&attempt, rules) : NULL;
    for (size_t i = 0; solver && i < count; i++) cells[i] = ZM_NO_CELL;
    Request request = {.axes = &axis, .axis_count = 1, .values = cells};
    bool is_printed = solver && solver_set_params(solver, unset, NULL) &&
                      solver_table(solver, unset, 0, ZM_OUTCOME, &request) &&
                      !solver_is_unproved(solver) && print_losses(script, &axis, cells, count);
    if (solver) solver_free(solver);
    memory_free(&attempt, cells);
    return context_poll(brief->context) && is_printed;
}

/* ---- A query of a few small integers ---- */

enum { MOST_INPUTS = 3, MOST_ANSWERS = 100000, BITS_IN_A_WORD = 60 };

typedef struct {
    const Brief *brief;
    const Variable *at[MOST_INPUTS];
    Interval ranges[MOST_INPUTS];
    size_t count;
} Inputs;

static bool is_other_input(const Expr *expr, const void *user) {
    Inputs *inputs = *(Inputs *const *)user;
    if (expr->kind == EXPR_QUERY || expr->loops.count) return true;
    if (expr->kind != EXPR_VARIABLE || expr->variable->kind != VARIABLE_LOCAL) return false;
    size_t i = 0;
    while (i < inputs->count && inputs->at[i] != expr->variable) i++;
    if (expr->depth || i == MOST_INPUTS) return true;
    inputs->at[i] = expr->variable;
    inputs->ranges[i] = number_of(&inputs->brief->extents, expr);
    inputs->count += i == inputs->count;
    return interval_is_empty(inputs->ranges[i]) || interval_size(inputs->ranges[i]) > MOST_ANSWERS;
}

/* The last input changes fastest. */
static bool find_answers(const Inputs *inputs, int64_t count, int64_t *words) {
    const Brief *brief = inputs->brief;
    Context attempt = context_fork(brief->context, SECONDS);
    attempt.explain = NULL;
    attempt.allow_unproved = false;
    Solver *solver = solver_new(&attempt, brief->rules);
    Machine *judge = solver ? machine_new(&attempt, brief->rules) : NULL;
    Asker asker = {.context = &attempt};
    if (judge) asker_open(&asker, &attempt, brief->rules, solver);
    for (int64_t place = count; context_ok(&attempt) && place-- > 0;) {
        for (int64_t i = (int64_t)inputs->count, rest = place; i-- > 0;
             rest /= interval_length(inputs->ranges[i]))
            machine_set_local(judge, inputs->at[i],
                              (Value){.number = inputs->ranges[i].low +
                                                rest % interval_length(inputs->ranges[i])});
        words[place / BITS_IN_A_WORD] |= asker_answer(&asker, judge, brief->queries.at[0]).number
                                         << place % BITS_IN_A_WORD;
    }
    asker_close(&asker);
    machine_free(judge);
    if (solver) solver_free(solver);
    return context_poll(brief->context) && context_ok(&attempt);
}

bool print_answers_in_advance(Script *script) {
    const Brief *brief = script->brief;
    const Rules *rules = brief->rules;
    const Expr *query = brief->queries.at[0];
    Inputs inputs = {.brief = brief}, *found = &inputs;
    if (brief->queries.count > 1 || rules->params.count || rules->judge_turn ||
        query_value(query->query) != ZM_OUTCOME || brief->asks_best)
        return false;
    for (size_t i = 0; i < rules->state.count; i++)
        if (!query_keyword(query, rules->state.at[i]) && rules->state.at[i]->twin) return false;
    for (size_t i = 0; i < query->keyword_count; i++)
        if (expr_contains(query->keywords[i].value, is_other_input, &found)) return false;
    int64_t count = 1;
    for (size_t i = 0; i < inputs.count; i++) count *= interval_length(inputs.ranges[i]);
    int64_t *words = count < FEWEST_CELLS || count > MOST_ANSWERS
                         ? NULL
                         : arena_new(brief->context, &script->arena,
                                     (size_t)count / BITS_IN_A_WORD + 1, sizeof *words);
    if (!words || !find_answers(&inputs, count, words)) return false;
    say(script, "param answers[] = [");
    for (int64_t i = 0; i <= count / BITS_IN_A_WORD; i++) say(script, "%d, ", words[i]);
    const char *names = "", *place = "0";
    for (size_t i = 0; i < inputs.count; i++)
        names = spelt(script, i ? "%s, %v" : "%s%v", names, inputs.at[i]);
    open_block(script, "]\ndef look_up(%s):\n", names);
    for (size_t i = 0; i < inputs.count; i++) {
        Interval own = inputs.ranges[i];
        say(script, "if %v not in %d..%d: _ = fail()\n", inputs.at[i], own.low, own.high);
        place = i ? spelt(script, "(%s) * %d + %v - %d", place, interval_length(own), inputs.at[i],
                          own.low)
                  : spelt(script, "%v - %d", inputs.at[i], own.low);
    }
    say(script, "_place = %s\nreturn answers[_place / %d] >> (_place %% %d) & 1\n", place,
        (int64_t)BITS_IN_A_WORD, (int64_t)BITS_IN_A_WORD);
    close_block(script);
    script->answer = spelt(script, "look_up(%s)", names);
    script_explain(
        script,
        "All %d questions that the constraints allow were solved in advance; each answer is a bit.",
        (int)count);
    return true;
}
