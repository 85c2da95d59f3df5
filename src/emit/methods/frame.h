/* A box of states that holds every query and that no move leaves, and an order in which each of its
 * cells comes after all that its moves reach. No rule meets an error in it, reached or not. */
#pragma once

#include "emit/methods/skeleton.h"

typedef struct {
    const Variable *variable;
    const Term *ends[2]; /* low and high */
    Interval bounds;     /* on those, for any input */
    bool rises;          /* with moves, so it is filled from the top */
} FrameAxis;

typedef struct {
    const Skeleton *skeleton;
    bool follows_start;        /* the ends may read the one position that is asked about */
    FrameAxis axes[MOST_AXES]; /* the outermost first */
    size_t count;
    const Term *region;
    Box box;
} Frame;

bool frame_find(const Skeleton *skeleton, bool follows_start, Frame *frame);
/* Whether no move changes the axis by more than this. */
bool frame_limits_step(const Frame *frame, size_t axis, const Term *step);
/* At most, in one cell. */
double frame_moves(const Frame *frame);
