/* Names, expressions, and all that a script takes from the rules. */
#include "emit/script/script.h"

#include <ctype.h>

#include "base/embedded.h"
#include "reduce/rewrite/usage.h"

void say(Script *script, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    print_from_list(&script->printer, format, rest);
    va_end(rest);
}

void open_block(Script *script, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    print_from_list(&script->printer, format, rest);
    va_end(rest);
    script->printer.indent++;
}

const char *spelt(Script *script, const char *format, ...) {
    Printer *printer = &script->printer;
    Text outer = printer->text;
    printer->text = (Text){0};
    va_list rest;
    va_start(rest, format);
    print_from_list(printer, format, rest);
    va_end(rest);
    const char *words = arena_copy(printer->context, &script->arena, text_string(&printer->text),
                                   printer->text.count);
    memory_free(printer->context, printer->text.at);
    printer->text = outer;
    return words ? words : "";
}

bool script_decline(Script *script) {
    script->printer.is_declined = true;
    return false;
}

void script_explain(Script *script, const char *format, ...) {
    char sentence[2000];
    FORMAT_INTO(sentence, sizeof sentence, format);
    text_add(script->printer.context, &script->reason, "%s%s", script->reason.count ? " " : "",
             sentence);
}

void script_declare(Script *script, const char *name, int depth) {
    say(script, "param %s", name);
    for (int i = 0; i < depth; i++) say(script, "[]");
    say(script, depth ? " = []\n" : " = 0\n");
}

void script_cache(Script *script, const char *name, int depth) {
    script_declare(script, name, depth);
    text_add(script->printer.context, &script->resets, "    %s = %s\n", name, depth ? "[]" : "0");
}

/* ---- Names ---- */

const char *tagged(Script *script, char kind, size_t index, const char *name) {
    char plain[32];
    size_t length = 0;
    for (; *name && length + 1 < sizeof plain; name++)
        if (isalnum((unsigned char)*name) || *name == '_') plain[length++] = *name;
    plain[length] = '\0';
    return spelt(script, "_u%s%d_%s", (char[]){kind, '\0'}, (int64_t)index, plain);
}

static bool is_worked_out(const Expr *expr, const void *unused) {
    (void)unused;
    ExprKind kind = expr->kind;
    return kind != EXPR_NUMBER && kind != EXPR_LIST && kind != EXPR_ADD && kind != EXPR_SUBTRACT &&
           kind != EXPR_MULTIPLY && kind != EXPR_POWER;
}

static bool is_constant(const Script *script, const Variable *variable) {
    return variable->kind == VARIABLE_CONSTANT ||
           (variable->index < script->written->rules->params.count &&
            script->written->sources[variable->index] == PARAM_IS_DEFAULT);
}

/* It is worked out when it is first read, as the interpreter does. */
static bool is_lazy(const Script *script, const Variable *variable) {
    return is_constant(script, variable) && expr_contains(variable->value, is_worked_out, NULL);
}

static const char *global_name(Script *script, const Variable *variable) {
    return tagged(script, variable->kind == VARIABLE_PARAM ? 'p' : 'c', variable->index,
                  variable->name);
}

const char *spell_name(Script *script, const Variable *variable) {
    if (variable->kind == VARIABLE_STATE) return script->state[variable->index];
    const Variable *twin = variable->twin;
    if (variable->kind == VARIABLE_LOCAL) {
        if (!twin || twin->kind != VARIABLE_PARAM ||
            script->brief->sources[twin->index] != PARAM_IS_SHARED)
            return tagged(script, 'l', variable->index, variable->name);
        variable = twin;
    }
    /* Formulas and simpler games have copies of these, and the latter may have more params. */
    const Rules *written = script->written->rules;
    Variables own = variable->kind == VARIABLE_PARAM ? written->params : written->constants;
    if (variable->index < own.count) variable = own.at[variable->index];
    size_t seen = 0;
    while (seen < script->globals.count && (script->globals.at[seen]->kind != variable->kind ||
                                            script->globals.at[seen]->index != variable->index))
        seen++;
    if (seen == script->globals.count)
        (void)VECTOR_PUSH(script->printer.context, script->globals, variable);
    const char *name = global_name(script, variable);
    return is_lazy(script, variable) ? spelt(script, "find%s()", name) : name;
}

static void print_name(Printer *printer, const Variable *variable) {
    print(printer, "%s", spell_name(printer->user, variable));
}

static const char *function_name(Script *script, const Function *function) {
    size_t seen = 0;
    while (seen < script->functions.count && script->functions.at[seen] != function) seen++;
    if (seen == script->functions.count)
        (void)VECTOR_PUSH(script->printer.context, script->functions, function);
    return tagged(script, 'f', seen, function->name);
}

StateWords script_own_state(Script *script) {
    Variables state = script->rules->state;
    StateWords words =
        arena_new(script->printer.context, &script->arena, state.count + 1, sizeof *words);
    for (size_t i = 0; words && i < state.count; i++)
        words[i] = tagged(script, 's', i, state.at[i]->name);
    return words ? words : script->state;
}

const char *spell_position(Script *script, StateWords state, const char *turn) {
    const char *words = "";
    for (size_t i = 0; i < script->rules->state.count; i++)
        words = spelt(script, i ? "%s, %s" : "%s%s", words, state[i]);
    return script->rules->is_partisan ? spelt(script, *words ? "%s, %s" : "%s%s", words, turn)
                                      : words;
}

void open_function(Script *script, const char *name, const char *more) {
    script->state = script_own_state(script);
    script->turn = script->rules->is_partisan ? "_turn" : "0";
    const char *position = spell_position(script, script->state, script->turn);
    open_block(script, "def %s(%s%s):\n", name, position, *position || !*more ? more : more + 1);
}

const char *score_function(Script *script) {
    return spelt(script, "%sbest_score", script->prefix);
}

const char *form_function(Script *script) {
    static const char *const names[] = {"loses", "outcome", "grundy_value", "best_margin",
                                        "component"};
    return spelt(script, "%s%s", script->prefix, names[script->form]);
}

const char *spell_value(Script *script, StateWords state, const char *turn) {
    if (!script->formula)
        return spelt(script, "%s(%s)", form_function(script), spell_position(script, state, turn));
    Script outer = *script;
    script->state = state, script->turn = turn, script->is_in_judge = false;
    const char *value = spelt(script, "%e", script->formula);
    script->state = outer.state, script->turn = outer.turn, script->is_in_judge = outer.is_in_judge;
    return value;
}

/* ---- Expressions ---- */

static bool print_literal(Script *script, const Expr *list) {
    if (!list->is_text) return false;
    for (size_t i = 0; i < list->operands.count; i++) {
        int64_t code = list->operands.at[i]->number;
        if (code < ' ' || code > '~' || code == '"' || code == '\\') return false;
    }
    say(script, "\"");
    for (size_t i = 0; i < list->operands.count; i++)
        say(script, "%s", (char[]){(char)list->operands.at[i]->number, '\0'});
    say(script, "\"");
    return true;
}

const char *spell_shown_like(Script *script, const char *rows, int own_depth, const Expr *value) {
    unsigned looks = extent_of(&script->brief->extents, value).looks;
    if (!own_depth) return spelt(script, "decimal(%s)", rows);
    /* Outside the judge block nothing is known of the looks. */
    if (!looks || (looks & MAY_BE_TEXT && looks & MAY_BE_NUMBERS)) script_decline(script);
    for (int depth = own_depth; depth > 2; depth--)
        rows = spelt(script, "[_row for _rows in %s for _row in _rows]", rows);
    if (looks & MAY_BE_TEXT) return own_depth == 1 ? rows : spelt(script, "spaced(%s)", rows);
    if (own_depth > 1) rows = spelt(script, "[_item for _row in %s for _item in _row]", rows);
    return spelt(script, "spaced([decimal(_item) for _item in %s])", rows);
}

const char *spell_shown(Script *script, const Expr *value) {
    return spell_shown_like(script, spelt(script, "%e", value), value->depth, value);
}

static void print_arguments(Script *script, const Expr *call) {
    for (size_t i = 0; i < call->operands.count; i++)
        say(script, i ? ", %e" : "%e", call->operands.at[i]);
    say(script, ")");
}

/* The writers know the folds and `sorted`; the library defines the rest. */
static bool print_builtin(Script *script, const Expr *call) {
    const Expr *first = call->operands.at[0];
    Builtin builtin = call->builtin;
    if (builtin == BUILTIN_TEXT || builtin == BUILTIN_UNPACK) {
        say(script, "%e", first);
    } else if (builtin == BUILTIN_GCD && first->kind == EXPR_LIST && first->operands.count == 2) {
        say(script, "gcd(");
        print_arguments(script, first);
    } else if (builtin == BUILTIN_GCD || builtin == BUILTIN_LCM) {
        say(script, "%s_of_all(%e)", builtin_rows[builtin].name, first);
    } else if (call->depth && (builtin == BUILTIN_MIN || builtin == BUILTIN_MAX)) {
        say(script, "sorted(%e)[%d]", first, (int64_t) - (builtin == BUILTIN_MAX));
    } else if (builtin_rows[builtin].is_fold || builtin == BUILTIN_SORTED) {
        return false;
    } else {
        say(script, "%s(", builtin_rows[builtin].function);
        print_arguments(script, call);
    }
    return true;
}

/* A slice of a param is added up from its prefix sums. */
static bool print_stretch(Script *script, const Expr *call) {
    const Expr *slice = call->operands.at[0];
    if (call->builtin != BUILTIN_SUM || slice->kind != EXPR_SLICE || slice->operands.at[3] ||
        script->is_in_judge)
        return false;
    Expr *const *at = slice->operands.at;
    if (at[0]->kind != EXPR_VARIABLE || at[0]->variable->kind != VARIABLE_PARAM) return false;
    for (int i = 1; i <= 2; i++)
        if (at[i] && at[i]->kind == EXPR_NUMBER && at[i]->number < 0) return false;
    const char *list = spelt(script, "%e", at[0]);
    say(script, "stretch%s(%s, %s)", global_name(script, at[0]->variable),
        at[1] ? spelt(script, "%e", at[1]) : "0",
        at[2] ? spelt(script, "%e", at[2]) : spelt(script, "len(%s)", list));
    return true;
}

/* A written-out list is evaluated only up to the element that decides. */
static bool print_as_chain(Script *script, const Expr *expr) {
    bool is_all = expr_is_call(expr, BUILTIN_ALL);
    if (expr->kind != EXPR_IN && !is_all && !expr_is_call(expr, BUILTIN_ANY)) return false;
    const Expr *list = expr->operands.at[expr->kind == EXPR_IN];
    if (list->kind != EXPR_LIST || !expr_contains(list, is_worked_out, NULL)) return false;
    say(script, is_all ? "(1" : "(0");
    for (size_t i = 0; i < list->operands.count; i++) {
        say(script, is_all ? " and %e" : " or %e", list->operands.at[i]);
        if (expr->kind == EXPR_IN) say(script, " == %e", expr->operands.at[0]);
    }
    say(script, ")");
    return true;
}

static bool has_passed_params(const Script *script) {
    for (size_t i = 0; i < script->rules->params.count; i++)
        if (script->brief->sources[i] == PARAM_IS_PASSED) return true;
    return false;
}

static bool print_expr(Printer *printer, const Expr *expr) {
    Script *script = printer->user;
    ExprKind kind = expr->kind;
    /* The judge's own view of the params is kept only where they are shared. */
    if (script->is_in_judge && (kind == EXPR_CALL || kind == EXPR_VARIABLE) &&
        has_passed_params(script) && expr_needs_params(expr))
        script_decline(script);
    if (print_as_chain(script, expr)) return true;
    if (kind == EXPR_LIST) return print_literal(script, expr);
    if (kind == EXPR_BUILTIN) return print_stretch(script, expr) || print_builtin(script, expr);
    const Expr *test = kind == EXPR_CONDITIONAL ? expr->operands.at[0] : NULL;
    if (test && test->kind == EXPR_EQUAL && test->operands.at[0]->kind == EXPR_TURN &&
        test->operands.at[1]->kind == EXPR_NUMBER && strcmp(script->turn, "0") == 0) {
        say(script, "%e", expr->operands.at[test->operands.at[1]->number ? 2 : 1]);
    } else if (kind == EXPR_POWER && expr_is_number(expr->operands.at[1], 2) && expr->height < 4) {
        say(script, "(%e * %e)", expr->operands.at[0], expr->operands.at[0]);
    } else if (kind == EXPR_INDEX && expr_is_call(expr->operands.at[0], BUILTIN_ZECKENDORF) &&
               expr_is_number(expr->operands.at[1], 0)) {
        say(script, "least_fibonacci(%e)", expr->operands.at[0]->operands.at[0]);
    } else if (kind == EXPR_TURN) {
        say(script, "%s", script->turn);
    } else if (kind == EXPR_NUMBER && expr->is_text && expr->number < 128 &&
               isalnum((int)expr->number)) {
        say(script, "'%s'", (char[]){(char)expr->number, '\0'});
    } else if (kind == EXPR_QUERY) {
        print_query(script, expr);
    } else if (kind == EXPR_CALL) {
        say(script, "%s(", function_name(script, expr->function));
        print_arguments(script, expr);
    } else if (kind == EXPR_FORMAT) {
        say(script, expr->operands.count ? "(" : "(\"\"");
        for (size_t i = 0; i < expr->operands.count; i++)
            say(script, i ? " + %s" : "%s", spell_shown(script, expr->operands.at[i]));
        say(script, ")");
    } else {
        return false;
    }
    return true;
}

static bool print_stmt(Printer *printer, const Stmt *stmt) {
    Script *script = printer->user;
    /* How the front end unpacks. */
    if (stmt->kind == STMT_FOR && !stmt->body.count && stmt->value->kind == EXPR_LIST &&
        stmt->value->operands.count == 1) {
        say(script, "%e = %e\n", stmt->targets.at[0], stmt->value->operands.at[0]);
        return true;
    }
    return script->playing ? print_in_move(script, stmt)
                           : script->is_in_judge && print_in_judge(script, stmt);
}

/* ---- The whole ---- */

bool script_open(Script *script, const Brief *brief) {
    *script = (Script){
        .brief = brief, .rules = brief->rules, .written = brief, .prefix = "", .turn = "0"};
    script->printer =
        (Printer){brief->context, brief->rules,
                  .hooks = {print_expr, print_stmt, .name = print_name}, .user = script};
    script->state = script_own_state(script);
    script->slopes =
        arena_new(brief->context, &script->arena, brief->rules->move_count + 1, sizeof(int));
    return context_ok(brief->context) &&
           (!brief->class_method || entry_find(brief, &script->arena, &script->entry));
}

void script_free(Script *script) {
    Context *context = script->printer.context;
    MEMORY_FREE(context, script->printer.text.at, script->reason.at, script->resets.at,
                script->functions.at, script->globals.at);
    memory_free(context, script->kernel.at);
    cache_free(context, &script->reduced_rules);
    rules_free(context, script->formula_rules);
    arena_free(context, &script->arena);
}

static void print_prefix_sums(Script *script, const Variable *param) {
    const char *name = global_name(script, param), *list = spell_name(script, param);
    const char *sums = spelt(script, "sums%s", name);
    script_cache(script, sums, 1);
    say(script,
        "def stretch%s(_start, _stop):\n"
        "    if len(%s) == 0:\n"
        "        %s += [0]\n"
        "        for _item in %s: %s += [%s[-1] + _item]\n"
        "    _stop = min(_stop, len(%s) - 1)\n"
        "    return %s[_stop] - %s[_start] if _start < _stop else 0\n",
        name, sums, sums, list, sums, sums, sums, sums, sums);
}

static void print_global(Script *script, const Variable *variable) {
    const char *name = global_name(script, variable);
    if (variable->kind == VARIABLE_PARAM && variable->depth == 1)
        print_prefix_sums(script, variable);
    const char *value =
        !is_constant(script, variable)
            ? NULL
            : spelt(script, variable->is_sorted ? "sorted(%e)" : "%e", variable->value);
    if (value && !is_lazy(script, variable)) {
        say(script, "param %s", name);
        for (int i = 0; i < variable->depth; i++) say(script, "[]");
        say(script, " = %s\n", value);
        return;
    }
    script_declare(script, name, variable->depth);
    if (!value) return;
    const char *known = spelt(script, "knows%s", name);
    (expr_needs_params(variable->value) ? script_cache : script_declare)(script, known, 0);
    say(script, "def find%s():\n    if not %s:\n        %s = %s\n        %s = 1\n    return %s\n",
        name, known, name, value, known, name);
}

static void print_function(Script *script, const Function *function) {
    say(script, "def %s(", function_name(script, function));
    for (size_t i = 0; i < function->parameter_count; i++)
        say(script, i ? ", %v" : "%v", function->locals.at[i]);
    say(script, "):\n%b", function->body);
}

Rules *script_finish(Script *script) {
    Printer *printer = &script->printer;
    Context *context = printer->context;
    print_query_functions(script);
    print_judge(script);
    for (size_t functions = 0, globals = 0; context_ok(context);) {
        if (functions < script->functions.count)
            print_function(script, script->functions.at[functions++]);
        else if (globals < script->globals.count)
            print_global(script, script->globals.at[globals++]);
        else
            break;
    }
    say(script, "# The params have changed.\ndef forget():\n    pass\n");
    text_add(context, &printer->text, "%s%s", text_string(&script->resets),
             embedded_text("src/emit/support/library.script"));
    if (printer->is_declined || !context_ok(context)) return NULL;
    Rules *rules = rules_read_script(context, printer->text.at, printer->text.count);
    /* As when brackets nest too deeply. */
    if (context->status == ZM_INVALID) {
        context_explain(context, "no program by %s: %.300s", script->method, context->message);
        context_recover(context);
    }
    return rules;
}
