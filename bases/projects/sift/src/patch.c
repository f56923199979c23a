// SPDX-License-Identifier: Apache-2.0

#include <stdio.h>
#include <string.h>

#include "internal.h"

/* No array is long enough for more, and the index then fits any size_t. */
#define MAX_INDEX_DIGITS 9

typedef enum { OP_ADD, OP_REMOVE, OP_REPLACE, OP_MOVE, OP_COPY, OP_TEST } operation;

static const struct {
    const char *name;
    bool needs_value;
    bool needs_from;
} operations[] = {
    [OP_ADD] = {"add", true, false},
    [OP_REMOVE] = {"remove", false, false},
    [OP_REPLACE] = {"replace", true, false},
    [OP_MOVE] = {"move", false, true},
    [OP_COPY] = {"copy", false, true},
    [OP_TEST] = {"test", true, false},
};

static sift_value *next_token(const char **pointer, sift_error *error)
{
    const char *at = *pointer;
    if (*at != '/')
        return error_set(error, SIFT_ERROR_SYNTAX, "a pointer must start with '/'");

    buffer token = {0};
    for (at++; *at != '\0' && *at != '/'; at++) {
        if (*at != '~') {
            buffer_add_char(&token, *at);
        } else if (at[1] == '0' || at[1] == '1') {
            at++;
            buffer_add_char(&token, *at == '0' ? '~' : '/');
        } else {
            buffer_free(&token);
            return error_set(error, SIFT_ERROR_SYNTAX, "'~' must be followed by 0 or 1");
        }
    }
    *pointer = at;
    return buffer_take_string(&token);
}

static bool parse_index(const sift_value *array, const sift_value *token, size_t *index)
{
    const char *digits = sift_bytes_of(token);
    size_t length = sift_size(token);

    if (strcmp(digits, "-") == 0) {
        *index = sift_size(array);
        return true;
    }
    if (length == 0 || length > MAX_INDEX_DIGITS || (length > 1 && digits[0] == '0'))
        return false;

    *index = 0;
    for (size_t i = 0; i < length; i++) {
        if (!IS_DIGIT(digits[i]))
            return false;
        *index = *index * 10 + (size_t)(digits[i] - '0');
    }
    return true;
}

static sift_value *child_of(const sift_value *parent, const sift_value *token, sift_error *error)
{
    sift_value *child = NULL;
    size_t index;

    if (sift_type_of(parent) == SIFT_OBJECT)
        child = value_member(parent, token);
    else if (sift_type_of(parent) == SIFT_ARRAY && parse_index(parent, token, &index))
        child = sift_at(parent, index);

    if (!child)
        error_set(error, SIFT_ERROR_NOT_FOUND, "the %s has no '%s'",
                  sift_type_name(sift_type_of(parent)), sift_bytes_of(token));
    return child;
}

sift_value *sift_resolve(sift_value *document, const char *pointer, sift_error *error)
{
    error_clear(error);
    while (document && *pointer != '\0') {
        sift_value *token = next_token(&pointer, error);
        if (!token)
            return NULL;
        document = child_of(document, token, error);
        sift_release(token);
    }
    return document;
}

static bool edit_child(sift_value *parent, sift_value *token, operation op, sift_value *value,
                       sift_error *error)
{
    if (op != OP_ADD && !child_of(parent, token, error))
        return false;

    if (sift_type_of(parent) == SIFT_OBJECT) {
        if (op == OP_REMOVE)
            return sift_unset(parent, sift_bytes_of(token), sift_size(token));
        sift_set(parent, token, sift_retain(value));
        return true;
    }
    if (sift_type_of(parent) != SIFT_ARRAY) {
        error_set(error, SIFT_ERROR_TYPE, "cannot add to a %s",
                  sift_type_name(sift_type_of(parent)));
        return false;
    }

    size_t index;
    if (!parse_index(parent, token, &index) || index > sift_size(parent)) {
        error_set(error, SIFT_ERROR_RANGE, "cannot add at '%s'", sift_bytes_of(token));
        return false;
    }
    switch (op) {
    case OP_ADD:
        return sift_insert(parent, index, sift_retain(value));
    case OP_REMOVE:
        return sift_remove_at(parent, index);
    default:
        return sift_replace(parent, index, sift_retain(value));
    }
}

/* Only the containers on the path are copied. The result shares all else with the document. */
static sift_value *edit(sift_value *document, const char *pointer, operation op,
                        sift_value *value, sift_error *error)
{
    if (*pointer == '\0') {
        if (op == OP_REMOVE)
            return error_set(error, SIFT_ERROR_RANGE, "cannot remove the whole document");
        return sift_retain(value);
    }

    sift_value *token = next_token(&pointer, error);
    if (!token)
        return NULL;

    sift_value *result = sift_copy(document);
    bool done;
    if (*pointer == '\0') {
        done = edit_child(result, token, op, value, error);
    } else {
        sift_value *child = child_of(document, token, error);
        sift_value *edited = child ? edit(child, pointer, op, value, error) : NULL;
        done = edited && edit_child(result, token, OP_REPLACE, edited, error);
        sift_release(edited);
    }
    sift_release(token);
    if (done)
        return result;
    sift_release(result);
    return NULL;
}

static sift_value *move(sift_value *document, const char *from, const char *path,
                        sift_value *value, sift_error *error)
{
    size_t length = strlen(from);
    if (strncmp(from, path, length) == 0) {
        if (path[length] == '\0')
            return sift_retain(document);
        if (path[length] == '/')
            return error_set(error, SIFT_ERROR_CONFLICT, "cannot move a value into itself");
    }

    sift_value *without = edit(document, from, OP_REMOVE, NULL, error);
    if (!without)
        return NULL;
    sift_value *result = edit(without, path, OP_ADD, value, error);
    sift_release(without);
    return result;
}

static const char *text_field(const sift_value *step, const char *name, sift_error *error)
{
    const sift_value *field = sift_get(step, name, strlen(name));
    if (!field || sift_type_of(field) != SIFT_STRING)
        return error_set(error, SIFT_ERROR_SYNTAX, "an operation needs the string '%s'", name);
    if (strlen(sift_bytes_of(field)) != sift_size(field))
        return error_set(error, SIFT_ERROR_ENCODING, "'%s' contains NUL", name);
    return sift_bytes_of(field);
}

static sift_value *apply(sift_value *document, const sift_value *step, sift_error *error)
{
    const char *name = text_field(step, "op", error);
    const char *path = name ? text_field(step, "path", error) : NULL;
    if (!path)
        return NULL;

    size_t op = 0;
    while (op < COUNT_OF(operations) && strcmp(operations[op].name, name) != 0)
        op++;
    if (op == COUNT_OF(operations))
        return error_set(error, SIFT_ERROR_SYNTAX, "unknown operation '%s'", name);

    sift_value *value = sift_get(step, "value", strlen("value"));
    if (operations[op].needs_value && !value)
        return error_set(error, SIFT_ERROR_SYNTAX, "'%s' needs a value", name);

    const char *from = NULL;
    if (operations[op].needs_from) {
        from = text_field(step, "from", error);
        value = from ? sift_resolve(document, from, error) : NULL;
        if (!value)
            return NULL;
    }

    switch (op) {
    case OP_MOVE:
        return move(document, from, path, value, error);
    case OP_COPY:
        return edit(document, path, OP_ADD, value, error);
    case OP_TEST: {
        const sift_value *found = sift_resolve(document, path, error);
        if (!found)
            return NULL;
        if (!sift_equal(found, value))
            return error_set(error, SIFT_ERROR_CONFLICT, "the test of '%s' failed", path);
        return sift_retain(document);
    }
    default:
        return edit(document, path, (operation)op, value, error);
    }
}

sift_value *sift_patch(sift_value *document, const sift_value *patch, sift_error *error)
{
    error_clear(error);
    if (sift_type_of(patch) != SIFT_ARRAY)
        return error_set(error, SIFT_ERROR_TYPE, "a patch must be an array");

    sift_value *current = sift_retain(document);
    for (size_t i = 0; current && i < sift_size(patch); i++) {
        sift_value *next = apply(current, sift_at(patch, i), error);
        sift_release(current);
        current = next;
    }
    return current;
}

sift_value *sift_merge(sift_value *document, sift_value *patch)
{
    if (sift_type_of(patch) != SIFT_OBJECT)
        return sift_retain(patch);

    bool keep = document && sift_type_of(document) == SIFT_OBJECT;
    sift_value *result = keep ? sift_copy(document) : sift_object();
    for (size_t i = 0; i < sift_size(patch); i++) {
        sift_value *key = sift_key_at(patch, i);
        sift_value *change = sift_at(patch, i);
        if (sift_type_of(change) == SIFT_NULL)
            sift_unset(result, sift_bytes_of(key), sift_size(key));
        else
            sift_set(result, key, sift_merge(value_member(result, key), change));
    }
    return result;
}

typedef struct {
    sift_value *patch;
    buffer path;
} differ;

static void diff_values(differ *d, sift_value *from, sift_value *to);

static void set_field(sift_value *step, const char *name, sift_value *value)
{
    sift_value *key = value_from_text(name);
    sift_set(step, key, value);
    sift_release(key);
}

static void record(differ *d, operation op, sift_value *value)
{
    sift_value *step = sift_object();
    set_field(step, "op", value_from_text(operations[op].name));
    set_field(step, "path", sift_string(d->path.bytes, d->path.length));
    if (operations[op].needs_value)
        set_field(step, "value", sift_retain(value));
    sift_append(d->patch, step);
}

static void diff_member(differ *d, const sift_value *key, sift_value *from, sift_value *to)
{
    size_t mark = d->path.length;
    buffer_add_char(&d->path, '/');
    for (size_t i = 0; i < sift_size(key); i++) {
        char c = sift_bytes_of(key)[i];
        if (c == '~')
            buffer_add_text(&d->path, "~0");
        else if (c == '/')
            buffer_add_text(&d->path, "~1");
        else
            buffer_add_char(&d->path, c);
    }
    diff_values(d, from, to);
    buffer_truncate(&d->path, mark);
}

static void diff_element(differ *d, size_t index, sift_value *from, sift_value *to)
{
    char token[24];
    size_t mark = d->path.length;
    snprintf(token, sizeof token, "/%zu", index);
    buffer_add_text(&d->path, token);
    diff_values(d, from, to);
    buffer_truncate(&d->path, mark);
}

static void diff_arrays(differ *d, const sift_value *from, const sift_value *to)
{
    size_t old_end = sift_size(from);
    size_t new_end = sift_size(to);

    /* Without this, one insertion would replace every element after it. */
    while (old_end > 0 && new_end > 0 &&
           sift_equal(sift_at(from, old_end - 1), sift_at(to, new_end - 1))) {
        old_end--;
        new_end--;
    }

    for (size_t i = 0; i < new_end; i++)
        diff_element(d, i, i < old_end ? sift_at(from, i) : NULL, sift_at(to, i));
    for (size_t i = old_end; i > new_end; i--)
        diff_element(d, i - 1, sift_at(from, i - 1), NULL);
}

static void diff_objects(differ *d, const sift_value *from, const sift_value *to)
{
    for (size_t i = 0; i < sift_size(from); i++) {
        const sift_value *key = sift_key_at(from, i);
        diff_member(d, key, sift_at(from, i), value_member(to, key));
    }
    for (size_t i = 0; i < sift_size(to); i++) {
        const sift_value *key = sift_key_at(to, i);
        if (!value_member(from, key))
            diff_member(d, key, NULL, sift_at(to, i));
    }
}

static void diff_values(differ *d, sift_value *from, sift_value *to)
{
    if (!from)
        record(d, OP_ADD, to);
    else if (!to)
        record(d, OP_REMOVE, NULL);
    else if (sift_type_of(from) == SIFT_ARRAY && sift_type_of(to) == SIFT_ARRAY)
        diff_arrays(d, from, to);
    else if (sift_type_of(from) == SIFT_OBJECT && sift_type_of(to) == SIFT_OBJECT)
        diff_objects(d, from, to);
    else if (!sift_equal(from, to))
        record(d, OP_REPLACE, to);
}

sift_value *sift_diff(sift_value *from, sift_value *to)
{
    differ d = {.patch = sift_array()};
    diff_values(&d, from, to);
    buffer_free(&d.path);
    return d.patch;
}
