/* Rules on one integer, seen as a heap that counts down to a lowest value: a race up to a target,
 * or a count that may fall below zero. */
#ifndef ZERMELO_SHAPE_REFRAME_H
#define ZERMELO_SHAPE_REFRAME_H

#include "shape/shape.h"

/* A guess from the first piece that is not a jump to one state: whether moves raise the state. */
bool shape_counts_up(const Shape *shape);

/* The same rules over `sign` times the state, with the domain cut off below all that a move can
 * leave. It borrows from `shape`; free it with shape_free. NULL on failure, or if moves can go on
 * falling for ever. */
Shape *shape_reframe(Context *context, const Shape *shape, int64_t sign);

#endif
