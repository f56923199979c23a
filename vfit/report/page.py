"""The HTML report: one file that needs no network."""

import base64
import json
import zlib
from bisect import bisect_left
from itertools import product

from vfit import __version__
from vfit.errors import InputError
from vfit.evaluate.metrics import METRICS, Figures, Summary
from vfit.evaluate.ranks import Level, Ties, key_of
from vfit.evaluate.results import Attempt, TaskResult
from vfit.report.plots import plots
from vfit.report.templates import own_text, render, shown
from vfit.spectra.places import place


def page(summary: Summary, title: str) -> str:
    results, names = summary.results, summary.leaders()
    data = {
        "localizers": list(map(summary.label, names)),
        "costs": [summary.cpu_seconds(name) for name in names],
        "figures": {
            f"{level} {ties} {group}": [_row(summary.figures(n, level, ties, group)) for n in names]
            for level, ties, group in product(Level, Ties, summary.groups)
        },
        "tasks": [_entry(each, names, summary.groups_of(each)) for each in results.tasks],
    }
    return render(
        "page.html",
        title=title,
        version=__version__,
        summary=summary,
        results=results,
        rules=list(Ties),
        unobserved=[each for each in results.tasks if each.unobserved],
        plots={caption: base64.b64encode(svg).decode() for caption, svg in plots(summary).items()},
        data=data,
        script=own_text("page.js"),
    )


def _row(figures: Figures) -> dict[str, object]:
    cells = [
        [
            round(value, 7)
            for value in (figures.means[m], figures.per_base[m], *figures.intervals.get(m, ()))
        ]
        for m in (METRICS if figures.tasks else ())
    ]
    return {"tasks": figures.tasks, "bases": figures.bases, "cells": cells}


def _entry(result: TaskResult, names: list[str], groups: list[str]) -> dict[str, object]:
    """The details are packed, so that the browser spends nothing on a task until it is opened."""
    ranks = {
        level: [
            [
                None if attempt.lacking else round(standing.rank(attempt.rule(ties)), 1)
                for ties in Ties
            ]
            for name, attempt in ((name, result.attempts[name]) for name in names)
            if (standing := result.scores[name].at(level))
        ]
        for level in Level
    }
    packed = zlib.compress(json.dumps(_details(result, names), separators=(",", ":")).encode())
    return {
        "name": result.task.name,
        "groups": groups,
        "elements": len(result.truth.elements),
        "ranks": ranks,
        "details": base64.b64encode(packed).decode(),
    }


def _details(result: TaskResult, names: list[str]) -> dict[str, object]:
    task, truth = result.task, result.truth
    try:
        texts = task.texts()
    except InputError as error:  # scoring needs no project, so it may not be at hand
        texts = {str(error): b""}
    return {
        "files": [
            (name, place(index, 0), shown(text)) for index, (name, text) in enumerate(texts.items())
        ],
        "diff": shown(task.diff()),
        "about": f"{task.fault.type} in {task.fault.truth.function}, from {task.fault.base_task}; "
        f"evidence: {task.fault.evidence.level}",
        "unobserved": result.unobserved,
        "faulty": truth.lines,
        "elements": [(each.first_line, each.last_line) for each in truth.elements],
        "scores": [_scores(result, result.attempts[name]) for name in names],
    }


def _scores(result: TaskResult, attempt: Attempt) -> list[tuple[str, int]]:
    """Per element: its score, and how many elements score as high or higher."""
    truth = result.truth
    keys = [key_of(truth.lines_of(element), attempt.ranking) for element in truth.elements]
    ordered = sorted(keys)
    return [
        (f"{key[1]:.4g}" if key[0] else "", len(keys) - bisect_left(ordered, key)) for key in keys
    ]
