// SPDX-License-Identifier: Apache-2.0

#include "harness.h"

static const char *groups_of(const char *pattern, const char *text)
{
    sift_error error;
    sift_span spans[SIFT_MAX_GROUPS];
    sift_regex *regex = sift_regex_compile(pattern, strlen(pattern), &error);
    if (!regex)
        return outcome(NULL, &error);

    sift_value *groups = scoped(sift_array());
    bool found = sift_regex_search(regex, text, strlen(text), 0, spans);
    for (int i = 0; found && i < sift_regex_groups(regex); i++) {
        size_t length = (size_t)(spans[i].end - spans[i].start);
        bool absent = spans[i].start < 0;
        sift_append(groups, absent ? sift_null() : sift_string(text + spans[i].start, length));
    }
    sift_regex_free(regex);
    return outcome(groups, NULL);
}

#define CHECK_SEARCH(pattern, text, expected) CHECK_TEXT(groups_of(pattern, text), expected)

TEST(regex, literal)
{
    CHECK_SEARCH("aab", "aaab", "['aab']");
    CHECK_SEARCH("abc", "abd", "[]");
    CHECK_SEARCH("", "x", "['']");
}

TEST(regex, dot)
{
    CHECK_SEARCH("a.c", "a€c", "['a€c']");
    CHECK_SEARCH("a.c", "a\nc", "[]");
}

TEST(regex, anchors)
{
    CHECK_SEARCH("^b", "ab", "[]");
    CHECK_SEARCH(".$", "abc", "['c']");
    CHECK_SEARCH("^$", "", "['']");
}

TEST(regex, word_boundaries)
{
    CHECK_SEARCH("\\bcat.", "concat1 cat2", "['cat2']");
    CHECK_SEARCH("\\Bcat.\\b", "cat1 concat2", "['cat2']");
}

TEST(regex, escapes)
{
    CHECK_SEARCH("\\.\\*\\n\\t\\r", "a.*\n\t\r", "['.*\\n\\t\\r']");
    CHECK_SEARCH("\\q", "", "syntax 1:2 unknown escape");
    CHECK_SEARCH("a\\", "", "syntax 1:3 the pattern ends too soon");
}

TEST(regex, sets)
{
    CHECK_SEARCH("[b-dx]+", "abxde", "['bxd']");
    CHECK_SEARCH("[^a-c]+", "abéz", "['éz']");
}

TEST(regex, literal_bracket_and_dash)
{
    CHECK_SEARCH("[]a-]+", "x-a]y", "['-a]']");
}

TEST(regex, malformed_sets)
{
    CHECK_SEARCH("[ab", "", "syntax 1:4 the pattern ends too soon");
    CHECK_SEARCH("[z-a]", "", "range 1:5 the range runs backwards");
}

TEST(regex, classes)
{
    CHECK_SEARCH("\\d+\\s\\w+", "no 90 a_Z9!", "['90 a_Z9']");
    CHECK_SEARCH("[\\d.]+", "v1.25b", "['1.25']");
}

TEST(regex, negated_classes)
{
    CHECK_SEARCH("\\D+", "0/:é9", "['/:é']");
    CHECK_SEARCH("\\W\\S", "a_ b", "[' b']");
}

TEST(regex, greedy_repeats)
{
    CHECK_SEARCH("ab*c", "ac", "['ac']");
    CHECK_SEARCH("<.+>", "<a><b>", "['<a><b>']");
    CHECK_SEARCH("ab?", "abb", "['ab']");
}

TEST(regex, lazy_repeats)
{
    CHECK_SEARCH("<.+?>", "<a><b>", "['<a>']");
    CHECK_SEARCH("ab*?", "abb", "['a']");
    CHECK_SEARCH("a{2,4}?", "aaaa", "['aa']");
}

TEST(regex, counted_repeats)
{
    CHECK_SEARCH("a{2}", "aaa", "['aa']");
    CHECK_SEARCH("a{2,}", "a aaaa", "['aaaa']");
    CHECK_SEARCH("a{1,3}b{0}", "aaaab", "['aaa']");
    CHECK_SEARCH("a{1,3}b", "ab", "['ab']");
}

TEST(regex, malformed_repeats)
{
    CHECK_SEARCH("a**", "", "syntax 1:3 nothing to repeat");
    CHECK_SEARCH("a{,2}", "", "syntax 1:3 expected a count");
    CHECK_SEARCH("a{2", "", "syntax 1:4 expected '}'");
    CHECK_SEARCH("a{3,2}", "", "range 1:7 the range runs backwards");
}

TEST(regex, first_alternative_wins)
{
    CHECK_SEARCH("ab|abc|x", "abc", "['ab']");
    CHECK_SEARCH("x|y|bc", "abc", "['bc']");
    CHECK_SEARCH("a(?:b|)c", "ac", "['ac']");
}

TEST(regex, groups)
{
    CHECK_SEARCH("(\\w+)@((\\w+)\\.org)", "to ann@site.org",
                 "['ann@site.org','ann','site.org','site']");
}

TEST(regex, absent_and_repeated_groups)
{
    CHECK_SEARCH("(a)|(b)", "b", "['b',null,'b']");
    CHECK_SEARCH("(?:(a|b)c)+", "acbc", "['acbc','b']");
}

TEST(regex, unbalanced_parentheses)
{
    CHECK_SEARCH("(a", "", "syntax 1:3 expected ')'");
    CHECK_SEARCH("a)", "", "syntax 1:2 unmatched ')'");
}

TEST(regex, ignore_case)
{
    CHECK_SEARCH("(?i)É[a-c]+", "éAbC", "['éAbC']");
    CHECK_SEARCH("(?i)[^a]", "Ab", "['b']");
}

TEST(regex, limits)
{
    CHECK_SEARCH("a{256}", "", "limit 1:5 the count is too large");
    CHECK_SEARCH("(?:a{99}){99}", "", "limit 1:14 the pattern is too large");
    CHECK_SEARCH(repeated("()", 10, "", ""), "", "limit 1:20 too many groups");
    CHECK_SEARCH(repeated("(?:", 129, "", ")"), "", "limit 1:388 nested too deeply");
}

TEST(regex, nested_repeats_take_linear_time)
{
    CHECK_SEARCH("(?:a*)*b", repeated("a", 60, "", ""), "[]");
}
