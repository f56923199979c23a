"""The behaviour oracle: a test also fails where the mutant's result is not the base's."""

import json
import shutil
import subprocess

import pytest
import yaml

from tests.support import HEAD, generate, vfit, vfit_json, write
from vfit import api
from vfit.store.journal import History

# Each `if` can lose its body, which shows in one way, for the inputs that its condition names.
CODE = """
#include <stdio.h>
struct { char *name; short counts[2][2]; } record;
int first, second, *chosen = &first;
unsigned long address;
int main(void) {
  int x = __VERIFIER_nondet_int(), status = 0, checked = 0, room = 2147483647;
  address = (unsigned long)&x;
  if (x == 1) record.counts[1][1] = 5;
  if (x == 2) puts("two");
  if (x == 3) status = 9;
  if (x == 4) checked = 1;
  if (x == 5) chosen = &second;
  if (x == 6) room = 0;
  first = room + (x == 6) > 1;
  __VERIFIER_assert(x != 4 || checked);
  return status;
}
"""
OPTIONS = ("--oracle", "behaviour", "--fault-type", "MIFS", "--max-passing", 12)


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("behaviour")
    base = write(folder / "p.c", CODE)
    said = generate(base, "--out", folder / "tree", "--evidence", "tested", *OPTIONS)
    assert "line numbers or file names: address" in said
    return folder / "tree"


def definition(tree, number):
    [path] = tree.glob(f"MIFS/c/*/p/p_MIFS_{number}.yml")
    return path


def test_globals_output_and_status_count_but_not_addresses_or_overflow(tree):
    (records,) = History(tree).candidates.values()
    outcomes = [str(records[f"MIFS_{number}"].outcome) for number in range(1, 7)]
    assert outcomes == ["task"] * 4 + ["survived"] * 2
    for number, task in enumerate(api.load_tree(tree), 1):
        assert [test.inputs for test in task.tests() if test.fails] == [(number,)]
        assert all(e.expected.exit_status == 9 * (e.inputs == (3,)) for e in task.tests())
    assert "all valid" in vfit("validate", tree, "--replay")


def test_a_task_claims_only_the_verdict_and_the_proof_that_it_has(tree):
    stated = [yaml.safe_load(definition(tree, n).read_text()) for n in range(1, 5)]
    assert ["properties" in each for each in stated] == [False, False, False, True]
    assert {each["fault"]["oracle"] for each in stated} == {"behaviour"}
    levels = [each["fault"]["evidence"]["level"] for each in stated]
    assert levels == ["proved", "tested", "proved", "proved"]  # no verifier sees output


@pytest.mark.parametrize(("number", "part"), [(1, "globals"), (2, "output"), (3, "exit status")])
def test_replay_and_the_harness_name_the_difference(tree, tmp_path, number, part):
    def harness(*options):
        folder = tmp_path / str(len(options))
        said = vfit("replay", definition(tree, number), "--harness", folder, *options)
        build = next(line for line in said.splitlines() if line.startswith("  clang"))
        ended = subprocess.run(
            f"{build} && exec ./harness", shell=True, cwd=folder, capture_output=True
        )
        return said, ended.returncode, ended.stdout.decode()

    said, status, printed = harness()
    assert f"lacks the expected {part}" in said
    assert (status, printed) == (-6, f"Not as expected: {part}\n")
    if number == 1:
        assert harness("--test", 2)[1] == 0


def test_localizers_need_only_the_blind_copy(tree, tmp_path):
    vfit("stage", tree, "--out", tmp_path / "blind")
    key = json.loads((tmp_path / "blind/answers/key.json").read_text())["tasks"]
    [folder] = (tmp_path / "blind/programs" / n for n, e in key.items() if e == "p_MIFS_3")
    program, tests = folder / "program.c", folder / "tests.json"
    assert "expected" in tests.read_text()
    vfit("localize", program, "--tests", tests)
    # Only a probe that makes the status 9 for x = 3 alone could mend it, and none does.
    [task] = api.load_tree(tree, names=["p_MIFS_3"])
    observed = api.observe(task, line_ratio=1.0, probes_per_line=9)
    assert observed.failing.sum() == 1 and not observed.probes.passes.all(axis=1).any()
    returned = (HEAD + CODE).splitlines().index("  return status;")  # one line is gone
    assert observed.probes.kills[observed.probes.line == returned].all(axis=1).any()
    scores = vfit_json("evaluate", tree, "--out", tmp_path / "report", "--localizer", "muse")
    groups = scores["localizers"]["muse"]["breakdown"]["worst"]
    assert {"evidence:proved", "evidence:tested", "oracle:behaviour"} <= set(groups)


def test_a_program_needs_no_assertion_and_a_printed_address_is_no_failure(tmp_path):
    (base := tmp_path / "q.c").write_text("""
#include <stdio.h>
#include <stdlib.h>
int __VERIFIER_nondet_int(void);
int total;
void main(void) {
  int x = __VERIFIER_nondet_int();
  if (x == 1) malloc(64);
  if (x == 2) total = 2;
  printf("%p", malloc(1));
}
""")
    said = generate(base, "--out", tmp_path / "tree", "--evidence", "tested", *OPTIONS)
    assert "its output is not compared" in said
    assert [task.name for task in api.load_tree(tmp_path / "tree")] == ["q_MIFS_2"]


def test_strict_is_refused(tmp_path):
    said = generate(
        write(tmp_path / "p.c"), "--out", tmp_path / "t", "--strict", *OPTIONS, status=2
    )
    assert "--oracle behaviour cannot apply" in said


def test_under_a_cap_faults_that_fail_every_run_leave_it_to_the_later_ones(tmp_path):
    steps = "".join(f"  {name} = a + 1;\n" for name in "bca")
    code = f"int a, b, c;\nint main(void) {{\n  a = __VERIFIER_nondet_int() & 99;\n{steps}}}"
    options = ["--oracle=behaviour", "--fault-type=MVAE", "--max-per-type=1"]
    generate(write(tmp_path / "p.c", code), "--out", tmp_path / "tree", *options)
    (records,) = History(tmp_path / "tree").candidates.values()
    assert [str(each.outcome) for each in records.values()] == ["excluded", "excluded", "task"]


PLACES = """
int total, where;
char name[] = "p.c";
int main(void) {
  int x = __VERIFIER_nondet_int();
  if (x == 5) {
    static int unseen;
    label: unseen = 1;
  }
  if (x == 6) {
    total = 1;
  }
  where = __LINE__;
  return x > 100 ? __LINE__ : 0;
}
"""


def test_line_numbers_and_file_names_are_no_result_and_a_base_needs_no_assertion(tmp_path):
    (base := tmp_path / "p.c").write_text(f"int __VERIFIER_nondet_int(void);{PLACES}")
    tree = tmp_path / "tree"
    assert "--oracle behaviour" in generate(base, "--out", tree, status=2)
    said = generate(base, "--out", tree, *OPTIONS, "--evidence=tested", "--max-passing=3")
    assert "file names: name, where" in said
    [task] = api.load_tree(tree)
    assert [test.inputs for test in task.tests() if test.fails] == [(6,)]
    assert len(task.tests()) == 4 and all(test.inputs[0] <= 100 for test in task.tests())

    assert "1 task from" in generate(base, "--out", tree, "--fault-type=MIFS", "--time-limit=40")
    vfit("export", tree, "--blind", "--out", tmp_path / "blind.zip")
    shutil.unpack_archive(tmp_path / "blind.zip", tmp_path / "blind")
    [blind] = (tmp_path / "blind").rglob("t*.yml")
    [tests] = (tmp_path / "blind").rglob("*tests.json")
    assert "main" in vfit("localize", blind, "--tests", tests)
