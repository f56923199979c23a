import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import vfit, vfit_json
from vfit import api
from vfit.runners.single_file.run import BatchTest, output_hash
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
    plain(pairs / "pragma", FIXED.replace("#define SIZE 9", "#pragma pack(1)"))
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
        "pragma": "directive",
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
def test_outputs_are_compared_by_their_trimmed_lines_and_exactly(echo, outputs):
    hashes = echo.run_batch([BatchTest((), 1000, stdin=each) for each in outputs])[
        "output"
    ].tolist()
    assert hashes == list(map(output_hash, outputs))
    one, other = (
        [line.strip() for line in each.split(b"\n") if line.strip()] for each in outputs[:2]
    )
    assert (hashes[0] >> 32 == hashes[1] >> 32) == (one == other)
    one, other = (each.replace(b"\r", b"") for each in outputs[:2])
    assert (hashes[0] % 2**32 == hashes[1] % 2**32) == (one == other)


SUM = """#include <stdio.h>
#define LIMIT 3
#define UNUSED 1
int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i <= n && i <= LIMIT; i++)
    sum += i;
  printf("%d \\n", sum);
}
"""
SUMS = {"1.in": "1", "1.out": "1 \r\n", "2.in": "2", "2.out": "3\n", "3.in": "3", "3.out": "6 \n"}


def write_pair(folder, files):
    folder.mkdir(parents=True)
    for name, text in (SUMS | files).items():
        (folder / name).write_bytes(text.encode())
    return folder


def test_a_macro_known_lines_and_exact_output(tmp_path):
    pairs, tree, short = tmp_path / "pairs", tmp_path / "tree", SUM.replace("LIMIT 3", "LIMIT 2")
    write_pair(pairs / "macro", {"buggy.c": short, "fixed.c": SUM})
    write_pair(pairs / "blank", {"buggy.c": SUM.replace("%d \\n", "%d\\n"), "fixed.c": SUM})
    write_pair(pairs / "known", {"buggy.c": short, "faulty-lines.txt": "\ufeff7\r\n\r\n 2\r\n"})
    write_pair(pairs / "brace", {"buggy.c": short, "faulty-lines.txt": "10"})
    write_pair(pairs / "range", {"buggy.c": short, "faulty-lines.txt": "7-8"})

    def imported(*options):
        output = vfit("import", "pairs", pairs, "--out", tree, *options)
        assert "holds no statement or definition" in output and "one line number a line" in output
        assert "all valid" in vfit("validate", tree, "--replay")
        return {
            task.name: (task.fault.truth.lines, [(e.name[0], e.fails) for e in task.tests()])
            for task in api.load_tree(tree)
        }

    assert imported("--exact-output") == {
        "macro_REAL_1": ((2,), [("1", False), ("3", True)]),
        "blank_REAL_1": ((9,), [("1", True), ("3", True)]),
        "known_REAL_1": ((2, 7), [("1", False), ("2", True), ("3", True)]),
    }
    tests = [("1", False), ("2", False), ("3", True)]
    assert imported() == {"macro_REAL_1": ((2,), tests), "known_REAL_1": ((2, 7), tests)}
    known, macro = sorted(api.load_tree(tree), key=lambda task: task.name)
    score = api.score(macro, {3: 2, 2: 1})
    assert (score.line.rank(), score.line.total, score.function) == (2, 8, None)
    assert known.diff_file == "" and not list(known.path.parent.glob("*.diff"))
    assert vfit_json("evaluate", tree, "--out", tmp_path / "report")["unobserved"] == []
    vfit("stage", tree, "--out", tmp_path / "staged")


def test_localize_takes_a_folder_of_tests(tmp_path):
    buggy = SUM.replace("sum += i;", "if (i < 3)\n sum += i;\n else\n sum--;")
    folder = write_pair(tmp_path / "pair", {"buggy.c": buggy, "4.in": "4"})
    for arguments in ([folder], [folder / "buggy.c", "--tests", folder]):
        output = vfit("localize", *arguments, "--csv", "--localizer=ochiai")
        assert "line,score\n11,1.0\n" in output and "left out: 4.in" in output
    assert "2 failing and 1 passing test" in vfit("localize", folder, "--exact-output")
