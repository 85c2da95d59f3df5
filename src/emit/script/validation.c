/* A judge block as a validator: each constraint is a test, and the layout must be exact. */
#include "emit/script/script.h"

static void demand(Script *script, Place place, const char *condition) {
    say(script, "if not (%s): _ = reject(%d)\n", condition, (int64_t)place.line);
}

/* What a test calls the item's lists at this level, or its integers. */
static const char *part_at(Script *script, const ReadItem *item, size_t level) {
    return level ? spelt(script, "_part%d", (int64_t)level) : spell_name(script, item->variable);
}

static void demand_of_all(Script *script, const ReadItem *item, size_t level, const char *test) {
    for (size_t i = 1; i <= level; i++)
        test = spelt(script, "%s for %s in %s", test, part_at(script, item, i),
                     part_at(script, item, i - 1));
    demand(script, item->place, level ? spelt(script, "all(%s)", test) : test);
}

static void demand_between(Script *script, const ReadItem *item, size_t level, const Expr *low,
                           const Expr *high) {
    const char *value =
        spelt(script, level < item->length_count ? "len(%s)" : "%s", part_at(script, item, level));
    const char *above =
        low ? spelt(script, "%s >= %e", value, low) : spelt(script, "%s >= %d", value, INT64_MIN);
    const char *below =
        high ? spelt(script, "%s <= %e", value, high) : spelt(script, "%s <= %d", value, INT64_MAX);
    demand_of_all(script, item, level,
                  low && low == high ? spelt(script, "%s == %e", value, low)
                                     : spelt(script, "%s and %s", above, below));
}

static const char *total_of(Script *script, const ReadItem *item) {
    return spelt(script, "spent%d", (int64_t)item->index);
}

void print_item_tests(Script *script, const ReadItem *item) {
    Domain domain = item->domain;
    const char *name = spell_name(script, item->variable), *counted = "", *words = "0";
    for (size_t level = 0; level < item->length_count; level++) {
        ReadLength length = item->lengths[level];
        demand_between(script, item, level, length.exact ? length.exact : length.low,
                       length.exact ? length.exact : length.high);
        counted = spelt(script, "%s%d, ", counted, (int64_t)(length.exact != NULL));
    }
    if (domain.members)
        demand_of_all(
            script, item, item->length_count,
            spelt(script, "%s in %e", part_at(script, item, item->length_count), domain.members));
    else
        demand_between(script, item, item->length_count, domain.low, domain.high);
    for (size_t i = 0; i < item->words.count; i++)
        words = spelt(script, "%s or %s == %e", words, name, item->words.at[i]);
    if (item->words.count) demand(script, item->place, words);
    if (item->is_sorted || item->is_distinct)
        demand(script, item->place,
               spelt(script, item->is_sorted ? "is_rising(%s, %d)" : "is_rising(sorted(%s), %d)",
                     name, (int64_t)item->is_distinct));
    if (item->is_tree)
        demand(script, item->place,
               spelt(script, "is_tree(%s, %e, %e)", name, domain.low, domain.high));
    if (item->total) {
        const char *sum = name;
        for (size_t level = item->length_count; level > 1; level--)
            sum = spelt(script, "[_it for _row in %s for _it in _row]", sum);
        say(script, item->length_count ? "%s += sum(%s)\n" : "%s += %s\n", total_of(script, item),
            sum);
        say(script, "allowed%d = %e\n", (int64_t)item->index, item->total);
    }
    say(script, "_ = echo(%s, [%s], %d)\n", name, counted, (int64_t)domain.is_text);
}

void print_line_end(Script *script, const Stmt *read) {
    say(script, "_ = echo_line_end(%d)\n",
        (int64_t)(read->items->length_count > 1 && read->items->lengths->exact));
}

void print_requirement(Script *script, const Stmt *require) {
    demand(script, require->place, spelt(script, "%e", require->value));
}

static void for_totals(Script *script, Block block, bool declares) {
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        for (const ReadItem *item = stmt->items; item && item < stmt->items + stmt->item_count;
             item++) {
            const char *allowed = spelt(script, "allowed%d", (int64_t)item->index);
            if (item->total && declares) script_declare(script, total_of(script, item), 0);
            if (item->total && declares) script_declare(script, allowed, 0);
            if (item->total && !declares)
                demand(script, item->place,
                       spelt(script, "%s <= %s", total_of(script, item), allowed));
        }
        for_totals(script, stmt->body, declares);
        for_totals(script, stmt->otherwise, declares);
    }
}

void print_validation(Script *script) {
    Block judge = script->rules->judge;
    for_totals(script, judge, true);
    open_block(script, "judge:\n%b", judge);
    for_totals(script, judge, false);
    say(script, "_ = accept(%d)\n", (int64_t)(script->brief->is_for_kattis ? 42 : 0));
    close_block(script);
}
