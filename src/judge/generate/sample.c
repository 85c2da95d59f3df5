#include "judge/generate/sample.h"

#include "numbers/arithmetic.h"

void sample_clear(Context *context, Sample *sample) {
    MEMORY_FREE(context, sample->choices.at, sample->pieces.at, sample->values.at, sample->text.at);
    transcript_free(context, &sample->transcript);
    *sample = (Sample){0};
}

/* How far a range that holds 0 reaches on both sides of it. */
static uint64_t shorter_side(Interval range) {
    uint64_t below = arithmetic_magnitude(range.low), above = (uint64_t)range.high;
    return below < above ? below : above;
}

uint64_t choice_rank(const Choice *choice, int64_t value) {
    Interval range = choice->range;
    if (range.low >= 0 || choice->counts_up) return (uint64_t)value - (uint64_t)range.low;
    if (range.high <= 0) return (uint64_t)range.high - (uint64_t)value;
    uint64_t side = shorter_side(range), magnitude = arithmetic_magnitude(value);
    return magnitude > side ? side + magnitude : 2 * magnitude - (value > 0);
}

int64_t choice_value(const Choice *choice, uint64_t rank) {
    Interval range = choice->range;
    if (range.low >= 0 || choice->counts_up) return (int64_t)((uint64_t)range.low + rank);
    if (range.high <= 0) return (int64_t)((uint64_t)range.high - rank);
    uint64_t side = shorter_side(range);
    if (rank <= 2 * side) return rank % 2 ? (int64_t)(rank / 2 + 1) : -(int64_t)(rank / 2);
    return (int64_t)((uint64_t)range.high > side ? rank - side : side - rank);
}

bool sample_is_smaller(const Sample *a, const Sample *b) {
    if (a->values.count != b->values.count) return a->values.count < b->values.count;
    for (size_t i = 0; i < a->values.count; i++) {
        int64_t x = a->values.at[i], y = b->values.at[i];
        if (x == y) continue;
        uint64_t x_size = arithmetic_magnitude(x), y_size = arithmetic_magnitude(y);
        return x_size != y_size ? x_size < y_size : x > y;
    }
    return false;
}

static bool copy_choices(Context *context, const Sample *sample, size_t start, size_t end,
                         Words *sequence) {
    if (end <= start) return true;
    if (!VECTOR_RESERVE(context, *sequence, sequence->count + end - start)) return false;
    for (size_t i = start; i < end; i++)
        sequence->at[sequence->count++] = sample->choices.at[i].value;
    return true;
}

bool sample_sequence(Context *context, const Sample *sample, Words *sequence) {
    sequence->count = 0;
    return copy_choices(context, sample, 0, sample->choices.count, sequence);
}

static bool is_sibling(const Piece *piece, const Piece *like, size_t first, size_t count) {
    return piece->owner == like->owner && piece->is_counted == like->is_counted &&
           piece->index >= first && piece->index - first < count;
}

/* Pieces are listed by their start, and an owner comes before its pieces. */
bool sample_without(Context *context, const Sample *sample, const Piece *like, size_t first,
                    size_t count, Words *sequence) {
    size_t copied = sequence->count = 0;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        const Piece *piece = &sample->pieces.at[i];
        if (!is_sibling(piece, like, first, count) || piece->start < copied) continue;
        if (!copy_choices(context, sample, copied, piece->start, sequence)) return false;
        copied = piece->end;
    }
    if (!copy_choices(context, sample, copied, sample->choices.count, sequence)) return false;
    if (like->is_counted)
        sequence->at[like->owner] = (int64_t)((uint64_t)sequence->at[like->owner] - count);
    return true;
}

bool sample_doubling(Context *context, const Sample *sample, const Piece *like, Words *sequence) {
    size_t copied = sequence->count = 0;
    for (size_t i = 0; i < sample->pieces.count; i++) {
        const Piece *piece = &sample->pieces.at[i];
        if (!is_sibling(piece, like, like->index, 1) || piece->start < copied) continue;
        if (!copy_choices(context, sample, copied, piece->end, sequence) ||
            !copy_choices(context, sample, piece->start, piece->end, sequence))
            return false;
        copied = piece->end;
    }
    if (!copy_choices(context, sample, copied, sample->choices.count, sequence)) return false;
    if (like->is_counted && sequence->at[like->owner] < INT64_MAX) sequence->at[like->owner]++;
    return true;
}
