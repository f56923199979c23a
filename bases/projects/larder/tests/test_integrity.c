#include "support.h"

#define PROBLEM_KIND_COUNT (LARDER_PROBLEM_WRONG_FREE_COUNT + 1)
#define NOT_REPORTED UINT32_MAX

static void remember_first_page(void *context, LarderProblem problem, uint32_t page_number)
{
    uint32_t *pages = context;

    if (pages[problem] == NOT_REPORTED)
    {
        pages[problem] = page_number;
    }
}

static void assert_problem(LarderProblem problem, uint32_t page_number)
{
    uint32_t pages[PROBLEM_KIND_COUNT];
    LarderIntegrityReport report;

    memset(pages, 0xFF, sizeof pages);
    assert_status(larder_check_integrity(fixture.database, remember_first_page, pages, &report),
                  LARDER_ERROR_CORRUPT);
    assert_int_equal(pages[problem], page_number);
}

static void damage(uint32_t page_number, uint32_t offset, LarderSlice bytes)
{
    close_database();
    overwrite(fixture.data, page_number * PAGE_SIZE_IN_TESTS + offset, bytes);
    assert_ok(try_open());
}

/* Leaves 1 and 2 have four cells of 31 bytes each, the first at the end. The root is page 3. */
static void damage_tree(uint32_t page_number, uint32_t offset, LarderSlice bytes)
{
    put_numbers(0, 8);
    damage(page_number, offset, bytes);
}

/* The chain has pages 1 to 3, and the leaf is page 4. */
static void damage_chain(uint32_t page_number, uint32_t offset, LarderSlice bytes)
{
    put(TEXT("k"), pattern(600));
    damage(page_number, offset, bytes);
}

/* Page 1 is the trunk, and lists pages 2 and 3. */
static void damage_free_trunk(uint32_t offset, LarderSlice bytes)
{
    put(TEXT("k"), pattern(600));
    put(TEXT("k"), TEXT("small"));
    damage(1, offset, bytes);
}

TEST(an_empty_database_is_intact)
{
    assert_int_equal(assert_intact().problem_count, 0);
}

TEST(the_report_counts_each_kind_of_page)
{
    put_numbers(0, 8);
    put(TEXT("large"), pattern(1000));
    put(TEXT("large"), pattern(600));

    const LarderIntegrityReport report = assert_intact();
    assert_int_equal(report.entry_count, 9);
    assert_int_equal(report.branch_page_count, 1);
    assert_int_equal(report.leaf_page_count, 2);
    assert_int_equal(report.overflow_page_count, 3);
    assert_int_equal(report.free_page_count, 2);
}

TEST(an_unknown_page_type_is_found)
{
    damage_tree(2, 0, TEXT("\x09"));
    assert_problem(LARDER_PROBLEM_MALFORMED_PAGE, 2);
}

TEST(an_impossible_cell_count_is_found)
{
    damage_tree(1, 2, TEXT("\x7F\xFF"));
    assert_problem(LARDER_PROBLEM_MALFORMED_PAGE, 1);
}

TEST(a_slot_outside_its_page_is_found)
{
    damage_tree(1, 12, TEXT("\x01\x00"));
    assert_problem(LARDER_PROBLEM_MALFORMED_PAGE, 1);
}

TEST(two_slots_for_one_cell_are_found)
{
    damage_tree(1, 14, TEXT("\x00\xE1"));
    assert_problem(LARDER_PROBLEM_MALFORMED_PAGE, 1);
}

TEST(a_cell_that_overruns_its_page_is_found)
{
    damage_tree(1, 225, TEXT("\x00\x06"));
    assert_problem(LARDER_PROBLEM_MALFORMED_PAGE, 1);
}

TEST(a_repeated_key_is_found)
{
    damage_tree(1, 231, TEXT("k0001"));
    assert_problem(LARDER_PROBLEM_KEY_OUT_OF_ORDER, 1);
}

TEST(a_key_below_its_separator_is_found)
{
    damage_tree(3, 251, TEXT("k0005"));
    assert_problem(LARDER_PROBLEM_KEY_OUT_OF_ORDER, 2);
}

TEST(a_key_that_reaches_the_next_separator_is_found)
{
    damage_tree(3, 251, TEXT("k0003"));
    assert_problem(LARDER_PROBLEM_KEY_OUT_OF_ORDER, 1);
}

TEST(a_child_past_the_end_is_found)
{
    damage_tree(3, 8, TEXT("\0\0\0\4"));
    assert_problem(LARDER_PROBLEM_PAGE_OUT_OF_RANGE, 4);
    assert_problem(LARDER_PROBLEM_WRONG_ENTRY_COUNT, 0);
}

TEST(a_shared_child_and_its_lost_sibling_are_found)
{
    damage_tree(3, 8, TEXT("\0\0\0\1"));
    assert_problem(LARDER_PROBLEM_PAGE_USED_TWICE, 1);
    assert_problem(LARDER_PROBLEM_PAGE_LEAKED, 2);
}

TEST(a_leaf_at_the_wrong_depth_is_found)
{
    LarderPath path;
    bool found;
    uint8_t link[LARDER_PAGE_NUMBER_SIZE];

    fixture.key_width = LONG_KEYS;
    put_numbers(0, 30);
    assert_ok(larder_tree_find(&fixture.database->pager, TEXT("z"), &path, &found));
    const uint32_t last_leaf = path.steps[path.depth - 1].page_number;
    larder_store_uint32(link, last_leaf);
    damage(path.steps[0].page_number, 8, (LarderSlice){link, sizeof link});
    assert_problem(LARDER_PROBLEM_WRONG_DEPTH, last_leaf);
}

TEST(a_short_chain_is_found)
{
    damage_chain(2, 4, TEXT("\0\0\0\0"));
    assert_problem(LARDER_PROBLEM_WRONG_OVERFLOW_LENGTH, 4);
}

TEST(an_overfull_overflow_page_is_found)
{
    damage_chain(2, 2, TEXT("\x00\xF9"));
    assert_problem(LARDER_PROBLEM_MALFORMED_PAGE, 2);
}

TEST(a_page_lost_from_the_free_list_is_found)
{
    damage_free_trunk(2, TEXT("\0\1"));
    assert_problem(LARDER_PROBLEM_PAGE_LEAKED, 3);
    assert_problem(LARDER_PROBLEM_WRONG_FREE_COUNT, 0);
}

TEST(a_live_page_on_the_free_list_is_found)
{
    damage_free_trunk(8, TEXT("\0\0\0\4"));
    assert_problem(LARDER_PROBLEM_PAGE_USED_TWICE, 4);
}

TEST(a_trunk_of_the_wrong_type_is_found)
{
    damage_free_trunk(0, TEXT("\3"));
    assert_problem(LARDER_PROBLEM_MALFORMED_PAGE, 1);
}

TEST(a_damaged_leaf_spoils_only_its_own_keys)
{
    damage_tree(2, 0, TEXT("\x09"));
    assert_status(larder_get(fixture.database, numbered_key(5), NULL), LARDER_ERROR_CORRUPT);
    assert_stored(numbered_key(1), numbered_value(1));
}

TEST(a_cycle_in_the_tree_does_not_hang)
{
    damage_tree(3, 8, TEXT("\0\0\0\3"));
    assert_status(larder_get(fixture.database, TEXT("z"), NULL), LARDER_ERROR_CORRUPT);
    assert_ok(larder_cursor_open(fixture.database, &fixture.cursor));
    assert_status(larder_cursor_last(fixture.cursor), LARDER_ERROR_CORRUPT);
}

TEST(a_cycle_in_a_chain_does_not_hang)
{
    damage_chain(2, 2, TEXT("\0\0" "\0\0\0\2"));
    assert_status(larder_get(fixture.database, TEXT("k"), &fixture.buffer), LARDER_ERROR_CORRUPT);
    assert_status(larder_delete(fixture.database, TEXT("k")), LARDER_ERROR_CORRUPT);
}

TEST(a_leaf_is_not_merged_with_itself)
{
    damage_tree(3, 8, TEXT("\0\0\0\1"));
    delete_numbers(0, 1);
    assert_status(larder_delete(fixture.database, numbered_key(1)), LARDER_ERROR_CORRUPT);
    assert_stored(numbered_key(1), numbered_value(1));
}

static const struct CMUnitTest TESTS[] =
{
    ENTRY(an_empty_database_is_intact),
    ENTRY(the_report_counts_each_kind_of_page),
    ENTRY(an_unknown_page_type_is_found),
    ENTRY(an_impossible_cell_count_is_found),
    ENTRY(a_slot_outside_its_page_is_found),
    ENTRY(two_slots_for_one_cell_are_found),
    ENTRY(a_cell_that_overruns_its_page_is_found),
    ENTRY(a_repeated_key_is_found),
    ENTRY(a_key_below_its_separator_is_found),
    ENTRY(a_key_that_reaches_the_next_separator_is_found),
    ENTRY(a_child_past_the_end_is_found),
    ENTRY(a_shared_child_and_its_lost_sibling_are_found),
    ENTRY(a_leaf_at_the_wrong_depth_is_found),
    ENTRY(a_short_chain_is_found),
    ENTRY(an_overfull_overflow_page_is_found),
    ENTRY(a_page_lost_from_the_free_list_is_found),
    ENTRY(a_live_page_on_the_free_list_is_found),
    ENTRY(a_trunk_of_the_wrong_type_is_found),
    ENTRY(a_damaged_leaf_spoils_only_its_own_keys),
    ENTRY(a_cycle_in_the_tree_does_not_hang),
    ENTRY(a_cycle_in_a_chain_does_not_hang),
    ENTRY(a_leaf_is_not_merged_with_itself),
};

const Suite integrity_suite = {TESTS, COUNT_OF(TESTS)};
