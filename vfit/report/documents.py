"""The figures as JSON and CSV."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import product

from vfit import __version__
from vfit.evaluate.metrics import HEADLINE, METRICS, Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.results import Results
from vfit.evaluate.statistics import CONFIDENCE, RESAMPLES
from vfit.tasks.tables import csv_text
from vfit.wording import without_folders

Row = list[str | float | None]


def scores_json(summary: Summary) -> str:
    results = summary.results
    document = {
        "format_version": 1,
        "vfit": __version__,
        "ties": results.ties,
        "alternatives": results.alternatives,
        "settings": {**results.settings, "confidence": CONFIDENCE, "resamples": RESAMPLES},
        **({"incomplete": without_folders(results.incomplete)} if results.incomplete else {}),
        "groups": summary.sizes,
        "unobserved": [
            {"task": e.task.name, "reason": without_folders(e.unobserved)}
            for e in results.tasks
            if e.unobserved
        ],
        "localizers": {name: _localizer(summary, name) for name in results.localizers},
        "differences": list(map(asdict, summary.differences())),
    }
    return json.dumps(document, allow_nan=False) + "\n"


def _localizer(summary: Summary, name: str) -> dict[str, object]:
    breakdown = {
        ties: {
            group: {level: _plain(summary, name, level, ties, group) for level in Level}
            for group in summary.groups
        }
        for ties in Ties
    }
    return {
        **{level: _plain(summary, name, level, summary.results.ties, HEADLINE) for level in Level},
        "mean_last_rank": summary.mean_last_rank(name),
        "cpu_seconds_per_task": summary.costs[name],
        "unranked": summary.unranked(name),
        "not_applicable": summary.not_applicable(name),
        "access": summary.results.access.get(name),
        "shortfalls": summary.shortfalls(name),
        "trained_on": summary.trained.get(name, []),
        "breakdown": breakdown,
    }


def _plain(summary: Summary, name: str, level: Level, ties: Ties, group: str) -> dict[str, object]:
    figures = summary.figures(name, level, ties, group)
    return {
        "tasks": figures.tasks,
        **{metric: figures.means.get(metric) for metric in METRICS},
        "bases": figures.bases,
        "resampled": _resampled(summary, level, group),
        "intervals": figures.intervals,
        "per_base": figures.per_base,
        "per_base_intervals": figures.per_base_intervals,
    }


def _resampled(summary: Summary, level: Level, group: str) -> str:
    return "functions" if summary.note_on_units(level, group) else "families"


def summary_csv(summary: Summary) -> str:
    parts = ("", "_low", "_high", "_per_base")
    header: Row = ["localizer", "level", "ties", "group", "tasks", "bases"]
    header += [
        *(metric + part for metric in METRICS for part in parts),
        "cpu_seconds_per_task",
        "trained_on_tasks",
        "resampled",
    ]
    return csv_text([header, *_summary_rows(summary)])


def _summary_rows(summary: Summary) -> Iterator[Row]:
    for name in summary.results.localizers:
        cost = summary.costs[name]
        for level, ties, group in product(Level, Ties, summary.groups):
            figures = summary.figures(name, level, ties, group)
            row: Row = [name, level, ties, group, figures.tasks, figures.bases]
            for metric in METRICS:
                interval = figures.intervals.get(metric, (None, None))
                row += [figures.means.get(metric), *interval, figures.per_base.get(metric)]
            row += [cost, summary.trained_on_tasks(name, level, group)]
            yield [*row, _resampled(summary, level, group)]


def tasks_csv(results: Results) -> str:
    header: Row = [
        "task",
        "localizer",
        "base",
        "type",
        "category",
        "difficulty",
        "headline",
        "omission",
    ]
    header += [f"{level}_{part}" for level in Level for part in ("elements", *Ties)]
    header += ["cpu_seconds", "unobserved", "trained_on", *(f"last_{ties}" for ties in Ties)]
    header += ["evidence", "family", "lacks", "unranked"]
    return csv_text([header, *_task_rows(results)])


def _task_rows(results: Results) -> Iterator[Row]:
    for each, name in product(results.tasks, results.localizers):
        fault, attempt = each.task.fault, each.attempts[name]
        row: Row = [each.task.name, name, fault.base_task, fault.type, fault.category, fault.band]
        row += [int(fault.is_headline), int(fault.truth.omission)]
        for standing in (None if attempt.lacking else each.scores[name].at(e) for e in Level):
            row.append(standing.total if standing else None)
            row += [standing.rank(attempt.rule(ties)) if standing else None for ties in Ties]
        row += [attempt.cpu_seconds, without_folders(each.unobserved), int(attempt.trained_on_base)]
        last = each.scores[name].last_hit or each.scores[name].line
        row += [None if attempt.lacking else last.rank(attempt.rule(ties)) for ties in Ties]
        row += [str(fault.evidence.level), fault.family, attempt.lacking]
        yield [*row, int(each.is_unranked(name))]
