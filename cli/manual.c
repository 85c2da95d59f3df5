/* The manual page, in the man macros of roff. */
#include <ctype.h>
#include <string.h>

#include "program.h"

static void print_escaped(const char *text) {
    for (bool starts_line = true; *text; starts_line = *text++ == '\n') {
        if (starts_line && *text == '.') fputs("\\&", stdout);
        switch (*text) {
        case '-': fputs("\\-", stdout); break;
        case '\\': fputs("\\e", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '^': fputs("\\(ha", stdout); break;
        case '\n': fputs(starts_line ? ".PP\n" : "\n", stdout); break;
        default: putchar(*text);
        }
    }
}

static void print_line(const char *text) {
    print_escaped(text);
    if (!*text || text[strlen(text) - 1] != '\n') putchar('\n');
}

static void print_entry(const char *term, const char *meaning) {
    fputs(".TP\n\\fB", stdout);
    print_escaped(term);
    puts("\\fR");
    print_line(meaning);
}

static void print_options(const Option *option) {
    for (; option && option->name; option++) {
        char term[OPTION_TERM_SIZE];
        print_entry(option_term(option, term), option->help);
    }
}

static void print_command(const Command *command) {
    printf(".SS zermelo %s ", command->name);
    print_line(command->usage);
    print_escaped(command->summary);
    puts(".");
    if (command->details) print_line(command->details);
    print_options(command->options);
    puts(".PP\n.EX");
    print_line(command->example);
    puts(".EE");
}

void print_manual(void) {
    printf(".TH ZERMELO 1 \"\" \"zermelo %s\" \"User Commands\"\n", zm_version());
    puts(".SH NAME\nzermelo \\- solve two\\-player games exactly, from their rules\n"
         ".SH SYNOPSIS\n.B zermelo\n.I COMMAND GAME\n.RI [ POSITION \"] [\" OPTIONS ]\n"
         ".SH DESCRIPTION\n"
         "Given the rules of a game of perfect information, Zermelo says who wins and how,\n"
         "prints the table, finds and proves the formula, and finds the smallest input on which\n"
         "a solution is wrong.\n"
         ".SH COMMANDS");
    const Command *command;
    for (size_t i = 0; (command = commands[i]); i++) print_command(command);
    puts(".SH COMMON OPTIONS");
    print_options(common_options);
    for (const Topic *topic = topics; topic->title; topic++) {
        fputs(".SH ", stdout);
        for (const char *c = topic->title; *c; c++) putchar(toupper((unsigned char)*c));
        putchar('\n');
        for (size_t i = 0; topic->entries[i][0]; i++)
            print_entry(topic->entries[i][0], topic->entries[i][1]);
    }
    puts(".SH ENVIRONMENT");
    print_entry("CC", "the C compiler for large jobs (default: cc)");
    print_entry("XDG_CACHE_HOME", "compiled rules are kept under it (default: ~/.cache)");
    print_entry("NO_COLOR", "turns colour off");
    puts(".SH SEE ALSO\nThe tutorial and the rules language, in share/doc/zermelo.");
}
