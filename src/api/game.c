/* Opening games. */
#include "api/game.h"

#include <ctype.h>
#include <sys/stat.h>

#include "analysis/layout/octal.h"
#include "base/embedded.h"
#include "os/file.h"

const char *zm_version(void) {
    return ZERMELO_VERSION;
}

zm_status zm_set_engine(zm_context *context, const char *name) {
    context_enter(context);
    context->engine = NULL;
    for (size_t i = 0; name && engines[i]; i++)
        if (strcmp(engines[i]->name, name) == 0) context->engine = engines[i]->name;
    if (!name || context->engine || strcmp(name, "auto") == 0) return ZM_OK;
    context_fail(context, ZM_INVALID, "there is no engine `%s`; the engines are auto", name);
    for (size_t i = 0; engines[i]; i++) context_add_detail(context, ", %s", engines[i]->name);
    return context->status;
}

static zm_game *game_new(Context *context, const char *name, const char *text, size_t length) {
    zm_game *game = memory_new(context, 1, sizeof *game);
    if (!game) return NULL;
    game->context = context;
    game->rules = rules_read(context, name, text, length, NULL);
    if (game->rules && context->is_misere) game->rules = rules_make_misere(context, game->rules);
    game->solver = game->rules ? solver_new(context, game->rules) : NULL;
    if (game->solver) return game;
    zm_game_free(game);
    return NULL;
}

zm_status zm_game_parse(zm_context *context, const char *name, const char *rules, size_t length,
                        zm_game **game) {
    context_enter(context);
    *game = game_new(context, name, rules, length);
    return context->status;
}

static const EmbeddedFile *bundled_game(size_t index) {
    for (size_t i = 0; i < embedded_file_count; i++)
        if (embedded_files[i].game_name && index-- == 0) return &embedded_files[i];
    return NULL;
}

const char *zm_bundled_name(size_t index) {
    const EmbeddedFile *file = bundled_game(index);
    return file ? file->game_name : NULL;
}

const char *zm_bundled_rules(size_t index) {
    const EmbeddedFile *file = bundled_game(index);
    return file ? file->text : NULL;
}

/* Whether the rules mention a problem such as `leetcode-1406`, as "LeetCode 1406". */
static bool cites(const char *rules, const char *name) {
    char words[64];
    const char *dash = strchr(name, '-');
    if (!dash || dash == name || !isdigit((unsigned char)dash[1]) || strlen(name) >= sizeof words)
        return false;
    snprintf(words, sizeof words, "%.*s %s", (int)(dash - name), name, dash + 1);
    const char *found = strcasestr(rules, words);
    return found && found > rules && found[-1] == ' ' && isupper((unsigned char)*found) &&
           !isalnum((unsigned char)found[strlen(words)]);
}

static const EmbeddedFile *bundled_game_named(const char *name) {
    for (size_t i = 0; bundled_game(i); i++)
        if (strcmp(bundled_game(i)->game_name, name) == 0) return bundled_game(i);
    for (size_t i = 0; bundled_game(i); i++)
        if (cites(bundled_game(i)->text, name)) return bundled_game(i);
    return NULL;
}

const char *game_nearest_name(const char *name) {
    Suggestion suggestion = {.wanted = name};
    const char *longer = NULL;
    for (size_t i = 0; bundled_game(i); i++) {
        const EmbeddedFile *file = bundled_game(i);
        suggestion_offer(&suggestion, file->game_name);
        if (!longer && strlen(name) > 2 &&
            (strstr(file->game_name, name) || strstr(name, file->game_name)))
            longer = file->game_name;
    }
    return suggestion.nearest ? suggestion.nearest : longer;
}

static const char *bundled_rules(Context *context, const char *name) {
    const EmbeddedFile *found = bundled_game_named(name);
    if (found) return found->text;
    const char *nearest = game_nearest_name(name);
    context_fail(context, ZM_INVALID, "`%s` is not a file, a bundled game or an octal code", name);
    if (nearest)
        context_add_detail(context, "; did you mean `%s`?", nearest);
    else
        context_add_detail(context, "; `zermelo list` shows the bundled games");
    return NULL;
}

static bool file_exists(const char *name) {
    struct stat file;
    return stat(name, &file) == 0 && !S_ISDIR(file.st_mode);
}

bool game_exists(const char *name) {
    return file_exists(name) || octal_looks_like_code(name) || bundled_game_named(name);
}

zm_game *game_open(Context *context, const char *name) {
    Text text = {0};
    bool is_file = file_exists(name) || strchr(name, '/');
    if (is_file) {
        file_read(context, name, RULES_SIZE_LIMIT, &text);
    } else if (octal_looks_like_code(name)) {
        octal_write_rules(context, name, &text);
    } else {
        const char *rules = bundled_rules(context, name);
        if (rules) text_add_bytes(context, &text, rules, strlen(rules));
    }
    zm_game *game = context_ok(context) ? game_new(context, name, text.at, text.count) : NULL;
    if (is_file && !context_ok(context) && bundled_game_named(name))
        context_add_detail(context, "\nThe file `%s` here hides the bundled game of that name.",
                           name);
    memory_free(context, text.at);
    return game;
}

zm_status zm_game_open(zm_context *context, const char *name, zm_game **game) {
    context_enter(context);
    *game = game_open(context, name);
    return context->status;
}

void zm_game_free(zm_game *game) {
    if (!game) return;
    for (size_t i = 0; i < game->others.count; i++) zm_game_free(game->others.at[i]);
    memory_free(game->context, game->others.at);
    solver_free(game->solver);
    rules_free(game->context, game->rules);
    memory_free(game->context, game);
}

const char *zm_game_title(const zm_game *game) {
    return game->rules->title;
}

const char *zm_game_rules(const zm_game *game) {
    return game->rules->source;
}

bool zm_game_is_scoring(const zm_game *game) {
    return game->rules->is_scoring;
}

bool zm_game_has_end_rules(const zm_game *game) {
    return game->rules->end_rule_count;
}

const char *zm_game_variable(const zm_game *game, size_t index, unsigned *flags) {
    Variables params = game->rules->params, state = game->rules->state;
    if (index >= params.count + state.count) return NULL;
    const Variable *variable =
        index < params.count ? params.at[index] : state.at[index - params.count];
    *flags = (index < params.count ? ZM_IS_PARAM : 0U) | (variable->depth ? ZM_IS_LIST : 0U) |
             (variable->is_text ? ZM_IS_TEXT : 0U) | (variable->value ? ZM_HAS_DEFAULT : 0U);
    return variable->name;
}
