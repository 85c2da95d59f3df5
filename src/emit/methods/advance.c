/* Solves in advance every position that the judge block can ask about. This serves one-heap games
 * that have no formula and are too slow to search, but whose losses are few. */
#include "emit/methods/methods.h"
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
    script_explain(script, "Every position from %s to %s was solved in advance. These are the lost "
                           "ones, and one more number to end the list.",
                   spelt(script, "%d", axis->low), spelt(script, "%d", axis->high));
    return true;
}

bool print_losses_in_advance(Script *script) {
    const Brief *brief = script->brief;
    const Rules *rules = brief->rules;
    if (rules->state.count != 1 || rules->state.at[0]->depth || rules->is_partisan || rules->is_scoring)
        return false;
    for (size_t i = 0; i < rules->params.count; i++)
        if (brief->sources[i] != PARAM_IS_DEFAULT) return false;
    for (size_t i = 0; i < brief->queries.count; i++) {
        const Expr *query = brief->queries.at[i];
        if (query->query == QUERY_GRUNDY || query->query == QUERY_BEST || query_is_sum(query)) return false;
    }
    Interval asked = number_of(&brief->extents, rules->state.at[0]);
    if (!interval_is_bounded(asked) || interval_size(asked) < FEWEST_CELLS || interval_size(asked) > MOST_CELLS)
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
