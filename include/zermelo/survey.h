#ifndef ZERMELO_SURVEY_H
#define ZERMELO_SURVEY_H

#include "zermelo.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Surveys of octal games ---- */

/* The games of one shard. */
typedef struct {
    size_t proved, open;
    size_t kept; /* how many of them were in the file already */
} zm_survey_totals;

/* Looks for a period in the first `heaps` Grundy values of each game, on all threads, and appends
 * a line of JSON for it to the file at `path`. Games that the file already settles are skipped,
 * and a torn last line is mended. Each of `codes` is an octal code, or a range such as
 * "0.001..0.777". The call does the part numbered `shard`, from 1, of `shard_count`. */
zm_status zm_survey(zm_context *context, const char *const *codes, size_t count, size_t heaps,
                    size_t shard, size_t shard_count, const char *path, zm_survey_totals *totals);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
