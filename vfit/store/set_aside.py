"""The tasks that no longer hold. Each waits in a folder of its own until it does again."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec import DecodeError, json

from vfit.store.records import BaseRecord, CandidateRecord
from vfit.tasks.documents import Files, read_bytes, write_files, write_whole
from vfit.tasks.project import hashes_of
from vfit.tasks.tree import WORK_FOLDER, is_own
from vfit.wording import some

FOLDER = WORK_FOLDER / "set-aside"
_NOTE = "reason.json"


@dataclass(frozen=True)
class SetAsideTask:
    reason: str
    base: str
    """The label of its base."""
    main_file: str
    """The former path of the task's definition, or else of the one file that was set aside."""
    sha256: dict[str, str]
    """The checksums of its files, by their former paths."""
    record: CandidateRecord | None = None
    is_the_users: bool = False
    """Whether someone may have written the file, so that pruning spares it."""
    holds_for: BaseRecord | None = None
    """The base as it was. None if the task is wrong, so that only a new judgement restores it."""

    @property
    def name(self) -> str:
        return Path(self.main_file).stem

    @property
    def folder(self) -> Path:
        """The entry's folder in the tree, whose name follows from its files."""
        digest = hashlib.sha256(json.encode(self.sha256, order="sorted")).hexdigest()
        return FOLDER / f"{self.name}-{digest[:12]}"


class SetAside:
    """All that a tree has set aside. An entry exists once its note does, which is written last."""

    def __init__(self, tree: Path) -> None:
        self._tree = tree
        self._by_base: dict[str, dict[Path, SetAsideTask]] = {}
        self._new: set[Path] = set()
        notes = tree.glob(f"{FOLDER}/*/{_NOTE}")
        for note in sorted(notes, key=lambda path: path.stat().st_mtime_ns):
            with suppress(DecodeError):  # vfit then leaves the folder to the user
                task = json.decode(read_bytes(note), type=SetAsideTask)
                if tree / task.folder == note.parent and all(map(self._is_in_tree, task.sha256)):
                    self._by_base.setdefault(task.base, {})[task.folder] = task

    def __iter__(self) -> Iterator[SetAsideTask]:
        return (task for tasks in self._by_base.values() for task in tasks.values())

    def of_base(self, label: str) -> list[SetAsideTask]:
        """The base's entries, with the newest first."""
        return list(reversed(self._by_base.get(label, {}).values()))

    def take_new(self, label: str) -> list[SetAsideTask]:
        """The base's entries that this process has added, and not given out before."""
        new = [task for task in self.of_base(label) if task.folder in self._new]
        self._new -= {task.folder for task in new}
        return new

    def add(self, task: SetAsideTask, files: Mapping[str, bytes]) -> None:
        write_files(self._tree / task.folder, files.items())
        write_whole(self._tree / task.folder / _NOTE, json.format(json.encode(task)) + b"\n")
        self._by_base.setdefault(task.base, {})[task.folder] = task
        self._new.add(task.folder)

    def files(self, task: SetAsideTask) -> Files:
        """The entry's files, with the definition last. Empty if any is damaged or gone."""
        names = sorted(task.sha256, key=lambda name: name == task.main_file)
        paths = {name: self._tree / task.folder / name for name in names}
        files = {name: read_bytes(path) for name, path in paths.items() if path.is_file()}
        return files if hashes_of(files) == task.sha256 else {}

    def delete(self, task: SetAsideTask) -> None:
        (self._tree / task.folder / _NOTE).unlink()
        shutil.rmtree(self._tree / task.folder)
        del self._by_base[task.base][task.folder]

    def _is_in_tree(self, name: str) -> bool:
        """A downloaded tree's entries may name anything."""
        top, *others = Path(name).parts or ("",)
        return ".." not in others and top != WORK_FOLDER.name and is_own(self._tree / top)


def described(tasks: Iterable[SetAsideTask]) -> list[str]:
    """A line for each base and reason, with the names of the tasks."""
    names = defaultdict(list)
    for task in tasks:
        names[task.base, " ".join(task.reason.split())].append(Path(task.main_file).name)
    return [
        f"{label}: set aside in {FOLDER}, as {reason}: {some(sorted(own))}"
        for (label, reason), own in names.items()
    ]
