/* A move that shifts one variable by an amount that its argument chooses, the *take*. */
#pragma once

#include "emit/methods/skeleton.h"

enum { TAKE_VARIABLE = FIRST_SPARE };

typedef struct {
    const Skeleton *skeleton;
    const Transition *transition;
    const Variable *variable;
    int direction;        /* 1 if the variable rises, and else -1 */
    const Term *argument; /* from the state and the take */
    const Term *legal;    /* likewise, and whether or not the game is over */
} Slide;

bool slide_find(const Skeleton *skeleton, const Transition *transition, const Variable *variable,
                Slide *slide);
/* A term of the transition, with the take in place of the argument. */
const Term *slide_restate(const Slide *slide, const Term *term);
const Term *slide_take(const Slide *slide);
/* Finds an `edge`, a term of the params, such that the legal takes are just those from 1 that do
 * not pass it and that meet `also`. */
bool slide_find_edge(const Slide *slide, const Term *also, const Term **edge);
/* Whether the two are equal in every legal move. */
bool slide_equates(const Slide *slide, const Term *a, const Term *b);
/* The only move of the rules, as a slide of this state variable. */
bool slide_is_only_move(const Skeleton *skeleton, size_t index, Slide *slide);
