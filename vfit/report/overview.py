"""What the report shows for each setting of its controls: tables, curves and a conclusion."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from vfit.evaluate.metrics import METRICS, Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.statistics import ROUNDING_ERROR, Mean, Sample
from vfit.report.tables import NO_VALUE, Cell, Column, Content, Estimate, Table
from vfit.spectra.formulas import Floats
from vfit.wording import count, some, without_folders

CLEAR, NOISE, TOO_FEW = "clear", "may be noise", "too few bases"
"""The verdicts on a lead."""
FIRST_METRIC = "exam"

_ABOUT_BEST = " Beware that under the rule best, a localizer wins by giving all lines one score."


class Metric(NamedTuple):
    name: str
    is_percentage: bool
    """More is better for a percentage, and less for any other metric."""
    digits: int

    @property
    def heading(self) -> str:
        return f"{self.name} %" if self.is_percentage else self.name

    def written(self, value: float) -> str:
        return f"{value * 100 if self.is_percentage else value:z.{self.digits}f}"

    def estimate(self, value: float, ends: Sequence[float]) -> Estimate:
        if not ends:
            return self.written(value), "", ""
        return self.written(value), self.written(ends[0]), self.written(ends[1])


SHOWN_METRICS = {
    **{key: Metric(f"Top-{key[3:]}", True, 1) for key in METRICS if key.startswith("top")},
    "mfr": Metric("MFR", False, 1),
    "exam": Metric("EXAM", False, 3),
}


@dataclass(frozen=True)
class MetricOverview:
    """The localizers compared by one metric. Each table has the best first."""

    best: str
    conclusion: str
    leaderboard: Table
    differences: Table
    fault_types: Table


@dataclass(frozen=True)
class Overview:
    about: str
    """The tasks and the rules, for a caption."""
    tasks_caption: str
    curves: dict[str, list[float]]
    """The Top-1, Top-2 and so on of each localizer, in percent."""
    comparisons: dict[str, MetricOverview]


class _Pair(NamedTuple):
    first: int
    second: int
    tasks: int
    difference: Floats
    margin: Floats
    """The difference and its margin have a value for each tie rule and metric."""


class Overviews:
    """The overviews of one group at one level, with one kind of mean."""

    def __init__(self, summary: Summary, group: str, level: Level, mean: Mean) -> None:
        self._summary, self._group, self._level, self._mean = summary, group, level, mean
        self._labels = labels_of(summary)
        sample = summary.sample(level, group)
        self._means, self._curves = map(self._means_in, (sample, summary.curves(level, group)))
        self._by_type = {
            name: (len(of_type), self._means_in(of_type))
            for name, of_type in summary.samples_by_type(level, group).items()
        }
        self._pairs = list[_Pair]()
        for pair, totals in zip(sample.pairs, sample.differences(), strict=True):
            weighted = totals.weighted(mean)
            margin = weighted.corrected_margin(len(sample.pairs))
            self._pairs.append(_Pair(*pair, totals.tasks, weighted.mean, margin))
        self._has_same_tasks = sample.has_same_tasks
        self._counted = f"{count(len(sample), 'task')} of {count(sample.bases, 'base')}"

    def under(self, ties: Ties) -> Overview:
        rule, comparisons = list(Ties).index(ties), {}
        about = f"{self._counted} in the group {self._group}; {self._level} level, {ties} ties, "
        about += f"mean {self._mean}.{_caveats(self._summary)}"
        if note := self._summary.note_on_units(self._level, self._group):
            about += f" {note}"
        columns, rows = self._leaderboard(ties)
        for at, (key, metric) in enumerate(SHOWN_METRICS.items()):
            values = {index: float(means[rule, at]) for index, means in self._means.items()}
            order = sorted(values, key=values.__getitem__, reverse=metric.is_percentage)
            everyone = [*order, *(index for index in range(len(rows)) if index not in values)]
            leads = self._leads(everyone, metric, (rule, at))
            comparisons[key] = MetricOverview(
                self._labels[order[0]] if order else "",
                self._conclusion(metric, [(index, values[index]) for index in order], leads)
                + (_ABOUT_BEST if ties is Ties.BEST and len(order) > 1 else ""),
                Table(
                    f"The localizers by {metric.name}. Any brackets hold 95% intervals. {about}",
                    columns,
                    [rows[index] for index in everyone if order],
                ),
                Table(
                    f"Paired differences in {metric.name}, with 95% intervals that are corrected "
                    f"for {count(len(leads), 'comparison')}. {about}",
                    [
                        *(Column(heading, Content.TEXT) for heading in ("Ahead", "Behind")),
                        Column(f"Lead in {metric.heading}", Content.ESTIMATE),
                        Column("The lead is", Content.TEXT),
                        Column("Tasks", Content.NUMBER),
                    ],
                    leads,
                ),
                self._fault_types(order, metric, (rule, at), about),
            )
        curves = {
            self._labels[at]: (100 * curve[rule]).round(1).tolist()
            for at, curve in self._curves.items()
        }
        of_tasks = _tasks_caption(self._summary, self._group, self._level, ties)
        return Overview(about, of_tasks, curves, comparisons)

    def _means_in(self, sample: Sample) -> dict[int, Floats]:
        """The means of each localizer that applies to any task."""
        return {
            at: totals.weighted(self._mean).mean
            for at, totals in enumerate(sample.totals())
            if totals
        }

    def _leaderboard(self, ties: Ties) -> tuple[list[Column], list[list[Cell]]]:
        summary, rows = self._summary, list[list[Cell]]()
        for name, label in zip(summary.results.localizers, self._labels, strict=True):
            figures = summary.figures(name, self._level, ties, self._group)
            means, intervals = figures.means, figures.intervals
            if self._mean is Mean.PER_BASE:
                means, intervals = figures.per_base, figures.per_base_intervals
            estimates = (
                metric.estimate(means[key], intervals.get(key, ())) if means else (NO_VALUE, "", "")
                for key, metric in SHOWN_METRICS.items()
            )
            rows.append([label, *estimates, str(figures.tasks)])
        columns = [
            Column("Localizer", Content.TEXT),
            *(Column(metric.heading, Content.ESTIMATE) for metric in SHOWN_METRICS.values()),
            Column("Tasks", Content.NUMBER),
        ]
        if any(cost is not None for cost in summary.costs.values()):
            columns.append(Column("CPU s", Content.NUMBER))
            for row, cost in zip(rows, summary.costs.values(), strict=True):
                row.append(NO_VALUE if cost is None else f"{cost:.2f}")
        return columns, rows

    def _leads(self, order: list[int], metric: Metric, at: tuple[int, int]) -> list[list[Cell]]:
        position, rows = {index: at for at, index in enumerate(order)}, {}
        for pair in self._pairs:
            lead = pair.difference.item(at) * (1 if metric.is_percentage else -1)
            is_level = math.isclose(lead, 0, abs_tol=ROUNDING_ERROR)
            is_first_ahead = position[pair.first] < position[pair.second] if is_level else lead > 0
            ahead, behind = pair[:2] if is_first_ahead else pair[1::-1]
            lead, margin = 0 if is_level else abs(lead), pair.margin.item(at)
            ends = () if math.isnan(margin) else (lead - margin, lead + margin)
            rows[position[ahead], position[behind]] = list[Cell](
                (
                    self._labels[ahead],
                    self._labels[behind],
                    metric.estimate(lead, ends),
                    TOO_FEW if not ends else CLEAR if lead > margin else NOISE,
                    str(pair.tasks),
                )
            )
        return [rows[key] for key in sorted(rows)]

    def _conclusion(
        self, metric: Metric, values: list[tuple[int, float]], leads: list[list[Cell]]
    ) -> str:
        """`values` has the best first."""
        if not values:
            return "No task counts with these settings."
        (best, value), *others = ((self._labels[at], value) for at, value in values)
        if not others:
            return f"There is no other localizer to compare {best} with."
        level = [
            name for name, other in others if math.isclose(other, value, abs_tol=ROUNDING_ERROR)
        ]
        said = f"{best} has the best {metric.name}"
        said += f", level with {some(level)}." if level else "."
        if not self._has_same_tasks:
            said += " The localizers apply to different tasks, so each pair counts those it shares."
        ahead = {str(row[1]): row[3] for row in leads if row[0] == best}
        behind = {str(row[0]): row[3] for row in leads if row[1] == best}
        if (beaten := list(ahead.values()).count(CLEAR)) == len(others):
            rivals = "every other localizer" if len(others) > 1 else others[0][0]
            return f"{said} Its lead over {rivals} is clear."
        if beaten:
            said += f" It is clearly ahead of {beaten} of the {len(others)} others."
        rest = [name for name, _ in others if name not in level or name not in ahead]
        for sentence, names in {
            " It is clearly behind {}.": [name for name in rest if behind.get(name) == CLEAR],
            " It is behind {}, though not clearly.": [
                name for name in behind if behind[name] != CLEAR
            ],
            " Its lead over {} may be noise.": [name for name in rest if ahead.get(name) == NOISE],
            " Too few bases tell it from {}.": [
                name for name in rest if ahead.get(name) == TOO_FEW
            ],
            " It shares no task with {}.": [name for name in rest if name not in ahead | behind],
        }.items():
            said += sentence.format(some(names)) if names else ""
        return said

    def _fault_types(
        self, order: list[int], metric: Metric, at: tuple[int, int], about: str
    ) -> Table:
        headings = ("Tasks", *(self._labels[index] for index in order))
        return Table(
            f"{metric.heading} by fault type. {about}",
            [
                Column("Fault type", Content.TEXT),
                *(Column(heading, Content.NUMBER) for heading in headings),
            ],
            [
                [
                    name,
                    str(tasks),
                    *(
                        metric.written(means[index].item(at)) if index in means else NO_VALUE
                        for index in order
                    ),
                ]
                for name, (tasks, means) in self._by_type.items()
            ],
        )


def verdicts_by_exam(summary: Summary) -> Iterator[str]:
    """A sentence on the first localizer against each other one."""
    differences = summary.differences()
    corrected = ", corrected for all pairs" if len(differences) > 1 else ""
    for pair in (pair for pair in differences if pair.first == summary.results.localizers[0]):
        said = f"EXAM of {pair.first} less that of {pair.second}: {pair.means['exam']:+.3f}"
        if "exam" not in pair.corrected_intervals:
            yield f"{said}; too few bases differ, so neither is significantly better."
            continue
        low, high = pair.corrected_intervals["exam"]
        better = pair.first if high < 0 else pair.second if low > 0 else "neither"
        interval = f"95%{corrected}: {low:+.3f} to {high:+.3f}"
        yield f"{said} ({interval}); {better} is significantly better."


def tasks_table(summary: Summary, group: str, level: Level, ties: Ties) -> Table:
    labels, written = labels_of(summary), cache(_rank)
    order = list(map(summary.results.localizers.index, summary.leaders()))
    headings = ("Elements" if level is Level.LINE else "Functions", *(labels[at] for at in order))
    return Table(
        _tasks_caption(summary, group, level, ties),
        [Column("Task", Content.TEXT), *(Column(heading, Content.NUMBER) for heading in headings)],
        [
            [hits.task, str(hits.elements), *(written(hits.ranks[at]) for at in order)]
            for hits in summary.first_hits(level, ties, group)
        ],
    )


def labels_of(summary: Summary) -> list[str]:
    """A localizer is named for a folder, whose name need not be valid text."""
    labels = map(summary.label, summary.results.localizers)
    return [label.encode(errors="backslashreplace").decode() for label in labels]


def _tasks_caption(summary: Summary, group: str, level: Level, ties: Ties) -> str:
    said = f"The rank of the first hit, for the group {group}; {level} level, {ties} ties."
    return said + _caveats(summary)


def _rank(rank: float) -> str:
    return f"{rank:.1f}".removesuffix(".0") if rank else NO_VALUE


def _caveats(summary: Summary) -> str:
    """What a reader of any table or plot must know, for its caption."""
    caveats = {
        "Alternative locations count as hits.": summary.results.alternatives,
        without_folders(summary.results.incomplete): summary.results.incomplete,
        "* Trained or tuned on bases of some tasks.": summary.trained,
    }
    return "".join(f" {caveat}" for caveat, applies in caveats.items() if applies)
