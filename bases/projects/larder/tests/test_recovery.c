#include "support.h"

#define LOG_HEADER_SIZE 16u
#define FRAME_SIZE (PAGE_SIZE_IN_TESTS + 12u)

/* Each commit has two frames: the leaf and the header. */
static void crash_after_three_commits(void)
{
    put_numbers(0, 1);
    put_numbers(1, 2);
    put_numbers(2, 3);
    crash(LARDER_RESTART_AFTER_POWER_LOSS);
}

static void close_with_one_entry(void)
{
    put(TEXT("k"), TEXT("v"));
    close_database();
}

static void start_afresh(void)
{
    tear_down(NULL);
    set_up(NULL);
}

static void crash_at_each_step_of_a_commit(LarderRestartMode mode)
{
    LarderStatus status = LARDER_ERROR_IO;

    for (uint32_t step = 0; status != LARDER_OK; step++)
    {
        assert_in_range(step, 0, 10);
        start_afresh();
        put_numbers(0, 6);
        assert_ok(larder_begin(fixture.database));
        put_numbers(6, 13);
        assert_ok(larder_memory_storage_crash_after(fixture.log, step));
        status = larder_commit(fixture.database);
        crash_and_recover(mode);
        const bool has_survived = status == LARDER_OK || statistics().entry_count != 6;
        assert_holds_exactly(0, has_survived ? 13 : 6);
        assert_intact();
    }
}

static void crash_at_each_step_of_a_checkpoint(LarderStorage **victim, LarderRestartMode mode)
{
    LarderStatus status = LARDER_ERROR_IO;

    for (uint32_t step = 0; status != LARDER_OK; step++)
    {
        assert_in_range(step, 0, 10);
        start_afresh();
        put_numbers(0, 6);
        assert_ok(larder_checkpoint(fixture.database));
        put_numbers(6, 10);
        assert_ok(larder_memory_storage_crash_after(*victim, step));
        status = larder_checkpoint(fixture.database);
        crash_and_recover(mode);
        assert_holds_exactly(0, 10);
    }
}

/* The checksums in the next two tests come from Python's zlib.crc32. */
TEST(the_database_header_has_a_fixed_format)
{
    close_with_one_entry();
    assert_int_equal(size_of(fixture.data), 2 * PAGE_SIZE_IN_TESTS);
    assert_storage_holds(fixture.data, 0,
                         TEXT("LarderDb" "\0\0\0\1" "\0\0\1\0" "\0\0\0\2" "\0\0\0\1" "\0\0\0\0"
                              "\0\0\0\0" "\0\0\0\0\0\0\0\1" "\xF1\xE6\x1B\xEC"));
}

TEST(the_log_has_a_fixed_format)
{
    put(TEXT("k"), TEXT("v"));
    assert_storage_holds(fixture.log, 0,
                         TEXT("LarderLg" "\0\0\1\0" "\x85\xBA\xCF\x3D" "\0\0\0\1" "\0\0\0\0"));
    assert_storage_holds(fixture.log, LOG_HEADER_SIZE + FRAME_SIZE - 4,
                         TEXT("\xA8\x89\x74\xA4" "\0\0\0\0" "\0\0\0\1"));
    assert_storage_holds(fixture.log, LOG_HEADER_SIZE + 2 * FRAME_SIZE - 4,
                         TEXT("\x07\xC9\x28\x1C"));
}

TEST(the_stored_page_size_overrides_the_option)
{
    put_numbers(0, 10);
    fixture.options.page_size = 1024;
    reopen();
    assert_int_equal(statistics().page_size, PAGE_SIZE_IN_TESTS);
    assert_holds_exactly(0, 10);
}

TEST(a_foreign_file_is_refused)
{
    close_database();
    overwrite(fixture.data, 0, pattern(300));
    assert_status(try_open(), LARDER_ERROR_UNKNOWN_FORMAT);
}

TEST(a_file_shorter_than_a_header_is_refused)
{
    close_database();
    overwrite(fixture.data, 0, TEXT("LarderDb"));
    assert_status(try_open(), LARDER_ERROR_UNKNOWN_FORMAT);
}

TEST(a_later_format_is_refused)
{
    close_with_one_entry();
    overwrite(fixture.data, 11, TEXT("\2"));
    assert_status(try_open(), LARDER_ERROR_UNKNOWN_FORMAT);
}

TEST(a_damaged_header_is_refused)
{
    close_with_one_entry();
    overwrite(fixture.data, 39, TEXT("\7"));
    assert_status(try_open(), LARDER_ERROR_CORRUPT);
}

TEST(a_truncated_database_is_refused)
{
    close_with_one_entry();
    assert_ok(fixture.data->resize(fixture.data, 2 * PAGE_SIZE_IN_TESTS - 1));
    assert_status(try_open(), LARDER_ERROR_CORRUPT);
}

TEST(a_checkpoint_moves_the_log_into_the_data)
{
    put_numbers(0, 8);
    assert_int_equal(size_of(fixture.data), 0);
    assert_ok(larder_checkpoint(fixture.database));
    assert_int_equal(size_of(fixture.data), 4 * PAGE_SIZE_IN_TESTS);
    assert_int_equal(size_of(fixture.log), 0);
}

TEST(a_checkpoint_is_refused_in_a_transaction)
{
    assert_ok(larder_begin(fixture.database));
    assert_status(larder_checkpoint(fixture.database), LARDER_ERROR_INVALID_STATE);
}

TEST(a_long_log_is_checkpointed_automatically)
{
    fixture.options.checkpoint_frames = 4;
    reopen();
    put_numbers(0, 1);
    assert_int_equal(statistics().log_frame_count, 2);
    put_numbers(1, 2);
    assert_int_equal(statistics().log_frame_count, 0);
}

TEST(the_log_tells_apart_pages_of_one_bucket)
{
    LarderLog *log = &fixture.database->pager.log;
    const uint8_t *image = pattern(PAGE_SIZE_IN_TESTS).data;

    assert_ok(larder_log_append(log, 5, image, false));
    assert_ok(larder_log_append(log, 5 + LARDER_LOG_BUCKET_COUNT, image, false));
    assert_int_equal(larder_log_find_frame(log, 5), 1);
    assert_int_equal(larder_log_find_frame(log, 5 + 2 * LARDER_LOG_BUCKET_COUNT), LARDER_NO_FRAME);
}

TEST(commits_survive_a_power_loss)
{
    crash_after_three_commits();
    assert_ok(try_open());
    assert_holds_exactly(0, 3);
    assert_int_equal(size_of(fixture.log), 0);
}

TEST(recovery_takes_the_page_size_from_the_log)
{
    crash_after_three_commits();
    fixture.options.page_size = 512;
    assert_ok(try_open());
    assert_int_equal(statistics().page_size, PAGE_SIZE_IN_TESTS);
}

TEST(recovery_drops_frames_without_a_commit)
{
    LarderSavepoint savepoint;

    put_numbers(0, 3);
    assert_ok(larder_begin(fixture.database));
    put_numbers(3, 20);
    assert_ok(larder_savepoint_create(fixture.database, &savepoint));
    crash_and_recover(LARDER_RESTART_AFTER_PROCESS_CRASH);
    assert_holds_exactly(0, 3);
    assert_intact();
}

TEST(recovery_ignores_what_a_rollback_left_behind)
{
    LarderSavepoint savepoint;

    assert_ok(larder_begin(fixture.database));
    put_numbers(10, 40);
    assert_ok(larder_savepoint_create(fixture.database, &savepoint));
    assert_ok(larder_rollback(fixture.database));
    put_numbers(0, 2);
    crash_and_recover(LARDER_RESTART_AFTER_POWER_LOSS);
    assert_holds_exactly(0, 2);
}

TEST(recovery_drops_a_torn_commit)
{
    crash_after_three_commits();
    assert_ok(fixture.log->resize(fixture.log, size_of(fixture.log) - 1));
    assert_ok(try_open());
    assert_holds_exactly(0, 2);
}

TEST(recovery_stops_at_a_damaged_frame)
{
    crash_after_three_commits();
    overwrite(fixture.log, LOG_HEADER_SIZE + 2 * FRAME_SIZE + 100, TEXT("!"));
    assert_ok(try_open());
    assert_holds_exactly(0, 1);
}

TEST(recovery_ignores_a_log_with_a_damaged_header)
{
    crash_after_three_commits();
    overwrite(fixture.log, 15, TEXT("!"));
    assert_ok(try_open());
    assert_int_equal(statistics().entry_count, 0);
}

TEST(recovery_can_itself_be_interrupted)
{
    crash_after_three_commits();
    assert_ok(larder_memory_storage_crash_after(fixture.data, 1));
    assert_status(try_open(), LARDER_ERROR_IO);
    crash_and_recover(LARDER_RESTART_AFTER_PROCESS_CRASH);
    assert_holds_exactly(0, 3);
}

TEST(a_commit_is_atomic_under_power_loss)
{
    crash_at_each_step_of_a_commit(LARDER_RESTART_AFTER_POWER_LOSS);
}

TEST(a_commit_is_atomic_under_torn_writes)
{
    crash_at_each_step_of_a_commit(LARDER_RESTART_AFTER_PROCESS_CRASH);
}

TEST(a_checkpoint_survives_torn_data_pages)
{
    crash_at_each_step_of_a_checkpoint(&fixture.data, LARDER_RESTART_AFTER_PROCESS_CRASH);
}

TEST(a_checkpoint_survives_power_loss_while_emptying_the_log)
{
    crash_at_each_step_of_a_checkpoint(&fixture.log, LARDER_RESTART_AFTER_POWER_LOSS);
}

TEST(a_commit_that_fails_early_is_rolled_back)
{
    put_numbers(0, 3);
    assert_ok(larder_memory_storage_crash_after(fixture.log, 0));
    assert_status(try_put(TEXT("k"), TEXT("v")), LARDER_ERROR_IO);
    assert_ok(larder_memory_storage_restart(fixture.log, LARDER_RESTART_AFTER_PROCESS_CRASH));
    assert_holds_exactly(0, 3);
}

TEST(a_commit_with_an_unknown_outcome_demands_reopening)
{
    put_numbers(0, 3);
    assert_ok(larder_memory_storage_crash_after(fixture.log, 2));
    assert_status(try_put(TEXT("k"), TEXT("v")), LARDER_ERROR_IO);
    assert_status(larder_begin(fixture.database), LARDER_ERROR_MUST_REOPEN);
}

TEST(a_failed_automatic_checkpoint_keeps_its_commit)
{
    fixture.options.checkpoint_frames = 1;
    reopen();
    assert_ok(larder_memory_storage_crash_after(fixture.data, 0));
    put_numbers(0, 3);
    assert_status(larder_begin(fixture.database), LARDER_ERROR_MUST_REOPEN);
    crash_and_recover(LARDER_RESTART_AFTER_POWER_LOSS);
    assert_holds_exactly(0, 3);
}

TEST(a_failed_read_is_not_cached)
{
    put_numbers(0, 3);
    reopen();
    assert_ok(larder_memory_storage_crash_after(fixture.data, 0));
    assert_status(fixture.data->synchronize(fixture.data), LARDER_ERROR_IO);
    assert_status(larder_get(fixture.database, numbered_key(0), NULL), LARDER_ERROR_IO);
    assert_ok(larder_memory_storage_restart(fixture.data, LARDER_RESTART_AFTER_POWER_LOSS));
    assert_holds_exactly(0, 3);
}

static const struct CMUnitTest TESTS[] =
{
    ENTRY(the_database_header_has_a_fixed_format),
    ENTRY(the_log_has_a_fixed_format),
    ENTRY(the_stored_page_size_overrides_the_option),
    ENTRY(a_foreign_file_is_refused),
    ENTRY(a_file_shorter_than_a_header_is_refused),
    ENTRY(a_later_format_is_refused),
    ENTRY(a_damaged_header_is_refused),
    ENTRY(a_truncated_database_is_refused),
    ENTRY(a_checkpoint_moves_the_log_into_the_data),
    ENTRY(a_checkpoint_is_refused_in_a_transaction),
    ENTRY(a_long_log_is_checkpointed_automatically),
    ENTRY(the_log_tells_apart_pages_of_one_bucket),
    ENTRY(commits_survive_a_power_loss),
    ENTRY(recovery_takes_the_page_size_from_the_log),
    ENTRY(recovery_drops_frames_without_a_commit),
    ENTRY(recovery_ignores_what_a_rollback_left_behind),
    ENTRY(recovery_drops_a_torn_commit),
    ENTRY(recovery_stops_at_a_damaged_frame),
    ENTRY(recovery_ignores_a_log_with_a_damaged_header),
    ENTRY(recovery_can_itself_be_interrupted),
    ENTRY(a_commit_is_atomic_under_power_loss),
    ENTRY(a_commit_is_atomic_under_torn_writes),
    ENTRY(a_checkpoint_survives_torn_data_pages),
    ENTRY(a_checkpoint_survives_power_loss_while_emptying_the_log),
    ENTRY(a_commit_that_fails_early_is_rolled_back),
    ENTRY(a_commit_with_an_unknown_outcome_demands_reopening),
    ENTRY(a_failed_automatic_checkpoint_keeps_its_commit),
    ENTRY(a_failed_read_is_not_cached),
};

const Suite recovery_suite = {TESTS, COUNT_OF(TESTS)};
