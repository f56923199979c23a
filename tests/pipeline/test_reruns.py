"""Interrupted and repeated runs, and files that are not vfit's."""

import os
import signal
import subprocess

import pytest

from tests.support import (
    ABS,
    BIN,
    ENDLESS,
    ENVIRONMENT,
    contents,
    generate,
    processes_mentioning,
    vfit,
    wait_until,
    write,
)


def start(tmp_path, base):
    (tmp_path / "scratch").mkdir(exist_ok=True)
    command = [BIN / "vfit", "generate", base, "--out", tmp_path / "tree", "--verifier", "cbmc"]
    environment = {**ENVIRONMENT, "TMPDIR": str(tmp_path / "scratch")}
    return subprocess.Popen(
        [*command, "--time-limit", "30"],
        env=environment,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_verifier_outlives_vfit(tmp_path, number):
    process = start(tmp_path, write(tmp_path / "endless.c", ENDLESS))
    scratch = str(tmp_path / "scratch")
    wait_until(lambda: set(processes_mentioning("--unwind")) & set(processes_mentioning(scratch)))
    assert "another vfit" in generate(tmp_path / "endless.c", "--out", tmp_path / "tree", status=2)
    os.killpg(process.pid, number)
    assert process.wait() == (130 if number == signal.SIGINT else -9)
    wait_until(lambda: not processes_mentioning(scratch), 15)
    assert not list((tmp_path / "scratch").iterdir())
    assert "all valid" in vfit("validate", tmp_path / "tree")


def test_limits_and_seeds_rename_no_task(tmp_path):
    code = "int main(void) { int a = 5; __VERIFIER_assert(a == 5); return 0; }"
    base, options = write(tmp_path / "p.c", code), ("--fault-type", "WVAV")
    generate(base, "--out", tmp_path / "all", *options)
    everything, chosen = contents(tmp_path / "all"), set()
    assert sum(name.endswith(".c") for name in everything) == 5
    for seed in range(3):
        generate(base, "--out", tmp_path / str(seed), *options, "--max-per-type", 1, "--seed", seed)
        ((name, text),) = (
            (n, t) for n, t in contents(tmp_path / str(seed)).items() if n.endswith(".c")
        )
        assert everything[name] == text
        chosen.add(name)
    assert len(chosen) > 1
    generate(base, "--out", tmp_path / "0", *options)
    assert contents(tmp_path / "0") == everything


def test_a_file_of_the_users_is_never_replaced(tmp_path):
    base, tree = write(tmp_path / "examples" / "abs.c"), tmp_path / "tree"
    mine = write(tree / "MIA/c/examples/abs/abs_MIA_1.diff", "mine")
    output = generate(base, "--out", tree, "--fault-type", "MIA", status=1)
    assert "CONFLICT" in output and list(mine.parent.iterdir()) == [mine]
    assert mine.read_text().endswith("mine")
    mine.unlink()
    assert "1 task in" in generate(base, "--out", tree, "--fault-type", "MIA")


def test_a_lost_file_is_noticed_and_restored(tmp_path):
    base, tree = write(tmp_path / "examples" / "abs.c"), tmp_path / "tree"
    generate(base, "--out", tree, "--fault-type", "MIA")
    whole = contents(tree)
    (tree / "MIA/c/examples/abs/abs_MIA_1.yml").unlink()
    assert "is gone" in vfit("validate", tree, status=1)
    generate(base, "--out", tree, "--fault-type", "MIA")
    assert contents(tree) == whole


def test_a_changed_base_loses_its_old_tasks_but_not_the_users_notes(tmp_path):
    base, tree = write(tmp_path / "examples" / "abs.c"), tmp_path / "tree"
    generate(base, "--out", tree, "--fault-type", "MIA")
    write(tree / "MIA/c/examples/abs/notes.txt")
    write(base, ABS.replace("  if (x < 0) {\n    result = -x;\n  }\n", "  result *= x;\n"))
    assert "set aside" in generate(base, "--out", tree, "--fault-type", "MIA")
    assert set(contents(tree)) == {"properties/unreach-call.prp", "MIA/c/examples/abs/notes.txt"}


DEFINITION = """format_version: '2.0'
input_files: abs.c
properties: [{property_file: unreach-call.prp, expected_verdict: %s}]
"""


@pytest.mark.parametrize("has_definition", [True, False])
def test_tasks_go_when_their_base_is_expected_to_be_unsafe(tmp_path, has_definition):
    folder, tree = write(tmp_path / "toys/abs.c").parent, tmp_path / "tree"
    if has_definition:
        (folder / "abs.yml").write_text(DEFINITION % "true")
    assert "1 task in" in generate(folder, "--out", tree, "--fault-type", "MIA")
    (folder / "abs.yml").write_text(DEFINITION % "false")
    assert "set aside" in generate(folder, "--out", tree, status=2)
    assert not list(tree.glob("MIA/**/*.yml"))
    (folder / "abs.yml").write_text(DEFINITION % "true")
    assert "1 task in" in generate(folder, "--out", tree, "--fault-type", "MIA")


def test_an_edited_task_of_an_unsafe_base_is_reported(tmp_path):
    folder, tree = write(tmp_path / "toys/abs.c").parent, tmp_path / "tree"
    (folder / "abs.yml").write_text(DEFINITION % "true")
    generate(folder, "--out", tree, "--fault-type", "MIA")
    [task] = tree.rglob("*.yml")
    task.write_text(task.read_text() + "# checked\n")
    (folder / "abs.yml").write_text(DEFINITION % "false")
    assert f"remove {task}" in generate(folder, "--out", tree, status=2)
    assert "its base has no proof" in vfit("validate", tree, status=1)


def test_another_file_of_the_same_name_adds_to_the_tree(tmp_path):
    for top, bound in ("a", "100"), ("b", "50"), ("a", "100"):
        base = write(tmp_path / top / "src/abs.c", ABS.replace("100", bound))
        generate(base, "--out", tmp_path / "tree", "--fault-type", "MIA")
    assert len(list((tmp_path / "tree").rglob("*.yml"))) == 2
