"""The command line of V-FIT, the tool that vfit succeeds: options, and no command."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, generate, options
from vfit.cli.groups import given_options, with_groups
from vfit.cli.making import PipelineOptions, run_pipeline
from vfit.cli.options import CORES, Jobs
from vfit.errors import InputError
from vfit.sources.catalogue import source_for
from vfit.tasks.legacy_lists import read_list, write_list
from vfit.tasks.source import DataModel
from vfit.wording import count

FLAGS = ("--collect", "--processAll", "--yml", "--c", "--template", "--data_model")

_DATA_MODELS = {
    "32": DataModel.ILP32,
    "64": DataModel.LP64,
    **{str(each): each for each in DataModel},
}


@with_groups
def legacy(
    shared: generate.SharedOptions,
    collect: Annotated[
        tuple[Path, Path] | None,
        typer.Option(
            metavar="DIR FILE", help="List the safe unreach-call tasks below DIR in FILE."
        ),
    ] = None,
    process_all: Annotated[
        Path | None,
        typer.Option(
            "--processAll",
            metavar="FILE",
            help="Inject faults into each task that this file lists.",
        ),
    ] = None,
    yml: Annotated[
        Path | None,
        typer.Option(
            "--yml", metavar="FILE", help="Inject faults into the task that this .yml file defines."
        ),
    ] = None,
    c: Annotated[
        Path | None, typer.Option("--c", metavar="FILE", help="Inject faults into this C file.")
    ] = None,
    data_model: Annotated[
        str,
        typer.Option(
            "--data_model",
            metavar="MODEL",
            help="Compile a C file for 32 bits (ILP32 or 32) or for 64 bits (LP64 or 64).",
            show_default="ILP32",
        ),
    ] = "",
    out: Annotated[Path, options.output("TREE", "Write the tasks to this folder.")] = Path(
        "fl-benchmarks"
    ),
    jobs: Jobs = CORES,
) -> None:
    """Do what 'vfit generate' does, with the options of V-FIT, the tool that vfit succeeds."""
    if not (model := _DATA_MODELS.get(data_model.upper())) and data_model:
        raise InputError(f"--data_model {data_model}: choose from {', '.join(_DATA_MODELS)}")
    if collect:
        console.say(f"{count(write_list(*collect, console.warn), 'task')} listed in {collect[1]}")
    inputs = [path for path in (yml, c) if path] + (read_list(process_all) if process_all else [])
    if inputs:
        given = given_options(shared) | ({"data_model": model} if model else {})
        run_pipeline(source_for(inputs, out, given), out, PipelineOptions(jobs))
    elif process_all or not collect:
        raise InputError("nothing to do: name a program with --c, --yml or --processAll")
