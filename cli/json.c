#include <stdlib.h>
#include <string.h>

#include "command.h"

int print_json(json_t *object) {
    char *text = object ? json_dumps(object, JSON_COMPACT) : NULL;
    json_decref(object);
    if (!text) {
        notice("out of memory while writing JSON");
        return EXIT_NO_ANSWER;
    }
    Output output;
    output_open(&output, NULL);
    output_write(&output, text, strlen(text));
    output_write(&output, "\n", 1);
    free(text);
    return output_close(NULL, &output, ZM_OK);
}

/* The length of the character that starts here, or 0 if the bytes are not UTF-8. */
static size_t character_length(const char *bytes, size_t left) {
    unsigned char lead = (unsigned char)*bytes;
    if (lead < 0x80) return 1;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    json_t *probe = length <= left ? json_stringn(bytes, length) : NULL;
    json_decref(probe);
    return probe ? length : 0;
}

json_t *json_text(const char *bytes, size_t length) {
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'};
    json_t *text = json_stringn(length ? bytes : "", length);
    if (text) return text;
    char *mended = malloc(sizeof replacement * length + 1);
    if (!mended) return NULL;
    char *end = mended;
    for (size_t i = 0; i < length;) {
        size_t size = character_length(bytes + i, length - i);
        end = size ? mempcpy(end, bytes + i, size) : mempcpy(end, replacement, sizeof replacement);
        i += size ? size : 1;
    }
    text = json_stringn(mended, (size_t)(end - mended));
    free(mended);
    return text;
}

json_t *json_texts(const char *const *strings, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        if (json_array_append_new(array, json_text(strings[i], strlen(strings[i]))) != 0) {
            json_decref(array);
            return NULL;
        }
    return array;
}
