/* The page's requests, as JSON, to calls of the public header. web/page/protocol.ts has their
 * types. An integer of the game travels as text, since JavaScript's numbers have only 53 bits. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "zermelo.h"

typedef struct {
    const json_t *fields;
    zm_game *game;
    const char **words;
    size_t word_count;
    json_t *reply;
    FILE *output; /* for a result that is a file */
} Request;

typedef zm_status Handler(Request *request);

/* Reads the file `request`, and writes `reply` and `output`. Progress goes to standard output. */
void bridge_answer(void);

Handler answer_look, answer_solve;

/* "" if it is missing. */
const char *request_text(const Request *request, const char *key);
bool request_flag(const Request *request, const char *key);
size_t request_count(const Request *request, const char *key);

/* NULL sets nothing. */
void set_text(json_t *object, const char *key, const char *text);
void set_integer(json_t *object, const char *key, int64_t number);
void set_flag(json_t *object, const char *key, bool flag);
void set_texts(json_t *object, const char *key, const char *const *texts, size_t count);
