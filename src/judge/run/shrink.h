/* Makes a failing input smaller: the fewest values, then the smallest, earlier values first. */
#pragma once

#include "judge/generate/oracle.h"

typedef enum { PROBE_PASSES, PROBE_FAILS, PROBE_FAILS_SLOWLY } Probe;

/* Runs the solution. An input on which it fails becomes the one to shrink. */
typedef Probe Prober(void *user, const Trial *trial);

/* If `failing` has no answer, none is sought for smaller ones.
 * Replaces `failing` by the smallest that it finds. Inputs that the oracle has tried are taken to
 * pass. `*is_finished` is false if the budget ran out first. */
bool shrink(Oracle *oracle, Trial *failing, Prober *probe, void *user, bool *is_finished);
