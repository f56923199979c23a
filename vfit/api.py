"""vfit's Python interface: load tasks, observe them, and score rankings. See docs/api.md."""

import math
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from vfit.benchexec.command import Isolation
from vfit.blind import staging
from vfit.errors import InputError, VfitError
from vfit.evaluate import ranks
from vfit.evaluate.cache import default_cache
from vfit.evaluate.metrics import Summary
from vfit.evaluate.observer import observe_one
from vfit.evaluate.ranking_folder import save_ranking
from vfit.evaluate.ranks import Score, Standing
from vfit.evaluate.results import checked_ranking, require_scorable
from vfit.exports import replay as replaying
from vfit.exports.export import Export, Format
from vfit.exports.replay import Replayed
from vfit.lab import Lab
from vfit.learn.localizers import analyses_of, choose_localizers, known_localizer
from vfit.localization import DEFAULT_LOCALIZER, Localization
from vfit.localize.catalogue import ALL_LOCALIZERS, COSTLY_LOCALIZERS, LOCALIZERS, Localizer
from vfit.making import dataset, diff, generate, import_faults, index, migrate, stats, validate
from vfit.measuring import evaluate, score_rankings
from vfit.pipeline import confirming
from vfit.pipeline.confirming import Verdicts
from vfit.repairs import contributions, search
from vfit.runners.project.drafting.draft import initialize
from vfit.runners.runs import Unobservable
from vfit.sandbox.limits import Deadline
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import divide
from vfit.spectra.observations import Observations, Ranking
from vfit.study.experiment import Experiment, Findings
from vfit.studying import study, train, write_features
from vfit.target import chosen_target
from vfit.tasks.documents import PathLike
from vfit.tasks.fixes import SUFFIX, Fix, fixes_of, truth_of
from vfit.tasks.source import DataModel
from vfit.tasks.subset import Subset, load_tasks
from vfit.tasks.suite import Test
from vfit.tasks.task import Task
from vfit.verify.panel import Provers
from vfit.workers.local import local_machine

__all__ = [
    "COSTLY_LOCALIZERS",
    "LOCALIZERS",
    "Budget",
    "Experiment",
    "Findings",
    "InputError",
    "Isolation",
    "Lab",
    "Localization",
    "Localizer",
    "Observations",
    "Ranking",
    "Score",
    "Standing",
    "Subset",
    "Summary",
    "Task",
    "Test",
    "Unobservable",
    "VfitError",
    "add_fix",
    "confirm",
    "dataset",
    "diff",
    "divide",
    "evaluate",
    "export",
    "find_fixes",
    "generate",
    "import_faults",
    "index",
    "init",
    "load_tree",
    "localize",
    "migrate",
    "observe",
    "replay",
    "score",
    "score_rankings",
    "stage",
    "stats",
    "study",
    "train",
    "validate",
    "write_features",
    "write_ranking",
]


def load_tree(
    tree: PathLike,
    *,
    fault_types: Sequence[str] = (),
    categories: Sequence[str] = (),
    names: Sequence[str] = (),
    sets: Sequence[PathLike] = (),
) -> list[Task]:
    """The tasks of a tree, by name. The options choose as those of `vfit evaluate` do."""
    return load_tasks(
        Path(tree), Subset(fault_types, categories, names, cast(Sequence[Path], sets))
    )


def observe(
    task: Task,
    *,
    line_ratio: float = Budget.line_ratio,
    probes_per_line: int = Budget.probes_per_line,
    seed: int = 0,
    cache: PathLike | None = None,
    also_for: Sequence[str] = (),
) -> Observations:
    """Runs the task unless the cache, which `vfit evaluate` shares, has it. Raises Unobservable.

    `also_for` names those of COSTLY_LOCALIZERS that are to rank it.
    """
    if isinstance(also_for, str):
        raise TypeError("also_for is a list, as in also_for=['combined']")
    analyses = analyses_of(ALL_LOCALIZERS[known_localizer(name)] for name in also_for)
    budget = Budget(line_ratio, probes_per_line, seed, analyses=analyses)
    return observe_one(task, budget, default_cache() if cache is None else Path(cache))


def init(folder: PathLike, *, check: bool = False) -> list[str]:
    """Does what `vfit init` does, and gives the messages that it would print."""
    said = list[str]()
    with local_machine() as machine:
        initialize(Path(folder), check, machine.sandbox, said.append)
    return said


def localize(
    program: PathLike,
    *,
    localizer: str = DEFAULT_LOCALIZER,
    model: PathLike | None = None,
    tests: PathLike | None = None,
    exact_output: bool = False,
    data_model: str | None = None,
    failing: Sequence[str] = (),
    since: str | None = None,
    budget: Budget | None = None,
    seconds: float = math.inf,
    cache: PathLike | None = None,
    jobs: int = 1,
) -> Localization:
    """Does what `vfit localize` does. A `model` takes the place of the `localizer`."""
    deadline = Deadline.after(seconds)
    names, models = ([], [Path(model)]) if model else ([localizer], [])
    localizers, budget = choose_localizers(names, models, None, budget or Budget(), warnings.warn)
    [chosen] = localizers.values()
    given, bits = Path(tests) if tests else None, DataModel(data_model) if data_model else None
    target = chosen_target(Path(program), given, bits, exact_output, budget.seed).changed_since(
        since
    )
    return target.explaining([failing] if isinstance(failing, str) else failing).localize(
        chosen, budget, Path(cache) if cache else default_cache(), deadline, jobs
    )


def score(task: Task, ranking: Mapping[int, float], *, alternatives: bool = False) -> Score:
    """`ranking` has a score for each physical line that it names."""
    require_scorable(task)
    return ranks.score(truth_of(task, alternatives), checked_ranking(task, ranking))


def write_ranking(folder: PathLike, task: Task, ranking: Mapping[int, float]) -> None:
    """Saves it where `vfit score --rankings FOLDER` looks for it."""
    save_ranking(Path(folder), task, checked_ranking(task, ranking))


def export(
    tasks: Sequence[Task],
    out: PathLike,
    *,
    format: str = "archive",
    blind: bool = False,
    with_siblings: bool = False,
    one_per_base: bool = False,
    test_suites: bool = False,
    witnesses: bool = True,
    rename: int | None = None,
    cache: PathLike | None = None,
    jobs: int = 1,
) -> list[Task]:
    """Does what `vfit export` does, and gives the tasks that it wrote."""
    return Export(
        Path(out),
        Format(format),
        blind=blind,
        with_siblings=with_siblings,
        one_per_base=one_per_base,
        test_suites=test_suites,
        witnesses=witnesses,
        rename=rename,
        cache=None if cache is None else Path(cache),
        jobs=jobs,
        warn=warnings.warn,
    ).write(tasks)


def stage(
    tasks: Sequence[Task],
    out: PathLike,
    *,
    everything: bool = False,
    alternatives: bool = False,
    rename: int | None = None,
    coverage: bool = False,
    jobs: int = 1,
) -> list[Task]:
    """Does what `vfit stage` does, and gives the tasks that it wrote."""
    return staging.stage(
        tasks,
        Path(out),
        everything=everything,
        alternatives=alternatives,
        rename=rename,
        coverage=coverage,
        jobs=jobs,
        warn=warnings.warn,
    )


def replay(task: Task, test: int | None = None, *, harness: PathLike | None = None) -> Replayed:
    """Does what `vfit replay` does."""
    return replaying.replay(task, test, None if harness is None else Path(harness))


def confirm(tasks: Sequence[Task], *, jobs: int = 1, **verifying: Any) -> list[Verdicts]:
    """Does what `vfit confirm` does, and gives each proved task as it is now, or the objection."""
    return confirming.confirm(tasks, Provers.chosen(**verifying), jobs)


def find_fixes(
    tasks: Sequence[Task], *, again: bool = False, jobs: int = 1, **verifying: Any
) -> dict[str, tuple[Fix, ...]]:
    """Does what `vfit find-fixes` does, and gives the fixes of each task that can be searched."""
    done = search.find_fixes(tasks, Provers.chosen(**verifying), again, jobs)
    return {task.name: fixes_of(task).fixes for task in done.searchable}


def add_fix(task: Task, patch: PathLike, **verifying: Any) -> tuple[Fix, ...]:
    """Does what `vfit add-fix` does, and gives all fixes of the task. Raises VfitError."""
    provers = Provers.chosen(**verifying)
    if not Path(patch).name.endswith(SUFFIX):
        contributions.add_fix(task, Path(patch), provers)
    elif refused := [r for r in contributions.add_orphans(task, Path(patch), provers) if r.reason]:
        raise VfitError(f"{patch} is not accepted: {refused[0].reason}")
    return fixes_of(task).fixes
