/* A problem in the legacy version of the Kattis package format, with files for Polygon beside it.
 */
#pragma once

#include "judge/run/grader.h"

typedef struct {
    Text path, bytes;
} PackageFile;

/* Zeroed, it is empty. */
typedef struct {
    VECTOR(PackageFile) files;
    size_t test_count;
    Text report; /* lines on the solutions, and on what the setter should know */
    bool is_unproved;
} Package;

void package_free(Context *context, Package *package);

/* `solutions` are paths, then NULL. Free the package even when this fails. */
bool package_make(Context *context, const Rules *rules, size_t test_count,
                  const char *const *solutions, const Grading *grading, Package *package);

/* ---- statement.c ---- */

bool add_problem_yaml(Context *context, const Rules *rules, const Grading *grading, Text *text);
bool add_statement(Context *context, const Rules *rules, Text *text);
