/* driver/workbench/dump_tree.c: the typed tree, one node on each line, as text or as JSON. */
#include "driver/workbench/dump_tree.h"

#include "driver/messages/messages.h"
#include "driver/workbench/label.h"

/* A deeper line gives its depth as a number, or a long chain would take quadratic space. */
enum { DEEPEST_INDENT = 40 };

static void write_as_text(Buffer *out, const Outline *outline, const Node *node, Buffer *scratch)
{
    buffer_format(out, "%*s", 2 * (int)MIN(node->depth, (uint32_t)DEEPEST_INDENT), "");
    if (node->depth > DEEPEST_INDENT)
        buffer_format(out, "[%u] ", node->depth);
    if (node_role(node))
        buffer_format(out, "%s: ", node_role(node));
    buffer_format(out, "%s%s", node_is_implicit(node) ? "implicit " : "", node_kind(node));
    buffer_clear(scratch);
    node_write_detail(node, scratch);
    if (buffer_size(scratch))
        buffer_format(out, " %s", buffer_text(scratch));
    if (node_type(node)) {
        buffer_string(out, " '");
        type_write(out, node_type(node));
        buffer_char(out, '\'');
    }
    buffer_format(out, "%s%s", node_is_lvalue(node) ? " lvalue" : "", node->is_repeat ? " repeated" : "");
    if (node->loc) {
        Position position = sources_position(&outline->context->sources, node->loc);
        buffer_format(out, " <%s%s%u:%u>", node->parent ? "" : position.path, node->parent ? "" : ":", position.line,
                      position_column(&position));
    }
    buffer_char(out, '\n');
}

static void json_place(Json *json, const char *key, const Sources *sources, Loc loc)
{
    Position position = sources_position(sources, loc);
    json_open_array(json, key);
    json_number(json, NULL, position.line);
    json_number(json, NULL, position_column(&position));
    json_close_array(json);
}

static void json_flag(Json *json, const char *key, bool is_set)
{
    if (is_set)
        json_bool(json, key, true);
}

void json_node(Json *json, const Outline *outline, const Node *node, Buffer *scratch)
{
    json_number(json, "id", node->index);
    if (node->parent)
        json_number(json, "parent", node->parent->index);
    if (node_role(node))
        json_string(json, "role", node_role(node));
    json_string(json, "kind", node_kind(node));
    buffer_clear(scratch);
    node_write_detail(node, scratch);
    if (buffer_size(scratch))
        json_string(json, "detail", buffer_text(scratch));
    if (node_type(node)) {
        buffer_clear(scratch);
        type_write(scratch, node_type(node));
        json_string(json, "type", buffer_text(scratch));
    }
    json_flag(json, "lvalue", node_is_lvalue(node));
    json_flag(json, "implicit", node_is_implicit(node));
    json_flag(json, "repeated", node->is_repeat);
    if (node->loc) {
        const Sources *sources = &outline->context->sources;
        Position position = sources_position(sources, node->loc);
        json_position(json, &position);
        json_place(json, "start", sources, node->span.start);
        json_place(json, "end", sources, node->span.end);
    }
}

void dump_tree(Outline *outline, bool as_json, Buffer *out)
{
    Buffer scratch = {.heap = &outline->context->heap};
    if (!as_json) {
        VEC_FOR_EACH (node, outline->nodes)
            write_as_text(out, outline, *node, &scratch);
        return;
    }
    Json json = {.out = out, .spread_depth = 1};
    json_open_array(&json, NULL);
    VEC_FOR_EACH (node, outline->nodes) {
        json_open_object(&json, NULL);
        json_node(&json, outline, *node, &scratch);
        json_close_object(&json);
    }
    json_close_array(&json);
    buffer_char(out, '\n');
}
