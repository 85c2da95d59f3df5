/* The front end's passes, in order. */
#include <string.h>

#include "lang/checker.h"
#include "lang/parser.h"

static const char *keep_source(Tree *tree, const Characters *characters) {
    Text text = {0};
    for (size_t i = 0; i < characters->count; i++)
        if (!text_add_character(tree->context, &text, characters->at[i])) break;
    const char *source = arena_copy(tree->context, &tree->rules->arena, text.at, text.count);
    memory_free(tree->context, text.at);
    return source;
}

static bool parse_text(Tree *tree, const char *bytes, size_t length, bool is_formula) {
    Context *context = tree->context;
    Rules *rules = tree->rules;
    const char *name = is_formula ? "formula" : rules->file_name;
    if (length > RULES_SIZE_LIMIT)
        return context_fail(context, ZM_INVALID, "%s is larger than the limit of %d MiB", name,
                            RULES_SIZE_LIMIT >> 20);
    Characters characters = {0};
    Tokens tokens = {0};
    if (text_decode(context, name, bytes, length, &characters))
        *(is_formula ? &rules->formula_source : &rules->source) = keep_source(tree, &characters);
    bool ok = tree_ok(tree) && lexer_run(context, rules, &characters, is_formula, &tokens) &&
              (is_formula ? parse_formula : parse_file)(tree, &tokens);
    MEMORY_FREE(context, characters.at, tokens.at);
    return ok;
}

static Rules *read_text(Context *context, const char *file_name, const char *bytes, size_t length,
                        const char *formula, bool is_script) {
    Rules *rules = memory_new(context, 1, sizeof *rules);
    if (!rules) return NULL;
    rules->title = "";
    rules->is_script = is_script;
    rules->stuck = ZM_LOSS;
    rules->file_name = arena_copy(context, &rules->arena, file_name, strlen(file_name));
    Tree tree = {.context = context, .rules = rules};
    if (tree_ok(&tree) && parse_text(&tree, bytes, length, false) &&
        (!formula || parse_text(&tree, formula, strlen(formula), true)) && check_rules(&tree) &&
        lower_rules(&tree) && check_shapes(&tree))
        return rules;
    rules_free(context, rules);
    return NULL;
}

Rules *rules_read(Context *context, const char *file_name, const char *bytes, size_t length,
                  const char *formula) {
    return read_text(context, file_name, bytes, length, formula, false);
}

Rules *rules_read_script(Context *context, const char *bytes, size_t length) {
    return read_text(context, "the program", bytes, length, NULL, true);
}

void rules_free(Context *context, Rules *rules) {
    if (rules) arena_free(context, &rules->arena);
    memory_free(context, rules);
}

/* Every line keeps its number. */
static bool swap_stuck(Context *context, const Rules *rules, Text *text) {
    const char *at = rules->source;
    Place place = rules->stuck_at;
    if (!place.line)
        return text_add(context, text, "%s%sstuck wins\n", at,
                        at[strlen(at) - 1] == '\n' ? "" : "\n");
    for (; place.line > 1; place.line--) at = strchr(at, '\n') + 1;
    for (; place.column > 1; at++) place.column -= (at[1] & 0xC0) != 0x80;
    const char *old = rules->stuck == ZM_WIN ? "wins" : "loses";
    at = strstr(at, old);
    return text_add(context, text, "%.*s%s%s", (int)(at - rules->source), rules->source,
                    rules->stuck == ZM_WIN ? "loses" : "wins", at + strlen(old));
}

Rules *rules_make_misere(Context *context, Rules *rules) {
    Text text = {0};
    if (rules->is_scoring || rules->stuck == ZM_DRAW)
        rules_fail(context, rules, rules->is_scoring ? rules->scoring_at : rules->stuck_at,
                   "misère play swaps `stuck loses` and `stuck wins`, but here %s",
                   rules->is_scoring ? "the totals decide" : "being stuck draws");
    Rules *swapped = context_ok(context) && swap_stuck(context, rules, &text)
                         ? rules_read(context, rules->file_name, text.at, text.count, NULL)
                         : NULL;
    memory_free(context, text.at);
    rules_free(context, rules);
    return swapped;
}
