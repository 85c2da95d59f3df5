/* Nim with banned moves, and a rook with cells that lose; support/exceptions.script solves them. */
#include "base/embedded.h"
#include "emit/methods/methods.h"
#include "emit/methods/slide.h"
#include "reduce/rewrite/usage.h"

enum { MOST_ROWS = 4000000 };

/* For a test `[a, b] in list` that reads these two variables: the place of the first, or -1. */
static int place_in_pair(const Expr *test, const Variable *first, const Variable *second) {
    const Expr *pair = test->operands.at[0];
    for (int i = 0;
         test->kind == EXPR_IN && pair->kind == EXPR_LIST && pair->operands.count == 2 && i < 2;
         i++)
        if (expr_is_variable(pair->operands.at[i], first) &&
            expr_is_variable(pair->operands.at[1 - i], second))
            return i;
    return -1;
}

static bool is_same(const Expr *expr, const void *other) {
    return expr == other;
}

/* In the guard or the first line, the state is still as it was. */
static bool comes_first(const Move *move, const Expr *test) {
    return expr_contains(move->guard, is_same, test) ||
           (move->body.count && move->body.at[0]->kind == STMT_REQUIRE &&
            stmt_contains(move->body.at[0], is_same, test));
}

static bool print_bans(Script *script, const Skeleton *skeleton) {
    const Move *move = script->rules->moves;
    const Expr *test = skeleton->unknowns[0];
    Terms *terms = skeleton->model.terms;
    const Term *edge;
    Slide slide;
    if (script->rules->end_rule_count || !slide_is_only_move(skeleton, 0, &slide) ||
        slide.direction > 0 || !slide_equates(&slide, slide.argument, slide_take(&slide)) ||
        !comes_first(move, test) ||
        !slide_find_edge(&slide,
                         term_equal(terms, skeleton_unknown(skeleton, 0), term_number(terms, 0)),
                         &edge) ||
        !term_is(edge, 0))
        return false;
    int64_t heap = place_in_pair(test, slide.variable, move->arguments.at->variable);
    if (heap < 0) return false;
    script->form = FORM_GRUNDY;
    script_cache(script, "is_ready", 0);
    open_function(script, form_function(script), "");
    say(script,
        "if not is_ready:\n    _ = find_odd_heaps(sorted([[_ban[%d], _ban[%d]] for _ban in %e "
        "if len(_ban) == 2 and _ban[%d] in 1.._ban[%d]]))\n    is_ready = 1\nreturn "
        "value_of_heap(%s)\n",
        heap, 1 - heap, test->operands.at[1], 1 - heap, heap, *script->state);
    close_block(script);
    script_explain(
        script,
        "Without the bans this is Nim, and each heap has a new Grundy value. Only a heap with a "
        "ban can repeat an earlier one, so only those are worked out.");
    return true;
}

static bool print_rook(Script *script, const Skeleton *skeleton) {
    const Model *model = &skeleton->model;
    const Rules *rules = script->rules;
    const Expr *test = skeleton->unknowns[0];
    int64_t first = place_in_pair(test, rules->state.at[0], rules->state.at[1]);
    if (first < 0 || rules->end_rule_count != 1 || rules->end_rules->kind != END_LOSE ||
        rules->end_rules->condition != test || model->transition_count != 2 ||
        script->brief->kind != ZM_OUTCOME)
        return false;
    const char *ways[2];
    for (size_t i = 0; i < 2; i++) {
        const Term *other = skeleton_term(skeleton, rules->state.at[1 - i]), *edge = NULL;
        Slide slide;
        bool is_found = false;
        for (const Transition *own = model->transitions; own < model->transitions + 2 && !is_found;
             own++)
            is_found = slide_find(skeleton, own, rules->state.at[i], &slide) &&
                       own->next[other->number] == other &&
                       slide_find_edge(&slide, term_number(model->terms, 1), &edge);
        Interval rows = is_found ? interval_hull(term_bounds(edge, &model->box),
                                                 number_of(&script->brief->extents, slide.variable))
                                 : EVERYTHING;
        const char *end = is_found ? skeleton_spell(skeleton, script, edge) : NULL;
        if (!end || (!i && interval_size(rows) > MOST_ROWS)) return false;
        ways[i] = spelt(script, slide.direction > 0 ? "%s - %%s" : "%%s - %s", end);
    }
    script->form = FORM_LOSES;
    script_cache(script, "is_ready", 0);
    open_function(script, form_function(script), "");
    const char *row = spelt(script, ways[0], spelt(script, "_cell[%d]", first));
    const char *column = spelt(script, ways[1], spelt(script, "_cell[%d]", 1 - first));
    say(script,
        "if not is_ready:\n    special_cells = sorted([[%s, %s] for _cell in %e if len(_cell) == 2 "
        "and "
        "min(%s, %s) >= 0])\n    lost_in_row = []\n    is_ready = 1\n",
        row, column, test->operands.at[1], row, column);
    row = spelt(script, ways[0], script->state[0]),
    column = spelt(script, ways[1], script->state[1]);
    say(script, "if min(%s, %s) < 0: _ = fail()\nreturn is_lost_cell(%s, %s)\n", row, column, row,
        column);
    close_block(script);
    script_explain(
        script,
        "A cell is lost if it is special, or if no lost cell lies ahead in its row or its column. "
        "So each row has at most one other, which a sweep from the corner finds.");
    return true;
}

bool print_exceptions(Script *script) {
    const Rules *rules = script->rules;
    if (rules->state.count > 2 || rules->is_partisan || rules->is_scoring ||
        rules->stuck != ZM_LOSS || brief_has_whole_sums(script->brief))
        return false;
    Skeleton skeleton;
    bool fits = skeleton_open(&skeleton, script->brief) && skeleton.unknown_count == 1 &&
                (rules->state.count == 1 ? print_bans : print_rook)(script, &skeleton);
    skeleton_close(&skeleton);
    return fits && text_add(script->brief->context, &script->printer.text, "%s",
                            embedded_text("src/emit/support/exceptions.script"));
}
