// SPDX-License-Identifier: Apache-2.0

#include "harness.h"

static const char *reread(unsigned flags, const char *text)
{
    sift_error error;
    sift_value *value = scoped(sift_read(quoted(text), strlen(text), flags, &error));
    return outcome(value, &error);
}

#define CHECK_READ_WITH(flags, text, expected) CHECK_TEXT(reread(flags, text), expected)
#define CHECK_READ(text, expected) CHECK_READ_WITH(0, text, expected)

TEST(reader, keywords)
{
    CHECK_READ("null", "null");
    CHECK_READ("[true,false]", "[true,false]");
    CHECK_READ("nul", "syntax 1:1 expected a value");
}

TEST(reader, empty_text)
{
    CHECK_READ("", "syntax 1:1 unexpected end");
    CHECK_READ(" \n", "syntax 2:1 unexpected end");
}

TEST(reader, white_space)
{
    CHECK_READ(" \t[ 1 ,\r\n { 'a' : 2 } ] ", "[1,{'a':2}]");
}

TEST(reader, byte_order_mark)
{
    CHECK_READ("\xEF\xBB\xBF[]", "[]");
}

TEST(reader, integers)
{
    CHECK_READ("[0,-7,1200]", "[0,-7,1200]");
}

TEST(reader, fractions_and_exponents)
{
    CHECK_READ("[0.25,-1.5e2,1E+3,25e-1]", "[0.25,-150,1000,2.5]");
}

TEST(reader, malformed_numbers)
{
    CHECK_READ("01", "syntax 1:2 leading zero");
    CHECK_READ("-", "syntax 1:2 expected a digit");
    CHECK_READ("1.e3", "syntax 1:3 expected a digit");
    CHECK_READ("1e+-3", "syntax 1:4 expected a digit");
}

TEST(reader, huge_number)
{
    CHECK_READ("[1e999]", "range 1:2 number is too large");
}

TEST(reader, text_need_not_end_in_nul)
{
    const char digits[] = {'1', '2', '3'};
    CHECK_JSON(scoped(sift_read(digits, 2, 0, NULL)), "12");
    CHECK(sift_read("true", 3, 0, NULL) == NULL);
}

TEST(reader, short_escapes)
{
    CHECK(strcmp(sift_bytes_of(json("'\\b\\f\\n\\r\\t\\/\\\\\\''")), "\b\f\n\r\t/\\\"") == 0);
}

TEST(reader, unicode_escapes)
{
    CHECK_READ("'\\u0041\\u00e9\\u20AC'", "'Aé€'");
}

TEST(reader, surrogate_pair)
{
    CHECK_READ("'\\ud834\\udd1e'", "'𝄞'");
}

TEST(reader, unpaired_surrogates)
{
    CHECK_READ("'\\udd1e'", "encoding 1:8 unpaired surrogate");
    CHECK_READ("'\\ud834x'", "encoding 1:8 unpaired surrogate");
    CHECK_READ("'\\ud834\\u0041'", "encoding 1:14 unpaired surrogate");
}

TEST(reader, malformed_escapes)
{
    CHECK_READ("'\\x'", "syntax 1:3 unknown escape");
    CHECK_READ("'\\u12g4'", "syntax 1:6 expected a hexadecimal digit");
}

TEST(reader, malformed_strings)
{
    CHECK_READ("'abc", "syntax 1:5 unterminated string");
    CHECK_READ("'a\nb'", "syntax 1:3 control character in a string");
}

TEST(reader, invalid_utf8)
{
    CHECK_READ("'\x80'", "encoding 1:2 invalid UTF-8");
    CHECK_READ("'\xC3('", "encoding 1:2 invalid UTF-8");
    CHECK_READ("'\xE2\x82", "encoding 1:2 invalid UTF-8");
}

TEST(reader, forbidden_utf8)
{
    CHECK_READ("'\xC0\xAF'", "encoding 1:2 invalid UTF-8");
    CHECK_READ("'\xED\xA0\x80'", "encoding 1:2 invalid UTF-8");
    CHECK_READ("'\xF4\x90\x80\x80'", "encoding 1:2 invalid UTF-8");
}

TEST(reader, nested_containers)
{
    CHECK_READ("{'a':[[],{}],'b':{'c':[null]}}", "{'a':[[],{}],'b':{'c':[null]}}");
}

TEST(reader, malformed_arrays)
{
    CHECK_READ("[1 2]", "syntax 1:4 expected ',' or ']'");
    CHECK_READ("[1,", "syntax 1:4 unexpected end");
}

TEST(reader, malformed_objects)
{
    CHECK_READ("{a:1}", "syntax 1:2 expected a key");
    CHECK_READ("{'a' 1}", "syntax 1:6 expected ':'");
    CHECK_READ("{'a':1]", "syntax 1:7 expected ',' or '}'");
}

TEST(reader, trailing_text)
{
    CHECK_READ("{} x", "syntax 1:4 text after the value");
}

TEST(reader, trailing_commas)
{
    CHECK_READ("[1,]", "syntax 1:4 expected a value");
    CHECK_READ_WITH(SIFT_READ_TRAILING_COMMAS, "[1,{'a':2,},]", "[1,{'a':2}]");
    CHECK_READ_WITH(SIFT_READ_TRAILING_COMMAS, "[,]", "syntax 1:2 expected a value");
}

TEST(reader, comments)
{
    CHECK_READ("/**/1", "syntax 1:1 expected a value");
    CHECK_READ_WITH(SIFT_READ_COMMENTS, "// one\n[1, /* * / */ 2] // two", "[1,2]");
    CHECK_READ_WITH(SIFT_READ_COMMENTS, "[1 /*/ ]", "syntax 1:4 unterminated comment");
}

TEST(reader, duplicate_keys)
{
    CHECK_READ("{'a':1,'a':2}", "{'a':2}");
    CHECK_READ_WITH(SIFT_READ_UNIQUE_KEYS, "{'a':1,'a':2}", "conflict 1:8 duplicate key");
    CHECK_READ_WITH(SIFT_READ_UNIQUE_KEYS, "{'a':{'a':2}}", "{'a':{'a':2}}");
}

TEST(reader, depth_limit)
{
    const char *deepest = repeated("[", SIFT_MAX_DEPTH, "", "]");
    CHECK_READ(deepest, deepest);
    CHECK_READ(repeated("[", SIFT_MAX_DEPTH + 1, "", "]"), "limit 1:129 nested too deeply");
}

TEST(reader, siblings_do_not_count_as_depth)
{
    sift_value *array = scoped(sift_array());
    for (int i = 0; i < 2 * SIFT_MAX_DEPTH; i++)
        sift_append(array, sift_array());
    CHECK_READ(outcome(array, NULL), outcome(array, NULL));
}

TEST(reader, columns_count_characters)
{
    CHECK_READ("[\n 'é€', x]", "syntax 2:8 expected a value");
}
