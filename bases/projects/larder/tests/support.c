#include "support.h"

#define MAXIMUM_PRINTED_BYTES 80u

Fixture fixture;

int set_up(void **state)
{
    (void)state;
    fixture = (Fixture){.options.page_size = PAGE_SIZE_IN_TESTS, .key_width = SHORT_KEYS};
    assert_ok(larder_memory_storage_create(&fixture.data));
    assert_ok(larder_memory_storage_create(&fixture.log));
    assert_ok(try_open());
    return 0;
}

int tear_down(void **state)
{
    (void)state;
    larder_cursor_close(fixture.cursor);
    (void)larder_close(fixture.database);
    larder_storage_destroy(fixture.data);
    larder_storage_destroy(fixture.log);
    larder_buffer_release(&fixture.buffer);
    return 0;
}

void check_status(LarderStatus actual, LarderStatus expected, const char *call, const char *file,
                  int line)
{
    if (actual != expected)
    {
        print_error("%s: expected \"%s\", got \"%s\"\n", call, larder_status_describe(expected),
                    larder_status_describe(actual));
        _fail(file, line);
    }
}

static void print_slice(const char *label, LarderSlice slice)
{
    print_error("%s %zu bytes: ", label, slice.size);
    for (size_t index = 0; index < slice.size && index < MAXIMUM_PRINTED_BYTES; index++)
    {
        const uint8_t byte = ((const uint8_t *)slice.data)[index];
        print_error(byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
    }
    print_error("\n");
}

void check_slice(LarderSlice actual, LarderSlice expected, const char *file, int line)
{
    if (actual.size != expected.size ||
        (actual.size > 0 && memcmp(actual.data, expected.data, actual.size) != 0))
    {
        print_slice("expected", expected);
        print_slice("got", actual);
        _fail(file, line);
    }
}

LarderSlice numbered_key(unsigned number)
{
    static char text[64];
    return (LarderSlice){text, (size_t)sprintf(text, "k%0*u", fixture.key_width - 1, number)};
}

LarderSlice numbered_value(unsigned number)
{
    static char text[32];
    return (LarderSlice){text, (size_t)sprintf(text, "value number %07u", number)};
}

LarderSlice pattern(size_t size)
{
    static uint8_t bytes[40000];

    assert_in_range(size, 0, sizeof bytes);
    for (size_t index = 0; index < size; index++)
    {
        bytes[index] = (uint8_t)((index + size) % 251);
    }
    return (LarderSlice){bytes, size};
}

LarderStatus try_open(void)
{
    return larder_open(fixture.data, fixture.log, &fixture.options, &fixture.database);
}

LarderStatus try_put(LarderSlice key, LarderSlice value)
{
    return larder_put(fixture.database, key, value, LARDER_PUT_ALWAYS);
}

void close_database(void)
{
    LarderDatabase *database = fixture.database;

    fixture.database = NULL;
    assert_ok(larder_close(database));
}

void reopen(void)
{
    close_database();
    assert_ok(try_open());
}

/* The storages fail first, so that closing frees the memory but saves nothing. */
void crash(LarderRestartMode mode)
{
    LarderStorage *storages[] = {fixture.data, fixture.log};

    for (size_t index = 0; index < COUNT_OF(storages); index++)
    {
        (void)larder_memory_storage_crash_after(storages[index], 0);
        (void)storages[index]->synchronize(storages[index]);
    }
    (void)larder_close(fixture.database);
    fixture.database = NULL;
    assert_ok(larder_memory_storage_restart(fixture.data, mode));
    assert_ok(larder_memory_storage_restart(fixture.log, mode));
}

void crash_and_recover(LarderRestartMode mode)
{
    crash(mode);
    assert_ok(try_open());
}

void put(LarderSlice key, LarderSlice value)
{
    assert_ok(try_put(key, value));
}

static bool begin_unless_active(void)
{
    if (fixture.database->transaction_state != LARDER_TRANSACTION_NONE)
    {
        return false;
    }
    assert_ok(larder_begin(fixture.database));
    return true;
}

void put_numbers(unsigned first, unsigned end)
{
    const bool must_commit = begin_unless_active();

    for (unsigned number = first; number < end; number++)
    {
        put(numbered_key(number), numbered_value(number));
    }
    if (must_commit)
    {
        assert_ok(larder_commit(fixture.database));
    }
}

void delete_numbers(unsigned first, unsigned end)
{
    const bool must_commit = begin_unless_active();

    for (unsigned number = first; number < end; number++)
    {
        assert_ok(larder_delete(fixture.database, numbered_key(number)));
    }
    if (must_commit)
    {
        assert_ok(larder_commit(fixture.database));
    }
}

void assert_holds_exactly(unsigned first, unsigned end)
{
    assert_int_equal(statistics().entry_count, end - first);
    for (unsigned number = first; number < end; number++)
    {
        assert_stored(numbered_key(number), numbered_value(number));
    }
}

LarderStatistics statistics(void)
{
    LarderStatistics result;

    assert_ok(larder_get_statistics(fixture.database, &result));
    return result;
}

LarderIntegrityReport assert_intact(void)
{
    LarderIntegrityReport report;

    assert_ok(larder_check_integrity(fixture.database, NULL, NULL, &report));
    for (LarderPage *page = fixture.database->pager.oldest_page; page != NULL; page = page->newer)
    {
        assert_int_equal(page->pin_count, 0);
    }
    return report;
}

uint64_t size_of(LarderStorage *storage)
{
    uint64_t size = 0;

    assert_ok(storage->get_size(storage, &size));
    return size;
}

void overwrite(LarderStorage *storage, uint64_t offset, LarderSlice bytes)
{
    assert_ok(storage->write(storage, offset, bytes.data, bytes.size));
}

void assert_storage_holds(LarderStorage *storage, uint64_t offset, LarderSlice expected)
{
    uint8_t bytes[PAGE_SIZE_IN_TESTS];

    assert_in_range(expected.size, 1, sizeof bytes);
    assert_ok(storage->read(storage, offset, bytes, expected.size));
    assert_slice(((LarderSlice){bytes, expected.size}), expected);
}
