import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import vfit, vfit_json
from vfit import api
from vfit.runners.batch import BatchTest, output_hash
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source

FIXED = """#include <stdio.h>
#define SIZE 9
int larger(int a, int b) {
  if (a > b)
    return a;
  return b;
}
int main(void) {
  int a, b;
  scanf("%d %d", &a, &b);
  if (a == 0)
    a = 7;
  printf("%d\\n",
         larger(a, b));
  return 1;
}
"""
TESTS = {"1 2": "2", "5 3": " 5 \r\n\r\n", "0 4": "7", "3 3": "3", "8 1": "cut sh"}


def plain(folder, buggy):
    (folder / "tests").mkdir(parents=True)
    (folder / "fixed.c").write_text(FIXED)
    (folder / "buggy.c").write_text(buggy)
    for number, (given_input, expected) in enumerate(TESTS.items()):
        (folder / f"tests/{number}.in").write_text(given_input)
        (folder / f"tests/{number}.out").write_bytes(expected.encode())


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("import")
    pairs = folder / "benchmark"
    plain(
        pairs / "two-places",
        FIXED.replace("return a;\n  return b;", "return b;\n  return  b ;").replace(
            "larger(a, b))", "larger(a, b) * 1)"
        ),
    )
    plain(pairs / "omission", FIXED.replace("  if (a == 0)\n    a = 7;\n", ""))
    plain(pairs / "macro", FIXED.replace("SIZE 9", "SIZE 8"))
    plain(pairs / "type", FIXED.replace("  int a, b;", "  unsigned a, b;"))
    plain(pairs / "harmless", FIXED.replace("a > b", "a >= b"))
    plain(pairs / "broken", FIXED.replace("a > b", "a > c"))
    (pairs / "cpp").mkdir()
    (real := pairs / "1-A-bug-10-11").mkdir()
    files = {
        "1-A-10.c": FIXED.replace("a = 7;", "while (1) a++;"),
        "1-A-11.c": FIXED,
        "input-pos1": "1 2",
        "output-pos1": "2",
    }
    for name, text in (files | {"heldout-input-pos1": "0 1", "heldout-output-pos1": "7"}).items():
        (real / f"{name}.gz").write_bytes(gzip.compress(text.encode()))
    return folder / "tree", vfit("import", "codeflaws", folder, "--out", folder / "tree")


def test_truth_and_tests(imported):
    found = {
        task.name: (
            task.fault.truth.lines,
            task.fault.truth.omission,
            [t.name for t in task.tests() if t.fails],
            len(task.tests()),
        )
        for task in api.load_tree(imported[0])
    }
    assert found == {
        "two-places_REAL_1": ((5, 13, 14), False, ["tests/1.in", "tests/2.in"], 4),
        "omission_REAL_1": ((10, 11, 12), True, ["tests/2.in"], 4),
        "1-A-bug-10-11_REAL_1": ((12,), False, ["heldout-input-pos1"], 2),
    }
    assert "3 tasks checked and replayed: all valid" in vfit("validate", imported[0], "--replay")


def test_every_skipped_pair_has_its_reason(imported):
    tree, output = imported
    skipped = json.loads(next(tree.glob(".vfit/import-*.json")).read_text())["skipped"]
    reasons = {
        "macro": "directive",
        "cpp": "missing",
        "type": "fails no test",
        "harmless": "fails no test",
        "broken": "does not build",
    }
    assert skipped.keys() == reasons.keys()
    for name, words in reasons.items():
        number, reason = list(reasons.values()).count(words), skipped[name]["reason"]
        assert words in reason and f"{number} skipped: {reason}" in output
    assert "Left out 2 tests" in output and "3 tasks with 10 tests" in output


def test_any_place_of_a_fault_is_a_hit_and_localizers_work(imported, tmp_path):
    [task] = api.load_tree(imported[0], names=["two*"])
    assert [api.score(task, {line: 1}).line.rank() for line in (5, 14)] == [1, 1]
    assert api.score(task, {4: 1}).function.faulty == 1
    scores = vfit_json("evaluate", imported[0], "--out", tmp_path)
    assert scores["unobserved"] == [] and scores["localizers"]["muse"]["line"]["tasks"] == 3
    assert api.LOCALIZERS["ochiai"](api.observe(task))[5] == 1
    [hanging] = api.load_tree(imported[0], names=["1-A*"])
    assert api.observe(hanging).frames.line.tolist() == [12]


@pytest.fixture(scope="module")
def echo(machine):
    text = b"#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) >= 0;) putchar(c); }"
    with SwitchedBuild(
        Program(Source(text, DataModel.LP64), stdio=True), [], machine, traces=False
    ) as subject:
        yield subject.base


OUTPUTS = st.lists(st.sampled_from([b"a", b"\xff", b" ", b"\t", b"\r", b"\n"]), max_size=8).map(
    b"".join
)


@given(st.lists(OUTPUTS, min_size=2, max_size=4))
def test_outputs_are_equal_exactly_if_their_trimmed_lines_are(echo, outputs):
    hashes = echo.run_batch([BatchTest((), 1000, stdin=each) for each in outputs])[
        "output"
    ].tolist()
    assert hashes == list(map(output_hash, outputs))
    one, other = (
        [line.strip() for line in each.split(b"\n") if line.strip()] for each in outputs[:2]
    )
    assert (hashes[0] == hashes[1]) == (one == other)
