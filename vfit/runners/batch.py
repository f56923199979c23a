"""The tests and the results of a batch of runs on one variant (see batch.c)."""

import struct
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from vfit.runners.run import Ending, packed_values, slot_count
from vfit.tasks.result import Result
from vfit.tasks.suite import Test
from vfit.tasks.values import Inputs

Rows = NDArray[np.void]
"""One for each test, of `row_type`."""

NO_STATUS = 0x100
CODES = {outcome: code for code, outcome in enumerate(Ending)}


@dataclass(frozen=True)
class ExpectedOutput:
    """What a stdio program should print."""

    hash: int
    mask: int
    """The bits of an `output_hash` that count."""

    @staticmethod
    def of(test: Test) -> "ExpectedOutput":
        mask = 2**32 - 1 if test.is_exact else 2**64 - 2**32
        return ExpectedOutput(output_hash(test.stdout) & mask, mask)


@dataclass(frozen=True)
class BatchTest:
    inputs: Inputs
    max_steps: int
    watched: int = 0
    """A mark. The row counts its hits, without one in the midst of which the inputs ran out."""
    stdin: bytes = b""
    expected_output: ExpectedOutput | None = None
    expected: Result | None = None
    """Under the behaviour oracle, the base's result."""
    flipped: int = 0
    """The evaluation, counted from 1, at which `__vfit_flip` negates its condition."""

    @cached_property
    def packed(self) -> bytes:
        values = packed_values(self.inputs)
        sizes = slot_count(values), self.max_steps, self.watched, len(self.stdin)
        head = struct.pack("<5Q", *sizes, self.flipped)
        return head + values + self.stdin


def output_hash(output: bytes) -> int:
    """As the runtime reports a stdio program's.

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
