"""Means over groups of tasks, with confidence intervals from resampling bases."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from vfit.evaluate.ranks import TOP, Level, Standing, Ties
from vfit.evaluate.results import Results, TaskResult
from vfit.spectra.formulas import Flags, Floats, Integers
from vfit.tasks.fault import Maker, UndefinedBehaviour
from vfit.tasks.result import Oracle
from vfit.tasks.task import Task
from vfit.wording import count

METRICS = (*(f"top{n}" for n in TOP), "mfr", "exam")
HEADLINE = "headline"
"""The tasks that have both passing and failing tests."""
APART = "lacking-tests"
UNSEEN, SEEN = "unseen", "trained-on"
"""The headline tasks on whose base no localizer was trained, and the others, if there are any."""
RESAMPLES = 2000
CONFIDENCE = 0.95

_RULES = list(Ties)
_FIRST_GROUPS = (HEADLINE, UNSEEN, SEEN, "omission", "not-omission", "uninitialized", APART, "all")

Interval = tuple[float, float]


@dataclass(frozen=True)
class Figures:
    """Of one localizer, level, tie rule and group. Dicts are by metric; empty without tasks."""

    tasks: int
    bases: int
    means: dict[str, float]
    per_base: dict[str, float]
    """The mean of the bases' means, in which a base with many tasks weighs no more."""
    intervals: dict[str, Interval]
    """Of `means`. Empty with fewer than two bases."""


@dataclass(frozen=True)
class Difference:
    """The first localizer's mean less the second's, on the same tasks and resamples."""

    first: str
    second: str
    means: dict[str, float]
    intervals: dict[str, Interval]


class Summary:
    def __init__(self, results: Results) -> None:
        self.results = results
        members: dict[str, list[int]] = defaultdict(list, {HEADLINE: []})
        self.trained = {
            name: seen
            for name in results.localizers
            if (seen := [e.task.name for e in results.tasks if e.attempts[name].trained_on_base])
        }
        """For each localizer that was trained on bases of these tasks, those tasks."""
        for index, each in enumerate(results.tasks):
            for group in self.groups_of(each):
                members[group].append(index)
        self.groups = [name for name in _FIRST_GROUPS if name in members]
        self.groups += sorted(set(members) - set(_FIRST_GROUPS))
        self.sizes = {group: len(members[group]) for group in self.groups}
        bases = np.array([each.task.fault.cluster for each in results.tasks])
        self._samples, self._counted = {}, {}
        applies = np.array(
            [[not e.attempts[n].lacking for n in results.localizers] for e in results.tasks]
        )
        for level in Level:
            values = np.array([_values(each, results.localizers, level) for each in results.tasks])
            for group in self.groups:
                counted = [index for index in members[group] if not np.isnan(values[index].flat[0])]
                self._counted[level, group] = counted
                self._samples[level, group] = _Sample(
                    values[counted], bases[counted], applies[counted]
                )

    def groups_of(self, result: TaskResult) -> list[str]:
        groups = _groups_of(result.task)
        if self.trained and HEADLINE in groups:
            is_seen = any(each.trained_on_base for each in result.attempts.values())
            groups.append(SEEN if is_seen else UNSEEN)
        return groups

    def label(self, localizer: str) -> str:
        """Its name in tables and plots, with a star where `warnings` has a line for it."""
        return localizer + "*" * (localizer in self.trained)

    def warnings(self) -> list[str]:
        fair = f"; the group '{UNSEEN}' has the others" if UNSEEN in self.sizes else ""
        return [
            f"* {name} was trained or tuned on the bases of {len(seen)} of the "
            f"{len(self.results.tasks)} tasks in all, which flatters it{fair}."
            for name, seen in self.trained.items()
        ] + [f"{name} ran with access to: {what}." for name, what in self.results.access.items()]

    def figures(
        self, localizer: str, level: Level, ties: Ties | None = None, group: str = HEADLINE
    ) -> Figures:
        sample, index = self._samples[level, group], self.results.localizers.index(localizer)
        return sample.figures(index, _RULES.index(ties or self.results.ties))

    def differences(self) -> list[Difference]:
        """For each pair of localizers, on the headline tasks at line level that both apply to."""
        sample, rule = self._samples[Level.LINE, HEADLINE], _RULES.index(self.results.ties)
        return [
            Difference(a, b, _named(found[0]), _intervals(_limits(found[1])))
            for (i, a), (j, b) in combinations(enumerate(self.results.localizers), 2)
            if (found := sample.difference(i, j, rule))
        ]

    def trained_on_tasks(self, localizer: str, level: Level, group: str) -> int:
        """How many of the tasks behind these figures have a base that it was trained on."""
        counted = (self.results.tasks[index] for index in self._counted[level, group])
        return sum(each.attempts[localizer].trained_on_base for each in counted)

    def cpu_seconds(self, localizer: str) -> float | None:
        """Per observed task. None for rankings from files."""
        costs = [each.attempts[localizer].cpu_seconds for each in self.results.tasks]
        known = [cost for cost in costs if cost is not None]
        return sum(known) / len(known) if known else None

    def mean_last_rank(self, localizer: str) -> float | None:
        """Of the headline tasks with several faults: the rank at which all have been hit."""
        ranks = [
            hit.rank(each.attempts[localizer].rule(self.results.ties))
            for each in self.results.tasks
            if each.task.fault.is_headline
            and not each.attempts[localizer].lacking
            and (hit := each.scores[localizer].last_hit)
        ]
        return sum(ranks) / len(ranks) if ranks else None

    def unranked(self, localizer: str) -> list[str]:
        """The tasks for which its ranking is missing or empty."""
        attempts = ((each.task.name, each.attempts[localizer]) for each in self.results.tasks)
        return [name for name, each in attempts if not (each.ranking or each.lacking)]

    def not_applicable(self, localizer: str) -> dict[str, list[str]]:
        """By the input that they lack, the tasks that count in none of its figures."""
        found = defaultdict(list)
        for each in self.results.tasks:
            if lacking := each.attempts[localizer].lacking:
                found[lacking].append(each.task.name)
        return dict(found)

    def notes_on_inputs(self) -> list[str]:
        return [
            f"{name} is not applicable to {count(len(tasks), 'task')} without {lacking}."
            for name in self.results.localizers
            for lacking, tasks in self.not_applicable(name).items()
        ]

    def shortfalls(self, localizer: str) -> dict[str, list[str]]:
        """For each, the tasks that have it, the most frequent first."""
        found = defaultdict(list)
        for each in self.results.tasks:
            for shortfall in each.attempts[localizer].shortfalls:
                found[shortfall].append(each.task.name)
        return dict(sorted(found.items(), key=lambda each: -len(each[1])))

    def leaders(self) -> list[str]:
        """By their headline EXAM at line level, best first. One that never applies is last."""
        group = HEADLINE if self.sizes[HEADLINE] else "all"
        return sorted(
            self.results.localizers,
            key=lambda name: self.figures(name, Level.LINE, group=group).means.get("exam", 2),
        )


def _groups_of(task: Task) -> list[str]:
    """All but `all` and `lacking-tests` are parts of the headline tasks."""
    fault = task.fault
    if not fault.is_headline:
        return ["all", APART]
    groups = ["all", HEADLINE, "omission" if fault.truth.omission else "not-omission"]
    if fault.undefined_behaviour is UndefinedBehaviour.UNINITIALIZED:
        groups.append("uninitialized")
    groups += map(str, fault.labels)
    if fault.truth.faults:
        groups.append("several-faults")
    if fault.made_by is not Maker.COCCINELLE:
        groups.append(f"made-by:{fault.made_by}")
    if fault.oracle is not Oracle.ASSERTION:
        groups.append(f"oracle:{fault.oracle}")
    groups.append(f"evidence:{fault.evidence.level}")
    return [*groups, f"type:{fault.type}", f"category:{fault.category}", f"difficulty:{fault.band}"]


class _Sample:
    """`values` is tasks by localizers by tie rules by metrics. `applies` has the first two."""

    def __init__(self, values: Floats, bases: np.ndarray, applies: Flags) -> None:
        self._values, self._applies = values, applies
        self._base_of = np.unique(bases, return_inverse=True)[1]
        self._of_localizer = cache(self._resample_localizer)

    def figures(self, localizer: int, rule: int) -> Figures:
        if not (tasks := int(self._applies[:, localizer].sum())):
            return Figures(0, 0, {}, {}, {})
        bases, means, per_base, limits = self._of_localizer(localizer)
        intervals = _intervals(limits[:, rule]) if bases > 1 else {}
        return Figures(tasks, bases, _named(means[rule]), _named(per_base[rule]), intervals)

    def difference(self, first: int, second: int, rule: int) -> tuple[Floats, Floats] | None:
        """The means, and those of each resample. None with fewer than two bases."""
        both = self._applies[:, first] & self._applies[:, second]
        if len(set(self._base_of[both].tolist())) < 2:
            return None
        values = self._values[both, first, rule] - self._values[both, second, rule]
        return values.mean(axis=0), _resampled(*_by_base(values, self._base_of[both]))

    def _resample_localizer(self, localizer: int) -> tuple[int, Floats, Floats, Floats]:
        counted = self._applies[:, localizer]
        values = self._values[counted, localizer]
        sums, counts = _by_base(values, self._base_of[counted])
        per_base = (sums / counts[:, None, None]).mean(axis=0)
        return len(counts), values.mean(axis=0), per_base, _limits(_resampled(sums, counts))


def _by_base(values: Floats, bases: Integers) -> tuple[Floats, Integers]:
    """The sums and the number of tasks."""
    _, base_of, counts = np.unique(bases, return_inverse=True, return_counts=True)
    sums = np.zeros((len(counts), *values.shape[1:]))
    np.add.at(sums, base_of, values)
    return sums, counts


def _resampled(sums: Floats, counts: Integers) -> Floats:
    """The tasks of one base are alike, so it is bases that are drawn."""
    drawn = _draws(len(counts))
    return np.asarray((np.tensordot(drawn, sums, 1).T / (drawn @ counts)).T)


@lru_cache(maxsize=8)
def _draws(bases: int) -> Floats:
    """Per resample, how often it has each base."""
    return np.random.default_rng(0).multinomial(bases, [1 / bases] * bases, RESAMPLES).astype(float)


def metrics_of(standing: Standing, ties: Ties) -> list[float]:
    """In the order of METRICS."""
    return [*(standing.top(n, ties) for n in TOP), standing.rank(ties), standing.exam(ties)]


def _values(result: TaskResult, localizers: list[str], level: Level) -> Floats:
    """NaN where the task does not count at this level."""
    values = np.full((len(localizers), len(_RULES), len(METRICS)), np.nan)
    for row, name in zip(values, localizers, strict=True):
        if standing := result.scores[name].at(level):
            rules = map(result.attempts[name].rule, _RULES)
            row[:] = [metrics_of(standing, rule) for rule in rules]
    return values


def _limits(resampled: Floats) -> Floats:
    return np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)


def _named(values: Floats) -> dict[str, float]:
    return dict(zip(METRICS, values.tolist(), strict=True))


def _intervals(limits: Floats) -> dict[str, Interval]:
    return {name: (low, high) for name, (low, high) in zip(METRICS, limits.T.tolist(), strict=True)}
