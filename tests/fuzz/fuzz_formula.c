/* Input: a game's name, then a formula over its variables. */
#include <string.h>

#include "fuzz/fuzzing.h"
#include "lang/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    zm_context *context = fuzz_begin();
    Trial trial = trial_open(context, data, size);
    if (trial.game) {
        const char *source = zm_game_rules(trial.game);
        Rules *rules = rules_read(context, "fuzz.game", source, strlen(source), trial.text);
        if (rules) rules_free(context, rules);
    }
    trial_close(&trial);
    fuzz_end(context);
    return 0;
}
