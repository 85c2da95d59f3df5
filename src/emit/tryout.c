#include "emit/tryout.h"

#include <math.h>

#include "judge/run/grader.h"
#include "judge/run/schedule.h"

static const double JUDGE_SECONDS = 2;
enum { JUDGE_MIB = 256, SEEDS_FOR_A_SIZE = 6, FEW_CASES = 20, WORK_FOR_SMALL_INPUTS = 1000000000 };

typedef struct {
    Context *context;
    Oracle oracle;
    Grader grader;
    Bias *biases;
    Trial trial;
    Finding finding;
    Tryout *result;
} Trying;

static Attempt draw(Trying *trying, Bias values, Bias sizes, Bias cases, uint64_t seed) {
    const Layout *layout = &trying->oracle.layout;
    for (size_t site = 0; site < layout_site_count(layout); site++) {
        Role role = layout_role(layout, site);
        trying->biases[site] = role == ROLE_SIZE ? sizes : role == ROLE_CASES ? cases : values;
    }
    Attempt attempt = oracle_draw(&trying->oracle, trying->biases, seed, &trying->trial.sample);
    if (attempt != ATTEMPT_DONE) return attempt;
    if (oracle_has_tried(&trying->oracle, &trying->trial.sample)) return ATTEMPT_INVALID;
    return oracle_note_tried(&trying->oracle, &trying->trial.sample) ? attempt : ATTEMPT_STOPPED;
}

static bool warn_of_end(Trying *trying, const char *input) {
    const Finished *run = &trying->finding.run;
    Text *warning = &trying->result->warning;
    if (run->end == PROCESS_TIMED_OUT || run->cpu_seconds > JUDGE_SECONDS)
        text_add(trying->context, warning, "it would not pass in %g s: on %s it %s %.1f s",
                 JUDGE_SECONDS, input,
                 run->end == PROCESS_TIMED_OUT ? "was stopped after" : "takes", run->cpu_seconds);
    else if (run->peak_bytes >> 20 > JUDGE_MIB)
        text_add(trying->context, warning, "it would not pass in %d MiB: on %s it takes %zu MiB",
                 JUDGE_MIB, input, run->peak_bytes >> 20);
    else if (!finished_well(run) &&
             text_add(trying->context, warning, "it would not pass: on %s it ", input) &&
             finished_write(trying->context, run, warning) && run->errors.count)
        text_add(trying->context, warning, ": %.*s", (int)strcspn(run->errors.at, "\n"),
                 run->errors.at);
    return warning->count;
}

/* These two are false once there is no point in more. */
static bool grade(void *user, Trial *trial, Stage stage) {
    Trying *trying = user;
    if (!grader_run(&trying->grader, trial, &trying->finding) ||
        warn_of_end(trying, stage == STAGE_LIMITS ? "a large input" : "a small input"))
        return false;
    trying->result->agreed += trying->finding.verdict == ZM_AGREES;
    return trying->finding.verdict == ZM_AGREES ||
           context_fail(trying->context, ZM_UNKNOWN,
                        "the program is wrong, and so is not given. On the input\n%.500sit "
                        "prints\n%.200sand not\n%.200s",
                        text_string(&trial->sample.text), text_string(&trying->finding.run.output),
                        text_string(&trial->expected));
}

static bool compare(Trying *trying, uint64_t size, uint64_t seed) {
    Trial *trial = &trying->trial;
    Bias small = {AIM_ANYWHERE, size};
    Attempt attempt = draw(trying, small, small, (Bias){AIM_ANYWHERE, FEW_CASES}, seed);
    if (attempt == ATTEMPT_DONE)
        attempt = oracle_answer(&trying->oracle, &trial->sample, &trial->expected);
    if (attempt == ATTEMPT_FAULTY)
        text_add(trying->context, &trying->result->warning,
                 "the rules meet an error on a valid input: %s", trying->oracle.fault);
    return attempt == ATTEMPT_DONE ? grade(trying, trial, STAGE_RANDOM)
                                   : attempt == ATTEMPT_INVALID;
}

/* Where constraints turn down all that is drawn, the slower ways of `check` may still find some. */
static void compare_as_check_does(Trying *trying) {
    Context *context = trying->context;
    Coverage coverage;
    if (coverage_open(&coverage, context, &trying->oracle.layout) &&
        !schedule_run(&trying->oracle, 0, FEW_CASES, DRAW_ONLY, &coverage, grade, trying) &&
        !coverage_count(&coverage))
        context_recover(context);
    coverage_free(&coverage);
}

static void compare_small(Trying *trying) {
    static const uint64_t sizes[] = {2, 4, 7, 12, 25, 100};
    for (size_t i = 0; i < SEEDS_FOR_A_SIZE * COUNT_OF(sizes); i++)
        if (trying->oracle.work > WORK_FOR_SMALL_INPUTS ||
            !compare(trying, sizes[i / SEEDS_FOR_A_SIZE], i))
            return;
}

/* The answers are not known here, so only the end of each run counts. */
static void time_largest(Trying *trying) {
    static const Bias high = {AIM_HIGH, UINT64_MAX}, low = {AIM_LOW, UINT64_MAX},
                      any = {AIM_ANYWHERE, UINT64_MAX};
    const Bias kinds[][3] = {{high, high, low},  {any, high, low},  {low, high, low},
                             {high, high, high}, {any, high, high}, {high, low, high}};
    Tryout *result = trying->result;
    trying->trial.has_no_answer = true;
    for (size_t i = 0; i < COUNT_OF(kinds) && context_ok(trying->context); i++) {
        trying->oracle.halvings = result->timed < 2 ? -3 : 0;
        if (draw(trying, kinds[i][0], kinds[i][1], kinds[i][2], i) != ATTEMPT_DONE) continue;
        if (!grader_run(&trying->grader, &trying->trial, &trying->finding)) return;
        const Finished *run = &trying->finding.run;
        result->timed++;
        result->seconds = fmax(result->seconds, run->cpu_seconds);
        if (run->peak_bytes > result->peak_bytes) result->peak_bytes = run->peak_bytes;
        if (warn_of_end(trying, "a largest input")) return;
    }
    if (!result->timed)
        text_add(trying->context, &result->warning,
                 "it was not timed, since no large valid input could be made");
}

static bool build(Trying *trying, Order order, const Submission *submission, Program *folder) {
    Context *context = trying->context;
    const char *name = order.language == LANGUAGE_PYTHON ? "submission.py"
                       : order.class_method              ? "submission.cpp"
                                                         : "submission.c";
    Text path = {0};
    bool is_saved =
        program_from_command(folder, (const char *const[]){name, NULL}) &&
        program_save(folder, name, submission->source.at, submission->source.count, &path);
    Grading options = {.options = {.run_limit = 2 * JUDGE_SECONDS}};
    if (is_saved && !grader_open(&trying->grader, &trying->oracle, path.at, NULL, &options) &&
        (context->status == ZM_SYSTEM || context->status == ZM_INVALID)) {
        char cause[sizeof context->message];
        memcpy(cause, context->message, sizeof cause);
        if (context_recover(context))
            text_add(context, &trying->result->warning, "it could not be tried: %s", cause);
    }
    memory_free(context, path.at);
    return context_ok(context) && !trying->result->warning.count;
}

bool tryout_run(Context *context, const Rules *rules, Order order, const Submission *submission,
                Tryout *tryout) {
    Trying trying = {context, .result = tryout};
    Program folder = {.context = context};
    bool allows_unproved = context->allow_unproved;
    context->allow_unproved = false;
    if (oracle_start(&trying.oracle, context, rules) &&
        build(&trying, order, submission, &folder) &&
        (trying.biases =
             memory_new(context, layout_site_count(&trying.oracle.layout), sizeof(Bias)))) {
        context->activity = "trying the program";
        compare_small(&trying);
        if (!tryout->agreed && !tryout->warning.count && context_ok(context))
            compare_as_check_does(&trying);
        if (!tryout->warning.count) time_largest(&trying);
    }
    context->allow_unproved = allows_unproved;
    memory_free(context, trying.biases);
    finding_free(context, &trying.finding);
    trial_free(context, &trying.trial);
    grader_close(&trying.grader);
    program_free(&folder);
    oracle_stop(&trying.oracle);
    return context_ok(context);
}
