"""Interrupted and repeated runs, and files that are not vfit's."""

import json
import os
import signal
import subprocess

import pytest

from tests.support import (
    ABS,
    BIN,
    ENVIRONMENT,
    contents,
    generate,
    processes_mentioning,
    vfit,
    wait_until,
    write,
)

# CBMC never finishes this one.
ENDLESS = "int main(void) { for (unsigned i = 1;; i++) __VERIFIER_assert(i); }"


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


def rows(tree, kind):
    lines = (tree / ".vfit/journal.jsonl").read_text().splitlines()
    return [row for row in map(json.loads, lines) if row["kind"] == kind]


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


def test_a_killed_run_resumes_to_the_same_tree(tmp_path, abs_tree):
    base, tree = write(tmp_path / "examples" / "abs.c"), tmp_path / "tree"
    process = start(tmp_path, base)
    wait_until(lambda: list(tree.rglob("*.yml")))
    process.kill()
    process.wait()
    assert "all valid" in vfit("validate", tree)
    with (tree / ".vfit/journal.jsonl").open("a") as journal:
        journal.write('{"kind": "cand')
    generate(base, "--out", tree)
    assert contents(tree) == contents(abs_tree)
    judged = [(row["type"], row["number"]) for row in rows(tree, "candidate")]
    assert len(judged) == len(set(judged)) == 4
    assert (tree / ".vfit/logs/abs.log").read_text().count("vfit-result: true") <= 2

    before = rows(tree, "base")
    generate(base, "--out", tree)
    assert rows(tree, "base") == before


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
    assert "withdrew 1 earlier task" in generate(base, "--out", tree, "--fault-type", "MIA")
    assert set(contents(tree)) == {"properties/unreach-call.prp", "MIA/c/examples/abs/notes.txt"}


def test_another_file_of_the_same_name_adds_to_the_tree(tmp_path):
    for top, bound in ("a", "100"), ("b", "50"), ("a", "100"):
        base = write(tmp_path / top / "src/abs.c", ABS.replace("100", bound))
        generate(base, "--out", tmp_path / "tree", "--fault-type", "MIA")
    assert len(list((tmp_path / "tree").rglob("*.yml"))) == 2
