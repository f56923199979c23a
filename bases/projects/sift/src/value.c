// SPDX-License-Identifier: Apache-2.0

#include <stdlib.h>
#include <string.h>

#include "internal.h"

/* In a smaller object, a scan finds a key as fast as a hash table does. */
#define INDEX_THRESHOLD 8
#define IMMORTAL 0
#define NO_MEMBER SIZE_MAX

typedef struct {
    sift_value *key;
    sift_value *value;
} entry;

struct sift_value {
    sift_type type;
    size_t references;
    size_t size;
    union {
        bool truth;
        double number;
        char *bytes;
        struct {
            entry *entries;
            size_t capacity;
            /* Open addressing. A slot holds a member's position plus one, or 0 if it is free. */
            size_t *slots;
            size_t slot_count;
        };
    };
};

static sift_value the_null = {.type = SIFT_NULL, .references = IMMORTAL};
static sift_value the_false = {.type = SIFT_BOOLEAN, .references = IMMORTAL, .truth = false};
static sift_value the_true = {.type = SIFT_BOOLEAN, .references = IMMORTAL, .truth = true};

static sift_value *create(sift_type type)
{
    sift_value *value = sift_allocate(1, sizeof *value);
    value->type = type;
    value->references = 1;
    return value;
}

static bool is_container(const sift_value *value)
{
    return value->type == SIFT_ARRAY || value->type == SIFT_OBJECT;
}

sift_value *sift_null(void)
{
    return &the_null;
}

sift_value *sift_boolean(bool truth)
{
    return truth ? &the_true : &the_false;
}

sift_value *sift_number(double number)
{
    sift_value *value = create(SIFT_NUMBER);
    value->number = number;
    return value;
}

sift_value *sift_string(const char *bytes, size_t length)
{
    sift_value *value = create(SIFT_STRING);
    value->bytes = sift_allocate(length + 1, 1);
    value->size = length;
    if (length > 0)
        memcpy(value->bytes, bytes, length);
    return value;
}

sift_value *value_from_text(const char *text)
{
    return sift_string(text, strlen(text));
}

sift_value *sift_array(void)
{
    return create(SIFT_ARRAY);
}

sift_value *sift_object(void)
{
    return create(SIFT_OBJECT);
}

sift_value *sift_retain(sift_value *value)
{
    if (value && value->references != IMMORTAL)
        value->references++;
    return value;
}

void sift_release(sift_value *value)
{
    if (!value || value->references == IMMORTAL)
        return;
    if (--value->references > 0)
        return;

    if (value->type == SIFT_STRING) {
        free(value->bytes);
    } else if (is_container(value)) {
        for (size_t i = 0; i < value->size; i++) {
            sift_release(value->entries[i].key);
            sift_release(value->entries[i].value);
        }
        free(value->entries);
        free(value->slots);
    }
    free(value);
}

sift_value *sift_copy(sift_value *value)
{
    if (!is_container(value))
        return sift_retain(value);

    sift_value *copy = create(value->type);
    for (size_t i = 0; i < value->size; i++) {
        sift_value *item = sift_retain(value->entries[i].value);
        if (value->type == SIFT_ARRAY)
            sift_append(copy, item);
        else
            sift_set(copy, value->entries[i].key, item);
    }
    return copy;
}

sift_type sift_type_of(const sift_value *value)
{
    return value->type;
}

const char *sift_type_name(sift_type type)
{
    static const char *const names[] = {"null", "boolean", "number", "string", "array", "object"};
    return names[type];
}

bool sift_is_true(const sift_value *value)
{
    if (value->type == SIFT_BOOLEAN)
        return value->truth;
    return value->type != SIFT_NULL;
}

double sift_number_of(const sift_value *value)
{
    return value->type == SIFT_NUMBER ? value->number : 0;
}

const char *sift_bytes_of(const sift_value *value)
{
    return value->type == SIFT_STRING ? value->bytes : NULL;
}

size_t sift_size(const sift_value *value)
{
    return value->size;
}

sift_value *sift_at(const sift_value *container, size_t index)
{
    if (!is_container(container) || index >= container->size)
        return NULL;
    return container->entries[index].value;
}

sift_value *sift_key_at(const sift_value *object, size_t index)
{
    if (object->type != SIFT_OBJECT || index >= object->size)
        return NULL;
    return object->entries[index].key;
}

static void insert_entry(sift_value *container, size_t index, entry added)
{
    container->entries = sift_reserve(container->entries, &container->capacity,
                                      container->size + 1, sizeof added);
    entry *place = container->entries + index;
    memmove(place + 1, place, (container->size - index) * sizeof added);
    *place = added;
    container->size++;
}

bool sift_insert(sift_value *array, size_t index, sift_value *item)
{
    if (array->type != SIFT_ARRAY || index > array->size) {
        sift_release(item);
        return false;
    }
    insert_entry(array, index, (entry){NULL, item});
    return true;
}

void sift_append(sift_value *array, sift_value *item)
{
    sift_insert(array, array->size, item);
}

bool sift_replace(sift_value *array, size_t index, sift_value *item)
{
    if (array->type != SIFT_ARRAY || index >= array->size) {
        sift_release(item);
        return false;
    }
    sift_release(array->entries[index].value);
    array->entries[index].value = item;
    return true;
}

/* FNV-1a */
static uint32_t hash(const char *bytes, size_t length)
{
    uint32_t state = 2166136261u;
    for (size_t i = 0; i < length; i++) {
        state ^= (unsigned char)bytes[i];
        state *= 16777619u;
    }
    return state;
}

static void index_member(sift_value *object, size_t position)
{
    const sift_value *key = object->entries[position].key;
    size_t mask = object->slot_count - 1;
    size_t slot = hash(key->bytes, key->size) & mask;
    while (object->slots[slot] != 0)
        slot = (slot + 1) & mask;
    object->slots[slot] = position + 1;
}

static void rebuild_index(sift_value *object)
{
    free(object->slots);
    object->slots = NULL;
    object->slot_count = 0;
    if (object->size < INDEX_THRESHOLD)
        return;

    object->slot_count = INDEX_THRESHOLD;
    while (object->slot_count < object->size * 4)
        object->slot_count *= 2;
    object->slots = sift_allocate(object->slot_count, sizeof *object->slots);
    for (size_t i = 0; i < object->size; i++)
        index_member(object, i);
}

static bool has_key_at(const sift_value *object, size_t position, const char *key, size_t length)
{
    const sift_value *own = object->entries[position].key;
    return own->size == length && memcmp(own->bytes, key, length) == 0;
}

static size_t find_member(const sift_value *object, const char *key, size_t length)
{
    if (object->type != SIFT_OBJECT)
        return NO_MEMBER;

    if (!object->slots) {
        for (size_t i = 0; i < object->size; i++) {
            if (has_key_at(object, i, key, length))
                return i;
        }
        return NO_MEMBER;
    }

    size_t mask = object->slot_count - 1;
    for (size_t slot = hash(key, length) & mask; object->slots[slot]; slot = (slot + 1) & mask) {
        size_t position = object->slots[slot] - 1;
        if (has_key_at(object, position, key, length))
            return position;
    }
    return NO_MEMBER;
}

sift_value *sift_get(const sift_value *object, const char *key, size_t length)
{
    size_t position = find_member(object, key, length);
    return position == NO_MEMBER ? NULL : object->entries[position].value;
}

sift_value *value_member(const sift_value *object, const sift_value *key)
{
    return sift_get(object, key->bytes, key->size);
}

void sift_set(sift_value *object, sift_value *key, sift_value *item)
{
    if (object->type != SIFT_OBJECT || key->type != SIFT_STRING) {
        sift_release(item);
        return;
    }

    size_t position = find_member(object, key->bytes, key->size);
    if (position != NO_MEMBER) {
        sift_release(object->entries[position].value);
        object->entries[position].value = item;
        return;
    }

    insert_entry(object, object->size, (entry){sift_retain(key), item});
    if (object->size * 2 > object->slot_count)
        rebuild_index(object);
    else
        index_member(object, object->size - 1);
}

bool sift_remove_at(sift_value *container, size_t index)
{
    if (!is_container(container) || index >= container->size)
        return false;

    entry *place = container->entries + index;
    sift_release(place->key);
    sift_release(place->value);
    container->size--;
    memmove(place, place + 1, (container->size - index) * sizeof *place);
    if (container->type == SIFT_OBJECT)
        rebuild_index(container);
    return true;
}

bool sift_unset(sift_value *object, const char *key, size_t length)
{
    size_t position = find_member(object, key, length);
    return position != NO_MEMBER && sift_remove_at(object, position);
}

static int compare_keys(const void *left, const void *right)
{
    return sift_compare(*(sift_value *const *)left, *(sift_value *const *)right);
}

sift_value **value_sorted_keys(const sift_value *object)
{
    sift_value **keys = sift_allocate(object->size, sizeof *keys);
    for (size_t i = 0; i < object->size; i++)
        keys[i] = object->entries[i].key;
    qsort(keys, object->size, sizeof *keys, compare_keys);
    return keys;
}

/* The order in which members were added must not matter. */
static int compare_objects(const sift_value *left, const sift_value *right)
{
    sift_value **left_keys = value_sorted_keys(left);
    sift_value **right_keys = value_sorted_keys(right);
    int order = 0;

    for (size_t i = 0; order == 0 && i < MIN(left->size, right->size); i++) {
        order = sift_compare(left_keys[i], right_keys[i]);
        if (order == 0)
            order = sift_compare(value_member(left, left_keys[i]),
                                 value_member(right, right_keys[i]));
    }
    free(left_keys);
    free(right_keys);
    return order;
}

int sift_compare(const sift_value *left, const sift_value *right)
{
    if (left->type != right->type)
        return ORDER(left->type, right->type);

    size_t shared = MIN(left->size, right->size);
    int order = 0;
    switch (left->type) {
    case SIFT_NULL:
        return 0;
    case SIFT_BOOLEAN:
        return ORDER((int)left->truth, (int)right->truth);
    case SIFT_NUMBER:
        return ORDER(left->number, right->number);
    case SIFT_STRING:
        order = memcmp(left->bytes, right->bytes, shared);
        break;
    case SIFT_ARRAY:
        for (size_t i = 0; order == 0 && i < shared; i++)
            order = sift_compare(left->entries[i].value, right->entries[i].value);
        break;
    case SIFT_OBJECT:
        order = compare_objects(left, right);
        break;
    }
    return order != 0 ? ORDER(order, 0) : ORDER(left->size, right->size);
}

bool sift_equal(const sift_value *left, const sift_value *right)
{
    return left == right || (left->size == right->size && sift_compare(left, right) == 0);
}
