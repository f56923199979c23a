"""Finds the bugs in a folder and the files of each, and reads those line by line."""

import glob
import gzip
import hashlib
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, cast

from vfit.errors import InputError
from vfit.tasks.source import BOM

_LAYOUTS = {"matrix.txt": ("spectra.csv", "tests.csv"), "matrix": ("spectra", "tests")}
_MAX_LINE_BYTES = 64 * 2**20


@dataclass(frozen=True)
class BugFiles:
    folder: Path
    matrix: Path
    spectra: Path
    tests: Path | None
    pit: Path | None
    kill_map: Path | None
    mutants_log: Path | None
    failing_tests: Path | None

    @staticmethod
    def of(folder: Path) -> "BugFiles":
        if not (matrix := next(iter(_matrices_below(folder)), None)):
            raise InputError("it has spectra, and no matrix")
        spectra, tests = map(matrix.with_name, _LAYOUTS[matrix.name])
        if not spectra.is_file():
            raise InputError(f"it has no {spectra.name} beside its {matrix.name}")
        others = (
            ("mutations.xml",),
            ("*killmap*.csv", "*killmap*.gz"),
            ("*mutants.log",),
            ("failing_tests",),
        )
        found = (_only(folder, patterns) for patterns in others)
        return BugFiles(folder, matrix, spectra, tests if tests.is_file() else None, *found)

    def digest(self) -> str:
        digest = hashlib.sha256()
        for name, path in vars(self).items():
            if path and path.is_file():
                with path.open("rb") as file:
                    digest.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()


def bugs_in(top: Path) -> dict[str, Path]:
    """By name. A bug's folder is the outermost one below `top` that holds just its coverage."""
    if not top.is_dir():
        raise InputError(f"{top}: no such folder")
    if not (matrices := _matrices_below(top)):
        raise InputError(
            f"{top}: holds no bug, which is a folder with GZoltar's matrix or matrix.txt"
        )
    if twice := [
        each for each in matrices if each.name == "matrix" and each.with_suffix(".txt") in matrices
    ]:
        raise InputError(f"{twice[0].parent}: has both matrix and matrix.txt; keep one layout")
    # A run of GZoltar that failed can leave the spectra alone.
    spectra = [each for name, _ in _LAYOUTS.values() for each in _below(top, name)]
    places = sorted({each.parent.relative_to(top).parts for each in (*matrices, *spectra)})
    held = Counter(parts[:size] for parts in places for size in range(len(parts) + 1))
    found = dict[str, Path]()
    for parts in places:
        if held[parts] > 1:
            raise InputError(
                f"{top.joinpath(*parts)}: its files lie above other bugs; give them a folder"
            )
        size = next((e for e in range(1, len(parts) + 1) if held[parts[:e]] == 1), 0)
        size += "".join(parts[size : size + 1]).isdigit()  # as Lang/37, the only bug of Lang
        name, folder = "-".join(parts[:size]) or top.resolve().name, top.joinpath(*parts[:size])
        if found.setdefault(name, folder) != folder:
            raise InputError(f"{found[name]} and {folder} are both the bug {name}; rename one")
    return found


def lines_of(path: Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, with their numbers, and without outer blanks."""
    try:
        with cast(IO[bytes], gzip.open(path) if path.suffix == ".gz" else path.open("rb")) as file:
            chunks = iter(lambda: file.readline(_MAX_LINE_BYTES), b"")
            for number, line in enumerate(chain.from_iterable(map(bytes.splitlines, chunks)), 1):
                if len(line) == _MAX_LINE_BYTES:
                    raise InputError(f"a line is too long: {path.name} passes the limit of 64 MiB")
                if number == 1 and b"\0" in line:
                    raise InputError(f"a file is not UTF-8 text: save {path.name} as UTF-8")
                if line := line.removeprefix(BOM).strip():
                    yield number, line
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"a file cannot be read: {path.name}: {error}") from error


def text_lines_of(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line.decode(errors="replace")) for number, line in lines_of(path))


def _matrices_below(folder: Path) -> list[Path]:
    return sorted(each for name in _LAYOUTS for each in _below(folder, name))


def _below(folder: Path, pattern: str) -> list[Path]:
    """Unlike Path.rglob, it follows links, and leaves out hidden files, such as those of macOS."""
    names = glob.iglob(f"**/{pattern}", root_dir=folder, recursive=True)  # noqa: PTH207
    return [each for name in names if (each := folder / name).is_file()]


def _only(folder: Path, patterns: tuple[str, ...]) -> Path | None:
    found = sorted({each for pattern in patterns for each in _below(folder, pattern)})
    if len(found) > 1:
        first, second = (each.relative_to(folder) for each in found[:2])
        raise InputError(f"it has two files of one kind: {first} and {second}")
    return next(iter(found), None)
