"""The HTML report: one file that needs no network.

Its figures are worked out here, for every setting of the controls.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import yaml

from vfit import __version__
from vfit.errors import InputError
from vfit.evaluate.evaluation import NO_UNDO
from vfit.evaluate.metrics import ALL, Summary
from vfit.evaluate.ranks import Level, Ties, key_of
from vfit.evaluate.results import Attempt, TaskResult
from vfit.evaluate.statistics import Mean
from vfit.inject.spec import fault_types
from vfit.report import tables
from vfit.report.overview import (
    CLEAR,
    Overviews,
    View,
    labels_of,
    shown_costs,
    shown_metrics,
    tasks_table,
)
from vfit.report.templates import own_text, render, shown
from vfit.spectra.places import place
from vfit.tasks.edit import shared_prefix
from vfit.tasks.truth import NO_FUNCTION
from vfit.wording import some, without_folders

_SCRIPTS = ("address", "tables", "drawing", "plots", "overview", "task", "main")


def page(summary: Summary, title: str, view: View) -> str:
    results, labels, terms = summary.results, labels_of(summary), terms_of(summary)
    return render(
        "page.html",
        _SCRIPTS,
        _parts(summary),
        title=title,
        version=__version__,
        summary=summary,
        results=results,
        controls=controls_of(summary),
        terms=terms,
        unobserved={
            result.task.name: without_folders(result.unobserved)
            for result in results.tasks
            if result.unobserved
        },
        data={
            "firstView": {**asdict(view), "ties": results.ties},
            "localizers": [labels[results.localizers.index(name)] for name in summary.leaders()],
            "terms": terms,
            "noValue": tables.NO_VALUE,
            "clear": CLEAR,
            "latex": {
                "head": tables.LATEX_HEAD,
                "escapes": tables.LATEX_ESCAPES,
                "mostRows": tables.MOST_ROWS_ON_A_PAGE,
            },
        },
        costs=shown_costs(summary),
        shortfalls={
            label: {reason: some(tasks) for reason, tasks in found.items()}
            for name, label in zip(results.localizers, labels, strict=True)
            if (found := summary.shortfalls(name))
        },
    )


def _parts(summary: Summary) -> Iterator[tuple[str, object]]:
    for group, level, mean in product(summary.groups, Level, Mean):
        overviews = Overviews(summary, group, level, mean)
        yield f"overview {group} {level} {mean}", {ties: overviews.under(ties) for ties in Ties}
    for level, ties in product(Level, Ties):
        yield f"tasks {level} {ties}", tasks_table(summary, ALL, level, ties)
    index, leaders = [], summary.leaders()
    for number, batch in enumerate(batches_of(summary.results.tasks)):
        index += [(result.task.name, number, summary.groups_of(result)) for result in batch]
        yield f"details {number}", details_of(batch, leaders)
    yield "index", index


class Option(NamedTuple):
    value: str
    text: str
    explanation: str


@dataclass(frozen=True)
class Control:
    name: str
    """The control's key in the page's address."""
    label: str
    options: list[Option]


def controls_of(summary: Summary) -> list[Control]:
    texts, types = _explanations(), _fault_types()

    def group(name: str) -> Option:
        kind, _, value = name.partition(":")
        explanation = texts["groups"].get(name) or texts["groups"][kind].format(value)
        if kind == "type" and value in types:
            explanation += f" {types[value]}"
        return Option(name, f"{name} ({summary.sizes[name]})", explanation)

    metrics = [
        Option(key, metric.name, texts["metrics"][metric.name])
        for key, metric in shown_metrics(summary).items()
    ]
    return [
        Control("group", "Group", list(map(group, summary.groups))),
        Control(
            "level", "Level", [Option(level, level, texts["levels"][level]) for level in Level]
        ),
        Control("ties", "Ties", [Option(rule, rule, texts["ties"][rule]) for rule in Ties]),
        Control("mean", "Mean", [Option(mean, mean, texts["means"][mean]) for mean in Mean]),
        Control("metric", "Metric", metrics),
    ]


def terms_of(summary: Summary) -> dict[str, dict[str, str]]:
    """The explanations of the terms that can stand in a table or beside a task, by kind."""
    texts, localizers = _explanations(), {}
    for name, label in zip(summary.results.localizers, labels_of(summary), strict=True):
        if name in summary.results.record.shipped:
            key = NO_UNDO if name.endswith(NO_UNDO) else name
            localizers[label] = texts["localizers"].get(key, texts["localizers"]["model"])
    return {"localizers": localizers, "types": _fault_types(), "evidence": texts["evidence"]}


@cache
def _explanations() -> dict[str, dict[str, str]]:
    texts: dict[str, dict[str, str]] = yaml.safe_load(own_text("terms.yml"))
    return texts


@cache
def _fault_types() -> dict[str, str]:
    return {name: f"{spec.title}." for name, spec in fault_types().items()} | _explanations()[
        "types"
    ]


_TASKS_PER_BATCH = 20


def batches_of(results: Sequence[TaskResult]) -> list[list[TaskResult]]:
    """The tasks of a batch have one base, and so nearly the same sources."""
    by_base = defaultdict(list)
    for result in results:
        by_base[result.task.fault.base_sha256].append(result)
    return [
        tasks[start : start + _TASKS_PER_BATCH]
        for tasks in by_base.values()
        for start in range(0, len(tasks), _TASKS_PER_BATCH)
    ]


def details_of(batch: Sequence[TaskResult], localizers: Sequence[str]) -> dict[str, object]:
    """Only the first task's sources are stored whole. The others store how they differ."""
    shared, tasks = dict[int, list[bytes]](), {}
    for result in batch:
        try:
            texts, missing = result.task.texts(), ""
        except InputError as error:  # scoring needs no project, so it may not be at hand
            texts, missing = dict.fromkeys(result.truth.files or [""], b""), str(error)
        files = []
        for index, (name, text) in enumerate(texts.items()):
            lines = text.removesuffix(b"\n").split(b"\n") if text else []
            own = _difference(shared.setdefault(index, lines), lines)
            files.append({"name": name, "offset": place(index, 0), **own})
        tasks[result.task.name] = {
            "files": files,
            "missing": without_folders(missing),
            **_fault_and_rankings(result, localizers),
        }
    return {"shared": [list(map(shown, lines)) for lines in shared.values()], "tasks": tasks}


def _difference(shared: list[bytes], lines: list[bytes]) -> dict[str, object]:
    """How many shared lines the text starts and ends with, and its own lines in between."""
    head = shared_prefix(shared, lines)
    tail = shared_prefix(shared[head:][::-1], lines[head:][::-1])
    return {"head": head, "tail": tail, "own": list(map(shown, lines[head : len(lines) - tail]))}


def _fault_and_rankings(result: TaskResult, localizers: Sequence[str]) -> dict[str, object]:
    fault, truth = result.task.fault, result.truth
    lines = [list(truth.lines_of(element)) for element in truth.elements]
    return {
        "type": fault.type,
        "base": without_folders(fault.base_task),
        "evidence": fault.evidence.level,
        "diff": shown(result.task.diff()),
        "unobserved": without_folders(result.unobserved),
        "lines": lines,
        "functions": [
            None if element.function == NO_FUNCTION else element.function
            for element in truth.elements
        ],
        "faulty": [at for at, element in enumerate(truth.elements) if element in truth.faulty],
        "rankings": [_ranking(lines, result.attempts[name]) for name in localizers],
    }


def _ranking(lines: list[list[int]], attempt: Attempt) -> dict[str, object]:
    """The score of each tie from the highest down, and the number of each element's tie."""
    keys = [key_of(own, attempt.ranking) for own in lines]
    ties = {key: number for number, key in enumerate(sorted(set(keys), reverse=True))}
    return {
        "scores": [f"{value:.4g}" if is_named else "" for is_named, value in ties],
        "ties": [ties[key] for key in keys],
        "byChance": attempt.by_chance,
        "notes": [
            *([f"it is not applicable without {attempt.lacking}"] if attempt.lacking else []),
            *map(without_folders, attempt.shortfalls),
        ],
    }
