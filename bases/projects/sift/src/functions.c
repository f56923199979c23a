// SPDX-License-Identifier: Apache-2.0

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "query.h"

#define MAX_RANGE 1000000

static sift_value *discard(sift_value *value)
{
    sift_release(value);
    return NULL;
}

static sift_value *apply_to(call *c, size_t index)
{
    sift_value *item = sift_at(c->input, index);
    if (c->node->count == 0)
        return sift_retain(item);
    return evaluate(c->machine, c->node->children[0], item);
}

static void keep(sift_value *result, const sift_value *source, size_t index, sift_value *item)
{
    if (sift_type_of(result) == SIFT_OBJECT)
        sift_set(result, sift_key_at(source, index), item);
    else
        sift_append(result, item);
}

static sift_value *empty_like(const sift_value *container)
{
    return sift_type_of(container) == SIFT_OBJECT ? sift_object() : sift_array();
}

static sift_value *fn_type(call *c)
{
    return value_from_text(sift_type_name(sift_type_of(c->input)));
}

static sift_value *fn_length(call *c)
{
    size_t size = sift_size(c->input);
    if (sift_type_of(c->input) == SIFT_STRING)
        size = utf8_count(sift_bytes_of(c->input), size);
    return sift_number((double)size);
}

static sift_value *fn_keys(call *c)
{
    sift_value *keys = sift_array();
    for (size_t i = 0; i < sift_size(c->input); i++)
        sift_append(keys, sift_retain(sift_key_at(c->input, i)));
    return keys;
}

static sift_value *fn_values(call *c)
{
    sift_value *values = sift_array();
    for (size_t i = 0; i < sift_size(c->input); i++)
        sift_append(values, sift_retain(sift_at(c->input, i)));
    return values;
}

static sift_value *fn_map(call *c)
{
    sift_value *result = empty_like(c->input);
    for (size_t i = 0; i < sift_size(c->input); i++) {
        sift_value *item = apply_to(c, i);
        if (!item)
            return discard(result);
        keep(result, c->input, i, item);
    }
    return result;
}

static sift_value *fn_select(call *c)
{
    sift_value *result = empty_like(c->input);
    for (size_t i = 0; i < sift_size(c->input); i++) {
        sift_value *verdict = apply_to(c, i);
        if (!verdict)
            return discard(result);
        if (sift_is_true(verdict))
            keep(result, c->input, i, sift_retain(sift_at(c->input, i)));
        sift_release(verdict);
    }
    return result;
}

static sift_value *quantify(call *c, bool decisive)
{
    for (size_t i = 0; i < sift_size(c->input); i++) {
        sift_value *verdict = apply_to(c, i);
        if (!verdict)
            return NULL;
        bool truth = sift_is_true(verdict);
        sift_release(verdict);
        if (truth == decisive)
            return sift_boolean(decisive);
    }
    return sift_boolean(!decisive);
}

static sift_value *fn_any(call *c)
{
    return quantify(c, true);
}

static sift_value *fn_all(call *c)
{
    return quantify(c, false);
}

static sift_value *fn_sum(call *c)
{
    sift_value *total = sift_null();
    for (size_t i = 0; total && i < sift_size(c->input); i++) {
        sift_value *term = apply_to(c, i);
        sift_value *next = term ? evaluate_sum(total, term, c->error) : NULL;
        sift_release(term);
        sift_release(total);
        total = next;
    }
    return total;
}

static sift_value *extreme(call *c, int direction)
{
    if (sift_size(c->input) == 0)
        return sift_null();
    sift_value *keys = fn_map(c);
    if (!keys)
        return NULL;

    size_t best = 0;
    for (size_t i = 1; i < sift_size(keys); i++) {
        if (sift_compare(sift_at(keys, i), sift_at(keys, best)) == direction)
            best = i;
    }
    sift_release(keys);
    return sift_retain(sift_at(c->input, best));
}

static sift_value *fn_min(call *c)
{
    return extreme(c, -1);
}

static sift_value *fn_max(call *c)
{
    return extreme(c, 1);
}

/* qsort is not stable, and sorting by one key after another relies on that. */
static void merge_sort(size_t *order, size_t *spare, size_t count, const sift_value *keys)
{
    if (count < 2)
        return;

    size_t half = count / 2;
    merge_sort(order, spare, half, keys);
    merge_sort(order + half, spare, count - half, keys);
    memcpy(spare, order, half * sizeof *order);

    size_t left = 0, right = half, out = 0;
    while (left < half) {
        if (right < count &&
            sift_compare(sift_at(keys, order[right]), sift_at(keys, spare[left])) < 0)
            order[out++] = order[right++];
        else
            order[out++] = spare[left++];
    }
}

typedef enum { KEEP_ALL, KEEP_FIRST, KEEP_TOGETHER } tie_rule;

static sift_value *arrange(call *c, tie_rule ties)
{
    sift_value *keys = fn_map(c);
    if (!keys)
        return NULL;

    size_t count = sift_size(keys);
    size_t *order = sift_allocate(2 * count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    merge_sort(order, order + count, count, keys);

    sift_value *result = sift_array();
    sift_value *target = result;
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && sift_equal(sift_at(keys, order[i - 1]), sift_at(keys, order[i]));
        if (ties == KEEP_FIRST && tied)
            continue;
        if (ties == KEEP_TOGETHER && !tied) {
            target = sift_array();
            sift_append(result, target);
        }
        sift_append(target, sift_retain(sift_at(c->input, order[i])));
    }
    free(order);
    sift_release(keys);
    return result;
}

static sift_value *fn_sort(call *c)
{
    return arrange(c, KEEP_ALL);
}

static sift_value *fn_unique(call *c)
{
    return arrange(c, KEEP_FIRST);
}

static sift_value *fn_group(call *c)
{
    return arrange(c, KEEP_TOGETHER);
}

static sift_value *fn_reverse(call *c)
{
    sift_value *result = sift_array();
    for (size_t i = sift_size(c->input); i > 0; i--)
        sift_append(result, sift_retain(sift_at(c->input, i - 1)));
    return result;
}

static void flatten_into(sift_value *result, const sift_value *array, int64_t depth)
{
    for (size_t i = 0; i < sift_size(array); i++) {
        sift_value *item = sift_at(array, i);
        if (depth > 0 && sift_type_of(item) == SIFT_ARRAY)
            flatten_into(result, item, depth - 1);
        else
            sift_append(result, sift_retain(item));
    }
}

static sift_value *fn_flatten(call *c)
{
    int64_t depth = INT64_MAX;
    if (c->arguments[0] && !evaluate_integer(c->arguments[0], &depth, c->error))
        return NULL;
    if (depth < 0)
        return error_set(c->error, SIFT_ERROR_RANGE, "the depth cannot be negative");

    sift_value *result = sift_array();
    flatten_into(result, c->input, depth);
    return result;
}

static sift_value *fn_range(call *c)
{
    int64_t start = 0, end;
    if (c->node->count == 2 && !evaluate_integer(c->arguments[0], &start, c->error))
        return NULL;
    if (!evaluate_integer(c->arguments[c->node->count - 1], &end, c->error))
        return NULL;
    if (end - start > MAX_RANGE)
        return error_set(c->error, SIFT_ERROR_LIMIT, "the range is too long");

    sift_value *result = sift_array();
    for (int64_t i = start; i < end; i++)
        sift_append(result, sift_number((double)i));
    return result;
}

#define NUMERIC_FUNCTION(name, operation)                        \
    static sift_value *name(call *c)                             \
    {                                                            \
        return sift_number(operation(sift_number_of(c->input))); \
    }

NUMERIC_FUNCTION(fn_abs, fabs)
NUMERIC_FUNCTION(fn_ceil, ceil)
NUMERIC_FUNCTION(fn_floor, floor)
NUMERIC_FUNCTION(fn_round, round)

static void add_as_text(buffer *out, const sift_value *value)
{
    if (sift_type_of(value) == SIFT_STRING) {
        buffer_add(out, sift_bytes_of(value), sift_size(value));
    } else {
        char *text = sift_write(value, NULL);
        buffer_add_text(out, text);
        free(text);
    }
}

static sift_value *fn_text(call *c)
{
    buffer out = {0};
    add_as_text(&out, c->input);
    return buffer_take_string(&out);
}

/* A place in the data or in a pattern would be taken for one in the query. */
static void *drop_place(sift_error *error)
{
    error->line = 0;
    error->column = 0;
    return NULL;
}

static sift_value *fn_parse(call *c)
{
    sift_value *value = sift_read(sift_bytes_of(c->input), sift_size(c->input), 0, c->error);
    return value ? value : drop_place(c->error);
}

static sift_value *fn_join(call *c)
{
    buffer out = {0};
    for (size_t i = 0; i < sift_size(c->input); i++) {
        const sift_value *item = sift_at(c->input, i);
        if (i > 0 && c->arguments[0])
            add_as_text(&out, c->arguments[0]);
        if (sift_type_of(item) != SIFT_NULL)
            add_as_text(&out, item);
    }
    return buffer_take_string(&out);
}

static sift_value *fn_split(call *c)
{
    const char *text = sift_bytes_of(c->input);
    size_t length = sift_size(c->input);
    size_t gap = sift_size(c->arguments[0]);
    sift_value *parts = sift_array();
    size_t start = 0;

    if (gap == 0) {
        while (start < length) {
            size_t size = utf8_offset(text + start, length - start, 1);
            sift_append(parts, sift_string(text + start, size));
            start += size;
        }
        return parts;
    }

    ptrdiff_t end;
    while ((end = utf8_find(text, length, sift_bytes_of(c->arguments[0]), gap, start)) >= 0) {
        sift_append(parts, sift_string(text + start, (size_t)end - start));
        start = (size_t)end + gap;
    }
    sift_append(parts, sift_string(text + start, length - start));
    return parts;
}

static sift_value *fn_trim(call *c)
{
    const char *start = sift_bytes_of(c->input);
    const char *end = start + sift_size(c->input);
    while (start < end && IS_SPACE(*start))
        start++;
    while (end > start && IS_SPACE(end[-1]))
        end--;
    return sift_string(start, (size_t)(end - start));
}

static sift_value *convert(call *c, uint32_t (*change)(uint32_t))
{
    const char *text = sift_bytes_of(c->input);
    size_t length = sift_size(c->input);
    buffer out = {0};

    for (size_t offset = 0; offset < length;) {
        uint32_t point;
        size_t size = utf8_decode(text + offset, length - offset, &point);
        if (size == 0) {
            buffer_free(&out);
            return error_set(c->error, SIFT_ERROR_ENCODING, "invalid UTF-8");
        }
        utf8_encode(&out, change(point));
        offset += size;
    }
    return buffer_take_string(&out);
}

static sift_value *fn_lower(call *c)
{
    return convert(c, utf8_lower);
}

static sift_value *fn_upper(call *c)
{
    return convert(c, utf8_upper);
}

static sift_regex *pattern_of(call *c)
{
    const sift_value *pattern = c->arguments[0];
    sift_regex *regex = sift_regex_compile(sift_bytes_of(pattern), sift_size(pattern), c->error);
    return regex ? regex : drop_place(c->error);
}

static sift_value *fn_match(call *c)
{
    const char *text = sift_bytes_of(c->input);
    sift_span groups[SIFT_MAX_GROUPS];
    sift_regex *regex = pattern_of(c);
    if (!regex)
        return NULL;

    sift_value *result = sift_null();
    if (sift_regex_search(regex, text, sift_size(c->input), 0, groups)) {
        result = sift_array();
        for (int i = 0; i < sift_regex_groups(regex); i++) {
            if (groups[i].start < 0)
                sift_append(result, sift_null());
            else
                sift_append(result, sift_string(text + groups[i].start,
                                                (size_t)(groups[i].end - groups[i].start)));
        }
    }
    sift_regex_free(regex);
    return result;
}

static void expand(buffer *out, const sift_value *template, const char *text,
                   const sift_span *groups)
{
    const char *bytes = sift_bytes_of(template);
    for (size_t i = 0; i < sift_size(template); i++) {
        if (bytes[i] == '$' && IS_DIGIT(bytes[i + 1])) {
            sift_span group = groups[bytes[++i] - '0'];
            if (group.start >= 0)
                buffer_add(out, text + group.start, (size_t)(group.end - group.start));
        } else {
            buffer_add_char(out, bytes[i]);
            if (bytes[i] == '$' && bytes[i + 1] == '$')
                i++;
        }
    }
}

static sift_value *fn_replace(call *c)
{
    const char *text = sift_bytes_of(c->input);
    size_t length = sift_size(c->input);
    sift_span groups[SIFT_MAX_GROUPS];
    sift_regex *regex = pattern_of(c);
    if (!regex)
        return NULL;

    buffer out = {0};
    size_t copied = 0;
    size_t from = 0;
    while (sift_regex_search(regex, text, length, from, groups)) {
        buffer_add(&out, text + copied, (size_t)groups[0].start - copied);
        expand(&out, c->arguments[1], text, groups);
        copied = from = (size_t)groups[0].end;

        /* An empty match would be found again and again. */
        if (groups[0].start == groups[0].end) {
            if (from == length)
                break;
            from += utf8_offset(text + from, length - from, 1);
        }
    }
    buffer_add(&out, text + copied, length - copied);
    sift_regex_free(regex);
    return buffer_take_string(&out);
}

static sift_value *fn_merge(call *c)
{
    return sift_merge(c->input, c->arguments[0]);
}

static sift_value *fn_patch(call *c)
{
    return sift_patch(c->input, c->arguments[0], c->error);
}

static sift_value *fn_diff(call *c)
{
    return sift_diff(c->input, c->arguments[0]);
}

#define EACH 0u
#define ANY (~0u)
#define NUMBER TYPE_BIT(SIFT_NUMBER)
#define STRING TYPE_BIT(SIFT_STRING)
#define ARRAY TYPE_BIT(SIFT_ARRAY)
#define OBJECT TYPE_BIT(SIFT_OBJECT)

/* In alphabetical order, for the binary search. */
static const function functions[] = {
    {"abs", fn_abs, NUMBER, {0}, 0, 0},
    {"all", fn_all, ARRAY, {EACH}, 0, 1},
    {"any", fn_any, ARRAY, {EACH}, 0, 1},
    {"ceil", fn_ceil, NUMBER, {0}, 0, 0},
    {"diff", fn_diff, ANY, {ANY}, 1, 1},
    {"flatten", fn_flatten, ARRAY, {NUMBER}, 0, 1},
    {"floor", fn_floor, NUMBER, {0}, 0, 0},
    {"group", fn_group, ARRAY, {EACH}, 0, 1},
    {"join", fn_join, ARRAY, {STRING}, 0, 1},
    {"keys", fn_keys, OBJECT, {0}, 0, 0},
    {"length", fn_length, STRING | ARRAY | OBJECT, {0}, 0, 0},
    {"lower", fn_lower, STRING, {0}, 0, 0},
    {"map", fn_map, ARRAY | OBJECT, {EACH}, 1, 1},
    {"match", fn_match, STRING, {STRING}, 1, 1},
    {"max", fn_max, ARRAY, {EACH}, 0, 1},
    {"merge", fn_merge, ANY, {ANY}, 1, 1},
    {"min", fn_min, ARRAY, {EACH}, 0, 1},
    {"parse", fn_parse, STRING, {0}, 0, 0},
    {"patch", fn_patch, ANY, {ARRAY}, 1, 1},
    {"range", fn_range, ANY, {NUMBER, NUMBER}, 1, 2},
    {"replace", fn_replace, STRING, {STRING, STRING}, 2, 2},
    {"reverse", fn_reverse, ARRAY, {0}, 0, 0},
    {"round", fn_round, NUMBER, {0}, 0, 0},
    {"select", fn_select, ARRAY | OBJECT, {EACH}, 0, 1},
    {"sort", fn_sort, ARRAY, {EACH}, 0, 1},
    {"split", fn_split, STRING, {STRING}, 1, 1},
    {"sum", fn_sum, ARRAY, {EACH}, 0, 1},
    {"text", fn_text, ANY, {0}, 0, 0},
    {"trim", fn_trim, STRING, {0}, 0, 0},
    {"type", fn_type, ANY, {0}, 0, 0},
    {"unique", fn_unique, ARRAY, {EACH}, 0, 1},
    {"upper", fn_upper, STRING, {0}, 0, 0},
    {"values", fn_values, OBJECT, {0}, 0, 0},
};

const function *function_find(const char *name, size_t length)
{
    size_t low = 0;
    size_t high = COUNT_OF(functions);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = strncmp(name, functions[middle].name, length);
        if (order == 0 && functions[middle].name[length] == '\0')
            return &functions[middle];
        if (order <= 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
