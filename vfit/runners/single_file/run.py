"""What one run of a single file shows, in full or as the row of a batch (see batch.c)."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from vfit.runners.runs import CODES, Ending
from vfit.tasks.result import Result
from vfit.tasks.suite import StdioTest
from vfit.tasks.values import Inputs, Value

Rows = NDArray[np.void]
"""One for each test, of `row_type`."""

NO_STATUS = 0x100


@dataclass(frozen=True)
class Run:
    outcome: Ending
    steps: int
    most_hits: int
    """How often the busiest statement ran, which bounds every loop and recursion."""
    trace: int
    """A hash of the statements run and the integers compared; with a fill, also of all loads."""
    output: int
    """A hash of what it printed; 0 for nothing."""
    stack: tuple[int, ...]
    """The mark of each open frame where it ended, innermost first."""
    hits: bytes
    """Per mark, 0 or one bit for the order of magnitude of its count."""
    packed_inputs: bytes
    """The inputs as `packed_values` gives them. Most runs are dropped with these unread."""
    packed_comparisons: bytes
    packed_trail: tuple[bytes, int] = (b"", 0)
    """A ring of marks, and how many were written to it."""
    exit_status: int | None = None
    """The status, if it returned from `main` or called `exit`."""
    globals: int = 0
    """A hash of their values at its end, if it passed and its build observes them."""
    printed: bytes = b""
    """Up to SHOWN_BYTES."""

    @property
    def passed(self) -> bool:
        return self.outcome in (Ending.ENDED, Ending.EXHAUSTED)

    @property
    def failed(self) -> bool:
        return self.outcome in (Ending.FAILED, Ending.DEVIATES)

    @property
    def result(self) -> Result:
        return Result(self.exit_status, self.output, self.globals)

    @property
    def input_count(self) -> int:
        return slot_count(self.packed_inputs)

    @cached_property
    def inputs(self) -> Inputs:
        """The inputs that it consumed, each as its call returned it."""
        count = self.input_count
        kinds = self.packed_inputs[:count]
        slots = struct.unpack_from(b"<" + kinds.translate(_AS_STRUCT), self.packed_inputs, count)
        return tuple(_joined(kinds, slots)) if kinds.strip(b"qQd") else slots

    @cached_property
    def comparisons(self) -> list[tuple[int, int]]:
        return [pair for pair in struct.iter_unpack("<qq", self.packed_comparisons) if any(pair)]

    @property
    def trail(self) -> list[int]:
        """The marks of the last few statements that it ran, latest first."""
        packed, written = self.packed_trail
        ring = memoryview(packed).cast("I")
        return [ring[(written - 1 - back) % len(ring)] for back in range(min(written, len(ring)))]

    @cached_property
    def covered(self) -> int:
        """The marks that it hit, as a set of bits."""
        return int.from_bytes(self.hits.translate(_ANY), "little")


_ANY = bytes([0] + [1] * 255)
_KIND_BY_SIGN = b"Q" * 128 + b"q" * 128
_AS_STRUCT = bytes.maketrans(b"Hhx", b"QqQ")


def packed_values(values: Inputs) -> bytes:
    """The values as the runtime reads them: the kind of each slot, then the slots."""
    with suppress(struct.error):  # nearly all are whole numbers of 64 bits
        slots_of_whole = struct.pack(f"<{len(values)}q", *values)
        return slots_of_whole[7::8].translate(_KIND_BY_SIGN) + slots_of_whole
    kinds, slots = bytearray(), list[Value]()
    for value in values:
        if type(value) is float or -(2**63) <= value < 2**64:
            kinds += b"d" if type(value) is float else b"q" if value < 0 else b"Q"
            slots.append(value)
        else:
            kinds += b"HQ"
            slots += divmod(value % 2**128, 2**64)
    return bytes(kinds) + struct.pack(b"<" + kinds.translate(_AS_STRUCT), *slots)


def slot_count(packed: bytes) -> int:
    return len(packed) // 9


def _joined(kinds: bytes, slots: Inputs) -> Iterator[Value]:
    """A value of 128 bits has its high half in the slot before its own (see runtime.c)."""
    high: Value = 0
    for kind, slot in zip(kinds, slots, strict=True):
        if kind in b"qQd":
            yield slot + high * 2**64 if high else slot
        high = slot if kind in b"Hh" else 0


@dataclass(frozen=True)
class ExpectedOutput:
    """What a stdio program should print."""

    hash: int
    mask: int
    """The bits of an `output_hash` that count."""

    @staticmethod
    def of(test: StdioTest) -> "ExpectedOutput":
        mask = 2**32 - 1 if test.is_exact else 2**64 - 2**32
        return ExpectedOutput(output_hash(test.stdout) & mask, mask)


@dataclass(frozen=True)
class BatchTest:
    inputs: Inputs
    max_steps: int
    watched: int = 0
    """A mark whose hits the row counts. A statement that runs out of inputs does not count."""
    stdin: bytes = b""
    flipped: int = 0
    """The evaluation, counted from 1, at which `__vfit_flip` negates its condition."""

    @cached_property
    def packed(self) -> bytes:
        values = packed_values(self.inputs)
        sizes = slot_count(values), self.max_steps, self.watched, len(self.stdin)
        head = struct.pack("<5Q", *sizes, self.flipped)
        return head + values + self.stdin


def output_hash(output: bytes) -> int:
    """The hash that the runtime reports of a stdio program's output.

    Empty lines and outer blanks count only in its lower half. A carriage return never counts there.
    """
    lines = (line.strip(b" \t\r") for line in output.split(b"\n"))
    trimmed = b"".join(b"\n" + line for line in lines if line)
    return _half_hash(trimmed) << 32 | _half_hash(output.replace(b"\r", b""))


def _half_hash(text: bytes) -> int:
    value = 0
    for byte in text:
        value = ((value ^ byte) * 0x100000001B3 + 1) % 2**64
    return (value ^ value >> 32) % 2**32


@cache
def row_type(marks: int) -> np.dtype[np.void]:
    """`outcome` is one of CODES, `output` a hash of the output, and `place` one of the stack.

    `status` is the exit status or NO_STATUS, and `globals` as in `Run`.
    `evaluations` counts the calls of `__vfit_flip`, and `flipped_at` the steps before it flipped.
    `hits` counts up to 255 for each mark.
    """
    names = ("outcome", "steps", "output", "status", "globals", "place", "watched_hits")
    numbers = [(name, "<u8") for name in (*names, "evaluations", "flipped_at")]
    return np.dtype([*numbers, ("hits", "u1", (marks,))])


def passed(rows: Rows) -> NDArray[np.bool_]:
    return np.asarray(
        (rows["outcome"] == CODES[Ending.ENDED]) | (rows["outcome"] == CODES[Ending.EXHAUSTED])
    )
