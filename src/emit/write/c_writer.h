/* What the files that write C share. */
#pragma once

#include "emit/write/writer.h"

/* May first write statements. */
Code c_expr(Writer *writer, const Expr *expr);
Code c_truth(Writer *writer, const Expr *expr);
const char *c_condition(Writer *writer, const Expr *expr);
/* Likewise, as a name or a number that may be repeated. */
const char *c_named(Writer *writer, const Expr *expr, const char *wish);
const char *c_kept(Writer *writer, const Expr *expr, const Variable *keeper);
/* Opens a loop that gives the variable, which may be NULL, each element of the list. `guard` is
 * empty or ends in "&& ". Gives the element. `body` is NULL in a comprehension. */
Code c_open_loop(Writer *writer, const Expr *list, const Variable *variable, const char *guard,
                 const Block *body);
/* Whether it is an array whose cells fit a byte. */
bool c_is_small(const Writer *writer, const Variable *array);
static inline const char *c_type(int depth) {
    return depth ? "List" : "long long";
}

const char *c_text(Writer *writer, const Expr *expr);
/* Declares a new variable with this value, and gives its name. */
const char *c_hold(Writer *writer, Code code, int depth, const char *wish);
/* As 0 or 1. */
Code c_bit(Writer *writer, Code code);
const char *c_copied(Writer *writer, const char *list);
/* Notes that the text makes a temporary list. */
Code c_allocating(Writer *writer, const char *text);

/* Each writes a loop, and gives its result. */
Code c_fold(Writer *writer, const Expr *call);
Code c_membership(Writer *writer, const Expr *wanted, const Expr *list);
Code c_gathered(Writer *writer, const Expr *list);
