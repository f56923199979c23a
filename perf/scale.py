"""CPU time and peak memory of vfit's commands, on inputs of several sizes.

    python -m perf.scale fl-benchmarks --tasks 5 200 [--only validate]...

Each size takes the tree's first tasks by name. If it has too few, they are repeated as other bases.
For `generate`, a folder has ten times as many bases, and a project a hundred times as many lines.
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
from vfit.tasks.documents import write_files
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE, BaseFolder, definitions_in

COMMANDS = {
    "validate": "validate tree",
    "score": "score tree --rankings rankings",
    "score --out": "score tree --rankings rankings --out report",
    "index": "index tree",
    "migrate": "migrate tree",
    "export": "export tree --out tasks.zip",
    "export --blind": "export tree --blind --with-siblings --out blind.zip",
    "stage": "stage tree --all --out staged",
    "evaluate": "evaluate tree --localizer ochiai --cache cache --out evaluated",
    "generate FOLDER": "generate bases --out made --time-budget 0.001s",
    "generate PROJECT": "generate project --out bugs --max-tasks 1",
    "stats": "stats bugs",  # it reads the journal of the command above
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
_FUNCTION = """\
int step{n}(int x)
{{
  int y = x;
  if (x > {n} % 5)
    y = y + 2;
  else
    y = y - 2;
  y = y * 3;
  return y;
}}
"""
_TESTS = """\
{declarations}
int (*steps[])(int) = {{{names}}};
int main(int count, char **words) {{
  int x = words[1][0] - '0', wrong = 0;
  for (int n = 0; n < sizeof steps / sizeof *steps; n++)
    wrong |= steps[n](x) != 3 * x + (x > n % 5 ? 6 : -6);
  return wrong;
}}
"""
_PROJECT = """\
sources: [steps.c]
build: cc -o check check.c steps.c
tests:
  list: seq 0 5
  run: ./check {test}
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


def write_project(functions: int, folder: Path) -> None:
    names = [f"step{n}" for n in range(functions)]
    declarations = "".join(f"int {name}(int);\n" for name in names)
    texts = {
        "steps.c": "".join(_FUNCTION.format(n=n) for n in range(functions)),
        "check.c": _TESTS.format(declarations=declarations, names=", ".join(names)),
        "vfit.yml": _PROJECT,
    }
    write_files(folder, ((name, text.encode()) for name, text in texts.items()))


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
    parser.add_argument("--tasks", type=int, nargs="+", default=[5, 200])
    parser.add_argument("--only", action="append", choices=COMMANDS)
    given = parser.parse_args()
    paths = sorted(definitions_in(given.tree), key=lambda path: path.stem)
    tasks = list(map(read_task, paths[: max(given.tasks)]))
    found = {name: list[tuple[float, float]]() for name in given.only or COMMANDS}
    for size in given.tasks:
        with tempfile.TemporaryDirectory() as scratch:
            write_tree(tasks, size, Path(scratch, "tree"), Path(scratch, "rankings"))
            write_bases(tasks[0], 10 * size, Path(scratch, "bases"))
            write_project(10 * size, Path(scratch, "project"))
            for name, figures in found.items():
                figures.append(measure(COMMANDS[name], scratch))
                print(f"{name} at {size}: {figures[-1][0]:.1f} s", file=sys.stderr)
    sizes = " | ".join(f"CPU s at {size:,}" for size in given.tasks)
    print(f"| Command | {sizes} | Peak MB at {given.tasks[-1]:,} |")
    for name, figures in found.items():
        seconds = " | ".join(f"{cpu:.1f}" for cpu, _ in figures)
        print(f"| {name} | {seconds} | {figures[-1][1]:.0f} |")


if __name__ == "__main__":
    main()
