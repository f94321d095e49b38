/* driver/workbench/page_history.h: the IR of a page, and what each pass of the optimiser does to it.
 * A function is a linked list of items, and a step holds only the items that differ from the step before. What the list
 * no longer reaches has been removed. page/history.js plays the steps back. */
#ifndef CLEF_DRIVER_WORKBENCH_PAGE_HISTORY_H
#define CLEF_DRIVER_WORKBENCH_PAGE_HISTORY_H

#include "driver/workbench/page_data.h"

/* After this many changed items and remarks, all the passes that remain for a function make one step. */
enum { MOST_RECORDED_CHANGES = 100000 };

/* As in page/history.js. A function's heading has the id 0. The heading of a removed function has no text. */
enum { NO_ITEM = -1, STEP_UNOPTIMIZED = -1, STEP_REMAINING_PASSES = -2 };

/* A function's heading, a block's label or an instruction. Its id lasts as long as its address does. */
typedef struct HistoryItem {
    const char *text;
    int32_t id, next;
    int64_t node;
    int32_t *links; /* only a block has any: its immediate dominator or NO_ITEM, and then its successors */
    int64_t *cases; /* only a switch has any: the node of each line after its first */
    uint32_t link_count, case_count;
} HistoryItem;

typedef struct HistoryRemark {
    Loc loc;
    const char *text;
} HistoryRemark;

typedef struct HistoryStep {
    int cause; /* an IrPass, STEP_UNOPTIMIZED or STEP_REMAINING_PASSES */
    VEC(const HistoryItem *) items;
    VEC(HistoryRemark) remarks;
} HistoryStep;

/* A stretch of the module's text, which has no steps, or a function that is defined, whose `text` is its name. */
typedef struct HistoryPart {
    const char *text;
    const char *title; /* of a function: its name as the source has it */
    int64_t node;      /* of the first line */
    VEC(HistoryStep) steps;
    IrFunction *function; /* NULL once it has been removed */
    int32_t id_count;
} HistoryPart;

typedef struct History {
    VEC(HistoryPart *) parts;
} History;

/* With -O, this optimises the module. */
History record_history(const Stages *stages, const NodeIndex *index);

#endif
