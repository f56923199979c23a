"""A place in which one test runs at a time: a shell, and the files that the runtime writes.

A split command prints into a file that the runtime maps too. So the runtime sees how much has been
printed, by whichever process, without a system call.
"""

import mmap
import os
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfit.errors import InputError
from vfit.runners.project.shell import SLOTS_FOLDER, Shell
from vfit.sandbox.machine import Closing
from vfit.sandbox.view import within
from vfit.spectra.formulas import Flags

# These follow the two structures of runtime.c.
MAX_COUNTERS = 1 << 22
_MAX_FRAMES, _MAX_INTERRUPTIONS, _MAX_ENTRIES = 256, 1 << 16, 1 << 24
_HEAD = struct.Struct("<12Q")
_INTERRUPTION = np.dtype([("address", "<u8"), ("printed", "<u4"), ("is_final", "<u4")])
_INTERRUPTIONS_AT = _HEAD.size + 8 * _MAX_FRAMES
_HITS_AT = _INTERRUPTIONS_AT + _MAX_INTERRUPTIONS * _INTERRUPTION.itemsize
_OUTPUT_BYTES = 64 << 20
_ENTRY = np.dtype([("counter", "<u4"), ("printed", "<u4")])
_ENTRY_COUNT_AT = _OUTPUT_BYTES + 12
_ENTRIES_AT = _ENTRY_COUNT_AT + 4 + 4 * MAX_COUNTERS
_STARTS_AT, _MAX_STARTS = _ENTRIES_AT + _MAX_ENTRIES * _ENTRY.itemsize, 1 << 16
_LOG_BYTES = _STARTS_AT + 4 + 4 * _MAX_STARTS
_PIECE_BYTES = 1 << 16


class Switches(NamedTuple):
    """What runs in place of the project's own code."""

    fault: int = 0
    mutant: int = 0
    flipped: int = 0
    """The evaluation, counted from 1, at which a mutant flips its condition."""


@dataclass(frozen=True)
class Counted:
    """What the runtime noted in one run."""

    steps: int
    evaluations: int
    flipped_at: int
    has_hung: bool
    met_unknown_binary: bool
    stack: list[int]
    """The addresses of the frames where it crashed or hung, innermost first."""
    hits: NDArray[np.uint8]
    """The hits of each counter, up to 255."""
    interrupted: NDArray[np.void]
    log: NDArray[np.void]
    """The counters of a split command, by the length of the output."""

    def entered(self, printed: range | None) -> Flags:
        """Whether each counter was hit, at all or while the output had one of these lengths."""
        if printed is None:
            return self.hits > 0
        first, last = np.searchsorted(self.log["printed"], (printed.start, printed.stop))
        is_hit = np.zeros(len(self.hits), bool)
        is_hit[self.log["counter"][first:last]] = True
        return is_hit

    def interruptions(self, printed: range | None) -> Counter[int]:
        """How often each address was left for good. A forked child's addresses count 0."""
        chosen, found = self.interrupted, Counter[int]()
        if printed is not None:
            chosen = chosen[
                (chosen["printed"] >= printed.start) & (chosen["printed"] < printed.stop)
            ]
        for address, _, is_final in chosen.tolist():
            found[address] += is_final
        return found


class Slot(Closing):
    def __init__(self, number: int, shell: Shell, folder: Path) -> None:
        """`folder` is the workspace's."""
        self.number, self.shell, self._top = number, shell, folder
        self._folder = within(folder, folder / SLOTS_FOLDER / str(number))
        (self._folder / "reports").mkdir(parents=True)
        with (self._folder / "counters").open("x+b") as file:
            file.truncate(_HITS_AT + MAX_COUNTERS)
            self._shared = mmap.mmap(file.fileno(), 0)
        self._counters, self._is_logged = 0, False

    @property
    def reports(self) -> Path:
        """The folder for GoogleTest's reports."""
        return within(self._top, self._folder / "reports")

    @property
    def asking_for_report(self) -> str:
        """The variable that has GoogleTest write its report there."""
        return f"GTEST_OUTPUT=xml:{self.reports}/"

    def reset(self, counters: int, max_steps: int, switches: Switches, is_logged: bool) -> None:
        self._counters, self._is_logged = counters, is_logged
        head = max_steps, switches.flipped, switches.fault, switches.mutant, is_logged
        _HEAD.pack_into(self._shared, 0, *head, *[0] * 7)
        self._shared[_HITS_AT : _HITS_AT + counters] = bytes(counters)
        if is_logged:
            within(self._top, self._log).unlink(missing_ok=True)
            self._log.touch()
            os.truncate(self._log, _LOG_BYTES)

    def counted(self) -> Counted:
        """What was counted since the reset."""
        shared = self._shared
        steps, evaluations, flipped_at, hung, unknown, frames, interruptions = _HEAD.unpack_from(
            shared
        )[5:]
        stack = struct.unpack_from(f"<{min(frames, _MAX_FRAMES)}Q", shared, _HEAD.size)
        end = _INTERRUPTIONS_AT + min(interruptions, _MAX_INTERRUPTIONS) * _INTERRUPTION.itemsize
        return Counted(
            steps,
            evaluations,
            flipped_at,
            bool(hung),
            bool(unknown),
            list(stack),
            np.frombuffer(shared[_HITS_AT : _HITS_AT + self._counters], np.uint8),
            np.frombuffer(shared[_INTERRUPTIONS_AT:end], _INTERRUPTION),
            self._logged_entries() if self._is_logged else np.zeros(0, _ENTRY),
        )

    def logging(self, arguments: Sequence[str]) -> list[str]:
        """The command, made to print into the log and to hold back no line."""
        script = f"ulimit -f {_OUTPUT_BYTES // 512}; export PYTHONUNBUFFERED=1; "
        script += 'exec stdbuf -oL "$@" 1<>"$0" 2>&1'
        return ["sh", "-c", script, str(self._log), *arguments]

    def logged_output(self, test: str) -> bytes:
        if self._log.stat().st_size != _LOG_BYTES:
            raise InputError(
                f"{test}: opens /dev/stdout or /dev/stderr anew, which erases its results; "
                "write >&1 or >&2 instead"
            )
        pieces = list[bytes]()
        with self._log.open("rb") as file:
            while file.tell() < _OUTPUT_BYTES and (piece := file.read(_PIECE_BYTES)).strip(b"\0"):
                pieces.append(piece)
        return b"".join(pieces).rstrip(b"\0")

    def logged_starts(self) -> tuple[int, ...]:
        """The length of the output at the start of each process of the project's programs."""
        count = min(int(np.fromfile(self._log, "<u4", 1, offset=_STARTS_AT)[0]), _MAX_STARTS)
        return tuple(np.fromfile(self._log, "<u4", count, offset=_STARTS_AT + 4).tolist())

    def close(self) -> None:
        self.shell.close()
        self._shared.close()

    @property
    def _log(self) -> Path:
        return within(self._top, self._folder / "output")

    def _logged_entries(self) -> NDArray[np.void]:
        count = min(int(np.fromfile(self._log, "<u4", 1, offset=_ENTRY_COUNT_AT)[0]), _MAX_ENTRIES)
        entries = np.fromfile(self._log, _ENTRY, count, offset=_ENTRIES_AT)
        entries = entries[entries["counter"] < self._counters]
        return entries[np.argsort(entries["printed"], kind="stable")]
