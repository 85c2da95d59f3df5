#include "judge/run/climb.h"

#include <math.h>

#include "judge/hunt/edit.h"

/* A solution that is quick on all so far gets little time, and one that nears the limit more. */
static const double LEAST_SECONDS = 0.5, MOST_SECONDS = 10, SECONDS_FOR_A_SECOND = 12;
enum { MOST_BARREN = 200 };

bool climb(Oracle *oracle, uint64_t seed, Transcript *slowest, double seconds, Timer *time,
           void *user) {
    Context *context = oracle->caller;
    Editor editor = {context, &oracle->layout, .random = {seed}};
    Transcript child = {0};
    Trial trial = {.has_no_answer = true};
    double start = context_clock();
    for (int barren = 0;
         barren < MOST_BARREN && context_ok(context) &&
         context_clock() <
             start + fmin(LEAST_SECONDS + SECONDS_FOR_A_SECOND * seconds, MOST_SECONDS);
         barren++) {
        int64_t size = (int64_t)slowest->words.count;
        if (random_chance(&editor.random, 20))
            edit_resize(&editor, slowest, size + size / 4 + 1, 0, random_chance(&editor.random, 50),
                        &child);
        else
            edit_mutate(&editor, slowest, &child);
        if (oracle_imitate(oracle, &child, &trial.sample) != ATTEMPT_DONE ||
            oracle_has_tried(oracle, &trial.sample))
            continue;
        double own = time(user, &trial);
        if (own < 0) break;
        barren = 0;
        if (own > seconds && transcript_copy(context, &trial.sample.transcript, slowest))
            seconds = own;
    }
    trial_free(context, &trial);
    transcript_free(context, &child);
    editor_free(&editor);
    return context_ok(context);
}
