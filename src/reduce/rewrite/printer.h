/* New rules from old: prints checked rules back to source, with the changes that hooks make, and
 * reads that. The new rules have a source of their own, so every engine and the prover take them.
 *
 * Params, state variables, constants and moves keep their names and their order. The judge block
 * and the defaults of the state are left out, and text becomes plain integers. */
#pragma once

#include "eval/machine.h"

typedef struct Printer Printer;

/* Each is optional. It gives true if it has printed the thing, or wants it left out; to print it
 * with changes inside, it can call the print_plain function of that kind. */
typedef struct {
    bool (*expr)(Printer *printer, const Expr *expr); /* in brackets, unless an atom */
    bool (*stmt)(Printer *printer, const Stmt *stmt); /* whole lines, as are the rest */
    bool (*declaration)(Printer *printer, const Variable *variable);
    bool (*move)(Printer *printer, const Move *move);
    bool (*end_rule)(Printer *printer, const EndRule *rule);
    bool (*payoff)(Printer *printer, const Expr *payoff);
    /* These add lines to the body of a move. */
    void (*before_body)(Printer *printer, const Move *move);
    void (*after_body)(Printer *printer, const Move *move);
    /* Takes the place of every %v. */
    void (*name)(Printer *printer, const Variable *variable);
} PrintHooks;

/* Set the first four, and zero the rest. Failures stay in the context. */
struct Printer {
    Context *context;
    const Rules *rules;
    PrintHooks hooks;
    void *user;

    bool is_declined; /* a hook sets it on meeting what it cannot keep exact */
    int indent;       /* of the lines that start from now on */
    Text text;
    size_t underscores; /* in front of a new name; more than any old one has */
    VECTOR(const Function *) called;
};

/* Indents each line that it starts. In `format`:
 *
 *     %e  const Expr *, through the hook     %v  const Variable *, its name
 *     %b  Block, a level deeper; after ":\n" %d  int64_t
 *     %s  const char *                       %%  the sign itself
 *     %n  const char *, size_t: a new name with a number after it
 *     $   makes the word after it a name that the old rules do not have
 *
 * The new rules can call `$check(value, condition)`, which gives the value or raises an error.
 * A negative %d counts from the end where it is a whole index or bound of a slice. */
void print(Printer *printer, const char *format, ...);
void print_from_list(Printer *printer, const char *format, va_list rest);

void print_plain_expr(Printer *printer, const Expr *expr);
void print_plain_stmt(Printer *printer, const Stmt *stmt);
void print_plain_declaration(Printer *printer, const Variable *variable);
/* What follows a variable's name, such as "[] in 0..9", without `levels` pairs of brackets. */
void print_type(Printer *printer, const Variable *variable, int levels);
/* A line that requires the value of the new `name`, or with NULL of the variable itself, to lie in
 * the variable's domain. */
void print_domain_test(Printer *printer, const Variable *variable, const char *name, size_t number);
/* A move's first line from its opening bracket on, without the first `skipped` arguments. A `gate`
 * other than NULL is a format for a condition that comes before the guard. */
void print_move_head(Printer *printer, const Move *move, size_t skipped, const char *gate);
/* With what the hooks add. */
void print_move_body(Printer *printer, const Move *move);
/* Every declaration, move and end rule. More can be printed before and after. */
void print_rules(Printer *printer);

/* Forgets the text, for another pass over the rules. */
void printer_restart(Printer *printer);
/* Adds the functions that the text calls, reads it, and frees what the printer holds. NULL on
 * failure, and without one if the printer declined or the text is not valid. */
Rules *printer_finish(Printer *printer);

/* A machine for rules whose params are those of `old`, with their values in `old_machine`, and then
 * one for each of `more`, which are borrowed. NULL as above, if a value is outside its domain. */
Machine *machine_for_rewritten(Context *context, const Rules *rules, const Rules *old,
                               Machine *old_machine, const Value *more);
