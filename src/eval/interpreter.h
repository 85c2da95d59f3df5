/* Inside the machine. After a failure, evaluation goes on with 0 and [] until a loop or a
 * statement notices; only the first failure is kept, so the stand-ins do no harm. */
#pragma once

#include "eval/machine.h"
#include "eval/runner.h"
#include "loops/criteria.h"
#include "numbers/arithmetic.h"

typedef enum { SLOT_EMPTY, SLOT_IN_PROGRESS, SLOT_SET, SLOT_READ_FROM_INPUT } SlotState;

typedef struct {
    Value value;
    SlotState state;
} Slot;

typedef struct LoopLookup LoopLookup;

struct Machine {
    Context *context;
    const Rules *rules;
    Slot *params, *constants, *state;
    Slot *origin; /* the state before the move that is being tried */
    Slot *locals; /* of the code outside functions */
    Slot *frame;  /* `locals`, or those of the running function */
    int turn;
    bool has_position; /* whether messages should name `origin` */

    Step step;
    Words arguments, parts;
    VECTOR(const Variable *) doubtful_locals; /* those that may be read while unset */

    Words *running_totals;        /* for each param, then each constant; see sum_by_totals */
    VECTOR(LoopLookup *) lookups; /* for the loops that have run long */
    Runner runner;                /* for the built-ins */

    Value result;
    int calls;

    const JudgeHost *host;
    Text line;
};

typedef enum { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN, FLOW_STOP } Flow;

enum { WORK_PER_STEP = 25 };

/* Fails with the place and the position. Gives 0. */
int64_t machine_fail(Machine *machine, Place place, const char *format, ...) PRINTF_LIKE(3);
/* Guards the C stack around a call or a lazy value; undo it with `machine->calls--`. */
bool machine_descend(Machine *machine, Place place);

static inline void slot_set(Context *context, Slot *slot, Value value, int depth) {
    value_release(context, slot->value, depth);
    slot->value = value;
    if (slot->state < SLOT_SET) slot->state = SLOT_SET;
}

void slots_clear(Context *context, Slot *slots, Variables variables);
/* Also forgets the constants, which may depend on them. */
void machine_forget_params(Machine *machine);

/* The slot of a local or state variable that is about to change. */
Slot *machine_slot_to_change(Machine *machine, const Variable *variable);
/* Borrowed. `place` is that of the use. */
Value machine_read(Machine *machine, const Variable *variable, Place place);
/* Sorts and marks a value as its variable says. */
bool machine_shape(Machine *machine, const Variable *variable, Value *value);
bool machine_is_in_domain(Machine *machine, const Variable *variable, Value value);

/* The caller releases it. */
List *machine_list(Machine *machine, const Expr *expr);
/* Where an index points in a list, or a failure. */
bool machine_locate(Machine *machine, const Expr *index, int64_t number, const List *list,
                    size_t *at);

typedef struct {
    int64_t start, length, step;
} Stretch;

/* Which of `count` elements a slice takes. */
Stretch machine_stretch(Machine *machine, const Expr *slice, int64_t count);
bool list_append(Context *context, List **list, int depth, const List *more);
Value machine_builtin(Machine *machine, const Expr *call);
Value machine_call(Machine *machine, const Expr *call);

/* `element` is borrowed. Return false to stop. */
typedef bool ElementVisitor(Machine *machine, Value element, void *user);

/* Each is true if it reached the end. The first makes elements as they are wanted; the second
 * settles them all beforehand, and can leave out repeats. */
bool machine_each(Machine *machine, const Expr *list, ElementVisitor *visit, void *user);
bool machine_each_settled(Machine *machine, const Expr *list, bool skip_repeats,
                          ElementVisitor *visit, void *user);
/* As machine_each, but it may leave out elements that do not matter. */
bool machine_each_mattering(Machine *machine, const Expr *list, Mattering mattering,
                            ElementVisitor *visit, void *user);
bool machine_contains(Machine *machine, const Expr *list, Value element);
/* The branch that a conditional takes, or else the expression itself. */
const Expr *machine_branch(Machine *machine, const Expr *list);

/* A loop: an argument of a move, a level of a comprehension, or a `for` statement. */
typedef struct {
    const Expr *source;
    const Move *move;
    const Expr *comprehension;
    const Stmt *statement;
    size_t level;
    Mattering mattering;
} LoopSite;

/* Runs the loop, but may leave out elements that would have no effect. */
bool machine_each_candidate(Machine *machine, const LoopSite *site, ElementVisitor *visit,
                            void *user);
/* machine_contains for a list that must be built, and is kept if it is often the same. */
bool machine_built_list_holds(Machine *machine, const Expr *list, Value element);
void machine_forget_lookups(Machine *machine);
void machine_free_lookups(Machine *machine);

/* In a judge block, these give what a long loop would, without running it; or else false. */
bool machine_fold_call(Machine *machine, const Expr *call, const Expr *list, int64_t *value);
bool machine_fold_for(Machine *machine, const Stmt *loop);

Flow machine_run(Machine *machine, Block block);
Flow machine_add_part(Machine *machine, const Stmt *part);
bool machine_print(Machine *machine, const Stmt *print);
