// SPDX-License-Identifier: Apache-2.0

#include <stdio.h>

#include "harness.h"

typedef struct resource {
    sift_value *value;
    char *text;
    struct resource *next;
} resource;

static test *tests;
static test **last_test = &tests;
static resource *resources;
static int failed_checks;

void register_test(test *added)
{
    *last_test = added;
    last_test = &added->next;
}

static void *allocate(size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        abort();
    return block;
}

static void hold(sift_value *value, char *text)
{
    resource *added = allocate(sizeof *added);
    *added = (resource){value, text, resources};
    resources = added;
}

sift_value *scoped(sift_value *value)
{
    hold(value, NULL);
    return value;
}

const char *scoped_text(char *text)
{
    hold(NULL, text);
    return text;
}

const char *quoted(const char *text)
{
    char *copy = allocate(strlen(text) + 1);
    for (size_t i = 0; text[i]; i++)
        copy[i] = text[i] == '\'' ? '"' : text[i];
    return scoped_text(copy);
}

const char *repeated(const char *open, int count, const char *middle, const char *close)
{
    char *text = allocate((strlen(open) + strlen(close)) * (size_t)count + strlen(middle) + 1);
    for (int i = 0; i < count; i++)
        strcat(text, open);
    strcat(text, middle);
    for (int i = 0; i < count; i++)
        strcat(text, close);
    return scoped_text(text);
}

sift_value *json(const char *text)
{
    sift_error error;
    sift_value *value = sift_read(quoted(text), strlen(text), 0, &error);
    if (!value) {
        printf("cannot read %s: %s\n", text, error.message);
        exit(EXIT_FAILURE);
    }
    return scoped(value);
}

const char *outcome(const sift_value *value, const sift_error *error)
{
    static const char *const statuses[] = {
        "ok", "syntax", "encoding", "limit", "type", "range", "not-found", "conflict",
    };
    if (value)
        return scoped_text(sift_write(value, NULL));
    if (!error)
        return "nothing";

    size_t size = sizeof error->message + 40;
    char *text = allocate(size);
    snprintf(text, size, "%s %d:%d %s", statuses[error->status], error->line, error->column,
             error->message);
    return scoped_text(text);
}

const char *answer(const char *document, const char *query)
{
    sift_error error;
    sift_query *compiled = sift_query_compile(quoted(query), &error);
    if (!compiled)
        return outcome(NULL, &error);
    sift_value *result = scoped(sift_query_run(compiled, json(document), &error));
    sift_query_free(compiled);
    return outcome(result, &error);
}

void check(bool holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        printf("%s:%d: %s does not hold\n", file, line, condition);
        failed_checks++;
    }
}

void check_text(const char *actual, const char *expected, const char *file, int line)
{
    if (strcmp(actual, expected) != 0 && strcmp(actual, quoted(expected)) != 0) {
        printf("%s:%d:\n  expected %s\n  but got  %s\n", file, line, expected, actual);
        failed_checks++;
    }
}

static bool passes(const test *t)
{
    failed_checks = 0;
    t->run();
    while (resources) {
        resource *spent = resources;
        resources = spent->next;
        sift_release(spent->value);
        free(spent->text);
        free(spent);
    }
    printf("%s %s\n", failed_checks ? "FAILED" : "ok", t->name);
    fflush(stdout);
    return failed_checks == 0;
}

int main(int argc, char **argv)
{
    int failures = 0;

    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        for (const test *t = tests; t; t = t->next)
            puts(t->name);
        return EXIT_SUCCESS;
    }

    for (const test *t = tests; argc == 1 && t; t = t->next)
        failures += !passes(t);
    for (int i = 1; i < argc; i++) {
        const test *t = tests;
        while (t && strcmp(t->name, argv[i]) != 0)
            t = t->next;
        if (!t) {
            fprintf(stderr, "no test is named %s\n", argv[i]);
            return 2;
        }
        failures += !passes(t);
    }
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
