// SPDX-License-Identifier: Apache-2.0

#include <stdio.h>

#include "harness.h"

static sift_value *numbered_object(int count)
{
    sift_value *object = scoped(sift_object());
    for (int i = 0; i < count; i++) {
        char key[16];
        snprintf(key, sizeof key, "key%d", i);
        sift_set(object, scoped(sift_string(key, strlen(key))), sift_number(i));
    }
    return object;
}

static double numbered_member(const sift_value *object, int number)
{
    char key[16];
    snprintf(key, sizeof key, "key%d", number);
    const sift_value *member = sift_get(object, key, strlen(key));
    return member ? sift_number_of(member) : -1;
}

TEST(value, truth)
{
    CHECK(!sift_is_true(sift_null()));
    CHECK(!sift_is_true(sift_boolean(false)));
    CHECK(sift_is_true(sift_boolean(true)));
    CHECK(sift_is_true(scoped(sift_number(0))));
    CHECK(sift_is_true(scoped(sift_array())));
}

TEST(value, string_with_nul)
{
    sift_value *string = scoped(sift_string("a\0b", 3));
    CHECK(sift_size(string) == 3);
    CHECK(memcmp(sift_bytes_of(string), "a\0b", 4) == 0);
}

TEST(value, accessors_of_another_type)
{
    sift_value *number = scoped(sift_number(7));
    CHECK(sift_bytes_of(number) == NULL);
    CHECK(sift_at(number, 0) == NULL);
    CHECK(sift_get(number, "a", 1) == NULL);
    CHECK(sift_key_at(json("[1]"), 0) == NULL);
    CHECK(sift_number_of(json("'7'")) == 0);
}

TEST(value, array_grows)
{
    sift_value *array = scoped(sift_array());
    for (int i = 0; i < 100; i++)
        sift_append(array, sift_number(i * i));
    CHECK(sift_size(array) == 100);
    CHECK(sift_number_of(sift_at(array, 99)) == 9801);
    CHECK(sift_at(array, 100) == NULL);
}

TEST(value, insert)
{
    sift_value *array = json("[1,3]");
    CHECK(sift_insert(array, 1, sift_number(2)));
    CHECK(sift_insert(array, 0, sift_number(0)));
    CHECK(!sift_insert(array, 5, sift_number(9)));
    CHECK_JSON(array, "[0,1,2,3]");
}

TEST(value, replace_and_remove)
{
    sift_value *array = json("[1,2,3]");
    CHECK(sift_replace(array, 2, sift_null()));
    CHECK(!sift_replace(array, 3, sift_number(4)));
    CHECK(sift_remove_at(array, 0));
    CHECK(!sift_remove_at(array, 2));
    CHECK_JSON(array, "[2,null]");
}

TEST(value, set_keeps_the_place_of_a_key)
{
    sift_value *object = json("{'b':1,'a':2}");
    sift_set(object, json("'b'"), sift_number(3));
    sift_set(object, json("'ab'"), sift_number(4));
    sift_set(object, json("5"), sift_number(5));
    CHECK_JSON(object, "{'b':3,'a':2,'ab':4}");
}

TEST(value, large_object)
{
    sift_value *object = numbered_object(70);
    for (int i = 0; i < 70; i++)
        CHECK(numbered_member(object, i) == i);
    CHECK(numbered_member(object, 70) == -1);
}

TEST(value, unset_in_a_large_object)
{
    sift_value *object = numbered_object(9);
    CHECK(sift_unset(object, "key0", 4));
    CHECK(numbered_member(object, 8) == 8);
    CHECK(sift_unset(object, "key4", 4));
    CHECK(!sift_unset(object, "key4", 4));
    CHECK(numbered_member(object, 5) == 5);
    CHECK(sift_size(object) == 7);
}

TEST(value, copy_is_shallow)
{
    sift_value *original = json("{'a':[1],'b':2}");
    sift_value *copy = scoped(sift_copy(original));
    sift_unset(copy, "b", 1);
    CHECK(sift_get(copy, "a", 1) == sift_get(original, "a", 1));
    CHECK_JSON(original, "{'a':[1],'b':2}");
    CHECK_JSON(copy, "{'a':[1]}");
}

TEST(value, retained_element_outlives_its_array)
{
    sift_value *array = sift_array();
    sift_append(array, sift_string("kept", 4));
    sift_value *element = scoped(sift_retain(sift_at(array, 0)));
    sift_release(array);
    CHECK_JSON(element, "'kept'");
}

TEST(value, total_order)
{
    sift_value *ascending = json("[null,false,true,-1,0.5,'','a','ab','b','é',"
                                 "[],[1],[1,0],[2],{},{'a':1},{'a':2},{'b':0}]");
    for (size_t i = 0; i < sift_size(ascending); i++) {
        for (size_t j = 0; j < sift_size(ascending); j++)
            CHECK(sift_compare(sift_at(ascending, i), sift_at(ascending, j)) == (i > j) - (i < j));
    }
}

TEST(value, equality_ignores_the_order_of_members)
{
    CHECK(sift_equal(json("{'a':1,'b':[2]}"), json("{'b':[2.0],'a':1}")));
    CHECK(!sift_equal(json("{'a':1}"), json("{'a':1,'b':2}")));
    CHECK(!sift_equal(json("[1,2]"), json("[2,1]")));
}
