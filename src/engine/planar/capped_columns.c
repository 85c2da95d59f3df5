/* The cap follows the largest take. Columns are solved from the last to the first, each as a
 * vector over the number of items left.
 *
 * From `left` in column m, takes up to m stay in the column: a window that Lanes.column slides.
 * A take x in m + 1..cap(m) leads to left - x in column x. That window slides as m falls, and is
 * cut at a `split` that stays put for an epoch of columns:
 *   - takes up to the split only ever join the window, so a running maximum holds them;
 *   - takes beyond it only ever leave, so each column of the epoch has a slot with their maximum,
 *     made from the columns of the epoch before;
 *   - but with few items left, all takes beyond the split lead to where the cap no longer matters,
 *     so their maximum comes from a sparse table of the uncapped worths, and needs no slot.
 *
 * Threads split the numbers left into strips. A strip needs only the top m cells below it. */
#include <stddef.h>

#include "analysis/layout/plane.h"
#include "engine/planar/capped_table.h"
#include "engine/planar/pipeline.h"
#include "engine/planar/slots.h"
#include "os/workers.h"

enum { STRIP_LIMIT = 16, MAIL_SLOTS = 32, CELLS_PER_THREAD = 50000000 };

typedef struct {
    const CappedGame *game;
    Columns *columns;
    const Lanes *lanes;
    int64_t *splits; /* by column */
    void *cost, *uncapped;
    void *fallback, *is_forced; /* may be NULL */
    void *sparse[32];           /* sparse[k][t] is the greatest uncapped worth in t..t + 2^k - 1 */
    void *mail; /* for each strip, the cells below it in its latest MAIL_SLOTS columns */
    StripProgress progress[STRIP_LIMIT];
    atomic_bool is_abandoned;
    double cells;
} Sweep;

typedef struct {
    Context *context;
    Sweep *sweep;
    int64_t low, high; /* the numbers left that are this strip's */
    /* These three are indexed by the number left. Each column overwrites `worth` only where its
     * cap matters, and caps only fall, so the cells below still hold the uncapped worths. */
    void *worth, *running, *scratch;
    Slots slots;
    int64_t lowest_slot; /* the lowest column whose cap allows the current take */
} Strip;

static int64_t reach(const Sweep *sweep, int64_t column) {
    return sweep->columns->at[column].high;
}

/* The strip's cells in which the column's cap matters. */
static Interval live_cells(const Strip *strip, int64_t column) {
    return (Interval){greater(strip->low, strip->sweep->game->caps[column] + 1),
                      lesser(strip->high, reach(strip->sweep, column))};
}

/* Up to this many left, each take beyond the column's split ends where caps do not matter. */
static int64_t sparse_limit(const Sweep *sweep, int64_t column) {
    int64_t take = sweep->splits[column] + 1;
    return take + sweep->game->caps[take];
}

static Interval slot_cells(const Strip *strip, int64_t column) {
    const Sweep *sweep = strip->sweep;
    if (sweep->game->caps[column] == sweep->splits[column]) return NOTHING;
    return (Interval){greater(strip->low, sparse_limit(sweep, column) + 1),
                      lesser(strip->high, reach(sweep, column))};
}

static bool start_epoch(Strip *strip) {
    const Lanes *lanes = strip->sweep->lanes;
    Interval cells = live_cells(strip, strip->lowest_slot);
    if (cells.low <= cells.high)
        lanes->fill(lanes_at(lanes, strip->running, cells.low), -lanes->most - 1,
                    interval_length(cells));
    return slots_start_epoch(&strip->slots);
}

/* `near` and `far` hold the rivals of the first cell. */
static void solve_cells(Strip *strip, int64_t column, Interval cells, void *near, void *far) {
    const Sweep *sweep = strip->sweep;
    const Lanes *lanes = strip->sweep->lanes;
    ColumnRun run = {
        .worth = lanes_at(lanes, strip->worth, cells.low),
        .cost = lanes_at(lanes, strip->sweep->cost, cells.low),
        .rivals = {lanes_at(lanes, strip->running, cells.low), near, far},
        .fallback = sweep->fallback ? lanes_at(lanes, sweep->fallback, cells.low) : NULL,
        .is_forced = sweep->fallback ? lanes_at(lanes, sweep->is_forced, cells.low) : NULL,
        .scratch = strip->scratch,
        .count = interval_length(cells),
        .window = column + 1 - strip->sweep->game->least,
        .lag = strip->sweep->game->least - 1};
    lanes->column(&run);
}

static int floor_log2(int64_t number) {
    return 63 - __builtin_clzll((unsigned long long)number);
}

static void solve_column(Strip *strip, int64_t column) {
    const Sweep *sweep = strip->sweep;
    const Lanes *lanes = sweep->lanes;
    Interval cells = live_cells(strip, column), stored = slot_cells(strip, column);
    int64_t cap = sweep->game->caps[column], split = sweep->splits[column];
    if (cells.low > cells.high) return;
    if (cap == split) {
        void *running = lanes_at(lanes, strip->running, cells.low);
        solve_cells(strip, column, cells, running, running);
        return;
    }
    cells.high = lesser(cells.high, sparse_limit(sweep, column));
    if (cells.low <= cells.high) {
        int level = floor_log2(cap - split);
        solve_cells(strip, column, cells, lanes_at(lanes, sweep->sparse[level], cells.low - cap),
                    lanes_at(lanes, sweep->sparse[level], cells.low - split - (1L << level)));
    }
    if (stored.low > stored.high) return;
    void *slot = slots_row(&strip->slots, column, interval_length(stored));
    solve_cells(strip, column, stored, slot, slot);
}

/* Offers the solved column to those before it, as the result of taking that many. */
static bool offer_take(Strip *strip, int64_t take) {
    const Sweep *sweep = strip->sweep;
    const Lanes *lanes = sweep->lanes;
    int64_t lowest = strip->lowest_slot;
    if (lowest >= take) return true;
    Interval cells = live_cells(strip, lowest);
    if (sweep->splits[take - 1] >= take && cells.low <= cells.high)
        lanes->raise(lanes_at(lanes, strip->running, cells.low),
                     lanes_at(lanes, strip->worth, cells.low - take), interval_length(cells));
    cells = slot_cells(strip, lowest);
    return sweep->splits[lowest] >= take || cells.low > cells.high ||
           slots_offer(&strip->slots, lowest, lanes_at(lanes, strip->worth, cells.low - take),
                       lanes_at(lanes, sweep->cost, cells.low - take), interval_length(cells));
}

static void keep_column(Strip *strip, int64_t column) {
    const Lanes *lanes = strip->sweep->lanes;
    const Columns *columns = strip->sweep->columns;
    const KeptColumn *kept = &columns->at[column];
    int64_t low = greater(kept->low, strip->low), high = lesser(kept->high, strip->high);
    if (low <= high)
        lanes_copy(lanes, lanes_at(lanes, columns->kept, kept->offset + low - kept->low),
                   lanes_at(lanes, strip->worth, low), high - low + 1);
}

static void *mailbox(const Sweep *sweep, int receiver, int64_t step) {
    int64_t box = (int64_t)(receiver - 1) * MAIL_SLOTS + step % MAIL_SLOTS;
    return lanes_at(sweep->lanes, sweep->mail, box * sweep->columns->last);
}

static bool sweep_strip(Strip *strip, int index, int count) {
    Context *context = strip->context;
    Sweep *sweep = strip->sweep;
    const Lanes *lanes = sweep->lanes;
    const Columns *columns = sweep->columns;
    double done = 0;
    for (int64_t column = columns->last, step = 0; column >= columns->first; column--, step++) {
        while (strip->lowest_slot > columns->first &&
               sweep->game->caps[strip->lowest_slot - 1] >= column)
            strip->lowest_slot--;
        if (sweep->splits[column] == column && !start_epoch(strip)) return false;
        if (index > 0) {
            if (!pipeline_wait(context, &sweep->progress[index - 1], step + 1,
                               &sweep->is_abandoned))
                return false;
            int64_t length = lesser(column, strip->low);
            lanes_copy(lanes, lanes_at(lanes, strip->worth, strip->low - length),
                       mailbox(sweep, index, step), length);
        }
        solve_column(strip, column);
        if (index + 1 < count) {
            if (!pipeline_wait(context, &sweep->progress[index + 1], step + 1 - MAIL_SLOTS,
                               &sweep->is_abandoned))
                return false;
            int64_t length = lesser(column, strip->high + 1);
            lanes_copy(lanes, mailbox(sweep, index + 1, step),
                       lanes_at(lanes, strip->worth, strip->high + 1 - length), length);
        }
        pipeline_report(&sweep->progress[index], step + 1);
        keep_column(strip, column);
        if (!offer_take(strip, column)) return false;

        int64_t cells = reach(sweep, column) - sweep->game->caps[column];
        done += (double)cells;
        context->fraction = done / sweep->cells;
        if (!context_tick(context, cells / count + 50)) return false;
    }
    return true;
}

/* The least number left of a strip, such that all strips have about as many cells. */
static int64_t strip_start(const Sweep *sweep, int index, int count) {
    int64_t low = 0, high = sweep->game->top + 1;
    if (index == 0 || index == count) return index ? high : low;
    while (low < high) {
        int64_t middle = (low + high) / 2, below = 0;
        for (int64_t column = sweep->columns->first; column <= sweep->columns->last; column++)
            below += greater(0, lesser(middle, reach(sweep, column)) - sweep->game->caps[column]);
        if ((double)below * count < sweep->cells * index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void work(Context *context, void *shared, int index, int count) {
    Sweep *sweep = (Sweep *)shared;
    const Lanes *lanes = sweep->lanes;
    int64_t size = sweep->game->top + 1, last = sweep->columns->last;
    Strip strip = {.context = context,
                   .sweep = sweep,
                   .low = strip_start(sweep, index, count),
                   .high = strip_start(sweep, index + 1, count) - 1,
                   .slots = {.context = context, .lanes = lanes},
                   .lowest_slot = last + 1};
    slots_open(&strip.slots, greater(strip.high - strip.low + 1, 0));
    strip.worth = lanes_new(context, lanes, size + BLOCK_CELLS);
    strip.running = lanes_new(context, lanes, size);
    strip.scratch = lanes_new(context, lanes, last);
    if (context_ok(context)) lanes_copy(lanes, strip.worth, sweep->uncapped, size);
    if (!context_ok(context) || !sweep_strip(&strip, index, count)) sweep->is_abandoned = true;
    lanes_free(context, lanes, strip.worth);
    lanes_free(context, lanes, strip.running);
    lanes_free(context, lanes, strip.scratch);
    slots_free(&strip.slots);
}

/* ---- Planning ---- */

bool columns_start(Context *context, Columns *columns, int64_t top) {
    *columns = (Columns){.first = top + 1, .last = -1};
    columns->at = (KeptColumn *)memory_new(context, (size_t)top + 2, sizeof *columns->at);
    if (!columns->at) return false;
    for (int64_t column = 0; column <= top + 1; column++) columns->at[column].low = top + 1;
    return true;
}

void columns_want(Columns *columns, int64_t left, int64_t column) {
    KeptColumn *kept = &columns->at[column];
    kept->low = lesser(kept->low, left - column); /* its moves will be asked about next */
    kept->high = greater(kept->high, left);
    columns->first = lesser(columns->first, column);
    columns->last = greater(columns->last, column);
}

/* Raises each column's `high` to the most items with which it can be reached. These never rise
 * from one column to the next, so the columns where the cap matters are consecutive. */
static void find_reach(Columns *columns, const int64_t *caps) {
    KeptColumn *at = columns->at;
    for (int64_t column = columns->last; column > columns->first; column--)
        at[column - 1].high = greater(at[column - 1].high, at[column].high);
    for (int64_t take = columns->first + 1, from = columns->first;; take++) {
        while (from < take && caps[from] < take) from++;
        if (from < take) at[take].high = greater(at[take].high, at[from].high - take);
        if (at[take].high <= caps[take]) return;
        columns->last = take;
    }
}

/* Play leaves the first columns slowly, so the nth column gets 1/n of the first one's share. */
static int64_t plan_kept(Columns *columns, const int64_t *caps, int64_t spare_cells) {
    int64_t offset = 0, share = spare_cells / (floor_log2(columns->last - columns->first + 1) + 1);
    for (int64_t column = columns->first; column <= columns->last; column++) {
        KeptColumn *kept = &columns->at[column];
        int64_t depth = share / (column - columns->first + 1) + 1;
        kept->low = greater(lesser(kept->low, kept->high - depth + 1), caps[column] + 1);
        kept->offset = offset;
        offset += kept->high - kept->low + 1;
    }
    return offset;
}

static bool make_tables(Context *context, Sweep *sweep) {
    const CappedGame *game = sweep->game;
    const Lanes *lanes = sweep->lanes;
    int64_t size = game->top + 1, last = sweep->columns->last, widest = 1;
    sweep->splits = (int64_t *)memory_new(context, (size_t)last + 1, sizeof *sweep->splits);
    sweep->cost = lanes_new(context, lanes, size + BLOCK_CELLS);
    sweep->uncapped = sweep->sparse[0] = lanes_new(context, lanes, size);
    if (game->fallback) {
        sweep->fallback = lanes_new(context, lanes, size);
        sweep->is_forced = lanes_new(context, lanes, size);
    }
    if (!context_ok(context)) return false;
    for (int64_t left = 0; left < size; left++) {
        lanes_set(lanes, sweep->cost, left, game->cost[left]);
        lanes_set(lanes, sweep->uncapped, left, greater(game->uncapped[left], -lanes->most - 1));
        if (!game->fallback) continue;
        lanes_set(lanes, sweep->fallback, left, greater(game->fallback[left], -lanes->most - 1));
        lanes_set(lanes, sweep->is_forced, left, -game->is_forced[left]);
    }
    for (int64_t column = last, split = last; column >= sweep->columns->first; column--) {
        if (game->caps[column] < split) split = column;
        sweep->splits[column] = split;
        widest = greater(widest, game->caps[column] - split);
        sweep->cells += (double)(reach(sweep, column) - game->caps[column]);
    }
    size = lesser(size, game->caps[last + 1] + 1);
    for (int level = 1; level <= floor_log2(widest); level++) {
        int64_t half = 1L << (level - 1);
        void *below = sweep->sparse[level - 1];
        size -= half;
        if (!(sweep->sparse[level] = lanes_new(context, lanes, size))) return false;
        lanes_copy(lanes, sweep->sparse[level], below, size);
        lanes->raise(sweep->sparse[level], lanes_at(lanes, below, half), size);
    }
    return true;
}

bool columns_sweep(Context *context, Columns *columns, const CappedGame *game,
                   int64_t spare_cells) {
    if (columns->first > columns->last) return true;
    const Lanes *lanes = columns->lanes = lanes_pick(context, game->is_narrow);
    Sweep sweep = {.game = game, .columns = columns, .lanes = lanes};
    find_reach(columns, game->caps);
    columns->kept = lanes_new(context, lanes, plan_kept(columns, game->caps, spare_cells));
    if (columns->kept && make_tables(context, &sweep)) {
        int64_t strips = lesser(lesser(context->threads, STRIP_LIMIT),
                                1 + (int64_t)(sweep.cells / (double)CELLS_PER_THREAD));
        sweep.mail = lanes_new(context, lanes, greater(strips - 1, 0) * MAIL_SLOTS * columns->last);
        if (sweep.mail) workers_run(context, (int)strips, work, &sweep);
    }
    memory_free(context, sweep.splits);
    lanes_free(context, lanes, sweep.cost);
    lanes_free(context, lanes, sweep.mail);
    lanes_free(context, lanes, sweep.fallback);
    lanes_free(context, lanes, sweep.is_forced);
    for (size_t k = 0; k < COUNT_OF(sweep.sparse); k++) lanes_free(context, lanes, sweep.sparse[k]);
    return context_ok(context);
}

bool columns_find(const Columns *columns, int64_t left, int64_t column, int64_t *worth) {
    if (column < columns->first || column > columns->last) return false;
    const KeptColumn *kept = &columns->at[column];
    if (left < kept->low || left > kept->high) return false;
    *worth = lanes_get(columns->lanes, columns->kept, kept->offset + left - kept->low);
    return true;
}

void columns_free(Context *context, Columns *columns) {
    memory_free(context, columns->at);
    lanes_free(context, columns->lanes, columns->kept);
    *columns = (Columns){.last = -1};
}
