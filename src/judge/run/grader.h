/* Runs a solution on one input and gives a verdict. */
#pragma once

#include "judge/build/program.h"
#include "judge/generate/oracle.h"

/* Zeroed, it is empty. */
typedef struct {
    zm_verdict verdict;
    Finished run;
    size_t difference; /* the byte of the right answer where the output first departs from it */
    Text cause;        /* lines that say more than the verdict does */
} Finding;

void finding_free(Context *context, Finding *finding);

/* Adds what a program has said under a heading, unless it said nothing. */
bool finding_quote(Context *context, const char *heading, const Text *said, Text *cause);

typedef struct {
    zm_check_options options;
    zm_check_extras extras;
    bool sanitizes;
} Grading;

/* Zeroed, it is closed. */
typedef struct {
    Oracle *oracle;
    Grading grading;
    Program solution, checker, sanitized;
    size_t offered_to_sanitizers;
    double sanitized_seconds;
} Grader;

/* Builds the programs. Close it even when this fails. */
bool grader_open(Grader *grader, Oracle *oracle, const char *path, const char *const *command,
                 const Grading *grading);
void grader_close(Grader *grader);

/* A solution's fault is a finding, not a failure. */
bool grader_run(Grader *grader, const Trial *trial, Finding *finding);

/* Runs the build with the sanitizers, if there is one, and adds what they find to `warnings` while
 * that is empty. The first does so only for some of the inputs: more of those that are `telling`.
 */
void grader_sanitize(Grader *grader, const Trial *trial, bool is_telling, Text *warnings);
void grader_sanitize_now(Grader *grader, const Trial *trial, Text *warnings);
