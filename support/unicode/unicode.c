/* support/unicode/unicode.c: universal character names (C17 6.4.3), and the classes of characters (C17 annex D). */
#include "support/unicode/unicode.h"

#include "support/unicode/utf8.h"

typedef struct CodeRange {
    uint32_t first, last;
} CodeRange;

static const CodeRange name_characters[] = {
    {0xA8, 0xA8},     {0xAA, 0xAA},     {0xAD, 0xAD},     {0xAF, 0xAF},      {0xB2, 0xB5},     {0xB7, 0xBA},
    {0xBC, 0xBE},     {0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x167F},    {0x1681, 0x180D}, {0x180F, 0x1FFF},
    {0x200B, 0x200D}, {0x202A, 0x202E}, {0x203F, 0x2040}, {0x2054, 0x2054},  {0x2060, 0x218F}, {0x2460, 0x24FF},
    {0x2776, 0x2793}, {0x2C00, 0x2DFF}, {0x2E80, 0x2FFF}, {0x3004, 0x3007},  {0x3021, 0x302F}, {0x3031, 0xD7FF},
    {0xF900, 0xFD3D}, {0xFD40, 0xFDCF}, {0xFDF0, 0xFE44}, {0xFE47, 0xEFFFD},
};
static const CodeRange combining_marks[] = {{0x300, 0x36F}, {0x1DC0, 0x1DFF}, {0x20D0, 0x20FF}, {0xFE20, 0xFE2F}};
static const CodeRange blanks[] = {
    {0x85, 0x85},     {0xA0, 0xA0},     {0x1680, 0x1680}, {0x180E, 0x180E}, {0x2000, 0x200B},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x2060}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
};

/* What comes along when code is pasted from a web page or typed with an East Asian input method. */
typedef struct KnownCharacter {
    uint16_t code;
    char ascii[4], name[30];
} KnownCharacter;

static const KnownCharacter known_characters[] = {
    {0xA0, " ", "no-break space"},
    {0xD7, "*", "multiplication sign"},
    {0x37E, ";", "Greek question mark"},
    {0x2002, " ", "en space"},
    {0x2003, " ", "em space"},
    {0x2009, " ", "thin space"},
    {0x200B, " ", "zero-width space"},
    {0x2010, "-", "hyphen"},
    {0x2011, "-", "no-break hyphen"},
    {0x2013, "-", "en dash"},
    {0x2014, "-", "em dash"},
    {0x2018, "'", "left curly single quote"},
    {0x2019, "'", "right curly single quote"},
    {0x201C, "\"", "left curly double quote"},
    {0x201D, "\"", "right curly double quote"},
    {0x201E, "\"", "low curly double quote"},
    {0x2026, "...", "ellipsis"},
    {0x202F, " ", "narrow no-break space"},
    {0x2212, "-", "minus sign"},
    {0x2217, "*", "asterisk operator"},
    {0x2264, "<=", "less-than-or-equal sign"},
    {0x2265, ">=", "greater-than-or-equal sign"},
    {0x3000, " ", "ideographic space"},
    {0xFEFF, " ", "byte-order mark"},
    {0xFF08, "(", "full-width left parenthesis"},
    {0xFF09, ")", "full-width right parenthesis"},
    {0xFF0C, ",", "full-width comma"},
    {0xFF1B, ";", "full-width semicolon"},
};

unsigned utf8_read(const char *text, uint32_t *code)
{
    return (unsigned)utf8_decode(text, text + strnlen(text, UTF8_LONGEST), code);
}

unsigned universal_name_decode(const char *text, uint32_t *code)
{
    *code = 0;
    if (text[0] != '\\' || (text[1] != 'u' && text[1] != 'U'))
        return 0;
    unsigned length = text[1] == 'u' ? 6 : 10;
    for (unsigned i = 2; i < length; i++) {
        if (digit_value(text[i]) >= 16)
            return 0;
        *code = *code << 4 | digit_value(text[i]);
    }
    return length;
}

void utf8_write(Buffer *out, uint32_t code)
{
    char bytes[UTF8_LONGEST];
    buffer_bytes(out, bytes, utf8_encode(bytes, code));
}

static bool is_in_ranges(uint32_t code, const CodeRange *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return true;
    return false;
}

bool unicode_is_unprintable(uint32_t code)
{
    static const CodeRange ranges[] = {{0, 0x1F},        {0x7F, 0xA0},     {0xAD, 0xAD},    {0x200B, 0x200F},
                                       {0x2028, 0x202F}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}};
    return is_in_ranges(code, ranges, COUNT_OF(ranges));
}

uint32_t unicode_terminal_width(uint32_t code)
{
    static const CodeRange combining[] = {{0x300, 0x36F},   {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
                                          {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}};
    static const CodeRange wide[] = {{0x1100, 0x115F},   {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},  {0xF900, 0xFAFF},
                                     {0xFE30, 0xFE6F},   {0xFF00, 0xFF60},   {0xFFE0, 0xFFE6},  {0x1F300, 0x1F64F},
                                     {0x1F680, 0x1F6FF}, {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}};
    return is_in_ranges(code, combining, COUNT_OF(combining)) ? 0 : is_in_ranges(code, wide, COUNT_OF(wide)) ? 2 : 1;
}

bool unicode_is_nameable(uint32_t code)
{
    if (code < 0xA0)
        return code == '$' || code == '@' || code == '`';
    return code <= LAST_CODE_POINT && !is_surrogate(code);
}

bool unicode_is_blank(uint32_t code)
{
    return is_in_ranges(code, blanks, COUNT_OF(blanks));
}

static const KnownCharacter *find_known_character(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(known_characters); i++)
        if (known_characters[i].code == code)
            return &known_characters[i];
    return NULL;
}

/* Annex D lets in a few invisible characters and look-alikes. They are mistakes, and a name would hide them. */
bool unicode_is_allowed_in_name(uint32_t code, bool is_first)
{
    bool ends_plane = (code & 0xFFFF) > 0xFFFD;
    if (ends_plane || unicode_is_blank(code) || find_known_character(code))
        return false;
    return is_in_ranges(code, name_characters, COUNT_OF(name_characters)) &&
           !(is_first && is_in_ranges(code, combining_marks, COUNT_OF(combining_marks)));
}

const char *describe_character(Arena *arena, const char *text)
{
    uint32_t code;
    if (!utf8_read(text, &code)) {
        bool is_latin_1_space = (uint8_t)*text == 0xA0;
        return arena_format(arena, "byte 0x%02X (%s)", (uint8_t)*text,
                            is_latin_1_space ? "a no-break space in Latin-1" : "not UTF-8");
    }
    if (code > ' ' && code < 0x7F)
        return arena_format(arena, "'%c'", *text);
    const KnownCharacter *known = find_known_character(code);
    return known ? arena_format(arena, "U+%04X (%s)", code, known->name) : arena_format(arena, "U+%04X", code);
}

const char *ascii_look_alike(const char *text)
{
    uint32_t code;
    const KnownCharacter *known = utf8_read(text, &code) ? find_known_character(code) : NULL;
    return known ? known->ascii : NULL;
}
