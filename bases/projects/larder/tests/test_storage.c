#define _GNU_SOURCE

#include "support.h"

#include <fcntl.h>
#include <sys/mman.h>

/* An anonymous file takes the real system calls, and leaves nothing on a disk. */
static int replace_with_file(LarderStorage **storage)
{
    const int descriptor = memfd_create("larder", MFD_ALLOW_SEALING);

    close_database();
    larder_storage_destroy(*storage);
    *storage = NULL;
    assert_ok(larder_file_storage_adopt(descriptor, storage));
    return descriptor;
}

TEST(crc32_matches_the_standard_check_value)
{
    assert_int_equal(larder_crc32(0, "123456789", 9), 0xCBF43926u);
}

TEST(crc32_can_be_continued)
{
    assert_int_equal(larder_crc32(larder_crc32(0, "1234", 4), "56789", 5), 0xCBF43926u);
}

TEST(slices_compare_as_unsigned_bytes)
{
    assert_int_equal(larder_slice_compare(TEXT("\x7F"), TEXT("\x80")), -1);
    assert_int_equal(larder_slice_compare(TEXT("b"), TEXT("abc")), 1);
    assert_int_equal(larder_slice_compare(TEXT("a\0b"), TEXT("a\0b")), 0);
}

TEST(a_prefix_sorts_first)
{
    assert_int_equal(larder_slice_compare(TEXT("ab"), TEXT("ab\0")), -1);
    assert_int_equal(larder_slice_compare(TEXT("a"), larder_slice_from_string(NULL)), 1);
}

TEST(a_buffer_keeps_its_content_as_it_grows)
{
    const LarderSlice content = pattern(1000);

    assert_ok(larder_buffer_append(&fixture.buffer, content.data, 10));
    assert_ok(larder_buffer_append(&fixture.buffer, (const char *)content.data + 10, 990));
    assert_buffer(content);
}

TEST(a_buffer_refuses_an_impossible_size)
{
    assert_status(larder_buffer_reserve(&fixture.buffer, SIZE_MAX), LARDER_ERROR_OUT_OF_MEMORY);
}

TEST(statuses_have_descriptions)
{
    assert_string_equal(larder_status_describe(LARDER_OK), "success");
    assert_string_equal(larder_status_describe(LARDER_ERROR_MUST_REOPEN),
                        "the database must be reopened");
    assert_string_equal(larder_status_describe(LARDER_ERROR_MUST_REOPEN + 1), "unknown status");
}

TEST(memory_fills_a_gap_with_zeros)
{
    overwrite(fixture.data, 3, TEXT("xy"));
    assert_int_equal(size_of(fixture.data), 5);
    assert_storage_holds(fixture.data, 0, TEXT("\0\0\0xy"));
}

TEST(memory_refuses_to_read_past_the_end)
{
    char bytes[4];

    overwrite(fixture.data, 0, TEXT("wxyz"));
    assert_status(fixture.data->read(fixture.data, 1, bytes, 4), LARDER_ERROR_IO);
    assert_status(fixture.data->read(fixture.data, 5, bytes, 1), LARDER_ERROR_IO);
}

TEST(memory_forgets_truncated_bytes)
{
    overwrite(fixture.data, 0, TEXT("wxyz"));
    assert_ok(fixture.data->resize(fixture.data, 1));
    assert_ok(fixture.data->resize(fixture.data, 3));
    assert_storage_holds(fixture.data, 0, TEXT("w\0\0"));
}

TEST(memory_has_a_size_limit)
{
    assert_status(fixture.data->write(fixture.data, UINT64_MAX, "xy", 2), LARDER_ERROR_FULL);
    assert_status(fixture.data->resize(fixture.data, UINT64_MAX), LARDER_ERROR_FULL);
}

TEST(a_power_loss_keeps_only_synchronized_bytes)
{
    overwrite(fixture.data, 0, TEXT("old"));
    assert_ok(fixture.data->synchronize(fixture.data));
    overwrite(fixture.data, 0, TEXT("newer"));
    assert_ok(larder_memory_storage_restart(fixture.data, LARDER_RESTART_AFTER_POWER_LOSS));
    assert_int_equal(size_of(fixture.data), 3);
    assert_storage_holds(fixture.data, 0, TEXT("old"));
}

TEST(a_planned_crash_tears_a_write)
{
    assert_ok(larder_memory_storage_crash_after(fixture.data, 1));
    overwrite(fixture.data, 0, TEXT("......"));
    assert_status(fixture.data->write(fixture.data, 0, "uvwxyz", 6), LARDER_ERROR_IO);
    assert_ok(larder_memory_storage_restart(fixture.data, LARDER_RESTART_AFTER_PROCESS_CRASH));
    assert_storage_holds(fixture.data, 0, TEXT("uvw..."));
}

TEST(crashed_memory_refuses_everything)
{
    uint64_t size;
    char byte;

    overwrite(fixture.data, 0, TEXT("x"));
    assert_ok(larder_memory_storage_crash_after(fixture.data, 0));
    assert_status(fixture.data->resize(fixture.data, 0), LARDER_ERROR_IO);
    assert_status(fixture.data->read(fixture.data, 0, &byte, 1), LARDER_ERROR_IO);
    assert_status(fixture.data->write(fixture.data, 0, "y", 1), LARDER_ERROR_IO);
    assert_status(fixture.data->get_size(fixture.data, &size), LARDER_ERROR_IO);
    assert_status(larder_memory_storage_crash_after(fixture.data, 5), LARDER_ERROR_INVALID_STATE);
}

TEST(a_restart_needs_a_known_mode)
{
    assert_status(larder_memory_storage_restart(fixture.data, 7), LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(a_file_cannot_be_crashed)
{
    replace_with_file(&fixture.data);
    assert_status(larder_memory_storage_crash_after(fixture.data, 0),
                  LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(a_file_returns_what_was_written)
{
    replace_with_file(&fixture.data);
    overwrite(fixture.data, 2, TEXT("xyz"));
    assert_int_equal(size_of(fixture.data), 5);
    assert_storage_holds(fixture.data, 1, TEXT("\0xyz"));
}

TEST(a_truncated_file_cannot_be_read_past_its_end)
{
    char bytes[3];

    replace_with_file(&fixture.data);
    overwrite(fixture.data, 0, TEXT("xyz"));
    assert_ok(fixture.data->resize(fixture.data, 2));
    assert_status(fixture.data->read(fixture.data, 0, bytes, 3), LARDER_ERROR_IO);
}

TEST(a_refused_file_write_is_reported)
{
    assert_int_equal(fcntl(replace_with_file(&fixture.data), F_ADD_SEALS, F_SEAL_WRITE), 0);
    assert_status(fixture.data->write(fixture.data, 0, "x", 1), LARDER_ERROR_IO);
}

TEST(a_database_works_on_files)
{
    replace_with_file(&fixture.data);
    replace_with_file(&fixture.log);
    assert_ok(try_open());
    put_numbers(0, 30);
    reopen();
    assert_holds_exactly(0, 30);
}

TEST(a_negative_descriptor_is_refused)
{
    LarderStorage *storage = NULL;

    assert_status(larder_file_storage_adopt(-1, &storage), LARDER_ERROR_INVALID_ARGUMENT);
}

TEST(an_empty_path_cannot_be_opened)
{
    LarderDatabase *database = fixture.database;

    assert_status(larder_open_path("", NULL, &database), LARDER_ERROR_IO);
    assert_null(database);
}

static const struct CMUnitTest TESTS[] =
{
    ENTRY(crc32_matches_the_standard_check_value),
    ENTRY(crc32_can_be_continued),
    ENTRY(slices_compare_as_unsigned_bytes),
    ENTRY(a_prefix_sorts_first),
    ENTRY(a_buffer_keeps_its_content_as_it_grows),
    ENTRY(a_buffer_refuses_an_impossible_size),
    ENTRY(statuses_have_descriptions),
    ENTRY(memory_fills_a_gap_with_zeros),
    ENTRY(memory_refuses_to_read_past_the_end),
    ENTRY(memory_forgets_truncated_bytes),
    ENTRY(memory_has_a_size_limit),
    ENTRY(a_power_loss_keeps_only_synchronized_bytes),
    ENTRY(a_planned_crash_tears_a_write),
    ENTRY(crashed_memory_refuses_everything),
    ENTRY(a_restart_needs_a_known_mode),
    ENTRY(a_file_cannot_be_crashed),
    ENTRY(a_file_returns_what_was_written),
    ENTRY(a_truncated_file_cannot_be_read_past_its_end),
    ENTRY(a_refused_file_write_is_reported),
    ENTRY(a_database_works_on_files),
    ENTRY(a_negative_descriptor_is_refused),
    ENTRY(an_empty_path_cannot_be_opened),
};

const Suite storage_suite = {TESTS, COUNT_OF(TESTS)};
