"""The options and the checks that every command has."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from vfit import __version__
from vfit.errors import InputError
from vfit.sandbox import debugging, permissions
from vfit.sandbox.view import keep_private
from vfit.tasks.project import project_file
from vfit.tasks.tree import PROJECTS_FOLDER

MAX_NUMBER = 10**9
_SEEDS = ("seed", "probe_seed", "rename")
_ON_OWN_CODE = ("generate", "import_", "init", "localize", "doctor", "legacy")
"""The commands that run programs which the user names, and not the tasks of a tree."""


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"v-fit version {__version__}")  # as BenchExec's tool-info module expects it
        raise typer.Exit


def common_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version of vfit."
        ),
    ] = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Print each command that vfit starts.")
    ] = False,
    command_log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Append each such command to FILE, with its output."),
    ] = None,
    keep_builds: Annotated[
        bool,
        typer.Option("--keep-builds", help="Keep the built copies, and say in which folder."),
    ] = False,
    allow_read: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            help="Let builds, tests and verifiers read this folder or file of yours. Repeat it "
            "for several.",
        ),
    ] = None,
    allow_env: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Give builds, tests and verifiers this variable of yours. Repeat it for several.",
        ),
    ] = None,
    allow_no_container: Annotated[
        bool,
        typer.Option(
            "--allow-no-container",
            help="Where no container can be made, run the code of a tree's tasks with your rights.",
        ),
    ] = False,
) -> None:
    """Build fault-localization benchmarks for C, and score localizers on them.

    'vfit COMMAND --help' explains a command. The options below may also follow the command. Those
    of V-FIT, such as --c FILE, work too.
    """
    for path in allow_read or []:
        permissions.allow_reading(path)
    for name in allow_env or []:
        permissions.allow_variable(name)
    if allow_no_container:
        permissions.allow_no_container()
    if verbose:
        debugging.show_commands()
    if command_log:
        debugging.log_commands_to(command_log)
    if keep_builds:
        debugging.keep_builds()


def equip(app: typer.Typer) -> None:
    """Has each command of the app take the common options, and check its numbers."""
    for command in app.registered_commands:
        assert command.callback
        command.callback = _equipped(command.callback)
        command.epilog = "'vfit --help' lists the options of all commands, such as --verbose."
    for group in app.registered_groups:
        assert group.typer_instance
        equip(group.typer_instance)


def _equipped(command: Callable[..., None]) -> Callable[..., None]:
    common = list(_unlisted_options())
    own = signature(command).parameters.values()
    parameters = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in (*own, *common)]

    @wraps(command)
    def equipped(**given: Any) -> None:
        chosen = {option.name: given.pop(option.name) for option in common}
        _prepare(command.__name__, given)
        common_options(**chosen)
        command(**given)

    equipped.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    equipped.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return equipped


def _unlisted_options() -> Iterator[Parameter]:
    for parameter in signature(common_options).parameters.values():
        kind, option = get_args(parameter.annotation)
        (unlisted := copy(option)).hidden = True
        yield parameter.replace(annotation=Annotated[kind, unlisted])


def _prepare(command: str, given: Mapping[str, Any]) -> None:
    """Checks the numbers, hides the named folders from runs, and decides whose code will run."""
    paths = []
    for name, values in given.items():
        for value in values if isinstance(values, list | tuple) else [values]:
            if isinstance(value, Path):
                paths.append(value)
                keep_private(value)
            elif isinstance(value, int | float) and name not in _SEEDS:
                _check_number(name.replace("_", "-"), value)
    is_task = command == "localize" and any(map(_is_of_tree, paths))
    if command in _ON_OWN_CODE and not is_task:
        permissions.allow_no_container()


def _check_number(option: str, value: float) -> None:
    """The range within which each option has its own. NaN would pass the check of that."""
    if not abs(value) <= MAX_NUMBER:
        raise InputError(f"--{option} {value}: expected a number, of at most {MAX_NUMBER:,}")


def _is_of_tree(path: Path) -> bool:
    return path.suffix == ".yml" and (path.parent.name == PROJECTS_FOLDER or not project_file(path))
