#include "judge/read/reader.h"

#include <ctype.h>
#include <inttypes.h>

#include "judge/read/structure.h"

/* One item while it is read. */
typedef struct {
    Reader *reader;
    Cursor *cursor;
    Context *context;
    const ReadItem *item;
    const char *name;
    Bounds bounds;
    Wide sum;
    bool starts_line; /* it is the first item of its `read` */
} Field;

static bool may_be_written_empty(const ReadItem *item) {
    for (size_t i = 0; i < item->length_count; i++) {
        const Expr *low = item->lengths[i].low;
        if (!item->lengths[i].exact && !(low && low->kind == EXPR_NUMBER && low->number > 0))
            return true;
    }
    return false;
}

static bool has_written_empties(Block block) {
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        for (size_t j = 0; j < stmt->item_count; j++)
            if (may_be_written_empty(&stmt->items[j])) return true;
        if (has_written_empties(stmt->body) || has_written_empties(stmt->otherwise)) return true;
    }
    return false;
}

bool reader_open(Reader *reader, Context *context, const Rules *rules, const char *input,
                 size_t length) {
    *reader = (Reader){.has_written_empties = has_written_empties(rules->judge)};
    if (!cursor_open(&reader->cursor, context, rules, input, length)) return false;
    reader->totals = memory_new(context, rules->read_item_count + 1, sizeof *reader->totals);
    return reader->totals != NULL;
}

void reader_close(Reader *reader) {
    memory_free(reader->cursor.context, reader->totals);
    cursor_close(&reader->cursor);
}

void reader_rewind(Reader *reader, bool checks) {
    Cursor *cursor = &reader->cursor;
    cursor->at = cursor->token = cursor->start;
    reader->checks = checks;
    memset(reader->totals, 0, cursor->rules->read_item_count * sizeof *reader->totals);
}

/* ---- Integers and characters ---- */

static bool reject_value(Field *field, int64_t value) {
    Context *context = field->context;
    bool is_text = field->item->domain.is_text;
    Text text = {0};
    if (is_text && value >= ' ') {
        text_add(context, &text, "'");
        text_add_character(context, &text, value);
        text_add(context, &text, "'");
    } else {
        text_add(context, &text, "%s%" PRId64, is_text ? "character " : "", value);
    }
    text_add(context, &text, ", which is not in ");
    if (bounds_write(context, &field->bounds, is_text, &text))
        cursor_fail(field->cursor, "%s %s %s", field->name,
                    field->item->length_count ? "has" : "is", text.at);
    memory_free(context, text.at);
    return false;
}

static bool admit(Field *field, int64_t value) {
    field->sum += value;
    if (field->reader->checks && !bounds_allow(&field->bounds, value))
        return reject_value(field, value);
    return context_tick(field->context, 10);
}

static bool read_integer(Field *field, bool in_brackets, int64_t *value) {
    Cursor *cursor = field->cursor;
    if (!cursor_next(cursor)) return cursor_reject_token(cursor, "an integer", field->name);
    if (!cursor_try_integer(cursor, in_brackets, value))
        return cursor_reject_integer(cursor, field->name);
    return admit(field, *value);
}

static bool check_length(Field *field, size_t level, size_t length) {
    Interval allowed = field->bounds.lengths[level];
    bool is_exact = field->item->lengths[level].exact != NULL;
    /* An exact length is the format of the input, not a constraint on it. */
    if (interval_holds(allowed, (int64_t)length) || (!is_exact && !field->reader->checks))
        return true;
    Text text = {0};
    if (allowed.low == allowed.high ? text_add(field->context, &text, "%" PRId64, allowed.low)
                                    : interval_write(field->context, allowed, &text))
        cursor_fail(field->cursor, "%s%s has length %zu, not %s", level ? "a row of " : "",
                    field->name, length, text.at);
    memory_free(field->context, text.at);
    return false;
}

/* ---- Words ---- */

/* A quote that is one of the word's own characters is just that, except within brackets. */
static char take_opening_quote(Field *field, bool in_brackets) {
    char c = cursor_peek(field->cursor);
    if ((c != '"' && c != '\'') || (!in_brackets && bounds_allow(&field->bounds, c))) return 0;
    field->cursor->at++;
    return c;
}

static bool word_goes_on(Field *field, char quote, bool in_brackets) {
    char c = cursor_peek(field->cursor);
    if (quote) return c && c != quote && c != '\n';
    return c && !is_space(c) && !(in_brackets && (c == ',' || c == ']'));
}

static bool read_word(Field *field, bool in_brackets, List **word) {
    Cursor *cursor = field->cursor;
    if (!cursor_next(cursor)) return cursor_reject_token(cursor, "a word", field->name);
    cursor->token = cursor->at;
    char quote = take_opening_quote(field, in_brackets);
    if (!quote && !word_goes_on(field, 0, in_brackets))
        return cursor_reject_token(cursor, "a word", field->name);
    while (word_goes_on(field, quote, in_brackets)) {
        Value character = {.number = cursor_character(cursor)};
        if (!admit(field, character.number) || !list_push(field->context, word, 1, character))
            return false;
    }
    if (quote && !cursor_take(cursor, (char[]){quote, 0}))
        return cursor_fail(cursor, "the quotes around %s are not closed", field->name);
    return true;
}

static bool read_character(Field *field, int64_t *value) {
    List *word = NULL;
    if (read_word(field, false, &word) && list_count(word) != 1)
        cursor_fail(field->cursor, "expected one character for %s, but found %zu", field->name,
                    list_count(word));
    if (list_count(word)) *value = word->at[0].number;
    value_release(field->context, (Value){.list = word}, 1);
    return context_ok(field->context);
}

/* ---- Lists ---- */

static bool read_list(Field *field, size_t level, bool in_brackets, List **list);

static int depth_at(const Field *field, size_t level) {
    return (int)(field->item->length_count - level);
}

static bool read_element(Field *field, size_t level, bool in_brackets, List **list) {
    int depth = depth_at(field, level);
    Value element = {0};
    if (depth == 1 ? read_integer(field, in_brackets, &element.number)
                   : read_list(field, level + 1, in_brackets, &element.list))
        return list_push(field->context, list, depth, element);
    value_release(field->context, element, depth - 1);
    return false;
}

static bool read_bracketed(Field *field, size_t level, List **list) {
    Cursor *cursor = field->cursor;
    cursor->token = cursor->at++;
    while (cursor_next(cursor) != ']') {
        if (!cursor_peek(cursor)) return cursor_reject_token(cursor, "`]`", field->name);
        if (!read_element(field, level, true, list)) return false;
        cursor_next(cursor);
        cursor_take_comma(cursor);
    }
    cursor->at++;
    return true;
}

static bool read_counted(Field *field, size_t level, List **list) {
    Cursor *cursor = field->cursor;
    int64_t count = field->bounds.lengths[level].low;
    int depth = depth_at(field, level);
    /* A wild count must not size the list: no element is shorter than a byte. */
    int64_t room = cursor->end - cursor->at < count ? cursor->end - cursor->at : count;
    if (room > 0 && room <= LIST_LIMIT && !(*list = list_new(field->context, depth, (size_t)room)))
        return false;
    bool rows_may_be_empty = depth > 1 && field->bounds.lengths[level + 1].high == 0;
    for (int64_t i = 0; i < count; i++) {
        if (!cursor_next(cursor) && !rows_may_be_empty)
            return cursor_fail(
                cursor, "the input ends too soon: %s%s has only %" PRId64 " of its %" PRId64 " %s",
                level ? "a row of " : "", field->name, i, count, depth > 1 ? "rows" : "values");
        if (!read_element(field, level, false, list)) return false;
    }
    return true;
}

static bool read_rest_of_line(Field *field, size_t level, List **list) {
    do {
        if (!read_element(field, level, false, list)) return false;
    } while (cursor_line_goes_on(field->cursor));
    return true;
}

/* Whether the `[` that comes next opens this list, and not its first row or the next item. */
static bool opens_list(const Field *field, size_t level) {
    bool is_text = field->item->domain.is_text;
    int brackets = depth_at(field, level) - is_text;
    if (!brackets) return false;
    if (!field->item->lengths[level].exact) return true;
    if (is_text && bounds_allow(&field->bounds, '[')) return false;
    Cursor ahead = *field->cursor;
    ahead.at++;
    if (field->bounds.lengths[level].low == 0) return true;
    for (size_t inner = level + 1; inner < field->item->length_count; inner++)
        if (field->bounds.lengths[inner].high == 0 && field->reader->has_written_empties)
            return false;
    for (; brackets > 1; brackets--, ahead.at++)
        if (cursor_next(&ahead) != '[') return false;
    return true;
}

/* Whether an empty list stands here with nothing to show for it. Blank lines mean nothing, so one
 * that brings its own length may be left out only at the end of the input, or after other items. */
static bool is_left_out(Field *field, size_t level) {
    Cursor ahead = *field->cursor;
    Interval length = field->bounds.lengths[level];
    if (length.low > 0) return false;
    bool line_is_over = !cursor_line_goes_on(&ahead);
    char next = cursor_next(&ahead);
    bool is_word = field->item->domain.is_text && depth_at(field, level) == 1;
    bool shows = cursor_take(&ahead, is_word ? "\"\"" : "[");
    if (field->item->lengths[level].exact)
        return !shows || (!is_word && cursor_next(&ahead) != ']') ||
               field->reader->has_written_empties;
    return !shows && level == 0 && (!next || (line_is_over && !field->starts_line));
}

static bool read_elements(Field *field, size_t level, bool in_brackets, List **list) {
    Cursor *cursor = field->cursor;
    int brackets = depth_at(field, level) - field->item->domain.is_text;
    if (!in_brackets && is_left_out(field, level)) return context_tick(field->context, 10);
    char next = cursor_next(cursor);
    if (!brackets) return read_word(field, in_brackets, list);
    if (next == '[' && (in_brackets || opens_list(field, level)))
        return read_bracketed(field, level, list);
    if (!in_brackets && field->item->lengths[level].exact) return read_counted(field, level, list);
    if (!in_brackets && brackets == 1) return read_rest_of_line(field, level, list);
    return cursor_reject_token(cursor, "a list in brackets", field->name);
}

/* The caller releases `*list` even on failure. */
static bool read_list(Field *field, size_t level, bool in_brackets, List **list) {
    int64_t length = field->bounds.lengths[level].low;
    if (field->item->lengths[level].exact && length < 0)
        return cursor_fail(field->cursor, "%s cannot have length %" PRId64, field->name, length);
    return read_elements(field, level, in_brackets, list) &&
           check_length(field, level, list_count(*list));
}

/* ---- Items and statements ---- */

static bool check_total(Reader *reader, const RunningTotal *total) {
    if (!total->item || total->sum <= total->limit) return true;
    reader->cursor.rule = total->item->place;
    return cursor_fail(&reader->cursor,
                       "the values of %s add up to more than their total of %" PRId64,
                       total->item->variable->name, total->limit);
}

static bool is_word(const Expr *word, const List *given) {
    bool is_same = word->operands.count == list_count(given);
    for (size_t i = 0; is_same && i < word->operands.count; i++)
        is_same = word->operands.at[i]->number == given->at[i].number;
    return is_same;
}

static bool check_word(Field *field, Value value) {
    Exprs words = field->item->words;
    Text choices = {0};
    for (size_t i = 0; i < words.count; i++)
        if (is_word(words.at[i], value.list)) return true;
    for (size_t i = 0; i < words.count; i++) {
        text_add(field->context, &choices, "%s", !i ? "" : i + 1 < words.count ? ", " : " or ");
        for (size_t k = 0; k < words.at[i]->operands.count; k++)
            text_add_character(field->context, &choices, words.at[i]->operands.at[k]->number);
    }
    cursor_fail(field->cursor, "%s must be %.300s", field->name, text_string(&choices));
    memory_free(field->context, choices.at);
    return false;
}

static bool check_item(Field *field, Value value) {
    const ReadItem *item = field->item;
    if (item->words.count) return check_word(field, value);
    if (item->length_count && !structure_check(field->cursor, item, &field->bounds, value.list))
        return false;
    if (!item->total) return true;
    RunningTotal *total = &field->reader->totals[item->index];
    *total = (RunningTotal){total->sum + field->sum, field->bounds.total, item};
    /* Negative values may yet bring the sum back down. */
    return field->bounds.values.low < 0 || check_total(field->reader, total);
}

/* As in `alice = [1,3], bob = [2,1]`. The name may be any where there is nothing else to read. */
static void skip_label(Field *field) {
    Cursor ahead = *field->cursor;
    if (field->item->domain.is_text && bounds_allow(&field->bounds, '=')) return;
    cursor_next(&ahead);
    if (cursor_take_comma(&ahead)) cursor_next(&ahead);
    if (ahead.rules->read_item_count > 1 && !cursor_take(&ahead, field->name)) return;
    while (ahead.rules->read_item_count == 1 && isalpha((unsigned char)cursor_peek(&ahead)))
        ahead.at++;
    if (cursor_next(&ahead) == '=') field->cursor->at = ahead.at + 1;
}

static bool read_value(Field *field, Value *value) {
    const ReadItem *item = field->item;
    if (item->length_count) skip_label(field);
    if (!item->length_count)
        return item->domain.is_text ? read_character(field, &value->number)
                                    : read_integer(field, false, &value->number);
    return read_list(field, 0, false, &value->list) &&
           (!item->domain.is_text ||
            list_mark_text(field->context, &value->list, (int)item->length_count));
}

static bool read_item(Reader *reader, Machine *machine, const ReadItem *item, bool starts_line) {
    Field field; /* not zeroed, since the bounds are large and this runs for every token */
    field.reader = reader;
    field.cursor = &reader->cursor;
    field.context = reader->cursor.context;
    field.item = item;
    field.name = item->variable->name;
    field.sum = 0;
    field.starts_line = starts_line;
    reader->cursor.rule = item->place;
    Value value = {0};
    bool checks = reader->checks;
    reader->checks &= !item->words.count; /* the whole word makes a better message */
    bool is_read =
        bounds_evaluate(field.context, machine, item, &field.bounds) && read_value(&field, &value);
    reader->checks = checks;
    if (is_read && (!checks || check_item(&field, value)))
        machine_store_read(machine, item->variable, value);
    else
        value_release(field.context, value, (int)item->length_count);
    bounds_release(field.context, &field.bounds);
    return context_ok(field.context);
}

static bool take_number(Cursor *cursor, bool is_character, int64_t wanted) {
    int64_t found;
    if (!is_character) return cursor_try_integer(cursor, false, &found) && found == wanted;
    return cursor_peek(cursor) && cursor_character(cursor) == wanted;
}

/* Moves past the value, as `print` would show it, if it comes next. */
static bool take_value(Cursor *cursor, Value value, int depth, bool is_text) {
    cursor_next(cursor);
    if (!depth && !take_number(cursor, is_text, value.number)) return false;
    for (size_t i = 0; depth && i < list_count(value.list); i++)
        if (depth == 1 ? !take_number(cursor, is_text, value.list->at[i].number)
                       : !take_value(cursor, value.list->at[i], depth - 1, is_text))
            return false;
    return !cursor_peek(cursor) || is_space(cursor_peek(cursor));
}

static bool take_terminator(Reader *reader, Machine *machine, const Stmt *read) {
    Cursor ahead = reader->cursor;
    for (size_t i = 0; i < read->values.count; i++) {
        const Expr *expr = read->values.at[i];
        Value value = machine_evaluate(machine, expr);
        if (!context_ok(ahead.context)) return false;
        bool is_text = read->items[i].domain.is_text && (expr->depth || expr->is_text);
        bool matches = take_value(&ahead, value, expr->depth, is_text);
        value_release(ahead.context, value, expr->depth);
        if (!matches) return false;
    }
    reader->cursor = ahead;
    return true;
}

ReadResult reader_read(Reader *reader, Machine *machine, const Stmt *read) {
    if (read->values.count && take_terminator(reader, machine, read)) return READ_LEAVES_LOOP;
    for (size_t i = 0; i < read->item_count; i++)
        if (!read_item(reader, machine, &read->items[i], i == 0)) return READ_FAILED;
    return READ_DONE;
}

bool reader_finish(Reader *reader) {
    for (size_t i = 0; i < reader->cursor.rules->read_item_count; i++)
        if (!check_total(reader, &reader->totals[i])) return false;
    return cursor_finish(&reader->cursor);
}
