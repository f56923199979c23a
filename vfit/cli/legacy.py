"""The command line of V-FIT, the tool that vfit succeeds: options, and no command."""

import os
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, generate, options
from vfit.cli.options import CORES, Config, Jobs
from vfit.cli.outputs import without_loop
from vfit.errors import InputError
from vfit.tasks.base import TASK_SUFFIXES, is_safe_task
from vfit.tasks.folders import files_below
from vfit.tasks.inputs import list_entries
from vfit.tasks.source import DataModel

FLAGS = ("--collect", "--processAll", "--yml", "--c", "--template", "--data_model")

_DATA_MODELS = {
    "32": DataModel.ILP32,
    "64": DataModel.LP64,
    **{str(each): each for each in DataModel},
}


def legacy(
    collect: Annotated[
        tuple[Path, Path] | None,
        typer.Option(
            metavar="DIR FILE", help="List the safe unreach-call tasks below DIR in FILE."
        ),
    ] = None,
    process_all: Annotated[
        Path | None, typer.Option("--processAll", help="A list of tasks.")
    ] = None,
    yml: Annotated[Path | None, typer.Option("--yml", help="One task.")] = None,
    c: Annotated[Path | None, typer.Option("--c", help="One C file.")] = None,
    data_model: Annotated[
        str, typer.Option("--data_model", help="ILP32, LP64, 32 or 64.")
    ] = "ILP32",
    template: generate.Template = None,
    out: Annotated[Path, typer.Option(callback=without_loop, metavar="TREE")] = Path(
        "fl-benchmarks"
    ),
    max_per_type: generate.MaxPerType = None,
    verifier: options.Verifiers = None,
    time_limit: options.TimeLimit = options.TIME_LIMIT,
    memory_limit: options.MemoryLimit = options.MEMORY_LIMIT,
    strict: generate.Strict = False,
    jobs: Jobs = CORES,
    config: Config = None,
) -> None:
    """V-FIT's options. They do what 'vfit generate' does."""
    if data_model.upper() not in _DATA_MODELS:
        raise InputError(f"--data_model {data_model}: choose from {', '.join(_DATA_MODELS)}")
    if collect:
        _collect(*collect)
    inputs = [path for path in (yml, c) if path] + (_listed(process_all) if process_all else [])
    if inputs:
        generate.generate(
            inputs,
            out,
            max_per_type=max_per_type,
            verifier=verifier,
            time_limit=time_limit,
            memory_limit=memory_limit,
            strict=strict,
            data_model=_DATA_MODELS[data_model.upper()],
            jobs=jobs,
            template=template,
            config=config,
        )
    elif process_all or not collect:
        raise InputError("nothing to do: name a program with --c, --yml or --processAll")


def _listed(file: Path) -> list[Path]:
    """V-FIT's own lists are relative to the working folder."""
    beside = [(file.parent / entry, Path(entry)) for entry in list_entries(file)]
    return [
        path if path.exists() or not as_given.exists() else as_given for path, as_given in beside
    ]


def _collect(folder: Path, file: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    lines = []
    for path in files_below(folder, TASK_SUFFIXES):
        try:
            if is_safe_task(path):
                lines.append(os.fsencode(os.path.relpath(path, file.parent)) + b"\n")
        except InputError as error:
            console.warn(f"skipped {error}")
    if file.exists() and file.read_bytes() not in (b"", b"".join(lines)):
        raise InputError(f"{file} exists with other content; remove it, or choose another name")
    file.write_bytes(b"".join(lines))
    console.say(f"{console.count(len(lines), 'task')} listed in {file}")
