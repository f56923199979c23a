"""A place in which one test runs at a time: a shell, and the files that the runtime writes.

A split command prints into a file that the runtime maps too. So the runtime sees how much has been
printed, by whichever process, without a system call.
"""

import io
import math
import mmap
import os
import struct
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfit.errors import InputError
from vfit.runners.project.reports import Report, take_gtest_report
from vfit.runners.project.shell import SLOTS_FOLDER, Finished, Shell
from vfit.sandbox.machine import Closing
from vfit.sandbox.view import within
from vfit.spectra.formulas import Flags

# These follow the structures of runtime.c and trace.c.
MAX_COUNTERS = 1 << 22
_MAX_FRAMES, _MAX_INTERRUPTIONS, _MAX_ENTRIES = 256, 1 << 16, 1 << 24
MAX_FORKS = 1 << 10
_HEAD = struct.Struct("<20Q")
_INTERRUPTION = np.dtype([("address", "<u8"), ("printed", "<u4"), ("is_final", "<u4")])
_INTERRUPTIONS_AT = _HEAD.size + 8 * _MAX_FRAMES
_FORKS_AT = _INTERRUPTIONS_AT + _MAX_INTERRUPTIONS * _INTERRUPTION.itemsize
_HITS_AT = _FORKS_AT + 8 * MAX_FORKS
_OUTPUT_BYTES = 64 << 20
_ENTRY = np.dtype([("counter", "<u4"), ("printed", "<u4")])
_NO_LOG = np.zeros(0, _ENTRY)
_ENTRY_COUNT_AT = _OUTPUT_BYTES + 12
_ENTRIES_AT = _ENTRY_COUNT_AT + 4 + 4 * MAX_COUNTERS
_STARTS_AT, _MAX_STARTS = _ENTRIES_AT + _MAX_ENTRIES * _ENTRY.itemsize, 1 << 16
_LAST_PROCESS_AT = _STARTS_AT + 4 + 4 * _MAX_STARTS
_LOG_BYTES = _LAST_PROCESS_AT + 4
JUMP = np.dtype([(name, "<u4") for name in ("from", "to", "moment", "earlier", "step", "call")])
_JUMPS_AT, _MAX_JUMPS = 20 + 4 * (1 << 16), 1 << 23
_PROCESSES_AT, _PROCESS_BYTES = _JUMPS_AT + _MAX_JUMPS * JUMP.itemsize, 1 << 26
_START = struct.Struct("<4I")  # as in processes.c
_PIECE_BYTES = 1 << 16
_RECORD, _HITS_SHIFT = struct.Struct("<6I"), 24  # as in forks.c


class Switches(NamedTuple):
    """What runs in place of the project's own code."""

    fault: int = 0
    mutant: int = 0
    flipped: int = 0
    """The evaluation, counted from 1, at which a mutant flips its condition."""
    moments: range = range(0)
    """The moments of a split command at which the mutant is on, unless it always is."""


class Fork(NamedTuple):
    mutant: int
    flipped: int = 0


class Forks(NamedTuple):
    """The mutants for which a run forks, each where it first reaches it (see forks.c)."""

    wanted: Sequence[Fork] = ()
    seconds: float = 0
    """The time limit of each child."""
    memory_bytes: int = 0
    """The memory limit of each child."""


@dataclass(frozen=True)
class Counted:
    """What the runtime noted in one run."""

    steps: int
    evaluations: int
    flipped_at: int
    has_hung: bool
    met_unknown_binary: bool
    is_hosted: bool
    """Whether it has forked for each wanted mutant that it reached."""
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


class Process(NamedTuple):
    """How a script has started one of the project's programs."""

    folder: Path
    arguments: tuple[str, ...]
    variables: tuple[str, ...]
    input: bytes


class Child(NamedTuple):
    """The end of a process that was forked for a mutant."""

    number: int
    """Its index among the wanted forks."""
    finished: Finished
    counted: Counted | None
    """None if it did what only a run of its own may do."""


class Slot(Closing):
    def __init__(self, number: int, shell: Shell, folder: Path) -> None:
        """`folder` is the workspace's."""
        self.number, self.shell, self._top = number, shell, folder
        self._folder = within(folder, folder / SLOTS_FOLDER / str(number))
        self._reports = self._folder / "reports"
        self._reports.mkdir(parents=True)
        self.asking_for_report = f"GTEST_OUTPUT=xml:{self._reports}/"
        """The variable that has GoogleTest write its report for `take_report`."""
        self._records = (self._folder / "records").open("x+b", buffering=0)
        with (self._folder / "counters").open("x+b") as file:
            file.truncate(_HITS_AT + MAX_COUNTERS)
            self._shared = mmap.mmap(file.fileno(), 0)
        self._counters, self._is_logged = 0, False

    def take_report(self, finished: Finished) -> Report | None:
        """GoogleTest's report of the latest run, if there is one."""
        names = sorted(os.listdir(self._reports))  # noqa: PTH208
        files = [within(self._top, self._reports) / name for name in names]
        return take_gtest_report(files, finished.text)

    def reset(
        self,
        counters: int,
        max_steps: int,
        switches: Switches,
        is_logged: bool = False,
        is_traced: bool = False,
        forks: Forks = Forks(),  # noqa: B008
    ) -> None:
        self._counters, self._is_logged = counters, is_logged
        head = max_steps, switches.flipped, switches.fault, switches.mutant, is_logged, is_traced
        moments = switches.moments.start, switches.moments.stop
        forking = counters, math.ceil(1000 * forks.seconds), forks.memory_bytes, len(forks.wanted)
        _HEAD.pack_into(self._shared, 0, *head, *moments, *forking, *[0] * 8)
        if forks.wanted:
            listed = np.array(forks.wanted, "<u4").tobytes()
            self._shared[_FORKS_AT : _FORKS_AT + len(listed)] = listed
            self._records.truncate(0)
        self._shared[_HITS_AT : _HITS_AT + counters] = bytes(counters)
        if is_logged:
            _empty(self._log, _LOG_BYTES)
        if is_traced:
            _empty(self._trace, _PROCESSES_AT + _PROCESS_BYTES)

    def stop_after(self, process: int) -> None:
        """Has the next logged command end when one more of the project's processes starts."""
        with self._log.open("r+b") as file:
            os.pwrite(file.fileno(), struct.pack("<I", process), _LAST_PROCESS_AT)

    def counted(self) -> Counted:
        """What was counted since the reset."""
        hits = np.frombuffer(self._shared[_HITS_AT : _HITS_AT + self._counters], np.uint8)
        return _counted(self._shared, hits, self._logged_entries() if self._is_logged else _NO_LOG)

    def jumps(self) -> NDArray[np.void]:
        """The jumps of a traced run, in the order in which it first took each."""
        count = min(int(np.fromfile(self._trace, "<u4", 1)[0]), _MAX_JUMPS)
        jumps = np.fromfile(self._trace, JUMP, count, offset=_JUMPS_AT)
        is_valid = np.maximum(jumps["from"] % MAX_COUNTERS, jumps["to"]) < self._counters
        jumps = jumps[is_valid & (jumps["to"] > 0)]
        return np.asarray(jumps[np.argsort(jumps["moment"], kind="stable")])

    def process_count(self) -> int:
        """The processes of the project's programs that a traced run has started."""
        return int(np.fromfile(self._trace, "<u4", 2)[1])

    def processes(self) -> dict[int, Process]:
        """The processes of a traced run, by the moment at which each started."""
        size = min(int(np.fromfile(self._trace, "<u4", 3)[2]), _PROCESS_BYTES)
        notes = io.BytesIO(np.fromfile(self._trace, np.uint8, size, offset=_PROCESSES_AT).tobytes())
        found = {}
        while len(head := notes.read(_START.size)) == _START.size:
            moment, count, text_bytes, input_bytes = _START.unpack(head)
            if not count:
                break
            folder, *words, _ = map(sys.intern, os.fsdecode(notes.read(text_bytes)).split("\0"))
            arguments = tuple(words[:count])
            variables = tuple(word for word in words[count:] if word != self.asking_for_report)
            found[moment] = Process(Path(folder), arguments, variables, notes.read(input_bytes))
        return found

    def children(self) -> Iterator[Child]:
        """The children of a hosted run."""
        self._records.seek(0)
        while head := self._records.read(_RECORD.size):
            number, is_usable, status, *sizes = _RECORD.unpack(head)
            noted, hit, output = map(self._records.read, (sizes[0], 4 * sizes[1], sizes[2]))
            entries, hits = np.frombuffer(hit, "<u4"), np.zeros(self._counters, np.uint8)
            hits[entries % MAX_COUNTERS] = entries >> _HITS_SHIFT
            finished = Finished(os.waitstatus_to_exitcode(status), False, output)
            yield Child(number, finished, _counted(noted, hits, _NO_LOG) if is_usable else None)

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
        self._records.close()

    @property
    def _log(self) -> Path:
        return within(self._top, self._folder / "output")

    @property
    def _trace(self) -> Path:
        return within(self._top, self._folder / "trace")

    def _logged_entries(self) -> NDArray[np.void]:
        count = min(int(np.fromfile(self._log, "<u4", 1, offset=_ENTRY_COUNT_AT)[0]), _MAX_ENTRIES)
        entries = np.fromfile(self._log, _ENTRY, count, offset=_ENTRIES_AT)
        entries = entries[entries["counter"] < self._counters]
        return entries[np.argsort(entries["printed"], kind="stable")]


def _empty(file: Path, size: int) -> None:
    file.unlink(missing_ok=True)
    file.touch()
    os.truncate(file, size)


def _counted(noted: bytes | mmap.mmap, hits: NDArray[np.uint8], log: NDArray[np.void]) -> Counted:
    """`noted` starts as the runtime's shared structure does."""
    is_hosted, steps, evaluations, flipped_at, hung, unknown, frames, interruptions = (
        _HEAD.unpack_from(noted)[12:]
    )
    stack = list(struct.unpack_from(f"<{min(frames, _MAX_FRAMES)}Q", noted, _HEAD.size))
    end = _INTERRUPTIONS_AT + min(interruptions, _MAX_INTERRUPTIONS) * _INTERRUPTION.itemsize
    interrupted = np.frombuffer(noted[_INTERRUPTIONS_AT:end], _INTERRUPTION)
    flags = bool(hung), bool(unknown), bool(is_hosted)
    return Counted(steps, evaluations, flipped_at, *flags, stack, hits, interrupted, log)
