#ifndef LARDER_TEST_SUPPORT_H
#define LARDER_TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "internal.h"

/*
 * Small pages make small trees interesting. A node has 244 bytes for cells and slots, and an
 * overflow page holds 248. A numbered entry has a value of 20 bytes: with a short key it takes 33
 * bytes, so a leaf holds seven, and with a long key 59, so a leaf holds four.
 */
#define PAGE_SIZE_IN_TESTS 256u
#define OVERFLOW_CAPACITY 248u
#define SHORT_KEYS 5
#define LONG_KEYS 31

typedef struct Fixture
{
    LarderStorage *data;
    LarderStorage *log;
    LarderOptions options;
    LarderDatabase *database;
    LarderCursor *cursor;
    LarderBuffer buffer;
    int key_width;
} Fixture;

typedef struct Suite
{
    const struct CMUnitTest *tests;
    size_t count;
} Suite;

/* Each test gets a new one, with an empty database in memory. */
extern Fixture fixture;

int set_up(void **state);
int tear_down(void **state);

#define TEST(name) static void name(void **state __attribute__((unused)))
#define ENTRY(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TEXT(literal) ((LarderSlice){literal, sizeof(literal) - 1})

#define assert_status(call, expected) check_status(call, expected, #call, __FILE__, __LINE__)
#define assert_ok(call) check_status(call, LARDER_OK, #call, __FILE__, __LINE__)
#define assert_slice(actual, expected) check_slice(actual, expected, __FILE__, __LINE__)
#define assert_buffer(expected) assert_slice(larder_slice_from_buffer(&fixture.buffer), expected)
#define assert_absent(key) assert_status(larder_get(fixture.database, key, NULL), LARDER_NOT_FOUND)
#define assert_stored(key, expected)                                   \
    do                                                                 \
    {                                                                  \
        assert_ok(larder_get(fixture.database, key, &fixture.buffer)); \
        assert_buffer(expected);                                       \
    } while (0)

void check_status(LarderStatus actual, LarderStatus expected, const char *call, const char *file,
                  int line);
void check_slice(LarderSlice actual, LarderSlice expected, const char *file, int line);

/* Each of these returns bytes that last until it is called again. */
LarderSlice numbered_key(unsigned number);
LarderSlice numbered_value(unsigned number);
LarderSlice pattern(size_t size);

LarderStatus try_open(void);
LarderStatus try_put(LarderSlice key, LarderSlice value);
void close_database(void);
void reopen(void);
void crash(LarderRestartMode mode);
void crash_and_recover(LarderRestartMode mode);
void put(LarderSlice key, LarderSlice value);
void put_numbers(unsigned first, unsigned end);
void delete_numbers(unsigned first, unsigned end);
void assert_holds_exactly(unsigned first, unsigned end);
LarderStatistics statistics(void);
LarderIntegrityReport assert_intact(void);
uint64_t size_of(LarderStorage *storage);
void overwrite(LarderStorage *storage, uint64_t offset, LarderSlice bytes);
void assert_storage_holds(LarderStorage *storage, uint64_t offset, LarderSlice expected);

#endif
