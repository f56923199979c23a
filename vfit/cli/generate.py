"""`vfit generate`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import options
from vfit.cli.groups import Verifying, given_options, with_groups
from vfit.cli.making import NewTree, PipelineOptions, run_pipeline
from vfit.inject.combinations import MOST_FAULTS
from vfit.sources.catalogue import source_for
from vfit.sources.programs.settings import SHORT_TIME_LIMIT, Settings
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.result import Oracle
from vfit.tasks.source import DataModel
from vfit.tasks.suite import MAX_TESTS


@dataclass(frozen=True)
class SharedOptions(Verifying):
    """V-FIT's command line has these too."""

    max_per_type: Annotated[
        int | None, typer.Option(min=1, help="Tasks to keep per base and fault type.")
    ] = None
    template: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Inject with a plain, single-rule semantic patch."),
    ] = None
    strict: Annotated[
        bool,
        typer.Option(
            "--strict", help="Every verifier must prove the base and refute the mutant, unguided."
        ),
    ] = False


@dataclass(frozen=True)
class SourceOptions(SharedOptions):
    """A source of faults refuses those that it does not take."""

    root: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="What a .set file's entries are relative to.",
            show_default="its folder",
        ),
    ] = None
    fault_type: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TYPE",
            help="Or 'all'; see 'vfit faults'.",
            show_default="the twelve of G-SWFIT",
        ),
    ] = None
    faults: Annotated[
        list[int] | None,
        typer.Option(
            min=1, max=MOST_FAULTS, metavar="N", help="Also make tasks with so many faults each."
        ),
    ] = None
    data_model: Annotated[
        DataModel | None, typer.Option(help="For bare C files.", show_default="ILP32")
    ] = None
    evidence: Annotated[
        EvidenceLevel | None,
        typer.Option(
            help="The least that a task must have. Below proved, a base needs no proof, and "
            f"--time-limit is {SHORT_TIME_LIMIT} by default.",
            show_default="proved",
        ),
    ] = None
    oracle: Annotated[
        Oracle | None,
        typer.Option(
            help="Under behaviour, a test also fails if the output, the exit status or the globals "
            "are not the base's.",
            show_default="assertion",
        ),
    ] = None
    seed: int = 0
    survivor_budget: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Mutants per base to verify although no input made them fail.",
            show_default=f"{Settings.survivor_budget}, and 0 below --evidence proved",
        ),
    ] = None
    max_failing: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_TESTS // 2,
            help="Failing tests per task.",
            show_default=str(Settings.max_failing),
        ),
    ] = None
    max_passing: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_TESTS // 2,
            help="Passing tests per task.",
            show_default=str(Settings.max_passing),
        ),
    ] = None
    spec: options.Specs = None
    max_tasks: Annotated[
        int | None,
        typer.Option(
            min=1, help="For a project: how many bugs to keep.", show_default="one per line"
        ),
    ] = None
    skip_crashes_on_line: Annotated[
        bool,
        typer.Option(
            "--skip-crashes-on-line", help="For a project: drop bugs that crash on the faulty line."
        ),
    ] = False


@with_groups
def generate(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...",
            help="Task .yml, .c or .i files, folders, .set files, or a vfit.yml.",
        ),
    ],
    out: NewTree,
    chosen: SourceOptions,
    pipeline: PipelineOptions,
) -> None:
    """Inject faults into programs or a project, and publish the confirmed ones as tasks."""
    run_pipeline(source_for(inputs, out, given_options(chosen)), out, pipeline)
