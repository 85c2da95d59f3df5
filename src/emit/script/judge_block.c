/* The judge block: reading and printing, or the arguments and the result of a method. The input is
 * trusted to meet its constraints. */
#include "emit/script/script.h"
#include "reduce/rewrite/usage.h"

typedef struct Judging {
    /* The variables that a `read` has certainly set on the way here. */
    VECTOR(const Variable *) read;
    bool has_solved; /* something that rests on the params may have been kept */
    int loops;
} Judging;

const Variable *judge_twin(Script *script, const Variable *variable) {
    const Variable *twin = variable ? variable->twin : script->rules->judge_turn;
    if (!block_sets(script->rules->judge, twin, false)) return NULL;
    for (size_t i = 0; i < script->judging->read.count; i++)
        if (script->judging->read.at[i] == twin && !block_sets(script->rules->judge, twin, true))
            return twin;
    script_decline(script);
    return NULL;
}

/* ---- Reading ---- */

/* Whether a word may itself hold quotes, brackets or commas. */
static bool has_marks(const Script *script, const ReadItem *item) {
    const Expr *members = item->domain.members;
    Interval codes = number_of(&script->brief->extents, item);
    for (const char *mark = "\"'[],"; *mark; mark++) {
        bool is_possible = codes.low <= *mark && *mark <= codes.high;
        if (is_possible && members && members->kind == EXPR_LIST && members->is_text) {
            is_possible = false;
            for (size_t i = 0; i < members->operands.count; i++)
                is_possible |= members->operands.at[i]->number == *mark;
        }
        if (is_possible) return true;
    }
    return false;
}

static bool may_be_empty(const Script *script, const ReadItem *item, size_t level) {
    return length_of(&script->brief->extents, item, (int)(item->length_count - level)).low < 1;
}

static const char *spell_read(Script *script, const ReadItem *item, size_t level, bool in_brackets,
                              bool follows_item) {
    if (!item->length_count) return item->domain.is_text ? "read_character()" : "read_number()";
    const Expr *exact = item->lengths[level].exact;
    bool is_last = level + 1 == item->length_count;
    const char *value = NULL;
    if (is_last && item->domain.is_text) {
        if (has_marks(script, item) && (in_brackets || !exact)) script_decline(script);
        value = has_marks(script, item) ? "read_raw_word()" : "read_word()";
    } else if (exact && !in_brackets) {
        return spelt(script, "[%s for _%s in 1..%e]",
                     is_last ? "read_number()" : spell_read(script, item, level + 1, false, false),
                     level ? "column" : "row", exact);
    } else {
        value = is_last ? "read_line()"
                        : spelt(script, "read_rows%d_%d()", (int64_t)item->index, (int64_t)level);
    }
    if (in_brackets || !may_be_empty(script, item, level)) return value;
    if (exact) return spelt(script, "(%s if %e > 0 else [])", value, exact);
    return spelt(script, "(%s if %s() else [])", value, follows_item ? "line_goes_on" : "more");
}

/* In C, a plain list is read into a global variable, which spares a short program the code for
 * temporary lists. */
static bool is_read_in_place(const Script *script, const ReadItem *item) {
    Interval codes = number_of(&script->brief->extents, item);
    return script->brief->language == LANGUAGE_C && item->length_count == 1 &&
           !block_sets(script->rules->judge, item->variable, true) &&
           ((item->lengths[0].exact && !item->domain.is_text) || !may_be_empty(script, item, 0)) &&
           (!item->domain.is_text ||
            (!has_marks(script, item) && codes.low > ' ' && codes.high < 128));
}

static void read_in_place(Script *script, const ReadItem *item) {
    const Variable *list = item->variable;
    Interval values = number_of(&script->brief->extents, item);
    say(script, "%v = []\n", list);
    if (item->domain.is_text)
        say(script, "while 1:\n    _letter = read_letter(len(%v))\n    if not _letter: break\n    ",
            list);
    else if (item->lengths[0].exact)
        say(script, "for _i in 1..%e: ", item->lengths[0].exact);
    else
        say(script, "while list_goes_on(len(%v)): ", list);
    say(script, "%v = sized(%v + [within(%s, %d, %d)], 1, 1, %d)\n", list, list,
        item->domain.is_text ? "_letter" : "read_number()", values.low, values.high,
        length_of(&script->brief->extents, item, 1).high);
}

/* The global variables of plain lists, and a function for each level of rows in brackets. */
static bool print_row_readers(const Stmt *read, const void *user) {
    Script *script = *(Script *const *)user;
    for (const ReadItem *item = read->items; item && item < read->items + read->item_count;
         item++) {
        const char *name = spell_name(script, item->variable);
        if (is_read_in_place(script, item) && strncmp(name, "_ul", 3) == 0 &&
            !strstr(text_string(&script->printer.text), spelt(script, "param %s[", name)))
            script_declare(script, name, 1);
        bool in_brackets = false;
        for (size_t level = 0; level + 1 < item->length_count; level++) {
            if (!(in_brackets |= !item->lengths[level].exact)) continue;
            say(script,
                "def read_rows%d_%d():\n    _rows = []\n    _ = open_bracket()\n"
                "    while not closes_bracket(): _rows += [%s]\n    return _rows\n",
                (int64_t)item->index, (int64_t)level,
                spell_read(script, item, level + 1, true, false));
        }
    }
    return false;
}

static void store_item(Script *script, const ReadItem *item, const char *value) {
    Extent extent = extent_of(&script->brief->extents, item);
    bool validates = script->brief->purpose == TO_VALIDATE;
    if (!interval_is_empty(extent.number) && !validates)
        value = spelt(script, "within(%s, %d, %d)", value, extent.number.low, extent.number.high);
    for (int depth = 1; depth <= (int)item->length_count && depth < EXTENT_LEVELS && !validates;
         depth++)
        value = spelt(script, "sized(%s, %d, %d, %d)", value, (int64_t)depth,
                      extent_length(&extent, depth)->low, extent_length(&extent, depth)->high);
    say(script, "%v = %s\n", item->variable, value);
    if (validates) print_item_tests(script, item);
    (void)VECTOR_PUSH(script->printer.context, script->judging->read, item->variable);
}

static void print_read(Script *script, const Stmt *read) {
    const char *is_over = "";
    for (size_t i = 0; i < read->values.count; i++) {
        const ReadItem *item = &read->items[i];
        const Expr *last = read->values.at[i];
        if (last->depth != (int)item->length_count || item->length_count > item->domain.is_text ||
            (last->depth ? !last->is_text : item->domain.is_text != last->is_text) ||
            (i && item->length_count))
            script_decline(script);
        say(script, "_word%d = %s\n", (int64_t)item->index, spell_read(script, item, 0, false, i));
        is_over = spelt(script, "%s%s_word%d == %e", is_over, i ? " and " : "",
                        (int64_t)item->index, last);
    }
    bool validates = script->brief->purpose == TO_VALIDATE;
    if (*is_over) {
        open_block(script, "if %s:\n", is_over);
        for (const ReadItem *item = read->items;
             validates && item < read->items + read->values.count; item++)
            say(script, "_ = echo(_word%d, [%s], %d)\n", (int64_t)item->index,
                item->length_count ? "1" : "", (int64_t)item->domain.is_text);
        if (validates) print_line_end(script, read);
        say(script, "break\n");
        close_block(script);
    }
    for (size_t i = 0; i < read->item_count; i++) {
        const ReadItem *item = &read->items[i];
        const Expr *exact = item->length_count ? item->lengths[0].exact : NULL;
        if (i >= read->values.count && is_read_in_place(script, item) &&
            !expr_reads(exact, item->variable)) {
            read_in_place(script, item);
            (void)VECTOR_PUSH(script->printer.context, script->judging->read, item->variable);
            continue;
        }
        store_item(script, item,
                   i < read->values.count ? spelt(script, "_word%d", (int64_t)item->index)
                                          : spell_read(script, item, 0, false, i));
    }
}

static void print_whole_read(Script *script, const Stmt *read) {
    print_read(script, read);
    if (script->brief->purpose == TO_VALIDATE) print_line_end(script, read);
}

static const char *spell_argument(Script *script, const ReadItem *item) {
    return spelt(script, "_given%s", tagged(script, 'a', item->index, item->variable->name));
}

static void print_arguments_read(Script *script, const Stmt *read) {
    const Entry *entry = &script->entry;
    for (const ReadItem *item = read->items; item < read->items + read->item_count; item++) {
        Size size = entry->sizes[item->index];
        const char *value = size.list ? spelt(script, size.level ? "len(%s[0])" : "len(%s)",
                                              spell_argument(script, size.list))
                                      : "1"; /* the number of cases */
        for (size_t i = 0; i < entry->count; i++)
            if (entry->items[i] == item) value = spell_argument(script, item);
        store_item(script, item, value);
    }
}

/* ---- Printing ---- */

static const char *spell_truth(Script *script, const Expr *word) {
    Expr *const *at = word->operands.at;
    if (word->kind != EXPR_CONDITIONAL) return at[0]->number == 't' ? "1" : "0";
    const char *yes = spell_truth(script, at[1]), *no = spell_truth(script, at[2]);
    return strcmp(yes, "1") == 0 && strcmp(no, "0") == 0
               ? spelt(script, "%e", at[0])
               : spelt(script, "(%s if %e else %s)", yes, at[0], no);
}

static void print_return(Script *script, Exprs values) {
    Shown result = script->entry.result;
    say(script, "return ");
    if (!result.is_text) {
        say(script, "%s\n",
            result.is_boolean ? spell_truth(script, values.at[0])
                              : spelt(script, "%e", values.at[0]));
        return;
    }
    for (size_t i = 0; i < values.count; i++)
        say(script, i ? " + \" \" + %s" : "%s", spell_shown(script, values.at[i]));
    say(script, values.count ? "\n" : "\"\"\n");
}

/* The writers print integers, and what is marked as `text`. */
static void print_print(Script *script, Exprs values) {
    say(script, "print");
    for (size_t i = 0; i < values.count; i++) {
        const Expr *value = values.at[i];
        say(script, i ? ", %s" : " %s",
            value->depth ? spelt(script, "text(%s)", spell_shown(script, value))
                         : spelt(script, "%e", value));
    }
    say(script, values.count ? "\n" : " text(\"\")\n");
}

/* As support/checker_before.hpp wants them. */
static void print_choices(Script *script, const Expr *lines) {
    bool is_text =
        lines->depth == 1 && extent_of(&script->brief->extents, lines).looks & MAY_BE_TEXT;
    say(script, "for _line in %e: print text([1] + %s)\nprint text([2])\n", lines,
        is_text ? "[_line]" : spell_shown_like(script, "_line", lines->depth - 1, lines));
}

/* ---- Statements ---- */

static bool may_keep(const Expr *expr, const void *unused) {
    (void)unused;
    return (expr->kind == EXPR_QUERY && expr->query != QUERY_MORE) ||
           ((expr->kind == EXPR_CALL || expr->kind == EXPR_VARIABLE) && expr_needs_params(expr));
}

static void print_compound(Script *script, const Stmt *stmt) {
    Judging *judging = script->judging;
    size_t read = judging->read.count;
    bool is_loop = stmt->kind != STMT_IF;
    judging->has_solved |= is_loop && block_contains(stmt->body, may_keep, NULL);
    judging->loops += is_loop;
    if (stmt->kind == STMT_FOR)
        say(script, "for %e in %e:\n", stmt->targets.at[0], stmt->value);
    else
        say(script, is_loop ? "while %e:\n" : "if %e:\n", stmt->value);
    say(script, "%b", stmt->body);
    judging->read.count = read;
    if (stmt->otherwise.count) say(script, "else:\n%b", stmt->otherwise);
    judging->read.count = read;
    judging->loops -= is_loop;
}

bool print_in_judge(Script *script, const Stmt *stmt) {
    Judging *judging = script->judging;
    bool is_method = script->brief->class_method;
    bool leaves_case =
        is_method && !judging->loops && (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE);
    Purpose purpose = script->brief->purpose;
    if (stmt->kind == (purpose == TO_VALIDATE ? STMT_PRINT : STMT_REQUIRE) || leaves_case)
        return true;
    judging->has_solved |= stmt_contains(stmt, may_keep, NULL);
    if (stmt->kind == STMT_READ)
        (is_method ? print_arguments_read : print_whole_read)(script, stmt);
    else if (stmt->kind == STMT_REQUIRE)
        print_requirement(script, stmt);
    else if (stmt->is_choice && purpose == TO_CHECK)
        print_choices(script, stmt->values.at[0]->operands.at[0]);
    else if (stmt->kind == STMT_PRINT)
        (is_method ? print_return : print_print)(script, stmt->values);
    else if (stmt->kind == STMT_IF || stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE)
        print_compound(script, stmt);
    else
        print_plain_stmt(&script->printer, stmt);
    if (judging->has_solved && brief_changes_params(script->brief, stmt))
        say(script, "_ = forget()\n");
    return true;
}

/* The judge block only calls the method, to give its arguments their types. */
static void print_entry(Script *script) {
    const Entry *entry = &script->entry;
    const char *arguments = "", *examples = "";
    bool starts_afresh = script->brief->is_asked_once;
    for (size_t i = 0; i < script->rules->params.count; i++)
        starts_afresh |= script->brief->sources[i] == PARAM_IS_SHARED;
    for (size_t i = 0; i < entry->count; i++) {
        const char *example = "0";
        for (int depth = 0; depth < entry->arguments[i].depth; depth++)
            example = spelt(script, "([%s] * read_number())", example);
        arguments = spelt(script, i ? "%s, %s" : "%s%s", arguments,
                          spell_argument(script, entry->items[i]));
        examples = spelt(script, i ? "%s, %s" : "%s%s", examples, example);
    }
    say(script, "judge:\n    _ = entry(%s)\ndef entry(%s):\n", examples, arguments);
    if (starts_afresh) say(script, "    _ = forget()\n");
    say(script, "%b%b", entry->setup, entry->body);
}

void print_judge(Script *script) {
    Judging judging = {0};
    script->judging = &judging;
    script->is_in_judge = true;
    if (script->brief->class_method) {
        print_entry(script);
    } else {
        block_has(script->rules->judge, print_row_readers, &script);
        if (script->brief->purpose == TO_VALIDATE)
            print_validation(script);
        else
            say(script, "judge:\n%b", script->rules->judge);
    }
    script->is_in_judge = false;
    script->judging = NULL;
    memory_free(script->printer.context, judging.read.at);
}
