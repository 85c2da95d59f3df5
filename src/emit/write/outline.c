/* What a script uses, and which of its lists are shared. */
#include "emit/write/prune.h"
#include "emit/write/writer.h"

Note *note_of(Writer *writer, const void *node) {
    static _Thread_local Note after_failure;
    size_t number;
    Span key = {&(int64_t){(intptr_t)node}, 1};
    if (word_set_find(&writer->nodes, key, &number)) return writer->notes.at[number];
    Note *note = arena_new(writer->context, &writer->arena, 1, sizeof *note);
    if (note && VECTOR_RESERVE(writer->context, writer->notes, writer->notes.count + 1) &&
        word_set_add(writer->context, &writer->nodes, key, &number))
        return writer->notes.at[writer->notes.count++] = note;
    after_failure = (Note){.name = ""};
    return &after_failure;
}

static bool calls(const Expr *expr, const char *name) {
    return expr->kind == EXPR_CALL && strcmp(expr->function->name, name) == 0;
}

const Expr *plain(const Expr *expr) {
    while (calls(expr, "within") || calls(expr, "sized")) expr = expr->operands.at[0];
    return expr;
}

const Expr *falling_range(const Expr *list) {
    Expr *const *at = list->operands.at;
    return list->kind == EXPR_SLICE && at[0]->kind == EXPR_RANGE && !at[1] && !at[2] && at[3] &&
                   expr_is_number(at[3], -1)
               ? at[0]
               : NULL;
}

bool is_array(const Variable *variable) {
    return variable && variable->kind == VARIABLE_PARAM && *variable->name != '_' &&
           variable->value->kind == EXPR_REPEAT;
}

const Expr *open_part(const Writer *writer, const Expr *condition) {
    Expr *const *at = condition->operands.at;
    if (condition->kind == EXPR_AND) {
        const Expr *first = open_part(writer, at[0]), *second = open_part(writer, at[1]);
        return first && second ? condition : first ? first : second;
    }
    bool is_floor = condition->kind == EXPR_GREATER_EQUAL;
    if ((!is_floor && condition->kind != EXPR_LESS_EQUAL) || at[0]->kind != EXPR_VARIABLE ||
        at[1]->kind != EXPR_NUMBER || strncmp(at[0]->variable->name, "_next", strlen("_next")) != 0)
        return condition;
    Interval own = number_of(&writer->extents, at[0]);
    return (is_floor ? own.low >= at[1]->number : own.high <= at[1]->number) ? NULL : condition;
}

/* ---- What is live ---- */

static bool takes_input(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind == EXPR_CALL && strncmp(expr->function->name, "read_", strlen("read_")) == 0;
}

bool stmt_is_live(Writer *writer, const Stmt *stmt) {
    if (stmt_contains(stmt, takes_input, NULL)) return true;
    if (block_is_live(writer, stmt->body) || block_is_live(writer, stmt->otherwise)) return true;
    if (stmt->kind == STMT_IF) return false;
    for (size_t i = 0; i < stmt->targets.count; i++) {
        const Variable *root = target_root(stmt->targets.at[i]);
        if (note_of(writer, root)->is_used) return true;
        if (strcmp(root->name, "_") == 0 && stmt->kind == STMT_ASSIGN)
            return !calls(stmt->values.at[0], "forget") ||
                   block_is_live(writer, stmt->values.at[0]->function->body);
    }
    return !stmt->targets.count;
}

bool block_is_live(Writer *writer, Block block) {
    for (size_t i = 0; i < block.count; i++)
        if (stmt_is_live(writer, block.at[i])) return true;
    return false;
}

/* One pass over all that is known to be live. */
typedef struct {
    Writer *writer;
    size_t *uses;
} Pass;

static void mark_block(const Pass *pass, Block block);

static void mark_function(const Pass *pass, const Function *function) {
    Writer *writer = pass->writer;
    Note *note = note_of(writer, function);
    if (!note->is_used) note->is_native = source_defines(writer->support, function->name);
    note->is_used = true;
    note->is_recursive |= note->is_in_progress;
    for (size_t i = 0; i < writer->functions.count; i++)
        if (writer->functions.at[i] == function) return;
    if (note->is_native || note->is_in_progress) return;
    note->is_in_progress = true;
    mark_block(pass, function->body);
    note->is_in_progress = false;
    (void)VECTOR_PUSH(writer->context, writer->functions, function);
}

static bool mark_expr(const Expr *expr, const void *user) {
    const Pass *pass = user;
    if (expr->kind == EXPR_CALL && plain(expr) == expr) mark_function(pass, expr->function);
    if (expr->kind != EXPR_VARIABLE) return false;
    Note *note = note_of(pass->writer, expr->variable);
    *pass->uses += !note->is_used;
    note->is_used = true;
    return false;
}

static void mark_block(const Pass *pass, Block block) {
    for (size_t i = 0; i < block.count && context_tick(pass->writer->context, 200); i++) {
        Stmt rest = *block.at[i];
        if (!stmt_is_live(pass->writer, block.at[i])) continue;
        for (size_t k = 0; k < rest.targets.count; k++) {
            const Expr *target = rest.targets.at[k];
            if (target->kind == EXPR_VARIABLE && rest.kind != STMT_APPEND) continue;
            note_of(pass->writer, target_root(target))->is_edited = true;
            expr_contains(target, mark_expr, pass);
        }
        rest.targets.count = 0;
        if (rest.kind == STMT_IF) rest.value = (Expr *)open_part(pass->writer, rest.value);
        stmt_contains(&rest, mark_expr, pass);
        mark_block(pass, rest.body);
        mark_block(pass, rest.otherwise);
    }
}

bool writer_open(Writer *writer, bool has_entry) {
    const Rules *rules = writer->rules;
    if (has_entry) writer->entry = rules->judge.at[0]->values.at[0]->function;
    extents_find(writer->context, rules, &writer->extents);
    for (size_t uses = 1; uses && context_ok(writer->context);) {
        uses = writer->functions.count = 0;
        if (has_entry)
            mark_function(&(Pass){writer, &uses}, writer->entry);
        else
            mark_block(&(Pass){writer, &uses}, rules->judge);
    }
    for (size_t i = 0; i < rules->params.count; i++)
        note_of(writer, rules->params.at[i])->is_edited = true;
    name_globals(writer);
    return context_ok(writer->context);
}

void writer_free(Writer *writer) {
    Context *context = writer->context;
    extents_free(context, &writer->extents);
    word_set_free(context, &writer->nodes);
    MEMORY_FREE(context, writer->notes.at, writer->functions.at, writer->names.at,
                writer->in_scope.at, writer->text.at);
    arena_free(context, &writer->arena);
}

/* ---- Sharing ---- */

bool block_stores(Block block, const Variable *variable) {
    return block_has(block, stmt_changes, variable);
}

static bool is_stored_in(const Expr *expr, const void *block) {
    return expr->kind == EXPR_VARIABLE && block_stores(*(const Block *)block, expr->variable);
}

bool block_disturbs(Block block, const Expr *expr) {
    return expr_contains(expr, is_stored_in, &block);
}

/* No part of it is held elsewhere, or twice. */
static bool is_fresh(const Writer *writer, const Expr *expr) {
    expr = plain(expr);
    Expr *const *at = expr->operands.at;
    ExprKind kind = expr->kind;
    if (!expr->depth || takes_input(expr, NULL)) return true;
    if (kind == EXPR_CONDITIONAL) return is_fresh(writer, at[1]) && is_fresh(writer, at[2]);
    if (kind == EXPR_LIST || kind == EXPR_COMPREHENSION) {
        bool is_constant = kind == EXPR_LIST && expr->operands.count, are_fresh = true;
        for (size_t i = 0; i < expr->operands.count; i++) {
            is_constant &= at[i]->kind == EXPR_NUMBER;
            are_fresh &= is_fresh(writer, at[i]);
        }
        return are_fresh && (!is_constant || writer->language != LANGUAGE_C);
    }
    return expr->depth == 1 && (kind == EXPR_RANGE || kind == EXPR_CONCAT || kind == EXPR_REPEAT ||
                                (kind == EXPR_SLICE && writer->language != LANGUAGE_C) ||
                                expr_is_call(expr, BUILTIN_SORTED));
}

static bool may_be_edited(const Expr *expr, const void *writer) {
    if (!expr->depth || plain(expr) != expr) return false;
    return expr->kind == EXPR_CALL ||
           (expr->kind == EXPR_VARIABLE &&
            note_of(*(Writer *const *)writer, expr->variable)->is_edited);
}

bool needs_copy(Writer *writer, const Expr *list, const Variable *keeper) {
    return !is_fresh(writer, list) && ((keeper && note_of(writer, keeper)->is_edited) ||
                                       expr_contains(list, may_be_edited, &writer));
}

bool index_is_safe(const Writer *writer, const Expr *element, bool from_below) {
    const Expr *list = element->operands.at[0], *index = element->operands.at[1];
    const Variable *root = target_root(list);
    /* A method answers for its own lists. */
    if (root && !strstr(root->name, "_u") && (root->kind == VARIABLE_PARAM || *root->name == '_'))
        return true;
    Interval places = number_of(&writer->extents, index);
    int64_t length = length_of(&writer->extents, list, list->depth).low;
    if (index->kind == EXPR_NUMBER && index->number < 0)
        return from_below || -index->number <= length;
    return places.low >= 0 && (from_below || places.high < length);
}

/* ---- Where locals are declared ---- */

static bool hoist_if_unset(const Expr *expr, const void *user) {
    Writer *writer = *(Writer *const *)user;
    for (size_t i = 0; i < expr->loops.count; i++)
        note_of(writer, expr->loops.at[i].variable)->is_bound = true;
    if (expr->kind != EXPR_VARIABLE || expr->variable->kind != VARIABLE_LOCAL) return false;
    Note *note = note_of(writer, expr->variable);
    note->is_hoisted |= !note->name && !note->is_bound;
    return false;
}

static void set_here(Writer *writer, const Variable *variable) {
    if (variable->kind == VARIABLE_LOCAL && !note_of(writer, variable)->name)
        declare_variable(writer, variable);
}

static void follow_scopes(Writer *writer, Block block, const Variable *counter) {
    Scope scope = scope_begin(writer);
    if (counter) set_here(writer, counter);
    for (size_t i = 0; i < block.count; i++) {
        Stmt rest = *block.at[i];
        if (!stmt_is_live(writer, block.at[i])) continue;
        bool sets = rest.kind == STMT_FOR || (rest.kind == STMT_ASSIGN && rest.targets.count == 1 &&
                                              rest.targets.at[0]->kind == EXPR_VARIABLE);
        const Variable *set = sets ? rest.targets.at[0]->variable : NULL;
        if (sets) rest.targets.count = 0;
        stmt_contains(&rest, hoist_if_unset, &writer);
        follow_scopes(writer, rest.body, rest.kind == STMT_FOR ? set : NULL);
        follow_scopes(writer, rest.otherwise, NULL);
        if (set && rest.kind == STMT_ASSIGN) set_here(writer, set);
    }
    scope_end(writer, scope);
}

void find_hoisted(Writer *writer, Block body, const Function *function) {
    Scope scope = scope_begin(writer);
    for (size_t i = 0; function && i < function->parameter_count; i++)
        set_here(writer, function->locals.at[i]);
    follow_scopes(writer, body, NULL);
    scope_end(writer, scope);
}
