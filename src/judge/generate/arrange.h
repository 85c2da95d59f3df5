/* Turns free choices into lists that are sorted, distinct or a tree. A list that already has the
 * property is left as it is, so every such list can be made. */
#pragma once

#include "judge/generate/sample.h"

/* Sets the choices' values. For a distinct item, `range` has room for all of them. */
bool arrange_choices(Context *context, const ReadItem *item, Interval range, Choice *choices,
                     size_t count);

/* Changes the repeated rows of an unshared list. `range` is that of the choices behind its
 * integers. False, perhaps with no failure recorded, when it finds no way. */
bool arrange_rows(Context *context, const Bounds *bounds, Interval range, int depth, List *rows);

/* With every field but the parent 0, edge i is written in place i as (parent, i + 1). */
typedef struct {
    int64_t parent;     /* 0..i */
    int64_t label_swap; /* 0..i+1: how far back the vertex swaps its label */
    int64_t order_swap; /* 0..i: how far back the edge swaps its place */
    int64_t is_flipped;
} TreeEdge;

/* Gives the edges as pairs of labels that count from `lowest`. */
bool arrange_tree(Context *context, const TreeEdge *edges, size_t count, int64_t lowest,
                  List **list);
/* The reverse, from the flat form of such pairs. Where those are no tree of this size, it gives
 * some other tree: for more edges than there are, one that goes on as a path. */
bool describe_tree(Context *context, const int64_t *pairs, size_t count, TreeEdge *edges);
