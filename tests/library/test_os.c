/* Control groups, on a mock of their files; work in a copy of the process; and programs. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/host.h"
#include "os/isolate.h"
#include "os/process.h"
#include "support/testing.h"

#define VERSION_2 "30 2 0:3 / sys rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define VERSION_1(root)                                                                            \
    "31 2 0:4 / cpu rw - cgroup cgroup rw,cpu\n32 2 0:5 " root " sys rw - cgroup cgroup "          \
    "rw,memory\n"

static const struct {
    const char *groups, *mounts, *files;
    size_t limit;
} CASES[] = {
    {"0::/a/b\n", VERSION_2, "sys/a/b/memory.max=500 sys/a/memory.max=max", 500},
    {"0::/a/b\n", VERSION_2, "sys/a/b/memory.max=max sys/a/memory.max=400 sys/c/memory.max=1", 400},
    {"0::/a/b\n", VERSION_2, "sys/a/b/memory.max=500 sys/a/memory.high=300", 300},
    {"0::/a\n", VERSION_2, "sys/a/memory.max=max sys/a/b/memory.max=1 memory.max=1", SIZE_MAX},
    {"0::/\n", VERSION_2, "sys/memory.max=8589934592", 8589934592},
    {"5:cpu:/c\n4:memory:/a/b\n0::/\n", VERSION_1("/"),
     "sys/a/b/memory.limit_in_bytes=9223372036854771712 sys/a/memory.limit_in_bytes=700 "
     "sys/c/memory.limit_in_bytes=1 cpu/memory.limit_in_bytes=1",
     700},
    /* In a container, the mount starts at the container's own group. */
    {"4:memory:/box\n", VERSION_1("/box"), "sys/memory.limit_in_bytes=900", 900},
    {"4:memory:/box/a\n", VERSION_1("/box"),
     "sys/memory.limit_in_bytes=900 sys/a/memory.limit_in_bytes=600", 600},
    {"", "", "sys/memory.max=1", SIZE_MAX},
};

static void save(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void the_lowest_limit_of_the_group_and_its_ancestors_counts(void **state) {
    (void)state;
    char folder[] = "/tmp/zermelo-test-XXXXXX";
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(system("mkdir -p sys/a/b sys/c cpu"), 0);
        char *files = strdup(CASES[i].files);
        for (char *rest = files; rest;) {
            const char *path = strsep(&rest, "=");
            save(path, strsep(&rest, " "));
        }
        free(files);
        save("groups", CASES[i].groups);
        save("mounts", CASES[i].mounts);
        assert_int_equal(host_group_memory("groups", "mounts"), CASES[i].limit);
        assert_int_equal(system("rm -rf sys cpu groups mounts memory.max"), 0);
    }
    assert_int_equal(host_group_memory("groups", "mounts"), SIZE_MAX);
    assert_true(rmdir(folder) == 0 && chdir("/") == 0);
}

static void spin(void *data) {
    (void)data;
    for (;;) pause();
}

/* As GMP does. */
static void allocate_or_abort(void *mebibytes) {
    void *volatile block = malloc(*(size_t *)mebibytes << 20);
    if (!block) abort();
    free(block);
    *(size_t *)mebibytes = 0;
}

static bool cancel(void *user, const char *activity, double fraction) {
    (void)user, (void)activity, (void)fraction;
    return false;
}

static void an_isolated_job_keeps_to_the_limits(void **state) {
    (void)state;
    zm_context *context = zm_context_new();
    zm_set_memory_limit(context, 32 << 20);
    size_t mebibytes = 8;
    assert_true(isolate_run(context, INFINITY, allocate_or_abort, &mebibytes, sizeof mebibytes));
    assert_int_equal(mebibytes, 0);
    assert_false(isolate_run(context, 0.02, spin, &mebibytes, sizeof mebibytes));
    assert_int_equal(context->status, ZM_OK);

    Context timed = context_fork(context, 0.02);
    assert_false(isolate_run(&timed, INFINITY, spin, &mebibytes, sizeof mebibytes));
    assert_non_null(strstr(timed.message, "time limit"));

#ifndef __SANITIZE_ADDRESS__ /* its malloc does not give NULL */
    Context hungry = context_fork(context, INFINITY);
    mebibytes = 64;
    assert_false(isolate_run(&hungry, INFINITY, allocate_or_abort, &mebibytes, sizeof mebibytes));
    assert_non_null(strstr(hungry.message, "memory limit"));
#endif

    zm_on_progress(context, cancel, NULL);
    assert_false(isolate_run(context, INFINITY, spin, &mebibytes, sizeof mebibytes));
    assert_int_equal(context->status, ZM_CANCELLED);
    zm_context_free(context);
}

static ProcessEnd run_script(zm_context *context, Launcher *launcher, const char *script,
                             size_t output_limit, Finished *finished) {
    Launch launch = {(const char *[]){"sh", "-c", script, NULL}, "/dev/null", 60,
                     .output_limit = output_limit};
    assert_true(process_run(context, launcher, &launch, finished));
    return finished->end;
}

static void runs_share_a_supervisor_and_nothing_else(void **state) {
    (void)state;
    zm_context *context = zm_context_new();
    Launcher launcher = {0};
    Finished run = {0};
    const char *noisy = "head -c 70000 /dev/zero; head -c 9000 /dev/zero >&2; sleep 60 & exit 3";
    for (int i = 0, first = 0; i < 20; i++) {
        assert_int_equal(run_script(context, &launcher, noisy, 1 << 20, &run), PROCESS_EXITED);
        if (!i) first = launcher.supervisor;
        assert_int_equal(launcher.supervisor, first);
        assert_int_equal(run.code, 3);
        assert_int_equal(run.output.count, 70000);
    }
    assert_int_equal(run_script(context, &launcher, noisy, 10, &run), PROCESS_FLOODED);
    assert_int_equal(run_script(context, &launcher, noisy, 1 << 20, &run), PROCESS_EXITED);
    assert_int_equal(run.output.count, 70000);
    for (const char *const *word = (const char *[]){"echo a", "echo b", NULL}; *word; word++) {
        run_script(context, &launcher, *word, 10, &run);
        assert_int_equal(run.output.at[0], (*word)[5]);
        assert_int_equal(run.errors.count, 0);
    }
    finished_free(context, &run);
    launcher_free(context, &launcher);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    zm_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lowest_limit_of_the_group_and_its_ancestors_counts),
        cmocka_unit_test(an_isolated_job_keeps_to_the_limits),
        cmocka_unit_test(runs_share_a_supervisor_and_nothing_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
