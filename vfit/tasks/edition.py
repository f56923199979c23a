"""The edition of a tree, and the checksums by which a figure names its tasks."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from vfit.tasks.documents import checksum
from vfit.tasks.task import Task

SHOWN_DIGITS = 12
_TELLING_SUFFIXES = (".diff", ".c", ".i", ".recording.npz")


@dataclass(frozen=True)
class Edition:
    """A state of a tree that `vfit index` has numbered. The number 0 stands for none."""

    number: int = 0
    checksum: str = ""
    """The checksum of all tasks of the edition."""
    is_part: bool = False
    """Whether the tree has only some of those tasks, and no others."""
    is_changed: bool = False
    """Whether its tasks have changed since."""

    def __str__(self) -> str:
        if not self.number:
            return "no edition"
        name = f"edition {self.number} ({self.checksum[:SHOWN_DIGITS]})"
        return f"{name} with later changes" if self.is_changed else name


def own_files(task: Task) -> list[Path]:
    """The files that make up a task. Its alternative fixes do not."""
    return [task.path, *(path for path in task.files() if path.suffix != ".prp")]


def checksum_of(tasks: Iterable[Task], of_file: Callable[[Path], str] = checksum) -> str:
    """One SHA-256 for the names and the files of these tasks, wherever their tree lies."""
    rows = sorted(f"{task.name} {' '.join(map(of_file, own_files(task)))}\n" for task in tasks)
    return hashlib.sha256("".join(rows).encode(errors="surrogateescape")).hexdigest()


def fault_key(definition: Path, checksums: Mapping[str, str]) -> str:
    """Tells two faults of one name apart: by the diff, or by the program if there is none.

    `checksums` are by the path from the tree, as the definition is.
    """
    names = (str(definition.with_suffix(suffix)) for suffix in _TELLING_SUFFIXES)
    return next((checksums[name][:SHOWN_DIGITS] for name in names if name in checksums), "")
