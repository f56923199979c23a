// SPDX-License-Identifier: Apache-2.0

#include "harness.h"

static const char staff[] = "[{'name':'Ada','team':'b','age':36},"
                            " {'name':'Bo','team':'a','age':17},"
                            " {'name':'Cy','team':'b','age':52},"
                            " {'name':'Di','team':'a','age':36}]";

TEST(functions, type)
{
    CHECK_EVAL("[null, true, 1, '', [], {}] | map(type)",
               "['null','boolean','number','string','array','object']");
}

TEST(functions, length)
{
    CHECK_EVAL("['é€', [1], {}] | map(length)", "[2,1,0]");
}

TEST(functions, wrong_input_or_argument)
{
    CHECK_EVAL("1 | length", "type 1:5 length does not apply to number");
    CHECK_EVAL("'a' | replace('a', 1)", "type 1:7 argument 2 of replace cannot be number");
}

TEST(functions, keys_and_values)
{
    CHECK_EVAL("{b: 1, a: 2} | [keys, values()]", "[['b','a'],[1,2]]");
}

TEST(functions, map_over_an_object)
{
    CHECK_EVAL("{a: 1, b: 2} | map(. * 10)", "{'a':10,'b':20}");
}

TEST(functions, select)
{
    CHECK_QUERY(staff, "select(.age >= 18) | map(.name)", "['Ada','Cy','Di']");
    CHECK_EVAL("{a: null, b: 0} | select", "{'b':0}");
}

TEST(functions, any_and_all)
{
    CHECK_QUERY(staff, "[any(.age > 50), any(.age > 60), all(.age > 10), all(.age > 20)]",
                "[true,false,true,false]");
    CHECK_EVAL("[] | [any, all]", "[false,true]");
}

TEST(functions, sum)
{
    CHECK_QUERY(staff, "[sum(.age), sum(.team)]", "[141,'baba']");
    CHECK_EVAL("[] | sum", "null");
    CHECK_EVAL("[1, 'a'] | sum", "type 1:12 cannot add number and string");
}

TEST(functions, min_and_max)
{
    CHECK_QUERY(staff, "[min(.age).name, max(.age).name, max(.team).name]", "['Bo','Cy','Ada']");
    CHECK_EVAL("[] | min", "null");
}

TEST(functions, sort)
{
    CHECK_EVAL("[5, 3, 9, 1, 7, 2, 8] | sort", "[1,2,3,5,7,8,9]");
    CHECK_EVAL("[] | sort", "[]");
}

TEST(functions, sort_is_stable)
{
    CHECK_QUERY(staff, "sort(-.age) | sort(.team) | map(.name)", "['Di','Bo','Cy','Ada']");
}

TEST(functions, unique)
{
    CHECK_EVAL("[2, 1, 2, [1], 1, [1]] | unique", "[1,2,[1]]");
    CHECK_QUERY(staff, "unique(.team) | map(.name)", "['Bo','Ada']");
}

TEST(functions, group)
{
    CHECK_QUERY(staff, "group(.team) | map({(.[0].team): sum(.age) / length}) | sum",
                "{'a':26.5,'b':44}");
}

TEST(functions, error_in_a_key)
{
    CHECK_EVAL("[1, 0] | sort(1 / .)", "range 1:17 division by zero");
    CHECK_EVAL("[1, 0] | select(1 / .)", "range 1:19 division by zero");
}

TEST(functions, reverse)
{
    CHECK_EVAL("[1, 2, 3] | reverse", "[3,2,1]");
}

TEST(functions, flatten)
{
    CHECK_EVAL("[1, [2, [3]], []] | [flatten, flatten(1)]", "[[1,2,3],[1,2,[3]]]");
    CHECK_EVAL("[] | flatten(-1)", "range 1:6 the depth cannot be negative");
}

TEST(functions, range)
{
    CHECK_EVAL("[range(3), range(-1, 1), range(2, 2)]", "[[0,1,2],[-1,0],[]]");
    CHECK_EVAL("range(1e9)", "limit 1:1 the range is too long");
}

TEST(functions, rounding)
{
    CHECK_EVAL("[-1.5, 2.4] | map([floor, ceil, round, abs])", "[[-2,-1,-2,1.5],[2,3,2,2.4]]");
}

TEST(functions, text_and_parse)
{
    CHECK_EVAL("['a', 1, [true]] | map(text)", "['a','1','[true]']");
    CHECK_EVAL("'[1, 2]' | parse", "[1,2]");
    CHECK_EVAL("'[1' | parse", "syntax 1:8 expected ',' or ']'");
}

TEST(functions, join)
{
    CHECK_EVAL("['a', 1, null, true] | [join(', '), join]", "['a, 1, , true','a1true']");
}

TEST(functions, split)
{
    CHECK_EVAL("'a, b, , ' | split(', ')", "['a','b','','']");
    CHECK_EVAL("'aé€' | split('')", "['a','é','€']");
}

TEST(functions, trim)
{
    CHECK_EVAL("[' \\ta b\\n', '  '] | map(trim)", "['a b','']");
}

TEST(functions, letter_case)
{
    CHECK_EVAL("'AZOË×Ж1' | lower", "'azoë×ж1'");
    CHECK_EVAL("'az÷ φως ёж' | upper", "'AZ÷ ΦΩΣ ЁЖ'");
}

TEST(functions, match)
{
    CHECK_EVAL("'v1.20' | match('(\\\\d+)\\\\.(\\\\d+)(-rc)?')", "['1.20','1','20',null]");
    CHECK_QUERY(staff, "select(.name | match('^[A-B]')) | length", "2");
    CHECK_EVAL("'a' | match('(')", "syntax 1:7 expected ')'");
}

TEST(functions, replace)
{
    CHECK_EVAL("'a=1, b=2' | replace('(\\\\w)=(\\\\d)', '$2$$$1$3')", "'1$a, 2$b'");
    CHECK_EVAL("'aaa' | replace('^a', 'b')", "'baa'");
}

TEST(functions, replace_empty_matches)
{
    CHECK_EVAL("'aé' | replace('x*', '-')", "'-a-é-'");
}

TEST(functions, patches)
{
    CHECK_EVAL("{a: 1} | merge({a: null, b: 2})", "{'b':2}");
    CHECK_QUERY("{'old':[1,2],'new':[2,3]}", ".old | patch(diff($.new))", "[2,3]");
}
