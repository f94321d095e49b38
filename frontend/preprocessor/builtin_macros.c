/* frontend/preprocessor/builtin_macros.c: the macros whose value is computed (C17 6.10.8.1), the _Pragma operator
 * (C17 6.10.9), and the questions that Clang and GCC let a program ask, such as __has_include. */
#include "frontend/preprocessor/internal.h"

#include <stdlib.h>

#include "support/config/limits.h"
#include "support/host/host.h"
#include "support/text.h"

static void become_number(Preprocessor *pp, Token *token, uint32_t value)
{
    buffer_clear(&pp->scratch);
    buffer_unsigned(&pp->scratch, value);
    token->kind = TOKEN_NUMBER;
    token_copy_spelling(pp_arena(pp), token, pp->scratch.start, buffer_size(&pp->scratch));
}

static void become_string(Preprocessor *pp, Token *token, const char *text)
{
    buffer_clear(&pp->scratch);
    write_quoted(&pp->scratch, text);
    spend_budget(pp, token->loc, buffer_size(&pp->scratch));
    token->kind = TOKEN_STRING;
    token_copy_spelling(pp_arena(pp), token, pp->scratch.start, buffer_size(&pp->scratch));
}

static void become_path(Preprocessor *pp, Token *token, const char *path)
{
    become_string(pp, token, prefix_map_apply(pp->context->options.preprocessor.prefix_map, pp_arena(pp), path));
}

/* The place that __LINE__ and __FILE__ tell. In a macro's body it is, as in Clang, where the outermost call ends. */
static Position position_of(Preprocessor *pp, const Token *token)
{
    return sources_position(&pp->context->sources, loc_is_in_macro(token->loc) ? pp->call_end : token->loc);
}

/* SOURCE_DATE_EPOCH, where it is set, makes builds reproducible. */
static struct tm time_of_translation(Preprocessor *pp)
{
    const int64_t last_of_year_9999 = 253402300799;
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    if (!pp->start_time)
        pp->start_time = epoch ? strtoll(epoch, NULL, 10) : host_time();
    return host_calendar(MIN(MAX(pp->start_time, 0), last_of_year_9999), !epoch);
}

/* Not with strftime(), whose names depend on the locale. */
static const char *time_text(Preprocessor *pp, BuiltinMacro builtin, const Token *token)
{
    PP_REPORT(pp, token->loc, date_or_time_used, .name = token->name);
    struct tm now = time_of_translation(pp);
    const char *month = &"JanFebMarAprMayJunJulAugSepOctNovDec"[3 * now.tm_mon];
    const char *clock = arena_format(pp_arena(pp), "%02d:%02d:%02d", now.tm_hour, now.tm_min, now.tm_sec);
    if (builtin == MACRO_TIME)
        return clock;
    if (builtin == MACRO_DATE)
        return arena_format(pp_arena(pp), "%.3s %2d %d", month, now.tm_mday, now.tm_year + 1900);
    return arena_format(pp_arena(pp), "%.3s %.3s %2d %s %d", &"SunMonTueWedThuFriSat"[3 * now.tm_wday], month,
                        now.tm_mday, clock, now.tm_year + 1900);
}

static bool expect(Preprocessor *pp, const Token *macro, const Token *token, TokenKind kind)
{
    const char *wanted = kind == TOKEN_NAME         ? "a name"
                         : kind == TOKEN_STRING     ? "a string"
                         : kind == TOKEN_LEFT_PAREN ? "'('"
                                                    : "')'";
    return token->kind == kind || PP_FAIL(pp, macro->loc, malformed_builtin_macro, .name = macro->name, .text = wanted);
}

static bool read_token(Preprocessor *pp, const Token *macro, TokenKind kind, Token *token)
{
    pp_read(pp, token);
    return expect(pp, macro, token, kind);
}

static bool read_expanded_token(Preprocessor *pp, const Token *macro, TokenKind kind, Token *token)
{
    pp_read_expanded(pp, token);
    return expect(pp, macro, token, kind);
}

static void destringize(Buffer *out, const Token *string)
{
    const char *end = string->spelling + literal_length(string) - 1;
    for (const char *at = strchr(string->spelling, '"') + 1; at < end; at++) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        buffer_char(out, *at);
    }
}

static TokenList *scan_pragma_string(Preprocessor *pp, const Token *string, Loc loc)
{
    buffer_clear(&pp->scratch);
    destringize(&pp->scratch, string);
    spend_budget(pp, loc, buffer_size(&pp->scratch));
    Lexer lexer = lexer_for_line(pp->context, &pp->scratch);
    TokenList *list = list_borrow(pp);
    Token token;
    for (lex(&lexer, &token); token.kind != TOKEN_END; lex(&lexer, &token)) {
        if (token_is_literal(&token))
            token_copy_spelling(pp_arena(pp), &token, token.spelling, literal_length(&token));
        token.loc = loc;
        list_push(pp, list, &token);
    }
    return list;
}

/* _Pragma("once") is `#pragma once` in a form that a macro can produce. In an argument it waits until the replacement
 * is scanned again, since the argument may be used twice, or not at all. True if no token takes its place. */
static bool run_pragma_operator(Preprocessor *pp, Token *token)
{
    if (pp->argument_depth || pp->lexer.in_directive)
        return false;
    Token parenthesis, string;
    if (!read_expanded_token(pp, token, TOKEN_LEFT_PAREN, &parenthesis) ||
        !read_expanded_token(pp, token, TOKEN_STRING, &string) ||
        !read_expanded_token(pp, token, TOKEN_RIGHT_PAREN, &parenthesis))
        return true;
    TokenList *list = scan_pragma_string(pp, &string, token->loc);
    bool leaves_token = run_pragma(pp, list_span(list), token);
    list_give_back(pp, list);
    return !leaves_token;
}

static bool has_feature(const Language *language, const Name *name, bool counts_extensions)
{
    static const char c11_features[][24] = {
        "c_alignas", "c_alignof", "c_atomic", "c_generic_selections", "c_static_assert", "c_thread_local",
    };
    for (size_t i = 0; i < COUNT_OF(c11_features); i++)
        if (name_is(name, c11_features[i]))
            return counts_extensions || (language->c >= C_11 && !language->is_cplusplus);
    if (name_is(name, "blocks"))
        return language->has_feature[FEATURE_device_enqueue];
    return name_is(name, "attribute_overloadable") || name_is(name, "attribute_ext_vector_type") ||
           name_is(name, "attribute_deprecated_with_message") || name_is(name, "enumerator_attributes") ||
           (counts_extensions && name_is(name, "gnu_asm"));
}

static bool ask_parser(Preprocessor *pp, Query query, Name *name)
{
    return pp->query_handler && pp->query_handler(pp->query_context, query, name);
}

static bool has_warning(Preprocessor *pp, const Token *string)
{
    const char *flag = string_value(pp, string);
    return flag && text_starts_with(flag, "-W") && diag_apply_warning_flag(&(WarningState){0}, flag + 2);
}

/* Such as `gnu::cold`, up to the closing parenthesis. */
static bool skip_operand(Preprocessor *pp, const Token *macro)
{
    Token token;
    do
        pp_read(pp, &token);
    while (token.kind == TOKEN_NAME || token.kind == TOKEN_COLON || token.kind == TOKEN_COLON_COLON);
    return expect(pp, macro, &token, TOKEN_RIGHT_PAREN);
}

/* Reads the operand. False after an error. */
static bool answer(Preprocessor *pp, BuiltinMacro builtin, const Token *macro, bool *is_true)
{
    Token operand;
    if (builtin == MACRO_HAS_INCLUDE || builtin == MACRO_HAS_INCLUDE_NEXT) {
        HeaderName name;
        bool is_valid = read_header_name(pp, &name);
        *is_true = is_valid && find_header(pp, &name, builtin == MACRO_HAS_INCLUDE_NEXT).header;
        return is_valid;
    }
    if (builtin == MACRO_HAS_WARNING) {
        bool is_valid = read_token(pp, macro, TOKEN_STRING, &operand);
        *is_true = is_valid && has_warning(pp, &operand);
        return is_valid;
    }
    if (!(builtin == MACRO_HAS_ATTRIBUTE ? read_expanded_token : read_token)(pp, macro, TOKEN_NAME, &operand))
        return false;
    switch (builtin) {
    case MACRO_HAS_BUILTIN: *is_true = ask_parser(pp, QUERY_BUILTIN, operand.name); break;
    case MACRO_HAS_ATTRIBUTE: *is_true = ask_parser(pp, QUERY_ATTRIBUTE, operand.name); break;
    case MACRO_IS_IDENTIFIER: *is_true = !ask_parser(pp, QUERY_KEYWORD, operand.name); break;
    default:
        *is_true =
            has_feature(&pp->context->options.language, name_without_underscores(&pp->context->names, operand.name),
                        builtin == MACRO_HAS_EXTENSION);
    }
    return true;
}

static bool read_question(Preprocessor *pp, BuiltinMacro builtin, const Token *macro)
{
    Token parenthesis;
    bool is_true = false;
    if (!read_token(pp, macro, TOKEN_LEFT_PAREN, &parenthesis))
        return false;
    if (builtin == MACRO_HAS_FOREIGN_ATTRIBUTE)
        skip_operand(pp, macro);
    else if (answer(pp, builtin, macro, &is_true))
        read_token(pp, macro, TOKEN_RIGHT_PAREN, &parenthesis);
    return is_true;
}

static bool expand_operator(Preprocessor *pp, BuiltinMacro builtin, Token *token)
{
    if (++pp->operator_depth > LIMIT_NESTING)
        PP_REPORT(pp, token->loc, nested_too_deeply, .text = "macro arguments", .count = LIMIT_NESTING);
    bool vanishes = false;
    if (builtin == MACRO_PRAGMA)
        vanishes = run_pragma_operator(pp, token);
    else
        become_number(pp, token, read_question(pp, builtin, token));
    pp->operator_depth--;
    return vanishes;
}

bool expand_builtin(Preprocessor *pp, BuiltinMacro builtin, Token *token)
{
    switch (builtin) {
    case MACRO_LINE: become_number(pp, token, position_of(pp, token).line); break;
    case MACRO_FILE: become_path(pp, token, position_of(pp, token).path); break;
    case MACRO_FILE_NAME: become_string(pp, token, path_base_name(position_of(pp, token).path)); break;
    case MACRO_BASE_FILE: become_path(pp, token, pp->includes.open.items[0].source->path); break;
    case MACRO_INCLUDE_LEVEL: become_number(pp, token, pp->includes.open.count - 1); break;
    case MACRO_COUNTER: become_number(pp, token, pp->counter++); break;
    case MACRO_DATE:
    case MACRO_TIME:
    case MACRO_TIMESTAMP: become_string(pp, token, time_text(pp, builtin, token)); break;
    default: return expand_operator(pp, builtin, token);
    }
    return false;
}
