/* driver/workbench/label.c: names the nodes of the typed tree. */
#include "driver/workbench/label.h"

#include <stdio.h>
#include <stdlib.h>

#include "sema/builtin/builtin.h"
#include "sema/constant/fold.h"

enum { SHOWN_STRING_BYTES = 64 };

static const char *expr_kind(ExprKind kind)
{
    switch (kind) {
    case EXPR_ERROR: break;
    case EXPR_INTEGER: return "integer";
    case EXPR_REAL: return "real";
    case EXPR_ZERO: return "zero";
    case EXPR_STRING: return "string";
    case EXPR_SYMBOL: return "symbol";
    case EXPR_CONVERT: return "convert";
    case EXPR_UNARY: return "unary";
    case EXPR_ADDRESS: return "address";
    case EXPR_DEREFERENCE: return "dereference";
    case EXPR_ARITHMETIC: return "arithmetic";
    case EXPR_COMPARE: return "compare";
    case EXPR_LOGICAL: return "logical";
    case EXPR_OFFSET: return "offset";
    case EXPR_COMMA: return "comma";
    case EXPR_DISTANCE: return "distance";
    case EXPR_INDEX: return "index";
    case EXPR_LANE: return "lane";
    case EXPR_ASSIGN: return "assign";
    case EXPR_UPDATE: return "update";
    case EXPR_OLD_VALUE: return "old_value";
    case EXPR_OPERAND: return "operand";
    case EXPR_CONDITIONAL: return "conditional";
    case EXPR_CALL: return "call";
    case EXPR_BUILTIN: return "builtin";
    case EXPR_MEMBER: return "member";
    case EXPR_SWIZZLE: return "swizzle";
    case EXPR_VECTOR: return "vector";
    case EXPR_COMPLEX: return "complex";
    case EXPR_PART: return "part";
    case EXPR_INITIALIZER: return "initializer";
    case EXPR_LITERAL: return "literal";
    case EXPR_STATEMENTS: return "statements";
    case EXPR_BLOCK: return "block";
    case EXPR_LABEL: return "label_address";
    case EXPR_VA_ARG: return "va_arg";
    case EXPR_OVERLOADS: return "overloads";
    case EXPR_BRACES: return "braces";
    case EXPR_BOUND: return "bound";
    case EXPR_LET: return "let";
    case EXPR_IN_PLACE: return "in_place";
    case EXPR_TEMPORARY: return "temporary";
    case EXPR_FOR_EACH: return "for_each";
    case EXPR_INITIALIZE: return "initialize";
    case EXPR_GUARDED: return "guarded";
    case EXPR_GUARD: return "guard";
    case EXPR_FULL: return "full";
    case EXPR_CLASS_POINTER: return "class_pointer";
    }
    return "error";
}

static const char *stmt_kind(StmtKind kind)
{
    switch (kind) {
    case STMT_EMPTY: break;
    case STMT_EXPR: return "expression";
    case STMT_DECLARE: return "declare";
    case STMT_COMPOUND: return "compound";
    case STMT_IF: return "if";
    case STMT_WHILE: return "while";
    case STMT_DO: return "do";
    case STMT_FOR: return "for";
    case STMT_SWITCH: return "switch";
    case STMT_LABEL: return "label";
    case STMT_GOTO: return "goto";
    case STMT_BREAK: return "break";
    case STMT_CONTINUE: return "continue";
    case STMT_COMPUTED_GOTO: return "computed_goto";
    case STMT_RETURN: return "return";
    case STMT_ASM: return "asm";
    }
    return "empty";
}

static const char *symbol_kind(const Symbol *symbol)
{
    switch (symbol->kind) {
    case SYMBOL_FUNCTION: return symbol->is_kernel ? "kernel" : "function";
    case SYMBOL_ENUMERATOR: return "enumerator";
    case SYMBOL_TYPEDEF: return "typedef";
    case SYMBOL_TAG: return "tag";
    default: return symbol->is_parameter ? "parameter" : "variable";
    }
}

const char *node_kind(const Node *node)
{
    switch (node->class) {
    case NODE_SYMBOL: return symbol_kind(node->symbol);
    case NODE_STMT: return stmt_kind(node->stmt->kind);
    case NODE_EXPR: return expr_kind(node->expr->kind);
    default: return "field";
    }
}

static const char *role_in_stmt(const Stmt *parent, const Node *node)
{
    switch (parent->kind) {
    case STMT_IF: return node->position == 0 ? "condition" : node->position == 1 ? "then" : "else";
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR: return node_stmt(node) ? "body" : node->expr == parent->loop->condition ? "condition" : "step";
    default: return NULL;
    }
}

static const char *role_in_expr(const Expr *parent, uint32_t position)
{
    if (expr_folded_from(parent))
        return "folded";
    switch (parent->kind) {
    case EXPR_UPDATE: return position == 0 ? "target" : position == 1 ? "by" : "stores";
    case EXPR_CONDITIONAL: return position == 0 ? "condition" : position == 1 ? "then" : "else";
    case EXPR_CALL: return position == 0 ? "callee" : NULL;
    default: return NULL;
    }
}

const char *node_role(const Node *node)
{
    if (!node->parent && node_expr(node))
        return "dropped";
    if (node_stmt(node->parent))
        return role_in_stmt(node->parent->stmt, node);
    return node_expr(node->parent) ? role_in_expr(node->parent->expr, node->position) : NULL;
}

static const char *conversion_name(Conversion conversion)
{
    switch (conversion) {
    case CONVERT_NOTHING: break;
    case CONVERT_LOAD: return "load";
    case CONVERT_DECAY: return "decay";
    case CONVERT_TO_VOID: return "to_void";
    case CONVERT_TO_BOOL: return "to_bool";
    case CONVERT_NUMBER: return "number";
    case CONVERT_POINTER: return "pointer";
    case CONVERT_TO_POINTER: return "to_pointer";
    case CONVERT_FROM_POINTER: return "from_pointer";
    case CONVERT_SPLAT: return "splat";
    case CONVERT_REINTERPRET: return "reinterpret";
    case CONVERT_COMPLEX: return "complex";
    case CONVERT_TO_SAMPLER: return "to_sampler";
    }
    return "nothing";
}

static void write_integer(Buffer *out, Int128 value)
{
    if (value == (int64_t)value)
        buffer_signed(out, (int64_t)value);
    else if (value == (uint64_t)value)
        buffer_unsigned(out, (uint64_t)value);
    else
        buffer_format(out, "0x%llx%016llx", (unsigned long long)((UInt128)value >> 64), (unsigned long long)value);
}

/* With the fewest digits that give the same value again. */
static void write_real(Buffer *out, const Expr *real)
{
    RealText written;
    int digits = real->type->kind == TYPE_HALF ? 3 : 6;
    do
        written = real_write(real->real, digits);
    while (!real_equals(real_read(real_format_of(real->type), written.text).value, real->real) &&
           ++digits <= REAL_MOST_DIGITS);
    buffer_format(out, "%s%s", written.text, strpbrk(written.text, ".en") ? "" : ".0");
}

void write_constant(Buffer *out, const Expr *constant)
{
    if (constant->kind == EXPR_INTEGER) {
        write_integer(out, constant->integer);
    } else if (constant->kind == EXPR_REAL) {
        write_real(out, constant);
    } else {
        for (uint32_t i = 0; i < constant->list.count; i++) {
            buffer_string(out, i ? ", " : "(");
            write_constant(out, constant->list.items[i]);
        }
        buffer_char(out, ')');
    }
}

static void write_string(Buffer *out, const char *bytes, uint64_t size)
{
    size -= size > 0 && bytes[size - 1] == 0;
    buffer_char(out, '"');
    for (uint64_t i = 0; i < MIN(size, (uint64_t)SHOWN_STRING_BYTES); i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\n' || byte == '"' || byte == '\\')
            buffer_format(out, "\\%c", byte == '\n' ? 'n' : byte);
        else
            buffer_format(out, byte < ' ' || byte > '~' ? "\\%03o" : "%c", byte);
    }
    buffer_string(out, size > SHOWN_STRING_BYTES ? "\"..." : "\"");
}

static void write_name(Buffer *out, const Name *name)
{
    buffer_string(out, name ? name->text : "");
}

static void write_update_operator(Buffer *out, const Expr *update)
{
    const char *op = operator_text(update->op);
    buffer_format(out, "%s%s%s", op, update->is_implicit ? op : "=", update->yields_old_value ? " (postfix)" : "");
}

static void write_expr_detail(Buffer *out, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_VECTOR:
        if (!expr->folded_from)
            break;
        FALLTHROUGH;
    case EXPR_INTEGER:
    case EXPR_REAL: write_constant(out, expr); break;
    case EXPR_STRING: write_string(out, expr->string.bytes, expr->string.size); break;
    case EXPR_OVERLOADS:
    case EXPR_SYMBOL: write_name(out, expr->symbol->name); break;
    case EXPR_CONVERT: buffer_string(out, conversion_name(expr->conversion)); break;
    case EXPR_UNARY:
    case EXPR_ARITHMETIC:
    case EXPR_COMPARE:
    case EXPR_LOGICAL:
    case EXPR_OFFSET:
    case EXPR_PART: buffer_string(out, operator_text(expr->op)); break;
    case EXPR_UPDATE: write_update_operator(out, expr); break;
    case EXPR_BUILTIN: write_name(out, expr->call.builtin->name); break;
    case EXPR_MEMBER: write_name(out, expr->member.field->name); break;
    case EXPR_LABEL: write_name(out, expr->label->name); break;
    case EXPR_SWIZZLE:
        buffer_string(out, ".s");
        for (unsigned i = 0; i < expr->type->width; i++)
            buffer_format(out, "%x", expr->swizzle.lanes[i]);
        break;
    default: break;
    }
}

static void write_label(Buffer *out, const Name *name, const Case *values)
{
    buffer_string(out, name ? name->text : values ? "case " : "default");
    if (!values)
        return;
    write_integer(out, values->low);
    if (values->high != values->low) {
        buffer_string(out, " ... ");
        write_integer(out, values->high);
    }
}

void node_write_detail(const Node *node, Buffer *out)
{
    const Symbol *symbol = node_declared_symbol(node);
    if (symbol) {
        write_name(out, symbol->name);
        if (symbol->kind == SYMBOL_ENUMERATOR) {
            buffer_string(out, " = ");
            write_constant(out, symbol->initializer);
        }
    } else if (node->class == NODE_EXPR) {
        write_expr_detail(out, node->expr);
    } else if (node->class == NODE_MEMBER) {
        write_name(out, node->member->name);
    } else if (node->stmt->kind == STMT_LABEL) {
        write_label(out, node->stmt->label->name, node->values);
    } else if (node->stmt->kind == STMT_GOTO) {
        write_name(out, node->stmt->jump.label->name);
    }
}

const Type *node_type(const Node *node)
{
    const Symbol *symbol = node_declared_symbol(node);
    if (symbol)
        return symbol->kind == SYMBOL_TYPEDEF ? symbol->aliased : symbol->type;
    return node->class == NODE_EXPR ? node->expr->type : node->class == NODE_MEMBER ? node->member->type : NULL;
}

bool node_is_implicit(const Node *node)
{
    const Expr *expr = node_expr(node);
    return expr && !node->written && (node->is_part_of_update || (expr->is_implicit && expr->kind != EXPR_UPDATE));
}

static bool is_name_in_call(const Node *node)
{
    const Expr *expr = node_expr(node), *caller = node->parent ? node_expr(node->parent->parent) : NULL;
    return expr && expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_FUNCTION && caller &&
           caller->kind == EXPR_CALL && node->parent->position == 0;
}

bool node_is_written(const Node *node)
{
    const Expr *expr = node_expr(node);
    if (node->written)
        return !is_name_in_call(node);
    /* The transcript has neither the braces of an initialiser, nor the calls that C++ makes unasked. */
    if (expr && expr->kind != EXPR_INITIALIZER && expr->kind != EXPR_CALL)
        return false;
    return node->loc && !node->is_repeat && !node_is_implicit(node) && !node->is_covered;
}
