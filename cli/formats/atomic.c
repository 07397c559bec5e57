#include "formats/atomic.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void path_folder(const char *path, char *folder) {
    snprintf(folder, PATH_MAX, "%.*s.", (int)(path_name(path) - path), path);
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

static bool same_node(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool path_is_standard_output(const char *path) {
    struct stat named, standard;
    if (strcmp(path, "-") == 0) return true;
    return strcmp(path, "/dev/null") != 0 && stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           same_node(&named, &standard);
}

static bool stat_folder(const char *path, struct stat *status) {
    char folder[PATH_MAX];
    path_folder(path, folder);
    return stat(folder, status) == 0;
}

bool path_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0) return S_ISREG(first.st_mode) && same_node(&first, &second);
    return strcmp(path_name(a), path_name(b)) == 0 && stat_folder(a, &first) && stat_folder(b, &second) &&
           same_node(&first, &second);
}

bool path_real_folder(const char *path, char *folder) {
    char given[PATH_MAX];
    path_folder(path, given);
    if (!realpath(given, folder)) return false;
    if (folder[1]) memcpy(folder + strlen(folder), "/", 2);
    return true;
}

bool path_is_under_folder_of(const char *path, const char *other) {
    char folder[PATH_MAX + 1], real[PATH_MAX + 1];
    return path_real_folder(other, folder) && (realpath(path, real) || path_real_folder(path, real)) &&
           strncmp(real, folder, strlen(folder)) == 0;
}

static bool fail_write(const AtomicFile *file, Fault *fault) {
    return FAIL_SYSTEM(fault, (Place){file->path}, "cannot write: %s", strerror(errno));
}

static FILE *open_temporary(AtomicFile *file) {
    const char *name = path_name(file->target);
    size_t size = strlen(file->target) + 64;
    char *temporary = malloc(size);
    for (unsigned attempt = 0; temporary && attempt < 1000; attempt++) {
        snprintf(temporary, size, "%.*s.%.100s.%ld-%u.part", (int)(name - file->target), file->target, name,
                 (long)getpid(), attempt);
        FILE *stream = fopen(temporary, "w+bx");
        if (stream) {
            file->temporary = temporary;
            return stream;
        }
        if (errno != EEXIST) break;
    }
    free(temporary);
    return NULL;
}

static FILE *open_stream(AtomicFile *file) {
    if (path_is_standard_output(file->path)) return stdout;
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return fopen(file->path, "wb");
    if (exists ? access(file->path, W_OK) != 0 : errno != ENOENT) return NULL;
    file->target = exists ? realpath(file->path, NULL) : strdup(file->path); // a link stays a link
    FILE *stream = file->target ? open_temporary(file) : NULL;
    if (stream && exists) (void)fchmod(fileno(stream), old.st_mode & 0777); // not every file system has modes
    return stream;
}

bool atomic_open(AtomicFile *file, const char *path, Fault *fault) {
    *file = (AtomicFile){.path = path};
    file->stream = open_stream(file);
    return file->stream || fail_write(file, fault);
}

bool atomic_check(const AtomicFile *file, Fault *fault) { return !ferror(file->stream) || fail_write(file, fault); }

bool atomic_close(AtomicFile *file, Fault *fault) {
    FILE *stream = file->stream;
    if (fflush(stream) != 0 || ferror(stream) || (file->temporary && fsync(fileno(stream)) != 0))
        return fail_write(file, fault);
    file->stream = NULL;
    return stream == stdout || fclose(stream) == 0 || fail_write(file, fault);
}

bool atomic_commit(AtomicFile *file, Fault *fault) {
    if (file->temporary && rename(file->temporary, file->target) != 0) return fail_write(file, fault);
    free(file->temporary);
    file->temporary = NULL;
    return true;
}

void atomic_release(AtomicFile *file) {
    if (file->stream && file->stream != stdout) fclose(file->stream);
    if (file->temporary) unlink(file->temporary);
    free(file->temporary);
    free(file->target);
    *file = (AtomicFile){0};
}

bool atomic_try(const char *path, Fault *fault) {
    AtomicFile file;
    bool ok = atomic_open(&file, path, fault);
    atomic_release(&file);
    return ok;
}
