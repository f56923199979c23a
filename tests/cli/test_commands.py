import os
import pty
import shutil
import signal
import subprocess

import pytest

from tests.support import (
    ABS,
    BIN,
    ENVIRONMENT,
    HEAD,
    PROGRAMS,
    ROOT,
    contents,
    generate,
    run,
    vfit,
    write,
)

MIA = ("--fault-type", "MIA")


def test_awkward_paths_bytes_and_headers(tmp_path):
    folder = tmp_path / "my [bold]src $HOME"
    (folder / "inc").mkdir(parents=True)
    (folder / "inc" / "spec h.h").write_text(HEAD)
    text = b'\xef\xbb\xbf#include "inc/spec h.h"\n/* \xe9 */\n' + ABS.encode().rstrip()
    (folder / "a b[1].c").write_bytes(text.replace(b"\n", b"\r\n"))
    tree = tmp_path / "out [1]"
    assert "my [bold]src $HOME/a b[1].c: 1 task" in generate(folder, "--out", tree, *MIA)
    (folder / "inc" / "spec h.h").unlink()
    assert "all valid" in vfit("validate", tree, "--replay")
    (mutant,) = tree.rglob("a_b_1__MIA_1.c")
    run("patch", "-R", "-i", mutant.with_suffix(".diff").name, cwd=mutant.parent)
    assert mutant.read_bytes() == (folder / "a b[1].c").read_bytes()


def test_bad_bases_get_a_line_each_and_stop_nothing(tmp_path):
    write(tmp_path / "a" / "abs.c")
    write(tmp_path / "a" / "broken.c", "int main( {")
    write(tmp_path / "a" / "copy.c")
    write(tmp_path / "a" / "unsafe.c", ABS.replace("-x;", "x;"))
    write(tmp_path / "b" / "abs.c", ABS.replace("100", "50"))
    (tmp_path / "b" / "bad.yml").write_text("a: [")
    output = generate("a", "b", "gone.c", "--out", "tree", *MIA, cwd=tmp_path)
    expected = [
        "a/abs.c: 1 task",
        "broken.c does not compile: line 1",
        "the same program as a/abs.c",
        "not safe (cbmc: unsafe)",
        "b/abs.c: 1 task",
        "broken YAML",
        "gone.c: No such file",
        "This run made 2 tasks",
        "2 tasks in tree, from 2 of 7 bases",
    ]
    lines = [line for line in output.splitlines() if not line.startswith(("No ", "Progress: "))]
    assert [part in line for part, line in zip(expected, lines, strict=True)] == [True] * 9
    assert len({path.name for path in (tmp_path / "tree").rglob("*.yml")}) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.yml"], "gone.yml: No such file"),
        (["abs.c", "--fault-type", "XYZ"], "unknown fault type 'XYZ'"),
        (["abs.c", "--verifier", "oracle"], "unknown verifier 'oracle'"),
        (["abs.c", "--verifier", "eva", "--strict"], "eva"),
        (["abs.c", "--memory-limit", "lots"], "such as 4GB"),
        (["abs.c", "--root", "nowhere"], "no such folder"),
    ],
)
def test_wrong_usage_gets_one_line_and_writes_nothing(tmp_path, arguments, message):
    write(tmp_path / "abs.c")
    output = generate(*arguments, "--out", "tree", cwd=tmp_path, status=2)
    (line,) = (line for line in output.splitlines() if not line.startswith("No "))
    assert message in line and not (tmp_path / "tree").exists()


def test_what_a_folder_holds_beside_bases_is_named(tmp_path):
    write(tmp_path / "in/abs.c")
    write(tmp_path / "in/abs.cpp")
    line = "Left out (C++, which takes a project's vfit.yml): in/abs.cpp"
    assert line in generate("in", "--out", "tree", *MIA, cwd=tmp_path)
    assert line in vfit("stats", tmp_path / "tree")


TASK = "tree/MIA/c/examples/abs/abs_MIA_1"


@pytest.mark.parametrize(
    "command",
    [
        "localize bug.c --html bug.c",
        "localize link.c --html bug.c",
        "localize bug.c --html spec.h",
        f"localize bug.c --tests {TASK}.tests.json --html {TASK}.tests.json",
        f"localize {TASK}.yml --html {TASK}.diff",
        "localize project --html project/Makefile",
        f"features tree --out {TASK}.c",
        "train tree --set all.zip --out all.zip",
        "export tree --set all.zip --out all.zip",
        "evaluate tree --set tasks.csv --out .",
    ],
)
def test_no_command_writes_over_an_input(abs_tree, tmp_path, command):
    shutil.copytree(abs_tree, tmp_path / "tree")
    shutil.copytree(ROOT / "examples/intervals", tmp_path / "project")
    (tmp_path / "spec.h").write_text(HEAD)
    (tmp_path / "bug.c").write_text('#include "spec.h"\n' + ABS.replace("-x;", "x;"))
    (tmp_path / "link.c").symlink_to("bug.c")
    for name in "all.zip", "tasks.csv":
        (tmp_path / name).write_text(f"{TASK}.yml")
    before = contents(tmp_path)
    said = vfit(*command.split(), cwd=tmp_path, status=2)
    assert "is an input of this command" in said or "would replace it" in said
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", ["generate abs.c", "stage .", "import pairs .", "--c abs.c"])
def test_an_out_that_is_a_loop_of_links_gets_one_line(tmp_path, command):
    (tmp_path / "loop").symlink_to("loop")
    output = vfit(*command.split(), "--out", "loop/tree", cwd=tmp_path, status=2)
    assert output == "vfit: loop/tree: is a loop of symbolic links\n"


def test_progress_is_live_on_a_terminal_and_plain_in_a_pipe(tmp_path):
    arguments = [write(tmp_path / "abs.c"), "--out", tmp_path / "tree", *MIA]
    ours, theirs = pty.openpty()
    environment = {**ENVIRONMENT, "TERM": "xterm"}
    with subprocess.Popen([BIN / "vfit", "generate", *arguments], stdout=theirs, env=environment):
        shown = b""
        while b"has the details" not in shown:
            shown += os.read(ours, 4096)
    assert b"0/1" in shown and b"\x1b[" in shown
    assert "\x1b" not in generate(*arguments)


def test_faults_lists_types_and_shows_a_patch_that_spatch_takes(tmp_path):
    assert len(vfit("faults", "--spec", PROGRAMS / "WROP.yml").splitlines()) == 25
    (tmp_path / "p.cocci").write_text(vfit("faults", "mia"))
    assert "fault_MIA_0" in run("spatch", "--parse-cocci", tmp_path / "p.cocci")


def test_doctor_names_the_tools_and_the_fix(tmp_path):
    output = vfit("doctor", env={"PATH": ENVIRONMENT["PATH"]})
    assert all(
        f"ok      {tool}" in output
        for tool in ("clang", "coccinelle", "cbmc", "esbmc", "native LP64")
    )
    bare = vfit("doctor", env={**ENVIRONMENT, "PATH": str(tmp_path)}, status=1)
    assert "MISSING coccinelle" in bare and "see 'vfit doctor'" not in bare
    assert {"clang", "gcc-multilib", "coccinelle", "util-linux"} < set(
        bare.splitlines()[-1].split()
    )


def test_replay_shows_the_run_and_leaves_a_harness(abs_tree, tmp_path):
    task = abs_tree / "MIA/c/examples/abs/abs_MIA_1.yml"
    output = vfit("replay", task, "--harness", tmp_path)
    assert (
        "calls reach_error" in output and "in main, line 10: __VERIFIER_assert(y >= 0);" in output
    )
    (build,) = (line for line in output.splitlines() if line.startswith("  clang"))
    run("sh", "-c", build, cwd=tmp_path)
    run(tmp_path / "harness", status=-signal.SIGABRT)
    assert "ends normally" in vfit("replay", task, "--test", 11)
    assert "other content" in vfit("replay", task, "--test", 11, "--harness", tmp_path, status=2)


def test_the_harness_fills_the_heap_as_vfit_does(tmp_path):
    code = """
#include <stdlib.h>
int main(void) { int *p = malloc(4); *p = 0; __VERIFIER_assert(!*p); return 0; }"""
    generate(write(tmp_path / "p.c", code), "--out", tmp_path / "tree", "--fault-type", "MVAV")
    output = vfit("replay", *(tmp_path / "tree").rglob("*.yml"), "--harness", tmp_path)
    run("sh", "-c", output.splitlines()[-2], cwd=tmp_path)
    run(tmp_path / "harness", status=-signal.SIGABRT)


def test_ctrl_c_while_the_commands_load(tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt")
    assert vfit("doctor", env={**ENVIRONMENT, "PYTHONPATH": str(tmp_path)}, status=130) == ""
