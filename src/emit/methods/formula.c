/* A formula, for every value of the params that the judge block allows. */
#include <math.h>

#include "emit/methods/methods.h"
#include "judge/read/starts.h"
#include "proof/general/inquiry.h"
#include "reduce/rewrite/usage.h"
#include "solver/solver.h"

static const double INTEGER_SECONDS = 5, LIST_SECONDS = 20, CHECKED_SECONDS = 40;
static const double BITS_OF_A_SEARCH = 26;
enum { LONGEST_QUOTED = 160, LONGEST_INLINED = 70 };

static bool is_not_a_name(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind != EXPR_VARIABLE && expr->kind != EXPR_NUMBER;
}

static bool has_loops(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->loops.count;
}

/* A short formula that is used once, on plain names, needs no function. */
static bool may_stand_inline(const Script *script, const Expr *formula, const char *text) {
    const Brief *brief = script->brief;
    if (brief->queries.count != 1) return false;
    const Expr *query = brief->queries.at[0];
    bool may = !brief->asks_best && strlen(text) <= LONGEST_INLINED &&
               !expr_contains(formula, has_loops, NULL);
    for (size_t i = 0; i < query->keyword_count; i++)
        may &= !is_not_a_name(query->keywords[i].value, NULL);
    for (size_t i = 0; i < script->rules->state.count; i++)
        may &= !script->rules->state.at[i]->is_sorted;
    return may;
}

static bool is_first_turn(const Brief *brief) {
    for (size_t i = 0; i < brief->queries.count; i++)
        if (query_keyword(brief->queries.at[i], NULL)) return false;
    return brief->queries.count && !brief->asks_best && !brief->rules->judge_turn;
}

static bool print_formula(Script *script, zm_value kind, const char *text, const char *draws,
                          const char *grounds) {
    const Rules *rules = script->rules;
    Context *context = script->brief->context;
    const char *whole =
        *draws ? spelt(script, "-1 if (%s) else 0 if (%s) else 1", text, draws) : text;
    script->formula_rules =
        rules_read(context, rules->file_name, rules->source, strlen(rules->source), whole);
    if (!script->formula_rules) return false;
    const Expr *formula = script->formula_rules->formula;
    script->form = kind == ZM_GRUNDY   ? FORM_GRUNDY
                   : kind == ZM_MARGIN ? FORM_MARGIN
                   : *draws            ? FORM_OUTCOME
                                       : FORM_LOSES;
    script_explain(script, "%s %s.",
                   kind == ZM_GRUNDY   ? "A position's Grundy value is"
                   : kind == ZM_MARGIN ? "The mover ends ahead by"
                                       : "The mover loses just where",
                   strlen(text) <= LONGEST_QUOTED ? text
                   : kind == ZM_OUTCOME           ? "the formula below holds"
                                                  : "the formula below");
    if (*draws) script_explain(script, "The rest are wins, or draws where the formula says so.");
    script_explain(script, "%s: %.400s.", script->is_unproved ? "Checked" : "Proof", grounds);
    if (script->brief->has_sums)
        script_explain(script,
                       "A sum is lost just when the exclusive-or of its parts' values is 0.");
    if (may_stand_inline(script, formula, whole) &&
        (script->form != FORM_LOSES || expr_is_truth(formula))) {
        script->formula = formula;
        return true;
    }
    open_function(script, form_function(script), "");
    if (is_first_turn(script->brief)) script->turn = "0";
    say(script,
        script->form == FORM_LOSES && !expr_is_truth(formula) ? "return %e != 0\n" : "return %e\n",
        formula);
    close_block(script);
    return true;
}

/* ---- Over integers ---- */

/* It shares all but the params with the original. Those that the judge sets are open, and are at
 * least 1 or 0 if the judge block says so and the rules set no floor. */
static const Rules *with_judged_params(const Brief *brief, Context *context, Arena *arena) {
    size_t count = brief->rules->params.count;
    Rules *rules = arena_copy(context, arena, brief->rules, sizeof *rules);
    Variable **params = arena_new(context, arena, count + 1, sizeof(Variable *));
    for (size_t i = 0; i < count && context_ok(context); i++) {
        const Variable *original = brief->rules->params.at[i];
        Expr floor = {EXPR_NUMBER, .number = lesser(number_of(&brief->extents, original).low, 1)};
        Variable own = *original;
        if (brief->sources[i] != PARAM_IS_DEFAULT) own.value = NULL;
        if (!own.domain.low && !own.domain.members && floor.number >= 0)
            own.domain.low = arena_copy(context, arena, &floor, sizeof floor);
        params[i] = arena_copy(context, arena, &own, sizeof own);
    }
    if (!context_ok(context)) return NULL;
    rules->params.at = params;
    return rules;
}

static void find_slopes(Script *script, const Model *model, const Claim *claim) {
    Terms *terms = model->terms;
    Formula formula = claim_formula(model, claim);
    const Term *shifted[FIRST_CHOICE + 1] = {
        [FIRST_CHOICE] =
            term_add(terms, term_variable(terms, FIRST_CHOICE), term_number(terms, 1))};
    for (size_t i = 0; i < model->transition_count; i++) {
        const Transition *own = &model->transitions[i];
        if (own->choice_count != 1 || own->move->arguments.count != 1) continue;
        const Term *worth = move_worth(model, own, script->brief->kind, &formula);
        const Term *rise =
            term_subtract(terms, term_substitute(terms, worth, shifted, COUNT_OF(shifted)), worth);
        for (int slope = -1; slope <= 1; slope += 2)
            if (presburger_test(terms,
                                term_and(terms, term_and(terms, model->inside, own->in_range),
                                         term_differs(terms, rise, term_number(terms, slope))),
                                &model->box) == IMPOSSIBLE)
                script->slopes[own->move->index] = slope;
    }
}

static bool print_integer_formula(Script *script) {
    const Brief *brief = script->brief;
    Context own =
        context_fork(brief->context, script->is_unproved ? 3 * INTEGER_SECONDS : INTEGER_SECONDS);
    const Rules *rules = with_judged_params(brief, &own, &script->arena);
    Given *unset = arena_new(&own, &script->arena, brief->rules->params.count + 1, sizeof *unset);
    Model model = {0};
    Claim claim = {0};
    Text open = {0};
    bool is_found = false;
    if (context_ok(&own) && model_build(&own, rules, unset, false, &model)) {
        Study study = {&model, brief->kind, SAMPLE_LEVELS, .wants_unproved = script->is_unproved,
                       .truth = &solver_truth};
        is_found = (script->is_unproved ? study_pattern(&study, &claim)
                                        : study_heap_period(&study, 1 << 14, &open) &&
                                              study_search(&study, &claim)) &&
                   claim.text.count && (!claim.has_draws || claim.draws_text.count) &&
                   (claim.standing == CLAIM_PROVED ||
                    (script->is_unproved && claim.standing == CLAIM_CHECKED));
        study_free(&study);
    }
    script->is_unproved &= claim.standing != CLAIM_PROVED || !is_found;
    if (is_found && brief->asks_best && brief->kind != ZM_OUTCOME && !script->is_unproved)
        find_slopes(script, &model, &claim);
    is_found = is_found &&
               print_formula(script, brief->kind, claim.text.at, text_string(&claim.draws_text),
                             script->is_unproved ? "on a table of small positions"
                                                 : text_string(&claim.argument.words));
    memory_free(&own, open.at);
    claim_free(&own, &claim);
    model_free(&model);
    return context_poll(brief->context) && is_found;
}

/* ---- Over any state ---- */

static bool print_general_formula(Script *script, const Starts *starts) {
    const Brief *brief = script->brief;
    Context own =
        context_fork(brief->context, script->is_unproved ? CHECKED_SECONDS : LIST_SECONDS);
    Given *unset = arena_new(&own, &script->arena, brief->rules->params.count + 1, sizeof *unset);
    for (size_t i = 0; i < brief->rules->params.count; i++)
        if (brief->sources[i] != PARAM_IS_DEFAULT) unset = NULL;
    zm_value kind =
        starts && brief->kind == ZM_MARGIN && !brief->asks_margin ? ZM_OUTCOME : brief->kind;
    Conclusion found = {0};
    bool is_found =
        inquiry_pattern(&own, (Subject){brief->rules, unset, starts, kind, .truth = &solver_truth},
                        script->is_unproved ? ANY_FORMULA : ONLY_A_PROOF, &found) &&
        (found.standing == CLAIM_PROVED ||
         (script->is_unproved && found.standing == CLAIM_CHECKED));
    script->is_unproved &= found.standing != CLAIM_PROVED || !is_found;
    is_found = is_found &&
               print_formula(script, kind, found.formula.text.at, text_string(&found.formula.draws),
                             script->is_unproved
                                 ? spelt(script, "on %d small positions", (int64_t)found.positions)
                                 : text_string(&found.method));
    conclusion_free(&own, &found);
    return context_poll(brief->context) && is_found;
}

static bool may_have_formula(const Brief *brief) {
    return !brief->asks_score && !brief_has_whole_sums(brief) &&
           !(brief->asks_best && brief->rules->has_parts && rules_have_list_state(brief->rules));
}

bool print_proved_formula(Script *script) {
    const Brief *brief = script->brief;
    if (!may_have_formula(brief)) return false;
    if (!rules_have_list_state(brief->rules)) return print_integer_formula(script);
    return list_prover_reads(brief->context, brief->rules) && print_general_formula(script, NULL);
}

/* A guess at the logarithm of the number of positions. */
static double bits_of(const Brief *brief, Variables variables) {
    double bits = 0;
    for (size_t i = 0; i < variables.count; i++) {
        Extent extent = extent_of(&brief->extents, variables.at[i]);
        double size = log2(fmax(fabs((double)extent.number.low), fabs((double)extent.number.high)) +
                           1),
               count = 1;
        for (int depth = 1; depth <= variables.at[i]->depth; depth++)
            count *= (double)extent_length(&extent, depth)->high;
        bits += variables.at[i]->kind == VARIABLE_STATE ? count * fmax(size, 1)
                : variables.at[i]->depth                ? log2(count + 1)
                                                        : size;
    }
    return bits;
}

/* An exact search is better wherever it is likely to end. */
bool print_checked_formula(Script *script) {
    const Brief *brief = script->brief;
    const Rules *rules = brief->rules;
    if (!brief->context->allow_unproved || !may_have_formula(brief) ||
        fmax(bits_of(brief, rules->state), 2 * bits_of(brief, rules->params)) <= BITS_OF_A_SEARCH)
        return false;
    script->is_unproved = true;
    if (!rules_have_list_state(rules) && print_integer_formula(script)) return true;
    return context_ok(brief->context) &&
           print_general_formula(script,
                                 brief->asks_best || brief->has_sums ? NULL : &judge_starts);
}
