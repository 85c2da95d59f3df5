/* Finding a formula for a game, and proving or refuting one. */
#ifndef ZERMELO_PROOF_H
#define ZERMELO_PROOF_H

#include "zermelo.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum {
    ZM_UNDECIDED, /* nothing was found or decided; `method` says why */
    ZM_CHECKED,   /* the formula agrees on a box, and nothing more */
    ZM_PROVED,
    ZM_REFUTED
} zm_standing;

/* The library allocates it, and later versions may add to its end. */
typedef struct {
    zm_standing standing;
    /* True just where the player to move loses, or equal to the Grundy value. NULL if there is
     * none, or if there is a period and the formula would be too long to read. */
    const char *formula;
    const char *method;
    /* When checked, the box; when refuted, the smallest counterexample, in both ends. */
    const zm_axis *variables;
    size_t variable_count;
    int64_t truth;             /* at the counterexample: a zm_outcome or a Grundy value */
    int64_t preperiod, period; /* the least, for one variable; a period of 0 is none */
    /* If asked for, the obligations in SMT-LIB, whether they hold or not; NULL if there are none.
     */
    const char *certificate;
    bool rests_on_theorem; /* a step is a named theorem, and has no certificate */
} zm_proof;

/* `words` fix params, as for zm_position_new; integer params with no value and no default stay
 * open. `value` is ZM_OUTCOME or ZM_GRUNDY. Each gives up by itself, mostly within seconds; the
 * period of a heap game is sought for a minute, or until the time limit. */
zm_status zm_pattern(zm_game *game, const char *const *words, size_t count, zm_value value,
                     bool with_certificate, zm_proof **proof);
zm_status zm_prove(zm_game *game, const char *const *words, size_t count, zm_value value,
                   const char *formula, bool with_certificate, zm_proof **proof);
void zm_proof_free(zm_proof *proof);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
