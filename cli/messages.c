/* What goes to standard error: messages, and on a terminal one line of progress. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "program.h"

static const double QUIET_SECONDS = 0.5;

static struct {
    double started; /* 0 until the first report after other output */
    bool is_shown;
} progress;

static bool is_capable_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool wants_colour(FILE *stream) {
    const char *objection = getenv("NO_COLOR");
    return is_capable_terminal(stream) && !(objection && *objection);
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool is_in_background(void) {
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

bool show_progress(void *user, const char *activity, double fraction) {
    (void)user;
    if (interrupted()) return false;
    double now = seconds_now();
    if (progress.started == 0) progress.started = now;
    double elapsed = now - progress.started;
    if (elapsed < QUIET_SECONDS || !is_capable_terminal(stderr) || is_in_background()) return true;
    if (fraction >= 0)
        fprintf(stderr, "\r%.60s: %.0f%%, %.1f s\033[K", activity, 100 * fraction, elapsed);
    else
        fprintf(stderr, "\r%.60s: %.1f s\033[K", activity, elapsed);
    progress.is_shown = true;
    return true;
}

void progress_clear(void) {
    if (progress.is_shown) fputs("\r\033[K", stderr);
    progress.is_shown = false;
    progress.started = 0;
}

__attribute__((format(printf, 1, 0))) static void print_line(const char *format,
                                                             va_list arguments) {
    progress_clear();
    fflush(stdout);
    fputs("zermelo: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

int usage_error(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    fprintf(stderr, "See `zermelo %s --help`.\n", call->command->name);
    return EXIT_USAGE;
}

int report(const Call *call, zm_status status) {
    progress_clear();
    if (status == ZM_OK) return EXIT_ANSWERED;
    if (!interrupted()) notice("%s", zm_message(call->context));
    return status == ZM_INVALID || status == ZM_SYSTEM ? EXIT_USAGE : EXIT_NO_ANSWER;
}

void notice_unproved(void) {
    notice("this answer is unproved: it comes from a formula that was only checked on small "
           "positions");
}
