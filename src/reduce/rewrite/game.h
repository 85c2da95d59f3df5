/* A game that is made from another, by printing its rules with changes. */
#pragma once

#include "base/cache.h"
#include "eval/machine.h"

struct Printer;

/* Rules with their params. */
typedef struct {
    const Rules *rules;
    Machine *machine;
    Cache *game_cache; /* for what depends on the rules alone */
    struct Shape *shape;
    bool is_shape_only; /* only the shape is reduced, so the rules must not be run on its states */
} Game;

/* Finishes the printer, and makes `to` the game that it has printed; `more` is as for
 * machine_for_rewritten. The caller frees the machine. The rules are kept in the cache of `from`,
 * so that one text is compiled or proved only once. False on failure, and without one where
 * printer_finish or machine_for_rewritten gives NULL. A game without a machine, whose params are
 * unknown, gives another such. */
bool game_rewrite(struct Printer *printer, const Game *from, const Value *more, Game *to);
