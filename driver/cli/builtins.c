/* driver/cli/builtins.c: `clef builtins`, which prints the rows of builtins.def and their overloads. */
#include <fnmatch.h>
#include <stdlib.h>

#include "driver/cli/probe/probe.h"
#include "driver/cli/subcommands.h"
#include "driver/compile.h"
#include "sema/builtin/notation.h"
#include "sema/builtin/signature.h"
#include "support/json.h"

typedef struct Listing {
    Sema *sema;
    const Input *patterns;
    uint32_t pattern_count;
    bool *has_matched; /* for each pattern */
    Buffer *out;
    Json *json; /* NULL for text */
    bool expands;
    bool only_gathers; /* the overloads, for a probe */
    Overloads overloads;
    Buffer text;
    bool is_row_wanted, is_whole_row_wanted;
} Listing;

static bool matches(Listing *listing, const char *name)
{
    bool is_match = listing->pattern_count == 0;
    for (uint32_t i = 0; i < listing->pattern_count; i++)
        if (fnmatch(listing->patterns[i].path, name, 0) == 0)
            is_match = listing->has_matched[i] = true;
    return is_match;
}

static void match_name(void *context, const Name *name)
{
    Listing *listing = context;
    listing->is_row_wanted |= matches(listing, name->text);
}

/* Writes what has been put together in `text`, if anything, as a field of JSON or as a line after `label`. */
static void write_field(Listing *listing, const char *key, const char *label)
{
    const char *text = buffer_text(&listing->text);
    if (listing->json)
        json_string(listing->json, key, *text ? text : NULL);
    else if (*text)
        buffer_format(listing->out, "%s%s\n", label, text);
    buffer_clear(&listing->text);
}

static void write_overload_as_json(Listing *listing, const BuiltinCall *call)
{
    Json *json = listing->json;
    json_open_object(json, NULL);
    json_string(json, "name", call->name->text);
    type_write(&listing->text, call->signature->base);
    write_field(listing, "result", NULL);
    json_open_array(json, "parameters");
    for (uint32_t i = 0; i < call->signature->parameter_count; i++) {
        type_write(&listing->text, call->signature->parameters[i]);
        write_field(listing, NULL, NULL);
    }
    json_close_array(json);
    builtin_write_symbol(&listing->text, listing->sema->context, call);
    write_field(listing, "symbol", NULL);
    json_close_object(json);
}

static void write_overload(void *context, const BuiltinCall *call)
{
    enum { SYMBOL_COLUMN = 72 };
    Listing *listing = context;
    if (!listing->is_whole_row_wanted && !matches(listing, call->name->text))
        return;
    if (listing->only_gathers) {
        VEC_PUSH(listing->sema->permanent, listing->overloads, call);
        return;
    }
    if (listing->json) {
        write_overload_as_json(listing, call);
        return;
    }
    Buffer *text = &listing->text;
    type_write_declaration(text, call->signature, call->name->text);
    size_t length = buffer_size(text);
    buffer_format(text, "%*s", (int)(SYMBOL_COLUMN - MIN(length, SYMBOL_COLUMN - 2)), "");
    size_t padded_length = buffer_size(text);
    builtin_write_symbol(text, listing->sema->context, call);
    if (buffer_size(text) == padded_length)
        text->cursor = text->start + length;
    write_field(listing, NULL, "      ");
}

static void write_name(void *json, const Name *name)
{
    json_string(json, NULL, name->text);
}

static void write_row(Listing *listing, const BuiltinRow *row)
{
    Json *json = listing->json;
    bool is_available = !gate_is_closed(row_closed_gate(listing->sema->language, row, NO_TERM));
    if (json) {
        json_open_object(json, NULL);
        json_string(json, "name", row->name);
        json_bool(json, "available", is_available);
        json_open_array(json, "names");
        row_for_each_name(listing->sema, row, write_name, json);
        json_close_array(json);
    }
    row_write_signature(&listing->text, row, NULL);
    write_field(listing, "signature", "");
    row_write_families(&listing->text, row);
    write_field(listing, "where", "    where   ");
    row_write_gates(&listing->text, row);
    buffer_string(&listing->text, is_available || json ? "" : " (off with these flags)");
    write_field(listing, "needs", "    needs   ");
    row_write_properties(&listing->text, row);
    write_field(listing, "properties", "    is      ");
    row_write_llvm_lowering(&listing->text, row);
    write_field(listing, "llvm", "    LLVM    ");
    row_write_spirv_lowering(&listing->text, row);
    write_field(listing, "spirv", "    SPIR-V  ");

    if (listing->expands && json)
        json_open_array(json, "overloads");
    if (listing->expands)
        builtin_for_each_overload(listing->sema, row, write_overload, listing);
    if (listing->expands && json)
        json_close_array(json);
    if (json)
        json_close_object(json);
}

static void write_rows(Listing *listing)
{
    const BuiltinTable *table = &sema_builtins(listing->sema)->table;
    for (const BuiltinRow *row = table->rows; row < table->rows + table->count; row++) {
        if (!row_is_in_language(listing->sema, row))
            continue;
        listing->is_row_wanted = matches(listing, row->name);
        /* The stem `vload` asks for the whole row, but `vload_half`, a name itself, only for that name. */
        listing->is_whole_row_wanted =
            listing->is_row_wanted &&
            builtin_first_row(listing->sema, name_of(&listing->sema->context->names, row->name)) == NO_ROW;
        if (row->suffixes)
            row_for_each_name(listing->sema, row, match_name, listing);
        if (listing->is_row_wanted && listing->only_gathers)
            builtin_for_each_overload(listing->sema, row, write_overload, listing);
        else if (listing->is_row_wanted)
            write_row(listing, row);
    }
}

static unsigned time_limit(Job *job)
{
    enum { DEFAULT_SECONDS = 300, MOST_SECONDS = 1000000 };
    const char *text = own_flag_value(job, "--time-limit");
    char *end = NULL;
    long seconds = text ? strtol(text, &end, 10) : DEFAULT_SECONDS;
    if (text && (*end || seconds < 1 || seconds > MOST_SECONDS))
        JOB_REPORT(job, bad_flag_value, .text = "--time-limit", .other_text = "a number of seconds",
                   .name = name_of(&job->context.names, text));
    return (unsigned)seconds;
}

/* Reports a flag that would have no effect. */
static void check_flags(Job *job)
{
    bool probes = own_flag_value(job, "--probe"), compares = own_flag_value(job, "--against");
    if (probes && (compares || own_flag_value(job, "--json")))
        JOB_REPORT(job, flag_not_for, .text = compares ? "--against" : "--json", .other_text = "--probe");
    if (!compares && own_flag_value(job, "--time-limit"))
        JOB_REPORT(job, flag_not_for, .text = "--time-limit", .other_text = "a listing without --against");
    if ((probes || compares) && job->context.options.language.is_cplusplus)
        JOB_REPORT(job, flag_not_for, .text = probes ? "--probe" : "--against", .other_text = "C++");
}

static void run_builtins(Task *task)
{
    Job *job = &task->job;
    Request *request = &job->request;
    InputKind kind = input_is_source(request->language) ? request->language
                     : request->standard                ? INPUT_C
                                                        : INPUT_OPENCL;
    if (kind == INPUT_OPENCL && !request->opencl_version)
        request->opencl_version = CL_3_0;
    job_configure(job, kind);
    check_flags(job);
    Rival rival = {own_flag_value(job, "--against"), time_limit(job)};
    if (job_has_errors(job))
        return;

    Listing listing = {.sema = compile_start_sema(job),
                       .patterns = request->inputs.items,
                       .pattern_count = request->inputs.count,
                       .has_matched = ARENA_ARRAY(&job->context.arena, bool, request->inputs.count),
                       .out = task_output(task),
                       .expands = own_flag_value(job, "--expand"),
                       .only_gathers = rival.command || own_flag_value(job, "--probe"),
                       .text = {.heap = &job->context.heap}};
    Json json = {.out = listing.out, .spread_depth = 3};
    if (own_flag_value(job, "--json") && !listing.only_gathers) {
        listing.json = &json;
        json_open_array(&json, NULL);
    }
    write_rows(&listing);
    if (listing.json)
        json_close_array(&json);

    for (uint32_t i = 0; i < listing.pattern_count; i++) {
        Suggestion nearest = {.written = listing.patterns[i].path};
        if (listing.has_matched[i])
            continue;
        builtin_suggest(listing.sema, &nearest);
        JOB_REPORT(job, no_such_builtin, .text = nearest.written, .suggestion = nearest.best);
    }
    if (job_has_errors(job) || !listing.only_gathers)
        return;
    if (rival.command)
        probe_against(job, listing.sema, listing.overloads, rival, listing.out,
                      own_flag_value(job, "--json") ? &json : NULL);
    else
        probe_write(listing.sema, listing.overloads, listing.out);
}

const Subcommand builtins_subcommand = {
    .name = "builtins",
    .operands = "[NAME or PATTERN]...",
    .summary = "the builtin functions, with their gates and lowering",
    .details = "A pattern is as in the shell: clef builtins 'atomic_*'. The language is OpenCL C 3.0, unless -cl-std\n"
               "or -x c says otherwise.",
    .flags = (const OwnFlag[]){{"--expand", NULL, "list each overload that the flags allow, with its mangled name"},
                               {"--json", NULL, "write JSON"},
                               {"--probe", NULL, "write a source with which any compiler can check those overloads"},
                               {"--against", "COMMAND", "run that compiler on the probe, and list where it differs"},
                               {"--time-limit", "SECONDS", "stop a run of that compiler after this long (300)"},
                               {0}},
    .run = run_builtins,
};
