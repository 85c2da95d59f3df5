/* Loops in C, and the expressions that need one. */
#include <inttypes.h>

#include "emit/write/c_writer.h"

enum { MOST_COMPARISONS = 8 };

static bool is_costly(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind == EXPR_CALL || expr->kind == EXPR_BUILTIN ? !expr_is_call(expr, BUILTIN_LEN)
                                                                 : expr->kind == EXPR_COMPREHENSION;
}

static Code give_to(Writer *writer, const Variable *variable, Code element) {
    if (!variable || !note_of(writer, variable)->is_used) return element;
    Note *note = note_of(writer, variable);
    if (variable->depth && note->is_edited) element.text = c_copied(writer, element.text);
    if (note->name)
        line(writer, "%s = %s;", note->name, element.text);
    else
        line(writer, "%s %s = %s;", c_type(variable->depth), declare_variable(writer, variable),
             element.text);
    return element;
}

static Code open_range(Writer *writer, const Expr *range, const Variable *variable,
                       const char *guard, const Block *body) {
    const Expr *low = range->operands.at[0], *high = range->operands.at[1];
    bool is_short_of = high->kind == EXPR_SUBTRACT && expr_is_number(high->operands.at[1], 1);
    if (is_short_of) high = high->operands.at[0];
    const char *first = c_text(writer, low);
    Code end = c_expr(writer, high);
    const char *last = expr_contains(high, is_costly, NULL) || (body && block_disturbs(*body, high))
                           ? c_hold(writer, end, 0, "last")
                           : bound(writer, end, SUM);
    writer->names_before_loop = writer->names.count;
    bool counts =
        variable && !note_of(writer, variable)->name && !(body && block_stores(*body, variable));
    const char *name = counts ? declare_variable(writer, variable) : fresh(writer, "i");
    line(writer, "for (long long %s = %s; %s%s %s %s; %s++) {", name, first, guard, name,
         is_short_of ? "<" : "<=", last, name);
    writer->indent++;
    return give_to(writer, counts ? NULL : variable, atom(name));
}

Code c_open_loop(Writer *writer, const Expr *list, const Variable *variable, const char *guard,
                 const Block *body) {
    list = plain(list);
    if (falling_range(list) && variable && !strstr(variable->name, "_ul")) { /* a method's own */
        Expr *const *ends = falling_range(list)->operands.at;
        const char *first = c_text(writer, ends[1]), *last = c_named(writer, ends[0], "last");
        writer->names_before_loop = writer->names.count;
        const char *name = declare_variable(writer, variable);
        line(writer, "for (long long %s = %s; %s%s >= %s; %s--) {", name, first, guard, name, last,
             name);
        writer->indent++;
        return atom(name);
    }
    if (list->kind == EXPR_RANGE) return open_range(writer, list, variable, guard, body);
    Expr *const *at = list->operands.at;
    int64_t first = 0, step = 1;
    if (list->kind == EXPR_SLICE && !at[2] && at[3] && at[3]->kind == EXPR_NUMBER &&
        at[3]->number > 0 && at[3]->number < INT32_MAX &&
        (!at[1] || (at[1]->kind == EXPR_NUMBER && (uint64_t)at[1]->number < INT32_MAX))) {
        first = at[1] ? at[1]->number : 0, step = at[3]->number;
        list = at[0];
    }
    const char *name =
        body && block_disturbs(*body, list)
            ? c_hold(writer, atom(c_copied(writer, c_text(writer, list))), list->depth, "items")
            : c_named(writer, list, "items");
    writer->names_before_loop = writer->names.count;
    const char *index = fresh(writer, "i");
    line(writer, "for (long long %s = %" PRId64 "; %s%s < %s.len; %s%s) {", index, first, guard,
         index, name, index, step > 1 ? format(writer, " += %" PRId64, step) : "++");
    writer->indent++;
    return give_to(writer, variable,
                   atom(format(writer, "%s.%s[%s]", name, list->depth > 1 ? "row" : "at", index)));
}

typedef struct {
    Scope scope;
    int indent;
    Code element;
} Elements;

/* The lines that follow, until close_elements, run for each element. */
static Elements open_elements(Writer *writer, const Expr *list, const char *guard) {
    Elements elements = {scope_begin(writer), writer->indent, {0}};
    if (list->kind != EXPR_COMPREHENSION) {
        elements.element = c_open_loop(writer, list, NULL, guard, NULL);
        return elements;
    }
    for (const Loop *loop = list->loops.at; loop < list->loops.at + list->loops.count; loop++) {
        const Expr *source = loop->source;
        if (source->kind == EXPR_LIST && source->operands.count == 1 &&
            note_of(writer, loop->variable)->is_used)
            give_to(writer, loop->variable, c_expr(writer, source->operands.at[0]));
        else
            c_open_loop(writer, source, loop->variable, guard, NULL);
        if (!loop->filter) continue;
        line(writer, "if (%s) {", c_condition(writer, loop->filter));
        writer->indent++;
    }
    elements.element = c_expr(writer, list->operands.at[0]);
    return elements;
}

static void close_elements(Writer *writer, Elements elements) {
    while (writer->indent > elements.indent) {
        writer->indent--;
        close_brace(writer);
    }
    /* Its names stay taken, as some were declared outside the braces. */
    elements.scope.names = writer->names.count;
    scope_end(writer, elements.scope);
}

Code c_fold(Writer *writer, const Expr *call) {
    static const struct {
        const char *name, *start;
    } folds[] = {[BUILTIN_SUM] = {"sum", "0"},
                 [BUILTIN_XOR] = {"bits", "0"},
                 [BUILTIN_MIN] = {"low", "9223372036854775807"},
                 [BUILTIN_MAX] = {"high", "-9223372036854775807 - 1"},
                 [BUILTIN_ANY] = {"any", "0"},
                 [BUILTIN_ALL] = {"all", "1"}};
    Builtin builtin = call->builtin;
    const char *name = c_hold(writer, atom(folds[builtin].start), 0, folds[builtin].name);
    bool is_test = builtin == BUILTIN_ANY || builtin == BUILTIN_ALL;
    Elements elements = open_elements(
        writer, plain(call->operands.at[0]),
        is_test ? format(writer, "%s%s && ", builtin == BUILTIN_ANY ? "!" : "", name) : "");
    Code element = elements.element;
    if (is_test)
        line(writer, "%s = %s;", name, c_bit(writer, element).text);
    else if (builtin == BUILTIN_MIN || builtin == BUILTIN_MAX ||
             (builtin == BUILTIN_SUM && extent_of(&writer->extents, call).may_overflow))
        line(writer, "%s = %s(%s, %s);", name,
             builtin == BUILTIN_SUM   ? "add"
             : builtin == BUILTIN_MIN ? "least"
                                      : "most",
             name, element.text);
    else
        line(writer, "%s %c= %s;", name, builtin == BUILTIN_SUM ? '+' : '^', element.text);
    close_elements(writer, elements);
    return atom(name);
}

Code c_membership(Writer *writer, const Expr *wanted, const Expr *list) {
    Code value = atom(c_named(writer, wanted, "wanted"));
    Expr *const *at = list->operands.at;
    if (list->kind == EXPR_RANGE) {
        Code above = binary(writer, EXPR_LESS_EQUAL, c_expr(writer, at[0]), value);
        return binary(writer, EXPR_AND, above,
                      binary(writer, EXPR_LESS_EQUAL, value, c_expr(writer, at[1])));
    }
    bool is_short =
        list->kind == EXPR_LIST && list->operands.count && list->operands.count <= MOST_COMPARISONS;
    for (size_t i = 0; is_short && i < list->operands.count; i++)
        is_short = at[i]->kind == EXPR_NUMBER;
    Code found = {0};
    for (size_t i = 0; is_short && i < list->operands.count; i++) {
        Code equal = binary(writer, EXPR_EQUAL, value, c_expr(writer, at[i]));
        found = i ? binary(writer, EXPR_OR, found, equal) : equal;
    }
    if (is_short) return found;
    const char *name = c_hold(writer, atom("0"), 0, "found");
    Elements elements = open_elements(writer, list, format(writer, "!%s && ", name));
    if (wanted->depth)
        line(writer, "%s = compare(%s, %s) == 0;", name, value.text, elements.element.text);
    else
        line(writer, "%s = %s;", name, binary(writer, EXPR_EQUAL, value, elements.element).text);
    close_elements(writer, elements);
    return atom(name);
}

Code c_gathered(Writer *writer, const Expr *list) {
    const char *name = c_hold(writer, c_allocating(writer, "new_list()"), list->depth, "list");
    Elements elements = open_elements(writer, list, "");
    line(writer, list->depth > 1 ? "push_row(&%s, %s);" : "push(&%s, %s);", name,
         elements.element.text);
    close_elements(writer, elements);
    return atom(name);
}
