/* frontend/parser_stack.h: the stack and the steps of the parser that tools/direct_parser.awk writes.
 * The names that start with yy are those that Bison offers to a grammar's actions.
 * Unlike Bison's parser it does not stay quiet for three tokens after an error: the grammar's RECOVER skips for itself.
 */
#ifndef CLEF_FRONTEND_PARSER_STACK_H
#define CLEF_FRONTEND_PARSER_STACK_H

typedef struct Frame {
    YYSTYPE value;
    Loc loc;
    yy_state_t state;
} Frame;

typedef struct Stack {
    Frame *bottom, *limit;
} Stack;

/* Gives the first of the new frames. */
static COLD Frame *grow_stack(Stack *stack, const Loc *loc, TokenSource *source, Sema *sema)
{
    size_t depth = (size_t)(stack->limit - stack->bottom);
    if (depth >= YYMAXDEPTH)
        yyerror(loc, source, sema, NULL);
    Frame *frames = arena_alloc(sema->permanent, 2 * depth * sizeof(Frame));
    memcpy(frames, stack->bottom, depth * sizeof(Frame));
    *stack = (Stack){frames, frames + 2 * depth};
    return frames + depth;
}

#define BEGIN_PARSE()                                                                                                  \
    Frame first_frames[64], *top = first_frames;                                                                       \
    Stack stack = {top, top + COUNT_OF(first_frames)};                                                                 \
    YYSTYPE yylval;                                                                                                    \
    Loc yylloc = top->loc = 0;                                                                                         \
    int yychar = P_YYEMPTY

/* No value needs freeing. */
#define END_PARSE() return (void)yydestruct, 0

#define LOOKAHEAD() (yychar == P_YYEMPTY ? yychar = yylex(&yylval, &yylloc, source) : yychar)

#define PUSH_AT(place)                                                                                                 \
    do {                                                                                                               \
        if (UNLIKELY(++top == stack.limit))                                                                            \
            top = grow_stack(&stack, &yylloc, source, sema);                                                           \
        top->loc = place;                                                                                              \
    } while (0)

#define PUSH() PUSH_AT(yylloc)
#define PUSH_EMPTY() PUSH_AT(top[-1].loc)
#define SHIFT()                                                                                                        \
    PUSH();                                                                                                            \
    yyclearin

#define REPORT_SYNTAX_ERROR() yyreport_syntax_error(&(yypcontext_t){&top->state, yychar, &yylloc}, source, sema)

#define DISCARD_STATE()                                                                                                \
    if (top-- == stack.bottom)                                                                                         \
    YYABORT

#undef YYABORT
#undef YYERROR
#undef yyerrok
#define YYABORT return 1
#define YYERROR goto recover
#define yyerrok (void)0

#endif
