"""A ranking as CSV with the columns `line` and `score`, also as a spreadsheet saves it."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from vfit.spectra.observations import Ranking
from vfit.spectra.places import file_and_line, place

_DELIMITERS = ",;\t"
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.]\d{3})+")
_NUMBER = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.IGNORECASE)


@dataclass
class Reading:
    """A ranking as it was read. It must not be scored if there are errors."""

    ranking: Ranking = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)
    """Per line, where the file names it."""
    errors: list[str] = field(default_factory=list)


def ranking_text(ranking: Ranking, files: Sequence[str] = ()) -> str:
    """`files` are a project's."""
    rows = csv.writer(text := io.StringIO(), lineterminator="\n")
    rows.writerow([*["file"] * bool(files), "line", "score"])
    for at, score in sorted(ranking.items(), key=lambda row: (-row[1], row[0])):
        index, line = file_and_line(at)
        rows.writerow([*([files[index], line] if files else [at]), repr(float(score))])
    return text.getvalue()


def read_csv(text: str, line_count: int | Mapping[str, int]) -> Reading:
    """`line_count` is the program's, or that of each file of a project.

    Rows above the header, and other columns, are passed over.
    """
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
    mark = _decimal_mark([score for _, score in cells.values()], delimiter)
    at = header.index("file") if "file" in header else None
    files = {number: row[at] for number, row in rows.items() if at is not None and at < len(row)}
    if isinstance(line_count, int) and (count := len(set(files.values()))) > 1:
        return Reading(errors=[f"the column file names {count} files, and the task has one"])
    for number, (line_cell, score_cell) in cells.items():
        try:
            if any(rows[number][len(header) :]):
                raise ValueError("has more cells than the header; is that a decimal comma?")
            line = _place(files.get(number), line_cell, line_count)
            if line in reading.places:
                raise ValueError(f"line {line_cell} is already ranked in {reading.places[line]}")
            reading.places[line] = f"row {number}"
            reading.ranking[line] = _score(score_cell, mark)
        except ValueError as error:
            reading.errors.append(f"row {number}: {error}")
    return reading


def _decimal_mark(scores: list[str], delimiter: str) -> str:
    """As the first score shows whose mark cannot group thousands, or else as the delimiter does."""
    sure = (score for score in scores if not _GROUPED.fullmatch(score))
    found = next((mark for score in sure for mark in ",." if mark in score), "")
    usual = "," if delimiter == ";" else "."
    return found or usual


def _table(text: str) -> tuple[str, list[str], dict[int, list[str]]]:
    """The delimiter, the header, and the rows below it that are not empty, by their number."""
    for delimiter in _DELIMITERS:
        lines = io.StringIO(text, newline="")
        for number, row in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
        ):
            header = [cell.strip().lower() for cell in row]
            if "line" in header and "score" in header:
                if header.count("line") + header.count("score") > 2:
                    raise ValueError(f"row {number}: the header names line or score twice")
                while not header[-1]:
                    header.pop()
                return delimiter, header, _rows(lines, delimiter, number)
    raise ValueError("row 1: expected the header line,score")


def _rows(lines: Iterable[str], delimiter: str, number: int) -> dict[int, list[str]]:
    """Strictly, since a quote that is left open would swallow all later rows."""
    rows = {}
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            rows[number := number + 1] = [cell.strip() for cell in row]
    except csv.Error as error:
        raise ValueError(f"row {number + 1}: check its quotes ({error})") from error
    return {number: row for number, row in rows.items() if any(row)}


def _place(file: str | None, cell: str, line_count: int | Mapping[str, int]) -> int:
    """A file is named by its path from the project's root, or a longer one that ends so."""
    if isinstance(line_count, int):
        return _line(cell, line_count)
    if file is None and len(line_count) > 1:
        raise ValueError("names no file; a project's ranking needs the header file,line,score")
    given = "/" + (file or next(iter(line_count))).replace("\\", "/")
    name = max((each for each in line_count if given.endswith(f"/{each}")), key=len, default=None)
    if name is None:
        raise ValueError(f"unknown file {given[1:80]!r}: it is not among the project's sources")
    return place(list(line_count).index(name), _line(cell, line_count[name]))


def _line(cell: str, line_count: int) -> int:
    whole = re.fullmatch(r"([+-]?\d{1,18})(?:[.,]0{1,2})?", cell)
    if whole is None:
        raise ValueError(f"the line {cell[:40]!r} is not a whole number")
    if not 1 <= int(whole[1]) <= line_count:
        raise ValueError(f"unknown line {whole[1]}: the program has the lines 1 to {line_count}")
    return int(whole[1])


def _score(cell: str, decimal_mark: str) -> float:
    number = cell.replace("\N{MINUS SIGN}", "-").replace("\N{INFINITY}", "inf")
    if ("," if decimal_mark == "." else ".") in number:
        other = "comma" if decimal_mark == "." else "point"
        raise ValueError(
            f"the {other} in the score {cell[:40]!r} is ambiguous; write all scores like 1234.5"
        )
    number = number.replace(",", ".")
    if number.lower().lstrip("+-") == "nan":
        raise ValueError("the score is NaN; leave the row out to rank the line last")
    if not _NUMBER.fullmatch(digits := number.removesuffix("%").strip()):
        raise ValueError(f"the score {cell[:40]!r} is not a number")
    if math.isinf(value := float(digits)) and "inf" not in digits.lower():
        raise ValueError(f"the score {cell[:40]!r} does not fit a double")
    return value / 100 if number.endswith("%") else value
