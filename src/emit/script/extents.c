/* Running a judge block on extents, until no bound moves. */
#include "emit/script/extents.h"

/* A bound that still moves after so many rounds is widened. */
enum { PATIENT_ROUNDS = 2, PATIENT_PASSES = 8 };

/* The locals at one point of the code. */
typedef struct {
    Extent *locals;
    bool is_reached;
} Point;

typedef struct {
    Context *context;
    const Rules *rules;
    Extents *extents;
    const Function *function; /* NULL outside any */
    size_t local_count;
    Point now;
    Point *loop_end; /* where `break` and `continue` lead */
    int pass;
    bool has_moved;
} Walk;

Extent extent_of(const Extents *extents, const void *node) {
    size_t number;
    return word_set_find(&extents->nodes, (Span){&(int64_t){(intptr_t)node}, 1}, &number)
               ? extents->all.at[number]
               : NO_EXTENT;
}

void extents_note(Context *context, Extents *extents, const void *node, Extent extent) {
    size_t number;
    if (!VECTOR_RESERVE(context, extents->all, extents->all.count + 1) ||
        !word_set_add(context, &extents->nodes, (Span){&(int64_t){(intptr_t)node}, 1}, &number))
        return;
    if (number == extents->all.count) extents->all.at[extents->all.count++] = NO_EXTENT;
    extents->all.at[number] = extent_join(extents->all.at[number], extent);
}

/* For what is read elsewhere, and so calls for another pass. */
static void share(Walk *walk, const void *node, Extent extent) {
    Extent old = extent_of(walk->extents, node);
    extent = (walk->pass < PATIENT_PASSES ? extent_join : extent_widen)(old, extent);
    walk->has_moved |= !extent_equal(&old, &extent);
    extents_note(walk->context, walk->extents, node, extent);
}

/* ---- Points ---- */

static Point point_copy(Walk *walk, const Point *point) {
    Point copy = {memory_new(walk->context, walk->local_count + 1, sizeof(Extent)), false};
    context_tick(walk->context, 20 * (int64_t)walk->local_count + 50);
    if (!copy.locals || !point->locals) return copy;
    memcpy(copy.locals, point->locals, walk->local_count * sizeof(Extent));
    copy.is_reached = point->is_reached;
    return copy;
}

/* Gives whether `to` has changed. */
static bool point_join(Walk *walk, Point *to, const Point *from, bool widens) {
    if (!from->is_reached || !to->locals) return false;
    bool has_changed = !to->is_reached;
    for (size_t i = 0; i < walk->local_count; i++) {
        Extent old = to->is_reached ? to->locals[i] : NO_EXTENT;
        to->locals[i] = (widens ? extent_widen : extent_join)(old, from->locals[i]);
        has_changed |= !extent_equal(&old, &to->locals[i]);
    }
    to->is_reached = true;
    return has_changed;
}

static void resume(Walk *walk, Point point) {
    memory_free(walk->context, walk->now.locals);
    walk->now = point;
}

static void store(Walk *walk, const Variable *variable, Extent extent) {
    extent.may_overflow = false;
    if (variable->is_text && variable->depth) extent.looks = MAY_BE_TEXT;
    if (variable->kind != VARIABLE_LOCAL)
        share(walk, variable, extent);
    else if (walk->now.is_reached)
        walk->now.locals[variable->index] = extent;
    if (variable->kind == VARIABLE_LOCAL && variable->twin) store(walk, variable->twin, extent);
}

/* ---- Expressions ---- */

static Extent evaluate(Walk *walk, const Expr *expr);

/* Keeps the values of a local that are at least `slack` below some of `bound`, or above it. */
static void limit(Walk *walk, const Expr *side, Interval bound, bool is_below, int slack) {
    if (side->kind != EXPR_VARIABLE || side->variable->kind != VARIABLE_LOCAL || side->depth ||
        !walk->now.is_reached || interval_is_empty(bound))
        return;
    Interval *own = &walk->now.locals[side->variable->index].number;
    if (is_below && bound.high > INT64_MIN) own->high = lesser(own->high, bound.high - slack);
    if (!is_below && bound.low < INT64_MAX) own->low = greater(own->low, bound.low + slack);
    if (interval_is_empty(*own)) *own = NOTHING;
}

static void order(Walk *walk, const Expr *less, const Expr *more, int slack) {
    limit(walk, less, number_of(walk->extents, more), true, slack);
    limit(walk, more, number_of(walk->extents, less), false, slack);
}

/* After the condition has been evaluated. */
static void assume(Walk *walk, const Expr *condition, bool holds) {
    Expr *const *at = condition->operands.at;
    ExprKind kind = condition->kind;
    if (kind == EXPR_NOT) assume(walk, at[0], !holds);
    for (int i = 0; i < 2; i++) {
        if (kind == (holds ? EXPR_AND : EXPR_OR)) assume(walk, at[i], holds);
        if (kind == (holds ? EXPR_EQUAL : EXPR_NOT_EQUAL)) order(walk, at[i], at[!i], 0);
        if (kind == (i ? EXPR_GREATER : EXPR_LESS))
            order(walk, at[i == holds], at[i != holds], holds);
        if (kind == (i ? EXPR_GREATER_EQUAL : EXPR_LESS_EQUAL))
            order(walk, at[i == holds], at[i != holds], !holds);
    }
}

static Extent evaluate_if(Walk *walk, const Expr *condition, bool holds, const Expr *expr) {
    Point before = point_copy(walk, &walk->now);
    assume(walk, condition, holds);
    Extent extent = evaluate(walk, expr);
    resume(walk, before);
    return extent;
}

static Extent of_comprehension(Walk *walk, const Expr *expr) {
    Point before = point_copy(walk, &walk->now);
    Interval length = {1, 1};
    for (const Loop *loop = expr->loops.at; loop < expr->loops.at + expr->loops.count; loop++) {
        Extent source = evaluate(walk, loop->source);
        Interval own = *extent_length(&source, loop->source->depth);
        length =
            extent_of_arithmetic(EXPR_MULTIPLY, length,
                                 interval_hull(own, (Interval){own.low * !loop->filter, own.high}))
                .number;
        store(walk, loop->variable, source);
        if (!loop->filter) continue;
        evaluate(walk, loop->filter);
        assume(walk, loop->filter, true);
    }
    Extent element = evaluate(walk, expr->operands.at[0]);
    resume(walk, before);
    return extent_of_list(element, expr->depth,
                          interval_is_empty(length) ? (Interval){0, 0} : length);
}

static Extent of_written_list(Walk *walk, const Expr *expr) {
    Extent element = NO_EXTENT;
    int64_t count = (int64_t)expr->operands.count;
    for (int64_t i = 0; i < count; i++)
        element = extent_join(element, evaluate(walk, expr->operands.at[i]));
    Extent list = extent_of_list(element, expr->depth, (Interval){count, count});
    if (expr->depth == 1 && (expr->is_text || !count))
        list.looks = expr->is_text ? MAY_BE_TEXT : MAY_BE_BLANK;
    return list;
}

static Extent of_call(Walk *walk, const Expr *call) {
    Expr *const *at = call->operands.at;
    const char *name = walk->rules->is_script ? call->function->name : "";
    if (strcmp(name, "within") == 0 || strcmp(name, "sized") == 0) {
        Extent extent = evaluate(walk, at[0]);
        size_t last = call->operands.count - 1;
        *(*name == 'w' ? &extent.number : extent_length(&extent, (int)at[1]->number)) = (Interval){
            evaluate(walk, at[last - 1]).number.low, evaluate(walk, at[last]).number.high};
        return extent;
    }
    for (size_t i = 0; i < call->operands.count; i++)
        share(walk, call->function->locals.at[i], evaluate(walk, at[i]));
    return extent_of(walk->extents, call->function);
}

static Extent of_expr(Walk *walk, const Expr *expr) {
    Expr *const *at = expr->operands.at;
    const Variable *variable = expr->variable;
    if (expr->kind == EXPR_VARIABLE)
        return variable->kind == VARIABLE_LOCAL ? walk->now.locals[variable->index]
                                                : extent_of(walk->extents, variable);
    if (expr->kind == EXPR_LIST) return of_written_list(walk, expr);
    if (expr->kind == EXPR_COMPREHENSION) return of_comprehension(walk, expr);
    if (expr->kind == EXPR_CALL) return of_call(walk, expr);
    for (const Keyword *keyword = expr->keywords;
         keyword && keyword < expr->keywords + expr->keyword_count; keyword++) {
        Extent value = evaluate(walk, keyword->value);
        if (keyword->target) store(walk, keyword->target, value);
    }
    Extent operands[MOST_BUILTIN_ARGUMENTS] = {NO_EXTENT, NO_EXTENT};
    bool is_lazy =
        expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_CONDITIONAL;
    for (size_t i = 0; i < expr->operands.count; i++)
        operands[i % MOST_BUILTIN_ARGUMENTS] =
            is_lazy && i ? evaluate_if(walk, at[0], i == 1 && expr->kind != EXPR_OR, at[i])
                         : evaluate(walk, at[i]);
    return expr->kind == EXPR_CONDITIONAL ? extent_join(operands[1], operands[2])
                                          : extent_of_operation(expr, operands);
}

static Extent evaluate(Walk *walk, const Expr *expr) {
    if (!expr || !walk->now.is_reached || !context_tick(walk->context, 100)) return NO_EXTENT;
    Extent extent = of_expr(walk, expr);
    extents_note(walk->context, walk->extents, expr, extent);
    extent.may_overflow = false;
    return extent;
}

/* ---- Statements ---- */

static void run_block(Walk *walk, Block block);

/* Only a whole variable forgets what it held. */
static void assign(Walk *walk, const Expr *target, Extent value) {
    if (target->kind == EXPR_VARIABLE) {
        store(walk, target->variable, value);
        return;
    }
    Extent list = evaluate(walk, target->operands.at[0]);
    evaluate(walk, target->operands.at[1]);
    if (!target->depth) value.looks = 0;
    for (int depth = target->depth + 1; depth <= EXTENT_LEVELS; depth++)
        *extent_length(&value, depth) = NOTHING;
    assign(walk, target->operands.at[0], extent_join(list, value));
}

static void run_assignment(Walk *walk, const Stmt *stmt) {
    Extent *values = memory_new(walk->context, stmt->values.count, sizeof *values);
    for (size_t i = 0; values && i < stmt->values.count; i++)
        values[i] = evaluate(walk, stmt->values.at[i]);
    for (size_t i = 0; values && i < stmt->values.count; i++)
        assign(walk, stmt->targets.at[i], values[i]);
    memory_free(walk->context, values);
}

/* As the operation that would give the changed list. */
static void run_edit(Walk *walk, const Stmt *stmt) {
    const Expr *list = stmt->targets.at[0];
    evaluate(walk, list);
    if (stmt->kind == STMT_DELETE) list = list->operands.at[0];
    Expr edit = {stmt->kind == STMT_DELETE ? EXPR_SLICE : EXPR_CONCAT, .depth = list->depth};
    Extent operands[] = {evaluate(walk, list), evaluate(walk, stmt->value)};
    assign(walk, list, extent_of_operation(&edit, operands));
}

static void run_if(Walk *walk, const Stmt *stmt) {
    evaluate(walk, stmt->value);
    Point other = point_copy(walk, &walk->now);
    assume(walk, stmt->value, true);
    run_block(walk, stmt->body);
    SWAP(walk->now, other);
    assume(walk, stmt->value, false);
    run_block(walk, stmt->otherwise);
    point_join(walk, &walk->now, &other, false);
    memory_free(walk->context, other.locals);
}

static void run_loop(Walk *walk, const Stmt *stmt) {
    Extent source = evaluate(walk, stmt->value);
    Point head = point_copy(walk, &walk->now), end = point_copy(walk, &walk->now);
    Point *outer = walk->loop_end;
    walk->loop_end = &end;
    for (int round = 1; context_ok(walk->context); round++) {
        if (stmt->kind == STMT_FOR) {
            store(walk, stmt->targets.at[0]->variable, source);
        } else {
            evaluate(walk, stmt->value);
            assume(walk, stmt->value, true);
        }
        run_block(walk, stmt->body);
        point_join(walk, &end, &walk->now, false);
        if (!point_join(walk, &head, &end, round > PATIENT_ROUNDS)) break;
        resume(walk, point_copy(walk, &head));
    }
    walk->loop_end = outer;
    resume(walk, head);
    memory_free(walk->context, end.locals);
}

static Interval between_ends(Walk *walk, const Expr *low, const Expr *high) {
    return (Interval){low ? evaluate(walk, low).number.low : INT64_MIN,
                      high ? evaluate(walk, high).number.high : INT64_MAX};
}

static void run_read(Walk *walk, const ReadItem *item) {
    Domain domain = item->domain;
    Extent extent = NO_EXTENT;
    extent.number = domain.members ? evaluate(walk, domain.members).number
                                   : between_ends(walk, domain.low, domain.high);
    for (size_t depth = 1; depth <= item->length_count; depth++) {
        ReadLength length = item->lengths[item->length_count - depth];
        extent = extent_of_list(extent, (int)depth,
                                length.exact ? evaluate(walk, length.exact).number
                                             : between_ends(walk, length.low, length.high));
    }
    if (domain.is_text) extent.looks = MAY_BE_TEXT;
    extents_note(walk->context, walk->extents, item, extent);
    store(walk, item->variable, extent);
}

static void run_stmt(Walk *walk, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_ASSIGN: run_assignment(walk, stmt); return;
    case STMT_APPEND:
    case STMT_DELETE: run_edit(walk, stmt); return;
    case STMT_IF: run_if(walk, stmt); return;
    case STMT_FOR:
    case STMT_WHILE: run_loop(walk, stmt); return;
    case STMT_BREAK:
    case STMT_CONTINUE: point_join(walk, walk->loop_end, &walk->now, false); break;
    case STMT_RETURN: share(walk, walk->function, evaluate(walk, stmt->value)); break;
    case STMT_REQUIRE:
        evaluate(walk, stmt->value);
        assume(walk, stmt->value, true);
        return;
    case STMT_READ:
        if (stmt->values.count) point_join(walk, walk->loop_end, &walk->now, false);
        for (size_t i = 0; i < stmt->item_count; i++) run_read(walk, &stmt->items[i]);
        return;
    case STMT_PRINT:
        for (size_t i = 0; i < stmt->values.count; i++) evaluate(walk, stmt->values.at[i]);
        return;
    case STMT_GAIN:
    case STMT_GIVE:
    case STMT_AGAIN:
    case STMT_PART: return; /* only moves have them */
    }
    walk->now.is_reached = false;
}

static void run_block(Walk *walk, Block block) {
    for (size_t i = 0; i < block.count && walk->now.is_reached; i++) run_stmt(walk, block.at[i]);
}

static void begin(Walk *walk, const Function *function) {
    walk->function = function;
    walk->local_count = function ? function->locals.count : walk->rules->locals.count;
    resume(walk, point_copy(walk, &(Point){0}));
    walk->now.is_reached = walk->now.locals;
    for (size_t i = 0; walk->now.locals && i < walk->local_count; i++)
        walk->now.locals[i] = function && i < function->parameter_count
                                  ? extent_of(walk->extents, function->locals.at[i])
                                  : NO_EXTENT;
}

/* Each global variable of a script has a default. */
static void run_defaults(Walk *walk, Variables variables) {
    for (size_t i = 0; i < variables.count; i++)
        if (variables.at[i]->value)
            store(walk, variables.at[i], evaluate(walk, variables.at[i]->value));
}

bool extents_find(Context *context, const Rules *rules, Extents *extents) {
    Walk walk = {context, rules, extents, .has_moved = true};
    for (; walk.has_moved && context_ok(context); walk.pass++) {
        walk.has_moved = false;
        begin(&walk, NULL);
        run_defaults(&walk, rules->constants);
        run_defaults(&walk, rules->params);
        run_defaults(&walk, rules->state);
        run_block(&walk, rules->judge);
        for (size_t i = 0; i < rules->function_count; i++) {
            begin(&walk, rules->functions[i]);
            run_block(&walk, rules->functions[i]->body);
        }
    }
    memory_free(context, walk.now.locals);
    return context_ok(context);
}

void extents_free(Context *context, Extents *extents) {
    word_set_free(context, &extents->nodes);
    memory_free(context, extents->all.at);
    *extents = (Extents){0};
}
