/* A submission as a *script*: a program in the rules language, with functions, global variables and
 * a judge block that has no queries. A method prints one, and emit/write/ turns it into C or
 * Python.
 *
 * A script can call what support/library.script defines. `_ = f()` calls for the effect alone. A
 * comment on the lines above a function or a statement goes with it. Its own locals start with `_`;
 * a name from the rules has a tag in front, such as `_ul3_`, so the two kinds never meet. */
#pragma once

#include "base/cache.h"
#include "emit/script/brief.h"
#include "emit/script/entry.h"
#include "reduce/rewrite/printer.h"

/* The function that a method defines. It takes a component's state, and the turn if the rules are
 * partisan. For a score there is a second one, which takes the same. */
typedef enum {
    FORM_LOSES,   /* loses: 1 or 0, where there are no draws */
    FORM_OUTCOME, /* outcome: 1, 0 or -1 */
    FORM_GRUNDY,  /* grundy */
    FORM_MARGIN,  /* margin */
    FORM_NUMBER   /* component: a number for sum_outcome(numbers, turn) */
} ValueForm;

/* An expression for each state variable. */
typedef const char **StateWords;

typedef struct {
    StateWords state;
    const char *flag; /* that says whether the move has added it; NULL for always */
} Part;

/* A legal move, while the lines that follow it are printed. */
typedef struct {
    const Move *move;
    StateWords next;
    const char *gain, *give; /* NULL for none */
    const char *again;       /* NULL for never */
    Part *parts; /* in place of `next`; unless they are numbered, in the list `_parts` */
    size_t part_count;
} Played;

typedef struct Script {
    Printer printer;
    const Brief *brief;
    const Rules *rules;
    Arena arena;

    /* While a simpler game is printed, the two above are of that. */
    const Brief *written;
    const char *prefix; /* of its functions' names */
    Cache reduced_rules;

    /* The method sets these. */
    const char *method; /* its name */
    Text reason;        /* why the program is right, in sentences */
    bool is_unproved;
    ValueForm form;
    bool numbers_parts;   /* by the function `component` */
    const Expr *formula;  /* if it may stand for a call of the function */
    Rules *formula_rules; /* that hold it; the script frees them */
    const char *answer;   /* unless NULL, it stands for the only query, and there is no function */
    void *user;
    int *slopes; /* by move: what one more of its only argument adds to its worth, or 0 */
    Text kernel; /* C to go in front */
    Text resets; /* lines that forget all that rests on the params */

    /* What the state and the turn are called in the code at hand. */
    StateWords state;
    const char *turn;
    bool is_in_judge;

    VECTOR(const Function *) functions; /* of the rules, that the text calls */
    VECTOR(const Variable *) globals;   /* likewise */
    struct Playing *playing;
    struct Judging *judging;
    Entry entry;
} Script;

/* Free it in any case. It must not move. */
bool script_open(Script *script, const Brief *brief);
void script_free(Script *script);
/* Adds the judge block and all that the text uses, and reads it. NULL on failure, and without one
 * if something has declined. The caller frees the rules. */
Rules *script_finish(Script *script);

/* As print. */
void say(Script *script, const char *format, ...);
/* The same, into a string that lives as long as the script. */
const char *spelt(Script *script, const char *format, ...);
/* Says the line, which ends in ":\n", and indents what follows. */
void open_block(Script *script, const char *format, ...);
static inline void close_block(Script *script) {
    script->printer.indent--;
}
/* Gives false. */
bool script_decline(Script *script);
void script_explain(Script *script, const char *format, ...) PRINTF_LIKE(2);
void script_declare(Script *script, const char *name, int depth);
/* Declares a global variable that new params set back to 0 or []. */
void script_cache(Script *script, const char *name, int depth);

StateWords script_own_state(Script *script);
/* "x, y", or "x, y, turn" for partisan rules. */
const char *spell_position(Script *script, StateWords state, const char *turn);
/* Opens `def name(position, more)`, where `more` is empty or starts with a comma. */
void open_function(Script *script, const char *name, const char *more);
const char *form_function(Script *script);
const char *score_function(Script *script);
/* A call of the method's function. */
const char *spell_value(Script *script, StateWords state, const char *turn);

/* ---- moves.c ---- */

typedef void MoveEnd(Script *script, const Played *played, void *user);

/* Loops over the legal moves of one declaration, or with NULL of all. `source`, unless NULL, takes
 * the place of the first argument's list. */
void script_moves(Script *script, const Move *only, const char *source, MoveEnd *end, void *user);
/* Returns the value, in the script's form, where an end rule holds; or `instead`, unless NULL. */
void script_endings(Script *script, const char *instead);
/* The value of having no move. */
const char *spell_stuck(Script *script);
/* That the state is inside the domains; NULL if they have no ends. */
const char *spell_inside(Script *script, StateWords state);
const char *spell_next_turn(Script *script, const Played *played);

typedef const char *ValueSpeller(Script *script, StateWords state, const char *turn);

/* What the move is worth to its player: the outcome, the margin or the Grundy value. In FORM_LOSES,
 * whether it wins. */
const char *spell_worth(Script *script, const Played *played, ValueSpeller *value);

/* ---- For the files of this folder ---- */

const char *tagged(Script *script, char kind, size_t index, const char *name);
const char *spell_name(Script *script, const Variable *variable);
bool print_in_move(Script *script, const Stmt *stmt);
bool print_in_judge(Script *script, const Stmt *stmt);
void print_judge(Script *script);
/* The judge's variable, if it stands for this param, state variable or with NULL the turn. */
const Variable *judge_twin(Script *script, const Variable *variable);
/* validation.c */
void print_validation(Script *script);
void print_item_tests(Script *script, const ReadItem *item);
void print_line_end(Script *script, const Stmt *read);
void print_requirement(Script *script, const Stmt *require);
void print_query(Script *script, const Expr *query);
void print_query_functions(Script *script);
/* The list of characters that `print` shows for the value. */
const char *spell_shown(Script *script, const Expr *value);
/* The same for `rows`, of this depth, which looks as the value does. */
const char *spell_shown_like(Script *script, const char *rows, int own_depth, const Expr *value);
