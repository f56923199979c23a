"""What the engine asks of a driver, and what it gets back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfit.errors import VfitError
from vfit.spectra.formulas import Flags, Integers
from vfit.spectra.observations import Observations
from vfit.syntax.probes import Probes
from vfit.tasks.edit import Edit
from vfit.tasks.suite import Test

SHOWN_BYTES = 4096
"""How much of a run's output is kept for a person to read. single_file/runtime.c has this too."""
FLIP = b"__vfit_flip(!!(%s))"
"""Stands for a condition, so that one of its evaluations can be flipped."""

Numbers = NDArray[np.uint64]


class Unobservable(VfitError):
    """A program gives no observations. The message is the reason, and reads on from its name."""


class NothingFails(Unobservable):
    def __init__(self, notes: Sequence[str] = ()) -> None:
        super().__init__("no test fails, so there is nothing to localize")
        self.notes = tuple(notes)


class NotBuilt(VfitError):
    """A mutant does not compile."""


class Ending(Enum):
    """How a run ends, in the order of the runtime's enum. A value reads on from "the run"."""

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


CODES = {ending: code for code, ending in enumerate(Ending)}


def step_budget(steps_of_base: int) -> int:
    """A mutant that runs longer than this counts as hanging."""
    return 10 * steps_of_base + 10_000


class PlacedEdit(NamedTuple):
    """A mutant: an edit to the file of a place, within the statement that starts there."""

    place: int
    edit: Edit


class Request(NamedTuple):
    tests: Sequence[int]
    """A run is made for each."""
    mutant: PlacedEdit | None = None
    flips: Sequence[int] = ()
    """The evaluation to flip in each run of a mutant with a FLIP, from 1. With 0 none is."""
    covers: bool = True
    """Whether the runs must have their blocks. If not, they may have those of their first run."""


class Cost(NamedTuple):
    """What a request would take if its mutant changed nothing."""

    steps: int
    seconds: float
    memory: int
    """The bytes that its runs occupy."""


@dataclass(frozen=True)
class Runs:
    """The record of some runs. Each array has a row for each run."""

    ending: Numbers
    """One of CODES."""
    passes: Flags
    steps: Numbers
    result: Numbers
    """A hash of what the test sees of the run, such as its output."""
    stack: Numbers
    """A hash of the stack where the run failed."""
    evaluations: Numbers
    """How often a FLIP was evaluated."""
    flipped_at: Numbers
    """The steps before the flip."""
    blocks: Flags
    """Runs by the basic blocks of the source, which are the same in every build."""


@dataclass(frozen=True)
class Trace:
    """The distinct jumps between basic blocks that a test takes, in the order of their first time.

    Blocks are numbered as in `Traces`. A call from outside the sources leaves block 0.
    """

    left: NDArray[np.uint32]
    entered: NDArray[np.uint32]
    is_call: Flags
    steps_ago: NDArray[np.uint32]
    """The steps from the last time of each jump to the end of the test."""
    calls_ago: NDArray[np.uint32]
    """Likewise in calls that the test makes into the sources."""


@dataclass(frozen=True)
class Traces:
    of_tests: Sequence[Trace]
    first_places: Integers
    """The place at which each block starts, or 0."""
    last_places: Integers
    """The place of the statement that ends each block, or 0."""
    blocks: Integers
    places: Integers
    """The last two arrays pair each block with each of its statements."""


@dataclass(frozen=True)
class Failure:
    """What a failing test tells beside its message."""

    check: bytes = b""
    """The test's own source up to the check that failed, if the message names that place."""
    memory: tuple[int, ...] = ()
    """The places at which a sanitizer says that the memory was allocated or freed."""
    place: tuple[str, int] | None = None
    """The file of the project and the line of that check."""


@dataclass(frozen=True)
class Baseline:
    """The first runs of a faulty program's tests."""

    tests: Sequence[Test]
    runs: Runs
    steps: list[int]
    """The length of each test, or of the command that it is a part of."""
    observed: Observations
    """The coverage, the stacks and the messages."""
    texts: Mapping[str, bytes]
    """The files whose lines are ranked."""
    is_recorded: bool = True
    """Whether a task states how the tests end, so that none can be left out as flaky."""
    block_of_line: Integers | None = None
    """The column of `runs.blocks` for each observed line. A single file does not say."""
    traces: Traces | None = None
    """The jumps of each test. A single file has none."""
    failures: Mapping[int, Failure] = field(default_factory=dict)
    usual_output: Sequence[bytes] = ()
    """A sample of what the passing tests print."""


@dataclass(frozen=True)
class Effort:
    """How far the analyses go. All are counts, so that no result depends on the machine's load."""

    lines: int
    """The lines that get guided probes."""
    conditions: int
    """The conditions that are flipped."""
    first_probes: int
    """The guided probes of the first round, for each line."""
    promising_lines: int
    further_probes: int
    """The guided probes of the second round, for each promising line."""
    failing_tests: int
    first_passing_tests: int
    broken_share: float
    """The share of those that a probe may break, and still meet the further ones."""
    passing_tests: int
    test_steps: float
    """The steps that the chosen failing tests may take together, and the passing ones too."""
    evaluations: int
    """The latest evaluations of one condition that are flipped in one test."""
    earlier_evaluations: int
    """The further ones, which are spread over the rest of the run."""
    probe_steps: int
    """The steps of all of the papers' probes."""
    guided_steps: int
    """The steps of one round of guided probes."""
    flip_steps: int


class Driver(ABC):
    """All that differs between a single file and a project. It sees nothing of the answer."""

    effort: ClassVar[Effort]
    threads = 1
    """How many runs `run_all` makes at once."""

    @abstractmethod
    def run_tests(self) -> Baseline:
        """Finds the tests if none are given, and runs them. Raises Unobservable."""

    @abstractmethod
    def probes_at(self, place: int, seed: int) -> tuple[Probes, int] | None:
        """The probes of the code around a place, and its line as they count it.

        That code is parsed when it is first asked for. None if it cannot be rewritten.
        """

    @abstractmethod
    def plan(self, mutants: Sequence[PlacedEdit]) -> None:
        """Has these mutants take the place of all earlier ones in the next build."""

    @abstractmethod
    def build(self) -> None: ...

    @abstractmethod
    def is_switched(self, mutant: PlacedEdit) -> bool:
        """Whether a mutant is part of the build. Any other needs its own, or has none."""

    @abstractmethod
    def reaching(self, mutant: PlacedEdit) -> Flags:
        """Whether the mutant can change each test's run."""

    @abstractmethod
    def run(self, request: Request) -> Runs:
        """Raises NotBuilt."""

    def cost_of(self, request: Request) -> Cost | None:
        """None unless the request is better made along with others, by `run_all`."""
        return None

    def overhead_of(self, request: Request) -> int:
        """What it costs to start a request's runs, in steps that take as long."""
        return 0

    def run_all(self, requests: Sequence[Request]) -> list[Runs]:
        return list(map(self.run, requests))

    @abstractmethod
    def clock(self) -> float:
        """Seconds, by which the cost of the observations is shared out."""

    @abstractmethod
    def finish(self, observed: Observations) -> Observations:
        """Frees the mutants, and gives the observations with their cost in CPU seconds."""
