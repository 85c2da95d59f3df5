/* The table of languages: the user's own, then support/languages.txt. */
#pragma once

#include "base/arena.h"
#include "base/text.h"

typedef struct {
    const char *key, *value;
} LanguageKey;

/* One section. Its strings are in the arena. */
typedef struct {
    const char *name; /* NULL if no section has the file's ending */
    LanguageKey *keys;
    size_t count;
} Toolchain;

/* Fails only on a table that cannot be read. `endings` receives those of all the sections that
 * were passed over. */
bool toolchain_find(Context *context, Arena *arena, const char *path, Toolchain *toolchain,
                    Text *endings);
/* The values of a key, from 0; NULL past the last. */
const char *toolchain_value(const Toolchain *toolchain, const char *key, size_t index);
