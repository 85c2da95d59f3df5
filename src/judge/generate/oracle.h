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
    char fault[sizeof(Context){0}.message];
} Oracle;

/* Stop it even when this fails. */
bool oracle_start(Oracle *oracle, Context *context, const Rules *rules);
void oracle_stop(Oracle *oracle);

/* As maker_replay and maker_draw. */
Attempt oracle_replay(Oracle *oracle, Span sequence, Sample *sample);
Attempt oracle_draw(Oracle *oracle, const Bias *biases, uint64_t seed, Sample *sample);
/* Replaces `answer`. It parses and checks the input as `judge` does. */
Attempt oracle_answer(Oracle *oracle, const Sample *sample, Text *answer);
/* Answers again what was within reach once: with work to spare if that `is_needed`, else with
 * little. The watcher's hooks work in `oracle->attempt`. */
Attempt oracle_watch(Oracle *oracle, const Sample *sample, const Watcher *watcher, bool is_needed);

bool oracle_has_tried(const Oracle *oracle, const Sample *sample);
bool oracle_note_tried(Oracle *oracle, const Sample *sample);
