"""The `vfit` command."""

import io
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import typer
from typer.core import TyperGroup

from vfit.cli import common, console, v_fit
from vfit.cli.checking import index, migrate, replay, stats, validate
from vfit.cli.doctor import doctor
from vfit.cli.evaluate import evaluate, score
from vfit.cli.localize import init, localize
from vfit.cli.making import faults, generate, import_
from vfit.cli.publishing import add_fix, export, find_fixes, stage
from vfit.cli.study import STUDIES, features, train
from vfit.errors import InputError, VfitError
from vfit.sandbox.cleanup import ending_cleanly, scratch_folder
from vfit.sandbox.debugging import show_warnings
from vfit.sandbox.permissions import NoContainer

COMMANDS: dict[str, tuple[Callable[..., None], ...]] = {
    "Make tasks": (generate, import_, faults),
    "Check and publish tasks": (
        validate,
        stats,
        replay,
        find_fixes,
        add_fix,
        index,
        export,
        migrate,
    ),
    "Score localizers": (evaluate, score, stage),
    "Find a bug": (init, localize),
    "Check the installation": (doctor,),
    "Train and experiment": (features, train),
}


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


def _add(app: typer.Typer, command: Callable[..., None], purpose: str | None = None) -> None:
    app.command(
        command.__name__.rstrip("_").replace("_", "-"),
        rich_help_panel=purpose,
        epilog="'vfit --help' lists the options of all commands, such as --verbose.",
    )(common.equip(command))


app = _new_app(cls=CommandList, no_args_is_help=True)
app.callback()(common.before_any_command())
for purpose, commands in COMMANDS.items():
    for command in commands:
        _add(app, command, purpose)

_studies = _new_app(
    cls=CommandList,
    no_args_is_help=True,
    help="Repeat an experiment of Yang et al. or Xing et al. on your tasks.",
)
for command in STUDIES:
    _add(_studies, command)
app.add_typer(_studies, name="study", rich_help_panel="Train and experiment")

v_fit_app = _new_app()
_add(v_fit_app, v_fit.v_fit)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a file's name need not fit the locale
            stream.reconfigure(errors="backslashreplace")
    arguments = [argument.partition("=")[0] for argument in sys.argv[1:]]
    is_v_fit = (
        bool(arguments)
        and arguments[0].startswith("--")
        and not set(arguments).isdisjoint(v_fit.FLAGS)
    )
    # Typer would otherwise first convert the options of every command.
    if named := [command for command in app.registered_commands if [command.name] == arguments[:1]]:
        app.registered_commands, app.registered_groups = named, []
    show_warnings()
    try:
        with ending_cleanly(scratch_folder()):
            (v_fit_app if is_v_fit else app)()
    except (VfitError, NoContainer) as error:
        for line in str(error).splitlines():
            console.warn(f"vfit: {line}", "red")
        sys.exit(2 if isinstance(error, InputError | NoContainer) else 1)
    except OSError as error:
        console.warn(f"vfit: {error.filename or 'cannot go on'}: {error.strerror}", "red")
        sys.exit(1)
