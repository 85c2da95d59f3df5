/* What a run of tests reached, and what it could not. */
#pragma once

#include "judge/generate/oracle.h"

typedef enum {
    STAGE_TINY,
    STAGE_RANDOM,
    STAGE_LIMITS,
    STAGE_SOUGHT,
    STAGE_GIVEN,
    STAGE_COUNT
} Stage;

typedef struct {
    bool is_seen;
    Interval seen, allowed;
} Stretch;

typedef struct {
    Context *context;
    const Layout *layout;
    Stretch *extents; /* by site */
    size_t counts[STAGE_COUNT];
    size_t unanswered, by_reference;
    bool is_exhaustive;
    size_t skipped;
    Text notes; /* on the first few that were skipped */
} Coverage;

/* Free it even when this fails. */
bool coverage_open(Coverage *coverage, Context *context, const Layout *layout);
void coverage_free(Coverage *coverage);

void coverage_add(Coverage *coverage, const Trial *trial, Stage stage);
/* Notes an input that was not answered. `fault` is the rules' error, or NULL if out of reach. */
bool coverage_skip(Coverage *coverage, const Sample *sample, const char *fault);
size_t coverage_count(const Coverage *coverage);

/* Whether the answered inputs reached the top of every range and length. */
bool coverage_has_limits(const Coverage *coverage);
/* Lines of "label: text". */
bool coverage_write(const Coverage *coverage, Text *text);
