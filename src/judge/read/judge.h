/* Runs the judge block on a contest input. */
#pragma once

#include "judge/read/query.h"

/* Follows a run. Any hook may be NULL; a hook stops the run by failing the context. */
typedef struct {
    void *user;
    /* The value is borrowed. */
    void (*has_read)(void *user, const ReadItem *item, Value value);
    void (*has_asked)(void *user, const Asker *asker, const Expr *query);
    /* With the bytes of input that have been read, and of output that have been printed. */
    void (*has_printed)(void *user, size_t consumed, size_t printed);
    /* Picks among the lines of a `print one of`, as JudgeHost.choose does; `before` is the output.
     */
    const char *(*choose)(void *user, const Text *before, const Text *lines);
    /* It wants no answers, so each `print` is skipped if nothing else needs the solver. */
    bool only_reads;
} Watcher;

typedef struct {
    Context *context;
    const Rules *rules;
    Solver *solver;
    bool ignores_constraints;
    const Watcher *watcher; /* may be NULL */
} Judge;

/* Whether the block has a `print one of`. */
bool judge_has_choices(const Rules *rules);
/* Fails unless the rules have a judge block. */
bool judge_require_block(Context *context, const Rules *rules);

/* Appends the answer to `output`, which means nothing after a failure. */
bool judge_answer(const Judge *judge, const char *input, size_t length, Text *output);
