/* What the numbers of an input are for, found by reading the judge block: which give a size,
 * which count the cases, and which loops repeat a part of the input. */
#pragma once

#include "base/memory.h"
#include "lang/rules.h"

typedef enum {
    ROLE_NONE, /* a site that makes no choice */
    ROLE_VALUE,
    ROLE_SIZE,
    ROLE_CASES /* the rounds of a loop that reads and prints */
} Role;

/* A site is something that a plan can make large or small: an item's integers, its length, its
 * rows' lengths, or the rounds of all the `while` loops. */
enum { SITE_VALUES, SITE_LENGTH, SITE_ROW_LENGTH, SITES_PER_ITEM };

typedef struct {
    const ReadItem *item;
    Role role;      /* of its integers */
    bool steers;    /* its value may change what else is read */
    bool ends_loop; /* a `while` loop ends on its value, without `until` */
} ItemLayout;

/* A loop that reads the items from `first_item` up to, not including, `end_item`. */
typedef struct {
    const Stmt *loop;
    size_t first_item, end_item;
} ReadLoop;

typedef struct {
    ItemLayout *items; /* by ReadItem.index */
    size_t item_count;
    VECTOR(ReadLoop) loops;
} Layout;

/* Free it even when this fails. */
bool layout_find(Context *context, const Rules *rules, Layout *layout);
void layout_free(Context *context, Layout *layout);

static inline size_t site_of(const ReadItem *item, size_t part) {
    return item->index * SITES_PER_ITEM + (part < SITE_ROW_LENGTH ? part : SITE_ROW_LENGTH);
}

static inline size_t layout_rounds_site(const Layout *layout) {
    return layout->item_count * SITES_PER_ITEM;
}

static inline size_t layout_site_count(const Layout *layout) {
    return layout_rounds_site(layout) + 1;
}

/* The outermost loop that reads and prints; NULL if there is none. */
const ReadLoop *layout_cases(const Layout *layout);
Role layout_role(const Layout *layout, size_t site);

/* The first of the judge's variables that a length or a loop's range mentions, or NULL. */
const Variable *counter_of(const Expr *expr);
