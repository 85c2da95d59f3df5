/* Looks at the positions behind the lines of an answer. */
#ifndef ZERMELO_JUDGE_INSIGHT_H
#define ZERMELO_JUDGE_INSIGHT_H

#include "judge/oracle.h"

/* Appends why the line that holds this byte of the answer is right: its position, the outcome,
 * the best moves and a line of play. It adds less, or nothing, when those are out of reach. */
bool insight_explain(Oracle *oracle, const Sample *sample, size_t byte, Text *explanation);

/* Random positions are nearly all won, but a winning move leads to one that is lost. This gives
 * the sample's sequence with such a move made in its only case, or in about half of several, as
 * far as the changed state can be found among its values. ATTEMPT_INVALID if nothing changed. */
Attempt insight_make_losses(Oracle *oracle, const Trial *trial, uint64_t seed, Words *sequence);

#endif
