#include "judge/hunt/notables.h"

enum { WIDEST_TABLE = 1 << 17, NARROWEST_TABLE = 1 << 7, KEPT = 12, TABLE_WORK = 400000000 };

typedef struct {
    Context *context;
    Interval range;
    Words *groups;
} Finder;

static void add(const Finder *finder, Wide first, Wide second, int64_t count) {
    if (first < finder->range.low || first > finder->range.high || second < finder->range.low ||
        second > finder->range.high)
        return;
    words_add(finder->context, finder->groups,
              (Span){(int64_t[]){count, (int64_t)first, (int64_t)second}, 1 + (size_t)count});
}

static void add_around(const Finder *finder, Wide value) {
    for (int step = -1; step <= 1; step++) add(finder, value + step, value + step, 1);
}

/* ---- What lies past the last lost values ---- */

static bool obeys(Span lost, int64_t a, int64_t b, Wide *constant) {
    const int64_t *last = lost.at + lost.count - 1;
    for (int i = 0; i < 4; i++) {
        Wide own = last[-i] - (Wide)a * last[-i - 1] - (Wide)b * last[-i - 2];
        if (i && own != *constant) return false;
        *constant = own;
    }
    return true;
}

/* Each is a times the one before, plus b times the one before that, plus a constant. */
static void continue_sequence(const Finder *finder, Span lost) {
    enum { MOST_TERMS = 200 };
    Wide constant = 0;
    for (int64_t way = 0; lost.count >= 6 && way < 10 * 5; way++) {
        int64_t a = way / 5, b = way % 5 - 2;
        if (!obeys(lost, a, b, &constant)) continue;
        Wide before = lost.at[lost.count - 2], last = lost.at[lost.count - 1];
        for (int i = 0; i < MOST_TERMS && last > before && last <= finder->range.high; i++) {
            add_around(finder, last);
            Wide next = a * last + b * before + constant;
            before = last, last = next;
        }
        return;
    }
}

void notables_near_slope(Context *context, Interval range, int64_t x, int64_t y, Words *groups) {
    const Finder finder = {context, range, groups};
    Wide p[] = {0, 1}, q[] = {1, 0};
    int64_t quotient = 0;
    /* The ratio of two integers shows only the first quotients; the last that it shows goes on. */
    for (Wide limit = lesser(x, y); q[1] <= range.high && p[1] <= range.high;) {
        if (x > 0 && (Wide)q[1] * q[1] * 16 < limit) {
            quotient = y / x;
            int64_t rest = y % x;
            y = x, x = rest;
        }
        if (quotient <= 0 && q[1]) return;
        p[0] += quotient * p[1], q[0] += quotient * q[1];
        SWAP(p[0], p[1]);
        SWAP(q[0], q[1]);
        for (int step = 0; step < 9 && q[1] > 1000; step++)
            add(&finder, q[1] + step / 3 - 1, p[1] + step % 3 - 1, 2);
    }
}

/* ---- A table of one heap ---- */

static void add_extremes(const Finder *finder, const Axis *axis, int64_t *grundy, size_t count) {
    int64_t heaps[KEPT];
    size_t kept = 0;
    for (int64_t bound = INT64_MAX; kept < KEPT; kept++) {
        size_t best = count;
        for (size_t i = 0; i < count; i++)
            if (grundy[i] < bound && (best == count || grundy[i] > grundy[best])) best = i;
        if (best == count) break;
        heaps[kept] = axis->low + (int64_t)best;
        bound = grundy[best];
        for (size_t i = best + 1; i < count; i++)
            if (grundy[i] == bound) {
                add(finder, heaps[kept], axis->low + (int64_t)i, 2);
                break;
            }
    }
    for (size_t i = 0; i < kept; i++) {
        add(finder, heaps[i], heaps[i], 1);
        if (i) add(finder, heaps[i - 1], heaps[i], 2);
    }
}

static void read_table(const Finder *finder, const Axis *axis, int64_t *cells, zm_value kind) {
    size_t count = (size_t)(axis->high - axis->low + 1);
    Words lost = {0};
    for (size_t i = 0; i < count; i++)
        if (cells[i] == (kind == ZM_GRUNDY ? 0 : ZM_LOSS))
            (void)VECTOR_PUSH(finder->context, lost, axis->low + (int64_t)i);
    for (size_t i = lost.count; i-- > 0 && lost.count - i <= KEPT;)
        add(finder, lost.at[i], lost.at[i], 1);
    notables_continue(finder->context, finder->range, words_span(&lost), finder->groups);
    if (kind == ZM_GRUNDY) add_extremes(finder, axis, cells, count);
    memory_free(finder->context, lost.at);
}

void notables_continue(Context *context, Interval range, Span lost, Words *groups) {
    continue_sequence(&(Finder){context, range, groups}, lost);
}

bool notables_of_table(Oracle *oracle, Interval range, Words *groups) {
    const Rules *rules = oracle->rules;
    Context *context = oracle->caller;
    if (rules->state.count != 1 || rules->state.at[0]->depth || rules->params.count ||
        rules->is_scoring)
        return true;
    zm_value kind = rules->allows_grundy ? ZM_GRUNDY : ZM_OUTCOME;
    int64_t *cells = memory_new(context, WIDEST_TABLE, sizeof *cells);
    for (int64_t size = WIDEST_TABLE; cells && size >= NARROWEST_TABLE && context_ok(context);
         size /= 8) {
        Axis axis = {rules->state.at[0], range.low,
                     lesser(range.high, wide_clamped((Wide)range.low + size - 1)), 1};
        Request request = {.axes = &axis, .axis_count = 1, .values = cells};
        Given unset = {0};
        for (int64_t i = 0; i < size; i++) cells[i] = ZM_NO_CELL;
        oracle_begin(oracle, TABLE_WORK);
        bool is_solved = solver_set_params(oracle->solver, &unset, NULL) &&
                         solver_table(oracle->solver, &unset, 0, kind, &request);
        Attempt attempt = oracle_end(oracle, is_solved);
        if (attempt == ATTEMPT_DONE)
            read_table(&(Finder){context, range, groups}, &axis, cells, kind);
        if (attempt != ATTEMPT_OUT_OF_REACH) break;
    }
    memory_free(context, cells);
    return context_ok(context);
}
