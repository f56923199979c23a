"""What becomes a task, and what must not."""

import json
import re

import pytest
import yaml

from tests.support import ABS, HEAD, generate, vfit, vfit_json, write
from vfit import api
from vfit.store.journal import History


def outcomes(tree):
    (records,) = History(tree).candidates.values()
    return {name: str(record.outcome) for name, record in records.items()}


def task(tree, name):
    (path,) = tree.glob(f"*/c/*/*/*_{name}.yml")
    definition = yaml.safe_load(path.read_text())
    tests = definition.get("tests_file")
    return definition["fault"], json.loads((path.parent / tests).read_text())[
        "tests"
    ] if tests else None


def generated(tmp_path, code, *options, run=generate):
    run(write(tmp_path / "p.c", code), "--out", tmp_path / "tree", *options)
    return tmp_path / "tree"


def with_verifiers(*arguments, **options):
    return vfit("generate", *arguments, **options)


def test_a_task_worked_out_by_hand(abs_tree):
    fault, tests = task(abs_tree, "MIA_1")
    assert (abs_tree / "MIA/c/examples/abs/abs_MIA_1.c").read_text() == HEAD + ABS.replace(
        "  if (x < 0) {\n    result = -x;\n  }\n", "  result = -x;\n"
    )
    assert (fault["function"], fault["lines"], fault["omission"]) == ("absolute", [2, 3], True)
    assert fault["elements"] == {"absolute": [2, 3, 4], "main": [9, 11]}
    assert (fault["undefined_behaviour"], fault["labels"]) == ("none", [])
    assert 0.3 < fault["difficulty"]["failing_share"] < 0.8
    assert [test["outcome"] for test in tests][:30] == ["fail"] * 10 + ["pass"] * 20
    for test in tests:
        (x,) = map(int, test["inputs"])
        assert -100 < x < 100 and test["outcome"] == ("fail" if x > 0 else "pass")


def test_a_fault_that_rests_on_an_unset_variable_is_labelled(abs_tree):
    assert task(abs_tree, "MVIV_1")[0]["undefined_behaviour"] == "uninitialized"


def test_such_a_fault_is_kept_although_the_pattern_hides_it(tmp_path):
    code = """
int main(void) { int on = 1, x = __VERIFIER_nondet_int(); __VERIFIER_assert(on || x); return 0; }"""
    fault, tests = task(generated(tmp_path, code, "--fault-type", "MVIV"), "MVIV_1")
    assert (fault["undefined_behaviour"], fault["labels"]) == ("uninitialized", ["no-failing-test"])
    assert {test["outcome"] for test in tests} == {"pass"}


def test_a_failure_through_undefined_behaviour_is_no_evidence(tmp_path):
    code = """
#include <stdlib.h>
int main(void) {
  int x = __VERIFIER_nondet_int(), i = __VERIFIER_nondet_int() != 0;
  int *cell = calloc(1, sizeof *cell);
  if (x == 2147483647) x = 0;
  if (i > 0) i = 0;
  int next = x + 1;
  cell[i] = 1;
  __VERIFIER_assert(next > x && cell[0] == 1);
}"""
    tree = generated(tmp_path, code, "--fault-type", "MIFS")
    assert outcomes(tree) == {"MIFS_1": "undefined-behaviour", "MIFS_2": "undefined-behaviour"}


NEEDLE = """
int main(void) {
  unsigned x = __VERIFIER_nondet_int(), hash = x * 2654435761u;
  int ok = (hash ^ hash >> 15) != 305419896u;
  if (!ok) ok = 1;
  __VERIFIER_assert(ok);
}"""


def test_a_verifier_finds_what_the_search_cannot(tmp_path):
    _, tests = task(generated(tmp_path, NEEDLE, "--fault-type", "MIFS"), "MIFS_1")
    hashed = int(tests[0]["inputs"][0]) * 2654435761 % 2**32
    assert (tests[0]["outcome"], hashed ^ hashed >> 15) == ("fail", 305419896)


@pytest.mark.parametrize("has_fault", [False, True])
def test_survivors_are_proved_together_only_if_none_is_faulty(tmp_path, has_fault):
    idle = "".join(f"  if (x > {each}) spare = {each};\n" for each in range(1, 5))
    code = NEEDLE.replace("  int ok", f"  int spare = 0;\n{idle}  int ok")
    code = code.replace("if (!ok) ok = 1;", "if (x != 7) ok = 1;" if has_fault else "ok = 1;")
    tree = generated(tmp_path, code, "--fault-type", "MIFS")
    harmless = {f"MIFS_{each}": "safe" for each in range(1, 5)}
    assert outcomes(tree) == harmless | ({"MIFS_5": "task"} if has_fault else {})
    logs = "".join(path.read_text() for path in tree.glob(".vfit/logs/**/*.log"))
    (answer,) = re.findall(r"Can any of \d survivors fail\? (.*)", logs)
    assert ("unsafe" in answer) == has_fault


def test_a_survivor_that_reads_uninitialized_memory_spoils_no_proof_of_the_others(tmp_path):
    idle = "".join(f"  spare = {each};\n" for each in range(1, 5))
    body = f"int spare = 0, set;\n{idle}  set = 1;\n  __VERIFIER_assert(set != 0);\n"
    code = f"int main(void) {{\n  int x = __VERIFIER_nondet_int();\n  {body}  return x;\n}}\n"
    tree = generated(tmp_path, code, "--fault-type", "MVAV", "--fault-type", "MVIV")
    logs = "".join(path.read_text() for path in tree.glob(".vfit/logs/**/*.log"))
    assert re.findall(r"survivors fail\? \w+: (\w+)", logs) == ["safe"]
    assert list(outcomes(tree).values()).count("task") == 1


def test_without_a_budget_survivors_are_recorded_unverified(tmp_path):
    tree = generated(tmp_path, NEEDLE, "--fault-type", "MIFS", "--survivor-budget", 0)
    assert outcomes(tree) == {"MIFS_1": "survived"}


def test_a_program_that_does_not_link_takes_two_verifiers(tmp_path):
    code = "int sensor(void);\n" + ABS.replace("__VERIFIER_nondet_int", "sensor")
    assert outcomes(generated(tmp_path / "one", code, "--fault-type", "MIA")) == {
        "MIA_1": "undecided"
    }
    tree = generated(tmp_path / "two", code, "--fault-type", "MIA", run=with_verifiers)
    fault, tests = task(tree, "MIA_1")
    assert fault["evidence"]["confirmed_by"] == ["cbmc", "esbmc"]
    assert (fault["labels"], fault["undefined_behaviour"], tests) == (
        ["verifier-only"],
        "unchecked",
        None,
    )
    assert "all valid" in vfit("validate", tree, "--replay")


def test_strict_asks_every_verifier_unguided(tmp_path):
    tree = generated(tmp_path, ABS, "--fault-type", "MIA", "--strict", run=with_verifiers)
    evidence = task(tree, "MIA_1")[0]["evidence"]
    assert (evidence["confirmed_by"], evidence["pinned"]) == (["cbmc", "esbmc", "replay"], False)
    assert "generated with --strict" in generate(tmp_path / "p.c", "--out", tree, status=2)


@pytest.fixture
def liar(tmp_path):
    """The configuration of a verifier that calls everything safe."""
    (tmp_path / "bin").mkdir()
    tool = tmp_path / "bin" / "cpachecker"
    tool.write_text("#!/bin/sh\necho 'CPAchecker 0'; echo 'Verification result: TRUE.'\n")
    tool.chmod(0o755)
    (tmp_path / "v.yml").write_text(
        "{format_version: 1, verifiers: {liar: {module: cpachecker, directory: .}}}"
    )
    return (
        "--config",
        tmp_path / "v.yml",
        "--verifier",
        "liar",
        "--fault-type",
        "MIA",
        "--out",
        tmp_path / "tree",
    )


@pytest.mark.parametrize(
    ("code", "others", "reason"),
    [
        (ABS, (), "MIA_1: a native run fails, but liar: safe"),
        (ABS.replace("-x;", "x;"), (), "proved by liar, but a native run fails"),
        (ABS.replace("-x;", "x;"), ("--verifier", "cbmc"), "liar: safe, cbmc: unsafe"),
    ],
)
def test_a_disagreement_is_reported_and_gives_no_task(tmp_path, liar, code, others, reason):
    output = with_verifiers(write(tmp_path / "p.c", code), *liar, *others, status=1)
    [line] = (each for each in output.splitlines() if "DISAGREEMENT" in each)
    assert reason in line and output.count(reason) == 1
    assert not list((tmp_path / "tree").rglob("*.yml"))


def test_unset_floats_and_pointers_are_labelled_and_an_unread_variable_is_not(tmp_path):
    code = """
#include <stdlib.h>
int calls;
int count(void) { return ++calls; }
int main(void) {
  double scale = 1.0;
  int unread = count();
  int **cell = malloc(sizeof *cell);
  *cell = &calls;
  __VERIFIER_assert(scale * 2 == 2 && *cell == &calls && calls == 1);
}"""
    tree = generated(tmp_path, code, "--fault-type", "MVIV", "--fault-type", "MVAE")
    labels = [task(tree, name)[0]["undefined_behaviour"] for name in ("MVIV_1", "MVIV_2", "MVAE_1")]
    assert labels == ["uninitialized", "none", "uninitialized"]


def test_an_overflowing_shift_or_conversion_is_no_evidence(tmp_path):
    code = """
int main(void) {
  int n = __VERIFIER_nondet_int() & 0xffffff;
  double d = n * 1e6;
  if (n > 1000) n = 1000;
  if (d > 1000) d = 1000;
  __VERIFIER_assert(n << 8 >= 0 && (int)d >= 0);
}"""
    assert "task" not in outcomes(generated(tmp_path, code, "--fault-type", "MIFS")).values()


ORDER = """
int stock, taken;
int take(void) { return stock -= 1; }
int get(int *place) { return *place; }
int pair(int first, int second) { return 100 * first + second; }
int main(void) {
  int start = __VERIFIER_nondet_int() & 7;
  int *first = &start, *moving = &stock, *idle = &taken;
  stock = start + 1;
  int both = pair(%s, take());
  __VERIFIER_assert(both == 101 * start || start == 0);
}"""


def test_a_verifier_with_another_order_of_evaluation_is_no_disagreement(tmp_path):
    """CBMC reads `stock` in `pair(stock, take())` after the call, as GCC does."""
    tree = generated(tmp_path, ORDER % "start", "--fault-type", "WPFV")
    assert sorted(outcomes(tree).values()) == ["task", "undefined-behaviour"]


def test_a_failure_that_depends_on_the_order_of_evaluation_is_labelled(tmp_path):
    tree = generated(tmp_path, ORDER % "get(first)", "--fault-type", "WPFV")
    tasks = {
        re.search(r"pair\(get\((\w+)", e.source().text.decode())[1]: e for e in api.load_tree(tree)
    }
    assert {name: task.fault.labels for name, task in tasks.items()} == {
        "moving": ("compiler-dependent",),
        "idle": (),
    }
    assert vfit_json("evaluate", tree, "--out", tmp_path / "r")["groups"]["headline"] == 2
    path = tasks["moving"].path
    path.write_text(path.read_text().replace("[compiler-dependent]", "[]"))
    assert "ends otherwise with GCC" in vfit("validate", tree, "--replay", status=1)


def test_a_fault_may_not_unguard_an_assertion(tmp_path):
    code = ABS.replace("  int y", "  if (x == 0) { __VERIFIER_assert(!x); return 0; }\n  int y")
    tree = generated(tmp_path, code, "--fault-type", "MIA")
    assert outcomes(tree) == {"MIA_1": "task", "MIA_2": "changes-specification"}


def test_a_base_with_a_call_that_has_no_model_is_not_proved(tmp_path):
    code = "int atexit(void (*)(void));\n" + ABS.replace(
        "  return 0", "  atexit(reach_error);\n  return 0"
    )
    output = generate(write(tmp_path / "p.c", code), "--out", tmp_path / "tree")
    assert "not proved (cbmc: unknown (no model of atexit))" in output and "0 tasks" in output


def test_a_program_that_cannot_fail_is_no_base(tmp_path):
    (tmp_path / "p.c").write_text("void reach_error(void) {} int main(void) { return 0; }")
    assert "never calls reach_error" in generate(
        tmp_path / "p.c", "--out", tmp_path / "t", status=2
    )
