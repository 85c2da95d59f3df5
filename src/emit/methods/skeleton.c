#include "emit/methods/skeleton.h"

#include "reduce/rewrite/usage.h"

static const double SECONDS = 5;

static const Variable *list_param(const Expr *expr) {
    return expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_PARAM && expr->depth
               ? expr->variable
               : NULL;
}

static void print_probe(Printer *printer, const Expr *expr, Probe probe) {
    const Expr *part = expr->kind == EXPR_BUILTIN ? expr->operands.at[0] : expr;
    const Expr *start = part->operands.at[1],
               *stop = part->kind == EXPR_SLICE ? part->operands.at[2] : NULL;
    printer->is_declined |= !list_param(part->operands.at[0]) ||
                            (start && start->kind == EXPR_NUMBER && start->number < 0) ||
                            (stop && stop->kind == EXPR_NUMBER && stop->number < 0);
    if (printer->is_declined) return;
    if (probe != PROBE_START && stop) print(printer, "%e", stop);
    if (probe != PROBE_START && !stop) print(printer, "%v", part->operands.at[0]->variable);
    if (probe != PROBE_STOP) print(printer, probe == PROBE_LENGTH ? " - " : "");
    if (probe != PROBE_STOP) print(printer, start ? "%e" : "0", start);
}

/* One that is read twice in a move could have two values. */
static void print_unknown(Printer *printer, const Expr *expr) {
    Skeleton *skeleton = printer->user;
    printer->is_declined |= skeleton->loops || skeleton->unknown_count == MOST_UNKNOWNS;
    if (printer->is_declined) return;
    print(printer, skeleton->probe ? "$check(" : "$check(%n", "unknown", skeleton->unknown_count);
    if (skeleton->probe) print_probe(printer, expr, skeleton->probe);
    print(printer, ", 1");
    skeleton->unknowns[skeleton->unknown_count++] = expr;
}

static void print_index_test(Printer *printer, const Expr *element) {
    const Skeleton *skeleton = printer->user;
    const Expr *list = element->operands.at[0], *index = element->operands.at[1];
    bool is_from_end = index->kind == EXPR_NUMBER && index->number < 0;
    if (list->kind == EXPR_INDEX) print_index_test(printer, list);
    print(printer, is_from_end ? " and ~%e in 0.." : " and %e in 0..", index);
    if (list->kind != EXPR_INDEX)
        print(printer, "%v - 1", list->variable);
    else
        print(printer, "%d - 1",
              length_of(&skeleton->brief->extents, target_root(list), list->depth).low);
}

static bool print_expr(Printer *printer, const Expr *expr) {
    Skeleton *skeleton = printer->user;
    Expr *const *at = expr->operands.at;
    if (expr->kind == EXPR_COMPREHENSION || expr->kind == EXPR_CALL) {
        skeleton->loops += expr->kind == EXPR_COMPREHENSION;
        print_plain_expr(printer, expr);
        skeleton->loops -= expr->kind == EXPR_COMPREHENSION;
    } else if (expr_is_call(expr, BUILTIN_LEN) && list_param(at[0])) {
        print(printer, "%v", at[0]->variable);
    } else if (expr->kind == EXPR_INDEX && !expr->depth && target_root(expr) &&
               target_root(expr)->kind == VARIABLE_PARAM) {
        print_unknown(printer, expr);
        print_index_test(printer, expr);
        print(printer, ")");
    } else if (expr_is_call(expr, BUILTIN_SUM) && at[0]->kind == EXPR_SLICE &&
               list_param(at[0]->operands.at[0]) && !at[0]->operands.at[3]) {
        print_unknown(printer, expr);
        for (int i = 1; i <= 2; i++) {
            const Expr *end = at[0]->operands.at[i];
            if (end && end->kind != EXPR_NUMBER) print(printer, " and %e >= 0", end);
        }
        print(printer, ")");
    } else if (expr->kind == EXPR_IN && list_param(at[1])) {
        print_unknown(printer, expr);
        print(printer, " and %e == %e)", at[0], at[0]);
    } else {
        printer->is_declined |= list_param(expr) != NULL;
        return false;
    }
    return true;
}

static bool print_loop(Printer *printer, const Stmt *stmt) {
    Skeleton *skeleton = printer->user;
    if (stmt->kind != STMT_FOR && stmt->kind != STMT_WHILE) return false;
    skeleton->loops++;
    print_plain_stmt(printer, stmt);
    skeleton->loops--;
    return true;
}

static void print_bounds(Printer *printer, Interval bounds) {
    print(printer, " in ");
    if (bounds.low > INT64_MIN && !interval_is_empty(bounds)) print(printer, "%d", bounds.low);
    print(printer, " .. ");
    if (bounds.high < INT64_MAX && !interval_is_empty(bounds)) print(printer, "%d", bounds.high);
    print(printer, "\n");
}

static bool print_param(Printer *printer, const Variable *variable) {
    const Extents *extents = &((Skeleton *)printer->user)->brief->extents;
    if (variable->kind != VARIABLE_PARAM) return false;
    print(printer, "param %v", variable);
    print_bounds(printer, variable->depth ? length_of(extents, variable, variable->depth)
                                          : number_of(extents, variable));
    return true;
}

static bool print_move(Printer *printer, const Move *move) {
    Skeleton *skeleton = printer->user;
    print(printer, "move %s(", move->name);
    for (size_t i = 0; i < move->arguments.count; i++) {
        const Loop *argument = &move->arguments.at[i];
        const Variable *list = list_param(argument->source);
        Interval elements = number_of(&skeleton->brief->extents, list);
        print(printer, i ? ", %v in " : "%v in ", argument->variable);
        if (!list || list->depth > 1) {
            print(printer, "%e", argument->source);
            continue;
        }
        print(printer, "%d .. %d", elements.low, elements.high);
        skeleton->has_listed_argument = true;
    }
    print(printer, move->guard ? ") if %e:\n" : "):\n", move->guard);
    print_move_body(printer, move);
    return true;
}

static Rules *print_skeleton(Skeleton *skeleton) {
    const Brief *brief = skeleton->brief;
    Variables state = brief->rules->state;
    Printer printer = {&skeleton->own, brief->rules,
                       .hooks = {print_expr, print_loop, print_param, .move = print_move},
                       .user = skeleton};
    print_rules(&printer);
    for (size_t i = 0; i < state.count; i++)
        print(&printer, brief->starts[i] ? "%n = %e\n" : "%n = 0\n", "start", i, brief->starts[i]);
    for (size_t i = 0; i < skeleton->unknown_count; i++) {
        const Expr *own = skeleton->unknowns[i];
        print(&printer, "param %n", "unknown", i);
        print_bounds(&printer, own->kind == EXPR_IN ? (Interval){0, 1}
                               : own->kind == EXPR_INDEX
                                   ? number_of(&brief->extents, target_root(own))
                                   : EVERYTHING);
    }
    skeleton->loops++; /* a function may be called twice */
    return printer_finish(&printer);
}

bool skeleton_open_probed(Skeleton *skeleton, const Brief *brief, Probe probe) {
    *skeleton = (Skeleton){brief, probe, .own = context_fork(brief->context, SECONDS)};
    size_t count = brief->rules->state.count;
    if (rules_have_list_state(brief->rules) || !count || count > MOST_AXES ||
        !(skeleton->rules = print_skeleton(skeleton)) ||
        !model_build(&skeleton->own, skeleton->rules, NULL, false, &skeleton->whole))
        return false;
    skeleton->model = model_with_parts(&skeleton->whole);
    return skeleton->model.has_moves;
}

void skeleton_close(Skeleton *skeleton) {
    model_free(&skeleton->whole);
    rules_free(&skeleton->own, skeleton->rules);
    context_poll(skeleton->brief->context);
}

static size_t find_dimension(const Skeleton *skeleton, const Variable *own) {
    size_t i = 0;
    while (i < skeleton->model.dimension_count && skeleton->model.dimensions[i].variable != own)
        i++;
    return i;
}

size_t skeleton_dimension(const Skeleton *skeleton, const Variable *variable) {
    const Rules *rules = skeleton->rules;
    return find_dimension(
        skeleton, !variable ? NULL
                            : (variable->kind == VARIABLE_STATE ? rules->state : rules->params)
                                  .at[variable->index]);
}

const Term *skeleton_term(const Skeleton *skeleton, const Variable *variable) {
    return term_variable(skeleton->model.terms, skeleton_dimension(skeleton, variable));
}

const Term *skeleton_unknown(const Skeleton *skeleton, size_t index) {
    const Variable *own = skeleton->rules->params.at[skeleton->brief->rules->params.count + index];
    return term_variable(skeleton->model.terms, find_dimension(skeleton, own));
}

uint64_t skeleton_unknown_bits(const Skeleton *skeleton, bool of_state) {
    uint64_t bits = 0;
    for (size_t i = 0; i < skeleton->unknown_count; i++)
        if (!of_state || !expr_is_fixed(skeleton->unknowns[i]))
            bits |= skeleton_unknown(skeleton, i)->variables;
    return bits;
}

const Term *skeleton_default(const Skeleton *skeleton, const Variable *variable) {
    size_t first = skeleton->brief->rules->constants.count;
    Formula formula;
    return model_read_guess(&skeleton->model,
                            skeleton->rules->constants.at[first + variable->index]->name, &formula)
               ? formula.value
               : term_unknown();
}

static bool is_hard(const Term *term) {
    if (term->kind == TERM_MULTIPLY) return term->a->variables && term->b->variables;
    if (term->kind == TERM_DIVIDE || term->kind == TERM_MODULO) return term->b->variables;
    return term->kind == TERM_POWER || term->kind == TERM_ISQRT || term->kind == TERM_POPCOUNT ||
           term->kind == TERM_LEAST_FIBONACCI || term->kind == TERM_BIT_AND ||
           term->kind == TERM_BIT_OR || term->kind == TERM_BIT_XOR;
}

static bool is_quantifier(const Term *term) {
    return term->kind == TERM_EXISTS;
}

/* What is not linear becomes a variable of its own, of which only its bounds are known. */
bool skeleton_rules_out(const Skeleton *skeleton, const Term *condition) {
    enum { MOST_STAND_INS = 16 };
    Terms *terms = skeleton->model.terms;
    Box box = skeleton->model.box;
    condition = term_and(terms, skeleton->model.inside, condition);
    const Term *hard;
    for (size_t index = FIRST_BOUND;
         index < FIRST_BOUND + MOST_STAND_INS && !term_find(condition, is_quantifier) &&
         (hard = term_find(condition, is_hard));
         index++) {
        const Term *own = term_variable(terms, index), *zero = term_number(terms, 0);
        Interval bounds = term_bounds(hard, &box);
        const Term *known = term_number(terms, 1);
        if (bounds.low > INT64_MIN)
            known = term_at_most(terms, term_number(terms, bounds.low), own);
        if (hard->kind == TERM_MULTIPLY) /* a product of positive factors is at least each */
            known = term_and(
                terms, known,
                term_or(terms,
                        term_at_most(terms, term_apply(terms, TERM_MIN, hard->a, hard->b), zero),
                        term_at_most(terms, term_apply(terms, TERM_MAX, hard->a, hard->b), own)));
        condition = term_and(terms, term_replace(terms, condition, hard, own), known);
    }
    return presburger_test(terms, condition, &box) == IMPOSSIBLE;
}

const Term *skeleton_plays(const Skeleton *skeleton, const Transition *transition) {
    const Model *model = &skeleton->model;
    return model_move(model, transition, model_in_play(model));
}

static const char *spell_dimension(const Skeleton *skeleton, Script *script, size_t index) {
    const Rules *rules = script->rules;
    if (index >= skeleton->model.dimension_count) return index == FIRST_SPARE ? "_take" : NULL;
    const Variable *own = skeleton->model.dimensions[index].variable;
    if (!own) return script->turn;
    if (own->kind == VARIABLE_STATE) return script->state[own->index];
    const Variable *param = own->index < rules->params.count ? rules->params.at[own->index] : NULL;
    return param ? spelt(script, param->depth ? "len(%v)" : "%v", param) : NULL;
}

const char *skeleton_spell(const Skeleton *skeleton, Script *script, const Term *term) {
    static const char *const forms[TERM_EXISTS + 1] = {[TERM_ADD] = "(%s + %s)",
                                                       [TERM_SUBTRACT] = "(%s - %s)",
                                                       [TERM_MULTIPLY] = "(%s * %s)",
                                                       [TERM_MIN] = "min(%s, %s)",
                                                       [TERM_MAX] = "max(%s, %s)"};
    if (term->kind == TERM_NUMBER) return spelt(script, "%d", term->number);
    if (term->kind == TERM_VARIABLE)
        return term->number >= FIRST_START
                   ? script->state[term->number - FIRST_START]
                   : spell_dimension(skeleton, script, (size_t)term->number);
    const char *a = forms[term->kind] ? skeleton_spell(skeleton, script, term->a) : NULL;
    const char *b = a ? skeleton_spell(skeleton, script, term->b) : NULL;
    return b ? spelt(script, forms[term->kind], a, b) : NULL;
}
