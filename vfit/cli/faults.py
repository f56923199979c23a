"""`vfit faults`."""

from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.options import Specs
from vfit.inject.candidates import mutate_patch
from vfit.inject.choice import known_fault_types
from vfit.inject.spec import choose_fault_types


def faults(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="TYPE",
            help="Print the Coccinelle semantic patch of this fault type, in place of the list.",
        ),
    ] = None,
    spec: Specs = None,
) -> None:
    """List the fault types, or show the semantic patch of one."""
    known = known_fault_types(spec or [])
    if name is not None:
        typer.echo(mutate_patch(choose_fault_types(known, [name])).rstrip())
        return
    for fault_type in known.values():
        remark = "" if fault_type.is_default else " (only with --fault-type)"
        console.say(f"{fault_type.name:<5} {fault_type.title}{remark}")
