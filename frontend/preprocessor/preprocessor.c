/* frontend/preprocessor/preprocessor.c: the stream of tokens (C17 5.1.1.2, phase 4).
 * A token goes through up to three steps: take() fetches it, settle() runs directives and closes frames, and
 * settle_and_expand() goes on to replace macros. For most tokens take() can tell that the other two have nothing to
 * do. A frame holds the tokens of a macro's replacement that are still to be read; internal.h has an example. */
#include "frontend/preprocessor/internal.h"

#include "support/config/limits.h"
#include "support/unicode/unicode.h"

Preprocessor *pp_new(Context *context, SourceFile *main_file)
{
    Preprocessor *pp = ARENA_NEW(&context->arena, Preprocessor);
    pp->context = context;
    pp->scratch.heap = &context->heap;
    pp->budget = LIMIT_EXPANSION;
    pp->facts = predefined_facts(&context->options);
    /* Outside a variadic macro's body this name is reported, by the same test as a poisoned one (C17 6.10.3p5). */
    name_of(&context->names, "__VA_ARGS__")->macro_flags |= NAME_IS_POISONED;
    enter_main_file(pp, main_file);
    if (context->options.code.debug_macros)
        record_predefined_macros(pp);
    return pp;
}

void pp_set_query_handler(Preprocessor *pp, QueryHandler *handler, void *context)
{
    pp->query_handler = handler;
    pp->query_context = context;
}

/* The next token of the innermost frame, or of the file. True if it needs no more work. */
static inline ALWAYS_INLINE bool take(Preprocessor *pp, Token *token)
{
    Frame *frame = pp->frame;
    if (!frame)
        return lex(&pp->lexer, token);
    if (frame->rest.first == frame->rest.end) {
        token->kind = TOKEN_FRAME_END;
        return false;
    }
    const Token *next = frame->rest.first++;
    *token = *next;
    token->loc = mapped_loc(frame->locs, next);
    return !may_be_macro(next) && next->kind != TOKEN_STRAY;
}

static COLD void report_poisoned(Preprocessor *pp, const Token *token)
{
    if (name_is(token->name, "__VA_ARGS__"))
        PP_REPORT(pp, token->loc, misplaced_va_args);
    else
        PP_REPORT(pp, token->loc, poisoned_name, .name = token->name);
}

/* Reads on until `token` is a real one, and neither a directive nor the end of a frame. The end of an argument becomes
 * TOKEN_END, since an argument is expanded as if nothing followed it (C17 6.10.3.1). */
static inline void settle(Preprocessor *pp, Token *token)
{
    uint8_t space = 0;
    do {
        if (token->kind == TOKEN_FRAME_END) {
            if (!pp->frame->macro) {
                *token = (Token){.kind = TOKEN_END, .loc = pp->call_end};
                break;
            }
            space |= pp->frame->space_after;
            end_expansion(pp);
        } else if (token->kind != TOKEN_DIRECTIVE) {
            if (token->kind == TOKEN_NAME && (token->name->macro_flags & NAME_IS_POISONED) && !pp->frame)
                report_poisoned(pp, token);
            break;
        } else if (run_directive(pp, token)) {
            break;
        }
    } while (!take(pp, token));
    token->flags |= space;
}

void pp_read(Preprocessor *pp, Token *token)
{
    if (!take(pp, token))
        settle(pp, token);
}

/* Replaces macros until the token is not one. The space before a macro's name goes to whatever takes its place. */
static void settle_and_expand(Preprocessor *pp, Token *token)
{
    settle(pp, token);
    while (token->kind == TOKEN_NAME && pp_macro(pp, token->name) && begin_expansion(pp, token)) {
        uint8_t spacing = token->flags & TOKEN_SPACING;
        pp_read(pp, token);
        token->flags |= spacing;
    }
}

void pp_read_expanded(Preprocessor *pp, Token *token)
{
    if (!take(pp, token))
        settle_and_expand(pp, token);
}

void pp_read_across_files(Preprocessor *pp, Token *token)
{
    do
        pp_read_expanded(pp, token);
    while (token->kind == TOKEN_END && leave_file(pp));
}

static COLD void report_stray(Preprocessor *pp, const Token *token)
{
    const char *text = token_text(pp_arena(pp), token);
    const char *quote = strpbrk(text, "\"'");
    if (quote)
        PP_REPORT(pp, token->loc, missing_closing_quote, .text = *quote == '"' ? "\"" : "'");
    else
        PP_REPORT(pp, token->loc, stray_character, .text = describe_character(pp_arena(pp), text),
                  .suggestion = ascii_look_alike(text));
}

/* The rest of pp_next(). It is kept out of line, so that a token which take() has finished pays nothing for it. */
static NOINLINE void finish_next(Preprocessor *pp, Token *token)
{
    settle_and_expand(pp, token);
    if (token->kind == TOKEN_END && leave_file(pp))
        pp_read_across_files(pp, token);
    for (; token->kind == TOKEN_STRAY; pp_read_across_files(pp, token))
        report_stray(pp, token);
}

void pp_next(Preprocessor *pp, Token *token)
{
    if (!take(pp, token))
        finish_next(pp, token);
}

const char *pp_describe(Preprocessor *pp, const Token *token)
{
    const char *text = token_text(pp_arena(pp), token);
    if (token->kind == TOKEN_STRAY && !strpbrk(text, "\"'"))
        return describe_character(pp_arena(pp), text);
    return token->kind == TOKEN_END ? "the end of the line" : arena_format(pp_arena(pp), "'%s'", text);
}

uint32_t pp_token_length_at(Context *context, Loc loc)
{
    loc = sources_call_site(&context->sources, loc);
    const SourceFile *file = sources_file_at(&context->sources, loc);
    const char *start = file->text + MIN(loc - file->base, file->size);
    Lexer lexer = lexer_for_file(context, file);
    lexer.cursor = start;
    lexer.in_directive = lexer.is_quiet = true;
    Token token;
    lex(&lexer, &token);
    return token.loc == loc && lexer.cursor > start ? (uint32_t)(lexer.cursor - start) : 1;
}
