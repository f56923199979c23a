"""Writes all of vfit's CSV, and reads CSV, also as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

DELIMITERS = ",;\t"

Value = str | float | Decimal | None
"""A cell to write. A Decimal is a number that keeps its digits."""

# Text that already has apostrophes before such a sign gets one more, so that reading can undo it.
_FORMULA = re.compile(r"'*[-=+@\t\r]")


@dataclass(frozen=True)
class CsvTable:
    delimiter: str
    columns: Sequence[str]
    """The columns that were asked for, and found."""
    rows: dict[int, dict[str, str]]
    """The rows below the header that are not empty, by their number."""
    overlong: dict[int, list[str]]
    """The further cells of each row that has more than the header."""


def csv_text(rows: Iterable[Iterable[Value]]) -> str:
    """The rows as CSV, with an apostrophe before any text that a spreadsheet would run.

    Pass numbers as numbers, since the text "-1" stays text. `read_table` drops the apostrophe.
    """
    return "".join(map(_csv_line, rows))


def _csv_line(row: Iterable[Value]) -> str:
    cells = [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
    # Older Pythons quote a carriage return only if the writer's own lines end in one.
    csv.writer(line := io.StringIO(), lineterminator="\r\n").writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def cell_text(cell: str) -> str:
    """The text that a cell stands for, without the apostrophe that `csv_text` puts before it."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_table(text: str, choices: Sequence[Sequence[str]]) -> CsvTable:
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
                        n: dict(zip(header, [*cells, *[""] * len(header)], strict=False))
                        for n, cells in rows.items()
                    }
                    return CsvTable(
                        delimiter,
                        columns,
                        named,
                        {
                            n: cells[len(header) :]
                            for n, cells in rows.items()
                            if any(cells[len(header) :])
                        },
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
            rows[number := number + 1] = list(map(cell_text, row))
    except csv.Error as error:
        raise ValueError(f"row {number + 1}: check its quotes ({error})") from error
    return {number: row for number, row in rows.items() if any(row)}
