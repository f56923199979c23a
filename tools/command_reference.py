"""Prints docs/commands.md from the help texts of the commands. `make docs` runs it."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from typer.main import get_command

from vfit.cli.main import app, summary, v_fit_app
from vfit.cli.making import DESCRIPTIONS
from vfit.sources.catalogue import IMPORTERS, options_of

INTRODUCTION = """\
<!-- 'make docs' writes this page from the help texts in vfit/cli/, so edit those. -->

# Commands

This page lists every command with its arguments and options. `vfit COMMAND --help` prints the
same texts. The [glossary](glossary.md) defines words such as *base*, *task* and *tree*."""

# A quoted command or pattern, an option, or a path with a placeholder.
_CODE = re.compile(r"(?<!\w)'([^']+)'(?!\w)|(--[\w-]+|\b[A-Z]+/[\w/.]*\w)")


def reference() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    root: Any = get_command(app)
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
    v_fit = get_command(v_fit_app)
    yield from _section("V-FIT's options", "vfit OPTION...", v_fit.help or "", v_fit.params)


def _command(name: str, command: Any) -> Iterator[str]:
    children = getattr(command, "commands", {})
    usage = f"{name} {'|'.join(children)} ..." if children else _usage(name, command.params)
    yield from _section(name, usage, command.help, command.params)
    for child, each in children.items():
        yield from _command(f"{name} {child}", each)


def _import(command: Any) -> Iterator[str]:
    """It is one command, but each kind of input has options of its own."""
    own_options = {kind: set(options_of(importer)) for kind, importer in IMPORTERS.items()}
    special = set().union(*own_options.values())
    shared = [each for each in command.params if each.name not in special]
    yield from _section("vfit import", _usage("vfit import", shared), command.help, shared)
    for kind, names in own_options.items():
        name, own = f"vfit import {kind}", [each for each in command.params if each.name in names]
        text = f"{DESCRIPTIONS[kind]} It also takes the options of [`import`](#vfit-import)."
        yield from _section(name, _usage(name, shared[1:]), text, own)


def _section(title: str, usage: str, text: str, parameters: list[Any]) -> Iterator[str]:
    yield f"## {title}"
    yield f"    {usage}"
    for paragraph in filter(None, text.split("\n\n")):
        yield textwrap.fill(_markdown(paragraph), 110, break_on_hyphens=False)
    if parameters := [parameter for parameter in parameters if not parameter.hidden]:
        rows = ((f"`{_form(e)}`", _default(e), _markdown(e.help)) for e in parameters)
        yield _table(("Argument or option", "Default", "Meaning"), rows)


def _usage(name: str, parameters: list[Any]) -> str:
    named = [each for each in parameters if each.required or _is_argument(each)]
    words = [_form(each) if each.required else f"[{_form(each)}]" for each in named]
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
