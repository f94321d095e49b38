/* ir/spirv/writer.h: what the parts of the SPIR-V writer share.
 * The module is walked once. Each section of the output has a buffer of its own, so a type, a constant or a capability
 * is declared when it is first needed, and nothing is declared that is not used.
 * Invariant: the `number` of a block, and of an argument or instruction that has been written, is its id. */
#ifndef CLEF_IR_SPIRV_WRITER_H
#define CLEF_IR_SPIRV_WRITER_H

#include "ir/lowering.h"
#include "ir/spirv/grammar.h"
#include "ir/spirv/write.h"

typedef uint32_t Id;
typedef VEC(uint32_t) Words;

enum { SPIRV_MOST_WORDS = 0xFFFF };

/* In their order in the module (SPIR-V, "Logical Layout of a Module"). */
typedef enum SpirvSection {
    SECTION_PREAMBLE, /* up to the entry points */
    SECTION_MODES,
    SECTION_STRINGS,
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_DECLARATIONS, /* of types, constants and variables */
    SECTION_IMPORTS,      /* functions without bodies */
    SECTION_FUNCTIONS,
    SECTION_COUNT
} SpirvSection;

typedef struct SpirvType {
    Id id;
    Id value_id;      /* the same, once a value has had the type */
    Id sampled_id;    /* of an image with a sampler */
    bool is_promised; /* a pointer that has only its OpTypeForwardPointer */
    bool is_open;     /* a struct whose fields are being declared */
} SpirvType;

typedef struct SpirvConstant {
    const IrValue *value;
    Id id;
    bool is_specialized; /* it is, or holds, an OpSpecConstantOp */
} SpirvConstant;

typedef struct SpirvCall {
    const IrFunction *callee;
    Loc loc;
} SpirvCall;

/* An instruction that the writer knows only from a definition in the IR; see declared.c. */
typedef struct SpirvDeclared {
    const char *definition, *name, *operands, *capability, *extension;
    const char *printed_operands; /* as SpirvOperands */
    uint32_t number, capability_number, minor_version;
    SpirvYield yield;
} SpirvDeclared;

typedef struct SpirvSymbol {
    Id id;
    bool is_being_declared;
    const IrLowering *lowering;         /* of a builtin, once it has been read */
    const SpirvInstruction *lowered_to; /* what a builtin's lowering names */
    VEC(SpirvCall) calls;
} SpirvSymbol;

typedef struct SpirvEntryPoint {
    const IrFunction *kernel;
    Id id;
} SpirvEntryPoint;

typedef struct SpirvPhi {
    const IrInstruction *instruction;
    size_t offset; /* of its first operand in the body */
} SpirvPhi;

typedef struct SpirvBlock {
    enum { BLOCK_UNSEEN, BLOCK_PASSED_OVER, BLOCK_REACHED } state;
    Id last_label;   /* a block that became several ends in this one */
    Id last_seen_by; /* the phi that last took a value from it */
} SpirvBlock;

/* The function that is being written. Its variables go straight to SECTION_FUNCTIONS, and `body` follows them. */
typedef struct SpirvFrame {
    IrFunction *function;
    Buffer body;
    Id first_label, label;
    VEC(SpirvBlock) blocks; /* by id, from first_label */
    VEC(IrBlock *) order, waiting;
    VEC(SpirvPhi) phis;
    Map phi_expressions;     /* from each constant expression that a phi takes to its Id */
    const IrValue *location; /* the DILocation of the OpLine that is in force */
    Map real_casts;          /* see spirv_is_cast_for_waiting() */
    bool has_real_casts;
} SpirvFrame;

typedef struct SpirvTrace SpirvTrace;

typedef struct SpirvWriter {
    IrModule *module;
    Arena *arena;
    Buffer sections[SECTION_COUNT];
    Id next_id, opencl_std;
    uint32_t wanted_version, version;
    uint32_t opencl_version; /* of the source, as in 120 for 1.2; 0 if it is not stated */
    uint64_t capabilities;   /* a bit for each SpirvCapability */
    bool has_half, forbids_contraction;

    VEC(SpirvType) types;           /* by IrType.index */
    VEC(IrType *) forward_pointers; /* promised, and perhaps not yet declared */
    VEC(SpirvConstant) constants;   /* by IrValue.number */
    SpirvSymbol *symbols;           /* by IrGlobal.index */
    Map built_ins, samplers, zero_blocks, files;
    VEC(SpirvDeclared *) declared; /* those that are used, each once */
    Words inputs, variables;       /* what entry points list as their interface */
    VEC(SpirvEntryPoint) entry_points;
    Words stack; /* operands being gathered, the innermost instruction's last */
    uint32_t struct_depth, variable_depth;
    bool is_in_constant; /* operations become OpSpecConstantOp */

    SpirvFrame frame;
    SpirvTrace *trace; /* NULL without an observer */
    Loc loc, refused_loc;
    bool has_failed;
} SpirvWriter;

/* emit.c: instructions as words */

#define SPIRV_WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)
/* Adds an instruction to a section, or to the function's body. */
#define EMIT_IN(writer, section, name, ...)                                                                            \
    spirv_emit(&(writer)->sections[SECTION_##section], SpvOp##name, SPIRV_WORDS(__VA_ARGS__))
#define EMIT(writer, name, ...) spirv_emit(&(writer)->frame.body, SpvOp##name, SPIRV_WORDS(__VA_ARGS__))
/* Adds an operation whose result has the IrType `type`, and gives the result's id. */
#define COMPUTE(writer, opcode, type, ...) spirv_compute(writer, opcode, type, SPIRV_WORDS(__VA_ARGS__))
#define DECORATE(writer, target, ...) EMIT_IN(writer, DECORATIONS, Decorate, target, SpvDecoration##__VA_ARGS__)

static inline Id spirv_new_id(SpirvWriter *writer)
{
    return writer->next_id++;
}

/* Returns the place of the instruction's operands, for the caller to fill. */
static inline uint32_t *spirv_begin(Buffer *section, SpvOp opcode, size_t operand_count)
{
    size_t size = (operand_count + 1) * sizeof(uint32_t);
    uint32_t *words = (uint32_t *)buffer_reserve(section, size);
    section->cursor += size;
    words[0] = (uint32_t)(operand_count + 1) << SpvWordCountShift | opcode;
    return words + 1;
}

static inline void spirv_emit(Buffer *section, SpvOp opcode, const uint32_t *operands, size_t count)
{
    memcpy(spirv_begin(section, opcode, count), operands, count * sizeof(uint32_t));
}

Id spirv_compute(SpirvWriter *writer, SpvOp opcode, IrType *type, const uint32_t *operands, size_t count);

/* An instruction with any number of operands: note writer->stack.count, push them, and finish it from that mark. */
static inline void spirv_push(SpirvWriter *writer, uint32_t word)
{
    VEC_PUSH(writer->arena, writer->stack, word);
}
void spirv_push_string(SpirvWriter *writer, const char *text, size_t length);
void spirv_emit_pushed(SpirvWriter *writer, Buffer *section, SpvOp opcode, uint32_t mark);
Id spirv_compute_pushed(SpirvWriter *writer, SpvOp opcode, IrType *type, uint32_t mark);

/* An instruction whose operands are an id and a string. */
void spirv_emit_named(SpirvWriter *writer, SpirvSection section, SpvOp opcode, Id id, const char *text, size_t length);
/* `name` may be NULL. */
void spirv_name(SpirvWriter *writer, Id id, const Name *name);
void spirv_link(SpirvWriter *writer, Id id, const char *name, SpvLinkageType linkage);
void spirv_require(SpirvWriter *writer, SpirvCapability capability);
/* Raises the module's version to 1.`minor`. `reason` is for the message if a lower one was asked for. */
void spirv_require_version(SpirvWriter *writer, uint32_t minor, const char *reason);

static inline bool spirv_has(const SpirvWriter *writer, SpirvCapability capability)
{
    return writer->capabilities >> capability & 1;
}

/* For what is optional: whether a version of at least 1.`minor` was asked for. */
static inline bool spirv_may_use(const SpirvWriter *writer, uint32_t minor)
{
    return writer->wanted_version >= (0x10000 | minor << 8);
}

/* Reports an error at the instruction or symbol in hand, and gives an id to go on with. */
#define SPIRV_ERROR(writer, ...) spirv_report(writer, &(DiagArguments){.id = DIAG_##__VA_ARGS__})
COLD Id spirv_report(SpirvWriter *writer, const DiagArguments *arguments);
/* "SPIR-V cannot express `what`" */
COLD Id spirv_refuse(SpirvWriter *writer, const char *what);

/* type.c */

typedef struct SpirvImage {
    SpvDim dimensions;
    bool is_depth, is_array, is_multisampled;
} SpirvImage;

Id spirv_type(SpirvWriter *writer, IrType *type);
Id spirv_new_value_type(SpirvWriter *writer, IrType *type);
/* The same as spirv_type(), for a type that a value has: to compute with `half` takes more than to point at it. */
static inline Id spirv_value_type(SpirvWriter *writer, IrType *type)
{
    Id id = LIKELY(type->index < writer->types.count) ? writer->types.items[type->index].value_id : 0;
    return LIKELY(id) ? id : spirv_new_value_type(writer, type);
}
Id spirv_sampled_image_type(SpirvWriter *writer, IrType *image);
SpvStorageClass spirv_storage_class(SpirvWriter *writer, const IrType *pointer);
/* The instruction that declares an image, a pipe, an event or the like, which the IR holds as a pointer to an opaque
 * %opencl.NAME_t. OpTypeOpaque for one that a file of rows has declared, and OpNop for any other type. */
SpvOp spirv_handle_kind(const IrType *type);
SpirvImage spirv_image_of(const IrType *image);

/* constant.c */

Id spirv_constant(SpirvWriter *writer, const IrValue *constant);
Id spirv_new_operand(SpirvWriter *writer, const IrValue *constant);
/* It may write instructions to the body, so call it before beginning the one that uses the value. */
static inline Id spirv_value(SpirvWriter *writer, const IrValue *value)
{
    return ir_is_local(value) ? value->number : spirv_new_operand(writer, value);
}
/* A splat, if the type is a vector. */
Id spirv_integer(SpirvWriter *writer, IrType *type, int64_t number);
Id spirv_word(SpirvWriter *writer, uint32_t number);
Id spirv_zero(SpirvWriter *writer, IrType *type);

/* symbol.c */

Id spirv_variable(SpirvWriter *writer, const IrVariable *variable);
Id spirv_function(SpirvWriter *writer, const IrFunction *function);
/* Writes OpFunction and the parameters, and returns the first one's id; the others' follow it. */
Id spirv_begin_function(SpirvWriter *writer, SpirvSection section, const IrFunction *function, Id id);
void spirv_write_symbol(SpirvWriter *writer, IrGlobal *global);
void spirv_check_recursion(SpirvWriter *writer);

/* kernel.c */

void spirv_write_entry_point(SpirvWriter *writer, const IrFunction *kernel);
/* Writes the OpEntryPoints, once all that they list is known. */
void spirv_list_entry_points(SpirvWriter *writer);

/* function.c */

void spirv_write_function(SpirvWriter *writer, IrFunction *function);
void spirv_begin_block(SpirvWriter *writer, Id label);
Id spirv_phi(SpirvWriter *writer, const IrInstruction *phi);
/* A pointer to a new variable of the function. */
Id spirv_local_variable(SpirvWriter *writer, IrType *pointer);

/* instruction.c */

/* Writes an instruction or a constant expression, and gives the id of its result, if it has one. */
Id spirv_operation(SpirvWriter *writer, const IrInstruction *instruction);
void spirv_write_instructions(SpirvWriter *writer, IrBlock *block);
/* A vector or a struct that starts with these members. */
#define CONSTRUCT(writer, type, ...) spirv_construct(writer, type, SPIRV_WORDS(__VA_ARGS__))
Id spirv_construct(SpirvWriter *writer, IrType *type, const Id *members, size_t count);
/* `scalar` in each lane of `type`, if that is a vector. */
Id spirv_splat(SpirvWriter *writer, IrType *type, Id scalar);
/* A comparison of two values of `type`. */
Id spirv_compare(SpirvWriter *writer, SpvOp opcode, IrType *type, Id left, Id right);

/* cast.c */

Id spirv_cast(SpirvWriter *writer, const IrInstruction *cast);
/* Between any two of pointers, handles and integers. */
Id spirv_cast_address(SpirvWriter *writer, Id value, IrType *from, IrType *to);
/* A pointer as one to `pointee`, in the same address space. */
Id spirv_pointer_to(SpirvWriter *writer, const IrValue *pointer, IrType *pointee);
Id spirv_truth_as_integer(SpirvWriter *writer, Id truth, IrType *type, int64_t if_true);

/* builtin.c, and those that it hands calls to */

typedef struct SpirvBuiltinCall {
    const IrFunction *callee;
    const IrLowering *lowering;
    const SpirvInstruction *instruction; /* the one that the lowering names, if it names one */
    IrType *result;
    IrValue *const *arguments;
    uint32_t count;
} SpirvBuiltinCall;

/* NULL for a function that is not declared as a builtin. */
const IrLowering *spirv_lowering(SpirvWriter *writer, const IrFunction *function);
Id spirv_builtin(SpirvWriter *writer, const IrInstruction *call, const IrFunction *callee);
/* Whether an address-space cast only gives wait_group_events a generic pointer, as Clang 14's IR does even in 1.2. */
bool spirv_is_cast_for_waiting(SpirvWriter *writer, const IrInstruction *cast);
SpvGroupOperation spirv_group_operation(const IrLowering *lowering);
/* Makes call->instruction from the operands that were pushed since `mark`. */
Id spirv_finish_builtin(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t mark);
#define OPENCL_STD(writer, name, type, ...) spirv_call_opencl_std(writer, name, type, SPIRV_WORDS(__VA_ARGS__))
Id spirv_call_opencl_std(SpirvWriter *writer, const char *name, IrType *type, const Id *operands, size_t count);

/* signature.c, which explains shapes */
bool spirv_has_shape(const SpirvBuiltinCall *call, const char *shape);
bool spirv_fits_instruction(const SpirvBuiltinCall *call);
bool spirv_fits_opencl_std(const SpirvBuiltinCall *call);

/* cast.c, for the convert_ functions */
Id spirv_conversion(SpirvWriter *writer, const SpirvBuiltinCall *call);
SpvFPRoundingMode spirv_rounding_mode(const IrLowering *lowering);

/* image.c */
Id spirv_sampler(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_read_image(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_write_image(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_query_image(SpirvWriter *writer, const SpirvBuiltinCall *call);

/* atomic.c */
SpvScope spirv_execution_scope(const IrLowering *lowering);
Id spirv_barrier(SpirvWriter *writer, const SpirvBuiltinCall *call);
/* The scope that argument `index` gives; that of the call's group if there is no such argument. */
Id spirv_barrier_scope(SpirvWriter *writer, const SpirvBuiltinCall *call, uint32_t index);
/* The memory semantics for a cl_mem_fence_flags, with the bits of `order`. */
Id spirv_fence_semantics(SpirvWriter *writer, const IrValue *flags, uint32_t order);
Id spirv_fence(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_fence_flags(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_atomic(SpirvWriter *writer, const SpirvBuiltinCall *call, bool negates_operand);
Id spirv_compare_exchange(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_atomic_instruction(SpirvWriter *writer, const IrInstruction *instruction);

/* async_copy.c */
Id spirv_copy_lines(SpirvWriter *writer, const SpirvBuiltinCall *call);

/* enqueue.c */
Id spirv_block_builtin(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_ndrange(SpirvWriter *writer, const SpirvBuiltinCall *call);

/* declared.c */
#define SPIRV_DECLARED_TYPE_PREFIX "spirv:"
Id spirv_call_declared(SpirvWriter *writer, const SpirvBuiltinCall *call);
Id spirv_declare_handle(SpirvWriter *writer, const IrType *handle);
void spirv_write_declared_capabilities(SpirvWriter *writer);
void spirv_write_declared_extensions(SpirvWriter *writer);

/* line.c */
void spirv_write_line(SpirvWriter *writer, const IrValue *location);

/* intrinsic.c */
Id spirv_intrinsic(SpirvWriter *writer, const IrInstruction *call, const IrFunction *callee);

/* trace.c */
SpirvTrace *spirv_new_trace(SpirvWriter *writer, const SpirvObserver *observer);
/* What is written from now on, in the function in hand, is for `value`. */
COLD void spirv_trace(SpirvWriter *writer, const IrValue *value);
/* Comes just before the function's body is added to SECTION_FUNCTIONS. */
COLD void spirv_trace_body(SpirvWriter *writer);
/* Tells the observer of the instruction that starts this many bytes before the module's end. */
void spirv_tell_observer(SpirvWriter *writer, size_t bytes_left, Id result);

/* assembly.c */
void spirv_write_assembly(SpirvWriter *writer, const uint32_t *words, size_t count, Buffer *out);

#endif
