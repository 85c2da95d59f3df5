#include "api/game.h"
#include "judge/run/check.h"
#include "judge/run/test_data.h"
#include "package/package.h"

enum { MOST_TESTS = 10000000, USUAL_RUN_SECONDS = 2, OUTPUT_SHOWN = 4096 };

typedef struct {
    zm_report report;
    Context *context;
    CheckResult result;
} Report;

typedef struct {
    zm_test_set set;
    Context *context;
    TestData data;
    zm_test *tests;
} TestSet;

zm_status zm_judge(zm_game *game, const char *input, size_t length, bool check_constraints,
                   zm_writer *write, void *user) {
    Context *context = game->context;
    context_enter(context);
    solver_forget_method(game->solver);
    Judge judge = {context, game->rules, game->solver, .ignores_constraints = !check_constraints};
    Text output = {0};
    if (judge_answer(&judge, input, length, &output) && output.count &&
        !write(user, output.at, output.count))
        context_fail(context, ZM_SYSTEM, "cannot write the answer");
    memory_free(context, output.at);
    return context->status;
}

bool zm_judge_is_unproved(const zm_game *game) {
    return solver_is_unproved(game->solver);
}

static bool check_count(Context *context, size_t count) {
    return count <= MOST_TESTS ||
           context_fail(context, ZM_INVALID, "at most %d tests can be made", MOST_TESTS);
}

static zm_report describe(const CheckResult *result) {
    const Text *got = &result->finding.run.output;
    size_t most = OUTPUT_SHOWN + 2 * result->failing.expected.count;
    return (zm_report){.verdict = result->finding.verdict,
                       .tests = result->tests,
                       .input = text_string(&result->failing.sample.text),
                       .expected = text_string(&result->failing.expected),
                       .got = text_string(got),
                       .got_length = got->count < most ? got->count : most,
                       .fully_shrunk = result->is_fully_shrunk,
                       .cause = text_string(&result->finding.cause),
                       .explanation = text_string(&result->explanation),
                       .coverage = text_string(&result->coverage),
                       .entry = text_string(&result->entry),
                       .unproved = result->is_unproved,
                       .limits_reached = result->has_reached_limits,
                       .answer_unknown = result->failing.has_no_answer,
                       .warnings = text_string(&result->warnings)};
}

static Grading grading_of(Context *context, const zm_check_options *options,
                          const zm_check_extras *extras) {
    Grading settings = {options ? *options : (zm_check_options){0}, .sanitizes = true};
    if (extras)
        memcpy(&settings.extras, extras,
               extras->size < sizeof *extras ? extras->size : sizeof *extras);
    if (!(settings.options.run_limit > 0)) settings.options.run_limit = USUAL_RUN_SECONDS;
    if (settings.options.checker && settings.extras.validator)
        context_fail(context, ZM_INVALID, "give either a checker or a validator");
    return settings;
}

zm_status zm_check(zm_game *game, const char *path, const char *const *command,
                   const zm_check_options *options, zm_report **report) {
    return zm_check_with(game, path, command, options, NULL, report);
}

zm_status zm_check_with(zm_game *game, const char *path, const char *const *command,
                        const zm_check_options *options, const zm_check_extras *extras,
                        zm_report **report) {
    Context *context = game->context;
    context_enter(context);
    *report = NULL;
    Grading settings = grading_of(context, options, extras);
    if (!path == !command) context_fail(context, ZM_INVALID, "give either a file or a command");
    if (!context_ok(context) || !check_count(context, settings.options.tests))
        return context->status;
    Report *owner = memory_new(context, 1, sizeof *owner);
    if (!owner) return context->status;
    owner->context = context;
    if (check_solution(context, game->rules, path, command, &settings, &owner->result)) {
        owner->report = describe(&owner->result);
        *report = &owner->report;
    } else {
        zm_report_free(&owner->report);
    }
    return context->status;
}

void zm_report_free(zm_report *report) {
    if (!report) return;
    Report *owner = (Report *)report;
    check_result_free(owner->context, &owner->result);
    memory_free(owner->context, owner);
}

static bool list_tests(TestSet *owner) {
    static const char *const kinds[STAGE_COUNT] = {"small", "random", "limit"};
    const TestData *data = &owner->data;
    owner->tests = memory_new(owner->context, data->cases.count + 1, sizeof *owner->tests);
    if (!owner->tests) return false;
    for (size_t i = 0; i < data->cases.count; i++) {
        const TestCase *test = &data->cases.at[i];
        owner->tests[i] = (zm_test){test->input.at, test->answer.at, kinds[test->stage]};
    }
    owner->set = (zm_test_set){owner->tests, data->cases.count, text_string(&data->skipped),
                               data->is_unproved};
    return true;
}

zm_status zm_make_tests(zm_game *game, size_t count, uint64_t seed, zm_test_set **set) {
    Context *context = game->context;
    context_enter(context);
    *set = NULL;
    TestSet *owner = check_count(context, count) ? memory_new(context, 1, sizeof *owner) : NULL;
    if (!owner) return context->status;
    owner->context = context;
    if (test_data_make(context, game->rules, count, seed, &owner->data) && list_tests(owner))
        *set = &owner->set;
    else
        zm_test_set_free(&owner->set);
    return context->status;
}

void zm_test_set_free(zm_test_set *set) {
    if (!set) return;
    TestSet *owner = (TestSet *)set;
    test_data_free(owner->context, &owner->data);
    MEMORY_FREE(owner->context, owner->tests, owner);
}

typedef struct {
    zm_package shown;
    Context *context;
    Package package;
    zm_package_file *files;
} PackageOwner;

zm_status zm_make_package(zm_game *game, size_t test_count, const char *const *solutions,
                          const zm_check_options *options, const zm_check_extras *extras,
                          zm_package **package) {
    Context *context = game->context;
    context_enter(context);
    *package = NULL;
    Grading grading = grading_of(context, options, extras);
    PackageOwner *owner = context_ok(context) && check_count(context, test_count)
                              ? memory_new(context, 1, sizeof *owner)
                              : NULL;
    if (!owner) return context->status;
    owner->context = context;
    const Package *made = &owner->package;
    if (package_make(context, game->rules, test_count,
                     solutions ? solutions : &(const char *){NULL}, &grading, &owner->package))
        owner->files = memory_new(context, made->files.count, sizeof *owner->files);
    for (size_t i = 0; owner->files && i < made->files.count; i++) {
        const PackageFile *file = &made->files.at[i];
        owner->files[i] =
            (zm_package_file){file->path.at, text_string(&file->bytes), file->bytes.count};
    }
    owner->shown = (zm_package){owner->files, made->files.count, made->test_count,
                                text_string(&made->report), made->is_unproved};
    if (owner->files)
        *package = &owner->shown;
    else
        zm_package_free(&owner->shown);
    return context->status;
}

void zm_package_free(zm_package *package) {
    PackageOwner *owner = (PackageOwner *)package;
    if (!owner) return;
    package_free(owner->context, &owner->package);
    MEMORY_FREE(owner->context, owner->files, owner);
}
