#include "judge/run/coverage.h"

#include <inttypes.h>

enum { SKIPS_SHOWN = 4 };

bool coverage_open(Coverage *coverage, Context *context, const Layout *layout) {
    *coverage = (Coverage){.context = context, .layout = layout};
    coverage->extents = memory_new(context, layout_site_count(layout), sizeof(Stretch));
    return coverage->extents != NULL;
}

void coverage_free(Coverage *coverage) {
    MEMORY_FREE(coverage->context, coverage->extents, coverage->notes.at);
}

static void widen(Interval *interval, Interval other) {
    if (other.low < interval->low) interval->low = other.low;
    if (other.high > interval->high) interval->high = other.high;
}

static void measure(const Sample *sample, Stretch *extents, bool is_covered) {
    for (size_t i = 0; i < sample->choices.count; i++) {
        const Choice *choice = &sample->choices.at[i];
        if (choice->site == NO_SITE) continue;
        Stretch *extent = &extents[choice->site];
        Interval value = {choice->value, choice->value};
        if (!extent->is_seen && is_covered) *extent = (Stretch){true, value, choice->range};
        if (is_covered) widen(&extent->seen, value);
        widen(&extent->allowed, choice->range);
    }
}

void coverage_add(Coverage *coverage, const Trial *trial, Stage stage) {
    coverage->counts[stage]++;
    coverage->unanswered += trial->has_no_answer;
    measure(&trial->sample, coverage->extents, !trial->has_no_answer);
}

size_t coverage_count(const Coverage *coverage) {
    size_t count = 0;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) count += coverage->counts[stage];
    return count;
}

bool coverage_has_limits(const Coverage *coverage) {
    for (size_t site = 0; site < layout_site_count(coverage->layout); site++) {
        const Stretch *own = &coverage->extents[site];
        if (own->is_seen && own->seen.high < own->allowed.high &&
            layout_role(coverage->layout, site) != ROLE_CASES)
            return coverage->is_exhaustive;
    }
    return !coverage->unanswered && !coverage->skipped;
}

static void write_extent(Context *context, const ReadItem *item, size_t part, const Stretch *extent,
                         bool shows_allowed, Text *text) {
    Interval seen = extent->seen;
    static const char *const before[] = {"", "len(", "len("}, *const after[] = {"", ")", "[i])"};
    text_add(context, text, "%s%s%s", before[part], item->variable->name, after[part]);
    if (seen.low == seen.high)
        text_add(context, text, " = %" PRId64, seen.low);
    else
        text_add(context, text, " in %" PRId64 "..%" PRId64, seen.low, seen.high);
    if (shows_allowed && (seen.low > extent->allowed.low || seen.high < extent->allowed.high))
        text_add(context, text, " (of %" PRId64 "..%" PRId64 ")", extent->allowed.low,
                 extent->allowed.high);
}

/* Writes nothing, not even the label, if the input has no numbers. */
static void write_extents(const Coverage *coverage, const Stretch *extents, const char *label,
                          Text *text) {
    const Layout *layout = coverage->layout;
    static const size_t parts[] = {SITE_LENGTH, SITE_ROW_LENGTH, SITE_VALUES};
    for (size_t i = 0; i < layout->item_count; i++) {
        const ReadItem *item = layout->items[i].item;
        for (size_t p = 0; p < COUNT_OF(parts); p++) {
            const Stretch *extent = &extents[site_of(item, parts[p])];
            bool is_numeric =
                parts[p] != SITE_VALUES || !(item->domain.is_text || item->domain.members);
            if (!extent->is_seen || !is_numeric) continue;
            text_add(coverage->context, text, "%s", label);
            write_extent(coverage->context, item, parts[p], extent, extents == coverage->extents,
                         text);
            label = ", ";
        }
    }
}

bool coverage_skip(Coverage *coverage, const Sample *sample, const char *fault) {
    Context *context = coverage->context;
    if (coverage->skipped++ >= SKIPS_SHOWN) return true;
    Stretch *extents = memory_new(context, layout_site_count(coverage->layout), sizeof *extents);
    if (!extents) return false;
    measure(sample, extents, true);
    text_add(context, &coverage->notes, "%s: an input", fault ? "rules fail on" : "out of reach");
    write_extents(coverage, extents, " with ", &coverage->notes);
    if (fault) text_add(context, &coverage->notes, " (%.*s)", (int)strcspn(fault, "\n"), fault);
    memory_free(context, extents);
    return text_add(context, &coverage->notes, "\n");
}

bool coverage_write(const Coverage *coverage, Text *text) {
    Context *context = coverage->context;
    const size_t *counts = coverage->counts;
    if (coverage->is_exhaustive)
        text_add(context, text, "inputs: every valid input");
    else
        text_add(context, text, "inputs: %zu small, %zu random, %zu at the limits",
                 counts[STAGE_TINY], counts[STAGE_RANDOM], counts[STAGE_LIMITS]);
    if (counts[STAGE_SOUGHT]) text_add(context, text, ", %zu sought", counts[STAGE_SOUGHT]);
    if (counts[STAGE_GIVEN]) text_add(context, text, ", %zu given", counts[STAGE_GIVEN]);
    write_extents(coverage, coverage->extents, "\ncovered: ", text);
    text_add(context, text, "\n%s", text_string(&coverage->notes));
    if (coverage->unanswered)
        text_add(context, text, "no answer: %zu of them, which tested only for crashes and time\n",
                 coverage->unanswered);
    if (coverage->by_reference)
        text_add(context, text, "reference: it answered %zu that the solver could not\n",
                 coverage->by_reference);
    if (coverage->skipped > SKIPS_SHOWN)
        text_add(context, text, "also skipped: %zu more\n", coverage->skipped - SKIPS_SHOWN);
    return context_ok(context);
}
