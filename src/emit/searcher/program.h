/* A whole C program that answers the input of a judge block by the searches of the runtime. */
#pragma once

#include "base/text.h"
#include "lang/rules.h"

enum { PROGRAM_LIMIT = 64 << 10 }; /* bytes; a program is smaller */

/* The rules must have a judge block that brief_open accepts. If they have a formula, it must be
 * proved: of the Grundy value where there are sums, and else of the losses. */
bool program_write(Context *context, const Rules *rules, Text *program);
