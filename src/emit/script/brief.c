#include "emit/script/brief.h"

#include "reduce/rewrite/usage.h"

const Keyword *query_keyword(const Expr *query, const Variable *target) {
    for (size_t i = 0; i < query->keyword_count; i++)
        if (query->keywords[i].target == target) return &query->keywords[i];
    return NULL;
}

bool query_is_sum(const Expr *query) {
    for (size_t i = 0; i < query->keyword_count; i++)
        if (query->keywords[i].each) return true;
    return false;
}

static bool reads_into(const Stmt *stmt, const void *variable) {
    for (size_t i = 0; i < stmt->item_count; i++)
        if (stmt->items[i].variable == variable) return true;
    return false;
}

static bool counts_with(const Stmt *stmt, const void *variable) {
    return stmt->kind == STMT_FOR && stmt->targets.at[0]->variable == variable;
}

bool block_sets(Block block, const Variable *variable, bool by_loop) {
    return variable && block_has(block, by_loop ? counts_with : reads_into, variable);
}

bool brief_changes_params(const Brief *brief, const Stmt *stmt) {
    for (size_t i = 0; i < brief->rules->params.count; i++) {
        const Variable *twin = brief->rules->params.at[i]->twin;
        if (brief->sources[i] == PARAM_IS_SHARED && twin &&
            (reads_into(stmt, twin) || stmt_changes(stmt, twin)))
            return true;
    }
    return false;
}

/* The functions that the search is inside. */
typedef struct Calls {
    const Function *function;
    const struct Calls *outer;
} Calls;

static bool is_param_use(const Expr *expr, const void *outer) {
    if (expr->kind == EXPR_VARIABLE)
        return expr->variable->kind == VARIABLE_PARAM ||
               (expr->variable->kind == VARIABLE_CONSTANT &&
                expr_contains(expr->variable->value, is_param_use, outer));
    if (expr->kind != EXPR_CALL) return false;
    int depth = 0;
    for (const Calls *call = outer; call; call = call->outer, depth++)
        if (call->function == expr->function) return false;
    /* Where calls go deep, saying yes is safe and quick. */
    return depth > 4 ||
           block_contains(expr->function->body, is_param_use, &(Calls){expr->function, outer});
}

bool expr_needs_params(const Expr *expr) {
    return expr_contains(expr, is_param_use, NULL);
}

static bool is_left_to_default(const Brief *brief, const Variable *variable) {
    for (size_t i = 0; i < brief->queries.count; i++)
        if (query_keyword(brief->queries.at[i], variable)) return false;
    return variable->value && !block_sets(brief->rules->judge, variable->twin, false);
}

static ParamSource source_of(const Brief *brief, const Variable *param) {
    if (is_left_to_default(brief, param)) return PARAM_IS_DEFAULT;
    if (param->value || param->is_sorted || block_sets(brief->rules->judge, param->twin, true))
        return PARAM_IS_PASSED;
    for (size_t i = 0; i < brief->queries.count; i++) {
        const Keyword *keyword = query_keyword(brief->queries.at[i], param);
        if (!keyword || !param->twin || !expr_is_variable(keyword->value, param->twin))
            return PARAM_IS_PASSED;
    }
    return PARAM_IS_SHARED;
}

static bool note_query(const Expr *expr, const void *user) {
    Brief *brief = *(Brief *const *)user;
    const Rules *rules = brief->rules;
    if (expr->kind != EXPR_QUERY || expr->query == QUERY_MORE) return false;
    if (expr->query == QUERY_REMOTENESS || expr->query == QUERY_ENDLESS)
        context_fail(brief->context, ZM_UNKNOWN, "%s:%d: a submission cannot answer %s() yet",
                     rules->file_name, expr->place.line, query_name(expr->query));
    if (expr->query == QUERY_GRUNDY && rules_require_grundy(brief->context, rules))
        brief->kind = ZM_GRUNDY;
    if (expr->query == QUERY_MARGIN || expr->query == QUERY_SCORE)
        brief->asks_margin = rules_require_scoring(brief->context, rules);
    brief->asks_score |= expr->query == QUERY_SCORE;
    brief->asks_best |= expr->query == QUERY_BEST;
    brief->has_sums |= query_is_sum(expr);
    return !VECTOR_PUSH(brief->context, brief->queries, expr);
}

static bool note_queries(const Stmt *stmt, const void *user) {
    for (const ReadItem *item = stmt->items; item && item < stmt->items + stmt->item_count; item++)
        for (size_t level = 0; level < item->length_count; level++)
            expr_contains(item->lengths[level].exact, note_query, user);
    bool validates = (*(Brief *const *)user)->purpose == TO_VALIDATE;
    return stmt->kind != (validates ? STMT_PRINT : STMT_REQUIRE) &&
           stmt_contains(stmt, note_query, user);
}

static bool is_same_expr(const Expr *expr, const void *other) {
    return expr == other;
}

static bool repeats(const Expr *expr, const void *query) {
    return expr->kind == EXPR_COMPREHENSION && expr_contains(expr, is_same_expr, query);
}

/* `is_fresh` says that the params are new since the query last ran. */
static bool is_asked_again(const Brief *brief, Block block, bool is_fresh) {
    const Expr *query = brief->queries.at[0];
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        bool is_loop = stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE;
        if (stmt_contains(stmt, repeats, query) ||
            (stmt_contains(stmt, is_same_expr, query) && !(is_fresh && stmt->kind != STMT_WHILE)) ||
            is_asked_again(brief, stmt->body, is_fresh && !is_loop) ||
            is_asked_again(brief, stmt->otherwise, is_fresh))
            return true;
        is_fresh |= brief_changes_params(brief, stmt);
    }
    return false;
}

bool brief_open(Brief *brief) {
    const Rules *rules = brief->rules;
    brief->kind = rules->is_scoring ? ZM_MARGIN : ZM_OUTCOME;
    brief->has_sums = rules->has_parts;
    block_has(rules->judge, note_queries, &brief);
    if (brief->has_sums && rules->allows_grundy) brief->kind = ZM_GRUNDY;
    brief->sources = memory_new(brief->context, rules->params.count + 1, sizeof *brief->sources);
    brief->starts = memory_new(brief->context, rules->state.count + 1, sizeof *brief->starts);
    if (!context_ok(brief->context)) return false;
    for (size_t i = 0; i < rules->state.count; i++) {
        const Variable *own = rules->state.at[i];
        if (is_left_to_default(brief, own) && expr_is_fixed(own->value))
            brief->starts[i] = own->value;
    }
    for (size_t i = 0; i < rules->params.count; i++)
        brief->sources[i] = source_of(brief, rules->params.at[i]);
    brief->is_asked_once = brief->queries.count == 1 && !brief->has_sums && !brief->asks_best &&
                           !is_asked_again(brief, rules->judge, true);
    return extents_find(brief->context, rules, &brief->extents);
}

void brief_free(Brief *brief) {
    extents_free(brief->context, &brief->extents);
    MEMORY_FREE(brief->context, brief->queries.at, brief->sources, brief->starts);
}
