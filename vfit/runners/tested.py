"""A faulty program whose tests have been run, and on which mutants can be run next."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from vfit.errors import VfitError
from vfit.runners.effects import Effect
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Frames, Observations, ProbeMatrix
from vfit.syntax.probes import Probes
from vfit.tasks.edit import Edit
from vfit.tasks.suite import Test

FLIP = b"__vfit_flip(!!(%s))"
"""Stands for a condition, so that one of its evaluations can be flipped."""


class DoesNotApply(VfitError):
    """An analysis cannot be made of this program. The message says why."""


class PlacedEdit(NamedTuple):
    place: int
    edit: Edit
    """Of that place's file."""


class Flip(NamedTuple):
    """One run of a test with a FLIP in it."""

    passes: bool
    evaluations: int
    flipped_at: int
    """The steps before the flip."""


@dataclass(frozen=True)
class Effort:
    """How far the analyses go. They are counts, so that no result depends on the machine's load."""

    lines: int
    """That get guided probes, and as many may have their conditions flipped."""
    first_probes: int
    """On each of them."""
    promising_lines: int
    further_probes: int
    """On each of those."""
    failing_tests: int
    passing_tests: int
    steps: float
    """That the chosen failing tests may take together, and the passing ones too."""
    evaluations: int
    """That are flipped of one condition in one test."""


class TestedSubject(ABC):
    __test__ = False  # not one of pytest's

    effort: ClassVar[Effort]
    observed: Observations
    """Without probes."""
    steps: list[int]
    """Of each test's run."""
    spent_steps = 0
    """By all mutants so far."""

    @abstractmethod
    def probes_at(self, place: int, seed: int) -> tuple[Probes, int]:
        """Those of the code around the place, and its line as they count it."""

    @classmethod
    @abstractmethod
    def build(cls, wanted: Mapping[Self, Sequence[PlacedEdit]]) -> None:
        """These mutants take the place of all earlier ones."""

    @abstractmethod
    def is_switched(self, mutant: PlacedEdit) -> bool:
        """Whether it is part of that build. Any other takes a build of its own, or has none."""

    @abstractmethod
    def effect(self, mutant: PlacedEdit, tests: Sequence[int] | None = None) -> Effect | None:
        """On all tests, of which only these are run. None if the mutant does not compile."""

    @abstractmethod
    def flips(self, mutant: PlacedEdit, test: int, evaluations: Sequence[int]) -> list[Flip]:
        """A run for each evaluation, counted from 1. With 0, none is flipped."""

    def can_flip_in(self, test: int) -> bool:
        return True

    @abstractmethod
    def clock(self) -> float:
        """In seconds, for the cost of a step."""

    def shortest(self, tests: NDArray[np.bool_], most: int) -> list[int]:
        """As many of these tests as the effort allows, and at least one."""
        order = sorted(np.flatnonzero(tests).tolist(), key=self.steps.__getitem__)[:most]
        within = np.cumsum([self.steps[each] for each in order]) <= self.effort.steps
        return order[: max(1, int(within.sum()))]


def spectra_of(
    tests: Sequence[Test],
    starting: Mapping[int, tuple[str, list[int]]],
    hits: Sequence[NDArray[np.uint8]],
    stacks: Sequence[Sequence[tuple[str, int]]],
) -> Observations:
    """`starting` has, by place, the function and the marks of the elements that start there.

    `hits` and `stacks` have an entry for each test. A frame is a function and a place.
    """
    places, table = sorted(starting), np.array(hits)
    frames = [(t, depth, *e) for t, each in enumerate(stacks) for depth, e in enumerate(each)]
    test, depth, line = (np.array([frame[at] for frame in frames], np.int64) for at in (0, 1, 3))
    return Observations(
        np.array(places, np.int64),
        np.array([starting[place][0] for place in places]),
        np.array([each.fails for each in tests], bool),
        np.column_stack([table[:, starting[place][1]].any(axis=1) for place in places]),
        Frames(test, depth, line, np.array([frame[2] for frame in frames], np.str_)),
        ProbeMatrix.empty(len(tests)),
        Budget(probes_per_line=0),
        0.0,
    )
