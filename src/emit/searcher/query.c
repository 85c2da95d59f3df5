/* The judge block's questions. Each fills `asked` with the params, the state and the turn, and
 * puts the position to the formula or the solver. */
#include "emit/searcher/program_writer.h"

static bool is_by_formula(const Generator *generator) {
    return generator->rules->formula && !generator->plan->asks_best;
}

static void write_begin_position(Generator *generator) {
    Variables params = generator->rules->params;
    bool by_formula = is_by_formula(generator);
    generator_add(generator, "static %s;\n\n",
                  by_formula ? "int64_t formula_value" : "Seq components");
    Code outer = begin_code(generator);
    write_line(generator,
               "/* Gives the solver its params, and returns the turn. */\n"
               "static int begin_position(const Run *run, const Datum *asked) {\n"
               "int64_t turn = asked[ASKED - 1].is_known ? asked[ASKED - 1].number : 0;\n"
               "if (!between(turn, 0, 1)) give_up(\"the turn must be 0 or 1\");\n"
               "check(run);\nrelease(&solver, NULL);");
    for (size_t i = 0; i < params.count; i++)
        write_line(generator,
                   by_formula ? "pass_param(asked, %zu, %d);"
                              : "if (pass_param(asked, %zu, %d)) forget_positions();",
                   i, params.at[i]->depth);
    write_line(generator, "%s = 0;\nreturn (int)turn;\n}",
               by_formula ? "formula_value" : "components.count");
    end_code(generator, outer);
}

static void write_add_component(Generator *generator) {
    const Rules *rules = generator->rules;
    Code outer = begin_code(generator);
    write_line(generator, "static void add_component(Run *run, const Datum *asked, int turn) {");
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
                          "domains\");");
    if (is_by_formula(generator))
        write_line(generator, "formula_value ^= formula(run, now, turn);\n}");
    else
        write_line(generator, "components = add_key(components, now, turn);\n}");
    end_code(generator, outer);
}

void write_query_support(Generator *generator) {
    write_begin_position(generator);
    write_add_component(generator);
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
    write_line(generator, "int turn = begin_position(run, asked);");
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
    write_line(generator, "add_component(&solver, asked, turn);");
    if (count) write_line(generator, "}");
}

static const char *spell_answer(Generator *generator, const Expr *query, bool is_sum) {
    bool by_formula = is_by_formula(generator);
    const char *value = !by_formula                  ? "value_of(components, turn)"
                        : generator->plan->by_grundy ? "(formula_value ? 1 : -1)"
                                                     : "formula_value";
    switch (query->query) {
    case QUERY_WINS: return spell(generator, "%s > 0", value);
    case QUERY_LOSES: return spell(generator, "%s < 0", value);
    case QUERY_DRAWS: return spell(generator, "%s == 0", value);
    case QUERY_GRUNDY: return by_formula ? "formula_value" : "grundy_of(components)";
    case QUERY_SCORE: return "score_of(components, turn)";
    case QUERY_BEST:
        return spell(generator, "best_moves(components, turn, %zu, %s, %d)", query->move->index,
                     is_sum ? "true" : "false", query->depth);
    case QUERY_MARGIN:
    case QUERY_REMOTENESS:
    case QUERY_ENDLESS:
    case QUERY_MORE: break; /* which asks about no position */
    }
    return value;
}

const char *spell_query(Generator *generator, const Expr *query) {
    if (query->query == QUERY_MORE) return "(peek() != 0)";
    Helper helper = begin_helper(generator, query, "ask");
    const char *count = write_keywords(generator, query);
    write_components(generator, query, count);
    write_line(generator, "%s result = %s;", c_type(query->depth),
               spell_answer(generator, query, count != NULL));
    write_line(generator, "check(&solver);");
    return end_helper(generator, helper, query->depth);
}
