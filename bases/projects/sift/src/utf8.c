// SPDX-License-Identifier: Apache-2.0

#include <string.h>

#include "internal.h"

static const struct {
    unsigned char mask;
    unsigned char lead;
    uint32_t smallest;
} forms[] = {
    {0x80, 0x00, 0x0},
    {0xE0, 0xC0, 0x80},
    {0xF0, 0xE0, 0x800},
    {0xF8, 0xF0, 0x10000},
};

/* Runs of capitals in Latin-1, Greek and Cyrillic, and how far on their small letters lie. */
static const struct {
    uint32_t first;
    uint32_t last;
    uint32_t distance;
} capitals[] = {
    {'A', 'Z', 32},
    {0xC0, 0xD6, 32},
    {0xD8, 0xDE, 32},
    {0x391, 0x3A1, 32},
    {0x3A3, 0x3AB, 32},
    {0x400, 0x40F, 80},
    {0x410, 0x42F, 32},
};

size_t utf8_decode(const char *bytes, size_t length, uint32_t *point)
{
    if (length == 0)
        return 0;

    unsigned char lead = (unsigned char)bytes[0];
    size_t extra = 0;
    while (extra < COUNT_OF(forms) && (lead & forms[extra].mask) != forms[extra].lead)
        extra++;
    if (extra == COUNT_OF(forms) || extra >= length)
        return 0;

    uint32_t decoded = lead & (unsigned char)~forms[extra].mask;
    for (size_t i = 1; i <= extra; i++) {
        if (!IS_CONTINUATION(bytes[i]))
            return 0;
        decoded = decoded << 6 | ((unsigned char)bytes[i] & 0x3F);
    }
    if (decoded < forms[extra].smallest || decoded > MAX_CODE_POINT)
        return 0;
    if (IS_HIGH_SURROGATE(decoded) || IS_LOW_SURROGATE(decoded))
        return 0;
    *point = decoded;
    return extra + 1;
}

void utf8_encode(buffer *out, uint32_t point)
{
    size_t extra = COUNT_OF(forms) - 1;
    while (point < forms[extra].smallest)
        extra--;

    buffer_add_char(out, (char)(forms[extra].lead | point >> (6 * extra)));
    while (extra > 0) {
        extra--;
        buffer_add_char(out, (char)(0x80 | (point >> (6 * extra) & 0x3F)));
    }
}

size_t utf8_count(const char *bytes, size_t length)
{
    size_t characters = 0;
    for (size_t i = 0; i < length; i++) {
        if (!IS_CONTINUATION(bytes[i]))
            characters++;
    }
    return characters;
}

size_t utf8_offset(const char *bytes, size_t length, size_t characters)
{
    size_t offset = 0;
    while (offset < length && characters > 0) {
        do
            offset++;
        while (offset < length && IS_CONTINUATION(bytes[offset]));
        characters--;
    }
    return offset;
}

uint32_t utf8_lower(uint32_t point)
{
    for (size_t i = 0; i < COUNT_OF(capitals); i++) {
        if (point >= capitals[i].first && point <= capitals[i].last)
            return point + capitals[i].distance;
    }
    return point;
}

uint32_t utf8_upper(uint32_t point)
{
    /* The sigma at the end of a word shares its capital with the usual one. */
    if (point == 0x3C2)
        return 0x3A3;

    for (size_t i = 0; i < COUNT_OF(capitals); i++) {
        uint32_t distance = capitals[i].distance;
        if (point >= capitals[i].first + distance && point <= capitals[i].last + distance)
            return point - distance;
    }
    return point;
}

/* No character's bytes occur inside another's, so a search by bytes is exact. */
ptrdiff_t utf8_find(const char *text, size_t length, const char *part, size_t size, size_t from)
{
    if (size > length)
        return -1;
    for (size_t start = from; start <= length - size; start++) {
        if (memcmp(text + start, part, size) == 0)
            return (ptrdiff_t)start;
    }
    return -1;
}
