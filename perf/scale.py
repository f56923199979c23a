"""Time and peak memory of validate, score and the report, at N tasks and at ten times as many.

    python -m perf.scale fl-benchmarks --tasks 300

The larger tree is the smaller one ten times over. Each copy counts as other bases.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from vfit import api
from vfit.resources import PROPERTY
from vfit.tasks.definition import definition_bytes
from vfit.tasks.diff import diff_bytes
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE, BaseFolder


def write_copies(tasks: Sequence[Task], copies: int, tree: Path, rankings: Path) -> None:
    (tree / PROPERTY_FILE).parent.mkdir(parents=True)
    (tree / PROPERTY_FILE).write_bytes(PROPERTY.read_bytes())
    random = Random(0)
    for copy in range(copies):
        for task in tasks:
            twin = _copy_of(task, copy, tree)
            lines = (element.first_line for element in task.fault.truth.elements)
            api.write_ranking(rankings, twin, {line: random.random() for line in lines})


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


def measure(*arguments: str | Path) -> tuple[float, float, float]:
    """Wall and CPU seconds, and the MB of the largest process."""
    start, program = time.monotonic(), Path(sys.executable).with_name("vfit")
    process = subprocess.Popen([program, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"vfit {arguments[0]} failed")
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--tasks", type=int, default=300)
    given = parser.parse_args()
    tasks, found = api.load_tree(given.tree)[: given.tasks], dict[str, list[Any]]()
    for copies in 1, 10:
        with tempfile.TemporaryDirectory() as scratch:
            tree, rankings, out = (Path(scratch, name) for name in ("tree", "rankings", "out"))
            write_copies(tasks, copies, tree, rankings)
            score = ("score", tree, "--rankings", rankings)
            commands = {
                "validate": ("validate", tree),
                "score": score,
                "report": (*score, "--out", out),
            }
            for name, arguments in commands.items():
                found.setdefault(name, []).append(measure(*arguments))
    print(f"| | Wall s at {len(tasks)}, and ten times | Ratio | CPU s | Ratio | Peak MB |")
    for name, (few, many) in found.items():
        times = (f"{few[at]:.1f}, {many[at]:.1f} | {many[at] / few[at]:.1f}" for at in (0, 1))
        print(f"| {name} | {' | '.join(times)} | {few[2]:.0f}, {many[2]:.0f} |")


if __name__ == "__main__":
    main()
