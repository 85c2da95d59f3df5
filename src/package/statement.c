/* The files that a setter reads and fills in. What comes from the rules stays text in them. */
#include "package/package.h"

static const char *title_of(const Rules *rules) {
    return *rules->title ? rules->title : "Untitled";
}

bool add_problem_yaml(Context *context, const Rules *rules, const Grading *grading, Text *text) {
    size_t memory = grading->extras.run_memory;
    text_add(context, text, "problem_format_version: legacy\nname: \"");
    for (const char *at = title_of(rules); *at; at++)
        text_add(context, text,
                 strchr("\"\\", *at)        ? "\\%c"
                 : (unsigned char)*at < ' ' ? "\\x%02X"
                                            : "%c",
                 *at);
    text_add(context, text, "\"\nlimits:\n  memory: %zu\n",
             memory ? (memory + (1 << 20) - 1) >> 20 : 256);
    if (judge_has_choices(rules)) return text_add(context, text, "validation: custom\n");
    return grading->options.ignore_case ||
           text_add(context, text, "validator_flags: case_sensitive\n");
}

static void add_tex(Context *context, const char *words, size_t length, Text *text) {
    for (const char *at = words; at < words + length; at++) {
        const char *named = *at == '\\'  ? "\\textbackslash{}"
                            : *at == '~' ? "\\textasciitilde{}"
                            : *at == '^' ? "\\textasciicircum{}"
                            : *at == '<' ? "\\textless{}"
                            : *at == '>' ? "\\textgreater{}"
                            : *at == '|' ? "\\textbar{}"
                                         : NULL;
        if (named)
            text_add(context, text, "%s", named);
        else
            text_add(context, text, strchr("{}$&#%_", *at) ? "\\%c" : "%c",
                     (unsigned char)*at < ' ' ? ' ' : *at);
    }
}

static void add_lines(Context *context, const Rules *rules, Block block, bool of_output,
                      int *last_line, Text *text) {
    for (size_t i = 0; i < block.count; i++) {
        const Stmt *stmt = block.at[i];
        bool is_wanted = of_output ? stmt->kind == STMT_PRINT
                                   : stmt->kind == STMT_READ || stmt->kind == STMT_REQUIRE;
        const char *line = rules->source;
        for (int number = 1; is_wanted && number < stmt->place.line; number++)
            line = strchr(line, '\n') + 1;
        if (is_wanted && stmt->place.line > *last_line) {
            *last_line = stmt->place.line;
            line += strspn(line, " \t");
            text_add(context, text, "\n\\texttt{");
            add_tex(context, line, strcspn(line, "\n"), text);
            text_add(context, text, "}\n");
        }
        add_lines(context, rules, stmt->body, of_output, last_line, text);
        add_lines(context, rules, stmt->otherwise, of_output, last_line, text);
    }
}

bool add_statement(Context *context, const Rules *rules, Text *text) {
    text_add(context, text, "\\problemname{");
    add_tex(context, title_of(rules), strlen(title_of(rules)), text);
    text_add(context, text, "}\n\nTODO: tell the story, and state the moves and who wins.\n");
    for (int of_output = 0; of_output < 2; of_output++) {
        text_add(context, text,
                 "\n\\section*{%s}\n\nTODO: put these lines of the judge block into words.\n",
                 of_output ? "Output" : "Input");
        add_lines(context, rules, rules->judge, of_output, &(int){0}, text);
    }
    return context_ok(context);
}
