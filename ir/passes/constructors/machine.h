/* ir/passes/constructors/machine.h: the machine that evaluates one constructor.
 * Its values are the module's own constants, so ir/fold.c does its arithmetic. Only addresses are different: they have
 * no number yet, and are an object and an offset. What is undefined is taken to be zero, which is one of the values
 * that it may have. The module is not changed until the constructor has returned. */
#ifndef CLEF_IR_PASSES_CONSTRUCTORS_MACHINE_H
#define CLEF_IR_PASSES_CONSTRUCTORS_MACHINE_H

#include "ir/fold.h"
#include "ir/module.h"

typedef struct IrObject IrObject;

/* A pointer, or an integer that was made from one. Equal addresses are one IrAddress. */
typedef struct IrAddress {
    IrValue value;    /* of kind IR_ARGUMENT, which no constant has */
    IrObject *object; /* NULL for a plain number, such as null */
    int64_t offset;
} IrAddress;

/* A global or an alloca. */
struct IrObject {
    IrGlobal *global;
    uint64_t size;
    uint8_t *bytes;       /* NULL until it is first read or written */
    IrAddress **pointers; /* NULL, or for each byte the address that it is part of; `bytes` then says which part */
    bool is_written, is_dead;
    IrAddress start;
    Map addresses; /* by offset */
    IrObject *next_in_frame;
};

typedef struct IrMachine {
    IrModule *module;
    Arena arena;       /* lasts for one constructor */
    Arena frames;      /* rewound at each return */
    Map objects;       /* by global */
    Map value_counts;  /* by function */
    IrObject *nowhere; /* holds the addresses that are plain numbers */
    VEC(IrObject *) written;
    VEC(IrFunction *) entered;
    uint64_t steps, memory;
    uint32_t most_steps, first_constant;
    unsigned depth;
    const char *obstacle; /* why the constructor cannot be run */
} IrMachine;

static inline IrAddress *ir_as_address(const IrValue *value)
{
    return value->kind == IR_ARGUMENT ? (IrAddress *)value : NULL;
}

/* ir/passes/constructors/memory.c */
/* Sets the obstacle, and leaves through heap_escape(). */
noreturn void ir_give_up(IrMachine *machine, const char *format, ...) PRINTF_LIKE(2);
const char *ir_symbol_name(const IrGlobal *global);
/* Count against the budgets. */
void ir_spend_steps(IrMachine *machine, uint64_t steps);
/* Comes before each step of a recursion, after which the caller lowers `depth` again. */
void ir_machine_descend(IrMachine *machine);

IrObject *ir_object_new(IrMachine *machine, uint64_t size);
IrValue *ir_address(IrMachine *machine, IrObject *object, int64_t offset);
IrValue *ir_address_of_global(IrMachine *machine, IrGlobal *global);
IrValue *ir_machine_load(IrMachine *machine, const IrValue *pointer, IrType *type);
void ir_machine_store(IrMachine *machine, const IrValue *pointer, IrType *type, IrValue *value);
void ir_machine_copy(IrMachine *machine, const IrValue *to, const IrValue *from, uint64_t size);
void ir_machine_fill(IrMachine *machine, const IrValue *to, uint8_t byte, uint64_t size);
/* The first bytes of the value, taken as another type. */
IrValue *ir_reinterpret(IrMachine *machine, IrValue *value, IrType *from, IrType *to);
/* What the object holds, as a constant of the module. */
IrValue *ir_object_contents(IrMachine *machine, const IrObject *object);

/* ir/passes/constructors/operations.c */
IrValue *ir_machine_constant(IrMachine *machine, IrValue *constant);
/* An instruction or expression that only computes. */
IrValue *ir_machine_compute(IrMachine *machine, const IrInstruction *operation, IrValue *const *operands);
/* The result of a fold, which must be a plain constant. */
IrValue *ir_machine_known(IrMachine *machine, IrValue *folded, const char *operation);
uint64_t ir_address_size(IrMachine *machine, const IrAddress *address);
IrValue *ir_machine_aggregate(IrMachine *machine, IrType *type, IrValue *const *members);
uint64_t ir_machine_number(IrMachine *machine, const IrValue *integer);

/* ir/passes/constructors/library.c: intrinsics and pure maths. NULL for a void result. */
IrValue *ir_machine_call_declaration(IrMachine *machine, const IrFunction *function, IrValue *const *arguments);

/* ir/passes/constructors/machine.c */
IrFunction *ir_machine_function_at(IrMachine *machine, const IrValue *pointer);
IrValue *ir_machine_run(IrMachine *machine, IrFunction *function, IrValue *const *arguments);

#endif
