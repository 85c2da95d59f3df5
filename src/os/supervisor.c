#include "os/supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Contest judges let a recursive solution use far more stack than a shell does. */
static const rlim_t STACK_BYTES = 256 << 20;

static void set_limits(void) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < STACK_BYTES) {
        stack.rlim_cur = stack.rlim_max < STACK_BYTES ? stack.rlim_max : STACK_BYTES;
        setrlimit(RLIMIT_STACK, &stack);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* Starts the program in a process group of its own, with default signals. Gives an errno. */
static int start(const Launch *launch, int output, int errors, pid_t *program) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    if (posix_spawn_file_actions_init(&files) || posix_spawnattr_init(&attributes) ||
        posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) ||
        posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO) ||
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, launch->input_path, O_RDONLY, 0))
        return ENOMEM;
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    return posix_spawnp(program, launch->words[0], &files, &attributes,
                        (char *const *)launch->words, environ);
}

/* The start of a file in the process's folder of /proc; empty if it cannot be read. */
static void read_status(long process, const char *name, char *status, size_t room) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", process, name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, status, room - 1);
    if (file >= 0) close(file);
    status[length > 0 ? length : 0] = '\0';
}

static size_t peak_of(pid_t process) {
    char status[2048];
    read_status(process, "status", status, sizeof status);
    const char *peak = strstr(status, "VmHWM:");
    return peak ? strtoul(peak + strlen("VmHWM:"), NULL, 10) << 10 : 0;
}

static double cpu_seconds_of(pid_t process) {
    clockid_t clock;
    struct timespec used;
    return clock_getcpuclockid(process, &clock) || clock_gettime(clock, &used)
               ? 0
               : (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

/* Leaves the program unreaped, so that its number cannot pass to another process. */
static void await_end(const Launch *launch, pid_t program, int child_signals, int lifeline,
                      SupervisorReport *report) {
    enum { MILLISECONDS_BETWEEN_LOOKS = 5 };
    struct pollfd watched[] = {{lifeline, POLLIN, 0}, {child_signals, POLLIN, 0}};
    for (int ready; (ready = poll(watched, COUNT_OF(watched), MILLISECONDS_BETWEEN_LOOKS)) >= 0 &&
                    !watched[0].revents;) {
        if (!ready) {
            size_t peak = peak_of(program);
            if (peak > report->peak_bytes) report->peak_bytes = peak;
            if ((launch->bytes && peak > launch->bytes) ||
                (launch->cpu_seconds > 0 && cpu_seconds_of(program) > launch->cpu_seconds))
                return;
            continue;
        }
        struct signalfd_siginfo notice;
        siginfo_t ended = {0};
        if (read(child_signals, &notice, sizeof notice) < 0 ||
            waitid(P_PID, (id_t)program, &ended, WEXITED | WNOHANG | WNOWAIT) || ended.si_pid)
            return;
    }
}

/* 0 if it cannot be told. */
static long parent_of(long process) {
    char status[512];
    read_status(process, "stat", status, sizeof status);
    const char *name_end = strrchr(status, ')'); /* then " S PARENT" */
    return name_end && strlen(name_end) > 4 ? strtol(name_end + 4, NULL, 10) : 0;
}

static bool kill_own_children(void) {
    DIR *processes = opendir("/proc");
    if (!processes) return false;
    bool has_killed = false;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        long process = strtol(entry->d_name, NULL, 10);
        if (process > 0 && parent_of(process) == getpid() && kill((pid_t)process, SIGKILL) == 0)
            has_killed = true;
    }
    closedir(processes);
    return has_killed;
}

/* Each child that dies leaves its own children to us, so this reaches every descendant. */
static void end_orphans(void) {
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (ended == 0 && (!kill_own_children() || waitpid(-1, NULL, 0) < 0)) return;
}

/* The kernel's peak includes ours, from before the program was loaded, so it counts only if it is
 * clearly higher. */
static void reap(pid_t program, SupervisorReport *report) {
    struct rusage usage = {0};
    wait4(program, &report->status, 0, &usage);
    size_t peak = (size_t)usage.ru_maxrss << 10;
    if (peak > peak_of(getpid()) + (1 << 20)) report->peak_bytes = peak;
    report->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

void supervisor_serve(const Launch *launch, int output, int errors, int lifeline) {
    sigset_t all, children;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    signal(SIGCHLD, SIG_DFL);
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    set_limits();
    if (launch->setting) putenv(launch->setting);

    int child_signals = signalfd(-1, &children, SFD_CLOEXEC);
    int error = child_signals < 0 ? errno : 0;
    for (char order; recv(lifeline, &order, 1, 0) == 1;) {
        /* The last run shared these files, and may have made them non-blocking. */
        fcntl(output, F_SETFL, 0);
        fcntl(errors, F_SETFL, 0);
        pid_t program = 0;
        SupervisorReport report = {.error =
                                       error ? error : start(launch, output, errors, &program)};
        if (!report.error) {
            await_end(launch, program, child_signals, lifeline, &report);
            kill(-program, SIGKILL);
            kill(program, SIGKILL);
            reap(program, &report);
            end_orphans();
        }
        send(lifeline, &report, sizeof report, MSG_NOSIGNAL);
    }
    _exit(0);
}
