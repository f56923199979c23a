"""The `vfit` command."""

import io
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from vfit.cli import common, console
from vfit.errors import InputError, VfitError
from vfit.sandbox.cleanup import ending_cleanly, scratch_folder
from vfit.sandbox.debugging import show_warnings
from vfit.sandbox.permissions import NoContainer

COMMANDS = {
    "Make tasks": ("making:generate", "making:import_", "making:faults"),
    "Check and publish tasks": (
        "checking:validate",
        "stats:stats",
        "checking:replay",
        "publishing:confirm",
        "publishing:find_fixes",
        "publishing:add_fix",
        "checking:index",
        "checking:diff",
        "publishing:export",
        "checking:migrate",
    ),
    "Score localizers": (
        "publishing:dataset",
        "evaluate:evaluate",
        "evaluate:score",
        "publishing:stage",
    ),
    "Find a bug": ("localize:init", "localize:localize"),
    "Check the installation": ("doctor:doctor",),
    "Train and experiment": ("study:features", "study:train"),
}
"""By purpose, the module and the function of each command. A module loads when it is needed."""

_V_FIT_FLAGS = ("--collect", "--processAll", "--yml", "--c", "--template", "--data_model")


def summary(command: Any) -> str:
    """The first paragraph of a command's help."""
    return " ".join(command.help.partition("\n\n")[0].split())


class CommandList(TyperGroup):
    """Lists the commands in `--help`, under a heading for each purpose.

    Click's classes are `Any` here, since newer versions of Typer have private copies of them.
    """

    def by_purpose(self) -> dict[str, dict[str, Any]]:
        purposes: dict[str, dict[str, Any]] = defaultdict(dict)
        for name, command in self.commands.items():
            purposes[getattr(command, "rich_help_panel", None) or "Commands"][name] = command
        return purposes

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for purpose, commands in self.by_purpose().items():
            with formatter.section(purpose):
                formatter.write_dl(
                    [(name.ljust(width), summary(command)) for name, command in commands.items()]
                )


# Typer's Rich panels give every flag the type <bool>, as if it took a value, and they cut long
# words short. Its plain help does neither.
_new_app = partial(
    typer.Typer, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _name_of(function: str) -> str:
    return function.rpartition(":")[2].rstrip("_").replace("_", "-")


def _loaded(name: str) -> Any:
    return resolve_name(f"vfit.cli.{name}")


def _add(app: typer.Typer, command: Callable[..., None], purpose: str | None = None) -> None:
    app.command(
        _name_of(command.__name__),
        rich_help_panel=purpose,
        epilog="'vfit --help' lists the options of all commands, such as --verbose.",
    )(common.equip(command))


@cache
def app_with(names: tuple[str, ...] | None = None) -> typer.Typer:
    """The application with the named commands, or with all."""
    app = _new_app(cls=CommandList, no_args_is_help=True)
    app.callback()(common.before_any_command())
    for purpose, functions in COMMANDS.items():
        for function in functions:
            if names is None or _name_of(function) in names:
                _add(app, _loaded(function), purpose)
    if names is None:
        studies = _new_app(
            cls=CommandList,
            no_args_is_help=True,
            help="Repeat an experiment of Yang et al. or Xing et al. on your tasks.",
        )
        for study in _loaded("study:STUDIES"):
            _add(studies, study)
        app.add_typer(studies, name="study", rich_help_panel="Train and experiment")
    return app


def v_fit_app() -> typer.Typer:
    _add(app := _new_app(), _loaded("v_fit:v_fit"))
    return app


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """The least application that takes this command line, since loading all of them is slow."""
    words = [argument.partition("=")[0] for argument in arguments]
    first = words[0] if words else ""
    if first.startswith("--") and not set(words).isdisjoint(_V_FIT_FLAGS):
        return v_fit_app()
    if words == ["--version"]:
        return app_with(())
    names = {_name_of(function) for functions in COMMANDS.values() for function in functions}
    return app_with((first,) if first in names else None)


def main(app: typer.Typer) -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a file's name need not fit the locale
            stream.reconfigure(errors="backslashreplace")
    show_warnings()
    try:
        with ending_cleanly(scratch_folder()):
            app()
    except (VfitError, NoContainer) as error:
        for line in str(error).splitlines():
            console.warn(f"vfit: {line}", "red")
        sys.exit(2 if isinstance(error, InputError | NoContainer) else 1)
    except OSError as error:
        console.warn(f"vfit: {error.filename or 'cannot go on'}: {error.strerror}", "red")
        sys.exit(1)
