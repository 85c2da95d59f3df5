/* Making transcripts: from patterns, by small changes, at other sizes, and of many cases. The
 * numbers INT64_MIN and INT64_MAX stand for the ends of whatever range a value meets. */
#pragma once

#include "base/integers.h"
#include "base/random.h"
#include "judge/generate/transcript.h"
#include "judge/read/layout.h"

enum { LONGEST_PERIOD = 6 };

typedef struct {
    Context *context;
    const Layout *layout;
    Random random;
    Words notables; /* values that the solver has found to be special */
    Words flat;
} Editor;

void editor_free(Editor *editor);

/* Each replaces `to`. */

/* Changes a few values or lengths. */
bool edit_mutate(Editor *editor, const Transcript *from, Transcript *to);
/* Asks for this many elements in each list, and with `rows` in each of its rows, or 0 to keep
 * those. A longer list repeats; or with `pads`, its middle element does. */
bool edit_resize(Editor *editor, const Transcript *from, int64_t size, int64_t rows, bool pads,
                 Transcript *to);
/* One case of this size, whose lists and trees follow the pattern of that number. The first few
 * are the plainest: all high, all low, rising, falling. */
bool edit_pattern(Editor *editor, size_t number, int64_t size, Transcript *to);
/* One case, whose integers are these in turn, in lists as long as there are integers. */
bool edit_values(Editor *editor, const Transcript *from, Span values, Transcript *to);
/* Adds the case of `from` to the cases of `pack`, which may be empty. */
bool edit_pack(Editor *editor, const Transcript *from, Transcript *pack);
