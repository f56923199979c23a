"""The rankings and scores of several localizers on the same tasks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from numbers import Real
from pathlib import Path

from vfit.errors import InputError
from vfit.evaluate.ranks import Score, Ties, score
from vfit.evaluate.run_log import NO_COST, Cost
from vfit.localize.rankers import TrainedOn
from vfit.spectra.observations import Ranking
from vfit.spectra.places import place
from vfit.tasks.edition import Edition
from vfit.tasks.family import family_in_label
from vfit.tasks.fault import Fault, Maker
from vfit.tasks.manifest import read_manifest
from vfit.tasks.task import Task
from vfit.tasks.tree import DEFINITIONS
from vfit.tasks.truth import Truth
from vfit.wording import count, some

LEAST_PROJECTS = 8
BY_FUNCTION = (
    f"With fewer than {LEAST_PROJECTS} projects, the intervals resample their faulty functions, "
    "and so hold for these projects alone."
)


@dataclass(frozen=True)
class Attempt:
    """One localizer on one task."""

    ranking: Ranking
    cost: Cost = NO_COST
    by_chance: bool = False
    """Whether it stands for a random order, and so is scored by expectation under every rule."""
    trained_on_base: bool = False
    """Whether the localizer was trained or tuned on this task's base, which flatters it."""
    shortfalls: tuple[str, ...] = ()
    """Why it gave no ranking, or why an analysis that it needs did not apply or stopped early."""
    lacking: str = ""
    """The input for lack of which it is not applicable. The task is then left out for it."""

    def rule(self, ties: Ties) -> Ties:
        return Ties.EXPECTED if self.by_chance else ties


@dataclass(frozen=True)
class TaskResult:
    task: Task
    truth: Truth
    """The truth that the rankings are scored against."""
    attempts: Mapping[str, Attempt]
    """The attempt of every localizer, if only with an empty ranking."""
    unobserved: str = ""
    """Why no localizer could run, if none could."""

    def __post_init__(self) -> None:
        require_scorable(self.task)

    @cached_property
    def scores(self) -> dict[str, Score]:
        return {name: score(self.truth, attempt.ranking) for name, attempt in self.attempts.items()}

    def is_unranked(self, localizer: str) -> bool:
        """Whether a localizer applies to the task, and names none of its elements."""
        return self.scores[localizer].line.is_empty and not self.attempts[localizer].lacking


@dataclass(frozen=True)
class Record:
    """What a report was made on and with."""

    edition: Edition = field(default_factory=Edition)
    checksum: str = ""
    """The checksum of just the report's tasks."""
    tools: dict[str, str] = field(default_factory=dict)
    """The version of each."""
    shipped: tuple[str, ...] = ()
    """The localizers that are vfit's own. A user's may have any name."""
    external: dict[str, dict[str, object]] = field(default_factory=dict)
    """The command, the files and the limits of each external localizer."""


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
    """What a localizer had of the network and the environment, if it had anything."""
    incomplete: str = ""
    """The note on tasks that the tree's manifest lists, and the tree lacks."""
    against: str = ""
    """The localizer that is compared with each other one. Without it, all pairs are compared."""
    record: Record = field(default_factory=Record)


def has_seen(trained_on: TrainedOn, task: Task) -> bool:
    """Whether a model was trained on any task of this task's family."""
    return not task.fault.family_marks.isdisjoint(_marks_of(trained_on))


@cache
def _marks_of(trained_on: TrainedOn) -> frozenset[str]:
    """A label or a checksum will do: a base that was renamed or touched up is no new program."""
    families = (family_in_label(label) for label, _ in trained_on.bases)
    return frozenset(chain(*trained_on.bases, filter(None, families)))


def bases_of(tasks: Iterable[Task]) -> TrainedOn:
    """The tasks' bases, each with its own checksum and with the hashes of its family.

    A project is listed by the hash of its family alone, so that a model holds no name of it.
    """
    found = set[tuple[str, str]]()
    for fault in (task.fault for task in tasks):
        hashes = fault.stated_family, fault.family
        if fault.truth.files and fault.made_by is Maker.PEOPLE:
            found.update(zip(hashes, hashes, strict=True))
        else:
            found.update((fault.base_task, checksum) for checksum in (fault.base_sha256, *hashes))
    return TrainedOn(frozenset(found))


def resampled_units(faults: Sequence[Fault]) -> list[str]:
    """The unit of each fault, which intervals take as an independent draw.

    The unit is the family. A few projects are too few draws, so their faulty functions stand in.
    """
    by_function = resamples_functions(faults)
    return [fault.cluster if by_function else fault.family for fault in faults]


def resamples_functions(faults: Iterable[Fault]) -> bool:
    return 0 < len({fault.family for fault in faults if fault.truth.files}) < LEAST_PROJECTS


def require_scorable(task: Task) -> None:
    if not task.fault.truth.faulty:
        raise InputError(f"{task.path}: no element lies on its faulty lines; see 'vfit validate'")


def note_on_missing_tasks(tree: Path) -> str:
    """Says which tasks of the manifest an indexed tree lacks. Empty if it has them all."""
    try:
        manifest = read_manifest(tree)
    except InputError as error:
        return f"The tree may lack tasks, as its manifest cannot be read: {error}"
    listed = (Path(name) for name in (manifest.sha256 if manifest else ()))
    definitions = (path for path in listed if path.suffix == ".yml" and path.match(DEFINITIONS))
    if not (missing := sorted(path.stem for path in definitions if not (tree / path).is_file())):
        return ""
    return (
        f"The tree lacks {count(len(missing), 'task')} that its manifest lists, so its figures "
        f"are not those of the published set: {some(missing)}."
    )


def checked_ranking(task: Task, ranking: Mapping[int, float]) -> Ranking:
    """Raises ValueError where `vfit score` would report an error."""
    counts = enumerate(task.line_counts().values())
    files = [range(place(index, 1), place(index, count + 1)) for index, count in counts]
    for line, value in ranking.items():
        if not isinstance(line, Real) or not any(
            int(line) == line and int(line) in places for places in files
        ):
            raise ValueError(f"{task.name}: {line!r} is none of its lines")
        if math.isnan(value):
            raise ValueError(f"{task.name}: the score of line {line} is NaN")
    return {int(line): float(value) for line, value in ranking.items()}
