"""A table of the report, and its forms as CSV and LaTeX. assets/tables.js writes the same text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from vfit.tasks.tables import Value, csv_text

NO_VALUE = "n/a"
MOST_ROWS_ON_A_PAGE = 45
LATEX_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "\n": " ",
}
LATEX_HEAD = r"""% This needs the packages booktabs, graphicx and longtable.
% To leave the intervals out, put \newcommand{\vfitinterval}[2]{} before it.
\providecommand{\vfitinterval}[2]{ {\scriptsize[#1, #2]}}
\providecommand{\vfitfit}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
"""


class Content(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    ESTIMATE = "estimate"


class Column(NamedTuple):
    heading: str
    content: Content


Estimate = tuple[str, str, str]
"""A value, and the two ends of its interval. They are empty if it has none."""
Cell = str | Estimate


@dataclass(frozen=True)
class Table:
    """A table whose numbers are written out, so that every form shows the same digits."""

    caption: str
    columns: list[Column]
    rows: list[list[Cell]]


def table_csv(table: Table) -> str:
    header = [
        column.heading + end
        for column in table.columns
        for end in (("", " low", " high") if column.content is Content.ESTIMATE else ("",))
    ]
    return csv_text([header, *(_csv_row(table, row) for row in table.rows)])


def _csv_row(table: Table, row: list[Cell]) -> list[Value]:
    found = list[Value]()
    for column, cell in zip(table.columns, row, strict=True):
        for part in (cell,) if isinstance(cell, str) else cell:
            is_text = column.content is Content.TEXT or "e-" in part  # a Decimal would respell that
            found.append(part if is_text else None if part in ("", NO_VALUE) else Decimal(part))
    return found


def table_latex(table: Table) -> str:
    return LATEX_HEAD + "".join(f"{line}\n" for line in _latex_lines(table))


def _latex_lines(table: Table) -> Iterator[str]:
    alignment = "".join("l" if column.content is Content.TEXT else "r" for column in table.columns)
    caption = rf"\caption{{{_escaped(table.caption)}}}"
    if is_long := len(table.rows) > MOST_ROWS_ON_A_PAGE:
        yield from (rf"\begin{{longtable}}{{{alignment}}}", rf"{caption} \\")
    else:
        yield from (r"\begin{table}", r"\centering\small", caption)
        yield rf"\vfitfit{{\begin{{tabular}}{{{alignment}}}"
    yield r"\toprule"
    yield " & ".join(_escaped(column.heading) for column in table.columns) + r" \\"
    yield r"\midrule"
    for row in table.rows:
        yield " & ".join(map(_latex_cell, row)) + r" \\"
    yield r"\bottomrule"
    yield from [r"\end{longtable}"] if is_long else [r"\end{tabular}}", r"\end{table}"]


def _latex_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return _escaped(cell)
    value, low, high = (part.replace("-", "$-$") for part in cell)
    return value + (rf"\vfitinterval{{{low}}}{{{high}}}" if low else "")


def _escaped(text: str) -> str:
    """A leading `[` or `*` would be read as part of the line break before it."""
    return re.sub(r"^[\[*]", r"{\g<0>}", text.translate(str.maketrans(LATEX_ESCAPES)))
