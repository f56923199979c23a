"""The help texts, and the page that is made from them."""

import re
from collections.abc import Iterator
from typing import Any

from typer.main import get_command

from tests.support import ROOT, vfit
from tools.command_reference import reference
from vfit.cli.main import app_with, v_fit_app


def parameters(command: Any) -> Iterator[Any]:
    yield from command.params
    for each in getattr(command, "commands", {}).values():
        yield from parameters(each)


PARAMETERS = [*parameters(get_command(app_with())), *parameters(get_command(v_fit_app()))]


def test_the_page_is_current() -> None:
    assert (ROOT / "docs" / "commands.md").read_text() == reference(), "run 'make docs'"


def test_every_parameter_is_explained_in_a_sentence() -> None:
    sentence = re.compile(r"[A-Z]\S*( \S+){3,}\.")
    assert [each.name for each in PARAMETERS if not sentence.fullmatch(each.help or "")] == []


def test_every_value_has_a_name() -> None:
    with_value = [each for each in PARAMETERS if not getattr(each, "is_flag", False)]
    assert [each.name for each in with_value if not each.metavar] == []


def test_the_help_names_every_choice() -> None:
    choices = [(each, one) for each in PARAMETERS for one in each.type_descriptor.choices or ()]
    assert choices
    assert [(each.name, one) for each, one in choices if f"({one})" not in each.help] == []


def test_a_flag_is_shown_without_a_value() -> None:
    assert re.search(r"--replay +Also compile", vfit("validate", "--help"))


def test_the_commands_are_grouped_by_purpose() -> None:
    shown = vfit("--help")
    assert re.search(r"^Find a bug:\n +init ", shown, re.MULTILINE)
    assert "Commands:" not in shown
