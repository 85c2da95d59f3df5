/* What tables and periods share. */
#pragma once

#include "emit/methods/frame.h"
#include "emit/methods/methods.h"

typedef struct {
    Frame frame;
    bool grows;        /* it has one axis, and is filled as far as a query needs */
    bool is_list;      /* and not an array of a fixed size */
    bool has_holes;    /* cells outside the domains */
    int64_t kept_rows; /* of the outermost axis; 0 for all */
    /* Unless NULL, prints lines that find the only arguments worth trying, and gives those. */
    const char *(*source)(Script *script, void *user);
    void *user;
} Table;

bool table_plan(const Skeleton *skeleton, Table *table);

/* The value of the axis at index 0. */
static inline int64_t table_base(const Table *table, size_t axis) {
    int64_t low = table->frame.axes[axis].bounds.low;
    return low == 1 && !table->grows ? 0 : low;
}

/* Declares `table`, and defines `work_out`. script->user is the Table. */
void table_print_cell(Script *script);
const char *table_spell_cell(Script *script, StateWords state, const char *turn);
/* The whole method. It leaves the table as script->user. */
void table_print(Script *script, Table *table);
double table_bytes(const Table *table, const Brief *brief);
