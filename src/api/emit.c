#include "api/game.h"
#include "emit/tryout.h"

typedef struct {
    zm_submission shown; /* first, so that it leads to the rest */
    Context *context;
    Submission submission;
    Tryout tryout;
} Owner;

/* A checked formula that the trial refutes gives way to an exact method. */
static bool make(Owner *owner, const Rules *rules, Order order, bool tries_it) {
    Context *context = owner->context;
    if (!submission_write(context, rules, order, &owner->submission)) return false;
    if (!tries_it || tryout_run(context, rules, order, &owner->submission, &owner->tryout))
        return true;
    if (!owner->submission.is_unproved || context->status != ZM_UNKNOWN ||
        !context_recover(context))
        return false;
    context_explain(context, "the checked formula is wrong on a small input");
    MEMORY_FREE(context, owner->submission.source.at, owner->tryout.warning.at);
    *owner = (Owner){.context = context};
    context->allow_unproved = false;
    bool is_made = make(owner, rules, order, true);
    context->allow_unproved = true;
    return is_made;
}

zm_status zm_make_submission(zm_game *game, zm_language language, const char *class_method,
                             bool tries_it, zm_submission **submission) {
    Context *context = game->context;
    context_enter(context);
    *submission = NULL;
    if (!game->rules->has_judge)
        context_fail(context, ZM_INVALID,
                     "%s has no judge block, so there is no input to answer; add one",
                     game->rules->file_name);
    if (language != ZM_C && language != ZM_PYTHON)
        context_fail(context, ZM_INVALID, "there is no such language");
    Owner *owner = context_ok(context) ? memory_new(context, 1, sizeof *owner) : NULL;
    if (!owner) return context->status;
    owner->context = context;
    Order order = {language == ZM_PYTHON ? LANGUAGE_PYTHON : LANGUAGE_C,
                   .class_method = class_method};
    const Submission *own = &owner->submission;
    const Tryout *tried = &owner->tryout;
    if (make(owner, game->rules, order, tries_it)) {
        owner->shown = (zm_submission){
            own->source.at, own->method,    own->is_unproved,  tried->agreed,
            tried->timed,   tried->seconds, tried->peak_bytes, text_string(&tried->warning)};
        *submission = &owner->shown;
    } else {
        zm_submission_free(&owner->shown);
    }
    return context->status;
}

void zm_submission_free(zm_submission *submission) {
    Owner *owner = (Owner *)submission;
    if (owner)
        MEMORY_FREE(owner->context, owner->submission.source.at, owner->tryout.warning.at, owner);
}

zm_status zm_emit(zm_game *game, zm_writer *write, void *user) {
    zm_submission *submission;
    if (zm_make_submission(game, ZM_C, NULL, false, &submission) == ZM_OK && submission &&
        !write(user, submission->source, strlen(submission->source)))
        context_fail(game->context, ZM_SYSTEM, "the program could not be written");
    zm_submission_free(submission);
    return game->context->status;
}
