/* Fills a row of cells. It follows sweep_options.c and the generated best_option. */

static inline Cell evaluate_cell(Run *run, const Grid *grid, Walk *walk, State now, int turn) {
    if (!inside(run, now, turn)) return CELL_OUTSIDE;
    int end = ending(run, now, turn);
    if (run->stopped) return CELL_POISONED;
    if (end == GOES_ON) return best_option(run, now, turn, grid, walk);
#ifdef SWEEP_MARGIN
    return final_margin(run, now, turn);
#else
    return (Cell)((uint64_t)end + OUTCOME_BIAS);
#endif
}

void sweep_walk(Run *run, const Grid *grid, Walk *walk) {
    uint64_t pace = (uint64_t)walk->direction * grid->stride[walk->axis];
    for (; walk->count; walk->count--) {
        for (; walk->turn <= walk->last_turn; walk->turn++) {
            Cell *cell = (Cell *)grid->cells + walk->index + walk->turn;
            if (!running(run)) return;
            if (__atomic_load_n(cell, __ATOMIC_RELAXED) > CELL_OPEN) continue;
            walk->missing_count = 0;
            Cell value =
                evaluate_cell(run, grid, walk, state_at(walk->at), TURNS == 2 ? walk->turn : 0);
            if (run->stopped || value == CELL_MISSING) return;
            __atomic_store_n(cell, value, __ATOMIC_RELAXED);
        }
        walk->turn = 0;
        walk->at[walk->axis] += walk->direction;
        walk->index += pace;
    }
}
