/* An input as the values that each item reads, in order. Unlike choices, these can be edited
 * freely: the generator imitates a transcript as far as the constraints allow. It brings each value
 * into its range, and repeats a list, or an item's values, where more are needed. */
#pragma once

#include "base/words.h"
#include "lang/rules.h"

typedef struct {
    const ReadItem *item;
    size_t start; /* of its flat form */
} Record;

/* Zeroed, it is empty. */
typedef struct {
    VECTOR(Record) records;
    Words words;
} Transcript;

void transcript_free(Context *context, Transcript *transcript);
/* `flat` must not lie inside the transcript. */
bool transcript_add(Context *context, Transcript *transcript, const ReadItem *item, Span flat);
bool transcript_copy(Context *context, const Transcript *from, Transcript *to);

static inline void transcript_clear(Transcript *transcript) {
    transcript->records.count = transcript->words.count = 0;
}

static inline Span transcript_value(const Transcript *transcript, size_t index) {
    size_t start = transcript->records.at[index].start;
    size_t end = index + 1 < transcript->records.count ? transcript->records.at[index + 1].start
                                                       : transcript->words.count;
    return (Span){transcript->words.at + start, end - start};
}
