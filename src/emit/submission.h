/* A program, or a LeetCode class, that answers the input of a judge block. */
#pragma once

#include "base/text.h"
#include "emit/script/brief.h"

typedef struct {
    Language language;
    const char *class_method; /* NULL for a whole program */
    const char *only;         /* for tests: the one method to try, or NULL */
    Purpose purpose;
    bool is_for_kattis, ignores_case; /* as in Brief */
} Order;

/* Zeroed, it is empty. */
typedef struct {
    Text source;
    const char *method; /* a literal */
    bool is_unproved;
} Submission;

/* The rules must have a judge block. Free `source.at` in any case. */
bool submission_write(Context *context, const Rules *rules, Order order, Submission *submission);
