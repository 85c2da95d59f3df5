/* The vector loops of the `capped` and `front` engines, for 32-bit and 64-bit lanes.
 *
 * Sums wrap around, so a result is exact whenever the true one fits a lane. Each loop may read
 * LANE_MARGIN cells on either side of what it needs, so arrays come from lanes_new. */
#pragma once

#include "base/simd.h"

enum { CACHE_LINE = 64, LANE_MARGIN = 64, TABLE_LIMIT = 4 };
enum { BLOCK_CELLS = 384, PACKED_CELLS = BLOCK_CELLS / 3 * 2 };

/* Consecutive cells of one column of a capped game. In rising order of i,
 *     worth[i] = cost[i] - max(the `window` cells up to worth[i - lag - 1], rivals[0..2][i]).
 * Up to a vector of cells after the last is overwritten too. */
typedef struct {
    void *worth;
    const void *cost, *rivals[3];
    /* Unless NULL: the worth where that maximum is none, or all bits of `is_forced` are set. */
    const void *fallback, *is_forced;
    void *scratch; /* `window` cells */
    int64_t count, window, lag;
} ColumnRun;

/* Cell i stands for constant + the sum of tables[t][i] + or - child[i]. */
typedef struct {
    const void *child, *tables[TABLE_LIMIT];
    int64_t constant;
    int table_count;
} LaneSum;

/* One move from consecutive cells of a front. */
typedef struct {
    LaneSum margin; /* the child is subtracted, unless the player moves again */
    LaneSum total;  /* the child is added */
    bool again;
} LaneMove;

typedef struct Lanes {
    int64_t size; /* of a cell, in bytes */
    int64_t most; /* cells lie in -most..most; the one value below stands for "none" */
    /* to[i] = max(to[i], from[i]) */
    void (*raise)(void *to, const void *from, int64_t count);
    void (*fill)(void *to, int64_t value, int64_t count);
    void (*column)(const ColumnRun *run);
    /* For a block. Whether no cell of `a` is less than that of `b`. */
    bool (*covers)(const void *a, const void *b);
    /* Whether each cell is as far from the model's as the first is; and the cells that are. */
    bool (*follows)(const void *cells, const void *model);
    void (*follow)(void *cells, const void *model, int64_t first);
    /* Stores how far each cell is from a vector before, in two thirds of its bits, if those will
     * do. */
    bool (*pack)(void *packed, const void *cells);
    void (*unpack)(void *cells, const void *packed, int64_t first);
    /* Stores each cell's best margin and, unless `totals` is NULL, the total of the first move
     * that has it. A child may be the cell being written or a later one. */
    void (*choose)(void *margins, void *totals, const LaneMove *moves, int move_count,
                   int64_t count);
    /* Whether all cells lie in -bound..bound. */
    bool (*within)(const void *cells, int64_t bound, int64_t count);
} Lanes;

typedef const Lanes *LanesGetter(void);
SIMD_DECLARE(LanesGetter, narrow_lanes);
SIMD_DECLARE(LanesGetter, wide_lanes);

const Lanes *lanes_pick(const Context *context, bool is_narrow);

/* Zeroed cells with margins; the first starts a cache line. */
void *lanes_new(Context *context, const Lanes *lanes, int64_t count);
void lanes_free(Context *context, const Lanes *lanes, void *cells);

static inline void *lanes_at(const Lanes *lanes, void *cells, int64_t index) {
    return (char *)cells + index * lanes->size;
}

static inline int64_t lanes_get(const Lanes *lanes, const void *cells, int64_t index) {
    return lanes->size == 4 ? ((const int32_t *)cells)[index] : ((const int64_t *)cells)[index];
}

/* Keeps the low bits of a value that does not fit. */
static inline void lanes_set(const Lanes *lanes, void *cells, int64_t index, int64_t value) {
    if (lanes->size == 4)
        ((int32_t *)cells)[index] = (int32_t)value;
    else
        ((int64_t *)cells)[index] = value;
}

void lanes_copy(const Lanes *lanes, void *to, const void *from, int64_t count);
