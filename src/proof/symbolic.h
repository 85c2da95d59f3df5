/* Runs the rules on terms instead of numbers.
 *
 * Both arms of a branch run, each under its condition, and an assignment takes effect only where
 * that holds. Lists have a known length and loops a known count. Anything else is unsupported. */
#ifndef ZERMELO_PROOF_SYMBOLIC_H
#define ZERMELO_PROOF_SYMBOLIC_H

#include "eval/machine.h"
#include "proof/term.h"

enum { SYMBOLIC_LIST_LIMIT = 4096 };

/* An integer or a list. */
typedef struct Symbol {
    const Term *number; /* NULL for a list */
    const struct Symbol *items;
    size_t count;
    const Term *presence; /* as an element: where a filter keeps it; NULL for everywhere */
} Symbol;

/* A variable. Zeroed, it was never assigned. */
typedef struct {
    Symbol value;
    const Term *is_set;
    /* The last assignment and its path: on that same path, a read needs no conditional. */
    Symbol latest;
    const Term *latest_path;
} Slot;

typedef struct {
    Context *context;
    Terms *terms;
    Machine *machine; /* has the params, for the constants; NULL if some are open */
    Slot *params, *constants, *state, *locals;
    const Term *turn;

    const Term *path;  /* where the statement at hand runs */
    const Term *legal; /* where no `require` has failed */
    const Term *again;
    const Term *fault;    /* where an error other than overflow was met */
    const Term *overflow; /* at least where a value left 64 bits */

    const Term *broken, *continued; /* where the innermost loop was left or cut short */
    Slot *result;                   /* of the innermost call */
    int depth, steps_left;
    size_t next_bound;
    bool is_unsupported;
    Place unsupported_at;
} Symbolic;

/* Notes that the code at this place cannot be run on terms, and gives an unknown integer. */
Symbol symbolic_give_up(Symbolic *run, Place place);
/* Counts one step of work; false when the run should stop. */
bool symbolic_step(Symbolic *run, Place place);
void symbolic_fault(Symbolic *run, const Term *condition);

Symbol symbol_from_value(Symbolic *run, Value value, int depth, Place place);
Symbol symbol_choose(Symbolic *run, const Term *condition, Symbol yes, Symbol no, Place place);
Symbol symbol_join(Symbolic *run, Symbol a, Symbol b, Place place);
const Term *symbol_equal(Symbolic *run, Symbol a, Symbol b, Place place);
/* Where element `index` of the list is present, and equals no element before it. */
const Term *symbol_is_first(Symbolic *run, Symbol list, size_t index, Place place);
/* Whether it is a list with no element that a filter may drop. */
bool symbol_is_plain_list(Symbol symbol);

Slot slot_holding(Symbolic *run, Symbol value);
Symbol symbolic_read(Symbolic *run, const Variable *variable, Place place);

Symbol symbolic_value(Symbolic *run, const Expr *expr);
const Term *symbolic_number(Symbolic *run, const Expr *expr);
const Term *symbolic_member(Symbolic *run, Symbol element, const Expr *list);
Symbol symbolic_builtin(Symbolic *run, const Expr *expr);
Symbol symbolic_list(Symbolic *run, const Expr *expr);
/* The list of the EXPR_INDEX `target`, with that element replaced. */
Symbol symbolic_with_element(Symbolic *run, const Expr *target, Symbol element);
/* An arithmetic operation, with its errors noted. */
const Term *symbolic_arithmetic(Symbolic *run, TermKind kind, const Term *a, const Term *b);

Symbol symbolic_call(Symbolic *run, const Expr *call);
void symbolic_block(Symbolic *run, Block block);

#endif
