// SPDX-License-Identifier: Apache-2.0

#include "harness.h"

TEST(query, literals)
{
    CHECK_EVAL("[null, true, false, 1.5, 'a\\n']", "[null,true,false,1.5,'a\\n']");
}

TEST(query, input_and_root)
{
    CHECK_QUERY("{'a':1}", ".a | [., $]", "[1,{'a':1}]");
}

TEST(query, fields)
{
    CHECK_QUERY("{'a':{'b_2':3}}", ".a.b_2", "3");
    CHECK_QUERY("{'a b':4}", ".['a b']", "4");
    CHECK_QUERY("{}", ".a.b[0]", "null");
}

TEST(query, elements)
{
    CHECK_QUERY("[1,2,3]", "[.[0], .[-1], .[-3], .[3], .[-4]]", "[1,3,1,null,null]");
}

TEST(query, wrong_subscripts)
{
    CHECK_QUERY("[1]", ".a", "type 1:1 cannot index array with string");
    CHECK_QUERY("[1]", ".[0.5]", "type 1:2 expected an integer");
    CHECK_QUERY("[1]", ".[1e20]", "range 1:2 the integer is too large");
}

TEST(query, array_slices)
{
    CHECK_QUERY("[1,2,3,4]", "[.[1:3], .[:1], .[-2:]]", "[[2,3],[1],[3,4]]");
    CHECK_QUERY("[1,2]", "[.[-9:9], .[2:1]]", "[[1,2],[]]");
}

TEST(query, string_slices)
{
    CHECK_EVAL("'aé€z' | [.[1:3], .[-1:], .[3:1]]", "['é€','z','']");
    CHECK_EVAL("1[:1]", "type 1:2 cannot slice number");
}

TEST(query, objects)
{
    CHECK_QUERY("{'id':7,'k':'x'}", "{id, 'a b': [], (.k): {}, n: .id + 1}",
                "{'id':7,'a b':[],'x':{},'n':8}");
    CHECK_EVAL("{(1): 2}", "type 1:1 a key cannot be number");
}

TEST(query, precedence)
{
    CHECK_EVAL("[1 + 2 * 3, (1 + 2) * 3, -2 + 5]", "[7,9,3]");
    CHECK_EVAL("[true or false and false, not 1 == 2, not true and false]", "[true,true,false]");
}

TEST(query, left_associativity)
{
    CHECK_EVAL("[10 - 3 - 2, 12 / 3 / 2]", "[5,2]");
}

TEST(query, modulo)
{
    CHECK_EVAL("[7 % 3, -7 % 3, 7 % -3, -6 % 3]", "[1,2,-2,0]");
}

TEST(query, arithmetic_out_of_range)
{
    CHECK_EVAL("1 / 0", "range 1:3 division by zero");
    CHECK_EVAL("1e308 * 10", "range 1:7 the result is too large");
}

TEST(query, addition_joins)
{
    CHECK_EVAL("['a' + 'b', [1] + [2], {a: 1, b: 2} + {a: 3}]", "['ab',[1,2],{'a':3,'b':2}]");
    CHECK_EVAL("[null + 1, 'a' + null]", "[1,'a']");
}

TEST(query, array_difference)
{
    CHECK_EVAL("[1, 2, 1, [3]] - [1, [3]]", "[2]");
}

TEST(query, wrong_operands)
{
    CHECK_EVAL("1 + 'a'", "type 1:3 cannot add number and string");
    CHECK_EVAL("true + true", "type 1:6 cannot add boolean and boolean");
    CHECK_EVAL("[] - 1", "type 1:4 cannot subtract array and number");
    CHECK_EVAL("{} * 2", "type 1:4 cannot multiply object and number");
    CHECK_EVAL("-'a'", "type 1:1 cannot negate string");
}

TEST(query, comparisons)
{
    CHECK_EVAL("[1 < 2, 2 < 2, 2 <= 2, 3 <= 2]", "[true,false,true,false]");
    CHECK_EVAL("[2 > 1, 2 > 2, 2 >= 2, 1 >= 2]", "[true,false,true,false]");
    CHECK_EVAL("[[1] == [1], 1 == '1', 1 != 2]", "[true,false,true]");
}

TEST(query, chained_comparison)
{
    CHECK_EVAL("1 < 2 < 3", "syntax 1:7 comparisons cannot be chained");
}

TEST(query, membership)
{
    CHECK_EVAL("[2 in [1, 2], 'a' in {b: 1}, 'lo' in 'hello', 'hello!' in 'hello']",
               "[true,false,true,false]");
    CHECK_EVAL("1 in 'a'", "type 1:3 cannot look for number in string");
}

TEST(query, short_circuit)
{
    CHECK_EVAL("[false and 1 / 0, 1 or 1 / 0, 1 and 2, null or false]", "[false,true,true,false]");
}

TEST(query, fallback)
{
    CHECK_QUERY("{'a':false}", "[.a ?? 1, .b ?? .c ?? 2]", "[false,2]");
}

TEST(query, optional)
{
    CHECK_QUERY("[1]", "[.a?, .[0]?, (1 / 0)? ?? 'none']", "[null,1,'none']");
}

TEST(query, conditional)
{
    CHECK_QUERY("[1,5,9]", "map(if . < 3 then 'low' elif . < 7 then 'mid' else 'high' end)",
                "['low','mid','high']");
    CHECK_QUERY("[1,-2]", "map(if . < 0 then 0 end)", "[1,0]");
}

TEST(query, variables)
{
    CHECK_QUERY("{'n':2,'v':[1,2]}", "let $n = .n; let $m = 1; .v | map(. * $n + $m)", "[3,5]");
}

TEST(query, shadowing)
{
    CHECK_EVAL("let $a = 1; [(let $a = $a + 1; $a), $a]", "[2,1]");
    CHECK_EVAL("[(let $a = 1; $a), $a]", "not-found 1:20 unknown variable");
}

TEST(query, comments)
{
    CHECK_EVAL("1 # one\n+ 2 # two", "3");
}

TEST(query, syntax_errors)
{
    CHECK_EVAL("", "syntax 1:1 expected an expression");
    CHECK_EVAL("[1, 2", "syntax 1:6 expected ']'");
    CHECK_EVAL("1 2", "syntax 1:3 expected an operator");
    CHECK_EVAL("if 1 then 2", "syntax 1:12 expected 'end'");
    CHECK_EVAL("let x = 1; 2", "syntax 1:5 expected a variable");
}

TEST(query, lexical_errors)
{
    CHECK_EVAL("1 @ 2", "syntax 1:3 unexpected character");
    CHECK_EVAL("1 + 'a", "syntax 1:7 unterminated string");
}

TEST(query, wrong_calls)
{
    CHECK_EVAL("1 | len", "not-found 1:5 unknown function");
    CHECK_EVAL("map", "syntax 1:1 too few arguments for map");
    CHECK_EVAL("keys(1)", "syntax 1:1 too many arguments for keys");
}

TEST(query, error_names_the_innermost_place)
{
    CHECK_QUERY("[1,'a']", "map(\n  [. * 2])", "type 2:6 cannot multiply string and number");
}

TEST(query, limits)
{
    CHECK_EVAL(repeated("(", 200, "1", ")"), "limit 1:129 the query is nested too deeply");
    CHECK_EVAL(repeated(".a", 200, "", ""), "limit 1:257 the query is nested too deeply");
    CHECK_EVAL(repeated("let $a=1;", 17, "1", ""), "limit 1:149 too many variables");
}

TEST(query, compiled_query_runs_again)
{
    sift_query *query = sift_query_compile("10 / .", NULL);
    CHECK(sift_query_run(query, json("0"), NULL) == NULL);
    CHECK_JSON(scoped(sift_query_run(query, json("4"), NULL)), "2.5");
    sift_query_free(query);
}
