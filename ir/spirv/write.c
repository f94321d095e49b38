/* ir/spirv/write.c: writes a whole module (SPIR-V, "Logical Layout of a Module"). What comes first in it depends on
 * all the rest, and so is written last. */
#include "ir/spirv/write.h"

#include "ir/spirv/writer.h"
#include "support/text.h"

_Static_assert(SPIRV_CAPABILITY_COUNT <= 64, "SpirvWriter.capabilities has a bit for each");

/* A module starts by naming each optional feature that it uses, a "capability", so that a driver can refuse it. */
static void write_capabilities(SpirvWriter *writer)
{
    if (writer->has_half && !spirv_has(writer, SPIRV_Float16))
        spirv_require(writer, SPIRV_Float16Buffer);
    for (SpirvCapability capability = 0; capability < SPIRV_CAPABILITY_COUNT; capability++)
        if (spirv_has(writer, capability))
            EMIT_IN(writer, PREAMBLE, Capability, spirv_capability(capability)->number);
}

/* The extension for adding halves has a capability of its own, but takes its instruction from the one for floats. */
static bool needs_extension_of(const SpirvWriter *writer, SpirvCapability capability)
{
    return spirv_has(writer, capability) ||
           (capability == SPIRV_AtomicFloat32AddEXT && spirv_has(writer, SPIRV_AtomicFloat16AddEXT));
}

/* The capabilities of one extension have neighbouring rows. */
static void write_extensions(SpirvWriter *writer)
{
    const char *previous = "";
    for (SpirvCapability capability = 0; capability < SPIRV_CAPABILITY_COUNT; capability++) {
        const char *extension = spirv_capability(capability)->extension;
        if (!needs_extension_of(writer, capability) || text_is(extension, previous))
            continue;
        spirv_push_string(writer, extension, strlen(extension));
        spirv_emit_pushed(writer, &writer->sections[SECTION_PREAMBLE], SpvOpExtension, 0);
        previous = extension;
    }
}

static void write_preamble(SpirvWriter *writer)
{
    uint32_t header[] = {SpvMagicNumber, writer->version, 0 /* no registered generator */, writer->next_id, 0};
    buffer_bytes(&writer->sections[SECTION_PREAMBLE], header, sizeof header);
    write_capabilities(writer);
    spirv_write_declared_capabilities(writer);
    write_extensions(writer);
    spirv_write_declared_extensions(writer);
    if (writer->opencl_std)
        spirv_emit_named(writer, SECTION_PREAMBLE, SpvOpExtInstImport, writer->opencl_std, "OpenCL.std", SIZE_MAX);
    bool is_64_bit = ir_size_type(writer->module, 0)->bits == 64;
    EMIT_IN(writer, PREAMBLE, MemoryModel, is_64_bit ? SpvAddressingModelPhysical64 : SpvAddressingModelPhysical32,
            SpvMemoryModelOpenCL);
    spirv_list_entry_points(writer);
}

/* From !opencl.ocl.version = !{!{i32 major, i32 minor}}. Modules that were linked need the latest of their versions. */
static uint32_t opencl_version_of(const IrModule *module)
{
    uint32_t latest = 0;
    VEC_FOR_EACH (list, module->named_metadata) {
        if (!name_is((*list)->name, "opencl.ocl.version"))
            continue;
        VEC_FOR_EACH (node, (*list)->nodes) {
            const IrMetadata *version = (const IrMetadata *)*node;
            latest = MAX(latest, (uint32_t)(ir_integer_in(version, 0) * 100 + ir_integer_in(version, 1) * 10));
        }
    }
    return latest;
}

/* Drivers read 1.2 as 102000, though the environment suggests a byte for each number. */
static void write_source_language(SpirvWriter *writer)
{
    uint32_t version = writer->opencl_version;
    if (version)
        EMIT_IN(writer, STRINGS, Source, SpvSourceLanguageOpenCL_C, version / 100 * 100000 + version % 100 * 100);
}

static void write_sections(SpirvWriter *writer)
{
    IrModule *module = writer->module;
    if (module->has_opaque_pointers) {
        spirv_refuse(writer, "IR with opaque pointers");
        return;
    }
    if (module->assembly.count)
        spirv_refuse(writer, "assembly code");
    spirv_require(writer, SPIRV_Kernel);
    spirv_require(writer, SPIRV_Addresses);
    VEC_FOR_EACH (global, module->globals)
        spirv_write_symbol(writer, *global);
    spirv_check_recursion(writer);
    if (!writer->entry_points.count)
        spirv_require(writer, SPIRV_Linkage);
    write_source_language(writer);
    write_preamble(writer);
}

static void join_sections(const SpirvWriter *writer, SpirvSection first, Buffer *out)
{
    for (const Buffer *section = &writer->sections[first]; section < writer->sections + SECTION_COUNT; section++)
        buffer_append(out, section);
}

static void write_module(IrModule *module, uint32_t version, SpirvForm form, const SpirvObserver *observer, Buffer *out)
{
    ArenaMark mark = arena_mark(&module->scratch);
    SpirvWriter writer = {.module = module,
                          .arena = &module->scratch,
                          .next_id = 1,
                          .wanted_version = version,
                          .version = MAX(version, 0x10000),
                          .opencl_version = opencl_version_of(module),
                          .symbols = ARENA_ARRAY(&module->scratch, SpirvSymbol, module->globals.count),
                          .frame.body.heap = &module->context->heap};
    for (size_t i = 0; i < SECTION_COUNT; i++)
        writer.sections[i].heap = &module->context->heap;
    VEC_RESERVE(writer.arena, writer.stack, 64);
    writer.trace = observer ? spirv_new_trace(&writer, observer) : NULL;
    write_sections(&writer);

    if (!writer.has_failed && form == SPIRV_BINARY) {
        join_sections(&writer, SECTION_PREAMBLE, out);
    } else if (!writer.has_failed) {
        Buffer *whole = &writer.sections[SECTION_PREAMBLE];
        join_sections(&writer, SECTION_MODES, whole);
        spirv_write_assembly(&writer, (const uint32_t *)whole->start, buffer_size(whole) / sizeof(uint32_t), out);
    }
    for (size_t i = 0; i < SECTION_COUNT; i++)
        buffer_free(&writer.sections[i]);
    buffer_free(&writer.frame.body);
    arena_rewind(&module->scratch, mark);
}

void spirv_write_module(IrModule *module, uint32_t version, SpirvForm form, Buffer *out)
{
    write_module(module, version, form, NULL, out);
}

void spirv_write_observed(IrModule *module, uint32_t version, const SpirvObserver *observer, Buffer *out)
{
    write_module(module, version, SPIRV_ASSEMBLY, observer, out);
}
