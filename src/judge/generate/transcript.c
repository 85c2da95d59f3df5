#include "judge/generate/transcript.h"

void transcript_free(Context *context, Transcript *transcript) {
    MEMORY_FREE(context, transcript->records.at, transcript->words.at);
    *transcript = (Transcript){0};
}

bool transcript_add(Context *context, Transcript *transcript, const ReadItem *item, Span flat) {
    return VECTOR_PUSH(context, transcript->records, (Record){item, transcript->words.count}) &&
           words_add(context, &transcript->words, flat);
}

bool transcript_copy(Context *context, const Transcript *from, Transcript *to) {
    transcript_clear(to);
    for (size_t i = 0; i < from->records.count; i++)
        if (!transcript_add(context, to, from->records.at[i].item, transcript_value(from, i)))
            return false;
    return true;
}
