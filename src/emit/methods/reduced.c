/* Methods for a simpler game: the library's reductions print its rules, and a function of the
 * script leads from a position as written to the one that stands for it. */
#include "emit/methods/reduced.h"

#include "reduce/ends_rules.h"
#include "reduce/reduction.h"
#include "reduce/rewrite/usage.h"

extern const Reduction totals_reduction;

bool inner_enter(Script *script, const Rules *rules, Inner *inner) {
    const Brief *outer = script->brief;
    *inner = (Inner){outer, script->prefix,
                     .brief = {outer->context, rules, outer->language, .kind = outer->kind}};
    Brief *brief = &inner->brief;
    brief->sources = memory_new(outer->context, rules->params.count + 1, sizeof *brief->sources);
    brief->starts = memory_new(outer->context, rules->state.count + 1, sizeof *brief->starts);
    for (size_t i = 0; context_ok(outer->context) && i < rules->params.count; i++) {
        brief->sources[i] = PARAM_IS_PASSED;
        if (i < outer->rules->params.count)
            extents_note(outer->context, &brief->extents, rules->params.at[i],
                         extent_of(&outer->extents, outer->rules->params.at[i]));
    }
    script->brief = brief;
    script->printer.rules = script->rules = rules;
    script->prefix = spelt(script, "%ssimpler_", script->prefix);
    return context_ok(outer->context);
}

void inner_leave(Script *script, Inner *inner) {
    script->brief = inner->outer;
    script->printer.rules = script->rules = inner->outer->rules;
    script->prefix = inner->prefix;
    brief_free(&inner->brief);
}

void inner_note(Inner *inner, const Variable *variable, Extent extent) {
    extents_note(inner->brief.context, &inner->brief.extents, variable, extent);
}

Extent extent_of_numbers(Interval numbers) {
    Extent extent = NO_EXTENT;
    extent.number = numbers;
    return extent;
}

static const Variable *state_named(const Rules *rules, const char *name) {
    for (size_t i = 0; i < rules->state.count; i++)
        if (strcmp(rules->state.at[i]->name, name) == 0) return rules->state.at[i];
    return NULL;
}

static void keep_variable(Inner *inner, const Variable *own) {
    const Variable *old = state_named(inner->outer->rules, own->name);
    inner_note(inner, own, extent_of(&inner->outer->extents, old));
}

/* New rules raise an error where an assumption fails. A table or a formula proves that none does,
 * but a search could meet one. */
static bool assumes_nothing(const Rules *rules) {
    for (size_t i = 0; i < rules->function_count; i++)
        if (strstr(rules->functions[i]->name, "_check")) return false;
    return true;
}

bool inner_print(Script *script, bool may_search) {
    static MethodPrinter *const methods[] = {
        print_proved_formula, print_period,         print_quick_table, print_window,
        print_capped_kernel,  print_without_totals, print_slow_table};
    size_t said = script->reason.count;
    for (size_t i = 0; i < COUNT_OF(methods) && context_ok(script->brief->context); i++) {
        if (methods[i](script)) return true;
        script->reason.at[script->reason.count = said] = '\0';
    }
    return may_search && assumes_nothing(script->rules) && print_search(script);
}

Game game_of_script(Script *script) {
    return (Game){script->rules, .game_cache = &script->reduced_rules};
}

/* ---- A list that shrinks at its ends ---- */

static bool note_ends(Script *script, Inner *inner, const Shrinking *own) {
    const Rules *rules = inner->brief.rules, *old = inner->outer->rules;
    Extent list = extent_of(&inner->outer->extents, own->list);
    Variable *whole = rules->params.at[old->params.count];
    Expr *name =
        arena_copy(inner->brief.context, &script->arena,
                   &(Expr){EXPR_VARIABLE, .depth = whole->depth, .variable = whole}, sizeof(Expr));
    Expr **operands = arena_copy(inner->brief.context, &script->arena, &name, sizeof name);
    Expr *length = arena_copy(
        inner->brief.context, &script->arena,
        &(Expr){EXPR_BUILTIN, .operands = {operands, 1}, .builtin = BUILTIN_LEN}, sizeof(Expr));
    inner_note(inner, whole, list);
    if (own->merges)
        inner_note(inner, rules->params.at[whole->index + 1],
                   extent_of_arithmetic(EXPR_MULTIPLY, list.number, *extent_length(&list, 1)));
    for (size_t i = 0, ends = 0; i < rules->state.count; i++) {
        if (state_named(old, rules->state.at[i]->name)) {
            keep_variable(inner, rules->state.at[i]);
        } else if (!ends++ && own->moves_front) {
            inner_note(inner, rules->state.at[i], extent_of_numbers((Interval){0, 0}));
        } else {
            inner_note(inner, rules->state.at[i],
                       extent_of_numbers(*extent_length(&list, whole->depth)));
            inner->brief.starts[i] = length;
        }
    }
    return !own->merges || extent_length(&list, 1)->low > 0;
}

/* `inner_call` is the name of the simpler game's function. */
static void print_ends_function(Script *script, const Rules *rules, const Shrinking *own,
                                const char *name, const char *inner_call) {
    const Variable *whole = rules->params.at[script->rules->params.count];
    open_function(script, name, "");
    const char *list = script->state[own->list->index], *position = "";
    say(script, "%v = %s\n", whole, list);
    if (own->merges) say(script, "%v = sum(%s)\n", rules->params.at[whole->index + 1], list);
    for (size_t i = 0, ends = 0; i < rules->state.count; i++) {
        const Variable *old = state_named(script->rules, rules->state.at[i]->name);
        position = spelt(script, i ? "%s, %s" : "%s%s", position,
                         old                           ? script->state[old->index]
                         : !ends++ && own->moves_front ? "0"
                                                       : spelt(script, "len(%s)", list));
    }
    say(script, "_ = forget()\nreturn %s(%s%s)\n", inner_call, position,
        rules->is_partisan ? spelt(script, ", %s", script->turn) : "");
    close_block(script);
}

bool print_by_ends(Script *script) {
    const Brief *brief = script->brief;
    const Rules *old = script->rules;
    Shrinkings lists = {0};
    for (size_t i = 0; i < old->state.count; i++)
        if (old->state.at[i]->depth &&
            (lists.count++ || !shrinking_read(old, old->state.at[i], lists.at)))
            return false;
    if (!lists.count || brief->has_sums || brief->asks_best || !domains_are_fixed(old))
        return false;
    Printer printer = {brief->context, old, shrinking_hooks, .user = &lists};
    print_rules(&printer);
    Game from = game_of_script(script), to;
    if (!game_rewrite(&printer, &from, NULL, &to) || !to.rules->state.count) return false;
    Inner inner;
    bool fits = inner_enter(script, to.rules, &inner) && note_ends(script, &inner, lists.at);
    inner.brief.is_asked_once = true;
    inner.brief.asks_score = brief->asks_score;
    script_explain(script,
                   "The list only shrinks at its ends, so indices into it stand for what is left.");
    fits = fits && inner_print(script, false);
    const char *value = form_function(script), *score = score_function(script);
    inner_leave(script, &inner);
    if (fits) print_ends_function(script, to.rules, lists.at, form_function(script), value);
    if (fits && brief->asks_score)
        print_ends_function(script, to.rules, lists.at, score_function(script), score);
    return fits;
}

/* ---- A score in the state ---- */

bool print_without_totals(Script *script) {
    const Brief *brief = script->brief;
    const Rules *old = script->rules;
    Game from = game_of_script(script), to = {0};
    void *self = brief->asks_score || rules_have_list_state(old)
                     ? NULL
                     : totals_reduction.open(brief->context, &from, (Span){0}, &to);
    int64_t *position = self ? arena_new(brief->context, &script->arena,
                                         POSITION_HEADER + old->state.count, sizeof *position)
                             : NULL;
    Inner inner;
    bool fits = position && to.rules->state.count && to.rules->is_scoring;
    const char *value = NULL;
    if (fits) {
        fits = inner_enter(script, to.rules, &inner);
        inner.brief.is_asked_once = brief->is_asked_once;
        for (size_t i = 0; fits && i < to.rules->state.count; i++) {
            const Variable *own = to.rules->state.at[i];
            keep_variable(&inner, own);
            inner.brief.starts[i] = brief_start(brief, state_named(old, own->name));
        }
        script_explain(script,
                       "Points count as they are earned, so the score is no part of a position.");
        fits = fits && inner_print(script, false);
        value = form_function(script);
        inner_leave(script, &inner);
    }
    if (fits) {
        open_function(script, form_function(script), "");
        const char *kept = "", *banked = "0";
        for (size_t i = 0; i < old->state.count; i++) {
            position[POSITION_HEADER + i] = 1;
            int64_t sign =
                totals_reduction.banked(self, (Span){position, POSITION_HEADER + old->state.count});
            position[POSITION_HEADER + i] = 0;
            if (sign)
                banked = spelt(script, sign > 0 ? "%s + %s" : "%s - %s", banked, script->state[i]);
            if (!sign) kept = spelt(script, *kept ? "%s, %s" : "%s%s", kept, script->state[i]);
        }
        say(script, "return %s(%s%s) + (%s) * (1 - 2 * _turn)\n", value, kept,
            to.rules->is_partisan ? ", _turn" : "", banked);
        close_block(script);
    }
    memory_free(brief->context, self);
    return fits;
}
