"""The layout of a tree of tasks, its lock, and the guard that nothing in it leads outside."""

import fcntl
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.properties import Property, property_of

PROPERTY_FILE = Path("properties/unreach-call.prp")
GOAL_FILE = "properties/coverage-error-call.prp"
TEST_SUITE_SUFFIX, WITNESS_SUFFIX = ".test-suite.zip", ".witness.yaml"
"""An archive has these beside a task. A tree takes any file that ends in .yml for a task."""
DEFINITIONS = "*/c/*/*/*.yml"
PROJECTS_FOLDER = "projects"
LICENSES_FOLDER = "licenses"
WORK_FOLDER = Path(".vfit")
"""The journal and the logs. It is no part of the benchmark, and differs from run to run."""
JOURNAL_FILE = WORK_FOLDER / "journal.jsonl"

_OWN_NAME = re.compile(
    r"[A-Z0-9]+|(LICEN|COPYING|NOTICE).*|\.vfit|(manifest|outcomes)\.json"
    "|properties|projects|licenses|sets|orphaned-fixes"
)
_held: set[Path] = set()


@dataclass(frozen=True)
class BaseFolder:
    """The folders of one base's tasks."""

    category: str
    name: str
    """Unique in the tree, since BenchExec keys its logs by a task's name alone."""

    def definitions(self, tree: Path) -> list[Path]:
        """The definitions that the tree has of the base."""
        return sorted(tree.glob(f"*/c/{self.category}/{self.name}/*.yml"))

    def definition(self, fault_type: str, number: int) -> Path:
        """A task's definition, from the root of the tree."""
        return Path(
            fault_type, "c", self.category, self.name, f"{self.name}_{fault_type}_{number}.yml"
        )


def property_file(text: bytes) -> Path:
    """The file in the tree of the property which a program can break."""
    return PROPERTY_FILE.with_name((property_of(text) or Property.REACH_ERROR).value)


def plain_name(name: str) -> str:
    """BenchExec reads a task's file names as patterns, and expands variables in them."""
    return re.sub(r"^[.-]|[^A-Za-z0-9._+-]", "_", name)[:180] or "_"


def is_plain(name: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_+][A-Za-z0-9._+-]*", name) is not None


def require_contained(tree: Path) -> None:
    """Refuses a tree whose own folders lead out of it. The user's other folders may."""
    for entry in tree.iterdir() if tree.is_dir() else ():
        if is_own(entry):
            require_all_inside(entry, tree)


def is_own(entry: Path) -> bool:
    """Whether a file or folder at the top of a tree is vfit's."""
    return bool(_OWN_NAME.fullmatch(entry.name)) or os.path.lexists(entry / "c")


def definitions_in(tree: Path) -> list[Path]:
    if not tree.is_dir():
        raise InputError(f"{tree}: no such folder")
    require_contained(tree)
    found = sorted(tree.glob(DEFINITIONS))
    if not found and not any(
        (tree / mark).exists() for mark in (PROPERTY_FILE, PROJECTS_FOLDER, JOURNAL_FILE)
    ):
        raise InputError(f"{tree}: not a tree of tasks; give the folder that was --out")
    return found


def by_base(definitions: Iterable[Path], tree: Path) -> list[list[Path]]:
    """A project's tasks go together, since they share a build."""
    projects = {path.stem for path in tree.glob(f"{PROJECTS_FOLDER}/*.yml")}

    def base_of(path: Path) -> tuple[str, str]:
        return path.parts[-3], "" if path.parts[-3] in projects else path.parent.name

    return [list(group) for _, group in groupby(sorted(definitions, key=base_of), base_of)]


def root_above(definition: Path) -> Path:
    """The tree of a definition, if it lies in one."""
    return Path(os.path.realpath(definition.parent / "../../../.."))


def tree_of(definition: Path) -> Path:
    tree = root_above(definition)
    if not (tree / PROPERTY_FILE).is_file():
        raise InputError(f"{definition}: does not lie in a tree of tasks")
    return tree


@contextmanager
def locked(tree: Path) -> Iterator[None]:
    """Keeps other processes from writing to the tree. This process may nest it."""
    if (key := tree.resolve()) in _held:
        yield
        return
    require_contained(tree)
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


def require_inside(path: Path, tree: Path) -> None:
    """Refuses a path that leads out of the tree, and a pipe or device, which would never end."""
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(tree)):
        raise InputError(f"{path}: leads out of the tree, which vfit does not follow")
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise InputError(f"{path}: is neither a file nor a folder")


def require_all_inside(top: Path, tree: Path) -> None:
    require_inside(top, tree)
    folders, seen = [top] if top.is_dir() else [], set()
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(Path(entry))
                elif not entry.is_file(follow_symlinks=False):
                    require_inside(link := Path(entry), tree)
                    if link.is_dir() and (target := link.resolve()) not in seen:
                        seen.add(target)
                        folders.append(target)
