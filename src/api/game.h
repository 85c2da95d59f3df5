/* What stands behind the public handles. Each public function calls context_enter first, and
 * returns context->status. */
#ifndef ZERMELO_API_GAME_H
#define ZERMELO_API_GAME_H

#include "engine/solver.h"

struct zm_game {
    Context *context;
    Rules *rules;
    Solver *solver;
};

struct zm_position {
    zm_game *game;
    Given *params; /* owns the values */
    Words words;
    int64_t totals[2];
    Text text;
};

#endif
