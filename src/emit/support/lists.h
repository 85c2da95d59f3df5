#include "emit/support/numbers.h"

/* Of numbers, or of rows. A global variable owns its memory; all other lists are temporary. */
typedef struct List {
    long long *at;
    struct List *row;
    long long len;
    int room, is_temporary;
} List;

static void **newest_block;

static void release(void ***mark) {
    while (newest_block != *mark) {
        void **older = (void **)*newest_block;
        free(newest_block);
        newest_block = older;
    }
}

/* At the end of its block, a mark frees the temporary lists that were made after it. */
#define MARK __attribute__((cleanup(release), unused))

static void *resized(List *list, void *items, size_t size) {
    size_t bytes = (size_t)list->room * size;
    void **block = (void **)(list->is_temporary ? malloc(bytes + 16) : realloc(items, bytes));
    if (!block) fail();
    if (!list->is_temporary) return block;
    *block = newest_block;
    newest_block = block;
    return list->len ? memcpy((char *)block + 16, items, (size_t)list->len * size)
                     : (char *)block + 16;
}

static void make_room(List *list, long long count, int for_rows) {
    if (count > 1 << 28) fail();
    list->room = (int)(count > 2 * list->len ? count : 2 * list->len);
    if (for_rows) list->row = (List *)resized(list, list->row, sizeof(List));
    if (!for_rows) list->at = (long long *)resized(list, list->at, sizeof(long long));
}

static List view(long long *numbers, long long count) {
    List list = {numbers, 0, count, 0, 1};
    return list;
}

static List view_rows(List *rows, long long count) {
    List list = {0, rows, count, 0, 1};
    return list;
}

static List new_list(void) {
    return view(0, 0);
}

static inline long long *item_at(List list, long long i) {
    return list.at + (i >= 0 && i < list.len ? i : fail());
}

static inline List *row_at(List list, long long i) {
    return list.row + (i >= 0 && i < list.len ? i : fail());
}

static inline void push(List *list, long long number) {
    if (list->len >= list->room) make_room(list, list->len + 4, 0);
    list->at[list->len++] = number;
}

static void push_row(List *list, List row) {
    if (list->len >= list->room) make_room(list, list->len + 4, 1);
    list->row[list->len++] = row;
}

/* Adds copies, which last as long as the list. */
static void extend(List *list, List others) {
    if (others.len && list->len + others.len > list->room) {
        int is_itself = list->len && others.at == list->at && others.row == list->row;
        make_room(list, list->len + others.len, others.row != 0);
        if (is_itself) others.at = list->at, others.row = list->row;
    }
    for (long long i = 0; i < others.len; i++, list->len++) {
        List row = {0, 0, 0, 0, list->is_temporary};
        if (others.row) extend(&row, others.row[i]), list->row[list->len] = row;
        if (!others.row) list->at[list->len] = others.at[i];
    }
}

static void push_copy(List *list, List row) {
    extend(list, view_rows(&row, 1));
}

static List copy(List list) {
    List own = new_list();
    extend(&own, list);
    return own;
}

static void discard(List list) {
    for (long long i = 0; list.row && i < list.len; i++) discard(list.row[i]);
    free(list.at), free(list.row);
}

/* Sets a global variable, or a row of one. */
static void store(List *global, List list) {
    for (global->len = 0; global->len < list.len;) push(global, list.at[global->len]);
}

static void store_rows(List *global, List list) {
    List own = {0, 0, 0, 0, 0};
    extend(&own, list);
    discard(*global);
    *global = own;
}

/* A negative place counts from the end. */
static void remove_at(List *list, long long i) {
    if (i < 0) i += list->len;
    if (i < 0 || i >= list->len) fail();
    for (list->len--; i < list->len; i++) {
        if (list->row) list->row[i] = list->row[i + 1];
        if (!list->row) list->at[i] = list->at[i + 1];
    }
}

static List join(List a, List b) {
    List both = new_list();
    if (a.len + b.len) make_room(&both, a.len + b.len, (a.len ? a : b).row != 0);
    extend(&both, a), extend(&both, b);
    return both;
}

static List repeat(List list, long long times) {
    List all = new_list();
    if (times > 0 && list.len) make_room(&all, multiply(list.len, times), list.row != 0);
    for (long long i = 0; list.len && i < times; i++) extend(&all, list);
    return all;
}

#define OPEN_END 9223372036854775807

/* A negative end counts from the back. */
static List slice(List list, long long start, long long stop) {
    start = start < 0 ? most(start + list.len, 0) : start;
    stop = stop < 0 ? stop + list.len : least(stop, list.len);
    if (start >= stop) return new_list();
    return list.row ? view_rows(list.row + start, stop - start)
                    : view(list.at + start, stop - start);
}

static List stepped(List list, long long start, long long stop, long long step) {
    List picked = new_list();
    long long back = step < 0 ? 1 : step > 0 ? 0 : fail();
    if (start == OPEN_END && !back) start = 0;
    start = start < 0 ? most(start + list.len, -back) : least(start, list.len - back);
    stop = stop == OPEN_END && back ? -1
           : stop < 0               ? most(stop + list.len, -back)
                                    : least(stop, list.len - back);
    step = most(least(step, list.len + 1), -list.len - 1);
    for (; back ? start > stop : start < stop; start += step)
        extend(&picked, slice(list, start, start + 1));
    return picked;
}

/* In dictionary order: below 0, 0 or above 0. */
static int compare(List a, List b) {
    for (long long i = 0; i < a.len && i < b.len; i++) {
        int order = a.row ? compare(a.row[i], b.row[i]) : (a.at[i] > b.at[i]) - (a.at[i] < b.at[i]);
        if (order) return order;
    }
    return (a.len > b.len) - (a.len < b.len);
}

static int order_numbers(const void *a, const void *b) {
    return (*(const long long *)a > *(const long long *)b) -
           (*(const long long *)a < *(const long long *)b);
}

static int order_rows(const void *a, const void *b) {
    return compare(*(const List *)a, *(const List *)b);
}

static List sorted(List list) {
    list = copy(list);
    if (list.row) qsort(list.row, (size_t)list.len, sizeof(List), order_rows);
    if (list.at) qsort(list.at, (size_t)list.len, sizeof(long long), order_numbers);
    return list;
}

static List decimal(long long number) {
    char digits[24];
    List text = new_list();
    for (int i = 0, count = snprintf(digits, sizeof digits, "%lld", number); i < count; i++)
        push(&text, digits[i]);
    return text;
}

/* As UTF-8. */
static void put_text(List text, char end) {
    for (long long i = 0; i < text.len; i++) {
        long long code = text.at[i];
        if (code < 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) code = 0xFFFD;
        int extra = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
        putchar((int)(extra ? (0xFF80 >> extra & 0xFF) | code >> 6 * extra : code));
        while (extra-- > 0) putchar((int)(0x80 | (code >> 6 * extra & 0x3F)));
    }
    putchar(end);
}

/* The keys so far, one after another; where each starts; and a hash table of their numbers. */
static struct { List words, starts, slots; } known_keys;

static List key_of(long long number) {
    long long *starts = known_keys.starts.at;
    return view(known_keys.words.at + starts[number], starts[number + 1] - starts[number]);
}

static long long *slot_of(List key) {
    unsigned long long hash = 0, mask = (unsigned long long)known_keys.slots.len - 1;
    for (long long i = 0; i < key.len; i++)
        hash = (hash + (unsigned long long)key.at[i] + 1) * 0x9E3779B97F4A7C15u, hash ^= hash >> 29;
    while (known_keys.slots.at[hash & mask] >= 0 &&
           compare(key_of(known_keys.slots.at[hash & mask]), key))
        hash++;
    return &known_keys.slots.at[hash & mask];
}

/* Keys are numbered 0, 1, 2, ... as they come. */
static long long number_key(List key) {
    if (!known_keys.starts.len) push(&known_keys.starts, 0);
    long long count = known_keys.starts.len - 1, size = known_keys.slots.len;
    if (2 * count >= size) {
        for (known_keys.slots.len = 0; known_keys.slots.len < 2 * size + 16 * !size;)
            push(&known_keys.slots, -1);
        for (long long i = 0; i < count; i++) *slot_of(key_of(i)) = i;
    }
    long long *slot = slot_of(key);
    if (*slot >= 0) return *slot;
    extend(&known_keys.words, key);
    push(&known_keys.starts, known_keys.words.len);
    return *slot = count;
}

static long long forget_keys(void) {
    return known_keys.words.len = known_keys.starts.len = known_keys.slots.len = 0;
}
