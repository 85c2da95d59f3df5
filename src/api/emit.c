#include <string.h>

#include "api/game.h"
#include "native/program.h"
#include "proof/formula.h"

static const double PROOF_SECONDS = 5;

/* The same rules with their proved formula; NULL if there is none, or after a failure. */
static Rules *read_with_formula(Context *context, const Rules *rules) {
    zm_value kind = ZM_OUTCOME;
    Text formula = {0};
    Rules *proved = NULL;
    if (program_wants_formula(context, rules, &kind) &&
        proof_formula_text(context, rules, kind, PROOF_SECONDS, &formula) && formula.count)
        proved =
            rules_read(context, rules->file_name, rules->source, strlen(rules->source), formula.at);
    if (proved)
        context_explain(context, "the program uses the proved formula %s", formula.at);
    else if (context_ok(context))
        context_explain(context, "the program searches, since it has no proved formula");
    memory_free(context, formula.at);
    return proved;
}

zm_status zm_emit(zm_game *game, zm_writer *write, void *user) {
    Context *context = game->context;
    context_enter(context);
    if (!game->rules->has_judge) {
        context_fail(context, ZM_INVALID,
                     "%s has no judge block, so there is no input to answer; add one",
                     game->rules->file_name);
        return context->status;
    }
    Rules *proved = read_with_formula(context, game->rules);
    Text program = {0};
    if (context_ok(context) && program_write(context, proved ? proved : game->rules, &program) &&
        !write(user, program.at, program.count))
        context_fail(context, ZM_SYSTEM, "the program could not be written");
    memory_free(context, program.at);
    if (proved) rules_free(context, proved);
    return context->status;
}
