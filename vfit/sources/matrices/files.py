"""Finds the bugs in a folder, the files of each, and where its fault lies."""

import glob
import gzip
import hashlib
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import IO, cast

from vfit.errors import InputError
from vfit.tasks.documents import read_text
from vfit.tasks.source import BOM
from vfit.tasks.tables import read_table, whole_number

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
    """The bugs' folders by name. Each is the outermost one that holds just that bug's coverage."""
    if not top.is_dir():
        raise InputError(f"{top}: no such folder")
    if not (matrices := _matrices_below(top)):
        raise InputError(
            f"{top}: holds no bug, which is a folder with GZoltar's matrix or matrix.txt"
        )
    if twice := [
        path for path in matrices if path.name == "matrix" and path.with_suffix(".txt") in matrices
    ]:
        raise InputError(f"{twice[0].parent}: has both matrix and matrix.txt; keep one layout")
    # A run of GZoltar that failed can leave the spectra alone.
    spectra = [path for name, _ in _LAYOUTS.values() for path in _below(top, name)]
    places = sorted({path.parent.relative_to(top).parts for path in (*matrices, *spectra)})
    held = Counter(parts[:size] for parts in places for size in range(len(parts) + 1))
    found = dict[str, Path]()
    for parts in places:
        if held[parts] > 1:
            raise InputError(
                f"{top.joinpath(*parts)}: its files lie above other bugs; give them a folder"
            )
        size = next((depth for depth in range(1, len(parts) + 1) if held[parts[:depth]] == 1), 0)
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
    return sorted(path for name in _LAYOUTS for path in _below(folder, name))


def _below(folder: Path, pattern: str) -> list[Path]:
    """The matching files at any depth. Links are followed, and hidden files left out."""
    names = glob.iglob(f"**/{pattern}", root_dir=folder, recursive=True)  # noqa: PTH207
    return [path for name in names if (path := folder / name).is_file()]


def _only(folder: Path, patterns: tuple[str, ...]) -> Path | None:
    found = sorted({path for pattern in patterns for path in _below(folder, pattern)})
    if len(found) > 1:
        first, second = (path.relative_to(folder) for path in found[:2])
        raise InputError(f"it has two files of one kind: {first} and {second}")
    return next(iter(found), None)


_SUFFIX, _OMISSION = ".buggy.lines", "FAULT_OF_OMISSION"
_LINE = re.compile(r"([^#]+)#(\d{1,9})(?:#(.*))?", re.DOTALL)


@dataclass(frozen=True)
class FaultyLines:
    lines: list[tuple[str, int]] = field(default_factory=list)
    """The file and the number of each line."""
    omission: bool = False


def bug_key(name: str) -> str:
    """Chart-1, chart_1 and Chart/1 are one bug."""
    return re.sub(r"[-_/ ]", "-", name.lower())


def read_faulty_lines(path: Path) -> dict[str, FaultyLines]:
    """The faulty lines by `bug_key`. A folder holds files such as Chart-1.buggy.lines."""
    if path.is_dir():
        found = sorted(file for file in path.rglob(f"*{_SUFFIX}") if not file.name.startswith("."))
        return {bug_key(file.name.removesuffix(_SUFFIX)): _of_defects4j(file) for file in found}
    if path.name.endswith(_SUFFIX):
        return {bug_key(path.name.removesuffix(_SUFFIX)): _of_defects4j(path)}
    bugs: dict[str, FaultyLines] = defaultdict(FaultyLines)
    try:
        table = read_table(read_text(path), [("task", "file", "line")])
        for number, row in table.rows.items():
            if number in table.overlong:
                raise ValueError(
                    f"row {number}: has more cells than the header; give each line a row"
                )
            if not (row["task"] and row["file"] and (line := whole_number(row["line"]) or 0) > 0):
                raise ValueError(f"row {number}: expected a task, a file and a line number")
            bugs[bug_key(row["task"])].lines.append((row["file"], line))
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error
    return dict(bugs)


def _of_defects4j(path: Path) -> FaultyLines:
    """An omission's own line only says where the diff has the gap. Its candidates are the hits."""
    entries = [_entry(text, path, number) for number, text in text_lines_of(path)]
    listed = {(file, line) for file, line, _ in entries}
    lines = [(file, line) for file, line, code in entries if code != _OMISSION]
    is_omission = bool(entries) and not lines
    candidates = path.with_name(path.name.removesuffix(_SUFFIX) + ".candidates")
    for number, text in text_lines_of(candidates) if candidates.is_file() else ():
        pair = [_entry(part, candidates, number)[:2] for part in text.split(",", 1)]
        if pair[0] in listed:
            lines.append(pair[-1])
    return FaultyLines(lines, is_omission)


def _entry(text: str, path: Path, number: int) -> tuple[str, int, str]:
    if not (found := _LINE.fullmatch(text.strip())):
        raise InputError(
            f"{path}: line {number}: expected FILE#LINE, as in org/example/Range.java#12"
        )
    return found[1], int(found[2]), (found[3] or "").strip()
