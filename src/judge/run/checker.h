/* Asks a problem's own checker whether an output is right. */
#pragma once

#include "judge/run/grader.h"

/* False with a cause in the finding; or on failure, as when the checker itself fails. */
bool checker_accepts(Grader *grader, const Trial *trial, Finding *finding);
