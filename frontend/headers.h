/* frontend/headers.h: clef's own freestanding headers (C17 4p6). The build copies frontend/headers/ into this table, so
 * they are found wherever the binary is. */
#ifndef CLEF_FRONTEND_HEADERS_H
#define CLEF_FRONTEND_HEADERS_H

typedef struct BuiltInHeader {
    const char *name, *text;
} BuiltInHeader;

/* The last one's name is NULL. */
extern const BuiltInHeader built_in_headers[];

#endif
