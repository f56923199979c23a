/*
 * Keys made of typed elements. Each element is a tag and a body, and no encoding is a prefix of
 * another. That is why inverting all its bytes is enough to make an element sort descending.
 */
#include "internal.h"

#include <math.h>
#include <string.h>

/* The tag of an integer lies as far from TAG_ZERO as its body has bytes, on the side of its sign. */
enum Tag
{
    TAG_NULL = 0x01,
    TAG_FALSE = 0x02,
    TAG_TRUE = 0x03,
    TAG_MOST_NEGATIVE = 0x18,
    TAG_ZERO = 0x20,
    TAG_MOST_POSITIVE = 0x28,
    TAG_REAL = 0x30,
    TAG_STRING = 0x40,
    TAG_DESCENDING_BIT = 0x80
};

/* In a string, a zero byte is followed by one of the other two. */
#define STRING_ESCAPE 0x00u
#define ESCAPED_END 0x01u
#define ESCAPED_ZERO 0xFFu

#define SIGN_BIT (UINT64_C(1) << 63)

_Static_assert(sizeof(double) == sizeof(uint64_t), "reals are encoded as IEEE 754 binary64");

typedef struct ElementReader
{
    LarderSlice input;
    size_t position;
    uint8_t inversion_mask;
} ElementReader;

static LarderStatus append_tagged(LarderBuffer *key, unsigned tag, uint64_t body,
                                  unsigned body_size)
{
    uint8_t bytes[1 + sizeof body] = {(uint8_t)tag};

    for (unsigned index = body_size; index > 0; index--)
    {
        bytes[index] = (uint8_t)body;
        body >>= 8;
    }
    return larder_buffer_append(key, bytes, 1 + body_size);
}

static unsigned significant_byte_count(uint64_t magnitude)
{
    unsigned count = 0;

    for (; magnitude != 0; magnitude >>= 8)
    {
        count++;
    }
    return count;
}

static LarderStatus append_integer(LarderBuffer *key, int64_t value)
{
    const uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    const unsigned body_size = significant_byte_count(magnitude);

    if (value < 0)
    {
        return append_tagged(key, TAG_ZERO - body_size, ~magnitude, body_size);
    }
    return append_tagged(key, TAG_ZERO + body_size, magnitude, body_size);
}

static LarderStatus append_real(LarderBuffer *key, double value)
{
    uint64_t bits = 0;

    REQUIRE_ARGUMENT(!isnan(value));
    if (value != 0.0)
    {
        memcpy(&bits, &value, sizeof bits);
    }
    /* The bits are a sign and a magnitude, so negative numbers would otherwise sort backwards. */
    bits = (bits & SIGN_BIT) != 0 ? ~bits : bits | SIGN_BIT;
    return append_tagged(key, TAG_REAL, bits, sizeof bits);
}

static LarderStatus append_string(LarderBuffer *key, LarderSlice string)
{
    const uint8_t *bytes = string.data;

    REQUIRE_ARGUMENT(larder_slice_is_valid(string));
    RETURN_IF_ERROR(append_tagged(key, TAG_STRING, 0, 0));
    for (size_t index = 0; index < string.size; index++)
    {
        const uint8_t encoded[] = {bytes[index], ESCAPED_ZERO};
        RETURN_IF_ERROR(larder_buffer_append(key, encoded, bytes[index] == STRING_ESCAPE ? 2 : 1));
    }
    return append_tagged(key, STRING_ESCAPE, ESCAPED_END, 1);
}

static LarderStatus append_ascending(LarderBuffer *key, const LarderElement *element)
{
    switch (element->type)
    {
    case LARDER_ELEMENT_NULL:
        return append_tagged(key, TAG_NULL, 0, 0);
    case LARDER_ELEMENT_BOOLEAN:
        return append_tagged(key, element->boolean ? TAG_TRUE : TAG_FALSE, 0, 0);
    case LARDER_ELEMENT_INTEGER:
        return append_integer(key, element->integer);
    case LARDER_ELEMENT_REAL:
        return append_real(key, element->real);
    case LARDER_ELEMENT_STRING:
        return append_string(key, element->string);
    default:
        return LARDER_ERROR_INVALID_ARGUMENT;
    }
}

LarderStatus larder_tuple_append(LarderBuffer *key, const LarderElement *element)
{
    REQUIRE_ARGUMENT(key != NULL && element != NULL);

    const size_t start = key->size;
    const LarderStatus status = append_ascending(key, element);
    if (status != LARDER_OK)
    {
        key->size = start;
        return status;
    }
    if (element->is_descending)
    {
        for (size_t index = start; index < key->size; index++)
        {
            key->data[index] ^= UINT8_MAX;
        }
    }
    return LARDER_OK;
}

static LarderStatus read_byte(ElementReader *reader, uint8_t *byte)
{
    REQUIRE(reader->position < reader->input.size, LARDER_ERROR_CORRUPT);
    *byte = ((const uint8_t *)reader->input.data)[reader->position++] ^ reader->inversion_mask;
    return LARDER_OK;
}

static LarderStatus read_body(ElementReader *reader, unsigned body_size, uint8_t mask,
                              uint64_t *body)
{
    *body = 0;
    for (unsigned index = 0; index < body_size; index++)
    {
        uint8_t byte = 0;
        RETURN_IF_ERROR(read_byte(reader, &byte));
        *body = *body << 8 | (uint8_t)(byte ^ mask);
    }
    return LARDER_OK;
}

static LarderStatus read_integer(ElementReader *reader, uint8_t tag, int64_t *value)
{
    const bool is_negative = tag < TAG_ZERO;
    const unsigned body_size = (unsigned)(is_negative ? TAG_ZERO - tag : tag - TAG_ZERO);
    uint64_t magnitude = 0;

    RETURN_IF_ERROR(read_body(reader, body_size, is_negative ? UINT8_MAX : 0, &magnitude));
    /* A padded body would be a second key for the same number, and out of order. */
    REQUIRE(significant_byte_count(magnitude) == body_size, LARDER_ERROR_CORRUPT);
    REQUIRE(magnitude <= (is_negative ? SIGN_BIT : SIGN_BIT - 1), LARDER_ERROR_CORRUPT);
    *value = is_negative ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return LARDER_OK;
}

static LarderStatus read_real(ElementReader *reader, double *value)
{
    uint64_t bits = 0;

    RETURN_IF_ERROR(read_body(reader, sizeof bits, 0, &bits));
    bits = (bits & SIGN_BIT) != 0 ? bits & ~SIGN_BIT : ~bits;
    memcpy(value, &bits, sizeof bits);
    REQUIRE(!isnan(*value) && bits != SIGN_BIT, LARDER_ERROR_CORRUPT);
    return LARDER_OK;
}

static LarderStatus read_string(ElementReader *reader, LarderBuffer *space, LarderSlice *string)
{
    space->size = 0;
    for (;;)
    {
        uint8_t byte = 0;
        uint8_t meaning = 0;

        RETURN_IF_ERROR(read_byte(reader, &byte));
        if (byte == STRING_ESCAPE)
        {
            RETURN_IF_ERROR(read_byte(reader, &meaning));
            if (meaning == ESCAPED_END)
            {
                *string = larder_slice_from_buffer(space);
                return LARDER_OK;
            }
            REQUIRE(meaning == ESCAPED_ZERO, LARDER_ERROR_CORRUPT);
        }
        RETURN_IF_ERROR(larder_buffer_append(space, &byte, 1));
    }
}

LarderStatus larder_tuple_read(LarderSlice *remaining, LarderBuffer *string_space,
                               LarderElement *element)
{
    uint8_t tag = 0;

    REQUIRE_ARGUMENT(remaining != NULL && string_space != NULL && element != NULL);
    REQUIRE_ARGUMENT(larder_slice_is_valid(*remaining));
    REQUIRE(remaining->size > 0, LARDER_NOT_FOUND);

    const uint8_t *bytes = remaining->data;
    *element = (LarderElement){.is_descending = (bytes[0] & TAG_DESCENDING_BIT) != 0};
    ElementReader reader = {*remaining, 0, element->is_descending ? UINT8_MAX : 0};
    RETURN_IF_ERROR(read_byte(&reader, &tag));

    switch (tag)
    {
    case TAG_NULL:
        element->type = LARDER_ELEMENT_NULL;
        break;
    case TAG_FALSE:
    case TAG_TRUE:
        element->type = LARDER_ELEMENT_BOOLEAN;
        element->boolean = tag == TAG_TRUE;
        break;
    case TAG_REAL:
        element->type = LARDER_ELEMENT_REAL;
        RETURN_IF_ERROR(read_real(&reader, &element->real));
        break;
    case TAG_STRING:
        element->type = LARDER_ELEMENT_STRING;
        RETURN_IF_ERROR(read_string(&reader, string_space, &element->string));
        break;
    default:
        REQUIRE(tag >= TAG_MOST_NEGATIVE && tag <= TAG_MOST_POSITIVE, LARDER_ERROR_CORRUPT);
        element->type = LARDER_ELEMENT_INTEGER;
        RETURN_IF_ERROR(read_integer(&reader, tag, &element->integer));
        break;
    }
    *remaining = (LarderSlice){bytes + reader.position, remaining->size - reader.position};
    return LARDER_OK;
}
