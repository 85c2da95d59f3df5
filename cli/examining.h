/* What `check` and `tests` share. */
#pragma once

#include "command.h"

/* Rows for a command's table of options. */
// clang-format off
#define EXAMINING_OPTIONS                                                                          \
    {"tests", "N", "how many inputs to try on a solution (default 300)", 0},                       \
    {"seed", "N", "the same seed gives the same inputs (default 1)", 0},                           \
    {"run-limit", "SECONDS", "of CPU time for each run of a solution (default 2)", 0},             \
    {"run-memory", "SIZE", "for each run of a solution (default no limit)", 0},                    \
    {"ignore-case", NULL, "let YES match Yes", 0},                                                 \
    {"checker", "PROGRAM", "let a testlib-style checker judge the output", 0},                     \
    {"validator", "PROGRAM", "let a Kattis output validator judge it", 0},                         \
    {"reference", "SOLUTION", "test this first, then trust it past the solver's reach", 0},        \
    {"input", "PATH", "also try this file, or those of a folder; repeatable", 0},                  \
    {"for", "SECONDS", "keep searching for so long, such as 5m", 0}
// clang-format on

enum { MOST_INPUT_PATHS = 100 };

/* It must not move once it is read. */
typedef struct {
    zm_check_options options;
    zm_check_extras extras;
    const char *inputs[MOST_INPUT_PATHS + 1];
} Examining;

bool read_check_options(const Call *call, Examining *examining);

/* As JSON has it: "wrong-answer". */
const char *verdict_name(zm_verdict verdict);

/* Prints lines with an indent, cut short if they are long, and with no control characters. */
void print_lines(const char *indent, const char *text, size_t length);
