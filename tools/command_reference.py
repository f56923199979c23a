"""Prints docs/commands.md from the help texts of the commands. `make docs` runs it."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from typer.main import get_command

from vfit.cli.main import app_with, summary, v_fit_app
from vfit.cli.making import DESCRIPTIONS
from vfit.sources.catalogue import IMPORTERS, options_of

INTRODUCTION = """\
<!-- 'make docs' writes this page from the help texts in vfit/cli/, so edit those. -->

# Commands

This page lists every command with its arguments and options. `vfit COMMAND --help` prints the
same texts. Options that several commands share are explained [at the end](#shared-options)."""

# A quoted command or pattern, an option, or a path with a placeholder.
_CODE = re.compile(r"(?<!\w)'([^']+)'(?!\w)|(--[\w-]+|\b[A-Z]+/[\w/.]*\w)")
_HEADINGS = ("Argument or option", "Default", "Meaning")

Row = tuple[str, str, str]


def reference() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    root: Any = get_command(app_with())
    yield INTRODUCTION
    yield _table(
        ("Purpose", "Command", "What it does"),
        (
            ("" if number else purpose, f"[`{name}`](#vfit-{name})", _markdown(summary(command)))
            for purpose, commands in root.by_purpose().items()
            for number, (name, command) in enumerate(commands.items())
        ),
    )
    yield from _section("Options of all commands", "vfit [OPTION]... COMMAND ...", "", root.params)
    for name, command in root.commands.items():
        yield from _import(command) if name == "import" else _command(f"vfit {name}", command)
    v_fit = get_command(v_fit_app())
    yield from _section("V-FIT's options", "vfit OPTION...", v_fit.help or "", v_fit.params)
    yield "## Shared options"
    yield _table(_HEADINGS, _shared_rows())


@cache
def _shared_rows() -> list[Row]:
    """The rows that three commands have, and of those for one option the most frequent."""
    root: Any = get_command(app_with())
    commands = [*root.commands.values(), *root.commands["study"].commands.values()]
    rows = Counter(
        _row(option) for command in commands for option in command.params if not option.hidden
    )
    frequent = [row for row, commands in rows.most_common() if commands >= 3]
    return sorted({row[0]: row for row in reversed(frequent)}.values())


def _row(parameter: Any) -> Row:
    return f"`{_form(parameter)}`", _default(parameter), _markdown(parameter.help)


def _command(name: str, command: Any) -> Iterator[str]:
    children = getattr(command, "commands", {})
    usage = f"{name} {'|'.join(children)} ..." if children else _usage(name, command.params)
    yield from _section(name, usage, command.help, command.params)
    for child, subcommand in children.items():
        yield from _command(f"{name} {child}", subcommand)


def _import(command: Any) -> Iterator[str]:
    """The sections of `import`, in which each kind of input has options of its own."""
    own_options = {kind: set(options_of(importer)) for kind, importer in IMPORTERS.items()}
    special = set().union(*own_options.values())
    shared = [param for param in command.params if param.name not in special]
    yield from _section("vfit import", _usage("vfit import", shared), command.help, shared)
    for kind, names in own_options.items():
        name, own = (
            f"vfit import {kind}",
            [param for param in command.params if param.name in names],
        )
        text = f"{DESCRIPTIONS[kind]} It also takes the options of [`import`](#vfit-import)."
        yield from _section(name, _usage(name, shared[1:]), text, own)


def _section(title: str, usage: str, text: str, parameters: list[Any]) -> Iterator[str]:
    yield f"## {title}"
    yield f"    {usage}"
    for paragraph in filter(None, text.split("\n\n")):
        yield textwrap.fill(_markdown(paragraph), 110, break_on_hyphens=False)
    rows = [_row(parameter) for parameter in parameters if not parameter.hidden]
    if own := [row for row in rows if row not in _shared_rows()]:
        yield _table(_HEADINGS, own)
    if shared := [row[0] for row in rows if row not in own]:
        yield textwrap.fill(
            f"[Shared](#shared-options): {', '.join(shared)}.", 110, break_on_hyphens=False
        )


def _usage(name: str, parameters: list[Any]) -> str:
    named = [param for param in parameters if param.required or _is_argument(param)]
    words = [_form(param) if param.required else f"[{_form(param)}]" for param in named]
    return " ".join([name, *words, *["[OPTION]..."] * (len(named) < len(parameters))])


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _form(parameter: Any) -> str:
    if _is_argument(parameter):
        return f"{parameter.metavar}{'...' * (parameter.nargs < 0)}"
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar}"


def _default(parameter: Any) -> str:
    if parameter.required:
        return "required"
    if isinstance(parameter.show_default, str):  # as for --jobs, whose value depends on the machine
        return _markdown(parameter.show_default)
    if isinstance(parameter.default, bool):
        return "on" if parameter.default else "off"
    return "" if parameter.default is None else str(parameter.default)


def _markdown(text: str) -> str:
    return _CODE.sub(lambda found: f"`{found[1] or found[2]}`", " ".join(text.split()))


def _table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    first, *others = (f"| {' | '.join(row)} |" for row in (headings, *rows))
    return "\n".join([first, "|---" * len(headings) + "|", *others])


if __name__ == "__main__":
    print(reference(), end="")
