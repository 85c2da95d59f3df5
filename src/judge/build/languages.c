#include "judge/build/languages.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/embedded.h"
#include "os/file.h"

enum { TABLE_LIMIT = 1 << 20 };

const char *toolchain_value(const Toolchain *toolchain, const char *key, size_t index) {
    for (size_t i = 0; i < toolchain->count; i++)
        if (strcmp(toolchain->keys[i].key, key) == 0 && index-- == 0)
            return toolchain->keys[i].value;
    return NULL;
}

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && strchr(" \t", end[-1]);) *--end = '\0';
    return text;
}

static bool takes(const Toolchain *toolchain, const char *path) {
    const char *own = strrchr(path, '.'), *endings = toolchain_value(toolchain, "endings", 0);
    for (size_t length; own && endings && (length = strcspn(endings += strspn(endings, " "), " "));
         endings += length)
        if (length == strlen(own) && strncasecmp(endings, own, length) == 0) return true;
    return false;
}

static bool is_key(const char *word) {
    static const char *const keys[] = {"endings", "package",      "tests",  "classes",  "copy",
                                       "blank",   "blank-pasted", "main",   "owner",    "method",
                                       "before",  "add",          "append", "argument", "driver",
                                       "build",   "sanitize",     "run"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i], word) == 0) return true;
    return false;
}

/* Leaves the section that takes the file in `toolchain`, if there is one. */
static bool search_table(Context *context, Arena *arena, const char *name, const char *table,
                         const char *path, Toolchain *toolchain, Text *endings) {
    char *rest = arena_copy(context, arena, table, strlen(table));
    for (int number = 1; context_ok(context); number++) {
        char *line = rest ? trimmed(strsep(&rest, "\n")) : NULL;
        if (!line || *line == '[') {
            if (toolchain->name && takes(toolchain, path)) return true;
            const char *own = toolchain_value(toolchain, "endings", 0);
            if (own) text_add(context, endings, " %s", own);
            *toolchain = (Toolchain){.name = line ? strsep(&(char *){line + 1}, "]") : NULL};
            if (!line) break;
        } else if (*line && *line != '#') {
            const char *key = trimmed(strsep(&line, "="));
            if (!line || !toolchain->name)
                return context_fail(context, ZM_INVALID,
                                    "%s:%d: expected `[Language]` or `key = value`", name, number);
            if (!is_key(key))
                return context_fail(context, ZM_INVALID, "%s:%d: there is no key `%s`", name,
                                    number, key);
            (void)ARENA_PUSH(context, arena, toolchain->keys, toolchain->count,
                             (LanguageKey){key, trimmed(line)});
        }
    }
    return context_ok(context);
}

static bool read_own_table(Context *context, Text *name, Text *table) {
    const char *given = getenv("ZERMELO_LANGUAGES"), *config = getenv("XDG_CONFIG_HOME"),
               *home = getenv("HOME");
    bool has_config = config && *config;
    if (given && *given)
        text_add(context, name, "%s", given);
    else if (has_config || home)
        text_add(context, name, "%s%s/zermelo/languages.txt", has_config ? config : home,
                 has_config ? "" : "/.config");
    if (!name->count || (!(given && *given) && access(name->at, F_OK) != 0))
        return context_ok(context);
    Text bytes = {0};
    Characters characters = {0};
    if (file_read(context, name->at, TABLE_LIMIT, &bytes) &&
        text_decode(context, name->at, text_string(&bytes), bytes.count, &characters))
        for (size_t i = 0; i < characters.count; i++)
            text_add_character(context, table, characters.at[i]);
    MEMORY_FREE(context, bytes.at, characters.at);
    return context_ok(context);
}

bool toolchain_find(Context *context, Arena *arena, const char *path, Toolchain *toolchain,
                    Text *endings) {
    Text name = {0}, table = {0};
    *toolchain = (Toolchain){0};
    if (read_own_table(context, &name, &table) &&
        search_table(context, arena, text_string(&name), text_string(&table), path, toolchain,
                     endings) &&
        !toolchain->name)
        search_table(context, arena, "languages.txt",
                     embedded_text("src/judge/support/languages.txt"), path, toolchain, endings);
    MEMORY_FREE(context, name.at, table.at);
    return context_ok(context) &&
           (!toolchain->name || toolchain_value(toolchain, "run", 0) ||
            context_fail(context, ZM_INVALID, "the language %s has no `run`", toolchain->name));
}
