#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

#include "base/memory.h"

enum { BLOCK_BYTES = 8192, ALIGNMENT = 16 };

struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, capacity;
    alignas(ALIGNMENT) char bytes[];
};

void *arena_new(Context *context, Arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        memory_exhausted(context);
        return NULL;
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    struct ArenaBlock *block = arena->newest;
    if (!block || bytes > block->capacity - block->used) {
        size_t capacity = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = memory_new(context, 1, sizeof *block + capacity);
        if (!block) return NULL;
        block->older = arena->newest;
        block->capacity = capacity;
        arena->newest = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

void *arena_copy(Context *context, Arena *arena, const void *bytes, size_t length) {
    void *copy = arena_new(context, arena, length + 1, 1);
    if (copy && length) memcpy(copy, bytes, length);
    return copy;
}

void arena_free(Context *context, Arena *arena) {
    for (struct ArenaBlock *block = arena->newest, *older; block; block = older) {
        older = block->older;
        memory_free(context, block);
    }
    arena->newest = NULL;
}

bool arena_make_room(Context *context, Arena *arena, void *pointer_to_items, size_t count,
                     size_t size) {
    bool is_full = (count & (count - 1)) == 0;
    if (!is_full) return true;
    void *old, *grown = arena_new(context, arena, count ? 2 * count : 1, size);
    if (!grown) return false;
    memcpy(&old, pointer_to_items, sizeof old);
    if (count) memcpy(grown, old, count * size);
    memcpy(pointer_to_items, &grown, sizeof grown);
    return true;
}
