/* sema/builtin/read_extension.c: reads the rows that make an extension out of builtins: its features, types and
 * constants, and the bodies of its functions. */
#include <ctype.h>
#include <stdlib.h>

#include "sema/builtin/row_scanner.h"
#include "sema/decl/predeclared.h"
#include "support/config/added_features.h"
#include "support/text.h"

static bool refuse(Reader *reader, Loc loc, const char *name, const char *reason)
{
    SEMA_REPORT(reader->sema, loc, row_makes_no_sense, .text = name, .other_text = reason);
    return false;
}

bool read_feature(Reader *reader, const char *macro_prefix)
{
    Sema *sema = reader->sema;
    const char *name;
    ClVersion since;
    if (!read_row_name(reader, &name))
        return false;
    Loc loc = reader->previous_loc;
    if (!row_expect(reader, ",") || !read_version_word(reader, &since) || !row_expect(reader, ")"))
        return false;
    if (text_is(name, "all"))
        return refuse(reader, loc, name, "in -cl-ext and in the pragma it means every extension");
    Language *language = &sema->context->options.language;
    const char *twin = *macro_prefix ? name : arena_format(sema->permanent, "__opencl_c_%s", name);
    if (language_find_feature(language, twin))
        return refuse(reader, loc, name, "an extension and an optional feature cannot share a name");
    if (!language_add_feature(language, sema->permanent, arena_format(sema->permanent, "%s%s", macro_prefix, name),
                              since))
        SEMA_REPORT(sema, loc, too_many_additions, .count = MOST_ADDED_FEATURES, .text = "extensions and features");
    return true;
}

static bool is_taken(Reader *reader, const Name *name)
{
    Sema *sema = reader->sema;
    for (int term = NO_TERM + 1; term < TERM_COUNT; term++)
        if (name_is(name, term_word(term)))
            return true;
    return map_get(&additions_of(reader)->names, map_key(name)) || table_first_row(sema, name->text) != NO_ROW ||
           language_find_feature(sema->language, name->text) || sema_predeclared_type(sema, name->text) ||
           predeclared_gate(sema, name);
}

/* NULL after a message. The name counts from here on, so that a fault in the rest draws no messages where it is used.
 */
static AddedName *read_new_name(Reader *reader)
{
    Sema *sema = reader->sema;
    AddedName *added = ARENA_NEW(sema->permanent, AddedName);
    if (!read_row_name(reader, &added->gated.name))
        return NULL;
    const Name *name = name_of(&sema->context->names, added->gated.name);
    if (is_taken(reader, name)) {
        refuse(reader, reader->previous_loc, name->text, "that name has a meaning already");
        return NULL;
    }
    *map_slot(sema->permanent, &additions_of(reader)->names, map_key(name)) = added;
    return added;
}

/* A type is lowered to an instruction that declares it, so it is one that a SPIRV_INSTRUCTION has defined. */
static bool read_type_lowering(Reader *reader, AddedName *type)
{
    if (!row_expect(reader, "("))
        return false;
    const char *definition = map_get(&additions_of(reader)->instructions, map_key(row_token_name(reader)));
    if (!definition || !strstr(definition, ":-:"))
        return row_refuse_word(reader, "a SPIRV_INSTRUCTION without OPERANDS, declared above", NULL);
    type->text = arena_format(reader->sema->permanent, "spirv:%s", definition);
    row_advance(reader);
    return row_expect(reader, ")");
}

static bool read_gates_and_lowering(Reader *reader, AddedName *added)
{
    PartialRow gated = *reader->section;
    gated.row.name = added->gated.name;
    while (row_accept(reader, ",") && !text_is(reader->token, ")")) {
        bool is_lowering = added->term && row_accept(reader, "LOWER_TO_SPIRV_OP");
        if (!(is_lowering ? read_type_lowering(reader, added) : read_gate(reader, &gated)))
            return false;
    }
    added->gated = gated.row;
    return finish_row(reader);
}

bool read_opaque_type(Reader *reader)
{
    Sema *sema = reader->sema;
    Additions *additions = additions_of(reader);
    if (additions->opaque_types.count == MOST_OPAQUE_TYPES)
        return FAULT(reader, too_many_additions, .count = MOST_OPAQUE_TYPES, .text = "opaque types");
    AddedName *type = read_new_name(reader);
    if (!type)
        return false;
    type->term = (Term)(TERM_COUNT + additions->opaque_types.count);
    type->text = arena_format(sema->permanent, "opaque.%s", type->gated.name);
    VEC_PUSH(sema->permanent, additions->opaque_types, type);
    return read_gates_and_lowering(reader, type);
}

/* Where the integer or floating constant of OpenCL C that starts at `text` ends; NULL if none starts there. */
static const char *end_of_number(const char *text)
{
    if (!is_digit(text[*text == '.']))
        return NULL;
    char *integer_end, *real_end;
    (void)strtoull(text, &integer_end, 0);
    (void)strtod(text, &real_end);
    if (strcspn(text, ".eEpP") < (size_t)(real_end - text) && real_end > integer_end)
        return real_end + (*real_end && strchr("fFhH", *real_end));
    const char *end = integer_end;
    bool is_unsigned = tolower((unsigned char)*end) == 'u';
    end += is_unsigned;
    end += tolower((unsigned char)*end) == 'l';
    return end + (!is_unsigned && tolower((unsigned char)*end) == 'u');
}

bool read_constant(Reader *reader)
{
    Arena *arena = reader->sema->permanent;
    AddedName *constant = read_new_name(reader);
    if (!constant || !row_expect(reader, ","))
        return false;
    bool is_negative = row_accept(reader, "-");
    const char *end = end_of_number(reader->start);
    if (!end || end < reader->cursor)
        return row_lacks(reader, "a number");
    constant->text = arena_format(arena, is_negative ? "(-%.*s)" : "%.*s", (int)(end - reader->start), reader->start);
    reader->cursor = end;
    row_advance(reader);
    VEC_PUSH(arena, additions_of(reader)->constants, constant);
    return read_gates_and_lowering(reader, constant);
}

/* What follows the character, comment, string or character constant that starts at `text`. */
static const char *skip_piece(const char *text)
{
    if (text_starts_with(text, "//"))
        return text + strcspn(text, "\n");
    if (text_starts_with(text, "/*")) {
        const char *end = strstr(text + 2, "*/");
        return end ? end + 2 : text + strlen(text);
    }
    if (*text != '"' && *text != '\'')
        return text + 1;
    const char *end = text + 1;
    while (*end && *end != *text && *end != '\n')
        end += *end == '\\' && end[1] ? 2 : 1;
    return end + (*end == *text);
}

static bool read_braces(Reader *reader, RowBody *body)
{
    if (!text_is(reader->token, "{"))
        return row_lacks(reader, "'{'");
    const char *text = reader->cursor;
    size_t depth = 1;
    for (; depth > 0 && *text; text = skip_piece(text))
        depth += (size_t)((*text == '{') - (*text == '}'));
    bool is_closed = depth == 0 || FAULT(reader, row_expected, .text = "a '}' for this '{'", .other_text = "none");
    body->start = reader->start + (body->kind == BODY_HELPERS);
    body->end = text - (body->kind == BODY_HELPERS);
    reader->cursor = text;
    row_advance(reader);
    return is_closed;
}

/* "(name, name, ...)", which may be empty. */
static bool read_name_list(Reader *reader, Strings *names)
{
    if (!row_expect(reader, "("))
        return false;
    while (!row_accept(reader, ")")) {
        if (names->count > 0 && !row_expect(reader, ","))
            return false;
        if (!is_at_word(reader) || is_digit(*reader->token) || strchr(reader->token, '.'))
            return row_lacks(reader, "a name");
        VEC_PUSH(reader->sema->permanent, *names, reader->token);
        row_advance(reader);
    }
    return true;
}

/* Gives the body to each row of that name that a file has added, and that has none yet. */
static void give_body(Reader *reader, Loc loc, const char *name, const RowBody *body)
{
    const BuiltinTable *table = &sema_builtins(reader->sema)->table;
    const char *fault = "no BUILTIN of that name above it lacks a body";
    for (int i = table_first_row(reader->sema, name); i != NO_ROW; i = table->next_row[i]) {
        const BuiltinRow *row = &table->rows[i];
        if (!row->added || row->added->body)
            continue;
        if (row->llvm != TO_MANGLED_NAME || row->operation) {
            fault = "a row that COMPUTES, or that is lowered to another function, cannot have a body";
            break;
        }
        row->added->body = body;
        fault = NULL;
    }
    if (fault)
        refuse(reader, loc, name, fault);
}

static const char *parameter_list(Arena *arena, Strings names)
{
    const char *list = "";
    for (uint32_t i = 0; i < MIN(names.count, MAX_PARAMETERS); i++)
        list = arena_format(arena, "%s%s%s", list, i > 0 ? ", " : "", names.items[i]);
    return arena_format(arena, "%s)", list);
}

bool read_body(Reader *reader, BodyKind kind)
{
    Arena *arena = reader->sema->permanent;
    Additions *additions = additions_of(reader);
    Loc loc = reader->previous_loc;
    Strings names = {0}, parameters = {0};
    if (kind != BODY_HELPERS && (!read_name_list(reader, &names) || !read_name_list(reader, &parameters)))
        return false;
    RowBody *body = ARENA_NEW(arena, RowBody);
    *body = (RowBody){kind, additions->bodies.count, reader->file, .parameters = parameter_list(arena, parameters)};
    if (!read_braces(reader, body))
        return false;
    if (kind != BODY_HELPERS && names.count == 0)
        return refuse(reader, loc, "this body", "it names no builtin");
    VEC_PUSH(arena, additions->bodies, body);
    VEC_FOR_EACH (name, names)
        give_body(reader, loc, *name, body);
    return true;
}
