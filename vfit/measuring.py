"""The commands that measure localizers, as functions: evaluate, score, features, train and study.

Each checks its arguments and claims its outputs before any test runs, so a refusal wastes no work.
"""

import math
import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from vfit.blind.key import read_key
from vfit.errors import InputError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.evaluation import localize, require_fair_budget, with_handicaps
from vfit.evaluate.metrics import Summary
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.observer import FurtherLines, Observer, cached_tasks
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Results, note_on_missing_tasks
from vfit.evaluate.submission import find_submissions, names_for_rankings, score_submissions
from vfit.learn import training
from vfit.learn.localizers import choose_localizers, require_probes
from vfit.learn.recipe import feature_set
from vfit.localize.catalogue import LOCALIZERS
from vfit.localize.features import PAPER, analyses_for, input_for, needs_probes
from vfit.report import folder
from vfit.runners.runs import Unobservable
from vfit.spectra.budget import POOL, Budget
from vfit.spectra.observations import SOURCE, Observations
from vfit.store.split import split_of
from vfit.study import rankers
from vfit.study.case import case_study
from vfit.study.experiment import Experiment, Findings
from vfit.study.intuition import intuition_study, statements_of
from vfit.study.operators import operator_study
from vfit.study.realism import realism_study
from vfit.tasks.documents import PathLike
from vfit.tasks.fixes import truth_of
from vfit.tasks.inputs import folder_names
from vfit.tasks.manifest import read_manifest
from vfit.tasks.outputs import claim_file, write_file
from vfit.tasks.subset import Subset, load_tasks
from vfit.tasks.tables import csv_text
from vfit.tasks.task import Task
from vfit.tasks.tree import definitions_in
from vfit.wording import count, some
from vfit.workers.local import open_workers
from vfit.workers.pool import Tools


@dataclass(frozen=True)
class Lab:
    """The place where tasks run. The command line overrides how it shows progress and warnings."""

    cache: PathLike | None = None
    jobs: int = field(default_factory=lambda: len(os.sched_getaffinity(0)))
    scheduler: str | None = None

    @property
    def cache_folder(self) -> Path:
        return Path(self.cache or default_cache())

    def warn(self, text: str) -> None:
        warnings.warn(text, stacklevel=2)

    def note(self, text: str) -> None:
        """Hears of something that went as it should."""

    @contextmanager
    def progress(self, unit: str, total: int | None = None) -> Iterator[Callable[..., None]]:
        """Gives a function that is called often, with the number of units that are newly done."""
        yield lambda done=0: None

    def load(self, tree: Path, subset: Subset) -> list[Task]:
        tasks = load_tasks(tree, subset)
        if note := note_on_missing_tasks(tree):
            self.warn(note)
        return tasks

    def observe(
        self, tasks: Sequence[Task], budget: Budget, further_lines: FurtherLines | None = None
    ) -> Iterator[tuple[Task, Observations | Unobservable]]:
        """Yields each task with its observations, or with the reason why it has none."""
        unobserved = defaultdict(list)
        with (
            open_workers(self.jobs, self.scheduler, Tools(), self.warn) as workers,
            self.progress("tasks", len(tasks)) as tick,
        ):
            observer = Observer(budget, self.cache_folder, workers, further_lines)
            for task, observed in observer.observe_all(tasks, tick):
                if isinstance(observed, Unobservable):
                    unobserved[str(observed)].append(task.name)
                yield task, observed
                tick(1)
        self.note(
            f"Observed {count(observer.fresh, 'task')}; {observer.cached} came from the cache."
        )
        for reason, names in sorted(unobserved.items(), key=lambda pair: (-len(pair[1]), pair[0])):
            self.warn(f"Not observed, so unranked for all: {some(sorted(names))}: {reason}")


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


def evaluate(
    tree: PathLike,
    out: PathLike | None = None,
    *,
    localizers: Sequence[str] = (),
    models: Sequence[PathLike] = (),
    operators: PathLike | None = None,
    budget: Budget = _USUAL_PROBES,
    subset: Subset = _ALL_TASKS,
    ties: str = Ties.WORST,
    alternatives: bool = False,
    write_rankings: bool = False,
    cached_only: bool = False,
    lab: Lab = _LAB,
) -> Summary:
    """Runs vfit's localizers on the tasks of a tree, and writes their report to `out`."""
    tree, rule, model_files = Path(tree), Ties(ties), list(map(Path, models))
    operator_file = Path(operators) if operators else None
    names = localizers or list(LOCALIZERS)
    chosen, budget = choose_localizers(names, model_files, operator_file, budget, lab.warn)
    tasks, settings = lab.load(tree, subset), {**budget.described(), **subset.described()}
    if cached_only:
        if not (cached := cached_tasks(tasks, budget, lab.cache_folder)):
            raise InputError("--cached-only: no task is cached for these localizers and probes")
        if left_out := len(tasks) - len(cached):
            lab.warn(f"Left out {count(left_out, 'task')} that the cache lacks.")
        tasks, settings["left_out_as_not_cached"] = cached, left_out
    require_fair_budget(budget, tasks)
    chosen = with_handicaps(chosen, tasks)
    ranked_by = chosen if write_rankings else {}
    if out is not None:
        folder.claim_report(Path(out), [operator_file, *model_files, *subset.sets], ranked_by)
    done = {
        task.name: localize(task, truth_of(task, alternatives), observed, chosen)
        for task, observed in lab.observe(tasks, budget)
    }
    scored, incomplete = [done[task.name] for task in tasks], note_on_missing_tasks(tree)
    summary = Summary(Results(list(chosen), scored, rule, settings, alternatives, {}, incomplete))
    if out is not None:
        folder.write_rankings(summary.results, ranked_by, Path(out))
        folder.write_report(summary, tree.resolve().name, Path(out))
    return summary


def score_rankings(
    tree: PathLike,
    rankings: Sequence[PathLike],
    out: PathLike | None = None,
    *,
    key: PathLike | None = None,
    subset: Subset = _ALL_TASKS,
    ties: str = Ties.WORST,
    alternatives: bool = False,
    keep_going: bool = False,
    lab: Lab = _LAB,
) -> Summary:
    """Scores folders or archives of rankings, and writes their report to `out`."""
    tree, rule, key_file = Path(tree), Ties(ties), Path(key) if key else None
    tasks, names = lab.load(tree, subset), names_for_rankings(definitions_in(tree))
    if key_file:
        tasks, blind_names, gone = read_key(key_file, tasks, names)
        names |= blind_names
        if gone:
            lab.warn(f"Not scored, as the migrated tree has no such task: {some(gone)}")
    if out is not None:
        folder.claim_report(Path(out), [key_file, *subset.sets], scored=_paths(rankings))
    tools = find_submissions(_paths(rankings), names, lab.warn)
    scored = score_submissions(tasks, names, tools, alternatives, keep_going, lab.warn)
    access = {name: ", ".join(sorted(tool.access)) for name, tool in tools.items() if tool.access}
    settings, incomplete = subset.described(), note_on_missing_tasks(tree)
    summary = Summary(
        Results(list(tools), scored, rule, settings, alternatives, access, incomplete)
    )
    if out is not None:
        folder.write_report(summary, tree.resolve().name, Path(out))
    return summary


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
    recipe, inputs = experiment.recipe, _paths(trees)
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
    if name in _OF_STATEMENTS and budget.line_ratio == 1:
        further_lines = partial(statements_of, max_lines=max_lines, seed=budget.seed)
        budget = replace(budget, line_ratio=0.0) if max_lines else budget
    elif max_lines:
        raise InputError("--max-lines: is for intuition and operators, without a --line-ratio")
    if out is not None:
        folder.claim_study(name, Path(out), subset.sets)
    datasets = _datasets(_paths(trees), subset, budget, input_for(features), lab, further_lines)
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


def _paths(given: PathLike | Sequence[PathLike]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else list(map(Path, given))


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
