/* sema/builtin/notation.c: writes rows and overloads as the OpenCL C specification does. */
#include "sema/builtin/notation.h"

static void write_pattern(Buffer *out, const Term *pattern)
{
    for (const char *text = term_notation(*pattern); *text; text++) {
        if (*text == '$')
            write_pattern(out, *++text == '1' ? pattern + 1 : pattern_end(pattern + 1));
        else
            buffer_char(out, *text);
    }
}

static void write_name_with_suffixes(Buffer *out, const BuiltinRow *row)
{
    static const char *const notations[] = {"_<gentype>", "<n>", "[f|l]", "[l|ll]", "[_sat]", "[_rte|_rtz|_rtp|_rtn]"};
    buffer_string(out, row->name);
    for (unsigned bit = 0; bit < COUNT_OF(notations); bit++)
        if (row->suffixes & 1U << bit)
            buffer_string(out, notations[bit]);
}

void row_write_signature(Buffer *out, const BuiltinRow *row, const Name *name)
{
    write_pattern(out, row->result);
    if (out->cursor[-1] != '*' && out->cursor[-1] != '&')
        buffer_char(out, ' ');
    if (name)
        buffer_string(out, name->text);
    else
        write_name_with_suffixes(out, row);

    const Term *patterns[MAX_PARAMETERS];
    unsigned count = row_parameters(row, patterns);
    buffer_char(out, '(');
    for (unsigned i = 0; i < count; i++) {
        buffer_string(out, i > 0 ? ", " : "");
        write_pattern(out, patterns[i]);
    }
    buffer_string(out, row->is_variadic ? count ? ", ...)" : "...)" : count ? ")" : "void)");
}

/* What goes before an item of "a, b or c". */
static const char *separator(size_t index, bool is_last)
{
    return index == 0 ? "" : is_last ? " or " : ", ";
}

static void write_family(Buffer *out, const char *variable, const Family *family)
{
    buffer_format(out, "%s is %s", variable, family_is_open(family) ? "any type" : "");
    for (size_t i = 0; family->elements[i]; i++)
        buffer_format(out, "%s%s", separator(i, !family->elements[i + 1]), term_notation(family->elements[i]));
    if (family->widths[0])
        buffer_string(out, ", with ");
    for (size_t i = 0; family->widths[i]; i++)
        buffer_format(out, "%s%u%s", separator(i, !family->widths[i + 1]), family->widths[i],
                      family->widths[i + 1] ? "" : " components");
    if (family->accesses[0])
        buffer_string(out, ", and ");
    for (size_t i = 0; family->accesses[i]; i++)
        buffer_format(out, "%s%s", separator(i, !family->accesses[i + 1]), access_name(family->accesses[i]));
}

void row_write_families(Buffer *out, const BuiltinRow *row)
{
    if (row->gentypes)
        write_family(out, "gentype", row->gentypes);
    if (row->gentypes && row->othertypes)
        buffer_string(out, "; ");
    if (row->othertypes)
        write_family(out, "othertype", row->othertypes);
}

void write_name_and_parameters(Buffer *out, const Name *name, const Type *const *parameters, uint32_t count,
                               bool is_variadic)
{
    buffer_format(out, "%s(", name->text);
    for (uint32_t i = 0; i < count; i++) {
        buffer_string(out, i > 0 ? ", " : "");
        type_write(out, parameters[i]);
    }
    buffer_string(out, !is_variadic ? ")" : count ? ", ...)" : "...)");
}
