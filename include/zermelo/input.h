/* What a program needs to take input as the command line does. */
#ifndef ZERMELO_INPUT_H
#define ZERMELO_INPUT_H

#include "zermelo.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Reads one integer, such as 1000000, 1_000_000, 1e6 or 10^6. */
zm_status zm_read_integer(zm_context *context, const char *text, int64_t *value);
/* The rules of the game that zm_bundled_name names, which no file can stand in for. */
const char *zm_bundled_rules(size_t index);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
