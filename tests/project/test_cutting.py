"""The small tests that a draft makes of large ones, and which of them a bug then makes fail."""

import re

import pytest

from tests.project.support import covered, examined, write_project
from vfit import api
from vfit.runners.project.checks import follow_on_failures
from vfit.runners.project.drafting.marks import pattern_for_all

NUMBERS = range(1, 11)


def each(template, numbers=NUMBERS):
    return "".join(template.replace("@", str(number)) for number in numbers)


# Function N lies on line N + 1.
CODE = "int base; void start(void) { base = 100; }\n" + each("int f@(void) { return base + @; }\n")
HEAD = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\nvoid start(void);\n"
HEAD += each("int f@(void);") + "\n"
PROGRAMS = {
    "silent": "static void prepare(void) { start(); }"
    + each("static void t@(void) { assert(f@() == 100 + @); }")
    + f"int main(void) {{ prepare(); {each('t@();')} }}",
    "careless": each('static int t@(void) { if (f@() != 100 + @) puts("@ FAILED"); return 1; }')
    + f"int main(void) {{ start(); return !({each('t@() && ')} 1); }}",
    "counting": "static int bad; static int finish(void) { start(); return bad; }"
    + each("static void t@(void) { start(); bad += f@() != 100 + @; }")
    + f"int main(void) {{ {each('t@();')} return finish(); }}",
    "results": "int main(void) { int bad = 0; start();"
    + each('puts(f@() == 100 + @ ? "good: @" : (bad = 1, "wrong: @"));')
    + "return bad; }",
    "headings": "int main(void) { int bad = 0; start();"
    + each('puts("Trying @"); if (f@() != 100 + @) bad = puts("*** differs");')
    + 'puts("Trying to end"); return !!bad; }',
    "tool": "int main(int n, char **v) { start(); switch (atoi(v[1])) {"
    + each('case @: printf("%d", f@()); break;')
    + "} }",
    "chooser": "#include <string.h>\nint main(int n, char **v) { int bad = 0; start();"
    'puts("Version 1");'
    + each(
        'if (n == 2 && !strcmp(v[1], "--list")) puts("case-@");'
        'else if (n == 1 || (n == 3 && !strcmp(v[1], "--only") && !strcmp(v[2], "case-@")))'
        "bad |= f@() != 100 + @;"
    )
    + "return bad; }",
    "mocka": "#include <setjmp.h>\n#include <stdarg.h>\n#include <cmocka.h>\n"
    "static int prepare(void **state) { start(); return 0; }"
    + each("static void t@(void **state) { assert_int_equal(f@(), 100 + @); }")
    + "int main(void) { struct CMUnitTest all[] = {"
    + each("cmocka_unit_test_setup(t@, prepare),")
    + "};"
    "return cmocka_run_group_tests(all, 0, 0); }",
    "forking": "#include <check.h>\n"
    + each("START_TEST(t@) { start(); ck_assert(f@() == 100 + @); } END_TEST\n")
    + 'int main(void) { Suite *all = suite_create("s"); TCase *one = tcase_create("c");'
    + each("tcase_add_test(one, t@);")
    + "suite_add_tcase(all, one); SRunner *runner = srunner_create(all);"
    "srunner_run_all(runner, CK_NORMAL); return srunner_ntests_failed(runner); }",
    "listing": "#include <criterion/criterion.h>\n"
    + each("Test(s, t@) { start(); cr_assert(f@() == 100 + @); }"),
}
LIBRARIES = {"mocka": "-lcmocka", "forking": "`pkg-config --libs check`", "listing": "-lcriterion"}
SCRIPT = """for n in 1 2 3 4 5 6 7 8 9 10 1; do
  [ "$(./tool $n)" = $((100 + n)) ] || { echo "Example $n differs"; status=1; }
done
exit $status
"""
FAILING = {
    "./silent": "t3",
    "./careless": "t3",
    "./counting": "t3",
    "./results": "check 3",
    "./headings": "check 3",
    "sh examples.sh": "process 3",
    "./chooser": "case-3",
    "./mocka": "t3",
    "./forking": "t3_fn",
    "./listing": "s/t3",
}


def test_each_kind_of_large_test_is_split_and_the_right_part_fails(tmp_path, machine):
    files = {f"tests/{name}.c": HEAD + text for name, text in PROGRAMS.items()}
    rules = [f"all: {' '.join(PROGRAMS)}", "check: all" + "".join(f"\n\t{c}" for c in FAILING)]
    for name in PROGRAMS:
        rules.append(f"{name}: tests/{name}.o code.o\n\t$(CC) $^ -o $@ {LIBRARIES.get(name, '')}")
    files |= {"code.c": CODE, "examples.sh": SCRIPT, "Makefile": "\n".join(rules)}
    write_project(tmp_path, files)
    (tmp_path / "vfit.yml").unlink()
    api.init(tmp_path)
    (tmp_path / "code.c").write_text(CODE.replace("+ 3", "- 3"))
    with examined(tmp_path, machine) as (build, health):
        assert health.failing == [f"{command} > {part}" for command, part in FAILING.items()]
        assert len(health.runs) == 10 * len(FAILING)
        for name in health.failing:
            lines = {line for _, line in covered(build, health.runs[name])}
            assert lines == ({4} if name.startswith("./results") else {1, 4}), name


def cut_script(folder, script):
    """A draft of a script that runs the tool, after which functions 3 and 6 become wrong."""
    makefile = "tool: tests/tool.o code.o\n\t$(CC) $^ -o $@\ncheck: tool\n\tsh run.sh"
    files = {"code.c": CODE, "tests/tool.c": HEAD + PROGRAMS["tool"], "Makefile": makefile}
    write_project(folder, files | {"run.sh": script})
    (folder / "vfit.yml").unlink()
    api.init(folder)
    (folder / "code.c").write_text(CODE.replace("+ 3", "- 3").replace("+ 6", "+ 4000"))


def test_a_script_that_stops_in_silence_fails_in_its_last_process(tmp_path, machine):
    cut_script(tmp_path, "set -e\n" + each('[ "$(./tool @)" = $((100 + @)) ]\n'))
    with examined(tmp_path, machine) as (build, health):
        [failing] = health.failing
        assert {line for _, line in covered(build, health.runs[failing])} == {1, 4}
        assert len(health.runs) == 3


@pytest.mark.parametrize(("last", "failing"), [(6, [{1, 4}, {1, 7}]), (7, [{1, 4}])])
def test_the_last_example_can_fail_beside_another_but_a_summary_cannot(
    tmp_path, machine, last, failing
):
    check = '[ "$(./tool @)" = $((100 + @)) ] || { echo "Example @ differs"; bad=$((bad + 1)); }\n'
    summary = '[ -z "$bad" ] || { echo "Example failures: $bad"; exit 1; }'
    cut_script(tmp_path, each(check, (1, 2, 3, 4, 5, 8, 9, 10, last)) + summary)
    with examined(tmp_path, machine) as (build, health):
        runs = (health.runs[name] for name in health.failing)
        assert [{line for _, line in covered(build, run)} for run in runs] == failing


def test_a_test_in_a_loop_is_no_set_up_and_an_expected_exit_stops_no_split(tmp_path, machine):
    added = "tcase_add_loop_test(one, t3, 0, 4); tcase_add_exit_test(one, leaves, 2);"
    leaves = "START_TEST(leaves) { start(); exit(2); } END_TEST\nint main("
    program = PROGRAMS["forking"].replace("tcase_add_test(one, t3);", added)
    makefile = f"t: tests/t.o code.o\n\t$(CC) $^ -o $@ {LIBRARIES['forking']}\ncheck: t\n\t./t"
    files = {"tests/t.c": HEAD + program.replace("int main(", leaves), "Makefile": makefile}
    write_project(tmp_path, files | {"code.c": CODE})
    (tmp_path / "vfit.yml").unlink()
    api.init(tmp_path)
    (tmp_path / "code.c").write_text(CODE.replace("+ 3", "- 3"))
    with examined(tmp_path, machine) as (_, health):
        assert (health.failing, len(health.runs)) == (["./t > t3_fn"], 10)


def test_a_kind_of_failure_that_no_probe_caused_is_no_pass(tmp_path, machine):
    check = """got=$(./tool @)
    if [ $got = 4100 ]; then echo "Example @ is huge"; status=1
    elif [ $got != $((100 + @)) ]; then echo "Example @ differs"; status=1
    else echo "Example @ is fine"; fi
    """
    cut_script(tmp_path, each(check) + "exit $status")
    with examined(tmp_path, machine) as (_, health):
        assert health.failing == ["sh run.sh > check 3"]
        assert not any(name.endswith(" 6") for name in health.runs) and len(health.runs) > 7


@pytest.mark.parametrize(
    ("printed", "usual", "unusual"),
    [
        (b"", [], ["x"]),
        (b"a: ok\nb: ok\n", ["c: ok"], ["a: wrong"]),
        (b"Test 1 (a) ok\nTest 2 (b) ok\n...\n", ["Test 9 (c) ok", "."], ["Test 1 (a) late"]),
        (b"ok\nok: ok 2\n", ["ok 3"], ["not ok", "ok, but late"]),
    ],
)
def test_the_pattern_for_usual_lines_is_narrow(printed, usual, unusual):
    pattern = re.compile(pattern_for_all(printed))
    assert all(map(pattern.search, [*printed.decode().splitlines(), *usual]))
    assert not any(map(pattern.search, unusual))


@pytest.mark.parametrize(
    ("later", "following"), [("g() && !left", {"./check > b"}), ("g() == 2", set())]
)
def test_a_failure_that_an_earlier_one_causes_is_found(tmp_path, machine, later, following):
    code = "int f(int x) {\n  if (x > 0)\n    return 1;\n  return 0;\n}\nint g(void) { return 1; }"
    main = f"""int f(int), g(void), puts(const char *);
    int main(void) {{
      int left = f(1);
      puts(!left ? "a:PASS" : "a:FAIL");
      puts({later} ? "b:PASS" : "b:FAIL");
    }}"""
    tests = {"commands": "./check", "pass": r"(\w):PASS", "fail": r"(\w):FAIL"}
    files, build = {"f.c": code, "main.c": main}, "$CC f.c main.c -o check"
    write_project(tmp_path, files, sources="f.c", build=build, tests=tests)
    with examined(tmp_path, machine) as (build, health):
        assert follow_on_failures(build, health.tests(), list(health.runs.values())) == following
