/* Printing a simpler game into the script of the game as written. */
#pragma once

#include "emit/methods/methods.h"
#include "reduce/rewrite/game.h"

/* The script's own fields, while it prints the simpler game. */
typedef struct {
    const Brief *outer;
    const char *prefix;
    Brief brief;
} Inner;

/* For the library's reductions, with unknown params. */
Game game_of_script(Script *script);

/* The caller then notes the extents of the new state and params, and leaves in any case. */
bool inner_enter(Script *script, const Rules *rules, Inner *inner);
void inner_leave(Script *script, Inner *inner);
void inner_note(Inner *inner, const Variable *variable, Extent extent);
Extent extent_of_numbers(Interval numbers);
/* By the first method that fits. */
bool inner_print(Script *script, bool may_search);
