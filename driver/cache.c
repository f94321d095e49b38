/* driver/cache.c: a file for each entry, named by its key. It starts with a digest of the key and the contents, and is
 * renamed into place, so other processes see all of it or nothing. */
#define _GNU_SOURCE /* secure_getenv(), mkostemp() */
#include "driver/cache.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/programs.h"

/* NULL if there is to be no cache. */
static char *entry_path(Job *job, Digest key)
{
    const char *folder = secure_getenv("CLEF_CACHE_DIR"), *below = "";
    if (!folder) {
        folder = secure_getenv("XDG_CACHE_HOME");
        below = folder && *folder == '/' ? "/clef" : "/.cache/clef";
        folder = folder && *folder == '/' ? folder : secure_getenv("HOME");
    }
    if (!folder || !*folder)
        return NULL;
    return arena_format(&job->context.arena, "%s%s/%016llx%016llx", folder, below, (unsigned long long)(key >> 64),
                        (unsigned long long)key);
}

/* The code will be run, so it must be a file that no other user can have written. */
static size_t size_if_trusted(const char *path, struct stat *status)
{
    bool is_trusted = lstat(path, status) == 0 && S_ISREG(status->st_mode) && status->st_uid == geteuid() &&
                      !(status->st_mode & (S_IWGRP | S_IWOTH));
    return is_trusted ? (size_t)status->st_size : 0;
}

bool cache_read(Job *job, Digest key, Buffer *out)
{
    const char *path = entry_path(job, key);
    struct stat seen, opened;
    size_t size = path ? size_if_trusted(path, &seen) : 0;
    if (size <= sizeof(Digest))
        return false;
    size -= sizeof(Digest);
    char *contents = buffer_reserve(out, size);
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0)
        return false;
    Digest stated;
    bool is_whole = fstat(file, &opened) == 0 && opened.st_ino == seen.st_ino && opened.st_dev == seen.st_dev &&
                    read(file, &stated, sizeof stated) == sizeof stated &&
                    read(file, contents, size) == (ssize_t)size && stated == digest_more(key, contents, size);
    close(file);
    out->cursor += is_whole ? size : 0;
    return is_whole;
}

static void make_folders_of(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

void cache_write(Job *job, Digest key, const char *bytes, size_t size)
{
    char *path = entry_path(job, key);
    if (!path)
        return;
    make_folders_of(path);
    char *unfinished = arena_format(&job->context.arena, "%s.XXXXXX", path);
    int file = mkostemp(unfinished, O_CLOEXEC);
    if (file < 0)
        return;
    Digest digest = digest_more(key, bytes, size);
    bool is_written = write_all(file, (const char *)&digest, sizeof digest) == 0 && write_all(file, bytes, size) == 0;
    if (close(file) != 0 || !is_written || rename(unfinished, path) != 0)
        unlink(unfinished);
}
