"""A ranking as text: a table, also as a spreadsheet or GZoltar saves it, or a plain list."""

import math
import re
from collections.abc import Mapping, Sequence

from vfit.evaluate.reading import Rankable, Reading
from vfit.spectra.observations import Ranking
from vfit.spectra.places import file_and_line
from vfit.tasks.file_names import SOURCE_NAME, named_line
from vfit.tasks.tables import (
    DELIMITERS,
    CsvTable,
    Value,
    cell_text,
    csv_text,
    read_table,
    whole_number,
)

_OWN = [(named, by) for by in ("score", "rank") for named in ("line", "function")]
_GZOLTAR = [
    ("name", "suspiciousness_value"),
    ("statement", "suspiciousness"),
    ("line", "suspiciousness"),
]
_IN_ORDER = [("file", "line"), ("file", "function")]
_FILE_COLUMN = re.compile(r"((source|src|full).?)?(file|path|dir|directory|folder)(.?name|.?path)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.]\d{3})+")
_NUMBER = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.IGNORECASE)


def ranking_text(ranking: Ranking, files: Sequence[str] = ()) -> str:
    """The ranking as CSV, with the most suspicious line first. `files` are a project's sources."""
    rows: list[list[Value]] = [["file", "line", "score"] if files else ["line", "score"]]
    for at, score in sorted(ranking.items(), key=lambda row: (-row[1], row[0])):
        index, line = file_and_line(at)
        rows.append([files[index], line, float(score)] if files else [at, float(score)])
    return csv_text(rows)


def read_csv(text: str, rankable: Rankable) -> Reading:
    """Rows above the header are passed over."""
    if not text.strip(f" \r\n{DELIMITERS}"):
        return Reading()
    try:
        if _is_list(text):
            return _read_list(text, rankable)
        return _read_rows(read_table(text, _OWN + _GZOLTAR + _IN_ORDER), rankable)
    except ValueError as error:
        return Reading(errors=[str(error)])


def _is_list(text: str) -> bool:
    """Whether a text has one column. A method's parameters do not count as further ones."""
    return not re.search(
        rf"[{DELIMITERS}][^\r\n{DELIMITERS} ]| *[{DELIMITERS}] +\S", re.sub(r"\(.*\)", "", text)
    )


def _read_list(text: str, rankable: Rankable) -> Reading:
    """The first entry is the most suspicious. A language model may put fences around the list."""
    reading = Reading()
    cells = enumerate((cell_text(row.strip(f' "{DELIMITERS}')) for row in text.splitlines()), 1)
    names = {number: cell for number, cell in cells if cell and not cell.startswith("```")}
    doubts = rankable.check_files(line.file for line in map(named_line, names.values()) if line)
    for number, name in names.items():
        if reading.ranking or name.lower() not in ("line", "function"):
            with reading.entry(where := f"row {number}"):
                _add(reading, rankable.named(name), name, -number, where)
    if reading.notes and not reading.ranking:
        raise ValueError("it names no line or ranked function; a table needs the header line,score")
    reading.notes += doubts
    return reading


def _read_rows(table: CsvTable, rankable: Rankable) -> Reading:
    reading, columns, rows = Reading(), tuple(table.columns), table.rows.values()
    named, by = (columns[1], "") if columns in _IN_ORDER else columns
    if not by and (others := [name for name in next(iter(rows), ()) if name not in columns]):
        raise ValueError(
            f"the column {others[0][:40]!r} may hold scores; name it score, or drop it"
        )
    mark = _decimal_mark([row.get(by, "") for row in rows], table.delimiter)
    further = _further_texts(table)
    files = _file_column(further)
    named_files = [_file_in(row[named]) for row in rows] if columns in _GZOLTAR else []
    reading.notes += rankable.check_files([*named_files, *further.pop(files, ())])
    for number, row in table.rows.items():
        with reading.entry(where := f"row {number}"):
            if number in table.overlong:
                raise ValueError("has more cells than the header; is that a decimal comma?")
            file, name = row.get(files) or None, row[named]
            if columns in _GZOLTAR and not (file and whole_number(name)):
                lines = rankable.named(name)
            elif named == "function":
                lines = rankable.function(name, file)
            elif (lines := [rankable.line(file, name)])[0] in reading.places and by:
                raise ValueError(f"line {name} is already ranked in {reading.places[lines[0]]}")
            score = _score(row[by], mark) if by else number
            _add(reading, lines, name, -score if by in ("", "rank") else score, where)
    reading.notes += filter(None, (rankable.check_column(*column) for column in further.items()))
    return reading


def _further_texts(table: CsvTable) -> dict[str, set[str]]:
    """The cells of each column that holds text, beside the ranked entries and their scores."""
    rows = table.rows.values()
    names = [name for name in next(iter(rows), ()) if name == "file" or name not in table.columns]
    cells = {name: {row[name] for row in rows} - {""} for name in names}
    return {
        name: own
        for name, own in cells.items()
        if name == "file" or not all(_NUMBER.fullmatch(cell.replace(",", ".")) for cell in own)
    }


def _file_column(further: Mapping[str, set[str]]) -> str:
    """The column whose name says that it holds files, or else whose cells do."""
    found = list(filter(_FILE_COLUMN.fullmatch, further)) or [
        name for name, cells in further.items() if all(map(SOURCE_NAME.fullmatch, cells))
    ]
    if len(found) > 1:
        raise ValueError(
            f"the columns {found[0][:40]!r} and {found[1][:40]!r} may both name the file; "
            "give its path in one column, named file"
        )
    return found[0] if found else "file"


def _file_in(name: str) -> str | None:
    return line.file if (line := named_line(name)) else None


def _add(reading: Reading, lines: list[int], name: str, score: float, where: str) -> None:
    reading.add(lines, score, where)
    if not lines:
        reading.pass_over(where, f"no function {name[:80]!r} has ranked elements")


def _decimal_mark(scores: list[str], delimiter: str) -> str:
    """The mark of the first score in which it cannot group thousands, or else the usual one."""
    sure = (score for score in scores if not _GROUPED.fullmatch(score))
    found = next((mark for score in sure for mark in ",." if mark in score), "")
    usual = "," if delimiter == ";" else "."
    return found or usual


def _score(cell: str, decimal_mark: str) -> float:
    number = cell.replace("\N{MINUS SIGN}", "-").replace("\N{INFINITY}", "inf")
    if ("," if decimal_mark == "." else ".") in number:
        other = "comma" if decimal_mark == "." else "point"
        raise ValueError(
            f"the {other} in the score {cell[:40]!r} is ambiguous; write all scores like 1234.5"
        )
    number = number.replace(",", ".")
    if number.lower().lstrip("+-") == "nan":
        return math.nan
    if not _NUMBER.fullmatch(digits := number.removesuffix("%").strip()):
        raise ValueError(f"the score {cell[:40]!r} is not a number")
    if math.isinf(value := float(digits)) and "inf" not in digits.lower():
        raise ValueError(f"the score {cell[:40]!r} does not fit a double")
    return value / 100 if number.endswith("%") else value
