"""Turns the INPUT arguments, which may be folders and lists, into base files."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.base import C_SUFFIXES, TASK_SUFFIXES, expand, programs_named_by
from vfit.tasks.documents import read_text
from vfit.tasks.tree import WORK_FOLDER

_LIST_SUFFIXES = (".set", ".txt", ".list", ".lst", "")


@dataclass(frozen=True)
class Entry:
    path: Path
    absolute: Path
    label: str
    """Its path from its collection's root, with at least its own folder."""

    @property
    def category(self) -> str:
        return Path(self.label).parent.name


def entries_of(
    inputs: Sequence[Path], root: Path | None, earlier: Mapping[str, str] | None = None
) -> list[Entry]:
    """A missing file is an entry too, so that it gets its own message and stops nothing.

    `earlier` has the file that each label stood for in a tree. While that exists, it keeps it.
    """
    if root is not None and not root.is_dir():
        raise InputError(f"--root {root}: no such folder")
    by_file: dict[Path, Entry] = {}
    owners = {label: Path(file) for label, file in (earlier or {}).items() if Path(file).is_file()}
    for given in inputs:
        for path, top in _files_of(given, root):
            absolute = Path(os.path.normpath(path.absolute()))
            if absolute not in by_file:
                labels = _labels(absolute, top)
                label = next(
                    each for each in labels if owners.setdefault(each, absolute) == absolute
                )
                by_file[absolute] = Entry(path, absolute, label)
    if not by_file:
        raise InputError(f"found no task definition or C program in {', '.join(map(str, inputs))}")
    return list(by_file.values())


def list_entries(file: Path) -> list[str]:
    lines = [line.strip() for line in read_text(file).splitlines()]
    if any("\0" in line for line in lines):
        raise InputError(f"{file}: not UTF-8 text; save it as UTF-8")
    return [line for line in lines if line and not line.startswith("#")]


def files_below(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Hidden folders and generated trees are left out."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and not Path(parent, name, WORK_FOLDER).is_dir()
        ]
        found += [
            Path(parent, name) for name in names if name.endswith(suffixes) and name[0] != "."
        ]
    return sorted(found)


def _files_of(given: Path, root: Path | None) -> Iterator[tuple[Path, Path]]:
    """Each file, and the root of its collection."""
    if given.is_dir():
        yield from ((path, root or given) for path in _bases_below(given))
    elif given.suffix.lower() in _LIST_SUFFIXES and given.is_file():
        top = root or given.parent
        for entry in list_entries(given):
            for path in expand(entry, top):
                yield from (
                    (each, top) for each in (_bases_below(path) if path.is_dir() else [path])
                )
    else:
        yield given, root or given.parent


def _bases_below(folder: Path) -> list[Path]:
    """The task definitions, and the programs that none of them stands for, as .c or as .i."""
    tasks = files_below(folder, TASK_SUFFIXES)
    named = [*tasks, *(program for task in tasks for program in programs_named_by(task))]
    stems = {path.resolve().with_suffix("") for path in named}
    bare = [
        path
        for path in files_below(folder, C_SUFFIXES)
        if path.resolve().with_suffix("") not in stems
    ]
    return sorted(tasks + bare)


def _labels(path: Path, top: Path) -> Iterator[str]:
    """The usual label, then longer ones for when that is another file's."""
    top = Path(os.path.normpath(top.absolute()))
    depth = len(path.relative_to(top).parts) if path.is_relative_to(top) else 2
    for count in range(max(depth, 2), len(path.parts) + 2):
        yield os.fsencode(Path(*path.parts[-count:])).decode(errors="backslashreplace")


def folder_names(folders: Sequence[Path], option: str) -> list[str]:
    """Each by its name, or by the whole path where two are named alike."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise InputError(f"{option}: a folder is given twice")
    names = [folder.resolve().name for folder in folders]
    return [n if names.count(n) == 1 else str(f) for n, f in zip(names, folders, strict=True)]
