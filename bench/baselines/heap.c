/* The rare-value method for heap games, one option at a time.
 *
 *     heap GAME COUNT           prints the Grundy value of the heap COUNT - 1
 *     heap GAME COUNT period    prints the preperiod and period, if COUNT heaps prove them
 *
 * GAME is an octal code, or "grundy" for Grundy's game. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_LIMIT = 1 << 14, PLACE_LIMIT = 60, BATCH = 32 };

typedef struct {
    int digits[PLACE_LIMIT + 1], places;
    int splits[PLACE_LIMIT + 1], split_count; /* the amounts that a split may take */
    int unequal;                              /* 1 if the parts must differ */

    uint16_t *values;
    int bound; /* a power of two above every value */
    int mask, heap_bit;
    uint8_t is_odd[VALUE_LIMIT]; /* under the mask */
    int *rare_heaps, rare_count;
    uint16_t *rare_values;
} Game;

static bool is_common(const Game *game, int value, int heap) {
    return game->is_odd[value] ^ (game->heap_bit & (heap + game->splits[0]));
}

static void note_if_rare(Game *game, int heap) {
    if (is_common(game, game->values[heap], heap)) return;
    game->rare_heaps[game->rare_count] = heap;
    game->rare_values[game->rare_count++] = game->values[heap];
}

/* A Walsh-Hadamard transform counts the rare heaps under every mask at once. */
static void choose_mask(Game *game, int known) {
    static int excess[2 * VALUE_LIMIT];
    int size = 2 * game->bound, candidates = size, best = 1;
    memset(excess, 0, (size_t)size * sizeof *excess);
    for (int heap = 0; heap < known; heap++)
        excess[game->values[heap] + (heap + game->splits[0]) % 2 * game->bound]++;
    for (int bit = 1; bit < size; bit *= 2) {
        for (int i = 0; i < size; i++) {
            if (i & bit) continue;
            int difference = excess[i] - excess[i + bit];
            excess[i] += excess[i + bit];
            excess[i + bit] = difference;
        }
    }
    for (int i = 1; i < game->split_count; i++)
        if ((game->splits[i] - game->splits[0]) % 2) candidates = game->bound;
    for (int mask = 2; mask < candidates; mask++)
        if (mask != game->bound && excess[mask] < excess[best]) best = mask;
    game->mask = best % game->bound;
    game->heap_bit = best / game->bound;
    for (int value = 0; value < VALUE_LIMIT; value++)
        game->is_odd[value] = (uint8_t)__builtin_parity((unsigned)(value & game->mask));
    game->rare_count = 0;
    for (int heap = 1; heap < known; heap++) note_if_rare(game, heap);
}

/* Marks the splits whose smaller part is from `low` to `high`. */
static void mark_splits(const Game *game, int heap, int low, int high, uint8_t *seen) {
    const uint16_t *values = game->values;
    for (int i = 0; i < game->split_count; i++) {
        int total = heap - game->splits[i], last = (total - game->unequal) / 2;
        if (last > high) last = high;
        for (int part = low; part <= last; part++) seen[values[part] ^ values[total - part]] = 1;
    }
}

static void mark_rare_splits(const Game *game, int heap, uint8_t *seen) {
    const uint16_t *values = game->values, *rare_values = game->rare_values;
    const int *rare_heaps = game->rare_heaps;
    for (int i = 0; i < game->split_count; i++) {
        int total = heap - game->splits[i], count = game->rare_count;
        while (count && rare_heaps[count - 1] >= total) count--;
        for (int j = 0; j < count; j++) seen[rare_values[j] ^ values[total - rare_heaps[j]]] = 1;
    }
    /* Equal parts give 0. Where they are not allowed, leave that value to the full scan. */
    if (game->unequal && heap % 2 == 0) seen[0] = 0;
}

static int grundy_value(const Game *game, int heap) {
    static uint8_t seen[VALUE_LIMIT + 1];
    memset(seen, 0, (size_t)game->bound + 1);
    for (int k = 1; k <= game->places && k <= heap; k++)
        if (game->digits[k] & (k == heap ? 1 : 2)) seen[game->values[heap - k]] = 1;
    if (game->mask)
        mark_rare_splits(game, heap, seen);
    else
        mark_splits(game, heap, 1, heap, seen);
    int value = 0;
    for (int low = 1;; low += BATCH) {
        while (seen[value]) value++;
        if (!game->mask || value == game->bound || is_common(game, value, heap) || low > heap / 2)
            return value;
        mark_splits(game, heap, low, low + BATCH - 1, seen);
    }
}

typedef struct {
    int preperiod, period, heaps_needed;
} Period;

/* The repeat that Guy and Smith's theorem would prove soonest. matched[p] counts how many of the
 * last values equal those p earlier, by the Z algorithm. */
static Period best_period(const Game *game, int known) {
    int *matched = calloc((size_t)known, sizeof *matched);
    if (!matched) exit(3);
    const uint16_t *last = game->values + known - 1;
    Period best = {0, 0, 2 * known + game->places};
    for (int shift = 1, furthest = 0; shift < known; shift++) {
        int length = furthest + matched[furthest] - shift;
        if (length > matched[shift - furthest]) length = matched[shift - furthest];
        if (length < 0) length = 0;
        while (shift + length < known && last[-length] == last[-shift - length]) length++;
        matched[shift] = length;
        if (shift + length > furthest + matched[furthest]) furthest = shift;
        int start = known - shift - length;
        int needed = 2 * (start + !start + shift) + game->places;
        if (needed < best.heaps_needed) best = (Period){start, shift, needed};
    }
    free(matched);
    return best;
}

static bool read_game(Game *game, const char *name) {
    game->unequal = strcmp(name, "grundy") == 0;
    const char *digits = game->unequal ? "." : strchr(name, '.');
    if (!digits || strlen(digits) > PLACE_LIMIT) return false;
    game->digits[0] = game->unequal || name[0] == '4' ? 4 : 0;
    while (*++digits) game->digits[++game->places] = *digits - '0';
    for (int k = 0; k <= game->places; k++)
        if (game->digits[k] & 4) game->splits[game->split_count++] = k;
    return true;
}

int main(int argc, char **argv) {
    static Game game = {.bound = 2};
    int count = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (count < 1 || !read_game(&game, argv[1])) return 2;
    game.values = calloc((size_t)count, sizeof *game.values);
    game.rare_heaps = calloc((size_t)count, sizeof *game.rare_heaps);
    game.rare_values = calloc((size_t)count, sizeof *game.rare_values);
    if (!game.values || !game.rare_heaps || !game.rare_values) return 3;

    Period period = {.heaps_needed = argc > 3 ? 16 : -1};
    for (int heap = 0, next_mask = 64; heap < count; heap++) {
        if (heap == period.heaps_needed) {
            period = best_period(&game, heap);
            if (period.heaps_needed <= heap)
                return printf("%d %d\n", period.preperiod, period.period) < 0;
        }
        if (heap == next_mask) {
            choose_mask(&game, heap);
            next_mask += next_mask / 2;
        }
        int value = grundy_value(&game, heap);
        if (value >= VALUE_LIMIT / 2) return 3;
        game.values[heap] = (uint16_t)value;
        if (value == game.bound) {
            game.bound *= 2;
            if (game.mask) choose_mask(&game, heap);
        }
        if (game.mask) note_if_rare(&game, heap);
    }
    return argc > 3 ? 3 : printf("%d\n", game.values[count - 1]) < 0;
}
