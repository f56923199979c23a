"""Reads GZoltar's coverage in its older and its newer layout, and the failing tests' stacks."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vfit.errors import InputError
from vfit.sources.matrices.files import BugFiles, lines_of, text_lines_of
from vfit.spectra.formulas import Flags, Integers, PackedFlags
from vfit.spectra.places import MAX_LINES, place
from vfit.spectra.recording import Bits
from vfit.tasks.file_names import FileNames, NamedLine, named_line
from vfit.tasks.suite import MAX_TESTS
from vfit.tasks.tables import cell_text, read_table

MAX_ELEMENTS = 1_000_000

_SCORE = re.compile(r"[,;](-?[\d.,]+(E-?\d+)?|NaN|-?Infinity)$")
_HEADER = re.compile(r"name,outcome(,runtime(,stacktrace)?)?,*", re.IGNORECASE)
_OUTCOME = re.compile(r'[,;\t] ?"?(pass|fail)\b|^"?(pass|fail)"?[,;\t]', re.IGNORECASE)
_TEST = re.compile(r'([^"].*?),(PASS|FAIL)(?:,[^,]*(?:,(.*))?)?')


@dataclass(frozen=True)
class RecordedTest:
    name: str
    trace: str = ""


class Coverage:
    def __init__(self, files: BugFiles) -> None:
        """Raises InputError. Columns that name the same line become one."""
        columns = _columns(files.spectra)
        self.files = tuple(sorted({column.file for column in columns}))
        self._index, self._names = (
            {name: at for at, name in enumerate(self.files)},
            FileNames(self.files),
        )
        places = np.array(
            [place(self._index[column.file], column.line) for column in columns], np.int64
        )
        self.lines, first = np.unique(places, return_index=True)
        self.functions = [columns[at].function for at in first.tolist()]
        """The function of each line, which the older layout leaves empty."""
        self.matrix, self.failing = _matrix(files.matrix, places)
        listed = _tests(files.tests, self.failing) if files.tests else []
        self.has_names = bool(listed)
        self.tests = listed or [RecordedTest(f"test-{at + 1}") for at in range(len(self.failing))]

    def place_of(self, file: str, line: int) -> int | None:
        """The place of a line, or None if no line of its file or class was recorded."""
        known = self._names.find(file)
        return place(self._index[known], line) if known and 0 < line < MAX_LINES else None


def _columns(path: Path) -> list[NamedLine]:
    found = []
    for number, row in text_lines_of(path):
        if not (text := row.rstrip(",;")):  # a spreadsheet pads its rows
            continue
        named = named_line(cell_text(text.strip('"'))) or named_line(_SCORE.sub("", text))
        if named and 0 < named.line < MAX_LINES:
            found.append(named)
        elif found or number > 1 or "#" in text:  # the first may be a header
            raise InputError(
                f"its spectra do not name lines: {path.name}, line {number}: {text[:80]!r}"
            )
        if len(found) > MAX_ELEMENTS:
            raise InputError(f"it passes the limit of {MAX_ELEMENTS:,} lines")
    if not found:
        raise InputError(f"its spectra do not name lines: {path.name} is empty")
    return found


def _matrix(path: Path, places: Integers) -> tuple[PackedFlags, Flags]:
    order = np.argsort(places, kind="stable")
    starts = np.unique(places[order], return_index=True)[1]
    rows, failing = list[Bits](), list[bool]()
    for number, line in lines_of(path):
        cells = np.frombuffer(line[:-1].translate(None, b" \t"), np.uint8) - ord("0")
        if line[-1:] not in (b"+", b"-") or len(cells) != len(places) or (cells > 1).any():
            raise InputError(
                f"its matrix does not fit its spectra: line {number} of {path.name} "
                f"should be {len(places)} times 0 or 1, and then + or -"
            )
        if len(rows) == MAX_TESTS:
            raise InputError(f"it passes the limit of {MAX_TESTS:,} tests")
        cells = cells[order]
        rows.append(
            np.packbits(np.maximum.reduceat(cells, starts) if len(starts) < len(cells) else cells)
        )
        failing.append(line.endswith(b"-"))
    if not rows:
        raise InputError("it has no tests")
    return PackedFlags(np.array(rows), len(starts)), np.array(failing)


def _tests(path: Path, failing: Flags) -> list[RecordedTest]:
    """The tests in the matrix's order. Empty where the older layout lists only their classes."""
    texts = [text for _, text in text_lines_of(path)]
    body = texts[1:] if texts and _HEADER.fullmatch(texts[0]) else texts
    if not any(map(_OUTCOME.search, texts)):
        names = [text for text in texts if not re.match(r"name\b", text, re.IGNORECASE)]
        are_methods = len(names) == len(failing) and all("#" in n or "::" in n for n in names)
        if are_methods:
            return list(map(RecordedTest, names))
        if path.suffix != ".csv":
            return []
    # GZoltar quotes nothing, although names and traces hold commas. A spreadsheet does.
    matches = [_TEST.fullmatch(text) for text in body]
    rows = [match.groups("") for match in matches if match]
    if len(rows) < len(body):
        rows = _saved_rows(path, texts)
    if [outcome.upper() for _, outcome, _ in rows] != np.where(failing, "FAIL", "PASS").tolist():
        raise InputError(
            f"its tests do not fit its matrix: {path.name} has other tests or outcomes"
        )
    return [RecordedTest(name, trace) for name, _, trace in rows]


def _saved_rows(path: Path, texts: list[str]) -> list[tuple[str, ...]]:
    """The name, outcome and trace of each test. A spreadsheet splits a trace at its commas."""
    try:
        table = read_table("\n".join(texts), [("name", "outcome")])
    except ValueError as error:
        raise InputError(f"its tests cannot be read: {path.name}: {error}") from error
    rows = list[tuple[str, ...]]()
    for number, row in table.rows.items():
        rest = [
            cell for column, cell in row.items() if column not in ("name", "outcome", "runtime")
        ]
        rows.append((row["name"], row["outcome"], ", ".join(rest + table.overlong.get(number, []))))
    return rows


_FRAME = re.compile(r"\bat (?:[\w.@-]*/+)*([\w.$]+)\.[\w$<>]+\([\w$]+\.\w+:(\d{1,9})\)")


def traces_in(path: Path) -> dict[str, str]:
    """The traces in Defects4J's `failing_tests`, by the name of their test."""
    text = "\n".join(line for _, line in text_lines_of(path))
    parts = (part.partition("\n") for part in re.split(r"^--- ", text, flags=re.MULTILINE)[1:])
    return {name: trace for name, _, trace in parts}


def frames_of(traces: Mapping[int, str], coverage: Coverage) -> Integers:
    """`traces` is by test. Frames outside the recorded files, as those of JUnit, have no depth."""
    rows = [
        (test, depth, place)
        for test, trace in traces.items()
        for depth, place in enumerate(_places(trace, coverage))
    ]
    return np.array(rows, np.int64).reshape(-1, 3)


def _places(trace: str, coverage: Coverage) -> Iterator[int]:
    """The exception that caused the others was thrown innermost."""
    for cause in reversed(trace.split("Caused by:")):
        places = (coverage.place_of(owner, int(line)) for owner, line in _FRAME.findall(cause))
        yield from filter(None, places)
