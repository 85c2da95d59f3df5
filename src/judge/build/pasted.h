/* Source in a language that the table describes by patterns: telling a program from a pasted
 * class or function, and making a program of the latter. */
#pragma once

#include "judge/build/languages.h"
#include "judge/build/method.h"

typedef struct {
    const char *method; /* NULL for a whole program */
    bool takes_sizes;
    const char *owner; /* the class that has `main` */
} Pasted;

/* Replaces `source` by what is to be built, in which each line keeps its number. Without a layout,
 * it is a whole program. */
bool pasted_prepare(Context *context, Arena *arena, const Toolchain *toolchain, const char *path,
                    const Layout *layout, Text *source, Pasted *pasted);
/* Appends the text, with each `{name}` replaced. `pairs` has names and values, then NULL. */
bool add_filled(Context *context, const char *text, const char *const *pairs, Text *filled);
