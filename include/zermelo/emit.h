/* Writing a submission: a C program that answers a game's judge input. */
#ifndef ZERMELO_EMIT_H
#define ZERMELO_EMIT_H

#include "zermelo.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Writes one file, under 64 KiB and with no dependency, that compiles as C or C++. It holds the
 * proved formula if one is found within a few seconds, and else a solver. The game needs a judge
 * block. */
zm_status zm_emit(zm_game *game, zm_writer *write, void *user);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
