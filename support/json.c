/* support/json.c: the JSON writer (RFC 8259). */
#include "support/json.h"

#include "support/unicode/utf8.h"

static void write_quoted(Buffer *out, const char *text, size_t length)
{
    buffer_char(out, '"');
    for (const char *end = text + length; text < end;) {
        uint32_t character;
        size_t size = utf8_decode(text, end, &character);
        if (size == 0)
            buffer_string(out, "\\ufffd");
        else if (character == '"' || character == '\\')
            buffer_bytes(out, (char[]){'\\', *text}, 2);
        else if (character == '\n')
            buffer_string(out, "\\n");
        else if (character < ' ' || character == '<' || character == 0x7f)
            buffer_format(out, "\\u%04x", character);
        else
            buffer_bytes(out, text, size);
        text += MAX(size, 1);
    }
    buffer_char(out, '"');
}

static void start_line(Json *json)
{
    buffer_char(json->out, '\n');
    for (uint32_t i = 0; i < json->depth; i++)
        buffer_string(json->out, "  ");
}

static void start_value(Json *json, const char *key)
{
    if (json->follows_value)
        buffer_char(json->out, ',');
    if (json->depth > 0 && json->depth <= json->spread_depth)
        start_line(json);
    else if (json->follows_value)
        buffer_char(json->out, ' ');
    if (key) {
        write_quoted(json->out, key, strlen(key));
        buffer_string(json->out, ": ");
    }
    json->follows_value = true;
}

static void open_bracket(Json *json, const char *key, char bracket)
{
    start_value(json, key);
    buffer_char(json->out, bracket);
    json->depth++;
    json->follows_value = false;
}

static void close_bracket(Json *json, char bracket)
{
    json->depth--;
    if (json->follows_value && json->depth < json->spread_depth)
        start_line(json);
    buffer_char(json->out, bracket);
    json->follows_value = true;
}

void json_open_object(Json *json, const char *key)
{
    open_bracket(json, key, '{');
}

void json_close_object(Json *json)
{
    close_bracket(json, '}');
}

void json_open_array(Json *json, const char *key)
{
    open_bracket(json, key, '[');
}

void json_close_array(Json *json)
{
    close_bracket(json, ']');
}

void json_raw(Json *json, const char *key, const char *text, size_t length)
{
    start_value(json, key);
    buffer_bytes(json->out, text, length);
}

void json_text(Json *json, const char *key, const char *text, size_t length)
{
    start_value(json, key);
    write_quoted(json->out, text, length);
}

void json_string(Json *json, const char *key, const char *text)
{
    if (text)
        json_text(json, key, text, strlen(text));
    else
        json_raw(json, key, "null", strlen("null"));
}

void json_number(Json *json, const char *key, int64_t value)
{
    start_value(json, key);
    buffer_signed(json->out, value);
}

void json_bool(Json *json, const char *key, bool value)
{
    start_value(json, key);
    buffer_string(json->out, value ? "true" : "false");
}
