"""The options and the checks that every command has."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import partial, wraps
from inspect import Parameter, Signature, getattr_static, signature
from pathlib import Path
from typing import Any

import typer

from vfit import __version__
from vfit.cli.options import flag, option
from vfit.errors import InputError
from vfit.sandbox import debugging, permissions
from vfit.sandbox.view import keep_private
from vfit.tasks.project import project_file
from vfit.tasks.tree import PROJECTS_FOLDER

MAX_NUMBER = 10**9
_SEEDS = ("seed", "probe_seed", "sample_seed", "rename")
_ON_OWN_CODE = ("generate", "import_", "init", "localize", "doctor", "v_fit")
"""The commands that run programs which the user names, and not the tasks of a tree."""


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"v-fit version {__version__}")  # as BenchExec's tool-info module expects it
        raise typer.Exit


def common_options(
    version: bool = flag("Print the version of vfit.", callback=_print_version, is_eager=True),
    verbose: bool = flag("Print each command that vfit starts."),
    command_log: Path | None = option("FILE", "Append each such command to FILE, with its output."),
    keep_builds: bool = flag("Keep the built copies, and say in which folder."),
    allow_read: list[Path] | None = option(
        "PATH",
        "Let builds, tests and verifiers read this folder or file of yours. Repeat it for several.",
    ),
    allow_env: list[str] | None = option(
        "NAME", "Give builds, tests and verifiers this variable of yours. Repeat it for several."
    ),
    allow_no_container: bool = flag(
        "Where no container can be made, run the code of a tree's tasks with your rights."
    ),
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


def equip(command: Callable[..., None]) -> Callable[..., None]:
    """A command as Typer takes it: with its groups spread out, and with the common options."""
    groups: dict[str, Any] = {
        name: parameter.annotation
        for name, parameter in signature(command).parameters.items()
        if is_dataclass(parameter.annotation)
    }
    common = list(_parameters_of(common_options, hidden=True))

    @wraps(command)
    def equipped(**given: Any) -> None:
        chosen = {parameter.name: given.pop(parameter.name) for parameter in common}
        _prepare(command.__name__, given)
        common_options(**chosen)
        for name, group in groups.items():
            given[name] = group(**{field.name: given.pop(field.name) for field in fields(group)})
        command(**given)

    return _with_parameters(equipped, [*_parameters_of(command), *common])


def before_any_command() -> Callable[..., None]:
    """The callback that takes the common options in front of a command."""
    callback = wraps(common_options)(partial(common_options))
    return _with_parameters(callback, list(_parameters_of(common_options)))


def _parameters_of(command: Any, **settings: Any) -> Iterator[Parameter]:
    """The parameters of a command or a group, in Typer's form."""
    for parameter in signature(command).parameters.values():
        if is_dataclass(parameter.annotation):
            yield from _parameters_of(parameter.annotation)
        elif is_dataclass(command):
            yield getattr_static(command, parameter.name).for_typer(parameter)
        else:
            yield parameter.default.for_typer(parameter, **settings)


def _with_parameters(
    function: Callable[..., None], parameters: list[Parameter]
) -> Callable[..., None]:
    function.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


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
    """Refuses a huge number, and NaN, which would pass an option's own check of its range."""
    if not abs(value) <= MAX_NUMBER:
        raise InputError(f"--{option} {value}: expected a number, of at most {MAX_NUMBER:,}")


def _is_of_tree(path: Path) -> bool:
    return path.suffix == ".yml" and (path.parent.name == PROJECTS_FOLDER or not project_file(path))
