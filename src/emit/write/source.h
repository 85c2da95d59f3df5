/* A finished script as a whole file. */
#pragma once

#include "emit/script/script.h"

/* `rules` are what script_finish gave. */
bool source_write(const Script *script, const Rules *rules, Text *source);
/* Whether the language allows a method of this name. */
bool source_allows_method(Language language, const char *name);
