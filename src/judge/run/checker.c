#include "judge/run/checker.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/file.h"

enum { CHECKER_SECONDS = 60, CHECKER_OUTPUT = 16 << 20 };
enum { TESTLIB_FAILS = 3, TESTLIB_POINTS = 7, KATTIS_ACCEPTS = 42, KATTIS_REJECTS = 43 };
enum { INPUT, OUTPUT, ANSWER, FEEDBACK, PATH_COUNT };

/* Leaves what the checker has said in `run->errors`. */
static bool run_checker(Grader *grader, const Trial *trial, const Text *output, Finished *run) {
    Context *context = grader->oracle->caller;
    static const char *const names[] = {"input.txt", "output.txt", "answer.txt",
                                        "judgemessage.txt"};
    const Text *contents[] = {&trial->sample.text, output, &trial->expected, &(Text){0}};
    Text paths[PATH_COUNT] = {0}, folder = {0};
    for (size_t i = 0; i < PATH_COUNT && context_ok(context); i++)
        program_save(&grader->checker, names[i], text_string(contents[i]), contents[i]->count,
                     &paths[i]);
    text_add(context, &folder, "%s/", grader->checker.folder);
    bool is_kattis = grader->grading.extras.validator;
    const char *words[] = {paths[INPUT].at, paths[is_kattis ? ANSWER : OUTPUT].at,
                           is_kattis ? folder.at : paths[ANSWER].at, NULL};
    if (context_ok(context) &&
        program_run(&grader->checker,
                    (Launch){words, is_kattis ? paths[OUTPUT].at : "/dev/null", CHECKER_SECONDS,
                             .output_limit = CHECKER_OUTPUT},
                    run)) {
        if (is_kattis) file_read(context, paths[FEEDBACK].at, CHECKER_OUTPUT, &run->errors);
        if (!run->errors.count) SWAP(run->errors, run->output);
    }
    for (size_t i = 0; i < PATH_COUNT; i++) memory_free(context, paths[i].at);
    memory_free(context, folder.at);
    return context_ok(context);
}

static double points_in(const Finished *run) {
    const char *said = text_string(&run->errors);
    return strtod(said + strcspn(said, "-0123456789"), NULL);
}

/* An output is right if it scores no less than the answer does. */
static bool earns_all_points(Grader *grader, const Trial *trial, const Finished *run) {
    Finished best = {0};
    bool earns = run_checker(grader, trial, &trial->expected, &best) &&
                 best.code == TESTLIB_POINTS && points_in(run) >= points_in(&best);
    finished_free(grader->oracle->caller, &best);
    return earns;
}

bool checker_accepts(Grader *grader, const Trial *trial, Finding *finding) {
    Context *context = grader->oracle->caller;
    const char *validator = grader->grading.extras.validator;
    Finished run = {0};
    finding->cause.count = 0;
    bool has_ended =
        run_checker(grader, trial, &finding->run.output, &run) && run.end == PROCESS_EXITED;
    bool speaks_kattis = run.code == KATTIS_ACCEPTS || run.code == KATTIS_REJECTS;
    bool accepts =
        has_ended && (validator                    ? run.code == KATTIS_ACCEPTS
                      : run.code == TESTLIB_POINTS ? earns_all_points(grader, trial, &run)
                                                   : run.code == 0);
    if (!accepts && context_ok(context)) {
        text_add(context, &finding->cause, "The checker ");
        finished_write(context, &run, &finding->cause);
        text_add(context, &finding->cause, ".\n");
        finding_quote(context, "It said:", &run.errors, &finding->cause);
        if (!has_ended || speaks_kattis != (validator != NULL) || run.code == TESTLIB_FAILS)
            context_fail(context, ZM_INVALID, "%s gave no verdict. %.*s%s",
                         validator ? validator : grader->grading.options.checker,
                         (int)finding->cause.count - 1, text_string(&finding->cause),
                         has_ended && speaks_kattis
                             ? "\nGive a Kattis output validator with --validator."
                             : "");
    }
    finished_free(context, &run);
    return accepts;
}
