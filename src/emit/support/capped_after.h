
#undef push
#undef store

static const Lanes *own_lanes(void) {
    return &LOOPS;
}

/* What the player to move collects of these items. A worth is the negative of that. */
static long long sweep_capped(const long long *items, int64_t top, int64_t level, int64_t factor,
                              int64_t extra) {
    Context context = {1, 0};
    int64_t *cost = (int64_t *)calloc(3 * (size_t)top + 4, sizeof *cost);
    int64_t *uncapped = cost + top + 1, *caps = uncapped + top + 1, best = 0;
    for (int64_t left = 1; left <= top; left++) {
        cost[left] = cost[left - 1] - items[top - left];
        best = greater(best, uncapped[left - 1]);
        uncapped[left] = cost[left] - best;
    }
    for (int64_t column = 0; column <= top + 1; column++)
        caps[column] = lesser(top, factor * column + extra);
    CappedGame game = {top, 1, cost, uncapped, caps, NULL, NULL, 0, LANE_BITS == 32};
    Columns columns;
    int64_t worth = uncapped[top];
    if (caps[lesser(level, top)] < top) {
        if (!columns_start(&context, &columns, top)) exit(2);
        columns_want(&columns, top, level);
        if (!columns_sweep(&context, &columns, &game, 0) ||
            !columns_find(&columns, top, level, &worth))
            exit(2);
        columns_free(&context, &columns);
    }
    free(cost);
    return -worth;
}
