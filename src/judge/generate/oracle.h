/* Makes inputs and their right answers, giving up on any that would take long.
 *
 * An attempt is limited by the work that it counts, not by the clock, so that a slower machine
 * tries the same inputs. The clock is only a backstop. */
#pragma once

#include "judge/generate/maker.h"
#include "judge/read/judge.h"

typedef enum {
    ATTEMPT_DONE,
    ATTEMPT_INVALID,      /* the choices make no valid input */
    ATTEMPT_OUT_OF_REACH, /* the solver needs too long, or too much memory */
    ATTEMPT_FAULTY,       /* the rules have an error on this input; see `fault` */
    ATTEMPT_STOPPED       /* the caller's context has failed */
} Attempt;

/* An input and its answer. Zeroed, it is empty. */
typedef struct {
    Sample sample;
    Text expected;
    bool has_no_answer; /* it is out of reach, so only how the solution ends counts */
} Trial;

void trial_free(Context *context, Trial *trial);

/* It must not move once it has started. */
typedef struct {
    Context *caller;
    Context attempt; /* what the solver and the maker work in */
    const Rules *rules;
    Layout layout;
    Solver *solver;
    Maker *maker;
    bool is_unproved; /* some answer rests on a formula that was only checked */
    int64_t work;     /* of all attempts */
    int halvings;     /* of the work that one attempt may take; it may be set below 0 */
    WordSet tried;    /* hashes of inputs */
    /* Optional: answers what the solver cannot. */
    bool (*reference)(void *user, const Sample *sample, Text *answer);
    void *reference_user;
    char fault[sizeof(Context){0}.message];
} Oracle;

/* Stop it even when this fails. */
bool oracle_start(Oracle *oracle, Context *context, const Rules *rules);
void oracle_stop(Oracle *oracle);

/* Around any work in `oracle->attempt`. */
void oracle_begin(Oracle *oracle, int64_t work);
Attempt oracle_end(Oracle *oracle, bool is_valid);

/* As the maker's functions of these names. */
Attempt oracle_imitate(Oracle *oracle, const Transcript *model, Sample *sample);
Attempt oracle_replay(Oracle *oracle, Span sequence, Sample *sample);
Attempt oracle_draw(Oracle *oracle, const Bias *biases, uint64_t seed, Sample *sample);
/* Replaces `answer`. It parses and checks the input as `judge` does. */
Attempt oracle_answer(Oracle *oracle, const Sample *sample, Text *answer);
/* Without asking the solver first. */
Attempt oracle_ask_reference(Oracle *oracle, const Sample *sample, Text *answer);
/* Sets the sample's transcript from its text. */
Attempt oracle_transcribe(Oracle *oracle, Sample *sample);
/* Like oracle_answer, within this work. The watcher may be NULL. */
Attempt oracle_watch_within(Oracle *oracle, const Sample *sample, const Watcher *watcher,
                            int64_t work, Text *answer);
/* Answers again what was within reach once: with work to spare if that `is_needed`, else with
 * little. The watcher's hooks work in `oracle->attempt`. */
Attempt oracle_watch(Oracle *oracle, const Sample *sample, const Watcher *watcher, bool is_needed);

bool oracle_has_tried(const Oracle *oracle, const Sample *sample);
bool oracle_note_tried(Oracle *oracle, const Sample *sample);
