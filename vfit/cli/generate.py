"""`vfit generate`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import options
from vfit.cli.groups import Verifying, given_options, with_groups
from vfit.cli.making import NewTree, PipelineOptions, run_pipeline
from vfit.inject.candidates import MOST_FAULTS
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
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Keep at most this many tasks for each base and fault type.",
            show_default="no limit",
        ),
    ] = None
    template: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Inject faults with this Coccinelle semantic patch, which must have a single "
            "rule, in place of the default fault types.",
        ),
    ] = None
    strict: Annotated[
        bool,
        typer.Option(
            "--strict",
            help="Accept a task only if every chosen verifier proves the base safe, and finds the "
            "mutant's failure without being given a failing input.",
        ),
    ] = False


@dataclass(frozen=True)
class SourceOptions(SharedOptions):
    """A source of faults refuses those that it does not take."""

    root: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Read the entries of a .set file as paths relative to this folder.",
            show_default="the folder of the file",
        ),
    ] = None
    fault_type: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TYPE",
            help="Inject faults of this type, or of every type if it is 'all'. 'vfit faults' lists "
            "the types. Repeat it for several.",
            show_default="the twelve standard types",
        ),
    ] = None
    faults: Annotated[
        list[int] | None,
        typer.Option(
            min=1,
            max=MOST_FAULTS,
            metavar="N",
            help=f"Also make tasks that have this many faults each, up to {MOST_FAULTS}. Repeat it "
            "for several.",
        ),
    ] = None
    data_model: Annotated[
        DataModel | None,
        typer.Option(
            metavar="MODEL",
            help="Compile a C file that has no task definition for 32 bits (ILP32) or for 64 bits "
            "(LP64).",
            show_default="ILP32",
        ),
    ] = None
    evidence: Annotated[
        EvidenceLevel | None,
        typer.Option(
            metavar="LEVEL",
            help="Accept a base only with at least this evidence that it is correct: a verifier "
            "proves it (proved), its task definition says so (trusted), or none of its runs "
            f"fails (tested). Below proved, the default of --time-limit is {SHORT_TIME_LIMIT}.",
            show_default="proved",
        ),
    ] = None
    oracle: Annotated[
        Oracle | None,
        typer.Option(
            metavar="NAME",
            help="Choose when a test fails: only if it reaches an error (assertion), or also if "
            "its output, exit status or global variables differ from those of the base "
            "(behaviour).",
            show_default="assertion",
        ),
    ] = None
    seed: Annotated[
        int,
        typer.Option(
            metavar="N",
            help="Seed the order of the candidates and the search for inputs with this number.",
        ),
    ] = 0
    survivor_budget: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="For each base, ask the verifiers about up to this many mutants that no test run "
            "made fail.",
            show_default=f"{Settings.survivor_budget}, and 0 below --evidence proved",
        ),
    ] = None
    max_failing: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_TESTS // 2,
            metavar="N",
            help="Keep at most this many failing tests for each task.",
            show_default=str(Settings.max_failing),
        ),
    ] = None
    max_passing: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_TESTS // 2,
            metavar="N",
            help="Keep at most this many passing tests for each task.",
            show_default=str(Settings.max_passing),
        ),
    ] = None
    spec: options.Specs = None
    max_tasks: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="In a project, stop after this many tasks.",
            show_default="one task per line",
        ),
    ] = None
    skip_crashes_on_line: Annotated[
        bool,
        typer.Option(
            "--skip-crashes-on-line",
            help="In a project, drop the faults that crash on the faulty line itself.",
        ),
    ] = False


@with_groups
def generate(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT",
            help="Inject faults into these correct programs, which are called bases. Each is a .c "
            "or .i file, an SV-COMP task definition (.yml), a folder of those, a .set file "
            "that lists them, or a project with a vfit.yml.",
        ),
    ],
    out: NewTree,
    chosen: SourceOptions,
    pipeline: PipelineOptions,
) -> None:
    """Inject faults into programs or a project, and write the confirmed ones as tasks.

    An option that does not apply to the inputs is refused. After an interruption, the same
    command goes on where it stopped.
    """
    run_pipeline(source_for(inputs, out, given_options(chosen)), out, pipeline)
