#include "engine/heap/period.h"

#include <math.h>
#include <stdio.h>

#include "engine/heap/table.h"

enum { OPEN_VALUES = 1 << 20 };

/* Leaves a tenth of the time for the caller to report in. Limits are no failure. */
static bool search(Context *context, HeapTable *table, size_t most_heaps, const char **stopped_by) {
    bool is_timed = isfinite(context->deadline);
    Context attempt =
        context_fork(context, is_timed ? 0.9 * (context->deadline - context_clock()) : INFINITY);
    size_t count = most_heaps ? most_heaps : SIZE_MAX;
    if (heap_table_grow(&attempt, table, count, most_heaps || is_timed ? INT64_MAX : HEAP_PATIENCE))
        heap_table_search(&attempt, table, count);
    *stopped_by = most_heaps ? "" : "; a time limit sets how long the search goes on";
    if (attempt.status != ZM_LIMIT) return context_join(context, &attempt);
    *stopped_by = attempt.out_of_memory                 ? ", where the memory limit was reached"
                  : context_clock() >= attempt.deadline ? ", where the time limit was reached"
                                                        : ", after which the values are too large";
    return true;
}

static bool copy_values(Context *context, Sequence values, size_t count, bool of_grundy_values,
                        HeapPeriod *result) {
    result->values = memory_new(context, count, sizeof *result->values);
    if (!result->values) return false;
    for (; result->count < count; result->count++) {
        uint32_t value = sequence_at(values, result->count);
        result->values[result->count] = of_grundy_values ? value : value != 0;
    }
    return true;
}

static bool report(Context *context, HeapTable *table, bool of_grundy_values,
                   const char *stopped_by, HeapPeriod *result) {
    Sequence values = heap_table_values(table);
    Repeat repeat = table->repeat;
    result->first = table->game.first;
    if (!repeat.theorem) {
        result->status = PERIOD_OPEN;
        snprintf(result->words, sizeof result->words,
                 "the first %zu heaps, by %s, prove no period%s", values.count,
                 heap_table_method(table), stopped_by);
        size_t count = memory_left(context) / 16;
        if (count > OPEN_VALUES) count = OPEN_VALUES;
        return copy_values(context, values, count < values.count ? count : values.count,
                           of_grundy_values, result);
    }
    if (!of_grundy_values && !repeat_of_outcomes(context, values, &repeat)) return false;
    result->status = PERIOD_PROVED;
    result->preperiod = table->game.first + (int64_t)repeat.preperiod;
    result->period = (int64_t)repeat.period;
    snprintf(result->words, sizeof result->words, "%s, on %zu heaps computed by %s", repeat.theorem,
             values.count, heap_table_method(table));
    return copy_values(context, values, repeat.preperiod + repeat.period + 1, of_grundy_values,
                       result);
}

/* Words for why no theorem here can prove a period, or NULL. */
static const char *obstacle(const HeapTable *table) {
    if (table->game.misfit) return table->game.misfit;
    if (table->shape->bounds[HEAP_SYMBOL].high < INT64_MAX) return "the heaps are finitely many";
    if (table->game.has_more_takes) return "there is no known limit to what a move takes";
    return NULL;
}

bool heap_period_find(Context *context, const Rules *rules, Machine *machine, bool of_grundy_values,
                      size_t most_heaps, HeapPeriod *result) {
    *result = (HeapPeriod){.status = PERIOD_NOT_HEAP_GAME, .words = "the state is not one integer"};
    if (rules->state.count != 1 || rules->state.at[0]->depth) return true;
    Shape *shape = shape_new(context, rules, machine);
    HeapTable table = {0};
    const char *stopped_by = "";
    if (shape && heap_table_start(context, &table, shape, machine, of_grundy_values) &&
        heap_table_list_all_takes(context, &table) && !obstacle(&table))
        search(context, &table, most_heaps, &stopped_by);
    if (context_ok(context) && obstacle(&table))
        snprintf(result->words, sizeof result->words, "%s", obstacle(&table));
    else if (context_ok(context))
        report(context, &table, of_grundy_values, stopped_by, result);
    heap_table_free(context, &table);
    shape_free(context, shape);
    return context_ok(context);
}

void heap_period_release(Context *context, HeapPeriod *result) {
    memory_free(context, result->values);
    result->values = NULL;
    result->count = 0;
}
