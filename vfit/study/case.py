"""The case study of Yang et al.: train on a project's injected bugs, and localize its real ones."""

import json
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.learn.training import model_bytes
from vfit.localize.catalogue import LOCALIZERS, Localizer
from vfit.study.experiment import (
    DATASET,
    TASKS,
    Accuracy,
    Experiment,
    Findings,
    Row,
    StudyColumn,
    StudyTable,
)
from vfit.study.rankers import LEARNED, ablation_study, compared

_SUBJECTS = (
    DATASET,
    StudyColumn("functions", "Functions", ".0f"),
    StudyColumn("lines", "Lines", ".0f"),
    StudyColumn("coverage", "Covered", ".1%"),
    TASKS,
    StudyColumn("failing", "Failing tests", ".1f"),
    StudyColumn("passing", "Passing tests", ".1f"),
    StudyColumn("failing_functions", "Functions in failures", ".1f"),
    StudyColumn("failing_lines", "Lines in failures", ".1f"),
)
_COST = (
    DATASET,
    StudyColumn("probes", "Probes", "d"),
    StudyColumn("coverage_seconds", "Coverage", ".0f"),
    StudyColumn("build_seconds", "Building probes", ".0f"),
    StudyColumn("test_seconds", "Testing probes", ".0f"),
    StudyColumn("cpu_seconds", "All", ".0f"),
    StudyColumn("wall_seconds", "Wall time", ".0f"),
)


def case_study(datasets: Sequence[ObservedTasks], experiment: Experiment) -> Findings:
    """The first dataset has the injected bugs, and the others have real ones."""
    if len(datasets) < 2:
        raise InputError("a case study needs a tree of injected bugs, and one of real bugs")
    injected, real = datasets[0], ObservedTasks.joined(datasets[1:])
    ablation = ablation_study([injected], experiment)
    own = Localizer.of_model(json.loads(model_bytes(injected, experiment.recipe, experiment.tick)))
    rankers = {
        "own model": own,
        "shipped model": LOCALIZERS[LEARNED],
        "ochiai": LOCALIZERS["ochiai"],
    }
    accuracies: dict[str, Accuracy] = {
        name: experiment.scored(real, name, localizer) for name, localizer in rankers.items()
    }
    tables = [
        StudyTable("subjects", "Means over the tasks", _SUBJECTS, list(map(_subject, datasets))),
        StudyTable(
            "cost",
            "CPU seconds of all tasks; the wall time leaves out those that were cached",
            _COST,
            list(map(_cost, datasets)),
        ),
        *(_named("injected", table) for table in ablation.tables),
        *(_named("real", compared(accuracies, level, experiment.ties)) for level in Level),
    ]
    return replace(ablation, study="case", datasets=datasets, tables=tables)


def _named(bugs: str, table: StudyTable) -> StudyTable:
    return replace(
        table, name=f"{bugs}-{table.name}", title=f"{bugs.capitalize()} bugs. {table.title}"
    )


def _subject(cases: ObservedTasks) -> Row:
    """A row of the paper's Table V. Its lines are those on which a statement starts."""
    rows = [
        {
            "functions": len(np.unique(seen.functions)),
            "lines": len(seen.lines),
            "coverage": np.mean(seen.spectrum.ef + seen.spectrum.ep > 0),
            "failing": seen.failing.sum(),
            "passing": (~seen.failing).sum(),
            "failing_functions": len(np.unique(seen.functions[seen.spectrum.ef > 0])),
            "failing_lines": np.count_nonzero(seen.spectrum.ef),
        }
        for _, seen in cases.observed
    ]
    means = {key: fmean(float(row[key]) for row in rows) for key in rows[0]}
    return {"dataset": cases.name, "tasks": len(rows), **means}


def _cost(cases: ObservedTasks) -> Row:
    """A row of the paper's Table VI."""
    observed = [seen for _, seen in cases.observed]
    seconds = {
        "coverage_seconds": sum(seen.cpu_seconds for seen in observed),
        "build_seconds": sum(seen.probe_build_seconds for seen in observed),
        "test_seconds": sum(float(seen.probes.cpu_seconds.sum()) for seen in observed),
    }
    return {
        "dataset": cases.name,
        "probes": sum(len(seen.probes) for seen in observed),
        **seconds,
        "cpu_seconds": sum(seconds.values()),
        "wall_seconds": cases.wall_seconds,
    }
