/* Running one function on several threads. */
#ifndef ZERMELO_BASE_WORKERS_H
#define ZERMELO_BASE_WORKERS_H

#include "base/context.h"

/* `context` is a fork for this worker alone. `count` workers run at once, so they may wait for
 * each other; a worker that waits must also watch for the others giving up. */
typedef void Worker(Context *context, void *shared, int index, int count);

/* Runs at most `most` workers, fewer if the context or the system allows fewer, and waits for
 * them. Worker 0 runs on the calling thread. The first worker's failure becomes the context's. */
bool workers_run(Context *context, int most, Worker *worker, void *shared);

#endif
