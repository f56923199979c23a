"""The list of ranked elements that a blind copy holds."""

import csv
import io
import re
from collections.abc import Mapping

from vfit.tasks.fault import Maker
from vfit.tasks.source import code_only
from vfit.tasks.task import Task
from vfit.tasks.truth import NO_FUNCTION, Element

ELEMENTS_FILE = "elements.csv"

Row = tuple[str, int, int]
"""A file, and an element's first and last line."""

_TYPE = re.compile(rb"\s*(typedef\b|(struct|union|enum|class)\b[^;=(]*\{[^}]*(\}\s*;)?\s*$)")


def blind_elements(task: Task, program: str) -> list[Row]:
    """`program` is the blind name of a task's one file.

    Definitions are elements only where a real fault lies in one, so to list them would tell.
    """
    elements = task.fault.truth.elements
    if task.fault.made_by is Maker.PEOPLE:
        lines = {name: code_only(text).split(b"\n") for name, text in task.texts().items()}
        firsts = set({each.function: each for each in reversed(elements)}.values())
        elements = tuple(e for e in elements if not _is_definition(e, e in firsts, task, lines))
    places = ((task.file_and_line(each.first_line), len(each.lines)) for each in elements)
    is_one = not task.fault.truth.files
    return sorted({(program if is_one else file, at, at + size - 1) for (file, at), size in places})


def elements_bytes(rows: list[Row]) -> bytes:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
        [("file", "line", "last_line"), *rows]
    )
    return text.getvalue().encode(errors="surrogateescape")


def _is_definition(
    element: Element, is_first: bool, task: Task, lines: Mapping[str, list[bytes]]
) -> bool:
    """The first element of a function may be its head."""
    file, first = task.file_and_line(element.first_line)
    text = b" ".join(lines[file][first - 1 :][: len(element.lines)])
    name = re.split(r"[:]", element.function.partition("(")[0])[-1].encode(errors="replace")
    is_head = re.match(
        rb"(?!\s*(if|while|for|switch)\b)[^;]*\b%s\s*\([^;]*$" % re.escape(name), text
    )
    return element.function == NO_FUNCTION or bool((is_first and is_head) or _TYPE.match(text))
