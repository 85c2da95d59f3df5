/* Ctrl-C asks the work to stop, so that it can end its children and remove its files. If it has
 * not stopped after a grace period, or the signal comes again, the process ends at once. */
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "program.h"

enum { GRACE_SECONDS = 2 };

static atomic_int caught;
static _Atomic(const char *) unfinished_file;

/* Without SA_RESTART, so that a wait for input ends too. */
static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigaction(number, &action, NULL);
}

/* Dying by the signal itself tells a calling script to stop as well. */
static void die(int ignored) {
    (void)ignored;
    const char *path = unfinished_file;
    if (path) unlink(path);
    handle(caught, SIG_DFL);
    raise(caught);
}

static void ask_to_stop(int number) {
    if (atomic_exchange(&caught, number) == SIGINT) die(number);
    handle(SIGALRM, die);
    alarm(GRACE_SECONDS);
}

/* Unlike SIG_IGN, a handler is not inherited by the programs that we start. */
static void let_the_write_fail(int number) {
    (void)number;
}

void catch_signals(void) {
    handle(SIGINT, ask_to_stop);
    handle(SIGTERM, ask_to_stop);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) handle(SIGHUP, ask_to_stop); /* honour nohup */
    handle(SIGPIPE, let_the_write_fail);
    handle(SIGXFSZ, let_the_write_fail);
}

bool interrupted(void) {
    return caught != 0;
}

void remove_if_killed(const char *path) {
    unfinished_file = path;
}

void end_if_interrupted(void) {
    if (!caught) return;
    notice("interrupted");
    die(caught);
}
