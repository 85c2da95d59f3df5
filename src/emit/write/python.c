/* A script in Python, which it much resembles. Integers are unbounded there, so nothing overflows;
 * a negative index would wrap around, and a comparison would print as True. */
#include <inttypes.h>

#include "emit/write/writer.h"

static Code of_expr(Writer *writer, const Expr *expr);

/* Never a bool. */
static Code value_of(Writer *writer, const Expr *expr) {
    Code code = of_expr(writer, expr);
    if (!code.is_narrow) return code;
    ExprKind kind = plain(expr)->kind;
    if (kind != EXPR_AND && kind != EXPR_OR) return atom(format(writer, "int(%s)", code.text));
    return (Code){format(writer, "1 if %s else 0", code.text), CHOICE, false};
}

/* A bool will do, but `and` and `or` would give an operand. */
static Code number_for(Writer *writer, const Expr *expr) {
    ExprKind kind = plain(expr)->kind;
    return kind == EXPR_AND || kind == EXPR_OR ? value_of(writer, expr) : of_expr(writer, expr);
}

static const char *kept(Writer *writer, const Expr *expr, const Variable *keeper) {
    Code code = value_of(writer, expr);
    if (!expr->depth || !needs_copy(writer, expr, keeper)) return code.text;
    return format(writer, expr->depth > 1 ? "copy(%s)" : "list(%s)", code.text);
}

static const char *listed(Writer *writer, Exprs exprs) {
    const char *items = "";
    for (size_t i = 0; i < exprs.count; i++)
        items = format(writer, "%s%s%s", items,
                       !i       ? ""
                       : i % 16 ? ", "
                                : ",\n",
                       value_of(writer, exprs.at[i]).text);
    return items;
}

/* For a loop or `in`, which need no list. */
static const char *iterable(Writer *writer, const Expr *list) {
    list = plain(list);
    if (falling_range(list))
        return format(writer, "%s[::-1]", iterable(writer, falling_range(list)));
    if (list->kind != EXPR_RANGE) return bound(writer, of_expr(writer, list), SUM);
    const Expr *low = list->operands.at[0], *high = list->operands.at[1];
    const char *end = high->kind == EXPR_NUMBER && high->number < INT64_MAX
                          ? format(writer, "%" PRId64, high->number + 1)
                      : high->kind == EXPR_SUBTRACT && expr_is_number(high->operands.at[1], 1)
                          ? number_for(writer, high->operands.at[0]).text
                          : binary(writer, EXPR_ADD, number_for(writer, high), atom("1")).text;
    if (expr_is_number(low, 0)) return format(writer, "range(%s)", end);
    return format(writer, "range(%s, %s)", number_for(writer, low).text, end);
}

static const char *generator(Writer *writer, const Expr *list,
                             Code (*element)(Writer *, const Expr *)) {
    list = plain(list);
    if (list->kind != EXPR_COMPREHENSION) return iterable(writer, list);
    Scope scope = scope_begin(writer);
    const char *loops = "";
    for (const Loop *loop = list->loops.at; loop < list->loops.at + list->loops.count; loop++) {
        const char *source = iterable(writer, loop->source);
        loops = format(writer, "%s for %s in %s", loops, declare_variable(writer, loop->variable),
                       source);
        if (loop->filter)
            loops = format(writer, "%s if %s", loops,
                           bound(writer, of_expr(writer, loop->filter), EITHER));
    }
    const char *text = format(writer, "%s%s", element(writer, list->operands.at[0]).text, loops);
    scope_end(writer, scope);
    return text;
}

static const char *place_of(Writer *writer, const Expr *place, bool is_safe) {
    if (!place) return "";
    const char *text = number_for(writer, place).text;
    return is_safe || place->kind == EXPR_NUMBER || number_of(&writer->extents, place).low >= 0
               ? text
               : format(writer, "not_negative(%s)", text);
}

static Code of_part(Writer *writer, const Expr *expr) {
    Expr *const *at = expr->operands.at;
    const char *list = bound(writer, of_expr(writer, at[0]), ATOM);
    if (expr->kind == EXPR_INDEX)
        return atom(format(writer, "%s[%s]", list,
                           place_of(writer, at[1], index_is_safe(writer, expr, true))));
    return atom(format(writer, "%s[%s:%s%s%s]", list, place_of(writer, at[1], false),
                       place_of(writer, at[2], false), at[3] ? ":" : "",
                       place_of(writer, at[3], true)));
}

static Code of_arithmetic(Writer *writer, const Expr *expr) {
    ExprKind kind = expr->kind;
    const Expr *a = expr->operands.at[0], *b = expr->operands.at[1];
    if (kind == EXPR_MIN || kind == EXPR_MAX)
        return atom(format(writer, "%s(%s)", kind == EXPR_MIN ? "min" : "max",
                           listed(writer, expr->operands)));
    Code right = kind == EXPR_POWER ? atom(format(writer, "(%s)", place_of(writer, b, false)))
                                    : number_for(writer, b);
    if (kind == EXPR_POWER && b->kind == EXPR_NUMBER)
        right = atom(
            format(writer, b->number < 0 ? "not_negative(%" PRId64 ")" : "%" PRId64, b->number));
    if (kind == EXPR_SUBTRACT && expr_is_number(a, 0))
        return (Code){format(writer, "-%s", bound(writer, right, ATOM)), UNARY, false};
    return binary(writer, kind, number_for(writer, a), right);
}

static Code of_membership(Writer *writer, const Expr *expr, const char *words) {
    const char *wanted = bound(writer, value_of(writer, expr->operands.at[0]), SUM);
    const Expr *list = expr->operands.at[1];
    const char *items = generator(writer, list, value_of);
    return (Code){format(writer, list->kind == EXPR_COMPREHENSION ? "%s %s (%s)" : "%s %s %s",
                         wanted, words, items),
                  COMPARISON, true};
}

static Code of_negation(Writer *writer, const Expr *inner) {
    Expr *const *at = inner->operands.at;
    if (inner->kind == EXPR_IN) return of_membership(writer, inner, "not in");
    if (is_comparison(inner->kind))
        return binary(writer, opposite_of(inner->kind), number_for(writer, at[0]),
                      number_for(writer, at[1]));
    return (Code){format(writer, "not %s", bound(writer, of_expr(writer, inner), NEGATION)),
                  NEGATION, true};
}

static Code chosen(Writer *writer, const Expr *expr, Code (*branch)(Writer *, const Expr *)) {
    const Expr *condition = expr->operands.at[0];
    bool is_negated = condition->kind == EXPR_NOT;
    const char *yes = bound(writer, branch(writer, expr->operands.at[1 + is_negated]), EITHER);
    Code test = of_expr(writer, is_negated ? condition->operands.at[0] : condition);
    return (Code){format(writer, "%s if %s else %s", yes, bound(writer, test, EITHER),
                         branch(writer, expr->operands.at[2 - is_negated]).text),
                  CHOICE, false};
}

static Code of_builtin(Writer *writer, const Expr *call) {
    const Expr *list = call->operands.at[0];
    Builtin builtin = call->builtin;
    if (builtin == BUILTIN_UNPACK || builtin == BUILTIN_TEXT) return of_expr(writer, list);
    bool is_test = builtin == BUILTIN_ANY || builtin == BUILTIN_ALL;
    const char *items = builtin == BUILTIN_LEN && list->kind != EXPR_RANGE
                            ? of_expr(writer, list).text
                            : generator(writer, list,
                                        is_test                  ? of_expr
                                        : builtin == BUILTIN_SUM ? number_for
                                                                 : value_of);
    return (Code){format(writer, "%s(%s)", builtin_rows[builtin].name, items), ATOM, is_test};
}

static Code of_expr(Writer *writer, const Expr *expr) {
    expr = plain(expr);
    Expr *const *at = expr->operands.at;
    if (!context_tick(writer->context, 300)) return atom("0");
    const Note *callee = expr->kind == EXPR_CALL ? note_of(writer, expr->function) : NULL;
    switch (expr->kind) {
    case EXPR_NUMBER:
        if (expr->is_text) return atom(format(writer, "ord(\"%c\")", (int)expr->number));
        return (Code){format(writer, "%" PRId64, expr->number), expr->number < 0 ? UNARY : ATOM,
                      false};
    case EXPR_VARIABLE: return atom(note_of(writer, expr->variable)->name);
    case EXPR_NEGATE:
    case EXPR_INVERT:
        return (Code){format(writer, "%c%s", expr->kind == EXPR_NEGATE ? '-' : '~',
                             bound(writer, value_of(writer, at[0]), ATOM)),
                      UNARY, false};
    case EXPR_NOT: return of_negation(writer, at[0]);
    case EXPR_CONCAT:
    case EXPR_REPEAT:
    case EXPR_ARITHMETIC_KINDS: return of_arithmetic(writer, expr);
    case EXPR_COMPARISON_KINDS:
        return binary(writer, expr->kind, number_for(writer, at[0]), number_for(writer, at[1]));
    case EXPR_AND:
    case EXPR_OR: return binary(writer, expr->kind, of_expr(writer, at[0]), of_expr(writer, at[1]));
    case EXPR_CONDITIONAL: return chosen(writer, expr, value_of);
    case EXPR_IN: return of_membership(writer, expr, "in");
    case EXPR_LIST:
        if (expr->is_text && expr->operands.count)
            return atom(format(writer, "list(b%s)", quoted(writer, expr)));
        return atom(format(writer, "[%s]", listed(writer, expr->operands)));
    case EXPR_RANGE: return atom(format(writer, "list(%s)", iterable(writer, expr)));
    case EXPR_COMPREHENSION: return atom(format(writer, "[%s]", generator(writer, expr, value_of)));
    case EXPR_INDEX:
    case EXPR_SLICE: return of_part(writer, expr);
    case EXPR_BUILTIN: return of_builtin(writer, expr);
    case EXPR_CALL:
        return atom(format(writer, "%s(%s)",
                           callee->is_native ? expr->function->name : callee->name,
                           listed(writer, expr->operands)));
    case EXPR_TURN:
    case EXPR_FORMAT:
    case EXPR_QUERY: break; /* no script has them */
    }
    return atom("0");
}

/* ---- Statements ---- */

static void write_block(Writer *writer, Block block);

static const char *target_of(Writer *writer, const Expr *target) {
    const Variable *root = target_root(target);
    if (!note_of(writer, root)->is_used) return "_";
    return note_of(writer, root)->name ? of_expr(writer, target).text
                                       : declare_variable(writer, root);
}

static void write_assignment(Writer *writer, const Stmt *stmt) {
    const char *values = "", *targets = "";
    if (stmt->targets.count == 1 && update_operator(stmt) &&
        note_of(writer, stmt->targets.at[0]->variable)->is_used) {
        line(writer, "%s %s= %s", target_of(writer, stmt->targets.at[0]), update_operator(stmt),
             value_of(writer, stmt->values.at[0]->operands.at[1]).text);
        return;
    }
    for (size_t i = 0; i < stmt->targets.count; i++)
        values = format(writer, "%s%s%s", values, i ? ", " : "",
                        kept(writer, stmt->values.at[i], target_root(stmt->targets.at[i])));
    for (size_t i = 0; i < stmt->targets.count; i++)
        targets = format(writer, "%s%s%s", targets, i ? ", " : "",
                         target_of(writer, stmt->targets.at[i]));
    line(writer, "%s%s", strcmp(targets, "_") == 0 ? "" : format(writer, "%s = ", targets), values);
}

static void write_append(Writer *writer, const Expr *list, const Expr *more) {
    bool is_one = more->kind == EXPR_LIST && more->operands.count == 1;
    const char *value = !is_one && list->depth == 1
                            ? of_expr(writer, more).text
                            : kept(writer, is_one ? more->operands.at[0] : more, target_root(list));
    line(writer, "%s.%s(%s)", of_expr(writer, list).text, is_one ? "append" : "extend", value);
}

static void write_body(Writer *writer, Block block) {
    writer->indent++;
    if (!block_is_live(writer, block)) line(writer, "pass");
    write_block(writer, block);
    writer->indent--;
}

static void write_if(Writer *writer, const Stmt *stmt) {
    const Expr *condition = open_part(writer, stmt->value);
    if (!condition) {
        write_block(writer, stmt->body);
        return;
    }
    line(writer, "if %s:", of_expr(writer, condition).text);
    write_body(writer, stmt->body);
    if (!block_is_live(writer, stmt->otherwise)) return;
    line(writer, "else:");
    write_body(writer, stmt->otherwise);
}

static void write_for(Writer *writer, const Stmt *stmt) {
    Scope scope = scope_begin(writer);
    const Expr *target = stmt->targets.at[0];
    bool is_copied =
        plain(stmt->value)->kind != EXPR_RANGE && !falling_range(stmt->value) &&
        (block_disturbs(stmt->body, stmt->value) || note_of(writer, target->variable)->is_edited);
    const char *source =
        format(writer, is_copied ? "copy(%s)" : "%s", iterable(writer, stmt->value));
    line(writer, "for %s in %s:", target_of(writer, target), source);
    write_body(writer, stmt->body);
    scope_end(writer, scope);
}

static Code string_of(Writer *writer, const Expr *text) {
    return text->kind == EXPR_LIST ? atom(quoted(writer, text)) : chosen(writer, text, string_of);
}

static void write_print(Writer *writer, Exprs values) {
    const char *items = "";
    for (size_t i = 0; i < values.count; i++) {
        const Expr *text = values.at[i]->depth ? values.at[i]->operands.at[0] : NULL;
        items =
            format(writer, "%s%s%s", items, i ? ", " : "",
                   !text             ? value_of(writer, values.at[i]).text
                   : is_quoted(text) ? string_of(writer, text).text
                                     : format(writer, "as_string(%s)", of_expr(writer, text).text));
    }
    line(writer, "print(%s)", items);
}

static void write_stmt(Writer *writer, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_ASSIGN: write_assignment(writer, stmt); break;
    case STMT_APPEND: write_append(writer, stmt->targets.at[0], stmt->value); break;
    case STMT_DELETE: line(writer, "del %s", of_expr(writer, stmt->targets.at[0]).text); break;
    case STMT_IF: write_if(writer, stmt); break;
    case STMT_WHILE:
        line(writer, "while %s:", of_expr(writer, stmt->value).text);
        write_body(writer, stmt->body);
        break;
    case STMT_FOR: write_for(writer, stmt); break;
    case STMT_BREAK: line(writer, "break"); break;
    case STMT_CONTINUE: line(writer, "continue"); break;
    case STMT_RETURN: line(writer, "return %s", value_of(writer, stmt->value).text); break;
    case STMT_PRINT: write_print(writer, stmt->values); break;
    case STMT_REQUIRE:
    case STMT_GAIN:
    case STMT_GIVE:
    case STMT_AGAIN:
    case STMT_PART:
    case STMT_READ: break; /* no script has them */
    }
}

static void write_block(Writer *writer, Block block) {
    Scope scope = scope_begin(writer);
    for (size_t i = 0; i < block.count; i++) {
        if (!stmt_is_live(writer, block.at[i])) continue;
        write_comment(writer, block.at[i]->place);
        write_stmt(writer, block.at[i]);
    }
    scope_end(writer, scope);
}

/* ---- Functions ---- */

static void declare_hoisted(Writer *writer, Variables locals) {
    for (size_t i = 0; i < locals.count; i++)
        if (note_of(writer, locals.at[i])->is_hoisted) declare_variable(writer, locals.at[i]);
}

static void write_function(Writer *writer, const char *name, const Function *function) {
    Block body = function ? function->body : writer->rules->judge;
    Variables globals = writer->rules->params;
    find_hoisted(writer, body, function);
    Scope scope = scope_begin(writer);
    const char *parameters = "", *stored = "";
    size_t count = function ? function->parameter_count : 0;
    for (size_t i = 0; i < count; i++)
        parameters = format(writer, "%s%s%s", parameters, i ? ", " : "",
                            declare_variable(writer, function->locals.at[i]));
    for (size_t i = 0; i < globals.count; i++)
        if (note_of(writer, globals.at[i])->name && block_stores(body, globals.at[i]))
            stored = format(writer, "%s%s%s", stored, *stored ? ", " : "",
                            note_of(writer, globals.at[i])->name);
    if (function) write_comment(writer, function->place);
    line(writer, "def %s(%s):", name, parameters);
    if (*stored) line(writer, "    global %s", stored);
    for (size_t i = 0; i < count; i++) {
        const Note *note = note_of(writer, function->locals.at[i]);
        if (note->is_edited) line(writer, "    %s = copy(%s)", note->name, note->name);
    }
    declare_hoisted(writer, function ? function->locals : writer->rules->locals);
    write_body(writer, body);
    text_add(writer->context, &writer->text, "\n");
    scope_end(writer, scope);
}

static void write_class(Writer *writer, const Entry *entry, const char *method) {
    const char *parameters = "", *arguments = "";
    const char *call = note_of(writer, writer->entry)->name;
    writer->names.count = 0;
    fresh(writer, call);
    for (size_t i = 0; i < entry->count; i++) {
        const char *name = fresh(writer, entry->arguments[i].name);
        parameters = format(writer, "%s, %s", parameters, name);
        arguments = format(writer, entry->arguments[i].is_text ? "%s%sas_codes(%s)%s" : "%s%s%s%s",
                           arguments, i ? ", " : "", name,
                           entry->arguments[i].is_text && !entry->arguments[i].depth ? "[0]" : "");
    }
    call = format(writer, "%s(%s)", call, arguments);
    line(writer, "class Solution:\n    def %s(self%s):", method, parameters);
    line(writer,
         entry->result.is_boolean ? "        return bool(%s)"
         : entry->result.is_text  ? "        return as_string(%s)"
                                  : "        return %s",
         call);
}

static const char *zeros(Writer *writer, const Expr *array) {
    const char *size = of_expr(writer, array->operands.at[1]).text;
    if (array->depth == 1) return format(writer, "[0] * %s", size);
    return format(writer, "[%s for _ in range(%s)]",
                  zeros(writer, array->operands.at[0]->operands.at[0]), size);
}

static bool is_loop(const Stmt *stmt, const void *unused) {
    (void)unused;
    return stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE;
}

void write_python(Writer *writer, const Entry *entry, const char *method) {
    const Rules *rules = writer->rules;
    bool recurses = false;
    for (size_t i = 0; i < rules->params.count; i++) {
        const Variable *global = rules->params.at[i];
        if (!note_of(writer, global)->name) continue;
        write_comment(writer, global->place);
        line(writer, "%s = %s", note_of(writer, global)->name,
             is_array(global) ? zeros(writer, global->value)
                              : value_of(writer, global->value).text);
    }
    for (size_t i = 0; i < writer->functions.count; i++)
        recurses |= note_of(writer, writer->functions.at[i])->is_recursive;
    if (recurses) line(writer, "sys.setrecursionlimit(100000)");
    if (writer->text.count) text_add(writer->context, &writer->text, "\n");
    for (size_t i = 0; i < writer->functions.count; i++)
        write_function(writer, note_of(writer, writer->functions.at[i])->name,
                       writer->functions.at[i]);
    if (entry) {
        write_class(writer, entry, method);
    } else if (block_has(rules->judge, is_loop, NULL)) { /* locals are faster */
        write_function(writer, "main", NULL);
        line(writer, "main()");
    } else {
        find_hoisted(writer, rules->judge, NULL);
        declare_hoisted(writer, rules->locals);
        write_block(writer, rules->judge);
    }
}
