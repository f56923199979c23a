#include "internal.h"

#include <stdlib.h>
#include <string.h>

#define INITIAL_BUFFER_CAPACITY 64u

static const char *const STATUS_DESCRIPTIONS[] =
{
    [LARDER_OK] = "success",
    [LARDER_NOT_FOUND] = "not found",
    [LARDER_ERROR_KEY_EXISTS] = "the key already exists",
    [LARDER_ERROR_INVALID_ARGUMENT] = "invalid argument",
    [LARDER_ERROR_INVALID_STATE] = "not allowed in this state",
    [LARDER_ERROR_TOO_LARGE] = "the key or value is too large",
    [LARDER_ERROR_OUT_OF_MEMORY] = "out of memory",
    [LARDER_ERROR_IO] = "the storage failed",
    [LARDER_ERROR_BUSY] = "still in use",
    [LARDER_ERROR_FULL] = "the database is full",
    [LARDER_ERROR_CORRUPT] = "the data is corrupt",
    [LARDER_ERROR_UNKNOWN_FORMAT] = "unknown file format",
    [LARDER_ERROR_MUST_ROLL_BACK] = "the transaction must be rolled back",
    [LARDER_ERROR_MUST_REOPEN] = "the database must be reopened",
};

/* The reflected polynomial 0xEDB88320, four bits at a time to keep the table small. */
static const uint32_t CRC32_NIBBLE_TABLE[16] =
{
    0x00000000u, 0x1DB71064u, 0x3B6E20C8u, 0x26D930ACu,
    0x76DC4190u, 0x6B6B51F4u, 0x4DB26158u, 0x5005713Cu,
    0xEDB88320u, 0xF00F9344u, 0xD6D6A3E8u, 0xCB61B38Cu,
    0x9B64C2B0u, 0x86D3D2D4u, 0xA00AE278u, 0xBDBDF21Cu,
};

const char *larder_status_describe(LarderStatus status)
{
    if ((size_t)status >= sizeof STATUS_DESCRIPTIONS / sizeof STATUS_DESCRIPTIONS[0])
    {
        return "unknown status";
    }
    return STATUS_DESCRIPTIONS[status];
}

uint16_t larder_load_uint16(const uint8_t *source)
{
    return (uint16_t)(source[0] << 8 | source[1]);
}

uint32_t larder_load_uint32(const uint8_t *source)
{
    return (uint32_t)larder_load_uint16(source) << 16 | larder_load_uint16(source + 2);
}

void larder_store_uint16(uint8_t *target, uint16_t value)
{
    target[0] = (uint8_t)(value >> 8);
    target[1] = (uint8_t)value;
}

void larder_store_uint32(uint8_t *target, uint32_t value)
{
    larder_store_uint16(target, (uint16_t)(value >> 16));
    larder_store_uint16(target + 2, (uint16_t)value);
}

uint32_t larder_crc32(uint32_t previous, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint32_t remainder = ~previous;

    for (size_t index = 0; index < size; index++)
    {
        remainder ^= bytes[index];
        remainder = (remainder >> 4) ^ CRC32_NIBBLE_TABLE[remainder & 0x0Fu];
        remainder = (remainder >> 4) ^ CRC32_NIBBLE_TABLE[remainder & 0x0Fu];
    }
    return ~remainder;
}

bool larder_page_size_is_valid(uint32_t page_size)
{
    return page_size >= LARDER_MINIMUM_PAGE_SIZE && page_size <= LARDER_MAXIMUM_PAGE_SIZE &&
           (page_size & (page_size - 1)) == 0;
}

bool larder_slice_is_valid(LarderSlice slice)
{
    return slice.data != NULL || slice.size == 0;
}

LarderSlice larder_slice_from_string(const char *text)
{
    return (LarderSlice){text, text != NULL ? strlen(text) : 0};
}

LarderSlice larder_slice_from_buffer(const LarderBuffer *buffer)
{
    return (LarderSlice){buffer->data, buffer->size};
}

int larder_slice_compare(LarderSlice left, LarderSlice right)
{
    const size_t common_size = left.size < right.size ? left.size : right.size;
    const int order = common_size > 0 ? memcmp(left.data, right.data, common_size) : 0;

    if (order != 0)
    {
        return order < 0 ? -1 : 1;
    }
    return (left.size > right.size) - (left.size < right.size);
}

LarderStatus larder_buffer_reserve(LarderBuffer *buffer, size_t capacity)
{
    if (capacity <= buffer->capacity)
    {
        return LARDER_OK;
    }
    REQUIRE(capacity <= SIZE_MAX / 2, LARDER_ERROR_OUT_OF_MEMORY);

    size_t new_capacity = buffer->capacity > 0 ? buffer->capacity : INITIAL_BUFFER_CAPACITY;
    while (new_capacity < capacity)
    {
        new_capacity *= 2;
    }
    uint8_t *new_data = realloc(buffer->data, new_capacity);
    REQUIRE(new_data != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    buffer->data = new_data;
    buffer->capacity = new_capacity;
    return LARDER_OK;
}

LarderStatus larder_buffer_append(LarderBuffer *buffer, const void *data, size_t size)
{
    if (size > 0)
    {
        REQUIRE(size <= SIZE_MAX - buffer->size, LARDER_ERROR_OUT_OF_MEMORY);
        RETURN_IF_ERROR(larder_buffer_reserve(buffer, buffer->size + size));
        memcpy(buffer->data + buffer->size, data, size);
        buffer->size += size;
    }
    return LARDER_OK;
}

LarderStatus larder_buffer_assign(LarderBuffer *buffer, LarderSlice content)
{
    buffer->size = 0;
    return larder_buffer_append(buffer, content.data, content.size);
}

void larder_buffer_release(LarderBuffer *buffer)
{
    if (buffer != NULL)
    {
        free(buffer->data);
        *buffer = (LarderBuffer){0};
    }
}

void larder_storage_destroy(LarderStorage *storage)
{
    if (storage != NULL)
    {
        storage->destroy(storage);
    }
}
