"""Turns the INPUT arguments, which may be folders and lists, into base files."""

import os
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.base import C_SUFFIXES, TASK_SUFFIXES, expand, programs_named_by
from vfit.tasks.documents import read_text
from vfit.tasks.tree import WORK_FOLDER

_LIST_SUFFIXES = (".set", ".txt", ".list", ".lst", "")

_REASONS = {
    (".h",): "a header, which is read where a base includes it",
    (".set", ".list", ".lst"): "a list, which is read only if it is itself an input",
    (".cc", ".cpp", ".cxx", ".C", ".hh", ".hpp"): "C++, which takes a project's vfit.yml",
}


@dataclass(frozen=True)
class Entry:
    path: Path
    absolute: Path
    label: str
    """The base's path from its collection's root, with at least its own folder."""
    category: str
    name: str


def read_inputs(
    inputs: Sequence[Path], root: Path | None, earlier: Mapping[str, str] | None = None
) -> tuple[list[Entry], dict[str, str]]:
    """The bases, and each other file or folder below a given folder with the reason.

    A missing file is an entry too, so that it gets its own message and stops nothing.
    `earlier` has the file that each label stood for in a tree. While that exists, it keeps it.
    """
    if root is not None and not root.is_dir():
        raise InputError(f"--root {root}: no such folder")
    by_file: dict[Path, Entry] = {}
    left_out: dict[Path, str] = {}
    owners = {label: Path(file) for label, file in (earlier or {}).items() if Path(file).is_file()}
    for named, top in (found for given in inputs for found in _named_by(given, root)):
        paths, others = bases_below(named) if named.is_dir() else ([named], {})
        left_out |= others
        for path in paths:
            if (absolute := _absolute(path)) not in by_file:
                label = unique_label(absolute, owners, top)
                by_file[absolute] = Entry(path, absolute, label, Path(label).parent.name, path.stem)
    left_out = {path: why for path, why in left_out.items() if _absolute(path) not in by_file}
    if not by_file:
        notes = (f"\nleft out {path}: {why}" for path, why in list(left_out.items())[:5])
        given = ", ".join(map(str, inputs))
        raise InputError(f"found no task definition or C program in {given}{''.join(notes)}")
    return list(by_file.values()), {_printable(path): why for path, why in left_out.items()}


def entries_of(inputs: Sequence[Path], root: Path | None) -> list[Entry]:
    return read_inputs(inputs, root)[0]


def list_entries(file: Path) -> list[str]:
    lines = [line.strip() for line in read_text(file).splitlines()]
    if any("\0" in line for line in lines):
        raise InputError(f"{file}: not UTF-8 text; save it as UTF-8")
    return [line for line in lines if line and not line.startswith("#")]


def _named_by(given: Path, root: Path | None) -> Iterator[tuple[Path, Path]]:
    """The files or folders that an input names, each with the root of its collection."""
    if given.is_dir():
        yield given, root or given
    elif given.suffix.lower() in _LIST_SUFFIXES and given.is_file():
        top = root or given.parent
        yield from ((path, top) for entry in list_entries(given) for path in expand(entry, top))
    else:
        yield given, root or given.parent


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _printable(path: Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


def unique_label(
    path: Path, owners: dict[str, Path], top: Path | None = None, first: str = ""
) -> str:
    """`first` or the path from `top`, or a longer one if that is another's. `owners` gets it."""
    above = _absolute(top or path.parent).parts
    depth = len(path.parts) - len(above) if path.parts[: len(above)] == above else 2
    counts = range(max(depth, 2), len(path.parts) + 2)
    labels = chain([first], (_printable(Path(*path.parts[-count:])) for count in counts))
    return next(label for label in labels if label and owners.setdefault(label, path) == path)


def folder_names(folders: Sequence[Path], option: str) -> list[str]:
    """A name for each folder: its own, or the whole path where two are named alike."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise InputError(f"{option}: a folder is given twice")
    names = [folder.resolve().name for folder in folders]
    return [n if names.count(n) == 1 else str(f) for n, f in zip(names, folders, strict=True)]


def _is_hidden_or_a_tree(path: Path) -> str:
    if path.name.startswith("."):
        return "hidden"
    is_tree = os.path.isdir(path / WORK_FOLDER)  # noqa: PTH112 (it needs no permission)
    return "a tree of tasks" if is_tree else ""


def walk(folder: Path) -> tuple[list[Path], dict[Path, str]]:
    """A folder's files, and what is left out with the reason. Each link is followed once."""
    files, left_out = [], {}
    waiting, seen = deque([folder]), dict[Path, Path]()
    while waiting:
        if (first := seen.setdefault((current := waiting.popleft()).resolve(), current)) != current:
            left_out[current] = f"the same folder as {first}"
            continue
        try:
            paths = sorted(current.iterdir())
        except OSError as error:
            left_out[current] = f"cannot be read: {error.strerror}"
            continue
        for path in paths:
            if reason := _is_hidden_or_a_tree(path):
                left_out[path] = reason
            elif path.is_dir():  # links come last, so that a folder is known by its own name
                (waiting.append if path.is_symlink() else waiting.appendleft)(path)
            elif path.exists() and not path.is_file():
                left_out[path] = "a pipe or a device"
            else:
                files.append(path)
    return sorted(files), left_out


def files_below(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    return [path for path in walk(folder)[0] if path.name.endswith(suffixes)]


def bases_below(folder: Path) -> tuple[list[Path], dict[Path, str]]:
    """The task definitions and the programs that none of them stands for, and what is left out."""
    files, left_out = walk(folder)
    definitions = [path for path in files if path.suffix in TASK_SUFFIXES]
    real_of = cache(_real)
    groups = [list(map(real_of, programs_named_by(path))) for path in definitions]
    named = {program for group in groups for program in group}
    alone = {group[0] for group in groups if len(group) == 1}
    stems = {path.with_suffix("") for path in named if path.suffix in C_SUFFIXES and path.exists()}
    bases = list(definitions)
    for path in files:
        if path.suffix in TASK_SUFFIXES or (real := real_of(path)) in alone:
            continue
        if real in named:
            left_out[path] = "one of several input files of a task definition"
        elif path.suffix not in C_SUFFIXES:
            known = (why for suffixes, why in _REASONS.items() if path.suffix in suffixes)
            left_out[path] = next(known, "neither .c, .i nor .yml")
        elif real.with_suffix("") in stems:
            left_out[path] = "a task definition names the .c or .i file of the same name"
        else:
            bases.append(path)
    return sorted(bases), dict(sorted(left_out.items()))


def _real(path: Path) -> Path:
    """The real path, also in a loop of links, on which `resolve` raises."""
    return Path(os.path.realpath(path))
