#include "emit/write/source.h"

#include <ctype.h>

#include "base/embedded.h"
#include "emit/write/prune.h"
#include "emit/write/writer.h"

enum { COMMENT_WIDTH = 97 };

bool source_allows_method(Language language, const char *name) {
    for (const char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && *at != '_') return false;
    return isalpha((unsigned char)*name) && strcmp(name, "Solution") != 0 &&
           (isupper((unsigned char)*name) && language == LANGUAGE_C
                ? strpbrk(name, "abcdefghijklmnopqrstuvwxyz") != NULL
                : !name_is_reserved(&(Writer){.language = language}, name, false));
}

static void write_head(const Script *script, Text *source) {
    Context *context = script->brief->context;
    const char *title = script->rules->title;
    Text words = {0};
    if (script->is_unproved)
        text_add(context, &words, "UNPROVED: this rests on a formula that was only checked. ");
    if (script->brief->purpose != TO_ANSWER)
        text_add(context, &words, "The %s. ",
                 script->brief->purpose == TO_VALIDATE ? "validator of the input"
                                                       : "checker of the output");
    text_add(context, &words, "%.100s%s by Zermelo. %s", title, *title ? "," : "Written",
             script->brief->purpose == TO_VALIDATE ? "" : text_string(&script->reason));
    for (size_t i = 0, start = 0, gap = 0; i < words.count; i++) {
        if (words.at[i] == '\n') words.at[i] = ' ';
        if (words.at[i] == ' ') gap = i;
        if (i - start >= COMMENT_WIDTH && gap > start) words.at[(start = gap + 1) - 1] = '\n';
    }
    add_comment_text(context, text_string(&words),
                     script->brief->language == LANGUAGE_C ? "// " : "# ", source);
    memory_free(context, words.at);
}

static bool calls(const Rules *rules, const char *name) {
    for (size_t i = 0; i < rules->function_count; i++)
        if (strcmp(rules->functions[i]->name, name) == 0) return true;
    return false;
}

static bool reads_lists(const Expr *expr, const void *unused) {
    (void)unused;
    return expr->kind == EXPR_CALL && strcmp(expr->function->name, "sized") == 0;
}

static const char *reader_file(const Brief *brief, const Rules *rules) {
    static const char *const general[] = {"read_character", "read_word",    "read_raw_word",
                                          "read_line",      "line_goes_on", "open_bracket",
                                          "list_goes_on",   "read_letter"};
    bool is_c = brief->language == LANGUAGE_C;
    if (brief->class_method) return is_c ? "src/emit/support/class.hpp" : NULL;
    bool is_general = brief->purpose == TO_VALIDATE;
    for (size_t i = 0; i < COUNT_OF(general); i++) is_general |= calls(rules, general[i]);
    if (is_c) return is_general ? "src/emit/support/read_any.h" : "src/emit/support/read_numbers.h";
    if (is_general) return "src/emit/support/read_any.py";
    return calls(rules, "more") || block_contains(rules->judge, reads_lists, NULL)
               ? "src/emit/support/read_lists.py"
               : "src/emit/support/read_numbers.py";
}

/* A function of one short statement takes one line, and only long ones have a gap after them. */
static void add_compactly(Context *context, const char *code, Text *source) {
    for (const char *end; (end = strstr(code, "\n\n")); code = end + 2) {
        const char *head = *code == '/' ? strstr(code, "*/\n") + 3 : code,
                   *body = strchr(head, '\n') + 1;
        bool is_short =
            body < end && strchr(body, '\n') == end - 2 && end - head < COMMENT_WIDTH + 16;
        if (is_short)
            text_add(context, source, "%.*s %.*s }\n", (int)(body - 1 - code), code,
                     (int)(end - 2 - body - 4), body + 4);
        else
            text_add_bytes(context, source, code, (size_t)(end + 1 + (end - code > 400) - code));
    }
    if (source->at[source->count - 2] != '\n') text_add(context, source, "\n");
}

static void write_includes(const Script *script, const char *code, Text *source) {
    Context *context = script->brief->context;
    bool is_class = script->brief->class_method;
    if (script->kernel.count)
        text_add(context, source,
                 "#include <stdalign.h>\n#include <stdbool.h>\n#include <stddef.h>\n#include "
                 "<stdint.h>\n");
    text_add(context, source, "#include <stdio.h>\n");
    if (source_mentions(code, "exit") || source_mentions(code, "realloc") ||
        source_mentions(code, "free"))
        text_add(context, source, "#include <stdlib.h>\n");
    if (script->kernel.count || source_mentions(code, "memcpy") || source_mentions(code, "strchr"))
        text_add(context, source, "#include <string.h>\n");
    text_add(context, source,
             is_class ? "#include <string>\n#include <vector>\n\nnamespace zermelo {\n\n" : "\n");
}

static bool gather_support(const Script *script, const char *lists, const char *reader,
                           Text *support) {
    bool is_c = script->brief->language == LANGUAGE_C;
    return text_add(
        script->brief->context, support, "%s\n%s\n%s\n%s",
        embedded_text(is_c ? "src/emit/support/numbers.h" : "src/emit/support/support.py"),
        is_c ? embedded_text(lists) : "", reader ? embedded_text(reader) : "",
        script->brief->purpose == TO_VALIDATE
            ? strstr(embedded_text("src/emit/support/read_strict.py"), "echoed:")
        : script->kernel.count ? embedded_text("src/emit/support/capped_call.h")
                               : "");
}

/* Whether no list has rows, and none is made but the global ones. */
static bool needs_few_lists(const char *needed, const char *code) {
    static const char *const others[] = {"new_list", "view_rows", "extend",      "release",
                                         "push_row", "row_at",    "remove_at",   "compare",
                                         "discard",  "key_of",    "capped_score"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (source_defines(needed, others[i])) return false;
    return !strstr(code, ".row[");
}

bool source_write(const Script *script, const Rules *rules, Text *source) {
    const Brief *brief = script->brief;
    Context *context = brief->context;
    bool is_c = brief->language == LANGUAGE_C;
    const char *reader = reader_file(brief, rules);
    bool is_checker = brief->purpose == TO_CHECK;
    const char *before = embedded_text("src/emit/support/checker_before.hpp"),
               *after = embedded_text("src/emit/support/checker_after.hpp");
    Text support = {0}, needed = {0}, checker = {0};
    if (is_checker)
        text_add(context, &checker, "%s%s%s", text_string(&script->kernel), before, after);
    gather_support(script, "src/emit/support/lists.h", reader, &support);
    Writer writer = {context,
                     rules,
                     brief->language,
                     text_string(&support),
                     is_checker ? text_string(&checker) : text_string(&script->kernel),
                     .main_head = is_checker ? "static void answer(void)" : "int main(void)"};
    if (writer_open(&writer, brief->class_method))
        (is_c ? write_c : write_python)(&writer, brief->class_method ? &script->entry : NULL,
                                        brief->class_method);
    if (context_ok(context) &&
        prune_source(context, support.at, text_string(&writer.text), &needed) && is_c &&
        needs_few_lists(text_string(&needed), text_string(&writer.text))) {
        support.count = needed.count = 0;
        if (gather_support(script, "src/emit/support/few_lists.h", reader, &support))
            prune_source(context, support.at, text_string(&writer.text), &needed);
    }
    if (context_ok(context)) {
        if (brief->purpose == TO_VALIDATE) text_add(context, source, "#!/usr/bin/env python3\n");
        write_head(script, source);
        if (is_c) write_includes(script, text_string(&needed), source);
        if (is_checker)
            text_add(context, source, "enum { IS_FOR_KATTIS = %d, IGNORES_CASE = %d };\n\n%s\n",
                     brief->is_for_kattis, brief->ignores_case, before);
        if (script->kernel.count) text_add(context, source, "%s\n", script->kernel.at);
        if (is_c && context_ok(context)) add_compactly(context, text_string(&needed), source);
        text_add(context, source, "%s%s", is_c ? "" : text_string(&needed),
                 text_string(&writer.text));
    }
    if (is_checker) text_add(context, source, "%s", after);
    writer_free(&writer);
    MEMORY_FREE(context, support.at, needed.at, checker.at);
    return context_ok(context);
}
