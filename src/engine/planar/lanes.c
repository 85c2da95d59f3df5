#include "engine/planar/lanes.h"

#include <string.h>

#include "base/memory.h"

const Lanes *lanes_pick(const Context *context, bool is_narrow) {
    return is_narrow ? SIMD_PICK(context, narrow_lanes)() : SIMD_PICK(context, wide_lanes)();
}

/* The cache line before the margin holds the address of the whole block. */
void *lanes_new(Context *context, const Lanes *lanes, int64_t count) {
    size_t cells = (size_t)count + 2 * LANE_MARGIN + 2 * CACHE_LINE / sizeof(int32_t);
    char *block = (char *)memory_new(context, cells, (size_t)lanes->size);
    if (!block) return NULL;
    char *line = block + CACHE_LINE - (uintptr_t)block % CACHE_LINE;
    memcpy(line, &block, sizeof block);
    return lanes_at(lanes, line + CACHE_LINE, LANE_MARGIN);
}

void lanes_free(Context *context, const Lanes *lanes, void *cells) {
    if (!cells) return;
    char *block;
    memcpy(&block, (char *)lanes_at(lanes, cells, -LANE_MARGIN) - CACHE_LINE, sizeof block);
    memory_free(context, block);
}

void lanes_copy(const Lanes *lanes, void *to, const void *from, int64_t count) {
    if (count > 0) memcpy(to, from, (size_t)(count * lanes->size));
}
