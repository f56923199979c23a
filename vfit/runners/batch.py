"""The tests and the results of a batch of runs on one variant (see batch.c)."""

import struct
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from vfit.runners.run import Ending, packed_values, slot_count
from vfit.tasks.result import Result
from vfit.tasks.values import Inputs

Rows = NDArray[np.void]
"""One for each test, of `row_type`."""

NO_STATUS = 0x100
CODES = {outcome: code for code, outcome in enumerate(Ending)}


@dataclass(frozen=True)
class BatchTest:
    inputs: Inputs
    max_steps: int
    watched: int = 0
    """A mark. The row counts its hits, without one in the midst of which the inputs ran out."""
    stdin: bytes = b""
    expected_output: int | None = None
    """For a stdio program, the `output_hash` of what it should print."""
    expected: Result | None = None
    """Under the behaviour oracle, the base's result."""

    @cached_property
    def packed(self) -> bytes:
        values = packed_values(self.inputs)
        head = struct.pack("<4Q", slot_count(values), self.max_steps, self.watched, len(self.stdin))
        return head + values + self.stdin


def output_hash(output: bytes) -> int:
    """As the runtime reports a stdio program's. Empty lines and outer blanks do not count."""
    lines, value = (line.strip(b" \t\r") for line in output.split(b"\n")), 0
    for byte in b"".join(b"\n" + line for line in lines if line):
        value = ((value ^ byte) * 0x100000001B3 + 1) % 2**64
    return value


@cache
def row_type(marks: int) -> np.dtype[np.void]:
    """`outcome` is one of CODES, `output` a hash of the output, and `place` one of the stack.

    `status` is the exit status or NO_STATUS, and `globals` as in `Run`.
    `hits` counts up to 255 for each mark.
    """
    names = ("outcome", "steps", "output", "status", "globals", "place", "watched_hits")
    numbers = [(name, "<u8") for name in names]
    return np.dtype([*numbers, ("hits", "u1", (marks,))])


def passed(rows: Rows) -> NDArray[np.bool_]:
    return np.asarray(
        (rows["outcome"] == CODES[Ending.ENDED]) | (rows["outcome"] == CODES[Ending.EXHAUSTED])
    )
