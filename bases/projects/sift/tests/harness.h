// SPDX-License-Identifier: Apache-2.0

#ifndef HARNESS_H
#define HARNESS_H

#include <stdlib.h>
#include <string.h>

#include "sift.h"

typedef struct test {
    const char *name;
    void (*run)(void);
    struct test *next;
} test;

void register_test(test *added);

#define TEST(suite, name)                                                   \
    static void suite##_##name(void);                                       \
    __attribute__((constructor)) static void register_##suite##_##name(void) \
    {                                                                       \
        static test entry = {#suite "." #name, suite##_##name, NULL};       \
        register_test(&entry);                                              \
    }                                                                       \
    static void suite##_##name(void)

/* Tests write JSON and queries with ' for ", to spare the backslashes. */
const char *quoted(const char *text);

/* What these return lives until the test ends. */
sift_value *json(const char *text);
sift_value *scoped(sift_value *value);
const char *scoped_text(char *text);
const char *repeated(const char *open, int count, const char *middle, const char *close);
/* The value as compact JSON or, if it is NULL, the error as "STATUS LINE:COLUMN MESSAGE". */
const char *outcome(const sift_value *value, const sift_error *error);

void check(bool holds, const char *condition, const char *file, int line);
void check_text(const char *actual, const char *expected, const char *file, int line);

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) check_text((actual), (expected), __FILE__, __LINE__)
#define CHECK_JSON(value, expected) CHECK_TEXT(outcome((value), NULL), (expected))

const char *answer(const char *document, const char *query);

#define CHECK_QUERY(document, query, expected) CHECK_TEXT(answer((document), (query)), (expected))
#define CHECK_EVAL(query, expected) CHECK_QUERY("null", (query), (expected))

#endif
