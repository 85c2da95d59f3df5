/* Inputs that are sought and not drawn: those that the solver finds extreme, those with a
 * structure, and packs of many such cases. The same seed gives the same inputs. */
#pragma once

#include "judge/generate/oracle.h"

/* Return false to stop, and only then take the trial over. */
typedef bool Quarry(void *user, Trial *trial);

typedef struct {
    Oracle *oracle;
    uint64_t seed;
    size_t count;              /* of inputs, at most */
    Interval values;           /* of the judge block's integers */
    int64_t size;              /* its largest length or count of elements */
    const Transcript *example; /* of a small valid input */
    Quarry *visit;             /* is also given large inputs that have no answer */
    void *user;
} Hunt;

bool hunt_run(const Hunt *plan);
