#include "judge/odometer.h"

static uint64_t rank_of(const Choice *choice) {
    return choice_rank(choice, choice->drawn);
}

/* Raises the last choice that can rise without passing the weight, and drops those after it. */
static bool advance(Odometer *odometer, const Sample *sample, uint64_t weight, bool is_valid) {
    Words *sequence = &odometer->sequence;
    size_t count = sample->choices.count;
    if (!VECTOR_RESERVE(odometer->oracle->caller, *sequence, count)) return false;
    for (size_t i = count; i-- > 0;) {
        const Choice *choice = &sample->choices.at[i];
        uint64_t rank = rank_of(choice), next = rank + 1;
        weight -= rank;
        /* Nothing follows the last value of an input, so only one rank makes up the weight. */
        if (is_valid && i + 1 == count && !choice->steers && weight + next < odometer->weight)
            next = odometer->weight - weight;
        if (weight + next > odometer->weight || next > choice_last_rank(choice)) continue;
        for (size_t j = 0; j < i; j++) sequence->at[j] = sample->choices.at[j].drawn;
        sequence->at[i] = choice_value(choice, next);
        sequence->count = i + 1;
        return true;
    }
    /* Lowering the last rank above 0 takes 1 from the weight, so the weights have no gaps. */
    odometer->is_complete = !odometer->has_met_weight;
    odometer->has_met_weight = false;
    odometer->weight++;
    sequence->count = 0;
    return true;
}

Attempt odometer_next(Odometer *odometer, Sample *sample) {
    while (!odometer->is_complete && odometer->patience > 0) {
        Attempt attempt = oracle_replay(odometer->oracle, words_span(&odometer->sequence), sample);
        odometer->patience -= (int64_t)sample->choices.count + 1;
        uint64_t weight = 0;
        for (size_t i = 0; i < sample->choices.count; i++)
            weight += rank_of(&sample->choices.at[i]);
        bool is_due = weight == odometer->weight;
        odometer->has_met_weight |= is_due;
        if (!advance(odometer, sample, weight, attempt == ATTEMPT_DONE)) return ATTEMPT_STOPPED;
        if (attempt != ATTEMPT_INVALID && (is_due || attempt != ATTEMPT_DONE)) return attempt;
    }
    return ATTEMPT_INVALID;
}
