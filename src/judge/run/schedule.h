/* Which inputs are tried, and in what order: the tiniest, then growing random ones, then each limit
 * and combinations of limits, then those that are sought, then more random ones. Each has a seed of
 * its own, so one that is out of reach does not change those after it. */
#pragma once

#include "judge/run/coverage.h"

/* Return false to stop, and only then take the trial over. It may use the oracle. */
typedef bool TrialVisitor(void *user, Trial *trial, Stage stage);

typedef enum { DRAW_ONLY, SEEK_FAILURES /* with inputs that have no answer too */ } Zeal;

/* Visits at most `count` different inputs that the oracle has not tried. Fails if it finds none,
 * or the rules have an error on one of the tiniest. */
bool schedule_run(Oracle *oracle, uint64_t seed, size_t count, Zeal zeal, Coverage *coverage,
                  TrialVisitor *visit, void *user);

bool trial_has_one_case(const Layout *layout, const Trial *trial);
