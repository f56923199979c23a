"""CPU time and peak memory of the commands that take a tree or a folder, at several sizes.

    python -m perf.scale fl-benchmarks --tasks 5 500 [--only validate]...

Each size takes the tree's first tasks by name. If it has too few, they are repeated as other bases.
The folder for `generate` has ten times as many task definitions, each with its program.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from vfit import api
from vfit.resources import PROPERTY
from vfit.tasks.definition import definition_bytes, read_task
from vfit.tasks.diff import diff_bytes
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE, BaseFolder, definitions_in

COMMANDS = {
    "validate": "validate tree",
    "score": "score tree --rankings rankings",
    "score --out": "score tree --rankings rankings --out report",
    "index": "index tree",
    "stats": "stats tree",
    "migrate": "migrate tree",
    "export": "export tree --out tasks.zip",
    "export --blind": "export tree --blind --with-siblings --out blind.zip",
    "stage": "stage tree --all --out staged",
    "generate, until its first base": "generate bases --out made --time-budget 0.001s",
}
_BASE = """\
format_version: '2.0'
input_files: '{name}.c'
properties:
  - property_file: ../unreach-call.prp
    expected_verdict: true
options:
  language: C
  data_model: ILP32
"""


def write_tree(tasks: Sequence[Task], size: int, tree: Path, rankings: Path) -> None:
    (tree / PROPERTY_FILE).parent.mkdir(parents=True)
    (tree / PROPERTY_FILE).write_bytes(PROPERTY.read_bytes())
    random = Random(0)
    for number, task in enumerate(islice(cycle(tasks), size)):
        twin = _copy_of(task, number // len(tasks), tree)
        lines = (element.first_line for element in task.fault.truth.elements)
        api.write_ranking(rankings, twin, {line: random.random() for line in lines})


def write_bases(task: Task, size: int, folder: Path) -> None:
    folder.mkdir()
    (folder / PROPERTY.name).write_bytes(PROPERTY.read_bytes())
    text = task.base().text
    for number in range(size):
        (path := folder / f"category{number // 100}" / f"base{number}.c").parent.mkdir(
            exist_ok=True
        )
        path.write_bytes(text)
        path.with_suffix(".yml").write_text(_BASE.format(name=path.stem), encoding="utf-8")


def _copy_of(task: Task, copy: int, tree: Path) -> Task:
    place = BaseFolder(task.fault.category, f"{task.path.parent.name}{copy}")
    path = tree / place.definition(task.fault.type, int(task.name.rpartition("_")[2]))
    path.parent.mkdir(parents=True, exist_ok=True)
    program, diff, tests = (path.with_suffix(suffix) for suffix in (".c", ".diff", ".tests.json"))
    base, mutant = (source.text + b"/* %d */\n" % copy for source in (task.base(), task.source()))
    program.write_bytes(mutant)
    diff.write_bytes(diff_bytes(base, mutant, "base.c", program.name))
    tests.write_bytes(task.path.with_name(task.tests_file or "").read_bytes())
    fault = replace(task.fault, base_sha256=hashlib.sha256(base).hexdigest())
    names: dict[str, Any] = {
        "program_file": program.name,
        "diff_file": diff.name,
        "tests_file": tests.name,
    }
    path.write_bytes(definition_bytes(twin := replace(task, path=path, fault=fault, **names)))
    return twin


def measure(command: str, folder: str) -> tuple[float, float]:
    """CPU seconds, and the MB of the largest process."""
    program, log = Path(sys.executable).with_name("vfit"), Path(folder, "log")
    with log.open("wb") as output:
        process = subprocess.Popen(
            [program, *command.split()], cwd=folder, stdout=output, stderr=output
        )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"vfit {command} failed:\n{log.read_text(encoding='utf-8')}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--tasks", type=int, nargs="+", default=[5, 500])
    parser.add_argument("--only", action="append", choices=COMMANDS)
    given = parser.parse_args()
    paths = sorted(definitions_in(given.tree), key=lambda path: path.stem)
    tasks = list(map(read_task, paths[: max(given.tasks)]))
    found = {name: list[tuple[float, float]]() for name in given.only or COMMANDS}
    for size in given.tasks:
        with tempfile.TemporaryDirectory() as scratch:
            write_tree(tasks, size, Path(scratch, "tree"), Path(scratch, "rankings"))
            write_bases(tasks[0], 10 * size, Path(scratch, "bases"))
            for name, figures in found.items():
                figures.append(measure(COMMANDS[name], scratch))
    sizes = " | ".join(f"CPU s at {size:,}" for size in given.tasks)
    print(f"| Command | {sizes} | Peak MB at {given.tasks[-1]:,} |")
    for name, figures in found.items():
        seconds = " | ".join(f"{cpu:.1f}" for cpu, _ in figures)
        print(f"| {name} | {seconds} | {figures[-1][1]:.0f} |")


if __name__ == "__main__":
    main()
