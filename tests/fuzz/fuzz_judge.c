/* Input: a game's name, then an input for its judge block. */

#include "fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    zm_context *context = fuzz_begin();
    Trial trial = trial_open(context, data, size);
    bool check_constraints = size % 2;
    if (trial.game)
        zm_judge(trial.game, trial.text, trial.length, check_constraints, discard_output, NULL);
    trial_close(&trial);
    fuzz_end(context);
    return 0;
}
