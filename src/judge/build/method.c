#include "judge/build/method.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Just enough of C++ to list a class's methods ---- */

typedef struct {
    const char *at;
    size_t length;
} Lexeme;

typedef VECTOR(Lexeme) Lexemes;

/* A method's definition, as places among the lexemes. */
typedef struct {
    size_t name, end;
    bool is_public;
} Definition;

typedef VECTOR(Definition) Definitions;

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static const char *past(const char *at, const char *ending) {
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

static const char *past_literal(const char *at) {
    char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++)
        if (*at == '\\' && at[1]) at++;
    return at + (*at != '\0');
}

static const char *past_directive(const char *at) {
    do at = past(at, "\n");
    while (*at && at[-2] == '\\');
    return at;
}

/* Names, numbers and single marks. Comments, literals and directives are left out. */
static bool split(Context *context, const char *at, Lexemes *lexemes) {
    while (*at && context_tick(context, 10)) {
        const char *start = at;
        if (*at == '#')
            at = past_directive(at);
        else if (*at == '/' && (at[1] == '/' || at[1] == '*'))
            at = past(at + 2, at[1] == '/' ? "\n" : "*/");
        else if (*at == '"' || *at == '\'')
            at = past_literal(at);
        else if (isspace((unsigned char)*at++))
            continue;
        else {
            bool is_number = isdigit((unsigned char)*start);
            while (is_name_character(*start) &&
                   (is_name_character(*at) || (is_number && *at == '\'')))
                at++;
            (void)VECTOR_PUSH(context, *lexemes, (Lexeme){start, (size_t)(at - start)});
        }
    }
    return context_ok(context);
}

static bool is(const Lexemes *lexemes, size_t place, const char *text) {
    return place < lexemes->count && lexemes->at[place].length == strlen(text) &&
           memcmp(lexemes->at[place].at, text, lexemes->at[place].length) == 0;
}

/* The place of the bracket that closes the one here; any other lexeme closes itself. */
static size_t closing(const Lexemes *lexemes, size_t place) {
    for (long depth = 0; place < lexemes->count; place++) {
        char c = *lexemes->at[place].at;
        depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
        if (depth <= 0) break;
    }
    return place;
}

/* The place of the class's opening brace; 0 if there is none, or there is a main function. */
static size_t find_class(const Lexemes *lexemes, bool *is_struct) {
    size_t brace = 0;
    for (size_t i = 0; i < lexemes->count; i = closing(lexemes, i) + 1) {
        if (is(lexemes, i, "main") && is(lexemes, i + 1, "(")) return 0;
        if (!is(lexemes, i, "class") && !is(lexemes, i, "struct")) continue;
        if (brace || !is(lexemes, i + 1, "Solution") || is(lexemes, i + 2, ";")) continue;
        *is_struct = is(lexemes, i, "struct");
        for (brace = i; brace < lexemes->count && !is(lexemes, brace, "{");) brace++;
    }
    return brace;
}

/* Within the class, a definition is a name, brackets and then braces, with no `;` or `=` since the
 * last member ended. */
static bool find_definitions(Context *context, const Lexemes *lexemes, size_t brace, bool is_public,
                             Definitions *definitions) {
    size_t name = 0, end = closing(lexemes, brace);
    bool is_variable = false;
    for (size_t i = brace + 1; i < end; i = closing(lexemes, i) + 1) {
        if (is(lexemes, i, "public")) is_public = true;
        if (is(lexemes, i, "private") || is(lexemes, i, "protected")) is_public = false;
        if (is(lexemes, i, "=") || is(lexemes, i, "operator")) is_variable = true;
        if (is(lexemes, i, "(") && is_name_character(*lexemes->at[i - 1].at) && !name &&
            !is(lexemes, i - 1, "__attribute__"))
            name = i - 1;
        if (is(lexemes, i, "{") && name && !is_variable && !is(lexemes, name, "Solution") &&
            !VECTOR_PUSH(context, *definitions, (Definition){name, closing(lexemes, i), is_public}))
            return false;
        if (is(lexemes, i, "{") || is(lexemes, i, ";")) name = is_variable = false;
    }
    return true;
}

static void count_parameters(const Lexemes *lexemes, size_t opening, Method *method) {
    size_t end = closing(lexemes, opening), defaults = 0;
    long angles = 0;
    method->most = end > opening + 1 && !(end == opening + 2 && is(lexemes, end - 1, "void"));
    for (size_t i = opening + 1; i < end; i = closing(lexemes, i) + 1) {
        angles += is(lexemes, i, "<") - is(lexemes, i, ">");
        method->most += !angles && is(lexemes, i, ",");
        defaults += !angles && is(lexemes, i, "=");
    }
    method->least = defaults < method->most ? method->most - defaults : 0;
}

static bool calls(const Lexemes *lexemes, const Definition *caller, const Definition *callee) {
    Lexeme name = lexemes->at[callee->name];
    for (size_t i = caller->name; i < caller->end; i++) {
        Lexeme word = lexemes->at[i];
        if (word.length != name.length || memcmp(word.at, name.at, name.length) != 0) continue;
        if (i == caller->name) return false; /* itself, or an overload */
        if (is(lexemes, i + 1, "(")) return true;
    }
    return false;
}

static Standing standing_of(const Lexemes *lexemes, const Definitions *definitions,
                            const Definition *method) {
    Standing standing = METHOD_STANDS_ALONE;
    for (size_t i = 0; i < definitions->count; i++) {
        if (calls(lexemes, &definitions->at[i], method)) return METHOD_IS_CALLED;
        if (calls(lexemes, method, &definitions->at[i])) standing = METHOD_CALLS_OTHERS;
    }
    return standing;
}

bool methods_of_cpp(Context *context, Arena *arena, const char *source, Methods *methods) {
    Lexemes lexemes = {0};
    Definitions definitions = {0};
    bool is_struct = false;
    size_t brace = split(context, source, &lexemes) ? find_class(&lexemes, &is_struct) : 0;
    if (brace) find_definitions(context, &lexemes, brace, is_struct, &definitions);
    for (size_t i = 0; i < definitions.count && context_tick(context, (int64_t)lexemes.count);
         i++) {
        if (!definitions.at[i].is_public) continue;
        Lexeme name = lexemes.at[definitions.at[i].name];
        Method method = {.name = arena_copy(context, arena, name.at, name.length)};
        if (!method.name) break;
        count_parameters(&lexemes, definitions.at[i].name + 1, &method);
        method.standing = standing_of(&lexemes, &definitions, &definitions.at[i]);
        (void)VECTOR_PUSH(context, *methods, method);
    }
    MEMORY_FREE(context, lexemes.at, definitions.at);
    return brace && context_ok(context);
}

/* ---- Any language ---- */

bool methods_of_report(Context *context, char *report, Methods *methods) {
    for (char *line; (line = strsep(&report, "\n"));) {
        Method method = {.name = strsep(&line, " ")};
        if (!line) continue;
        method.least = strtoul(line, &line, 10);
        method.most = strtoul(line, &line, 10);
        method.standing = (Standing)strtoul(line, &line, 10);
        if (!VECTOR_PUSH(context, *methods, method)) return false;
    }
    return true;
}

bool is_argument(const ItemLayout *item, bool takes_sizes) {
    return item->role == ROLE_VALUE || (item->role == ROLE_SIZE && takes_sizes);
}

size_t argument_count(const Layout *layout, bool takes_sizes) {
    size_t count = 0;
    for (size_t i = 0; i < layout->item_count; i++)
        count += is_argument(&layout->items[i], takes_sizes);
    return count;
}

static bool accepts(const Method *method, size_t count) {
    return method->least <= count && count <= method->most;
}

static void reject_methods(Context *context, const Layout *layout, const char *path) {
    context_fail(context, ZM_INVALID,
                 "%s: class Solution has no public method that takes the values which the judge "
                 "block reads:",
                 path);
    for (size_t i = 0; i < layout->item_count; i++)
        if (is_argument(&layout->items[i], true))
            context_add_detail(context, " %s", layout->items[i].item->variable->name);
}

const char *methods_choose(Context *context, const Methods *methods, const Layout *layout,
                           const char *path, bool *takes_sizes) {
    size_t all = argument_count(layout, true), without_sizes = argument_count(layout, false);
    /* A helper is no stand-in for an entry method that takes other values. */
    Standing wanted = METHOD_IS_CALLED;
    for (size_t i = 0; i < methods->count; i++) {
        const Method *method = &methods->at[i];
        bool fits = accepts(method, all) || accepts(method, without_sizes);
        Standing standing = method->standing;
        if (standing == METHOD_CALLS_OTHERS && !fits) standing = METHOD_STANDS_ALONE;
        if (standing > wanted) wanted = standing;
    }
    const char *chosen = NULL;
    for (size_t i = 0; i < methods->count; i++) {
        const Method *method = &methods->at[i];
        if (method->standing != wanted) continue;
        if (!accepts(method, all) && !accepts(method, without_sizes)) continue;
        if (chosen && strcmp(chosen, method->name) != 0) {
            context_fail(context, ZM_INVALID,
                         "%s: both %s and %s could be the entry method of class Solution; make "
                         "one private, or remove it",
                         path, chosen, method->name);
            return NULL;
        }
        chosen = method->name;
        *takes_sizes = !accepts(method, without_sizes);
    }
    if (!chosen) reject_methods(context, layout, path);
    return chosen;
}
