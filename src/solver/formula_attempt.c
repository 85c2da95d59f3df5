#include "solver/formula_attempt.h"

#include "solver/solver.h"

/* The largest size of a dimension; or with a base, their sizes in a sum with rising or falling
 * powers of it as weights. */
static const Term *size_of(const Model *model, int64_t base) {
    Terms *terms = model->terms;
    const Term *size = term_number(terms, 0);
    for (size_t i = 0; i < model->dimension_count; i++) {
        size_t index = base < 0 ? model->dimension_count - 1 - i : i;
        if (!model->dimensions[index].variable) continue;
        const Term *x = term_variable(terms, index);
        if (model->box.of[index].low < 0) x = term_abs(terms, x);
        size = base ? term_add(terms, term_scale(terms, base < 0 ? -base : base, size), x)
                    : term_apply(terms, TERM_MAX, size, x);
    }
    return size;
}

static bool is_closed(const Model *model, const Term *region) {
    Terms *terms = model->terms;
    const Term *from = term_and(terms, model_in_play(model), region);
    /* A finished game leads nowhere, so it may lie outside if its end rules do not overflow. */
    const Term *unsafe = term_and(terms, term_not(terms, region),
                                  term_or(terms, model_in_play(model), model->overflow_at_rest));
    for (size_t i = 0; i < model->transition_count; i++) {
        const Transition *transition = &model->transitions[i];
        const Term *leaves = model->rules->has_parts ? term_number(terms, 0)
                                                     : model_after(model, transition, unsafe);
        for (size_t j = 0; j < transition->part_count; j++) {
            const Fragment *part = &transition->parts[j];
            leaves = term_or(
                terms, leaves,
                term_and(terms, part->is_present,
                         term_substitute(terms, unsafe, part->position, model->dimension_count)));
        }
        leaves = model_move(model, transition, leaves);
        if (presburger_test(terms, term_and(terms, from, leaves), &model->box) != IMPOSSIBLE)
            return false;
    }
    return true;
}

/* Positions up to some size, among which nothing overflows and which no move leaves; or NULL. */
static const Term *safe_region(const Model *model) {
    static const int64_t bases[] = {0, 1, 3, -3, 16, -16, 1024, -1024};
    Terms *terms = model->terms;
    const Term *overflows = term_number(terms, 1);
    for (size_t i = 0; i < model->dimension_count; i++)
        overflows = term_and(terms, overflows,
                             term_between(terms, term_number(terms, INT64_MIN),
                                          term_variable(terms, i), term_number(terms, INT64_MAX)));
    overflows = term_and(terms, overflows, model->overflow);
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        const Term *size = size_of(model, bases[i]);
        Question least = {overflows, &model->box, {size}, 1, true, {0}};
        Finding finding = presburger_ask(terms, &least);
        if (finding != POSSIBLE) return finding == IMPOSSIBLE ? term_number(terms, 1) : NULL;
        int64_t limit = least.values[0] > INT64_MAX ? INT64_MAX : (int64_t)(least.values[0] - 1);
        const Term *region = term_at_most(terms, size, term_number(terms, limit));
        if (is_closed(model, region)) return region;
    }
    return NULL;
}

static void make_ready(Attempt *attempt, zm_value kind) {
    const Model *model = &attempt->model;
    const Claim *claim = &attempt->claim;
    Context *context = &attempt->context;
    Terms *terms = model->terms;
    bool is_proved = claim->standing == CLAIM_PROVED;
    Model whole = model_with_parts(model);
    Model linear = model_without_products(&whole);
    const Term *is_safe = is_proved && whole.has_moves ? safe_region(&linear) : NULL;
    if (is_safe && kind == ZM_MARGIN) attempt->sum_of_totals = prove_sum_of_totals(model);
    if (!is_proved && (!claim->has_draws || claim->draws_text.count))
        is_safe = term_number(terms, 1);
    const Term *target = term_variable(terms, FIRST_SPARE);
    Formula formula = claim_formula(model, claim);
    attempt->has_routes = model->has_moves || is_one_splitting_heap(model);
    for (size_t i = 0; attempt->has_routes && i < whole.transition_count; i++) {
        const Transition *transition = &model->transitions[i];
        const Term *reaches =
            model->has_moves
                ? term_equal(terms, move_worth(model, transition, kind, &formula), target)
                : split_reaches(model, transition, formula.value, target);
        add_routes(model, transition, reaches, &attempt->routes);
    }
    attempt->in_play = model_in_play(model);
    const char *text = text_string(&claim->text);
    const char *adjective = is_proved ? "proved" : "unproved, only checked,";
    if (claim->text.count + claim->draws_text.count > 100)
        text_add(context, &attempt->method, "%s %s formula", is_proved ? "a" : "an", adjective);
    else
        text_add(context, &attempt->method, "the %s formula %s%s%s%s", adjective,
                 kind == ZM_GRUNDY   ? "grundy = "
                 : kind == ZM_MARGIN ? "margin = "
                                     : "",
                 text, claim->draws_text.count ? ", with draws where " : "",
                 text_string(&claim->draws_text));
    if (context_ok(context)) attempt->is_safe = is_safe;
}

void attempt_free(Context *context, Attempt *attempt) {
    attempt->context = *context;
    memory_free(context, attempt->method.at);
    claim_free(context, &attempt->claim);
    model_free(&attempt->model);
    arena_free(context, &attempt->arena);
    *attempt = (Attempt){0};
}

static const Given *borrow_params(Attempt *attempt, const Job *job) {
    Variables params = job->rules->params;
    Given *given = arena_new(&attempt->context, &attempt->arena, params.count + 1, sizeof *given);
    for (size_t i = 0; given && i < params.count; i++)
        given[i] = (Given){true, machine_get(job->machine, params.at[i])};
    return given;
}

/* It shares all but the params with the original. */
static const Rules *with_positive_params(Context *context, Arena *arena, const Rules *original) {
    size_t count = original->params.count;
    Rules *rules = arena_copy(context, arena, original, sizeof *rules);
    Variable **params = arena_new(context, arena, count, sizeof(Variable *));
    Variable *copies = arena_new(context, arena, count, sizeof *copies);
    Expr *one = arena_copy(context, arena, &(Expr){.kind = EXPR_NUMBER, .number = 1}, sizeof *one);
    if (!context_ok(context)) return NULL;
    for (size_t i = 0; i < count; i++) {
        params[i] = &copies[i];
        copies[i] = *original->params.at[i];
        if (param_has_no_floor(&copies[i])) copies[i].domain.low = one;
    }
    rules->params.at = params;
    return rules;
}

/* Tables of games that cycle are dear. They are wasted where the value rests on a list of data, or
 * where play may fail to end only for negative params that nobody asks about. */
static bool may_waste_tables(const Rules *rules, Scope scope) {
    for (size_t i = 0; i < rules->params.count; i++)
        if (rules->params.at[i]->depth ||
            (scope == FOR_ALL_PARAMS && param_has_no_floor(rules->params.at[i])))
            return true;
    return false;
}

static void study_in_scope(Attempt *attempt, Scope scope, zm_value kind) {
    Claim *claim = &attempt->claim;
    Study study = {.model = &attempt->model, .kind = kind, .truth = &solver_truth};
    bool is_found;
    if (scope == AS_PATTERN_DOES) {
        study.levels = SAMPLE_LEVELS;
        study.wants_unproved = true;
        is_found = study_pattern(&study, claim) && claim->text.count &&
                   (claim->standing == CLAIM_PROVED || claim->standing == CLAIM_CHECKED);
    } else {
        /* With open params, only what the first table shows is worth the time. */
        study.levels = scope == FOR_THESE_PARAMS ? SAMPLE_LEVELS - 1 : 1;
        study.is_hurried = true;
        study.skips_cycles = may_waste_tables(attempt->model.rules, scope);
        is_found = study_search(&study, claim) && claim->standing == CLAIM_PROVED;
    }
    if (is_found && context_poll(&attempt->context)) make_ready(attempt, kind);
    study_free(&study);
}

bool attempt_make(Job *job, Attempt *attempt, Scope scope, zm_value kind, double seconds) {
    Context *context = job->context, *own = &attempt->context;
    attempt_free(context, attempt);
    attempt->seconds_tried = seconds;
    *own = context_fork(context, seconds);
    const Rules *rules = scope == FOR_POSITIVE_PARAMS
                             ? with_positive_params(own, &attempt->arena, job->rules)
                             : job->rules;
    const Given *params = scope >= FOR_THESE_PARAMS ? borrow_params(attempt, job) : NULL;
    if (context_ok(own) && model_build(own, rules, params, false, &attempt->model))
        study_in_scope(attempt, scope, kind);
    attempt->is_hopeless = own->status != ZM_LIMIT && own->status != ZM_CANCELLED;
    if (!context_ok(own))
        argument_conclude(context, &attempt->claim.argument, TOO_HARD, "%.200s",
                          own->status == ZM_LIMIT ? "none was found within its share of the budget"
                                                  : own->message);
    return context_poll(context);
}
