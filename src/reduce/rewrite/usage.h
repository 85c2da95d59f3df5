/* Questions about how rules use their variables. */
#pragma once

#include "eval/machine.h"

enum { MOST_SUMMANDS = 12 };

typedef bool StmtTest(const Stmt *stmt, const void *user);

/* Whether the test holds for any statement, at any level; of the block, or of the moves. */
bool block_has(Block block, StmtTest *test, const void *user);
bool moves_have(const Rules *rules, StmtTest *test, const void *user);
/* Whether it assigns, extends or deletes from the variable, or an element of it. */
bool stmt_changes(const Stmt *stmt, const void *variable);
bool block_contains(Block block, ExprTest *test, const void *user);

bool expr_is_state(const Expr *expr, const void *unused);
/* Whether it has one value for the whole game. */
bool expr_is_fixed(const Expr *expr);
/* Whether it depends on nothing that varies but what passes `is_allowed`. */
bool expr_reads_only(const Expr *expr, ExprTest *is_allowed, const void *user);
bool domains_are_fixed(const Rules *rules);

/* The variable under any number of indexes, or NULL. */
const Variable *target_root(const Expr *target);
/* Whether its kind gives only 0 or 1. */
bool expr_is_truth(const Expr *expr);
bool expr_is_number(const Expr *expr, int64_t number);
bool expr_is_call(const Expr *expr, Builtin builtin);
bool expr_is_length_of(const Expr *expr, const Variable *list);
bool expr_is_indices_of(const Expr *expr, const Variable *list);
/* `list[index]`, `list[:index]` and `list[index + 1:]`. */
bool expr_is_element(const Expr *expr, const Variable *list, const Variable *index);
bool expr_is_before(const Expr *expr, const Variable *list, const Variable *index);
bool expr_is_after(const Expr *expr, const Variable *list, const Variable *index);
/* The index, if the statement is `del list[index]` or `list = list[:index] + list[index + 1:]`. */
const Expr *removed_index(const Stmt *stmt, const Variable *list);
/* `not list` or `len(list) == 0`. */
bool expr_says_empty(const Expr *expr, const Variable *list);

/* The operands of a chain of `+` and `-`, or of one other operator. */
typedef struct {
    const Expr *at[MOST_SUMMANDS];
    bool is_negated[MOST_SUMMANDS];
    size_t count;
} Chain;

/* `kind` is EXPR_ADD for both signs. Past its room, a chain keeps longer parts whole. */
Chain expr_chain(const Expr *expr, ExprKind kind);

/* False unless the expression is fixed, and quickly gives an integer without an error. */
bool fixed_number(Context *context, Machine *machine, const Expr *expr, int64_t *number);
/* Where the variable starts in a component. */
const int64_t *state_word(const Rules *rules, const int64_t *component, const Variable *variable);
