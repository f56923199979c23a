"""Writes a task's spectra in GZoltar's newer layout, for the tools that read it."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from vfit.spectra.observations import Observations
from vfit.tasks.documents import Files
from vfit.tasks.task import Task

FAULTY_LINES_FILE = "faulty-lines.csv"


def gzoltar_files(task: Task, observed: Observations) -> Files:
    named = zip(observed.lines.tolist(), observed.functions.tolist(), strict=True)
    spectra = ["name", *(_name(*task.file_and_line(place), function) for place, function in named)]
    tests = ["name,outcome,runtime,stacktrace"]
    for number, test in enumerate(task.tests() or (), 1):
        name = re.sub(r"[,\s]+", "_", test.name) or f"test-{number}"
        tests.append(f"{name},{'FAIL' if test.fails else 'PASS'},0,")
    row, rows = np.full(2 * len(observed.lines), ord(" "), np.uint8), []
    for at, fails in enumerate(observed.failing):
        row[::2] = ord("0") + observed.coverage[at]
        rows.append(row.tobytes() + (b"-\n" if fails else b"+\n"))
    texts = {"spectra.csv": spectra, "tests.csv": tests}
    return {"matrix.txt": b"".join(rows)} | {
        name: "\n".join([*lines, ""]).encode(errors="replace") for name, lines in texts.items()
    }


def faulty_lines_bytes(tasks: Sequence[Task]) -> bytes:
    """As `vfit import matrices` reads them. An element goes by its first line."""
    rows = csv.writer(text := io.StringIO(), lineterminator="\n")
    rows.writerow(["task", "file", "line"])
    for task in tasks:
        places = sorted({each.first_line for each in task.fault.truth.faulty})
        rows.writerows([task.name, *task.file_and_line(each)] for each in places)
    return text.getvalue().encode(errors="replace")


def _name(file: str, line: int, function: str) -> str:
    """As `package$Class#method(int):12`. A C file is the class, and its folder the package."""
    path = PurePosixPath(file)
    package, owner = "/".join(path.parent.parts), path.name
    if path.suffix == ".java":
        package, owner = ".".join(path.parent.parts), path.stem
    if "#" in function:
        inner, _, function = function.partition("#")
        owner = inner.removeprefix(package)[bool(package) :]
    method = "unknown" if function == file else function.removeprefix(f"{file}:").replace(" ", "")
    return f"{package}${owner}#{method}{'()' * ('(' not in method)}:{line}"
