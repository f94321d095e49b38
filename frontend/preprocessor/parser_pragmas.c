/* frontend/preprocessor/parser_pragmas.c: the pragmas that change the meaning of the program. They are checked here,
 * and reach the parser as one token each. */
#include "frontend/preprocessor/pragma.h"

#include "support/config/added_features.h"
#include "support/literal/literal.h"

static Pragma unroll_by(Preprocessor *pp, TokenSpan count)
{
    size_t length = (size_t)(count.end - count.first);
    for (const Token *token = count.first; token < count.end; token++)
        if (token->kind == TOKEN_STRAY)
            length =
                PP_FAIL(pp, token->loc, expected_in_directive, .text = "a count", .other_text = pp_describe(pp, token));
    return (Pragma){PRAGMA_UNROLL, arena_copy(pp_arena(pp), count.first, length * sizeof(Token)),
                    .token_count = (uint32_t)length};
}

bool pragma_unroll(PragmaReader *reader)
{
    TokenSpan count = reader->rest;
    reader->rest.first = count.end;
    return pragma_deliver(reader, unroll_by(reader->pp, count));
}

bool pragma_no_unroll(PragmaReader *reader)
{
    return pragma_deliver(reader, (Pragma){.kind = PRAGMA_NO_UNROLL});
}

static bool read_parenthesized(PragmaReader *reader, TokenSpan *inside)
{
    if (!pragma_accept(reader, TOKEN_LEFT_PAREN))
        return false;
    inside->first = reader->rest.first;
    for (uint32_t depth = 1; !pragma_is_at_end(reader);) {
        inside->end = reader->rest.first++;
        depth += depth_change(inside->end);
        if (depth == 0)
            return inside->first < inside->end;
    }
    return false;
}

/* `clang loop option(value) ...`. Only the options for unrolling are passed on; the others are hints, and get a
 * warning. */
bool pragma_loop(PragmaReader *reader)
{
    Pragma pragma = {.kind = PRAGMA_TEXT};
    do {
        const Token *option = pragma_accept(reader, TOKEN_NAME);
        TokenSpan value;
        if (!option || !read_parenthesized(reader, &value))
            return false;
        if (name_is(option->name, "unroll_count"))
            pragma = unroll_by(reader->pp, value);
        else if (!name_is(option->name, "unroll"))
            PP_REPORT(reader->pp, option->loc, loop_hint_ignored, .name = option->name);
        else if (token_is_word(value.first, "enable"))
            pragma.kind = PRAGMA_UNROLL;
        else if (token_is_word(value.first, "full"))
            pragma.kind = PRAGMA_UNROLL_FULLY;
        else if (token_is_word(value.first, "disable"))
            pragma.kind = PRAGMA_NO_UNROLL;
        else
            return false;
    } while (!pragma_is_at_end(reader));
    return pragma.kind == PRAGMA_TEXT || pragma_deliver(reader, pragma);
}

typedef struct PackRequest {
    bool pushes, pops, has_alignment;
    PackEntry entry;
} PackRequest;

static bool read_pack_alignment(PragmaReader *reader, PackRequest *request)
{
    const uint64_t largest = 16;
    const Token *token = pragma_accept(reader, TOKEN_NUMBER);
    Number number;
    if (!token ||
        !literal_read_number(reader->pp->context, token->loc, token->spelling, literal_length(token), &number))
        return false;
    request->has_alignment = true;
    request->entry.alignment = (uint32_t)number.value;
    return !number.is_floating && number.value <= largest && (number.value == 0 || is_power_of_two(number.value));
}

/* What stands in the parentheses of `pack(N)` and `pack(push or pop [, label] [, N])`. */
static bool read_pack_request(PragmaReader *reader, PackRequest *request)
{
    request->pushes = pragma_accept_word(reader, "push");
    request->pops = !request->pushes && pragma_accept_word(reader, "pop");
    if (!request->pushes && !request->pops)
        return read_pack_alignment(reader, request);
    if (!pragma_accept(reader, TOKEN_COMMA))
        return true;
    const Token *label = pragma_accept(reader, TOKEN_NAME);
    request->entry.label = label ? label->name : NULL;
    return (label && !pragma_accept(reader, TOKEN_COMMA)) || read_pack_alignment(reader, request);
}

static uint32_t *pack_count(Preprocessor *pp, const Name *label)
{
    void **slot = map_slot(pp_arena(pp), &pp->pragmas.pack_counts, map_key(label));
    if (!*slot)
        *slot = ARENA_NEW(pp_arena(pp), uint32_t);
    return *slot;
}

static void push_pack(Preprocessor *pp, Name *label)
{
    VEC_PUSH(pp_arena(pp), pp->pragmas.packs, (PackEntry){label, pp->pragmas.alignment});
    if (label)
        ++*pack_count(pp, label);
}

static void pop_pack(PragmaReader *reader, const Name *label)
{
    PragmaState *state = &reader->pp->pragmas;
    if ((label ? *pack_count(reader->pp, label) : state->packs.count) == 0) {
        PP_REPORT(reader->pp, reader->loc, pop_without_push, .text = reader->name);
        return;
    }
    PackEntry popped;
    do {
        popped = VEC_POP(state->packs);
        if (popped.label)
            --*pack_count(reader->pp, popped.label);
    } while (label && popped.label != label);
    state->alignment = popped.alignment;
}

bool pragma_pack(PragmaReader *reader)
{
    PragmaState *state = &reader->pp->pragmas;
    PackRequest request = {0};
    if (!pragma_accept(reader, TOKEN_LEFT_PAREN))
        return false;
    if (pragma_accept(reader, TOKEN_RIGHT_PAREN))
        request.has_alignment = true;
    else if (!read_pack_request(reader, &request) || !pragma_accept(reader, TOKEN_RIGHT_PAREN))
        return false;
    if (!pragma_is_at_end(reader))
        return false;
    if (request.pushes)
        push_pack(reader->pp, request.entry.label);
    if (request.pops)
        pop_pack(reader, request.entry.label);
    if (request.has_alignment)
        state->alignment = request.entry.alignment;
    return pragma_deliver(reader, (Pragma){PRAGMA_PACK, .alignment = state->alignment});
}

bool pragma_fp_contract(PragmaReader *reader)
{
    Pragma pragma = {PRAGMA_FP_CONTRACT, .fp_contract = reader->pp->context->options.code.fp_contract};
    if (pragma_accept_word(reader, "ON"))
        pragma.fp_contract = FP_CONTRACT_ON;
    else if (pragma_accept_word(reader, "OFF"))
        pragma.fp_contract = FP_CONTRACT_OFF;
    else if (!pragma_accept_word(reader, "DEFAULT"))
        return false;
    return pragma_deliver(reader, pragma);
}

static Name *accept_name(PragmaReader *reader)
{
    const Token *token = pragma_accept(reader, TOKEN_NAME);
    return token ? token->name : NULL;
}

bool pragma_weak(PragmaReader *reader)
{
    Pragma pragma = {PRAGMA_WEAK, .name = accept_name(reader)};
    bool is_alias = pragma_accept(reader, TOKEN_EQUAL);
    pragma.other_name = is_alias ? accept_name(reader) : NULL;
    return pragma.name && (!is_alias || pragma.other_name) && pragma_deliver(reader, pragma);
}

bool pragma_redefine_extname(PragmaReader *reader)
{
    Pragma pragma = {PRAGMA_REDEFINE_EXTNAME, .name = accept_name(reader)};
    pragma.other_name = accept_name(reader);
    return pragma.other_name && pragma_deliver(reader, pragma);
}

bool pragma_visibility(PragmaReader *reader)
{
    PragmaState *state = &reader->pp->pragmas;
    if (pragma_accept_word(reader, "push") && pragma_accept(reader, TOKEN_LEFT_PAREN)) {
        const Name *word = accept_name(reader);
        Visibility visibility = word ? visibility_named(word->text) : VISIBILITY_UNSET;
        if (visibility == VISIBILITY_UNSET || !pragma_accept(reader, TOKEN_RIGHT_PAREN))
            return false;
        VEC_PUSH(pp_arena(reader->pp), state->visibilities, visibility);
    } else if (!pragma_accept_word(reader, "pop")) {
        return false;
    } else if (state->visibilities.count == 0) {
        PP_REPORT(reader->pp, reader->loc, pop_without_push, .text = reader->name);
    } else {
        state->visibilities.count--;
    }
    Visibility current = state->visibilities.count ? VEC_LAST(state->visibilities) : VISIBILITY_UNSET;
    return pragma_deliver(reader, (Pragma){PRAGMA_VISIBILITY, .visibility = current});
}

/* `OPENCL EXTENSION name : enable or disable`. With `begin`, a header brings an extension of its own. */
bool pragma_extension(PragmaReader *reader)
{
    Language *language = &reader->pp->context->options.language;
    const Token *extension = pragma_accept(reader, TOKEN_NAME);
    if (!extension || !pragma_accept(reader, TOKEN_COLON))
        return false;
    bool is_enabled = pragma_accept_word(reader, "enable");
    if (!is_enabled && !pragma_accept_word(reader, "disable"))
        return pragma_accept_word(reader, "begin") || pragma_accept_word(reader, "end");
    if (name_is(extension->name, "all")) {
        if (!is_enabled)
            memset(language->is_enabled_by_pragma, 0, sizeof language->is_enabled_by_pragma);
        return !is_enabled;
    }
    Feature feature = language_find_feature(language, extension->name->text);
    if (feature != NO_FEATURE && language->has_feature[feature])
        language->is_enabled_by_pragma[feature] = is_enabled;
    else
        PP_REPORT(reader->pp, extension->loc, extension_ignored, .name = extension->name,
                  .text = feature == NO_FEATURE ? "unknown" : "unsupported");
    return true;
}
