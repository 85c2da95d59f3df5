#include "judge/run/shrink.h"

#include <math.h>

#include "judge/generate/enumerator.h"
#include "judge/hunt/edit.h"

enum {
    /* The budget is in runs of the solution. Large and slow ones count as several. */
    RUN_BUDGET = 1200,
    BYTES_FOR_A_RUN = 50000,
    WORK_FOR_A_RUN = 20000000,
    RUNS_FOR_A_SLOW_FAILURE = 120,
    SECONDS_IF_SLOW = 7,
    MOST_SECONDS = 12, /* a backstop, for a solution that is slow to start */

    FEW_PIECES = 40,  /* up to here, every stretch of a list is tried for removal */
    FEW_CHOICES = 24, /* up to here, pairs of values are changed together */
    SMALL_STEPS = 4,  /* faults often depend on a small remainder */
    SWEEP_RUNS = 100, /* of the tiniest inputs that would be smaller */
    SWEEP_PATIENCE = 100000
};

typedef struct {
    Oracle *oracle;
    Context *context;
    Prober *probe;
    void *user;
    Trial *best;
    Trial candidate;
    Words sequence;
    int64_t spent;
    double start, deadline;
    size_t successes;
} Shrinker;

static bool has_budget(const Shrinker *shrinker) {
    return shrinker->spent + shrinker->oracle->work / WORK_FOR_A_RUN < RUN_BUDGET &&
           context_ok(shrinker->context) && context_clock() < shrinker->deadline;
}

static const Choice *choice_at(const Shrinker *shrinker, size_t index) {
    const Sample *sample = &shrinker->best->sample;
    return index < sample->choices.count ? &sample->choices.at[index] : NULL;
}

/* 0 past the end, since a success may remove choices. */
static uint64_t rank_at(const Shrinker *shrinker, size_t index) {
    const Choice *choice = choice_at(shrinker, index);
    return choice ? choice_rank(choice, choice->value) : 0;
}

static bool try_candidate(Shrinker *shrinker) {
    Oracle *oracle = shrinker->oracle;
    Trial *candidate = &shrinker->candidate;
    if (!sample_is_smaller(&candidate->sample, &shrinker->best->sample) ||
        oracle_has_tried(oracle, &candidate->sample) ||
        !oracle_note_tried(oracle, &candidate->sample) ||
        (!shrinker->best->has_no_answer &&
         oracle_answer(oracle, &candidate->sample, &candidate->expected) != ATTEMPT_DONE))
        return false;
    candidate->has_no_answer = shrinker->best->has_no_answer;
    Probe probe = shrinker->probe(shrinker->user, candidate);
    shrinker->spent += 1 + (int64_t)(candidate->sample.text.count / BYTES_FOR_A_RUN) +
                       (probe == PROBE_FAILS_SLOWLY ? RUNS_FOR_A_SLOW_FAILURE : 0);
    if (probe == PROBE_FAILS_SLOWLY)
        shrinker->deadline = fmin(shrinker->deadline, shrinker->start + SECONDS_IF_SLOW);
    if (probe == PROBE_PASSES) return false;
    SWAP(*shrinker->best, *candidate);
    shrinker->successes++;
    return true;
}

static bool try_sequence(Shrinker *shrinker) {
    return has_budget(shrinker) &&
           oracle_replay(shrinker->oracle, words_span(&shrinker->sequence),
                         &shrinker->candidate.sample) == ATTEMPT_DONE &&
           try_candidate(shrinker);
}

static bool start_sequence(Shrinker *shrinker) {
    return has_budget(shrinker) &&
           sample_sequence(shrinker->context, &shrinker->best->sample, &shrinker->sequence);
}

static void set_rank(Shrinker *shrinker, size_t index, uint64_t rank) {
    const Choice *choice = choice_at(shrinker, index);
    if (choice && rank <= choice_last_rank(choice))
        shrinker->sequence.at[index] = choice_value(choice, rank);
}

static bool try_rank(Shrinker *shrinker, size_t index, uint64_t rank) {
    if (rank >= rank_at(shrinker, index) || !start_sequence(shrinker)) return false;
    set_rank(shrinker, index, rank);
    return try_sequence(shrinker);
}

static bool try_ranks(Shrinker *shrinker, size_t i, uint64_t first, size_t j, uint64_t second) {
    if (!start_sequence(shrinker)) return false;
    set_rank(shrinker, i, first);
    set_rank(shrinker, j, second);
    return try_sequence(shrinker);
}

/* ---- Fewer values ---- */

static size_t sibling_count(const Sample *sample, const Piece *like) {
    size_t count = 0;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        const Piece *piece = &sample->pieces.at[i];
        if (piece->owner == like->owner && piece->is_counted == like->is_counted &&
            piece->index >= count)
            count = piece->index + 1;
    }
    return count;
}

static bool try_without(Shrinker *shrinker, const Piece *like, size_t first, size_t count) {
    return has_budget(shrinker) &&
           sample_without(shrinker->context, &shrinker->best->sample, like, first, count,
                          &shrinker->sequence) &&
           try_sequence(shrinker);
}

/* Tries stretches of this length: all of them in a short list, else a few. */
static bool remove_stretch(Shrinker *shrinker, const Piece *like, size_t length) {
    size_t count = sibling_count(&shrinker->best->sample, like);
    if (length > count) return false;
    size_t last = count - length, step = count <= FEW_PIECES ? 1 : 1 + last / 4;
    if (length > 2 && step < length) step = length;
    if (try_without(shrinker, like, last, length)) return true;
    for (size_t first = 0; first < last; first += step)
        if (try_without(shrinker, like, first, length)) return true;
    return false;
}

static void remove_pieces(Shrinker *shrinker) {
    const Sample *sample = &shrinker->best->sample;
    for (size_t i = 0; i < sample->pieces.count && has_budget(shrinker); i++) {
        Piece like = sample->pieces.at[i];
        if (like.index > 0) continue;
        size_t count = sibling_count(sample, &like), length = 1;
        while (length * 2 <= count) length *= 2;
        for (; length > 0; length /= 2)
            while (remove_stretch(shrinker, &like, length)) continue;
    }
}

/* ---- Smaller values ---- */

/* Divides the ranks of all of a site's values by a power of two; 64 makes them the simplest. */
static bool try_scaling(Shrinker *shrinker, size_t site, int shift) {
    if (!start_sequence(shrinker)) return false;
    const Layout *layout = &shrinker->oracle->layout;
    for (size_t i = 0; choice_at(shrinker, i); i++) {
        uint32_t own = choice_at(shrinker, i)->site;
        bool is_scaled = own == NO_SITE    ? false
                         : site == NO_SITE ? layout_role(layout, own) == ROLE_VALUE
                                           : own == site;
        if (is_scaled) set_rank(shrinker, i, shift < 64 ? rank_at(shrinker, i) >> shift : 0);
    }
    return try_sequence(shrinker);
}

static void scale_values(Shrinker *shrinker) {
    const Layout *layout = &shrinker->oracle->layout;
    for (size_t i = 0; i <= layout->item_count; i++) {
        if (i && layout->items[i - 1].role != ROLE_VALUE) continue;
        size_t site = i ? site_of(layout->items[i - 1].item, SITE_VALUES) : NO_SITE;
        for (int shift = 64; shift > 0; shift /= 2)
            while (try_scaling(shrinker, site, shift)) continue;
    }
}

static void lower_to_tiny(Shrinker *shrinker) {
    for (size_t i = 0; choice_at(shrinker, i) && has_budget(shrinker); i++)
        for (uint64_t rank = 0; rank < SMALL_STEPS && !try_rank(shrinker, i, rank);) rank++;
}

/* Then the signs take turns among the ranks, so only an even step keeps the sign. */
static bool has_both_signs(const Choice *choice) {
    return choice->range.low < 0 && choice->range.high > 0 && !choice->counts_up;
}

/* A search that takes the fault to begin at some rank, among every `step`th. */
static void bisect(Shrinker *shrinker, size_t index, uint64_t step) {
    uint64_t remainder = rank_at(shrinker, index) % step;
    for (uint64_t low = 0; low < rank_at(shrinker, index) / step && has_budget(shrinker);) {
        uint64_t middle = low + (rank_at(shrinker, index) / step - low) / 2;
        uint64_t before = rank_at(shrinker, index);
        if (!try_rank(shrinker, index, middle * step + remainder) ||
            rank_at(shrinker, index) >= before)
            low = middle + 1;
    }
}

static void lower_value(Shrinker *shrinker, size_t index) {
    /* An overflow often shows first at a power of two. */
    for (int bit = 2; bit < 63 && choice_at(shrinker, index); bit++) {
        const Choice *choice = choice_at(shrinker, index);
        int64_t power = (choice->value < 0 ? -1 : 1) * (INT64_C(1) << bit);
        if (interval_holds(choice->range, power) &&
            try_rank(shrinker, index, choice_rank(choice, power)))
            break;
    }
    if (choice_at(shrinker, index))
        bisect(shrinker, index, has_both_signs(choice_at(shrinker, index)) ? 2 : 1);
    for (uint64_t step = 2; step <= SMALL_STEPS; step++)
        if (rank_at(shrinker, index) >= step &&
            try_rank(shrinker, index, rank_at(shrinker, index) - step))
            bisect(shrinker, index, step);
}

static void lower_values(Shrinker *shrinker) {
    for (size_t i = 0; choice_at(shrinker, i) && has_budget(shrinker); i++)
        if (rank_at(shrinker, i) > SMALL_STEPS) lower_value(shrinker, i);
}

/* The fault may depend on the order of two values, on their difference, or on their sum. */
static void change_pair(Shrinker *shrinker, size_t i, size_t j) {
    if (rank_at(shrinker, i) > rank_at(shrinker, j))
        try_ranks(shrinker, i, rank_at(shrinker, j), j, rank_at(shrinker, i));
    for (int lowers_both = 1; lowers_both >= 0; lowers_both--) {
        for (uint64_t amount = UINT64_MAX; amount && has_budget(shrinker);) {
            uint64_t first = rank_at(shrinker, i), second = rank_at(shrinker, j);
            if (!choice_at(shrinker, j)) return;
            uint64_t room =
                lowers_both ? second : choice_last_rank(choice_at(shrinker, j)) - second;
            if (amount > first) amount = first;
            if (amount > room) amount = room;
            if (amount > 1 && has_both_signs(choice_at(shrinker, i))) amount &= ~UINT64_C(1);
            if (amount && try_ranks(shrinker, i, first - amount, j,
                                    lowers_both ? second - amount : second + amount))
                continue;
            amount /= amount > 16 ? 8 : 2;
        }
    }
}

static bool is_value(const Shrinker *shrinker, size_t index) {
    const Choice *choice = choice_at(shrinker, index);
    return choice && choice->site != NO_SITE &&
           layout_role(&shrinker->oracle->layout, choice->site) == ROLE_VALUE;
}

static void change_pairs(Shrinker *shrinker) {
    if (shrinker->best->sample.choices.count > FEW_CHOICES) return;
    for (size_t i = 0; i < FEW_CHOICES; i++)
        for (size_t j = i + 1; j < FEW_CHOICES; j++)
            if (is_value(shrinker, i) && is_value(shrinker, j)) change_pair(shrinker, i, j);
}

/* Some constraints hold only if several values change together, as the two ends of an edge do. */
static void try_edits(Shrinker *shrinker) {
    enum { TRIES = 600, MOST_VALUES = 150 };
    Oracle *oracle = shrinker->oracle;
    Editor editor = {shrinker->context, &oracle->layout, .random = {shrinker->successes}};
    Transcript edited = {0};
    bool has_rows = false;
    for (size_t i = 0; i < oracle->layout.item_count; i++)
        has_rows |= oracle->layout.items[i].item->length_count > 1;
    for (int i = 0; has_rows && i < TRIES && has_budget(shrinker) &&
                    shrinker->best->sample.values.count <= MOST_VALUES;
         i++)
        if (edit_mutate(&editor, &shrinker->best->sample.transcript, &edited) &&
            oracle_imitate(oracle, &edited, &shrinker->candidate.sample) == ATTEMPT_DONE)
            try_candidate(shrinker);
    transcript_free(shrinker->context, &edited);
    editor_free(&editor);
}

/* A smaller failing input need not look like this one at all. */
static void sweep_tiniest(Shrinker *shrinker) {
    Enumerator enumerator = {shrinker->oracle, .patience = SWEEP_PATIENCE};
    int64_t until = shrinker->spent + SWEEP_RUNS;
    while (shrinker->spent < until && has_budget(shrinker) &&
           enumerator_next(&enumerator, &shrinker->candidate.sample) == ATTEMPT_DONE)
        try_candidate(shrinker);
    memory_free(shrinker->context, enumerator.sequence.at);
}

typedef void Pass(Shrinker *shrinker);

/* A dear pass runs only when the cheaper ones have nothing left to do. */
static void run_passes(Shrinker *shrinker, Pass *const *passes, size_t count) {
    for (size_t next = 0; next < count && has_budget(shrinker);) {
        size_t before = shrinker->successes;
        passes[next](shrinker);
        next = shrinker->successes > before && next > 0 ? 0 : next + 1;
    }
}

bool shrink(Oracle *oracle, Trial *failing, Prober *probe, void *user, bool *is_finished) {
    Context *context = oracle->caller;
    Shrinker shrinker = {oracle,
                         context,
                         probe,
                         user,
                         failing,
                         .spent = -oracle->work / WORK_FOR_A_RUN,
                         .start = context_clock(),
                         .deadline = context_clock() + MOST_SECONDS};
    static Pass *const passes[] = {remove_pieces, scale_values, lower_to_tiny,
                                   lower_values,  change_pairs, try_edits};
    run_passes(&shrinker, passes, COUNT_OF(passes));
    size_t before = shrinker.successes;
    sweep_tiniest(&shrinker);
    if (shrinker.successes > before) run_passes(&shrinker, passes, COUNT_OF(passes));
    *is_finished = has_budget(&shrinker);
    trial_free(context, &shrinker.candidate);
    memory_free(context, shrinker.sequence.at);
    return context_ok(context);
}
