#include "emit/searcher/program.h"

#include <string.h>

#include "base/embedded.h"
#include "codegen/expansion.h"
#include "emit/searcher/program_writer.h"
#include "emit/write/prune.h"

enum { LONGEST_QUOTED_RULES = 4 << 10, LONGEST_UNPRUNED = 4 * PROGRAM_LIMIT };

/* ---- What the judge block asks ---- */

typedef struct {
    Plan *plan;
    bool *has_sums;
} Survey;

static bool note_query(const Expr *expr, const void *user) {
    const Survey *survey = user;
    if (expr->kind != EXPR_QUERY || expr->query == QUERY_MORE) return false;
    survey->plan->asks_anything = true;
    survey->plan->asks_best |= expr->query == QUERY_BEST;
    survey->plan->by_grundy |= expr->query == QUERY_GRUNDY;
    for (size_t i = 0; i < expr->keyword_count; i++) *survey->has_sums |= expr->keywords[i].each;
    return false;
}

/* Of a domain, the program asks only whether a word may hold quotes and brackets. */
static bool item_contains(const ReadItem *item, ExprTest *test, const void *user) {
    if (item->domain.is_text && domain_contains(item->domain, test, user)) return true;
    for (size_t level = 0; level < item->length_count; level++)
        if (expr_contains(item->lengths[level].exact, test, user) ||
            expr_contains(item->lengths[level].low, test, user))
            return true;
    return false;
}

static bool program_block_contains(Block block, ExprTest *test, const void *user) {
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        if (stmt->kind == STMT_REQUIRE) continue;
        for (size_t k = 0; k < stmt->item_count; k++)
            if (item_contains(&stmt->items[k], test, user)) return true;
        if (stmt_contains(stmt, test, user) || program_block_contains(stmt->body, test, user) ||
            program_block_contains(stmt->otherwise, test, user))
            return true;
    }
    return false;
}

static Plan make_plan(const Rules *rules) {
    Plan plan = {0};
    bool has_sums = rules->has_parts;
    program_block_contains(rules->judge, note_query, &(Survey){&plan, &has_sums});
    /* A proved formula rules out the cycles that would stand in the way of Grundy values. */
    plan.whole_sums = has_sums && rules->allows_sums && !rules->formula;
    plan.by_grundy |= has_sums && rules->allows_grundy;
    return plan;
}

/* ---- The rules' part of the solver ---- */

/* Bits for each state variable in a dense key; 0 for none. So few bound the memory that pages of
 * scattered positions can take. */
static int dense_bits(const Rules *rules) {
    for (size_t i = 0; i < rules->state.count; i++)
        if (rules->state.at[i]->depth) return 0;
    return rules->state.count == 0   ? 0
           : rules->state.count == 1 ? 24
                                     : 26 / (int)rules->state.count;
}

/* The depth of what `best` gives for this move: arguments keep their shape if all have one. */
static int arguments_depth(const Move *move) {
    int depth = move->arguments.count ? move->arguments.at[0].variable->depth : 0;
    for (size_t i = 0; i < move->arguments.count; i++)
        if (move->arguments.at[i].variable->depth != depth) return 2;
    return depth + 2;
}

static void name_move(Generator *generator, const Move *move) {
    write_line(generator, "if (named.wanted == %zu) {", move->index + 1);
    write_line(generator, "Seq arguments = no_list();");
    int depth = arguments_depth(move);
    for (size_t i = 0; i < move->arguments.count; i++) {
        const Variable *argument = move->arguments.at[i].variable;
        const char *name = variable_name(generator, argument);
        if (!argument->depth)
            write_line(generator, "arguments = push_number(run, arguments, %s);", name);
        else
            write_line(generator, "arguments = push_%s(run, arguments, %s, %d);",
                       depth > 2 ? "row" : "integers", name, argument->depth + (depth > 2));
    }
    write_line(generator, "named.arguments = push_row(run, named.arguments, arguments, %d);",
               depth);
    write_line(generator, "named.depth = %d;\nlist_free(run, arguments, %d);\n}", depth, depth - 1);
}

static void write_formula(Generator *generator) {
    bool by_grundy = generator->plan->by_grundy;
    Helper helper = {.outer = begin_code(generator)};
    write_line(generator, "/* The %s, by the proved formula. */",
               by_grundy ? "Grundy value" : "outcome");
    write_line(generator, "static inline int64_t formula(Run *run, State now, int turn) {");
    helper.start = bookmark(generator);
    write_line(generator, "int64_t result = %s%s;",
               spell_operand(generator, generator->rules->formula), by_grundy ? "" : " ? -1 : 1");
    end_helper(generator, helper, 0);
}

static bool flag_holds(const Generator *generator, const char *line) {
    const struct {
        const char *line;
        bool holds;
    } flags[] = {{"#if BY_GRUNDY\n", generator->plan->by_grundy},
                 {"#if WHOLE_SUMS\n", generator->plan->whole_sums},
                 {"#if IS_SCORING\n", generator->rules->is_scoring},
                 {"#if HAS_FORMULA\n", generator->rules->formula != NULL}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (strncmp(line, flags[i].line, strlen(flags[i].line)) == 0) return flags[i].holds;
    return false;
}

/* Settles its `#if` lines here, so that pruning sees only what this game needs. */
static void add_answers(Generator *generator) {
    unsigned skipped = 0; /* a bit for each open `#if`, the innermost lowest */
    const char *line = embedded_text("src/runtime/program_answers.h");
    for (size_t length = 0; *line; line += length) {
        length = strcspn(line, "\n") + 1;
        if (strncmp(line, "#if ", strlen("#if ")) == 0)
            skipped = skipped << 1 | !flag_holds(generator, line);
        else if (strncmp(line, "#else\n", length) == 0)
            skipped ^= 1;
        else if (strncmp(line, "#endif\n", length) == 0)
            skipped >>= 1;
        else if (!skipped)
            generator_add(generator, "%.*s", (int)length, line);
    }
    generator_add(generator, "\n");
}

static void write_sections(Generator *generator) {
    const Rules *rules = generator->rules;
    const Plan *plan = generator->plan;
    bool has_solver = plan->asks_anything && (!rules->formula || plan->asks_best);
    if (has_solver && !rules->formula) {
        generator_add(generator, "/* ---- The searches ---- */\n\n");
        add_runtime(generator, "depth_first.h");
        if (!rules->is_scoring) add_runtime(generator, "retrograde.h");
        if (plan->whole_sums) add_runtime(generator, "sums.h");
    }
    generator_add(generator,
                  "enum { GIVEN = %zu, ASKED = %zu, BY_GRUNDY = %d, HAS_DENSE_KEYS = %d };\n\n",
                  rules->params.count + rules->constants.count, given_index(rules, NULL) + 1,
                  plan->by_grundy, dense_bits(rules) > 0);
    add_runtime(generator, "program_io.h");
    generator_add(generator, "/* ---- The rules ---- */\n\n");
    generate_ending(generator);
    if (rules->formula) write_formula(generator);
    if (has_solver) {
        generate_program_expansion(generator, dense_bits(rules),
                                   plan->asks_best ? name_move : NULL);
        add_answers(generator);
    }
    generator_add(generator, "/* ---- The judge block ---- */\n\n");
    write_query_support(generator);
    write_judge_block(generator);
}

/* ---- The whole file ---- */

static void write_head(Context *context, const Rules *rules, Text *program) {
    text_add(context, program,
             "/* Written by Zermelo. It compiles as C99 or C++11, with GCC or Clang.\n");
    if (strlen(rules->source) <= LONGEST_QUOTED_RULES) {
        text_add(context, program, " *\n * The rules:\n *\n");
        add_comment_text(context, rules->source, " *   ", program);
    }
    if (rules->formula) {
        text_add(context, program, " *\n * The formula, which is proved for every position:\n *\n");
        add_comment_text(context, rules->formula_source, " *   ", program);
    }
    text_add(context, program,
             " */\n"
             "#ifndef __clang__ /* GCC 12 can miscompile loops without this. */\n"
             "#pragma GCC optimize(\"no-delete-null-pointer-checks\")\n"
             "#endif\n");
    static const char *const headers[] = {"stdbool", "stddef", "stdint",
                                          "stdio",   "stdlib", "string"};
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        text_add(context, program, "#include <%s.h>\n", headers[i]);
    text_add(context, program, "\n/* Rules need not use all that they are offered. */\n");
    static const char *const unused[] = {"parameter", "variable", "but-set-variable", "label"};
    for (size_t i = 0; i < COUNT_OF(unused); i++)
        text_add(context, program, "#pragma GCC diagnostic ignored \"-Wunused-%s\"\n", unused[i]);
    text_add(context, program, "\n");
}

bool program_write(Context *context, const Rules *rules, Text *program) {
    Plan plan = make_plan(rules);
    Generator *generator = context_ok(context) ? generator_new(context, rules) : NULL;
    if (!generator) return false;
    generator->hooks = &judge_hooks;
    generator->plan = &plan;
    write_sections(generator);
    Text source = {0};
    if (generator_finish(generator, &source) && source.count <= LONGEST_UNPRUNED) {
        write_head(context, rules, program);
        if (prune_source(context, source.at, "", program))
            fit_source(context, program, PROGRAM_LIMIT);
    }
    if (source.count > LONGEST_UNPRUNED || program->count >= PROGRAM_LIMIT)
        context_fail(context, ZM_LIMIT,
                     "the program would pass the limit of %d KiB; shorten the rules, or work out "
                     "their long tables with a function",
                     PROGRAM_LIMIT >> 10);
    memory_free(context, source.at);
    return context_ok(context);
}
