/* Expressions on symbols: lists, tables and prefix sums. */
#include "eval/arithmetic.h"
#include "shape/path.h"

/* A test against a longer list is not split into cases. */
enum { SHORT_LIST = 8 };

static const Linear ZERO = {0}, ONE = {.constant = 1};

static bool has_fixed_length(const Datum *list) {
    return list->kind == DATUM_LIST || list->kind == DATUM_TUPLE;
}

static size_t fixed_length(const Datum *list) {
    return list->kind == DATUM_LIST ? list_count(list->list) : list->count;
}

static Datum fixed_element(Path *path, const Datum *list, size_t index) {
    if (list->kind == DATUM_TUPLE) return list->items[index];
    return path_constant(path, list->list->at[index], list->list->depth - 1);
}

/* ---- Tables ---- */

static const Table *make_table(Path *path, const List *list) {
    Context *context = path->context;
    size_t count = list_count(list);
    uint64_t magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        magnitude += arithmetic_magnitude(list->at[i].number);
        if (magnitude > INT64_MAX) return NULL;
    }
    for (size_t i = 0; i < path->tables.count; i++) {
        const Table *old = path->tables.at[i];
        if (old->count == count && old->magnitude == (int64_t)magnitude &&
            (!count || memcmp(old->values, list->at, count * sizeof *old->values) == 0))
            return old;
    }
    Table *table = arena_new(context, &path->shape->arena, 1, sizeof *table);
    int64_t *prefix = arena_new(context, &path->shape->arena, count + 1, sizeof *prefix);
    if (!table || !prefix || !VECTOR_PUSH(context, path->tables, table)) {
        path_stop(path, PATH_ABORTED);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) prefix[i + 1] = prefix[i] + list->at[i].number;
    *table = (Table){count ? &list->at[0].number : prefix, prefix, count, (int64_t)magnitude};
    return table;
}

/* NULL if its sums could overflow. */
static const Table *table_of(Path *path, const List *list) {
    Note *note = path_note(path, list);
    if (!note) return NULL;
    if (!note->has_table) note->table = make_table(path, list);
    note->has_table = true;
    return note->table;
}

/* The index is valid. */
static Linear table_term(Path *path, SymbolKind kind, const Table *table, Linear index) {
    if (!path_runs(path)) return ZERO;
    unsigned reads = path_reads(path, &index);
    if (!reads)
        return linear_number(
            (kind == SYMBOL_PREFIX ? table->prefix : table->values)[index.constant]);
    if (!(reads & ((1U << path->shape->state_count) - 1))) path_unroll(path, reads);
    Symbol symbol = {.kind = kind, .operand = index, .table = table};
    return path_symbol(path, symbol, (Growth){0, (double)table->magnitude});
}

/* The sum at the indices first..last, which may be none, but do not cross. It cannot overflow. */
static Linear slice_sum(Path *path, const Table *table, Linear first, Linear last) {
    Linear before = table_term(path, SYMBOL_PREFIX, table, first);
    Linear after = table_term(path, SYMBOL_PREFIX, table, path_add(path, last, 1, ONE));
    return path_add(path, after, -1, before);
}

static void check_index(Path *path, Linear index, size_t count) {
    if (!path_at_most(path, ZERO, index) ||
        !path_at_most(path, index, linear_number((int64_t)count - 1)))
        path_stop(path, PATH_HAZARD);
}

/* ---- Elements ---- */

bool path_element(Path *path, const Datum *list, size_t index, Datum *element) {
    if (has_fixed_length(list)) {
        if (index >= fixed_length(list)) return false;
        *element = fixed_element(path, list, index);
        return path_runs(path);
    }
    if (list->kind == DATUM_UNKNOWN) path_give_up(path, "a list depends on the state");
    Linear at = path_add(path, list->number, 1, linear_number((int64_t)index));
    if (!path_at_most(path, at, list->last)) return false;
    if (list->kind == DATUM_SLICE)
        at = table_term(path, SYMBOL_ELEMENT, table_of(path, list->list), at);
    *element = datum_number(at);
    return path_runs(path);
}

bool path_same(Path *path, const Datum *a, const Datum *b, bool *known) {
    if (a->kind == DATUM_NUMBER && b->kind == DATUM_NUMBER)
        return path_equal(path, a->number, b->number);
    *known &= has_fixed_length(a) && has_fixed_length(b);
    if (!*known || fixed_length(a) != fixed_length(b)) return false;
    for (size_t i = 0; i < fixed_length(a); i++) {
        Datum left = fixed_element(path, a, i), right = fixed_element(path, b, i);
        if (!path_same(path, &left, &right, known)) return false;
    }
    return true;
}

bool path_contains(Path *path, const Datum *list, const Datum *element, bool *known) {
    if (list->kind == DATUM_RANGE)
        return path_at_most(path, list->number, element->number) &&
               path_at_most(path, element->number, list->last);
    *known &= has_fixed_length(list) && fixed_length(list) <= SHORT_LIST;
    for (size_t i = 0; *known && i < fixed_length(list); i++) {
        Datum candidate = fixed_element(path, list, i);
        if (path_same(path, &candidate, element, known)) return true;
    }
    return false;
}

static Datum make_tuple(Path *path, const Expr *expr) {
    size_t count = expr->operands.count;
    Datum *items = path_new(path, count, sizeof *items);
    bool is_constant = true;
    for (size_t i = 0; path_runs(path) && i < count; i++) {
        items[i] = path_evaluate(path, expr->operands.at[i]);
        if (items[i].kind == DATUM_UNKNOWN) return items[i];
        is_constant &= items[i].kind == DATUM_LIST ||
                       (items[i].kind == DATUM_NUMBER && !linear_reads(&items[i].number));
    }
    if (!path_runs(path) || (is_constant && !path->outer_call)) return path_defer(path, expr);
    return (Datum){.kind = DATUM_TUPLE, .items = items, .count = count};
}

static bool counts_from_end(const Expr *index) {
    return index->kind == EXPR_NUMBER && index->number < 0;
}

static Datum index_list(Path *path, const Expr *expr) {
    Datum list = path_evaluate(path, expr->operands.at[0]);
    if (!has_fixed_length(&list)) return path_defer(path, expr);
    size_t count = fixed_length(&list);
    Linear index = path_integer(path, expr->operands.at[1]);
    if (counts_from_end(expr->operands.at[1])) index.constant += (int64_t)count;
    check_index(path, index, count);
    if (!path_runs(path)) return list;
    if (!linear_reads(&index)) return fixed_element(path, &list, (size_t)index.constant);
    const Table *table = list.kind == DATUM_LIST && !expr->depth ? table_of(path, list.list) : NULL;
    if (table) return datum_number(table_term(path, SYMBOL_ELEMENT, table, index));
    if (count > SHORT_LIST) return path_defer(path, expr);
    size_t at = 0;
    while (at + 1 < count && !path_at_most(path, index, linear_number((int64_t)at))) at++;
    return fixed_element(path, &list, at);
}

/* A bound of a slice, not yet clamped at the end. */
static Linear slice_bound(Path *path, const Expr *bound, int64_t count, int64_t absent) {
    if (!bound) return linear_number(absent);
    if (counts_from_end(bound))
        return linear_number(bound->number < -count ? 0 : bound->number + count);
    Linear at = path_integer(path, bound);
    if (!path_at_most(path, ZERO, at)) path_stop(path, PATH_HAZARD);
    return at;
}

static Datum slice_list(Path *path, const Expr *expr) {
    Expr *const *operands = expr->operands.at;
    Datum list = path_evaluate(path, operands[0]);
    if (list.kind != DATUM_LIST || expr->depth != 1 || operands[3] || !table_of(path, list.list))
        return path_defer(path, expr);
    int64_t count = (int64_t)list_count(list.list);
    Linear start = slice_bound(path, operands[1], count, 0);
    Linear stop = slice_bound(path, operands[2], count, count);
    if (!path_at_most(path, stop, linear_number(count))) stop = linear_number(count);
    if (!path_at_most(path, start, stop)) return (Datum){.kind = DATUM_LIST};
    return (Datum){DATUM_SLICE, start, path_add(path, stop, -1, ONE), .list = list.list};
}

/* ---- Sums ---- */

static bool is_variable(const Expr *expr, const void *variable) {
    return expr->kind == EXPR_VARIABLE && expr->variable == variable;
}

/* Whether the expression is a multiple of the variable plus what does not depend on it. */
static bool is_affine(const Expr *expr, const Variable *variable) {
    if (expr->kind == EXPR_ADD || expr->kind == EXPR_SUBTRACT)
        return is_affine(expr->operands.at[0], variable) &&
               is_affine(expr->operands.at[1], variable);
    return is_variable(expr, variable) || !expr_contains(expr, is_variable, variable);
}

/* The sum of list[index] as the variable runs over a range that is not empty. */
static bool sum_of_elements(Path *path, const Variable *variable, const Datum *range,
                            const Expr *term, Linear *sum) {
    Datum list = path_evaluate(path, term->operands.at[0]);
    const Table *table = list.kind == DATUM_LIST ? table_of(path, list.list) : NULL;
    if (!table) return false;
    path->locals[variable->index] = datum_number(range->number);
    Linear first = path_integer(path, term->operands.at[1]);
    path->locals[variable->index] = datum_number(range->last);
    Linear last = path_integer(path, term->operands.at[1]);
    Linear length = path_add(path, range->last, -1, range->number);
    Linear rise = path_add(path, last, -1, first), fall = path_add(path, first, -1, last);
    bool rises = linear_equal(&rise, &length);
    if (!rises && !linear_equal(&fall, &length)) return false;
    check_index(path, first, table->count);
    check_index(path, last, table->count);
    *sum = rises ? slice_sum(path, table, first, last) : slice_sum(path, table, last, first);
    return true;
}

bool path_sum_over(Path *path, const Variable *variable, const Datum *source, const Expr *term,
                   Linear *sum) {
    *sum = ZERO;
    if (source->kind == DATUM_SLICE && is_variable(term, variable)) {
        *sum = slice_sum(path, table_of(path, source->list), source->number, source->last);
        return true;
    }
    if (source->kind != DATUM_RANGE || term->kind != EXPR_INDEX ||
        expr_contains(term->operands.at[0], is_variable, variable) ||
        counts_from_end(term->operands.at[1]) || !is_affine(term->operands.at[1], variable))
        return false;
    return !path_at_most(path, source->number, source->last) ||
           sum_of_elements(path, variable, source, term, sum);
}

/* ---- Built-in functions ---- */

static Linear fold(Path *path, Builtin builtin, const Datum *list) {
    if (!fixed_length(list) && builtin != BUILTIN_SUM) path_stop(path, PATH_HAZARD);
    Linear result = ZERO;
    for (size_t i = 0; i < fixed_length(list); i++) {
        Linear item = fixed_element(path, list, i).number;
        if (builtin == BUILTIN_SUM)
            result = path_computes(path, path_add(path, result, 1, item));
        else if (!i || !(builtin == BUILTIN_MIN ? path_at_most(path, result, item)
                                                : path_at_most(path, item, result)))
            result = item;
    }
    return result;
}

static Datum sum_comprehension(Path *path, const Expr *expr) {
    const Expr *comprehension = expr->operands.at[0];
    const Loop *loop = comprehension->loops.at;
    if (comprehension->loops.count == 1 && !loop->filter) {
        Datum source = path_evaluate(path, loop->source);
        Linear sum;
        if (path_sum_over(path, loop->variable, &source, comprehension->operands.at[0], &sum))
            return datum_number(sum);
    }
    return path_defer(path, expr);
}

static Datum apply_builtin(Path *path, const Expr *expr) {
    Builtin builtin = expr->builtin;
    bool folds = !expr->depth &&
                 (builtin == BUILTIN_SUM || builtin == BUILTIN_MIN || builtin == BUILTIN_MAX);
    if (!folds && builtin != BUILTIN_ABS && builtin != BUILTIN_LEN && builtin != BUILTIN_UNPACK)
        return path_defer(path, expr);
    if (expr->operands.at[0]->kind == EXPR_COMPREHENSION)
        return builtin == BUILTIN_SUM ? sum_comprehension(path, expr) : path_defer(path, expr);

    Datum operand = path_evaluate(path, expr->operands.at[0]);
    if (builtin == BUILTIN_ABS) {
        if (path_at_most(path, ZERO, operand.number)) return operand;
        return datum_number(path_computes(path, path_add(path, ZERO, -1, operand.number)));
    }
    if (operand.kind == DATUM_SLICE && builtin == BUILTIN_SUM)
        return datum_number(
            slice_sum(path, table_of(path, operand.list), operand.number, operand.last));
    if (operand.kind == DATUM_SLICE && builtin == BUILTIN_LEN)
        return datum_number(
            path_add(path, path_add(path, operand.last, 1, ONE), -1, operand.number));
    if (!has_fixed_length(&operand)) return path_defer(path, expr);
    if (builtin == BUILTIN_LEN) return datum_number(linear_number((int64_t)fixed_length(&operand)));
    if (builtin == BUILTIN_UNPACK) {
        if ((int64_t)fixed_length(&operand) != expr->number) path_stop(path, PATH_HAZARD);
        return operand;
    }
    if (operand.kind == DATUM_LIST && fixed_length(&operand)) return path_defer(path, expr);
    return datum_number(fold(path, builtin, &operand));
}

static Datum test_membership(Path *path, const Expr *expr) {
    Datum element = path_evaluate(path, expr->operands.at[0]);
    if (expr->operands.at[1]->kind == EXPR_COMPREHENSION) return path_defer(path, expr);
    Datum list = path_evaluate(path, expr->operands.at[1]);
    bool known = true, found = path_contains(path, &list, &element, &known);
    return known ? datum_number(linear_number(found)) : path_defer(path, expr);
}

Datum path_list_operation(Path *path, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_LIST: return make_tuple(path, expr);
    case EXPR_INDEX: return index_list(path, expr);
    case EXPR_SLICE: return slice_list(path, expr);
    case EXPR_IN: return test_membership(path, expr);
    default: return apply_builtin(path, expr);
    }
}
