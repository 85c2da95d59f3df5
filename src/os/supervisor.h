/* The process that stands between us and a program under test.
 *
 * It adopts every orphan among the program's descendants, so it can end them all, even those that
 * left the process group. It does so when the program exits or the lifeline closes, and the
 * lifeline closes even if we are killed. */
#pragma once

#include "os/process.h"

/* Sent down the lifeline once nothing is left running. */
typedef struct {
    int error;  /* why the program did not start, or 0 */
    int status; /* as from waitpid */
    double cpu_seconds;
    size_t peak_bytes;
} SupervisorReport;

/* Runs the program once for each byte on the lifeline. Call it only in a child that has just been
 * forked. */
_Noreturn void supervisor_serve(const Launch *launch, int output, int errors, int lifeline);
