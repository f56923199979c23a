#include "support.h"

static LarderSavepoint create_savepoint(void)
{
    LarderSavepoint savepoint = 0;

    assert_ok(larder_savepoint_create(fixture.database, &savepoint));
    return savepoint;
}

static void limit_pages(uint32_t maximum)
{
    fixture.options.maximum_pages = maximum;
    reopen();
}

TEST(a_transaction_reads_its_own_changes)
{
    assert_ok(larder_begin(fixture.database));
    put(TEXT("k"), TEXT("v"));
    assert_stored(TEXT("k"), TEXT("v"));
}

TEST(transactions_do_not_nest)
{
    assert_ok(larder_begin(fixture.database));
    assert_status(larder_begin(fixture.database), LARDER_ERROR_INVALID_STATE);
}

TEST(only_a_transaction_can_be_ended)
{
    assert_status(larder_commit(fixture.database), LARDER_ERROR_INVALID_STATE);
    assert_status(larder_rollback(fixture.database), LARDER_ERROR_INVALID_STATE);
}

TEST(an_empty_commit_writes_nothing)
{
    put_numbers(0, 1);
    assert_ok(larder_begin(fixture.database));
    assert_ok(larder_commit(fixture.database));
    assert_int_equal(statistics().log_frame_count, 2);
}

TEST(rollback_restores_a_replaced_value)
{
    put(TEXT("k"), TEXT("old"));
    assert_ok(larder_begin(fixture.database));
    put(TEXT("k"), TEXT("new"));
    assert_ok(larder_rollback(fixture.database));
    assert_stored(TEXT("k"), TEXT("old"));
}

TEST(rollback_gives_back_new_pages)
{
    assert_ok(larder_begin(fixture.database));
    put_numbers(0, 20);
    assert_ok(larder_rollback(fixture.database));
    assert_absent(numbered_key(0));
    assert_int_equal(statistics().page_count, 1);
}

TEST(rollback_restores_freed_pages)
{
    put_numbers(0, 30);
    assert_ok(larder_begin(fixture.database));
    delete_numbers(0, 30);
    assert_ok(larder_rollback(fixture.database));
    assert_holds_exactly(0, 30);
    assert_int_equal(assert_intact().free_page_count, 0);
}

TEST(rollback_undoes_changes_that_left_the_cache)
{
    put_numbers(0, 10);
    fixture.options.cache_pages = 8;
    reopen();
    assert_ok(larder_begin(fixture.database));
    put_numbers(10, 70);
    assert_holds_exactly(0, 70);
    assert_ok(larder_rollback(fixture.database));
    assert_holds_exactly(0, 10);
    assert_int_equal(statistics().log_frame_count, 0);
}

TEST(rollback_works_after_a_checkpoint)
{
    put_numbers(0, 3);
    assert_ok(larder_checkpoint(fixture.database));
    assert_ok(larder_begin(fixture.database));
    delete_numbers(0, 1);
    create_savepoint();
    assert_ok(larder_rollback(fixture.database));
    assert_holds_exactly(0, 3);
}

TEST(closing_rolls_back)
{
    put_numbers(0, 3);
    assert_ok(larder_begin(fixture.database));
    put_numbers(3, 6);
    reopen();
    assert_holds_exactly(0, 3);
}

TEST(a_savepoint_needs_a_transaction)
{
    LarderSavepoint savepoint;

    assert_status(larder_savepoint_create(fixture.database, &savepoint), LARDER_ERROR_INVALID_STATE);
}

TEST(a_savepoint_keeps_earlier_changes)
{
    assert_ok(larder_begin(fixture.database));
    put_numbers(0, 5);
    const LarderSavepoint savepoint = create_savepoint();
    put_numbers(5, 25);
    assert_ok(larder_savepoint_rollback(fixture.database, savepoint));
    assert_ok(larder_commit(fixture.database));
    reopen();
    assert_holds_exactly(0, 5);
}

TEST(a_savepoint_can_be_used_twice)
{
    assert_ok(larder_begin(fixture.database));
    put_numbers(0, 2);
    const LarderSavepoint savepoint = create_savepoint();
    put_numbers(2, 4);
    assert_ok(larder_savepoint_rollback(fixture.database, savepoint));
    delete_numbers(0, 2);
    assert_ok(larder_savepoint_rollback(fixture.database, savepoint));
    assert_holds_exactly(0, 2);
}

TEST(savepoints_nest)
{
    assert_ok(larder_begin(fixture.database));
    put(TEXT("k"), TEXT("one"));
    const LarderSavepoint outer = create_savepoint();
    put(TEXT("k"), TEXT("two"));
    const LarderSavepoint inner = create_savepoint();
    put(TEXT("k"), TEXT("three"));
    assert_ok(larder_savepoint_rollback(fixture.database, inner));
    assert_stored(TEXT("k"), TEXT("two"));
    assert_ok(larder_savepoint_rollback(fixture.database, outer));
    assert_stored(TEXT("k"), TEXT("one"));
}

TEST(going_back_forgets_later_savepoints)
{
    assert_ok(larder_begin(fixture.database));
    const LarderSavepoint outer = create_savepoint();
    const LarderSavepoint inner = create_savepoint();
    assert_ok(larder_savepoint_rollback(fixture.database, outer));
    create_savepoint();
    assert_status(larder_savepoint_rollback(fixture.database, inner), LARDER_NOT_FOUND);
}

TEST(releasing_a_savepoint_keeps_the_changes)
{
    assert_ok(larder_begin(fixture.database));
    const LarderSavepoint savepoint = create_savepoint();
    put_numbers(0, 2);
    assert_ok(larder_savepoint_release(fixture.database, savepoint));
    assert_status(larder_savepoint_rollback(fixture.database, savepoint), LARDER_NOT_FOUND);
    assert_holds_exactly(0, 2);
}

TEST(a_commit_forgets_all_savepoints)
{
    assert_ok(larder_begin(fixture.database));
    const LarderSavepoint savepoint = create_savepoint();
    assert_ok(larder_commit(fixture.database));
    assert_status(larder_savepoint_release(fixture.database, savepoint), LARDER_NOT_FOUND);
}

TEST(the_page_limit_can_be_reached)
{
    limit_pages(4);
    put_numbers(0, 11);
    assert_status(try_put(numbered_key(11), numbered_value(11)), LARDER_ERROR_FULL);
    assert_holds_exactly(0, 11);
}

TEST(a_failed_change_outside_a_transaction_undoes_itself)
{
    limit_pages(4);
    put(TEXT("k"), TEXT("old"));
    assert_status(try_put(TEXT("k"), pattern(2000)), LARDER_ERROR_FULL);
    assert_stored(TEXT("k"), TEXT("old"));
    assert_intact();
}

TEST(a_failed_change_blocks_its_transaction)
{
    limit_pages(4);
    assert_ok(larder_begin(fixture.database));
    assert_status(try_put(TEXT("k"), pattern(2000)), LARDER_ERROR_FULL);
    assert_status(larder_get(fixture.database, TEXT("k"), NULL), LARDER_ERROR_MUST_ROLL_BACK);
    assert_status(larder_commit(fixture.database), LARDER_ERROR_MUST_ROLL_BACK);
    assert_ok(larder_rollback(fixture.database));
    assert_absent(TEXT("k"));
}

TEST(a_savepoint_rescues_a_failed_transaction)
{
    limit_pages(4);
    assert_ok(larder_begin(fixture.database));
    put_numbers(0, 3);
    const LarderSavepoint savepoint = create_savepoint();
    assert_status(try_put(TEXT("k"), pattern(2000)), LARDER_ERROR_FULL);
    assert_ok(larder_savepoint_rollback(fixture.database, savepoint));
    assert_ok(larder_commit(fixture.database));
    assert_holds_exactly(0, 3);
}

TEST(a_refused_change_does_not_block_its_transaction)
{
    assert_ok(larder_begin(fixture.database));
    assert_status(try_put(pattern(100), TEXT("v")), LARDER_ERROR_TOO_LARGE);
    assert_status(larder_delete(fixture.database, TEXT("k")), LARDER_NOT_FOUND);
    assert_ok(larder_commit(fixture.database));
}

static const struct CMUnitTest TESTS[] =
{
    ENTRY(a_transaction_reads_its_own_changes),
    ENTRY(transactions_do_not_nest),
    ENTRY(only_a_transaction_can_be_ended),
    ENTRY(an_empty_commit_writes_nothing),
    ENTRY(rollback_restores_a_replaced_value),
    ENTRY(rollback_gives_back_new_pages),
    ENTRY(rollback_restores_freed_pages),
    ENTRY(rollback_undoes_changes_that_left_the_cache),
    ENTRY(rollback_works_after_a_checkpoint),
    ENTRY(closing_rolls_back),
    ENTRY(a_savepoint_needs_a_transaction),
    ENTRY(a_savepoint_keeps_earlier_changes),
    ENTRY(a_savepoint_can_be_used_twice),
    ENTRY(savepoints_nest),
    ENTRY(going_back_forgets_later_savepoints),
    ENTRY(releasing_a_savepoint_keeps_the_changes),
    ENTRY(a_commit_forgets_all_savepoints),
    ENTRY(the_page_limit_can_be_reached),
    ENTRY(a_failed_change_outside_a_transaction_undoes_itself),
    ENTRY(a_failed_change_blocks_its_transaction),
    ENTRY(a_savepoint_rescues_a_failed_transaction),
    ENTRY(a_refused_change_does_not_block_its_transaction),
};

const Suite transaction_suite = {TESTS, COUNT_OF(TESTS)};
