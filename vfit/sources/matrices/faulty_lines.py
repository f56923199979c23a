"""Reads where each bug lies: from one CSV file, or from Defects4J's files for each bug."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from vfit.errors import InputError
from vfit.sources.matrices.files import text_lines_of
from vfit.tasks.documents import read_text
from vfit.tasks.tables import read_table, whole_number

_SUFFIX, _OMISSION = ".buggy.lines", "FAULT_OF_OMISSION"
_LINE = re.compile(r"([^#]+)#(\d{1,9})(?:#(.*))?", re.DOTALL)


@dataclass(frozen=True)
class FaultyLines:
    lines: list[tuple[str, int]] = field(default_factory=list)
    """Each with its file."""
    omission: bool = False


def bug_key(name: str) -> str:
    """Chart-1, chart_1 and Chart/1 are one bug."""
    return re.sub(r"[-_/ ]", "-", name.lower())


def read_faulty_lines(path: Path) -> dict[str, FaultyLines]:
    """By `bug_key`. A folder holds files such as Chart-1.buggy.lines."""
    if path.is_dir():
        found = sorted(each for each in path.rglob(f"*{_SUFFIX}") if not each.name.startswith("."))
        return {bug_key(each.name.removesuffix(_SUFFIX)): _of_defects4j(each) for each in found}
    if path.name.endswith(_SUFFIX):
        return {bug_key(path.name.removesuffix(_SUFFIX)): _of_defects4j(path)}
    bugs: dict[str, FaultyLines] = defaultdict(FaultyLines)
    try:
        for number, row in read_table(read_text(path), [("task", "file", "line")]).rows.items():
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
