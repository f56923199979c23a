"""What one run of a program showed."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from vfit.tasks.result import Result
from vfit.tasks.values import Inputs, Value

SHOWN_BYTES = 4096
"""Of a run's output, for a person to read. runtime.c has this too."""


class Ending(Enum):
    """In the order of the runtime's enum. A value reads on from "the run"."""

    ENDED = "ends normally"
    EXHAUSTED = "asks for more inputs than the test has"
    FAILED = "calls reach_error"
    REJECTED = "breaks an assumption"
    UNDEFINED = "has undefined behaviour"
    CRASHED = "crashes"
    STACK_OVERFLOW = "overflows the stack"
    HUNG = "exceeds its step budget"
    FLOODED = "prints more than 1 MiB"
    OUT_OF_MEMORY = "allocates more than 256 MiB"
    TIMED_OUT = "exceeds the wall-time limit"
    UNRESOLVED = "uses a function or variable that the program does not define"
    DEVIATES = "ends with another result than the base"
    INCOMPARABLE = "cannot be compared with the base's"
    """The runtime reports neither of these two: see `BehaviourOracle`."""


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
    """As `packed_values` gives them. Most runs are dropped with these unread."""
    packed_comparisons: bytes
    packed_trail: tuple[bytes, int] = (b"", 0)
    """A ring of marks, and how many were written to it."""
    exit_status: int | None = None
    """None unless it returned from `main` or called `exit`."""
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
        """Those that it consumed, each as its call returned it."""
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
    """As the runtime reads them: the kind of each slot, then the slots."""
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
