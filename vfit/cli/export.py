"""`vfit export` and `vfit index`, which make a tree ready to publish."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.groups import Choice, with_groups
from vfit.cli.outputs import spare_inputs
from vfit.errors import InputError
from vfit.store.export import Export, key_file, one_per_base
from vfit.store.index import write_index
from vfit.study.core_set import core_of
from vfit.tasks.tree import definitions_in, locked
from vfit.wording import count


@with_groups
def export(
    tree: options.Tree,
    out: Annotated[Path, options.output("FILE", "A .tar.gz or .zip file.")],
    *,
    choice: Choice,
    blind: Annotated[
        bool,
        typer.Option(
            "--blind", help="Leave out the answers, and write their key beside the archive."
        ),
    ] = False,
    single: Annotated[
        bool, typer.Option("--one-per-base", help="So that no two mutants can be compared.")
    ] = False,
    test_suites: Annotated[
        bool, typer.Option("--test-suites", help="Add each task's tests as a Test-Comp suite.")
    ] = False,
    rename: options.Rename = None,
) -> None:
    """Write tasks as an archive. The same tasks always give the same bytes."""
    if rename is not None and not blind:
        raise InputError("--rename: applies to a blind archive; add --blind")
    tasks = choice.tasks(tree)
    spare_inputs([out, key_file(out)] if blind else [out], choice.sets or (), [tree])
    unrelated = one_per_base(tasks)
    tasks = unrelated if single else tasks
    Export(tree, tasks, blind, test_suites, rename).write(out)
    console.say(f"Wrote {count(len(tasks), 'task')} to {out}", "bold")
    if blind:
        console.say(f"Keep {key_file(out)} to yourself; 'vfit score --key' needs it.")
    if blind and len(tasks) > len(unrelated):
        console.warn(
            "Mutants of one base give each other away when compared; --one-per-base prevents that."
        )


def index(
    tree: options.Tree,
    core: Annotated[
        bool,
        typer.Option("--core", help="Choose sets/core.set: faults without tells, in a real mix."),
    ] = False,
) -> None:
    """Write manifest.json with checksums, a train/test split by base, and the .set files."""
    definitions_in(tree)  # before a lock is made in a folder that is no tree
    with locked(tree):
        done = write_index(tree, choose_core=core_of if core else None)
    console.say(
        f"Indexed {count(done.tasks, 'task')} in {count(done.files, 'file')}: "
        f"{count(done.sides['train'], 'base')} to train on, and {done.sides['test']} to test on.",
        "bold",
    )
    if done.core:
        console.say(f"The core set has {count(done.core, 'task')}.")
