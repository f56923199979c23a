"""Injected and real faults side by side."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean, median

from scipy.stats import kendalltau, rankdata

from vfit.evaluate.evaluation import undoing
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.spectra.observations import SOURCE
from vfit.study.experiment import FORMULAS, Experiment
from vfit.study.findings import TASKS, Column, Findings, Row, Table, fraction
from vfit.study.intuition import METHODS, Influence, having_input, shares
from vfit.study.undoing import exactly_undone
from vfit.syntax.hunks import EditKind, Fix, fix_between

_FAULTS = (
    Column("dataset", "Dataset"),
    Column("made_by", "Made by"),
    TASKS,
    Column("undone", "Exactly undone", ".1%"),
    Column("all_pass", "All tests pass", ".1%"),
    *(Column(f"intuition_by_{method}", f"Intuition by {method}", ".1%") for method in METHODS),
)
_FIXES = (
    Column("dataset", "Dataset"),
    TASKS,
    Column("tokens", "Median tokens", "g"),
    Column("one_place", "In one place", ".1%"),
    Column("omissions", "Omissions", ".1%"),
    Column("failing", "Median share of failing tests", ".1%"),
)
_LOCALIZERS = (
    Column("dataset", "Dataset"),
    Column("place", "Place", "g"),
    Column("localizer", "Localizer"),
    Column("exam", "EXAM", ".3f"),
    Column("top1", "Top-1", ".1%"),
)
_AGREEMENT = (
    Column("first", "Dataset"),
    Column("second", "Against"),
    Column("tau_exam", "By EXAM", ".2f"),
    Column("tau_top1", "By Top-1", ".2f"),
)


def realism(datasets: Sequence[ObservedTasks], experiment: Experiment) -> Findings:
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
        Table("faults", "What one probe does to the fault", _FAULTS, list(map(_faults, datasets))),
        Table("localizers", f"Line level, {experiment.ties} ties", _LOCALIZERS, ordered),
        Table("agreement", "Kendall's tau between the orders of localizers", _AGREEMENT, agreement),
        Table("fixes", "What it takes to fix a fault", _FIXES, sizes),
        _kinds(fixes),
    ]
    return Findings("realism", datasets, tables, {"ties": experiment.ties})


def _fixes_of(cases: ObservedTasks) -> list[Fix]:
    """Of the tasks whose fixed program is known."""
    texts = ((task.texts(), task.base_texts()) for task in cases.tasks if task.diff_file)
    return [fix_between((faulty[file], base[file]) for file in faulty) for faulty, base in texts]


def _sizes(cases: ObservedTasks, fixes: Sequence[Fix]) -> Row:
    return {
        "dataset": cases.name,
        "tasks": len(cases.tasks),
        "tokens": median(fix.tokens for fix in fixes) if fixes else None,
        "one_place": fraction(sum(fix.places == 1 for fix in fixes), len(fixes)),
        "omissions": fmean(task.fault.truth.omission for task in cases.tasks),
        "failing": median(fmean(test.fails for test in e.tests() or ()) for e in cases.tasks),
    }


def _kinds(fixes: Mapping[str, Sequence[Fix]]) -> Table:
    """It has a column for each dataset."""
    counts = {f"in {name}": Counter(fix.kind for fix in each) for name, each in fixes.items()}
    columns = [Column(f"in {name}", name, ".1%") for name in fixes]
    rows: list[Row] = [
        {"kind": str(kind), **{key: fraction(e[kind], e.total()) for key, e in counts.items()}}
        for kind in EditKind
    ]
    return Table("kinds", "The kinds of edit", [Column("kind", "Kind"), *columns], rows)


def _faults(cases: ObservedTasks) -> Row:
    tasks = len(cases.observed)
    with_source = cases.having(SOURCE)
    all_pass = sum(bool(undoing(observed, case.task).any()) for case, observed in cases.observed)
    intuition = {
        f"intuition_by_{method}": shares(
            [
                Influence.of(case, o.probes, o.failing, method)
                for case, o in having_input(cases, method).observed
            ]
        )["both"]
        for method in METHODS
    }
    return {
        "dataset": cases.name,
        "made_by": ", ".join(sorted({case.task.fault.made_by for case in cases.all})),
        "tasks": tasks,
        "undone": fraction(len(exactly_undone(with_source)), len(with_source.observed)),
        "all_pass": fraction(all_pass, tasks),
        **intuition,
    }


def _localizers(cases: ObservedTasks, experiment: Experiment) -> list[Row]:
    """Those that apply."""
    found = {name: experiment.formula(cases, name).means(Level.LINE) for name in FORMULAS}
    means = {name: each for name, each in found.items() if each["tasks"]}
    places = rankdata([each["exam"] or 0 for each in means.values()], "min").tolist()
    return [
        {"dataset": cases.name, "localizer": name, "place": place, **each}
        for (name, each), place in zip(means.items(), places, strict=True)
    ]


def _taus(first: Sequence[Row], second: Sequence[Row]) -> Mapping[str, float | None]:
    """None where all localizers tie."""
    taus = {}
    shared = {row["localizer"] for row in first} & {row["localizer"] for row in second}
    for metric in "exam", "top1":
        values = (
            [float(row[metric] or 0) for row in rows if row["localizer"] in shared]
            for rows in (first, second)
        )
        tau = float(kendalltau(*values).statistic)
        taus[f"tau_{metric}"] = None if math.isnan(tau) else tau
    return taus
