/* Inputs from the user's files. */
#pragma once

#include "judge/run/schedule.h"

/* `paths` ends with NULL. A folder stands for its files that end in .in, or if it has none for all
 * but those of answers. Fails on an input that is not valid. */
bool own_inputs_visit(Oracle *oracle, const char *const *paths, Coverage *coverage,
                      TrialVisitor *visit, void *user);
