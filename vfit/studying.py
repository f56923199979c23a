"""The commands that train and experiment, as functions: features, train and study.

Each checks its arguments and claims its outputs before any test runs, so a refusal wastes no work.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.observer import FurtherLines
from vfit.lab import Lab
from vfit.learn import training
from vfit.learn.localizers import analyses_of, require_probes
from vfit.learn.recipe import feature_set
from vfit.localize.features import PAPER, analyses_for, input_for, needs_probes
from vfit.report import folder
from vfit.spectra.budget import POOL, Budget
from vfit.spectra.observations import SOURCE
from vfit.store.split import split_of
from vfit.study import rankers
from vfit.study.case import case_study
from vfit.study.experiment import Experiment, Findings
from vfit.study.intuition import intuition_study, statements_of
from vfit.study.operators import operator_study
from vfit.study.realism import COMPARED, realism_study
from vfit.tasks.documents import PathLike, paths_of
from vfit.tasks.inputs import folder_names
from vfit.tasks.manifest import read_manifest
from vfit.tasks.outputs import claim_file, write_file
from vfit.tasks.subset import Subset
from vfit.tasks.tables import csv_text
from vfit.wording import count

_LAB, _ALL_TASKS, _USUAL_PROBES, _PAPERS_TRAINING = Lab(), Subset(), Budget(), Experiment()
_STUDIES: Mapping[str, Callable[..., Findings]] = {
    "budget": rankers.budget_study,
    "ablation": rankers.ablation_study,
    "case": case_study,
    "intuition": intuition_study,
    "operators": operator_study,
    "realism": realism_study,
}
"""A study takes the datasets and the experiment, and then its own settings."""
_OF_FEATURES, _OF_STATEMENTS = ("ablation", "case"), ("intuition", "operators")
"""The studies that observe what their features need, and those that probe every statement."""


def write_features(
    tree: PathLike,
    out: PathLike,
    *,
    features: str = "paper",
    budget: Budget = _USUAL_PROBES,
    subset: Subset = _ALL_TASKS,
    lab: Lab = _LAB,
) -> list[list[Any]]:
    """Writes the features and the label of each line as CSV. Returns the rows below the header."""
    tree, names, kind = Path(tree), feature_set(features), "table of features"
    claim_file(kind, Path(out), subset.sets, [tree])
    cases = _dataset(tree, subset, _budget_for(names, budget), input_for(names), lab)
    rows = list(training.feature_rows(cases, names, split_of(tree) if read_manifest(tree) else {}))
    write_file(kind, Path(out), csv_text(rows).encode(errors="backslashreplace"))
    return rows[1:]


def train(
    trees: PathLike | Sequence[PathLike],
    out: PathLike,
    *,
    experiment: Experiment = _PAPERS_TRAINING,
    budget: Budget = _USUAL_PROBES,
    subset: Subset = _ALL_TASKS,
    lab: Lab = _LAB,
) -> Findings:
    """Cross-validates a ranker, then fits it to all tasks and writes the model to `out`."""
    recipe, inputs = experiment.recipe, paths_of(trees)
    training.require_library(recipe)
    features = () if recipe.reads_text else recipe.features
    if needs_probes(features):
        require_probes(budget, "the learned ranker")
    claim_file("model", Path(out), [*inputs, *subset.sets], inputs)
    needs = SOURCE if recipe.reads_text else input_for(features)
    cases = ObservedTasks.joined(
        _datasets(inputs, subset, _budget_for(features, budget), needs, lab)
    )
    with lab.progress("training") as tick:
        findings = rankers.validation(cases, replace(experiment, tick=tick))
        write_file("model", Path(out), training.model_bytes(cases, recipe, tick))
    return findings


def study(
    name: str,
    trees: PathLike | Sequence[PathLike],
    out: PathLike | None = None,
    *,
    experiment: Experiment = _PAPERS_TRAINING,
    budget: Budget | None = None,
    subset: Subset = _ALL_TASKS,
    lab: Lab = _LAB,
    max_lines: int | None = None,
    **settings: Any,
) -> Findings:
    """Runs a study, and writes its files to `out`. `settings` are the study's own options."""
    _check_study(name, experiment, settings)
    budget = budget or (_USUAL_PROBES if name in _OF_FEATURES else Budget(1.0, POOL))
    features = experiment.recipe.features if name in _OF_FEATURES else PAPER
    if needs_probes(features):
        require_probes(budget, "a study")
    budget, further_lines = _budget_for(features, budget), None
    if name == "realism":
        budget = replace(budget, analyses=analyses_of(COMPARED.values()))
    if name in _OF_STATEMENTS and budget.line_ratio == 1:
        further_lines = partial(statements_of, max_lines=max_lines, seed=budget.seed)
        budget = replace(budget, line_ratio=0.0) if max_lines else budget
    elif max_lines:
        raise InputError("--max-lines: is for intuition and operators, without a --line-ratio")
    if out is not None:
        folder.claim_study(name, Path(out), subset.sets)
    datasets = _datasets(paths_of(trees), subset, budget, input_for(features), lab, further_lines)
    with lab.progress("measuring") as tick:
        findings = _STUDIES[name](datasets, replace(experiment, tick=tick), **settings)
    if max_lines:
        findings = replace(findings, settings={**findings.settings, "max_lines": max_lines})
    if out is not None:
        folder.write_study(findings, Path(out))
    return findings


def _check_study(name: str, experiment: Experiment, settings: Mapping[str, Any]) -> None:
    if name not in _STUDIES:
        raise InputError(f"no study is named {name}; choose from {', '.join(_STUDIES)}")
    signature(_STUDIES[name]).bind([], experiment, **settings)
    if not 0 <= (rate := settings.get("min_kill_rate", 0)) <= 1:
        raise InputError(f"--min-kill-rate {rate:g}: expected a share from 0 to 1")
    if not 0 <= (beta := settings.get("beta", 0)) < math.inf:
        raise InputError(f"--beta {beta:g}: expected a number from 0 up")
    if (localizer := settings.get("localizer", rankers.LEARNED)) not in rankers.SWEPT:
        raise InputError(f"--localizer {localizer}: choose from {', '.join(rankers.SWEPT)}")
    if name in ("budget", *_OF_FEATURES) and localizer == rankers.LEARNED:
        if experiment.recipe.reads_text:
            raise InputError("--features text: only 'vfit train' takes it")
        training.require_library(experiment.recipe)
        if name == "budget" and not needs_probes(experiment.recipe.features):
            raise InputError("--features: the set has none that the budget changes")


def _budget_for(features: Sequence[str], budget: Budget) -> Budget:
    probes_per_line = budget.probes_per_line if needs_probes(features) else 0
    return replace(budget, probes_per_line=probes_per_line, analyses=analyses_for(features))


def _datasets(
    paths: Sequence[Path],
    subset: Subset,
    budget: Budget,
    needs: str,
    lab: Lab,
    further_lines: FurtherLines | None = None,
) -> list[ObservedTasks]:
    """The dataset of each path, which is a tree or a file in a tree's sets/."""
    datasets = []
    for path, name in zip(paths, folder_names(paths, "TREE"), strict=True):
        tree, chosen = path, subset
        if path.suffix == ".set" and path.is_file() and not subset.sets:
            tree, chosen = path.resolve().parents[1], replace(subset, sets=[path])
        dataset = _dataset(tree, chosen, budget, needs, lab, further_lines)
        datasets.append(replace(dataset, name=name.removesuffix(".set")))
    return datasets


def _dataset(
    tree: Path,
    subset: Subset,
    budget: Budget,
    needs: str,
    lab: Lab,
    further_lines: FurtherLines | None = None,
) -> ObservedTasks:
    """The headline tasks of a tree, without the recordings that lack what the caller `needs`."""
    observe = partial(lab.observe, budget=budget, further_lines=further_lines)
    cases = ObservedTasks.of(tree, lab.load(tree, subset), subset, budget, observe)
    if left_out := cases.lacking_tests:
        lab.warn(f"Left out {count(left_out, 'task')} without both passing and failing tests.")
    if not (kept := cases.having(needs)).observed:
        raise InputError(f"{tree}: this needs {needs}, which none of its recordings has")
    if left_out := len(cases.all) - len(kept.all):
        lab.warn(f"Left out {count(left_out, 'task')} without {needs}.")
    return kept
