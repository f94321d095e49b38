/* sema/builtin/read_spirv.c: reads the rows that declare SPIR-V's instructions and capabilities, and checks the names
 * that rows are lowered to. A declaration becomes a text that goes with the lowering into the IR (ir/lowering.h), so
 * SPIR-V can be written from that IR later, without the file. */
#include <stdlib.h>

#include "sema/builtin/row_scanner.h"
#include "support/text.h"

enum { MOST_OPERANDS = 16 };

static bool read_number(Reader *reader, uint32_t *number)
{
    char *end;
    unsigned long value = strtoul(reader->token, &end, text_starts_with(reader->token, "0x") ? 16 : 10);
    if (!is_digit(*reader->token) || *end || value > UINT16_MAX)
        return row_lacks(reader, "a number up to 65535");
    *number = (uint32_t)value;
    row_advance(reader);
    return true;
}

static void define(Reader *reader, Map *definitions, const char *name, const char *definition)
{
    Sema *sema = reader->sema;
    *map_slot(sema->permanent, definitions, map_key(name_of(&sema->context->names, name))) = (void *)definition;
}

bool read_spirv_capability(Reader *reader)
{
    const char *name, *extension = "";
    uint32_t number = 0, own_number = 0;
    if (!read_row_name(reader, &name) || !row_expect(reader, ",") || !read_number(reader, &number))
        return false;
    if (reader->writers->find_capability(name, &own_number) && own_number != number)
        SEMA_REPORT(reader->sema, reader->previous_loc, row_makes_no_sense, .text = name,
                    .other_text = arena_format(reader->sema->permanent, "its number is %u", own_number));
    if (row_accept(reader, ",")) {
        const char *word = reader->token;
        bool is_version = text_starts_with(word, "1.") && word[2] >= '0' && word[2] <= '6' && !word[3];
        if (!is_version && !text_starts_with(word, "SPV_"))
            return row_lacks(reader,
                             "an extension of SPIR-V, whose name starts with SPV_, or a version from 1.0 to 1.6");
        extension = reader->token;
        row_advance(reader);
    }
    define(reader, &additions_of(reader)->capabilities, name,
           arena_format(reader->sema->permanent, "%s:%u:%s", name, number, extension));
    return finish_row(reader);
}

/* NULL after a message. */
static const char *read_capability_name(Reader *reader)
{
    const char *definition = map_get(&additions_of(reader)->capabilities, map_key(row_token_name(reader)));
    uint32_t number = 0;
    if (!definition && reader->writers->find_capability(reader->token, &number))
        definition = arena_format(reader->sema->permanent, "%s:%u:", reader->token, number);
    if (definition)
        row_advance(reader);
    else
        row_refuse_word(reader, "a capability that clef knows; SPIRV_CAPABILITY declares others", NULL);
    return definition;
}

/* Each word's value is its letter in the definition. */
static bool read_operands(Reader *reader, char *letters)
{
    Vocabulary kinds = VOCABULARY("a kind of operand", ['i'] = "id", ['b'] = "truth", ['n'] = "literal",
                                  ['x'] = "execution_scope", ['G'] = "group_operation", ['m'] = "memory_scope",
                                  ['a'] = "acquire", ['r'] = "release", ['o'] = "acquire_release");
    if (!row_expect(reader, "("))
        return false;
    size_t count = 0;
    do {
        if (count == MOST_OPERANDS)
            return FAULT(reader, row_too_long, .count = MOST_OPERANDS, .text = "operands");
        int letter = read_word(reader, kinds);
        if (letter < 0)
            return false;
        letters[count++] = (char)letter;
    } while (row_accept(reader, ","));
    letters[count] = '\0';
    return row_expect(reader, ")");
}

bool read_spirv_instruction(Reader *reader)
{
    enum { OPERANDS, YIELDS_TRUTH };
    Sema *sema = reader->sema;
    const char *name, *capability;
    uint32_t number = 0;
    if (!read_row_name(reader, &name))
        return false;
    /* Until it is known to be sound it has a stand-in, so that the rows that use it draw no messages of their own. */
    define(reader, &additions_of(reader)->instructions, name, ":-:");
    if (!row_expect(reader, ",") || !read_number(reader, &number))
        return false;
    const char *own_name = reader->writers->instruction_name(number);
    if (own_name ? !text_is(own_name, name) : reader->writers->has_lowering(TO_SPIRV_OP, name))
        SEMA_REPORT(sema, reader->previous_loc, row_makes_no_sense, .text = name,
                    .other_text = own_name ? arena_format(sema->permanent, "that is the number of %s", own_name)
                                           : "that instruction has another number");
    if (!row_expect(reader, ",") || !(capability = read_capability_name(reader)))
        return false;

    char letters[MOST_OPERANDS + 1] = "-";
    bool yields_truth = false;
    while (row_accept(reader, ",") && !text_is(reader->token, ")")) {
        int clause = read_word(
            reader, VOCABULARY("a clause of an instruction", [OPERANDS] = "OPERANDS", [YIELDS_TRUTH] = "YIELDS_TRUTH"));
        if (clause < 0 || (clause == OPERANDS && !read_operands(reader, letters)))
            return false;
        yields_truth |= clause == YIELDS_TRUTH;
    }
    /* An instruction that the writer has is written in the writer's own way. */
    define(reader, &additions_of(reader)->instructions, name,
           own_name ? name
                    : arena_format(sema->permanent, "%s:%u:%s%s:%s", name, number, yields_truth ? "?" : "", letters,
                                   capability));
    return finish_row(reader);
}

const char *read_lowering_name(Reader *reader, SpirvLowering kind)
{
    static const char *const descriptions[] = {
        [TO_OPENCL_STD] = "an instruction of OpenCL.std",
        [TO_SPIRV_OP] = "an instruction of SPIR-V that clef knows; SPIRV_INSTRUCTION declares others",
        [TO_SPIRV_VARIABLE] = "a built-in variable of SPIR-V",
        [TO_SPIRV_RULE] = "a rule of the SPIR-V writer"};
    const char *name =
        kind == TO_SPIRV_OP ? map_get(&additions_of(reader)->instructions, map_key(row_token_name(reader))) : NULL;
    if (!name && reader->writers->has_lowering(kind, reader->token))
        name = reader->token;
    if (name)
        row_advance(reader);
    else
        row_refuse_word(reader, descriptions[kind], NULL);
    return name;
}
