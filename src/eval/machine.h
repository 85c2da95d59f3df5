/* The interpreter: what the rules mean. A machine holds the params, the constants, which it
 * evaluates when first read, and one component. It is not re-entrant: a visitor must not call
 * the machine that called it. Errors name the line and the position. */
#pragma once

#include "eval/position.h"
#include "numbers/trend.h"

typedef struct Machine Machine;

Machine *machine_new(Context *context, const Rules *rules);
void machine_free(Machine *machine);

/* ---- Setting up ---- */

/* What the user said about one param or state variable. The value is borrowed. */
typedef struct {
    bool is_given;
    Value value;
} Given;

/* `given` has one entry for each param; defaults fill the rest. A missing value is an error. So
 * is one outside its domain, unless `inside` is not NULL and receives the verdict instead. */
bool machine_set_params(Machine *machine, const Given *given, bool *inside);
/* Sets only those that are given, unchecked; reading one that has no default is then an error.
 * With NULL, reading any is. */
bool machine_assume_params(Machine *machine, const Given *given);
/* As machine_set_params, for the state variables; adds the component to `position` if it is inside.
 */
bool machine_place(Machine *machine, const Given *given, Words *position, bool *inside);

/* A borrowed param or constant, or in the judge block a local. */
Value machine_get(Machine *machine, const Variable *variable);

/* ---- Playing ---- */

typedef struct {
    bool is_over;       /* an end rule or `end if` holds */
    zm_outcome outcome; /* for the player to move, unless scoring */
} Ending;

bool machine_ending(Machine *machine, const int64_t *component, int turn, Ending *ending);
/* For player 0; 0 when the rules have no payoff. */
bool machine_payoff(Machine *machine, const int64_t *component, int turn, int64_t *payoff);

/* Return false to stop. The step is valid only during the call. */
typedef bool StepVisitor(void *user, const Step *step);

/* Visits the legal moves in rule order, without regard to end rules; with `only`, just those of
 * that declaration. Stopping early is no failure. */
bool machine_moves(Machine *machine, const int64_t *component, int turn, const Move *only,
                   StepVisitor *visit, void *user);
/* Visits the one move with these arguments if it is legal, without walking through ranges. */
bool machine_try(Machine *machine, const int64_t *component, int turn, const Move *move,
                 Span arguments, StepVisitor *visit, void *user);

/* ---- Evaluating parts of the rules, outside functions ---- */

/* Sets the state and the turn that later evaluation sees. */
bool machine_load(Machine *machine, const int64_t *component, int turn);
/* Sets a local, such as a move's argument, taking over the caller's reference. */
void machine_set_local(Machine *machine, const Variable *variable, Value value);
/* Test context_ok afterwards. The caller releases the value. */
Value machine_evaluate(Machine *machine, const Expr *expr);
int64_t machine_number(Machine *machine, const Expr *expr);
/* Builds a list, and can leave out repeats, as a move's argument does. The caller releases it. */
List *machine_settle(Machine *machine, const Expr *list, bool skip_repeats);

/* ---- The judge block ---- */

typedef enum { READ_DONE, READ_LEAVES_LOOP, READ_FAILED } ReadResult;

/* What a judge block needs from outside. Each may call machine_evaluate, machine_get,
 * machine_store_read and machine_judge_value, and stops the run by failing the context. */
typedef struct {
    void *user;
    ReadResult (*read)(void *user, Machine *machine, const Stmt *read);
    /* NULL skips each `print` without evaluating it. `line` ends with its newline. */
    bool (*print)(void *user, const char *line, size_t length);
    /* Called when a `require` does not hold; true carries on. NULL skips them unevaluated. */
    bool (*unmet)(void *user, const Stmt *require);
    /* Gives a value of the query's depth, which the machine then owns. */
    Value (*query)(void *user, Machine *machine, const Expr *query);
    /* Optional. The same over a patch of a folded loop, given the keywords that are integers. */
    Trend (*trend)(void *user, Machine *machine, const Expr *query, const Trend *keywords,
                   Patch *patch);
    /* Optional, for `print one of`. Given its lines, each ended by a zero byte, it gives one. */
    const char *(*choose)(void *user, const Text *lines);
    void (*has_skipped_print)(void *user); /* optional */
} JudgeHost;

/* Runs the judge block from a clean start. Use a machine that does nothing else. */
bool machine_run_judge(Machine *machine, const JudgeHost *host);
/* machine_set_local for a value that was read, which may override a default. */
void machine_store_read(Machine *machine, const Variable *variable, Value value);
/* What the judge's variables say about a param or state variable, or with NULL about `turn`. */
Given machine_judge_value(Machine *machine, const Variable *variable);
