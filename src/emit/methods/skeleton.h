/* The rules as terms, for every input at once.
 *
 * Each integer param is open within the judge block's bounds, and each list param becomes its
 * length. Whatever else is read of a list is an *unknown*: one more open param. So the model has
 * all the moves and errors of the game, and perhaps more. */
#pragma once

#include "analysis/terms/model.h"
#include "emit/script/script.h"
#include "proof/decide/presburger.h"

enum { MOST_UNKNOWNS = 8, MOST_AXES = 4 };
/* These variables of the terms stand for the state that a query gives. */
enum { FIRST_START = VARIABLE_LIMIT - MOST_AXES };

/* To learn where an element or a slice lies, a skeleton can have that in place of the unknown. */
typedef enum { PROBE_NOTHING, PROBE_START, PROBE_STOP, PROBE_LENGTH } Probe;

typedef struct {
    const Brief *brief;
    Probe probe;
    Context own;
    Rules *rules;
    Model model; /* with its parts */
    Model whole;
    const Expr *unknowns[MOST_UNKNOWNS]; /* an element, the sum of a slice, or `in` */
    size_t unknown_count;
    bool has_listed_argument; /* a move runs through a list param, so some of its moves are not real
                               */
    int loops;
} Skeleton;

/* False on failure, and without one where the rules do not fit. Close it in any case. */
bool skeleton_open_probed(Skeleton *skeleton, const Brief *brief, Probe probe);
static inline bool skeleton_open(Skeleton *skeleton, const Brief *brief) {
    return skeleton_open_probed(skeleton, brief, PROBE_NOTHING);
}
void skeleton_close(Skeleton *skeleton);

/* Of a state variable, of a param or its length, or with NULL of the turn. */
size_t skeleton_dimension(const Skeleton *skeleton, const Variable *variable);
const Term *skeleton_term(const Skeleton *skeleton, const Variable *variable);
const Term *skeleton_unknown(const Skeleton *skeleton, size_t index);
/* The unknowns, as bits of variables; with `of_state`, only those whose expression reads the state
 * or a local. */
uint64_t skeleton_unknown_bits(const Skeleton *skeleton, bool of_state);
/* For a variable that has a brief_start. */
const Term *skeleton_default(const Skeleton *skeleton, const Variable *variable);
/* Whether no position inside the domains meets the condition. */
bool skeleton_rules_out(const Skeleton *skeleton, const Term *condition);
/* That the game goes on, and the move is legal. */
const Term *skeleton_plays(const Skeleton *skeleton, const Transition *transition);
/* A term of the params, their lengths, the state and `_take` in the script's words; NULL if it has
 * none. */
const char *skeleton_spell(const Skeleton *skeleton, Script *script, const Term *term);
