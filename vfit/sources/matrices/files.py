"""Finds the bugs in a folder and the files of each, and reads those line by line."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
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
        [matrix] = _matrices_below(folder)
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
    """By name. A bug's folder is the outermost one below `top` that holds just its matrix."""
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
    found = {}
    for matrix in matrices:
        inside = reversed(matrix.relative_to(top).parents[:-1])
        alone = (e for e in inside if sum(m.is_relative_to(top / e) for m in matrices) == 1)
        own = next(alone, Path())
        if (
            own.parts
            and (top / own / matrix.parent.name) == matrix.parent
            and matrix.parent.name.isdigit()
        ):
            own /= matrix.parent.name  # as Lang/37, where Lang has no other bug
        if not own.parts and len(matrices) > 1:
            raise InputError(f"{matrix}: lies above other bugs; give it a folder of its own")
        found["-".join(own.parts) or top.resolve().name] = top / own
    return found


def lines_of(path: Path) -> Iterator[tuple[int, bytes]]:
    """Those that are not blank, with their numbers, and without outer blanks."""
    try:
        with cast(IO[bytes], gzip.open(path) if path.suffix == ".gz" else path.open("rb")) as file:
            for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE_BYTES), b""), 1):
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
    """An archive from macOS adds files of its own."""
    found = (each for each in folder.rglob(pattern) if each.is_file())
    return [
        each for each in found if not each.name.startswith("._") and "__MACOSX" not in each.parts
    ]


def _only(folder: Path, patterns: tuple[str, ...]) -> Path | None:
    found = sorted({each for pattern in patterns for each in _below(folder, pattern)})
    if len(found) > 1:
        first, second = (each.relative_to(folder) for each in found[:2])
        raise InputError(f"it has two files of one kind: {first} and {second}")
    return next(iter(found), None)
