"""A ranking as CSV with the columns `line` and `score`, also as a spreadsheet saves it."""

import csv
import io
import math
import re
from dataclasses import dataclass, field

from vfit.spectra.observations import Ranking

_DELIMITERS = ",;\t"
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_NUMBER = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.IGNORECASE)


@dataclass
class Reading:
    """A ranking as it was read. It must not be scored if there are errors."""

    ranking: Ranking = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)
    """Per line, where the file names it."""
    errors: list[str] = field(default_factory=list)


def ranking_text(ranking: Ranking) -> str:
    rows = sorted(ranking.items(), key=lambda row: (-row[1], row[0]))
    return "".join(["line,score\n", *(f"{line},{float(score)!r}\n" for line, score in rows)])


def read_csv(text: str, line_count: int) -> Reading:
    """`line_count` is the program's. Rows above the header, and other columns, are passed over."""
    reading = Reading()
    if not text.strip(f" \r\n{_DELIMITERS}"):
        return reading
    try:
        delimiter, header, rows = _table(text)
    except (csv.Error, ValueError) as error:
        return Reading(errors=[str(error)])
    columns = header.index("line"), header.index("score")
    cells = {
        number: [[*row, *[""] * len(header)][c] for c in columns] for number, row in rows.items()
    }
    scores = [score for _, score in cells.values()]
    has_points = any("." in score for score in scores)
    # Other scores can show that the comma is a decimal one, and so can the delimiter.
    decimal = delimiter == ";" or any("," in s and not _GROUPED.fullmatch(s) for s in scores)
    for number, (line_cell, score_cell) in cells.items():
        try:
            if any(rows[number][len(header) :]):
                raise ValueError("has more cells than the header; is that a decimal comma?")
            line = _line(line_cell, line_count)
            if line in reading.places:
                raise ValueError(f"line {line} is already ranked in {reading.places[line]}")
            reading.places[line] = f"row {number}"
            reading.ranking[line] = _score(score_cell, decimal and not has_points)
        except ValueError as error:
            reading.errors.append(f"row {number}: {error}")
    return reading


def _table(text: str) -> tuple[str, list[str], dict[int, list[str]]]:
    """The delimiter, the header, and the rows below it that are not empty, by their number."""
    for delimiter in _DELIMITERS:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = enumerate(([cell.strip() for cell in row] for row in reader), 1)
        for number, row in rows:
            header = [cell.lower() for cell in row]
            if "line" in header and "score" in header:
                if header.count("line") + header.count("score") > 2:
                    raise ValueError(f"row {number}: the header names line or score twice")
                return delimiter, header, {number: row for number, row in rows if any(row)}
    raise ValueError("row 1: expected the header line,score")


def _line(cell: str, line_count: int) -> int:
    whole = re.fullmatch(r"([+-]?\d{1,18})(?:[.,]0{1,2})?", cell)
    if whole is None:
        raise ValueError(f"the line {cell[:40]!r} is not a whole number")
    if not 1 <= int(whole[1]) <= line_count:
        raise ValueError(f"unknown line {whole[1]}: the program has the lines 1 to {line_count}")
    return int(whole[1])


def _score(cell: str, decimal_comma: bool) -> float:
    number = cell.replace("\N{MINUS SIGN}", "-").replace("\N{INFINITY}", "inf")
    if "," in number and not decimal_comma:
        raise ValueError(f"the comma in the score {cell[:40]!r} is ambiguous; write a plain number")
    number = number.replace(",", ".")
    if number.lower().lstrip("+-") == "nan":
        raise ValueError("the score is NaN; leave the row out to rank the line last")
    if not _NUMBER.fullmatch(digits := number.removesuffix("%").strip()):
        raise ValueError(f"the score {cell[:40]!r} is not a number")
    if math.isinf(value := float(digits)) and "inf" not in digits.lower():
        raise ValueError(f"the score {cell[:40]!r} does not fit a double")
    return value / 100 if number.endswith("%") else value
