/* What src/os/ offers in a browser: one thread, and no other process. */
#include "os/host.h"
#include "os/isolate.h"
#include "os/process.h"
#include "os/workers.h"

uintptr_t emscripten_stack_get_base(void);
uintptr_t emscripten_stack_get_end(void);

Isa host_isa(void) {
    return ISA_PORTABLE;
}

int host_cores(void) {
    return 1;
}

/* Of the stack in memory. The browser keeps a second one, whose overflow the page catches. */
size_t host_stack(uintptr_t *lowest) {
    *lowest = emscripten_stack_get_end();
    return emscripten_stack_get_base() - *lowest;
}

/* Keep in step with MAXIMUM_MEMORY in Programs.cmake. */
size_t host_memory(void) {
    return (size_t)2 << 30;
}

bool host_would_give(size_t bytes) {
    (void)bytes;
    return true;
}

/* Nothing bounds its time here but the page's Stop, which ends the whole worker. */
bool isolate_run(Context *context, double seconds, void (*job)(void *data), void *data,
                 size_t size) {
    (void)seconds, (void)size;
    job(data);
    return context_poll(context);
}

bool workers_run(Context *context, int most, Worker *worker, void *shared) {
    (void)most;
    worker(context, shared, 0, 1);
    return context_ok(context);
}

int64_t workers_pause(unsigned *turns) {
    return ++*turns;
}

bool process_run(Context *context, Launcher *launcher, const Launch *launch, Finished *finished) {
    (void)launcher, (void)finished;
    return context_fail(context, ZM_SYSTEM, "a browser cannot run %s", launch->words[0]);
}

void launcher_free(Context *context, Launcher *launcher) {
    (void)context, (void)launcher;
}

void finished_free(Context *context, Finished *finished) {
    (void)context, (void)finished;
}

bool finished_write(Context *context, const Finished *finished, Text *text) {
    (void)finished;
    return text_add(context, text, "did not start");
}
