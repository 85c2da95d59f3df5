#include "judge/run/calls.h"

#include <inttypes.h>

#include "judge/build/method.h"

typedef struct {
    Context *context;
    const Layout *layout;
    bool takes_sizes;
    Words *latest;  /* by item: the flat form of its value */
    bool *is_fresh; /* by item: it was read since the last call */
    bool has_read;
    Text *calls;
} Caller;

static void keep_value(void *user, const ReadItem *item, Value value) {
    Caller *caller = user;
    caller->has_read = true;
    if (caller->is_fresh[item->index])
        context_fail(caller->context, ZM_INVALID,
                     "the judge block reads %s more than once for one answer, so a class Solution "
                     "cannot be called with it; read it as a list, or test a whole program",
                     item->variable->name);
    caller->is_fresh[item->index] = true;
    caller->latest[item->index].count = 0;
    value_flatten(caller->context, value, (int)item->length_count, &caller->latest[item->index]);
}

static void write_call(void *user, size_t consumed, size_t printed) {
    (void)consumed, (void)printed;
    Caller *caller = user;
    const Layout *layout = caller->layout;
    if (!caller->has_read) return;
    caller->has_read = false;
    text_add(caller->context, caller->calls, "%zu", argument_count(layout, caller->takes_sizes));
    for (size_t i = 0; i < layout->item_count; i++) {
        const ReadItem *item = layout->items[i].item;
        const Words *flat = &caller->latest[i];
        caller->is_fresh[i] = false;
        if (!is_argument(&layout->items[i], caller->takes_sizes)) continue;
        text_add(caller->context, caller->calls, "\n%zu %d%s", item->length_count,
                 item->domain.is_text, flat->count ? "" : " 0");
        for (size_t j = 0; j < flat->count; j++)
            text_add(caller->context, caller->calls, " %" PRId64, flat->at[j]);
    }
    text_add(caller->context, caller->calls, "\n");
}

bool calls_write(Oracle *oracle, const Sample *sample, bool takes_sizes, Text *calls) {
    Context *context = oracle->caller;
    size_t count = oracle->layout.item_count;
    Caller caller = {&oracle->attempt, &oracle->layout, takes_sizes, .has_read = !count,
                     .calls = calls};
    caller.latest = memory_new(context, count + 1, sizeof *caller.latest);
    caller.is_fresh = memory_new(context, count + 1, sizeof *caller.is_fresh);
    Watcher watcher = {&caller, .has_read = keep_value, .has_printed = write_call,
                       .only_reads = true};
    if (context_ok(context) && oracle_watch(oracle, sample, &watcher, true) != ATTEMPT_DONE)
        context_join(context, &oracle->attempt);
    for (size_t i = 0; caller.latest && i < count; i++) memory_free(context, caller.latest[i].at);
    MEMORY_FREE(context, caller.latest, caller.is_fresh);
    return context_ok(context);
}
