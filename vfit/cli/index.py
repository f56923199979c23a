"""`vfit index`."""

from typing import Annotated

import typer

from vfit import making
from vfit.cli import console, options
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
    done = making.index(tree, core=core)
    console.say(
        f"Indexed {count(done.tasks, 'task')} in {count(done.files, 'file')}: "
        f"{count(done.sides['train'], 'base')} to train on, and {done.sides['test']} to test on.",
        "bold",
    )
    if done.core:
        console.say(f"The core set has {count(done.core, 'task')}.")
