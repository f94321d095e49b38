/* driver/cli/files_read.c: the files that this process or its tools have read, from sources to libraries. A file is
 * known by its device and inode, since it can have many paths. There is one list for all tasks, because one input's
 * output may be another's header. */
#include "driver/cli/files_read.h"

#include <stdlib.h>

#include "support/host/host.h"
#include "support/text.h"

typedef struct FileId {
    dev_t device;
    ino_t inode;
} FileId;

typedef struct Page Page;
struct Page {
    Page *earlier;
    size_t count;
    FileId files[64];
};

/* Most runs need no second page, and so no malloc(). */
static Page first_page, *last_page = &first_page;

bool note_file_read(const struct stat *file)
{
    host_lock();
    Page *page = last_page;
    if (page->count == COUNT_OF(page->files) && (page = calloc(1, sizeof *page))) {
        page->earlier = last_page;
        last_page = page;
    }
    if (page)
        page->files[page->count++] = (FileId){file->st_dev, file->st_ino};
    host_unlock();
    return page;
}

static bool is_same_file(FileId id, const struct stat *file)
{
    return id.device == file->st_dev && id.inode == file->st_ino;
}

static bool has_been_read(const struct stat *file)
{
    bool is_found = false;
    host_lock();
    for (const Page *page = last_page; page; page = page->earlier)
        for (size_t i = 0; i < page->count; i++)
            is_found |= is_same_file(page->files[i], file);
    host_unlock();
    return is_found;
}

/* Other programs read some inputs, such as objects and the linker's scripts, and some are yet to be read. */
static bool is_named_as_input(const Request *request, const struct stat *file)
{
    bool follows_script_flag = false;
    VEC_FOR_EACH (input, request->inputs) {
        const char *path = input->path;
        bool is_file = input->kind != INPUT_LINKER_FLAG || follows_script_flag || text_skip(&path, "-T") ||
                       text_skip(&path, "-Wl,-T,") || text_skip(&path, "-Wl,-T");
        follows_script_flag = text_is(input->path, "-T");
        struct stat named;
        if (is_file && stat(path, &named) == 0 && is_same_file((FileId){named.st_dev, named.st_ino}, file))
            return true;
    }
    return false;
}

void refuse_if_same_as_input(Job *job, const char *path, const struct stat *file)
{
    if (has_been_read(file) || is_named_as_input(&job->request, file))
        JOB_REPORT(job, output_is_input, .text = path);
}

void refuse_if_input(Job *job, const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0 && S_ISREG(file.st_mode))
        refuse_if_same_as_input(job, path, &file);
}
