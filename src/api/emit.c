#include "zermelo/emit.h"

#include "api/game.h"
#include "native/program.h"

zm_status zm_emit(zm_game *game, zm_writer *write, void *user) {
    Context *context = game->context;
    context_enter(context);
    Text program = {0};
    if (!game->rules->has_judge)
        context_fail(context, ZM_INVALID,
                     "%s has no judge block, so there is no input to answer; add one",
                     game->rules->file_name);
    else if (program_write(context, game->rules, &program) &&
             !write(user, program.at, program.count))
        context_fail(context, ZM_SYSTEM, "the program could not be written");
    memory_free(context, program.at);
    return context->status;
}
