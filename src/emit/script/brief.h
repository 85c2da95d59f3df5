/* What a submission must do: the questions of the judge block, and how large they can be. */
#pragma once

#include "emit/script/extents.h"

typedef enum { LANGUAGE_C, LANGUAGE_PYTHON } Language;

/* A validator, in Python, tests an input. A checker, in C++, tests an output. */
typedef enum { TO_ANSWER, TO_VALIDATE, TO_CHECK } Purpose;

/* How a param gets its value. */
typedef enum {
    PARAM_IS_SHARED,  /* it is the judge's variable of that name */
    PARAM_IS_PASSED,  /* by each query */
    PARAM_IS_DEFAULT, /* always, so it is a constant */
} ParamSource;

typedef struct {
    Context *context;
    const Rules *rules;
    Language language;
    const char *class_method; /* NULL for a whole program */
    Purpose purpose;
    bool is_for_kattis, ignores_case; /* for a validator or a checker; else it is for testlib */

    Extents extents;
    VECTOR(const Expr *) queries; /* about positions, and not only for a constraint */
    ParamSource *sources;         /* by param */
    const Expr **starts;          /* by state variable; see brief_start */
    zm_value kind;                /* of one component: ZM_OUTCOME, ZM_GRUNDY or ZM_MARGIN */
    bool asks_score, asks_best, asks_margin;
    bool has_sums;      /* by `each` or `part` */
    bool is_asked_once; /* with one set of params, only one position is asked about */
} Brief;

/* Set the fields up to the extents, and zero the rest. Fails on a query that no submission answers.
 * Free it in any case. */
bool brief_open(Brief *brief);
void brief_free(Brief *brief);

/* Sums whose components have no Grundy values. */
static inline bool brief_has_whole_sums(const Brief *brief) {
    return brief->has_sums && brief->kind != ZM_GRUNDY;
}

/* NULL for `turn`. */
const Keyword *query_keyword(const Expr *query, const Variable *target);
bool query_is_sum(const Expr *query);
/* Whether a `read` or, if `by_loop`, a `for` sets the variable anywhere in the block. */
bool block_sets(Block block, const Variable *variable, bool by_loop);
/* Whether the statement itself gives a shared param a new value. */
bool brief_changes_params(const Brief *brief, const Stmt *stmt);
/* The value of the state variable in every query, if that reads only params; else NULL. */
static inline const Expr *brief_start(const Brief *brief, const Variable *variable) {
    return brief->starts[variable->index];
}
/* Through calls and constants too. */
bool expr_needs_params(const Expr *expr);
