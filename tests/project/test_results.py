"""A test's result comes from its framework's report, and from its properties in CTest."""

import re
import subprocess

import pytest

from tests.project.support import SIGN, covered, examined, write_project
from tests.support import run
from vfit.errors import InputError
from vfit.runners.project.reports import Result, printed_report

GTESTS = """#include <gtest/gtest-spi.h>
extern "C" int sign(int);
static bool is_ready;

TEST(Sign, Passes) { is_ready = true; EXPECT_EQ(sign(4), 1); }
TEST(Sign, Skips) { if (sign(-4) < 0) GTEST_SKIP(); }
TEST(Sign, DISABLED_Later) {}
TEST(Sign, Expects) { EXPECT_NONFATAL_FAILURE(EXPECT_EQ(sign(4), 0), "sign"); }
TEST(Sign, Exits) { exit(0); }
TEST(Sign, Crashes) { abort(); }
TEST(Sign, NeedsAnother) { EXPECT_TRUE(is_ready); }

struct Names {
  template <typename T> static std::string GetName(int at) {
    const char *names[] = {"a::b", "a--b", "a *#", "std::c"};
    return names[at];
  }
};
template <typename T> struct Size : testing::Test {};
using Types = testing::Types<char, short, int, unsigned short>;
TYPED_TEST_SUITE(Size, Types, Names);
TYPED_TEST(Size, IsNotTwo) { EXPECT_TRUE(sizeof(TypeParam) != 2); }

struct Offline : testing::Environment { void SetUp() override { GTEST_SKIP(); } };

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  if (getenv("OFFLINE")) testing::AddGlobalTestEnvironment(new Offline);
  return RUN_ALL_TESTS() * 0;
}
"""


@pytest.fixture(scope="module")
def gtests(tmp_path_factory):
    """Compiled once, as that is slow. A project links it with its own sign.c."""
    folder = tmp_path_factory.mktemp("gtests")
    run("clang++", "-x", "c++", "-c", "-", "-o", folder / "tests.obj", input=GTESTS)
    return (folder / "tests.obj").read_bytes()


def gtest_project(folder, gtests, tests, files=()):
    (folder / "tests.obj").write_bytes(gtests)
    build = "$CC -c sign.c && $CXX sign.o tests.obj -lgtest -o check"
    files = {"sign.c": SIGN, **dict(files)}
    return write_project(folder, files, sources="sign.c", build=build, tests=tests)


def test_googletest_is_judged_by_its_report(tmp_path, gtests, machine):
    with examined(gtest_project(tmp_path, gtests, {"gtest": "check"}), machine) as (_, health):
        assert {name: run.passed for name, run in health.runs.items()} == {
            "Sign.Passes": True,
            "Sign.Expects": True,
            "Sign.Exits": False,
            "Sign.Crashes": False,
            "Size/a::b.IsNotTwo": True,
            "Size/a--b.IsNotTwo": False,
            "Size/a *#.IsNotTwo": True,
            "Size/std::c.IsNotTwo": False,
        }
        assert health.warnings() == [
            "Fails only when run alone, and left out: Sign.NeedsAnother",
            "Skipped or not run, and left out: Sign.Skips",
            "Disabled, and left out: Sign.DISABLED_Later",
        ]


def test_the_report_also_counts_below_ctest_and_a_script(tmp_path, gtests, machine):
    ctests = """
    add_test(skips ./check --gtest_filter=Sign.Skips --gtest_brief=1)
    add_test(elsewhere ./check --gtest_filter=Sign.Skips --gtest_output=json)
    add_test(selects_none ./check --gtest_filter=Gone.*)
    add_test(partly_skips ./check --gtest_filter=Sign.Skips:Sign.Passes)
    add_test(offline env OFFLINE=1 ./check --gtest_filter=Sign.Passes)
    add_test(lists ./check --gtest_list_tests)
    add_test(typed ./check --gtest_filter=Size/std::c.IsNotTwo)
    add_test(ignored ./check --gtest_filter=Sign.NeedsAnother)
    add_test(expected ./check --gtest_filter=Sign.NeedsAnother)
    set_tests_properties(expected PROPERTIES PASS_REGULAR_EXPRESSION "1 FAILED TEST")
    """
    tests = {
        "ctest": ".",
        "list": "echo Sign.Passes; echo Sign.Skips; echo Sign.Exits; echo Sign.NeedsAnother",
        "run": "./check --gtest_filter={test}",
    }
    folder = gtest_project(tmp_path, gtests, tests, {"CTestTestfile.cmake": ctests})
    with examined(folder, machine) as (_, health):
        assert health.skipped == ["skips", "elsewhere", "selects_none", "offline", "Sign.Skips"]
        assert health.failing == ["typed", "ignored", "Sign.Exits", "Sign.NeedsAnother"]
        assert len(health.runs) == 8


CHECK = """#include <stdlib.h>
int sign(int);
int main(int argc, char **argv) { return sign(atoi(argv[1])) != atoi(argv[2]); }
"""

CTESTS = r"""
function(test name script)
  add_test(${name} sh -c "${script}")
  if(ARGN)
    cmake_parse_arguments(PARSE_ARGV 2 given "" "" "")
    set_tests_properties(${name} PROPERTIES ${given_UNPARSED_ARGUMENTS})
  endif()
endfunction()
test(uses "test -f store/row" FIXTURES_REQUIRED rows)
test(consumes "rm store/row" FIXTURES_REQUIRED rows DEPENDS uses)
test(fill "./check -5 -1 && touch store/row" FIXTURES_SETUP rows FIXTURES_REQUIRED store)
test(create "mkdir store" FIXTURES_SETUP store)
test(remove "rm -r store" FIXTURES_CLEANUP store)
test(no_server "false" FIXTURES_SETUP server)
test(client "true" FIXTURES_REQUIRED server)
test(no_data "true" REQUIRED_FILES absent)
test(off "false" DISABLED ON)
test(skips "exit 9" SKIP_RETURN_CODE 9)
test(inverted "false" WILL_FAIL ON)
test(literal "echo 'a{2}d' && false" PASS_REGULAR_EXPRESSION [[a{2}\d]])
test(lines "echo one && echo two" PASS_REGULAR_EXPRESSION "^one.*t[w]o")
test(last_line "echo one" FAIL_REGULAR_EXPRESSION "one$")
test(slow "sleep 30" TIMEOUT 0.2)
test(variables [[test "$A,$B,${C-none},$D" = "x:1,2y,none,4"]] ENVIRONMENT "A=1;B=2;C=3;D=4"
  ENVIRONMENT_MODIFICATION
  "A=path_list_prepend:x;B=string_append:y;C=unset:;D=set:5;D=reset:")
test(second "rm mark" DEPENDS first)
test(first "touch mark")
test(tidy "rm -f mark" DEPENDS second)
add_test(twin true)
subdirs(inner)
"""


def ctest_project(folder, tests):
    files = {"sign.c": SIGN, "check.c": CHECK, "CTestTestfile.cmake": tests}
    files["inner/CTestTestfile.cmake"] = "add_test(twin false)"
    build = "$CC sign.c check.c -o check"
    return write_project(folder, files, sources="sign.c", build=build, tests={"ctest": "."})


def test_each_test_ends_as_ctest_says(tmp_path, machine):
    with examined(ctest_project(tmp_path, CTESTS), machine) as (build, health):
        assert health.failing == ["no_server", "slow", "twin (2)"] and health.hanging == ["slow"]
        assert health.skipped == ["client", "no_data", "skips"] and health.disabled == ["off"]
        assert health.flaky == [] and health.failing_only_alone == ["second"]
        assert covered(build, health.runs["uses"]) == {("sign.c", 2), ("sign.c", 3)}
    run("clang", "sign.c", "check.c", "-o", "check", cwd=tmp_path)
    said = subprocess.run(["ctest"], cwd=tmp_path, capture_output=True, text=True).stdout
    passed = {name for name, run in health.runs.items() if run.passed}
    assert passed | {"second"} == set(re.findall(r"#\d+: (\w+) \.+ +Passed", said))


MESON = """project('sign', 'c')
check = executable('check', 'check.c', 'sign.c')
add_test_setup('usual', env: ['WANTED=-1'], exclude_suites: 'slow', is_default: true)
search = environment()
search.prepend('PATH', meson.current_build_dir())
test('set up', find_program('sh'), args: ['-c', 'env check -5 $WANTED'], env: search)
test('known bug', check, args: ['1', '2'], should_fail: true)
test('mended', check, args: ['1', '1'], should_fail: true, suite: 'bugs')
test('excluded', check, suite: 'slow')
"""


def test_each_test_ends_as_meson_says(tmp_path, machine):
    files = {"sign.c": SIGN, "check.c": CHECK, "meson.build": MESON}
    build = "meson setup out && ninja -C out"
    write_project(tmp_path, files, sources="sign.c", build=build, tests={"meson": "out"})
    with examined(tmp_path, machine) as (_, health):
        passes = {name: run.passed for name, run in health.runs.items()}
    assert passes == {"set up": True, "known bug": True, "mended": False}


def test_a_wrong_property_is_an_error(tmp_path, machine):
    tests = "add_test(a true)\nset_tests_properties(a PROPERTIES ENVIRONMENT_MODIFICATION A=add:1)"
    with pytest.raises(InputError, match="a property of a is wrong"):
        examined(ctest_project(tmp_path, tests), machine).__enter__()


SUITE = """for name in ${1:-open read wrong last}; do
  case $name in
    open) is_open=true ;;
    read) ${is_open:-false} ;;
    wrong) false ;;
  esac && %s || { %s; status=1; }
done
exit ${status:-0}
"""


@pytest.mark.parametrize(
    ("passes", "fails", "left_out", "unconfirmed"),
    [
        ('echo "ok - $name"', 'echo "not ok - $name"', ["read"], []),
        ("true", 'echo "FAIL $name"', ["read"], []),
        ("true", "true", [], ["read", "wrong"]),
    ],
)
def test_failing_only_alone_beside_a_real_failure(
    tmp_path, machine, passes, fails, left_out, unconfirmed
):
    tests = {"list": "printf '%s\\n' open read wrong last", "run": "sh suite {test}"}
    files = {"sign.c": SIGN, "suite": SUITE % (passes, fails)}
    described = {"build": "$CC -shared -fPIC sign.c", "tests": tests | {"all": "sh suite"}}
    write_project(tmp_path, files, sources="sign.c", **described)
    with examined(tmp_path, machine) as (_, health):
        assert (health.failing_only_alone, health.unconfirmed) == (left_out, unconfirmed)
        assert "wrong" in health.failing


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("t.c:12:add:PASS\nt.c:20:add_error:FAIL: no", {"add": "PASSED", "add_error": "FAILED"}),
        ("add_error ... \x1b[32mok\x1b[0m", {"add_error": "PASSED"}),
        ("add: 3 passed, 0 failed", {"add": "PASSED"}),
        ("add: step 1 ok\nadd: step 2 failed", {"add": "FAILED"}),
        ("ok 1 add # SKIP no disk", {"add": "SKIPPED"}),
        ("running add\nadder ok\nadd.c:3: error\nadd, add_error: ok", {}),
    ],
)
def test_printed_results(output, expected):
    report = printed_report(output, ["add", "add_error"])
    assert report == {name: Result[word] for name, word in expected.items()}
