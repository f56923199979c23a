"""Turns the INPUT arguments, which may be folders and lists, into base files."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.base import expand
from vfit.tasks.documents import read_text
from vfit.tasks.folders import bases_below

_LIST_SUFFIXES = (".set", ".txt", ".list", ".lst", "")


@dataclass(frozen=True)
class Entry:
    path: Path
    absolute: Path
    label: str
    """Its path from its collection's root, with at least its own folder."""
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
    for named, top in (each for given in inputs for each in _named_by(given, root)):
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
    """Each file or folder, and the root of its collection."""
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
    top = _absolute(top or path.parent)
    depth = len(path.relative_to(top).parts) if path.is_relative_to(top) else 2
    counts = range(max(depth, 2), len(path.parts) + 2)
    labels = (first, *(_printable(Path(*path.parts[-count:])) for count in counts))
    return next(each for each in labels if each and owners.setdefault(each, path) == path)


def folder_names(folders: Sequence[Path], option: str) -> list[str]:
    """Each by its name, or by the whole path where two are named alike."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise InputError(f"{option}: a folder is given twice")
    names = [folder.resolve().name for folder in folders]
    return [n if names.count(n) == 1 else str(f) for n, f in zip(names, folders, strict=True)]
