/* driver/workbench/page_spirv.c: the module of a page as SPIR-V's assembly, with a node for each line. */
#include "driver/device/lowerings.h"
#include "driver/workbench/page_data.h"
#include "ir/spirv/write.h"

typedef struct Listing {
    const NodeIndex *index;
    Json *json;
    Buffer text;
    size_t counted; /* bytes of the text */
    int64_t node;   /* of the line that starts there */
} Listing;

/* Lines that are no instructions, such as the header's, have no node. */
static void write_finished_lines(Listing *listing)
{
    for (; listing->counted < buffer_size(&listing->text); listing->counted++) {
        if (listing->text.start[listing->counted] != '\n')
            continue;
        json_number(listing->json, NULL, listing->node);
        listing->node = -1;
    }
}

static void start_line(void *context, const IrFunction *function, const IrValue *value)
{
    Listing *listing = context;
    write_finished_lines(listing);
    listing->node = value ? node_of_value(listing->index, function, value) : -1;
}

/* Gives NULL, or why there is no text. What only SPIR-V cannot express is no error of the page's source. */
static const char *list_module(const Stages *stages, Listing *listing)
{
    Context *context = stages->outline->context;
    if (context->options.target.is_cpu)
        return arena_format(&context->arena, "There is no SPIR-V for %s. Choose the target spir or spir64.",
                            context->options.target.triple);
    if (!stages->module || context->diagnostics.error_count > 0)
        return "There is no SPIR-V, because the source has errors.";
    Diagnostics of_source = context->diagnostics;
    context->diagnostics = (Diagnostics){.arena = of_source.arena,
                                         .sources = of_source.sources,
                                         .write_type = of_source.write_type,
                                         .warnings.ignore_all = true};
    supply_lowerings(stages->module, true);
    spirv_write_observed(stages->module, stages->spirv_version, &(SpirvObserver){listing, start_line}, &listing->text);
    Diagnostics of_writer = context->diagnostics;
    context->diagnostics = of_source;
    if (of_writer.error_count == 0)
        return NULL;
    const Message *refusal = of_writer.messages.items;
    if (refusal->loc == NO_LOC)
        return refusal->text;
    Position position = sources_position(&context->sources, refusal->loc);
    return arena_format(&context->arena, "%s:%u: %s", position.path, (unsigned)position.line, refusal->text);
}

void write_page_spirv(Json *json, const Stages *stages, const NodeIndex *index)
{
    Listing listing = {.index = index, .json = json, .text.heap = &stages->outline->context->heap, .node = -1};
    json_open_object(json, "spirv");
    json_open_array(json, "nodes");
    const char *absence = list_module(stages, &listing);
    write_finished_lines(&listing);
    json_close_array(json);
    json_string(json, "text", buffer_text(&listing.text));
    json_string(json, "absence", absence ? absence : "");
    json_close_object(json);
}
