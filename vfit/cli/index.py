"""`vfit index`."""

from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.store.index import write_index
from vfit.study.core_set import core_of
from vfit.tasks.tree import definitions_in, locked
from vfit.wording import count


def index(
    tree: options.Tree,
    core: Annotated[
        bool,
        typer.Option(
            "--core",
            help="Also choose the core set, and list it in sets/core.set. It holds tasks whose "
            "text does not give the fault away, in the mix of edits that real faults have.",
        ),
    ] = False,
) -> None:
    """Record a checksum of each file, split the bases for training and testing, and list subsets.

    The command writes manifest.json and the folder sets/ into the tree.
    """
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
