"""`vfit import`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import options
from vfit.cli.groups import given_options, with_groups
from vfit.cli.making import NewTree, PipelineOptions, run_pipeline
from vfit.sources.catalogue import Layout, importer_for
from vfit.tasks.source import DataModel


@dataclass(frozen=True)
class ImportOptions:
    project: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="For git and bugscpp, build and test the project as this vfit.yml describes.",
            show_default="the repository's vfit.yml",
        ),
    ] = None
    commit: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SHA",
            help="For git, try this commit even if it changes no test. Without --range, no other "
            "commit is tried. Repeat it for several.",
        ),
    ] = None
    range: Annotated[
        str | None,
        typer.Option(
            metavar="A..B",
            help="For git, search these commits, written as for 'git rev-list'.",
            show_default="all that lead to HEAD",
        ),
    ] = None
    max_tasks: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="For git, stop after this many tasks. The newest commits are tried first.",
        ),
    ] = None
    name: Annotated[
        str | None,
        typer.Option(
            metavar="PROJECT",
            help="For bugscpp, import the defects of the project that has this name in BugsC++. It "
            "is required there.",
        ),
    ] = None
    repository: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="For bugscpp, read the project's commits from this git clone. It is required "
            "there.",
        ),
    ] = None
    data_model: Annotated[
        DataModel | None,
        typer.Option(
            metavar="MODEL",
            help="For codeflaws and pairs, compile the programs for 32 bits (ILP32) or for 64 bits "
            "(LP64).",
            show_default="LP64",
        ),
    ] = None
    exact_output: options.ExactOutput = False
    faulty_lines: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="For matrices, read the faulty lines from this CSV file with the header "
            "task,file,line, or from this folder of Defects4J's .buggy.lines files.",
            show_default="the .buggy.lines files in DIR",
        ),
    ] = None


DESCRIPTIONS = {
    Layout.GIT: "Make a task of each commit in the git repository DIR that fixes a failing test.",
    Layout.BUGSCPP: "Make a task of each defect of one project in DIR, a clone of BugsC++.",
    Layout.CODEFLAWS: "Make a task of each buggy program in DIR, a clone of Codeflaws.",
    Layout.PAIRS: "Make a task of each folder in DIR that holds buggy.c, its tests, and either "
    "fixed.c or faulty-lines.txt.",
    Layout.MATRICES: "Make a task of each folder in DIR that holds the coverage which GZoltar "
    "recorded of a bug.",
}


@with_groups
def import_(
    layout: Annotated[
        Layout,
        typer.Argument(
            metavar="KIND",
            help="Say what DIR holds: a project's history (git), a clone of BugsC++ (bugscpp) or "
            "of Codeflaws (codeflaws), buggy programs with their fixes (pairs), or coverage "
            "that GZoltar recorded (matrices).",
        ),
    ],
    folder: Annotated[
        Path,
        typer.Argument(metavar="DIR", help="Read the faults from this folder."),
    ],
    out: NewTree,
    chosen: ImportOptions,
    pipeline: PipelineOptions,
) -> None:
    """Turn real faults into tasks: a project's fixes, buggy programs, or GZoltar's matrices."""
    run_pipeline(importer_for(layout, folder, out, given_options(chosen)), out, pipeline)
