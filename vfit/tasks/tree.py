"""Where things are in a tree of tasks."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError

PROPERTY_FILE = Path("properties/unreach-call.prp")
PROJECTS_FOLDER = "projects"
WORK_FOLDER = Path(".vfit")
"""The journal and the logs. It is no part of the benchmark, and differs from run to run."""

_held: set[Path] = set()


@dataclass(frozen=True)
class Place:
    """Where the tasks of one base go."""

    category: str
    name: str
    """Unique in the tree, since BenchExec keys its logs by a task's name alone."""

    def definition(self, fault_type: str, number: int) -> Path:
        """From the root of the tree."""
        return Path(
            fault_type, "c", self.category, self.name, f"{self.name}_{fault_type}_{number}.yml"
        )


def plain_name(name: str) -> str:
    """BenchExec reads a task's file names as patterns, and expands variables in them."""
    return re.sub(r"^[.-]|[^A-Za-z0-9._+-]", "_", name)[:180] or "_"


def definitions_in(tree: Path) -> list[Path]:
    if not tree.is_dir():
        raise InputError(f"{tree}: no such folder")
    found = sorted(tree.glob("*/c/*/*/*.yml"))
    if not found and not ((tree / PROPERTY_FILE).is_file() or (tree / PROJECTS_FOLDER).is_dir()):
        raise InputError(f"{tree}: not a tree of tasks; give the folder that was --out")
    return found


def tree_of(definition: Path) -> Path:
    tree = Path(os.path.normpath(definition.absolute().parent / "../../../.."))
    if not (tree / PROPERTY_FILE).is_file():
        raise InputError(f"{definition}: does not lie in a tree of tasks")
    return tree


@contextmanager
def locked(tree: Path) -> Iterator[None]:
    """Keeps other processes from writing to the tree. This process may nest it."""
    if (key := tree.resolve()) in _held:
        yield
        return
    try:
        (tree / WORK_FOLDER).mkdir(parents=True, exist_ok=True)
        file = (tree / WORK_FOLDER / "lock").open("wb")
    except OSError as error:
        raise InputError(f"{tree}: {error.strerror}") from error
    with file:
        try:
            # Unlike flock, this lock is not inherited by the workers.
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise InputError(f"{tree}: another vfit is writing to this folder") from error
        _held.add(key)
        try:
            yield
        finally:
            _held.remove(key)
