#include "examining.h"

enum { MOST_TESTS = 1000000, LINES_SHOWN = 40, COLUMNS_SHOWN = 400 };

bool read_check_options(const Call *call, Examining *examining) {
    zm_check_options *options = &examining->options;
    zm_check_extras *extras = &examining->extras;
    *extras = (zm_check_extras){sizeof *extras, option_text(call, "reference"), examining->inputs,
                                .validator = option_text(call, "validator")};
    for (size_t i = 0; i <= MOST_INPUT_PATHS; i++)
        examining->inputs[i] = option_nth(call, "input", i);
    if (examining->inputs[MOST_INPUT_PATHS]) {
        notice("--input can be given %d times; put more in a folder", MOST_INPUT_PATHS);
        return false;
    }
    int64_t tests = 0, seed = 1;
    *options = (zm_check_options){.ignore_case = option_text(call, "ignore-case") != NULL,
                                  .checker = option_text(call, "checker")};
    if (!option_integer(call, "tests", 1, MOST_TESTS, &tests) ||
        !option_integer(call, "seed", INT64_MIN, INT64_MAX, &seed) ||
        !option_seconds(call, "run-limit", &options->run_limit) ||
        !option_seconds(call, "for", &extras->seconds) ||
        !option_size(call, "run-memory", &extras->run_memory))
        return false;
    options->tests = (size_t)tests;
    options->seed = (uint64_t)seed;
    return true;
}

const char *verdict_name(zm_verdict verdict) {
    static const char *const names[] = {"agrees", "wrong-answer", "crash", "time-limit"};
    return names[verdict];
}

static void print_line(const char *indent, const char *line, size_t length) {
    if (length && line[length - 1] == '\r') length--;
    fputs(length ? indent : "", stdout);
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)line[i];
        if (i >= COLUMNS_SHOWN && (c & 0xC0) != 0x80) {
            printf("... (%zu more bytes)", length - i);
            break;
        }
        if ((c < ' ' && c != '\t') || c == 0x7F)
            printf("\\x%02X", c);
        else
            putchar(c);
    }
    putchar('\n');
}

void print_lines(const char *indent, const char *text, size_t length) {
    size_t lines = 0;
    for (size_t start = 0, end; start < length; start = end + 1) {
        for (end = start; end < length && text[end] != '\n';) end++;
        if (lines++ < LINES_SHOWN) print_line(indent, text + start, end - start);
    }
    if (lines > LINES_SHOWN) printf("%s... (%zu more lines)\n", indent, lines - LINES_SHOWN);
}
