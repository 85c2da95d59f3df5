#include "judge/supply.h"

#include <xxhash.h>

#include "judge/insight.h"

enum {
    VARIATION_CHOICES = 60000,
    LARGEST_VARIED = 200,
    CHOICES_FOR_EXTRA_DRAWS = 200,
    WORK_FOR_EXTRA_DRAWS = 20000000 /* only a backstop, since work differs between machines */
};

void supply_free(Supply *supply) {
    Context *context = supply->oracle->caller;
    trial_free(context, &supply->trial);
    trial_free(context, &supply->spare);
    sample_clear(context, &supply->last_valid);
    memory_free(context, supply->sequence.at);
    tally_free(context, &supply->answers);
}

int64_t answer_hash(const Text *answer) {
    return (int64_t)XXH3_64bits(answer->at, answer->count);
}

bool supply_accept(Supply *supply) {
    Oracle *oracle = supply->oracle;
    Sample *sample = &supply->trial.sample;
    supply->answer_count++;
    if (!oracle_note_tried(oracle, sample) ||
        !tally_add(oracle->caller, &supply->answers, answer_hash(&supply->trial.expected), 1))
        return false;
    if (sample->choices.count > LARGEST_VARIED) return true;
    Sample older = supply->last_valid;
    supply->last_valid = *sample;
    *sample = older;
    return true;
}

/* Whether the answer has had more than its share. */
static bool is_common(const Supply *supply, const Text *answer) {
    size_t number, kinds = supply->answers.counts.count;
    if (!word_set_find(&supply->answers.values, (Span){&(int64_t){answer_hash(answer)}, 1},
                       &number))
        return false;
    return supply->answers.counts.at[number].cells * (kinds > 2 ? kinds : 2) > supply->answer_count;
}

static bool has_several_lines(const Text *answer) {
    return answer->count && memchr(answer->at, '\n', answer->count - 1);
}

/* Answers the spare input if it was made and is new. */
static Attempt answer_spare(Supply *supply, Attempt made) {
    Trial *spare = &supply->spare;
    if (made != ATTEMPT_DONE) return made;
    if (oracle_has_tried(supply->oracle, &spare->sample)) return ATTEMPT_INVALID;
    return oracle_answer(supply->oracle, &spare->sample, &spare->expected);
}

static void take_spare(Supply *supply) {
    Trial older = supply->trial;
    supply->trial = supply->spare;
    supply->spare = older;
}

/* Replaces the trial by one with more lost positions, if that makes for a rarer answer. */
static void steer(Supply *supply, uint64_t seed) {
    Oracle *oracle = supply->oracle;
    size_t bytes = supply->trial.sample.text.count;
    if (supply->unsteered_bytes && bytes >= supply->unsteered_bytes) return;
    Attempt attempt = insight_make_losses(oracle, &supply->trial, seed, &supply->sequence);
    if (attempt == ATTEMPT_DONE)
        attempt = answer_spare(
            supply, oracle_replay(oracle, words_span(&supply->sequence), &supply->spare.sample));
    if (attempt == ATTEMPT_OUT_OF_REACH) supply->unsteered_bytes = 1 + bytes / 4;
    if (attempt == ATTEMPT_DONE && !is_common(supply, &supply->spare.expected)) take_spare(supply);
}

/* Then most answers are looked up, so even a loss in a hundred positions is cheap to meet. */
static bool has_one_table(const Rules *rules) {
    for (size_t i = 0; i < rules->state.count; i++)
        if (rules->state.at[i]->depth) return false;
    return !rules->params.count;
}

Attempt supply_draw(Supply *supply, const Dial *dials, uint64_t seed, int draws) {
    Attempt result = ATTEMPT_INVALID;
    bool is_aimed = draws == 1;
    size_t choices =
        is_aimed || !has_one_table(supply->oracle->rules) ? CHOICES_FOR_EXTRA_DRAWS : 0;
    int64_t most_work = supply->oracle->work + WORK_FOR_EXTRA_DRAWS;
    for (int i = 0;
         i < draws || (choices < CHOICES_FOR_EXTRA_DRAWS && supply->oracle->work < most_work);
         i++) {
        uint64_t own_seed = seed_for(seed, (uint64_t)i);
        Attempt made = oracle_draw(supply->oracle, dials, own_seed, &supply->spare.sample);
        if (made == ATTEMPT_INVALID) break;
        choices += 1 + supply->spare.sample.choices.count;
        Attempt attempt = answer_spare(supply, made);
        if (attempt == ATTEMPT_INVALID) continue;
        if (attempt != ATTEMPT_DONE && result == ATTEMPT_DONE) break;
        take_spare(supply);
        result = attempt;
        if (attempt != ATTEMPT_DONE) break;
        const Text *answer = &supply->trial.expected;
        if (!is_aimed && i < draws && (is_common(supply, answer) || has_several_lines(answer)))
            steer(supply, own_seed);
        if (!is_common(supply, answer)) break;
    }
    return context_ok(supply->oracle->caller) ? result : ATTEMPT_STOPPED;
}

/* Changes one value, or repeats a piece and changes a value of the copy. */
static bool vary_once(Supply *supply, const Sample *sample, Random *random) {
    Context *context = supply->oracle->caller;
    if (!sample_sequence(context, sample, &supply->sequence)) return false;
    size_t place = (size_t)random_between(random, 0, (int64_t)sample->choices.count - 1);
    size_t changed = place;
    if (sample->pieces.count && random_chance(random, 80)) {
        const Piece *piece =
            &sample->pieces.at[random_between(random, 0, (int64_t)sample->pieces.count - 1)];
        if (random_chance(random, 20))
            return sample_without(context, sample, piece, piece->index, 1, &supply->sequence);
        if (piece->end == piece->start) return true;
        if (!sample_doubling(context, sample, piece, &supply->sequence)) return false;
        place = piece->end - 1;
        changed = place + piece->end - piece->start;
    }
    const Choice *choice = &sample->choices.at[place];
    uint64_t reach = 2;
    for (size_t i = 0; i < sample->choices.count; i++) {
        const Choice *other = &sample->choices.at[i];
        uint64_t rank = choice_rank(other, other->value);
        if (other->site == choice->site && rank >= reach && rank < UINT64_MAX) reach = rank + 1;
    }
    Dice dice = {{random_bits(random)}, 0};
    supply->sequence.at[changed] = dice_size(&dice, choice, (Dial){AIM_ANYWHERE, reach});
    return true;
}

Attempt supply_vary(Supply *supply, uint64_t seed) {
    Random random = {seed};
    Sample *sample = &supply->spare.sample;
    if (!supply->last_valid.choices.count) return ATTEMPT_INVALID;
    for (size_t choices = 0; choices < VARIATION_CHOICES; choices += sample->choices.count + 1) {
        Attempt made = ATTEMPT_INVALID;
        /* A first change that breaks a `require` may be mended by a second. */
        for (int step = 0; step < 2 && made == ATTEMPT_INVALID; step++) {
            if (step && !sample->choices.count) break;
            if (!vary_once(supply, step ? sample : &supply->last_valid, &random))
                return ATTEMPT_STOPPED;
            made = oracle_replay(supply->oracle, words_span(&supply->sequence), sample);
        }
        Attempt attempt = answer_spare(supply, made);
        if (attempt == ATTEMPT_INVALID) continue;
        take_spare(supply);
        return attempt;
    }
    return ATTEMPT_INVALID;
}
