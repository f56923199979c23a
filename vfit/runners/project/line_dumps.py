"""Reads the line tables that llvm-dwarfdump prints. Their rows have fixed columns."""

import re
from codecs import escape_decode
from collections.abc import Callable

import numpy as np

from vfit.spectra.formulas import Flags, Integers
from vfit.spectra.places import MAX_LINES

_UNIT = re.compile(rb'DW_AT_stmt_list\s+\((0x\w+)\)\s+DW_AT_comp_dir\s+\("(.*)"\)')
_FOLDER = re.compile(rb'^include_directories\[ *(\d+)\] = "(.*)"$', re.MULTILINE)
_FILE = re.compile(rb'^file_names\[ *(\d+)\]:\n +name: "(.*)"\n +dir_index: (\d+)', re.MULTILINE)
_DISCARDED = (0, 2**32 - 1, 2**32 - 2, -1, -2)
"""The addresses that linkers give to a function which they have left out."""
_DIGITS = np.zeros(256, np.uint8)
_DIGITS[list(b"0123456789abcdef")] = range(16)


def rows_in(dump: bytes, index_of: Callable[..., int | None]) -> tuple[Integers, Integers]:
    """The rows that lie in known files, and the first and last address of each function with one.

    A row is an address, a file's index, a line and a column. `index_of` takes the parts of a path.
    """
    found, functions = [np.zeros((0, 4), np.int64)], set[tuple[int, int]]()
    heads, *units = dump.split(b"\ndebug_line[")
    working_folders = dict(_UNIT.findall(heads))
    for unit in units:
        head, _, table = unit.partition(b"\nAddress ")
        working_folder = working_folders.get(head[: head.index(b"]")], b"")
        if not (table and (indices := _files_in(head, working_folder, index_of))):
            continue
        rows, ends = _rows_of(table)
        numbers, at = np.unique(rows[:, 1], return_inverse=True)
        rows[:, 1] = np.array([indices.get(number, -1) for number in numbers.tolist()])[at]
        sequence: Integers = np.cumsum(ends) - ends
        lasts = np.flatnonzero(ends)
        starts = rows[np.append(0, lasts + 1)[:-1], 0].tolist()
        extents = list(zip(starts, (rows[lasts, 0] - 1).tolist(), strict=True))
        is_own, is_new = (rows[:, 1] >= 0) & ~ends, np.zeros(len(extents) + 1, bool)
        for number in np.unique(sequence[is_own & (sequence < len(extents))]).tolist():
            # Each unit may describe the same inline function.
            if extents[number][0] not in _DISCARDED and extents[number] not in functions:
                functions.add(extents[number])
                is_new[number] = True
        found.append(rows[is_own & is_new[sequence]])
    return np.vstack(found), np.array(sorted(functions), np.int64).reshape(-1, 2)


def _files_in(
    head: bytes, working_folder: bytes, index_of: Callable[..., int | None]
) -> dict[int, int]:
    """The index of each known file, by its number in a translation unit."""
    folders, found = dict(_FOLDER.findall(head)), {}
    for number, name, folder in _FILE.findall(head):
        parts = working_folder, folders.get(folder, b""), name
        if (index := index_of(*(escape_decode(part)[0] for part in parts))) is not None:
            found[int(number)] = index
    return found


def _rows_of(table: bytes) -> tuple[Integers, Flags]:
    """The rows with their files' numbers, and whether each ends a sequence."""
    text = np.frombuffer(table + b"\n\n\n", np.uint8)
    breaks = np.flatnonzero(text[:-2] == ord("\n"))
    is_row = (text[breaks[:-1] + 1] == ord("0")) & (text[breaks[:-1] + 2] == ord("x"))
    starts, ends = breaks[:-1][is_row] + 1, breaks[1:][is_row]

    def numbers(at: Integers, width: int, base: int) -> Integers:
        digits = _DIGITS[np.lib.stride_tricks.sliding_window_view(text, width)[at]]
        return np.asarray(digits @ base ** np.arange(width - 1, -1, -1))

    # A line of over six digits, which no source has, moves the later columns.
    shifts = (text[starts[:, None] + np.arange(25, 30)] == ord(" ")).argmax(axis=1)
    lines = np.where(shifts > 0, MAX_LINES, numbers(starts + 19, 6, 10))
    columns, files = (numbers(starts + shifts + at, 6, 10) for at in (26, 33))
    rows = np.column_stack([numbers(starts + 2, 16, 16), files, lines, columns])
    return rows, text[ends - 1] == ord("e")  # of the flags, only end_sequence ends so
