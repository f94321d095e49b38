/* sema/builtin/row_scanner.h: what the files that read rows share. A function that gives false has reported a fault. */
#ifndef CLEF_SEMA_BUILTIN_ROW_SCANNER_H
#define CLEF_SEMA_BUILTIN_ROW_SCANNER_H

#include "sema/builtin/additions.h"
#include "sema/builtin/reader.h"

/* clang-format off */
#define ROW_KINDS(X) \
    X(BUILTIN) X(FAMILY) X(EXTENSION) X(OPTIONAL_FEATURE) X(OPAQUE_TYPE) X(CONSTANT) \
    X(SPIRV_CAPABILITY) X(SPIRV_INSTRUCTION) X(BODY) X(LANEWISE) X(HELPERS)
/* clang-format on */

#define ENUMERATE_KIND(word) ROW_##word,
typedef enum RowKind { ROW_KINDS(ENUMERATE_KIND) ROW_KIND_COUNT } RowKind;
#undef ENUMERATE_KIND
extern const char *const row_kind_words[ROW_KIND_COUNT];

/* A row as far as it has been read. Each row starts as a copy of the one that holds its section's gates. */
typedef struct PartialRow {
    BuiltinRow row;
    uint32_t clauses; /* a bit for each Clause that it has */
} PartialRow;

typedef struct Reader {
    Sema *sema;
    const WriterNames *writers;
    const SourceFile *file;
    const char *start, *cursor; /* around the token */
    const char *token;          /* a word, or one other character; empty at the end */
    Loc loc, previous_loc;
    PartialRow *section;
    bool is_included;
} Reader;

#define FAULT(reader, ...) (SEMA_REPORT((reader)->sema, (reader)->loc, __VA_ARGS__), false)

/* The words of one kind, by their values. A value that has none is NULL. */
typedef struct Vocabulary {
    const char *what;
    const char *const *words;
    size_t count;
} Vocabulary;

#define VOCABULARY(what, ...)                                                                                          \
    ((Vocabulary){what, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__}))})

static inline Additions *additions_of(const Reader *reader)
{
    return sema_builtins(reader->sema)->additions;
}

static inline const Name *row_token_name(const Reader *reader)
{
    return name_of(&reader->sema->context->names, reader->token);
}

/* row_scanner.c */

void row_advance(Reader *reader);
bool row_accept(Reader *reader, const char *token);
bool is_at_row(const Reader *reader);
bool is_at_word(const Reader *reader);
/* A row that breaks off is blamed where it ends, not at the next one. */
bool row_lacks(Reader *reader, const char *what);
bool row_expect(Reader *reader, const char *token);
/* The value of the next word; -1 after a message. */
int read_word(Reader *reader, Vocabulary vocabulary);
/* "(word)". The value must fit a byte, and is left alone after a fault. */
bool read_one(Reader *reader, Vocabulary vocabulary, void *byte);
/* "(word, word, ...)", as at most `most` bytes. */
bool read_list(Reader *reader, Vocabulary vocabulary, void *bytes, size_t most);
bool read_row_name(Reader *reader, const char **name);
bool finish_row(Reader *reader);
/* Reports that the token is not `what`. `nearest` may be NULL. */
bool row_refuse_word(Reader *reader, const char *what, const char *nearest);

/* reader.c */

bool read_version_word(Reader *reader, ClVersion *version);
/* One of SINCE, NEEDS_FEATURE and NEEDS_ONE_OF. */
bool read_gate(Reader *reader, PartialRow *gated);

/* read_extension.c. Each reads what follows the row's first word. */

bool read_feature(Reader *reader, const char *macro_prefix);
bool read_opaque_type(Reader *reader);
bool read_constant(Reader *reader);
bool read_body(Reader *reader, BodyKind kind);

/* read_spirv.c */

bool read_spirv_capability(Reader *reader);
bool read_spirv_instruction(Reader *reader);
/* The name of what a row lowers to. It is given with its definition, if a file has declared it. NULL after a fault. */
const char *read_lowering_name(Reader *reader, SpirvLowering kind);

#endif
