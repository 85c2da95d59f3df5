/* What the pieces of a whole program share. */
#pragma once

#include "codegen/writer.h"

/* What the judge block asks, and so how the solver works. */
typedef struct Plan {
    bool asks_anything, asks_best;
    bool by_grundy;  /* components are valued by their Grundy values */
    bool whole_sums; /* sums may have to be searched as wholes */
} Plan;

extern const ProgramHooks judge_hooks;

/* Adds the judge block as `main`. */
void write_judge_block(Generator *generator);
/* Where the judge's word on a param, a state variable or with NULL the turn comes, from GIVEN. */
size_t given_index(const Rules *rules, const Variable *variable);
/* The value, sorted and marked as text if the param or state variable says so. */
const char *spell_shaped(Generator *generator, const Variable *variable, const char *value);
/* Adds `begin_position` and `add_component`, which each query calls. */
void write_query_support(Generator *generator);
const char *spell_query(Generator *generator, const Expr *query);
