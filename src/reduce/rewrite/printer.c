/* Templates, expressions and statements. */
#include "reduce/rewrite/printer.h"

#include <inttypes.h>

static void put(Printer *printer, const char *bytes, size_t length) {
    Text *text = &printer->text;
    if (text->count && text->at[text->count - 1] == '\n')
        text_add(printer->context, text, "%*s", 4 * printer->indent, "");
    text_add_bytes(printer->context, text, bytes, length);
}

static size_t most_underscores(Variables variables, size_t most) {
    for (size_t i = 0; i < variables.count; i++) {
        size_t own = strspn(variables.at[i]->name, "_");
        if (own > most) most = own;
    }
    return most;
}

/* A leading underscore also lets a local go unread. */
static void put_mark(Printer *printer) {
    const Rules *rules = printer->rules;
    if (!printer->underscores)
        printer->underscores =
            1 +
            most_underscores(rules->params,
                             most_underscores(rules->state, most_underscores(rules->constants, 0)));
    for (size_t i = 0; i < printer->underscores; i++) put(printer, "_", 1);
}

static void put_name(Printer *printer, const Variable *variable) {
    if (printer->hooks.name)
        printer->hooks.name(printer, variable);
    else if (variable->kind == VARIABLE_LOCAL)
        print(printer, "$%d", (int64_t)variable->index);
    else
        print(printer, strcmp(variable->name, "turn") == 0 ? "$%s" : "%s", variable->name);
}

static void put_number(Printer *printer, int64_t number) {
    char digits[24];
    if (number == INT64_MIN)
        print(printer, "(%d - 1)", number + 1);
    else
        put(printer, digits,
            (size_t)snprintf(digits, sizeof digits, number < 0 ? "(%" PRId64 ")" : "%" PRId64,
                             number));
}

static void put_expr(Printer *printer, const Expr *expr) {
    if (expr && context_tick(printer->context, 50) &&
        !(printer->hooks.expr && printer->hooks.expr(printer, expr)))
        print_plain_expr(printer, expr);
}

static void put_block(Printer *printer, Block block) {
    size_t before = printer->text.count;
    printer->indent++;
    for (size_t i = 0; i < block.count; i++)
        if (!(printer->hooks.stmt && printer->hooks.stmt(printer, block.at[i])))
            print_plain_stmt(printer, block.at[i]);
    if (printer->text.count == before) print(printer, "pass\n");
    printer->indent--;
}

void print_from_list(Printer *printer, const char *format, va_list rest) {
    for (const char *at = format; *at; at++) {
        if (*at == '$') {
            put_mark(printer);
        } else if (*at != '%' || *++at == '%') {
            put(printer, at, 1);
        } else if (*at == 'e') {
            put_expr(printer, va_arg(rest, const Expr *));
        } else if (*at == 'v') {
            put_name(printer, va_arg(rest, const Variable *));
        } else if (*at == 'b') {
            put_block(printer, va_arg(rest, Block));
        } else if (*at == 'n') {
            const char *name = va_arg(rest, const char *);
            print(printer, "$%s%d", name, (int64_t)va_arg(rest, size_t));
        } else if (*at == 'd') {
            put_number(printer, va_arg(rest, int64_t));
        } else {
            const char *string = va_arg(rest, const char *);
            put(printer, string, strlen(string));
        }
    }
}

void print(Printer *printer, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    print_from_list(printer, format, rest);
    va_end(rest);
}

static void put_all(Printer *printer, const char *before, Exprs exprs, const char *after) {
    print(printer, before);
    for (size_t i = 0; i < exprs.count; i++) print(printer, i ? ", %e" : "%e", exprs.at[i]);
    print(printer, after);
}

/* The forms that need only their first two operands. Bare literals around `^` would be refused, and
 * a minus sign could make a literal that counts from the end. */
static const char *const FORMS[EXPR_QUERY + 1] = {
    [EXPR_TURN] = "turn",
    [EXPR_NEGATE] = "(0 - %e)",
    [EXPR_INVERT] = "(~%e)",
    [EXPR_NOT] = "(not %e)",
    [EXPR_ADD] = "(%e + %e)",
    [EXPR_SUBTRACT] = "(%e - %e)",
    [EXPR_MULTIPLY] = "(%e * %e)",
    [EXPR_DIVIDE] = "(%e // %e)",
    [EXPR_MODULO] = "(%e %% %e)",
    [EXPR_POWER] = "(%e ** %e)",
    [EXPR_SHIFT_LEFT] = "(%e << %e)",
    [EXPR_SHIFT_RIGHT] = "(%e >> %e)",
    [EXPR_BIT_AND] = "(%e & %e)",
    [EXPR_BIT_OR] = "(%e | %e)",
    [EXPR_BIT_XOR] = "((%e) ^ %e)",
    [EXPR_MIN] = "min(%e, %e)",
    [EXPR_MAX] = "max(%e, %e)",
    [EXPR_EQUAL] = "(%e == %e)",
    [EXPR_NOT_EQUAL] = "(%e != %e)",
    [EXPR_LESS] = "(%e < %e)",
    [EXPR_LESS_EQUAL] = "(%e <= %e)",
    [EXPR_GREATER] = "(%e > %e)",
    [EXPR_GREATER_EQUAL] = "(%e >= %e)",
    [EXPR_AND] = "(%e and %e)",
    [EXPR_OR] = "(%e or %e)",
    [EXPR_IN] = "(%e in %e)",
    [EXPR_RANGE] = "(%e .. %e)",
    [EXPR_INDEX] = "%e[%e]",
    [EXPR_CONCAT] = "(%e + %e)",
    [EXPR_REPEAT] = "(%e * %e)",
};

static void put_comprehension(Printer *printer, const Expr *expr) {
    print(printer, "[%e", expr->operands.at[0]);
    for (size_t i = 0; i < expr->loops.count; i++) {
        const Loop *loop = &expr->loops.at[i];
        print(printer, " for %v in %e", loop->variable, loop->source);
        if (loop->filter) print(printer, " if %e", loop->filter);
    }
    print(printer, "]");
}

static void put_call(Printer *printer, const Expr *call) {
    size_t seen = 0;
    while (seen < printer->called.count && printer->called.at[seen] != call->function) seen++;
    if (seen == printer->called.count)
        (void)VECTOR_PUSH(printer->context, printer->called, call->function);
    print(printer, "$f%d", (int64_t)call->function->index);
    put_all(printer, "(", call->operands, ")");
}

static void put_builtin(Printer *printer, const Expr *call) {
    if (call->builtin == BUILTIN_UNPACK) {
        print(printer, "$unpack(%e, %d)", call->operands.at[0], call->number);
        return;
    }
    print(printer, "%s", builtin_rows[call->builtin].name);
    put_all(printer, "(", call->operands, ")");
}

void print_plain_expr(Printer *printer, const Expr *expr) {
    Expr *const *at = expr->operands.at;
    switch (expr->kind) {
    case EXPR_NUMBER: put_number(printer, expr->number); break;
    case EXPR_VARIABLE: put_name(printer, expr->variable); break;
    case EXPR_LIST: put_all(printer, "[", expr->operands, "]"); break;
    case EXPR_CONDITIONAL: print(printer, "(%e if %e else %e)", at[1], at[0], at[2]); break;
    case EXPR_SLICE: print(printer, "%e[%e:%e:%e]", at[0], at[1], at[2], at[3]); break;
    case EXPR_COMPREHENSION: put_comprehension(printer, expr); break;
    case EXPR_BUILTIN: put_builtin(printer, expr); break;
    case EXPR_CALL: put_call(printer, expr); break;
    case EXPR_FORMAT: /* alone in depending on what is text */
    case EXPR_QUERY: printer->is_declined = true; break;
    case EXPR_INTEGER_KINDS:
    case EXPR_RANGE:
    case EXPR_INDEX:
    case EXPR_CONCAT:
    case EXPR_REPEAT:
        print(printer, FORMS[expr->kind], expr->operands.count ? at[0] : NULL,
              expr->operands.count > 1 ? at[1] : NULL);
        break;
    }
}

void print_plain_stmt(Printer *printer, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_ASSIGN:
        put_all(printer, "", stmt->targets, " = ");
        put_all(printer, "", stmt->values, "\n");
        break;
    case STMT_APPEND: print(printer, "%e += %e\n", stmt->targets.at[0], stmt->value); break;
    case STMT_DELETE: print(printer, "del %e\n", stmt->targets.at[0]); break;
    case STMT_IF:
        print(printer, "if %e:\n%b", stmt->value, stmt->body);
        if (stmt->otherwise.count) print(printer, "else:\n%b", stmt->otherwise);
        break;
    case STMT_FOR:
        print(printer, "for %e in %e:\n%b", stmt->targets.at[0], stmt->value, stmt->body);
        break;
    case STMT_WHILE: print(printer, "while %e:\n%b", stmt->value, stmt->body); break;
    case STMT_BREAK: print(printer, "break\n"); break;
    case STMT_CONTINUE: print(printer, "continue\n"); break;
    case STMT_RETURN: print(printer, "return %e\n", stmt->value); break;
    case STMT_REQUIRE: print(printer, "require %e\n", stmt->value); break;
    case STMT_GAIN: print(printer, "gain %e\n", stmt->value); break;
    case STMT_GIVE: print(printer, "give %e\n", stmt->value); break;
    case STMT_AGAIN: print(printer, "again\n"); break;
    case STMT_PART: put_all(printer, "part(", stmt->values, ")\n"); break;
    case STMT_READ:
    case STMT_PRINT: printer->is_declined = true; break;
    }
}
