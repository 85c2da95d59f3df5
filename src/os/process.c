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

enum { OUTPUT, ERRORS, LIFELINE, CHANNEL_COUNT };

void finished_free(Context *context, Finished *finished) {
    MEMORY_FREE(context, finished->output.at, finished->errors.at);
    *finished = (Finished){0};
}

/* ---- The supervisor ---- */

/* The caller holds the first of each pair, and the supervisor the second. */
static void close_side(int pairs[CHANNEL_COUNT][2], int side) {
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (pairs[i][side] >= 0) close(pairs[i][side]);
}

/* Gives an errno. */
static int start_supervisor(Launcher *launcher, const Launch *launch) {
    int pairs[CHANNEL_COUNT][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    bool is_open = !pipe2(pairs[OUTPUT], O_CLOEXEC) && !pipe2(pairs[ERRORS], O_CLOEXEC) &&
                   !socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pairs[LIFELINE]);
    pid_t supervisor = is_open ? fork() : -1;
    int error = errno;
    if (supervisor <= 0) close_side(pairs, 0);
    if (supervisor == 0)
        supervisor_serve(launch, pairs[OUTPUT][1], pairs[ERRORS][1], pairs[LIFELINE][1]);
    close_side(pairs, 1);
    if (supervisor < 0) return error;
    launcher->supervisor = supervisor;
    for (int i = 0; i < CHANNEL_COUNT; i++) launcher->channels[i] = pairs[i][0];
    return 0;
}

static void dismiss_supervisor(Launcher *launcher) {
    if (!launcher->supervisor) return;
    shutdown(launcher->channels[LIFELINE], SHUT_WR);
    while (waitpid(launcher->supervisor, NULL, 0) < 0 && errno == EINTR) continue;
    for (int i = 0; i < CHANNEL_COUNT; i++) close(launcher->channels[i]);
    launcher->supervisor = 0;
}

void launcher_free(Context *context, Launcher *launcher) {
    dismiss_supervisor(launcher);
    memory_free(context, launcher->command.at);
    *launcher = (Launcher){0};
}

/* Dismisses a supervisor that was started for another launch. */
static bool note_command(Context *context, Launcher *launcher, const Launch *launch) {
    Text command = {0};
    text_add(context, &command, "%a %zu %s%c%s", launch->cpu_seconds, launch->bytes,
             launch->input_path, 0, launch->setting ? launch->setting : "");
    for (const char *const *word = launch->words; *word; word++)
        text_add(context, &command, "%c%s", 0, *word);
    if (!context_ok(context) || command.count != launcher->command.count ||
        memcmp(command.at, launcher->command.at, command.count) != 0)
        dismiss_supervisor(launcher);
    memory_free(context, launcher->command.at);
    launcher->command = command;
    return context_ok(context);
}

/* ---- One run ---- */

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
static ProcessEnd watch(Context *context, const Launch *launch, const int *channels,
                        Finished *finished) {
    struct pollfd watched[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++) watched[i] = (struct pollfd){channels[i], POLLIN, 0};
    double deadline = context_clock() + launch->seconds;
    /* Only a look that starts after the report shows that the pipes will stay dry. */
    for (bool has_reported = false; context_poll(context);) {
        if (poll(watched, CHANNEL_COUNT, MILLISECONDS_BETWEEN_POLLS) < 0) continue;
        collect(context, &watched[OUTPUT], &finished->output, launch->output_limit + 1);
        collect(context, &watched[ERRORS], &finished->errors, ERRORS_KEPT);
        if (finished->output.count > launch->output_limit) return PROCESS_FLOODED;
        if (has_reported && !watched[OUTPUT].revents && !watched[ERRORS].revents) break;
        has_reported = watched[LIFELINE].revents;
        if (context_clock() > deadline + has_reported) return PROCESS_TIMED_OUT;
    }
    return PROCESS_EXITED;
}

static SupervisorReport run_once(Context *context, Launcher *launcher, const Launch *launch,
                                 Finished *finished) {
    SupervisorReport report;
    int lifeline = launcher->channels[LIFELINE];
    send(lifeline, "", 1, MSG_NOSIGNAL);
    finished->end = watch(context, launch, launcher->channels, finished);
    bool is_cut_short = finished->end != PROCESS_EXITED || !context_ok(context);
    if (is_cut_short) shutdown(lifeline, SHUT_WR);
    ssize_t length;
    do length = recv(lifeline, &report, sizeof report, MSG_WAITALL);
    while (length < 0 && errno == EINTR);
    if (length != sizeof report) report = (SupervisorReport){.error = ECHILD};
    /* What is left in the pipes must not reach another run. */
    if (is_cut_short || report.error) dismiss_supervisor(launcher);
    return report;
}

bool process_run(Context *context, Launcher *launcher, const Launch *launch, Finished *finished) {
    finished->output.count = finished->errors.count = 0;
    if (!note_command(context, launcher, launch)) return false;
    SupervisorReport report = {.error =
                                   launcher->supervisor ? 0 : start_supervisor(launcher, launch)};
    if (!report.error) report = run_once(context, launcher, launch, finished);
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
