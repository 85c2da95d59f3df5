/* Holds emitted programs against the plain engine. */
#pragma once

#include "support/testing.h"

typedef enum { NO_ANSWER, DECLINES, AGREES } Agreed;

/* Within a little work. */
bool plain_engine_answers(const char *rules, const char *input);
/* Writes the program by this method, in C and where it can in Python, and fails the test if one
 * prints other words than the plain engine. NULL stands for the searcher of whole C programs. */
Agreed submission_agrees(const char *rules, const char *input, const char *method);
