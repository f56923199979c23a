"""`vfit evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit import api
from vfit.cli import console, options
from vfit.cli.groups import Choice, Probing, with_groups
from vfit.cli.leaderboard import present
from vfit.cli.observing import observe_tasks
from vfit.cli.outputs import claim_report_folder
from vfit.errors import InputError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.evaluation import localize, require_fair_budget, with_handicaps
from vfit.evaluate.metrics import Summary
from vfit.evaluate.observer import cached_tasks
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Results
from vfit.evaluate.training_note import write_trained_on
from vfit.localize.catalogue import ALL_LOCALIZERS, COSTLY_LOCALIZERS, LOCALIZERS, RANDOM
from vfit.tasks.fixes import truth_of
from vfit.tasks.tree import definitions_in
from vfit.wording import count


@with_groups
def evaluate(
    tree: options.Tree,
    out: Annotated[
        Path, options.output("DIR", "Write the report and its data files to this folder.")
    ],
    localizer: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Run this localizer. Repeat it for several. "
            f"The names are {', '.join(ALL_LOCALIZERS)}.",
            show_default=f"all but {', '.join(COSTLY_LOCALIZERS)}",
        ),
    ] = None,
    model: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Also score the model in this file, which 'vfit train' wrote. Repeat it for "
            "several.",
        ),
    ] = None,
    ties: options.TieRule = Ties.WORST,
    alternatives: options.Alternatives = False,
    *,
    probing: Probing,
    choice: Choice,
    cache: options.Cache = None,
    write_rankings: Annotated[
        bool,
        typer.Option(
            "--write-rankings",
            help="Also write each ranking to DIR/rankings/LOCALIZER/TASK.csv, from where 'vfit "
            "score' can read it.",
        ),
    ] = False,
    cached_only: Annotated[
        bool,
        typer.Option(
            "--cached-only",
            help="Run no tests, and report only on the tasks whose runs are in the cache.",
        ),
    ] = False,
    jobs: options.Jobs = options.CORES,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Run vfit's localizers on the tasks of a tree, score them, and write a report."""
    localizers, budget = probing.localizers(localizer or list(LOCALIZERS), model or [])
    subset = choice.subset()
    tasks = choice.tasks(tree)
    left_out = {}
    if cached_only:
        chosen, tasks = len(tasks), cached_tasks(tasks, budget, cache or default_cache())
        if not tasks:
            raise InputError("--cached-only: no task is cached for these localizers and probes")
        left_out = {"left_out_as_not_cached": chosen - len(tasks)}
        if chosen > len(tasks):
            console.warn(f"Left out {count(chosen - len(tasks), 'task')} that the cache lacks.")
    require_fair_budget(budget, tasks)
    localizers = with_handicaps(localizers, tasks)
    claim_report_folder(out, [probing.operators, *(model or ()), *subset.sets])
    hint = "With --cached-only, it reports on the tasks that are done."
    done = {
        task.name: localize(task, truth_of(task, alternatives), observed, localizers)
        for task, observed in observe_tasks(tasks, budget, cache, jobs, scheduler, hint)
    }
    settings = {**budget.described(), **subset.described(), **left_out}
    results = Results(
        list(localizers), [done[task.name] for task in tasks], ties, settings, alternatives
    )
    if write_rankings:
        names = [path.stem for path in definitions_in(tree)]
        for tool in localizers.keys() - {RANDOM}:
            _write_rankings(out / "rankings" / tool, tool, results, names)
            write_trained_on(out / "rankings" / tool, localizers[tool].trained_on)
    present(Summary(results), tree, out, as_json)


def _write_rankings(folder: Path, tool: str, results: Results, all_names: list[str]) -> None:
    """Those of an earlier run go, lest two settings be scored as one."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in all_names:
        (folder / f"{name}.csv").unlink(missing_ok=True)
    for each in results.tasks:
        if not each.attempts[tool].lacking:
            api.write_ranking(folder, each.task, each.attempts[tool].ranking)
