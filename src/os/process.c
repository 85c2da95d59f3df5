#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/supervisor.h"

enum { ERRORS_KEPT = 4096, MILLISECONDS_BETWEEN_POLLS = 20 };

/* The caller holds the first of each pair, and the supervisor the second. */
enum { OUTPUT, ERRORS, LIFELINE, CHANNEL_COUNT };
typedef int Channels[CHANNEL_COUNT][2];

void finished_free(Context *context, Finished *finished) {
    MEMORY_FREE(context, finished->output.at, finished->errors.at);
    *finished = (Finished){0};
}

static void close_side(Channels channels, int side) {
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        if (channels[i][side] >= 0) close(channels[i][side]);
        channels[i][side] = -1;
    }
}

static bool open_channels(Channels channels) {
    return !pipe2(channels[OUTPUT], O_CLOEXEC) && !pipe2(channels[ERRORS], O_CLOEXEC) &&
           !socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channels[LIFELINE]);
}

/* Reads what is waiting, and stops watching a pipe that has ended. */
static void collect(Context *context, struct pollfd *pipe, Text *text, size_t limit) {
    if (!pipe->revents) return;
    char block[16384];
    ssize_t length = read(pipe->fd, block, sizeof block);
    if (length == 0 || (length < 0 && errno != EINTR)) pipe->fd = -1;
    if (length <= 0 || text->count >= limit) return;
    size_t room = limit - text->count;
    text_add_bytes(context, text, block, (size_t)length < room ? (size_t)length : room);
}

/* Collects output until the supervisor has reported and the pipes are dry, or a limit is passed. */
static ProcessEnd watch(Context *context, const Launch *launch, Channels channels,
                        Finished *finished) {
    struct pollfd watched[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++) watched[i] = (struct pollfd){channels[i][0], POLLIN, 0};
    double deadline = context_clock() + launch->seconds;
    while (context_poll(context)) {
        if (poll(watched, CHANNEL_COUNT, MILLISECONDS_BETWEEN_POLLS) < 0) continue;
        collect(context, &watched[OUTPUT], &finished->output, launch->output_limit + 1);
        collect(context, &watched[ERRORS], &finished->errors, ERRORS_KEPT);
        if (finished->output.count > launch->output_limit) return PROCESS_FLOODED;
        bool has_reported = watched[LIFELINE].revents;
        if (has_reported && !watched[OUTPUT].revents && !watched[ERRORS].revents) break;
        if (context_clock() > deadline + has_reported) return PROCESS_TIMED_OUT;
    }
    return PROCESS_EXITED;
}

static SupervisorReport dismiss_supervisor(pid_t supervisor, int lifeline) {
    SupervisorReport report;
    shutdown(lifeline, SHUT_WR);
    ssize_t length;
    do length = recv(lifeline, &report, sizeof report, MSG_WAITALL);
    while (length < 0 && errno == EINTR);
    while (waitpid(supervisor, NULL, 0) < 0 && errno == EINTR) continue;
    return length == sizeof report ? report : (SupervisorReport){.error = ECHILD};
}

bool process_run(Context *context, const Launch *launch, Finished *finished) {
    finished->output.count = finished->errors.count = 0;
    Channels channels = {{-1, -1}, {-1, -1}, {-1, -1}};
    pid_t supervisor = open_channels(channels) ? fork() : -1;
    SupervisorReport report = {.error = errno};
    if (supervisor == 0) {
        close_side(channels, 0);
        supervisor_run(launch, channels[OUTPUT][1], channels[ERRORS][1], channels[LIFELINE][1]);
    }
    close_side(channels, 1);
    if (supervisor > 0) {
        finished->end = watch(context, launch, channels, finished);
        report = dismiss_supervisor(supervisor, channels[LIFELINE][0]);
    }
    close_side(channels, 0);
    if (report.error)
        return context_fail(context, ZM_SYSTEM, "cannot run %s: %s", launch->words[0],
                            strerror(report.error));
    finished->cpu_seconds = report.cpu_seconds;
    finished->peak_bytes = report.peak_bytes;
    bool was_killed = WIFSIGNALED(report.status);
    if (launch->cpu_seconds > 0 && report.cpu_seconds > launch->cpu_seconds)
        finished->end = PROCESS_TIMED_OUT;
    if (launch->bytes && report.peak_bytes > launch->bytes) finished->end = PROCESS_TOO_LARGE;
    if (finished->end == PROCESS_EXITED && was_killed) finished->end = PROCESS_SIGNALLED;
    finished->code = was_killed ? WTERMSIG(report.status) : WEXITSTATUS(report.status);
    return context_ok(context);
}

bool finished_write(Context *context, const Finished *finished, Text *text) {
    switch (finished->end) {
    case PROCESS_EXITED: return text_add(context, text, "exited with code %d", finished->code);
    case PROCESS_SIGNALLED:
        return text_add(context, text, "was killed by signal %d (%s)", finished->code,
                        strsignal(finished->code));
    case PROCESS_TIMED_OUT: return text_add(context, text, "did not finish in time");
    case PROCESS_TOO_LARGE:
        return text_add(context, text, "passed the memory limit, with %zu MiB",
                        (finished->peak_bytes >> 20) + 1);
    case PROCESS_FLOODED: break;
    }
    return text_add(context, text, "was stopped after printing %zu MiB",
                    finished->output.count >> 20);
}
