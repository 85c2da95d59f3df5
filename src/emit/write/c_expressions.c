/* Expressions in C. A comprehension, a fold or a written-out list first writes statements. */
#include <inttypes.h>

#include "emit/write/c_writer.h"

static Interval numbers(const Writer *writer, const Expr *expr) {
    return number_of(&writer->extents, expr);
}

const char *c_text(Writer *writer, const Expr *expr) {
    return c_expr(writer, expr).text;
}

Code c_allocating(Writer *writer, const char *text) {
    writer->allocates = true;
    return atom(text);
}

const char *c_hold(Writer *writer, Code code, int depth, const char *wish) {
    const char *name = fresh(writer, wish);
    line(writer, "%s %s = %s;", c_type(depth), name, code.text);
    return name;
}

const char *c_named(Writer *writer, const Expr *expr, const char *wish) {
    expr = plain(expr);
    Code code = c_expr(writer, expr);
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_NUMBER
               ? bound(writer, code, ATOM)
               : c_hold(writer, code, expr->depth, wish);
}

const char *c_copied(Writer *writer, const char *list) {
    return c_allocating(writer, format(writer, "copy(%s)", list)).text;
}

const char *c_kept(Writer *writer, const Expr *expr, const Variable *keeper) {
    const char *text = c_text(writer, expr);
    return expr->depth && needs_copy(writer, expr, keeper) ? c_copied(writer, text) : text;
}

static Code of_number(Writer *writer, const Expr *expr) {
    int64_t number = expr->number;
    if (expr->is_text) return (Code){format(writer, "'%c'", (int)number), ATOM, true};
    return (Code){format(writer, "%" PRId64, number), number < 0 ? UNARY : ATOM,
                  number >= -INT32_MAX && number <= INT32_MAX};
}

/* ---- Arithmetic ---- */

static bool needs_check(const Writer *writer, const Expr *expr) {
    Interval a = numbers(writer, expr->operands.at[0]), b = numbers(writer, expr->operands.at[1]);
    ExprKind kind = expr->kind;
    if (kind == EXPR_BIT_AND || kind == EXPR_BIT_OR || kind == EXPR_BIT_XOR) return false;
    if (kind == EXPR_POWER || kind == EXPR_MIN || kind == EXPR_MAX) return true;
    if (kind == EXPR_DIVIDE || kind == EXPR_MODULO) return a.low < 0 || b.low < 1;
    if ((kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT) &&
        (a.low < 0 || b.low < 0 || b.high > 62))
        return true;
    return extent_of(&writer->extents, expr).may_overflow;
}

static Code of_arithmetic(Writer *writer, const Expr *expr) {
    static const char *const checked[EXPR_QUERY + 1] = {[EXPR_ADD] = "add",
                                                        [EXPR_SUBTRACT] = "subtract",
                                                        [EXPR_MULTIPLY] = "multiply",
                                                        [EXPR_DIVIDE] = "divide",
                                                        [EXPR_MODULO] = "modulo",
                                                        [EXPR_POWER] = "power",
                                                        [EXPR_MIN] = "least",
                                                        [EXPR_SHIFT_LEFT] = "shift_left",
                                                        [EXPR_SHIFT_RIGHT] = "shift_right",
                                                        [EXPR_MAX] = "most"};
    ExprKind kind = expr->kind;
    Interval result = numbers(writer, expr);
    Code left = c_expr(writer, expr->operands.at[0]), right = c_expr(writer, expr->operands.at[1]);
    if (needs_check(writer, expr))
        return atom(format(writer, "%s(%s, %s)", checked[kind], left.text, right.text));
    bool is_shift = kind == EXPR_SHIFT_LEFT || kind == EXPR_SHIFT_RIGHT;
    bool is_large = result.low < -INT32_MAX || result.high > INT32_MAX || interval_is_empty(result);
    if (left.is_narrow && (is_shift || (right.is_narrow && is_large)))
        left = (Code){format(writer, "(long long)%s", bound(writer, left, UNARY)), UNARY, false};
    if (kind == EXPR_SUBTRACT && expr_is_number(expr->operands.at[0], 0))
        return (Code){format(writer, "-%s", bound(writer, right, ATOM)), UNARY, right.is_narrow};
    return binary(writer, kind, left, right);
}

static Code of_comparison(Writer *writer, ExprKind kind, const Expr *a, const Expr *b) {
    Code left = c_expr(writer, a), right = c_expr(writer, b);
    if (!a->depth) return binary(writer, kind, left, right);
    return binary(writer, kind, atom(format(writer, "compare(%s, %s)", left.text, right.text)),
                  atom("0"));
}

/* As a condition. Compilers warn of a product or a shift there. */
Code c_truth(Writer *writer, const Expr *expr) {
    Code code = c_expr(writer, expr);
    ExprKind kind = plain(expr)->kind;
    return kind == EXPR_MULTIPLY || kind == EXPR_SHIFT_LEFT || kind == EXPR_CONDITIONAL ||
                   (kind == EXPR_NUMBER && (uint64_t)plain(expr)->number > 1)
               ? binary(writer, EXPR_NOT_EQUAL, code, atom("0"))
               : code;
}

const char *c_condition(Writer *writer, const Expr *expr) {
    return c_truth(writer, expr).text;
}

static Code of_negation(Writer *writer, const Expr *inner) {
    if (is_comparison(inner->kind))
        return of_comparison(writer, opposite_of(inner->kind), inner->operands.at[0],
                             inner->operands.at[1]);
    return (Code){format(writer, "!%s", bound(writer, c_truth(writer, inner), ATOM)), NEGATION,
                  true};
}

/* An operand that is not always evaluated, and the statements that it needs. */
typedef struct {
    Code code;
    const char *lines;
} Branch;

static Branch branch_of(Writer *writer, const Expr *expr, bool is_condition) {
    Text outer = begin_aside(writer);
    writer->indent++;
    Code code = is_condition ? c_truth(writer, expr) : c_expr(writer, expr);
    writer->indent--;
    return (Branch){code, end_aside(writer, outer)};
}

static void write_branch(Writer *writer, const char *name, Branch branch) {
    text_add(writer->context, &writer->text, "%s", branch.lines);
    line(writer, "    %s = %s;", name, branch.code.text);
}

Code c_bit(Writer *writer, Code code) {
    return code.binding >= COMPARISON && code.binding < CHOICE
               ? code
               : binary(writer, EXPR_NOT_EQUAL, code, atom("0"));
}

static Code of_logic(Writer *writer, const Expr *expr) {
    Code left = c_truth(writer, expr->operands.at[0]);
    Branch right = branch_of(writer, expr->operands.at[1], true);
    if (!*right.lines) return binary(writer, expr->kind, left, right.code);
    const char *name = c_hold(writer, c_bit(writer, left), 0, "holds");
    right.code = c_bit(writer, right.code);
    line(writer, "if (%s%s) {", expr->kind == EXPR_OR ? "!" : "", name);
    write_branch(writer, name, right);
    line(writer, "}");
    return atom(name);
}

static Code of_conditional(Writer *writer, const Expr *expr) {
    Code condition = c_truth(writer, expr->operands.at[0]);
    Branch yes = branch_of(writer, expr->operands.at[1], false);
    Branch no = branch_of(writer, expr->operands.at[2], false);
    if (!*yes.lines && !*no.lines)
        return (Code){
            format(writer, "%s ? %s : %s",
                   bound(writer, condition, condition.binding >= COMPARISON ? EITHER : UNARY),
                   bound(writer, yes.code, EITHER), no.code.text),
            CHOICE, yes.code.is_narrow && no.code.is_narrow};
    const char *name = fresh(writer, "chosen");
    line(writer, "%s %s;", c_type(expr->depth), name);
    line(writer, "if (%s) {", condition.text);
    write_branch(writer, name, yes);
    line(writer, "} else {");
    write_branch(writer, name, no);
    line(writer, "}");
    return atom(name);
}

/* ---- Lists ---- */

/* One of numbers alone is static, and is never edited. */
static Code of_written_list(Writer *writer, const Expr *list) {
    size_t count = list->operands.count;
    if (!count) return atom("new_list()");
    bool is_constant = true;
    const char *items = "";
    for (size_t i = 0; i < count; i++) {
        is_constant &= list->operands.at[i]->kind == EXPR_NUMBER;
        items = format(writer, "%s%s%s", items,
                       !i       ? ""
                       : i % 16 ? ", "
                                : ",\n",
                       c_text(writer, list->operands.at[i]));
    }
    const char *name = fresh(writer, "written");
    line(writer, "%s%s %s[] = {%s};", is_constant ? "static " : "", c_type(list->depth - 1), name,
         items);
    const char *view =
        format(writer, "%s(%s, %zu)", list->depth > 1 ? "view_rows" : "view", name, count);
    return is_constant ? atom(view)
                       : c_allocating(writer, format(writer, "join(%s, new_list())", view));
}

bool c_is_small(const Writer *writer, const Variable *array) {
    Interval cells = number_of(&writer->extents, array);
    return is_array(array) && cells.low >= INT8_MIN && cells.high <= INT8_MAX;
}

static Code of_element(Writer *writer, const Expr *expr) {
    const Expr *index = expr->operands.at[1];
    bool is_from_end = index->kind == EXPR_NUMBER && index->number < 0;
    const char *list = is_from_end && !target_root(expr)
                           ? c_named(writer, expr->operands.at[0], "items")
                           : bound(writer, c_expr(writer, expr->operands.at[0]), ATOM);
    const char *place = is_from_end ? format(writer, "%s.len - %" PRId64, list, -index->number)
                                    : c_text(writer, index);
    if (is_array(target_root(expr)))
        return (Code){format(writer, "%s[%s]", list, place), ATOM,
                      c_is_small(writer, target_root(expr))};
    if (index_is_safe(writer, expr, false))
        return atom(format(writer, "%s.%s[%s]", list, expr->depth ? "row" : "at", place));
    return (Code){format(writer, "*%s(%s, %s)", expr->depth ? "row_at" : "item_at", list, place),
                  UNARY, false};
}

static Code of_slice(Writer *writer, const Expr *expr) {
    Expr *const *at = expr->operands.at;
    const char *list = c_text(writer, at[0]), *ends[2];
    for (int i = 0; i < 2; i++) {
        const Expr *end = at[i + 1];
        ends[i] = !end ? "OPEN_END"
                  : end->kind == EXPR_NUMBER || numbers(writer, end).low >= 0
                      ? c_text(writer, end)
                      : format(writer, "not_negative(%s)", c_text(writer, end));
    }
    if (!at[3])
        return atom(format(writer, "slice(%s, %s, %s)", list, at[1] ? ends[0] : "0", ends[1]));
    return c_allocating(writer, format(writer, "stepped(%s, %s, %s, %s)", list, ends[0], ends[1],
                                       c_text(writer, at[3])));
}

static Code of_builtin(Writer *writer, const Expr *call) {
    const Expr *list = call->operands.at[0];
    if (call->builtin == BUILTIN_UNPACK || call->builtin == BUILTIN_TEXT)
        return c_expr(writer, list);
    if (call->builtin == BUILTIN_LEN)
        return atom(format(writer, "%s.len", bound(writer, c_expr(writer, list), ATOM)));
    if (call->builtin != BUILTIN_SORTED) return c_fold(writer, call);
    return c_allocating(writer, format(writer, "sorted(%s)", c_text(writer, list)));
}

static Code of_call(Writer *writer, const Expr *call) {
    const char *arguments = "";
    for (size_t i = 0; i < call->operands.count; i++)
        arguments = format(writer, "%s%s%s", arguments, i ? ", " : "",
                           c_text(writer, call->operands.at[i]));
    const Note *note = note_of(writer, call->function);
    writer->allocates |= call->depth > 0;
    return atom(
        format(writer, "%s(%s)", note->is_native ? call->function->name : note->name, arguments));
}

static Code of_two_lists(Writer *writer, const char *function, const Expr *expr) {
    const char *first = c_text(writer, expr->operands.at[0]);
    return c_allocating(writer, format(writer, "%s(%s, %s)", function, first,
                                       c_text(writer, expr->operands.at[1])));
}

Code c_expr(Writer *writer, const Expr *expr) {
    expr = plain(expr);
    Expr *const *at = expr->operands.at;
    if (!context_tick(writer->context, 300)) return atom("0");
    switch (expr->kind) {
    case EXPR_NUMBER: return of_number(writer, expr);
    case EXPR_VARIABLE: return atom(note_of(writer, expr->variable)->name);
    case EXPR_NEGATE: return atom(format(writer, "subtract(0, %s)", c_text(writer, at[0])));
    case EXPR_INVERT:
        return (Code){format(writer, "~(long long)%s", bound(writer, c_expr(writer, at[0]), UNARY)),
                      UNARY, false};
    case EXPR_NOT: return of_negation(writer, at[0]);
    case EXPR_ARITHMETIC_KINDS: return of_arithmetic(writer, expr);
    case EXPR_COMPARISON_KINDS: return of_comparison(writer, expr->kind, at[0], at[1]);
    case EXPR_AND:
    case EXPR_OR: return of_logic(writer, expr);
    case EXPR_CONDITIONAL: return of_conditional(writer, expr);
    case EXPR_IN: return c_membership(writer, at[0], plain(at[1]));
    case EXPR_LIST: return of_written_list(writer, expr);
    case EXPR_RANGE:
    case EXPR_COMPREHENSION: return c_gathered(writer, expr);
    case EXPR_INDEX: return of_element(writer, expr);
    case EXPR_SLICE: return of_slice(writer, expr);
    case EXPR_CONCAT: return of_two_lists(writer, "join", expr);
    case EXPR_REPEAT: return of_two_lists(writer, "repeat", expr);
    case EXPR_BUILTIN: return of_builtin(writer, expr);
    case EXPR_CALL: return of_call(writer, expr);
    case EXPR_TURN:
    case EXPR_FORMAT:
    case EXPR_QUERY: break; /* no script has them */
    }
    return atom("0");
}
