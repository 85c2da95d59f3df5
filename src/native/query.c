/* The judge block's questions. Each fills `asked` with the params, the state and the turn, and
 * puts the position to the formula or the solver. */
#include "native/program_writer.h"

static bool is_by_formula(const Generator *generator) {
    return generator->rules->formula && !generator->plan->asks_best;
}

static void write_pass_params(Generator *generator) {
    Variables params = generator->rules->params;
    Code outer = begin_code(generator);
    write_line(generator, "static void pass_params(const Datum *asked) {");
    write_line(generator, "bool has_changed = false;");
    for (size_t i = 0; i < params.count; i++)
        write_line(generator, "has_changed |= pass_param(asked, %zu, %d);", i, params.at[i]->depth);
    write_line(generator, "%s}",
               is_by_formula(generator) ? "" : "if (has_changed) forget_positions();\n");
    end_code(generator, outer);
}

static void write_state_asked(Generator *generator) {
    const Rules *rules = generator->rules;
    Code outer = begin_code(generator);
    write_line(generator, "static State state_asked(Run *run, const Datum *asked, int turn) {");
    write_line(generator, "State now;\nmemset(&now, 0, sizeof now);");
    for (size_t i = 0; i < rules->state.count; i++) {
        const Variable *variable = rules->state.at[i];
        const char *name = variable_name(generator, variable);
        const char *datum = spell(generator, "asked[%zu]", given_index(rules, variable));
        const char *value = spell(generator, "%s.%s", datum, variable->depth ? "list" : "number");
        if (variable->value)
            value = spell(generator, "%s.is_known ? %s : %s", datum, value,
                          spell_operand(generator, variable->value));
        write_line(generator, "now.%s = %s;", name, spell_shaped(generator, variable, value));
    }
    write_line(generator, "if (!inside(run, now, turn)) give_up(\"a position lies outside the "
                          "domains\");\nreturn now;\n}");
    end_code(generator, outer);
}

void write_query_support(Generator *generator) {
    write_pass_params(generator);
    write_state_asked(generator);
}

static void write_given(Generator *generator, const Keyword *keyword, const char *value,
                        int depth) {
    write_line(generator, "asked[%zu] = given_%s(%s);",
               given_index(generator->rules, keyword->target), depth ? "list" : "number", value);
}

/* Gives the number of components as a C expression, or NULL if it is no sum. */
static const char *write_keywords(Generator *generator, const Expr *query) {
    const char *count = NULL;
    write_line(generator, "Datum asked[ASKED];\nmemcpy(asked, run->data + GIVEN, sizeof asked);");
    for (size_t i = 0; i < query->keyword_count; i++) {
        const Keyword *keyword = &query->keywords[i];
        const char *value = spell_expr(generator, keyword->value);
        if (!keyword->each) {
            write_given(generator, keyword, value, keyword->value->depth);
            continue;
        }
        write_line(generator, "Seq several%zu = %s;", i, value);
        if (count) write_line(generator, "if (several%zu.count != %s) fail(run);", i, count);
        count = spell(generator, "several%zu.count", i);
    }
    if (count && !generator->rules->allows_sums)
        write_line(generator, "if (%s != 1) fail(run);", count);
    write_line(generator,
               "int64_t given_turn = asked[ASKED - 1].is_known ? asked[ASKED - 1].number : 0;\n"
               "int turn = between(given_turn, 0, 1) ? (int)given_turn : (int)fail(run);\n"
               "check(run);\npass_params(asked);");
    return count;
}

static void write_components(Generator *generator, const Expr *query, const char *count) {
    if (count) write_line(generator, "for (int32_t place = 0; place < %s; place++) {", count);
    for (size_t i = 0; i < query->keyword_count; i++) {
        const Keyword *keyword = &query->keywords[i];
        int depth = keyword->value->depth - 1;
        if (keyword->each)
            write_given(generator, keyword,
                        spell(generator, "%s(several%zu)[place]", depth ? "rows" : "numbers", i),
                        depth);
    }
    write_line(generator, "State now = state_asked(&solver, asked, turn);");
    if (is_by_formula(generator))
        write_line(generator, "value ^= formula(&solver, now, turn);");
    else
        write_line(generator, "components = push_number(&solver, components, position_of(now, "
                              "turn_after(turn, true)));");
    if (count) write_line(generator, "}");
}

static const char *spell_answer(Generator *generator, const Expr *query, bool is_sum) {
    bool by_formula = is_by_formula(generator);
    const char *value = !by_formula                  ? "value_of(components, turn)"
                        : generator->plan->by_grundy ? "(value ? 1 : -1)"
                                                     : "value";
    switch (query->query) {
    case QUERY_WINS: return spell(generator, "%s > 0", value);
    case QUERY_LOSES: return spell(generator, "%s < 0", value);
    case QUERY_DRAWS: return spell(generator, "%s == 0", value);
    case QUERY_GRUNDY: return by_formula ? "value" : "grundy_of(components)";
    case QUERY_SCORE: return "score_of(numbers(components)[0], turn)";
    case QUERY_BEST:
        return spell(generator, "best_moves(components, turn, %zu, %s, %d)", query->move->index,
                     is_sum ? "true" : "false", query->depth);
    default: return value;
    }
}

const char *spell_query(Generator *generator, const Expr *query) {
    if (query->query == QUERY_MORE) return "(peek() != 0)";
    Helper helper = begin_helper(generator, query, "ask");
    const char *count = write_keywords(generator, query);
    write_line(generator,
               is_by_formula(generator) ? "int64_t value = 0;" : "Seq components = no_list();");
    write_components(generator, query, count);
    write_line(generator, "%s result = %s;", c_type(query->depth),
               spell_answer(generator, query, count != NULL));
    if (!is_by_formula(generator)) write_line(generator, "list_free(&solver, components, 1);");
    write_line(generator, "release(&solver, NULL);\ncheck(&solver);");
    return end_helper(generator, helper, query->depth);
}
