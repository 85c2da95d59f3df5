/* Statements and functions in C, and the C++ class around them. */
#include "emit/write/c_writer.h"

static void write_statements(Writer *writer, Block block);

static void write_block(Writer *writer, Block block) {
    Scope scope = scope_begin(writer);
    write_statements(writer, block);
    scope_end(writer, scope);
}

static const char *address_of(Writer *writer, const Expr *list) {
    const char *text = c_expr(writer, list).text;
    return *text == '*' ? text + 1 : format(writer, "&%s", text);
}

static bool is_global(const Expr *target) {
    return target_root(target)->kind == VARIABLE_PARAM;
}

/* A global makes a copy of its own. */
static const char *value_for(Writer *writer, const Expr *target, const Expr *value) {
    return is_global(target) ? c_expr(writer, value).text
                             : c_kept(writer, value, target_root(target));
}

static void store(Writer *writer, const Expr *target, const char *value) {
    const Variable *root = target_root(target);
    const Note *note = note_of(writer, root);
    if (!note->is_used)
        line(writer, "%s%s;", value[strlen(value) - 1] == ')' ? "" : "(void)", value);
    else if (!note->name)
        line(writer, "%s %s = %s;", c_type(root->depth), declare_variable(writer, root), value);
    else if (target->depth && is_global(target))
        line(writer, "%s(%s, %s);", target->depth > 1 ? "store_rows" : "store",
             address_of(writer, target), value);
    else if (c_is_small(writer, root))
        line(writer, "%s = (signed char)%s;", c_expr(writer, target).text, value);
    else
        line(writer, "%s = %s;", c_expr(writer, target).text, value);
}

static bool is_call(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind == EXPR_CALL;
}

static void write_append(Writer *writer, const Expr *list, const Expr *more);

static void write_assignment(Writer *writer, const Stmt *stmt) {
    size_t count = stmt->targets.count;
    const Expr *target = stmt->targets.at[0], *value = stmt->values.at[0];
    const Expr *whole = plain(value);
    if (count == 1 && target->depth == 1 && target->kind == EXPR_VARIABLE && is_global(target) &&
        note_of(writer, target->variable)->is_used) {
        bool is_longer =
            whole->kind == EXPR_CONCAT && expr_is_variable(whole->operands.at[0], target->variable);
        bool is_empty = whole->kind == EXPR_LIST && !whole->operands.count;
        if (is_longer) write_append(writer, target, whole->operands.at[1]);
        if (is_empty) line(writer, "%s.len = 0;", c_expr(writer, target).text);
        if (is_longer || is_empty) return;
    }
    if (count == 1 && update_operator(stmt) && note_of(writer, target->variable)->is_used &&
        !extent_of(&writer->extents, value).may_overflow) {
        const char *amount = c_expr(writer, value->operands.at[1]).text;
        line(writer, "%s %s= %s;", c_expr(writer, target).text, update_operator(stmt), amount);
        return;
    }
    const char **values = arena_new(writer->context, &writer->arena, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        value = stmt->values.at[i];
        values[i] = count == 1 ? value_for(writer, target, value)
                               : c_kept(writer, value, target_root(stmt->targets.at[i]));
        /* A call may move a global list. */
        if (count == 1 && (target->kind == EXPR_VARIABLE || !is_global(target) ||
                           is_array(target_root(target)) || !expr_contains(value, is_call, NULL)))
            break;
        const char *name = fresh(writer, "value");
        line(writer, "%s %s = %s;", c_type(value->depth), name, values[i]);
        values[i] = name;
    }
    for (size_t i = 0; values && i < count; i++) store(writer, stmt->targets.at[i], values[i]);
}

static void write_append(Writer *writer, const Expr *list, const Expr *more) {
    writer->allocates |= !is_global(list);
    bool is_one = more->kind == EXPR_LIST && more->operands.count == 1;
    const char *value =
        is_one ? value_for(writer, list, more->operands.at[0]) : c_expr(writer, more).text;
    line(writer, "%s(%s, %s);",
         !is_one            ? "extend"
         : list->depth == 1 ? "push"
         : is_global(list)  ? "push_copy"
                            : "push_row",
         address_of(writer, list), value);
}

static void write_delete(Writer *writer, const Expr *element) {
    const Expr *index = element->operands.at[1];
    const char *place = c_expr(writer, index).text;
    if (index->kind != EXPR_NUMBER && number_of(&writer->extents, index).low < 0)
        place = format(writer, "not_negative(%s)", place);
    line(writer, "remove_at(%s, %s);", address_of(writer, element->operands.at[0]), place);
}

static const char *body_of(Writer *writer, Block block) {
    Text outer = begin_aside(writer);
    writer->indent++;
    write_block(writer, block);
    writer->indent--;
    return end_aside(writer, outer);
}

static void write_if(Writer *writer, const Stmt *stmt) {
    const Expr *condition = open_part(writer, stmt->value);
    if (!condition) {
        write_statements(writer, stmt->body);
        return;
    }
    const char *head = format(writer, "if (%s)", c_condition(writer, condition));
    const char *body = body_of(writer, stmt->body);
    line(writer, "%s {", head);
    text_add(writer->context, &writer->text, "%s", body);
    if (block_is_live(writer, stmt->otherwise)) {
        line(writer, "} else {");
        text_add(writer->context, &writer->text, "%s", body_of(writer, stmt->otherwise));
    }
    close_brace(writer);
}

static bool returns_list(const Stmt *stmt, const void *unused) {
    (void)unused;
    return stmt->kind == STMT_RETURN && stmt->value->depth;
}

/* Writes the lines, and frees their temporary lists at the end if none of them can outlast it. */
static void write_with_scratch(Writer *writer, Block block, size_t outer_variables) {
    bool outer_allocates = writer->allocates, may_free = !block_has(block, returns_list, NULL);
    for (size_t i = 0; i < outer_variables; i++)
        may_free &= !writer->in_scope.at[i]->depth || !block_stores(block, writer->in_scope.at[i]);
    writer->allocates = false;
    writer->indent--;
    const char *body = body_of(writer, block);
    writer->indent++;
    if (writer->allocates && may_free)
        line(writer, "MARK void **mark%d_ = newest_block;", writer->indent);
    text_add(writer->context, &writer->text, "%s", body);
    writer->allocates = outer_allocates || (writer->allocates && !may_free);
}

static void write_loop(Writer *writer, const Stmt *stmt) {
    Scope scope = scope_begin(writer);
    int indent = writer->indent;
    if (stmt->kind == STMT_FOR) {
        c_open_loop(writer, stmt->value, stmt->targets.at[0]->variable, "", &stmt->body);
        scope.names = writer->names_before_loop;
    } else {
        Text outer = begin_aside(writer);
        writer->indent++;
        const char *condition = c_condition(writer, stmt->value), *lines = end_aside(writer, outer);
        writer->indent--;
        line(writer, "while (%s) {", *lines ? "1" : condition);
        writer->indent++;
        text_add(writer->context, &writer->text, "%s", lines);
        if (*lines) line(writer, "if (!(%s)) break;", condition);
    }
    write_with_scratch(writer, stmt->body, scope.variables);
    writer->indent = indent;
    close_brace(writer);
    scope_end(writer, scope);
}

static Code string_of(Writer *writer, const Expr *expr) {
    if (expr->kind == EXPR_LIST) return atom(quoted(writer, expr));
    const Expr *condition = expr->operands.at[0];
    bool is_negated = condition->kind == EXPR_NOT;
    Code test = c_truth(writer, is_negated ? condition->operands.at[0] : condition);
    const char *yes = bound(writer, string_of(writer, expr->operands.at[1 + is_negated]), EITHER);
    return (Code){format(writer, "%s ? %s : %s",
                         bound(writer, test, test.binding >= COMPARISON ? EITHER : UNARY), yes,
                         string_of(writer, expr->operands.at[2 - is_negated]).text),
                  CHOICE, false};
}

static bool is_lazy_choice(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind == EXPR_COMPREHENSION || expr->kind == EXPR_BUILTIN || expr->kind == EXPR_IN;
}

/* Only the first condition is certain to be evaluated, so only it may need statements. */
static bool is_string(const Expr *text) {
    return is_quoted(text) && (text->kind == EXPR_LIST ||
                               (!expr_contains(text->operands.at[1], is_lazy_choice, NULL) &&
                                !expr_contains(text->operands.at[2], is_lazy_choice, NULL)));
}

static void write_print(Writer *writer, Exprs values) {
    for (size_t i = 0; i < values.count; i++) {
        const Expr *value = values.at[i], *text = value->depth ? value->operands.at[0] : NULL;
        const char *end = i + 1 < values.count ? " " : "\\n";
        if (!text) {
            Code code = c_expr(writer, value);
            line(writer, "printf(\"%%lld%s\", %s%s);", end, code.is_narrow ? "(long long)" : "",
                 bound(writer, code, code.is_narrow ? UNARY : CHOICE));
        } else if (!is_string(text)) {
            line(writer, "put_text(%s, '%s');", c_expr(writer, text).text, end);
        } else {
            line(writer, *end == ' ' ? "printf(\"%%s \", %s);" : "puts(%s);",
                 string_of(writer, text).text);
        }
    }
}

static void write_stmt(Writer *writer, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_ASSIGN: write_assignment(writer, stmt); break;
    case STMT_APPEND: write_append(writer, stmt->targets.at[0], stmt->value); break;
    case STMT_DELETE: write_delete(writer, stmt->targets.at[0]); break;
    case STMT_IF: write_if(writer, stmt); break;
    case STMT_FOR:
    case STMT_WHILE: write_loop(writer, stmt); break;
    case STMT_BREAK: line(writer, "break;"); break;
    case STMT_CONTINUE: line(writer, "continue;"); break;
    case STMT_RETURN: line(writer, "return %s;", c_expr(writer, stmt->value).text); break;
    case STMT_PRINT: write_print(writer, stmt->values); break;
    case STMT_REQUIRE:
    case STMT_GAIN:
    case STMT_GIVE:
    case STMT_AGAIN:
    case STMT_PART:
    case STMT_READ: break; /* no script has them */
    }
}

static void write_statements(Writer *writer, Block block) {
    for (size_t i = 0; i < block.count; i++) {
        if (!stmt_is_live(writer, block.at[i])) continue;
        write_comment(writer, block.at[i]->place);
        write_stmt(writer, block.at[i]);
    }
}

/* ---- Functions ---- */

static void declare_hoisted(Writer *writer, Variables locals) {
    for (size_t i = 0; i < locals.count; i++) {
        const Variable *local = locals.at[i];
        if (note_of(writer, local)->is_hoisted && note_of(writer, local)->is_used)
            line(writer, "%s %s = %s;", c_type(local->depth), declare_variable(writer, local),
                 local->depth ? "new_list()" : "0");
    }
}

static bool is_return(const Stmt *stmt, const void *unused) {
    (void)unused;
    return stmt->kind == STMT_RETURN;
}

static bool always_returns(Block block) {
    const Stmt *last = block.count ? block.at[block.count - 1] : NULL;
    return last &&
           (last->kind == STMT_RETURN || (last->kind == STMT_IF && always_returns(last->body) &&
                                          always_returns(last->otherwise)));
}

static const char *head_of(Writer *writer, const Function *function) {
    const char *parameters = function->parameter_count ? "" : "void";
    for (size_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = function->locals.at[i];
        parameters = format(writer, "%s%s%s %s", parameters, i ? ", " : "",
                            c_type(parameter->depth), declare_variable(writer, parameter));
    }
    bool is_void = !block_has(function->body, is_return, NULL) && !strstr(function->name, "_u");
    return format(writer, "static %s %s(%s)", is_void ? "void" : c_type(function->depth),
                  note_of(writer, function)->name, parameters);
}

static void write_function(Writer *writer, const Function *function) {
    find_hoisted(writer, function->body, function);
    Scope scope = scope_begin(writer);
    write_comment(writer, function->place);
    const char *head = head_of(writer, function);
    line(writer, "%s {", head);
    writer->indent++;
    writer->allocates = false;
    Text outer = begin_aside(writer);
    for (size_t i = 0; i < function->parameter_count; i++) {
        const Note *note = note_of(writer, function->locals.at[i]);
        if (!note->is_used) line(writer, "(void)%s;", note->name);
        if (note->is_edited) line(writer, "%s = copy(%s);", note->name, note->name);
        writer->allocates |= note->is_edited;
    }
    declare_hoisted(writer, function->locals);
    write_block(writer, function->body);
    if (!always_returns(function->body) && !strstr(head, "static void "))
        line(writer, function->depth ? "return view(0, fail());" : "return fail();");
    const char *body = end_aside(writer, outer);
    if (writer->allocates && !function->depth)
        line(writer, "MARK void **mark%d_ = newest_block;", writer->indent);
    writer->indent--;
    line(writer, "%s}\n", body);
    scope_end(writer, scope);
}

static bool starts_empty(const Variable *global) {
    return global->depth ? is_array(global) ||
                               (global->value->kind == EXPR_LIST && !global->value->operands.count)
                         : global->value->kind == EXPR_NUMBER;
}

static void write_globals(Writer *writer) {
    Variables globals = writer->rules->params;
    size_t length = writer->text.count;
    for (size_t i = 0; i < globals.count; i++) {
        const Variable *global = globals.at[i];
        const char *name = note_of(writer, global)->name;
        if (!name) continue;
        write_comment(writer, global->place);
        for (const Expr *size = global->value; is_array(global) && size->depth;
             size = size->operands.at[0]->operands.at[0])
            name = format(writer, "%s[%s]", name, c_expr(writer, size->operands.at[1]).text);
        if (is_array(global))
            line(writer, "static %s %s;", c_is_small(writer, global) ? "signed char" : "long long",
                 name);
        else if (!global->depth && starts_empty(global) && global->value->number)
            line(writer, "static long long %s = %s;", name, c_expr(writer, global->value).text);
        else
            line(writer, "static %s %s;", c_type(global->depth), name);
    }
    if (writer->text.count > length) text_add(writer->context, &writer->text, "\n");
}

static void write_constants(Writer *writer) {
    Variables globals = writer->rules->params;
    for (size_t i = 0; i < globals.count; i++) {
        Expr target = {EXPR_VARIABLE, .depth = globals.at[i]->depth, .variable = globals.at[i]};
        if (note_of(writer, globals.at[i])->name && !starts_empty(globals.at[i]))
            store(writer, &target, c_expr(writer, globals.at[i]->value).text);
    }
}

/* ---- The class ---- */

static const char *cpp_type(Writer *writer, Shown shown) {
    const char *type = shown.is_boolean ? "bool"
                       : shown.is_text  ? (shown.depth ? "std::string" : "char")
                       : shown.is_wide  ? "long long"
                                        : "int";
    for (int depth = shown.is_text; depth < shown.depth; depth++)
        type = format(writer, "std::vector<%s>", type);
    return type;
}

static void write_class(Writer *writer, const Entry *entry, const char *method) {
    const char *parameters = "", *arguments = "", *type = cpp_type(writer, entry->result);
    const char *call = note_of(writer, writer->entry)->name;
    line(writer, "template <class Call> static auto answer(Call call) -> decltype(call()) {");
    writer->indent++;
    line(writer, "MARK void **mark%d_ = newest_block;", writer->indent);
    write_constants(writer);
    writer->indent--;
    line(writer, "    return call();\n}\n\n} // namespace zermelo\n");
    writer->names.count = 0;
    for (size_t i = 0; i < entry->count; i++) {
        Shown own = entry->arguments[i];
        const char *name = fresh(writer, own.name), *comma = i ? ", " : "";
        parameters = format(writer, "%s%s%s %s%s", parameters, comma, cpp_type(writer, own),
                            own.depth > own.is_text ? "&" : "", name);
        arguments = format(writer, own.depth ? "%s%szermelo::list_of(%s)" : "%s%s%s", arguments,
                           comma, name);
    }
    call = format(writer, "zermelo::%s(%s)", call, arguments);
    line(writer, "class Solution {\n  public:\n    %s %s(%s) {", type, method, parameters);
    if (entry->result.depth)
        line(writer,
             "        return zermelo::answer([&] {\n            zermelo::List list_ = %s;\n"
             "            return %s(list_.at, list_.at + list_.len);\n        });",
             call, type);
    else
        line(writer, "        return (%s)zermelo::answer([&] { return %s; });", type, call);
    line(writer, "    }\n};");
}

void write_c(Writer *writer, const Entry *entry, const char *method) {
    write_globals(writer);
    for (size_t i = 0; i < writer->functions.count; i++) {
        Scope scope = scope_begin(writer);
        if (note_of(writer, writer->functions.at[i])->is_recursive)
            line(writer, "%s;\n", head_of(writer, writer->functions.at[i]));
        scope_end(writer, scope);
    }
    for (size_t i = 0; i < writer->functions.count; i++)
        write_function(writer, writer->functions.at[i]);
    if (entry) {
        write_class(writer, entry, method);
        return;
    }
    find_hoisted(writer, writer->rules->judge, NULL);
    line(writer, "%s {", writer->main_head);
    writer->indent++;
    write_constants(writer);
    declare_hoisted(writer, writer->rules->locals);
    write_block(writer, writer->rules->judge);
    writer->indent--;
    line(writer, "}");
}
