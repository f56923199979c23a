"""The table of probes by tests, which the papers' probes and the guided ones both fill."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vfit.spectra.formulas import Flags, Floats, Integers, divide

Names = NDArray[np.str_]


@dataclass(frozen=True, eq=False)
class ProbeList:
    """What is known of probes before they are built: an entry per probe."""

    line: Integers
    turn: Integers
    """The probe's index in the order in which its line's probes are offered."""
    operator: Names

    @staticmethod
    def of(probes: Sequence[tuple[int, int, str]] = ()) -> "ProbeList":
        lines, turns, operators = ([probe[at] for probe in probes] for at in range(3))
        return ProbeList(
            np.array(lines, np.int64), np.array(turns, np.int64), np.array(operators, np.str_)
        )

    def __len__(self) -> int:
        return len(self.line)

    def __iter__(self) -> Iterator[tuple[int, int, str]]:
        return zip(self.line.tolist(), self.turn.tolist(), self.operator.tolist(), strict=True)

    def among(self, lines_and_turns: Container[tuple[int, int]]) -> Self:
        return self.rows(np.array([probe[:2] in lines_and_turns for probe in self], bool))

    def rows(self, chosen: Flags | Integers) -> Self:
        return type(self)(*(getattr(self, column.name)[chosen] for column in fields(self)))


@dataclass(frozen=True, eq=False)
class ProbeTable(ProbeList):
    """A row per probe. The arrays from `tried` on have a column per test."""

    cpu_seconds: Floats
    """The cost of running the probe's tests."""
    diff: NDArray[np.object_]
    """The change as the hunk of a unified diff, if the probe makes a failing test pass."""
    stands_for: Floats
    """The share of all passing tests of which the tried ones are a sample."""
    tried: Flags
    """Whether the result is known. The papers' probes are tried on every test."""
    passes: Flags
    kills: Flags
    """Whether the outcome, the output or the place of failure changes."""
    aborts: Flags
    """Whether the test now crashes, hangs or breaks an assumption."""
    advances: Flags
    """Whether the test ends in another way, after more steps."""
    distance: Floats
    """1 - cos of the vectors of basic blocks that the test enters with and without the probe."""

    @staticmethod
    def complete(
        listed: ProbeList, cpu_seconds: Floats, passes: Flags, kills: Flags, distance: Floats
    ) -> "ProbeTable":
        """A table in which every test was tried, and of which no more than this is known."""
        return ProbeTable(
            listed.line,
            listed.turn,
            listed.operator,
            cpu_seconds,
            diff=np.full(len(listed), "", object),
            stands_for=np.ones(len(listed)),
            tried=np.broadcast_to(True, passes.shape),
            passes=passes,
            kills=kills,
            aborts=np.broadcast_to(False, passes.shape),
            advances=np.broadcast_to(False, passes.shape),
            distance=distance,
        )

    @staticmethod
    def empty(tests: int) -> "ProbeTable":
        flags = np.zeros((0, tests), bool)
        return ProbeTable.complete(ProbeList.of(), np.zeros(0), flags, flags, np.zeros((0, tests)))

    def share(self, cells: Flags, tests: Flags) -> Floats:
        """Per probe, the share of true cells among those of these tests that were tried."""
        tried = self.tried[:, tests]
        return divide((cells[:, tests] & tried).sum(axis=1), tried.sum(axis=1))

    def mended(self, failing: Flags) -> Floats:
        """The share of the failing tests that pass."""
        return self.share(self.passes, failing)

    def changed(self, failing: Flags) -> Floats:
        """The share of the failing tests that kill a probe, other than by a crash or a hang."""
        return self.share(self.kills & ~self.aborts, failing)

    def broken(self, failing: Flags) -> Floats:
        """The share of the passing tests that fail, which is 0 where none was tried."""
        is_known = self.tried[:, ~failing].any(axis=1)
        return np.asarray(is_known * self.stands_for * (1 - self.share(self.passes, ~failing)))

    @property
    def repairs(self) -> Flags:
        """Per probe, whether every test that was tried passes."""
        return np.asarray((self.passes | ~self.tried).all(axis=1))
