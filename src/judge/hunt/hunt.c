#include "judge/hunt/hunt.h"

#include "judge/hunt/breeder.h"
#include "judge/hunt/notables.h"

enum {
    WORK_FOR_A_TEST = 6000000, /* of breeding */
    SMALL_PATTERNS = 60,
    SCANNED_VALUES = 2000,
    LARGEST_PACK = 10000,
    MIDDLE_SIZE = 300,
    MOST_MISSES = 2 /* after which inputs as large are not given to the solver */
};

typedef struct {
    const Hunt *plan;
    Oracle *oracle;
    Editor editor;
    Breeder breeder;
    Transcript draft, other;
    Trial trial;
    size_t offered, misses, smallest_miss;
    bool is_stopped;
} Hunter;

/* Whether there is room for an input, within this many tenths of them all. */
static bool has_room(const Hunter *hunter, size_t tenths) {
    return !hunter->is_stopped && context_ok(hunter->oracle->caller) &&
           10 * hunter->offered < tenths * hunter->plan->count;
}

typedef enum { SMALL, LARGE, PACK } Kind;

/* A pack is no use without its answers, and no solution need be in time for many hard cases. */
static Attempt offer(Hunter *hunter, const Transcript *transcript, Kind kind) {
    Oracle *oracle = hunter->oracle;
    Trial *trial = &hunter->trial;
    if (!has_room(hunter, 10)) return ATTEMPT_STOPPED;
    Attempt attempt = oracle_imitate(oracle, transcript, &trial->sample);
    if (attempt != ATTEMPT_DONE) return attempt;
    if (oracle_has_tried(oracle, &trial->sample)) return ATTEMPT_DONE;
    size_t size = trial->sample.values.count;
    bool is_hopeless =
        kind == LARGE && hunter->misses >= MOST_MISSES && size >= hunter->smallest_miss;
    attempt = is_hopeless ? oracle_ask_reference(oracle, &trial->sample, &trial->expected)
              : kind == PACK
                  ? oracle_watch_within(oracle, &trial->sample, NULL,
                                        4 * (int64_t)hunter->plan->count * WORK_FOR_A_TEST,
                                        &trial->expected)
                  : oracle_answer(oracle, &trial->sample, &trial->expected);
    trial->has_no_answer = attempt == ATTEMPT_OUT_OF_REACH && kind != PACK;
    if (trial->has_no_answer && (!hunter->misses++ || size < hunter->smallest_miss))
        hunter->smallest_miss = size;
    if (attempt != ATTEMPT_DONE && !trial->has_no_answer) return attempt;
    hunter->offered++;
    hunter->is_stopped = !oracle_note_tried(oracle, &trial->sample) ||
                         !hunter->plan->visit(hunter->plan->user, trial);
    return ATTEMPT_DONE;
}

/* ---- Notable values ---- */

static size_t count_values(const Hunter *hunter, size_t depth) {
    const Layout *layout = &hunter->oracle->layout;
    size_t count = 0;
    for (size_t i = 0; i < layout->item_count; i++)
        count += layout->items[i].role == ROLE_VALUE &&
                 (layout->items[i].item->length_count > 0) == depth;
    return count;
}

/* Gives the outcome for these values, or 0. */
static int64_t try_values(Hunter *hunter, Span values) {
    edit_values(&hunter->editor, &hunter->other, values, &hunter->draft);
    return breeder_try(&hunter->breeder, &hunter->draft) == ATTEMPT_DONE ? hunter->breeder.outcome
                                                                         : 0;
}

static void scan_one_value(Hunter *hunter, Words *groups) {
    Interval range = hunter->plan->values;
    Words lost = {0};
    int64_t until = hunter->oracle->work + (int64_t)hunter->plan->count * WORK_FOR_A_TEST / 2;
    for (int64_t i = 0;
         i < SCANNED_VALUES && i <= (Wide)range.high - range.low && hunter->oracle->work < until;
         i++)
        if (try_values(hunter, (Span){&(int64_t){range.low + i}, 1}) < 0)
            (void)VECTOR_PUSH(hunter->editor.context, lost, range.low + i);
    notables_continue(hunter->editor.context, range, words_span(&lost), groups);
    memory_free(hunter->editor.context, lost.at);
}

/* Follows the lost pairs outwards: each one tells where to look for one that is twice as far. */
static void follow_slope(Hunter *hunter, Words *groups) {
    enum { CORNER = 24, NEAR = 4 };
    int64_t found[2] = {0}, high = hunter->plan->values.high;
    for (int64_t i = 0; i < (int64_t)CORNER * CORNER; i++)
        if (i / CORNER < i % CORNER && i >= CORNER &&
            try_values(hunter, (Span){(int64_t[]){i / CORNER, i % CORNER}, 2}) < 0)
            found[0] = i / CORNER, found[1] = i % CORNER;
    for (bool goes_on = found[0]; goes_on && found[1] < high / 2 && !hunter->breeder.misses;) {
        int64_t x = 2 * found[0], y = 2 * found[1];
        goes_on = false;
        for (int64_t i = 0; i < 4 * NEAR * NEAR && !goes_on; i++) {
            int64_t pair[] = {x + i / (2 * NEAR) - NEAR, y + i % (2 * NEAR) - NEAR};
            if ((goes_on = try_values(hunter, (Span){pair, 2}) < 0))
                memcpy(found, pair, sizeof pair);
        }
    }
    if (found[0])
        notables_near_slope(hunter->editor.context, hunter->plan->values, found[0], found[1],
                            groups);
}

static void try_notables(Hunter *hunter) {
    Words groups = {0};
    size_t integers = count_values(hunter, 0), lists = count_values(hunter, 1);
    edit_pattern(&hunter->editor, 1, 1, &hunter->other);
    notables_of_table(hunter->oracle, hunter->plan->values, &groups);
    if (integers == 1 && !lists) scan_one_value(hunter, &groups);
    if (integers == 2 && !lists) follow_slope(hunter, &groups);
    for (size_t at = 0; at < groups.count; at += 1 + (size_t)groups.at[at]) {
        Span values = {groups.at + at + 1, (size_t)groups.at[at]};
        words_add(hunter->editor.context, &hunter->editor.notables, values);
        try_values(hunter, values);
    }
    /* Where they cannot go in a pack, the last found are the farthest out. */
    for (size_t at = 0, step = 1 + groups.count / (hunter->plan->count + 1), n = 0;
         at < groups.count && !layout_cases(&hunter->oracle->layout);
         at += 1 + (size_t)groups.at[at])
        if (n++ % step == 0 && has_room(hunter, 4) &&
            edit_values(&hunter->editor, &hunter->other,
                        (Span){groups.at + at + 1, (size_t)groups.at[at]}, &hunter->draft))
            offer(hunter, &hunter->draft, SMALL);
    memory_free(hunter->editor.context, groups.at);
}

/* ---- Packs ---- */

/* A pack that the constraints cut short, or that is out of reach, is made again with fewer. */
static void offer_packs(Hunter *hunter) {
    Editor *editor = &hunter->editor;
    Transcript *cases = hunter->breeder.cases.at;
    size_t count = hunter->breeder.cases.count, size = LARGEST_PACK;
    for (size_t i = 1; i < count; i++) {
        size_t other = (size_t)random_between(&editor->random, 0, (int64_t)i);
        SWAP(cases[i], cases[other]);
    }
    for (size_t first = 0; first < count && size && has_room(hunter, 5);) {
        size_t end = first + size < count ? first + size : count;
        transcript_clear(&hunter->draft);
        for (size_t i = first; i < end; i++) edit_pack(editor, &cases[i], &hunter->draft);
        if (offer(hunter, &hunter->draft, PACK) != ATTEMPT_DONE) {
            size = (end - first) / 4;
            continue;
        }
        size_t taken = 0;
        const Transcript *made = &hunter->trial.sample.transcript;
        for (size_t i = 0; i < made->records.count; i++)
            taken += made->records.at[i].item->index == layout_cases(editor->layout)->first_item;
        if (taken && taken < end - first) size = taken;
        first += taken ? taken : size;
    }
}

/* What one case leaves behind may spoil the next. */
static void offer_large_before_small(Hunter *hunter) {
    Editor *editor = &hunter->editor;
    for (size_t round = 0; round < 4 && hunter->breeder.cases.count && has_room(hunter, 6);
         round++) {
        transcript_clear(&hunter->draft);
        for (size_t i = 0; i < 3; i++) {
            edit_pattern(editor, round + i, lesser(hunter->plan->size, MIDDLE_SIZE) >> i,
                         &hunter->other);
            if (oracle_imitate(hunter->oracle, &hunter->other, &hunter->trial.sample) !=
                ATTEMPT_DONE)
                return;
            edit_mutate(editor, &hunter->trial.sample.transcript, &hunter->other);
            edit_pack(editor, &hunter->other, &hunter->draft);
        }
        edit_pack(editor, hunter->breeder.cases.at, &hunter->draft);
        if (offer(hunter, &hunter->draft, SMALL) != ATTEMPT_DONE || hunter->misses) return;
    }
}

/* ---- Champions and patterns ---- */

static void offer_champions(Hunter *hunter) {
    for (size_t i = SIZE_CLASSES; i-- > 0;)
        for (Trait trait = 0; trait < TRAIT_COUNT && has_room(hunter, 7); trait++)
            if (hunter->breeder.champions[trait][i].transcript.records.count)
                offer(hunter, &hunter->breeder.champions[trait][i].transcript, SMALL);
}

/* A loss with one bit changed is often a win, which looks like the loss to a narrower type. */
static void offer_near_misses(Hunter *hunter) {
    Words *words = &hunter->draft.words;
    for (size_t i = 0; i < SIZE_CLASSES; i++) {
        const Transcript *loss = &hunter->breeder.champions[TRAIT_LARGE_LOSS][i].transcript;
        for (int bit = 0; bit <= 32 && loss->records.count && has_room(hunter, 8); bit += 16) {
            if (!transcript_copy(hunter->editor.context, loss, &hunter->draft) ||
                words->at[words->count - 1] >> bit <= 0)
                break;
            words->at[words->count - 1] -= INT64_C(1) << bit;
            offer(hunter, &hunter->draft, SMALL);
        }
    }
}

/* What is extreme when it is short is often so again when it is repeated, or padded. */
static void offer_grown_champions(Hunter *hunter) {
    static const Trait traits[] = {TRAIT_HIGH,       TRAIT_LOW,      TRAIT_JUST_BEHIND, TRAIT_LEVEL,
                                   TRAIT_JUST_AHEAD, TRAIT_LONG_WIN, TRAIT_LONG_LOSS};
    for (size_t i = 0; i < 3 * COUNT_OF(traits) && hunter->plan->size > 1 && has_room(hunter, 9);
         i++) {
        Trait trait = traits[i % COUNT_OF(traits)];
        size_t round = i / COUNT_OF(traits);
        const Transcript *own = &hunter->breeder.champions[trait][1 + round].transcript;
        int64_t size = round == 1 ? lesser(hunter->plan->size, MIDDLE_SIZE) : hunter->plan->size;
        if (own->records.count &&
            edit_resize(&hunter->editor, own, size, 0, trait > TRAIT_LOW, &hunter->draft))
            offer(hunter, &hunter->draft, round == 1 ? SMALL : LARGE);
    }
}

/* The bits of `code`, below its highest, say which values of a period are high and which low. */
static bool repeat_period(Hunter *hunter, int64_t code, int64_t size) {
    int64_t period[LONGEST_PERIOD];
    size_t length = 0;
    for (; code > 1; code /= 2) period[length++] = code % 2 ? INT64_MAX : INT64_MIN;
    return edit_pattern(&hunter->editor, 0, 1, &hunter->draft) &&
           edit_values(&hunter->editor, &hunter->draft, (Span){period, length}, &hunter->other) &&
           edit_resize(&hunter->editor, &hunter->other, size, 0, false, &hunter->draft);
}

/* A short champion need not repeat well, so every short period is measured as it repeats. */
static void offer_extreme_periods(Hunter *hunter) {
    enum { MEASURED_SIZE = 60 };
    static const Trait traits[] = {TRAIT_HIGH, TRAIT_LOW, TRAIT_LONG_WIN, TRAIT_LONG_LOSS};
    Breeder *breeder = &hunter->breeder;
    if (hunter->plan->size <= MEASURED_SIZE || !count_values(hunter, 1)) return;
    int64_t best[COUNT_OF(traits)] = {0}, codes[COUNT_OF(traits)] = {0};
    size_t misses = breeder->misses;
    for (int64_t code = 2;
         code < 2 << LONGEST_PERIOD && breeder->misses == misses && has_room(hunter, 9); code++) {
        if (!repeat_period(hunter, code, MEASURED_SIZE) ||
            breeder_try(breeder, &hunter->draft) != ATTEMPT_DONE)
            continue;
        for (size_t i = 0; i < COUNT_OF(traits); i++)
            if (breeder->scores[traits[i]] > best[i])
                best[i] = breeder->scores[traits[i]], codes[i] = code;
    }
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        if (codes[i] && repeat_period(hunter, codes[i], hunter->plan->size))
            offer(hunter, &hunter->draft, LARGE);
}

static void offer_patterns(Hunter *hunter, size_t first, size_t end, size_t tenths) {
    for (size_t number = first; number < end && has_room(hunter, tenths); number++) {
        /* The constraints may allow less than the largest in all sizes at once. */
        for (int64_t size = hunter->plan->size; size > 0; size = size > 1000 ? size / 8 : 0)
            if (edit_pattern(&hunter->editor, number, size, &hunter->draft) &&
                offer(hunter, &hunter->draft, LARGE) == ATTEMPT_DONE)
                break;
    }
}

bool hunt_run(const Hunt *plan) {
    enum { FIRST_PATTERNS = 6, ALL_PATTERNS = 20 };
    Oracle *oracle = plan->oracle;
    Hunter hunter = {plan, oracle,
                     .editor = {oracle->caller, &oracle->layout, .random = {plan->seed}}};
    Breeder *breeder = &hunter.breeder;
    *breeder = (Breeder){oracle, .editor = &hunter.editor};
    offer_patterns(&hunter, 0, FIRST_PATTERNS, 2);
    if (has_room(&hunter, 10)) try_notables(&hunter);
    transcript_clear(&hunter.draft);
    if (layout_cases(&oracle->layout)) edit_pack(&hunter.editor, plan->example, &hunter.draft);
    for (size_t i = 0; i < hunter.draft.records.count; i++)
        if (oracle->layout.items[hunter.draft.records.at[i].item->index].role == ROLE_CASES)
            hunter.draft.words.at[hunter.draft.records.at[i].start] = 1;
    breeder_try(breeder, layout_cases(&oracle->layout) ? &hunter.draft : plan->example);
    for (size_t i = 0; i < SMALL_PATTERNS && has_room(&hunter, 10) && breeder->misses < MOST_MISSES;
         i++)
        if (edit_pattern(&hunter.editor, i + 1, 1 + (int64_t)(i * i / SMALL_PATTERNS),
                         &hunter.draft))
            breeder_try(breeder, &hunter.draft);
    if (has_room(&hunter, 10)) breeder_run(breeder, (int64_t)plan->count * WORK_FOR_A_TEST);
    if (layout_cases(&oracle->layout)) {
        offer_packs(&hunter);
        offer_large_before_small(&hunter);
    }
    offer_champions(&hunter);
    offer_near_misses(&hunter);
    offer_extreme_periods(&hunter);
    offer_grown_champions(&hunter);
    offer_patterns(&hunter, FIRST_PATTERNS, ALL_PATTERNS, 10);
    breeder_free(breeder);
    editor_free(&hunter.editor);
    transcript_free(oracle->caller, &hunter.draft);
    transcript_free(oracle->caller, &hunter.other);
    trial_free(oracle->caller, &hunter.trial);
    return context_ok(oracle->caller);
}
