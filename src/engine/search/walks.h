/* The two ways to value a graph. Each adds to `values` only what is exact, so a table serves any
 * number of walks, even those that were stopped. */
#ifndef ZERMELO_ENGINE_SEARCH_WALKS_H
#define ZERMELO_ENGINE_SEARCH_WALKS_H

#include "engine/search/graph.h"
#include "engine/search/memo.h"

/* Gives CYCLIC, for outcomes too, when the value of `root` needs that of a position on the way
 * to it. */
Verdict walk_depth_first(Graph *graph, Ask ask, const uint64_t *root, Memo *values);

/* Outcomes, of all that can be reached from `root` without passing a position in `values`. */
Verdict walk_retrograde(Graph *graph, const uint64_t *root, Memo *values);
/* The plies that remain, for all that can be reached from `root`. */
Verdict walk_distances(Graph *graph, const uint64_t *root, Memo *values);

#endif
