/* Contest problems: answering an input, testing a solution, and making test data. All of it needs
 * rules with a judge block. */
#ifndef ZERMELO_CONTEST_H
#define ZERMELO_CONTEST_H

#include "zermelo.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Answers a contest input. `write` is called only once the whole answer is known, so a failure
 * writes nothing. */
zm_status zm_judge(zm_game *game, const char *input, size_t length, bool check_constraints,
                   zm_writer *write, void *user);
/* Straight after zm_judge: whether the answer rests on a formula that was only checked. */
bool zm_judge_is_unproved(const zm_game *game);

/* A field that is zero takes its default. */
typedef struct {
    size_t tests; /* 300 */
    uint64_t seed;
    double run_limit; /* seconds for each run of the solution; 2 */
    bool ignore_case;
    const char *checker; /* a file like the solution's, called as testlib's checkers are */
} zm_check_options;

typedef enum { ZM_AGREES, ZM_WRONG_ANSWER, ZM_CRASH, ZM_TIME_LIMIT } zm_verdict;

/* The library allocates it, and later versions may add to its end. Texts are lines that end with a
 * newline, and are "" where they do not apply. */
typedef struct {
    zm_verdict verdict;
    size_t tests;                 /* up to and including the first that failed */
    const char *input, *expected; /* the smallest failing input that was found, and its answer */
    const char *got;              /* any bytes; cut short if far longer than the answer */
    size_t got_length;
    bool fully_shrunk;       /* false if shrinking ran out of its budget */
    const char *cause;       /* how the solution ended, and what it or the checker said */
    const char *explanation; /* why the answer is right */
    const char *coverage;    /* the sizes that were tried, and those out of reach */
    const char *entry;       /* the name of the method of a `class Solution`, with no newline */
    bool unproved;
} zm_report;

/* Runs a solution on generated inputs, with the caller's rights and in no sandbox. Give either
 * `path`, a .c, .cpp or .py file or an executable, or `command`, which ends with NULL. A wrong
 * solution is ZM_OK with a verdict; one that does not compile is ZM_INVALID. It forks, and reaps
 * only its own children. */
zm_status zm_check(zm_game *game, const char *path, const char *const *command,
                   const zm_check_options *options, zm_report **report);
void zm_report_free(zm_report *report);

typedef struct {
    const char *input, *answer;
    const char *kind; /* "small", "random" or "limit" */
} zm_test;

/* The library allocates it, and later versions may add to its end. */
typedef struct {
    const zm_test *tests;
    size_t count;        /* fewer than were asked for if there are no more to be found */
    const char *skipped; /* lines on the inputs that were out of reach */
    bool unproved;
} zm_test_set;

/* Different inputs with a mix of sizes and answers. */
zm_status zm_make_tests(zm_game *game, size_t count, uint64_t seed, zm_test_set **set);
void zm_test_set_free(zm_test_set *set);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
