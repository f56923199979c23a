"""The rankings and scores of several localizers on the same tasks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain

from vfit.errors import InputError
from vfit.evaluate.ranks import Score, Ties, score
from vfit.localize.trained_on import TrainedOn
from vfit.spectra.observations import Ranking
from vfit.tasks.family import family_in_label
from vfit.tasks.task import Task
from vfit.tasks.truth import Truth


@dataclass(frozen=True)
class Attempt:
    """One localizer on one task."""

    ranking: Ranking
    cpu_seconds: float | None = None
    by_chance: bool = False
    """Whether it stands for a random order, and so is scored by expectation under every rule."""
    trained_on_base: bool = False
    """Whether the localizer was trained or tuned on this task's base, which flatters it."""
    shortfalls: tuple[str, ...] = ()
    """Where an analysis that the localizer needs does not apply, or stopped early."""
    lacking: str = ""
    """The input for lack of which it is not applicable. The task is then left out for it."""

    def rule(self, ties: Ties) -> Ties:
        return Ties.EXPECTED if self.by_chance else ties


@dataclass(frozen=True)
class TaskResult:
    task: Task
    truth: Truth
    """What it is scored against."""
    attempts: Mapping[str, Attempt]
    """By localizer. Every localizer has one, if only with an empty ranking."""
    unobserved: str = ""
    """Why no localizer could run, if none could."""

    def __post_init__(self) -> None:
        require_scorable(self.task)

    @cached_property
    def scores(self) -> dict[str, Score]:
        return {name: score(self.truth, each.ranking) for name, each in self.attempts.items()}


@dataclass(frozen=True)
class Results:
    localizers: list[str]
    tasks: list[TaskResult]
    ties: Ties
    """The rule of the headline figures."""
    settings: Mapping[str, object] = field(default_factory=dict)
    """What else it takes to repeat the figures."""
    alternatives: bool = False
    """Whether the truth takes in the locations of checked repairs."""
    access: Mapping[str, str] = field(default_factory=dict)
    """Of each localizer that had the network or variables of the environment: which."""


def has_seen(trained_on: TrainedOn, task: Task) -> bool:
    """Whether a model was trained on any task of this task's family."""
    return not task.fault.family_marks.isdisjoint(_marks_of(trained_on))


@cache
def _marks_of(trained_on: TrainedOn) -> frozenset[str]:
    """A label or a checksum will do: a base that was renamed or touched up is no new program."""
    families = (family_in_label(label) for label, _ in trained_on.bases)
    return frozenset(chain(*trained_on.bases, filter(None, families)))


def bases_of(tasks: Iterable[Task]) -> TrainedOn:
    """Each base is listed with its own checksum, and with the hashes of its family."""
    return TrainedOn(
        frozenset(
            (fault.base_task, checksum)
            for fault in (task.fault for task in tasks)
            for checksum in (fault.base_sha256, fault.stated_family, fault.family)
        )
    )


def require_scorable(task: Task) -> None:
    if not task.fault.truth.faulty:
        raise InputError(f"{task.path}: no element lies on its faulty lines; see 'vfit validate'")
