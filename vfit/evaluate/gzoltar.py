"""Writes a task's spectra in GZoltar's newer layout, for the tools that read it."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

import numpy as np

from vfit.spectra.observations import Observations
from vfit.tasks.documents import Files
from vfit.tasks.suite import InputTest
from vfit.tasks.tables import Value, csv_text
from vfit.tasks.task import Task

FAULTY_LINES_FILE = "faulty-lines.csv"


def task_files(task: Task, observed: Observations) -> Files:
    tests = enumerate(task.tests() or (), 1)
    names = [f"test-{n}" if isinstance(test, InputTest) else test.name for n, test in tests]
    return gzoltar_files(observed, task.file_and_line, names)


def gzoltar_files(
    observed: Observations, file_and_line: Callable[[int], tuple[str, int]], names: Sequence[str]
) -> Files:
    """The matrix, with its lines and with the tests of these names."""
    named = zip(observed.lines.tolist(), observed.functions.tolist(), strict=True)
    # GZoltar does not quote the commas in a signature.
    spectra = [_name(*file_and_line(place), function).split(",") for place, function in named]
    tests: list[Sequence[Value]] = [("name", "outcome", "runtime", "stacktrace")]
    for name, fails in zip(names, observed.failing, strict=True):
        tests.append((re.sub(r"[,\s]+", "_", name), "FAIL" if fails else "PASS", 0, ""))
    row, rows = np.full(2 * len(observed.lines), ord(" "), np.uint8), []
    for at, fails in enumerate(observed.failing):
        row[::2] = ord("0") + observed.coverage[at]
        rows.append(row.tobytes() + (b"-\n" if fails else b"+\n"))
    return {
        "matrix.txt": b"".join(rows),
        "spectra.csv": csv_text([["name"], *spectra]).encode(errors="replace"),
        "tests.csv": csv_text(tests).encode(errors="replace"),
    }


def faulty_lines_bytes(tasks: Sequence[Task]) -> bytes:
    """The table that `vfit import matrices` reads. An element goes by its first line."""
    rows: list[Sequence[Value]] = [("task", "file", "line")]
    for task in tasks:
        places = sorted({element.first_line for element in task.fault.truth.faulty})
        rows += [(task.name, *task.file_and_line(place)) for place in places]
    return csv_text(rows).encode(errors="replace")


def _name(file: str, line: int, function: str) -> str:
    """A line as `package$Class#method(int):12`. A C file is a class, and its folder a package."""
    path = PurePosixPath(file)
    package, owner = str(path.parent), path.name  # readers want a package, so the top is "."
    if path.suffix == ".java":
        package, owner = ".".join(path.parent.parts), path.stem
    if "#" in function:
        inner, _, function = function.partition("#")
        owner = inner.removeprefix(package)[bool(package) :]
    method = "unknown" if function == file else function.removeprefix(f"{file}:").replace(" ", "")
    signature = method if "(" in method else f"{method}()"
    return f"{package}${owner}#{signature}:{line}"
