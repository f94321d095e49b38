/* frontend/preprocessor/condition.c: the expression of an #if (C17 6.10.1).
 * This is Dijkstra's shunting-yard method: operators wait on a stack until one that binds less tightly comes. So no
 * depth of nesting uses the C stack. In `1 + 2 * 3 == 7`, + and * both wait, and the == has first * and then + applied.
 * There are no types but intmax_t and uintmax_t, and no variables. */
#include "frontend/preprocessor/internal.h"

#include "frontend/skip.h"
#include "support/literal/literal.h"

/* An intmax_t or a uintmax_t. */
typedef struct Integer {
    uint64_t bits;
    bool is_unsigned;
} Integer;

/* Their order is their meaning: a later one binds more tightly. */
typedef enum Precedence {
    NO_OPERATOR,
    PRECEDENCE_BRACKET, /* `(`, and `?` until its `:` */
    PRECEDENCE_COMMA,
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_LOGICAL_OR,
    PRECEDENCE_LOGICAL_AND,
    PRECEDENCE_OR,
    PRECEDENCE_XOR,
    PRECEDENCE_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATION,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_UNARY,
} Precedence;

typedef struct Waiting {
    TokenKind kind;
    Precedence precedence;
    Loc loc;
    Integer left;   /* for `:`, the operand after the `?` */
    bool condition; /* for `:`, that before the `?` */
    bool was_live;
} Waiting;

typedef struct Evaluator {
    Preprocessor *pp;
    VEC(Waiting) stack;
    Token token;
    Integer value; /* the operand that was read last */
    bool is_live;  /* it is evaluated, unlike the right side of `0 && 1 / 0` */
    Name *tested;  /* by the last `defined` */
    uint32_t operator_count;
} Evaluator;

static const uint8_t binary_precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_COMMA] = PRECEDENCE_COMMA,
    [TOKEN_QUESTION] = PRECEDENCE_CONDITIONAL,
    [TOKEN_BAR_BAR] = PRECEDENCE_LOGICAL_OR,
    [TOKEN_AMPERSAND_AMPERSAND] = PRECEDENCE_LOGICAL_AND,
    [TOKEN_BAR] = PRECEDENCE_OR,
    [TOKEN_CARET] = PRECEDENCE_XOR,
    [TOKEN_AMPERSAND] = PRECEDENCE_AND,
    [TOKEN_EQUAL_EQUAL] = PRECEDENCE_EQUALITY,
    [TOKEN_BANG_EQUAL] = PRECEDENCE_EQUALITY,
    [TOKEN_LESS] = PRECEDENCE_RELATION,
    [TOKEN_GREATER] = PRECEDENCE_RELATION,
    [TOKEN_LESS_EQUAL] = PRECEDENCE_RELATION,
    [TOKEN_GREATER_EQUAL] = PRECEDENCE_RELATION,
    [TOKEN_SHIFT_LEFT] = PRECEDENCE_SHIFT,
    [TOKEN_SHIFT_RIGHT] = PRECEDENCE_SHIFT,
    [TOKEN_PLUS] = PRECEDENCE_SUM,
    [TOKEN_MINUS] = PRECEDENCE_SUM,
    [TOKEN_STAR] = PRECEDENCE_PRODUCT,
    [TOKEN_SLASH] = PRECEDENCE_PRODUCT,
    [TOKEN_PERCENT] = PRECEDENCE_PRODUCT,
};

static bool expected(Evaluator *evaluator, const char *what)
{
    return PP_FAIL(evaluator->pp, evaluator->token.loc, expected_in_directive, .text = what,
                   .other_text = pp_describe(evaluator->pp, &evaluator->token));
}

static Integer truth(bool value)
{
    return (Integer){value, false};
}

static Int128 widen(uint64_t bits, bool is_unsigned)
{
    return is_unsigned ? (Int128)bits : (Int128)(int64_t)bits;
}

/* The name after `defined` is read without expanding it. */
static bool read_defined(Evaluator *evaluator)
{
    Preprocessor *pp = evaluator->pp;
    Token *token = &evaluator->token;
    if (loc_is_in_macro(token->loc))
        PP_REPORT(pp, token->loc, defined_from_macro);
    pp_read(pp, token);
    bool has_parentheses = token->kind == TOKEN_LEFT_PAREN;
    if (has_parentheses)
        pp_read(pp, token);
    if (token->kind != TOKEN_NAME)
        return expected(evaluator, "a macro name");
    evaluator->tested = token->name;
    evaluator->value = truth(test_macro(pp, token->name));
    if (has_parentheses)
        pp_read(pp, token);
    return !has_parentheses || token->kind == TOKEN_RIGHT_PAREN || expected(evaluator, "')'");
}

/* A name that is left once macros have been expanded counts as 0 (C17 6.10.1p4). */
static bool read_name(Evaluator *evaluator)
{
    Preprocessor *pp = evaluator->pp;
    Name *name = evaluator->token.name;
    if (name_is(name, "defined"))
        return read_defined(evaluator);
    const Language *language = &pp->context->options.language;
    bool is_boolean = (language->is_cplusplus || language->opencl) && (name_is(name, "true") || name_is(name, "false"));
    evaluator->value = truth(is_boolean && name_is(name, "true"));
    if (!is_boolean && evaluator->is_live && diag_is_enabled(&pp->context->diagnostics, DIAG_undefined_in_condition))
        PP_REPORT(pp, evaluator->token.loc, undefined_in_condition, .name = name);
    return true;
}

static bool read_number(Evaluator *evaluator)
{
    const Token *token = &evaluator->token;
    Number number;
    if (!literal_read_number(evaluator->pp->context, token->loc, token->spelling, literal_length(token), &number))
        return false;
    if (number.value > INT64_MAX && number.radix == 10 && !number.is_unsigned && !number.is_floating)
        PP_REPORT(evaluator->pp, token->loc, constant_is_unsigned);
    evaluator->value = (Integer){number.value, number.is_unsigned || number.value > INT64_MAX};
    return !(number.is_floating || number.is_imaginary) || expected(evaluator, "an integer");
}

static bool read_character(Evaluator *evaluator)
{
    const Token *token = &evaluator->token;
    Context *context = evaluator->pp->context;
    Character character;
    if (!literal_read_character(context, token->loc, token->spelling, literal_length(token), &character))
        return false;
    const Target *target = &context->options.target;
    bool is_signed = character.encoding == ENCODING_WIDE ? target->wchar_is_signed
                                                         : encoding_unit_size(character.encoding) == 1 &&
                                                               (target->char_is_signed || character.is_multiple);
    evaluator->value = (Integer){(uint64_t)character.value, !is_signed};
    return true;
}

static void push_operator(Evaluator *evaluator, Precedence precedence)
{
    Waiting waiting = {evaluator->token.kind, precedence, evaluator->token.loc,
                       evaluator->value,      false,      evaluator->is_live};
    VEC_PUSH(pp_arena(evaluator->pp), evaluator->stack, waiting);
    evaluator->operator_count += waiting.kind != TOKEN_LEFT_PAREN;
}

/* With the prefix operators and opening parentheses before it. */
static bool read_operand(Evaluator *evaluator)
{
    for (;;) {
        pp_read_expanded(evaluator->pp, &evaluator->token);
        switch (evaluator->token.kind) {
        case TOKEN_NAME: return read_name(evaluator);
        case TOKEN_NUMBER: return read_number(evaluator);
        case TOKEN_CHARACTER: return read_character(evaluator);
        case TOKEN_LEFT_PAREN: push_operator(evaluator, PRECEDENCE_BRACKET); break;
        case TOKEN_PLUS:
        case TOKEN_MINUS:
        case TOKEN_TILDE:
        case TOKEN_BANG: push_operator(evaluator, PRECEDENCE_UNARY); break;
        default: return expected(evaluator, "a value");
        }
    }
}

static Integer apply_unary(TokenKind kind, Integer value)
{
    switch (kind) {
    case TOKEN_MINUS: return (Integer){0 - value.bits, value.is_unsigned};
    case TOKEN_TILDE: return (Integer){~value.bits, value.is_unsigned};
    case TOKEN_BANG: return truth(!value.bits);
    default: return value;
    }
}

static Integer apply_shift(TokenKind kind, Integer left, uint64_t count)
{
    if (kind == TOKEN_SHIFT_LEFT)
        return (Integer){count < 64 ? left.bits << count : 0, left.is_unsigned};
    return (Integer){(uint64_t)(widen(left.bits, left.is_unsigned) >> MIN(count, 64U)), left.is_unsigned};
}

/* A division by zero gives zero here. */
static Int128 compute(TokenKind kind, Int128 left, Int128 right)
{
    switch (kind) {
    case TOKEN_PLUS: return left + right;
    case TOKEN_MINUS: return left - right;
    case TOKEN_STAR: return (Int128)((UInt128)left * (UInt128)right);
    case TOKEN_SLASH: return right ? left / right : 0;
    case TOKEN_PERCENT: return right ? left % right : 0;
    case TOKEN_AMPERSAND: return left & right;
    case TOKEN_CARET: return left ^ right;
    default: return left | right;
    }
}

static Integer apply_binary(Evaluator *evaluator, const Waiting *waiting, Integer right)
{
    bool is_unsigned = waiting->left.is_unsigned || right.is_unsigned;
    Int128 a = widen(waiting->left.bits, is_unsigned);
    Int128 b = widen(right.bits, is_unsigned);
    switch (waiting->kind) {
    case TOKEN_COMMA: return right;
    case TOKEN_COLON: return (Integer){(uint64_t)(waiting->condition ? a : b), is_unsigned};
    case TOKEN_BAR_BAR: return truth(a || b);
    case TOKEN_AMPERSAND_AMPERSAND: return truth(a && b);
    case TOKEN_EQUAL_EQUAL: return truth(a == b);
    case TOKEN_BANG_EQUAL: return truth(a != b);
    case TOKEN_LESS: return truth(a < b);
    case TOKEN_GREATER: return truth(a > b);
    case TOKEN_LESS_EQUAL: return truth(a <= b);
    case TOKEN_GREATER_EQUAL: return truth(a >= b);
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT: return apply_shift(waiting->kind, waiting->left, right.bits);
    default: break;
    }
    Int128 exact = compute(waiting->kind, a, b);
    if (evaluator->is_live && b == 0 && (waiting->kind == TOKEN_SLASH || waiting->kind == TOKEN_PERCENT))
        PP_REPORT(evaluator->pp, waiting->loc, condition_divides_by_zero);
    if (evaluator->is_live && !is_unsigned && exact != (int64_t)exact)
        PP_REPORT(evaluator->pp, waiting->loc, condition_overflows);
    return (Integer){(uint64_t)exact, is_unsigned};
}

/* Applies the waiting operators that bind at least this tightly. */
static void reduce(Evaluator *evaluator, Precedence least)
{
    while (evaluator->stack.count && VEC_LAST(evaluator->stack).precedence >= least) {
        const Waiting *waiting = &VEC_POP(evaluator->stack);
        evaluator->is_live = waiting->was_live;
        evaluator->value = waiting->precedence == PRECEDENCE_UNARY ? apply_unary(waiting->kind, evaluator->value)
                                                                   : apply_binary(evaluator, waiting, evaluator->value);
    }
}

/* Reduces to the innermost bracket, and checks that the current token closes it. */
static bool close_bracket(Evaluator *evaluator)
{
    reduce(evaluator, PRECEDENCE_COMMA);
    TokenKind kind = evaluator->token.kind;
    if (evaluator->stack.count == 0)
        return kind == TOKEN_END || expected(evaluator, "an operator");
    if (VEC_LAST(evaluator->stack).kind == TOKEN_QUESTION)
        return kind == TOKEN_COLON || expected(evaluator, "':'");
    return kind == TOKEN_RIGHT_PAREN || expected(evaluator, "')'");
}

/* Most operators group from the left, so those of the same precedence that wait are applied first. ?: groups from the
 * right, and its ? acts as an opening bracket until the : comes. */
static void push_binary(Evaluator *evaluator, Precedence precedence)
{
    TokenKind kind = evaluator->token.kind;
    reduce(evaluator, kind == TOKEN_QUESTION ? precedence + 1 : precedence);
    push_operator(evaluator, kind == TOKEN_QUESTION ? PRECEDENCE_BRACKET : precedence);
    if (kind == TOKEN_QUESTION || kind == TOKEN_AMPERSAND_AMPERSAND)
        evaluator->is_live &= evaluator->value.bits != 0;
    else if (kind == TOKEN_BAR_BAR)
        evaluator->is_live &= evaluator->value.bits == 0;
}

static void turn_question_into_colon(Evaluator *evaluator)
{
    Waiting *waiting = &VEC_LAST(evaluator->stack);
    waiting->kind = TOKEN_COLON;
    waiting->precedence = PRECEDENCE_CONDITIONAL;
    waiting->condition = waiting->left.bits != 0;
    waiting->left = evaluator->value;
    evaluator->is_live = waiting->was_live && !waiting->condition;
}

/* A condition is a conditional expression, which has a comma only within brackets, and only where it is not evaluated
 * (C17 6.6p3). */
static bool check_comma(Evaluator *evaluator)
{
    Preprocessor *pp = evaluator->pp;
    if (evaluator->stack.count == 1)
        return expected(evaluator, "an operator");
    if (evaluator->is_live || pp->context->options.language.c == C_89)
        PP_REPORT(pp, evaluator->token.loc, not_in_standard_c, .text = "a ',' in a condition");
    return true;
}

/* With the closing parentheses before it. */
static bool read_operator(Evaluator *evaluator)
{
    Token *token = &evaluator->token;
    for (;; evaluator->stack.count--) {
        Token previous = *token;
        pp_read_expanded(evaluator->pp, token);
        if (binary_precedences[token->kind]) {
            push_binary(evaluator, binary_precedences[token->kind]);
            return token->kind != TOKEN_COMMA || check_comma(evaluator);
        }
        if (token->kind == TOKEN_LEFT_PAREN && previous.kind == TOKEN_NAME)
            return PP_FAIL(evaluator->pp, previous.loc, undefined_function_like_macro, .name = previous.name);
        if (!close_bracket(evaluator))
            return false;
        if (token->kind == TOKEN_COLON)
            turn_question_into_colon(evaluator);
        if (token->kind != TOKEN_RIGHT_PAREN)
            return true;
    }
}

bool evaluate_condition(Preprocessor *pp, Name **guard)
{
    if (!pp->evaluator)
        pp->evaluator = ARENA_NEW(pp_arena(pp), Evaluator);
    Evaluator *evaluator = pp->evaluator;
    *evaluator = (Evaluator){.pp = pp, .stack = evaluator->stack, .is_live = true};
    evaluator->stack.count = 0;
    bool is_negation = *skip_blanks(pp->lexer.cursor, pp->lexer.end, true) == '!';
    int64_t budget = pp->budget;
    do {
        if (!read_operand(evaluator) || !read_operator(evaluator))
            return false;
    } while (evaluator->token.kind != TOKEN_END);
    bool used_macros = pp->budget != budget;
    *guard = is_negation && evaluator->operator_count == 1 && !used_macros ? evaluator->tested : NULL;
    return evaluator->value.bits != 0;
}
