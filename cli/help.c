/* The help, which like the manual page and the completion is made from the table of commands. */
#include <string.h>

#include "program.h"

enum { TERM_WIDTH = 23 };

const Topic topics[] = {{"Games",
                         {{"rules.game", "a rules file"},
                          {"king", "a bundled game; 'zermelo list' names them"},
                          {"0.77", "an octal code, whose state variable is n"}}},
                        {"Positions",
                         {{"x=3 y=10^6", "values by name; also 1e6, 10**6 or 1_000_000"},
                          {"3 4", "the params, then the state variables, that lack defaults"},
                          {"piles=2,7,9", "a list; also [2, 7, 9], or nested as [[1,2],[3]]"},
                          {"s=++--", "text"},
                          {"piles=@FILE", "a value from a file; @- is standard input"},
                          {"5 + 7", "a sum of components"},
                          {"turn=1", "the second player is to move"}}},
                        {"Exit codes",
                         {{"0", "answered"},
                          {"1", "the solution or formula under test is wrong"},
                          {"2", "bad usage, rules or input, or a failed read or write"},
                          {"3", "no answer: a limit was reached, or nothing was found"}}},
                        {0}};

static void print_entry(FILE *stream, int width, const char *term, const char *meaning) {
    if ((int)strlen(term) < width)
        fprintf(stream, "  %-*s %s\n", width, term, meaning);
    else
        fprintf(stream, "  %s\n  %*s %s\n", term, width, "", meaning);
}

void print_overview(FILE *stream) {
    fputs("Zermelo solves two-player games exactly, from their rules.\n\n"
          "Usage: zermelo COMMAND GAME [POSITION] [OPTIONS]\n\nCommands:\n",
          stream);
    const Command *command;
    for (size_t i = 0; (command = commands[i]); i++)
        print_entry(stream, 13, command->name, command->summary);
    for (const Topic *topic = topics; topic->title; topic++) {
        fprintf(stream, "\n%s:\n", topic->title);
        for (size_t i = 0; topic->entries[i][0]; i++)
            print_entry(stream, 13, topic->entries[i][0], topic->entries[i][1]);
    }
    fputs("\nExample:\n  zermelo solve stone-game-ii 2 7 9 4 4\n\n"
          "'zermelo COMMAND --help' gives a command's options; 'zermelo --version' the version.\n",
          stream);
}

const char *option_term(const Option *option, char term[OPTION_TERM_SIZE]) {
    char letter[8] = "";
    if (option->letter) snprintf(letter, sizeof letter, "-%c, ", option->letter);
    snprintf(term, OPTION_TERM_SIZE, "%s--%s%s%s", letter, option->name, option->value ? " " : "",
             option->value ? option->value : "");
    return term;
}

static void print_option(const Option *option) {
    char term[OPTION_TERM_SIZE];
    print_entry(stdout, TERM_WIDTH, option_term(option, term), option->help);
}

static void print_lines(const char *indent, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        printf("%s%.*s\n", indent, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

void print_command_help(const Command *command) {
    if (command->takes_program || !*command->usage)
        printf("Usage: zermelo %s [OPTIONS]%s%s", command->name, *command->usage ? " " : "",
               command->usage);
    else
        printf("Usage: zermelo %s %s [OPTIONS]", command->name, command->usage);
    printf("\n\n%s.\n", command->summary);
    if (command->details) {
        putchar('\n');
        print_lines("", command->details);
    }
    size_t index = 0;
    if (command->options) puts("\nOptions:");
    for (; command->options && command->options[index].name; index++)
        print_option(&command->options[index]);
    puts("\nCommon options:");
    for (const Option *option; (option = command_option(command, index)); index++)
        print_option(option);
    puts("\nExample:");
    print_lines("  ", command->example);
}

static int run_help(Call *call) {
    enum { TEXT, MANUAL, COMPLETION };
    int format = TEXT;
    const char *name = call->operand_count ? take_operand(call, "COMMAND") : NULL;
    const Command *command = name ? find_command(name) : NULL;
    if ((name && !command) || !no_more_operands(call) || !option_choice(call, "format", &format))
        return EXIT_USAGE;
    if (format == MANUAL)
        print_manual();
    else if (format == COMPLETION)
        print_completion();
    else if (command)
        print_command_help(command);
    else
        print_overview(stdout);
    return EXIT_ANSWERED;
}

static const Option options[] = {
    {"format", "text|man|bash", "the manual page, or the completion script for bash", 0}, {0}};

const Command help_command = {
    .name = "help",
    .summary = "Show the commands, or the options of one",
    .usage = "[COMMAND]",
    .example = "zermelo help table",
    .options = options,
    .run = run_help,
};
