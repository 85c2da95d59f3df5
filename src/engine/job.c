/* What the solver and the engines share: shelves, and the reason for declining. */
#include <stdarg.h>
#include <stdio.h>

#include "engine/engine.h"

struct Shelved {
    const void *key;
    void *item;
    void (*discard)(Context *context, void *item);
};

void *shelf_get(const Shelf *shelf, const void *key) {
    for (size_t i = 0; i < shelf->items.count; i++)
        if (shelf->items.at[i].key == key) return shelf->items.at[i].item;
    return NULL;
}

bool shelf_put(Context *context, Shelf *shelf, const void *key, void *item,
               void (*discard)(Context *context, void *item)) {
    if (VECTOR_PUSH(context, shelf->items, (struct Shelved){key, item, discard})) return true;
    discard(context, item);
    return false;
}

void shelf_free(Context *context, Shelf *shelf) {
    while (shelf->items.count) {
        struct Shelved last = shelf->items.at[--shelf->items.count];
        last.discard(context, last.item);
    }
    memory_free(context, shelf->items.at);
    *shelf = (Shelf){0};
}

Verdict job_decline(Job *job, int line, const char *format, ...) {
    char cause[sizeof job->reason - 24];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line)
        snprintf(job->reason, sizeof job->reason, "line %d: %s", line, cause);
    else
        snprintf(job->reason, sizeof job->reason, "%s", cause);
    return DECLINED;
}
