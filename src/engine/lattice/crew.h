/* Threads that help with many short tasks, each of which must end before the next begins.
 *
 * Each helper always takes the same share of a task, so that its data stays in its cache. The
 * leader does any share that nobody has started, so a helper that gets no processor delays nothing.
 */
#ifndef ZERMELO_ENGINE_LATTICE_CREW_H
#define ZERMELO_ENGINE_LATTICE_CREW_H

#include "base/context.h"

enum { CREW_LIMIT = 8 };

typedef struct Crew Crew;

typedef void CrewLeader(Context *context, Crew *crew, void *user);
typedef void CrewTask(void *user, size_t share, size_t shares);

/* Runs `leader` on the calling thread, with at most `most` threads in all. */
bool crew_run(Context *context, size_t most, CrewLeader *leader, CrewTask *task, void *user);
/* Runs every share of the task once, and returns when all are done. */
void crew_share(Crew *crew);

#endif
