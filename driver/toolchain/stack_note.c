/* driver/toolchain/stack_note.c: takes .note.GNU-stack out of what llc writes.
 *
 * That empty section tells Linux that the stack need not be executable, and llc has no flag to leave it out. A
 * bare-metal toolchain's own objects lack it, and GNU's linker warns when only some of its inputs have it. */
#include "driver/toolchain/stack_note.h"

#include <elf.h>

#include "support/text.h"

static const char note_name[] = ".note.GNU-stack";

static bool read_at(const Buffer *object, uint64_t offset, void *out, size_t size)
{
    if (offset + size > buffer_size(object))
        return false;
    memcpy(out, object->start + offset, size);
    return true;
}

/* A header of zeros is an inactive section (ELF, "Sections"), so no other section's number changes. */
void remove_stack_note_from_object(Buffer *object)
{
    Elf32_Ehdr file;
    Elf32_Shdr first, names, section;
    if (!read_at(object, 0, &file, sizeof file) || file.e_ident[EI_CLASS] != ELFCLASS32 ||
        !read_at(object, file.e_shoff, &first, sizeof first))
        return;
    /* Numbers too large for the file's header are in the first section's. */
    uint64_t count = file.e_shnum ? file.e_shnum : first.sh_size;
    uint64_t names_index = file.e_shstrndx == SHN_XINDEX ? first.sh_link : file.e_shstrndx;
    if (!read_at(object, file.e_shoff + names_index * sizeof names, &names, sizeof names))
        return;
    for (uint64_t i = 1; i < count; i++) {
        uint64_t offset = file.e_shoff + i * sizeof section;
        char name[sizeof note_name];
        if (read_at(object, offset, &section, sizeof section) && section.sh_size == 0 &&
            read_at(object, (uint64_t)names.sh_offset + section.sh_name, name, sizeof name) &&
            memcmp(name, note_name, sizeof name) == 0)
            memset(object->start + offset, 0, sizeof section);
    }
}

/* The directive becomes a comment. */
void remove_stack_note_from_assembly(Buffer *assembly)
{
    const char *line = strstr(buffer_text(assembly), "\n\t.section\t\".note.GNU-stack\"");
    if (line)
        assembly->start[line + 1 - assembly->start] = '@';
}
