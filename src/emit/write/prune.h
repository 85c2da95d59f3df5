/* C and Python as text: what it defines, what it uses, and how to make it short. */
#pragma once

#include "base/text.h"

/* Appends the source without the definitions that neither it nor `user` needs. It also leaves out
 * `#include` lines and a Python module's description. */
bool prune_source(Context *context, const char *source, const char *user, Text *pruned);
bool source_defines(const char *source, const char *name);
bool source_mentions(const char *source, const char *name);
/* Until C is below `limit` bytes, drops its comments and spaces, and then its long names. */
void fit_source(Context *context, Text *source, size_t limit);

/* Adds whole lines, each after the margin, in which nothing can end the comment or act. */
void add_comment_text(Context *context, const char *text, const char *margin, Text *source);
