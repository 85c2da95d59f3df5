/* The bodies of the loops in engine/planar/lanes.h. Define LANE_BITS, then include this once. */
#pragma once

#include "engine/planar/lanes_vector.h"

INLINE Lane larger_lane(Lane a, Lane b) {
    return a > b ? a : b;
}

/* A store across a vector boundary costs several times as much as one within. */
INLINE int64_t cells_to_boundary(const Lane *at) {
    return (int64_t)(-(uintptr_t)at % SIMD_BYTES / sizeof *at);
}

static void raise_cells(void *to_cells, const void *from_cells, int64_t count) {
    Lane *to = (Lane *)to_cells;
    const Lane *from = (const Lane *)from_cells;
    if (count < WIDTH) {
        for (int64_t i = 0; i < count; i++) to[i] = larger_lane(to[i], from[i]);
        return;
    }
    /* Raising a cell twice does no harm, so the ends overlap the aligned vectors between them. */
    int64_t last = count - WIDTH;
    store(to, larger(load(to), load(from)));
#pragma GCC unroll 4
    for (int64_t i = cells_to_boundary(to); i < last; i += WIDTH)
        store(to + i, larger(load(to + i), load(from + i)));
    store(to + last, larger(load(to + last), load(from + last)));
}

static void fill_cells(void *to_cells, int64_t value, int64_t count) {
    Lane *to = (Lane *)to_cells;
    int64_t i = 0;
    for (; i + WIDTH <= count; i += WIDTH) store(to + i, spread((Lane)value));
    for (; i < count; i++) to[i] = (Lane)value;
}

static bool cells_within(const void *cells, int64_t bound, int64_t count) {
    const Lane *at = (const Lane *)cells;
    Vector outside = {0}, high = spread((Lane)bound), low = spread((Lane)-bound);
    int64_t i = 0;
    for (; i + WIDTH <= count; i += WIDTH) outside |= (load(at + i) > high) | (load(at + i) < low);
    for (; i < count; i++)
        if (at[i] > bound || at[i] < -bound) return false;
    return !any_greater(spread(0), outside);
}

/* ---- Blocks ---- */

#define KEPT_BITS (2 * LANE_BITS / 3)
#define SPARE_BITS (LANE_BITS - KEPT_BITS)
#define KEPT_MASK (((WrappingLane)1 << KEPT_BITS) - 1)

static bool block_covers(const void *first, const void *second) {
    const Lane *a = (const Lane *)first, *b = (const Lane *)second;
    if (a[0] < b[0]) return false;
    Vector shortfall = {0};
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_CELLS; i += WIDTH)
        shortfall |= larger(load(a + i), load(b + i)) ^ load(a + i);
    return !any_greater(spread(0), shortfall != 0);
}

static bool block_follows(const void *block, const void *model_cells) {
    const Lane *cells = (const Lane *)block, *model = (const Lane *)model_cells;
    Vector offset = minus(spread(*cells), spread(*model)), differences = {0};
    if (minus(spread(cells[BLOCK_CELLS - 1]), spread(model[BLOCK_CELLS - 1]))[0] != offset[0])
        return false;
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_CELLS; i += WIDTH)
        differences |= minus(load(cells + i), load(model + i)) ^ offset;
    return !any_greater(spread(0), differences != 0);
}

static void follow_model(void *block, const void *model_cells, int64_t first) {
    Lane *cells = (Lane *)block;
    const Lane *model = (const Lane *)model_cells;
    Vector offset = minus(spread((Lane)first), spread(*model));
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_CELLS; i += WIDTH) store(cells + i, plus(load(model + i), offset));
}

/* Each third vector goes into the top bits of the two before it. */
static bool pack_block(void *packed_cells, const void *block) {
    Lane *packed = (Lane *)packed_cells;
    const Lane *cells = (const Lane *)block;
    Vector before = spread(*cells);
    WrappingVector all = {0}, steps[3];
    for (int i = 0; i < BLOCK_CELLS; i += 3 * WIDTH, packed += 2 * WIDTH) {
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            Vector own = load(cells + i + k * WIDTH);
            all |= steps[k] = (WrappingVector)minus(own, before) + KEPT_MASK / 2;
            before = own;
        }
        store(packed, (Vector)(steps[0] | steps[2] << KEPT_BITS));
        store(packed + WIDTH, (Vector)(steps[1] | steps[2] >> SPARE_BITS << KEPT_BITS));
    }
    return !any_greater((Vector)(all >> KEPT_BITS), spread(0));
}

static void unpack_block(void *block, const void *packed_cells, int64_t first) {
    Lane *cells = (Lane *)block;
    const Lane *packed = (const Lane *)packed_cells;
    Vector before = spread((Lane)first);
    for (int i = 0; i < BLOCK_CELLS; i += 3 * WIDTH, packed += 2 * WIDTH) {
        WrappingVector low = (WrappingVector)load(packed),
                       high = (WrappingVector)load(packed + WIDTH);
        WrappingVector steps[] = {low & KEPT_MASK, high & KEPT_MASK,
                                  low >> KEPT_BITS | high >> KEPT_BITS << SPARE_BITS};
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++)
            store(cells + i + k * WIDTH, before = plus(before, (Vector)(steps[k] - KEPT_MASK / 2)));
    }
}

/* ---- A column of a capped game ---- */

/* maxima[i] = max(cells[i .. count - 1]) */
INLINE void find_suffix_maxima(Lane *maxima, const Lane *cells, int64_t count) {
    Vector later = spread(LANE_NONE);
    for (int64_t i = count - WIDTH; i > -WIDTH; i -= WIDTH) {
        Vector own = suffix_maxima(load(cells + i));
        store(maxima + i, larger(own, later));
        later = larger(later, spread_first(own));
    }
}

INLINE Vector worths_at(const ColumnRun *run, int64_t at, Vector best, bool has_fallback) {
    Vector worths = minus(load((const Lane *)run->cost + at), best);
    if (!has_fallback) return worths;
    return blend(load((const Lane *)run->is_forced + at) | (best == LANE_NONE),
                 load((const Lane *)run->fallback + at), worths);
}

/* The window of a cell is a suffix of the block before it, which is known, and a prefix of its own
 * block (van Herk). A vector assumes that none of its cells raises the prefix's maximum. The first
 * that does is itself computed rightly, so it shows, and the vector is redone cell by cell. */
INLINE void solve_block(const ColumnRun *run, int64_t start, int64_t count, int64_t lag,
                        bool has_fallback) {
    Lane *worth = (Lane *)run->worth + start;
    const Lane *cost = (const Lane *)run->cost + start, *before = (const Lane *)run->scratch;
    const Lane *first = (const Lane *)run->rivals[0] + start;
    const Lane *second = (const Lane *)run->rivals[1] + start;
    const Lane *third = (const Lane *)run->rivals[2] + start;
    Lane record = LANE_NONE;
    Vector records = spread(record);
    for (int64_t i = 0; i < count; i += WIDTH) {
        Vector known = larger(larger(load(before + i), load(first + i)),
                              larger(load(second + i), load(third + i)));
        Vector guess = worths_at(run, start + i, larger(known, records), has_fallback);
        store(worth + i, guess);
        if (__builtin_expect(!any_greater(lag ? load(worth + i - lag) : guess, records), true))
            continue;
        Lane rivals[WIDTH];
        store(rivals, known);
#pragma GCC unroll 16
        for (int k = 0; k < WIDTH; k++) {
            Lane best = larger_lane(rivals[k], record);
            worth[i + k] = (Lane)((WrappingLane)cost[i + k] - (WrappingLane)best);
            if (has_fallback &&
                (best == LANE_NONE || ((const Lane *)run->is_forced)[start + i + k]))
                worth[i + k] = ((const Lane *)run->fallback)[start + i + k];
            record = larger_lane(record, worth[i + k - lag]);
        }
        records = spread(record);
    }
}

static void solve_run(const ColumnRun *given) {
    ColumnRun own = *given, *run = &own;
    Lane *worth = (Lane *)run->worth;
    run->scratch = (Lane *)run->scratch + cells_to_boundary((Lane *)run->scratch + run->window);
    if (run->window == 0) {
        for (int64_t i = 0; i < run->count; i += WIDTH) {
            Vector best = spread(LANE_NONE);
            for (int k = 0; k < 3; k++) best = larger(best, load((const Lane *)run->rivals[k] + i));
            store(worth + i, worths_at(run, i, best, run->fallback));
        }
        return;
    }
    for (int64_t start = 0; start < run->count; start += run->window) {
        int64_t left = run->count - start;
        find_suffix_maxima((Lane *)run->scratch, worth + start - run->lag - run->window,
                           run->window);
        int64_t count = left < run->window ? left : run->window;
        if (run->fallback && !run->lag)
            solve_block(run, start, count, 0, true);
        else if (run->lag)
            solve_block(run, start, count, run->lag, run->fallback);
        else
            solve_block(run, start, count, 0, false);
    }
}

/* ---- A run of a front ---- */

/* Vectors are taken in groups, to share the cost of reading each move. */
enum { GROUP = 4, GROUP_CELLS = GROUP * WIDTH };
#define FOR_K_IN_GROUP _Pragma("GCC unroll 4") for (int k = 0; k < GROUP; k++)

INLINE void add_up(Vector sums[GROUP], const LaneSum *sum, bool adds_child, int64_t at) {
    const Lane *child = (const Lane *)sum->child + at;
    Vector constant = spread((Lane)sum->constant);
    if (adds_child) {
        FOR_K_IN_GROUP sums[k] = plus(constant, load(child + k * WIDTH));
    } else {
        FOR_K_IN_GROUP sums[k] = minus(constant, load(child + k * WIDTH));
    }
    for (int t = 0; t < sum->table_count; t++) {
        const Lane *table = (const Lane *)sum->tables[t] + at;
        FOR_K_IN_GROUP sums[k] = plus(sums[k], load(table + k * WIDTH));
    }
}

INLINE void store_group(Lane *to, const Vector group[GROUP], int64_t count) {
    if (count >= GROUP_CELLS) {
        FOR_K_IN_GROUP store(to + k * WIDTH, group[k]);
        return;
    }
    Lane cells[GROUP_CELLS];
    FOR_K_IN_GROUP store(cells + k * WIDTH, group[k]);
    memcpy(to, cells, (size_t)count * sizeof *to);
}

static void choose_margins(Lane *margins, const LaneMove *moves, int move_count, int64_t count) {
    for (int64_t at = 0; at < count; at += GROUP_CELLS) {
        Vector best[GROUP], next[GROUP];
        add_up(best, &moves[0].margin, moves[0].again, at);
        for (int m = 1; m < move_count; m++) {
            add_up(next, &moves[m].margin, moves[m].again, at);
            FOR_K_IN_GROUP best[k] = larger(best[k], next[k]);
        }
        store_group(margins + at, best, count - at);
    }
}

/* The commonest case, with all its pointers in registers. */
static void choose_of_two(Lane *margins, const LaneSum *a, const LaneSum *b, int64_t count) {
    const Lane *a_child = (const Lane *)a->child, *a_table = (const Lane *)a->tables[0];
    const Lane *b_child = (const Lane *)b->child, *b_table = (const Lane *)b->tables[0];
    for (int64_t at = 0; at < count; at += GROUP_CELLS) {
        Vector best[GROUP];
        FOR_K_IN_GROUP {
            int64_t i = at + k * WIDTH;
            best[k] = larger(minus(load(a_table + i), load(a_child + i)),
                             minus(load(b_table + i), load(b_child + i)));
        }
        store_group(margins + at, best, count - at);
    }
}

static bool is_table_less_child(const LaneMove *move) {
    return !move->again && move->margin.table_count == 1 && !move->margin.constant;
}

static void choose_with_totals(Lane *margins, Lane *totals, const LaneMove *moves, int move_count,
                               int64_t count) {
    for (int64_t at = 0; at < count; at += GROUP_CELLS) {
        Vector best[GROUP], total[GROUP], next[GROUP], is_better[GROUP];
        add_up(best, &moves[0].margin, moves[0].again, at);
        add_up(total, &moves[0].total, true, at);
        for (int m = 1; m < move_count; m++) {
            add_up(next, &moves[m].margin, moves[m].again, at);
            FOR_K_IN_GROUP is_better[k] = next[k] > best[k];
            FOR_K_IN_GROUP best[k] = larger(next[k], best[k]);
            add_up(next, &moves[m].total, true, at);
            FOR_K_IN_GROUP total[k] = blend(is_better[k], next[k], total[k]);
        }
        store_group(margins + at, best, count - at);
        store_group(totals + at, total, count - at);
    }
}

static void choose(void *margins, void *totals, const LaneMove *moves, int move_count,
                   int64_t count) {
    if (totals)
        choose_with_totals((Lane *)margins, (Lane *)totals, moves, move_count, count);
    else if (move_count == 2 && is_table_less_child(&moves[0]) && is_table_less_child(&moves[1]))
        choose_of_two((Lane *)margins, &moves[0].margin, &moves[1].margin, count);
    else
        choose_margins((Lane *)margins, moves, move_count, count);
}

/* ---- All of them ---- */

static const Lanes LOOPS = {.size = sizeof(Lane),
                            .most = LANE_MOST,
                            .raise = raise_cells,
                            .fill = fill_cells,
                            .column = solve_run,
                            .covers = block_covers,
                            .follows = block_follows,
                            .follow = follow_model,
                            .pack = pack_block,
                            .unpack = unpack_block,
                            .choose = choose,
                            .within = cells_within};
