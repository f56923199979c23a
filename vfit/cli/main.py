"""The `vfit` command."""

import io
import sys
from collections.abc import Callable
from functools import partial

import typer

from vfit.cli import common, console, legacy
from vfit.cli.command_list import CommandList
from vfit.cli.doctor import doctor
from vfit.cli.evaluate import evaluate, score
from vfit.cli.export import export
from vfit.cli.faults import faults
from vfit.cli.fixes import add_fix, find_fixes
from vfit.cli.generate import generate
from vfit.cli.importing import import_
from vfit.cli.index import index
from vfit.cli.init import init
from vfit.cli.localize import localize
from vfit.cli.migrate import migrate
from vfit.cli.replay import replay
from vfit.cli.stage import stage
from vfit.cli.stats import stats
from vfit.cli.study import features, studies, train
from vfit.cli.validate import validate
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

# Typer's Rich panels give every flag the type <bool>, as if it took a value, and they cut long
# words short. Its plain help does neither.
_new_app = partial(
    typer.Typer, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)

app = _new_app(cls=CommandList, no_args_is_help=True)
for purpose, commands in COMMANDS.items():
    for command in commands:
        name = command.__name__.rstrip("_").replace("_", "-")
        app.command(name, rich_help_panel=purpose)(command)
app.add_typer(studies, name="study", rich_help_panel="Train and experiment")
app.callback()(common.common_options)
common.equip(app)

legacy_app = _new_app()
legacy_app.command()(legacy.legacy)
common.equip(legacy_app)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a file's name need not fit the locale
            stream.reconfigure(errors="backslashreplace")
    arguments = [argument.partition("=")[0] for argument in sys.argv[1:]]
    is_legacy = (
        bool(arguments)
        and arguments[0].startswith("--")
        and not set(arguments).isdisjoint(legacy.FLAGS)
    )
    show_warnings()
    try:
        with ending_cleanly(scratch_folder()):
            (legacy_app if is_legacy else app)()
    except (VfitError, NoContainer) as error:
        for line in str(error).splitlines():
            console.warn(f"vfit: {line}", "red")
        sys.exit(2 if isinstance(error, InputError | NoContainer) else 1)
    except OSError as error:
        console.warn(f"vfit: {error.filename or 'cannot go on'}: {error.strerror}", "red")
        sys.exit(1)
