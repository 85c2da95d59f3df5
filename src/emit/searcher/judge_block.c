/* The judge block as `main`: reading, printing, and telling the rules what it has set. */
#include "emit/searcher/program_writer.h"

size_t given_index(const Rules *rules, const Variable *variable) {
    if (!variable) return rules->params.count + rules->state.count;
    return variable->index + (variable->kind == VARIABLE_STATE ? rules->params.count : 0);
}

/* A param takes what was given, else its default. */
static void find_datum(Generator *generator, const Variable *variable) {
    int depth = variable->depth;
    write_line(generator, "if (datum->is_known) return datum;");
    Bookmark start = bookmark(generator);
    const char *value = variable->value ? spell_operand(generator, variable->value)
                        : depth         ? "fail_list(run)"
                                        : "fail(run)";
    if (variable->kind == VARIABLE_PARAM) {
        value = spell(generator, "datum[GIVEN].is_known ? datum[GIVEN].%s : %s",
                      depth ? "list" : "number", value);
        value = spell_shaped(generator, variable, value);
    }
    if (depth)
        write_line(generator, "keep_list(run, datum, %s, %d);", value, depth);
    else
        write_line(generator, "*datum = given_number(%s);", value);
    write_release(generator, start);
}

const char *spell_shaped(Generator *generator, const Variable *variable, const char *value) {
    int depth = variable->depth;
    generator->code.temporaries += depth > 0;
    if (depth && variable->is_sorted) value = spell(generator, "sorted(run, %s, %d)", value, depth);
    if (depth && variable->is_text) value = spell(generator, "as_text(run, %s, %d)", value, depth);
    return value;
}

typedef enum { WAS_READ, WAS_ASSIGNED, WAS_COUNTED } Store;

/* Only `read` overrides a default, and only until a loop takes the variable over. */
static void pass_on(Generator *generator, const Variable *variable, Store store) {
    const Variable *twin = variable->twin;
    bool is_turn = variable == generator->rules->judge_turn;
    if (variable->kind != VARIABLE_LOCAL || (!twin && !is_turn)) return;
    const char *datum = spell(generator, "run->data[GIVEN + %zu]",
                              given_index(generator->rules, is_turn ? NULL : twin));
    const char *name = variable_name(generator, variable);
    const char *field = variable->depth ? "list" : "number";
    if (store == WAS_READ || (!is_turn && !twin->value))
        write_line(generator, "%s = given_%s(%s);", datum, field, name);
    else if (store == WAS_ASSIGNED)
        write_line(generator, "%s.%s = %s;", datum, field, name);
    else
        write_line(generator, "%s.is_known = false;", datum);
    if (!is_turn && twin->kind == VARIABLE_PARAM) write_line(generator, "forget_constants(run);");
}

static void stored(Generator *generator, const Variable *variable, bool by_loop) {
    pass_on(generator, variable, by_loop ? WAS_COUNTED : WAS_ASSIGNED);
}

/* Sets `line` to the values, as `print` shows them. `items` may say which are characters. */
static void write_shown(Generator *generator, Exprs values, const ReadItem *items) {
    write_line(generator, "line.count = 0;");
    for (size_t i = 0; i < values.count; i++) {
        const Expr *value = values.at[i];
        const char *text = spell_expr(generator, value);
        if (value->depth)
            write_line(generator, "line = list_item(run, line, %s, %d);", text, value->depth);
        else if (items && items[i].domain.is_text && value->is_text)
            write_line(generator, "line = push_number(run, push_number(run, line, %s), ' ');",
                       text);
        else
            write_line(generator, "line = number_item(run, line, %s);", text);
    }
}

static void write_print(Generator *generator, const Stmt *print) {
    write_shown(generator, print->values, NULL);
    write_line(generator, "print_line(run, line);");
}

/* The `text` argument of read_list. */
static const char *spell_own_characters(Generator *generator, Domain domain) {
    if (!domain.is_text) return "NULL";
    const char *name = fresh_name(generator, "own");
    write_line(generator, "char %s[] = \"\\\"'[\";\nfor (char *c = %s; *c; c++) {", name, name);
    write_line(generator, "if (%s) *c = ' ';\n}", spell_outside_of(generator, domain, "*c", 0));
    return name;
}

static const char *spell_list_read(Generator *generator, const ReadItem *item, bool follows_item) {
    const char *extents = "", *name = fresh_name(generator, "extents");
    for (size_t i = 0; i < item->length_count; i++) {
        ReadLength length = item->lengths[i];
        const Expr *least = length.exact ? length.exact : length.low;
        extents =
            spell(generator, "%s%s{%s, %s}", extents, i ? ", " : "",
                  least ? spell_expr(generator, least) : "0", length.exact ? "true" : "false");
    }
    write_line(generator, "Extent %s[] = {%s};", name, extents);
    generator->code.temporaries++;
    return spell(generator, "disown(run, read_list(run, %s, %zu, %s, false, %s), %zu)", name,
                 item->length_count, spell_own_characters(generator, item->domain),
                 follows_item ? "true" : "false", item->length_count);
}

static void write_read(Generator *generator, const Stmt *read) {
    if (read->values.count) {
        write_shown(generator, read->values, read->items);
        write_line(generator, "if (take_words(line)) break;");
    }
    for (size_t i = 0; i < read->item_count; i++) {
        const ReadItem *item = &read->items[i];
        write_plain_assignment(generator, item->variable,
                               item->length_count     ? spell_list_read(generator, item, i > 0)
                               : item->domain.is_text ? "read_character()"
                                                      : "read_number()");
        pass_on(generator, item->variable, WAS_READ);
    }
}

const ProgramHooks judge_hooks = {spell_query, write_read, write_print, stored, find_datum};

void write_judge_block(Generator *generator) {
    VariableSet assigned = {0};
    find_assigned(generator, generator->rules->judge, &assigned);
    Code outer = begin_code(generator);
    write_line(generator, "int main(void) {\n"
                          "static Datum data[2][GIVEN + ASKED];\n"
                          "static Run judge;\n"
                          "Run *run = &judge;\n"
                          "Seq line = no_list();\n"
                          "judge = start_run(data[0]);\n"
                          "solver = start_run(data[1]);\n"
                          "load_input();");
    for (size_t i = 0; i < assigned.count; i++) declare_local(generator, assigned.at[i]);
    write_block(generator, generator->rules->judge);
    write_line(generator, "check(run);\nreturn fflush(stdout) == 0 ? 0 : 2;\n}");
    end_code(generator, outer);
    memory_free(generator->context, assigned.at);
}
