/* Tables as text, data and pictures. */
#ifndef ZERMELO_RENDER_H
#define ZERMELO_RENDER_H

#include "zermelo.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* "loss", "draw" or "win". */
const char *zm_outcome_name(zm_outcome outcome);

typedef enum {
    ZM_TEXT,
    ZM_CSV,
    ZM_JSON,
    ZM_BFILE, /* one axis */
    ZM_PNG,   /* one or two axes, like ZM_SVG */
    ZM_SVG,
    ZM_COLOURED_TEXT /* for a terminal */
} zm_format;

/* Writes a table of `game`; unless `only` is NULL, just the cells with that value. Counts can be
 * text, CSV or JSON. A picture takes a byte for each cell, and the rest no memory. */
zm_status zm_table_write(const zm_game *game, const zm_table *table, zm_format format,
                         const int64_t *only, zm_writer *write, void *user);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
