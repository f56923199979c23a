"""Tells which statements a command ran before which part of its output (see runtime.c).

The command prints into a file that the runtime maps too. So the runtime sees how much has been
printed, by whichever process, without a system call.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vfit.errors import InputError

OUTPUT_LOG_FILE = "output-log"

_OUTPUT_BYTES, _MAX_MARKS, _MAX_ENTRIES = 64 << 20, 1 << 22, 1 << 24
_COUNT_AT = _OUTPUT_BYTES + 12
_ENTRIES_AT = _COUNT_AT + 4 + 4 * _MAX_MARKS
_ENTRY = np.dtype([("mark", "<u4"), ("printed", "<u4")])
_SIZE = _ENTRIES_AT + _MAX_ENTRIES * _ENTRY.itemsize
_PIECE_BYTES = 1 << 16


class OutputLog:
    def __init__(self, folder: Path) -> None:
        self._path = folder / OUTPUT_LOG_FILE

    def clear(self) -> None:
        self._path.unlink(missing_ok=True)
        self._path.touch()
        os.truncate(self._path, _SIZE)

    def command(self, arguments: Sequence[str]) -> list[str]:
        """One that prints into the log, and holds back no line."""
        script = 'export PYTHONUNBUFFERED=1; exec stdbuf -oL "$@" 1<>"$0" 2>&1'
        return ["sh", "-c", script, str(self._path), *arguments]

    def output(self, name: str) -> bytes:
        """`name` is that of the test."""
        if self._path.stat().st_size != _SIZE:
            raise InputError(
                f"{name}: opens /dev/stdout or /dev/stderr anew, which erases its results; "
                "write >&1 or >&2 instead"
            )
        pieces = list[bytes]()
        with self._path.open("rb") as file:
            while file.tell() < _OUTPUT_BYTES and (piece := file.read(_PIECE_BYTES)).strip(b"\0"):
                pieces.append(piece)
        return b"".join(pieces).rstrip(b"\0")

    def coverage(self, marks: int) -> Callable[[int, int], NDArray[np.uint8]]:
        """Gives the marks that were hit while the output's length lay in a half-open range."""
        count = min(int(np.fromfile(self._path, "<u4", 1, offset=_COUNT_AT)[0]), _MAX_ENTRIES)
        entries = np.fromfile(self._path, _ENTRY, count, offset=_ENTRIES_AT)
        entries = entries[entries["mark"] < marks]
        entries = entries[np.argsort(entries["printed"], kind="stable")]
        printed = entries["printed"].astype(np.int64)

        def between(start: int, end: int) -> NDArray[np.uint8]:
            hits, (first, last) = np.zeros(marks, np.uint8), np.searchsorted(printed, (start, end))
            hits[entries["mark"][first:last]] = 1
            return hits

        return between
