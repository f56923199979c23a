#include "support.h"

#include <math.h>

#define NOTHING ((LarderElement){.type = LARDER_ELEMENT_NULL})
#define BOOLEAN(value) ((LarderElement){.type = LARDER_ELEMENT_BOOLEAN, .boolean = (value)})
#define INTEGER(value) ((LarderElement){.type = LARDER_ELEMENT_INTEGER, .integer = (value)})
#define REAL(value) ((LarderElement){.type = LARDER_ELEMENT_REAL, .real = (value)})
#define STRING(value) ((LarderElement){.type = LARDER_ELEMENT_STRING, .string = TEXT(value)})

static LarderElement descending(LarderElement element)
{
    element.is_descending = true;
    return element;
}

static void append(LarderElement element)
{
    assert_ok(larder_tuple_append(&fixture.buffer, &element));
}

static void assert_encoding(LarderElement element, LarderSlice expected)
{
    fixture.buffer.size = 0;
    append(element);
    assert_buffer(expected);
}

static LarderElement decode(LarderSlice encoded)
{
    LarderElement element;

    assert_ok(larder_tuple_read(&encoded, &fixture.buffer, &element));
    assert_int_equal(encoded.size, 0);
    return element;
}

static void assert_malformed(LarderSlice encoded)
{
    LarderSlice remaining = encoded;
    LarderElement element;

    assert_status(larder_tuple_read(&remaining, &fixture.buffer, &element), LARDER_ERROR_CORRUPT);
    assert_slice(remaining, encoded);
}

static void assert_sorted(const LarderElement *elements, size_t count)
{
    for (size_t index = 1; index < count; index++)
    {
        fixture.buffer.size = 0;
        append(elements[index - 1]);
        const size_t boundary = fixture.buffer.size;
        append(elements[index]);
        const LarderSlice first = {fixture.buffer.data, boundary};
        const LarderSlice second = {fixture.buffer.data + boundary, fixture.buffer.size - boundary};
        if (larder_slice_compare(first, second) >= 0)
        {
            fail_msg("expected element %zu to sort after its predecessor, but it does not", index);
        }
    }
}

TEST(null_and_booleans_take_one_byte)
{
    assert_encoding(NOTHING, TEXT("\x01"));
    assert_encoding(BOOLEAN(false), TEXT("\x02"));
    assert_encoding(BOOLEAN(true), TEXT("\x03"));
}

TEST(positive_integers_take_only_the_bytes_they_need)
{
    assert_encoding(INTEGER(0), TEXT("\x20"));
    assert_encoding(INTEGER(255), TEXT("\x21\xFF"));
    assert_encoding(INTEGER(256), TEXT("\x22\x01\x00"));
}

TEST(negative_integers_are_complemented)
{
    assert_encoding(INTEGER(-1), TEXT("\x1F\xFE"));
    assert_encoding(INTEGER(-256), TEXT("\x1E\xFE\xFF"));
    assert_encoding(INTEGER(INT64_MIN), TEXT("\x18\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF"));
}

TEST(reals_are_binary64_with_flipped_bits)
{
    assert_encoding(REAL(1.5), TEXT("\x30\xBF\xF8\0\0\0\0\0\0"));
    assert_encoding(REAL(-2.0), TEXT("\x30\x3F\xFF\xFF\xFF\xFF\xFF\xFF\xFF"));
}

TEST(negative_zero_is_the_same_key_as_zero)
{
    assert_encoding(REAL(-0.0), TEXT("\x30\x80\0\0\0\0\0\0\0"));
}

TEST(zero_bytes_in_strings_are_escaped)
{
    assert_encoding(STRING("x\0y"), TEXT("\x40x\0\xFFy\0\1"));
}

TEST(a_descending_element_inverts_only_itself)
{
    append(INTEGER(1));
    append(descending(INTEGER(1)));
    assert_buffer(TEXT("\x21\x01\xDE\xFE"));
}

TEST(a_refused_element_leaves_the_key_unchanged)
{
    append(BOOLEAN(true));
    assert_status(larder_tuple_append(&fixture.buffer, &REAL(NAN)), LARDER_ERROR_INVALID_ARGUMENT);
    assert_status(larder_tuple_append(&fixture.buffer, &(LarderElement){.type = 9}),
                  LARDER_ERROR_INVALID_ARGUMENT);
    assert_buffer(TEXT("\x03"));
}

TEST(integers_sort_by_value)
{
    const LarderElement elements[] = {INTEGER(INT64_MIN), INTEGER(-65536), INTEGER(-256),
                                      INTEGER(-255), INTEGER(-1), INTEGER(0), INTEGER(1),
                                      INTEGER(255), INTEGER(256), INTEGER(INT64_MAX)};
    assert_sorted(elements, COUNT_OF(elements));
}

TEST(reals_sort_by_value)
{
    const LarderElement elements[] = {REAL(-INFINITY), REAL(-2.5), REAL(-1e-300), REAL(0.0),
                                      REAL(5e-324), REAL(1.0), REAL(INFINITY)};
    assert_sorted(elements, COUNT_OF(elements));
}

TEST(strings_sort_by_their_bytes)
{
    const LarderElement elements[] = {STRING(""), STRING("\0"), STRING("\0\0"), STRING("\1"),
                                      STRING("a"), STRING("a\0"), STRING("ab"), STRING("\xFF")};
    assert_sorted(elements, COUNT_OF(elements));
}

TEST(descending_strings_sort_in_reverse)
{
    const LarderElement elements[] = {descending(STRING("ab")), descending(STRING("a\0")),
                                      descending(STRING("a")), descending(STRING(""))};
    assert_sorted(elements, COUNT_OF(elements));
}

TEST(types_sort_in_their_declared_order)
{
    const LarderElement elements[] = {NOTHING, BOOLEAN(true), INTEGER(INT64_MIN),
                                      INTEGER(INT64_MAX), REAL(-INFINITY), STRING("")};
    assert_sorted(elements, COUNT_OF(elements));
}

TEST(null_and_booleans_are_decoded)
{
    assert_int_equal(decode(TEXT("\x01")).type, LARDER_ELEMENT_NULL);
    assert_int_equal(decode(TEXT("\x02")).type, LARDER_ELEMENT_BOOLEAN);
    assert_int_equal(decode(TEXT("\x02")).boolean, false);
    assert_int_equal(decode(TEXT("\x03")).boolean, true);
}

TEST(integers_are_decoded_up_to_their_limits)
{
    assert_int_equal(decode(TEXT("\x20")).type, LARDER_ELEMENT_INTEGER);
    assert_int_equal(decode(TEXT("\x1E\xFE\xFF")).integer, -256);
    assert_int_equal(decode(TEXT("\x18\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF")).integer, INT64_MIN);
    assert_int_equal(decode(TEXT("\x28\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF")).integer, INT64_MAX);
}

TEST(reals_are_decoded)
{
    const LarderElement element = decode(TEXT("\x30\xBF\xF8\0\0\0\0\0\0"));

    assert_int_equal(element.type, LARDER_ELEMENT_REAL);
    assert_float_equal(element.real, 1.5, 0);
    assert_float_equal(decode(TEXT("\x30\x3F\xFF\xFF\xFF\xFF\xFF\xFF\xFF")).real, -2.0, 0);
}

TEST(a_descending_string_is_decoded)
{
    const LarderElement element = decode(TEXT("\xBF\x9E\xFF\x00\xFF\xFE"));

    assert_int_equal(element.type, LARDER_ELEMENT_STRING);
    assert_int_equal(element.is_descending, true);
    assert_slice(element.string, TEXT("a\0"));
}

TEST(elements_are_read_one_after_another)
{
    LarderSlice remaining = TEXT("\x40xy\0\1" "\x40z\0\1");
    LarderElement element;

    assert_ok(larder_tuple_read(&remaining, &fixture.buffer, &element));
    assert_slice(element.string, TEXT("xy"));
    assert_ok(larder_tuple_read(&remaining, &fixture.buffer, &element));
    assert_slice(element.string, TEXT("z"));
    assert_status(larder_tuple_read(&remaining, &fixture.buffer, &element), LARDER_NOT_FOUND);
}

TEST(unknown_tags_are_malformed)
{
    assert_malformed(TEXT("\x17\1\1\1\1\1\1\1\1\1"));
    assert_malformed(TEXT("\x29\1\1\1\1\1\1\1\1\1"));
}

TEST(truncated_elements_are_malformed)
{
    assert_malformed(TEXT("\x22\x01"));
    assert_malformed(TEXT("\x30\x80\0"));
    assert_malformed(TEXT("\x40xy\0"));
}

TEST(padded_or_oversized_integers_are_malformed)
{
    assert_malformed(TEXT("\x22\x00\x05"));
    assert_malformed(TEXT("\x28\x80\0\0\0\0\0\0\0"));
    assert_malformed(TEXT("\x18\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFE"));
}

TEST(nan_and_negative_zero_are_malformed)
{
    assert_malformed(TEXT("\x30\xFF\xF8\0\0\0\0\0\0"));
    assert_malformed(TEXT("\x30\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF"));
}

TEST(an_unknown_escape_is_malformed)
{
    assert_malformed(TEXT("\x40\0\2\0\1"));
}

static const struct CMUnitTest TESTS[] =
{
    ENTRY(null_and_booleans_take_one_byte),
    ENTRY(positive_integers_take_only_the_bytes_they_need),
    ENTRY(negative_integers_are_complemented),
    ENTRY(reals_are_binary64_with_flipped_bits),
    ENTRY(negative_zero_is_the_same_key_as_zero),
    ENTRY(zero_bytes_in_strings_are_escaped),
    ENTRY(a_descending_element_inverts_only_itself),
    ENTRY(a_refused_element_leaves_the_key_unchanged),
    ENTRY(integers_sort_by_value),
    ENTRY(reals_sort_by_value),
    ENTRY(strings_sort_by_their_bytes),
    ENTRY(descending_strings_sort_in_reverse),
    ENTRY(types_sort_in_their_declared_order),
    ENTRY(null_and_booleans_are_decoded),
    ENTRY(integers_are_decoded_up_to_their_limits),
    ENTRY(reals_are_decoded),
    ENTRY(a_descending_string_is_decoded),
    ENTRY(elements_are_read_one_after_another),
    ENTRY(unknown_tags_are_malformed),
    ENTRY(truncated_elements_are_malformed),
    ENTRY(padded_or_oversized_integers_are_malformed),
    ENTRY(nan_and_negative_zero_are_malformed),
    ENTRY(an_unknown_escape_is_malformed),
};

const Suite tuple_suite = {TESTS, COUNT_OF(TESTS)};
