/* tests/unit/support_test.c: arenas, names, maps, locations and messages. */
#include "tests/unit/fixture.h"

#include "support/map.h"
#include "support/search.h"
#include "support/suggest.h"

static void rewinding_an_arena_reuses_its_memory(void **state)
{
    Arena *arena = &((Context *)*state)->arena;
    const char *kept = arena_string(arena, "kept", 4);
    ArenaMark mark = arena_mark(arena);
    void *first = arena_alloc(arena, 24);
    for (int i = 0; i < 100; i++)
        memset(arena_alloc(arena, 50000), 'x', 50000);
    arena_rewind(arena, mark);
    assert_ptr_equal(arena_alloc(arena, 24), first);
    assert_string_equal(kept, "kept");
}

static void allocate_much(void *arena)
{
    for (int i = 0; i < 100; i++)
        arena_alloc(arena, 1 << 20);
}

static void a_failed_allocation_leaves_through_the_guard(void **state)
{
    Context *context = *state;
    context->heap.allocations_until_failure = 5;
    assert_int_equal(heap_guard(&context->heap, allocate_much, &context->arena), OUTCOME_OUT_OF_MEMORY);
}

static void blocks_keep_their_bytes_in_a_store_and_beyond_it(void **state)
{
    static HeapStore store;
    Heap *heap = &((Context *)*state)->heap;
    heap_lend(heap, &store);
    unsigned char *blocks[200];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        heap_free(heap, memset(heap_alloc(heap, i), 0xFF, i));
        blocks[i] = memset(heap_alloc(heap, i * 100), (int)i, i * 100);
    }
    for (size_t i = 1; i < COUNT_OF(blocks); i++) {
        blocks[i] = heap_resize(heap, blocks[i], i * 200);
        memset(blocks[i] + i * 100, (int)i, i * 100);
    }
    for (size_t i = 1; i < COUNT_OF(blocks); i++) {
        assert_int_equal(blocks[i][0], i);
        assert_memory_equal(blocks[i], blocks[i] + 1, i * 200 - 1);
    }
#if HAS_ADDRESS_SANITIZER
    assert_true(__asan_address_is_poisoned(blocks[1] - 1));
    assert_true(__asan_address_is_poisoned(blocks[1] + 200));
    heap_free(heap, blocks[1]);
    assert_true(__asan_address_is_poisoned(blocks[1]));
#endif
}

static void a_search_finds_the_first_wanted_byte_before_the_end(void **state)
{
    (void)state;
    for (size_t place = 0; place < 50; place++) {
        char text[64] = {[60] = '#'};
        text[place] = '/';
        for (size_t length = 0; length < sizeof text; length++)
            assert_ptr_equal(search_for("#/", text, text + length), text + MIN(place, length));
    }
}

static void equal_spellings_are_one_name(void **state)
{
    Context *context = *state;
    Name *names[5000];
    for (int i = 0; i < 5000; i++)
        names[i] = name_of(&context->names, arena_format(&context->arena, "%0*d", i % 20, i));
    for (int i = 0; i < 5000; i++)
        assert_ptr_equal(name_of(&context->names, arena_format(&context->arena, "%0*d", i % 20, i)), names[i]);
    assert_int_equal(context->names.count, 5000);
}

static void a_map_keeps_its_entries_as_it_grows(void **state)
{
    static char values[1000];
    Map map = {0};
    for (uint64_t key = 1; key < 1000; key++)
        *map_slot(&((Context *)*state)->arena, &map, key << 20) = &values[key];
    for (uint64_t key = 1; key < 1000; key++)
        assert_ptr_equal(map_get(&map, key << 20), &values[key]);
    assert_null(map_get(&map, 7));
}

static void a_loc_in_a_macro_has_a_call_site_and_a_spelling(void **state)
{
    Context *context = *state;
    const char text[] = "#define TWO 1+1\nint x = TWO;\n";
    Loc base = context_add_text(context, "a.c", text, sizeof text - 1, NO_LOC)->base;
    Loc plus = sources_add_expansion(&context->sources, NULL, base + 12, 3, base + 24) + 1;

    Position call = sources_position(&context->sources, plus);
    assert_int_equal(call.line, 2);
    assert_int_equal(call.column, 9);
    assert_int_equal(sources_spelling(&context->sources, plus), base + 13);
}

static void report_fatally(void *diagnostics)
{
    REPORT(diagnostics, NO_LOC, too_many_errors, .count = 1);
}

static void a_fatal_message_is_kept_and_stops_the_work(void **state)
{
    Context *context = *state;
    assert_int_equal(heap_guard(&context->heap, report_fatally, &context->diagnostics), OUTCOME_STOPPED);
    assert_string_equal(context->diagnostics.messages.items[0].text,
                        "stopping after 1 error; -ferror-limit=0 shows them all");
}

static void only_a_near_word_is_suggested(void **state)
{
    (void)state;
    Suggestion suggestion = {.written = "lenght"};
    suggestion_consider(&suggestion, "distance");
    assert_null(suggestion.best);
    suggestion_consider(&suggestion, "height");
    suggestion_consider(&suggestion, "length");
    assert_string_equal(suggestion.best, "length");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(rewinding_an_arena_reuses_its_memory),
        CONTEXT_TEST(a_failed_allocation_leaves_through_the_guard),
        CONTEXT_TEST(blocks_keep_their_bytes_in_a_store_and_beyond_it),
        cmocka_unit_test(a_search_finds_the_first_wanted_byte_before_the_end),
        CONTEXT_TEST(equal_spellings_are_one_name),
        CONTEXT_TEST(a_map_keeps_its_entries_as_it_grows),
        CONTEXT_TEST(a_loc_in_a_macro_has_a_call_site_and_a_spelling),
        CONTEXT_TEST(a_fatal_message_is_kept_and_stops_the_work),
        cmocka_unit_test(only_a_near_word_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
