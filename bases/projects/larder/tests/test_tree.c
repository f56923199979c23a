#include "support.h"

static uint32_t next_random(uint32_t *seed)
{
    *seed = *seed * 1664525u + 1013904223u;
    return *seed >> 16;
}

TEST(a_new_database_is_empty)
{
    assert_absent(TEXT("anything"));
    assert_int_equal(statistics().entry_count, 0);
    assert_int_equal(statistics().page_count, 1);
}

TEST(options_have_defaults)
{
    close_database();
    assert_ok(larder_open(fixture.data, fixture.log, NULL, &fixture.database));
    assert_int_equal(statistics().page_size, 4096);
    assert_int_equal(statistics().maximum_key_size, 1009);
}

TEST(odd_page_sizes_are_refused)
{
    static const uint32_t SIZES[] = {128, 768, 65536};

    close_database();
    for (size_t index = 0; index < COUNT_OF(SIZES); index++)
    {
        fixture.options.page_size = SIZES[index];
        assert_status(try_open(), LARDER_ERROR_INVALID_ARGUMENT);
    }
}

TEST(a_tiny_cache_is_refused)
{
    close_database();
    fixture.options.cache_pages = 7;
    assert_status(try_open(), LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(data_and_log_cannot_share_a_storage)
{
    close_database();
    assert_status(larder_open(fixture.data, fixture.data, NULL, &fixture.database),
                  LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(the_largest_page_size_works)
{
    fixture.options.page_size = 32768;
    reopen();
    put(TEXT("k"), pattern(8000));
    reopen();
    assert_stored(TEXT("k"), pattern(8000));
}

TEST(a_value_can_be_read_back)
{
    put(larder_slice_from_string("jam"), TEXT("plum"));
    assert_stored(TEXT("jam"), TEXT("plum"));
    assert_absent(TEXT("ja"));
    assert_absent(TEXT("jams"));
}

TEST(keys_and_values_may_be_empty)
{
    put((LarderSlice){NULL, 0}, (LarderSlice){NULL, 0});
    assert_stored(TEXT(""), TEXT(""));
}

TEST(keys_may_hold_zero_bytes)
{
    put(TEXT("a\0x"), TEXT("first"));
    put(TEXT("a\0y"), TEXT("second"));
    assert_stored(TEXT("a\0x"), TEXT("first"));
    assert_stored(TEXT("a\0y"), TEXT("second"));
}

TEST(a_slice_without_bytes_is_refused)
{
    assert_status(try_put((LarderSlice){NULL, 1}, TEXT("v")), LARDER_ERROR_INVALID_ARGUMENT);
    assert_status(try_put(TEXT("k"), (LarderSlice){NULL, 1}), LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(put_replaces_a_value)
{
    put(TEXT("jam"), TEXT("gooseberry"));
    put(TEXT("jam"), TEXT("fig"));
    assert_stored(TEXT("jam"), TEXT("fig"));
    assert_int_equal(statistics().entry_count, 1);
}

TEST(put_if_absent_keeps_the_old_value)
{
    assert_ok(larder_put(fixture.database, TEXT("k"), TEXT("old"), LARDER_PUT_IF_ABSENT));
    assert_status(larder_put(fixture.database, TEXT("k"), TEXT("new"), LARDER_PUT_IF_ABSENT),
                  LARDER_ERROR_KEY_EXISTS);
    assert_stored(TEXT("k"), TEXT("old"));
}

TEST(put_if_present_only_replaces)
{
    put(TEXT("k"), TEXT("old"));
    assert_status(larder_put(fixture.database, TEXT("x"), TEXT("new"), LARDER_PUT_IF_PRESENT),
                  LARDER_NOT_FOUND);
    assert_ok(larder_put(fixture.database, TEXT("k"), TEXT("new"), LARDER_PUT_IF_PRESENT));
    assert_stored(TEXT("k"), TEXT("new"));
}

TEST(put_needs_a_known_mode)
{
    assert_status(larder_put(fixture.database, TEXT("k"), TEXT("v"), 9),
                  LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(keys_have_a_size_limit)
{
    assert_status(try_put(pattern(50), TEXT("v")), LARDER_ERROR_TOO_LARGE);
    put(pattern(49), TEXT("too long to be inline"));
    reopen();
    assert_stored(pattern(49), TEXT("too long to be inline"));
}

TEST(values_have_a_size_limit)
{
    assert_status(try_put(TEXT("k"), (LarderSlice){"", LARDER_MAXIMUM_VALUE_SIZE + 1}),
                  LARDER_ERROR_TOO_LARGE);
}

TEST(delete_leaves_the_neighbours)
{
    put_numbers(0, 3);
    delete_numbers(1, 2);
    assert_absent(numbered_key(1));
    assert_stored(numbered_key(0), numbered_value(0));
    assert_stored(numbered_key(2), numbered_value(2));
}

TEST(deleting_a_missing_key_changes_nothing)
{
    put_numbers(0, 3);
    assert_status(larder_delete(fixture.database, TEXT("k")), LARDER_NOT_FOUND);
    assert_holds_exactly(0, 3);
}

TEST(last_entry_frees_the_root)
{
    put_numbers(0, 1);
    delete_numbers(0, 1);
    assert_int_equal(assert_intact().tree_depth, 0);
    assert_int_equal(statistics().free_page_count, 1);
}

TEST(a_leaf_can_be_filled_to_its_last_byte)
{
    put_numbers(0, 7);
    put(TEXT("z"), TEXT("1234"));
    assert_int_equal(statistics().page_count, 2);
    reopen();
    assert_stored(TEXT("z"), TEXT("1234"));
}

TEST(one_byte_too_many_splits_a_leaf)
{
    put_numbers(0, 7);
    put(TEXT("z"), TEXT("12345"));
    assert_int_equal(assert_intact().leaf_page_count, 2);
}

TEST(a_split_keeps_every_entry)
{
    put_numbers(0, 8);
    assert_holds_exactly(0, 8);
    assert_int_equal(assert_intact().tree_depth, 2);
}

TEST(separators_are_as_short_as_possible)
{
    put(TEXT("apple"), pattern(45));
    put(TEXT("blackberry"), pattern(40));
    put(TEXT("blueberry"), pattern(41));
    put(TEXT("cherry"), pattern(44));
    put(TEXT("damson"), pattern(44));
    close_database();
    /* The root is page 3, and its only cell ends the page. */
    assert_storage_holds(fixture.data, 4 * PAGE_SIZE_IN_TESTS - 9, TEXT("\0\3\0\0\0\1blu"));
}

TEST(a_growing_value_splits_its_leaf)
{
    put_numbers(0, 7);
    put(numbered_key(3), pattern(48));
    assert_int_equal(assert_intact().leaf_page_count, 2);
    assert_stored(numbered_key(3), pattern(48));
}

TEST(ascending_keys_build_a_deep_tree)
{
    fixture.key_width = LONG_KEYS;
    put_numbers(0, 120);
    assert_holds_exactly(0, 120);
    assert_in_range(assert_intact().tree_depth, 3, 5);
}

TEST(descending_keys_build_a_deep_tree)
{
    fixture.key_width = LONG_KEYS;
    assert_ok(larder_begin(fixture.database));
    for (unsigned number = 120; number > 0; number--)
    {
        put_numbers(number - 1, number);
    }
    assert_holds_exactly(0, 120);
    assert_in_range(assert_intact().tree_depth, 3, 5);
}

TEST(keys_that_are_prefixes_of_each_other_stay_apart)
{
    static const char LETTERS[] = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa";

    assert_ok(larder_begin(fixture.database));
    for (size_t size = 0; size < sizeof LETTERS; size++)
    {
        put((LarderSlice){LETTERS, size}, pattern(size % 9));
    }
    for (size_t size = 0; size < sizeof LETTERS; size++)
    {
        assert_stored(((LarderSlice){LETTERS, size}), pattern(size % 9));
    }
}

TEST(a_leaf_over_a_third_full_is_left_alone)
{
    put_numbers(0, 8);
    delete_numbers(0, 1);
    assert_int_equal(assert_intact().leaf_page_count, 2);
}

TEST(the_first_leaf_merges_with_its_right_sibling)
{
    put_numbers(0, 8);
    delete_numbers(0, 2);
    assert_holds_exactly(2, 8);
    assert_int_equal(assert_intact().tree_depth, 1);
    assert_int_equal(statistics().free_page_count, 2);
}

TEST(the_last_leaf_merges_with_its_left_sibling)
{
    put_numbers(0, 12);
    delete_numbers(10, 12);
    assert_holds_exactly(0, 10);
    assert_int_equal(assert_intact().leaf_page_count, 2);
}

TEST(a_leaf_borrows_from_a_full_sibling)
{
    put_numbers(0, 11);
    delete_numbers(0, 2);
    assert_holds_exactly(2, 11);
    assert_int_equal(assert_intact().leaf_page_count, 2);
}

TEST(a_deep_tree_shrinks_from_the_front)
{
    fixture.key_width = LONG_KEYS;
    put_numbers(0, 80);
    delete_numbers(0, 78);
    assert_holds_exactly(78, 80);
    assert_int_equal(assert_intact().tree_depth, 1);
}

TEST(a_deep_tree_shrinks_from_the_back)
{
    fixture.key_width = LONG_KEYS;
    put_numbers(0, 80);
    assert_ok(larder_begin(fixture.database));
    for (unsigned number = 80; number > 2; number--)
    {
        delete_numbers(number - 1, number);
    }
    assert_holds_exactly(0, 2);
    assert_int_equal(assert_intact().tree_depth, 1);
}

TEST(the_largest_inline_value_needs_no_extra_page)
{
    put(TEXT("k"), pattern(52));
    assert_int_equal(statistics().page_count, 2);
    assert_stored(TEXT("k"), pattern(52));
}

TEST(a_larger_value_overflows)
{
    put(TEXT("k"), pattern(53));
    assert_int_equal(statistics().page_count, 3);
    assert_stored(TEXT("k"), pattern(53));
}

TEST(a_value_can_fill_its_chain_exactly)
{
    put(TEXT("k"), pattern(2 * OVERFLOW_CAPACITY));
    assert_int_equal(assert_intact().overflow_page_count, 2);
    assert_stored(TEXT("k"), pattern(2 * OVERFLOW_CAPACITY));
}

TEST(one_more_byte_lengthens_the_chain)
{
    put(TEXT("k"), pattern(2 * OVERFLOW_CAPACITY + 1));
    assert_int_equal(assert_intact().overflow_page_count, 3);
    assert_stored(TEXT("k"), pattern(2 * OVERFLOW_CAPACITY + 1));
}

TEST(a_small_replacement_frees_the_chain)
{
    put(TEXT("k"), pattern(1000));
    put(TEXT("k"), TEXT("small"));
    assert_int_equal(assert_intact().free_page_count, 5);
}

TEST(a_large_replacement_takes_over_the_chain)
{
    put(TEXT("k"), pattern(1000));
    put(TEXT("k"), pattern(1001));
    assert_int_equal(statistics().page_count, 7);
    assert_stored(TEXT("k"), pattern(1001));
}

TEST(the_free_list_can_span_several_trunks)
{
    put(TEXT("k"), pattern(70 * OVERFLOW_CAPACITY));
    assert_ok(larder_delete(fixture.database, TEXT("k")));
    reopen();
    assert_int_equal(assert_intact().free_page_count, 71);
    put(TEXT("again"), pattern(70 * OVERFLOW_CAPACITY));
    assert_int_equal(assert_intact().free_page_count, 0);
    assert_int_equal(statistics().page_count, 72);
}

TEST(a_value_may_be_larger_than_the_cache)
{
    fixture.options.cache_pages = 8;
    reopen();
    put(TEXT("k"), pattern(6000));
    assert_stored(TEXT("k"), pattern(6000));
}

TEST(a_second_read_comes_from_the_cache)
{
    put_numbers(0, 8);
    reopen();
    assert_ok(larder_get(fixture.database, numbered_key(0), NULL));
    assert_ok(larder_get(fixture.database, numbered_key(1), NULL));
    assert_int_equal(statistics().cache_misses, 2);
    assert_int_equal(statistics().cache_hits, 2);
}

TEST(the_cache_evicts_the_least_recently_used_page)
{
    /* With the root, the eighth leaf is one page too many. */
    static const unsigned LEAVES[] = {0, 1, 2, 3, 4, 5, 6, 0, 7, 0, 2};

    put_numbers(0, 40);
    fixture.options.cache_pages = 8;
    reopen();
    for (size_t index = 0; index < COUNT_OF(LEAVES); index++)
    {
        assert_ok(larder_get(fixture.database, numbered_key(4 * LEAVES[index]), NULL));
    }
    assert_int_equal(statistics().cache_misses, 9);
    assert_ok(larder_get(fixture.database, numbered_key(4), NULL));
    assert_int_equal(statistics().cache_misses, 10);
}

TEST(pinned_pages_are_never_evicted)
{
    LarderPage *pages[9];

    put_numbers(0, 40);
    fixture.options.cache_pages = 8;
    reopen();
    LarderPager *pager = &fixture.database->pager;
    for (uint32_t index = 0; index < 8; index++)
    {
        assert_ok(larder_pager_acquire(pager, index + 1, &pages[index]));
    }
    assert_status(larder_pager_acquire(pager, 9, &pages[8]), LARDER_ERROR_BUSY);
    larder_pager_release(pages[4]);
    assert_ok(larder_pager_acquire(pager, 9, &pages[8]));
}

TEST(mixed_changes_agree_with_an_array)
{
    size_t sizes[96] = {0};
    uint32_t seed = 1;

    fixture.options.cache_pages = 8;
    reopen();
    assert_ok(larder_begin(fixture.database));
    for (unsigned step = 0; step < 350; step++)
    {
        const unsigned number = next_random(&seed) % COUNT_OF(sizes);

        fixture.key_width = 20 + (int)(number % 3) * 14;
        if (sizes[number] != 0 && (step > 200 || next_random(&seed) % 3 == 0))
        {
            delete_numbers(number, number + 1);
            sizes[number] = 0;
        }
        else if (step <= 200)
        {
            sizes[number] = 1 + next_random(&seed) % 24;
            put(numbered_key(number), pattern(sizes[number]));
        }
    }
    assert_intact();
    for (unsigned number = 0; number < COUNT_OF(sizes); number++)
    {
        fixture.key_width = 20 + (int)(number % 3) * 14;
        if (sizes[number] == 0)
        {
            assert_absent(numbered_key(number));
        }
        else
        {
            assert_stored(numbered_key(number), pattern(sizes[number]));
        }
    }
}

static const struct CMUnitTest TESTS[] =
{
    ENTRY(a_new_database_is_empty),
    ENTRY(options_have_defaults),
    ENTRY(odd_page_sizes_are_refused),
    ENTRY(a_tiny_cache_is_refused),
    ENTRY(data_and_log_cannot_share_a_storage),
    ENTRY(the_largest_page_size_works),
    ENTRY(a_value_can_be_read_back),
    ENTRY(keys_and_values_may_be_empty),
    ENTRY(keys_may_hold_zero_bytes),
    ENTRY(a_slice_without_bytes_is_refused),
    ENTRY(put_replaces_a_value),
    ENTRY(put_if_absent_keeps_the_old_value),
    ENTRY(put_if_present_only_replaces),
    ENTRY(put_needs_a_known_mode),
    ENTRY(keys_have_a_size_limit),
    ENTRY(values_have_a_size_limit),
    ENTRY(delete_leaves_the_neighbours),
    ENTRY(deleting_a_missing_key_changes_nothing),
    ENTRY(last_entry_frees_the_root),
    ENTRY(a_leaf_can_be_filled_to_its_last_byte),
    ENTRY(one_byte_too_many_splits_a_leaf),
    ENTRY(a_split_keeps_every_entry),
    ENTRY(separators_are_as_short_as_possible),
    ENTRY(a_growing_value_splits_its_leaf),
    ENTRY(ascending_keys_build_a_deep_tree),
    ENTRY(descending_keys_build_a_deep_tree),
    ENTRY(keys_that_are_prefixes_of_each_other_stay_apart),
    ENTRY(a_leaf_over_a_third_full_is_left_alone),
    ENTRY(the_first_leaf_merges_with_its_right_sibling),
    ENTRY(the_last_leaf_merges_with_its_left_sibling),
    ENTRY(a_leaf_borrows_from_a_full_sibling),
    ENTRY(a_deep_tree_shrinks_from_the_front),
    ENTRY(a_deep_tree_shrinks_from_the_back),
    ENTRY(the_largest_inline_value_needs_no_extra_page),
    ENTRY(a_larger_value_overflows),
    ENTRY(a_value_can_fill_its_chain_exactly),
    ENTRY(one_more_byte_lengthens_the_chain),
    ENTRY(a_small_replacement_frees_the_chain),
    ENTRY(a_large_replacement_takes_over_the_chain),
    ENTRY(the_free_list_can_span_several_trunks),
    ENTRY(a_value_may_be_larger_than_the_cache),
    ENTRY(a_second_read_comes_from_the_cache),
    ENTRY(the_cache_evicts_the_least_recently_used_page),
    ENTRY(pinned_pages_are_never_evicted),
    ENTRY(mixed_changes_agree_with_an_array),
};

const Suite tree_suite = {TESTS, COUNT_OF(TESTS)};
