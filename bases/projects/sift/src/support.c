// SPDX-License-Identifier: Apache-2.0

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define FIRST_CAPACITY 4

static _Noreturn void out_of_memory(void)
{
    fputs("sift: out of memory\n", stderr);
    abort();
}

void *sift_allocate(size_t count, size_t size)
{
    /* calloc may answer a request for nothing with NULL. */
    void *block = calloc(count ? count : 1, size);
    if (!block)
        out_of_memory();
    return block;
}

void *sift_reserve(void *block, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return block;

    size_t grown = *capacity ? *capacity : FIRST_CAPACITY;
    while (grown < needed) {
        if (grown > SIZE_MAX / 2 / size)
            out_of_memory();
        grown *= 2;
    }
    block = realloc(block, grown * size);
    if (!block)
        out_of_memory();
    *capacity = grown;
    return block;
}

static char *extend(buffer *out, size_t length)
{
    out->bytes = sift_reserve(out->bytes, &out->capacity, out->length + length + 1, 1);
    char *room = out->bytes + out->length;
    out->length += length;
    out->bytes[out->length] = '\0';
    return room;
}

void buffer_add(buffer *out, const char *bytes, size_t length)
{
    if (length > 0)
        memcpy(extend(out, length), bytes, length);
}

void buffer_add_char(buffer *out, char c)
{
    *extend(out, 1) = c;
}

void buffer_add_text(buffer *out, const char *text)
{
    buffer_add(out, text, strlen(text));
}

void buffer_add_repeated(buffer *out, char c, size_t count)
{
    memset(extend(out, count), c, count);
}

void buffer_truncate(buffer *out, size_t length)
{
    if (length < out->length) {
        out->length = length;
        out->bytes[length] = '\0';
    }
}

char *buffer_take(buffer *out)
{
    char *text = out->bytes ? out->bytes : sift_allocate(1, 1);
    *out = (buffer){0};
    return text;
}

sift_value *buffer_take_string(buffer *out)
{
    sift_value *string = sift_string(out->bytes, out->length);
    buffer_free(out);
    return string;
}

void buffer_free(buffer *out)
{
    free(out->bytes);
    *out = (buffer){0};
}

void error_clear(sift_error *error)
{
    if (error)
        *error = (sift_error){.status = SIFT_OK};
}

void *error_set(sift_error *error, sift_status status, const char *format, ...)
{
    if (!error)
        return NULL;

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    error->line = 0;
    error->column = 0;
    return NULL;
}

void error_locate(sift_error *error, const char *text, size_t offset)
{
    /* Errors travel outwards, and the innermost place is the most exact. */
    if (!error || error->line != 0)
        return;

    size_t line_start = 0;
    error->line = 1;
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            error->line++;
            line_start = i + 1;
        }
    }
    error->column = (int)utf8_count(text + line_start, offset - line_start) + 1;
}
