"""`vfit import`."""

import json
from collections import Counter
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.console import count
from vfit.cli.notes import version_for_new_tasks
from vfit.cli.outputs import without_loop
from vfit.cli.progress import Bar
from vfit.dataset.importing import BROKE_OFF, Imported, import_pairs
from vfit.dataset.index import refresh_index
from vfit.dataset.pairs import pairs_in
from vfit.dataset.writing import write_new
from vfit.generate.publisher import Conflict
from vfit.tasks.documents import write_whole
from vfit.tasks.source import DataModel
from vfit.tasks.tree import WORK_FOLDER, locked, plain_name

_IN_THE_WAY = "its files are in the way"
_NEEDS_ATTENTION = (BROKE_OFF, _IN_THE_WAY)


class Layout(StrEnum):
    CODEFLAWS = "codeflaws"
    PAIRS = "pairs"


def import_(
    layout: Annotated[Layout, typer.Argument(help="Also the tasks' category.")],
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help="Codeflaws, or folders with buggy.c, fixed.c and tests."
        ),
    ],
    out: Annotated[
        Path, typer.Option(callback=without_loop, metavar="TREE", help="The folder for the tasks.")
    ],
    data_model: DataModel = DataModel.LP64,
    jobs: options.Jobs = options.CORES,
) -> None:
    """Turn real faults, as buggy and fixed programs with stdin/stdout tests, into tasks."""
    pairs, done = pairs_in(folder), list[Imported]()
    log = out / WORK_FOLDER / f"import-{plain_name(folder.resolve().name)}.json"
    version = version_for_new_tasks(out)
    with locked(out), Bar("pairs", len(pairs)) as bar:
        for each in import_pairs(pairs, layout, data_model, version, jobs, bar.tick):
            try:
                write_new(out, each.files)
                done.append(replace(each, files={}))
            except Conflict as error:
                done.append(Imported(each.pair, reason=_IN_THE_WAY, detail=str(error)))
            bar.update(advance=1)
        skipped = {e.pair.name: {"reason": e.reason, "detail": e.detail} for e in done if e.reason}
        write_whole(
            log,
            json.dumps(
                {"format_version": 1, "skipped": skipped}, indent=1, sort_keys=True
            ).encode(),
        )
        refresh_index(out)
    for reason, number in Counter(each.reason for each in done if each.reason).most_common():
        console.say(f"{number:6} skipped: {reason}")
    if dropped := sum(each.dropped_tests for each in done):
        console.say(
            f"Left out {count(dropped, 'test')} without an output that the fixed program gives."
        )
    made, tests = len(done) - len(skipped), sum(each.tests for each in done)
    console.say(
        f"{count(made, 'task')} with {count(tests, 'test')} in {out}, "
        f"from {count(len(pairs), 'pair')}.",
        "bold",
    )
    if skipped:
        console.say(f"{log} names each skipped pair.")
    raise typer.Exit(int(not made or any(each.reason in _NEEDS_ATTENTION for each in done)))
