/* A command is one file that defines a Command, and an entry in commands.c. main.c parses the
 * command line, applies the options that all commands share, runs the command, and then checks that
 * standard output was written.
 *
 * Functions here that return false or NULL have printed the cause; exit with EXIT_USAGE. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "zermelo.h"

enum {
    EXIT_ANSWERED,
    EXIT_WRONG, /* the solution or formula under test */
    EXIT_USAGE, /* bad usage, rules or input, or a file that cannot be read or written */
    EXIT_NO_ANSWER
};

typedef struct {
    const char *name;  /* "seed" for --seed; NULL ends a table */
    const char *value; /* "N", "FILE", or the choices as "text|csv"; NULL for a flag */
    const char *help;  /* one line */
    char letter;       /* 'o' for -o, or 0 */
} Option;

/* In the order of zm_value. */
#define VALUE_CHOICES "outcome|grundy|margin|score|remoteness|canonical|class|temperature|genus"

typedef struct Call Call;

typedef struct {
    const char *name;
    const char *summary;    /* one line, with no full stop */
    const char *usage;      /* what follows the name: "GAME [POSITION]" */
    const char *details;    /* paragraphs for the help, wrapped at 80 columns; may be NULL */
    const char *example;    /* one or more lines, each starting with "zermelo " */
    const Option *options;  /* its own; may be NULL */
    bool has_json;          /* otherwise --json is refused */
    bool takes_program;     /* the words after `--` go to Call.program, not to the operands */
    int (*run)(Call *call); /* gives the exit code */
} Command;

typedef struct {
    const Option *option;
    const char *value; /* "" for a flag */
} Setting;

/* One run of a command. main.c frees all of it. */
struct Call {
    const Command *command;
    zm_context *context; /* has the limits, the engine, progress and --explain set */
    zm_game *game;       /* after open_game */
    bool json;
    const char *const *operands; /* a word that starts with `-` is one, unless a letter follows */
    size_t operand_count;
    const char *const *program; /* NULL without `--`; else it ends with NULL */
    size_t program_count;
    const Setting *settings; /* every option as given, in order */
    size_t setting_count;
};

/* ---- Options and operands ---- */

/* The last value given, "" for a flag, or NULL when the option is absent. */
const char *option_text(const Call *call, const char *name);
/* The values of a repeatable option, from 0; NULL past the last. */
const char *option_nth(const Call *call, const char *name, size_t index);
/* These leave `*value` alone when the option is absent. */
bool option_integer(const Call *call, const char *name, int64_t low, int64_t high, int64_t *value);
bool option_seconds(const Call *call, const char *name, double *value); /* 2, 0.5, 500ms, 3m */
bool option_size(const Call *call, const char *name, size_t *value);    /* 512M, 2G */
/* The place of the value among the choices "a|b|c" in the option's table, from 0. */
bool option_choice(const Call *call, const char *name, int *value);
/* An integer in any spelling, such as 1e6 or 10^6. `what` names it in the message. */
bool read_integer(const Call *call, const char *what, const char *text, int64_t low, int64_t high,
                  int64_t *value);

/* Removes and gives the first operand. `what`, such as "FORMULA", names it if it is missing. */
const char *take_operand(Call *call, const char *what);
bool no_more_operands(const Call *call);
/* Takes the first operand and opens it as call->game. Gives EXIT_ANSWERED or the exit code. */
int open_game(Call *call);

/* ---- Messages, on standard error ---- */

/* Prints "zermelo: " and a line. */
void notice(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* A notice, and where to find help. Gives EXIT_USAGE. */
int usage_error(const Call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Prints zm_message unless the status is ZM_OK, and gives the exit code for the status. */
int report(const Call *call, zm_status status);
/* Says that an answer rests on a formula that is only checked. */
void notice_unproved(void);
/* Removes the progress line. The functions here do so themselves; call it before a printf that
 * follows library work, unless report() came between. */
void progress_clear(void);
/* Whether Ctrl-C or the like has come. Library calls then end with ZM_CANCELLED; clean up and
 * return, and main.c ends the process by that signal. */
bool interrupted(void);

/* ---- Input and output ---- */

/* Reads a file, or standard input if `path` is NULL or "-". Adds a zero byte. Free the result. */
char *read_input(const char *path, size_t *length);
/* As mkdir -p. */
bool make_folders(const char *folder);
/* Prints the object as one line and releases it. NULL, from a failed json_pack, is reported as a
 * lack of memory. Gives the exit code. */
int print_json(json_t *object);
/* A JSON string from any bytes; those that are not UTF-8 become U+FFFD. */
json_t *json_text(const char *bytes, size_t length);
json_t *json_texts(const char *const *strings, size_t count);
/* Whether to colour a stream: it is a terminal, and $NO_COLOR and $TERM do not object. */
bool wants_colour(FILE *stream);

/* A file that takes the place of the old one only when it is complete. Standard output, devices
 * and pipes are written straight through. */
typedef struct {
    FILE *file;
    const char *name;
    char *target, *temporary; /* NULL when writing straight through */
    int error;                /* the first errno from output_write */
} Output;

/* `path` NULL or "-" is standard output. */
bool output_open(Output *output, const char *path);
/* A zm_writer whose `user` is an Output. */
bool output_write(void *output, const char *bytes, size_t length);
/* Ends the output after work that gave `status`: keeps it only if that is ZM_OK and all was
 * written. Reports any failure of either, and gives the exit code. */
int output_close(const Call *call, Output *output, zm_status status);
