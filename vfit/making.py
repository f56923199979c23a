"""What the commands that make, check and index a tree do, for callers in Python."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from vfit.errors import VfitError
from vfit.exports.archive import opened_tree
from vfit.exports.dataset import write_dataset
from vfit.pipeline.recording import Listener
from vfit.pipeline.run import make_tasks
from vfit.pipeline.sharing import SHARE_AFTER_SECONDS
from vfit.pipeline.turns import deadline_for
from vfit.sources.catalogue import Layout, OpenSource, importer_for, source_for
from vfit.store import migration, validation
from vfit.store.editions import Changes, as_edition, changes_between
from vfit.store.funnel import history_and_tallies, stats_document
from vfit.store.index import Indexed, write_index
from vfit.store.journal import History
from vfit.study.core_set import core_of
from vfit.tasks.documents import PathLike
from vfit.tasks.subset import load_tasks
from vfit.tasks.task import Task
from vfit.tasks.tree import definitions_in, locked
from vfit.workers.local import open_workers


def generate(inputs: Sequence[PathLike], out: PathLike, **options: Any) -> list[Task]:
    """Does what `vfit generate` does, and gives all tasks of the tree."""
    if isinstance(inputs, str | os.PathLike):
        raise TypeError("inputs is a list, as in ['program.c']")
    paths, tree = list(map(Path, inputs)), Path(out)
    return _make(lambda given: source_for(paths, tree, given), tree, **options)


def import_faults(kind: str, folder: PathLike, out: PathLike, **options: Any) -> list[Task]:
    """Does what `vfit import` does, and gives all tasks of the tree."""
    layout, tree = Layout(kind), Path(out)
    return _make(lambda given: importer_for(layout, Path(folder), tree, given), tree, **options)


def _make(
    open_source: OpenSource,
    tree: Path,
    jobs: int = 1,
    scheduler: str | None = None,
    spread_after: int = SHARE_AFTER_SECONDS,
    prune: bool = False,
    time_budget: str | None = None,
    **source_options: object,
) -> list[Task]:
    """Raises VfitError where the command would fail. What was finished stays in the tree."""
    source, listener, budget = open_source(source_options), Listener(), deadline_for(time_budget)
    with open_workers(jobs, scheduler, source.tools, listener.warn) as workers:
        made = make_tasks(source, tree, workers, listener, prune, spread_after, budget)
    if made.status:
        bases = History(tree).bases
        ended = made.failures or {entry.label: bases[entry.label] for entry in source.entries}
        reasons = [f"{name}: {record.reason}" for name, record in ended.items()]
        raise VfitError("\n".join([*reasons[:10], *made.conclusion.details]))
    return load_tasks(tree) if definitions_in(tree) else []


def validate(tree: PathLike, *, replay: bool = False, jobs: int = 1) -> list[tuple[Path, str]]:
    """Does what `vfit validate` does, and gives each problem with its file."""
    results = validation.validate(Path(tree), replay, jobs)
    return sorted((result.path, result.problem) for result in results if result.problem)


def migrate(tree: PathLike, *, jobs: int = 1) -> dict[str, str]:
    """Does what `vfit migrate` does, and gives the reason for each task that it set aside."""
    results = migration.migrate(Path(tree), jobs)
    refused = (result for result in results if isinstance(result, migration.Refused))
    return {result.task.name: result.reason for result in refused}


def index(tree: PathLike, *, core: bool = False, edition: int | None = None) -> Indexed:
    """Does what `vfit index` does."""
    definitions_in(Path(tree))  # before a lock is made in a folder that is no tree
    with locked(Path(tree)):
        numbered = partial(as_edition, number=edition)
        return write_index(Path(tree), choose_core=core_of if core else None, numbered=numbered)


def stats(tree: PathLike) -> dict[str, Any]:
    """What `vfit stats --json` prints."""
    with opened_tree(Path(tree)) as top:
        return stats_document(*history_and_tallies(top), top)


def diff(old: PathLike, new: PathLike) -> Changes:
    """Does what `vfit diff` does. The result is false if the trees have the same tasks."""
    with opened_tree(Path(old)) as old_tree, opened_tree(Path(new)) as new_tree:
        return changes_between(old_tree, new_tree)


def dataset(
    out: PathLike, *, sets: Sequence[str] = (), sample: int | None = None, seed: int = 0
) -> list[Task]:
    """Does what `vfit dataset` does, and gives the tasks."""
    write_dataset(Path(out), sets, sample, seed)
    return load_tasks(Path(out))
