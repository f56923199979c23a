"""The figures of each localizer, for each group of tasks."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from statistics import fmean

import numpy as np

from vfit.evaluate.ranks import TOP, Level, Standing, Ties
from vfit.evaluate.results import (
    BY_FUNCTION,
    Results,
    TaskResult,
    resampled_units,
    resamples_functions,
)
from vfit.evaluate.run_log import Cost
from vfit.evaluate.statistics import Mean, Sample, Totals
from vfit.spectra.formulas import Floats
from vfit.tasks.fault import Label, Maker, UndefinedBehaviour
from vfit.tasks.result import Oracle
from vfit.tasks.task import Task
from vfit.wording import count, without_folders

METRICS = (*(f"top{n}" for n in TOP), "mfr", "exam")
HEADLINE = "headline"
"""The tasks that have both passing and failing tests, and show no new feature."""
APART, FEATURES, ALL = "lacking-tests", str(Label.NEW_FEATURE), "all"
UNSEEN, SEEN = "unseen", "trained-on"
"""The headline tasks on whose base no localizer was trained, and the others, if there are any."""
LONGEST_LIST = 20
"""The curves of Top-N end at this N."""

_RULES = list(Ties)
_MORE_IS_BETTER = [name.startswith("top") for name in METRICS]
_FIRST_GROUPS = (HEADLINE, UNSEEN, SEEN, "omission", "not-omission", "uninitialized", APART, ALL)

Interval = tuple[float, float]


@dataclass(frozen=True)
class Figures:
    """The metrics of one localizer, level, tie rule and group. They are empty without tasks."""

    tasks: int
    bases: int
    means: dict[str, float]
    per_base: dict[str, float]
    """The mean of the bases' means, in which a base with many tasks weighs no more."""
    intervals: dict[str, Interval]
    """The intervals of the means, which need at least two bases."""
    per_base_intervals: dict[str, Interval] = field(default_factory=dict)

    def by(self, mean: Mean) -> tuple[dict[str, float], dict[str, Interval]]:
        """The means of this kind, and their intervals."""
        if mean is Mean.PER_BASE:
            return self.per_base, self.per_base_intervals
        return self.means, self.intervals


@dataclass(frozen=True)
class Difference:
    """The first localizer's mean less the second's, on the same tasks and resamples."""

    first: str
    second: str
    means: dict[str, float]
    intervals: dict[str, Interval]
    corrected_intervals: dict[str, Interval]
    """Wide enough to hold for all pairs at once. A metric is missing if too few bases differ."""
    p_values: dict[str, float]
    """Two-sided, and corrected as those intervals are."""
    a12: dict[str, float]
    """The chance that the first does better on a random task than the second on another."""


@dataclass(frozen=True)
class FirstHits:
    task: str
    elements: int
    """How many are ranked. At function level, they are functions."""
    ranks: list[float]
    """The rank by each localizer, or 0 where it is not applicable."""


class Summary:
    def __init__(self, results: Results) -> None:
        self.results = results
        members: dict[str, list[int]] = defaultdict(list, {HEADLINE: []})
        self.trained = {
            name: seen
            for name in results.localizers
            if (
                seen := [
                    result.task.name
                    for result in results.tasks
                    if result.attempts[name].trained_on_base
                ]
            )
        }
        """The tasks on whose base each localizer was trained, if there are any."""
        for index, result in enumerate(results.tasks):
            for group in self.groups_of(result):
                members[group].append(index)
        self.groups = [name for name in _FIRST_GROUPS if name in members]
        self.groups += sorted(set(members) - set(_FIRST_GROUPS))
        self.sizes = {group: len(members[group]) for group in self.groups}
        self._standings = {level: Standings(results, level) for level in Level}
        self._counted = {
            (level, group): [at for at in members[group] if standings.elements[at]]
            for level, standings in self._standings.items()
            for group in self.groups
        }
        self._by_function = {
            key
            for key, tasks in self._counted.items()
            if resamples_functions(results.tasks[at].task.fault for at in tasks)
        }
        self._figures = cache(self._figures_of_all)

    @property
    def first_group(self) -> str:
        """The group that is shown first."""
        return HEADLINE if self.sizes[HEADLINE] else ALL

    def groups_of(self, result: TaskResult) -> list[str]:
        groups = _groups_of(result.task)
        if self.trained and HEADLINE in groups:
            is_seen = any(attempt.trained_on_base for attempt in result.attempts.values())
            groups.append(SEEN if is_seen else UNSEEN)
        return groups

    def label(self, localizer: str) -> str:
        """A localizer's name in tables and plots, with a star where `warnings` explains one."""
        return f"{localizer}*" if localizer in self.trained else localizer

    def warnings(self) -> list[str]:
        fair = f"; the group '{UNSEEN}' has the others" if UNSEEN in self.sizes else ""
        return [
            f"* {name} was trained or tuned on the bases of {len(seen)} of the "
            f"{len(self.results.tasks)} tasks in all, which flatters it{fair}."
            for name, seen in self.trained.items()
        ] + [f"{name} ran with access to: {what}." for name, what in self.results.access.items()]

    def note_on_units(self, level: Level, group: str) -> str:
        """Says that these figures resample functions. Empty where they resample families."""
        return BY_FUNCTION if (level, group) in self._by_function else ""

    def figures(
        self, localizer: str, level: Level, ties: Ties | None = None, group: str = HEADLINE
    ) -> Figures:
        return self._figures(level, group)[localizer][ties or self.results.ties]

    def sample(self, level: Level, group: str) -> Sample:
        """The group's sample, with values for each tie rule and metric."""
        return self._sample(self._standings[level].metrics, level, self._counted[level, group])

    def curves(self, level: Level, group: str) -> Sample:
        """The group's sample, with Top-1, Top-2 and so on for each tie rule."""
        return self._sample(self._standings[level].curves, level, self._counted[level, group])

    def samples_by_type(self, level: Level, group: str) -> dict[str, Sample]:
        """The group's sample, split by fault type."""
        members = defaultdict(list)
        for at in self._counted[level, group]:
            members[self.results.tasks[at].task.fault.type].append(at)
        values = self._standings[level].metrics
        return {name: self._sample(values, level, members[name]) for name in sorted(members)}

    def first_hits(self, level: Level, ties: Ties, group: str) -> list[FirstHits]:
        """The first hits of each task of the group that counts at this level."""
        standings, counted = self._standings[level], self._counted[level, group]
        ranks = standings.metrics[standings.rows[counted], _RULES.index(ties), METRICS.index("mfr")]
        return [
            FirstHits(self.results.tasks[at].task.name, standings.elements[at], own)
            for at, own in zip(counted, ranks.tolist(), strict=True)
        ]

    def differences(
        self, level: Level = Level.LINE, group: str = HEADLINE, mean: Mean = Mean.PER_TASK
    ) -> list[Difference]:
        """The differences of the compared pairs, on the tasks of a group that both apply to."""
        names, rule, found = self.results.localizers, _RULES.index(self.results.ties), []
        for pair in self.sample(Level(level), group).compared(Mean(mean)):
            if len((totals := pair.difference).counts) > 1:
                means, margin, above = totals.mean[rule], pair.margin[rule], pair.superiority[rule]
                limits = np.where(totals.differs_enough(1), totals.limits(), np.nan)
                found.append(
                    Difference(
                        names[pair.first],
                        names[pair.second],
                        _named(means),
                        _intervals(limits[:, rule]),
                        _intervals(np.array([means - margin, means + margin])),
                        _named(pair.p_value[rule]),
                        _named(np.where(_MORE_IS_BETTER, above, 1 - above)),
                    )
                )
        return found

    def counted(self, level: Level, group: str) -> str:
        """The bases and projects of the tasks behind some figures, in words."""
        faults = [self.results.tasks[at].task.fault for at in self._counted[level, group]]
        projects = len({fault.family for fault in faults if fault.truth.files})
        bases = len({fault.family for fault in faults if not fault.truth.files})
        parts = [count(bases, "base")] if bases or not projects else []
        return " and ".join([*parts, count(projects, "project")] if projects else parts)

    def trained_on_tasks(self, localizer: str, level: Level, group: str) -> int:
        """How many of the tasks behind these figures have a base that it was trained on."""
        counted = (self.results.tasks[index] for index in self._counted[level, group])
        return sum(result.attempts[localizer].trained_on_base for result in counted)

    @cached_property
    def costs(self) -> dict[str, Cost]:
        """Each localizer's mean CPU time and tokens for a task, and its highest use of memory."""
        found = {}
        for name in self.results.localizers:
            costs = [result.attempts[name].cost for result in self.results.tasks]
            seconds, memory, tokens = (
                [value for cost in costs if (value := cost[at]) is not None] for at in range(3)
            )
            found[name] = Cost(
                fmean(seconds) if seconds else None,
                max(memory, default=None),
                fmean(tokens) if tokens else None,
            )
        return found

    def mean_last_rank(self, localizer: str) -> float | None:
        """The mean rank at which all faults are hit, in headline tasks that have several."""
        ranks = [
            hit.rank(result.attempts[localizer].rule(self.results.ties))
            for result in self.results.tasks
            if result.task.fault.is_headline
            and not result.attempts[localizer].lacking
            and (hit := result.scores[localizer].last_hit)
        ]
        return sum(ranks) / len(ranks) if ranks else None

    def unranked(self, localizer: str) -> list[str]:
        """The tasks for which a localizer's ranking is missing, or names no element."""
        return [result.task.name for result in self.results.tasks if result.is_unranked(localizer)]

    def not_applicable(self, localizer: str) -> dict[str, list[str]]:
        """The tasks that count in none of a localizer's figures, by the input they lack."""
        found = defaultdict(list)
        for result in self.results.tasks:
            if lacking := result.attempts[localizer].lacking:
                found[lacking].append(result.task.name)
        return dict(found)

    def notes_on_inputs(self) -> list[str]:
        return [
            f"{name} is not applicable to {count(len(tasks), 'task')} without {lacking}."
            for name in self.results.localizers
            for lacking, tasks in self.not_applicable(name).items()
        ]

    def shortfalls(self, localizer: str) -> dict[str, list[str]]:
        """The tasks that have each shortfall, the most frequent first."""
        found = defaultdict(list)
        for result in self.results.tasks:
            for shortfall in result.attempts[localizer].shortfalls:
                found[without_folders(shortfall)].append(result.task.name)
        return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))

    def leaders(self) -> list[str]:
        """The localizers by their EXAM at line level, best first. One without tasks is last."""
        group = self.first_group
        return sorted(
            self.results.localizers,
            key=lambda name: self.figures(name, Level.LINE, group=group).means.get("exam", 2),
        )

    def _sample(self, values: Floats, level: Level, tasks: list[int]) -> Sample:
        units = resampled_units([self.results.tasks[at].task.fault for at in tasks])
        bases = np.unique(units, return_inverse=True)[1]
        names, against = self.results.localizers, self.results.against
        rows = self._standings[level].rows[tasks]
        return Sample(values, rows, bases, names.index(against) if against else None)

    def _figures_of_all(self, level: Level, group: str) -> dict[str, dict[Ties, Figures]]:
        totals = self.sample(level, group).totals()
        return dict(zip(self.results.localizers, map(_figures_by_rule, totals), strict=True))


def _groups_of(task: Task) -> list[str]:
    """All but `all`, `lacking-tests` and `new-feature` are parts of the headline tasks."""
    fault = task.fault
    if not fault.is_headline:
        is_feature = set(fault.labels) - {Label.COMPILER_DEPENDENT} == {Label.NEW_FEATURE}
        return [ALL, FEATURES if is_feature else APART]
    groups = [ALL, HEADLINE, "omission" if fault.truth.omission else "not-omission"]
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


class Standings:
    """The standings of all tasks and localizers at one level. Equal ones are scored once."""

    def __init__(self, results: Results, level: Level) -> None:
        numbers = dict[tuple[Standing, bool], int]()
        self.rows = np.zeros((len(results.tasks), len(results.localizers)), np.int64)
        """An index into `metrics` for each task and localizer, as `Sample` takes them."""
        self.elements = [0] * len(results.tasks)
        """How many each task ranks. It is 0 for a task that does not count at this level."""
        self._distinct = list[tuple[Standing, list[Ties]]]()
        for task, result in enumerate(results.tasks):
            for localizer, name in enumerate(results.localizers):
                standing, attempt = result.scores[name].at(level), result.attempts[name]
                self.elements[task] = standing.total if standing else 0
                if standing and not attempt.lacking:
                    if (key := (standing, attempt.by_chance)) not in numbers:
                        self._distinct.append((standing, list(map(attempt.rule, _RULES))))
                        numbers[key] = len(self._distinct)
                    self.rows[task, localizer] = numbers[key]

    @cached_property
    def metrics(self) -> Floats:
        values = np.zeros((len(self._distinct) + 1, len(_RULES), len(METRICS)))
        for row, (standing, rules) in zip(values[1:], self._distinct, strict=True):
            row[:] = [metrics_of(standing, rule) for rule in rules]
        return values

    def values(self, metric: str, ties: Ties) -> Floats:
        """A row for each task that counts for all localizers, with a value for each of those."""
        rows = self.rows[self.rows.all(axis=1)]
        return np.asarray(self.metrics[rows, _RULES.index(ties), METRICS.index(metric)])

    @cached_property
    def curves(self) -> Floats:
        values = np.zeros((len(self._distinct) + 1, len(_RULES), LONGEST_LIST))
        for row, (standing, rules) in zip(values[1:], self._distinct, strict=True):
            for n in range(standing.first, LONGEST_LIST + 1):
                row[:, n - 1] = [standing.top(n, rule) for rule in rules]
        return values


def metrics_of(standing: Standing, ties: Ties) -> list[float]:
    """The values of a standing, in the order of METRICS."""
    return [*(standing.top(n, ties) for n in TOP), standing.rank(ties), standing.exam(ties)]


def _figures_by_rule(totals: Totals | None) -> dict[Ties, Figures]:
    if totals is None:
        return dict.fromkeys(_RULES, Figures(0, 0, {}, {}, {}))
    per_base = totals.weighted(Mean.PER_BASE)
    limits, per_base_limits = totals.limits(), per_base.limits()
    return {
        ties: Figures(
            totals.tasks,
            len(totals.counts),
            _named(totals.mean[rule]),
            _named(per_base.mean[rule]),
            _intervals(limits[:, rule]),
            _intervals(per_base_limits[:, rule]),
        )
        for rule, ties in enumerate(_RULES)
    }


def _named(values: Floats) -> dict[str, float]:
    return dict(zip(METRICS, values.tolist(), strict=True))


def _intervals(limits: Floats) -> dict[str, Interval]:
    ends = zip(METRICS, limits.T.tolist(), strict=True)
    return {name: (low, high) for name, (low, high) in ends if not math.isnan(low)}
