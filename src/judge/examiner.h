/* Runs a solution on one input and gives a verdict. */
#ifndef ZERMELO_JUDGE_EXAMINER_H
#define ZERMELO_JUDGE_EXAMINER_H

#include "judge/oracle.h"
#include "judge/program.h"

/* Zeroed, it is empty. */
typedef struct {
    zm_verdict verdict;
    Finished run;
    size_t difference; /* the byte of the right answer where the output first departs from it */
    Text cause;        /* lines that say more than the verdict does */
} Finding;

void finding_free(Context *context, Finding *finding);

typedef struct {
    Oracle *oracle;
    zm_check_options options;
    Program solution, checker;
} Examiner;

/* Builds the programs. Close it even when this fails. */
bool examiner_open(Examiner *examiner, Oracle *oracle, const char *path, const char *const *command,
                   const zm_check_options *options);
void examiner_close(Examiner *examiner);

/* A solution's fault is a finding, not a failure. */
bool examiner_run(Examiner *examiner, const Trial *trial, Finding *finding);

#endif
