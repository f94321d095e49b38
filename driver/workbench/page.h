/* driver/workbench/page.h: a compilation as one web page. */
#ifndef CLEF_DRIVER_WORKBENCH_PAGE_H
#define CLEF_DRIVER_WORKBENCH_PAGE_H

#include "driver/job.h"

typedef enum PageForm { PAGE_WHOLE, PAGE_DATA_ONLY } PageForm;

/* The job must not have been configured. If the source has errors, the page shows them. */
void page_write(Job *job, const Input *input, PageForm form, Buffer *out);

/* The build copies driver/workbench/page/ into this table. The last one's name is NULL. */
typedef struct PageFile {
    const char *name, *text;
} PageFile;

extern const PageFile page_files[];

#endif
