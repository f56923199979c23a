// SPDX-License-Identifier: Apache-2.0

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "internal.h"

typedef struct {
    buffer out;
    sift_style style;
    size_t line_start;
    int depth;
} writer;

static const char short_escapes[128] = {
    ['"'] = '"', ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
    ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't',
};

static void write_value(writer *w, const sift_value *value);

static void write_number(writer *w, double number)
{
    char digits[32];
    if (!isfinite(number)) {
        buffer_add_text(&w->out, "null");
        return;
    }

    if (number == floor(number) && fabs(number) <= MAX_EXACT_INTEGER) {
        snprintf(digits, sizeof digits, "%lld", (long long)number);
    } else {
        /* Seventeen digits always read back, but would turn 0.1 into 0.10000000000000001. */
        for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
            snprintf(digits, sizeof digits, "%.*g", precision, number);
            if (strtod(digits, NULL) == number)
                break;
        }
    }
    buffer_add_text(&w->out, digits);
}

static void write_unit(writer *w, uint32_t unit)
{
    buffer_add_text(&w->out, "\\u");
    for (int shift = 12; shift >= 0; shift -= 4)
        buffer_add_char(&w->out, "0123456789abcdef"[unit >> shift & 0xF]);
}

static void write_character(writer *w, uint32_t point)
{
    if (point < COUNT_OF(short_escapes) && short_escapes[point]) {
        buffer_add_char(&w->out, '\\');
        buffer_add_char(&w->out, short_escapes[point]);
    } else if (point >= ' ' && (point < 0x7F || !w->style.ascii)) {
        utf8_encode(&w->out, point);
    } else if (point <= 0xFFFF) {
        write_unit(w, point);
    } else {
        point -= 0x10000;
        write_unit(w, 0xD800 + (point >> 10));
        write_unit(w, 0xDC00 + (point & 0x3FF));
    }
}

static void write_string(writer *w, const sift_value *string)
{
    const char *bytes = sift_bytes_of(string);
    size_t left = sift_size(string);

    buffer_add_char(&w->out, '"');
    while (left > 0) {
        uint32_t point;
        size_t size = utf8_decode(bytes, left, &point);
        if (size == 0) {
            point = REPLACEMENT_CHARACTER;
            size = 1;
        }
        write_character(w, point);
        bytes += size;
        left -= size;
    }
    buffer_add_char(&w->out, '"');
}

static void break_line(writer *w)
{
    if (w->style.indent <= 0)
        return;
    buffer_add_char(&w->out, '\n');
    w->line_start = w->out.length;
    buffer_add_repeated(&w->out, ' ', (size_t)w->depth * (size_t)w->style.indent);
}

static bool write_on_one_line(writer *w, const sift_value *array)
{
    if (w->style.indent <= 0 || w->style.width <= 0)
        return false;
    for (size_t i = 0; i < sift_size(array); i++) {
        if (sift_type_of(sift_at(array, i)) >= SIFT_ARRAY)
            return false;
    }

    size_t start = w->out.length;
    buffer_add_char(&w->out, '[');
    for (size_t i = 0; i < sift_size(array); i++) {
        if (i > 0)
            buffer_add_text(&w->out, ", ");
        write_value(w, sift_at(array, i));
    }
    buffer_add_char(&w->out, ']');

    size_t column = utf8_count(w->out.bytes + w->line_start, w->out.length - w->line_start);
    if (column <= (size_t)w->style.width)
        return true;
    buffer_truncate(&w->out, start);
    return false;
}

static void write_array(writer *w, const sift_value *array)
{
    if (write_on_one_line(w, array))
        return;

    buffer_add_char(&w->out, '[');
    w->depth++;
    for (size_t i = 0; i < sift_size(array); i++) {
        if (i > 0)
            buffer_add_char(&w->out, ',');
        break_line(w);
        write_value(w, sift_at(array, i));
    }
    w->depth--;
    if (sift_size(array) > 0)
        break_line(w);
    buffer_add_char(&w->out, ']');
}

static void write_object(writer *w, const sift_value *object)
{
    sift_value **sorted = w->style.sort_keys ? value_sorted_keys(object) : NULL;

    buffer_add_char(&w->out, '{');
    w->depth++;
    for (size_t i = 0; i < sift_size(object); i++) {
        const sift_value *key = sorted ? sorted[i] : sift_key_at(object, i);
        if (i > 0)
            buffer_add_char(&w->out, ',');
        break_line(w);
        write_string(w, key);
        buffer_add_text(&w->out, w->style.indent > 0 ? ": " : ":");
        write_value(w, value_member(object, key));
    }
    w->depth--;
    if (sift_size(object) > 0)
        break_line(w);
    buffer_add_char(&w->out, '}');
    free(sorted);
}

static void write_value(writer *w, const sift_value *value)
{
    switch (sift_type_of(value)) {
    case SIFT_NULL:
        buffer_add_text(&w->out, "null");
        break;
    case SIFT_BOOLEAN:
        buffer_add_text(&w->out, sift_is_true(value) ? "true" : "false");
        break;
    case SIFT_NUMBER:
        write_number(w, sift_number_of(value));
        break;
    case SIFT_STRING:
        write_string(w, value);
        break;
    case SIFT_ARRAY:
        write_array(w, value);
        break;
    case SIFT_OBJECT:
        write_object(w, value);
        break;
    }
}

char *sift_write(const sift_value *value, const sift_style *style)
{
    writer w = {0};
    if (style)
        w.style = *style;
    write_value(&w, value);
    return buffer_take(&w.out);
}
