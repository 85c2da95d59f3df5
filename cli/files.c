/* Reading input, and writing output so that a failure is noticed and spoils no good file. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "program.h"

enum { INPUT_LIMIT = 256 << 20, FIRST_CAPACITY = 1 << 16 };

static bool is_standard(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

/* Gives 0 or an errno. */
static int read_all(int descriptor, char **bytes, size_t *length) {
    for (size_t capacity = 0; *length <= INPUT_LIMIT;) {
        if (*length == capacity) {
            capacity += capacity && capacity < INPUT_LIMIT ? capacity : FIRST_CAPACITY;
            char *larger = realloc(*bytes, capacity + 1);
            if (!larger) return ENOMEM;
            *bytes = larger;
        }
        ssize_t count = read(descriptor, *bytes + *length, capacity - *length);
        if (interrupted()) return EINTR;
        if (count < 0 && errno != EINTR) return errno;
        if (count == 0) return 0;
        if (count > 0) *length += (size_t)count;
    }
    return EFBIG;
}

char *read_input(const char *path, size_t *length) {
    const char *name = is_standard(path) ? "standard input" : path;
    int descriptor = is_standard(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    char *bytes = NULL;
    *length = 0;
    int error = descriptor < 0 ? errno : read_all(descriptor, &bytes, length);
    if (!is_standard(path) && descriptor >= 0) close(descriptor);
    if (!error && bytes) {
        bytes[*length] = '\0';
        return bytes;
    }
    if (error == EFBIG)
        notice("%s is larger than the limit of %d MiB", name, INPUT_LIMIT >> 20);
    else if (!interrupted())
        notice("cannot read %s: %s", name, strerror(error));
    free(bytes);
    return NULL;
}

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

/* Renaming over the file behind such a name would cut it off from whoever has it open. */
static bool names_a_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/dev/std", 8) == 0 ||
           strncmp(path, "/proc/", 6) == 0;
}

static mode_t usual_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* `old` is NULL when the file is new. On failure errno has the cause. */
static FILE *open_beside(Output *output, const char *path, const struct stat *old) {
    if (old && access(path, W_OK) != 0) return NULL;
    output->target = old ? realpath(path, NULL) : strdup(path);
    if (!output->target) return NULL;
    const char *slash = strrchr(output->target, '/');
    int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    char *temporary = NULL;
    if (asprintf(&temporary, "%.*s.zermelo-XXXXXX", folder_length, output->target) < 0) return NULL;
    int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0) {
        free(temporary);
        return NULL;
    }
    remove_if_killed(output->temporary = temporary);
    fchmod(descriptor, old ? old->st_mode & 0777 : usual_mode());
    FILE *file = fdopen(descriptor, "w");
    if (!file) close(descriptor);
    return file;
}

static FILE *open_named(Output *output, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        if (errno != ENOENT || !*path) return NULL;
        bool is_dangling_link = lstat(path, &old) == 0;
        return is_dangling_link ? fopen(path, "we") : open_beside(output, path, NULL);
    }
    if (is_standard_output(&old)) return stdout;
    if (!S_ISREG(old.st_mode) || names_a_descriptor(path)) return fopen(path, "ae");
    return open_beside(output, path, &old);
}

static void discard(Output *output, bool has_temporary) {
    if (has_temporary) unlink(output->temporary);
    remove_if_killed(NULL);
    free(output->target);
    free(output->temporary);
}

bool output_open(Output *output, const char *path) {
    *output = (Output){.name = is_standard(path) ? "standard output" : path};
    output->file = is_standard(path) ? stdout : open_named(output, path);
    if (output->file) return true;
    notice("cannot write %s: %s", path, strerror(errno));
    discard(output, output->temporary != NULL);
    return false;
}

bool output_write(void *user, const char *bytes, size_t length) {
    Output *output = user;
    if (!output->temporary) progress_clear();
    if (!output->error && length && fwrite(bytes, 1, length, output->file) != length)
        output->error = errno;
    return !output->error;
}

/* Gives 0 or an errno, and forgets the error so that it is reported only once. */
static int flush(FILE *file) {
    int error = fflush(file) != 0 ? errno : ferror(file) ? EIO : 0;
    clearerr(file);
    return error;
}

static int reject_write(const char *name, int error) {
    if (!interrupted()) notice("cannot write %s: %s", name, strerror(error));
    clearerr(stdout);
    return EXIT_USAGE;
}

int output_close(const Call *call, Output *output, zm_status status) {
    progress_clear();
    int error = flush(output->file);
    if (output->error) error = output->error;
    if (output->file != stdout && fclose(output->file) != 0 && !error) error = errno;
    bool is_complete = status == ZM_OK && !error;
    if (is_complete && output->temporary && rename(output->temporary, output->target) != 0)
        error = errno;
    discard(output, output->temporary && (!is_complete || error));
    return error ? reject_write(output->name, error) : report(call, status);
}

int finish_standard_output(int code) {
    int error = flush(stdout);
    return error ? reject_write("standard output", error) : code;
}

bool make_folders(const char *folder) {
    char path[PATH_MAX];
    for (size_t end = 1; end <= strlen(folder); end++) {
        if (folder[end] && folder[end] != '/') continue;
        snprintf(path, sizeof path, "%.*s", (int)end, folder);
        if (mkdir(path, 0777) == 0 || errno == EEXIST) continue;
        notice("cannot make the folder %s: %s", path, strerror(errno));
        return false;
    }
    return true;
}
