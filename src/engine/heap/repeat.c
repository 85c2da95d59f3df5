#include "engine/heap/repeat.h"

enum { TICK_EVERY = 1 << 16 };

static const char WINDOW[] = "a repeated window as long as the largest move";
static const char GUY_SMITH[] = "the Guy-Smith theorem";
static const char RARE_HEAPS[] = "the Guy-Smith argument restricted to rare heaps";

static bool repeats_at(Sequence values, size_t window, size_t shift) {
    const char *last = (const char *)values.at + (values.count - window) * values.width;
    return memcmp(last, last - shift * values.width, window * values.width) == 0;
}

/* The least shift up to `most` at which the last `window` values occur again, or 0. This is Karp
 * and Rabin's search; the hash only picks which shifts are compared. */
static size_t least_shift(Context *context, Sequence values, size_t window, size_t most) {
    const uint64_t base = UINT64_C(0x9E3779B97F4A7C15);
    if (window + most > values.count) most = values.count > window ? values.count - window : 0;
    if (!most) return 0;
    uint64_t wanted = 0, power = 1;
    for (size_t i = 1; i <= window; i++) {
        wanted = wanted * base + sequence_at(values, values.count - i);
        power *= base;
    }
    uint64_t hash = wanted;
    for (size_t shift = 1; shift <= most; shift++) {
        size_t leaving = values.count - shift;
        hash = hash * base +
               (sequence_at(values, leaving - window) - power * sequence_at(values, leaving));
        if (hash == wanted && repeats_at(values, window, shift)) return shift;
        if (shift % TICK_EVERY == 0 && !context_tick(context, TICK_EVERY)) break;
    }
    return 0;
}

/* If the repeat lasts, its least period divides this one and repeats the window as well. So the
 * least shift is the least period. */
static Repeat candidate(Context *context, Sequence values, size_t window, size_t most) {
    Repeat repeat = {.period = least_shift(context, values, window, most)};
    if (!repeat.period) return repeat;
    size_t start = values.count - window - repeat.period;
    while (start &&
           sequence_at(values, start - 1) == sequence_at(values, start - 1 + repeat.period))
        start--;
    repeat.preperiod = start;
    return repeat;
}

/* Let e be the preperiod, p the period and t the most that a move takes. From a heap n + p with
 * n >= 2e + p + t, the larger part of any split is at least e + p, so lowering it by p gives a
 * split of n with the same value; and raising it gives the converse. So n + p and n have the same
 * options. If that lowering makes parts equal where they must differ, lower the other part, which
 * one more period makes large enough. */
static size_t guy_smith_needs(const HeapGame *game, const Repeat *repeat) {
    size_t start = repeat->preperiod;
    if (start < (size_t)game->least_part) start = (size_t)game->least_part;
    size_t from = 2 * start + repeat->period * (game->parts_differ ? 2 : 1) +
                  (size_t)heap_game_reach(game) + 1;
    size_t steady = (size_t)heap_game_steady(game);
    return (from > steady ? from : steady) + repeat->period;
}

/* Suppose that the repeating heaps are all common, and that for each heap n of the last period
 *   - every take, and every split with a rare part, leaves a repeating heap, and
 *   - every rare value below G(n) is given by a move that leaves a repeating heap.
 * Raising that heap by the period shows that n + p has exactly the common options of n and those
 * rare ones too. So G(n + p) = G(n), and n + p meets the same conditions. */
static bool lasts_by_rare_heaps(Context *context, const Sparse *sparse, const Repeat *repeat) {
    const HeapGame *game = sparse->game;
    int64_t count = (int64_t)sparse->values.count, period = (int64_t)repeat->period;
    if (sparse->counts_heap_parity && period % 2) period *= 2;
    /* With a long period, computing on for Guy and Smith's theorem costs less than this test. */
    if (!sparse->mask || period > count / 256) return false;
    int64_t last_rare =
        sparse->rare.count ? sparse->rare.at[sparse->rare.count - 1].heap : game->least_part;
    int64_t start =
        (int64_t)repeat->preperiod > last_rare ? (int64_t)repeat->preperiod : last_rare + 1;
    if (count - period < start + last_rare + heap_game_reach(game) ||
        count - period < heap_game_steady(game))
        return false;
    for (int64_t heap = count - period; heap < count; heap++) {
        for (Nimber value = 0; value < sparse->values.at[heap]; value++) {
            if (sparse_is_common(sparse, value, heap)) continue;
            int64_t work = 0, lag = sparse_find_option(context, sparse, heap, value, 0, &work);
            if (heap - lag < start || !context_tick(context, work)) return false;
        }
    }
    return true;
}

static Repeat find_in_splits(Context *context, const Sparse *sparse, Sequence values,
                             size_t window) {
    Repeat repeat = candidate(context, values, window, values.count / 2);
    if (!repeat.period) return repeat;
    repeat.heaps_needed = guy_smith_needs(sparse->game, &repeat);
    if (values.count >= repeat.heaps_needed)
        repeat.theorem = GUY_SMITH;
    else if (lasts_by_rare_heaps(context, sparse, &repeat))
        repeat.theorem = RARE_HEAPS;
    return repeat;
}

/* A steady heap's value follows from the window of heaps before it, so when a window comes again,
 * so does all that followed it. */
static Repeat find_in_takes(Context *context, const HeapGame *game, Sequence values) {
    size_t steady = (size_t)heap_game_steady(game), reach = (size_t)heap_game_reach(game);
    if (values.count <= steady) return (Repeat){0};
    Repeat repeat = candidate(context, values, reach ? reach : 1, values.count - steady);
    if (repeat.period) repeat.theorem = WINDOW;
    return repeat;
}

bool repeat_find(Context *context, const HeapGame *game, const Sparse *sparse, Sequence values,
                 Repeat *repeat) {
    if (!sparse) {
        *repeat = find_in_takes(context, game, values);
        return context_ok(context);
    }
    *repeat = find_in_splits(context, sparse, values, values.count / 16 + 1);
    /* A short window may repeat by chance within a longer period. */
    if (repeat->period && !repeat->theorem) {
        Repeat longer = find_in_splits(context, sparse, values, values.count / 2);
        if (longer.period) *repeat = longer;
    }
    return context_ok(context);
}

static bool same_outcome(Sequence values, size_t a, size_t b) {
    return !sequence_at(values, a) == !sequence_at(values, b);
}

/* Whether one period of the outcomes is made of copies of its first `length`. */
static bool tiles_period(Context *context, Sequence values, const Repeat *repeat, size_t length) {
    for (size_t i = repeat->preperiod; i + length < repeat->preperiod + repeat->period; i++)
        if (!same_outcome(values, i, i + length)) return false;
    return context_tick(context, (int64_t)repeat->period);
}

bool repeat_of_outcomes(Context *context, Sequence values, Repeat *repeat) {
    size_t unfactored = repeat->period;
    for (size_t prime = 2; unfactored > 1; prime++) {
        if (prime * prime > unfactored) prime = unfactored;
        for (; unfactored % prime == 0; unfactored /= prime)
            if (tiles_period(context, values, repeat, repeat->period / prime))
                repeat->period /= prime;
    }
    while (repeat->preperiod &&
           same_outcome(values, repeat->preperiod - 1, repeat->preperiod - 1 + repeat->period))
        repeat->preperiod--;
    return context_ok(context);
}
