/* Runs a program that may misbehave in any way, and leaves nothing of it running. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *const *words; /* the program, looked up in $PATH, and its arguments; then NULL */
    const char *input_path;   /* its standard input */
    double seconds;           /* by the wall clock */
    size_t output_limit;
    char *setting;      /* "NAME=VALUE" for its environment, or NULL */
    double cpu_seconds; /* these two are limits too, unless 0 */
    size_t bytes;
} Launch;

typedef enum {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT,
    PROCESS_FLOODED,
    PROCESS_TOO_LARGE
} ProcessEnd;

/* Zeroed, it is ready for use, and it may be used again. */
typedef struct {
    ProcessEnd end;
    int code; /* the exit code, or the signal */
    double cpu_seconds;
    size_t peak_bytes; /* of resident memory */
    Text output;
    Text errors; /* the start of standard error */
} Finished;

/* Keeps a supervisor while one command is run again and again, since a fork costs in proportion to
 * our tables. Zeroed, it is ready for use. */
typedef struct {
    int supervisor;  /* its process, or 0 */
    int channels[3]; /* our ends of its output, errors and lifeline */
    Text command;    /* all that it knows of the launch */
} Launcher;

/* Fails only if the program cannot be started, or the context's own budget runs out. */
bool process_run(Context *context, Launcher *launcher, const Launch *launch, Finished *finished);
void launcher_free(Context *context, Launcher *launcher);
void finished_free(Context *context, Finished *finished);

static inline bool finished_well(const Finished *finished) {
    return finished->end == PROCESS_EXITED && finished->code == 0;
}

/* "exited with code 3", "was killed by signal 11 (Segmentation fault)", and so on. */
bool finished_write(Context *context, const Finished *finished, Text *text);
