/* Tests a solution, shrinks the input on which it fails, and explains the right answer. */
#pragma once

#include "judge/run/grader.h"

/* Zeroed, it is empty. */
typedef struct {
    size_t tests;
    Trial failing;
    Finding finding;
    bool is_fully_shrunk, is_unproved, has_reached_limits;
    Text explanation, coverage, entry, warnings;
} CheckResult;

void check_result_free(Context *context, CheckResult *result);

/* As zm_check_with. Only the number of tests may be left 0. Free the result even when this fails.
 */
bool check_solution(Context *context, const Rules *rules, const char *path,
                    const char *const *command, const Grading *grading, CheckResult *result);
