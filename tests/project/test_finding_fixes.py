"""Which commits of a history give a task, wherever their tests are, and with which label."""

import json
import shutil

import pytest
import yaml

from tests.project.test_history import (
    DESCRIPTION,
    HEADER,
    LIBRARY,
    RUNNER,
    History,
    faulty_lines,
    git,
)
from tests.support import vfit
from vfit import api
from vfit.errors import InputError
from vfit.sources.history import features
from vfit.sources.history.fixes import changes_in_place, without_later_comments
from vfit.tasks.checkout import check_out, lacking_in
from vfit.tasks.diff import diff_of_files, reverse

CODE = "src/calc.c"
JUNE = CODE, "month == 4", "month == 4 || month == 6"
LIMIT = "src/calc.h", "100", "127"


@pytest.fixture
def history(tmp_path):
    made = History(tmp_path / "calc")
    files = {CODE: LIBRARY, "src/calc.h": HEADER, "tests/run.c": RUNNER}
    made.commit("Start", files | {"tests/small.case": "c 5 5", "vfit.yml": yaml.dump(DESCRIPTION)})
    git(made.folder, "branch", "-M", "main")
    return made


def imported(history, *options, kind="git", source=None):
    """The faulty lines of each task, by the subject of its fix or the name of its record."""
    tree = history.folder.parent / "tree"
    vfit("import", kind, source or history.folder, "--out", tree, "--jobs", 1, *options)
    subjects = {history.name(subject): subject for subject in history.commits}
    names = ((task.name.removesuffix("_REAL_1"), task) for task in api.load_tree(tree))
    return {subjects.get(name, name): faulty_lines(task) for name, task in names}


def test_the_test_may_come_next_or_in_the_same_branch_or_years_later(history, tmp_path):
    history.commit("Fix negative numbers", {}, (CODE, "result = x;", "result = x < 0 ? 0 : x;"))
    history.commit("Test something else", {"tests/one.case": "c 1 1"})
    history.commit("Explain", {}, (CODE, "int clamp", "/* It was negative once. */\nint clamp"))
    history.commit("June is short", {}, JUNE)
    history.commit("Test June", {"tests/june.case": "d 6 30"})
    git(history.folder, "checkout", "-qb", "topic")
    history.commit("Test the limit", {"tests/big.case": "c 200 127"})
    history.commit("Reword", {"README": "calc"})
    history.commit("Raise the limit", {}, LIMIT)
    git(history.folder, "checkout", "-q", "main")
    git(history.folder, "merge", "-q", "--no-ff", "topic", "-m", "Merge")
    history.commit("More tests", {"tests/minus.case": "c -1 0"}, (CODE, "int days", "\nint days"))
    expected = {
        "Fix negative numbers": ["int result = x;"],
        "June is short": ["if (month == 4)"],
        "Raise the limit": ["#define LIMIT 100"],
    }
    assert imported(history) == expected
    stored = tmp_path / f"tree/projects/{history.name('Fix negative numbers')}.yml"
    stated = yaml.safe_load(before := stored.read_text())
    assert stated["commit"] == history.commits["More tests"]
    assert stated["fix"] == history.commits["Fix negative numbers"]
    [task] = api.load_tree(tmp_path / "tree", names=[stored.stem + "*"])
    assert b"negative" not in task.texts()[CODE]
    history.commit("Go on", {"README": "more"})
    assert imported(history) == expected and stored.read_text() == before
    assert "all valid" in vfit("validate", tmp_path / "tree", "--replay")


def test_a_fix_that_was_picked_and_amended_counts_once(history):
    git(history.folder, "branch", "release")
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE)
    git(history.folder, "checkout", "-q", "release")
    tidied = CODE, "return result;", "return (result);"
    history.commit("Fix June here too", {"tests/june.case": "d 6 30"}, JUNE, tidied)
    git(history.folder, "checkout", "-q", "main")
    git(history.folder, "merge", "-q", "release", "-m", "Merge")
    for _ in range(2):
        assert list(imported(history, "--jobs", 2).values()) == [["if (month == 4)"]]


def test_a_memory_error_is_a_failure(history, tmp_path):
    reading = "  char known[12] = {0}, *all = known;\n  volatile char seen = all[month];\n"
    history.commit("Read a table", {}, (CODE, "  int count", reading + "  int count"))
    history.commit("Fix December", {"tests/last.case": "d 12 31"}, (CODE, "[month]", "[month - 1]"))
    assert imported(history) == {"Fix December": ["volatile char seen = all[month];"]}
    [task] = api.load_tree(tmp_path / "tree")
    assert task.read_project().is_sanitized


def test_an_era_with_another_layout_gets_its_own_draft(tmp_path):
    history = History(tmp_path / "calc")
    makefile = "t: calc.c tests/t.c\n\t$(CC) $^ -o $@\ncheck: t\n\t./t 1 31\n"
    runner = "#include <stdlib.h>\nint days(int);\n"
    runner += "int main(int n, char **v) { return days(atoi(v[1])) != atoi(v[2]); }\n"
    files = {"calc.c": LIBRARY, "calc.h": HEADER, "tests/t.c": runner, "Makefile": makefile}
    history.commit("Start", files)
    history.commit("Fix June", {"Makefile": makefile + "\t./t 6 30\n"}, ("calc.c", *JUNE[1:]))
    (history.folder / "src").mkdir()
    git(history.folder, "mv", "calc.c", "calc.h", "src")
    git(history.folder, "rm", "-q", "Makefile")
    history.commit("Rearrange", {"tests/run.c": RUNNER, "vfit.yml": yaml.dump(DESCRIPTION)})
    assert imported(history) == {"Fix June": ["if (month == 4)"]}


def test_defects4c_and_swebench_give_the_same_fault_as_git(history, tmp_path):
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE, LIMIT)
    listed = tmp_path / "d4c/defectsc_tpl/projects_v1/some___calc/bugs_list_new.json"
    listed.parent.mkdir(parents=True)
    listed.write_text(json.dumps([{"commit_after": c} for c in (history.commits["Fix June"], "f")]))
    options = "--repository", history.folder
    found = imported(history, *options, "--name=calc", kind="defects4c", source=tmp_path / "d4c")
    assert found == {"Fix June": ["if (month == 4)"]}
    shutil.rmtree(tmp_path / "tree")
    fix, tests = (git(history.folder, "diff", "HEAD^", "HEAD", "--", n) for n in ("src", "tests"))
    base, records = history.commits["Start"], tmp_path / "records.jsonl"
    rows = [
        {"instance_id": "calc-7", "base_commit": base, "patch": fix},
        {"repo": "calc", "number": 8, "base": {"sha": base}, "fix_patch": fix},
        {"instance_id": "other-1", "base_commit": "0" * 40, "patch": fix},
    ]
    rows.insert(0, rows[0] | {"instance_id": "cut", "patch": fix[:-40]})
    lines = (json.dumps(row | {"test_patch": tests}) for row in rows)
    records.write_text("\ufeff" + "\r\n".join(lines))
    found = imported(history, *options, kind="swebench", source=records)
    assert found == {"calc-calc-7": ["if (month == 4)"]}
    records.write_text("{}")
    said = vfit("import", "swebench", records, *options, "--out", tmp_path / "x", status=2)
    assert "records.jsonl:1" in said


def test_a_checkout_is_that_of_a_fresh_clone_but_for_the_code(history, tmp_path):
    library = History(tmp_path / "library")
    library.commit("Start", {"data": "1\n"})
    for name in "here", "gone":
        git(
            history.folder,
            "-c",
            "protocol.file.allow=always",
            "submodule",
            "add",
            "../library",
            name,
        )
        library.commit(name, {"data": name})
    history.commit(
        "Attributes", {".gitattributes": "*.txt eol=crlf\n*.c eol=crlf\n", "a.txt": "a\n"}
    )
    shutil.rmtree(history.folder / ".git/modules/gone")
    (folder := tmp_path / "out").mkdir()
    check_out(history.folder, "HEAD", folder, ())
    assert (folder / "a.txt").read_bytes() == b"a\r\n"
    assert (folder / CODE).read_bytes() == LIBRARY.encode()
    assert (folder / "here/data").read_text() == "1\n" and not any((folder / "gone").iterdir())
    assert lacking_in(history.folder, "HEAD") == ["gone"]
    (part := tmp_path / "part").mkdir()
    check_out(history.folder / "src", "HEAD", part, ())
    assert sorted(path.name for path in part.iterdir()) == ["calc.c", "calc.h"]


def test_a_partial_clone_is_named(history, tmp_path):
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE)
    git(history.folder, "config", "uploadpack.allowFilter", "true")
    git(history.folder, "config", "uploadpack.allowAnySHA1InWant", "true")
    git(tmp_path, "clone", "-q", "--filter=blob:none", f"file://{history.folder}", "clone")
    said = vfit("import", "git", tmp_path / "clone", "--out", tmp_path / "tree", status=1)
    assert "the clone is partial" in said
    with pytest.raises(InputError, match="lacks src/calc"):
        check_out(tmp_path / "clone", "HEAD^", tmp_path, ())


@pytest.mark.parametrize(
    ("fixed", "is_new"),
    [(b'f("--upper");', True), (b'f("too long");', False), (b'f("old", /* "--upper" */);', False)],
)
def test_a_word_that_only_the_change_knows_shows_a_feature(fixed, is_new):
    tests = [b"tool --upper old; echo too long"]
    assert features.adds_a_name([b'f("old");'], [fixed], tests) == is_new


@pytest.mark.parametrize(
    ("subject", "is_feature"),
    [
        ("Add fixed-point mode", True),
        ("parser: support tabs", True),
        ("Fix typo, add a strict mode", True),
        ("1.4: Accepting trailing commas", True),
        ("Add a bounds check", False),
        ("d() does not support 5", False),
    ],
)
def test_a_subject_may_announce_a_feature(subject, is_feature):
    assert features.announces_a_feature(subject) == is_feature


def test_the_same_edit_in_another_place_is_another_bug():
    old = b"if (a)\n  r = 1;\nif (b)\n  r = 1;\n"
    texts = old.replace(b"1", b"2", 1), old[:-3] + b"2;\n"
    one, other = (changes_in_place(diff_of_files({"a": old}, {"a": text})) for text in texts)
    assert one != other


def test_only_later_comments_go():
    text = b'/* old */\n  // new\nint/* new */a; /* new */\nchar *b = "/* new */";\n'
    expected = b'/* old */\nint a;\nchar *b = "/* new */";\n'
    assert without_later_comments(text, b"/* old */") == expected


def test_a_stored_diff_has_a_hunk_for_each_change():
    old = b"".join(b"%d\n" % number for number in range(1, 41))
    new = old.replace(b"\n5\n", b"\nfive\nV\n").replace(b"\n30\n", b"\n").removesuffix(b"\n")
    diff = diff_of_files({"a": old}, {"a": new})
    heads = [line for line in diff.splitlines() if line.startswith(b"@@")]
    assert heads == [b"@@ -2,7 +2,8 @@", b"@@ -27,7 +28,6 @@", b"@@ -37,4 +37,4 @@"]
    assert reverse(diff, new) == old


def test_an_old_test_program_that_only_counts_its_failures_is_heeded(history, tmp_path):
    counting = RUNNER.replace("return (", 'printf("FAILED: %d\\n", (').replace("d;\n}", "d);\n}")
    history.commit("Count", {"tests/run.c": counting})
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE)
    assert imported(history) == {"Fix June": ["if (month == 4)"]}
    assert "all valid" in vfit("validate", tmp_path / "tree", "--replay")


def test_small_fixes_are_tried_before_large_ones(history):
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE)
    padding = CODE, "int clamp", "".join(f"int unused{n};\n" for n in range(40)) + "int clamp"
    history.commit("Fix the limit", {"tests/big.case": "c 200 127"}, LIMIT, padding)
    assert list(imported(history, "--max-tasks", 1)) == ["Fix June"]


def test_an_unchanged_source_gets_other_elements_when_a_header_chooses_another_branch(history):
    branches = "#if LIMIT > 100\n#define WIDE 1\n#endif\nint same;\n"
    asking = '#if __has_include("new.h")\nint asked;\n#endif\n'
    history.commit(
        "Add a file", {"src/other.c": '#include "calc.h"\n' + branches, "src/ask.c": asking}
    )
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE)
    history.commit("Widen", {"src/new.h": ""}, LIMIT)
    may = CODE, "month == 6", "month == 6 || month == 9"
    history.commit("Fix September", {"tests/september.case": "d 9 30"}, may)
    imported(history)
    lines = {}
    for task in api.load_tree(history.folder.parent / "tree"):
        places = (task.file_and_line(one.first_line) for one in task.fault.truth.elements)
        lines[task.name] = [line for file, line in places if file in ("src/ask.c", "src/other.c")]
    assert lines[history.name("Fix June") + "_REAL_1"] == [5]
    assert lines[history.name("Fix September") + "_REAL_1"] == [2, 3, 5]


def test_a_script_of_many_processes_under_cmake_needs_two_of_three_hunks(tmp_path):
    history = History(tmp_path / "calc")
    script = 'for case in tests/*.case; do build/check $case || { echo "FAIL $case"; bad=1; }; done'
    description = {
        "sources": DESCRIPTION["sources"],
        "build": "cmake -S . -B build\ncmake --build build",
        "tests": {"commands": ["sh all"], "split": {"sh all": {"processes": True, "fail": "FAIL"}}},
    }
    lists = (
        "project(calc C)\ninclude_directories(src)\nadd_executable(check src/calc.c tests/run.c)"
    )
    cases = {"tests/a.case": "c 5 5", "tests/c.case": "d 4 30", "tests/d.case": "d 5 31"}
    files = {CODE: LIBRARY, "src/calc.h": HEADER, "tests/run.c": RUNNER, "CMakeLists.txt": lists}
    files |= {"all": f"{script}\nexit $bad", "vfit.yml": yaml.dump(description)}
    history.commit("Start", files | cases)
    # Only April, which comes after the failing test, needs the second hunk.
    first = CODE, "int count = 31", "int count = month == 6 ? 30 : 31; month++"
    changes = first, (CODE, "month == 4", "month == 5"), (CODE, "return result", "return +result")
    history.commit("Fix June", {"tests/b.case": "d 6 30"}, *changes)
    assert imported(history) == {"Fix June": ["int count = 31;", "if (month == 4)"]}
    [task] = api.load_tree(tmp_path / "tree")
    assert [test.name for test in task.tests() if test.fails] == ["sh all > process 2"]


def test_a_named_commit_also_gets_todays_tests(history):
    negative = CODE, "result = x;", "result = x < 0 ? 0 : x;"
    history.commit("Fix negative numbers", {"tests/one.case": "c 1 1"}, negative)
    history.commit("Test them", {"tests/minus.case": "c -1 0"})
    assert imported(history, "--commit", "HEAD^") == {"Fix negative numbers": ["int result = x;"]}


def test_a_renaming_beside_a_fix_is_not_faulty(history):
    steps = "".join(f"  result += {n};\n  x += 0;\n" for n in (1, -1, 2, -2, 3, -3))
    history.commit("Dither", {}, (CODE, "  if (x >", steps + "  if (x >"))
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE, (CODE, "result", "outcome"))
    assert imported(history) == {"Fix June": ["if (month == 4)"]}


def test_the_base_also_passes_the_tests_that_a_crash_hides(history):
    runner = '#include <stdio.h>\n#include "calc.h"\nint main(void) {\n  puts("1..2");\n'
    runner += '  days(0), puts("ok 1 - days"), clamp(0), puts("ok 2 - clamp");\n}\n'
    description = DESCRIPTION | {"tests": {"commands": ["./check"], "tap": True}}
    bugs = (CODE, "count = 31", "count = 31 / month"), (CODE, "result = x", "result = x / x")
    history.commit("Divide", {"vfit.yml": yaml.dump(description)}, *bugs)
    mends = ((name, new, old) for name, old, new in bugs)
    history.commit("Fix division", {"tests/run.c": runner}, *mends)
    expected = {"Fix division": ["int result = x / x;", "int count = 31 / month;"]}
    assert imported(history, "--commit", "HEAD") == expected


def test_a_hang_that_does_not_repeat_is_no_failure(history, tmp_path):
    """The program hangs only as long as its build is fresh."""
    fresh = '  if (month == 6 && time(0) - (stat("check", &made), made.st_mtime) < 3) pause();\n'
    headers = "".join(f"#include <{name}.h>\n" for name in ("sys/stat", "time", "unistd"))
    waiting = (CODE, "int clamp", headers + "struct stat made;\nint clamp")
    files = {"vfit.yml": yaml.dump(DESCRIPTION | {"timeout": 3})}
    history.commit("Wait", files, waiting, (CODE, "  return count", fresh + "  return count"))
    history.commit("Do not wait", {"tests/a.case": "d 6 31"}, (CODE, fresh, ""))
    said = vfit("import", "git", history.folder, "--out", tmp_path / "t", "--commit=HEAD", status=1)
    assert "no test fails" in said


def test_a_commit_that_adds_a_test_program_gets_a_draft_that_runs_it(tmp_path):
    history = History(tmp_path / "calc")
    makefile = "ALL = $(basename $(wildcard tests/*.c))\ncheck: $(ALL)\n"
    makefile += "\t$(foreach one,$(ALL),./$(one) &&) true\n%: %.c calc.c\n\t$(CC) $^ -o $@\n"
    program = "int days(int);\nint main(void) {{ return days({}) != 30; }}\n".format
    files = {"calc.c": LIBRARY, "calc.h": HEADER, "Makefile": makefile}
    history.commit("Start", files | {"tests/april.c": program(4)})
    history.commit("June", {"tests/june.c": program(6)}, ("calc.c", *JUNE[1:]))
    history.commit("Autumn", {"tests/later.c": program(9)}, ("calc.c", "== 6", "% 3 == 0"))
    git(history.folder, "rm", "-qr", ".")
    history.commit("Rearrange", {CODE: "", "vfit.yml": yaml.dump(DESCRIPTION)})
    assert imported(history, "--commit=HEAD~2", "--commit=HEAD~1").keys() == {"June", "Autumn"}


def test_a_hunk_that_only_another_test_program_needs_stays(tmp_path):
    history = History(tmp_path / "calc")
    lists = "project(calc C)\nenable_testing()\nforeach(name june april)\n"
    lists += "add_executable(${name} tests/${name}.c)\nadd_test(${name} ${name})\nendforeach()\n"
    program = '#include "../src/calc.c"\nint main(void) {{ return days({}) != 30; }}\n'.format
    build = "cmake -S . -B build\ncmake --build build"
    description = DESCRIPTION | {"build": build, "tests": {"ctest": "build"}}
    files = {CODE: LIBRARY, "src/calc.h": HEADER, "vfit.yml": yaml.dump(description)}
    history.commit("Start", files | {"CMakeLists.txt": lists, "tests/april.c": program(4)})
    first = CODE, "int count = 31", "int count = month == 6 ? 30 : 31; month++"
    changes = first, (CODE, "month == 4", "month == 5"), (CODE, "return result", "return +result")
    history.commit("Fix June", {"tests/june.c": program(6)}, *changes)
    assert imported(history) == {"Fix June": ["int count = 31;", "if (month == 4)"]}


def test_a_draft_takes_an_unlisted_test_runner_if_the_listed_tests_do_not_work(tmp_path):
    history = History(tmp_path / "calc")
    lists = "project(calc C)\nenable_testing()\nadd_executable(testrunner calc.c test.c)\n"
    files = {"calc.c": LIBRARY, "calc.h": HEADER, "CMakeLists.txt": lists + "add_test(old false)\n"}
    program = "int days(int);\nint main(void) { return days(4) != 30; }\n"
    history.commit("Start", files | {"test.c": program})
    vfit("init", history.folder)
    tests = yaml.safe_load((history.folder / "vfit.yml").read_text())["tests"]
    assert tests["commands"] == ["vfit-build/testrunner"]


def test_the_definitions_of_every_configuration_are_elements(history):
    description = DESCRIPTION | {"build": "$CC -DWIDE -c src/calc.c\n" + DESCRIPTION["build"]}
    both = CODE, "\nint clamp", "#ifdef WIDE\nlong wide;\n#else\nint narrow;\n#endif\nint clamp"
    history.commit("Branch", {"vfit.yml": yaml.dump(description)}, both)
    history.commit("Fix June", {"tests/june.case": "d 6 30"}, JUNE)
    imported(history)
    [task] = api.load_tree(history.folder.parent / "tree")
    places = {task.file_and_line(one.first_line) for one in task.fault.truth.elements}
    assert {(CODE, 3), (CODE, 5)} <= places


def test_a_draft_splits_a_script_that_counts_failures_and_exits_with_0(history):
    script = 'n=0\nfor case in tests/*.case; do ./calc $case || { echo "Case $case"; n=1; }; done\n'
    files = {f"tests/{n}.case": f"c {n} {n}" if n % 2 else f"d {10 + n} 31" for n in range(10)}
    files["Makefile"] = (
        "calc: src/calc.c tests/run.c\n\t$(CC) -Isrc $^ -o $@\ncheck: calc\n\tsh all\n"
    )
    history.commit("Script", files | {"all": script + 'echo "$n failed"\n'})
    (history.folder / "vfit.yml").unlink()
    vfit("init", history.folder)
    [how] = yaml.safe_load((history.folder / "vfit.yml").read_text())["tests"]["split"].values()
    assert how["processes"] and "Case" in how["fail"]


@pytest.mark.parametrize(
    ("fixed", "tests", "is_changed"),
    [
        (b"int parse(buffer *from) { return 0; }", b"parse(&buffer);", True),
        (b"int parse(buffer *from) { return 0; }", b"load(text);", False),
        (b"int parse(char *text) { if (ok(text)) { return 1; } }", b"parse(ok);", False),
    ],
)
def test_other_parameters_of_a_tested_function_show_a_feature(fixed, tests, is_changed):
    faulty = b"int parse(char *text) { return 0; }"
    assert features.changes_a_signature([faulty], [fixed], [tests]) == is_changed
