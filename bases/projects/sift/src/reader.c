// SPDX-License-Identifier: Apache-2.0

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define END_OF_TEXT (-1)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *text;
    size_t length;
    size_t offset;
    unsigned flags;
    int depth;
    sift_error *error;
} reader;

static sift_value *read_value(reader *in);

static int peek(const reader *in)
{
    return in->offset < in->length ? (unsigned char)in->text[in->offset] : END_OF_TEXT;
}

static bool accept(reader *in, const char *word)
{
    size_t length = strlen(word);
    if (in->length - in->offset < length || memcmp(in->text + in->offset, word, length) != 0)
        return false;
    in->offset += length;
    return true;
}

static bool fail(reader *in, sift_status status, const char *message)
{
    error_set(in->error, status, "%s", message);
    error_locate(in->error, in->text, in->offset);
    return false;
}

static bool skip_blanks(reader *in)
{
    for (;;) {
        while (IS_SPACE(peek(in)))
            in->offset++;
        if (!(in->flags & SIFT_READ_COMMENTS))
            return true;

        size_t start = in->offset;
        if (accept(in, "//")) {
            while (peek(in) != '\n' && peek(in) != END_OF_TEXT)
                in->offset++;
        } else if (accept(in, "/*")) {
            ptrdiff_t end = utf8_find(in->text, in->length, "*/", 2, in->offset);
            if (end < 0) {
                in->offset = start;
                return fail(in, SIFT_ERROR_SYNTAX, "unterminated comment");
            }
            in->offset = (size_t)end + 2;
        } else {
            return true;
        }
    }
}

static bool read_hex(reader *in, uint32_t *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++) {
        int c = peek(in);
        int digit;
        if (IS_DIGIT(c))
            digit = c - '0';
        else if (c >= 'a' && c <= 'f')
            digit = c - 'a' + 10;
        else if (c >= 'A' && c <= 'F')
            digit = c - 'A' + 10;
        else
            return fail(in, SIFT_ERROR_SYNTAX, "expected a hexadecimal digit");
        *unit = *unit * 16 + (uint32_t)digit;
        in->offset++;
    }
    return true;
}

static bool read_code_point(reader *in, buffer *out)
{
    uint32_t point;
    if (!read_hex(in, &point))
        return false;
    if (IS_LOW_SURROGATE(point))
        return fail(in, SIFT_ERROR_ENCODING, "unpaired surrogate");

    if (IS_HIGH_SURROGATE(point)) {
        uint32_t low = 0;
        if (accept(in, "\\u") && !read_hex(in, &low))
            return false;
        if (!IS_LOW_SURROGATE(low))
            return fail(in, SIFT_ERROR_ENCODING, "unpaired surrogate");
        point = 0x10000 + ((point - 0xD800) << 10) + (low - 0xDC00);
    }
    utf8_encode(out, point);
    return true;
}

static bool read_escape(reader *in, buffer *out)
{
    int c = peek(in);
    switch (c) {
    case '"':
    case '\\':
    case '/':
        break;
    case 'b':
        c = '\b';
        break;
    case 'f':
        c = '\f';
        break;
    case 'n':
        c = '\n';
        break;
    case 'r':
        c = '\r';
        break;
    case 't':
        c = '\t';
        break;
    case 'u':
        in->offset++;
        return read_code_point(in, out);
    default:
        return fail(in, SIFT_ERROR_SYNTAX, "unknown escape");
    }
    buffer_add_char(out, (char)c);
    in->offset++;
    return true;
}

static bool read_character(reader *in, buffer *out)
{
    int c = peek(in);
    if (c == END_OF_TEXT)
        return fail(in, SIFT_ERROR_SYNTAX, "unterminated string");
    if (c < ' ')
        return fail(in, SIFT_ERROR_SYNTAX, "control character in a string");
    if (accept(in, "\\"))
        return read_escape(in, out);

    uint32_t point;
    size_t size = utf8_decode(in->text + in->offset, in->length - in->offset, &point);
    if (size == 0)
        return fail(in, SIFT_ERROR_ENCODING, "invalid UTF-8");
    buffer_add(out, in->text + in->offset, size);
    in->offset += size;
    return true;
}

static sift_value *read_string(reader *in)
{
    buffer out = {0};
    in->offset++;
    while (!accept(in, "\"")) {
        if (!read_character(in, &out)) {
            buffer_free(&out);
            return NULL;
        }
    }
    return buffer_take_string(&out);
}

static bool skip_digits(reader *in)
{
    if (!IS_DIGIT(peek(in)))
        return fail(in, SIFT_ERROR_SYNTAX, "expected a digit");
    while (IS_DIGIT(peek(in)))
        in->offset++;
    return true;
}

static bool skip_number(reader *in)
{
    accept(in, "-");
    if (accept(in, "0")) {
        if (IS_DIGIT(peek(in)))
            return fail(in, SIFT_ERROR_SYNTAX, "leading zero");
    } else if (!skip_digits(in)) {
        return false;
    }

    if (accept(in, ".") && !skip_digits(in))
        return false;
    if (accept(in, "e") || accept(in, "E")) {
        if (!accept(in, "+"))
            accept(in, "-");
        return skip_digits(in);
    }
    return true;
}

static sift_value *read_number(reader *in)
{
    size_t start = in->offset;
    if (!skip_number(in))
        return NULL;

    /* The text need not end in NUL, and strtod would read on. */
    buffer digits = {0};
    buffer_add(&digits, in->text + start, in->offset - start);
    double number = strtod(digits.bytes, NULL);
    buffer_free(&digits);

    if (isinf(number)) {
        in->offset = start;
        fail(in, SIFT_ERROR_RANGE, "number is too large");
        return NULL;
    }
    return sift_number(number);
}

static bool read_element(reader *in, sift_value *array)
{
    sift_value *item = read_value(in);
    if (!item)
        return false;
    sift_append(array, item);
    return true;
}

static bool read_member(reader *in, sift_value *object)
{
    size_t start = in->offset;
    if (peek(in) != '"')
        return fail(in, SIFT_ERROR_SYNTAX, "expected a key");
    sift_value *key = read_string(in);
    if (!key)
        return false;

    sift_value *item = NULL;
    if ((in->flags & SIFT_READ_UNIQUE_KEYS) && value_member(object, key)) {
        in->offset = start;
        fail(in, SIFT_ERROR_CONFLICT, "duplicate key");
        goto done;
    }
    if (!skip_blanks(in))
        goto done;
    if (!accept(in, ":")) {
        fail(in, SIFT_ERROR_SYNTAX, "expected ':'");
        goto done;
    }
    item = read_value(in);

done:;
    bool complete = item != NULL;
    if (complete)
        sift_set(object, key, item);
    sift_release(key);
    return complete;
}

static bool read_entries(reader *in, sift_value *container)
{
    bool is_array = sift_type_of(container) == SIFT_ARRAY;
    const char *close = is_array ? "]" : "}";
    bool may_close = true;

    while (skip_blanks(in)) {
        if (may_close && accept(in, close))
            return true;
        if (!(is_array ? read_element(in, container) : read_member(in, container)))
            break;
        if (!skip_blanks(in))
            break;
        if (accept(in, close))
            return true;
        if (!accept(in, ","))
            return fail(in, SIFT_ERROR_SYNTAX,
                        is_array ? "expected ',' or ']'" : "expected ',' or '}'");
        may_close = in->flags & SIFT_READ_TRAILING_COMMAS;
    }
    return false;
}

static sift_value *read_container(reader *in)
{
    if (in->depth == SIFT_MAX_DEPTH) {
        fail(in, SIFT_ERROR_LIMIT, "nested too deeply");
        return NULL;
    }

    sift_value *container = peek(in) == '[' ? sift_array() : sift_object();
    in->offset++;
    in->depth++;
    if (!read_entries(in, container)) {
        sift_release(container);
        return NULL;
    }
    in->depth--;
    return container;
}

static sift_value *read_value(reader *in)
{
    if (!skip_blanks(in))
        return NULL;

    int c = peek(in);
    if (c == '[' || c == '{')
        return read_container(in);
    if (c == '"')
        return read_string(in);
    if (c == '-' || IS_DIGIT(c))
        return read_number(in);
    if (accept(in, "null"))
        return sift_null();
    if (accept(in, "true"))
        return sift_boolean(true);
    if (accept(in, "false"))
        return sift_boolean(false);

    fail(in, SIFT_ERROR_SYNTAX, c == END_OF_TEXT ? "unexpected end" : "expected a value");
    return NULL;
}

sift_value *sift_read(const char *text, size_t length, unsigned flags, sift_error *error)
{
    reader in = {.text = text, .length = length, .flags = flags, .error = error};
    error_clear(error);
    accept(&in, BYTE_ORDER_MARK);

    sift_value *value = read_value(&in);
    if (value && skip_blanks(&in)) {
        if (peek(&in) == END_OF_TEXT)
            return value;
        fail(&in, SIFT_ERROR_SYNTAX, "text after the value");
    }
    sift_release(value);
    return NULL;
}

sift_value *read_string_at(const char *text, size_t length, size_t *offset, sift_error *error)
{
    reader in = {.text = text, .length = length, .offset = *offset, .error = error};
    sift_value *string = read_string(&in);
    *offset = in.offset;
    return string;
}

sift_value *read_number_at(const char *text, size_t length, size_t *offset, sift_error *error)
{
    reader in = {.text = text, .length = length, .offset = *offset, .error = error};
    sift_value *number = read_number(&in);
    *offset = in.offset;
    return number;
}
