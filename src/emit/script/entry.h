/* The judge block as the method of a LeetCode class: what it is given and what it returns. */
#pragma once

#include "emit/script/brief.h"

typedef struct {
    const char *name;
    int depth;
    bool is_text, is_boolean;
    bool is_wide; /* its integers may not fit 32 bits */
} Shown;

/* An item that is no argument, since it is the length of a list, or of its first row. */
typedef struct {
    const ReadItem *list;
    size_t level;
} Size;

/* In the script, the function `entry` takes these arguments. */
typedef struct {
    Block setup, body;      /* what comes before the loop over the cases, and what answers one */
    const ReadItem **items; /* that are arguments */
    Shown *arguments, result;
    size_t count;
    Size *sizes; /* by ReadItem.index */
} Entry;

/* Fails as ZM_INVALID where one call cannot stand for a case. */
bool entry_find(const Brief *brief, Arena *arena, Entry *entry);
/* If the text is "true" or "false", by conditions, gives true. */
bool expr_spells_truth(const Expr *expr);
