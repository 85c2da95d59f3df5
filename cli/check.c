#include <string.h>

#include "examining.h"

enum { LONG_INPUT = 400 }; /* bytes, past which the plain report may cut it short */

static int print_as_json(const zm_report *result) {
    json_t *object = json_pack("{sssIsb}", "verdict", verdict_name(result->verdict), "tests",
                               (json_int_t)result->tests, "limits_reached", result->limits_reached);
    bool has_failed = result->verdict != ZM_AGREES;
    const struct {
        const char *key, *text;
        size_t length;
        bool is_kept_when_empty;
    } fields[] = {{"input", result->input, strlen(result->input), has_failed},
                  {"expected", result->expected, strlen(result->expected), has_failed},
                  {"warnings", result->warnings, strlen(result->warnings), false},
                  {"got", result->got, result->got_length, has_failed},
                  {"cause", result->cause, strlen(result->cause), false},
                  {"explanation", result->explanation, strlen(result->explanation), false},
                  {"entry", result->entry, strlen(result->entry), false},
                  {"coverage", result->coverage, strlen(result->coverage), false}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (!fields[i].length && !fields[i].is_kept_when_empty) continue;
        if (json_object_set_new(object, fields[i].key,
                                json_text(fields[i].text, fields[i].length))) {
            json_decref(object);
            object = NULL;
        }
    }
    return print_json(object);
}

static void print_block(const char *heading, const char *text, size_t length) {
    printf("%s:%s\n", heading, length ? "" : " nothing");
    print_lines("    ", text, length);
}

static void print_failure(const zm_report *result) {
    static const char *const titles[] = {"", "Wrong answer", "Crash", "Time limit exceeded"};
    printf("%s on test %zu. %s:\n\n", titles[result->verdict], result->tests,
           result->fully_shrunk ? "The smallest failing input found"
                                : "Shrinking was cut short at this input");
    print_block("input", result->input, strlen(result->input));
    if (result->answer_unknown)
        puts("expected: not known, since the input is past the solver's reach");
    else
        print_block("expected", result->expected, strlen(result->expected));
    print_block("got", result->got, result->got_length);
    if (*result->entry) printf("from the method %s\n", result->entry);
    if (strlen(result->input) > LONG_INPUT) puts("\n--json gives the input in full.");
    if (*result->cause) {
        putchar('\n');
        print_lines("", result->cause, strlen(result->cause));
    }
    if (*result->explanation) {
        putchar('\n');
        print_block("why", result->explanation, strlen(result->explanation));
    }
}

static void print_as_text(const zm_report *result) {
    if (result->verdict != ZM_AGREES) {
        print_failure(result);
        return;
    }
    printf("The solution agrees on %zu test%s%s.\n", result->tests, result->tests == 1 ? "" : "s",
           result->limits_reached ? "" : ", but its answers were not compared at all the limits");
    if (*result->entry) printf("    method: %s\n", result->entry);
    print_lines("    ", result->coverage, strlen(result->coverage));
}

static int run_check(Call *call) {
    Examining examining;
    if (!read_check_options(call, &examining)) return EXIT_USAGE;
    int code = open_game(call);
    if (code != EXIT_ANSWERED) return code;
    if (call->program && call->operand_count)
        return usage_error(call, "give either SOLUTION or -- COMMAND, not both");
    if (call->program && !call->program_count) return usage_error(call, "no command follows --");
    const char *path = call->program ? NULL : take_operand(call, "SOLUTION");
    if ((!path && !call->program) || !no_more_operands(call)) return EXIT_USAGE;

    zm_report *result;
    code = report(call, zm_check_with(call->game, path, call->program, &examining.options,
                                      &examining.extras, &result));
    if (code != EXIT_ANSWERED) return code;
    if (result->unproved) notice_unproved();
    if (call->json)
        code = print_as_json(result);
    else
        print_as_text(result);
    if (!call->json && *result->warnings) {
        putchar('\n');
        print_block("warning", result->warnings, strlen(result->warnings));
    }
    if (code == EXIT_ANSWERED && result->verdict != ZM_AGREES) code = EXIT_WRONG;
    zm_report_free(result);
    return code;
}

static const Option options[] = {EXAMINING_OPTIONS, {0}};

const Command check_command = {
    .name = "check",
    .summary = "Find the smallest input on which a solution is wrong",
    .usage = "GAME (SOLUTION | -- COMMAND...)",
    .details =
        "SOLUTION is a file of C, C++, Python, Java, Rust, Go, JavaScript or TypeScript, or\n"
        "an executable. A LeetCode class or function works as pasted. Inputs come from the\n"
        "game's judge block: the tiniest, random ones, the limits, and then those that the\n"
        "solver finds extreme. A failing input gives exit code 1.\n"
        "\n"
        "The solution runs with your rights, not in a sandbox.",
    .example = "zermelo check king solution.cpp\n"
               "zermelo check king --tests 1000 -- java Main.java",
    .options = options,
    .has_json = true,
    .takes_program = true,
    .run = run_check,
};
