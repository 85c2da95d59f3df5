#include "reduce/rewrite/usage.h"

#include "lang/tree.h"

enum { WORK_FOR_A_NUMBER = 20000000 };

bool block_has(Block block, StmtTest *test, const void *user) {
    for (size_t i = 0; i < block.count; i++)
        if (test(block.at[i], user) || block_has(block.at[i]->body, test, user) ||
            block_has(block.at[i]->otherwise, test, user))
            return true;
    return false;
}

bool moves_have(const Rules *rules, StmtTest *test, const void *user) {
    for (size_t i = 0; i < rules->move_count; i++)
        if (block_has(rules->moves[i].body, test, user)) return true;
    return false;
}

bool stmt_changes(const Stmt *stmt, const void *variable) {
    for (size_t i = 0; i < stmt->targets.count; i++)
        if (tree_target_root(stmt->targets.at[i])->variable == variable) return true;
    return false;
}

typedef struct {
    ExprTest *test;
    const void *user;
    const Expr *whole;
} Question;

static bool ask_stmt(const Stmt *stmt, const void *user) {
    const Question *question = user;
    return stmt_contains(stmt, question->test, question->user);
}

bool block_contains(Block block, ExprTest *test, const void *user) {
    return block_has(block, ask_stmt, &(Question){test, user, NULL});
}

bool expr_is_state(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_STATE;
}

static bool binds(const Expr *expr, const void *variable) {
    for (size_t i = 0; i < expr->loops.count; i++)
        if (expr->loops.at[i].variable == variable) return true;
    return false;
}

static bool varies(const Expr *expr, const void *user) {
    const Question *question = user;
    bool is_free_local = expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_LOCAL &&
                         !expr_contains(question->whole, binds, expr->variable);
    return (is_free_local || expr->kind == EXPR_TURN || expr->kind == EXPR_QUERY ||
            expr_is_state(expr, NULL)) &&
           !(question->test && question->test(expr, question->user));
}

bool expr_reads_only(const Expr *expr, ExprTest *is_allowed, const void *user) {
    return !expr_contains(expr, varies, &(Question){is_allowed, user, expr});
}

bool expr_is_fixed(const Expr *expr) {
    return expr_reads_only(expr, NULL, NULL);
}

bool domains_are_fixed(const Rules *rules) {
    for (size_t i = 0; i < rules->state.count; i++) {
        Domain domain = rules->state.at[i]->domain;
        if (!expr_is_fixed(domain.low) || !expr_is_fixed(domain.high) ||
            !expr_is_fixed(domain.members))
            return false;
    }
    return true;
}

const Variable *target_root(const Expr *target) {
    while (target->kind == EXPR_INDEX) target = target->operands.at[0];
    return target->kind == EXPR_VARIABLE ? target->variable : NULL;
}

bool expr_is_truth(const Expr *expr) {
    static const bool is_truth[EXPR_QUERY + 1] = {
        [EXPR_NOT] = true,          [EXPR_AND] = true,        [EXPR_OR] = true,
        [EXPR_IN] = true,           [EXPR_EQUAL] = true,      [EXPR_NOT_EQUAL] = true,
        [EXPR_LESS] = true,         [EXPR_LESS_EQUAL] = true, [EXPR_GREATER] = true,
        [EXPR_GREATER_EQUAL] = true};
    return is_truth[expr->kind] || expr_is_call(expr, BUILTIN_ANY) ||
           expr_is_call(expr, BUILTIN_ALL);
}

bool expr_is_number(const Expr *expr, int64_t number) {
    return expr && expr->kind == EXPR_NUMBER && expr->number == number;
}

bool expr_is_call(const Expr *expr, Builtin builtin) {
    return expr->kind == EXPR_BUILTIN && expr->builtin == builtin;
}

bool expr_is_length_of(const Expr *expr, const Variable *list) {
    return expr_is_call(expr, BUILTIN_LEN) && expr_is_variable(expr->operands.at[0], list);
}

bool expr_is_indices_of(const Expr *expr, const Variable *list) {
    if (expr->kind != EXPR_RANGE || !expr_is_number(expr->operands.at[0], 0)) return false;
    const Expr *last = expr->operands.at[1];
    return last->kind == EXPR_SUBTRACT && expr_is_length_of(last->operands.at[0], list) &&
           expr_is_number(last->operands.at[1], 1);
}

bool expr_is_element(const Expr *expr, const Variable *list, const Variable *index) {
    return expr->kind == EXPR_INDEX && expr_is_variable(expr->operands.at[0], list) &&
           expr_is_variable(expr->operands.at[1], index);
}

static bool is_slice_of(const Expr *expr, const Variable *list) {
    return expr->kind == EXPR_SLICE && expr_is_variable(expr->operands.at[0], list) &&
           !expr->operands.at[3];
}

bool expr_is_before(const Expr *expr, const Variable *list, const Variable *index) {
    Expr *const *at = expr->operands.at;
    return is_slice_of(expr, list) && (!at[1] || expr_is_number(at[1], 0)) && at[2] &&
           expr_is_variable(at[2], index);
}

bool expr_is_after(const Expr *expr, const Variable *list, const Variable *index) {
    Expr *const *at = expr->operands.at;
    return is_slice_of(expr, list) && !at[2] && at[1] && at[1]->kind == EXPR_ADD &&
           expr_is_variable(at[1]->operands.at[0], index) &&
           expr_is_number(at[1]->operands.at[1], 1);
}

const Expr *removed_index(const Stmt *stmt, const Variable *list) {
    if (stmt->targets.count != 1) return NULL;
    const Expr *target = stmt->targets.at[0];
    if (stmt->kind == STMT_DELETE)
        return expr_is_variable(target->operands.at[0], list) ? target->operands.at[1] : NULL;
    if (stmt->kind != STMT_ASSIGN || !expr_is_variable(target, list) ||
        stmt->values.at[0]->kind != EXPR_CONCAT)
        return NULL;
    Expr *const *parts = stmt->values.at[0]->operands.at;
    const Expr *index = parts[0]->kind == EXPR_SLICE ? parts[0]->operands.at[2] : NULL;
    return index && index->kind == EXPR_VARIABLE &&
                   expr_is_before(parts[0], list, index->variable) &&
                   expr_is_after(parts[1], list, index->variable)
               ? index
               : NULL;
}

bool expr_says_empty(const Expr *expr, const Variable *list) {
    return (expr->kind == EXPR_NOT ||
            (expr->kind == EXPR_EQUAL && expr_is_number(expr->operands.at[1], 0))) &&
           expr_is_length_of(expr->operands.at[0], list);
}

static void add_links(Chain *chain, const Expr *expr, ExprKind kind, bool is_negated, size_t room) {
    bool subtracts = kind == EXPR_ADD && expr->kind == EXPR_SUBTRACT;
    if ((expr->kind != kind && !subtracts) || chain->count + 2 > room) {
        chain->at[chain->count] = expr;
        chain->is_negated[chain->count++] = is_negated;
        return;
    }
    add_links(chain, expr->operands.at[0], kind, is_negated, room - 1);
    add_links(chain, expr->operands.at[1], kind, is_negated != subtracts, room);
}

Chain expr_chain(const Expr *expr, ExprKind kind) {
    Chain chain = {0};
    add_links(&chain, expr, kind, false, MOST_SUMMANDS);
    return chain;
}

bool fixed_number(Context *context, Machine *machine, const Expr *expr, int64_t *number) {
    if (expr->depth || !expr_is_fixed(expr) || !context_ok(context)) return false;
    int64_t limit = context_cap_work(context, WORK_FOR_A_NUMBER);
    *number = machine_number(machine, expr);
    bool is_found = context_ok(context);
    return context_lift_cap(context, limit) && is_found;
}

const int64_t *state_word(const Rules *rules, const int64_t *component, const Variable *variable) {
    for (size_t i = 0; i < variable->index; i++)
        component += flat_length(component, rules->state.at[i]->depth);
    return component;
}
