#include "fuzz/fuzzing.h"

#include <stdlib.h>
#include <string.h>

zm_context *fuzz_begin(void) {
    zm_context *context = zm_context_new();
    if (!context || zm_set_engine(context, "plain") != ZM_OK) abort();
    zm_set_threads(context, 1);
    zm_set_time_limit(context, 0.02);
    zm_set_memory_limit(context, 32 << 20);
    return context;
}

void fuzz_end(zm_context *context) {
    if (context->budget->memory_used != 0) abort();
    zm_context_free(context);
}

Trial trial_open(zm_context *context, const uint8_t *data, size_t size) {
    Trial trial = {0};
    const uint8_t *line_break = memchr(data, '\n', size);
    if (!line_break) return trial;
    size_t name_length = (size_t)(line_break - data);
    trial.length = size - name_length - 1;
    trial.text = calloc(trial.length + 1, 1);
    if (!trial.text) abort();
    memcpy(trial.text, line_break + 1, trial.length);
    for (size_t i = 0; zm_bundled_name(i) && !trial.game; i++) {
        const char *name = zm_bundled_name(i);
        if (strlen(name) == name_length && memcmp(name, data, name_length) == 0)
            zm_game_open(context, name, &trial.game);
    }
    return trial;
}

void trial_close(Trial *trial) {
    zm_game_free(trial->game);
    free(trial->text);
}

bool discard_output(void *user, const char *bytes, size_t length) {
    (void)user, (void)bytes, (void)length;
    return true;
}
