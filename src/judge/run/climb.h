/* Changes the input on which a solution is slowest, and keeps each change that slows it more. This
 * goes by the clock, so it alone may differ between runs with one seed. */
#pragma once

#include "judge/generate/oracle.h"

/* Runs the solution on an input that has no answer. Gives its CPU time, or less than 0 to stop. */
typedef double Timer(void *user, Trial *trial);

/* `slowest` is of one case, and took `seconds`. */
bool climb(Oracle *oracle, uint64_t seed, Transcript *slowest, double seconds, Timer *time,
           void *user);
