"""Reads CSV, also as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

DELIMITERS = ",;\t"


@dataclass(frozen=True)
class Table:
    delimiter: str
    columns: Sequence[str]
    """Those that were asked for, and found."""
    rows: dict[int, dict[str, str]]
    """By their number, those below the header that are not empty."""
    overlong: set[int]
    """The rows that have more cells than the header."""


def read_table(text: str, choices: Sequence[Sequence[str]]) -> Table:
    """The header is the first row that has one of these choices of columns. Raises ValueError.

    Rows above it are passed over. Other columns are kept, and case does not matter.
    """
    try:
        for delimiter in DELIMITERS:
            lines = io.StringIO(text, newline="")
            for number, row in enumerate(
                csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
            ):
                header = [cell.strip().lower() for cell in row]
                if columns := next(filter(set(header).issuperset, choices), None):
                    if sum(map(header.count, columns)) > len(columns):
                        raise ValueError(
                            f"row {number}: the header names {' or '.join(columns)} twice"
                        )
                    while not header[-1]:
                        header.pop()
                    rows = _rows(lines, delimiter, number)
                    named = {
                        n: dict(zip(header, [*e, *[""] * len(header)], strict=False))
                        for n, e in rows.items()
                    }
                    return Table(
                        delimiter,
                        columns,
                        named,
                        {n for n, e in rows.items() if any(e[len(header) :])},
                    )
    except csv.Error as error:
        raise ValueError(str(error)) from error
    raise ValueError(f"row 1: expected the header {','.join(choices[0])}")


def whole_number(cell: str) -> int | None:
    found = re.fullmatch(r"([+-]?\d{1,18})(?:[.,]0{1,2})?", cell)
    return int(found[1]) if found else None


def _rows(lines: Iterable[str], delimiter: str, number: int) -> dict[int, list[str]]:
    """Strictly, since a quote that is left open would swallow all later rows."""
    rows = {}
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            rows[number := number + 1] = [cell.strip() for cell in row]
    except csv.Error as error:
        raise ValueError(f"row {number + 1}: check its quotes ({error})") from error
    return {number: row for number, row in rows.items() if any(row)}
