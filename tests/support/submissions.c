#include "support/submissions.h"

#include <stdlib.h>

#include "api/context.h"
#include "api/game.h"
#include "emit/searcher/program.h"
#include "emit/submission.h"
#include "judge/read/judge.h"
#include "os/file.h"
#include "solver/solver.h"

enum { WORK = 300000000 };

static zm_game *answer(Context *context, const char *rules, const char *input, Text *output) {
    assert_int_equal(zm_set_engine(context, "plain"), ZM_OK);
    zm_game *game = game_from_text(context, rules);
    context_enter(context);
    int64_t limit = context_cap_work(context, WORK);
    Solver *solver = solver_new(context, game->rules);
    bool is_answered = judge_answer(&(Judge){context, game->rules, .solver = solver}, input,
                                    strlen(input), output);
    solver_free(solver);
    context_lift_cap(context, limit);
    context->engine = NULL;
    if (is_answered) return game;
    zm_game_free(game);
    return NULL;
}

bool plain_engine_answers(const char *rules, const char *input) {
    Context *context = zm_context_new();
    Text output = {0};
    zm_game *game = answer(context, rules, input, &output);
    memory_free(context, output.at);
    zm_game_free(game);
    zm_context_free(context);
    return game;
}

static void save(const char *folder, const char *name, const char *text) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    assert_true(file_write(path, text, strlen(text)));
}

Agreed submission_agrees(const char *rules, const char *input, const char *method) {
    static const char *const runs[] = {"cc -w -x c program -o built && ./built",
                                       "python3 -IS program"};
    Context *context = zm_context_new();
    Text expected = {0};
    zm_game *game = answer(context, rules, input, &expected);
    Agreed agreed = game ? DECLINES : NO_ANSWER;
    char folder[PATH_MAX], command[2 * PATH_MAX];
    for (Language language = LANGUAGE_C;
         game && language <= (method ? LANGUAGE_PYTHON : LANGUAGE_C); language++) {
        Submission made = {0};
        context_enter(context);
        if (method ? submission_write(context, game->rules,
                                      (Order){language, NULL, method, .purpose = TO_ANSWER}, &made)
                   : program_write(context, game->rules, &made.source)) {
            assert_non_null(folder_make("/tmp", folder));
            save(folder, "program", made.source.at);
            save(folder, "rules.game", rules);
            save(folder, "input", input);
            save(folder, "expected", text_string(&expected));
            snprintf(
                command, sizeof command,
                "cd %s && %s <input >got && sed -i 's/^ *//' got expected && diff -b got expected",
                folder, runs[language]);
            if (system(command) != 0) fail_msg("see %s", folder);
            folder_remove(folder);
            agreed = AGREES;
        }
        assert_true(context->status == ZM_OK || context->status == ZM_UNKNOWN);
        memory_free(context, made.source.at);
        if (agreed != AGREES) break;
    }
    memory_free(context, expected.at);
    zm_game_free(game);
    zm_context_free(context);
    return agreed;
}
