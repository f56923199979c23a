// SPDX-License-Identifier: Apache-2.0

#include <stdbool.h>
#include <stdint.h>

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

/* A heap in a static arena, with one free list for each class of sizes. */

#pragma vfit specification(main, model_word, model_store, check_contents, check_heap)
#pragma vfit specification(test_allocate, test_resize, test_release)

#define ARENA_SIZE   (512U)
#define GRANULE      (4U)
#define HEADER_SIZE  (4U)
#define MIN_BLOCK    (8U)
#define MAX_REQUEST  (96U)
#define CLASS_COUNT  (5U)
#define USED_FLAG    (1U)
#define NO_BLOCK     (0xFFFFU)

#define FIELD_SIZE   (0U)
#define FIELD_BELOW  (2U)
#define FIELD_NEXT   (4U)
#define FIELD_PREV   (6U)

typedef uint16_t offset_t;

static uint8_t arena[ARENA_SIZE];
static offset_t free_head[CLASS_COUNT];
static uint8_t class_map;
static uint16_t heap_end;
static uint16_t free_bytes;

static uint16_t get_field(offset_t block, uint8_t field)
{
    uint16_t at = block + field;

    return (uint16_t)(arena[at] | (arena[at + 1U] << 8U));
}

static void set_field(offset_t block, uint8_t field, uint16_t value)
{
    uint16_t at = block + field;

    arena[at] = (uint8_t)(value & 0xFFU);
    arena[at + 1U] = (uint8_t)(value >> 8U);
}

static uint16_t block_size(offset_t block)
{
    return (uint16_t)(get_field(block, FIELD_SIZE) & ~USED_FLAG);
}

static bool is_free(offset_t block)
{
    return (block < heap_end) && ((get_field(block, FIELD_SIZE) & USED_FLAG) == 0U);
}

static offset_t block_below(offset_t block)
{
    offset_t below = NO_BLOCK;

    if (block > 0U)
    {
        below = block - get_field(block, FIELD_BELOW);
    }
    return below;
}

static void format_block(offset_t block, uint16_t size, uint8_t flags)
{
    offset_t above = block + size;

    set_field(block, FIELD_SIZE, size | flags);
    if (above < heap_end)
    {
        set_field(above, FIELD_BELOW, size);
    }
}

static uint8_t size_class(uint16_t size)
{
    uint8_t index = CLASS_COUNT - 1U;

    while ((index > 0U) && (size < (MIN_BLOCK << index)))
    {
        index--;
    }
    return index;
}

static uint16_t padded_size(uint32_t request)
{
    uint16_t size = 0U;

    if ((request > 0U) && (request <= MAX_REQUEST))
    {
        size = (uint16_t)((request + HEADER_SIZE + GRANULE - 1U) & ~(GRANULE - 1U));
    }
    return size;
}

/* The lists are sorted, so that the first fit is also the best. */
static void list_insert(offset_t block, uint16_t size)
{
    uint8_t index = size_class(size);
    offset_t prev = NO_BLOCK;
    offset_t next = free_head[index];

    while ((next != NO_BLOCK) && (block_size(next) < size))
    {
        prev = next;
        next = get_field(next, FIELD_NEXT);
    }
    format_block(block, size, 0U);
    set_field(block, FIELD_NEXT, next);
    set_field(block, FIELD_PREV, prev);
    if (next != NO_BLOCK)
    {
        set_field(next, FIELD_PREV, block);
    }
    if (prev != NO_BLOCK)
    {
        set_field(prev, FIELD_NEXT, block);
    }
    else
    {
        free_head[index] = block;
        class_map |= (uint8_t)(1U << index);
    }
    free_bytes += size;
}

static uint16_t list_remove(offset_t block)
{
    uint16_t size = block_size(block);
    uint8_t index = size_class(size);
    offset_t next = get_field(block, FIELD_NEXT);
    offset_t prev = get_field(block, FIELD_PREV);

    if (next != NO_BLOCK)
    {
        set_field(next, FIELD_PREV, prev);
    }
    if (prev != NO_BLOCK)
    {
        set_field(prev, FIELD_NEXT, next);
    }
    else
    {
        free_head[index] = next;
    }
    if ((prev == NO_BLOCK) && (next == NO_BLOCK))
    {
        class_map &= (uint8_t)~(1U << index);
    }
    free_bytes -= size;
    return size;
}

static offset_t find_fit(uint16_t size)
{
    offset_t found = NO_BLOCK;
    uint8_t index;

    for (index = size_class(size); (index < CLASS_COUNT) && (found == NO_BLOCK); index++)
    {
        if ((class_map & (1U << index)) != 0U)
        {
            found = free_head[index];
            while ((found != NO_BLOCK) && (block_size(found) < size))
            {
                found = get_field(found, FIELD_NEXT);
            }
        }
    }
    return found;
}

static uint16_t absorb(offset_t neighbour)
{
    uint16_t gained = 0U;

    if (is_free(neighbour))
    {
        gained = list_remove(neighbour);
    }
    return gained;
}

static offset_t carve(offset_t block, uint16_t available, uint16_t wanted)
{
    uint16_t spare = available - wanted;

    if (spare >= MIN_BLOCK)
    {
        format_block(block, wanted, USED_FLAG);
        list_insert(block + wanted, spare);
    }
    else
    {
        format_block(block, available, USED_FLAG);
    }
    return block + HEADER_SIZE;
}

static void copy_payload(offset_t target, offset_t source, uint16_t length)
{
    uint16_t i;

    for (i = 0U; i < length; i++)
    {
        arena[target + i] = arena[source + i];
    }
}

static bool is_allocated(offset_t payload)
{
    offset_t block = 0U;

    while ((block < heap_end) && ((block + HEADER_SIZE) < payload))
    {
        block += block_size(block);
    }
    return (block < heap_end) && ((block + HEADER_SIZE) == payload) && !is_free(block);
}

void heap_init(uint16_t size)
{
    uint8_t index;

    heap_end = size - (size % GRANULE);
    for (index = 0U; index <= (CLASS_COUNT - 1U); index++)
    {
        free_head[index] = NO_BLOCK;
    }
    list_insert(0U, heap_end);
}

offset_t heap_alloc(uint32_t request)
{
    uint16_t size = padded_size(request);
    offset_t payload = NO_BLOCK;
    offset_t block;
    uint16_t available;

    if ((size != 0U) && (size <= free_bytes))
    {
        block = find_fit(size);
        if (block != NO_BLOCK)
        {
            available = list_remove(block);
            payload = carve(block, available, size);
        }
    }
    return payload;
}

offset_t heap_calloc(uint32_t request)
{
    offset_t payload = heap_alloc(request);
    uint32_t left;

    if (payload != NO_BLOCK)
    {
        for (left = request; left > 0U; left--)
        {
            arena[payload + left - 1U] = 0U;
        }
    }
    return payload;
}

bool heap_free(offset_t payload)
{
    bool valid = is_allocated(payload);
    offset_t block;
    uint16_t size;
    uint16_t lower;

    if (valid)
    {
        block = payload - HEADER_SIZE;
        size = block_size(block);
        size += absorb(block + size);
        lower = absorb(block_below(block));
        list_insert(block - lower, size + lower);
    }
    return valid;
}

static uint16_t free_size(offset_t block)
{
    return is_free(block) ? block_size(block) : 0U;
}

static offset_t resize_in_place(offset_t block, uint16_t wanted)
{
    uint16_t size = block_size(block);
    uint16_t reach = size + free_size(block + size);
    offset_t below = block_below(block);
    offset_t payload = NO_BLOCK;

    if (wanted <= reach)
    {
        payload = carve(block, reach, wanted);
    }
    else if (wanted <= (reach + free_size(below)))
    {
        (void)absorb(block + size);
        reach += list_remove(below);
        copy_payload(below + HEADER_SIZE, block + HEADER_SIZE, size - HEADER_SIZE);
        payload = carve(below, reach, wanted);
    }
    return payload;
}

offset_t heap_realloc(offset_t payload, uint32_t request)
{
    uint16_t wanted = padded_size(request);
    offset_t result = NO_BLOCK;
    offset_t block;

    if (payload == NO_BLOCK)
    {
        result = heap_alloc(request);
    }
    else if ((wanted != 0U) && is_allocated(payload))
    {
        block = payload - HEADER_SIZE;
        result = resize_in_place(block, wanted);
        if (result == NO_BLOCK)
        {
            result = heap_alloc(request);
            if (result != NO_BLOCK)
            {
                copy_payload(result, payload, block_size(block) - HEADER_SIZE);
                (void)heap_free(payload);
            }
        }
    }
    return result;
}

uint16_t heap_largest_request(void)
{
    uint16_t largest = 0U;
    uint8_t index;
    offset_t block;

    for (index = CLASS_COUNT; (index >= 1U) && (largest == 0U); index--)
    {
        for (block = free_head[index - 1U]; block != NO_BLOCK; block = get_field(block, FIELD_NEXT))
        {
            largest = block_size(block) - HEADER_SIZE;
        }
    }
    if (largest > MAX_REQUEST)
    {
        largest = MAX_REQUEST;
    }
    return largest;
}

#define SLOTS (8U)

static struct { offset_t at; uint8_t length; uint8_t seed; } slots[SLOTS];
static uint16_t model_largest;

static uint16_t model_word(uint16_t at)
{
    return (uint16_t)(arena[at] + (256U * arena[at + 1U]));
}

static void check_contents(uint8_t slot, offset_t at, uint8_t limit)
{
    for (uint8_t i = 0U; (i < slots[slot].length) && (i < limit); i++)
    {
        __VERIFIER_assert(arena[at + i] == (uint8_t)(slots[slot].seed + i));
    }
}

static void model_store(uint8_t slot, offset_t at, uint8_t length, bool zeroed)
{
    bool legal = (length > 0U) && (length <= MAX_REQUEST);

    __VERIFIER_assert((at == NO_BLOCK) ? (!legal || ((length + 4U) > model_largest)) : legal);
    if (at != NO_BLOCK)
    {
        __VERIFIER_assert((at >= 4U) && ((at + length) <= heap_end));
        __VERIFIER_assert((model_word(at - 4U) - length - 5U) < MIN_BLOCK);
        check_contents(slot, at, length);
        slots[slot].at = at;
        slots[slot].length = length;
        slots[slot].seed += (uint8_t)(37U + slot);
        for (uint8_t i = 0U; i < length; i++)
        {
            __VERIFIER_assert(!zeroed || (arena[at + i] == 0U));
            arena[at + i] = (uint8_t)(slots[slot].seed + i);
        }
    }
}

static void check_heap(uint16_t total)
{
    uint16_t at, size, last = USED_FLAG, unused = 0U, listed = 0U, owned = 0U;

    model_largest = 0U;
    for (at = 0U; at < total; at += last & ~USED_FLAG)
    {
        size = model_word(at);
        __VERIFIER_assert((size >= MIN_BLOCK) && (((size | last) & USED_FLAG) != 0U));
        __VERIFIER_assert((at == 0U) || (model_word(at + FIELD_BELOW) == (last & ~USED_FLAG)));
        unused += ((size & USED_FLAG) == 0U) ? size : 0U;
        last = size;
    }
    __VERIFIER_assert((at == total) && (unused == free_bytes));
    for (uint8_t index = 0U; index < CLASS_COUNT; index++)
    {
        last = NO_BLOCK;
        for (at = free_head[index]; at != NO_BLOCK; at = model_word(at + FIELD_NEXT))
        {
            __VERIFIER_assert((at < total) && (model_word(at + FIELD_PREV) == last));
            size = model_word(at);
            __VERIFIER_assert((size >= model_largest) && ((size >> index) >= MIN_BLOCK));
            model_largest = size;
            listed += size;
            last = at;
        }
        __VERIFIER_assert(((class_map >> index) & 1U) == (last != NO_BLOCK));
    }
    for (uint8_t slot = 0U; slot < SLOTS; slot++)
    {
        owned += (slots[slot].length > 0U) ? (model_word(slots[slot].at - 4U) - USED_FLAG) : 0U;
    }
    __VERIFIER_assert((listed == unused) && ((owned + unused) == total));
}

static void test_allocate(uint8_t slot, uint8_t length, bool zeroed)
{
    uint16_t room = (model_largest > 0U) ? (model_largest - 4U) : 0U;
    offset_t at;

    __VERIFIER_assert(!zeroed || (heap_largest_request() == ((room < MAX_REQUEST) ? room : MAX_REQUEST)));
    at = zeroed ? heap_calloc(length) : heap_realloc(NO_BLOCK, length);
    model_store(slot, at, length, zeroed);
}

static void test_resize(uint8_t slot, uint8_t length)
{
    offset_t old = slots[slot].at;
    offset_t at = heap_realloc(old, length);

    __VERIFIER_assert((length == 0U) || (length > slots[slot].length) || (at == old));
    model_store(slot, at, length, false);
}

static void test_release(uint8_t slot, uint8_t skew)
{
    check_contents(slot, slots[slot].at, MAX_REQUEST);
    __VERIFIER_assert(heap_free(slots[slot].at + skew) == (skew == 0U));
    if (skew == 0U)
    {
        slots[slot].length = 0U;
        __VERIFIER_assert(!heap_free(slots[slot].at));
    }
}

int main(void)
{
    uint16_t size = 128U + ((__VERIFIER_nondet_uchar() % 128U) * 3U);
    uint8_t steps = 1U + (__VERIFIER_nondet_uchar() % 32U);

    heap_init(size);
    check_heap(size & ~3U);
    for (; steps > 0U; steps--)
    {
        uint8_t slot = __VERIFIER_nondet_uchar() % SLOTS;
        uint8_t action = __VERIFIER_nondet_uchar() % 16U;
        uint8_t length = __VERIFIER_nondet_uchar() % (((action % 3U) == 0U) ? 104U : 28U);

        if (slots[slot].length == 0U)
        {
            test_allocate(slot, length, action < 3U);
        }
        else if (action < 7U)
        {
            test_resize(slot, length);
        }
        else
        {
            test_release(slot, (action == 15U) ? GRANULE : 0U);
        }
        check_heap(size & ~3U);
    }
    for (uint8_t slot = 0U; slot < SLOTS; slot++)
    {
        check_contents(slot, slots[slot].at, MAX_REQUEST);
    }
    return 0;
}
