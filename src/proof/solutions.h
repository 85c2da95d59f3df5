/* The arguments of a move that meet a condition, in rule order, without walking through them. */
#ifndef ZERMELO_PROOF_SOLUTIONS_H
#define ZERMELO_PROOF_SOLUTIONS_H

#include "proof/model.h"

/* `point` has the choices. Return false to stop. */
typedef bool SolutionVisitor(void *user, int64_t *point);

/* `point` gives every variable of the condition but the choices, and receives those. Returns false
 * if it could not go through them all, perhaps after some visits. */
bool visit_solutions(const Model *model, const Transition *transition, const Term *condition,
                     int64_t *point, SolutionVisitor *visit, void *user);

#endif
