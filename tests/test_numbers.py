"""A number that makes no sense gets a message, in every option and every document."""

import math
from inspect import signature
from typing import get_args

import pytest

from tests.support import vfit
from vfit.cli.main import app_with
from vfit.errors import InputError
from vfit.sandbox.limits import parse_size
from vfit.tasks.project import read_project


def numeric_options(app):
    for command in app.registered_commands:
        for name, parameter in signature(command.callback).parameters.items():
            kind = get_args(parameter.annotation)[0]
            if {int, float} & {kind, *get_args(kind)} and name not in (
                "seed",
                "probe_seed",
                "sample_seed",
                "rename",
            ):
                yield command.callback, name, get_args(parameter.annotation)[1]
    for group in app.registered_groups:
        yield from numeric_options(group.typer_instance)


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf, 10**30])
def test_every_option_refuses_it_before_any_work(value):
    options = list(numeric_options(app_with()))
    assert len(options) > 30
    for command, name, _ in options:
        given = dict.fromkeys(signature(command).parameters) | {name: value}
        with pytest.raises(InputError, match="expected a number"):
            command(**given)


def test_every_option_has_a_minimum():
    shares = {"line_ratio", "min_kill_rate"}  # their commands check these
    assert {name for _, name, option in numeric_options(app_with()) if option.min is None} <= shares


def test_an_option_on_the_command_line(tmp_path):
    assert "--line-ratio nan" in vfit("localize", tmp_path, "--line-ratio", "nan", status=2)


@pytest.mark.parametrize("size", ["nan", "inf", "-1GB", "9" * 30, "9" * 400])
def test_a_size(size):
    with pytest.raises(InputError):
        parse_size(size)


@pytest.mark.parametrize("value", [".nan", ".inf", "-.inf", "-1", "0", "1.0e+300", "9" * 400])
def test_a_projects_timeout(tmp_path, value):
    (tmp_path / "a.c").touch()
    text = f"sources: a.c\nbuild: make\ntests: {{commands: [check]}}\ntimeout: {value}\n"
    (tmp_path / "vfit.yml").write_text(text)
    with pytest.raises(InputError, match="timeout"):
        read_project(tmp_path / "vfit.yml")
