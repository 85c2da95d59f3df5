#include "engine/search/key.h"

static const int64_t *pack_value(KeyWriter *writer, const int64_t *flat, int depth) {
    int64_t first = *flat++;
    if (depth == 0) {
        put_number(writer, first);
    } else if (depth == 1) {
        put_numbers(writer, flat, first);
        flat += first;
    } else {
        put_count(writer, first);
        for (int64_t i = 0; i < first; i++) flat = pack_value(writer, flat, depth - 1);
    }
    return flat;
}

bool key_pack(Context *context, const Rules *rules, const int64_t **component, int turn,
              Keys *keys) {
    size_t room = KEY_ROOM * (1 + component_length(rules, *component));
    if (!VECTOR_RESERVE(context, *keys, keys->count + room)) return false;
    KeyWriter writer = key_start(keys->at + keys->count, rules->is_partisan ? turn : 0);
    for (size_t i = 0; i < rules->state.count; i++)
        *component = pack_value(&writer, *component, rules->state.at[i]->depth);
    keys->count = (size_t)(key_finish(&writer) - keys->at);
    return true;
}

static bool unpack_value(Context *context, KeyReader *reader, int depth, Words *flat) {
    int64_t first = depth ? get_count(reader) : get_number(reader);
    if (!VECTOR_PUSH(context, *flat, first)) return false;
    if (depth == 1) {
        if (!VECTOR_RESERVE(context, *flat, flat->count + (size_t)first)) return false;
        get_numbers(reader, flat->at + flat->count, first);
        flat->count += (size_t)first;
    }
    for (int64_t i = 0; depth > 1 && i < first; i++)
        if (!unpack_value(context, reader, depth - 1, flat)) return false;
    return true;
}

bool key_unpack(Context *context, const Rules *rules, const uint64_t *key, Words *component) {
    KeyReader reader = key_open(key);
    component->count = 0;
    if (!VECTOR_RESERVE(context, *component, 1)) return false;
    for (size_t i = 0; i < rules->state.count; i++)
        if (!unpack_value(context, &reader, rules->state.at[i]->depth, component)) return false;
    return true;
}
