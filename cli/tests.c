#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "examining.h"

enum { USUAL_COUNT = 20, MOST_FILES = 10000 };

/* A solution that the tests should defeat. */
typedef struct {
    const char *path;
    zm_report *report;
    size_t test; /* the number of the file that defeats it, or 0 */
} Target;

typedef struct {
    Call *call;
    const char *folder;
    bool overwrites;
    size_t wanted;
    Examining examining;
    Target *targets;
    size_t target_count;
    zm_test_set *set;
    zm_test *tests;
    size_t count;
} Batch;

static const char *const ENDINGS[] = {"in", "ans"};

/* ---- Files ---- */

static bool name_file(const Batch *batch, size_t number, const char *ending, char *path) {
    if (snprintf(path, PATH_MAX, "%s/%zu.%s", batch->folder, number, ending) < PATH_MAX)
        return true;
    notice("the name of the folder is too long");
    return false;
}

static bool may_write(const Batch *batch, size_t count) {
    char path[PATH_MAX];
    struct stat status;
    if (stat(batch->folder, &status) == 0 && !S_ISDIR(status.st_mode)) {
        notice("%s is not a folder", batch->folder);
        return false;
    }
    for (size_t i = 0; i < 2 * count; i++) {
        if (!name_file(batch, i / 2 + 1, ENDINGS[i % 2], path)) return false;
        if (batch->overwrites || lstat(path, &status) != 0) continue;
        notice("%s exists; --force overwrites it", path);
        return false;
    }
    return true;
}

static int write_files(const Batch *batch) {
    if (!may_write(batch, batch->count) || !make_folders(batch->folder)) return EXIT_USAGE;
    char path[PATH_MAX];
    for (size_t i = 0; i < 2 * batch->count; i++) {
        const char *text = i % 2 ? batch->tests[i / 2].answer : batch->tests[i / 2].input;
        Output output;
        if (interrupted() || !name_file(batch, i / 2 + 1, ENDINGS[i % 2], path) ||
            !output_open(&output, path))
            return EXIT_USAGE;
        bool is_written = output_write(&output, text, strlen(text));
        int code = output_close(batch->call, &output, is_written ? ZM_OK : ZM_SYSTEM);
        if (code != EXIT_ANSWERED) return code;
    }
    struct stat status;
    if (name_file(batch, batch->count + 1, ENDINGS[0], path) && lstat(path, &status) == 0)
        notice("%s and any later files are left from before", path);
    return EXIT_ANSWERED;
}

/* ---- Choosing the tests ---- */

/* Gives the test's number, adding it unless its input is there already. */
static size_t add_test(Batch *batch, zm_test test) {
    for (size_t i = 0; i < batch->count; i++)
        if (strcmp(batch->tests[i].input, test.input) == 0) return i + 1;
    batch->tests[batch->count++] = test;
    return batch->count;
}

static void add_defeats(Batch *batch) {
    for (size_t i = 0; i < batch->target_count; i++) {
        const zm_report *found = batch->targets[i].report;
        if (found->verdict != ZM_AGREES && !found->answer_unknown)
            batch->targets[i].test =
                add_test(batch, (zm_test){found->input, found->expected, "kill"});
    }
}

/* The defeating inputs come last, and take the places of the shortest random tests. */
static void merge(Batch *batch) {
    const zm_test_set *set = batch->set;
    size_t first_random = 0;
    while (first_random + 1 < set->count && strcmp(set->tests[first_random].kind, "small") == 0)
        first_random++;
    for (size_t dropped = 0; dropped <= set->count; dropped++) {
        size_t first = first_random + dropped <= set->count ? first_random : set->count - dropped;
        batch->count = 0;
        for (size_t i = 0; i < set->count; i++)
            if (i < first || i >= first + dropped) batch->tests[batch->count++] = set->tests[i];
        add_defeats(batch);
        if (batch->count <= batch->wanted) return;
    }
}

static int make_batch(Batch *batch) {
    Call *call = batch->call;
    zm_status status = ZM_OK;
    for (size_t i = 0; i < batch->target_count && status == ZM_OK; i++) {
        Target *target = &batch->targets[i];
        target->path = option_nth(call, "kill", i);
        status = zm_check_with(call->game, target->path, NULL, &batch->examining.options,
                               &batch->examining.extras, &target->report);
    }
    if (status == ZM_OK)
        status =
            zm_make_tests(call->game, batch->wanted, batch->examining.options.seed, &batch->set);
    if (status == ZM_OK) merge(batch);
    return report(call, status);
}

/* ---- Reporting ---- */

static int print_as_json(const Batch *batch) {
    json_t *tests = json_array(), *kills = json_array();
    bool has_failed = false;
    for (size_t i = 0; i < batch->count; i++)
        has_failed |= json_array_append_new(tests, json_pack("{sIss}", "test", (json_int_t)i + 1,
                                                             "kind", batch->tests[i].kind)) != 0;
    for (size_t i = 0; i < batch->target_count; i++) {
        const Target *target = &batch->targets[i];
        json_t *kill =
            json_pack("{sossso}", "solution", json_text(target->path, strlen(target->path)),
                      "verdict", verdict_name(target->report->verdict), "test",
                      target->test ? json_integer((json_int_t)target->test) : json_null());
        has_failed |= json_array_append_new(kills, kill) != 0;
    }
    json_t *object =
        json_pack("{sIsososo}", "count", (json_int_t)batch->count, "tests", tests, "kills", kills,
                  "skipped", json_text(batch->set->skipped, strlen(batch->set->skipped)));
    if (has_failed) json_decref(object);
    return print_json(has_failed ? NULL : object);
}

static void print_as_text(const Batch *batch) {
    printf("Wrote %zu test%s to %s%s\n", batch->count, batch->count == 1 ? "" : "s", batch->folder,
           batch->count < batch->wanted ? ", which is all the different inputs found:" : ":");
    for (size_t first = 0, end; first < batch->count; first = end) {
        const char *kind = batch->tests[first].kind;
        for (end = first; end < batch->count && strcmp(batch->tests[end].kind, kind) == 0;) end++;
        printf("    %s: %zu", kind, first + 1);
        if (end > first + 1) printf("..%zu", end);
        putchar('\n');
    }
    print_lines("    ", batch->set->skipped, strlen(batch->set->skipped));
    for (size_t i = 0; i < batch->target_count; i++) {
        const Target *target = &batch->targets[i];
        if (target->test)
            printf("%s: %s on %zu.in\n", target->path, verdict_name(target->report->verdict),
                   target->test);
        else if (target->report->verdict != ZM_AGREES)
            printf("%s: %s on an input past the solver's reach; --reference would answer it\n",
                   target->path, verdict_name(target->report->verdict));
        else
            printf("%s: no input that defeats it was found in %zu tests\n", target->path,
                   target->report->tests);
    }
}

static int run_batch(Batch *batch) {
    int code = make_batch(batch);
    if (code == EXIT_ANSWERED) code = write_files(batch);
    if (code != EXIT_ANSWERED) return code;
    if (batch->set->unproved) notice_unproved();
    if (batch->call->json) return print_as_json(batch);
    print_as_text(batch);
    return EXIT_ANSWERED;
}

static int run_tests(Call *call) {
    Batch batch = {call, option_text(call, "output"),
                   .overwrites = option_text(call, "force") != NULL};
    int64_t count = USUAL_COUNT;
    if (!read_check_options(call, &batch.examining) ||
        !option_integer(call, "count", 1, MOST_FILES, &count))
        return EXIT_USAGE;
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    if (!no_more_operands(call)) return EXIT_USAGE;
    if (!batch.folder || !*batch.folder) return usage_error(call, "name a folder with -o FOLDER");
    batch.wanted = (size_t)count;
    if (!may_write(&batch, batch.wanted)) return EXIT_USAGE;

    while (option_nth(call, "kill", batch.target_count)) batch.target_count++;
    batch.targets = calloc(batch.target_count + 1, sizeof *batch.targets);
    batch.tests = calloc(batch.wanted + batch.target_count, sizeof *batch.tests);
    if (batch.targets && batch.tests) {
        code = run_batch(&batch);
        for (size_t i = 0; i < batch.target_count; i++) zm_report_free(batch.targets[i].report);
    } else {
        notice("out of memory");
        code = EXIT_NO_ANSWER;
    }
    zm_test_set_free(batch.set);
    free(batch.targets);
    free(batch.tests);
    return code;
}

static const Option options[] = {
    {.name = "output", .value = "FOLDER", .help = "where to write 1.in, 1.ans, ...", .letter = 'o'},
    {.name = "count", .value = "N", .help = "how many tests to write (default 20)"},
    {.name = "kill", .value = "SOLUTION", .help = "include an input that defeats it; repeatable"},
    {.name = "force", .help = "overwrite files that exist"},
    EXAMINING_OPTIONS,
    {0}};

const Command tests_command = {
    .name = "tests",
    .summary = "Write a problem's test data, with inputs that defeat wrong solutions",
    .usage = "GAME -o FOLDER",
    .details = "Writes small, random and limit cases with a mix of answers. Each --kill solution\n"
               "is tested as by `zermelo check`, and so runs with your rights, not in a sandbox.",
    .example = "zermelo tests king -o data --count 20 --seed 1 --kill wrong.cpp",
    .options = options,
    .has_json = true,
    .run = run_tests,
};
