/* Queries, as calls of the function that the method has defined. */
#include "emit/script/script.h"

static bool is_query(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind == EXPR_QUERY;
}

/* By a keyword, the judge's variable of that name, or the default. */
static const char *spell_given(Script *script, const Expr *query, const Variable *variable) {
    const Keyword *keyword = query_keyword(query, variable);
    const Variable *twin = keyword ? NULL : judge_twin(script, variable);
    const char *value = "0";
    if (keyword && keyword->each) {
        value = spelt(script, "_each%s", script_own_state(script)[variable->index]);
    } else if (keyword || twin) {
        value = keyword ? spelt(script, "%e", keyword->value) : spell_name(script, twin);
    } else if (variable) {
        script->is_in_judge = false;
        value = spelt(script, "%e", variable->value);
        script->is_in_judge = true;
    }
    return variable && variable->is_sorted ? spelt(script, "sorted(%s)", value) : value;
}

/* The loop over the components of a sum. */
static const char *spell_each(Script *script, const Expr *query, const char *counter) {
    const char *names = counter, *lists = "";
    size_t count = 0;
    for (size_t i = 0; i < query->keyword_count; i++) {
        const Keyword *keyword = &query->keywords[i];
        if (!keyword->each) continue;
        if (*counter && !count) lists = spelt(script, "1..len(%e)", keyword->value);
        names = spelt(script, "%s%s_each%s", names, *names ? ", " : "",
                      script_own_state(script)[keyword->target->index]);
        lists = spelt(script, "%s%s%e", lists, *lists ? ", " : "", keyword->value);
        count++;
    }
    return spelt(script, count > 1 || *counter ? "for %s in zip(%s)" : "for %s in %s", names,
                 lists);
}

static const char *spell_compared(Script *script, Query query, const char *value) {
    if (query == QUERY_GRUNDY || query == QUERY_MARGIN) return value;
    bool is_signed = script->form != FORM_LOSES && script->form != FORM_GRUNDY;
    if (query == QUERY_DRAWS) return is_signed ? spelt(script, "(%s == 0)", value) : "0";
    if (script->form == FORM_LOSES)
        return query == QUERY_WINS ? spelt(script, "(not %s)", value) : value;
    return spelt(script,
                 query == QUERY_WINS ? (is_signed ? "(%s > 0)" : "(%s != 0)")
                                     : (is_signed ? "(%s < 0)" : "(%s == 0)"),
                 value);
}

static const char *best_function(Script *script, const Move *move) {
    return spelt(script, "best_moves%d", (int64_t)move->index);
}

static const char *spell_best(Script *script, const Expr *query, const char *position,
                              const char *value, const char *sum) {
    const char *name = best_function(script, query->move), *comma = *position ? ", " : "";
    if (script->form == FORM_NUMBER) script_decline(script);
    if (query_is_sum(query))
        return spelt(script,
                     "[[_number] + _best for _sum in [%s] if _sum != 0 %s "
                     "for _best in %s(%s, %s ^ _sum)]",
                     sum, spell_each(script, query, "_number"), name, position, value);
    if (script->form == FORM_GRUNDY) return spelt(script, "%s(%s%s0)", name, position, comma);
    if (script->form == FORM_LOSES) return spelt(script, "%s(%s%s1)", name, position, comma);
    return spelt(script,
                 script->form == FORM_OUTCOME && !script->rules->is_scoring ? "%s(%s%smax(%s, 0))"
                                                                            : "%s(%s%s%s)",
                 name, position, comma, value);
}

static const char *spell_answer(Script *script, const Expr *query) {
    const Rules *rules = script->rules;
    StateWords outer = script->state, state = script->state = script_own_state(script);
    for (size_t i = 0; i < rules->state.count; i++)
        state[i] = spell_given(script, query, rules->state.at[i]);
    script->state = outer;
    const char *turn = rules->is_partisan ? spell_given(script, query, NULL) : "0";
    const char *position = spell_position(script, state, turn);
    if (query->query == QUERY_SCORE)
        return spelt(script, "%s(%s)", score_function(script), position);
    const char *value = spell_value(script, state, script->form == FORM_NUMBER ? "0" : turn);
    const char *each = query_is_sum(query) ? spell_each(script, query, "") : "";
    const char *sum = script->form == FORM_NUMBER
                          ? spelt(script, "sum_outcome([%s %s], %s)", value, each, turn)
                      : *each ? spelt(script, "xor(%s %s)", value, each)
                              : value;
    return query->query == QUERY_BEST ? spell_best(script, query, position, value, sum)
                                      : spell_compared(script, query->query, sum);
}

void print_query(Script *script, const Expr *query) {
    const Rules *rules = script->rules;
    if (query->query == QUERY_MORE || script->answer) {
        say(script, "%s", query->query == QUERY_MORE ? "more()" : script->answer);
        return;
    }
    bool is_nested = false;
    for (size_t i = 0; i < query->keyword_count; i++) {
        const Keyword *keyword = &query->keywords[i];
        is_nested |= expr_contains(keyword->value, is_query, NULL);
        if (keyword->each &&
            (!rules->allows_sums || !keyword->target || keyword->target->kind != VARIABLE_STATE)) {
            script_decline(script);
            return;
        }
    }
    const char *passed = "";
    for (size_t i = 0; i < rules->params.count; i++)
        if (script->brief->sources[i] == PARAM_IS_PASSED)
            passed = spelt(script, "%s%spass%v(%s)", passed, *passed ? " and " : "",
                           rules->params.at[i], spell_given(script, query, rules->params.at[i]));
    if (*passed && is_nested) script_decline(script);
    const char *answer = spell_answer(script, query);
    say(script,
        !*passed       ? "%s"
        : query->depth ? "(%s if %s else [])"
                       : "(%s if %s else 0)",
        answer, passed);
}

/* ---- Best moves ---- */

static void add_if_best(Script *script, const Played *played, void *user) {
    const Expr *query = user;
    const Move *move = played->move;
    const char *arguments = "[]";
    bool may_repeat = false;
    for (size_t i = 0; i < move->arguments.count; i++) {
        const Variable *argument = move->arguments.at[i].variable;
        bool is_flattened = query->depth == 2 && argument->depth;
        if (argument->depth > 1 && is_flattened) script_decline(script);
        const char *own = spelt(script, is_flattened ? "%v" : "[%v]", argument);
        arguments = i ? spelt(script, "%s + %s", arguments, own) : own;
        may_repeat |= move->arguments.at[i].source->kind != EXPR_RANGE;
        if (is_flattened && move->arguments.count > 1) script_decline(script);
    }
    say(script, "if %s == _worth", spell_worth(script, played, spell_value));
    if (may_repeat) say(script, " and %s not in _best", arguments);
    say(script, ": _best += [%s]\n", arguments);
}

static void aim(Script *script, const Played *played, void *user) {
    (void)user;
    say(script, "return %v + (_worth - %s) * %d\n", played->move->arguments.at[0].variable,
        spell_worth(script, played, spell_value), (int64_t)script->slopes[played->move->index]);
}

static void print_best_function(Script *script, const Expr *query) {
    const Move *move = query->move;
    const char *name = best_function(script, move), *source = NULL;
    if (script->slopes[move->index]) {
        say(script,
            "# The worth of this move goes in step with its argument, so only one can do.\n");
        open_function(script, spelt(script, "aim%s", name + strlen("best")), ", _worth");
        script_moves(script, move, NULL, aim, NULL);
        say(script, "return 0\n");
        close_block(script);
    }
    open_function(script, name, ", _worth");
    say(script, "_best = []\n");
    script_endings(script, "_best");
    if (script->slopes[move->index]) {
        Expr *const *ends = move->arguments.at[0].source->operands.at;
        say(script, "_aim = aim%s(%s, _worth)\n", name + strlen("best"),
            spell_position(script, script->state, script->turn));
        source = spelt(script, "max(_aim, %e)..min(_aim, %e)", ends[0], ends[1]);
    }
    script_moves(script, move, source, add_if_best, (void *)query);
    say(script, "return _best\n");
    close_block(script);
}

void print_query_functions(Script *script) {
    const Brief *brief = script->brief;
    for (size_t i = 0; i < script->rules->params.count; i++) {
        const Variable *param = script->rules->params.at[i];
        if (brief->sources[i] == PARAM_IS_PASSED)
            say(script,
                "def pass%v(_value):\n    if _value != %v:\n        %v = _value\n"
                "        _ = forget()\n    return 1\n",
                param, param, param);
    }
    for (size_t i = 0; i < brief->queries.count; i++) {
        const Expr *query = brief->queries.at[i];
        bool is_first = query->query == QUERY_BEST;
        for (size_t k = 0; k < i && is_first; k++) {
            const Expr *earlier = brief->queries.at[k];
            if (earlier->query != QUERY_BEST || earlier->move != query->move) continue;
            is_first = false;
            if (earlier->depth != query->depth) script_decline(script);
        }
        if (is_first) print_best_function(script, query);
    }
}
