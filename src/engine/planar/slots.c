#include "engine/planar/slots.h"

#include <stdalign.h>

enum { AHEAD = 4, NOISY_DEPTH = 2, FIRST_CHUNK = 1 << 16, LARGEST_CHUNK = 8 << 20 };
/* Sifting saves memory but costs time, so it waits until the layers take a part of a square table,
 * and a pile has so many doubtful layers and such a part of its own. */
enum { FREE_BYTES = 32 << 20, PART_OF_A_SQUARE = 224, FEWEST_DOUBTFUL = 64, PART_DOUBTFUL = 2 };

struct Layer {
    Layer *next;
    int64_t column;
    const void *costs;
    int64_t first; /* cell, from which the others are counted */
    LayerKind kind;
    alignas(CACHE_LINE) char cells[];
};

/* ---- Layers ---- */

static size_t size_of(const Slots *slots, LayerKind kind) {
    static const int64_t cells[] = {0, PACKED_CELLS, BLOCK_CELLS};
    return sizeof(Layer) + (size_t)(cells[kind] * slots->lanes->size);
}

static Layer *new_layer(Slots *slots, LayerKind kind) {
    Layer *layer = slots->spare[kind];
    size_t size = size_of(slots, kind);
    slots->in_use += size;
    if (layer) {
        slots->spare[kind] = layer->next;
        __builtin_prefetch(layer->next);
        return layer;
    }
    if (slots->used + size > slots->room) {
        size_t room = !slots->room                  ? (size_t)FIRST_CHUNK
                      : slots->room < LARGEST_CHUNK ? 2 * slots->room
                                                    : slots->room;
        char *chunk = VECTOR_RESERVE(slots->context, slots->chunks, slots->chunks.count + 1)
                          ? (char *)memory_new(slots->context, room, 1)
                          : NULL;
        if (!chunk) return NULL;
        slots->chunks.at[slots->chunks.count++] = chunk;
        slots->room = room;
        slots->used = -(uintptr_t)chunk % CACHE_LINE;
    }
    layer = (Layer *)(slots->chunks.at[slots->chunks.count - 1] + slots->used);
    slots->used += size;
    return layer;
}

static void pop(Slots *slots, Layer **layers) {
    Layer *layer = *layers;
    *layers = layer->next;
    slots->in_use -= size_of(slots, layer->kind);
    layer->next = slots->spare[layer->kind];
    slots->spare[layer->kind] = layer;
}

/* In the shortest form that holds the cells. */
static bool push(Slots *slots, Layer **layers, const Pile *pile, const void *cells) {
    const Lanes *lanes = slots->lanes;
    for (LayerKind kind = lanes->follows(cells, pile->costs) ? LAYER_OF_COSTS : LAYER_PACKED;;
         kind = LAYER_WHOLE) {
        Layer *layer = new_layer(slots, kind);
        if (!layer) return false;
        *layer = (Layer){*layers, pile->column, pile->costs, lanes_get(lanes, cells, 0), kind};
        *layers = layer;
        if (kind == LAYER_WHOLE) lanes_copy(lanes, layer->cells, cells, BLOCK_CELLS);
        if (kind != LAYER_PACKED || lanes->pack(layer->cells, cells)) return true;
        pop(slots, layers);
    }
}

static void read_layer(const Slots *slots, const Layer *layer, void *cells) {
    if (layer->kind == LAYER_WHOLE)
        lanes_copy(slots->lanes, cells, layer->cells, BLOCK_CELLS);
    else if (layer->kind == LAYER_PACKED)
        slots->lanes->unpack(cells, layer->cells, layer->first);
    else
        slots->lanes->follow(cells, layer->costs, layer->first);
}

/* ---- Epochs ---- */

static void *block_of(const Slots *slots, const Epoch *epoch, int64_t block) {
    return lanes_at(slots->lanes, epoch->cells, block * BLOCK_CELLS);
}

bool slots_open(Slots *slots, int64_t longest) {
    slots->block_count = longest / BLOCK_CELLS + 1;
    slots->allowance =
        FREE_BYTES + (size_t)(longest / PART_OF_A_SQUARE * longest * slots->lanes->size);
    slots->scratch = lanes_new(slots->context, slots->lanes, BLOCK_CELLS);
    slots->greatest = lanes_new(slots->context, slots->lanes, BLOCK_CELLS);
    for (Epoch *epoch = &slots->filling; epoch;
         epoch = epoch == &slots->filling ? &slots->current : NULL) {
        epoch->cells = lanes_new(slots->context, slots->lanes, slots->block_count * BLOCK_CELLS);
        epoch->piles =
            (Pile *)memory_new(slots->context, (size_t)slots->block_count, sizeof *epoch->piles);
        for (int64_t block = 0; epoch->piles && block < slots->block_count; block++)
            epoch->piles[block].column = -1;
    }
    return context_ok(slots->context);
}

/* Drops each layer that the earlier columns cover together. */
static void sift(Slots *slots, Pile *pile, const void *held) {
    lanes_copy(slots->lanes, slots->greatest, held, BLOCK_CELLS);
    pile->doubtful = 0;
    for (Layer **link = &pile->layers; *link;) {
        read_layer(slots, *link, slots->scratch);
        if (slots->lanes->covers(slots->greatest, slots->scratch)) {
            pop(slots, link);
            pile->count--;
        } else {
            slots->lanes->raise(slots->greatest, slots->scratch, BLOCK_CELLS);
            link = &(*link)->next;
        }
    }
}

/* Where worths fall unevenly with the take, a column covers not the next but those a few further
 * on. */
static void drop_covered(Slots *slots, Pile *pile, const void *offered) {
    Layer **link = &pile->layers;
    for (int depth = 0; *link && depth < NOISY_DEPTH; depth++) link = &(*link)->next;
    while (*link && (*link)->first <= lanes_get(slots->lanes, offered, 0)) {
        __builtin_prefetch((*link)->next);
        read_layer(slots, *link, slots->scratch);
        if (!slots->lanes->covers(offered, slots->scratch)) return;
        pop(slots, link);
        pile->count--;
        pile->doubtful -= pile->doubtful > 0;
    }
}

/* Makes way for a new column's cells. */
static bool set_aside(Slots *slots, Pile *pile, const void *held, const void *offered) {
    bool falls = slots->lanes->covers(offered, held);
    if (!falls && !push(slots, &pile->layers, pile, held)) return false;
    pile->count += !falls;
    if (!falls && slots->lanes->covers(held, offered)) return true;
    pile->doubtful += !falls;
    drop_covered(slots, pile, offered);
    if (slots->in_use > slots->allowance && pile->doubtful >= FEWEST_DOUBTFUL &&
        PART_DOUBTFUL * pile->doubtful >= pile->count)
        sift(slots, pile, offered);
    return true;
}

bool slots_offer(Slots *slots, int64_t column, const void *cells, const void *costs,
                 int64_t count) {
    const Lanes *lanes = slots->lanes;
    for (int64_t block = 0; block * BLOCK_CELLS < count; block++) {
        Pile *pile = &slots->filling.piles[block];
        void *held = block_of(slots, &slots->filling, block);
        const void *offered = (const char *)cells + block * BLOCK_CELLS * lanes->size;
        if (pile->column == column) {
            lanes->raise(held, offered, BLOCK_CELLS);
            continue;
        }
        if (pile->column >= 0 && !set_aside(slots, pile, held, offered)) return false;
        lanes_copy(lanes, held, offered, BLOCK_CELLS);
        pile->column = column;
        pile->costs = (const char *)costs + block * BLOCK_CELLS * lanes->size;
    }
    return true;
}

/* Layers lie all over memory, so those of the next blocks are sent for early: first their heads. */
static void look_ahead(const Slots *slots, const Pile *piles, int64_t block, int64_t column) {
    if (block + 2 * AHEAD < slots->block_count && piles[block + 2 * AHEAD].column > column)
        __builtin_prefetch(piles[block + 2 * AHEAD].layers);
    if (block + AHEAD >= slots->block_count || piles[block + AHEAD].column <= column) return;
    const Layer *layer = piles[block + AHEAD].layers;
    for (int64_t at = 0;
         layer && layer->kind != LAYER_OF_COSTS && at < PACKED_CELLS * slots->lanes->size;
         at += CACHE_LINE)
        __builtin_prefetch(layer->cells + at);
}

/* Moves a layer of the block to the current epoch, as the maximum of all up to it. */
static bool accumulate(Slots *slots, int64_t block) {
    Pile *from = &slots->filling.piles[block], *to = &slots->current.piles[block];
    void *held = block_of(slots, &slots->current, block);
    look_ahead(slots, slots->filling.piles, block, -1);
    read_layer(slots, from->layers, slots->scratch);
    if (!slots->lanes->covers(held, slots->scratch)) {
        if (!push(slots, &to->layers, to, held)) return false;
        slots->lanes->raise(held, slots->scratch, BLOCK_CELLS);
        to->column = from->layers->column;
        to->costs = from->layers->costs;
    }
    pop(slots, &from->layers);
    return context_tick(slots->context, BLOCK_CELLS / 4);
}

bool slots_start_epoch(Slots *slots) {
    Pile *filled = slots->filling.piles, *current = slots->current.piles;
    SWAP(slots->filling.cells, slots->current.cells);
    for (int64_t block = 0; block < slots->block_count; block++) {
        while (current[block].layers) pop(slots, &current[block].layers);
        current[block] = (Pile){NULL, filled[block].column, filled[block].costs, 0, 0};
    }
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (int64_t block = 0; block < slots->block_count; block++) {
            if (filled[block].layers && !accumulate(slots, block)) return false;
            has_more |= filled[block].layers != NULL;
        }
    }
    for (int64_t block = 0; block < slots->block_count; block++)
        filled[block] = (Pile){NULL, -1, NULL, 0, 0};
    return true;
}

void *slots_row(Slots *slots, int64_t column, int64_t count) {
    for (int64_t block = 0; block * BLOCK_CELLS < count; block++) {
        Pile *pile = &slots->current.piles[block];
        look_ahead(slots, slots->current.piles, block, column);
        for (; pile->column > column && pile->layers; pop(slots, &pile->layers)) {
            read_layer(slots, pile->layers, block_of(slots, &slots->current, block));
            pile->column = pile->layers->column;
        }
    }
    return slots->current.cells;
}

void slots_free(Slots *slots) {
    for (size_t i = 0; i < slots->chunks.count; i++)
        memory_free(slots->context, slots->chunks.at[i]);
    lanes_free(slots->context, slots->lanes, slots->scratch);
    lanes_free(slots->context, slots->lanes, slots->greatest);
    lanes_free(slots->context, slots->lanes, slots->filling.cells);
    lanes_free(slots->context, slots->lanes, slots->current.cells);
    MEMORY_FREE(slots->context, slots->chunks.at, slots->filling.piles, slots->current.piles);
}
