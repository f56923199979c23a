"""What the user, and never a task's file, allows the code that vfit runs.

Permissions are kept in the environment, so that scripts can set them and workers inherit them.
"""

# Path.absolute keeps "..".
# ruff: noqa: PTH100

import os
from collections.abc import Iterable
from pathlib import Path

from vfit.errors import InputError
from vfit.resources import ALLOW_READ
from vfit.sandbox.limits import Enforcement

ALLOW_ENV = "VFIT_ALLOW_ENV"
NO_CONTAINER = "VFIT_ALLOW_NO_CONTAINER"
_SHORTEST_SECRET = 8
"""A shorter value is as likely to be a part of other text."""


class NoContainer(Exception):
    """The refusal that ends a command. A VfitError would be blamed on the task at hand."""

    def __str__(self) -> str:
        return (
            "no container can be made here, so the tasks' code would run with your rights\n"
            f"If you made the tasks or trust them, add --allow-no-container, or set "
            f"{NO_CONTAINER}=1. 'vfit doctor' says how to get containers."
        )


def allow_reading(path: Path) -> None:
    if not path.exists():
        raise InputError(f"--allow-read {path}: no such file or folder")
    if os.pathsep in (absolute := os.path.abspath(path)):
        raise InputError(f"--allow-read {path}: cannot take a path with '{os.pathsep}'")
    os.environ[ALLOW_READ] = os.pathsep.join([*_listed(ALLOW_READ), absolute])


def allow_variable(name: str) -> None:
    if name not in os.environ:
        raise InputError(f"--allow-env {name.partition('=')[0]}: expected a variable that is set")
    os.environ[ALLOW_ENV] = os.pathsep.join([*_listed(ALLOW_ENV), name])


def allow_no_container() -> None:
    os.environ[NO_CONTAINER] = "1"


def allowed_variables() -> dict[str, str]:
    return {name: os.environ[name] for name in _listed(ALLOW_ENV) if name in os.environ}


def without_values(text: bytes, variables: Iterable[str]) -> bytes:
    """The text with the name of each variable in place of its value, which may be a key."""
    for name in sorted(variables, key=lambda name: -len(os.environ[name])):
        if len(value := os.fsencode(os.environ[name])) >= _SHORTEST_SECRET:
            text = text.replace(value, os.fsencode(f"${name}"))
    return text


def needs_container() -> bool:
    return os.environ.get(NO_CONTAINER) != "1"


def require_container(enforcement: Enforcement) -> None:
    if needs_container() and not enforcement.container:
        raise NoContainer


def _listed(variable: str) -> list[str]:
    return list(filter(None, os.environ.get(variable, "").split(os.pathsep)))
