import json

import pytest

from tests.analyses.support import analysed
from tests.project.support import write_project
from tests.support import program, run, vfit, vfit_json, write
from vfit.localize.reasons import Reasons
from vfit.syntax.additions import ADDITIONS
from vfit.syntax.operators import OPERATORS
from vfit.syntax.probes import Probes
from vfit.syntax.truth import Elements

FIRST = """\
int main(void) {
  int x = __VERIFIER_nondet_int();
  int found = 9;
  for (int i = 0; i < 4; i++) {
    if (i >= x) {
      found = i;
    }
  }
  __VERIFIER_assert(found == (x > 3 ? 9 : x));
}
"""
TESTS = [((0,), True), ((1,), True), ((2,), True), ((3,), False), ((7,), False)]


def added(code, line):
    probes = Probes(Elements(program(code)), 0).on(line, ADDITIONS)
    return {(probe.operator, probe.edit.replacement.decode().strip()) for probe in probes}


def test_the_operators_that_add_code():
    assert added(FIRST, 6) >= {
        ("early-exit", "{ found = i; break; }"),
        ("add-guard", "{ if (i < 4) found = i; }"),
        ("copy-statement", "{ x = 0; found = i; }"),
        ("other-variable", "x"),
    }
    assert not ADDITIONS.keys() & OPERATORS.keys()


def test_no_probe_copies_the_specification_or_a_name_that_is_out_of_scope():
    code = """int main(void) {
      int x = 0, y = 0;
      x = __VERIFIER_nondet_int();
      { int z = 1; z = x; }
      y = 2;
      __VERIFIER_assert(x != y);
    }"""
    texts = " ".join(text for _, text in added(code, 5))
    assert "y = 0" in texts and "VERIFIER" not in texts and "z" not in texts


def test_a_missing_statement_is_mended_and_shown(machine):
    observed = analysed(FIRST, TESTS, machine, "guided")
    guided = observed.guided_probes
    repairs = guided.repairs
    assert "early-exit" in guided.operator[repairs & (guided.line == 6)]
    assert not repairs[guided.line == 3].any() and not len(observed.probes)
    reason = Reasons({}, observed, []).at(6)[0]
    assert (
        reason.text == "Of the tests that were tried, this change mends all failing ones, "
        "and breaks none of the passing ones."
    )
    assert reason.hunk.startswith("@@ -6,1 +6,") and "\n-      found = i;\n+" in reason.hunk


@pytest.fixture
def pair(tmp_path):
    (tmp_path / "buggy.c").write_text("""#include <stdio.h>
int main(void) {
  int a[1], b, larger;
  scanf("%d %d", a, &b);
  larger = b;
  if (a[0] > b + 1)
    larger = a[0];
  printf("%d\\n", larger);
}
""")
    for a, b in (3, 2), (8, 7), (1, 5), (9, 2), (4, 4):
        (tmp_path / f"{a}.in").write_text(f"{a} {b}")
        (tmp_path / f"{a}.out").write_text(f"{max(a, b)}\n")
    return tmp_path


def test_combined_finds_the_line_and_its_diff_mends_the_program(pair):
    first = vfit_json("localize", pair, "--localizer", "combined")["lines"][0]
    assert (first["file"], first["line"], first["rank"]) == ("buggy.c", 6, 1)
    run("patch", "buggy.c", cwd=pair, input=first["reasons"][0]["diff"])
    assert "No test fails" in vfit("localize", pair)


def test_sarif_and_the_table_say_why(pair):
    arguments = (
        "localize",
        "buggy.c",
        "--tests",
        ".",
        "--localizer",
        "muse",
        "--probes-per-line",
        20,
    )
    [result] = json.loads(vfit(*arguments, "--sarif", "--top", 1, cwd=pair))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "buggy.c"},
        "region": {"startLine": 6},
    }
    assert r"-  if (a\[0\] > b + 1)" in result["message"]["text"]
    assert "Why buggy.c:6\n  Of the tests that were tried, this" in vfit(*arguments, cwd=pair)


def test_a_time_budget_that_has_ended_leaves_the_spectra(tmp_path):
    path = write(tmp_path / "first.c", FIRST)
    found = vfit_json("localize", path, "--localizer", "combined", "--time-budget", "0.01s")
    assert "slice, guided, switch: the time budget ended" in found["shortfalls"]
    assert {line["line"] for line in found["lines"]} == {3, 4, 5, 6}
    assert {reason["kind"] for line in found["lines"] for reason in line["reasons"]} == {"coverage"}


def test_a_project_gets_probes_and_flips_but_no_slice(tmp_path):
    files = {
        "sign.c": "int sign(int x) {\n  if (x <= 0)\n    return -1;\n  return x > 0;\n}\n",
        "test.c": "int sign(int), atoi(const char *);\n"
        "int main(int n, char **v) { return sign(atoi(v[1])) != atoi(v[2]); }\n",
    }
    tests = {"commands": ["./t 0 0", "./t 5 1", "./t -5 -1"]}
    write_project(tmp_path, files, sources="sign.c", build="$CC sign.c test.c -o t", tests=tests)
    found = vfit_json("localize", tmp_path, "--localizer", "combined")
    assert found["shortfalls"] == []
    kinds = {own["line"]: [reason["kind"] for reason in own["reasons"]] for own in found["lines"]}
    assert set(kinds) == {2, 3}  # a change of either mends the test
    assert kinds[2] == ["probe", "switch", "branch", "coverage"]


def test_costly_localizers_run_only_when_named_and_are_cached_one_by_one(abs_tree, tmp_path):
    arguments = "evaluate", abs_tree, "--fault-type", "MIA", "--out", tmp_path, "--jobs", 1
    assert "combined" not in vfit_json(*arguments)["localizers"]
    assert "Observed 1 task; 0 came" in vfit(*arguments, "--localizer", "combined")
    assert "Observed 0 tasks; 1 came" in vfit(
        *arguments, "--localizer", "slice", "--localizer", "muse"
    )
