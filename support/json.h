/* support/json.h: writes JSON, and sees to its commas and escapes.
 * Each value takes a key, which is NULL in an array and at the top. */
#ifndef CLEF_SUPPORT_JSON_H
#define CLEF_SUPPORT_JSON_H

#include "support/buffer.h"

/* `(Json){.out = buffer}` is ready. Values no deeper than `spread_depth` each get a line of their own. */
typedef struct Json {
    Buffer *out;
    uint32_t spread_depth;
    uint32_t depth;
    bool follows_value;
} Json;

void json_open_object(Json *json, const char *key);
void json_close_object(Json *json);
void json_open_array(Json *json, const char *key);
void json_close_array(Json *json);

/* A NULL `text` gives null. Bytes that are not UTF-8 become U+FFFD; `<` is escaped, so the result is safe in HTML. */
void json_string(Json *json, const char *key, const char *text);
void json_text(Json *json, const char *key, const char *text, size_t length);
void json_number(Json *json, const char *key, int64_t value);
void json_bool(Json *json, const char *key, bool value);
/* One or more values that are JSON already. */
void json_raw(Json *json, const char *key, const char *text, size_t length);

#endif
