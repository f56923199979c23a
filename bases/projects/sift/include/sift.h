// SPDX-License-Identifier: Apache-2.0

#ifndef SIFT_H
#define SIFT_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Values are reference counted. A function returns a new reference and borrows its arguments,
 * unless its comment says otherwise. The process aborts if memory runs out.
 */
typedef struct sift_value sift_value;
typedef struct sift_query sift_query;
typedef struct sift_regex sift_regex;

/* Values of different types sort in this order. */
typedef enum {
    SIFT_NULL,
    SIFT_BOOLEAN,
    SIFT_NUMBER,
    SIFT_STRING,
    SIFT_ARRAY,
    SIFT_OBJECT
} sift_type;

typedef enum {
    SIFT_OK,
    SIFT_ERROR_SYNTAX,
    SIFT_ERROR_ENCODING,
    SIFT_ERROR_LIMIT,
    SIFT_ERROR_TYPE,
    SIFT_ERROR_RANGE,
    SIFT_ERROR_NOT_FOUND,
    SIFT_ERROR_CONFLICT
} sift_status;

/* Lines and columns count characters from 1, and are 0 for an error that has no place. */
typedef struct {
    sift_status status;
    int line;
    int column;
    char message[120];
} sift_error;

#define SIFT_MAX_DEPTH 128

sift_value *sift_null(void);
sift_value *sift_boolean(bool truth);
sift_value *sift_number(double number);
/* The bytes must be UTF-8. They may include NUL. */
sift_value *sift_string(const char *bytes, size_t length);
sift_value *sift_array(void);
sift_value *sift_object(void);
sift_value *sift_retain(sift_value *value);
void sift_release(sift_value *value);
/* The copy shares its elements with the original. */
sift_value *sift_copy(sift_value *value);

sift_type sift_type_of(const sift_value *value);
const char *sift_type_name(sift_type type);
/* Only null and false are not true. */
bool sift_is_true(const sift_value *value);
double sift_number_of(const sift_value *value);
const char *sift_bytes_of(const sift_value *value);
/* Bytes of a string, elements of an array or members of an object. */
size_t sift_size(const sift_value *value);
int sift_compare(const sift_value *left, const sift_value *right);
bool sift_equal(const sift_value *left, const sift_value *right);

/* These lend their result, which is NULL if there is none. Members keep their order. */
sift_value *sift_at(const sift_value *container, size_t index);
sift_value *sift_key_at(const sift_value *object, size_t index);
sift_value *sift_get(const sift_value *object, const char *key, size_t length);

/* These take over the caller's reference to `item`, even if they fail. */
void sift_append(sift_value *array, sift_value *item);
bool sift_insert(sift_value *array, size_t index, sift_value *item);
bool sift_replace(sift_value *array, size_t index, sift_value *item);
void sift_set(sift_value *object, sift_value *key, sift_value *item);

bool sift_remove_at(sift_value *container, size_t index);
bool sift_unset(sift_value *object, const char *key, size_t length);

enum {
    SIFT_READ_COMMENTS = 1 << 0,
    SIFT_READ_TRAILING_COMMAS = 1 << 1,
    SIFT_READ_UNIQUE_KEYS = 1 << 2
};

/* Here and below, failure returns NULL and fills `error`, which may itself be NULL. */
sift_value *sift_read(const char *text, size_t length, unsigned flags, sift_error *error);

typedef struct {
    int indent; /* 0 writes a single line */
    int width;  /* an array of scalars that ends by this column stays on one line */
    bool sort_keys;
    bool ascii;
} sift_style;

/* The caller frees the text. A NULL style is the compact one. */
char *sift_write(const sift_value *value, const sift_style *style);

/* JSON Pointer (RFC 6901). The result is lent. */
sift_value *sift_resolve(sift_value *document, const char *pointer, sift_error *error);
/* JSON Patch (RFC 6902) and Merge Patch (RFC 7386). The document itself never changes. */
sift_value *sift_patch(sift_value *document, const sift_value *patch, sift_error *error);
sift_value *sift_merge(sift_value *document, sift_value *patch);
sift_value *sift_diff(sift_value *from, sift_value *to);

#define SIFT_MAX_GROUPS 10

/* Byte offsets. Both are -1 for a group that took no part in the match. */
typedef struct {
    ptrdiff_t start;
    ptrdiff_t end;
} sift_span;

sift_regex *sift_regex_compile(const char *pattern, size_t length, sift_error *error);
/* Group 0, the whole match, is counted. */
int sift_regex_groups(const sift_regex *regex);
bool sift_regex_search(const sift_regex *regex, const char *text, size_t length, size_t from,
                       sift_span groups[SIFT_MAX_GROUPS]);
void sift_regex_free(sift_regex *regex);

sift_query *sift_query_compile(const char *text, sift_error *error);
sift_value *sift_query_run(const sift_query *query, sift_value *document, sift_error *error);
void sift_query_free(sift_query *query);

#endif
