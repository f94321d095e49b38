/* driver/messages/text.c: messages for people: the place, the source line with its caret and ranges, and the includes
 * and macros that lead there. Source text never reaches the terminal as control codes. */
#include "driver/messages/messages.h"

#include "frontend/preprocessor.h"
#include "support/unicode/unicode.h"
#include "support/unicode/utf8.h"

/* Of a longer line, only the part around the caret is shown. Past COUNTED_BYTES, a byte counts as a character, so that
 * many messages on one huge line take linear time. */
enum { TAB_WIDTH = 8, SHOWN_BYTES = 160, COUNTED_BYTES = 4096 };

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define RESET "\033[0m"

typedef struct Printer {
    Context *context;
    const MessageStyle *style;
    Buffer *out;
    Buffer marks;
    MacroSteps steps;
    Loc last_include; /* a chain of includes is shown once for a run of messages */
} Printer;

/* Bytes of one line, from `start` up to `end`. */
typedef struct Span {
    uint32_t start, end;
} Span;

const char *severity_name(Severity severity)
{
    return severity == SEVERITY_NOTE      ? "note"
           : severity == SEVERITY_REMARK  ? "remark"
           : severity == SEVERITY_WARNING ? "warning"
                                          : "error";
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static bool starts_with_ascii_word(const char *at, const char *end)
{
    uint64_t word;
    if ((size_t)(end - at) < sizeof word)
        return false;
    memcpy(&word, at, sizeof word);
    return !(word & 0x8080808080808080);
}

uint32_t position_column(const Position *position)
{
    uint32_t column = position->column;
    const char *end = position->line_text + MIN(position->column - 1, (uint32_t)COUNTED_BYTES);
    for (const char *at = position->line_text; at < end;) {
        if (starts_with_ascii_word(at, end)) {
            at += sizeof(uint64_t);
            continue;
        }
        uint32_t character;
        size_t size = MAX(utf8_decode(at, end, &character), 1);
        column -= (uint32_t)size - 1;
        at += size;
    }
    return column;
}

void macro_steps_at(Context *context, Loc loc, MacroSteps *steps)
{
    steps->count = 0;
    while (loc_is_in_macro(loc)) {
        const Expansion *expansion = sources_expansion_at(&context->sources, loc);
        VEC_PUSH(&context->arena, *steps, (MacroStep){expansion->macro, sources_spelling(&context->sources, loc)});
        loc = expansion->call;
    }
    for (uint32_t i = 0; i < steps->count / 2; i++) {
        MacroStep inner = steps->items[i];
        steps->items[i] = steps->items[steps->count - 1 - i];
        steps->items[steps->count - 1 - i] = inner;
    }
}

/* Writes the character at `*text` and moves past it. Returns the columns that it takes. */
static uint32_t write_character(Buffer *out, const char **text, const char *end, uint32_t column)
{
    uint32_t character;
    const char *start = *text;
    size_t size = utf8_decode(start, end, &character);
    *text += MAX(size, 1);
    if (size == 0) {
        buffer_format(out, "<%02X>", (uint8_t)*start);
        return sizeof "<FF>" - 1;
    }
    if (character == '\t') {
        uint32_t width = TAB_WIDTH - column % TAB_WIDTH;
        buffer_format(out, "%*s", (int)width, "");
        return width;
    }
    if (unicode_is_unprintable(character)) {
        buffer_format(out, "<U+%04X>", character);
        return sizeof "<U+FFFF>" - 1;
    }
    buffer_bytes(out, start, size);
    return unicode_terminal_width(character);
}

void write_safely(Buffer *out, const char *text, bool keeps_lines)
{
    for (const char *end = text + strlen(text); text < end;) {
        if (*text == '\n' && keeps_lines)
            buffer_char(out, *text++);
        else
            write_character(out, &text, end, 0);
    }
}

static void paint(Printer *printer, const char *code)
{
    if (printer->style->color == TOGGLE_ON)
        buffer_string(printer->out, code);
}

/* The part of `range` that is on the line of `position`, where the range was either written or expanded. */
static Span span_on_line(Printer *printer, const Position *position, Range range)
{
    const Sources *sources = &printer->context->sources;
    Loc line_start = position->file->base + (Loc)(position->line_text - position->file->text);
    Loc line_end = line_start + position->line_length;
    Loc (*const views[])(const Sources *, Loc) = {sources_call_site, sources_spelling};
    for (size_t i = 0; i < COUNT_OF(views) && range.first != NO_LOC; i++) {
        Loc first = views[i](sources, range.first);
        Loc last = views[i](sources, range.last ? range.last : range.first);
        bool starts_here = first >= line_start && first <= line_end;
        bool ends_here = last >= line_start && last <= line_end;
        bool is_as_written = views[i] == sources_spelling;
        if (first > last || (is_as_written ? !starts_here || !ends_here : !starts_here && !ends_here))
            continue;
        uint32_t indentation = (uint32_t)strspn(position->line_text, " \t");
        return (Span){starts_here ? first - line_start : indentation,
                      ends_here ? last - line_start + pp_token_length_at(printer->context, last)
                                : position->line_length};
    }
    return (Span){0};
}

static Span shown_part(const Position *position)
{
    uint32_t caret = position->column - 1;
    Span part = {0, position->line_length};
    if (part.end <= SHOWN_BYTES)
        return part;
    part.start = MIN(caret - MIN(caret, (uint32_t)SHOWN_BYTES / 2), part.end - SHOWN_BYTES);
    part.end = part.start + SHOWN_BYTES;
    while (part.start < caret && continues_character(position->line_text[part.start]))
        part.start++;
    while (part.end > caret + 1 && continues_character(position->line_text[part.end]))
        part.end--;
    return part;
}

static bool span_has(Span span, uint32_t offset)
{
    return offset >= span.start && offset < span.end;
}

/* Writes the line, and leaves what goes under it in `marks`. */
static void write_source_line(Printer *printer, const Position *position, const Span spans[2])
{
    Span part = shown_part(position);
    uint32_t caret = position->column - 1;
    const char *text = position->line_text;
    buffer_clear(&printer->marks);
    if (part.start > 0) {
        buffer_string(printer->out, "...");
        buffer_string(&printer->marks, "   ");
    }
    uint32_t column = 0;
    for (const char *at = text + part.start; at < text + part.end;) {
        uint32_t offset = (uint32_t)(at - text);
        uint32_t width = write_character(printer->out, &at, text + part.end, column);
        bool is_underlined = span_has(spans[0], offset) || span_has(spans[1], offset);
        bool has_caret = span_has((Span){offset, (uint32_t)(at - text)}, caret);
        for (uint32_t i = 0; i < width; i++)
            buffer_string(&printer->marks, has_caret && i == 0 ? "^" : is_underlined ? "~" : " ");
        column += width;
    }
    if (caret >= part.end)
        buffer_char(&printer->marks, '^');
    while (buffer_size(&printer->marks) > 0 && printer->marks.cursor[-1] == ' ')
        printer->marks.cursor--;
    buffer_string(printer->out, part.end < position->line_length ? "...\n" : "\n");
}

static void write_snippet(Printer *printer, const Position *position, const Range ranges[2])
{
    enum { GUTTER_WIDTH = 5 };
    if (printer->style->hide_source)
        return;
    Span spans[2] = {span_on_line(printer, position, ranges[0]), span_on_line(printer, position, ranges[1])};
    const char *number = arena_format(&printer->context->arena, "%*u", GUTTER_WIDTH, position->line);
    buffer_format(printer->out, "%s | ", number);
    write_source_line(printer, position, spans);
    buffer_format(printer->out, "%*s | ", (int)strlen(number), "");
    paint(printer, GREEN);
    buffer_string(printer->out, buffer_text(&printer->marks));
    paint(printer, RESET);
    buffer_char(printer->out, '\n');
}

static void write_includes(Printer *printer, Loc included_from)
{
    if (included_from == NO_LOC)
        return;
    Position position = sources_position(&printer->context->sources, included_from);
    write_includes(printer, position.file->included_from);
    buffer_string(printer->out, "In file included from ");
    write_safely(printer->out, position.path, false);
    buffer_format(printer->out, ":%u:\n", position.line);
}

static void write_heading(Printer *printer, const Position *position, Severity severity)
{
    Buffer *out = printer->out;
    paint(printer, BOLD);
    write_safely(out, position ? position->path : "clef", false);
    if (position)
        buffer_format(out, ":%u:%u", position->line, position_column(position));
    buffer_string(out, ": ");
    paint(printer, severity == SEVERITY_NOTE      ? "\033[1;36m"
                   : severity == SEVERITY_REMARK  ? "\033[1;34m"
                   : severity == SEVERITY_WARNING ? "\033[1;35m"
                                                  : "\033[1;31m");
    buffer_format(out, "%s: ", severity_name(severity));
    paint(printer, severity == SEVERITY_NOTE ? RESET : RESET BOLD);
}

static void write_macro_notes(Printer *printer, const Message *message)
{
    macro_steps_at(printer->context, message->loc, &printer->steps);
    uint32_t count = printer->steps.count;
    uint32_t limit = printer->style->macro_notes;
    uint32_t skipped = limit && count > limit ? count - limit : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (skipped && i == limit / 2) {
            write_heading(printer, NULL, SEVERITY_NOTE);
            buffer_format(printer->out, "and through %u more; -fmacro-backtrace-limit=0 shows them all\n", skipped);
            i += skipped;
        }
        const MacroStep *step = &printer->steps.items[i];
        if (step->spelling == NO_LOC || !step->macro)
            continue;
        Position position = sources_position(&printer->context->sources, step->spelling);
        write_heading(printer, &position, SEVERITY_NOTE);
        buffer_format(printer->out, "expanded from macro '%s'\n", step->macro->text);
        write_snippet(printer, &position, message->ranges);
    }
}

static void write_text(Printer *printer, const Message *message)
{
    write_safely(printer->out, message->text, true);
    const char *warning_name = diag_row(message->id)->warning_name;
    if (warning_name)
        buffer_format(printer->out, " [%s-W%s]", message->severity == SEVERITY_WARNING ? "" : "-Werror,", warning_name);
    paint(printer, RESET);
    buffer_char(printer->out, '\n');
}

static void write_message(Printer *printer, const Message *message)
{
    if (message->loc == NO_LOC) {
        write_heading(printer, NULL, message->severity);
        write_text(printer, message);
        return;
    }
    Position position = sources_position(&printer->context->sources, message->loc);
    if (message->severity != SEVERITY_NOTE && position.file->included_from != printer->last_include) {
        printer->last_include = position.file->included_from;
        write_includes(printer, printer->last_include);
    }
    write_heading(printer, &position, message->severity);
    write_text(printer, message);
    write_snippet(printer, &position, message->ranges);
    write_macro_notes(printer, message);
}

void messages_write_text(Context *context, const MessageStyle *style, Buffer *out)
{
    Printer printer = {.context = context, .style = style, .out = out, .marks.heap = &context->heap};
    VEC_FOR_EACH (message, context->diagnostics.messages)
        write_message(&printer, message);
    buffer_free(&printer.marks);
}
