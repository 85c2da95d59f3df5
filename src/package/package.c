#include "package/package.h"

#include <ctype.h>

#include "emit/tryout.h"
#include "judge/run/check.h"
#include "judge/run/test_data.h"
#include "os/file.h"

enum { SAMPLES = 2, LONGEST_SAMPLE = 300, SOURCE_LIMIT = 16 << 20, LONGEST_NAME = 60 };

typedef struct {
    Context *context;
    const Rules *rules;
    const Grading *grading;
    Package *package;
    TestData data;
    Text *table; /* for each test, its row */
} Packing;

void package_free(Context *context, Package *package) {
    for (size_t i = 0; i < package->files.count; i++)
        MEMORY_FREE(context, package->files.at[i].path.at, package->files.at[i].bytes.at);
    MEMORY_FREE(context, package->files.at, package->report.at);
}

/* Takes the bytes over. */
PRINTF_LIKE(3) static void add_file(Packing *packing, Text *bytes, const char *format, ...) {
    char path[256];
    FORMAT_INTO(path, sizeof path, format);
    PackageFile file = {.bytes = *bytes};
    *bytes = (Text){0};
    if (!text_add(packing->context, &file.path, "%s", path) ||
        !VECTOR_PUSH(packing->context, packing->package->files, file))
        MEMORY_FREE(packing->context, file.path.at, file.bytes.at);
}

static Text *copy_of(Packing *packing, const Text *text, Text *copy) {
    text_add_bytes(packing->context, copy, text_string(text), text->count);
    return copy;
}

/* ---- Tests ---- */

/* An input that defeats the solution joins the tests. */
static void add_defeat(Packing *packing, const char *solution) {
    Context *context = packing->context;
    CheckResult result = {0};
    bool is_new =
        check_solution(context, packing->rules, solution, NULL, packing->grading, &result) &&
        result.finding.verdict != ZM_AGREES && !result.failing.has_no_answer;
    for (size_t i = 0; is_new && i < packing->data.cases.count; i++)
        is_new = strcmp(text_string(&packing->data.cases.at[i].input),
                        text_string(&result.failing.sample.text)) != 0;
    TestCase test = {result.failing.sample.text, result.failing.expected, .stage = STAGE_SOUGHT};
    if (is_new && VECTOR_PUSH(context, packing->data.cases, test))
        result.failing.sample.text = result.failing.expected = (Text){0};
    if (result.failing.has_no_answer)
        text_add(context, &packing->package->report,
                 "%s fails on an input past the solver's reach; with a reference solution that "
                 "would be a test\n",
                 solution);
    packing->package->is_unproved |= result.is_unproved;
    check_result_free(context, &result);
}

static void add_tests(Packing *packing) {
    static const char *const kinds[STAGE_COUNT] = {"small", "random", "limit", "defeat"};
    const TestCase *tests = packing->data.cases.at, *sample = NULL;
    size_t count = packing->package->test_count = packing->data.cases.count, samples = 0;
    int width = count < 100 ? 2 : 5;
    for (size_t i = 0; i < count && context_ok(packing->context); i++) {
        const TestCase *test = &tests[i];
        const Text *texts[] = {&test->input, &test->answer};
        bool is_sample =
            samples < SAMPLES && (!i || (test->input.count + test->answer.count <= LONGEST_SAMPLE &&
                                         test->answer_number != sample->answer_number));
        if (is_sample) sample = test, samples++;
        text_add(packing->context, &packing->table[i], "| %s/%0*zu-%s |",
                 is_sample ? "sample" : "secret", width, i + 1, kinds[test->stage]);
        for (int k = 0; k < 2; k++) {
            Text copy = {0};
            add_file(packing, copy_of(packing, texts[k], &copy), "data/%s/%0*zu-%s.%s",
                     is_sample ? "sample" : "secret", width, i + 1, kinds[test->stage],
                     k ? "ans" : "in");
            add_file(packing, copy_of(packing, texts[k], &copy), "polygon/tests/%0*zu%s", width,
                     i + 1, k ? ".a" : "");
        }
    }
}

/* ---- Solutions ---- */

/* The format allows few characters in a name. */
static void name_solution(const char *path, size_t number, char *name) {
    const char *base = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    if (strlen(base) > LONGEST_NAME) base += strlen(base) - LONGEST_NAME;
    snprintf(name, 2 * LONGEST_NAME, "%zu-%s", number, base);
    for (; *name; name++)
        *name = isalnum((unsigned char)*name) || strchr(".-", *name) ? *name : '_';
}

/* The format sorts a solution by its worst verdict. A pasted class is no submission there. */
static void add_solution(Packing *packing, const char *path, size_t number, Text *heading) {
    static const char *const folders[] = {"accepted", "wrong_answer", "run_time_error",
                                          "time_limit_exceeded"};
    static const char *const marks[] = {"", "wrong", "crash", "slow"};
    Context *context = packing->context;
    Oracle oracle;
    Grader grader = {0};
    Finding finding = {0};
    Grading grading = *packing->grading;
    zm_verdict worst = ZM_AGREES;
    size_t defeats = 0;
    grading.sanitizes = false;
    bool is_built = oracle_start(&oracle, context, packing->rules) &&
                    grader_open(&grader, &oracle, path, NULL, &grading);
    for (size_t i = 0; is_built && i < packing->data.cases.count; i++) {
        const TestCase *test = &packing->data.cases.at[i];
        if (!grader_run(&grader, &(Trial){.sample.text = test->input, .expected = test->answer},
                        &finding))
            break;
        text_add(context, &packing->table[i], " %s |", marks[finding.verdict]);
        defeats += finding.verdict != ZM_AGREES;
        if (worst != ZM_CRASH && (finding.verdict == ZM_CRASH || finding.verdict > worst))
            worst = finding.verdict;
    }
    char name[2 * LONGEST_NAME];
    Text source = {0};
    name_solution(path, number, name);
    text_add(context, heading, " %s |", name);
    text_add(context, &packing->package->report, "%s: %s, defeated by %zu test%s%s\n", path,
             folders[worst], defeats, defeats == 1 ? "" : "s",
             grader.solution.method ? "; as a class, it is not among the submissions" : "");
    /* A folder of its own lets a Java file keep its name. */
    if (context_ok(context) && !grader.solution.method &&
        file_read(context, path, SOURCE_LIMIT, &source))
        add_file(packing, &source,
                 strstr(name, ".java") ? "submissions/%s/%zu/%s" : "submissions/%s/%zu-%s",
                 folders[worst], number, strchr(name, '-') + 1);
    memory_free(context, source.at);
    finding_free(context, &finding);
    grader_close(&grader);
    oracle_stop(&oracle);
}

static void add_table(Packing *packing, const char *const *solutions) {
    Context *context = packing->context;
    Text text = {0};
    size_t count = 0;
    text_add(context, &text, "# Which test defeats which solution\n\n| Test |");
    for (; solutions[count] && context_ok(context); count++)
        add_solution(packing, solutions[count], count + 1, &text);
    text_add(context, &text, "\n|---|");
    while (count--) text_add(context, &text, "---|");
    for (size_t i = 0; i < packing->data.cases.count; i++)
        text_add(context, &text, "\n%s", text_string(&packing->table[i]));
    text_add(context, &text, "\n");
    add_file(packing, &text, "defeats.md");
}

/* ---- Programs ---- */

static void add_program(Packing *packing, Order order, const char *path) {
    Context *context = packing->context;
    Submission made = {0};
    Tryout tryout = {0};
    order.ignores_case = packing->grading->options.ignore_case;
    if (context_ok(context) && submission_write(context, packing->rules, order, &made) &&
        order.purpose == TO_ANSWER && tryout_run(context, packing->rules, order, &made, &tryout) &&
        tryout.warning.count)
        text_add(context, &packing->package->report, "%s: %s\n", path, tryout.warning.at);
    packing->package->is_unproved |= made.is_unproved;
    add_file(packing, &made.source, "%s", path);
    memory_free(context, tryout.warning.at);
}

static void add_programs(Packing *packing) {
    add_program(packing, (Order){.language = LANGUAGE_C}, "submissions/accepted/zermelo.c");
    for (int is_for_kattis = 1; is_for_kattis >= 0; is_for_kattis--) {
        add_program(
            packing,
            (Order){LANGUAGE_PYTHON, .purpose = TO_VALIDATE, .is_for_kattis = is_for_kattis},
            is_for_kattis ? "input_validators/validator.py" : "polygon/validator.py");
        if (judge_has_choices(packing->rules))
            add_program(packing,
                        (Order){LANGUAGE_C, .purpose = TO_CHECK, .is_for_kattis = is_for_kattis},
                        is_for_kattis ? "output_validators/checker.cpp" : "polygon/check.cpp");
    }
}

bool package_make(Context *context, const Rules *rules, size_t test_count,
                  const char *const *solutions, const Grading *grading, Package *package) {
    Packing packing = {context, rules, grading, .package = package};
    Text text = {0};
    if (judge_require_block(context, rules)) add_programs(&packing);
    if (context_ok(context))
        test_data_make(context, rules, test_count, grading->options.seed, &packing.data);
    text_add(context, &package->report, "%s", text_string(&packing.data.skipped));
    package->is_unproved |= packing.data.is_unproved;
    for (size_t i = 0; solutions[i] && context_ok(context); i++) add_defeat(&packing, solutions[i]);
    if (context_ok(context) &&
        (packing.table = memory_new(context, packing.data.cases.count + 1, sizeof(Text)))) {
        add_tests(&packing);
        add_table(&packing, solutions);
        add_problem_yaml(context, rules, grading, &text);
        add_file(&packing, &text, "problem.yaml");
        add_statement(context, rules, &text);
        add_file(&packing, &text, "problem_statement/problem.en.tex");
        for (size_t i = 0; i < packing.data.cases.count; i++)
            memory_free(context, packing.table[i].at);
    }
    memory_free(context, packing.table);
    test_data_free(context, &packing.data);
    return context_ok(context);
}
