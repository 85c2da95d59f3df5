#include "bridge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The game is kept while its rules stay, so that later requests find its tables. */
static zm_context *context;
static zm_game *game;
static json_t *opened;

const char *request_text(const Request *request, const char *key) {
    const char *text = json_string_value(json_object_get(request->fields, key));
    return text ? text : "";
}

static size_t request_length(const Request *request, const char *key) {
    return json_string_length(json_object_get(request->fields, key));
}

bool request_flag(const Request *request, const char *key) {
    return json_is_true(json_object_get(request->fields, key));
}

size_t request_count(const Request *request, const char *key) {
    return (size_t)json_integer_value(json_object_get(request->fields, key));
}

void set_text(json_t *object, const char *key, const char *text) {
    if (text) json_object_set_new(object, key, json_string(text));
}

void set_integer(json_t *object, const char *key, int64_t number) {
    json_object_set_new(object, key, json_sprintf("%" PRId64, number));
}

void set_flag(json_t *object, const char *key, bool flag) {
    json_object_set_new(object, key, json_boolean(flag));
}

void set_texts(json_t *object, const char *key, const char *const *texts, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(array, json_string(texts[i]));
    json_object_set_new(object, key, array);
}

static bool write_file(void *file, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, file) == length;
}

static bool print_progress(void *user, const char *activity, double fraction) {
    (void)user;
    return printf("%.3f %s\n", fraction, activity) > 0;
}

static zm_status answer_games(Request *request) {
    json_t *games = json_array();
    zm_status status = ZM_OK;
    zm_set_misere(context, false);
    for (size_t i = 0; status == ZM_OK && zm_bundled_name(i); i++) {
        const char *name = zm_bundled_name(i), *rules = zm_bundled_rules(i);
        zm_game *bundled = NULL;
        status = zm_game_parse(context, name, rules, strlen(rules), &bundled);
        if (bundled)
            json_array_append_new(games, json_pack("{ssssss}", "name", name, "title",
                                                   zm_game_title(bundled), "rules", rules));
        zm_game_free(bundled);
    }
    json_object_set_new(request->reply, "games", games);
    return status;
}

static zm_status answer_describe(Request *request) {
    json_t *variables = json_array();
    const char *name;
    unsigned flags;
    for (size_t i = 0; (name = zm_game_variable(request->game, i, &flags)); i++)
        json_array_append_new(variables,
                              json_pack("{sssbsbsbsb}", "name", name, "isParam",
                                        flags & ZM_IS_PARAM, "isList", flags & ZM_IS_LIST, "isText",
                                        flags & ZM_IS_TEXT, "hasDefault", flags & ZM_HAS_DEFAULT));
    json_object_set_new(request->reply, "variables", variables);
    set_text(request->reply, "title", zm_game_title(request->game));
    set_flag(request->reply, "isScoring", zm_game_is_scoring(request->game));
    return ZM_OK;
}

static zm_status answer_table(Request *request) {
    bool is_unproved = false;
    zm_status status = zm_table_stream(request->game, request->words, request->word_count,
                                       (zm_value)request_count(request, "value"),
                                       (zm_format)request_count(request, "format"), NULL,
                                       write_file, request->output, &is_unproved);
    set_flag(request->reply, "isUnproved", is_unproved);
    return status;
}

/* The axes, and the CSV unless the cells are too many. */
static zm_status answer_map(Request *request) {
    zm_table *table = NULL;
    zm_status status = zm_table_fill(request->game, request->words, request->word_count,
                                     (zm_value)request_count(request, "value"), false, &table);
    if (status != ZM_OK) return status;
    json_t *axes = json_array();
    for (const zm_axis *axis = table->axes; axis < table->axes + table->axis_count; axis++)
        json_array_append_new(axes, json_pack("{sssosI}", "name", axis->name, "low",
                                              json_sprintf("%" PRId64, axis->low), "count",
                                              (json_int_t)axis->high - axis->low + 1));
    json_object_set_new(request->reply, "axes", axes);
    set_flag(request->reply, "isUnproved", table->unproved);
    if (table->cell_count <= request_count(request, "mostCells"))
        status = zm_table_write(request->game, table, ZM_CSV, NULL, write_file, request->output);
    zm_table_free(table);
    return status;
}

static void set_proof(json_t *reply, const zm_proof *proof, zm_value value) {
    static const char *const standings[] = {"undecided", "checked", "proved", "refuted"};
    json_t *box = json_array();
    for (const zm_axis *axis = proof->variables;
         axis && axis < proof->variables + proof->variable_count; axis++)
        json_array_append_new(
            box, json_sprintf("%s=%" PRId64 "..%" PRId64, axis->name, axis->low, axis->high));
    json_object_set_new(reply, "box", box);
    set_text(reply, "standing", standings[proof->standing]);
    set_text(reply, "formula", proof->formula);
    set_text(reply, "draws", proof->draws);
    set_text(reply, "method", proof->method);
    set_flag(reply, "isForStarts", proof->is_for_starts);
    set_texts(reply, "counterexample", proof->counterexample, proof->counterexample_count);
    set_integer(reply, "truth", proof->truth);
    if (value == ZM_OUTCOME && proof->standing == ZM_REFUTED)
        set_text(reply, "truth", zm_outcome_name((zm_outcome)proof->truth));
    if (proof->period) set_integer(reply, "period", proof->period);
    if (proof->period) set_integer(reply, "preperiod", proof->preperiod);
}

static zm_status answer_formula(Request *request) {
    const char *formula = request_text(request, "formula");
    zm_value value = (zm_value)request_count(request, "value");
    zm_proof *proof = NULL;
    zm_set_starts_only(context, request_flag(request, "isForStarts"));
    zm_status status = *formula ? zm_prove(request->game, request->words, request->word_count,
                                           value, formula, false, &proof)
                                : zm_pattern(request->game, request->words, request->word_count,
                                             value, false, &proof);
    zm_set_starts_only(context, false);
    if (status == ZM_OK) set_proof(request->reply, proof, value);
    zm_proof_free(proof);
    return status;
}

static zm_status answer_judge(Request *request) {
    zm_status status =
        zm_judge(request->game, request_text(request, "input"), request_length(request, "input"),
                 !request_flag(request, "ignoresConstraints"), write_file, request->output);
    set_flag(request->reply, "isUnproved", status == ZM_OK && zm_judge_is_unproved(request->game));
    return status;
}

static zm_status answer_emit(Request *request) {
    const char *method = request_text(request, "classMethod");
    zm_submission *made = NULL;
    zm_status status =
        zm_make_submission(request->game, request_flag(request, "inPython") ? ZM_PYTHON : ZM_C,
                           *method ? method : NULL, false, &made);
    if (status != ZM_OK) return status;
    set_text(request->reply, "source", made->source);
    set_text(request->reply, "method", made->method);
    set_flag(request->reply, "isUnproved", made->unproved);
    zm_submission_free(made);
    return ZM_OK;
}

static zm_status open_game(Request *request) {
    bool is_misere = request_flag(request, "isMisere"),
         allows = request_flag(request, "allowsUnproved");
    json_t *wanted =
        json_pack("[O?bb]", json_object_get(request->fields, "rules"), is_misere, allows);
    zm_status status = ZM_OK;
    if (!game || !json_equal(wanted, opened)) {
        zm_game_free(game);
        zm_set_misere(context, is_misere);
        zm_allow_unproved(context, allows);
        status = zm_game_parse(context, "rules", request_text(request, "rules"),
                               request_length(request, "rules"), &game);
    }
    json_decref(opened);
    opened = wanted;
    request->game = game;
    return status;
}

static zm_status dispatch(Request *request) {
    static const struct {
        const char *command;
        Handler *handler;
    } handlers[] = {{"describe", answer_describe}, {"look", answer_look},
                    {"solve", answer_solve},       {"table", answer_table},
                    {"map", answer_map},           {"formula", answer_formula},
                    {"judge", answer_judge},       {"emit", answer_emit}};
    zm_set_time_limit(context, (double)request_count(request, "seconds"));
    for (size_t i = 0; i < sizeof handlers / sizeof *handlers; i++) {
        if (strcmp(handlers[i].command, request_text(request, "command")) != 0) continue;
        zm_status status = open_game(request);
        return status == ZM_OK ? handlers[i].handler(request) : status;
    }
    return answer_games(request);
}

/* A message that was cut to fit may end within a character. */
static json_t *message_of(const char *message) {
    json_t *text = NULL;
    for (size_t length = strlen(message); length && !text; length--)
        text = json_stringn(message, length);
    return text;
}

void bridge_answer(void) {
    if (!context && (context = zm_context_new())) zm_on_progress(context, print_progress, NULL);
    json_t *fields = json_load_file("request", JSON_ALLOW_NUL, NULL);
    const json_t *words = json_object_get(fields, "words");
    Request request = {fields,
                       NULL,
                       calloc(json_array_size(words) + 1, sizeof(char *)),
                       json_array_size(words),
                       json_object(),
                       fopen("output", "w")};
    if (!context || !fields || !request.words || !request.reply || !request.output) abort();
    for (size_t i = 0; i < request.word_count; i++)
        request.words[i] = json_string_value(json_array_get(words, i));
    zm_status status = dispatch(&request);
    if (status != ZM_OK) {
        json_object_set_new(request.reply, "error",
                            json_pack("{so?sb}", "message", message_of(zm_message(context)),
                                      "isLimit", status == ZM_LIMIT));
    }
    if (fclose(request.output) != 0 || json_dump_file(request.reply, "reply", JSON_COMPACT) != 0)
        abort();
    free((void *)request.words);
    json_decref(request.reply);
    json_decref(fields);
}
