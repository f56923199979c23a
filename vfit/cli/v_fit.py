"""The command line of V-FIT, the tool that vfit succeeds: options, and no command."""

import os
from pathlib import Path

from vfit.cli import console, options
from vfit.cli.making import PipelineOptions, SharedOptions, run_pipeline
from vfit.cli.options import option, output
from vfit.errors import InputError
from vfit.sources.catalogue import source_for
from vfit.tasks.base import TASK_SUFFIXES, is_safe_task
from vfit.tasks.inputs import files_below, list_entries
from vfit.tasks.outputs import write_file
from vfit.tasks.source import DataModel
from vfit.wording import count

_DATA_MODELS = {
    "32": DataModel.ILP32,
    "64": DataModel.LP64,
    **{str(model): model for model in DataModel},
}


def v_fit(
    shared: SharedOptions,
    collect: tuple[Path, Path] | None = option(
        "DIR FILE", "List the safe unreach-call tasks below DIR in FILE."
    ),
    process_all: Path | None = option(
        "FILE", "Inject faults into each task that this file lists.", name="--processAll"
    ),
    yml: Path | None = option("FILE", "Inject faults into the task that this .yml file defines."),
    c: Path | None = option("FILE", "Inject faults into this C file."),
    data_model: str = option(
        "MODEL",
        "Compile a C file for 32 bits (ILP32 or 32) or for 64 bits (LP64 or 64).",
        default="",
        name="--data_model",
        show_default="ILP32",
    ),
    out: Path = output("TREE", "Write the tasks to this folder.", default=Path("fl-benchmarks")),
    jobs: int = options.JOBS,
) -> None:
    """Do what 'vfit generate' does, with the options of V-FIT, the tool that vfit succeeds."""
    if not (model := _DATA_MODELS.get(data_model.upper())) and data_model:
        raise InputError(f"--data_model {data_model}: choose from {', '.join(_DATA_MODELS)}")
    if collect:
        console.say(f"{count(_write_list(*collect), 'task')} listed in {collect[1]}")
    inputs = [path for path in (yml, c) if path] + (_read_list(process_all) if process_all else [])
    if inputs:
        given = options.given_options(shared) | ({"data_model": model} if model else {})
        run_pipeline(source_for(inputs, out, given), out, PipelineOptions(jobs))
    elif process_all or not collect:
        raise InputError("nothing to do: name a program with --c, --yml or --processAll")


def _read_list(file: Path) -> list[Path]:
    """V-FIT's own lists are relative to the working folder."""
    beside = [(file.parent / entry, Path(entry)) for entry in list_entries(file)]
    return [
        path if path.exists() or not as_given.exists() else as_given for path, as_given in beside
    ]


def _write_list(folder: Path, file: Path) -> int:
    """Writes the list of the safe tasks below a folder, and gives their number."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    lines = []
    for path in files_below(folder, TASK_SUFFIXES):
        try:
            if is_safe_task(path):
                lines.append(os.fsencode(os.path.relpath(path, file.parent)) + b"\n")
        except InputError as error:
            console.warn(f"skipped {error}")
    write_file("list", file, b"".join(lines))
    return len(lines)
