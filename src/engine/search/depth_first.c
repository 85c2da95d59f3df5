/* Memoised search on a stack of its own. Expanding a position first uses the successors that are
 * known, which often shows a win with no search at all, and notes a limited number of the others.
 * Those are solved in turn; if some were left out, the position is expanded again. */
#include <string.h>

#include "engine/search/walks.h"

/* The value of a position on the stack. Margins that low are left to another engine. */
#define BUSY (MEMO_UNKNOWN + 1)

enum {
    WORK_PER_MOVE = 15,
    WORK_PER_POSITION = 100,
    LOOKUPS_AT_ONCE = 128,
    /* Successors noted at first: many while the stack is small, few once play runs deep. */
    WIDE_BATCH = 256,
    NARROW_BATCH = 2,
    SMALL_STACK = 1 << 20
};

/* A note is these words, then the successor's key. */
enum { NOTE_GAIN, NOTE_AGAIN, NOTE_KEY };

typedef struct {
    size_t note;  /* its own, in Walk.notes */
    size_t first; /* of its successors' notes, which run to the end while it is the top frame */
    size_t next;
    int64_t best;
    uint32_t batch;
    bool is_complete; /* `best` and the notes cover every move */
} Frame;

typedef struct {
    Graph *graph;
    Context *context;
    Ask ask;
    Memo *values;
    VECTOR(Frame) frames;
    Keys notes;
    Frame *top;
    size_t noted;              /* successors of `top` that were found to be unknown */
    size_t fresh, fresh_count; /* the notes not yet looked up: the first, and how many */
    Words options;             /* Grundy values of the moves */
    VECTOR(bool) seen;
    bool has_overflowed;
} Walk;

static const uint64_t *noted_key(const Walk *walk, size_t note) {
    return walk->notes.at + note + NOTE_KEY;
}

static inline bool add_note(Walk *walk, const uint64_t *key, int64_t gain, bool again) {
    size_t length = NOTE_KEY + 1 + key[0];
    if (!VECTOR_RESERVE(walk->context, walk->notes, walk->notes.count + length)) return false;
    uint64_t *note = walk->notes.at + walk->notes.count;
    walk->notes.count += length;
    note[NOTE_GAIN] = (uint64_t)gain;
    note[NOTE_AGAIN] = again;
    for (size_t i = NOTE_KEY; i < length; i++) note[i] = *key++;
    return true;
}

static bool stop_for_overflow(Walk *walk) {
    job_decline(walk->graph->job, 0, "a margin overflows");
    walk->has_overflowed = true;
    return false;
}

static bool take_value(Walk *walk, int64_t value, int64_t gain, bool again) {
    if (__builtin_add_overflow(gain, again ? value : -value, &value) || value <= BUSY)
        return stop_for_overflow(walk);
    if (value > walk->top->best) walk->top->best = value;
    return true;
}

static bool is_won(const Walk *walk) {
    return walk->ask == ASK_OUTCOME && walk->top->best == ZM_WIN;
}

/* Looks up the fresh notes, and keeps only those whose values are unknown. */
static bool sift_notes(Walk *walk) {
    uint64_t *kept = walk->notes.at + walk->fresh, *end = walk->notes.at + walk->notes.count;
    int64_t work = WORK_PER_MOVE * (int64_t)walk->fresh_count;
    for (const uint64_t *note = kept; note < end; note = key_end(note + NOTE_KEY))
        memo_prefetch(walk->values, note + NOTE_KEY);
    for (const uint64_t *note = kept, *next = NULL; note < end; note = next) {
        next = key_end(note + NOTE_KEY);
        int64_t value = memo_get(walk->values, note + NOTE_KEY);
        if (value > BUSY) {
            if (!take_value(walk, value, (int64_t)note[NOTE_GAIN], note[NOTE_AGAIN])) return false;
        } else if (walk->noted++ < walk->top->batch) {
            while (note < next) *kept++ = *note++;
        } else {
            walk->top->is_complete = false;
        }
    }
    walk->fresh = walk->notes.count = (size_t)(kept - walk->notes.at);
    walk->fresh_count = 0;
    return context_tick(walk->context, work);
}

static bool has_room_for_more(Walk *walk) {
    if (walk->noted >= walk->top->batch) walk->top->is_complete = false;
    return walk->noted < walk->top->batch;
}

/* Losses are rare, so most positions are won by a move that the filter of losses picks out, with
 * no other lookup. The rest wait until many have gathered, and their cache misses overlap. */
static bool visit_for_best(void *user, const Successor *successor) {
    Walk *walk = user;
    const uint64_t *key = successor->keys;
    int64_t gain = 0;
    if (__builtin_sub_overflow(successor->gain, successor->give, &gain))
        return stop_for_overflow(walk);
    if (walk->ask == ASK_OUTCOME && !successor->again && memo_is_marked_loss(walk->values, key)) {
        walk->top->best = ZM_WIN;
        return false;
    }
    if (!add_note(walk, key, gain, successor->again)) return false;
    return ++walk->fresh_count < LOOKUPS_AT_ONCE ||
           (sift_notes(walk) && !is_won(walk) && has_room_for_more(walk));
}

static bool visit_for_mex(void *user, const Successor *successor) {
    Walk *walk = user;
    int64_t option = 0;
    for (const uint64_t *key = successor->keys; key < successor->end; key = key_end(key)) {
        int64_t value = memo_get(walk->values, key);
        if (value <= BUSY && !add_note(walk, key, 0, false)) return false;
        walk->noted += value <= BUSY;
        option ^= value;
    }
    if (walk->noted) walk->top->is_complete = false;
    if (!walk->noted && !VECTOR_PUSH(walk->context, walk->options, option)) return false;
    return context_tick(walk->context, WORK_PER_MOVE) && has_room_for_more(walk);
}

static bool take_mex(Walk *walk) {
    size_t count = walk->options.count;
    if (!VECTOR_RESERVE(walk->context, walk->seen, count + 1)) return false;
    memset(walk->seen.at, 0, (count + 1) * sizeof *walk->seen.at);
    for (size_t i = 0; i < count; i++)
        if ((uint64_t)walk->options.at[i] < count) walk->seen.at[walk->options.at[i]] = true;
    for (walk->top->best = 0; walk->seen.at[walk->top->best];) walk->top->best++;
    return true;
}

static bool finish_lookups(Walk *walk) {
    if (walk->fresh_count && !is_won(walk)) return sift_notes(walk);
    return context_tick(walk->context, WORK_PER_MOVE * (int64_t)walk->fresh_count);
}

static bool expand_top(Walk *walk) {
    Frame *top = walk->top;
    Leaf leaf;
    walk->fresh = walk->notes.count = top->next = top->first;
    walk->noted = walk->fresh_count = walk->options.count = 0;
    top->is_complete = true;
    if (!walk->graph->expand(walk->graph, noted_key(walk, top->note),
                             walk->ask == ASK_GRUNDY ? visit_for_mex : visit_for_best, walk,
                             &leaf) ||
        walk->has_overflowed || !finish_lookups(walk))
        return false;
    /* Growing batches keep the repeated work within a small factor. */
    if (top->batch < UINT32_MAX / 8) top->batch *= 8;
    if (walk->ask == ASK_GRUNDY) return !top->is_complete || take_mex(walk);
    return !leaf.is_leaf || take_value(walk, 0, leaf.value, false);
}

static bool open_frame(Walk *walk, size_t note) {
    size_t end = walk->notes.count;
    Frame frame = {note, end, end, MEMO_UNKNOWN, end < SMALL_STACK ? WIDE_BATCH : NARROW_BATCH,
                   false};
    int64_t *value = memo_place(walk->context, walk->values, noted_key(walk, note));
    if (!value || !VECTOR_PUSH(walk->context, walk->frames, frame)) return false;
    *value = BUSY;
    return context_tick(walk->context, WORK_PER_POSITION);
}

/* The key is in the table already, so this cannot fail. */
static void close_frame(Walk *walk, int64_t value) {
    const Frame *frame = &walk->frames.at[--walk->frames.count];
    *memo_place(walk->context, walk->values, noted_key(walk, frame->note)) = value;
    if (walk->ask == ASK_OUTCOME && value == ZM_LOSS)
        memo_mark_loss(walk->values, noted_key(walk, frame->note));
    walk->notes.count = frame->first;
}

static bool take_note(Walk *walk, int64_t value) {
    const uint64_t *note = walk->notes.at + walk->top->next;
    walk->top->next = (size_t)(key_end(note + NOTE_KEY) - walk->notes.at);
    return walk->ask == ASK_GRUNDY ||
           take_value(walk, value, (int64_t)note[NOTE_GAIN], note[NOTE_AGAIN]);
}

static Verdict run(Walk *walk, const uint64_t *root) {
    bool goes_on = add_note(walk, root, 0, false) && open_frame(walk, 0);
    while (goes_on && walk->frames.count) {
        Frame *top = walk->top = &walk->frames.at[walk->frames.count - 1];
        if (is_won(walk) || (top->is_complete && top->next == walk->notes.count)) {
            close_frame(walk, top->best);
        } else if (top->next == walk->notes.count) {
            goes_on = expand_top(walk);
        } else {
            int64_t value = memo_get(walk->values, noted_key(walk, top->next));
            if (value == BUSY) return CYCLIC;
            goes_on = value == MEMO_UNKNOWN ? open_frame(walk, top->next) : take_note(walk, value);
        }
    }
    return goes_on ? ANSWERED : graph_stopped(walk->graph);
}

Verdict walk_depth_first(Graph *graph, Ask ask, const uint64_t *root, Memo *values) {
    Walk walk = {.graph = graph, .context = graph->job->context, .ask = ask, .values = values};
    Verdict verdict = run(&walk, root);
    while (walk.frames.count) close_frame(&walk, MEMO_UNKNOWN);
    memory_free(walk.context, walk.frames.at);
    memory_free(walk.context, walk.notes.at);
    memory_free(walk.context, walk.options.at);
    memory_free(walk.context, walk.seen.at);
    return verdict;
}
