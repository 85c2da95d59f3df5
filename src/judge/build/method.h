/* Finds the method to call in a LeetCode-style `class Solution`, and what to call it with. */
#pragma once

#include "judge/read/layout.h"

/* From the least likely to be the entry to the most. Pasted code often keeps an earlier attempt
 * that nothing calls, and an entry method may be called back by its helper. */
typedef enum { METHOD_IS_CALLED, METHOD_STANDS_ALONE, METHOD_CALLS_OTHERS } Standing;

/* A public method. */
typedef struct {
    const char *name;
    size_t least, most; /* arguments */
    Standing standing;
} Method;

typedef VECTOR(Method) Methods;

/* Tells whether C++ source has a class Solution and no main function, and if so lists its methods.
 * Their names go into the arena. */
bool methods_of_cpp(Context *context, Arena *arena, const char *source, Methods *methods);
/* Splits lines of "NAME LEAST MOST STANDING" in place. */
bool methods_of_report(Context *context, char *report, Methods *methods);

/* Whether the method is given an item's value. The number of cases is never given. */
bool is_argument(const ItemLayout *item, bool takes_sizes);
size_t argument_count(const Layout *layout, bool takes_sizes);

/* The name of the entry method. It fails, naming `path`, if none fits or several fit equally. */
const char *methods_choose(Context *context, const Methods *methods, const Layout *layout,
                           const char *path, bool *takes_sizes);
