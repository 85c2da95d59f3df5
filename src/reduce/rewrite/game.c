#include "reduce/rewrite/game.h"

#include "reduce/rewrite/printer.h"

/* Some texts depend on the position, and a judge may bring a million positions. */
enum { MOST_TEXTS = 32 };

typedef struct {
    Rules *rules[MOST_TEXTS];
    Cache caches[MOST_TEXTS];
    size_t count;
} Rewritings;

static void release(Context *context, void *item) {
    Rewritings *kept = item;
    for (size_t i = 0; i < kept->count; i++) {
        cache_free(context, &kept->caches[i]);
        rules_free(context, kept->rules[i]);
    }
}

bool game_rewrite(Printer *printer, const Game *from, const Value *more, Game *to) {
    static const char key;
    Context *context = printer->context;
    Rules *rules = printer_finish(printer);
    Rewritings *kept =
        rules ? cache_item(context, from->game_cache, &key, sizeof *kept, release) : NULL;
    size_t i = 0;
    while (kept && i < kept->count && strcmp(kept->rules[i]->source, rules->source) != 0) i++;
    if (kept && i == kept->count && i < MOST_TEXTS)
        kept->rules[kept->count++] = rules;
    else
        rules_free(context, rules);
    if (!kept || i == MOST_TEXTS) return false;
    *to = (Game){.rules = kept->rules[i], .game_cache = &kept->caches[i]};
    if (!from->machine) return true;
    to->machine = machine_for_rewritten(context, to->rules, from->rules, from->machine, more);
    return to->machine;
}
