/* ir/bitcode/write.c: writes a whole file, and the module's symbols (LLVM Bitcode File Format, "MODULE_BLOCK Contents"
 * and "STRTAB_BLOCK Contents"). */
#include "ir/bitcode/write.h"

#include "ir/bitcode/writer.h"

typedef enum ModuleRecord {
    MODULE_VERSION = 1,
    MODULE_TRIPLE = 2,
    MODULE_DATA_LAYOUT = 3,
    MODULE_ASSEMBLY = 4,
    MODULE_SECTION = 5,
    MODULE_VARIABLE = 7,
    MODULE_FUNCTION = 8,
    MODULE_COLLECTOR = 11,
    MODULE_COMDAT = 12,
    MODULE_ALIAS = 14,
    MODULE_SOURCE_NAME = 16,
    MODULE_IFUNC = 18,
} ModuleRecord;

enum { ONLY_RECORD = 1 }; /* of a block that has one kind */
enum { NO_DLL_STORAGE = 0, NO_PROLOGUE = 0, NO_PREFIX = 0 };

void bitcode_refuse(BitcodeWriter *writer, const char *what, const char *name)
{
    if (!writer->has_failed)
        REPORT(&writer->module->context->diagnostics, NO_LOC, bitcode_no_encoding, .text = what, .other_text = name);
    writer->has_failed = true;
}

void bitcode_push_text(BitcodeWriter *writer, const Name *text)
{
    for (uint32_t i = 0; i < text->length; i++)
        bitcode_push(writer, (uint8_t)text->text[i]);
}

static void write_name(BitcodeWriter *writer, unsigned code, const Name *name)
{
    if (name)
        stream_text(&writer->stream, code, name->text, name->length);
}

static void write_names(BitcodeWriter *writer, unsigned code, const Numbering *names)
{
    VEC_FOR_EACH (name, names->items)
        write_name(writer, code, *name);
}

static void write_block_of_names(BitcodeWriter *writer, BitcodeBlock kind, const Numbering *names)
{
    size_t block = stream_enter_block(&writer->stream, kind);
    stream_allow_text(&writer->stream);
    write_names(writer, ONLY_RECORD, names);
    stream_leave_block(&writer->stream, block);
}

static void write_header(BitcodeWriter *writer)
{
    const IrModule *module = writer->module;
    write_name(writer, MODULE_TRIPLE, module->triple);
    write_name(writer, MODULE_DATA_LAYOUT, module->data_layout);
    write_name(writer, MODULE_SOURCE_NAME, module->source_name);
    VEC_FOR_EACH (line, module->assembly) {
        bitcode_push_text(writer, *line);
        if (writer->record.count && VEC_LAST(writer->record) != '\n')
            bitcode_push(writer, '\n');
    }
    if (writer->record.count)
        bitcode_finish(writer, MODULE_ASSEMBLY);
    write_names(writer, MODULE_SECTION, &writer->sections);
    write_names(writer, MODULE_COLLECTOR, &writer->collectors);
}

/* Adds a name to the string table, and returns where it starts. */
static size_t place_of_name(BitcodeWriter *writer, const Name *name)
{
    size_t offset = buffer_size(&writer->symbol_names);
    if (name)
        buffer_bytes(&writer->symbol_names, name->text, name->length);
    return offset;
}

/* The fields that all kinds of symbols have, though each kind has them in an order of its own. */
typedef struct SymbolFields {
    uint64_t name, name_length, type, address_space, linkage, visibility, alignment, section, comdat;
} SymbolFields;

static SymbolFields fields_of(BitcodeWriter *writer, const IrGlobal *global)
{
    static const uint8_t linkages[] = {[IR_LINKAGE_EXTERNAL] = 0,     [IR_LINKAGE_APPENDING] = 2,
                                       [IR_LINKAGE_INTERNAL] = 3,     [IR_LINKAGE_EXTERN_WEAK] = 7,
                                       [IR_LINKAGE_COMMON] = 8,       [IR_LINKAGE_PRIVATE] = 9,
                                       [IR_LINKAGE_WEAK] = 16,        [IR_LINKAGE_AVAILABLE_EXTERNALLY] = 12,
                                       [IR_LINKAGE_WEAK_ODR] = 17,    [IR_LINKAGE_LINKONCE] = 18,
                                       [IR_LINKAGE_LINKONCE_ODR] = 19};
    return (SymbolFields){.name = place_of_name(writer, global->name),
                          .name_length = global->name ? global->name->length : 0,
                          .type = bitcode_type(writer, global->value_type),
                          .address_space = global->value.type->address_space,
                          .linkage = linkages[global->linkage],
                          .visibility = ir_has_local_linkage(global) ? IR_VISIBILITY_DEFAULT : global->visibility,
                          .alignment = (uint64_t)__builtin_ffsll((long long)global->alignment),
                          .section = bitcode_optional_number(writer, &writer->sections, global->section),
                          .comdat = bitcode_optional_number(writer, &writer->comdats, global->comdat)};
}

static uint64_t optional_value(const IrValue *constant)
{
    return constant ? constant->number + 1 : 0;
}

static void write_symbol(BitcodeWriter *writer, const IrGlobal *global)
{
    enum { HAS_OWN_TYPE = 2 };
    const IrVariable *variable = (const IrVariable *)global;
    const IrFunction *function = (const IrFunction *)global;
    Bitstream *stream = &writer->stream;
    SymbolFields it = fields_of(writer, global);
    if (global->value.kind == IR_FUNCTION)
        RECORD(stream, MODULE_FUNCTION, it.name, it.name_length, it.type, function->convention, !function->first_block,
               it.linkage, bitcode_attribute_list(writer, function->attributes), it.alignment, it.section,
               it.visibility, bitcode_optional_number(writer, &writer->collectors, function->collector),
               global->unnamed_address, NO_PROLOGUE, NO_DLL_STORAGE, it.comdat, NO_PREFIX,
               optional_value(function->personality), global->is_dso_local, it.address_space);
    else if (global->value.kind == IR_VARIABLE)
        RECORD(stream, MODULE_VARIABLE, it.name, it.name_length, it.type,
               it.address_space << 2 | HAS_OWN_TYPE | variable->is_constant, optional_value(variable->initializer),
               it.linkage, it.alignment, it.section, it.visibility, global->thread_model, global->unnamed_address,
               variable->is_externally_initialized, NO_DLL_STORAGE, it.comdat,
               bitcode_variable_attributes(writer, variable), global->is_dso_local);
    else if (global->value.kind == IR_ALIAS)
        RECORD(stream, MODULE_ALIAS, it.name, it.name_length, it.type, it.address_space, variable->initializer->number,
               it.linkage, it.visibility, NO_DLL_STORAGE, global->thread_model, global->unnamed_address,
               global->is_dso_local);
    else
        RECORD(stream, MODULE_IFUNC, it.name, it.name_length, it.type, it.address_space, variable->initializer->number,
               it.linkage, it.visibility, global->is_dso_local);
}

static void write_module(BitcodeWriter *writer)
{
    enum { NAMES_IN_STRING_TABLE = 2, PREDEFINED_SYNC_SCOPES = 2 };
    const IrModule *module = writer->module;
    Bitstream *stream = &writer->stream;
    size_t block = stream_enter_block(stream, BLOCK_MODULE);
    stream_allow_text(stream);
    RECORD(stream, MODULE_VERSION, NAMES_IN_STRING_TABLE);
    bitcode_write_types(writer);
    bitcode_write_attributes(writer);
    write_header(writer);
    VEC_FOR_EACH (comdat, module->comdats)
        RECORD(stream, MODULE_COMDAT, place_of_name(writer, (*comdat)->name), (*comdat)->name->length,
               (*comdat)->kind + 1);
    VEC_FOR_EACH (global, module->globals)
        write_symbol(writer, *global);
    bitcode_write_constants(writer);
    bitcode_write_metadata(writer);
    if (writer->bundle_tags.items.count)
        write_block_of_names(writer, BLOCK_BUNDLE_TAGS, &writer->bundle_tags);
    if (writer->sync_scopes.items.count > PREDEFINED_SYNC_SCOPES)
        write_block_of_names(writer, BLOCK_SYNC_SCOPES, &writer->sync_scopes);
    VEC_FOR_EACH (global, module->globals)
        if ((*global)->value.kind == IR_FUNCTION && !ir_is_declaration(*global))
            bitcode_write_function(writer, (const IrFunction *)*global);
    stream_leave_block(stream, block);
}

static void write_file(BitcodeWriter *writer)
{
    enum { PRODUCER = 1, EPOCH = 2 };
    Bitstream *stream = &writer->stream;
    buffer_string(&stream->bytes, "BC\xC0\xDE");
    size_t block = stream_enter_block(stream, BLOCK_IDENTIFICATION);
    RECORD(stream, PRODUCER, 'c', 'l', 'e', 'f');
    RECORD(stream, EPOCH, 0);
    stream_leave_block(stream, block);
    write_module(writer);
    block = stream_enter_block(stream, BLOCK_STRING_TABLE);
    stream_blob(stream, ONLY_RECORD, writer->symbol_names.start, buffer_size(&writer->symbol_names));
    stream_leave_block(stream, block);
}

/* A block starts with its length, so the file is made in memory. */
void bitcode_write_module(IrModule *module, IrPointerStyle style, Buffer *out)
{
    ArenaMark mark = arena_mark(&module->scratch);
    BitcodeWriter writer = {.module = module,
                            .arena = &module->scratch,
                            .style = module->has_opaque_pointers ? IR_OPAQUE_POINTERS : style,
                            .stream.bytes.heap = &module->context->heap,
                            .symbol_names.heap = &module->context->heap};
    bitcode_survey(&writer);
    write_file(&writer);
    if (!writer.has_failed)
        buffer_append(out, &writer.stream.bytes);
    buffer_free(&writer.stream.bytes);
    buffer_free(&writer.symbol_names);
    arena_rewind(&module->scratch, mark);
}
