#include "support/variants.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

typedef struct {
    Variants *variants;
    char *at, *end;
} Writer;

Variants variants_new(uint64_t seed) {
    Variants variants = {.random = {seed}};
    for (int i = 0; i < 10; i++) variants.labels[i] = random_bits(&variants.random);
    return variants;
}

/* The `|` or `}` that ends the choice that starts here. */
static const char *end_of_choice(const char *at) {
    for (int depth = 0; depth || (*at != '|' && *at != '}'); at++) {
        assert_true(*at);
        depth += (*at == '{') - (*at == '}');
    }
    return at;
}

static void write_choice(Writer *writer, const char *at);

/* `at` follows the opening brace. Gives the closing one. */
static const char *write_group(Writer *writer, const char *at) {
    uint64_t draw = random_bits(&writer->variants->random), count = 1;
    if (*at == '?') {
        if (draw % 12 == 0) write_choice(writer, at + 1);
        return end_of_choice(at);
    }
    if (isdigit((unsigned char)at[0]) && at[1] == ':') {
        draw = writer->variants->labels[at[0] - '0'];
        at += 2;
    }
    const char *end = end_of_choice(at);
    for (; *end == '|'; end = end_of_choice(end + 1)) count++;
    for (draw %= count; draw; draw--) at = end_of_choice(at) + 1;
    write_choice(writer, at);
    return end;
}

static void write_choice(Writer *writer, const char *at) {
    for (; *at && *at != '|' && *at != '}'; at++) {
        assert_true(writer->at < writer->end);
        if (*at == '{')
            at = write_group(writer, at + 1);
        else
            *writer->at++ = *at;
    }
}

void variants_write(Variants *variants, const char *pattern, char *text, size_t capacity) {
    Writer writer = {variants, text, text + capacity - 1};
    write_choice(&writer, pattern);
    *writer.at = '\0';
}

char *list_word(const char *name, const int64_t *values, int64_t count) {
    char *word = malloc(strlen(name) + 22 * (size_t)count + 4), *at = word;
    assert_non_null(word);
    at += sprintf(at, "%s=[", name);
    for (int64_t i = 0; i < count; i++) at += sprintf(at, "%s%" PRId64, i ? "," : "", values[i]);
    sprintf(at, "]");
    return word;
}

char *variants_list(Variants *variants, const char *name, int64_t count) {
    int64_t narrow = INT32_MAX / (count + 1), wide = INT64_MAX / (count + 4);
    const int64_t ranges[][2] = {{1, 9},
                                 {0, 1},
                                 {1, 10000},
                                 {-9, 9},
                                 {-9, 2},
                                 {-1000, 1000},
                                 {narrow * 9 / 10, narrow * 12 / 10},
                                 {-2 * narrow, 2 * narrow},
                                 {-INT32_MAX, INT32_MAX},
                                 {1, 1000000000000000},
                                 {wide / 2, wide + wide / 2}};
    const int64_t *range =
        ranges[random_bits(&variants->random) % (sizeof ranges / sizeof *ranges)];
    int64_t *values = calloc((size_t)count + 1, sizeof *values);
    assert_non_null(values);
    for (int64_t i = 0; i < count; i++)
        values[i] = random_between(&variants->random, range[0], range[1]);
    char *word = list_word(name, values, count);
    free(values);
    return word;
}
