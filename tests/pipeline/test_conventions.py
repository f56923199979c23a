"""Each way in which SV-COMP programs take inputs and mark a failure."""

import re
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import generate, program, run, source, vfit
from tests.verify.test_adapters import check
from vfit import api
from vfit.runners.single_file.run import BatchTest, passed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.tasks.pinning import pinned
from vfit.tasks.properties import Property, property_of
from vfit.tasks.source import DataModel
from vfit.verify.verifier import Verdict

RULES = {
    **{name: name for name in ("char", "int", "float", "double", "long", "short", "unsigned")},
    **{f"u{name}": f"unsigned {name}" for name in ("char", "int", "long", "short")},
    **dict.fromkeys(("size_t", "pthread_t", "sector_t"), "unsigned long"),
    "bool": "_Bool",
    "loff_t": "long",
    "longlong": "long long",
    "ulonglong": "unsigned long long",
    "u32": "unsigned",
    "int128": "__int128",
    "uint128": "unsigned __int128",
    "pointer": "void *",
    "pchar": "char *",
}
MEMORY = "void __VERIFIER_nondet_memory(void *, unsigned long);\n"


def test_every_input_function_of_the_rules_runs_and_is_pinned(machine):
    declared = "".join(f"{kind} __VERIFIER_nondet_{name}(void);\n" for name, kind in RULES.items())
    ones = "".join(f"(long)__VERIFIER_nondet_{name}() == 1 && " for name in RULES)
    code = f"""{declared}{MEMORY}int main(void) {{
  short pair;
  __VERIFIER_nondet_memory(&pair, sizeof pair);
  if ({ones} pair == 0x201) reach_error();
}}"""
    inputs = (1, 2, *(1.0 if kind in ("float", "double") else 1 for kind in RULES.values()))
    with SwitchedBuild(program(code, DataModel.LP64), [], machine) as subject:
        ran = subject.base.run(inputs, 1000)
        assert ran.failed and ran.inputs == inputs
        found = check("cbmc", source(code, DataModel.LP64), machine).counterexample
        assert subject.base.run(found, 1000).failed
    for name in "cbmc", "esbmc":
        for given_inputs, verdict in (inputs, Verdict.UNSAFE), ((2, *inputs[1:]), Verdict.SAFE):
            fixed = pinned(source(code, DataModel.LP64), given_inputs)
            assert check(name, fixed, machine).verdict is verdict


WIDE = """__int128 __VERIFIER_nondet_int128(void);
unsigned __int128 __VERIFIER_nondet_uint128(void);
int main(void) {
  __int128 a = __VERIFIER_nondet_int128();
  int b = __VERIFIER_nondet_int();
  if (__VERIFIER_nondet_uint128() >> 100 == 5 && a < -((__int128)1 << 70) && b == 3) reach_error();
}"""


@pytest.fixture(scope="module")
def wide(machine):
    with SwitchedBuild(program(WIDE, DataModel.LP64), [], machine) as subject:
        yield subject.base


@given(st.integers(-(2**127), 2**127 - 1), st.integers(0, 2**127), st.integers(0, 2**128 - 1))
def test_an_input_of_128_bits_is_one_value(wide, a, b, c):
    low = (b + 2**31) % 2**32 - 2**31
    assert wide.run((a, b, c), 1000).inputs == (a, low, c)


def test_a_verifier_finds_and_confirms_inputs_of_128_bits(wide, machine):
    a, b, c = inputs = check("cbmc", source(WIDE, DataModel.LP64), machine).counterexample
    assert a < -(2**70) and b == 3 and c >> 100 == 5
    assert passed(wide.run_batch([BatchTest(e, 1000) for e in (inputs, (0, b, c))])).tolist() == [
        0,
        1,
    ]
    fixed = pinned(source(WIDE, DataModel.LP64), inputs)
    assert check("esbmc", fixed, machine).verdict is Verdict.UNSAFE


CAPPED = """unsigned char __VERIFIER_nondet_uchar(void);
%s
int capped(int value) {
  int result = value;
  if (value > 9) {
    result = 9;
  }
  return result;
}
int main(void) {
  if (capped(__VERIFIER_nondet_uchar()) > 9) {
    %s
  }
  return 0;
}
"""
MARKS = {
    "call": ("void __VERIFIER_error(void);", "__VERIFIER_error();", "call(__VERIFIER_error())"),
    "defined": ("void __VERIFIER_error(void) {}", "__VERIFIER_error();", "call(__VERIFIER_error"),
    "label": ("", "ERROR: goto ERROR;", "label(ERROR)"),
}


@pytest.mark.parametrize(("head", "failure", "stated"), MARKS.values(), ids=MARKS)
def test_a_program_with_another_mark_of_failure_gives_tasks(tmp_path, head, failure, stated):
    (tmp_path / "p.c").write_text(CAPPED % (head, failure))
    generate(tmp_path / "p.c", "--out", tmp_path / "tree", "--fault-type", "MIFS")
    [task] = api.load_tree(tmp_path / "tree")
    assert stated in (task.path.parent / task.property_file).read_text()
    assert [e.first_line for e in task.fault.truth.elements] == [4, 5, 11]
    assert all(test.fails == (test.inputs[0] > 9) for test in task.tests())
    assert "all valid" in vfit("validate", tmp_path / "tree", "--replay")
    build = vfit("replay", task.path, "--harness", tmp_path).splitlines()[-2]
    run("sh", "-c", build, cwd=tmp_path)
    run(tmp_path / "harness", status=-signal.SIGABRT)
    (tmp_path / "bug.c").write_text((CAPPED % (head, failure)).replace("= 9;", "= 10;"))
    ranking = vfit("localize", tmp_path / "bug.c", "--csv", "--localizer=ochiai")
    assert re.search(r"^6,1(\.0)?$", ranking, re.M)
    assert "not safe" in generate(tmp_path / "bug.c", "--out", tmp_path / "none", status=2)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("void f(int x) { if (g(x)) ERROR: return; }", Property.ERROR_LABEL),
        ("void f() {\n#line 3\nERROR : ; }", Property.ERROR_LABEL),
        ("void f(int x) { for (; x; x++) ERROR: return; }", Property.ERROR_LABEL),
        ("void f() { ERROR: reach_error(); }", Property.REACH_ERROR),
        ("void reach_error(); void f() { ERROR: __VERIFIER_error(); }", Property.VERIFIER_ERROR),
        ("int f(int x) { switch (x) { case ERROR: return x ? (int) ERROR : 0; } }", None),
        ('void f() { puts("; ERROR: no"); /* ; ERROR: */ NO_ERROR: ; }', None),
    ],
)
def test_how_a_program_marks_a_failure(code, expected):
    assert property_of(code.encode()) is expected


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("\n#ifdef X\nreach_error();\n#endif\nERROR: ;", "an inactive #if branch"),
        ("void g(void); if (x ? 1 : 0) ERROR: ; } void g(void) { ERROR: ;", "put braces around"),
        ("if (x != x) reach_error(); if (x) { ERROR: ; }", "is about the label ERROR"),
    ],
)
def test_a_failure_that_would_go_unnoticed_makes_the_base_unusable(tmp_path, body, reason):
    head = "void reach_error(void); int __VERIFIER_nondet_int(void);\n"
    (tmp_path / "p.c").write_text(f"{head}int main() {{ int x = __VERIFIER_nondet_int(); {body} }}")
    (tmp_path / "p.yml").write_text(
        "format_version: '2.0'\ninput_files: p.c\n"
        "properties: [{property_file: unreach-label.prp, expected_verdict: true}]\n"
    )
    given = tmp_path / ("p.yml" if "about" in reason else "p.c")
    assert reason in generate(given, "--out", tmp_path / "tree", status=2)


def test_a_label_is_no_failure_in_a_program_that_is_judged_by_its_output(tmp_path):
    code = '#include <stdio.h>\nint main(void) {\n  goto ERROR;\nERROR:\n  puts("%s");\n}\n'
    (tmp_path / "pair").mkdir()
    for name, text in {
        "buggy.c": code % "b",
        "fixed.c": code % "a",
        "1.in": "",
        "1.out": "a",
    }.items():
        (tmp_path / "pair" / name).write_text(text)
    vfit("import", "pairs", tmp_path / "pair", "--out", tmp_path / "tree")
    assert api.load_tree(tmp_path / "tree")[0].fault.truth.lines == (5,)
