#include "judge/run/own_inputs.h"

#include <dirent.h>
#include <stdlib.h>

#include "os/file.h"

enum { INPUT_LIMIT = 256 << 20 };

typedef struct {
    Oracle *oracle;
    Coverage *coverage;
    TrialVisitor *visit;
    void *user;
} Visiting;

/* The file keeps its own text, and takes the choices of the input that imitates it, so that it can
 * be shrunk. */
static bool visit_file(const Visiting *visiting, const char *path) {
    Oracle *oracle = visiting->oracle;
    Context *context = oracle->caller;
    Trial trial = {0};
    Sample given = {0};
    bool goes_on = false;
    Attempt attempt = file_read(context, path, INPUT_LIMIT, &given.text) &&
                              text_add(context, &given.text, "%s", "")
                          ? oracle_transcribe(oracle, &given)
                          : ATTEMPT_STOPPED;
    if (attempt == ATTEMPT_DONE) {
        if (oracle_imitate(oracle, &given.transcript, &trial.sample) != ATTEMPT_DONE)
            sample_clear(context, &trial.sample);
        SWAP(trial.sample.text, given.text);
        attempt = oracle_answer(oracle, &trial.sample, &trial.expected);
    } else {
        SWAP(trial.sample.text, given.text);
    }
    if (attempt == ATTEMPT_FAULTY)
        context_fail(context, ZM_INVALID, "%s: %.1500s", path, oracle->fault);
    if (context_ok(context)) {
        trial.has_no_answer = attempt != ATTEMPT_DONE;
        coverage_add(visiting->coverage, &trial, STAGE_GIVEN);
        goes_on = visiting->visit(visiting->user, &trial, STAGE_GIVEN);
    }
    sample_clear(context, &given);
    trial_free(context, &trial);
    return goes_on;
}

static bool ends_in(const struct dirent *entry, const char *ending) {
    const char *dot = strrchr(entry->d_name, '.');
    return dot && strcmp(dot, ending) == 0;
}

static int is_input(const struct dirent *entry) {
    return ends_in(entry, ".in");
}

static int may_be_input(const struct dirent *entry) {
    return entry->d_name[0] != '.' && entry->d_type != DT_DIR && !ends_in(entry, ".ans") &&
           !ends_in(entry, ".out") && !ends_in(entry, ".a");
}

static bool visit_path(const Visiting *visiting, const char *path) {
    Context *context = visiting->oracle->caller;
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_input, versionsort);
    if (count < 0) return visit_file(visiting, path);
    if (!count) {
        free((void *)entries);
        entries = NULL;
        count = scandir(path, &entries, may_be_input, versionsort);
    }
    bool goes_on =
        count > 0 || context_fail(context, ZM_INVALID, "the folder %s has no inputs", path);
    Text file = {0};
    for (int i = 0; i < count; i++) {
        file.count = 0;
        goes_on = goes_on && text_add(context, &file, "%s/%s", path, entries[i]->d_name) &&
                  visit_file(visiting, file.at);
        free(entries[i]);
    }
    free((void *)entries);
    memory_free(context, file.at);
    return goes_on;
}

bool own_inputs_visit(Oracle *oracle, const char *const *paths, Coverage *coverage,
                      TrialVisitor *visit, void *user) {
    while (*paths && visit_path(&(Visiting){oracle, coverage, visit, user}, *paths)) paths++;
    return context_ok(oracle->caller);
}
