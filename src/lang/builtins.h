/* The built-in functions. A row here and its function in runtime/builtins.h are all that the
 * checker, the interpreter and compiled rules need; emit/support/library.script has them again. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* FUNCTION(enumerator, name, function, result, four arguments) is given whole lists.
 * Rows that share a name are neighbours, each with one argument more than the last.
 *
 * FOLD(enumerator, name, function, result, argument, value, error) is given the elements of one
 * list as they are worked out. The last two are what it makes of an empty list. */
// clang-format off
#define BUILTINS(FUNCTION, FOLD)                                                                   \
    FOLD(LEN, "len", fold_length, NUMBER, LIST, 0, NULL)                                           \
    FOLD(SUM, "sum", fold_sum, NUMBER, NUMBERS, 0, NULL)                                           \
    FOLD(XOR, "xor", fold_xor, NUMBER, NUMBERS, 0, NULL)                                           \
    FOLD(GCD, "gcd", fold_gcd, NUMBER, NUMBERS, 0, NULL)                                           \
    FOLD(LCM, "lcm", fold_lcm, NUMBER, NUMBERS, 1, NULL)                                           \
    FOLD(MIN, "min", fold_min, ELEMENT, LIST, INT64_MAX, "`min` of an empty list")                 \
    FOLD(MAX, "max", fold_max, ELEMENT, LIST, INT64_MIN, "`max` of an empty list")                 \
    FOLD(ANY, "any", fold_any, NUMBER, NUMBERS, 0, NULL)                                           \
    FOLD(ALL, "all", fold_all, NUMBER, NUMBERS, 1, NULL)                                           \
    FUNCTION(MEX, "mex", mex_of, NUMBER, NUMBERS, NONE, NONE, NONE)                                \
    FUNCTION(SORTED, "sorted", sorted, LIST, LIST, NONE, NONE, NONE)                               \
    FUNCTION(REVERSED, "reversed", reversed, LIST, LIST, NONE, NONE, NONE)                         \
    FUNCTION(TEXT, "text", as_text, LIST, LIST, NONE, NONE, NONE)                                  \
    FUNCTION(COUNT, "count", count_equal, NUMBER, LIST, ELEMENT, NONE, NONE)                       \
    FUNCTION(ZIP, "zip", zip_two, LISTS, LIST, LIST, NONE, NONE)                                   \
    FUNCTION(ZIP_THREE, "zip", zip_three, LISTS, LIST, LIST, LIST, NONE)                           \
    FUNCTION(ENUMERATE, "enumerate", with_indices, ROWS, NUMBERS, NONE, NONE, NONE)                \
    FUNCTION(COLUMNS, "columns", transposed, LISTS, LISTS, NONE, NONE, NONE)                       \
    FUNCTION(GAPS, "gaps", gaps_between, NUMBERS, NUMBERS, NONE, NONE, NONE)                       \
    FUNCTION(RUNS, "runs", run_lengths, NUMBERS, LIST, NONE, NONE, NONE)                           \
    FUNCTION(ABS, "abs", absolute, NUMBER, NUMBER, NONE, NONE, NONE)                               \
    FUNCTION(ISQRT, "isqrt", square_root, NUMBER, NUMBER, NONE, NONE, NONE)                        \
    FUNCTION(POPCOUNT, "popcount", count_bits, NUMBER, NUMBER, NONE, NONE, NONE)                   \
    FUNCTION(BIT_LENGTH, "bit_length", bits_needed, NUMBER, NUMBER, NONE, NONE, NONE)              \
    FUNCTION(POW, "pow", power, NUMBER, NUMBER, NUMBER, NONE, NONE)                                \
    FUNCTION(POW_MODULO, "pow", power_modulo, NUMBER, NUMBER, NUMBER, NUMBER, NONE)                \
    FUNCTION(ISPRIME, "isprime", is_prime, NUMBER, NUMBER, NONE, NONE, NONE)                       \
    FUNCTION(DIVISORS, "divisors", divisors, NUMBERS, NUMBER, NONE, NONE, NONE)                    \
    FUNCTION(ZECKENDORF, "zeckendorf", fibonacci_terms, NUMBERS, NUMBER, NONE, NONE, NONE)         \
    FUNCTION(DIGITS, "digits", digits, NUMBERS, NUMBER, NONE, NONE, NONE)                          \
    FUNCTION(CELLS, "cells", cells_of_grid, ROWS, ROWS, NONE, NONE, NONE)                          \
    FUNCTION(NEIGHBOURS, "neighbours", cells_beside, ROWS, ROWS, NUMBER, NUMBER, NONE)             \
    FUNCTION(NEIGHBOURS_BY, "neighbours", cells_by_steps, ROWS, ROWS, NUMBER, NUMBER, ROWS)        \
    FUNCTION(RAY, "ray", cells_along, ROWS, ROWS, NUMBER, NUMBER, NUMBERS)                         \
    FUNCTION(GROUP, "group", group_by_sides, ROWS, ROWS, NUMBER, NUMBER, NONE)                     \
    FUNCTION(GROUP_BY, "group", group_by_steps, ROWS, ROWS, NUMBER, NUMBER, ROWS)                  \
    FUNCTION(LINES, "lines", lines_of_grid, ROWS, ROWS, NUMBER, NONE, NONE)
// clang-format on

#define BUILTIN_ENUMERATOR(id, ...) BUILTIN_##id,

typedef enum {
    BUILTINS(BUILTIN_ENUMERATOR, BUILTIN_ENUMERATOR)
    /* For `a, b = list`: the list itself, and an error unless its length is Expr.number. It has no
     * name and no row. */
    BUILTIN_UNPACK
} Builtin;

enum { NAMED_BUILTINS = BUILTIN_UNPACK, MOST_BUILTIN_ARGUMENTS = 4 };

/* The type of an argument or a result, and what it is to the function. */
typedef enum {
    TYPE_NONE,
    TYPE_NUMBER,  /* int64_t */
    TYPE_NUMBERS, /* Seq; if it alone gives a number, it may be written as several numbers */
    TYPE_ROWS,    /* Seq, of lists of numbers */
    TYPE_LIST,    /* Seq, and for an argument then `int depth`; all of one call have one type */
    TYPE_LISTS,   /* likewise, a list of such lists */
    TYPE_ELEMENT /* of such a list: the result of `min` and `max`, or the arguments `int64_t number,
                    Seq row`, of which one counts */
} BuiltinType;

typedef struct {
    const char *name, *function;
    BuiltinType result, arguments[MOST_BUILTIN_ARGUMENTS];
    bool is_fold;
    int64_t empty_value;
    const char *empty_error;
} BuiltinRow;

/* That of BUILTIN_UNPACK is all zero. */
extern const BuiltinRow builtin_rows[NAMED_BUILTINS + 1];
