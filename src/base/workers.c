#include "base/workers.h"

#include <math.h>
#include <time.h>

#include "base/memory.h"

typedef struct {
    Worker *worker;
    void *shared;
    int count;
    pthread_mutex_t start; /* held until `count` is final */
} Crew;

typedef struct {
    Crew *crew;
    Context context;
    pthread_t thread;
    int index;
} Member;

static void *run_member(void *argument) {
    Member *member = argument;
    Crew *crew = member->crew;
    pthread_mutex_lock(&crew->start);
    pthread_mutex_unlock(&crew->start);
    crew->worker(&member->context, crew->shared, member->index, crew->count);
    return NULL;
}

/* Only the calling thread hears a cancellation, so it keeps polling while it waits. */
static void wait_for(Context *context, pthread_t thread) {
    struct timespec until;
    do {
        Context listener = context_fork(context, INFINITY);
        context_poll(&listener);
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += 50000000;
        until.tv_sec += until.tv_nsec / 1000000000;
        until.tv_nsec %= 1000000000;
    } while (pthread_timedjoin_np(thread, NULL, &until) != 0);
}

bool workers_run(Context *context, int most, Worker *worker, void *shared) {
    if (most > context->threads) most = context->threads;
    if (most < 1) most = 1;
    Member *members = memory_new(context, (size_t)most, sizeof *members);
    if (!members) return false;
    Crew crew = {worker, shared, 1, PTHREAD_MUTEX_INITIALIZER};
    for (int i = 0; i < most; i++)
        members[i] =
            (Member){.crew = &crew, .context = context_fork(context, INFINITY), .index = i};
    pthread_mutex_lock(&crew.start);
    while (crew.count < most &&
           pthread_create(&members[crew.count].thread, NULL, run_member, &members[crew.count]) == 0)
        crew.count++;
    pthread_mutex_unlock(&crew.start);
    run_member(&members[0]);
    for (int i = 1; i < crew.count; i++) wait_for(context, members[i].thread);
    for (int i = 0; i < crew.count; i++) context_join(context, &members[i].context);
    memory_free(context, members);
    return context_ok(context);
}
