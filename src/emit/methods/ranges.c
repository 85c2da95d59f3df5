/* A token jumps to any later element of a list that passes some comparisons. In the sorted list
 * those form a range, and running counts tell whether one of them is lost. */
#include "emit/methods/methods.h"
#include "reduce/rewrite/usage.h"

enum { MOST_TESTS = 8 };

typedef struct {
    const Move *move;
    const Expr *gates[MOST_TESTS],
        *tests[MOST_TESTS]; /* that do not read the element, and that do */
    int sides[MOST_TESTS];  /* 1 if it holds from some place on; else -1 */
    size_t gate_count, test_count;
    bool advances;
} Jump;

/* 1 if the value never falls along the sorted list, -1 if it never rises, 0 if it is fixed; else 2.
 */
static int trend_of(const Expr *expr, const Variable *element) {
    Expr *const *at = expr->operands.at;
    if (!expr_reads(expr, element)) return 0;
    if (expr->kind == EXPR_VARIABLE) return 1;
    if (expr->kind == EXPR_INDEX)
        return at[0]->kind == EXPR_VARIABLE && expr_is_number(at[1], 0) ? 1 : 2;
    bool falls = expr->kind == EXPR_LESS || expr->kind == EXPR_LESS_EQUAL;
    if (!falls && expr->kind != EXPR_ADD && expr->kind != EXPR_SUBTRACT &&
        expr->kind != EXPR_GREATER && expr->kind != EXPR_GREATER_EQUAL)
        return 2;
    int a = trend_of(at[0], element), b = trend_of(at[1], element);
    if (a == 2 || b == 2 || (a && b)) return 2;
    return (falls ? -1 : 1) * (expr->kind == EXPR_ADD ? a + b : a - b);
}

static bool add_condition(Jump *jump, const Expr *condition, const Variable *token) {
    const Variable *element = jump->move->arguments.at->variable;
    Expr *const *at = condition->operands.at;
    if (condition->kind == EXPR_AND)
        return add_condition(jump, at[0], token) && add_condition(jump, at[1], token);
    int trend = trend_of(condition, element);
    if (trend == 2 || (trend && !expr_is_truth(condition)) || jump->gate_count == MOST_TESTS ||
        jump->test_count == MOST_TESTS)
        return false;
    if (!trend) {
        jump->gates[jump->gate_count++] = condition;
        return true;
    }
    bool is_greater = condition->kind == EXPR_GREATER;
    jump->advances |= (is_greater || condition->kind == EXPR_LESS) &&
                      expr_is_variable(at[!is_greater], element) &&
                      expr_is_variable(at[is_greater], token);
    jump->sides[jump->test_count] = trend;
    jump->tests[jump->test_count++] = condition;
    return true;
}

/* A param, or one for each player, whose elements are inside the token's domain and not empty. */
static bool is_list_of_targets(const Brief *brief, const Expr *list) {
    Expr *const *at = list->operands.at;
    if (list->kind == EXPR_CONDITIONAL)
        return !expr_contains(at[0], expr_is_state, NULL) && is_list_of_targets(brief, at[1]) &&
               is_list_of_targets(brief, at[2]);
    if (list->kind != EXPR_VARIABLE || list->variable->kind != VARIABLE_PARAM) return false;
    Domain domain = brief->rules->state.at[0]->domain;
    Interval values = number_of(&brief->extents, list->variable);
    return !domain.members &&
           (!domain.low || (domain.low->kind == EXPR_NUMBER && domain.low->number <= values.low)) &&
           (!domain.high ||
            (domain.high->kind == EXPR_NUMBER && domain.high->number >= values.high)) &&
           (list->depth == 1 ||
            length_of(&brief->extents, list->variable, list->depth - 1).low > 0);
}

/* What the last line gives to the token, if the lines before it are only conditions. */
static const Expr *new_token(const Move *move) {
    for (size_t i = 0; i + 1 < move->body.count; i++)
        if (move->body.at[i]->kind != STMT_REQUIRE) return NULL;
    const Stmt *last = move->body.count ? move->body.at[move->body.count - 1] : NULL;
    return last && last->kind == STMT_ASSIGN && last->targets.count == 1 &&
                   expr_is_state(last->targets.at[0], NULL)
               ? last->values.at[0]
               : NULL;
}

static bool read_jump(const Brief *brief, const Move *move, Jump *jump) {
    const Variable *token = brief->rules->state.at[0];
    const Expr *next = new_token(move);
    *jump = (Jump){.move = move};
    bool fits = next && move->arguments.count == 1 &&
                expr_is_variable(next, move->arguments.at->variable) &&
                is_list_of_targets(brief, move->arguments.at->source) &&
                (!move->guard || add_condition(jump, move->guard, token));
    for (size_t i = 0; fits && i + 1 < move->body.count; i++)
        fits = add_condition(jump, move->body.at[i]->value, token);
    return fits && jump->advances;
}

/* It leads from the empty token to an element, and so is played at most once. */
static bool is_opening(const Brief *brief, const Move *move) {
    const Expr *next = new_token(move);
    return next && next->depth && !move->arguments.count && move->guard &&
           expr_says_empty(move->guard, brief->rules->state.at[0]) && next->kind == EXPR_INDEX &&
           is_list_of_targets(brief, next->operands.at[0]);
}

static void print_search_for(Script *script, const Jump *jump, size_t test, const char *list) {
    say(script,
        "_start, _stop = _low, _high\nwhile _start < _stop:\n    _middle = (_start + _stop) / 2\n  "
        "  %v = %s[_middle]\n"
        "    if %s%e: _stop = _middle\n    else: _start = _middle + 1\n%s = _start\n",
        jump->move->arguments.at->variable, list, jump->sides[test] > 0 ? "" : "not ",
        jump->tests[test], jump->sides[test] > 0 ? "_low" : "_high");
}

static void print_jump(Script *script, const Jump *jump) {
    int64_t number = (int64_t)jump->move->index;
    int indent = script->printer.indent;
    const char *list = spelt(script, "targets%d[%s]", number, script->turn),
               *counts = spelt(script, "lost%d[%s]", number, script->turn);
    for (size_t i = 0; i < jump->gate_count; i++) open_block(script, "if %e:\n", jump->gates[i]);
    say(script, "_low, _high = 0, len(%s)\n", list);
    for (size_t i = 0; i < jump->test_count; i++) print_search_for(script, jump, i, list);
    const char *target = spelt(script, "%s[len(%s) - len(%s)]", list, list, counts);
    say(script,
        "if _low < _high:\n    while len(%s) <= len(%s) - _low:\n        _lost = %s[-1] + %s\n     "
        "   %s += [_lost]\n"
        "    if %s[len(%s) - _low] > %s[len(%s) - _high]: return 0\n",
        counts, list, counts, spell_value(script, &target, spelt(script, "1 - %s", script->turn)),
        counts, counts, list, counts, list);
    script->printer.indent = indent;
}

static void return_if_winning(Script *script, const Played *played, void *user) {
    (void)user;
    say(script, "if %s: return 0\n", spell_worth(script, played, spell_value));
}

bool print_ranges(Script *script) {
    const Brief *brief = script->brief;
    const Rules *rules = script->rules;
    Jump jump;
    if (rules->state.count != 1 || rules->state.at[0]->is_sorted || brief->kind != ZM_OUTCOME ||
        brief->has_sums || rules->stuck != ZM_LOSS || rules->end_rule_count)
        return false;
    size_t jumps = 0;
    for (size_t i = 0; i < rules->move_count; i++) {
        bool is_jump = read_jump(brief, &rules->moves[i], &jump);
        if (!is_jump && !is_opening(brief, &rules->moves[i])) return false;
        jumps += is_jump;
    }
    if (!jumps) return false;
    script->form = FORM_LOSES;
    for (const Move *move = rules->moves; move < rules->moves + rules->move_count; move++) {
        if (!move->arguments.count) continue;
        say(script, "# For each player, the sorted list, and how many of its last elements are "
                    "lost for the other.\n");
        script_cache(script, spelt(script, "targets%d", (int64_t)move->index),
                     rules->state.at[0]->depth + 2);
        script_cache(script, spelt(script, "lost%d", (int64_t)move->index), 2);
    }
    open_function(script, form_function(script), "");
    for (const Move *move = rules->moves; move < rules->moves + rules->move_count; move++) {
        if (!read_jump(brief, move, &jump)) {
            script_moves(script, move, NULL, return_if_winning, NULL);
            continue;
        }
        const char *turn = script->turn;
        int64_t number = (int64_t)move->index;
        script->turn = "_player";
        say(script,
            "for _player in len(lost%d)..%d:\n    targets%d += [sorted(%e)]\n    lost%d += [[0]]\n",
            number, (int64_t)rules->is_partisan, number, move->arguments.at->source, number);
        script->turn = turn;
        print_jump(script, &jump);
    }
    say(script, "return 1\n");
    close_block(script);
    script_explain(script, "In the sorted list, the moves from a position are a range further on. "
                           "Binary search finds it, "
                           "and counts from the end tell whether it holds a lost position.");
    return true;
}
