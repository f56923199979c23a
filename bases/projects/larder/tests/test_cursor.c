#include "support.h"

#define INCLUSIVE(key) {LARDER_BOUND_INCLUSIVE, TEXT(key)}
#define EXCLUSIVE(key) {LARDER_BOUND_EXCLUSIVE, TEXT(key)}
#define assert_lands_on(move, key)        \
    do                                    \
    {                                     \
        assert_ok(move);                  \
        assert_slice(current_key(), key); \
    } while (0)

static LarderCursor *cursor(void)
{
    if (fixture.cursor == NULL)
    {
        assert_ok(larder_cursor_open(fixture.database, &fixture.cursor));
    }
    return fixture.cursor;
}

static LarderSlice current_key(void)
{
    LarderSlice key;

    assert_ok(larder_cursor_get_key(cursor(), &key));
    return key;
}

static void put_letters(void)
{
    put(TEXT("f"), TEXT("3"));
    put(TEXT("b"), TEXT("1"));
    put(TEXT("h"), TEXT("4"));
    put(TEXT("d"), TEXT("2"));
}

static bool collect_value(void *context, LarderSlice key, LarderSlice value)
{
    (void)key;
    assert_ok(larder_buffer_append(context, value.data, value.size));
    return true;
}

static bool collect_two_keys(void *context, LarderSlice key, LarderSlice value)
{
    (void)value;
    assert_ok(larder_buffer_append(context, key.data, key.size));
    return ((LarderBuffer *)context)->size < 2;
}

static bool delete_entry(void *context, LarderSlice key, LarderSlice value)
{
    (void)value;
    assert_ok(larder_delete(context, key));
    return true;
}

static void assert_letter_scan(LarderRange range, LarderSlice expected)
{
    put_letters();
    assert_ok(larder_scan(fixture.database, &range, collect_value, &fixture.buffer));
    assert_buffer(expected);
}

static void assert_prefix_scan(LarderSlice prefix, LarderSlice expected)
{
    put(TEXT("a"), TEXT("1"));
    put(TEXT("ab"), TEXT("2"));
    put(TEXT("a\xFF"), TEXT("3"));
    put(TEXT("a\xFF\xFFz"), TEXT("4"));
    put(TEXT("b"), TEXT("5"));
    put(TEXT("\xFF\xFF"), TEXT("6"));
    assert_ok(larder_scan_prefix(fixture.database, prefix, collect_value, &fixture.buffer));
    assert_buffer(expected);
}

TEST(a_cursor_finds_nothing_in_an_empty_database)
{
    assert_status(larder_cursor_first(cursor()), LARDER_NOT_FOUND);
    assert_status(larder_cursor_last(cursor()), LARDER_NOT_FOUND);
    assert_status(larder_cursor_seek(cursor(), TEXT("a"), LARDER_SEEK_AFTER), LARDER_NOT_FOUND);
}

TEST(a_new_cursor_has_no_position)
{
    LarderSlice key;

    assert_status(larder_cursor_next(cursor()), LARDER_ERROR_INVALID_STATE);
    assert_status(larder_cursor_get_key(cursor(), &key), LARDER_ERROR_INVALID_STATE);
    assert_status(larder_cursor_get_value(cursor(), &fixture.buffer), LARDER_ERROR_INVALID_STATE);
}

TEST(first_and_last_find_the_ends)
{
    put_letters();
    assert_lands_on(larder_cursor_first(cursor()), TEXT("b"));
    assert_lands_on(larder_cursor_last(cursor()), TEXT("h"));
}

TEST(next_walks_a_deep_tree_in_order)
{
    fixture.key_width = LONG_KEYS;
    put_numbers(0, 60);
    assert_lands_on(larder_cursor_first(cursor()), numbered_key(0));
    for (unsigned number = 1; number < 60; number++)
    {
        assert_lands_on(larder_cursor_next(cursor()), numbered_key(number));
    }
    assert_status(larder_cursor_next(cursor()), LARDER_NOT_FOUND);
}

TEST(previous_walks_a_deep_tree_in_reverse)
{
    fixture.key_width = LONG_KEYS;
    put_numbers(0, 60);
    assert_lands_on(larder_cursor_last(cursor()), numbered_key(59));
    for (unsigned number = 59; number > 0; number--)
    {
        assert_lands_on(larder_cursor_previous(cursor()), numbered_key(number - 1));
    }
    assert_status(larder_cursor_previous(cursor()), LARDER_NOT_FOUND);
}

TEST(a_cursor_can_turn_around_between_leaves)
{
    put_numbers(0, 8);
    assert_ok(larder_cursor_seek(cursor(), numbered_key(3), LARDER_SEEK_EXACT));
    assert_lands_on(larder_cursor_next(cursor()), numbered_key(4));
    assert_lands_on(larder_cursor_previous(cursor()), numbered_key(3));
}

TEST(walking_off_the_end_loses_the_position)
{
    put_letters();
    assert_ok(larder_cursor_last(cursor()));
    assert_status(larder_cursor_next(cursor()), LARDER_NOT_FOUND);
    assert_status(larder_cursor_previous(cursor()), LARDER_ERROR_INVALID_STATE);
}

TEST(seek_exact_takes_no_neighbour)
{
    put_letters();
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("d"), LARDER_SEEK_EXACT), TEXT("d"));
    assert_status(larder_cursor_seek(cursor(), TEXT("e"), LARDER_SEEK_EXACT), LARDER_NOT_FOUND);
    assert_status(larder_cursor_next(cursor()), LARDER_ERROR_INVALID_STATE);
}

TEST(seek_at_or_after_rounds_up)
{
    put_letters();
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("d"), LARDER_SEEK_AT_OR_AFTER), TEXT("d"));
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("e"), LARDER_SEEK_AT_OR_AFTER), TEXT("f"));
}

TEST(seek_after_skips_an_equal_key)
{
    put_letters();
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("d"), LARDER_SEEK_AFTER), TEXT("f"));
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("a"), LARDER_SEEK_AFTER), TEXT("b"));
    assert_status(larder_cursor_seek(cursor(), TEXT("h"), LARDER_SEEK_AFTER), LARDER_NOT_FOUND);
}

TEST(seek_at_or_before_rounds_down)
{
    put_letters();
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("d"), LARDER_SEEK_AT_OR_BEFORE), TEXT("d"));
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("z"), LARDER_SEEK_AT_OR_BEFORE), TEXT("h"));
}

TEST(seek_before_crosses_into_the_previous_leaf)
{
    put_numbers(0, 8);
    assert_lands_on(larder_cursor_seek(cursor(), TEXT("k0004"), LARDER_SEEK_BEFORE), TEXT("k0003"));
}

TEST(seek_needs_a_known_mode)
{
    assert_status(larder_cursor_seek(cursor(), TEXT("a"), 9), LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(a_cursor_reads_an_overflowing_value)
{
    put(TEXT("k"), pattern(700));
    assert_ok(larder_cursor_first(cursor()));
    assert_ok(larder_cursor_get_value(cursor(), &fixture.buffer));
    assert_buffer(pattern(700));
}

TEST(a_cursor_sees_a_replaced_value)
{
    put_letters();
    assert_ok(larder_cursor_first(cursor()));
    put(TEXT("a"), TEXT("moves the others"));
    put(TEXT("b"), TEXT("new"));
    assert_ok(larder_cursor_get_value(cursor(), &fixture.buffer));
    assert_buffer(TEXT("new"));
}

TEST(a_cursor_continues_from_a_deleted_entry)
{
    put_letters();
    assert_ok(larder_cursor_first(cursor()));
    assert_ok(larder_delete(fixture.database, TEXT("b")));
    assert_status(larder_cursor_get_value(cursor(), &fixture.buffer), LARDER_NOT_FOUND);
    assert_lands_on(larder_cursor_next(cursor()), TEXT("d"));
}

TEST(a_cursor_survives_splits)
{
    put_numbers(30, 33);
    assert_ok(larder_cursor_first(cursor()));
    put_numbers(0, 30);
    assert_lands_on(larder_cursor_previous(cursor()), numbered_key(29));
}

TEST(a_cursor_survives_a_rollback)
{
    put_numbers(30, 33);
    assert_ok(larder_begin(fixture.database));
    put_numbers(0, 30);
    assert_ok(larder_cursor_first(cursor()));
    assert_ok(larder_rollback(fixture.database));
    assert_lands_on(larder_cursor_next(cursor()), numbered_key(30));
}

TEST(an_open_cursor_prevents_closing)
{
    cursor();
    assert_status(larder_close(fixture.database), LARDER_ERROR_BUSY);
}

TEST(an_unbounded_scan_visits_everything)
{
    assert_letter_scan((LarderRange){0}, TEXT("1234"));
}

TEST(inclusive_bounds_are_visited)
{
    assert_letter_scan((LarderRange){INCLUSIVE("d"), INCLUSIVE("f"), false}, TEXT("23"));
}

TEST(exclusive_bounds_are_skipped)
{
    assert_letter_scan((LarderRange){EXCLUSIVE("b"), EXCLUSIVE("h"), false}, TEXT("23"));
}

TEST(a_reversed_scan_starts_at_the_upper_bound)
{
    assert_letter_scan((LarderRange){INCLUSIVE("c"), INCLUSIVE("h"), true}, TEXT("432"));
}

TEST(a_reversed_scan_skips_an_exclusive_start)
{
    assert_letter_scan((LarderRange){.upper = EXCLUSIVE("f"), .is_reversed = true}, TEXT("21"));
}

TEST(crossed_bounds_are_an_empty_range)
{
    assert_letter_scan((LarderRange){INCLUSIVE("f"), INCLUSIVE("d"), false}, TEXT(""));
}

TEST(a_scan_needs_known_bounds)
{
    assert_status(larder_scan(fixture.database, &(LarderRange){.upper.kind = 3}, collect_value, NULL),
                  LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(a_visitor_can_end_the_scan)
{
    put_letters();
    assert_ok(larder_scan(fixture.database, &(LarderRange){0}, collect_two_keys, &fixture.buffer));
    assert_buffer(TEXT("bd"));
}

TEST(a_visitor_can_delete_what_it_visits)
{
    const LarderRange range = {.lower = INCLUSIVE("k0005")};

    put_numbers(0, 30);
    assert_ok(larder_scan(fixture.database, &range, delete_entry, fixture.database));
    assert_holds_exactly(0, 5);
}

TEST(a_prefix_scan_includes_the_prefix_itself)
{
    assert_prefix_scan(TEXT("a"), TEXT("1234"));
}

TEST(a_prefix_may_end_in_the_highest_byte)
{
    assert_prefix_scan(TEXT("a\xFF"), TEXT("34"));
}

TEST(a_prefix_of_only_the_highest_byte_runs_to_the_end)
{
    assert_prefix_scan(TEXT("\xFF"), TEXT("6"));
}

TEST(the_empty_prefix_matches_everything)
{
    assert_prefix_scan(TEXT(""), TEXT("123456"));
}

static const struct CMUnitTest TESTS[] =
{
    ENTRY(a_cursor_finds_nothing_in_an_empty_database),
    ENTRY(a_new_cursor_has_no_position),
    ENTRY(first_and_last_find_the_ends),
    ENTRY(next_walks_a_deep_tree_in_order),
    ENTRY(previous_walks_a_deep_tree_in_reverse),
    ENTRY(a_cursor_can_turn_around_between_leaves),
    ENTRY(walking_off_the_end_loses_the_position),
    ENTRY(seek_exact_takes_no_neighbour),
    ENTRY(seek_at_or_after_rounds_up),
    ENTRY(seek_after_skips_an_equal_key),
    ENTRY(seek_at_or_before_rounds_down),
    ENTRY(seek_before_crosses_into_the_previous_leaf),
    ENTRY(seek_needs_a_known_mode),
    ENTRY(a_cursor_reads_an_overflowing_value),
    ENTRY(a_cursor_sees_a_replaced_value),
    ENTRY(a_cursor_continues_from_a_deleted_entry),
    ENTRY(a_cursor_survives_splits),
    ENTRY(a_cursor_survives_a_rollback),
    ENTRY(an_open_cursor_prevents_closing),
    ENTRY(an_unbounded_scan_visits_everything),
    ENTRY(inclusive_bounds_are_visited),
    ENTRY(exclusive_bounds_are_skipped),
    ENTRY(a_reversed_scan_starts_at_the_upper_bound),
    ENTRY(a_reversed_scan_skips_an_exclusive_start),
    ENTRY(crossed_bounds_are_an_empty_range),
    ENTRY(a_scan_needs_known_bounds),
    ENTRY(a_visitor_can_end_the_scan),
    ENTRY(a_visitor_can_delete_what_it_visits),
    ENTRY(a_prefix_scan_includes_the_prefix_itself),
    ENTRY(a_prefix_may_end_in_the_highest_byte),
    ENTRY(a_prefix_of_only_the_highest_byte_runs_to_the_end),
    ENTRY(the_empty_prefix_matches_everything),
};

const Suite cursor_suite = {TESTS, COUNT_OF(TESTS)};
