#include "judge/generate/oracle.h"

#include <math.h>
#include <xxhash.h>

enum { WORK_FOR_AN_ATTEMPT = 500000000, SECONDS_FOR_AN_ATTEMPT = 20, MOST_HALVINGS = 2 };

void trial_free(Context *context, Trial *trial) {
    sample_clear(context, &trial->sample);
    memory_free(context, trial->expected.at);
    *trial = (Trial){0};
}

void oracle_begin(Oracle *oracle, int64_t work) {
    Context *attempt = &oracle->attempt;
    *attempt =
        context_fork(oracle->caller, SECONDS_FOR_AN_ATTEMPT * (double)work / WORK_FOR_AN_ATTEMPT);
    attempt->work_done -= context_work(attempt); /* each attempt counts from 0 */
    attempt->work_limit = work;
    attempt->explain = NULL;
}

Attempt oracle_end(Oracle *oracle, bool is_valid) {
    Context *attempt = &oracle->attempt, *caller = oracle->caller;
    oracle->work += context_work(attempt);
    oracle->is_unproved |= solver_is_unproved(oracle->solver);
    zm_status status = attempt->status;
    if (status == ZM_CANCELLED || status == ZM_SYSTEM) context_join(caller, attempt);
    if (!context_poll(caller)) return ATTEMPT_STOPPED;
    if (status == ZM_OK) return is_valid ? ATTEMPT_DONE : ATTEMPT_INVALID;
    if (status != ZM_INVALID) return ATTEMPT_OUT_OF_REACH;
    memcpy(oracle->fault, attempt->message, sizeof oracle->fault);
    return ATTEMPT_FAULTY;
}

static int64_t usual_work(const Oracle *oracle) {
    return (int64_t)ldexp(WORK_FOR_AN_ATTEMPT, -oracle->halvings);
}

/* Giving up is most of what a hard game costs, so it comes sooner each time. */
static Attempt end_usual(Oracle *oracle, bool is_valid) {
    Attempt attempt = oracle_end(oracle, is_valid);
    oracle->halvings += attempt == ATTEMPT_OUT_OF_REACH && oracle->halvings < MOST_HALVINGS;
    return attempt;
}

bool oracle_start(Oracle *oracle, Context *context, const Rules *rules) {
    *oracle = (Oracle){.caller = context, .rules = rules};
    oracle_begin(oracle, usual_work(oracle));
    if (!judge_require_block(context, rules) || !layout_find(context, rules, &oracle->layout))
        return false;
    oracle->solver = solver_new(&oracle->attempt, rules);
    if (oracle->solver)
        oracle->maker = maker_new(&oracle->attempt, rules, &oracle->layout, oracle->solver);
    return context_join(context, &oracle->attempt);
}

void oracle_stop(Oracle *oracle) {
    maker_free(oracle->maker);
    if (oracle->solver) solver_free(oracle->solver);
    layout_free(oracle->caller, &oracle->layout);
    word_set_free(oracle->caller, &oracle->tried);
}

Attempt oracle_replay(Oracle *oracle, Span sequence, Sample *sample) {
    oracle_begin(oracle, usual_work(oracle));
    return oracle_end(oracle, maker_replay(oracle->maker, sequence, sample));
}

Attempt oracle_draw(Oracle *oracle, const Bias *biases, uint64_t seed, Sample *sample) {
    oracle_begin(oracle, usual_work(oracle));
    return end_usual(oracle, maker_draw(oracle->maker, biases, seed, sample));
}

static bool run_judge(Oracle *oracle, const Sample *sample, const Watcher *watcher, Text *answer) {
    Judge judge = {&oracle->attempt, oracle->rules, oracle->solver, .watcher = watcher};
    answer->count = 0;
    return judge_answer(&judge, sample->text.at, sample->text.count, answer);
}

Attempt oracle_imitate(Oracle *oracle, const Transcript *model, Sample *sample) {
    oracle_begin(oracle, 2 * WORK_FOR_AN_ATTEMPT);
    Attempt attempt = oracle_end(oracle, maker_imitate(oracle->maker, model, sample));
    return attempt == ATTEMPT_OUT_OF_REACH ? ATTEMPT_INVALID : attempt;
}

Attempt oracle_ask_reference(Oracle *oracle, const Sample *sample, Text *answer) {
    if (oracle->reference && oracle->reference(oracle->reference_user, sample, answer))
        return ATTEMPT_DONE;
    return context_ok(oracle->caller) ? ATTEMPT_OUT_OF_REACH : ATTEMPT_STOPPED;
}

Attempt oracle_answer(Oracle *oracle, const Sample *sample, Text *answer) {
    oracle_begin(oracle, usual_work(oracle));
    Attempt attempt = end_usual(oracle, run_judge(oracle, sample, NULL, answer));
    return attempt == ATTEMPT_OUT_OF_REACH ? oracle_ask_reference(oracle, sample, answer) : attempt;
}

Attempt oracle_watch_within(Oracle *oracle, const Sample *sample, const Watcher *watcher,
                            int64_t work, Text *answer) {
    oracle_begin(oracle, work);
    return oracle_end(oracle, run_judge(oracle, sample, watcher, answer));
}

Attempt oracle_watch(Oracle *oracle, const Sample *sample, const Watcher *watcher, bool is_needed) {
    Text answer = {0};
    Attempt attempt = oracle_watch_within(oracle, sample, watcher,
                                          is_needed ? 8 * (int64_t)WORK_FOR_AN_ATTEMPT
                                                    : WORK_FOR_AN_ATTEMPT >> MOST_HALVINGS,
                                          &answer);
    memory_free(oracle->caller, answer.at);
    return attempt;
}

typedef struct {
    Context *context;
    Transcript *transcript;
    Words flat;
} Scribe;

static void note_value(void *user, const ReadItem *item, Value value) {
    Scribe *scribe = user;
    scribe->flat.count = 0;
    if (value_flatten(scribe->context, value, (int)item->length_count, &scribe->flat))
        transcript_add(scribe->context, scribe->transcript, item, words_span(&scribe->flat));
}

Attempt oracle_transcribe(Oracle *oracle, Sample *sample) {
    Scribe scribe = {&oracle->attempt, .transcript = &sample->transcript};
    transcript_clear(&sample->transcript);
    Attempt attempt =
        oracle_watch(oracle, sample, &(Watcher){&scribe, note_value, .only_reads = true}, true);
    memory_free(oracle->caller, scribe.flat.at);
    return attempt;
}

static int64_t hash_of(const Sample *sample) {
    return (int64_t)XXH3_64bits(sample->text.at, sample->text.count);
}

bool oracle_has_tried(const Oracle *oracle, const Sample *sample) {
    size_t number;
    return word_set_find(&oracle->tried, (Span){&(int64_t){hash_of(sample)}, 1}, &number);
}

bool oracle_note_tried(Oracle *oracle, const Sample *sample) {
    size_t number;
    return word_set_add(oracle->caller, &oracle->tried, (Span){&(int64_t){hash_of(sample)}, 1},
                        &number);
}
