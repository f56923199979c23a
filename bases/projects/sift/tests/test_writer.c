// SPDX-License-Identifier: Apache-2.0

#include <math.h>

#include "harness.h"

#define STYLE(...) (&(sift_style){__VA_ARGS__})
#define CHECK_WRITE(text, style, expected) \
    CHECK_TEXT(scoped_text(sift_write(json(text), style)), expected)

TEST(writer, integers_have_no_exponent)
{
    CHECK_WRITE("[1e15,-0.0,9007199254740992]", NULL, "[1000000000000000,0,9007199254740992]");
}

TEST(writer, fewest_digits)
{
    CHECK_WRITE("[0.1,0.30000000000000004,1e-7,1e300]", NULL,
                "[0.1,0.30000000000000004,1e-07,1e+300]");
}

TEST(writer, not_a_number)
{
    CHECK_JSON(scoped(sift_number(NAN)), "null");
    CHECK_JSON(scoped(sift_number(-INFINITY)), "null");
}

TEST(writer, short_escapes)
{
    CHECK_WRITE("'\\b\\f\\n\\r\\t\\\\\\'\\/'", NULL, "'\\b\\f\\n\\r\\t\\\\\\'/'");
}

TEST(writer, control_characters)
{
    CHECK_WRITE("'\\u0000\\u001F '", NULL, "'\\u0000\\u001f '");
}

TEST(writer, ascii)
{
    CHECK_WRITE("'~é€𝄞'", STYLE(.ascii = true), "'~\\u00e9\\u20ac\\ud834\\udd1e'");
}

TEST(writer, invalid_bytes_are_replaced)
{
    CHECK_JSON(scoped(sift_string("x\xFFy", 3)), "'x\xEF\xBF\xBDy'");
}

TEST(writer, indentation)
{
    CHECK_WRITE("{'a':[1,2],'b':null}", STYLE(.indent = 2),
                "{\n  'a': [\n    1,\n    2\n  ],\n  'b': null\n}");
}

TEST(writer, empty_containers_stay_closed)
{
    CHECK_WRITE("[[],{}]", STYLE(.indent = 1), "[\n [],\n {}\n]");
}

TEST(writer, sorted_keys)
{
    CHECK_WRITE("{'b':1,'a':{'z':2,'y':3}}", STYLE(.sort_keys = true), "{'a':{'y':3,'z':2},'b':1}");
}

TEST(writer, short_array_on_one_line)
{
    CHECK_WRITE("{'é':[1,2]}", STYLE(.indent = 2, .width = 13), "{\n  'é': [1, 2]\n}");
    CHECK_WRITE("{'é':[1,2]}", STYLE(.indent = 2, .width = 12),
                "{\n  'é': [\n    1,\n    2\n  ]\n}");
}

TEST(writer, nested_array_is_broken)
{
    CHECK_WRITE("[[1,2],3]", STYLE(.indent = 2, .width = 80), "[\n  [1, 2],\n  3\n]");
}
