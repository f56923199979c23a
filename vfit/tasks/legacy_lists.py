"""The lists of bases that V-FIT, the tool that vfit succeeds, writes and reads."""

import os
from collections.abc import Callable
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.base import TASK_SUFFIXES, is_safe_task
from vfit.tasks.inputs import files_below, list_entries
from vfit.tasks.outputs import write_file


def read_list(file: Path) -> list[Path]:
    """V-FIT's own lists are relative to the working folder."""
    beside = [(file.parent / entry, Path(entry)) for entry in list_entries(file)]
    return [
        path if path.exists() or not as_given.exists() else as_given for path, as_given in beside
    ]


def write_list(folder: Path, file: Path, warn: Callable[[str], None]) -> int:
    """Writes the list of the safe tasks below a folder, and gives their number."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    lines = []
    for path in files_below(folder, TASK_SUFFIXES):
        try:
            if is_safe_task(path):
                lines.append(os.fsencode(os.path.relpath(path, file.parent)) + b"\n")
        except InputError as error:
            warn(f"skipped {error}")
    write_file("list", file, b"".join(lines))
    return len(lines)
