/* measure REPORT PROGRAM [ARGUMENT...]: runs the program, and writes its CPU seconds, its elapsed
 * seconds and its peak memory in KiB to the file REPORT. A child's peak starts at the size of its
 * parent, so the parent must be a small program like this one and not the Python script. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static double now(void) {
    struct timeval time;
    gettimeofday(&time, NULL);
    return seconds(time);
}

int main(int count, char **arguments) {
    if (count < 3) return 2;
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        execv(arguments[2], arguments + 2);
        perror(arguments[2]);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    FILE *report = fopen(arguments[1], "w");
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || !report) {
        perror("measure");
        return 127;
    }
    fprintf(report, "%.6f %.6f %ld\n", seconds(usage.ru_utime) + seconds(usage.ru_stime),
            now() - start, usage.ru_maxrss);
    if (fclose(report) != 0) return 127;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
