"""Keeps the values of the user's variables out of BenchExec's result files and logs."""

import multiprocessing
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from xml.etree import ElementTree

from benchexec import systeminfo
from benchexec.tools.template import ToolNotFoundException

from vfit.sandbox.isolation import HARMLESS_VARIABLES

_SECRET_NAME = re.compile(r"(^|_)(API_?KEY|ACCESS_KEY|TOKEN|SECRET|PASSWORD)$", re.IGNORECASE)


class _SystemInfo(systeminfo.SystemInfo):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        names = filter(os.environ.__contains__, HARMLESS_VARIABLES)
        self.environment = {name: os.environ[name] for name in names}


def keep_out_of_results() -> None:
    """BenchExec writes its whole environment into each result file, and has no option against it.

    With --no-container, a tool-info module runs in BenchExec's process, and can shorten that.
    From BenchExec's container it cannot, so there it refuses to start beside a secret.
    """
    if multiprocessing.parent_process() is None:
        systeminfo.SystemInfo = _SystemInfo
    elif names := secret_names(sys.argv[1:]):
        raise ToolNotFoundException(
            f"vfit: BenchExec would write the value of {', '.join(names)} into its result files. "
            "Add --no-container, with which vfit prevents that; each run still gets a container."
        )


def secret_names(arguments: Iterable[str]) -> list[str]:
    """The variables that look secret, and those that the given definitions pass on."""
    passed = set(_passed_on(arguments)).difference(HARMLESS_VARIABLES)
    return sorted(
        name
        for name, value in os.environ.items()
        if value and (name in passed or _SECRET_NAME.search(name))
    )


def _passed_on(arguments: Iterable[str]) -> Iterator[str]:
    for argument in arguments:
        with suppress(OSError, ElementTree.ParseError):
            options = ElementTree.parse(argument).iter("option")
            words = " ".join(f"{option.get('name', '')} {option.text or ''}" for option in options)
            yield from re.findall(r"--env[\s=]+(\w+)", words)
