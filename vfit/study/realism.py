"""Injected and real faults side by side, and the faults that one probe exactly undoes."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean, median

from vfit.evaluate.evaluation import undoing
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.localize.catalogue import ALL_LOCALIZERS, RANDOM
from vfit.spectra.budget import FORMULA
from vfit.spectra.formulas import FORMULAS
from vfit.study.experiment import (
    DATASET,
    TASKS,
    Experiment,
    Findings,
    Row,
    StudyColumn,
    StudyTable,
    fraction,
)
from vfit.study.fixes import equal_to_fix
from vfit.study.intuition import METHODS, Influence, having_input
from vfit.syntax.hunks import EditKind, FixSummary, fix_between

_LEFT_OUT = {RANDOM, FORMULA, *FORMULAS} - {"ochiai"}
COMPARED = {
    name: localizer
    for name, localizer in ALL_LOCALIZERS.items()
    if not localizer.trained_on.bases and name not in _LEFT_OUT
}
"""The untrained localizers that need no solver.

Ochiai stands for the coverage formulas, which score so alike that their order is chance.
"""
_MEASURES = {"exam": "EXAM", "top1": "Top-1", "top5": "Top-5"}

_FAULTS = (
    DATASET,
    StudyColumn("made_by", "Made by"),
    TASKS,
    StudyColumn("undone", "Exactly undone", ".1%"),
    StudyColumn("all_pass", "All tests pass", ".1%"),
    *(StudyColumn(f"intuition_by_{method}", f"Intuition by {method}", ".1%") for method in METHODS),
)
_FIXES = (
    DATASET,
    TASKS,
    StudyColumn("tokens", "Median tokens", "g"),
    StudyColumn("one_place", "In one place", ".1%"),
    StudyColumn("omissions", "Omissions", ".1%"),
    StudyColumn("failing", "Median share of failing tests", ".1%"),
)
_LOCALIZERS = (
    DATASET,
    StudyColumn("place", "Place", "g"),
    StudyColumn("localizer", "Localizer"),
    StudyColumn("exam", "EXAM", ".3f"),
    StudyColumn("top1", "Top-1", ".1%"),
    StudyColumn("top5", "Top-5", ".1%"),
)
_AGREEMENT = (
    StudyColumn("first", "Dataset"),
    StudyColumn("second", "Against"),
    StudyColumn("localizers", "Localizers", "d"),
    *(StudyColumn(f"tau_{key}", f"By {name}", ".2f") for key, name in _MEASURES.items()),
)


def realism_study(datasets: Sequence[ObservedTasks], experiment: Experiment) -> Findings:
    figures = {cases.name: _localizers(cases, experiment) for cases in datasets}
    ordered = [
        row for rows in figures.values() for row in sorted(rows, key=lambda row: row["place"] or 0)
    ]
    agreement: list[Row] = [
        {"first": a, "second": b, **_taus(figures[a], figures[b])}
        for a, b in combinations(figures, 2)
    ]
    fixes = {cases.name: _fixes_of(cases) for cases in datasets}
    sizes = [_sizes(cases, fixes[cases.name]) for cases in datasets]
    tables = [
        StudyTable(
            "faults", "What one probe does to the fault", _FAULTS, list(map(_faults, datasets))
        ),
        StudyTable("localizers", f"Line level, {experiment.ties} ties", _LOCALIZERS, ordered),
        StudyTable(
            "agreement", "Kendall's tau between the orders of localizers", _AGREEMENT, agreement
        ),
        StudyTable("fixes", "What it takes to fix a fault", _FIXES, sizes),
        _kinds(fixes),
    ]
    return Findings("realism", datasets, tables, {"ties": experiment.ties})


def _fixes_of(cases: ObservedTasks) -> list[FixSummary]:
    """The fixes of the tasks whose fixed program is known."""
    texts = ((task.texts(), task.base_texts()) for task in cases.tasks if task.diff_file)
    return [fix_between((faulty[file], base[file]) for file in faulty) for faulty, base in texts]


def _sizes(cases: ObservedTasks, fixes: Sequence[FixSummary]) -> Row:
    return {
        "dataset": cases.name,
        "tasks": len(cases.tasks),
        "tokens": median(fix.tokens for fix in fixes) if fixes else None,
        "one_place": fraction(sum(fix.places == 1 for fix in fixes), len(fixes)),
        "omissions": fmean(task.fault.truth.omission for task in cases.tasks),
        "failing": median(fmean(test.fails for test in task.tests() or ()) for task in cases.tasks),
    }


def _kinds(fixes: Mapping[str, Sequence[FixSummary]]) -> StudyTable:
    """The shares of the kinds of edit, with a column for each dataset."""
    counts = {f"in {name}": Counter(fix.kind for fix in own) for name, own in fixes.items()}
    columns = [StudyColumn(f"in {name}", name, ".1%") for name in fixes]
    rows: list[Row] = [
        {"kind": str(kind), **{key: fraction(n[kind], n.total()) for key, n in counts.items()}}
        for kind in EditKind
    ]
    return StudyTable("kinds", "The kinds of edit", [StudyColumn("kind", "Kind"), *columns], rows)


def _faults(cases: ObservedTasks) -> Row:
    tasks = len(cases.observed)
    undone = [own.any() for own in equal_to_fix(cases).values()]
    all_pass = sum(
        bool(undoing(observed.probes, case.task).any()) for case, observed in cases.observed
    )
    intuition = {f"intuition_by_{method}": _intuition(cases, method) for method in METHODS}
    return {
        "dataset": cases.name,
        "made_by": ", ".join(sorted({case.task.fault.made_by for case in cases.all})),
        "tasks": tasks,
        "undone": fraction(int(sum(undone)), len(undone)),
        "all_pass": fraction(all_pass, tasks),
        **intuition,
    }


def _intuition(cases: ObservedTasks, method: str) -> float | None:
    found = [
        Influence.of(case, seen.probes, seen.failing, method)
        for case, seen in having_input(cases, method).observed
    ]
    return fraction(sum(task.holds for task in found), len(found))


def _localizers(cases: ObservedTasks, experiment: Experiment) -> list[Row]:
    """A row for each of the compared localizers that applies, with its place by EXAM."""
    found = {
        name: experiment.scored(cases, name, localizer).means(Level.LINE)
        for name, localizer in COMPARED.items()
    }
    exams = {name: exam for name, means in found.items() if (exam := means["exam"]) is not None}
    places = sorted(exams.values())
    return [
        {"dataset": cases.name, "localizer": name, "place": places.index(exam) + 1, **found[name]}
        for name, exam in exams.items()
    ]


def _taus(first: Sequence[Row], second: Sequence[Row]) -> Mapping[str, float | None]:
    """Kendall's tau by each metric, over the localizers that apply to both. None where all tie."""
    from scipy.stats import kendalltau  # slow to load, for every command

    shared = {row["localizer"] for row in first} & {row["localizer"] for row in second}
    taus: dict[str, float | None] = {"localizers": len(shared)}
    for metric in _MEASURES:
        values = (
            [float(row[metric] or 0) for row in rows if row["localizer"] in shared]
            for rows in (first, second)
        )
        tau = float(kendalltau(*values).statistic)
        taus[f"tau_{metric}"] = None if math.isnan(tau) else tau
    return taus
