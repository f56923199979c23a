"""`vfit evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.groups import Choice, Probing, with_groups
from vfit.cli.leaderboard import present
from vfit.cli.observing import observe_tasks
from vfit.errors import InputError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.evaluation import localize, require_fair_budget, with_handicaps
from vfit.evaluate.metrics import Summary
from vfit.evaluate.observer import cached_tasks
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Results, note_on_missing_tasks
from vfit.localize.catalogue import ALL_LOCALIZERS, COSTLY_LOCALIZERS, LOCALIZERS
from vfit.report import folder
from vfit.tasks.fixes import truth_of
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
    inputs = [probing.operators, *(model or ()), *subset.sets]
    folder.claim_report(out, inputs, localizers if write_rankings else ())
    hint = "With --cached-only, it reports on the tasks that are done."
    done = {
        task.name: localize(task, truth_of(task, alternatives), observed, localizers)
        for task, observed in observe_tasks(tasks, budget, cache, jobs, scheduler, hint)
    }
    settings = {**budget.described(), **subset.described(), **left_out}
    scored, incomplete = [done[task.name] for task in tasks], note_on_missing_tasks(tree)
    results = Results(list(localizers), scored, ties, settings, alternatives, {}, incomplete)
    if write_rankings:
        folder.write_rankings(results, localizers, out)
    present(Summary(results), tree, out, as_json)
