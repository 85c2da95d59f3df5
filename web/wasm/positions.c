/* The requests about one position: what it looks like, and what it is worth. */
#include "bridge.h"

/* Gives the position of the request's words, after its moves. Free it even on failure. */
static zm_status reach(const Request *request, zm_position **position) {
    const json_t *moves = json_object_get(request->fields, "moves");
    zm_status status =
        zm_position_new(request->game, request->words, request->word_count, position);
    for (size_t i = 0; status == ZM_OK && i < json_array_size(moves); i++)
        status = zm_position_play(*position, json_string_value(json_array_get(moves, i)));
    return status;
}

static bool add_piece(void *pieces, const char *bytes, size_t length) {
    return json_array_append_new(pieces, json_stringn(bytes, length)) == 0;
}

static zm_status set_written(json_t *object, const char *key, const zm_position *position,
                             zm_status (*writing)(const zm_position *, zm_writer *, void *)) {
    json_t *pieces = json_array();
    json_object_set_new(object, key, pieces);
    return writing(position, add_piece, pieces);
}

static zm_status set_picture(json_t *object, const zm_position *position) {
    set_text(object, "text", zm_position_text(position));
    return set_written(object, "drawing", position, zm_position_draw);
}

typedef struct {
    json_t *steps;
    size_t most;
    bool has_more;
} Listing;

static bool add_step(void *user, const char *move) {
    Listing *listing = user;
    listing->has_more = json_array_size(listing->steps) == listing->most;
    return !listing->has_more &&
           json_array_append_new(listing->steps, json_pack("{ss}", "move", move)) == 0;
}

static zm_status set_steps(const Request *request, const zm_position *position) {
    Listing listing = {json_array(), request_count(request, "mostSteps"), false};
    json_object_set_new(request->reply, "steps", listing.steps);
    zm_status status = listing.most ? zm_position_moves(position, add_step, &listing) : ZM_OK;
    set_flag(request->reply, "hasMoreSteps", listing.has_more);
    for (size_t i = 0; status == ZM_OK && i < json_array_size(listing.steps); i++) {
        json_t *step = json_array_get(listing.steps, i);
        zm_position *next = NULL;
        status = zm_position_copy(position, &next);
        if (status == ZM_OK)
            status = zm_position_play(next, json_string_value(json_object_get(step, "move")));
        if (status == ZM_OK) status = set_picture(step, next);
        zm_position_free(next);
    }
    return status;
}

static zm_status set_look(const Request *request, const zm_position *position) {
    json_t *reply = request->reply;
    json_object_set_new(reply, "turn", json_integer(zm_position_turn(position)));
    set_integer(reply, "firstTotal", zm_position_total(position, 0));
    set_integer(reply, "secondTotal", zm_position_total(position, 1));
    zm_status status = set_picture(reply, position);
    if (status == ZM_OK) status = set_written(reply, "params", position, zm_position_params);
    return status == ZM_OK ? set_steps(request, position) : status;
}

zm_status answer_look(Request *request) {
    zm_position *position = NULL;
    zm_status status = reach(request, &position);
    if (status == ZM_OK) status = set_look(request, position);
    zm_position_free(position);
    return status;
}

static void set_solution(const Request *request, unsigned flags, const zm_solution *solution) {
    json_t *reply = request->reply;
    set_text(reply, "outcome", zm_outcome_name(solution->outcome));
    set_text(reply, "prospect", zm_outcome_name(solution->prospect));
    set_texts(reply, "best", solution->best, solution->best_count);
    set_texts(reply, "line", solution->line, solution->line_count);
    set_text(reply, "choice", solution->choice);
    set_text(reply, "method", solution->method);
    set_text(reply, "genus", solution->genus);
    set_flag(reply, "isUnproved", solution->unproved);
    set_flag(reply, "isEndless", solution->endless);
    set_flag(reply, "isTruncated", solution->truncated);
    if (flags & ZM_WITH_GRUNDY) set_integer(reply, "grundy", solution->grundy);
    if (flags & ZM_WITH_REMOTENESS) set_integer(reply, "remoteness", solution->remoteness);
    if (solution->form) set_text(reply, "canonical", solution->form->canonical);
    if (solution->form) set_text(reply, "temperature", solution->form->temperature);
    if (!zm_game_is_scoring(request->game) || solution->endless) return;
    set_integer(reply, "margin", solution->margin);
    set_integer(reply, "ownScore", solution->score[0]);
    set_integer(reply, "otherScore", solution->score[1]);
}

zm_status answer_solve(Request *request) {
    unsigned flags = (unsigned)request_count(request, "flags");
    zm_position *position = NULL;
    zm_solution *solution = NULL;
    zm_status status = reach(request, &position);
    if (status == ZM_OK)
        status = zm_solve(position, flags, request_count(request, "mostBest"), &solution);
    if (status == ZM_OK) set_solution(request, flags, solution);
    if (status == ZM_OK) status = set_look(request, position);
    zm_solution_free(solution);
    zm_position_free(position);
    return status;
}
