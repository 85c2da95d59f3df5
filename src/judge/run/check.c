#include "judge/run/check.h"

#include <math.h>

#include "judge/run/climb.h"
#include "judge/run/explain.h"
#include "judge/run/own_inputs.h"
#include "judge/run/schedule.h"
#include "judge/run/shrink.h"

enum { USUAL_TESTS = 300, TESTS_OF_A_REFERENCE = 100 };

typedef struct {
    Grader grader, reference;
    Oracle *oracle;
    CheckResult *result;
    Finding latest;
    Coverage coverage;
    Transcript slowest; /* of the inputs with one case */
    double slowest_seconds, deadline;
    bool has_climbed;
} Checking;

void check_result_free(Context *context, CheckResult *result) {
    trial_free(context, &result->failing);
    finding_free(context, &result->finding);
    MEMORY_FREE(context, result->explanation.at, result->coverage.at, result->entry.at,
                result->warnings.at);
}

static bool has_failed(const Checking *checking) {
    return checking->result->finding.verdict != ZM_AGREES || !context_ok(checking->oracle->caller);
}

/* Keeps the finding if the solution fails. */
static Probe probe(void *user, const Trial *trial) {
    Checking *checking = user;
    if (!grader_run(&checking->grader, trial, &checking->latest) ||
        checking->latest.verdict == ZM_AGREES)
        return PROBE_PASSES;
    SWAP(checking->latest, checking->result->finding);
    return checking->result->finding.verdict == ZM_TIME_LIMIT ? PROBE_FAILS_SLOWLY : PROBE_FAILS;
}

static bool passes(Checking *checking, Trial *trial) {
    if (probe(checking, trial) == PROBE_PASSES) return true;
    checking->result->failing = *trial;
    *trial = (Trial){0};
    return false;
}

static double time_trial(void *user, Trial *trial) {
    Checking *checking = user;
    return passes(checking, trial) ? checking->latest.run.cpu_seconds : -1;
}

static void climb_once(Checking *checking) {
    checking->has_climbed = true;
    climb(checking->oracle, coverage_count(&checking->coverage), &checking->slowest,
          checking->slowest_seconds, time_trial, checking);
}

static bool test_trial(void *user, Trial *trial, Stage stage) {
    Checking *checking = user;
    if (!passes(checking, trial)) return false;
    double seconds = checking->latest.run.cpu_seconds;
    if (seconds > checking->slowest_seconds &&
        trial_has_one_case(&checking->oracle->layout, trial) &&
        transcript_copy(checking->oracle->caller, &trial->sample.transcript, &checking->slowest))
        checking->slowest_seconds = seconds;
    /* Once it nears the limit, the remaining tests would take longer than this does. */
    if (!checking->has_climbed &&
        checking->slowest_seconds > checking->grader.grading.options.run_limit / 4) {
        climb_once(checking);
        if (has_failed(checking)) return false;
    }
    grader_sanitize(&checking->grader, trial, stage >= STAGE_LIMITS, &checking->result->warnings);
    return context_clock() < checking->deadline;
}

static void search(Checking *checking, size_t tests) {
    Oracle *oracle = checking->oracle;
    const Grading *grading = &checking->grader.grading;
    Coverage *coverage = &checking->coverage;
    double until = context_clock() + grading->extras.seconds;
    if (grading->extras.inputs)
        own_inputs_visit(oracle, grading->extras.inputs, coverage, test_trial, checking);
    for (uint64_t round = 0;
         !has_failed(checking) && (!round || (context_clock() < until && !coverage->is_exhaustive));
         round++) {
        uint64_t seed = round ? seed_for(grading->options.seed, round) : grading->options.seed;
        size_t before = coverage_count(coverage);
        checking->deadline = round ? until : INFINITY;
        schedule_run(oracle, seed, tests, SEEK_FAILURES, coverage, test_trial, checking);
        if (!has_failed(checking) && checking->slowest.records.count && !coverage->is_exhaustive &&
            tests >= USUAL_TESTS / 3)
            climb_once(checking);
        if (coverage_count(coverage) == before) break;
    }
}

static void shrink_and_explain(Checking *checking) {
    Oracle *oracle = checking->oracle;
    Context *context = oracle->caller;
    CheckResult *result = checking->result;
    Trial *failing = &result->failing;
    context->activity = "shrinking the failing input";
    context->fraction = -1;
    failing->has_no_answer |= result->finding.verdict == ZM_TIME_LIMIT;
    if (failing->sample.choices.count)
        shrink(oracle, failing, probe, checking, &result->is_fully_shrunk);
    if (failing->has_no_answer && context_ok(context))
        failing->has_no_answer =
            oracle_answer(oracle, &failing->sample, &failing->expected) != ATTEMPT_DONE;
    if (failing->has_no_answer) failing->expected.count = 0;
    if (!failing->has_no_answer && context_ok(context))
        explain_answer(oracle, &failing->sample, result->finding.difference, &result->explanation);
    if (!result->warnings.count && context_ok(context))
        grader_sanitize_now(&checking->grader, failing, &result->warnings);
    /* The verdict stands, though no time is left to make the input smaller. */
    context_grant_overtime(context);
}

/* ---- A reference solution ---- */

static bool test_reference(void *user, Trial *trial, Stage stage) {
    (void)stage;
    Checking *checking = user;
    return grader_run(&checking->reference, trial, &checking->latest) &&
           (checking->latest.verdict == ZM_AGREES ||
            context_fail(checking->oracle->caller, ZM_INVALID,
                         "the reference %s fails too, so `check` it first. The input was:\n%.300s",
                         checking->grader.grading.extras.reference,
                         text_string(&trial->sample.text)));
}

static bool ask_reference(void *user, const Sample *sample, Text *answer) {
    Checking *checking = user;
    Finding finding = {0};
    bool is_answered =
        grader_run(&checking->reference, &(Trial){*sample, .has_no_answer = true}, &finding) &&
        finding.verdict == ZM_AGREES;
    answer->count = 0;
    if (is_answered) SWAP(*answer, finding.run.output);
    checking->coverage.by_reference += is_answered;
    finding_free(checking->oracle->caller, &finding);
    return is_answered;
}

/* It has an oracle of its own for this, so that the solution still meets the same inputs. */
static bool trust_reference(Checking *checking) {
    Oracle *oracle = checking->oracle, own;
    Context *context = oracle->caller;
    Grading grading = checking->grader.grading;
    Coverage coverage = {.context = context};
    grading.options.run_limit *= 10;
    grading.extras.run_memory = 0;
    grading.sanitizes = false;
    context->activity = "testing the reference";
    if (oracle_start(&own, context, oracle->rules) &&
        coverage_open(&coverage, context, &own.layout) &&
        grader_open(&checking->reference, oracle, grading.extras.reference, NULL, &grading))
        schedule_run(&own, grading.options.seed, TESTS_OF_A_REFERENCE, DRAW_ONLY, &coverage,
                     test_reference, checking);
    coverage_free(&coverage);
    oracle_stop(&own);
    oracle->reference = ask_reference;
    oracle->reference_user = checking;
    return context_ok(context);
}

static void test_solution(Checking *checking) {
    Oracle *oracle = checking->oracle;
    Context *context = oracle->caller;
    CheckResult *result = checking->result;
    const Grader *grader = &checking->grader;
    size_t tests = grader->grading.options.tests  ? grader->grading.options.tests
                   : grader->solution.usual_tests ? grader->solution.usual_tests
                                                  : USUAL_TESTS;
    if (!coverage_open(&checking->coverage, context, &oracle->layout) ||
        (grader->grading.extras.reference && !trust_reference(checking)))
        return;
    context->activity = "testing the solution";
    search(checking, tests);
    if (context_ok(context)) coverage_write(&checking->coverage, &result->coverage);
    result->tests = coverage_count(&checking->coverage);
    result->has_reached_limits = coverage_has_limits(&checking->coverage);
    if (context_ok(context) && result->finding.verdict != ZM_AGREES) shrink_and_explain(checking);
}

bool check_solution(Context *context, const Rules *rules, const char *path,
                    const char *const *command, const Grading *grading, CheckResult *result) {
    Oracle oracle;
    Checking checking = {
        .oracle = &oracle, .result = result, .coverage.context = context, .deadline = INFINITY};
    if (oracle_start(&oracle, context, rules) &&
        grader_open(&checking.grader, &oracle, path, command, grading))
        test_solution(&checking);
    const char *method = checking.grader.solution.method;
    if (method) text_add(context, &result->entry, "%s", method);
    result->is_unproved = oracle.is_unproved;
    grader_close(&checking.grader);
    grader_close(&checking.reference);
    coverage_free(&checking.coverage);
    transcript_free(context, &checking.slowest);
    finding_free(context, &checking.latest);
    oracle_stop(&oracle);
    return context_ok(context);
}
