// SPDX-License-Identifier: Apache-2.0

#include "harness.h"

static const char *resolved(const char *document, const char *pointer)
{
    sift_error error;
    return outcome(sift_resolve(json(document), pointer, &error), &error);
}

static const char *patched(const char *document, const char *patch)
{
    sift_error error;
    sift_value *original = json(document);
    sift_value *result = scoped(sift_patch(original, json(patch), &error));
    CHECK_JSON(original, document);
    return outcome(result, &error);
}

static const char *differences(const char *from, const char *to)
{
    sift_value *patch = scoped(sift_diff(json(from), json(to)));
    sift_value *result = scoped(sift_patch(json(from), patch, NULL));
    CHECK(result && sift_equal(result, json(to)));
    return outcome(patch, NULL);
}

#define CHECK_POINTER(document, pointer, expected) CHECK_TEXT(resolved(document, pointer), expected)
#define CHECK_PATCH(document, patch, expected) CHECK_TEXT(patched(document, patch), expected)
#define CHECK_DIFF(from, to, expected) CHECK_TEXT(differences(from, to), expected)
#define CHECK_MERGE(document, patch, expected) \
    CHECK_JSON(scoped(sift_merge(json(document), json(patch))), expected)

TEST(patch, pointer)
{
    CHECK_POINTER("{'a':[5,{'b':6}]}", "/a/1/b", "6");
    CHECK_POINTER("[1]", "", "[1]");
    CHECK_POINTER("{'':{'':7}}", "//", "7");
    CHECK_POINTER("[0,1,2,3,4,5,6,7,8,9,10,11]", "/11", "11");
}

TEST(patch, pointer_escapes)
{
    CHECK_POINTER("{'x/y':1,'~1':2}", "/x~1y", "1");
    CHECK_POINTER("{'x/y':1,'~1':2}", "/~01", "2");
}

TEST(patch, malformed_pointer)
{
    CHECK_POINTER("{}", "a", "syntax 0:0 a pointer must start with '/'");
    CHECK_POINTER("{}", "/a~", "syntax 0:0 '~' must be followed by 0 or 1");
}

TEST(patch, pointer_to_nothing)
{
    CHECK_POINTER("[1,2]", "/01", "not-found 0:0 the array has no '01'");
    CHECK_POINTER("[1,2]", "/-", "not-found 0:0 the array has no '-'");
    CHECK_POINTER("[1,2]", "/x", "not-found 0:0 the array has no 'x'");
    CHECK_POINTER("[1,2]", "/0/a", "not-found 0:0 the number has no 'a'");
}

TEST(patch, add_member)
{
    CHECK_PATCH("{'a':{}}", "[{'op':'add','path':'/a/b','value':1}]", "{'a':{'b':1}}");
    CHECK_PATCH("{'a':1}", "[{'op':'add','path':'/a','value':null}]", "{'a':null}");
}

TEST(patch, add_element)
{
    CHECK_PATCH("[1,3]", "[{'op':'add','path':'/1','value':2}]", "[1,2,3]");
    CHECK_PATCH("[[1]]", "[{'op':'add','path':'/0/-','value':2}]", "[[1,2]]");
}

TEST(patch, add_where_there_is_no_room)
{
    CHECK_PATCH("[1]", "[{'op':'add','path':'/2','value':0}]", "range 0:0 cannot add at '2'");
    CHECK_PATCH("[1]", "[{'op':'add','path':'/0/a','value':0}]", "type 0:0 cannot add to a number");
    CHECK_PATCH("{}", "[{'op':'add','path':'/a/b','value':0}]",
                "not-found 0:0 the object has no 'a'");
}

TEST(patch, remove)
{
    CHECK_PATCH("{'a':[1,2],'b':3}", "[{'op':'remove','path':'/a/0'},{'op':'remove','path':'/b'}]",
                "{'a':[2]}");
    CHECK_PATCH("{}", "[{'op':'remove','path':''}]", "range 0:0 cannot remove the whole document");
}

TEST(patch, replace)
{
    CHECK_PATCH("[1,2]", "[{'op':'replace','path':'/1','value':5}]", "[1,5]");
    CHECK_PATCH("[1,2]", "[{'op':'replace','path':'','value':5}]", "5");
    CHECK_PATCH("{}", "[{'op':'replace','path':'/a','value':5}]",
                "not-found 0:0 the object has no 'a'");
}

TEST(patch, move)
{
    CHECK_PATCH("{'a':1}", "[{'op':'move','from':'/a','path':'/ab'}]", "{'ab':1}");
    CHECK_PATCH("[1,2,3]", "[{'op':'move','from':'/0','path':'/2'}]", "[2,3,1]");
}

TEST(patch, move_onto_itself)
{
    CHECK_PATCH("{'a':1,'b':2}", "[{'op':'move','from':'/a','path':'/a'}]", "{'a':1,'b':2}");
    CHECK_PATCH("{'a':{}}", "[{'op':'move','from':'/a','path':'/a/b'}]",
                "conflict 0:0 cannot move a value into itself");
}

TEST(patch, copy_is_independent)
{
    CHECK_PATCH("[[1]]", "[{'op':'copy','from':'/0','path':'/-'},{'op':'remove','path':'/0/0'}]",
                "[[],[1]]");
}

TEST(patch, test)
{
    CHECK_PATCH("{'a':[1]}", "[{'op':'test','path':'/a','value':[1]}]", "{'a':[1]}");
    CHECK_PATCH("[1,2]", "[{'op':'remove','path':'/0'},{'op':'test','path':'/0','value':1}]",
                "conflict 0:0 the test of '/0' failed");
}

TEST(patch, malformed_patch)
{
    CHECK_PATCH("1", "{}", "type 0:0 a patch must be an array");
    CHECK_PATCH("1", "[{'op':'swap','path':''}]", "syntax 0:0 unknown operation 'swap'");
    CHECK_PATCH("1", "[{'op':'add','path':''}]", "syntax 0:0 'add' needs a value");
    CHECK_PATCH("1", "[{'op':'copy','path':''}]",
                "syntax 0:0 an operation needs the string 'from'");
    CHECK_PATCH("1", "[{'op':'remove','path':'/\\u0000'}]", "encoding 0:0 'path' contains NUL");
}

TEST(patch, merge_members)
{
    CHECK_MERGE("{'a':1,'b':{'c':2,'d':3}}", "{'b':{'c':null,'e':4}}", "{'a':1,'b':{'d':3,'e':4}}");
}

TEST(patch, merge_replaces_what_is_no_object)
{
    CHECK_MERGE("{'a':[1,2]}", "{'a':[3]}", "{'a':[3]}");
    CHECK_MERGE("[1]", "{'a':{'b':null}}", "{'a':{}}");
}

TEST(patch, diff_of_equal_values)
{
    CHECK_DIFF("{'a':[1,{}]}", "{'a':[1,{}]}", "[]");
}

TEST(patch, diff_of_objects)
{
    CHECK_DIFF("{'a':1,'b':2}", "{'b':2,'c':3}",
               "[{'op':'remove','path':'/a'},{'op':'add','path':'/c','value':3}]");
    CHECK_DIFF("{'~/':[1]}", "{'~/':{}}", "[{'op':'replace','path':'/~0~1','value':{}}]");
}

TEST(patch, diff_of_arrays)
{
    CHECK_DIFF("[1,3,4]", "[1,2,3,4]", "[{'op':'add','path':'/1','value':2}]");
    CHECK_DIFF("[1,2,3]", "[1]", "[{'op':'remove','path':'/2'},{'op':'remove','path':'/1'}]");
    CHECK_DIFF("[[1,2]]", "[[0,2]]", "[{'op':'replace','path':'/0/0','value':0}]");
}
