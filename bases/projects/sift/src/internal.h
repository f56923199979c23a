// SPDX-License-Identifier: Apache-2.0

#ifndef SIFT_INTERNAL_H
#define SIFT_INTERNAL_H

#include <stdint.h>

#include "sift.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The tests of <ctype.h> depend on the locale. */
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define IS_LOWER(c) ((c) >= 'a' && (c) <= 'z')
#define IS_UPPER(c) ((c) >= 'A' && (c) <= 'Z')
#define IS_WORD(c) (IS_LOWER(c) || IS_UPPER(c) || IS_DIGIT(c) || (c) == '_')
#define IS_SPACE(c) ((c) == ' ' || (c) == '\t' || (c) == '\n' || (c) == '\r')

#define MAX_CODE_POINT 0x10FFFF
#define REPLACEMENT_CHARACTER 0xFFFD
#define IS_CONTINUATION(byte) (((unsigned char)(byte) & 0xC0) == 0x80)
#define IS_HIGH_SURROGATE(point) ((point) >= 0xD800 && (point) <= 0xDBFF)
#define IS_LOW_SURROGATE(point) ((point) >= 0xDC00 && (point) <= 0xDFFF)

/* Up to here, a double holds every integer. */
#define MAX_EXACT_INTEGER 9007199254740992.0

typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} buffer;

void *sift_allocate(size_t count, size_t size);
void *sift_reserve(void *block, size_t *capacity, size_t needed, size_t size);

void buffer_add(buffer *out, const char *bytes, size_t length);
void buffer_add_char(buffer *out, char c);
void buffer_add_text(buffer *out, const char *text);
void buffer_add_repeated(buffer *out, char c, size_t count);
void buffer_truncate(buffer *out, size_t length);
char *buffer_take(buffer *out);
sift_value *buffer_take_string(buffer *out);
void buffer_free(buffer *out);

void error_clear(sift_error *error);
/* Returns NULL, for the failing caller to pass on. */
void *error_set(sift_error *error, sift_status status, const char *format, ...);
void error_locate(sift_error *error, const char *text, size_t offset);

/* Returns the number of bytes read, or 0 if they are not the shortest form of a character. */
size_t utf8_decode(const char *bytes, size_t length, uint32_t *point);
void utf8_encode(buffer *out, uint32_t point);
size_t utf8_count(const char *bytes, size_t length);
size_t utf8_offset(const char *bytes, size_t length, size_t characters);
uint32_t utf8_upper(uint32_t point);
uint32_t utf8_lower(uint32_t point);
ptrdiff_t utf8_find(const char *text, size_t length, const char *part, size_t size, size_t from);

/* The literals of a query are those of JSON. These leave `*offset` after the literal. */
sift_value *read_string_at(const char *text, size_t length, size_t *offset, sift_error *error);
sift_value *read_number_at(const char *text, size_t length, size_t *offset, sift_error *error);

sift_value *value_from_text(const char *text);
sift_value *value_member(const sift_value *object, const sift_value *key);
/* The caller frees the list, but does not own the keys in it. */
sift_value **value_sorted_keys(const sift_value *object);

#endif
