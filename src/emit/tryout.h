/* Runs a submission: against the solver on small inputs, and timed on the largest. */
#pragma once

#include "emit/submission.h"

/* Zeroed, it is empty. */
typedef struct {
    size_t agreed;     /* small inputs */
    size_t timed;      /* large inputs */
    double seconds;    /* of CPU time, at most */
    size_t peak_bytes; /* of memory */
    Text warning;      /* why it would not pass, or could not be tried; else empty */
} Tryout;

/* Fails as ZM_UNKNOWN if an answer is wrong. Free `warning.at` in any case. */
bool tryout_run(Context *context, const Rules *rules, Order order, const Submission *submission,
                Tryout *tryout);
