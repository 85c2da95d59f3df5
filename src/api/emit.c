#include "api/game.h"
#include "emit/tryout.h"

typedef struct {
    zm_submission shown; /* first, so that it leads to the rest */
    Context *context;
    Submission submission;
    Tryout tryout;
} Owner;

zm_status zm_make_submission(zm_game *game, zm_language language, const char *class_method,
                             bool tries_it, zm_submission **submission) {
    Context *context = game->context;
    context_enter(context);
    *submission = NULL;
    if (!game->rules->has_judge)
        context_fail(context, ZM_INVALID,
                     "%s has no judge block, so there is no input to answer; add one",
                     game->rules->file_name);
    if (language != ZM_C && language != ZM_PYTHON) context_fail(context, ZM_INVALID, "there is no such language");
    Owner *owner = context_ok(context) ? memory_new(context, 1, sizeof *owner) : NULL;
    if (!owner) return context->status;
    owner->context = context;
    Order order = {language == ZM_PYTHON ? LANGUAGE_PYTHON : LANGUAGE_C, .class_method = class_method};
    const Submission *own = &owner->submission;
    const Tryout *tried = &owner->tryout;
    if (submission_write(context, game->rules, order, &owner->submission) &&
        (!tries_it || tryout_run(context, game->rules, order, own, &owner->tryout))) {
        owner->shown = (zm_submission){own->source.at, own->method,    own->is_unproved,
                                       tried->agreed,  tried->timed,   tried->seconds,
                                       tried->peak_bytes, text_string(&tried->warning)};
        *submission = &owner->shown;
    } else {
        zm_submission_free(&owner->shown);
    }
    return context->status;
}

void zm_submission_free(zm_submission *submission) {
    Owner *owner = (Owner *)submission;
    if (owner) MEMORY_FREE(owner->context, owner->submission.source.at, owner->tryout.warning.at, owner);
}

zm_status zm_emit(zm_game *game, zm_writer *write, void *user) {
    zm_submission *submission;
    if (zm_make_submission(game, ZM_C, NULL, false, &submission) == ZM_OK && submission &&
        !write(user, submission->source, strlen(submission->source)))
        context_fail(game->context, ZM_SYSTEM, "the program could not be written");
    zm_submission_free(submission);
    return game->context->status;
}
