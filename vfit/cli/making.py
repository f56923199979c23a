"""Runs the pipeline for `generate` and `import`, and says how that went."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from vfit.cli import console, options
from vfit.cli.notes import note_failures, note_left_out
from vfit.cli.progress import GenerationProgress
from vfit.cli.workers import resumable
from vfit.pipeline.run import make_tasks
from vfit.pipeline.sharing import SHARE_AFTER_SECONDS
from vfit.pipeline.turns import TimeBudget
from vfit.sources.source import FaultSource
from vfit.workers.local import open_workers

NewTree = Annotated[
    Path,
    options.output(
        "TREE",
        "Write the tasks to this folder. If an earlier run wrote to it, the command goes on "
        "from there.",
    ),
]


@dataclass(frozen=True)
class PipelineOptions:
    jobs: options.Jobs = options.CORES
    scheduler: options.Scheduler = None
    spread_after: Annotated[
        int,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="Share the remaining candidates of a base among the workers once the base has "
            "taken this long.",
        ),
    ] = SHARE_AFTER_SECONDS
    prune: Annotated[
        bool,
        typer.Option(
            "--prune",
            help="Delete the tasks of bases whose file no longer exists, and the tasks that were "
            "set aside.",
        ),
    ] = False
    time_budget: Annotated[
        str | None,
        typer.Option(
            metavar="TIME",
            help="Stop after this time, such as 90s, 30m or 2h. The bases take turns, so that they "
            "share the time.",
        ),
    ] = None


def run_pipeline(source: FaultSource, tree: Path, given: PipelineOptions) -> NoReturn:
    budget = TimeBudget.of(given.time_budget)
    note_left_out(source.left_out)
    with (
        resumable(),
        open_workers(given.jobs, given.scheduler, source.tools, console.warn) as workers,
        GenerationProgress(len(source.entries), budget) as progress,
    ):
        made = make_tasks(source, tree, workers, progress, given.prune, given.spread_after, budget)
    note_failures(made.failures, tree)
    for line in made.conclusion.details:
        console.say(line)
    if made.conclusion.totals:
        console.say(made.conclusion.totals, "bold")
    raise typer.Exit(1 if made.failures else made.conclusion.status)
