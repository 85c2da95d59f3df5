#include "judge/hunt/edit.h"

#include "eval/value.h"

enum { PLAIN_PATTERNS = 4 };

void editor_free(Editor *editor) {
    MEMORY_FREE(editor->context, editor->notables.at, editor->flat.at);
}

static Role role_of(const Editor *editor, const ReadItem *item) {
    return editor->layout->items[item->index].role;
}

static int64_t pick(Editor *editor, int64_t count) {
    return random_between(&editor->random, 0, count - 1);
}

static bool put(Editor *editor, int64_t word) {
    return VECTOR_PUSH(editor->context, editor->flat, word);
}

static bool finish(Editor *editor, const ReadItem *item, Transcript *to) {
    bool ok = transcript_add(editor->context, to, item, words_span(&editor->flat));
    editor->flat.count = 0;
    return ok;
}

static Span element_of(const int64_t *list, int depth, int64_t index) {
    const int64_t *at = list + 1 + (depth == 1 ? index : 0);
    for (int64_t i = 0; depth > 1 && i < index; i++) at += flat_length(at, depth - 1);
    return (Span){at, flat_length(at, depth - 1)};
}

/* ---- Small changes ---- */

static int64_t plain_value(Editor *editor) {
    static const int64_t values[] = {INT64_MIN, INT64_MAX, INT64_MIN, INT64_MAX, 0, 0, 1, -1, 2};
    return values[pick(editor, COUNT_OF(values))];
}

static int64_t changed(Editor *editor, int64_t old, int64_t other) {
    int64_t sign = pick(editor, 2) ? 1 : -1;
    switch (pick(editor, editor->notables.count ? 12 : 10)) {
    case 0:
    case 1: return plain_value(editor);
    case 2:
    case 3: return wide_clamped((Wide)old + sign * (1 + pick(editor, 2)));
    case 4: return wide_clamped((Wide)old + sign * pick(editor, 16));
    case 5: return other;
    case 6: return wide_clamped((Wide)other + sign * pick(editor, 5));
    case 7: return wide_clamped(sign > 0 ? (Wide)old * 2 + pick(editor, 2) : old / 2);
    case 8: return wide_clamped((Wide)old + (Wide)old * sign * pick(editor, 30) / 100);
    /* The low bits stay, for a solution that sees only those. */
    case 9:
        return pick(editor, 2)
                   ? pick(editor, 64)
                   : wide_clamped((Wide)old + sign * ((Wide)1 << (16 << pick(editor, 2))));
    default: return editor->notables.at[pick(editor, (int64_t)editor->notables.count)];
    }
}

/* Joins two rows, or parts them, in each other's lists: an edge of a graph. */
static void toggle_link(Editor *editor, const int64_t *rows) {
    int64_t count = *rows,
            ends[] = {pick(editor, count), pick(editor, count + (pick(editor, 6) == 0))};
    put(editor, count + (ends[1] == count));
    for (int64_t i = 0; i <= greater(count - 1, ends[1]); i++) {
        Span row = i < count ? element_of(rows, 2, i) : (Span){&(int64_t){0}, 1};
        int64_t other = i == ends[0] ? ends[1] : ends[0];
        bool is_missing = i == ends[0] || i == ends[1], is_end = is_missing;
        size_t head = editor->flat.count;
        put(editor, 0);
        for (size_t k = 1; k < row.count; k++) {
            is_missing &= row.at[k] != other;
            if (!is_end || row.at[k] != other) put(editor, row.at[k]);
        }
        if (is_missing) put(editor, other);
        if (context_ok(editor->context))
            editor->flat.at[head] = (int64_t)(editor->flat.count - head - 1);
    }
}

/* Drops a row, and renumbers the rows that the others name. */
static void drop_vertex(Editor *editor, const int64_t *rows) {
    int64_t count = *rows, gone = pick(editor, count);
    put(editor, count - 1);
    for (int64_t i = 0; i < count && context_ok(editor->context); i++) {
        Span row = element_of(rows, 2, i);
        size_t head = editor->flat.count;
        if (i == gone || !put(editor, 0)) continue;
        for (size_t k = 1; k < row.count; k++)
            if (row.at[k] != gone && put(editor, row.at[k] - (row.at[k] > gone)))
                editor->flat.at[head]++;
    }
}

static void mutate_value(Editor *editor, const int64_t *flat, int depth, int64_t other) {
    int64_t count = *flat;
    if (!depth || !count) {
        put(editor, depth ? 1 : changed(editor, *flat, other));
        for (; depth > 0; depth--) put(editor, depth > 1 ? 1 : other);
        return;
    }
    if (depth == 1 && pick(editor, 12) == 0) { /* then its negative, which may undo it */
        put(editor, 2 * count);
        for (int64_t i = 0; i < 2 * count; i++)
            put(editor, i < count ? flat[1 + i] : wide_clamped(-(Wide)flat[1 + i - count]));
        return;
    }
    enum { CHANGE, DROP, REPEAT, SWAP_TWO, LEVEL, WAY_COUNT };
    int64_t way = pick(editor, 2) ? CHANGE : pick(editor, WAY_COUNT), place = pick(editor, count),
            second = pick(editor, count);
    if (pick(editor, 3) == 0) place = pick(editor, 2) ? 0 : count - 1;
    put(editor, count + (way == REPEAT) - (way == DROP));
    for (int64_t i = 0; i < count && context_ok(editor->context); i++) {
        bool is_between = (place <= i && i <= second) || (second <= i && i <= place);
        int64_t source = way == LEVEL && is_between ? place
                         : way != SWAP_TWO          ? i
                         : i == place               ? second
                         : i == second              ? place
                                                    : i;
        Span own = element_of(flat, depth, source);
        if (i == place && way == REPEAT) words_add(editor->context, &editor->flat, own);
        if (i == place && (way == CHANGE || (way == REPEAT && pick(editor, 2))))
            mutate_value(editor, own.at, depth - 1,
                         depth == 1 && pick(editor, 2) ? flat[1 + second] : other);
        else if (i != place || way != DROP)
            words_add(editor->context, &editor->flat, own);
    }
}

bool edit_mutate(Editor *editor, const Transcript *from, Transcript *to) {
    int64_t count = (int64_t)from->records.count;
    int64_t first = count ? pick(editor, count) : 0,
            second = count && pick(editor, 3) == 0 ? pick(editor, count) : -1;
    transcript_clear(to);
    for (int64_t i = 0; i < count && context_ok(editor->context); i++) {
        const ReadItem *item = from->records.at[i].item;
        Span own = transcript_value(from, (size_t)i);
        if (role_of(editor, item) == ROLE_CASES) first += i == first;
        if ((i != first && i != second) || role_of(editor, item) == ROLE_CASES)
            words_add(editor->context, &editor->flat, own);
        else if (role_of(editor, item) == ROLE_SIZE && !item->length_count)
            put(editor, *own.at + pick(editor, 4) - 1);
        else if (item->length_count == 2 && !item->lengths[1].exact && *own.at && pick(editor, 4))
            (pick(editor, 8) ? toggle_link : drop_vertex)(editor, own.at);
        else
            mutate_value(editor, own.at, (int)item->length_count,
                         from->words.at[pick(editor, (int64_t)from->words.count)]);
        finish(editor, item, to);
    }
    return context_ok(editor->context);
}

/* ---- Sizes ---- */

static void resize_value(Editor *editor, const int64_t *flat, int depth, int64_t size, int64_t rows,
                         bool pads) {
    int64_t count = *flat, middle = count / 2;
    if (!depth || !count || !size) {
        words_add(editor->context, &editor->flat, (Span){flat, flat_length(flat, depth)});
        return;
    }
    put(editor, size);
    for (int64_t i = 0; i < size && context_ok(editor->context); i++) {
        int64_t source = !pads || size < count ? i % count
                         : i < middle          ? i
                                               : greater(middle, count - (size - i));
        resize_value(editor, element_of(flat, depth, source).at, depth - 1, rows, 0, pads);
    }
}

bool edit_resize(Editor *editor, const Transcript *from, int64_t size, int64_t rows, bool pads,
                 Transcript *to) {
    transcript_clear(to);
    for (size_t i = 0; i < from->records.count && context_ok(editor->context); i++) {
        const ReadItem *item = from->records.at[i].item;
        if (role_of(editor, item) == ROLE_SIZE && !item->length_count)
            put(editor, size);
        else
            resize_value(editor, transcript_value(from, i).at, (int)item->length_count,
                         item->words.count ? 0 : size, rows, pads);
        finish(editor, item, to);
    }
    return context_ok(editor->context);
}

/* ---- Patterns ---- */

/* A path from the first vertex, a star, a caterpillar, a broom, or a binary tree. */
static void put_tree(Editor *editor, size_t number, int64_t size) {
    put(editor, size - 1);
    for (int64_t child = 1; child < size; child++) {
        const int64_t parents[] = {child - 1, 0, (child - 1) / 2 * 2, lesser(child - 1, size / 2),
                                   (child - 1) / 2};
        put(editor, 2), put(editor, parents[number % COUNT_OF(parents)]), put(editor, child);
    }
}

static void put_list(Editor *editor, size_t number, int64_t size, const int64_t *period,
                     int64_t length) {
    int64_t head = pick(editor, 3), tail = pick(editor, 3), turn = pick(editor, size);
    bool is_nearly_level = number >= PLAIN_PATTERNS && number % 3 == 0,
         has_two_runs = number >= PLAIN_PATTERNS && number % 8 == 5;
    put(editor, size);
    for (int64_t i = 0; i < size; i++) {
        int64_t value = period[has_two_runs ? i > turn : is_nearly_level ? 0 : i % length];
        if (is_nearly_level && (i < head || size - i <= tail))
            value = pick(editor, 3) ? wide_clamped((Wide)value + pick(editor, 5) - 2)
                                    : plain_value(editor);
        put(editor, number == 2 ? i : number == 3 ? size - i : value);
    }
}

bool edit_pattern(Editor *editor, size_t number, int64_t size, Transcript *to) {
    int64_t period[LONGEST_PERIOD], length = 2 + pick(editor, LONGEST_PERIOD - 1);
    for (int i = 0; i < LONGEST_PERIOD; i++)
        period[i] = number == 0 ? INT64_MAX : number == 1 ? INT64_MIN : plain_value(editor);
    transcript_clear(to);
    for (size_t i = 0; i < editor->layout->item_count && context_ok(editor->context); i++) {
        const ReadItem *item = editor->layout->items[i].item;
        Role role = role_of(editor, item);
        /* Lists of rows are long in one direction at a time. */
        bool has_long_rows = item->length_count == 1 || number % 2;
        if (item->is_tree) {
            put_tree(editor, number, size);
        } else if (!item->length_count) {
            put(editor, role == ROLE_CASES                           ? 1
                        : role == ROLE_SIZE                          ? size
                        : number < PLAIN_PATTERNS || pick(editor, 2) ? INT64_MAX
                                                                     : changed(editor, size, size));
        } else {
            for (size_t level = 1; level < item->length_count; level++)
                put(editor, has_long_rows || level > 1 ? 1 : size);
            for (int64_t row = 0; row < (has_long_rows ? 1 : size); row++) {
                if (has_long_rows) put_list(editor, number, size, period, length);
                if (!has_long_rows)
                    put(editor, 2), put(editor, number == 2 ? row : period[row % length]),
                        put(editor, number == 2 ? row + 1 : period[0]);
            }
        }
        finish(editor, item, to);
    }
    return context_ok(editor->context);
}

bool edit_values(Editor *editor, const Transcript *from, Span values, Transcript *to) {
    size_t next = 0;
    transcript_clear(to);
    for (size_t i = 0; i < from->records.count && context_ok(editor->context); i++) {
        const ReadItem *item = from->records.at[i].item;
        Role role = role_of(editor, item);
        if (role == ROLE_CASES || item->length_count > 1 || item->domain.is_text) {
            words_add(editor->context, &editor->flat, transcript_value(from, i));
        } else if (!item->length_count) {
            put(editor,
                role == ROLE_SIZE ? (int64_t)values.count : values.at[next++ % values.count]);
        } else {
            put(editor, (int64_t)values.count);
            words_add(editor->context, &editor->flat, values);
        }
        finish(editor, item, to);
    }
    return context_ok(editor->context);
}

/* ---- Many cases ---- */

bool edit_pack(Editor *editor, const Transcript *from, Transcript *pack) {
    const ReadLoop *cases = layout_cases(editor->layout);
    bool is_first = !pack->records.count, has_begun = false;
    for (size_t i = 0;
         i < pack->records.count && pack->records.at[i].item->index < cases->first_item; i++)
        pack->words.at[pack->records.at[i].start] +=
            role_of(editor, pack->records.at[i].item) == ROLE_CASES;
    for (size_t i = 0; i < from->records.count && context_ok(editor->context); i++) {
        const ReadItem *item = from->records.at[i].item;
        if (item->index == cases->first_item && has_begun) break; /* it only ends the loop */
        has_begun |= item->index == cases->first_item;
        if (is_first || (item->index >= cases->first_item && item->index < cases->end_item))
            transcript_add(editor->context, pack, item, transcript_value(from, i));
    }
    return context_ok(editor->context);
}
