/* driver/cli/show.c: `clef show FILE -o page.html`. */
#include "driver/cli/subcommands.h"
#include "driver/workbench/page.h"

static void run_show(Task *task)
{
    PageForm form = own_flag_value(&task->job, "--json") ? PAGE_DATA_ONLY : PAGE_WHOLE;
    page_write(&task->job, task_only_input(task, "'clef show'"), form, task_output(task));
    task->keeps_faulty_output = true;
}

const Subcommand show_subcommand = {
    .name = "show",
    .operands = "FILE",
    .summary = "source, tokens, tree, IR, SPIR-V and control flow, as a web page",
    .details = "The page is one file, and needs no network: clef show kernel.cl -o kernel.html. It is written even if\n"
               "the source has errors, and then shows them. With -O2 or another level, it steps through the passes.",
    .flags = (const OwnFlag[]){{"--json", NULL, "write only the data that the page draws"}, {0}},
    .run = run_show,
};
