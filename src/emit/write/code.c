/* Lines and operators that both languages write alike. */
#include "emit/write/writer.h"

static const char *formatted(Writer *writer, const char *pattern, va_list rest) {
    va_list again;
    va_copy(again, rest);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, again) + 1;
    va_end(again);
    char *text = arena_new(writer->context, &writer->arena, size, 1);
    if (text) vsnprintf(text, size, pattern, rest);
    return text ? text : "_";
}

const char *format(Writer *writer, const char *pattern, ...) {
    va_list rest;
    va_start(rest, pattern);
    const char *text = formatted(writer, pattern, rest);
    va_end(rest);
    return text;
}

void line(Writer *writer, const char *pattern, ...) {
    va_list rest;
    va_start(rest, pattern);
    text_add(writer->context, &writer->text, "%*s%s\n", 4 * writer->indent, "",
             formatted(writer, pattern, rest));
    va_end(rest);
}

static char *line_before(const Text *text, const char *line_start) {
    char *end =
        line_start > text->at ? memrchr(text->at, '\n', (size_t)(line_start - 1 - text->at)) : NULL;
    return end ? end + 1 : text->at;
}

void close_brace(Writer *writer) {
    enum { WIDTH = 100 };
    Text *text = &writer->text;
    if (!context_ok(writer->context)) return;
    char *body = line_before(text, text->at + text->count), *head = line_before(text, body);
    size_t margin = 4 * (size_t)writer->indent, length = strlen(body);
    if (head == body || strspn(head, " ") != margin || head[margin] == '}' ||
        strncmp(body - 3, " {\n", 3) != 0 || (size_t)(body - head) + length > WIDTH + margin + 7 ||
        strncmp(body + margin + 4, "long ", 5) == 0 ||
        strncmp(body + margin + 4, "List ", 5) == 0 || strncmp(body + margin + 4, "if ", 3) == 0 ||
        strncmp(body + margin + 4, "for ", 4) == 0) {
        line(writer, "}");
        return;
    }
    memmove(body - 2, body + margin + 4, length - margin - 3);
    text->count -= margin + 6;
}

Text begin_aside(Writer *writer) {
    Text outer = writer->text;
    writer->text = (Text){0};
    return outer;
}

const char *end_aside(Writer *writer, Text outer) {
    const char *lines = format(writer, "%s", text_string(&writer->text));
    memory_free(writer->context, writer->text.at);
    writer->text = outer;
    return lines;
}

Code atom(const char *text) {
    return (Code){text, ATOM, false};
}

const char *bound(Writer *writer, Code code, Binding loosest) {
    return code.binding > loosest ? format(writer, "(%s)", code.text) : code.text;
}

typedef struct {
    const char *c, *python;
    Binding own, left, right; /* more brackets than needed, where readers and compilers want them */
    ExprKind opposite;
} Operator;

static const Operator OPERATORS[EXPR_QUERY + 1] = {
    [EXPR_ADD] = {"+", "+", SUM, SUM, PRODUCT, EXPR_NOT},
    [EXPR_CONCAT] = {NULL, "+", SUM, SUM, PRODUCT, EXPR_NOT},
    [EXPR_SUBTRACT] = {"-", "-", SUM, SUM, PRODUCT, EXPR_NOT},
    [EXPR_MULTIPLY] = {"*", "*", PRODUCT, PRODUCT, UNARY, EXPR_NOT},
    [EXPR_REPEAT] = {NULL, "*", PRODUCT, PRODUCT, UNARY, EXPR_NOT},
    [EXPR_DIVIDE] = {"/", "//", PRODUCT, PRODUCT, UNARY, EXPR_NOT},
    [EXPR_MODULO] = {"%", "%", PRODUCT, PRODUCT, UNARY, EXPR_NOT},
    [EXPR_POWER] = {NULL, "**", PRODUCT, ATOM, ATOM, EXPR_NOT},
    [EXPR_SHIFT_LEFT] = {"<<", "<<", BITS, UNARY, UNARY, EXPR_NOT},
    [EXPR_SHIFT_RIGHT] = {">>", ">>", BITS, UNARY, UNARY, EXPR_NOT},
    [EXPR_BIT_AND] = {"&", "&", BITS, UNARY, UNARY, EXPR_NOT},
    [EXPR_BIT_OR] = {"|", "|", BITS, UNARY, UNARY, EXPR_NOT},
    [EXPR_BIT_XOR] = {"^", "^", BITS, UNARY, UNARY, EXPR_NOT},
    [EXPR_EQUAL] = {"==", "==", COMPARISON, SUM, SUM, EXPR_NOT_EQUAL},
    [EXPR_NOT_EQUAL] = {"!=", "!=", COMPARISON, SUM, SUM, EXPR_EQUAL},
    [EXPR_LESS] = {"<", "<", COMPARISON, SUM, SUM, EXPR_GREATER_EQUAL},
    [EXPR_LESS_EQUAL] = {"<=", "<=", COMPARISON, SUM, SUM, EXPR_GREATER},
    [EXPR_GREATER] = {">", ">", COMPARISON, SUM, SUM, EXPR_LESS_EQUAL},
    [EXPR_GREATER_EQUAL] = {">=", ">=", COMPARISON, SUM, SUM, EXPR_LESS},
    [EXPR_AND] = {"&&", "and", BOTH, BOTH, BOTH, EXPR_NOT},
    [EXPR_OR] = {"||", "or", EITHER, NEGATION, NEGATION, EXPR_NOT},
};

Code binary(Writer *writer, ExprKind kind, Code left, Code right) {
    const Operator *own = &OPERATORS[kind];
    bool is_c = writer->language == LANGUAGE_C;
    if (kind == EXPR_OR && left.binding == EITHER) left.binding = ATOM;
    return (Code){format(writer, "%s %s %s", bound(writer, left, own->left),
                         is_c ? own->c : own->python, bound(writer, right, own->right)),
                  own->own,
                  own->own >= COMPARISON ||
                      (left.is_narrow && right.is_narrow && (is_c || own->own == BITS))};
}

bool is_comparison(ExprKind kind) {
    return OPERATORS[kind].own == COMPARISON;
}

ExprKind opposite_of(ExprKind kind) {
    return is_comparison(kind) ? OPERATORS[kind].opposite : EXPR_NOT;
}

const char *update_operator(const Stmt *assignment) {
    const Expr *target = assignment->targets.at[0], *value = assignment->values.at[0];
    ExprKind kind = value->kind;
    if (kind != EXPR_ADD && kind != EXPR_SUBTRACT && kind != EXPR_BIT_XOR) return NULL;
    return target->kind == EXPR_VARIABLE &&
                   expr_is_variable(value->operands.at[0], target->variable)
               ? OPERATORS[kind].c
               : NULL;
}

bool is_quoted(const Expr *expr) {
    if (expr->kind != EXPR_CONDITIONAL) return expr->kind == EXPR_LIST && expr->is_text;
    return is_quoted(expr->operands.at[1]) && is_quoted(expr->operands.at[2]);
}

/* A script quotes only plain characters. In C, two question marks could start a trigraph. */
const char *quoted(Writer *writer, const Expr *literal) {
    Text outer = begin_aside(writer);
    for (size_t i = 0; i < literal->operands.count; i++) {
        int code = (int)literal->operands.at[i]->number;
        bool is_second = i && code == '?' && literal->operands.at[i - 1]->number == '?';
        text_add(writer->context, &writer->text, "%s%c",
                 is_second && writer->language == LANGUAGE_C ? "\\" : "", code);
    }
    return format(writer, "\"%s\"", end_aside(writer, outer));
}

void write_comment(Writer *writer, Place place) {
    const char *at = writer->rules->source, *first = NULL;
    for (int number = 1; number < place.line; number++, at = strchr(at, '\n') + 1)
        first = at[strspn(at, " ")] != '#' ? NULL : first ? first : at;
    if (memchr(at, ':', (size_t)place.column)) return;
    for (const char *next, *start = first; first && first < at; first = next) {
        const char *words = strchr(first, '#') + 2;
        next = strchr(first, '\n') + 1;
        int length = (int)(next - 1 - words);
        if (writer->language == LANGUAGE_PYTHON)
            line(writer, "# %.*s", length, words);
        else
            line(writer, "%s %.*s%s", words == strchr(start, '#') + 2 ? "/*" : " *", length, words,
                 next == at ? " */" : "");
    }
}
