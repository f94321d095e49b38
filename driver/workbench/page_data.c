/* driver/workbench/page_data.c: the source, tokens, nodes, IR and messages of a page, as JSON.
 * The page holds each file once, one after the other, and a place is an offset in all that text. It counts UTF-16
 * units, as JavaScript does. Each string is written once, and referred to by its number. */
#include "driver/workbench/page_data.h"

#include "driver/messages/messages.h"
#include "driver/workbench/dump_tokens.h"
#include "driver/workbench/explanation.h"
#include "driver/workbench/label.h"
#include "driver/workbench/page_history.h"
#include "frontend/parse.h"
#include "support/unicode/utf8.h"

/* As in page/model.js. */
enum { IS_WRITTEN = 1, IS_IMPLICIT = 2, IS_LVALUE = 4, IS_WRAPPER = 8, IS_DECLARATION = 16 };

enum { MOST_MACRO_NOTES = 6 };

typedef struct ShownFile {
    const SourceFile *source;
    uint32_t *offsets; /* in the page's text, of each byte and of the end */
} ShownFile;

typedef struct PageWriter {
    const Stages *stages;
    Context *context;
    Arena *arena;
    Json json;
    Buffer text;
    NodeIndex index;
    VEC(const Name *) strings;
    Map string_numbers;
    VEC(ShownFile *) files;
    Map files_by_path;
    uint32_t text_length;
} PageWriter;

static void write_string(PageWriter *writer, const char *text, size_t length)
{
    const Name *name = name_intern(&writer->context->names, text, length);
    uint32_t **number = (uint32_t **)map_slot(writer->arena, &writer->string_numbers, map_key(name));
    if (!*number) {
        *number = arena_copy(writer->arena, &writer->strings.count, sizeof **number);
        VEC_PUSH(writer->arena, writer->strings, name);
    }
    json_number(&writer->json, NULL, **number);
}

static void write_word(PageWriter *writer, const char *word)
{
    write_string(writer, word ? word : "", word ? strlen(word) : 0);
}

static void write_gathered_text(PageWriter *writer)
{
    write_word(writer, buffer_text(&writer->text));
    buffer_clear(&writer->text);
}

static ShownFile *shown_file(PageWriter *writer, const SourceFile *source)
{
    const Name *path = name_of(&writer->context->names, source->path);
    ShownFile **slot = (ShownFile **)map_slot(writer->arena, &writer->files_by_path, map_key(path));
    if (*slot)
        return *slot;
    ShownFile *file = *slot = ARENA_NEW(writer->arena, ShownFile);
    *file = (ShownFile){source, ARENA_ARRAY(writer->arena, uint32_t, (size_t)source->size + 1)};
    for (uint32_t at = 0; at < source->size;) {
        uint32_t character;
        size_t size = utf8_decode(source->text + at, source->text + source->size, &character);
        for (size_t i = 0; i < MAX(size, 1); i++)
            file->offsets[at++] = writer->text_length;
        writer->text_length += size == UTF8_LONGEST ? 2 : 1;
    }
    file->offsets[source->size] = writer->text_length++; /* the page puts a line end between two files */
    VEC_PUSH(writer->arena, writer->files, file);
    return file;
}

/* Two offsets; both are -1 for a place that the page does not show. */
static void write_span(PageWriter *writer, const Sources *sources, Span span)
{
    const SourceFile *source = span.start ? sources_file_at(sources, span.start) : NULL;
    const ShownFile *file = source && !source->is_system ? shown_file(writer, source) : NULL;
    const Loc ends[] = {span.start, span.end};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        json_number(&writer->json, NULL,
                    file ? (int64_t)file->offsets[MIN(ends[i] - source->base, file->source->size)] : -1);
}

static unsigned node_flags(const Node *node)
{
    const Expr *expr = node_expr(node);
    return (node_is_written(node) ? IS_WRITTEN : 0) | (node_is_implicit(node) ? IS_IMPLICIT : 0) |
           (node_is_lvalue(node) ? IS_LVALUE : 0) | (expr_is_wrapper(expr) ? IS_WRAPPER : 0) |
           (node_declared_symbol(node) || node->class == NODE_MEMBER ? IS_DECLARATION : 0);
}

static void write_node(PageWriter *writer, Explainer *explainer, const Node *node)
{
    Json *json = &writer->json;
    json_open_array(json, NULL);
    json_number(json, NULL, node->parent ? (int64_t)node->parent->index : -1);
    json_number(json, NULL, node_flags(node));
    write_span(writer, &writer->context->sources, node->span);
    write_word(writer, node_role(node));
    write_word(writer, node_kind(node));
    node_write_detail(node, &writer->text);
    write_gathered_text(writer);
    if (node_type(node))
        type_write(&writer->text, node_type(node));
    write_gathered_text(writer);
    json_number(json, NULL, declaration_of_node(&writer->index, node));
    explain_node(explainer, node);
    VEC_FOR_EACH (fact, explainer->facts) {
        write_word(writer, fact->topic);
        write_word(writer, fact->text);
    }
    json_close_array(json);
}

static void write_nodes(PageWriter *writer)
{
    Outline *outline = writer->stages->outline;
    Explainer explainer = explainer_for(outline);
    json_open_array(&writer->json, "nodes");
    VEC_FOR_EACH (node, outline->nodes)
        write_node(writer, &explainer, *node);
    json_close_array(&writer->json);
}

/* A name is classed by what it means at the end of the file. */
static const char *token_class(PageWriter *writer, const Token *token)
{
    if (token->kind != TOKEN_NAME)
        return token_kind_name(token->kind);
    Name *name = name_intern(&writer->context->names, token->name->text, token->name->length);
    if (parse_is_keyword(writer->stages->outline->sema, name))
        return "keyword";
    SymbolKind kind = name->ordinary ? name->ordinary->kind : SYMBOL_VARIABLE;
    return kind == SYMBOL_TYPEDEF ? "type" : kind == SYMBOL_BUILTIN ? "builtin" : "name";
}

static bool is_tag_keyword(const Token *token)
{
    return token->kind == TOKEN_NAME && (name_is(token->name, "struct") || name_is(token->name, "union") ||
                                         name_is(token->name, "enum") || name_is(token->name, "class"));
}

static int64_t declaration_of_token(PageWriter *writer, const Token *token)
{
    if (token->kind != TOKEN_NAME)
        return -1;
    const Name *name = name_intern(&writer->context->names, token->name->text, token->name->length);
    return declaration_of_type_name(&writer->index, name,
                                    token > writer->stages->tokens.items && is_tag_keyword(token - 1));
}

static void write_tokens(PageWriter *writer)
{
    Json *json = &writer->json;
    Spans spans = {.context = writer->stages->token_context};
    const Sources *sources = &spans.context->sources;
    json_open_array(json, "tokens");
    VEC_FOR_EACH (token, writer->stages->tokens) {
        if (!token->loc || sources_file_at(sources, token->loc)->is_system)
            continue;
        json_open_array(json, NULL);
        write_span(writer, sources, span_of_token(&spans, token->loc));
        json_number(json, NULL, node_number(&writer->index.by_loc, token->loc));
        write_word(writer, token_class(writer, token));
        write_string(writer, token_spelling(token), token_length(token));
        write_word(writer, loc_is_in_macro(token->loc) ? sources_expansion_at(sources, token->loc)->macro->text : NULL);
        json_number(json, NULL, declaration_of_token(writer, token));
        json_close_array(json);
    }
    json_close_array(json);
}

static void write_message(PageWriter *writer, Loc loc, Severity severity, const char *text)
{
    json_open_array(&writer->json, NULL);
    write_span(writer, &writer->context->sources, span_of_token(&writer->stages->outline->spans, loc));
    write_word(writer, severity_name(severity));
    write_word(writer, text);
    json_close_array(&writer->json);
}

/* Of a long chain of macros, only the two ends are noted. */
static void write_macro_notes(PageWriter *writer, const MacroSteps *steps)
{
    for (uint32_t i = 0; i < steps->count; i++)
        if (i < MOST_MACRO_NOTES / 2 || steps->count - i <= MOST_MACRO_NOTES / 2)
            write_message(writer, steps->items[i].spelling, SEVERITY_NOTE,
                          arena_format(writer->arena, "expanded from macro '%s'", steps->items[i].macro->text));
}

static void write_messages(PageWriter *writer)
{
    MacroSteps steps = {0};
    json_open_array(&writer->json, "messages");
    VEC_FOR_EACH (message, writer->context->diagnostics.messages) {
        write_message(writer, message->loc, message->severity, message->text);
        macro_steps_at(writer->context, message->loc, &steps);
        write_macro_notes(writer, &steps);
    }
    json_close_array(&writer->json);
}

static void write_item(Json *json, const HistoryItem *item)
{
    json_open_array(json, NULL);
    json_string(json, NULL, item->text);
    json_number(json, NULL, item->id);
    json_number(json, NULL, item->next);
    json_open_array(json, NULL);
    json_number(json, NULL, item->node);
    for (uint32_t i = 0; i < item->case_count; i++)
        json_number(json, NULL, item->cases[i]);
    json_close_array(json);
    for (uint32_t i = 0; i < item->link_count; i++)
        json_number(json, NULL, item->links[i]);
    json_close_array(json);
}

static void write_step(PageWriter *writer, const HistoryStep *step)
{
    Json *json = &writer->json;
    json_open_array(json, NULL);
    json_number(json, NULL, step->cause);
    json_open_array(json, NULL);
    VEC_FOR_EACH (item, step->items)
        write_item(json, *item);
    json_close_array(json);
    VEC_FOR_EACH (remark, step->remarks) {
        json_open_array(json, NULL);
        write_span(writer, &writer->context->sources, span_of_token(&writer->stages->outline->spans, remark->loc));
        write_word(writer, remark->text);
        json_close_array(json);
    }
    json_close_array(json);
}

static void write_ir(PageWriter *writer)
{
    Json *json = &writer->json;
    History history = record_history(writer->stages, &writer->index);
    json_open_array(json, "ir");
    VEC_FOR_EACH (part, history.parts) {
        json_open_object(json, NULL);
        json_string(json, "text", (*part)->text);
        json_string(json, "title", (*part)->title ? (*part)->title : "");
        json_number(json, "node", (*part)->node);
        json_open_array(json, "steps");
        VEC_FOR_EACH (step, (*part)->steps)
            write_step(writer, step);
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "passes");
    for (IrPass pass = 0; writer->stages->passes && pass < IR_PASS_COUNT; pass++) {
        json_open_object(json, NULL);
        json_string(json, "name", ir_pass_name(pass));
        json_string(json, "summary", ir_pass_summary(pass));
        json_close_object(json);
    }
    json_close_array(json);
    json_number(json, "mostChanges", MOST_RECORDED_CHANGES);
}

static void write_files_and_strings(PageWriter *writer)
{
    Json *json = &writer->json;
    json_open_array(json, "files");
    VEC_FOR_EACH (file, writer->files) {
        json_open_object(json, NULL);
        json_string(json, "path", (*file)->source->path);
        json_text(json, "text", (*file)->source->text, (*file)->source->size);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "strings");
    VEC_FOR_EACH (string, writer->strings)
        json_text(json, NULL, (*string)->text, (*string)->length);
    json_close_array(json);
}

void write_page_data(const Stages *stages, Buffer *out)
{
    Context *context = stages->outline->context;
    PageWriter writer = {.stages = stages,
                         .context = context,
                         .arena = &context->arena,
                         .index = index_nodes(stages->outline, stages->gen),
                         .json = {.out = out, .spread_depth = 1},
                         .text.heap = &context->heap};
    shown_file(&writer, stages->source);
    json_open_object(&writer.json, NULL);
    json_string(&writer.json, "target", context->options.target.triple);
    write_nodes(&writer);
    write_tokens(&writer);
    write_ir(&writer);
    write_page_spirv(&writer.json, stages, &writer.index);
    write_messages(&writer);
    write_files_and_strings(&writer);
    json_close_object(&writer.json);
}
