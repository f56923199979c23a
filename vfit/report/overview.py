"""What the report shows for each setting of its controls: tables, curves and a conclusion."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from vfit.errors import InputError
from vfit.evaluate.metrics import METRICS, Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.statistics import ROUNDING_ERROR, Mean, Sample
from vfit.report.tables import NO_VALUE, Cell, Column, Content, Estimate, Table
from vfit.spectra.formulas import Floats
from vfit.tasks.edition import SHOWN_DIGITS
from vfit.wording import count, some, without_folders

CLEAR, NOISE, TOO_FEW = "clear", "may be noise", "too few bases"
"""The verdicts on a lead."""

_COSTS = ("CPU s", 1, 2), ("Peak MB", 10**6, 0), ("Tokens", 1, 0)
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


def shown_metrics(summary: Summary) -> dict[str, Metric]:
    """EXAM gets the digits that it takes to tell two ranks of the largest program apart."""
    most = max((len(result.truth.elements) for result in summary.results.tasks), default=1)
    return {
        **{key: Metric(f"Top-{key[3:]}", True, 1) for key in METRICS if key.startswith("top")},
        "mfr": Metric("MFR", False, 1),
        "exam": Metric("EXAM", False, max(3, math.ceil(math.log10(2 * most)) + (most > 500))),
    }


def shown_costs(summary: Summary) -> dict[str, list[str]]:
    """The costs of each localizer by their heading, without those that none of them has."""
    columns = zip(*summary.costs.values(), strict=True)
    return {
        heading: [NO_VALUE if value is None else f"{value / unit:.{digits}f}" for value in values]
        for (heading, unit, digits), values in zip(_COSTS, columns, strict=True)
        if any(value is not None for value in values)
    }


@dataclass(frozen=True)
class View:
    """The settings of a report's files, with which its page opens."""

    group: str = ""
    level: Level = Level.LINE
    metric: str = "exam"
    mean: Mean = Mean.PER_TASK

    @staticmethod
    def of(
        group: str = "", level: str = Level.LINE, metric: str = "exam", mean: str = "task"
    ) -> "View":
        """The view that these words of a user describe. Raises InputError."""
        metric, means = metric.lower().replace("-", ""), {str(own): own for own in Mean}
        means |= {"task": Mean.PER_TASK, "base": Mean.PER_BASE}
        for option, value, known in (
            ("metric", metric, METRICS),
            ("mean", mean, means),
            ("level", level, list(Level)),
        ):
            if value not in known:
                raise InputError(f"--{option} {value}: choose from {', '.join(known)}")
        return View(group, Level(level), metric, means[mean])

    def on(self, summary: Summary) -> "View":
        """The view with a group that the summary has. Raises InputError."""
        if self.group and self.group not in summary.groups:
            raise InputError(f"--group {self.group}: choose from {', '.join(summary.groups)}")
        return replace(self, group=self.group or summary.first_group)


@dataclass(frozen=True)
class MetricOverview:
    """The localizers compared by one metric. Each table has the best first."""

    best: str
    """The localizer that the conclusion is about: the best, unless the results name another."""
    heading: str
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
        self._pairs, self._metrics = list(sample.compared(mean)), shown_metrics(summary)
        self._has_same_tasks = sample.has_same_tasks
        self._counted = f"{count(len(sample), 'task')} of {summary.counted(level, group)}"

    def under(self, ties: Ties) -> Overview:
        rule, comparisons = list(Ties).index(ties), {}
        about = f"{self._counted} in the group {self._group}; {self._level} level, {ties} ties, "
        about += f"mean {self._mean}.{_caveats(self._summary)}"
        if note := self._summary.note_on_units(self._level, self._group):
            about += f" {note}"
        columns, rows = self._leaderboard(ties)
        for at, (key, metric) in enumerate(self._metrics.items()):
            values = {index: float(means[rule, at]) for index, means in self._means.items()}
            order = sorted(values, key=values.__getitem__, reverse=metric.is_percentage)
            everyone = [*order, *(index for index in range(len(rows)) if index not in values)]
            leads = self._leads(everyone, metric, (rule, at))
            subject = self._subject(order)
            comparisons[key] = MetricOverview(
                self._labels[subject] if order else "",
                metric.heading,
                self._conclusion(metric, subject, {index: values[index] for index in order}, leads)
                + (_ABOUT_BEST if ties is Ties.BEST and len(order) > 1 else ""),
                Table(
                    f"The localizers by {metric.name}. Any brackets hold 95% intervals. {about}",
                    columns,
                    [rows[index] for index in everyone if order],
                ),
                Table(
                    f"Paired differences in {metric.name}, with 95% intervals and p-values that "
                    f"are corrected for {count(len(leads), 'comparison')}. A12 is the chance that "
                    f"the one ahead does better, on a random task for each. {about}",
                    [
                        *(Column(heading, Content.TEXT) for heading in ("Ahead", "Behind")),
                        Column(f"Lead in {metric.heading}", Content.ESTIMATE),
                        Column("The lead is", Content.TEXT),
                        *(Column(heading, Content.NUMBER) for heading in ("Tasks", "p", "A12")),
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

    def _subject(self, order: list[int]) -> int:
        results = self._summary.results
        named = results.localizers.index(results.against) if results.against else None
        return named if named in order else next(iter(order), 0)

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
            means, intervals = figures.by(self._mean)
            estimates = (
                metric.estimate(means[key], intervals.get(key, ())) if means else (NO_VALUE, "", "")
                for key, metric in self._metrics.items()
            )
            rows.append([label, *estimates, str(figures.tasks)])
        columns = [
            Column("Localizer", Content.TEXT),
            *(Column(metric.heading, Content.ESTIMATE) for metric in self._metrics.values()),
            Column("Tasks", Content.NUMBER),
        ]
        for heading, costs in shown_costs(summary).items():
            columns.append(Column(heading, Content.NUMBER))
            for row, cost in zip(rows, costs, strict=True):
                row.append(cost)
        return columns, rows

    def _leads(self, order: list[int], metric: Metric, at: tuple[int, int]) -> list[list[Cell]]:
        position, rows = {index: at for at, index in enumerate(order)}, {}
        for pair in self._pairs:
            lead = pair.difference.mean.item(at) * (1 if metric.is_percentage else -1)
            is_level = math.isclose(lead, 0, abs_tol=ROUNDING_ERROR)
            is_first_ahead = position[pair.first] < position[pair.second] if is_level else lead > 0
            ahead, behind = pair[:2] if is_first_ahead else pair[1::-1]
            lead, margin = 0 if is_level else abs(lead), pair.margin.item(at)
            ends = () if math.isnan(margin) else (lead - margin, lead + margin)
            above, p_value = pair.superiority.item(at), pair.p_value.item(at)
            rows[position[ahead], position[behind]] = list[Cell](
                (
                    self._labels[ahead],
                    self._labels[behind],
                    metric.estimate(lead, ends),
                    TOO_FEW if not ends else CLEAR if lead > margin else NOISE,
                    str(pair.tasks),
                    NO_VALUE if math.isnan(p_value) else written_p(p_value),
                    f"{above if is_first_ahead == metric.is_percentage else 1 - above:.2f}",
                )
            )
        return [rows[key] for key in sorted(rows)]

    def _conclusion(
        self, metric: Metric, subject: int, values: dict[int, float], leads: list[list[Cell]]
    ) -> str:
        """A few sentences on one localizer. `values` has the best first."""
        if not values:
            return "No task counts with these settings."
        best, value = self._labels[subject], values[subject]
        if not (others := [(self._labels[at], own) for at, own in values.items() if at != subject]):
            return f"There is no other localizer to compare {best} with."
        level = [
            name for name, other in others if math.isclose(other, value, abs_tol=ROUNDING_ERROR)
        ]
        place = 1 + sum(name not in level for name, _ in others[: list(values).index(subject)])
        said = f"{best} is number {place} of {len(values)} by {metric.name}"
        said = f"{best} has the best {metric.name}" if place == 1 else said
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
        rest = [name for name, _ in others if name not in level or name not in ahead | behind]
        for sentence, names in {
            " It is clearly behind {}.": [name for name in rest if behind.get(name) == CLEAR],
            " It is behind {}, though not clearly.": [
                name for name in rest if behind.get(name) in (NOISE, TOO_FEW)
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


def verdicts(summary: Summary, view: View) -> Iterator[str]:
    """A sentence on one localizer against each other one: the named one, or else the first."""
    differences, results = summary.differences(view.level, view.group, view.mean), summary.results
    key, metric = view.metric, shown_metrics(summary)[view.metric]
    pairs = count(len(differences), "comparison") if results.against else "all pairs"
    corrected = f", corrected for {pairs}" if len(differences) > 1 else ""

    def signed(value: float) -> str:
        return f"{value * (100 if metric.is_percentage else 1):+.{metric.digits}f}"

    for pair in differences:
        if pair.first != (results.against or results.localizers[0]):
            continue
        said = (
            f"{metric.name} of {pair.first} less that of {pair.second}: {signed(pair.means[key])}"
        )
        if key not in pair.corrected_intervals:
            yield f"{said}; too few bases differ, so neither is significantly better."
            continue
        low, high = pair.corrected_intervals[key]
        higher, lower = (pair.first, pair.second) if low > 0 else (pair.second, pair.first)
        better = "neither" if low <= 0 <= high else higher if metric.is_percentage else lower
        figures = f"{signed(low)} to {signed(high)}, p = {written_p(pair.p_values[key])}"
        yield (
            f"{said} (95%{corrected}: {figures}; A12 = {pair.a12[key]:.2f}); "
            f"{better} is significantly better."
        )


def written_p(value: float) -> str:
    return f"{value:.1e}" if value < 0.001 else f"{value:.3f}"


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
    record = summary.results.record
    checksum = record.checksum[:SHOWN_DIGITS]
    origin = f" of {record.edition}" if record.edition.number else ""
    caveats = {
        f"The report's tasks{origin} have the checksum {checksum}.": checksum,
        "Alternative locations count as hits.": summary.results.alternatives,
        without_folders(summary.results.incomplete): summary.results.incomplete,
        "* Trained or tuned on bases of some tasks.": summary.trained,
    }
    return "".join(f" {caveat}" for caveat, applies in caveats.items() if applies)
