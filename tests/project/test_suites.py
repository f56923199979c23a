"""Single tests from suites that are one program, or one command over many files."""

import json
import random
import re

import pytest

from tests.project.support import SIGN, covered, examined, write_project
from tests.support import run, vfit
from vfit.errors import InputError
from vfit.runners.project.checks import doubts_about
from vfit.runners.project.command import Tap, numbered
from vfit.runners.project.reports import Result

NEGATIVE, OTHER = {("sign.c", 2), ("sign.c", 3)}, {("sign.c", 2), ("sign.c", 4)}

SUITE = r"""#include <stdio.h>
#include <stdlib.h>
int sign(int);
static void check(const char *name, int x, int expected) {
  printf("Testing %s: ", name);
  puts(sign(x) == expected ? "OK" : "FAILED");
}
int main(int argc, char **argv) {
  if (getenv("BUFFERED")) setvbuf(stdout, malloc(9999), _IOFBF, 9999);
  check("negative", -4, -1);
  check("positive", 4, argc);
  check("negative", -1, -1);
  if (argc > 2) abort();
  check("zero", 0, 0);
  return 0;
}
"""
PATTERNS = {"pass": r"^Testing (\w+): OK", "fail": r"^Testing (\w+): FAILED"}


def project(folder, tests, main=SUITE, code=SIGN, **files):
    files = {"sign.c": code, "main.c": main, **files}
    build = "$CC sign.c main.c -o check"
    return write_project(folder, files, sources="sign.c", build=build, tests=tests)


def outcomes(health):
    return {name: run.passed for name, run in health.runs.items()}


def test_patterns_split_a_command_and_its_coverage(tmp_path, machine):
    commands = ["./check a", "./check a b", "BUFFERED=1 ./check", "true"]
    with examined(project(tmp_path, {"commands": commands, **PATTERNS}), machine) as found:
        build, health = found
        assert {n: (run.passed, covered(build, run)) for n, run in health.runs.items()} == {
            "./check a > negative": (True, NEGATIVE),
            "./check a > positive": (False, OTHER),
            "./check a > negative (2)": (True, NEGATIVE),
            "./check a > zero": (True, OTHER),
            "./check a b > negative": (True, NEGATIVE),
            "./check a b > positive": (False, OTHER),
            "./check a b > negative (2)": (True, NEGATIVE),
            "./check a b > (after its last result)": (False, set()),
            "BUFFERED=1 ./check": (True, NEGATIVE | OTHER),
            "true": (True, set()),
        }
        assert health.unsplit == ["BUFFERED=1 ./check"]


def test_the_tasks_of_a_split_command_replay_and_are_localized(tmp_path):
    code = """static const int signs[] = {-1, 0, 1};
int sign(int x) {
  const int *found = 0;
  if (x < 0)
    return -1;
  found = &signs[1 + (x > 0)];
  x = 0;
  return *found;
}
"""
    folder, tree = project(tmp_path / "p", {"commands": "./check", **PATTERNS}, code=code), "tree"
    vfit("generate", folder, "--out", tree, "--fault-type", "MVAE", "--jobs", 1, cwd=tmp_path)
    [file] = (tmp_path / tree).rglob("*.tests.json")
    # Without line 6 the second test crashes, and the last two never start.
    assert [(test["name"], test["outcome"]) for test in json.loads(file.read_text())["tests"]] == [
        ("./check > negative", "pass"),
        ("./check > positive", "fail"),
    ]
    vfit("validate", tree, "--replay", cwd=tmp_path)
    task = str(file).replace(".tests.json", ".yml")
    assert "crashes" in vfit("replay", task)
    options = ("--localizer", "stacktrace", "--csv", "--html", tmp_path / "view.html")
    assert "file,line,score\nsign.c,7,1.0\n" in vfit("localize", task, *options)


def test_a_script_may_print_the_results_of_the_programs_that_it_starts(tmp_path, machine):
    main = "int sign(int), atoi(); int main(int n, char **v) { return sign(atoi(v[1])) + 1; }"
    script = """import subprocess
print("1..4")
for n, (x, status) in enumerate([(-3, 0), (3, 1), (0, 2)], 1):
    passes = subprocess.run(["./check", str(x)], capture_output=True).returncode == status
    print("ok" if passes else "not ok", n, "- sign of", x, "# TODO" * (x == 0))
print("ok 4 # SKIP offline")
"""
    tests = {"commands": ["python3 run.py", "echo 1..2; echo ok", "echo 1..0"], "tap": True}
    with examined(project(tmp_path, tests, main, **{"run.py": script}), machine) as (build, health):
        assert {n: (run.passed, covered(build, run)) for n, run in health.runs.items()} == {
            "python3 run.py > sign of -3": (True, NEGATIVE),
            "python3 run.py > sign of 3": (False, OTHER),
            "echo 1..2; echo ok > (1)": (True, set()),
            "echo 1..2; echo ok > (after its last result)": (False, set()),
        }
        skipped = ["python3 run.py > sign of 0", "python3 run.py > (1)", "echo 1..0"]
        assert health.skipped == skipped


def test_tap_is_read_as_it_was_written():
    generator = random.Random(1)
    forms = {
        Result.PASSED: ["ok", "ok {n}", "ok {n} - not ok", r"ok {n} a \# skip", "\x1b[32mok {n}"],
        Result.FAILED: ["not ok", "not ok {n} - ok", "not ok {n} #skipped-3"],
        Result.SKIPPED: ["ok {n} # SKIP", "ok {n} # skipped: why", "not ok {n} a # TODO b"],
    }
    for _ in range(100):
        results = generator.choices(list(forms), k=generator.randrange(1, 6))
        lines = [f"1..{len(results)}"]
        for n, result in enumerate(results, 1):
            lines += generator.sample(["# not ok", "    not ok 1", "okay", ""], 2)
            lines.append(generator.choice(forms[result]).format(n=n))
        output = generator.choice(["\n", "\r\n"]).join(lines).encode()
        assert [line.result for line in Tap().read(output)] == results
        assert (Tap().result(output) is Result.FAILED) == (Result.FAILED in results)
        assert Tap().result(output + b"\nBail out!") is Result.FAILED


def test_numbered_names_are_distinct():
    assert numbered(["a", "a", "a (2)", "", "a"]) == ["a", "a (2)", "a (2) (2)", "(1)", "a (3)"]


def test_one_test_per_file_with_patterns_for_the_whole(tmp_path, machine):
    main = """#include <stdio.h>
int sign(int);
int main(int n, char **v) {
  int x, expected;
  if (fscanf(fopen(v[1], "r"), "%d", &x) != 1) return 0;
  if (fscanf(fopen(v[2], "r"), "%d", &expected) != 1) return !puts("no answer");
  return !puts(sign(x) == expected ? "right" : "wrong");
}"""
    cases = {"a b": ("-2", "-1"), "b": ("2", "0"), "c": ("", ""), "d": ("1", "")}
    files = {
        f"t/{n}.{s}": text for n, both in cases.items() for s, text in zip("io", both, strict=True)
    }
    patterns = {"pass": "right", "fail": "wrong", "skip": "^no answer$"}
    tests = {"files": "t/*.i", "run": "./check {test} {stem}.o.txt", **patterns}
    files = {name.replace(".o", ".o.txt"): text for name, text in files.items()}
    with examined(project(tmp_path, tests, main, **files), machine) as (_, health):
        assert outcomes(health) == {"t/a b.i": True, "t/b.i": False, "t/c.i": False}
        assert health.skipped == ["t/d.i"]


def test_junit_lists_the_tests_and_judges_them(tmp_path, machine):
    script = """import sys
endings = {"good": "", "bad": "<failure/>", "broken": "<error/>", "off": "<skipped/>", "gone": ""}
endings["lonely"] = "<failure/>" if sys.argv[1:] else ""
chosen = [name for name in endings if sys.argv[1:] in ([], ["Sign", name])]
cases = "".join(f'<testcase classname="Sign" name="{e}">{endings[e]}</testcase>' for e in chosen)
if chosen != ["gone"]:
    open("out.xml", "w").write(f"<testsuites><testsuite>{cases}</testsuite></testsuites>")
"""
    tests = {"all": "python3 t.py", "run": "python3 t.py {class} {test}", "junit": "out.xml"}
    with examined(project(tmp_path, tests, **{"t.py": script}), machine) as (_, health):
        assert outcomes(health) == {"Sign.good": True, "Sign.bad": False, "Sign.broken": False}
        assert health.skipped == ["Sign.off"]
        assert health.failing_only_alone == ["Sign.gone", "Sign.lonely"]


CASES = """extern "C" int sign(int);
static bool is_ready;
TEST_CASE("negative, [small]\\\\ \\"x\\"") { is_ready = true; CHECK(sign(-4) == -1); }
TEST_CASE("~positive") { CHECK(sign(4) == 2); }
TEST_CASE("#needs another") { PART("first") { CHECK(is_ready); } }
TEST_CASE("like*") { CHECK(sign(-4) == -1); }
TEST_CASE("like a") { CHECK(sign(4) == 1); }
TEST_CASE("like A") { CHECK(sign(4) == 1); }
TEST_CASE("-exits") { if (!is_ready) exit(0); FAIL("too"); }
"""


@pytest.mark.parametrize(
    ("key", "head"),
    [
        ("catch2", "#include <catch2/catch.hpp>\n#define PART SECTION\n"),
        ("doctest", "#include <doctest/doctest.h>\n#include <cstdlib>\n#define PART SUBCASE\n"),
    ],
)
def test_catch2_and_doctest_by_name(tmp_path, machine, key, head):
    mains = ("-DCATCH_CONFIG_MAIN", "-DDOCTEST_CONFIG_IMPLEMENT_WITH_MAIN")
    run("clang++", *mains, "-xc++", "-c", "-", "-o", tmp_path / "tests.obj", input=head + CASES)
    build = "$CC -c sign.c && $CXX sign.o tests.obj -o check"
    write_project(tmp_path, {"sign.c": SIGN}, sources="sign.c", build=build, tests={key: "check"})
    alike = ["like a + like A"] if key == "catch2" else ["like a", "like A"]
    with examined(tmp_path, machine) as (build, health):
        assert {n: (run.passed, covered(build, run)) for n, run in health.runs.items()} == {
            'negative, [small]\\ "x"': (True, NEGATIVE),
            "~positive": (False, OTHER),
            "like*": (True, NEGATIVE),
            **dict.fromkeys(alike, (True, OTHER)),
            "-exits": (False, set()),
        }
        assert health.warnings() == ["Fails only when run alone, and left out: #needs another"]


@pytest.mark.parametrize(
    ("tests", "doubt"),
    [
        ({"commands": "./check"}, r"\./check prints 'Testing \w+: FAILED' and still passes"),
        ({"commands": "./check >/dev/null"}, "none failed except by crashing"),
        ({"commands": "true"}, "none runs a line"),
        ({"commands": "./check", "fail": "FAILED"}, "^$"),
    ],
)
def test_tests_that_cannot_fail_are_found_out(tmp_path, machine, tests, doubt):
    code = "int sign(int x) {\n  int y = 0;\n" + "  y += (x > 0) - (x < 0);\n" * 9
    folder = project(tmp_path, tests, code=code + "  return y / 9;\n}\n")
    with examined(folder, machine) as (build, health):
        assert re.search(doubt, "".join(doubts_about(build, health)))


def test_the_sanitizer_makes_a_memory_error_fail_where_it_happens(tmp_path):
    code = """#include <stdlib.h>
int sign(int x) {
  int *signs = calloc(2, sizeof *signs);
  signs[x > 0 ? 2 : 1] = 1;
  return (x > 0) - (x < 0);
}
"""
    build = "$CC -shared -fPIC -Wl,--no-undefined sign.c -o s.so && $CC main.c ./s.so -o check"
    tests = {"commands": "./check", "sanitizer": "address", **PATTERNS}
    files = {"sign.c": code, "main.c": SUITE}
    write_project(tmp_path, files, sources="sign.c", build=build, tests=tests)
    output = vfit("localize", tmp_path, "--localizer", "stacktrace", "--csv")
    assert "file,line,score\nsign.c,4,1.0\n" in output


@pytest.mark.parametrize(
    ("tests", "message"),
    [
        ({"commands": "a", "pass": "("}, "tests.pass: is no regular expression"),
        ({"commands": "a", "pass": "(.) ok"}, "so give fail too"),
        ({"commands": "a", "tap": True, "fail": "x"}, "but not both"),
        ({"commands": "echo >/dev/stderr", "tap": True}, "opens /dev/stdout or /dev/stderr anew"),
        ({"files": "*.none", "run": "{test}"}, "fits no file"),
        ({"all": "true", "run": "{test}", "junit": "a.xml"}, "writes no whole report"),
        ({"run": "{test}"}, "run needs names"),
        ({"tap": True}, "no key says how to run a test"),
        ({"catch2": "check"}, "is no Catch2 program"),
        ({"doctest": "check"}, "is no doctest program"),
    ],
)
def test_wrong_descriptions(tmp_path, machine, tests, message):
    with pytest.raises(InputError, match=message), examined(project(tmp_path, tests), machine):
        pass


def test_a_tap_test_keeps_its_outcome_when_others_come_or_go(tmp_path, machine):
    (tmp_path / "said").write_text(
        "ok - item\nok - item\nok - count\nok - got 1\nok - last\n1..5\n"
    )
    with examined(project(tmp_path, {"commands": "cat said", "tap": True}), machine) as found:
        build, tests = found[0], found[1].tests()
        for said, expected in {
            "ok - item\nnot ok - count\nnot ok - got 2\nok last\n1..4": "pass skip fail fail pass",
            "ok - item\nok - item\nok - count\nok - got 1\n1..4\n": "pass pass pass pass skip",
            "1..5\nnot ok - item\nok - item\n": "fail pass fail skip skip",
        }.items():
            (build.workspace.root / "said").write_text(said)
            build.snapshot.take()
            runs = build.run_tests(tests)
            words = ("skip" if run.skipped else "pass" if run.passed else "fail" for run in runs)
            assert " ".join(words) == expected


def test_a_hang_in_a_split_command_has_its_stack(tmp_path):
    code = "int sign(int x) {\n  int y = -1;\n  while (x > 0) {}\n  return y;\n}"
    folder = project(tmp_path, {"commands": "./check", **PATTERNS}, code=code)
    (folder / "vfit.yml").write_text((folder / "vfit.yml").read_text() + "timeout: 1\n")
    output = vfit("localize", folder, "--csv", "--localizer", "stacktrace")
    assert "file,line,score\nsign.c,3,1.0\n" in output
