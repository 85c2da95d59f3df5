#include "judge/build/pasted.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "base/embedded.h"
#include "os/file.h"

enum { MOST_GROUPS = 8, MOST_FUNCTIONS = 200, DRIVER_LIMIT = 1 << 20 };

typedef struct {
    Context *context;
    Arena *arena;
    const Toolchain *toolchain;
    Text *source;
    char *code; /* the source, with spaces for its comments and for what its strings hold */
} Scan;

/* Offsets in the text. */
typedef struct {
    size_t start, end;
    size_t first[2], last[2]; /* the ends of the first and the last group that took part */
} Match;

bool add_filled(Context *context, const char *text, const char *const *pairs, Text *filled) {
    while (*text && context_ok(context)) {
        const char *const *pair = pairs;
        while (*pair && strncmp(text, *pair, strlen(*pair)) != 0) pair += 2;
        text_add_bytes(context, filled, *pair ? pair[1] : text, *pair ? strlen(pair[1]) : 1);
        text += *pair ? strlen(*pair) : 1;
    }
    return context_ok(context);
}

static void hide_comments(char *code) {
    for (char *at = code; *at; at++) {
        bool is_comment = at[0] == '/' && (at[1] == '/' || at[1] == '*');
        if (at[0] == '\'' && at[1] == '"' && at[2] == '\'') at += 2;
        if (!is_comment && *at != '"') continue;
        char *end = !is_comment    ? at + 1
                    : at[1] == '/' ? at + strcspn(at, "\n")
                                   : strstr(at + 2, "*/");
        while (!is_comment && *end && *end != '"' && *end != '\n')
            end += 1 + (*end == '\\' && end[1]);
        end = !end ? at + strlen(at) : is_comment && at[1] == '*' ? end + 2 : end;
        for (at += !is_comment; at < end; at++) *at = *at == '\n' ? '\n' : ' ';
        if (is_comment || !*at) at--;
    }
}

static bool search(const Scan *scan, const char *pattern, const char *text, size_t from,
                   Match *match) {
    regex_t compiled;
    regmatch_t groups[MOST_GROUPS];
    if (!pattern) return false;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return context_fail(scan->context, ZM_INVALID,
                            "the language %s has a pattern that is not valid: %s",
                            scan->toolchain->name, pattern);
    bool is_found = regexec(&compiled, text + from, MOST_GROUPS, groups,
                            from && text[from - 1] != '\n' ? REG_NOTBOL : 0) == 0 &&
                    groups[0].rm_eo > 0;
    regfree(&compiled);
    for (size_t i = 0; is_found && i < MOST_GROUPS; i++) {
        size_t start = from + (size_t)groups[i].rm_so, end = from + (size_t)groups[i].rm_eo;
        if (groups[i].rm_so < 0) continue;
        if (i == 0) match->start = start, match->end = end;
        if (i <= 1) match->first[0] = start, match->first[1] = end;
        match->last[0] = start, match->last[1] = end;
    }
    return is_found;
}

static const char *last_group(const Scan *scan, const Match *match) {
    return arena_copy(scan->context, scan->arena, scan->code + match->last[0],
                      match->last[1] - match->last[0]);
}

static void blank(const Scan *scan, const char *key) {
    const char *pattern;
    Match match;
    for (size_t i = 0; (pattern = toolchain_value(scan->toolchain, key, i)); i++)
        for (size_t from = 0; search(scan, pattern, scan->code, from, &match); from = match.end)
            memset(scan->source->at + match.first[0], ' ', match.first[1] - match.first[0]);
}

/* ---- Methods ---- */

typedef struct {
    const char *body, *end;
} Body;

/* From just inside the opening bracket. Gives the number of parameters. */
static size_t read_function(const char *at, Body *body) {
    size_t count = 0;
    bool is_new = true;
    for (int depth = 1; *at && depth; at++) {
        bool is_arrow = *at == '>' && (at[-1] == '-' || at[-1] == '=');
        depth += (strchr("([<{", *at) != NULL) - (strchr(")]>}", *at) && !is_arrow);
        count += is_new && depth && !isspace((unsigned char)*at);
        if (!isspace((unsigned char)*at)) is_new = *at == ',' && depth == 1;
    }
    body->body = at;
    at += strcspn(at, "{;");
    for (int depth = 0; *at && (depth += (*at == '{') - (*at == '}'));) at++;
    body->end = at;
    return count;
}

static bool is_called_in(Body body, const char *name) {
    size_t length = strlen(name);
    for (const char *at = body.body; (at = strstr(at, name)) && at < body.end; at++)
        if (!isalnum((unsigned char)at[-1]) && at[-1] != '_' &&
            at[length + strspn(at + length, " ")] == '(')
            return true;
    return false;
}

static bool find_methods(const Scan *scan, Methods *methods) {
    Body bodies[MOST_FUNCTIONS];
    const char *pattern;
    Match match;
    for (size_t i = 0; (pattern = toolchain_value(scan->toolchain, "method", i)); i++) {
        for (size_t from = 0;
             methods->count < MOST_FUNCTIONS && search(scan, pattern, scan->code, from, &match);
             from = match.end) {
            size_t count = read_function(scan->code + match.end, &bodies[methods->count]);
            const char *name = last_group(scan, &match);
            if (!name || !VECTOR_PUSH(scan->context, *methods,
                                      (Method){name, count, count, METHOD_STANDS_ALONE}))
                return false;
        }
    }
    for (size_t i = 0; i < methods->count; i++) {
        for (size_t k = 0; k < methods->count; k++) {
            if (strcmp(methods->at[i].name, methods->at[k].name) == 0 ||
                !is_called_in(bodies[i], methods->at[k].name))
                continue;
            methods->at[k].standing = METHOD_IS_CALLED;
            if (methods->at[i].standing == METHOD_STANDS_ALONE)
                methods->at[i].standing = METHOD_CALLS_OTHERS;
        }
    }
    return context_ok(scan->context);
}

/* ---- The program around it ---- */

/* Each value is `WHEN ;; UNLESS ;; TEXT`. */
static void add_missing(const Scan *scan, const char *key, const char *gap, Text *text) {
    const char *value;
    Match match;
    for (size_t i = 0; (value = toolchain_value(scan->toolchain, key, i)); i++) {
        char *when = arena_copy(scan->context, scan->arena, value, strlen(value));
        char *unless = when ? strstr(when, " ;; ") : NULL,
             *words = unless ? strstr(unless + 1, " ;; ") : NULL;
        if (!words) {
            context_fail(scan->context, ZM_INVALID,
                         "in the language %s, `%s` is WHEN ;; UNLESS ;; TEXT",
                         scan->toolchain->name, key);
            return;
        }
        *unless = *words = '\0';
        const char *where = strchr(unless + 4, '"') ? scan->source->at : scan->code;
        if (search(scan, when, scan->code, 0, &match) &&
            !search(scan, unless + 4, where, 0, &match))
            text_add(scan->context, text, "%s%s", words + 4, gap);
    }
}

static void add_driver(const Scan *scan, const Pasted *pasted, size_t count, Text *text) {
    Context *context = scan->context;
    const char *name = toolchain_value(scan->toolchain, "driver", 0),
               *argument = toolchain_value(scan->toolchain, "argument", 0);
    Text driver = {0}, arguments = {0};
    text_add(context, &driver, "src/judge/support/%s", name);
    const char *own = context_ok(context) ? embedded_text(driver.at) : NULL;
    driver.count = 0;
    if (!own) file_read(context, name, DRIVER_LIMIT, &driver);
    for (size_t i = 0; argument && i < count; i++)
        text_add(context, &arguments, "%s%s", i ? ", " : "", argument);
    add_filled(context, own ? own : text_string(&driver),
               (const char *const[]){"{method}", pasted->method, "{arguments}",
                                     text_string(&arguments), NULL},
               text);
    MEMORY_FREE(context, driver.at, arguments.at);
}

static void wrap(const Scan *scan, const Pasted *pasted, size_t count) {
    const char *before = toolchain_value(scan->toolchain, "before", 0);
    Text whole = {0};
    blank(scan, "blank-pasted");
    text_add(scan->context, &whole, "%s ", before ? before : "");
    add_missing(scan, "add", " ", &whole);
    text_add(scan->context, &whole, "%s\n", scan->source->at);
    add_missing(scan, "append", "\n", &whole);
    add_driver(scan, pasted, count, &whole);
    SWAP(whole, *scan->source);
    memory_free(scan->context, whole.at);
}

bool pasted_prepare(Context *context, Arena *arena, const Toolchain *toolchain, const char *path,
                    const Layout *layout, Text *source, Pasted *pasted) {
    static const char MARK[] = "\xEF\xBB\xBF";
    *pasted = (Pasted){.owner = "Main"};
    if (!text_add(context, source, "\n")) return false;
    if (strncmp(source->at, MARK, strlen(MARK)) == 0)
        memmove(source->at, source->at + strlen(MARK), (source->count -= strlen(MARK)) + 1);
    Scan scan = {context, arena, toolchain, source,
                 arena_copy(context, arena, source->at, source->count)};
    if (!scan.code) return false;
    hide_comments(scan.code);
    blank(&scan, "blank");
    Match start = {0}, owner;
    bool has_main = search(&scan, toolchain_value(toolchain, "main", 0), scan.code, 0, &start);
    for (size_t from = 0;
         search(&scan, toolchain_value(toolchain, "owner", 0), scan.code, from, &owner) &&
         owner.start < start.start;
         from = owner.end)
        pasted->owner = last_group(&scan, &owner);
    Methods methods = {0};
    if (!has_main && layout && toolchain_value(toolchain, "driver", 0) &&
        find_methods(&scan, &methods) && methods.count &&
        (pasted->method = methods_choose(context, &methods, layout, path, &pasted->takes_sizes))) {
        pasted->owner = "ZermeloDriver";
        wrap(&scan, pasted, argument_count(layout, pasted->takes_sizes));
    }
    memory_free(context, methods.at);
    return context_ok(context);
}
