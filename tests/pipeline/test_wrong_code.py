"""A base with a named driver: wrong code, several faults, tells, the core set and new names."""

import json
import re
import shutil

import pytest
import yaml

from tests.support import contents, generate, run, vfit, vfit_json, write
from vfit import api

CODE = """
#pragma vfit specification(main, model)
int larger(int first, int second) {
  int best = first;
  if (second > first) {
    best = second;
  }
  return best;
}
int doubled(int number) {
  int total = number;
  if (number > 1) {
    total = total + number;
  }
  return total;
}
int model(int a, int b) {
  int high = a > b ? a : b;
  return high > 1 ? 2 * high : high;
}
int main(void) {
  int a = __VERIFIER_nondet_int() & 7;
  int b = __VERIFIER_nondet_int() & 7;
  int found = doubled(larger(a, b));
  __VERIFIER_assert(found == model(a, b));
  return 0;
}
"""
TYPES = [f"--fault-type={name}" for name in ("WREL", "WVAR", "MIA", "MVIV", "MVAE")]


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wrong")
    options = ("--faults=2", "--max-per-type=2", "--survivor-budget=0", *TYPES)
    generate(write(folder / "toys/toy.c", CODE), "--out", folder / "tree", *options)
    return folder / "tree"


def test_the_driver_and_the_model_get_no_faults_ranks_or_frames(tree):
    for task in api.load_tree(tree):
        assert {each.function for each in task.fault.truth.elements} == {"larger", "doubled"}
    observed = api.observe(api.load_tree(tree, fault_types=["WVAR"])[0])
    assert set(observed.functions) == {"larger", "doubled"} and not len(observed.frames.line)


@pytest.mark.parametrize(
    ("pragma", "message"),
    [
        ("specification(main, modle)", "defines no function modle"),
        ("specification(abort)", "defines no function abort"),
        ("driver main", "expected #pragma"),
    ],
)
def test_a_wrong_pragma(tmp_path, pragma, message):
    base = write(tmp_path / "toy.c", CODE.replace("specification(main, model)", pragma))
    assert message in generate(base, "--out", tmp_path / "tree", status=2)


def test_each_task_has_its_tells(tree):
    tells = {task.name: task.fault.tells for task in api.load_tree(tree)}
    assert "clang:uninitialized" in tells["toy_MVIV_2"]
    assert all(found == () for name, found in tells.items() if "WREL" in name)


def fails(text, inputs, folder):
    """By GCC's build, with none of vfit's code."""
    values = ", ".join(map(str, inputs))
    tail = f"int __VERIFIER_nondet_int(void) {{ static int v[] = {{{values}}}, n; return v[n++]; }}"
    code = text.replace("reach_error(void) {}", 'reach_error(void) { __builtin_printf("x"); }')
    (folder / "p.c").write_text(code + tail)
    run("gcc", "-w", "-ftrivial-auto-var-init=pattern", "p.c", "-o", "p", cwd=folder)
    return run(folder / "p") == "x"


def test_each_of_two_faults_has_its_lines_and_fails_a_test_alone(tree, tmp_path):
    tasks = api.load_tree(tree, fault_types=["MULTI2"])
    assert len(tasks) == 2
    for task in tasks:
        base, mutant, truth = (
            task.base().text.decode(),
            task.source().text.decode(),
            task.fault.truth,
        )
        functions = [{each.function for each in one.faulty} for one in truth.of_each_fault]
        assert functions == [{"larger"}, {"doubled"}]
        (head, _, tail), (new_head, _, new_tail) = (
            e.partition("int doubled") for e in (base, mutant)
        )
        for alone in f"{new_head}int doubled{tail}", f"{head}int doubled{new_tail}":
            assert any(fails(alone, test.inputs, tmp_path) for test in task.tests() if test.fails)


def test_validate_checks_the_lines_of_each_fault(tree, tmp_path):
    assert "all valid" in vfit("validate", tree, "--replay")
    path = next(shutil.copytree(tree, tmp_path / "copy").glob("MULTI2/c/*/*/*.yml"))
    document = yaml.safe_load(path.read_text())
    document["fault"]["faults"].reverse()
    path.write_text(yaml.safe_dump(document))
    assert "other lines for its single faults" in vfit("validate", tmp_path / "copy", status=1)


def test_the_core_set_lasts_through_an_index_and_an_export(tree, tmp_path):
    copy = shutil.copytree(tree, tmp_path / "copy")
    vfit("index", copy)
    assert not (copy / "sets/core.set").exists()
    assert len((copy / "sets/several-faults.set").read_text().split()) == 2
    assert "too few kinds" in vfit("index", copy, "--core", status=2)
    manifest = json.loads((copy / "manifest.json").read_text())
    (copy / "manifest.json").write_text(
        json.dumps(manifest | {"core": ["toy_MIA_1", "toy_MVIV_2"]})
    )
    vfit("export", copy, "--fault-type=MVIV", "--out", tmp_path / "part.zip")
    shutil.unpack_archive(tmp_path / "part.zip", tmp_path)
    listed = (tmp_path / "vfit-tasks/sets/core.set").read_text()
    assert listed == "../MVIV/c/toys/toy/toy_MVIV_2.yml\n"


def test_a_renamed_copy_scores_as_the_tree_does(tree, tmp_path):
    choice = ("--fault-type=WREL", "--fault-type=MIA")
    vfit("stage", tree, *choice, "--out", tmp_path / "blind", "--rename", 7)
    vfit(
        "export",
        tree,
        *choice,
        "--out",
        tmp_path / "sent.zip",
        "--blind",
        "--with-siblings",
        "--rename",
        7,
    )
    shutil.unpack_archive(tmp_path / "sent.zip", tmp_path)
    staged = contents(tmp_path / "blind/programs")
    assert staged.items() <= contents(tmp_path / "vfit-tasks/programs").items()
    assert not re.search(rb"larger|doubled|best|model", b"".join(staged.values()))
    [(blind, name), *_] = json.loads((tmp_path / "blind/answers/key.json").read_text())[
        "tasks"
    ].items()
    folder = tmp_path / "blind/programs" / blind
    ranking = vfit("localize", folder / "program.c", "--tests", folder / "tests.json", "--csv")
    assert ranking == vfit("localize", next(tree.rglob(f"{name}.yml")), "--csv")
    assert "add --blind" in vfit(
        "export", tree, "--out", tmp_path / "x.zip", "--rename=1", status=2
    )


def test_text_learns_a_tell_and_its_model_ranks_by_it(tree, tmp_path):
    options = ("--features=text", "--folds=2", "--folds-by=fault", "--repeats=1")
    found = vfit_json("train", tree, *options, "--out", model := tmp_path / "own.json")
    text, chance = found["tables"]["line"]
    assert found["times_chance"] == pytest.approx(text["top1"] / chance["top1"])
    vfit("train", tree, "--features=text", "--fault-type=MVIV", "--repeats=0", "--out", model)
    ranked = vfit("localize", next(tree.rglob("toy_MVIV_1.yml")), "--model", model, "--top=1")
    assert "int best;" in ranked


def test_realism_sorts_the_edits_of_a_set(tree, tmp_path):
    copy = shutil.copytree(tree, tmp_path / "copy")
    vfit("index", copy)
    sets = [copy / f"sets/type-{name}.set" for name in ("MVIV", "MIA")]
    tables = vfit_json("study", "realism", *sets, "--out", tmp_path / "study")["tables"]
    assert [row for row in tables["kinds"] if row["in type-MVIV"] or row["in type-MIA"]] == [
        {"kind": "missing guard", "in type-MVIV": 0, "in type-MIA": 1},
        {"kind": "missing initializer", "in type-MVIV": 1, "in type-MIA": 0},
    ]
    assert (tables["fixes"][0]["tokens"], tables["fixes"][0]["omissions"]) == (2, 1)


def test_no_fault_of_several_lies_in_code_that_another_switches_off(tmp_path):
    code = """
#pragma vfit specification(main)
int flag, calls;
void set(void) { calls++; flag = 1; }
void step(void) { calls++; set(); }
int main(void) { if (__VERIFIER_nondet_int()) { step(); __VERIFIER_assert(flag); } }
"""
    options = ("--fault-type=MFC", "--fault-type=MVAV", "--faults=2", "--faults=3")
    output = generate(write(tmp_path / "toy.c", code), "--out", tmp_path / "tree", *options)
    assert "too few of its functions can take one of 3 faults" in output
    assert [task.fault.type for task in api.load_tree(tmp_path / "tree")] == ["MFC", "MVAV"]
    assert "no failing test runs MVAV_1" in (tmp_path / "tree/.vfit/journal.jsonl").read_text()
