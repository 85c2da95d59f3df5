/* Runs the judge block as a generator of inputs. */
#pragma once

#include "judge/generate/bias.h"
#include "judge/read/layout.h"
#include "solver/solver.h"

typedef struct Maker Maker;

/* The solver answers any queries outside `print`. All four must outlive the generator. */
Maker *maker_new(Context *context, const Rules *rules, const Layout *layout, Solver *solver);
void maker_free(Maker *maker);

/* These replace `sample` and tell whether it is a valid input. When it is not, and the context has
 * no failure, a constraint was in the way; the choices up to there are recorded. */
bool maker_replay(Maker *maker, Span sequence, Sample *sample);
/* `model` must not be the sample's own. */
bool maker_imitate(Maker *maker, const Transcript *model, Sample *sample);
/* There is a bias for each site. It draws again whatever breaks a `require`, and makes the
 * input smaller when that does not help. */
bool maker_draw(Maker *maker, const Bias *biases, uint64_t seed, Sample *sample);

/* Whether it has ever left out a valid input, such as one too large to make. */
bool maker_has_narrowed(const Maker *maker);
/* Why the last invalid input was so, for a message. */
const char *maker_obstacle(const Maker *maker);
