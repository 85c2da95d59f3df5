/* Showing a position to a person who is to move in it. */
#ifndef ZERMELO_PLAY_H
#define ZERMELO_PLAY_H

#include "zermelo.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Writes the params as "k=3 piles=[2,7,9]", or nothing if the game has none. */
zm_status zm_position_params(const zm_position *position, zm_writer *write, void *user);

/* Receives `count` moves: `first`, and those whose last argument is 1, 2, ... greater. Return
 * false to stop. */
typedef bool zm_run_visitor(void *user, const char *first, uint64_t count);

/* Visits the legal moves in rule order, as runs, in a fraction of a second however many there
 * are. If they are too many to try, `*complete` is false: moves may then be missing, and of a
 * long run only the start and the end are known to be legal. */
zm_status zm_position_runs(const zm_position *position, zm_run_visitor *visit, void *user,
                           bool *complete);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
