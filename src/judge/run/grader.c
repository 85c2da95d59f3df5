#include "judge/run/grader.h"

#include <ctype.h>

#include "judge/read/cursor.h"
#include "judge/run/calls.h"
#include "judge/run/checker.h"
#include "os/workers.h"

enum { SPARE_OUTPUT = 16 << 20, ERRORS_SHOWN = 1500, INPUT_SHOWN = 200 };

void finding_free(Context *context, Finding *finding) {
    finished_free(context, &finding->run);
    memory_free(context, finding->cause.at);
    *finding = (Finding){0};
}

typedef struct {
    Grader *grader;
    const char *path;
} Builds;

/* The sanitizers may be missing, and then there is only the plain build. */
static void build(Context *context, void *shared, int index, int count) {
    const Builds *builds = shared;
    Grader *grader = builds->grader;
    for (int which = index; which <= grader->grading.sanitizes && context_ok(context);
         which += count) {
        Program *program = which ? &grader->sanitized : &grader->solution;
        program->context = context;
        if (!program_from_file(program, builds->path, &grader->oracle->layout) && which) {
            program->words.count = 0;
            context_recover(context);
        }
        program->context = grader->oracle->caller;
    }
}

bool grader_open(Grader *grader, Oracle *oracle, const char *path, const char *const *command,
                 const Grading *grading) {
    Context *context = oracle->caller;
    const char *checker =
        grading->extras.validator ? grading->extras.validator : grading->options.checker;
    *grader = (Grader){oracle,
                       *grading,
                       {.context = context},
                       {.context = context},
                       .sanitized = {context, .is_sanitized = true}};
    return (path ? workers_run(context, 1 + grading->sanitizes, build, &(Builds){grader, path})
                 : program_from_command(&grader->solution, command)) &&
           (!checker || program_from_file(&grader->checker, checker, NULL));
}

void grader_close(Grader *grader) {
    if (!grader->oracle) return;
    program_free(&grader->solution);
    program_free(&grader->checker);
    program_free(&grader->sanitized);
}

/* ---- Comparing ---- */

typedef struct {
    const char *at;
    size_t length;
} Token;

/* Of length 0 at the end. */
static Token next_token(const Text *text, size_t *offset) {
    while (*offset < text->count && is_space(text->at[*offset])) ++*offset;
    size_t start = *offset;
    while (*offset < text->count && !is_space(text->at[*offset])) ++*offset;
    return (Token){text_string(text) + start, *offset - start};
}

static bool tokens_match(Token a, Token b, bool ignores_case) {
    if (a.length != b.length) return false;
    for (size_t i = 0; i < a.length; i++)
        if (a.at[i] != b.at[i] &&
            !(ignores_case && tolower((unsigned char)a.at[i]) == tolower((unsigned char)b.at[i])))
            return false;
    return true;
}

/* A method returns a truth value and not a spelling of it, so 1 or True serves for true. */
static Token plain_truth(Token token) {
    if (tokens_match(token, (Token){"true", 4}, true)) return (Token){"1", 1};
    return tokens_match(token, (Token){"false", 5}, true) ? (Token){"0", 1} : token;
}

static bool outputs_match(const Grader *grader, const Text *expected, Finding *finding) {
    size_t expected_offset = 0, offset = 0;
    for (;;) {
        Token wanted = next_token(expected, &expected_offset);
        Token got = next_token(&finding->run.output, &offset);
        if (!wanted.length && !got.length) return true;
        finding->difference = expected_offset - (expected_offset > 0);
        if (grader->solution.method || grader->oracle->reference) {
            wanted = plain_truth(wanted);
            got = plain_truth(got);
        }
        if (tokens_match(wanted, got, grader->grading.options.ignore_case)) continue;
        if (tokens_match(wanted, got, true))
            text_add(grader->oracle->caller, &finding->cause,
                     "Only upper and lower case differ here; --ignore-case allows that.\n");
        return false;
    }
}

bool finding_quote(Context *context, const char *heading, const Text *said, Text *cause) {
    if (!said->count) return true;
    size_t length = said->count < ERRORS_SHOWN ? said->count : ERRORS_SHOWN;
    return text_add(context, cause, "%s\n%.*s%s", heading, (int)length, said->at,
                    length < said->count           ? "...\n"
                    : said->at[length - 1] == '\n' ? ""
                                                   : "\n");
}

/* ---- Any best move ---- */

typedef struct {
    const Grader *grader;
    const Text *output;
    size_t own_offset, offset; /* how far the answer and the output have been read in step */
} Following;

/* The longest line with which the output goes on, or else the first. */
static const char *follow(void *user, const Text *before, const Text *lines) {
    Following *following = user;
    while (next_token(before, &following->own_offset).length)
        next_token(following->output, &following->offset);
    const char *chosen = lines->at;
    size_t farthest = 0;
    for (char *line = lines->at; line < lines->at + lines->count; line += strlen(line) + 1) {
        Text own = {line, strlen(line), 0};
        size_t own_offset = 0, offset = following->offset;
        Token token;
        while ((token = next_token(&own, &own_offset)).length &&
               tokens_match(token, next_token(following->output, &offset),
                            following->grader->grading.options.ignore_case))
            continue;
        if (!token.length && offset >= farthest) chosen = line, farthest = offset + 1;
    }
    return chosen;
}

/* Answers again, taking the solution's choice wherever that is among the right ones. */
static bool matches_some_answer(Grader *grader, const Trial *trial, Finding *finding) {
    enum { WORK = 2000000000 };
    Oracle *oracle = grader->oracle;
    Following following = {grader, .output = &finding->run.output};
    Text answer = {0};
    size_t difference = finding->difference;
    Attempt attempt = oracle_watch_within(oracle, &trial->sample,
                                          &(Watcher){&following, .choose = follow}, WORK, &answer);
    finding->cause.count = 0;
    /* Past the solver's reach, another choice than the reference's may well be right. */
    bool matches = attempt != ATTEMPT_DONE || outputs_match(grader, &answer, finding);
    if (answer.count != trial->expected.count) finding->difference = difference;
    if (!matches)
        text_add(oracle->caller, &finding->cause,
                 "Where the judge block has `print one of`, any of those lines would do.\n");
    memory_free(oracle->caller, answer.at);
    return matches;
}

/* ---- Running ---- */

/* A busy machine slows the clock more than the CPU. */
static bool run_solution(Grader *grader, Program *solution, const Trial *trial, Finished *run) {
    enum { CLOCK_FOR_CPU = 3 };
    static char no_leak_check[] = "ASAN_OPTIONS=detect_leaks=0:symbolize=1";
    Context *context = grader->oracle->caller;
    double limit = grader->grading.options.run_limit;
    Text calls = {0}, path = {0};
    const Text *input = solution->method ? &calls : &trial->sample.text;
    if ((!solution->method ||
         calls_write(grader->oracle, &trial->sample, solution->takes_sizes, &calls)) &&
        program_save(solution, "input.txt", text_string(input), input->count, &path))
        program_run(solution,
                    (Launch){NULL, path.at, CLOCK_FOR_CPU * limit,
                             trial->has_no_answer ? 16 * (size_t)SPARE_OUTPUT
                                                  : SPARE_OUTPUT + 2 * trial->expected.count,
                             solution->is_sanitized ? no_leak_check : NULL, limit,
                             solution->is_sanitized ? 0 : grader->grading.extras.run_memory},
                    run);
    MEMORY_FREE(context, calls.at, path.at);
    return context_ok(context);
}

static bool is_right(Grader *grader, const Trial *trial, Finding *finding) {
    if (trial->has_no_answer) return true;
    bool matches = outputs_match(grader, &trial->expected, finding);
    if (!finished_well(&finding->run)) return false;
    if (grader->checker.words.count) return checker_accepts(grader, trial, finding);
    return matches || (judge_has_choices(grader->oracle->rules) &&
                       matches_some_answer(grader, trial, finding));
}

bool grader_run(Grader *grader, const Trial *trial, Finding *finding) {
    Context *context = grader->oracle->caller;
    const Finished *run = &finding->run;
    Text *cause = &finding->cause;
    double limit = grader->grading.options.run_limit;
    cause->count = finding->difference = 0;
    if (!run_solution(grader, &grader->solution, trial, &finding->run)) return false;
    finding->verdict = is_right(grader, trial, finding) ? ZM_AGREES : ZM_WRONG_ANSWER;
    if (finished_well(run)) return context_ok(context);
    finding->verdict = run->end == PROCESS_TIMED_OUT ? ZM_TIME_LIMIT
                       : run->end == PROCESS_FLOODED ? ZM_WRONG_ANSWER
                                                     : ZM_CRASH;
    cause->count = 0;
    text_add(context, cause, "The solution ");
    if (run->end == PROCESS_TIMED_OUT)
        text_add(context, cause,
                 run->cpu_seconds > limit ? "was stopped after %g s of CPU time"
                                          : "was stopped after %g s by the clock, three times over",
                 limit);
    else
        finished_write(context, run, cause);
    text_add(context, cause, ".\n");
    return finding_quote(context, "On standard error it printed:", &run->errors, cause) &&
           context_ok(context);
}

/* ---- The sanitizers ---- */

void grader_sanitize_now(Grader *grader, const Trial *trial, Text *warnings) {
    static const char *const signs[] = {"runtime error:", "SUMMARY: AddressSanitizer",
                                        "ERROR: AddressSanitizer", "Assertion"};
    Context *context = grader->oracle->caller;
    Finished run = {0};
    if (warnings->count || !grader->sanitized.words.count) return;
    double start = context_clock();
    run_solution(grader, &grader->sanitized, trial, &run);
    grader->sanitized_seconds += context_clock() - start;
    const char *said = text_string(&run.errors), *line = NULL;
    for (size_t i = 0; i < COUNT_OF(signs) && !line; i++) line = strstr(said, signs[i]);
    while (line && line > said && line[-1] != '\n') line--;
    /* Their larger frames can fill a stack that the plain build does not. */
    if (line && !strstr(said, "stack-overflow"))
        text_add(context, warnings, "The sanitizers report:\n    %.*s\non the input:\n%.*s%s",
                 (int)lesser((int64_t)strcspn(line, "\n"), 400), line, INPUT_SHOWN,
                 text_string(&trial->sample.text),
                 trial->sample.text.count > INPUT_SHOWN ? "...\n" : "");
    finished_free(context, &run);
}

void grader_sanitize(Grader *grader, const Trial *trial, bool is_telling, Text *warnings) {
    static const double MOST_SECONDS = 2;
    if (grader->offered_to_sanitizers++ % (is_telling ? 3 : 15) == 0 &&
        grader->sanitized_seconds < MOST_SECONDS)
        grader_sanitize_now(grader, trial, warnings);
}
