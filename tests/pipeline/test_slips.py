"""Whatever slips a user makes and undoes, no task and no file of theirs is lost.

SLIP_SEEDS=20 in the environment tries more sequences.
"""

import os
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from random import Random

import pytest

from tests.preloaded import run_preloaded, started_preloaded
from tests.support import ABS, BIN, ENVIRONMENT, HEAD, contents, run, vfit
from vfit.store.index import write_index

CLAMP = "int clamp(int x) {\n  int y = x;\n  if (x > 9)\n    y = 9;\n  if (x < 0)\n    y = 0;\n"
CLAMP += "  return y;\n}\n"
CHECK = """#include <stdio.h>
int clamp(int);
int main(int count, char **arguments) {
  int x, y;
  fscanf(fopen(arguments[1], "r"), "%d %d", &x, &y);
  return clamp(x) != y;
}
"""
PROJECT = {
    "clamp.c": CLAMP,
    "tests/check.c": CHECK,
    "tests/middle.case": "5 5",
    "tests/high.case": "20 9",
    "tests/low.case": "-1 0",
    "vfit.yml": "sources: [clamp.c]\nbuild: cc -o check clamp.c tests/check.c\n"
    "tests: {files: tests/*.case, run: './check {test}'}\n",
}
MAIN = '#include <stdio.h>\nint main(void) {\n  int x;\n  scanf("%d", &x);\n'
MAIN += '  printf("%d", clamp(x));\n}\n'
PAIR = {
    "fixed.c": CLAMP + MAIN,
    "buggy.c": CLAMP.replace("y = 9", "y = 8") + MAIN,
    **{"tests/1.in": "5", "tests/1.out": "5", "tests/2.in": "20", "tests/2.out": "9"},
}
MATRIX = {
    "spectra.csv": "name\np$A#f():1\np$A#f():2\n",
    "matrix.txt": "1 1 -\n1 0 +\n",
    "tests.csv": "name,outcome,runtime,stacktrace\np.T#a,FAIL,1,\np.T#b,PASS,1,\n",
}
DEFINITION = "format_version: '2.0'\ninput_files: abs.c\n"
DEFINITION += "properties: [{property_file: unreach-call.prp, expected_verdict: true}]\n"


@dataclass
class Source:
    command: tuple[str, ...]
    files: dict[str, str]
    slips: dict[str, tuple[str, str, str | None]]
    """By name: a file, a text in it, and its replacement, or None if the file is missing."""
    fixes: list[tuple[str, str, str]] = field(default_factory=list)
    """For a history: each commit's new test, the correct code and the wrong code."""


def below(folders, files):
    return {f"{folder}/{name}": text for folder in folders for name, text in files.items()}


SOURCES = {
    "programs": Source(
        ("generate", "--verifier=cbmc", "--fault-type=MIA", "--survivor-budget=0"),
        {"toys/abs.c": HEAD + ABS, "toys/abs.yml": DEFINITION},
        {
            "description": ("toys/abs.yml", "abs.c", "asb.c"),
            "verdict": ("toys/abs.yml", "true", "false"),
            "partial": ("toys/abs.c", "return 0;\n}", ""),
            "edit": ("toys/abs.c", "int result = x;", "int result = x + 0;"),
        },
    ),
    "projects": Source(
        ("generate",),
        PROJECT,
        {
            "description": ("vfit.yml", "check clamp.c", "check clamp.cc"),
            "name": ("vfit.yml", "sources:", "name: other\nsources:"),
            "partial": ("tests/high.case", "", None),
            "edit": ("clamp.c", "int y = x;", "int y = x + 0;"),
        },
    ),
    "history": Source(
        ("import", "git"),
        PROJECT,
        {
            "description": ("vfit.yml", "check clamp.c", "check clamp.cc"),
            "name": ("vfit.yml", "sources:", "name: other\nsources:"),
            "partial": ("vfit.yml", "*.case", "m*.case"),
            "edit": ("vfit.yml", "cc -o", "cc -g -o"),
        },
        [("tests/high.case", "y = 9", "y = 8")],
    ),
    "pairs": Source(
        ("import", "pairs"),
        below(["one", "two"], PAIR),
        {
            "description": ("one/buggy.c", "return y;", "return y"),
            "partial": ("one/tests/2.out", "", None),
            "edit": ("one/buggy.c", "y = 8", "y = 7"),
        },
    ),
    "matrices": Source(
        ("import", "matrices"),
        below(["A-1", "A-2"], MATRIX) | {f"A-{n}.buggy.lines": "p/A.java#2#x\n" for n in (1, 2)},
        {
            "description": ("A-1.buggy.lines", "#2#", "#two#"),
            "partial": ("A-1/matrix.txt", "1 0 +\n", "1"),
            "edit": ("A-1/matrix.txt", "1 0 +", "0 1 +"),
        },
    ),
}


class Inputs:
    """The folder of a source of faults, with the slips that are not undone yet."""

    def __init__(self, source, top):
        self.source, self.top, self.slips = source, top, set()
        self.folder = top / "in"
        self._write()
        if source.fixes:
            self._make_history()

    def toggle(self, slip):
        self.slips ^= {slip}
        place = self.top / ("moved/renamed" if "moved" in self.slips else "in")
        place.parent.mkdir(exist_ok=True)
        self.folder = self.folder.rename(place)
        self._write()

    def _write(self):
        files = self.source.files | {"notes.log": "Stray.\n" if "stray" in self.slips else None}
        for name, old, new in (self.source.slips[s] for s in self.slips & {*self.source.slips}):
            assert old in self.source.files[name]
            files[name] = None if new is None else files[name].replace(old, new)
        for name, text in files.items():
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True) if text is None else path.write_text(text)

    def _make_history(self):
        git = ("git", "-C", self.folder, "-c", "user.name=vfit", "-c", "user.email=v@example.org")
        run(*git, "init", "-q")
        for test, correct, wrong in self.source.fixes:
            (self.folder / test).unlink()
            (self.folder / "clamp.c").write_text(CLAMP.replace(correct, wrong))
            for subject in "Write", "Fix":
                run(*git, "add", "-A")
                run(*git, "commit", "-qm", subject)
                self._write()

    def command(self, *options):
        arguments = (*self.source.command, self.folder, "--out", self.top / "tree", *options)
        return [BIN / "vfit", *arguments, "--jobs=1"]


def finish(inputs, *options, environment=ENVIRONMENT):
    finished = run_preloaded(inputs.command(*options), environment, stderr=subprocess.STDOUT)
    assert "Traceback" not in finished.stdout, finished.stdout
    return finished


def kill(inputs, lines):
    """Kills a run once it has added so many lines to the journal."""
    journal = inputs.top / "tree/.vfit/journal.jsonl"
    last = journal.read_bytes().count(b"\n") + lines
    with started_preloaded(inputs.command(), ENVIRONMENT) as process:
        while process.is_alive() and journal.read_bytes().count(b"\n") < last:
            time.sleep(0.001)


def task_files(tree):
    """The contents of the files of each finished task."""
    definitions = tree.glob("*/c/*/*/*.yml")
    return {file.read_bytes() for d in definitions for file in d.parent.glob(f"{d.stem}.*")}


def without_roots(files):
    """A description in the tree follows its project when that moves."""
    return {
        name: [line for line in text.splitlines() if not line.startswith(b"root:")]
        for name, text in files.items()
    }


@pytest.mark.parametrize("seed", range(int(os.environ.get("SLIP_SEEDS", 1))))
@pytest.mark.parametrize("kind", SOURCES)
def test_slips_lose_nothing_and_leave_no_trace_once_undone(tmp_path, kind, seed):
    inputs, tree, random = Inputs(SOURCES[kind], tmp_path), tmp_path / "tree", Random(seed)
    assert finish(inputs).returncode == 0
    write_index(tree, choose_core=lambda tasks: [task.name for task in tasks])
    own = {next(tree.glob("*/c/*/*")) / "notes.txt": b"Mine.", tree / "paper.tex": b"Mine too."}
    for path, text in own.items():
        path.write_bytes(text)
    undisturbed, finished = contents(tree), task_files(tree)
    steps = 2 * [*inputs.source.slips, "stray", "moved"]  # each slip, and later its undoing
    random.shuffle(steps)
    for number, slip in enumerate(steps):
        inputs.toggle(slip)
        before, given, story = contents(tree), contents(inputs.folder), steps[: number + 1]
        if random.random() < 0.25:
            kill(inputs, random.randint(2, 10))
        elif (ended := finish(inputs)).returncode and "set aside" not in ended.stdout:
            assert without_roots(contents(tree)) == without_roots(before), (story, ended.stdout)
        finished |= task_files(tree)
        assert finished <= {path.read_bytes() for path in tree.rglob("*") if path.is_file()}, story
        assert contents(inputs.folder) == given
        assert {path: path.read_bytes() for path in own} == own
    assert finish(inputs).returncode == 0
    assert contents(tree) == undisturbed, steps
    assert finish(inputs, "--prune").returncode == 0
    assert contents(tree) == undisturbed and not list(tree.glob(".vfit/set-aside/*"))


@pytest.mark.parametrize("kind", SOURCES)
def test_a_broken_input_leaves_a_clone_of_the_tree_as_it_was(tmp_path, kind):
    inputs, tree = Inputs(SOURCES[kind], tmp_path), tmp_path / "tree"
    finish(inputs)
    vfit("index", tree)
    before = contents(tree)
    shutil.rmtree(tree / ".vfit")
    inputs.toggle("partial" if kind in ("programs", "matrices") else "description")
    finish(inputs, "--prune")
    assert contents(tree) == before


@pytest.mark.parametrize("kind", ["projects", "history"])
def test_a_stray_file_and_another_folder_name_change_no_task(tmp_path, kind):
    inputs, tree = Inputs(SOURCES[kind], tmp_path), tmp_path / "tree"
    finish(inputs)
    before = without_roots(contents(tree))
    inputs.toggle("stray")
    inputs.toggle("moved")
    assert "set aside" not in finish(inputs, "--prune").stdout
    assert without_roots(contents(tree)) == before
    assert "all valid" in vfit("validate", tree, "--replay")


def test_a_commit_whose_test_was_too_slow_is_tried_again(tmp_path):
    """A folder on PATH stands for load on the machine, since it changes no file."""
    inputs = Inputs(SOURCES["history"], tmp_path)
    run_test = 'sh -c "case $PATH in *busy*) sleep 9;; esac; ./check {test}"'
    description = PROJECT["vfit.yml"].replace("./check {test}", run_test) + "timeout: 0.5\n"
    (inputs.folder / "vfit.yml").write_text(description)
    busy = ENVIRONMENT | {"PATH": f"{ENVIRONMENT['PATH']}:/busy"}
    assert "is tried again" in finish(inputs, environment=busy).stdout
    assert "1 task in" in finish(inputs).stdout
