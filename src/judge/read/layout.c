#include "judge/read/layout.h"

/* How a variable is used. */
enum { GIVES_SIZE = 1, GIVES_CASES = 2, DECIDES = 4, ENDS_LOOP = 8 };

typedef struct {
    Context *context;
    Layout *layout;
    unsigned *uses; /* by local */
    bool has_changed;
} Survey;

typedef struct {
    Survey *survey;
    unsigned use;
} Marking;

static bool is_local(const Expr *expr) {
    return expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_LOCAL;
}

static bool mark_variable(const Expr *expr, const void *user) {
    const Marking *marking = user;
    if (!is_local(expr)) return false;
    unsigned *uses = &marking->survey->uses[expr->variable->index];
    if (marking->use & ~*uses) marking->survey->has_changed = true;
    *uses |= marking->use;
    return false;
}

static void mark(Survey *survey, const Expr *expr, unsigned use) {
    if (expr && use) expr_contains(expr, mark_variable, &(Marking){survey, use});
}

static bool block_has(Block block, StmtKind kind) {
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        if (stmt->kind == kind || block_has(stmt->body, kind) || block_has(stmt->otherwise, kind))
            return true;
    }
    return false;
}

static bool branches_have(const Stmt *stmt, StmtKind kind) {
    return block_has(stmt->body, kind) || block_has(stmt->otherwise, kind);
}

/* What a statement's expressions are used for by way of the variables that it sets. */
static unsigned use_of_targets(const Survey *survey, const Stmt *stmt) {
    unsigned use = 0;
    for (size_t i = 0; i < stmt->targets.count; i++) {
        const Expr *target = stmt->targets.at[i];
        while (target->kind == EXPR_INDEX) target = target->operands.at[0];
        if (is_local(target)) use |= survey->uses[target->variable->index];
    }
    return use;
}

static unsigned use_of_value(const Stmt *stmt, bool in_reading_while) {
    bool reads = branches_have(stmt, STMT_READ);
    if (stmt->kind == STMT_FOR && reads)
        return branches_have(stmt, STMT_PRINT) ? GIVES_CASES : GIVES_SIZE;
    if (stmt->kind == STMT_WHILE && reads) return DECIDES | ENDS_LOOP;
    if (stmt->kind != STMT_IF) return 0;
    if (branches_have(stmt, STMT_BREAK)) return DECIDES | (in_reading_while ? ENDS_LOOP : 0);
    return reads || branches_have(stmt, STMT_CONTINUE) ? DECIDES : 0;
}

static void mark_lengths(Survey *survey, const ReadItem *item) {
    for (size_t i = 0; i < item->length_count; i++) {
        mark(survey, item->lengths[i].exact, GIVES_SIZE);
        mark(survey, item->lengths[i].low, GIVES_SIZE);
        mark(survey, item->lengths[i].high, GIVES_SIZE);
    }
}

static void mark_block(Survey *survey, Block block, bool in_reading_while) {
    for (size_t i = block.count; i-- > 0 && context_tick(survey->context, 100);) {
        const Stmt *stmt = block.at[i];
        unsigned use = use_of_targets(survey, stmt);
        mark(survey, stmt->value, use | use_of_value(stmt, in_reading_while));
        for (size_t j = 0; j < stmt->values.count; j++) mark(survey, stmt->values.at[j], use);
        for (size_t j = 0; j < stmt->item_count; j++) mark_lengths(survey, &stmt->items[j]);
        bool inside = stmt->kind == STMT_IF
                          ? in_reading_while
                          : stmt->kind == STMT_WHILE && block_has(stmt->body, STMT_READ);
        mark_block(survey, stmt->body, inside);
        mark_block(survey, stmt->otherwise, inside);
    }
}

static ItemLayout lay_out_item(const Survey *survey, const Stmt *read, size_t position) {
    const ReadItem *item = &read->items[position];
    unsigned use = survey->uses[item->variable->index];
    bool is_number = !item->length_count && !item->domain.is_text;
    Role role = !is_number          ? ROLE_VALUE
                : use & GIVES_SIZE  ? ROLE_SIZE
                : use & GIVES_CASES ? ROLE_CASES
                                    : ROLE_VALUE;
    return (ItemLayout){item, role, .steers = use || position < read->values.count,
                        .ends_loop = !item->length_count && (use & ENDS_LOOP)};
}

/* Items are numbered in the order of the text, so those of one loop are neighbours. */
static void list_items(Survey *survey, Block block) {
    Layout *layout = survey->layout;
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        size_t first = layout->item_count;
        for (size_t j = 0; j < stmt->item_count; j++, layout->item_count++)
            layout->items[stmt->items[j].index] = lay_out_item(survey, stmt, j);
        list_items(survey, stmt->body);
        list_items(survey, stmt->otherwise);
        if ((stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE) && layout->item_count > first)
            (void)VECTOR_PUSH(survey->context, layout->loops,
                              (ReadLoop){stmt, first, layout->item_count});
    }
}

bool layout_find(Context *context, const Rules *rules, Layout *layout) {
    *layout = (Layout){0};
    Survey survey = {context, layout, .has_changed = true};
    layout->items = memory_new(context, rules->read_item_count + 1, sizeof *layout->items);
    survey.uses = memory_new(context, rules->locals.count + 1, sizeof *survey.uses);
    while (survey.has_changed && context_ok(context)) {
        survey.has_changed = false;
        mark_block(&survey, rules->judge, false);
    }
    if (context_ok(context)) list_items(&survey, rules->judge);
    memory_free(context, survey.uses);
    return context_ok(context);
}

void layout_free(Context *context, Layout *layout) {
    MEMORY_FREE(context, layout->items, layout->loops.at);
}

const ReadLoop *layout_cases(const Layout *layout) {
    const ReadLoop *widest = NULL;
    for (size_t i = 0; i < layout->loops.count; i++) {
        const ReadLoop *own = &layout->loops.at[i];
        if (branches_have(own->loop, STMT_PRINT) &&
            (!widest || own->end_item - own->first_item > widest->end_item - widest->first_item))
            widest = own;
    }
    return widest;
}

Role layout_role(const Layout *layout, size_t site) {
    if (site == layout_rounds_site(layout)) {
        for (size_t i = 0; i < layout->loops.count; i++)
            if (layout->loops.at[i].loop->kind == STMT_WHILE) return ROLE_CASES;
        return ROLE_NONE;
    }
    const ItemLayout *item = &layout->items[site / SITES_PER_ITEM];
    size_t part = site % SITES_PER_ITEM;
    if (part == SITE_VALUES) return item->role;
    bool is_chosen = part <= item->item->length_count && !item->item->lengths[part - 1].exact;
    return is_chosen ? ROLE_SIZE : ROLE_NONE;
}

static bool note_variable(const Expr *expr, const void *user) {
    const Variable **const *found = user;
    if (is_local(expr)) **found = expr->variable;
    return is_local(expr);
}

const Variable *counter_of(const Expr *expr) {
    const Variable *counter = NULL, **found = &counter;
    if (expr) expr_contains(expr, note_variable, &found);
    return counter;
}
